//! The ways in which a camera can move during a shot.

use glam::{Vec3, Vec3Swizzles};

use crate::sim::bearing;
use crate::storybook::{Sphere, fit_camera};
use crate::view::{Camera, Lens, Look};

const TRACKING_LENS_DEG: f32 = 40.0;
/// A flyby zooms to keep its subject's radius at this share of half the picture's height.
const FLYBY_RADIUS: f32 = 0.42;
const FLYBY_LENS_DEG: (f32, f32) = (14.0, 58.0);
/// A two-shot is fitted to a picture of this shape.
const TWO_SHOT_ASPECT: f32 = 1.6;
/// The fit leaves room for a storybook's captions, which a film does not need.
const TWO_SHOT_ZOOM: f32 = 1.2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Tracking,
    Flyby,
    TwoShot,
}

/// `swing` is how far the camera goes round its actors in the whole shot, in radians.
#[derive(Clone, Copy, Debug)]
pub enum Angle {
    /// Moves with the subject, this many of its radii away.
    Tracking { look: Look, swing: f32, radii: f32 },
    /// Stands still, and turns to follow the subject.
    Flyby { position: Vec3 },
    /// Keeps all the actors in the picture.
    TwoShot { look: Look, swing: f32, field_of_view_deg: f32 },
    /// The player has placed it.
    Free(Camera),
}

impl Angle {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Tracking { .. } => "Tracking",
            Self::Flyby { .. } => "Flyby",
            Self::TwoShot { .. } => "Two-shot",
            Self::Free(_) => "Free",
        }
    }

    pub(super) fn style(&self) -> Style {
        match self {
            Self::Tracking { .. } => Style::Tracking,
            Self::Flyby { .. } | Self::Free(_) => Style::Flyby,
            Self::TwoShot { .. } => Style::TwoShot,
        }
    }

    /// The subject is the first actor. A narrow picture gets a wider lens and never another
    /// position, so a camera that is clear of the ground stays so in an upright film.
    pub(super) fn camera(&self, actors: &[Sphere], progress: f32, aspect: f32) -> Camera {
        let Sphere { centre, radius_m } = actors[0];
        let swung = |look: Look, swing| Look { yaw: look.yaw + swing * (progress - 0.5), ..look };
        let (mut camera, narrowest) = match *self {
            Self::Tracking { look, swing, radii } => {
                let look = swung(look, swing);
                let position = centre - look.direction() * radius_m * radii;
                // Looking a little above the subject lets more of the horizon in.
                let look = Look { pitch: look.pitch + 0.05, ..look };
                (looking(position, look, TRACKING_LENS_DEG), 0.8)
            }
            Self::Flyby { position } => {
                let line = centre - position;
                let look =
                    Look { yaw: bearing(line.xz()), pitch: line.y.atan2(line.xz().length()) };
                let lens_deg = 2.0 * (radius_m / FLYBY_RADIUS).atan2(line.length()).to_degrees();
                (looking(position, look, lens_deg.clamp(FLYBY_LENS_DEG.0, FLYBY_LENS_DEG.1)), 0.8)
            }
            Self::TwoShot { look, swing, field_of_view_deg } => {
                let look = swung(look, swing);
                let fitted = fit_camera(actors, look, field_of_view_deg, TWO_SHOT_ASPECT);
                (looking(fitted.position, look, field_of_view_deg / TWO_SHOT_ZOOM), 1.7)
            }
            Self::Free(camera) => (camera, 0.0),
        };
        let half_height = camera.half_height() * (narrowest / aspect).max(1.0);
        camera.lens.field_of_view_deg = 2.0 * half_height.atan().to_degrees();
        camera
    }
}

fn looking(position: Vec3, look: Look, field_of_view_deg: f32) -> Camera {
    let lens = Lens { field_of_view_deg, ..Lens::default() };
    Camera { position, rotation: look.rotation(), lens }
}
