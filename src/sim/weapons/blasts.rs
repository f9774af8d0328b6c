//! The end of a shot. A blast weakens with distance, and does not pass through the ground, or
//! between the air and the deep.

use glam::Vec3;

use crate::ground::Ground;
use crate::sim::grid::Grid;
use crate::sim::moves::chords;
use crate::sim::{
    Delivery, Event, EventKind, Projectile, Scenario, Surface, Unit, UnitId, World, attention,
    damage, demolition,
};

/// A blast spreads from this far up, or the ground that it lies on would shield everything.
const LIFT: Vec3 = Vec3::new(0.0, 2.0, 0.0);

/// The share of a shot's force that its blast brings to a unit. A blast spares the shooter's team.
pub fn share(scenario: &Scenario, world: &World, shot: &Projectile, unit: &Unit) -> Option<f32> {
    let weapon = scenario.weapon(shot.weapon);
    let (blast_m, mut at) = (weapon.blast_m?, shot.position);
    let ground = scenario.ground(world);
    if let Delivery::Past { .. } = weapon.delivery {
        at.y = unit.position.y.max(ground.surface(at)).min(at.y);
    }
    let radius_m = scenario.kind(unit.id).radius_m;
    let gap_m = unit.position.distance(at) - radius_m;
    let reaches = gap_m < blast_m
        && unit.is_alive()
        && scenario.team(unit.id) != scenario.team(shot.shooter)
        && if at.y < -LIFT.y * 0.5 {
            scenario.kind(unit.id).motion.floats()
        } else {
            !unit.is_deep(scenario)
        }
        && ground.in_sight(origin(ground, at), unit.position + Vec3::Y * radius_m * 0.5);
    reaches.then(|| (1.0 - gap_m / blast_m).min(1.0))
}

/// A blast against a wall or a roof spreads from just off it.
fn origin(ground: Ground, at: Vec3) -> Vec3 {
    match ground.distance_to_obstacle(at) < LIFT.y {
        true => at + ground.away_from_obstacle(at) * LIFT.y,
        false => at + LIFT,
    }
}

/// Ends a shot and deals its damage. `on` is the surface that the shot ended on, and `struck` is
/// the unit that it hit directly, if any.
pub fn burst(
    scenario: &Scenario,
    world: &mut World,
    grid: &Grid,
    shot: &Projectile,
    (on, struck): (Surface, Option<UnitId>),
    events: &mut Vec<Event>,
) {
    let Projectile { shooter: by, weapon, position: at, .. } = *shot;
    events.push(EventKind::Burst { by, weapon, at, on }.at(world.tick));
    if let Some(target) = struck {
        hit(scenario, world, shot, Impact { target, share: 1.0, from: -shot.velocity }, events);
    }
    let Some(blast_m) = scenario.weapon(weapon).blast_m else { return };
    grid.touching(at, blast_m, |target| {
        if let Some(share) =
            share(scenario, world, shot, &world[target]).filter(|_| Some(target) != struck)
        {
            let from = at - world[target].position;
            hit(scenario, world, shot, Impact { target, share, from }, events);
        }
    });
    // A wall shelters those behind it from the blast that breaks it.
    demolition::blast(scenario, world, shot, events);
}

struct Impact {
    target: UnitId,
    /// The share of the shot's force that arrives.
    share: f32,
    /// The direction from the target to where the blow comes from.
    from: Vec3,
}

fn hit(
    scenario: &Scenario,
    world: &mut World,
    shot: &Projectile,
    Impact { target, share, from }: Impact,
    events: &mut Vec<Event>,
) {
    let Projectile { shooter: by, fired, weapon, position: at, .. } = *shot;
    let now = world.tick;
    let is_immune = world.is_immune(scenario, target) || world[target].is_safe(now);
    let unit = &mut world[target];
    attention::draw(scenario, unit, by, now);
    if !is_immune {
        chords::ring(scenario, unit, shot, now, events);
    }
    if is_immune || unit.deflects(scenario, from) {
        events.push(EventKind::Deflected { by, target, at }.at(now));
        return;
    }
    let force = (f32::from(scenario.weapon(weapon).damage) * share) as u16;
    events.push(EventKind::Hit { by, target, weapon, fired }.at(now));
    damage::deal(unit, unit.harm_from(scenario, force), by, now, events);
}
