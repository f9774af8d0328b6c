//! How good a picture one camera would take.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::actors::{Actor, ChosenPose, choose_poses};
use super::{LEGIBLE_RADIUS, Sphere};
use crate::sim::{Scenario, Tick, clouds, forward};
use crate::view::figures::{self, Subject};
use crate::view::{Camera, Look};

/// A camera this far above the ground is clear of the trees.
pub const CLEARANCE_M: f32 = 22.0;

pub struct Scorer<'a> {
    pub scenario: &'a Scenario,
    pub actors: &'a [Actor],
    pub tick: Tick,
    pub aspect: f32,
}

impl Scorer<'_> {
    /// Higher is better.
    pub fn score(&self, camera: &Camera, look: Look) -> f32 {
        let eye = camera.position;
        let chosen = choose_poses(self.actors, camera);
        let newest = &chosen[..self.actors.len()];
        let setting = if camera.is_submerged() {
            underwater_setting(eye, newest)
        } else {
            self.open_air_setting(camera, look)
        };
        let reward = legibility(newest, camera) * 1.3
            + self.motion(&chosen) * 0.9
            + profiles(newest, eye) * 0.9
            + setting;
        let collision = if self.has_room(eye) { 0.0 } else { 100.0 };
        reward - crowding(newest, camera) * 6.0 - self.occlusion(&chosen, eye) - collision
    }

    /// Whether a camera here is clear of the trees, the waves and the sea bed.
    pub fn has_room(&self, eye: Vec3) -> bool {
        let ground_m = self.scenario.unbroken_ground().floor(eye);
        let lowest_in_air_m = if ground_m > 0.0 { ground_m + CLEARANCE_M } else { 6.0 };
        eye.y > lowest_in_air_m || (ground_m + 3.0..-2.0).contains(&eye.y)
    }

    /// More poses of an actor show its motion better, with diminishing returns.
    fn motion(&self, chosen: &[ChosenPose]) -> f32 {
        let poses_of = |actor| chosen.iter().filter(|it| it.actor == actor).count() as f32;
        (0..self.actors.len()).map(|actor| poses_of(actor).ln()).sum()
    }

    /// Hiding an actor's newest pose costs far more than hiding an earlier one.
    fn occlusion(&self, chosen: &[ChosenPose], eye: Vec3) -> f32 {
        let hidden = chosen.iter().filter(|it| is_hidden(self.scenario, self.tick, eye, it.sphere));
        hidden.map(|it| if it.age == 0 { 20.0 } else { 3.0 }).sum()
    }

    /// The best setting has the sun behind the camera, a strip of sky, and land that is not in the way.
    fn open_air_setting(&self, camera: &Camera, look: Look) -> f32 {
        let eye = camera.position;
        let mut rays_on_land = 0.0f32;
        let mut rays_blocked = 0.0;
        for x in [-0.7, 0.0, 0.7] {
            for y in [-0.7, -0.1, 0.45] {
                let slope = Vec2::new(x * self.aspect, y) * camera.half_height();
                let end = eye + camera.rotation * slope.extend(-1.0) * 2500.0;
                let hit = self
                    .scenario
                    .unbroken_ground()
                    .cast(eye, end)
                    .map(|share| eye.lerp(end, share));
                if let Some(land) = hit.filter(|at| at.y > 0.0) {
                    rays_on_land += 1.0;
                    rays_blocked += f32::from(land.distance(eye) < 90.0);
                }
            }
        }
        // The horizon is measured in half heights above the middle of the picture.
        let horizon = (-look.pitch).tan() / camera.half_height();
        let sunlit = -look.direction().dot(figures::sun(self.scenario));
        rays_on_land.min(4.0) * 0.25 - rays_blocked * 0.4 - (horizon - 0.5).abs().min(1.0) * 1.2
            + look.pitch * 0.6
            + sunlit * 0.35
    }
}

/// Whether the ground or a cloud is in front of the sphere's middle, or either of its sides.
pub fn is_hidden(scenario: &Scenario, tick: Tick, eye: Vec3, sphere: Sphere) -> bool {
    let (ground, Sphere { centre, radius_m }) = (scenario.unbroken_ground(), sphere);
    let is_blocked = |at: Vec3| {
        !ground.in_sight(eye, at.with_y(at.y.max(ground.floor(at).min(at.y + radius_m) + 1.5)))
    };
    let aside = (centre - eye).cross(Vec3::Y).normalize_or_zero() * radius_m * 0.6;
    [centre, centre + aside, centre - aside].into_iter().any(is_blocked)
        || clouds::between(scenario.seed, tick, eye, centre)
}

/// Rewards large figures. Enlarging one has a cost, or every picture would be taken from afar.
fn legibility(newest: &[ChosenPose], camera: &Camera) -> f32 {
    let of_one = |it: &ChosenPose| {
        let (_, radius) = it.sphere.seen_by(camera);
        radius.min(LEGIBLE_RADIUS * 1.3).ln() - it.scale.ln() * 0.45
    };
    newest.iter().map(of_one).sum()
}

/// Rewards seeing units from the side, where their shapes are easiest to recognise.
fn profiles(newest: &[ChosenPose], eye: Vec3) -> f32 {
    let of_one = |it: &ChosenPose| {
        let Subject::Unit(unit, _) = &it.pose.subject else { return 0.0 };
        let line_of_sight = (unit.position - eye).xz().normalize_or_zero();
        forward(unit.heading).perp_dot(line_of_sight).abs().min(0.7)
    };
    newest.iter().map(of_one).sum()
}

/// How much different actors overlap, or nearly do.
fn crowding(newest: &[ChosenPose], camera: &Camera) -> f32 {
    let mut total = 0.0;
    for (n, one) in newest.iter().enumerate() {
        for other in &newest[..n] {
            total += one.sphere.scaled(1.8).overlap(&other.sphere, camera);
        }
    }
    total
}

/// A camera under water is good only if every actor is under water too, and near enough to see.
fn underwater_setting(eye: Vec3, newest: &[ChosenPose]) -> f32 {
    const UNSUITABLE: f32 = -30.0;
    let of_one = |it: &ChosenPose| {
        let centre = it.sphere.centre;
        if centre.y > -3.0 { UNSUITABLE } else { -centre.distance(eye) / 90.0 }
    };
    if newest.is_empty() { UNSUITABLE } else { 5.0 + newest.iter().map(of_one).sum::<f32>() }
}
