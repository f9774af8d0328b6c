//! Places the camera so that every actor of a panel can be made out, and chooses the poses to show.
//!
//! A few hundred bearings, pitches and lenses are each fitted round the actors and scored.

mod actors;
mod score;

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::trails::{ShownThing, Trail};
use crate::sim::{Scenario, Tick, UnitId};
use crate::view::figures::Subject;
use crate::view::{Camera, Lens, Look};
use actors::{Actor, ChosenPose, choose_poses};
pub use score::is_hidden;
use score::{CLEARANCE_M, Scorer};

const BEARINGS: usize = 24;
/// These are in radians below the horizon.
const PITCHES: [f32; 7] = [-0.04, 0.07, 0.13, 0.2, 0.35, 0.6, 1.35];
const LENSES_DEG: [f32; 3] = [15.0, 24.0, 38.0];
/// A figure's radius in half heights of the picture: the size that is aimed for, and the greatest.
const LEGIBLE_RADIUS: f32 = 0.155;
const LARGEST_RADIUS: f32 = 0.3;
/// How much is framed round the fallback when there are no actors.
const FALLBACK_RADIUS_M: f32 = 30.0;

pub struct Framing {
    pub camera: Camera,
    pub yaw: f32,
    /// They are pasted in this order: older poses first, and then from far to near.
    pub figures: Vec<FramedFigure>,
}

/// One pose that a panel will show.
pub struct FramedFigure {
    pub unit: UnitId,
    pub tick: Tick,
    pub subject: Subject,
    /// How many times larger than life it is drawn.
    pub scale: f32,
    /// Its bounds at that scale.
    pub sphere: Sphere,
    /// How many later poses of the same actor are shown.
    pub age: usize,
}

#[derive(Clone, Copy)]
pub struct Sphere {
    pub centre: Vec3,
    pub radius_m: f32,
}

impl Sphere {
    /// Its middle and radius in the picture, in half heights.
    pub fn seen_by(&self, camera: &Camera) -> (Vec2, f32) {
        let local = camera.local(self.centre);
        let half_height_m = (-local.z).max(1.0) * camera.half_height();
        (local.xy() / half_height_m, self.radius_m / half_height_m)
    }

    fn scaled(self, scale: f32) -> Self {
        Self { radius_m: self.radius_m * scale, ..self }
    }

    /// From 0 when they are apart in the picture to 1 when their middles coincide.
    fn overlap(&self, other: &Self, camera: &Camera) -> f32 {
        let (middle, radius) = self.seen_by(camera);
        let (other_middle, other_radius) = other.seen_by(camera);
        (1.0 - middle.distance(other_middle) / (radius + other_radius)).max(0.0)
    }
}

/// The camera looks at `fallback` if there are no actors.
pub fn frame(
    scenario: &Scenario,
    trails: &[Trail],
    thing: Option<ShownThing>,
    fallback: Vec3,
    tick: Tick,
    aspect: f32,
) -> Framing {
    let mut actors: Vec<_> = trails.iter().map(|trail| Actor::of_trail(scenario, trail)).collect();
    actors.extend(thing.map(Actor::of_thing));

    let poses = actors.iter().flat_map(|actor| &actor.poses);
    let mut spheres: Vec<Sphere> = poses.map(|pose| pose.sphere).collect();
    if let Some(gate) = thing.and_then(|thing| thing.gate) {
        let radius_m = scenario.kind(gate).radius_m;
        for end in scenario.span(gate) {
            spheres.push(Sphere { centre: end.extend(radius_m).xzy(), radius_m });
        }
    }
    if spheres.is_empty() {
        spheres.push(Sphere { centre: fallback, radius_m: FALLBACK_RADIUS_M });
    }

    let scorer = Scorer { scenario, actors: &actors, tick, aspect };
    let (mut camera, look) = best_camera(&scorer, &spheres);
    if !scorer.has_room(camera.position) {
        camera.position.y = scenario.unbroken_ground().surface(camera.position) + CLEARANCE_M;
    }
    Framing { camera, yaw: look.yaw, figures: figures(&actors, &camera) }
}

fn best_camera(scorer: &Scorer, spheres: &[Sphere]) -> (Camera, Look) {
    let mut scored = Vec::new();
    for bearing in 0..BEARINGS {
        for pitch in PITCHES {
            let look = Look { yaw: bearing as f32 * TAU / BEARINGS as f32, pitch: -pitch };
            for field_of_view_deg in LENSES_DEG {
                let camera = fit_camera(spheres, look, field_of_view_deg, scorer.aspect);
                scored.push((scorer.score(&camera, look), camera, look));
            }
        }
    }
    let best = scored.into_iter().max_by(|a, b| a.0.total_cmp(&b.0));
    let (_, camera, look) = best.expect("there is at least one bearing");
    (camera, look)
}

/// The nearest camera that looks this way and has every sphere in its picture, with a margin.
pub fn fit_camera(spheres: &[Sphere], look: Look, field_of_view_deg: f32, aspect: f32) -> Camera {
    let rotation = look.rotation();
    let lens = Lens { field_of_view_deg, ..Lens::default() };
    let half_height = Camera { lens, ..Camera::default() }.half_height();
    // `measure` is given each sphere's centre, on the camera's axes, and its radius.
    let greatest = |measure: &dyn Fn(Vec3, f32) -> f32| {
        let measures =
            spheres.iter().map(|it| measure(rotation.inverse() * it.centre, it.radius_m));
        measures.fold(f32::MIN, f32::max)
    };
    // Two opposite planes of the frustum slide in until they touch, and the eye is where they meet.
    let fit_axis = |axis: usize, slope: f32| {
        let high = greatest(&|at, radius_m| at[axis] + radius_m + slope * at.z);
        let low = greatest(&|at, radius_m| -at[axis] + radius_m + slope * at.z);
        ((high - low) / 2.0, (high + low) / (2.0 * slope))
    };
    let (x, back_for_x) = fit_axis(0, half_height * (aspect - 0.3));
    let (y, back_for_y) = fit_axis(1, half_height * 0.66);
    let back_for_size = greatest(&|at, radius_m| at.z + radius_m / (LARGEST_RADIUS * half_height));
    let position = rotation * Vec3::new(x, y, back_for_x.max(back_for_y).max(back_for_size));
    Camera { position, rotation, lens }
}

fn figures(actors: &[Actor], camera: &Camera) -> Vec<FramedFigure> {
    let mut chosen = choose_poses(actors, camera);
    let depth_m = |it: &ChosenPose| -camera.local(it.sphere.centre).z;
    chosen.sort_by(|a, b| b.age.cmp(&a.age).then(depth_m(b).total_cmp(&depth_m(a))));
    let figure = |ChosenPose { actor, pose, age, scale, sphere }| FramedFigure {
        unit: actors[actor].unit,
        tick: pose.tick,
        subject: pose.subject.clone(),
        scale,
        sphere,
        age,
    };
    chosen.into_iter().map(figure).collect()
}
