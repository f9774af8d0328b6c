//! Vehicles against each other, buildings, the ground, the sea, shores, cliffs and the map's edge.

use glam::{Vec3, Vec3Swizzles};

use super::grid::Grid;
use super::occupancy::CLOSE_M;
use super::{
    DT, Event, EventKind, Kind, Motion, Scenario, Surface, Tick, Unit, UnitId, World, damage,
};
use crate::ground::{BAND_M, Ground, gradient};
use crate::terrain::Realm;

/// Softer touches than this are not reported.
const NOTICED_MPS: f32 = 3.0;
/// Overlaps are worked off at this much a tick, so that nothing jumps.
const SEPARATION_M: f32 = 0.5;
/// How near a tank can come to a cliff or the water.
const TRACKS_MARGIN_M: f32 = 3.0;
/// A submarine's keel is this share of its radius under its centre.
const KEEL_SHARE: f32 = 0.5;
/// Against walls and scenery, a vehicle is a ball of this share of its radius, so a gap that looks
/// wide enough is.
const BODY_SHARE: f32 = 0.6;
/// No vehicle gains more speed than this while it is not tested against the ground.
const SPURT_MPS: f32 = 5.0;

pub fn between_units(scenario: &Scenario, world: &mut World, grid: &Grid, events: &mut Vec<Event>) {
    let summaries = &scenario.roster().summaries;
    for (id, summary) in scenario.ids().zip(summaries) {
        let kind = summary.kind(scenario);
        if !kind.is_vehicle() || !world[id].is_alive() {
            continue;
        }
        // A vehicle that is close to nobody finds only itself in its cell.
        if kind.radius_m <= CLOSE_M
            && grid.occupancy.at(world[id].position).is_a_lone_unit_of(summary.team)
        {
            continue;
        }
        grid.touching(world[id].position, kind.radius_m, |other| {
            // A pair of vehicles is met twice, and handled once.
            let other_kind = summaries[other.slot()].kind(scenario);
            let touching_m = kind.radius_m + other_kind.radius_m;
            if (other > id || !other_kind.is_vehicle())
                && world[id].position.distance_squared(world[other].position)
                    < touching_m * touching_m
            {
                bump(scenario, world, [id, other], events);
            }
        });
    }
}

fn bump(scenario: &Scenario, world: &mut World, [a, b]: [UnitId; 2], events: &mut Vec<Event>) {
    let apart = world[a].position - world[b].position;
    let touching_m = scenario.kind(a).radius_m + scenario.kind(b).radius_m;
    if !(world[a].is_alive() && world[b].is_alive()) {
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
        world[id].clear_ticks = 0;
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
    let World { tick: now, units, craters, .. } = world;
    let ground = Ground { craters, ..scenario.unbroken_ground() };
    let summaries = &scenario.roster().summaries;
    for unit in units.iter_mut().filter(|unit| unit.is_alive()) {
        let kind = summaries[unit.id.slot()].kind(scenario);
        if unit.is_slung() {
            unit.clear_ticks = 0;
        } else if unit.clear_ticks > 0 {
            unit.clear_ticks -= 1;
            if let Motion::Drives(_) = kind.motion {
                follow_the_ground(scenario, unit.meets(ground), unit, *now);
            }
        } else if kind.is_vehicle() {
            meet_the_ground(scenario, unit.meets(ground), unit, *now, events);
        }
    }
}

#[inline(never)]
fn meet_the_ground(
    scenario: &Scenario,
    ground: Ground,
    unit: &mut Unit,
    now: Tick,
    events: &mut Vec<Event>,
) {
    let kind = scenario.kind(unit.id);
    let ball = Ball::of(kind, ground, unit);
    unit.clear_ticks = clear_ticks(scenario, ground, unit, -ball.depth_m);
    if unit.clear_ticks > 0 {
        if let Motion::Drives(_) = kind.motion {
            follow_the_ground(scenario, ground, unit, now);
        }
        return;
    }
    let touch = Some(ball).filter(|ball| ball.depth_m > 0.0);
    if touch.is_some() && is_killed_by_a_wall(scenario, ground, unit, now, events) {
        return;
    }
    let obstacle = touch.and_then(|touch| slide_off(touch, kind, ground, unit));
    // A cave has sides of its own, in place of the shores and cliffs of the land above it.
    let keep_in = |realm, margin_m, unit: &mut Unit| match ground.is_dug(unit.position) {
        true => keep_dry(realm, ground, unit),
        false => keep_in(realm, margin_m, scenario, unit),
    };
    let contact = match kind.motion {
        Motion::Fixed => None,
        Motion::Flies(_) => lift_out_of_the_ground(kind, ground, unit),
        Motion::Sails(_) => keep_in(Realm::Sea, kind.radius_m, unit),
        Motion::Dives(_) => {
            let shore = keep_in(Realm::Sea, kind.radius_m, unit);
            lift_off_the_bed(kind, ground, unit).or(shore)
        }
        Motion::Drives(_) => {
            let edge = keep_in(Realm::Land, TRACKS_MARGIN_M, unit);
            follow_the_ground(scenario, ground, unit, now);
            edge
        }
    };
    keep_on_the_map(scenario, unit);
    for contact in [obstacle, contact].into_iter().flatten() {
        let closing_mps = -unit.velocity.dot(contact.normal);
        if closing_mps > 0.0 && unit.is_alive() {
            contact.strike(scenario, unit, closing_mps, now, events);
        }
    }
}

/// How many more ticks a vehicle needs, at the least, to reach anything. `obstacle_m` is its gap to
/// the nearest obstacle.
fn clear_ticks(scenario: &Scenario, ground: Ground, unit: &Unit, obstacle_m: f32) -> u8 {
    let (kind, at) = (scenario.kind(unit.id), unit.position);
    let most = scenario.tuning.pacing.vehicle_clear_ticks as u8;
    if most == 0 || obstacle_m <= 0.0 {
        return 0;
    }
    let edge_m = (scenario.terrain.half_size() - at.xz().abs()).min_element();
    let room_m = obstacle_m.min(edge_m);
    let shore_m = |realm, margin_m| scenario.terrain.room(realm, at.xz()) - margin_m;
    let is_over_land = |keel_m: f32| ground.is_above_all(at - Vec3::Y * (keel_m + room_m));
    let other_m = match (&kind.motion, ground.is_dug(at)) {
        (Motion::Flies(_), is_dug) if is_dug || is_over_land(kind.stand_m) => at.y - kind.stand_m,
        (Motion::Sails(_) | Motion::Dives(_), true) => room_m,
        (Motion::Sails(_), false) => shore_m(Realm::Sea, kind.radius_m),
        (Motion::Dives(_), false) if is_over_land(kind.radius_m * KEEL_SHARE) => {
            shore_m(Realm::Sea, kind.radius_m)
        }
        (Motion::Drives(_), false) => shore_m(Realm::Land, TRACKS_MARGIN_M),
        _ => 0.0,
    };
    let step_m = (unit.velocity.length() + SPURT_MPS) * DT;
    ((room_m.min(other_m) / step_m) as u8).min(most)
}

/// The vehicle keeps its speed as it dies, so that its ghost flies on through the wall.
fn is_killed_by_a_wall(
    scenario: &Scenario,
    ground: Ground,
    unit: &mut Unit,
    now: Tick,
    events: &mut Vec<Event>,
) -> bool {
    let (kind, at) = (scenario.kind(unit.id), unit.position);
    let Some(tuning) = scenario.tuning.ground.as_ref().filter(|_| kind.motion.flies()) else {
        return false;
    };
    if unit.is_safe(now) || ground.distance_to_breakable(at) > kind.radius_m * BODY_SHARE {
        return false;
    }
    let speed_mps = -unit.velocity.dot(gradient(at, |at| ground.distance_to_breakable(at)));
    if speed_mps > tuning.fatal_mps {
        events
            .push(EventKind::Crashed { unit: unit.id, at, on: Surface::Ground, speed_mps }.at(now));
        damage::deal(unit, u16::MAX, unit.id, now, events);
    }
    !unit.is_alive()
}

/// A vehicle's ball, and how deep it is in an obstacle. The depth is negative if it touches none.
struct Ball {
    centre: Vec3,
    radius_m: f32,
    depth_m: f32,
}

impl Ball {
    fn of(kind: &Kind, ground: Ground, unit: &Unit) -> Self {
        let radius_m = (kind.radius_m * BODY_SHARE).min(BAND_M - 1.0);
        // A tank's ball is raised, so that a gentle floor is no obstacle.
        let drives = matches!(kind.motion, Motion::Drives(_));
        let centre = unit.position + Vec3::Y * f32::from(drives) * (radius_m + 1.0 - kind.stand_m);
        let depth_m = radius_m - ground.distance_to_obstacle(centre);
        Self { centre, radius_m, depth_m }
    }
}

fn slide_off(ball: Ball, kind: &Kind, ground: Ground, unit: &mut Unit) -> Option<Contact> {
    let Ball { centre, radius_m, depth_m } = ball;
    let away = ground.away_from_obstacle(centre);
    let normal = match kind.motion {
        Motion::Flies(_) | Motion::Dives(_) => away,
        _ => away.with_y(0.0).try_normalize()?,
    };
    unit.position += normal * depth_m.min(SEPARATION_M * 4.0);
    Some(Contact { normal, at: centre - away * radius_m, on: Surface::Ground, with: unit.id })
}

/// The height of the open land under a unit, or `None` if the unit is well clear of that. In a cave,
/// the floor is one more obstacle.
fn land_under(ground: Ground, unit: &Unit, within_m: f32) -> Option<f32> {
    let at = unit.position.xz();
    let is_low = !ground.is_above_all(unit.position - Vec3::Y * within_m);
    (is_low && !ground.is_dug(unit.position)).then(|| ground.land_height(at))
}

fn lift_out_of_the_ground(kind: &Kind, ground: Ground, unit: &mut Unit) -> Option<Contact> {
    let surface_m = land_under(ground, unit, kind.stand_m).filter(|&m| m > 0.0).unwrap_or(0.0);
    (unit.position.y < surface_m + kind.stand_m).then(|| {
        unit.position.y = surface_m + kind.stand_m;
        let (normal, on) = (ground.normal(unit.position), Surface::at_height(surface_m));
        Contact { normal, at: unit.position.with_y(surface_m), on, with: unit.id }
    })
}

fn lift_off_the_bed(kind: &Kind, ground: Ground, unit: &mut Unit) -> Option<Contact> {
    let bed_m = land_under(ground, unit, kind.radius_m)?;
    let lowest_m = (bed_m + kind.radius_m * KEEL_SHARE).min(kind.stand_m);
    (unit.position.y < lowest_m).then(|| {
        unit.position.y = lowest_m;
        let normal = ground.floor_normal(unit.position);
        Contact { normal, at: unit.position.with_y(bed_m), on: Surface::Ground, with: unit.id }
    })
}

fn follow_the_ground(scenario: &Scenario, ground: Ground, unit: &mut Unit, now: Tick) {
    let floor_m = ground.floor(unit.position);
    unit.position.y = floor_m + scenario.kind(unit.id).stand_m;
    if !now.0.is_multiple_of(scenario.tuning.pacing.steering_ticks) {
        return;
    }
    // The floor ahead is not the top of a wall that is in the way.
    let ahead = unit.position + unit.velocity.with_y(0.0) * 0.25;
    let is_open = !ground.volume.is_near(ahead) || ground.distance_to_obstacle(ahead) > 0.0;
    unit.velocity.y = if is_open { ground.floor(ahead) * 4.0 - floor_m * 4.0 } else { 0.0 };
}

/// In a cave, a tank backs away from the water.
fn keep_dry(realm: Realm, ground: Ground, unit: &mut Unit) -> Option<Contact> {
    (realm == Realm::Land && ground.floor(unit.position) < 0.0).then(|| {
        let normal = -ground.floor_normal(unit.position).with_y(0.0).normalize_or_zero();
        unit.position += normal * SEPARATION_M;
        Contact { normal, at: unit.position, on: Surface::Water, with: unit.id }
    })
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
