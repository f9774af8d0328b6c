//! One unbroken recording of a vehicle: what its pilot did, and what they meant.

mod columns;
mod deltas;
mod parts;

use std::ops::Range;

use glam::{IVec3, Vec3};
use serde::{Deserialize, Serialize};

pub use parts::TakePart;

use super::intent::{self, Presses, RecordedCargoAction, Shot};
use super::moves::links::{self, LinkPress};
use super::{
    Aim, Arrival, CargoAction, Controls, DT, Device, Scenario, Tick, Unit, UnitId, World,
    turn_between,
};

/// A pose is stored this often, starting with the take's first tick.
pub const SAMPLE_TICKS: u32 = 15;
const STEPS_PER_METRE: f32 = 32.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Take {
    pub unit: UnitId,
    pub start: Tick,
    #[serde(with = "columns")]
    pub(super) controls: Vec<Controls>,
    pub(super) route: Vec<Pose>,
    /// Every shot fired, in order.
    pub(super) shots: Vec<Shot>,
    /// The recorded presses of each device.
    #[serde(default)]
    pub(super) presses: [Presses; 2],
    /// The pilot's cargo actions, in tick order.
    #[serde(default)]
    #[serde(rename = "errands")]
    pub(super) cargo_actions: Vec<RecordedCargoAction>,
    /// The arrivals of everything that this take sent back in time, in the order sent.
    #[serde(default)]
    pub arrivals: Vec<Arrival>,
    /// The ticks in which the vehicle was destroyed, and the take went on as its ghost.
    #[serde(default)]
    pub deaths: Vec<Tick>,
    /// The presses of a hook or a cable, in tick order.
    #[serde(default)]
    pub(super) link_presses: Vec<LinkPress>,
    /// Each tick at which the world had more breaches than before, with their number.
    #[serde(default)]
    pub(super) breaches: Vec<(Tick, u16)>,
    /// The ticks at which the pilot flew on from where another player's change had left them.
    #[serde(default)]
    pub(super) resumes: Vec<Tick>,
    /// In a live battle, another player's take is guessed at from this tick on.
    #[serde(skip)]
    guessed_from: Option<Tick>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Pose {
    at: IVec3,
    heading: i16,
}

impl Pose {
    pub fn of(unit: &Unit) -> Self {
        let heading = Aim::from_radians(unit.heading, 0.0).yaw;
        Self { at: (unit.position * STEPS_PER_METRE).as_ivec3(), heading }
    }

    fn position(self) -> Vec3 {
        self.at.as_vec3() / STEPS_PER_METRE
    }

    fn heading(self) -> f32 {
        Aim { yaw: self.heading, pitch: 0 }.yaw_radians()
    }
}

/// Where a take's vehicle was, between its stored poses.
pub struct RoutePoint {
    pub position: Vec3,
    pub velocity: Vec3,
    pub heading: f32,
}

/// The poses of a take up to some tick. There is at least one.
#[derive(Clone, Copy)]
pub(super) struct Route<'a> {
    pub start: Tick,
    end: Tick,
    poses: &'a [Pose],
}

impl Route<'_> {
    /// The route at `tick`, which is clamped to the route's start and end.
    pub fn at(self, tick: Tick) -> RoutePoint {
        let offset = tick.min(self.end).since(self.start);
        let index = ((offset / SAMPLE_TICKS) as usize).min(self.poses.len().saturating_sub(2));
        let a = self.poses[index];
        let b = self.poses[(index + 1).min(self.poses.len() - 1)];
        let part = offset as f32 / SAMPLE_TICKS as f32 - index as f32;
        RoutePoint {
            position: a.position().lerp(b.position(), part),
            velocity: (b.position() - a.position()) / (SAMPLE_TICKS as f32 * DT),
            heading: a.heading() + turn_between(a.heading(), b.heading()) * part,
        }
    }
}

impl Take {
    /// Starts a take by recording the world's current tick.
    pub fn begin(scenario: &Scenario, world: &World, unit: UnitId, controls: Controls) -> Self {
        let mut take = Self {
            unit,
            start: world.tick,
            controls: vec![],
            route: vec![],
            shots: vec![],
            presses: Default::default(),
            cargo_actions: vec![],
            arrivals: vec![],
            deaths: vec![],
            link_presses: vec![],
            breaches: vec![],
            resumes: vec![],
            guessed_from: None,
        };
        take.record(scenario, world, controls);
        take
    }

    /// Adds the world's tick, which must be the one after the take's last.
    pub fn record(&mut self, scenario: &Scenario, world: &World, controls: Controls) {
        assert_eq!(world.tick, self.span().end, "a take is unbroken");
        if let Unit { ghost: Some(_), hurt: Some((died, _)), .. } = world[self.unit]
            && died >= self.start
            && died + 1 == world.tick
        {
            self.deaths.push(died);
        }
        let breaches = world.craters.breaches().len() as u16;
        if breaches > self.breaches_at(world.tick) {
            self.breaches.push((world.tick, breaches));
        }
        let world = &*world.for_pilot(self.unit);
        if world[self.unit].strayed && !self.sets_out_at(world.tick) {
            self.resumes.push(world.tick);
        }
        if world.tick.since(self.start).is_multiple_of(SAMPLE_TICKS) {
            self.route.push(Pose::of(&world[self.unit]));
        }
        self.shots.extend(intent::note_shot(scenario, world, self.unit, controls));
        self.link_presses.extend(links::note_press(scenario, world, self.unit, controls));
        for (device, presses) in Device::ALL.into_iter().zip(&mut self.presses) {
            presses.note(scenario, world, self.unit, device, controls);
        }
        self.controls.push(controls);
    }

    /// Adds a cargo action to the tick just recorded, which is the world's.
    pub fn note_cargo_action(&mut self, world: &World, cargo_action: CargoAction) {
        let at = world[cargo_action.thing].position;
        let holder = world[cargo_action.thing].whereabouts.holder();
        self.cargo_actions.push(RecordedCargoAction {
            tick: world.tick,
            pilot: self.unit,
            cargo_action,
            holder,
            at,
        });
    }

    pub fn span(&self) -> Range<Tick> {
        self.start..self.start + self.controls.len() as u32
    }

    /// The first tick that the take affects, counting its arrivals.
    pub fn earliest(&self) -> Tick {
        self.arrivals.iter().map(|arrival| arrival.warp.arrives).fold(self.start, Tick::min)
    }

    /// Whether the pilot took over the vehicle afresh at this tick: at the take's start, or just
    /// after a warp or another player rewrote the present.
    pub(super) fn sets_out_at(&self, tick: Tick) -> bool {
        tick == self.start
            || self.arrivals.iter().any(|arrival| arrival.warp.departs + 1 == tick)
            || self.resumes.binary_search(&tick).is_ok()
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>()
            + self.controls.capacity() * size_of::<Controls>()
            + self.route.capacity() * size_of::<Pose>()
            + self.shots.capacity() * size_of::<Shot>()
            + size_of_val(&*self.cargo_actions)
            + size_of_val(&*self.link_presses)
            + self.presses.iter().map(Presses::bytes).sum::<usize>()
    }

    /// How many breaches the world had at a tick, as the take recorded it.
    pub(super) fn breaches_at(&self, tick: Tick) -> u16 {
        let passed = self.breaches.partition_point(|&(since, _)| since <= tick);
        self.breaches[..passed].last().map_or(0, |&(_, count)| count)
    }

    pub(super) fn controls_at(&self, tick: Tick) -> Controls {
        self.controls[tick.since(self.start) as usize]
    }

    /// The stored pose, if this tick is a sample.
    pub(super) fn pose_at(&self, tick: Tick) -> Option<Pose> {
        let offset = tick.since(self.start);
        let is_recorded = self.guessed_from.is_none_or(|from| tick < from);
        (is_recorded && offset.is_multiple_of(SAMPLE_TICKS))
            .then(|| self.route[(offset / SAMPLE_TICKS) as usize])
    }

    /// The recorded route at any tick; beyond the take, at its nearer end.
    pub fn route_at(&self, tick: Tick) -> RoutePoint {
        self.route_until(self.span().end).at(tick)
    }

    /// How far ahead the rules may read the take while they play `now`.
    ///
    /// A departure has the past replayed while the take is still being recorded. If a later replay
    /// read beyond that departure, it would know more than the first did, and would differ from it.
    pub(super) fn horizon(&self, now: Tick) -> Tick {
        let departures = self.arrivals.iter().map(|arrival| arrival.warp.departs);
        departures.filter(|&tick| tick >= now).map(|tick| tick + 1).fold(self.span().end, Tick::min)
    }

    pub(super) fn route_until(&self, end: Tick) -> Route<'_> {
        let samples = end.since(self.start).div_ceil(SAMPLE_TICKS) as usize;
        Route { start: self.start, end, poses: &self.route[..samples] }
    }

    pub(super) fn cargo_action_at(&self, tick: Tick) -> Option<RecordedCargoAction> {
        let index =
            self.cargo_actions.binary_search_by_key(&tick, |recorded| recorded.tick).ok()?;
        Some(self.cargo_actions[index])
    }

    pub(super) fn link_press_at(&self, tick: Tick) -> Option<LinkPress> {
        let index = self.link_presses.binary_search_by_key(&tick, |press| press.tick).ok()?;
        Some(self.link_presses[index])
    }

    /// The targets of the take's shots from this tick on.
    pub fn targets_from(&self, tick: Tick) -> impl Iterator<Item = UnitId> {
        let fired = self.shots.partition_point(|shot| shot.tick < tick);
        self.shots[fired..].iter().filter_map(|shot| shot.target)
    }

    pub(super) fn shot_at(&self, tick: Tick) -> Option<&Shot> {
        self.shots
            .binary_search_by_key(&tick, |shot| shot.tick)
            .ok()
            .map(|index| &self.shots[index])
    }
}
