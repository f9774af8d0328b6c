//! A wormhole's entrance is a sphere. A vehicle keeps its course through it, and its place within
//! it.

use std::ops::Range;

use glam::{Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::WarpKind;
use crate::ground::Ground;
use crate::sim::{
    Aim, Controls, Event, EventKind, Motion, Pilot, Scenario, Thing, ThingId, Tick, Unit, UnitId,
    Whereabouts, World,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wormhole {
    pub name: String,
    pub at: Vec3,
    pub to: Vec3,
    /// The far side's time minus this side's, in ticks. Only a portal can look ahead.
    pub shift: i32,
    pub open: Range<Tick>,
    /// The wormhole is a portal, which shows the far side and lets nothing through.
    pub only_shows: bool,
}

/// Why a vehicle that was not destroyed is no longer there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Gone {
    /// The vehicle became this later self, whose id is always the greater.
    Became(UnitId),
    Faded,
}

/// A vehicle's state as it entered a wormhole.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Passenger {
    pub health: u16,
    pub velocity: Vec3,
    pub heading: f32,
    pub aim: Aim,
    pub weapon: u8,
    /// The echoes of the things that the vehicle carried.
    pub cargo: Vec<ThingId>,
}

impl Wormhole {
    pub fn leads_back(&self) -> bool {
        self.shift < 0 && !self.only_shows
    }

    /// The tick on the far side.
    pub fn beyond(&self, now: Tick) -> Tick {
        Tick(now.0.saturating_add_signed(self.shift))
    }

    /// Where a vehicle in the entrance comes out, or `None` if its hull has no room there.
    pub fn exit(&self, scenario: &Scenario, unit: &Unit) -> Option<Vec3> {
        let (kind, terrain) = (scenario.kind(unit.id), &scenario.terrain);
        let ground = Ground::bare(terrain, &scenario.volume);
        let half = terrain.half_size();
        let spot = self.to + (unit.position - self.at);
        let at = spot.xz().clamp(-half, half);
        let lowest_m = ground.surface(at.extend(spot.y).xzy()) + kind.stand_m;
        let (at, height_m) = match (&kind.motion, kind.motion.hull()) {
            (_, None) => (at, spot.y.max(lowest_m + kind.radius_m)),
            (motion, Some((_, realm))) => {
                let at = [at, self.to.xz()]
                    .into_iter()
                    .find(|&at| terrain.room(realm, at) >= kind.radius_m)?;
                let is_ashore = matches!(motion, Motion::Drives(_));
                (
                    at,
                    if is_ashore {
                        ground.floor(at.extend(spot.y).xzy()) + kind.stand_m
                    } else {
                        unit.position.y
                    },
                )
            }
        };
        Some(at.extend(height_m).xzy())
    }
}

impl Passenger {
    pub fn of(unit: &Unit, cargo: Vec<ThingId>) -> Self {
        let Unit { health, velocity, heading, controls: Controls { aim, weapon, .. }, .. } = *unit;
        Self { health, velocity, heading, aim, weapon, cargo }
    }

    pub(super) fn come_out(
        &self,
        scenario: &Scenario,
        world: &mut World,
        id: UnitId,
        position: Vec3,
        events: &mut Vec<Event>,
    ) {
        let Self { health, velocity, heading, aim, weapon, ref cargo } = *self;
        let controls = Controls { aim, weapon, ..Controls::default() };
        let fresh = Unit::deployed(scenario, id, world.tick);
        world[id] = Unit {
            position,
            health,
            velocity,
            heading,
            controls,
            in_a_wormhole: true,
            pilot: world[id].pilot,
            ..fresh
        };
        for &thing in cargo {
            world.things[thing.slot()] = Thing { position, velocity, found: true, ..world[thing] };
            world.pass(thing, Whereabouts::Held(id), events);
        }
    }
}

/// Removes a vehicle from the world, with all of its cargo.
pub fn vanish(world: &mut World, id: UnitId, gone: Gone, events: &mut Vec<Event>) {
    for thing in world.cargo(id).collect::<Vec<_>>() {
        world.pass(thing, Whereabouts::Absent, events);
    }
    let Unit { position, heading, controls, pilot, .. } = world[id];
    let controls = controls.released();
    world[id] =
        Unit { id, position, heading, controls, pilot, gone: Some(gone), ..Unit::default() };
}

pub fn pass_through(scenario: &Scenario, world: &mut World, events: &mut Vec<Event>) {
    if scenario.time.wormholes.is_empty() {
        return;
    }
    let now = world.tick;
    for id in scenario.ids().filter(|&id| scenario.kind(id).is_vehicle()) {
        let unit = &mut world[id];
        let swallows = |(_, it): &(u8, &Wormhole)| {
            !it.only_shows
                && it.open.contains(&now)
                && it.at.distance(unit.position) < scenario.tuning.warps.wormhole_radius_m
        };
        let entrance =
            (0..=u8::MAX).zip(&scenario.time.wormholes).find(swallows).filter(|_| unit.is_alive());
        let was_in_one = std::mem::replace(&mut unit.in_a_wormhole, entrance.is_some());
        let Some((number, wormhole)) = entrance.filter(|_| !was_in_one) else { continue };
        if wormhole.shift == 0 {
            jump(scenario, world, id, wormhole, events);
        } else if (unit.pilot != Pilot::Auto || world.pending_departure(id).is_some())
            && let Some(warp) = world.depart(scenario, id, WarpKind::Wormhole(number), events)
            && let Some(traveller) = warp.traveller
        {
            vanish(world, id, Gone::Became(traveller), events);
        }
    }
}

/// Moves a vehicle to another place at the same time, which needs no arrival and no fuel.
fn jump(
    scenario: &Scenario,
    world: &mut World,
    unit: UnitId,
    wormhole: &Wormhole,
    events: &mut Vec<Event>,
) {
    let Some(to) = wormhole.exit(scenario, &world[unit]) else { return };
    let from = std::mem::replace(&mut world[unit].position, to);
    world[unit].in_a_wormhole = true;
    for thing in world.cargo(unit).collect::<Vec<_>>() {
        world.things[thing.slot()].position += to - from;
    }
    events.push(EventKind::Jumped { unit, from, to }.at(world.tick));
}
