//! A cable between two vehicles cuts the enemy's aircraft, missiles and masts, and snaps if it is
//! stretched.

use glam::{Vec3, Vec3Swizzles};

use crate::sim::grid::Grid;
use crate::sim::{Delivery, Event, EventKind, Scenario, Unit, UnitId, World, damage};

pub fn cut(scenario: &Scenario, world: &mut World, grid: &Grid, events: &mut Vec<Event>) {
    let now = world.tick;
    for &by in &scenario.roster().linkers {
        let Some(partner) = world[by].linked_by(scenario, Delivery::Cable) else { continue };
        let ends = [world[by].position, world[partner].position];
        let is_stretched = ends[0].distance(ends[1]) > scenario.tuning.moves.cable_snaps_m;
        if is_stretched || !world[partner].is_alive() {
            world[by].link = None;
            events.push(EventKind::Snapped { by, ends }.at(now));
            continue;
        }
        cut_units(scenario, world, by, ends, grid, events);
        cut_missiles(scenario, world, by, ends, events);
    }
}

fn cut_units(
    scenario: &Scenario,
    world: &mut World,
    by: UnitId,
    ends: [Vec3; 2],
    grid: &Grid,
    events: &mut Vec<Event>,
) {
    let now = world.tick;
    let reach_m = ends[0].distance(ends[1]) * 0.5 + scenario.tuning.moves.cable_cuts_m;
    grid.touching(ends[0].midpoint(ends[1]), reach_m, |id| {
        let unit = &world[id];
        let can_be_cut = unit.is_alive()
            && scenario.team(id) != scenario.team(by)
            && !(world.is_immune(scenario, id) || unit.is_safe(now) || unit.has_shell(scenario));
        if can_be_cut && let Some(at) = meeting(scenario, unit, ends) {
            events.push(EventKind::Cut { by, target: Some(id), at }.at(now));
            damage::deal(&mut world[id], u16::MAX, by, now, events);
        }
    });
}

/// The point of the cable that cuts a unit. A mast can be cut at any height from its foot up.
fn meeting(scenario: &Scenario, unit: &Unit, ends: [Vec3; 2]) -> Option<Vec3> {
    let kind = scenario.kind(unit.id);
    let cuts_m = scenario.tuning.moves.cable_cuts_m;
    let at = nearest_point(ends, unit.position);
    let is_met = if kind.mast {
        at.xz().distance(unit.position.xz()) < cuts_m && at.y < unit.position.y + kind.radius_m
    } else {
        kind.motion.flies() && at.distance(unit.position) < cuts_m + kind.radius_m
    };
    is_met.then_some(at)
}

fn cut_missiles(
    scenario: &Scenario,
    world: &mut World,
    by: UnitId,
    ends: [Vec3; 2],
    events: &mut Vec<Event>,
) {
    let now = world.tick;
    world.projectiles.retain(|shot| {
        let at = nearest_point(ends, shot.position);
        let is_cut = scenario.team(shot.shooter) != scenario.team(by)
            && scenario.weapon(shot.weapon).has_motor()
            && at.distance(shot.position) < scenario.tuning.moves.cable_cuts_m;
        if is_cut {
            events.push(EventKind::Cut { by, target: None, at }.at(now));
        }
        !is_cut
    });
}

fn nearest_point([from, to]: [Vec3; 2], point: Vec3) -> Vec3 {
    let (along, length_m) = (to - from).normalize_and_length();
    from + along * (point - from).dot(along).clamp(0.0, length_m)
}
