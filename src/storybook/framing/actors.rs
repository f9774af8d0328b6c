//! The poses that a panel could show of each actor, and which of them fit a camera's picture.

use super::{LEGIBLE_RADIUS, Sphere};
use crate::sim::{EventKind, Scenario, Tick, UnitId};
use crate::storybook::trails::{ShownThing, Trail};
use crate::view::Camera;
use crate::view::figures::{Subject, THING_RADIUS_M};

const MOST_POSES: usize = 4;
/// How much of a trail can be shown, in its vehicle's radii.
const TRAIL_RADII: f32 = 22.0;
/// A distant figure is drawn up to this many times larger than life, so that it can be made out.
const MOST_VEHICLE_SCALE: f32 = 3.0;
const MOST_THING_SCALE: f32 = 4.0;
const MOST_WRECK_SCALE: f32 = 2.0;

pub struct Actor {
    pub unit: UnitId,
    /// The newest comes first, and there is at least one.
    pub poses: Vec<Pose>,
    most_scale: f32,
}

pub struct Pose {
    pub tick: Tick,
    pub subject: Subject,
    /// Its bounds at life size.
    pub sphere: Sphere,
}

pub struct ChosenPose<'a> {
    /// A place in the list of actors.
    pub actor: usize,
    pub pose: &'a Pose,
    pub age: usize,
    pub scale: f32,
    /// Its bounds at that scale.
    pub sphere: Sphere,
}

impl Actor {
    pub fn of_trail(scenario: &Scenario, trail: &Trail) -> Self {
        let kind = scenario.kind(trail.unit);
        let mut poses = Vec::new();
        if let Some(death) = trail.death
            && let EventKind::Destroyed { at, velocity, .. } = death.what
        {
            let sphere = Sphere { centre: at + velocity * 0.25, radius_m: kind.radius_m * 1.7 };
            poses.push(Pose { tick: death.tick, subject: Subject::Wreck(death), sphere });
        }
        for &(tick, ref unit) in trail.poses.iter().rev() {
            let sphere = Sphere { centre: unit.position, radius_m: kind.radius_m * 1.2 };
            let is_near = |newest: &Pose| {
                let apart_m = sphere.centre.distance(newest.sphere.centre);
                kind.is_vehicle() && apart_m < kind.radius_m * TRAIL_RADII
            };
            if !poses.first().is_none_or(is_near) {
                break;
            }
            poses.push(Pose { tick, subject: Subject::Unit(Box::new(unit.clone()), tick), sphere });
        }
        let most_scale = if kind.is_vehicle() { MOST_VEHICLE_SCALE } else { 1.0 };
        Self { unit: trail.unit, poses, most_scale }
    }

    pub fn of_thing(ShownThing { id, at, focus, .. }: ShownThing) -> Self {
        let sphere = Sphere { centre: at, radius_m: THING_RADIUS_M * 1.5 };
        let pose = Pose { tick: focus.tick, subject: Subject::Thing(id, at), sphere };
        Self { unit: focus.lead, poses: vec![pose], most_scale: MOST_THING_SCALE }
    }

    /// All of an actor's poses share one scale, which makes its newest whole pose legible.
    fn scale(&self, camera: &Camera) -> f32 {
        let Some(whole) = self.poses.iter().find(|pose| !pose.is_wreck()) else { return 1.0 };
        let (_, radius) = whole.sphere.seen_by(camera);
        (LEGIBLE_RADIUS / radius).clamp(1.0, self.most_scale)
    }
}

impl Pose {
    fn is_wreck(&self) -> bool {
        matches!(self.subject, Subject::Wreck(_))
    }
}

impl<'a> ChosenPose<'a> {
    fn new(actor: usize, pose: &'a Pose, age: usize, scale: f32) -> Self {
        let scale = if pose.is_wreck() { scale.min(MOST_WRECK_SCALE) } else { scale };
        Self { actor, pose, age, scale, sphere: pose.sphere.scaled(scale) }
    }
}

/// Returns every actor's newest pose, in order, and then the earlier ones that overlap no other.
pub fn choose_poses<'a>(actors: &'a [Actor], camera: &Camera) -> Vec<ChosenPose<'a>> {
    let mut chosen = Vec::new();
    for (n, actor) in actors.iter().enumerate() {
        chosen.push(ChosenPose::new(n, &actor.poses[0], 0, actor.scale(camera)));
    }
    for (n, actor) in actors.iter().enumerate() {
        let scale = actor.scale(camera);
        let mut age = 1;
        for pose in &actor.poses[1..] {
            let next = ChosenPose::new(n, pose, age, scale);
            let is_clear = |other: &ChosenPose| other.sphere.overlap(&next.sphere, camera) == 0.0;
            if age < MOST_POSES && chosen.iter().all(is_clear) {
                chosen.push(next);
                age += 1;
            }
        }
    }
    chosen
}
