//! Vehicles against each other, buildings, the ground, the sea, shores, cliffs and the map's edge.

use glam::{Vec3, Vec3Swizzles};

use super::check::MAX_RADIUS_M;
use super::grid::Grid;
use super::{Event, EventKind, Motion, Scenario, Surface, Tick, Unit, UnitId, World, damage};
use crate::terrain::Realm;

/// Softer touches than this are not reported.
const NOTICED_MPS: f32 = 3.0;
/// Overlaps are worked off at this much a tick, so that nothing jumps.
const SEPARATION_M: f32 = 0.5;
/// How near a tank can come to a cliff or the water.
const TRACKS_MARGIN_M: f32 = 3.0;
/// A submarine's keel is this share of its radius under its centre.
const KEEL_SHARE: f32 = 0.5;

pub fn between_units(scenario: &Scenario, world: &mut World, grid: &Grid, events: &mut Vec<Event>) {
    for id in scenario.ids() {
        let kind = scenario.kind(id);
        if !kind.is_vehicle() || !world[id].is_alive() {
            continue;
        }
        grid.near(world[id].position, kind.radius_m + MAX_RADIUS_M, |other| {
            // A pair of vehicles is met twice, and handled once.
            if other > id || !scenario.kind(other).is_vehicle() {
                bump(scenario, world, [id, other], events);
            }
        });
    }
}

fn bump(scenario: &Scenario, world: &mut World, [a, b]: [UnitId; 2], events: &mut Vec<Event>) {
    let apart = world[a].position - world[b].position;
    let touching_m = scenario.kind(a).radius_m + scenario.kind(b).radius_m;
    if apart.length_squared() >= touching_m * touching_m
        || !(world[a].is_alive() && world[b].is_alive())
    {
        return;
    }
    // Travellers come out at one spot, and must not knock their earlier selves off their way.
    if scenario.original(a) == scenario.original(b) {
        return;
    }
    // A load must not push its carrier, and a drone does its harm by its own rule.
    if [a, b].into_iter().any(|id| world[id].is_slung() || scenario.is_drone(id)) {
        return;
    }
    let normal = apart.normalize_or(Vec3::X);
    let closing_mps = (world[b].velocity - world[a].velocity).dot(normal);
    let share = if scenario.kind(b).is_vehicle() { 0.5 } else { 1.0 };
    let depth_m = ((touching_m - apart.length()) * share).min(SEPARATION_M);
    let at = world[a].position.midpoint(world[b].position);

    for (id, other, away) in [(a, b, normal), (b, a, -normal)] {
        let away = match scenario.kind(id).motion {
            Motion::Fixed => continue,
            Motion::Flies(_) => away,
            _ => away.with_y(0.0),
        };
        world[id].position += away * depth_m;
        if closing_mps > 0.0 {
            let contact = Contact { normal: away, at, on: Surface::Unit, with: other };
            contact.strike(
                scenario,
                &mut world.units[id.slot()],
                closing_mps * share,
                world.tick,
                events,
            );
        }
    }
}

pub fn with_terrain(scenario: &Scenario, world: &mut World, events: &mut Vec<Event>) {
    let now = world.tick;
    for unit in world.living_mut().filter(|unit| !unit.is_slung()) {
        let kind = scenario.kind(unit.id);
        let contact = match kind.motion {
            Motion::Fixed => continue,
            Motion::Flies(_) => lift_out_of_the_ground(scenario, unit),
            Motion::Sails(_) => keep_in(Realm::Sea, kind.radius_m, scenario, unit),
            Motion::Dives(_) => {
                let shore = keep_in(Realm::Sea, kind.radius_m, scenario, unit);
                lift_off_the_bed(scenario, unit).or(shore)
            }
            Motion::Drives(_) => {
                let edge = keep_in(Realm::Land, TRACKS_MARGIN_M, scenario, unit);
                follow_the_ground(scenario, unit);
                edge
            }
        };
        keep_on_the_map(scenario, unit);
        let Some(contact) = contact else { continue };
        let closing_mps = -unit.velocity.dot(contact.normal);
        if closing_mps > 0.0 {
            contact.strike(scenario, unit, closing_mps, now, events);
        }
    }
}

fn lift_out_of_the_ground(scenario: &Scenario, unit: &mut Unit) -> Option<Contact> {
    let (terrain, at) = (&scenario.terrain, unit.position.xz());
    let ground = terrain.surface(at);
    let stand_m = scenario.kind(unit.id).stand_m;
    (unit.position.y < ground + stand_m).then(|| {
        unit.position.y = ground + stand_m;
        let on = Surface::at_height(ground);
        Contact { normal: terrain.normal(at), at: unit.position.with_y(ground), on, with: unit.id }
    })
}

fn lift_off_the_bed(scenario: &Scenario, unit: &mut Unit) -> Option<Contact> {
    let terrain = &scenario.terrain;
    let at = unit.position.xz();
    let kind = scenario.kind(unit.id);
    let lowest_m = (terrain.height(at) + kind.radius_m * KEEL_SHARE).min(kind.stand_m);
    (unit.position.y < lowest_m).then(|| {
        unit.position.y = lowest_m;
        let normal = terrain.ground_normal(at);
        let at = unit.position.with_y(terrain.height(at));
        Contact { normal, at, on: Surface::Ground, with: unit.id }
    })
}

fn follow_the_ground(scenario: &Scenario, unit: &mut Unit) {
    let (terrain, at) = (&scenario.terrain, unit.position.xz());
    let ground_m = terrain.height(at);
    unit.position.y = ground_m + scenario.kind(unit.id).stand_m;
    unit.velocity.y = terrain.height(at + unit.velocity.xz() * 0.25) * 4.0 - ground_m * 4.0;
}

/// Pushes a hull back from a shore or a cliff.
fn keep_in(realm: Realm, margin_m: f32, scenario: &Scenario, unit: &mut Unit) -> Option<Contact> {
    let (terrain, at) = (&scenario.terrain, unit.position.xz());
    let depth_m = margin_m - terrain.room(realm, at);
    (depth_m > 0.0).then(|| {
        let normal = terrain.way_out(realm, at).extend(0.0).xzy();
        unit.position += normal * depth_m.min(SEPARATION_M * 2.0);
        let at = unit.position - normal * margin_m;
        Contact { normal, at, on: Surface::Ground, with: unit.id }
    })
}

fn keep_on_the_map(scenario: &Scenario, unit: &mut Unit) {
    let half = scenario.terrain.half_size();
    for (axis, edge) in [(0, half.x), (2, half.y)] {
        if unit.position[axis].abs() > edge {
            unit.position[axis] = edge.copysign(unit.position[axis]);
            unit.velocity[axis] = 0.0;
        }
    }
}

struct Contact {
    normal: Vec3,
    at: Vec3,
    on: Surface,
    with: UnitId,
}

impl Contact {
    fn strike(
        self,
        scenario: &Scenario,
        unit: &mut Unit,
        speed_mps: f32,
        now: Tick,
        events: &mut Vec<Event>,
    ) {
        let crashes = &scenario.tuning.crashes;
        unit.velocity += self.normal * speed_mps * (1.0 + crashes.bounce);
        if speed_mps > NOTICED_MPS {
            let Self { at, on, .. } = self;
            events.push(EventKind::Crashed { unit: unit.id, at, on, speed_mps }.at(now));
        }
        let harm = ((speed_mps - crashes.harmless_mps) * crashes.damage_per_mps) as u16;
        if harm > 0 {
            damage::deal(unit, harm, self.with, now, events);
        }
    }
}
