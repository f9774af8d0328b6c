//! The god view's camera, which the player flies.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::camera::{above_ground, off_the_waterline};
use super::{Camera, Lens, Look};
use crate::ground::Ground;
use crate::sim::{bearing, forward};

const SPEED_MPS: f32 = 190.0;
const CEILING_M: f32 = 1600.0;
/// A notch of the wheel covers this share of the way to the ground ahead.
const ZOOM_SHARE: f32 = 0.18;
const LOWEST_ZOOM_M: f32 = 25.0;
/// The part of the screen that the HUD's panels leave free, in half heights from its centre.
const CLEAR_OF_PANELS: Vec2 = Vec2::new(1.0, 0.6);
const BACK_OFF_M: f32 = 20.0;

#[derive(Clone, Copy, Debug, Default)]
pub struct FreeCamera {
    position: Vec3,
    pub look: Look,
}

impl From<Camera> for FreeCamera {
    fn from(camera: Camera) -> Self {
        let ahead = camera.ahead();
        let look = Look { yaw: bearing(ahead.xz()), pitch: ahead.y.asin() };
        Self { position: camera.position, look }
    }
}

impl FreeCamera {
    /// High behind a place, looking down on it.
    pub fn over(place: Vec3, yaw: f32) -> Self {
        let look = Look { yaw, pitch: -0.55 };
        Self {
            position: place - look.direction() * 210.0 + (forward(yaw) * 50.0).extend(0.0).xzy(),
            look,
        }
    }

    /// Like [`Self::over`] but further off, to fit a large team and the ground ahead of it.
    pub fn commanding(place: Vec3, yaw: f32) -> Self {
        let position = place - Look { yaw, pitch: -0.66 }.direction() * 540.0;
        Self { position, look: Look { yaw, pitch: -0.44 } }
    }

    /// High enough to see the middle two kilometres of the map, north up.
    pub fn surveying() -> Self {
        Self { position: Vec3::new(0.0, CEILING_M, 560.0), look: Look { yaw: 0.0, pitch: -1.2 } }
    }

    /// From the south, with everything within `radius_m` of a place in the picture.
    pub fn framing(place: Vec3, radius_m: f32) -> Self {
        let look = Look { yaw: 0.0, pitch: -0.85 };
        let position = place - look.direction() * (radius_m * 2.0).min(CEILING_M);
        Self { position, look }
    }

    /// Backs off until the places are all clear of the HUD's panels.
    pub fn back_off_to_show(&mut self, places: &[Vec3]) {
        let shows_all = |camera: Camera| {
            let is_clear = |at: Vec2| at.abs().cmplt(CLEAR_OF_PANELS).all();
            places.iter().all(|&place| camera.project(place).is_some_and(is_clear))
        };
        while self.look.pitch < -0.1
            && self.position.y < CEILING_M
            && !shows_all(self.camera(Lens::default()))
        {
            self.position -= self.look.direction() * BACK_OFF_M;
        }
    }

    /// Puts a place in the middle of the picture, from the same height above it.
    pub fn go_to(&mut self, place: Vec3) {
        self.look.pitch = self.look.pitch.min(-0.4);
        let above_m = (self.position.y - place.y).max(LOWEST_ZOOM_M * 3.0);
        self.position = place + self.look.direction() * above_m / self.look.pitch.sin();
    }

    /// Moves along a line of sight, in steps that grow with the height.
    pub fn zoom(&mut self, ground: Ground, towards: Vec3, notches: f32) {
        let above_m = self.position.y - ground.open_air(self.position.xz()).y;
        let step_m = above_m.max(LOWEST_ZOOM_M) / towards.y.abs().max(0.4) * ZOOM_SHARE;
        let is_at_the_end =
            if notches > 0.0 { above_m < LOWEST_ZOOM_M } else { above_m > CEILING_M };
        if !is_at_the_end {
            self.position += towards * step_m * notches.clamp(-3.0, 3.0);
            self.fly(ground, Vec3::ZERO, 0.0);
        }
    }

    /// `axes` are (right, up, forward).
    pub fn fly(&mut self, ground: Ground, axes: Vec3, seconds: f32) {
        let ahead = forward(self.look.yaw);
        let velocity =
            (ahead * axes.z + ahead.perp() * axes.x).extend(axes.y * 0.7).xzy() * SPEED_MPS;
        let reach = (ground.terrain.half_size() + 500.0)
            .extend(CEILING_M + ground.open_air(self.position.xz()).y)
            .xzy();
        self.position =
            above_ground(ground, (self.position + velocity * seconds).clamp(-reach, reach));
    }

    pub fn camera(&self, lens: Lens) -> Camera {
        Camera { position: off_the_waterline(self.position), rotation: self.look.rotation(), lens }
    }
}
