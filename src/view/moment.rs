//! One instant of a battle, usually between two ticks.

use std::ops::Range;

use glam::{EulerRot, FloatExt, Quat, Vec2, Vec3, Vec3Swizzles};

use super::Look;
use crate::battle::{Battle, Drill};
use crate::ground::Ground;
use crate::sim::{
    DT, Event, Motion, Scenario, ThingId, Tick, Unit, World, forward, ticks, turn_between,
};
use crate::timeline::Trace;

const RECOIL_S: f32 = 0.5;
/// A unit that moves further than this in one tick has gone through a wormhole.
const LEAP_M: f32 = 10.0;

#[derive(Clone, Copy)]
pub struct Moment<'a> {
    pub battle: &'a Battle,
    pub scenario: &'a Scenario,
    pub world: &'a World,
    pub(super) trace: Option<&'a Trace>,
    lasting: &'a [Event],
    before: &'a World,
    /// The interpolation factor, from 0 at `before` to 1 at `world`.
    blend: f32,
}

/// A unit as it is drawn.
#[derive(Clone, Copy)]
pub struct Pose {
    pub position: Vec3,
    pub heading: f32,
    /// Positive `pitch` is nose up, and positive `roll` is right side down.
    pub pitch: f32,
    pub roll: f32,
    pub aim: Look,
    /// Jumps to 1 as the unit's first weapon fires, then falls to 0.
    pub recoil: f32,
}

impl Pose {
    pub fn level(position: Vec3, heading: f32) -> Self {
        let aim = Look { yaw: heading, pitch: 0.0 };
        Self { position, heading, pitch: 0.0, roll: 0.0, aim, recoil: 0.0 }
    }

    /// A unit's pose, with the lean that its motion gives it.
    pub(super) fn of(scenario: &Scenario, unit: &Unit, seconds: f32) -> Self {
        Self::on(scenario.unbroken_ground(), scenario, unit, seconds)
    }

    fn on(ground: Ground, scenario: &Scenario, unit: &Unit, seconds: f32) -> Self {
        let mut pose =
            Self { aim: unit.controls.aim.into(), ..Self::level(unit.position, unit.heading) };
        let motion = &scenario.kind(unit.id).motion;
        let ahead = forward(unit.heading);
        let velocity = unit.velocity.xz();
        let swell = seconds + f32::from(unit.id.0) * 1.7;
        let way = velocity.dot(ahead) / motion.top_speed().max(1.0);
        match motion {
            Motion::Fixed => {}
            _ if unit.is_slung() => {
                let lean = velocity * 0.006;
                pose.pitch = -lean.dot(ahead);
                pose.roll = lean.dot(ahead.perp());
            }
            Motion::Flies(_) => {
                // The rotor leans towards its thrust, which also has the wind to push against.
                let lean = unit.acceleration.xz() * 0.016 + velocity * 0.004;
                pose.pitch = -lean.dot(ahead);
                pose.roll = lean.dot(ahead.perp());
            }
            Motion::Sails(_) => {
                pose.position.y += (swell * 1.5).sin() * 0.14 + way * 0.3;
                pose.pitch = way * 0.06 + (swell * 1.9).sin() * 0.015;
                pose.roll = unit.turn_rate * way * 0.25 + (swell * 1.2).sin() * 0.025;
            }
            Motion::Dives(_) => {
                pose.pitch = unit.velocity.y * 0.035 + (swell * 0.9).sin() * 0.008;
                pose.roll = unit.turn_rate * way * 0.3 + (swell * 0.8).sin() * 0.015;
            }
            Motion::Drives(_) => {
                // A wall beside the tank is not a slope.
                let floor_m = |offset: Vec2| {
                    ground
                        .floor(unit.position + offset.extend(0.0).xzy())
                        .min(unit.position.y + 1.0)
                };
                let slope =
                    |along: Vec2| ((floor_m(along * 4.0) - floor_m(along * -4.0)) / 8.0).atan();
                pose.pitch = slope(ahead) + unit.acceleration.xz().dot(ahead) * 0.0012;
                pose.roll = -slope(ahead.perp());
            }
        }
        pose
    }

    pub fn rotation(&self) -> Quat {
        Quat::from_euler(EulerRot::YXZ, -self.heading, self.pitch, -self.roll)
    }
}

impl<'a> Moment<'a> {
    /// `before` is used only if it is the tick before the shown one.
    pub fn new(battle: &'a Battle, before: Option<&'a World>, blend: f32) -> Self {
        let world = battle.shown();
        let before = before.filter(|before| before.tick + 1 == world.tick);
        let (before, blend) = before.map_or((world, 1.0), |before| (before, blend));
        let trace = battle.playhead().trace();
        let lasting = battle.journal().events;
        Self { battle, scenario: battle.scenario(), world, trace, lasting, before, blend }
    }

    /// The moment `ticks` later, if the battle has that portal view ready.
    pub(super) fn shifted(&self, ticks: i32) -> Option<Self> {
        if ticks == 0 {
            return Some(*self);
        }
        let portal_view = self.battle.playhead().portal_view(ticks)?;
        let world = &portal_view.world;
        let trace = Some(&portal_view.trace);
        let lasting = &portal_view.journal;
        // A portal view that is held at the start, or is catching up, cannot be interpolated.
        let keeps_time = self.world.tick.0.checked_add_signed(ticks) == Some(world.tick.0);
        let before = portal_view.before.as_ref().filter(|_| keeps_time);
        let (before, blend) = before.map_or((world, 1.0), |before| (before, self.blend));
        Some(Self { world, trace, lasting, before, blend, ..*self })
    }

    /// A drill plays beside its battle's timeline, which stays at the start.
    pub fn of_drill(drill: &'a Drill) -> Self {
        let Drill { stage, world, before, trace, owed_ticks, .. } = drill;
        let (scenario, trace) = (drill.scenario(), Some(trace));
        let lasting = stage.journal().events;
        Self { battle: stage, scenario, world, trace, lasting, before, blend: *owed_ticks }
    }

    pub fn ground(&self) -> Ground<'a> {
        self.scenario.ground(self.world)
    }

    pub fn seconds(&self) -> f32 {
        self.age_of(Tick::START)
    }

    /// Seconds since the state of this tick. Slightly negative for the shown tick itself.
    pub fn age_of(&self, tick: Tick) -> f32 {
        (self.world.tick.since(tick) as f32 - 1.0 + self.blend) * DT
    }

    /// The ticks of the last few seconds.
    pub fn last(&self, seconds: f32) -> Range<Tick> {
        self.world.tick - ticks(seconds)..self.world.tick
    }

    /// Recent events, each with its age.
    pub fn events(&self, seconds: f32) -> impl Iterator<Item = (&'a Event, f32)> {
        let (trace, ticks) = (self.trace, self.last(seconds));
        let events = trace.into_iter().flat_map(move |trace| trace.events(ticks.clone()));
        events.map(|event| (event, self.age_of(event.tick)))
    }

    /// Like [`Self::events`], for the journal's lasting events, which are kept however old they
    /// are.
    pub fn journal(&self, seconds: f32) -> impl DoubleEndedIterator<Item = (&'a Event, f32)> {
        let (journal, ticks) = (self.lasting, self.last(seconds));
        let index = |tick| journal.partition_point(|event| event.tick < tick);
        journal[index(ticks.start)..index(ticks.end)]
            .iter()
            .map(|event| (event, self.age_of(event.tick)))
    }

    /// Where a thing is drawn.
    pub fn position_of(&self, thing: ThingId) -> Vec3 {
        self.before[thing].position.lerp(self.world[thing].position, self.blend)
    }

    pub fn pose(&self, unit: &Unit) -> Pose {
        let was = Some(self.before.body(unit.id))
            .filter(|was| was.is_alive() && was.position.distance(unit.position) < LEAP_M)
            .unwrap_or(unit);
        let turn = |from: f32, to: f32| from + turn_between(from, to) * self.blend;
        let (from, to) = (Look::from(was.controls.aim), Look::from(unit.controls.aim));
        let between = Unit {
            id: unit.id,
            position: was.position.lerp(unit.position, self.blend),
            velocity: unit.velocity,
            acceleration: was.acceleration.lerp(unit.acceleration, self.blend),
            heading: turn(was.heading, unit.heading),
            turn_rate: unit.turn_rate,
            sling: unit.sling,
            ..Unit::default()
        };
        let aim =
            Look { yaw: turn(from.yaw, to.yaw), pitch: from.pitch.lerp(to.pitch, self.blend) };
        let main_gun = self.scenario.weapon_of(unit.id, 0);
        let recoil = main_gun.map_or(0.0, |gun| {
            let since_s = unit.racks[0].reloading(gun, self.world.tick) * gun.reload_s;
            (1.0 - since_s / RECOIL_S.min(gun.reload_s)).max(0.0)
        });
        Pose { aim, recoil, ..Pose::on(self.ground(), self.scenario, &between, self.seconds()) }
    }
}
