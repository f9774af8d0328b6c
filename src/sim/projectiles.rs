//! Shots in flight. Each tick's whole path is tested, so nothing is too fast to hit.
//! Shots and their blasts pass through the shooter's own team.

use glam::{Vec3, Vec3Swizzles};

use super::check::MAX_RADIUS_M;
use super::grid::{Best, Grid};
use super::tuning::Seeker;
use super::{
    DT, Event, Happening, Projectile, Scenario, Surface, UnitId, World, damage, lead_point, ticks,
};
use crate::terrain::{PEAK_RADIUS_M, Terrain};

pub fn fly(scenario: &Scenario, world: &mut World, grid: &Grid, events: &mut Vec<Event>) {
    let mut shots = std::mem::take(&mut world.projectiles);
    shots.retain_mut(|shot| {
        let weapon = scenario.weapon(shot.weapon);
        if let Some(seeker) = &weapon.seeker {
            steer(shot, seeker, weapon.speed_mps, world);
        }
        let (from, to) = (shot.position, shot.position + shot.velocity * DT);
        let landing = meet_surface(&scenario.terrain, from, to);
        let struck = meet_unit(scenario, world, grid, shot, weapon.speed_mps)
            .filter(|&(along, _)| landing.is_none_or(|(landed, _)| along <= landed));
        let spent = world.tick.since(shot.fired) + 1 >= ticks(weapon.range_m / weapon.speed_mps);

        let (along, on) = match (struck, landing) {
            (Some((along, _)), _) => (along, Surface::Unit),
            (None, Some(landing)) => landing,
            (None, None) if spent && weapon.blast_m.is_some() => (1.0, Surface::Air),
            (None, None) => {
                shot.position = to;
                return !spent;
            }
        };
        shot.position = from.lerp(to, along);
        events.push(Happening::Burst { weapon: shot.weapon, at: shot.position, on }.at(world.tick));
        burst(scenario, world, grid, shot, struck.map(|(_, id)| id), events);
        false
    });
    world.projectiles = shots;
}

fn steer(shot: &mut Projectile, seeker: &Seeker, speed_mps: f32, world: &mut World) {
    let Some(id) = shot.target else { return };
    let nose = shot.velocity / speed_mps;
    let (sight, range_m) = (world[id].position - shot.position).normalize_and_length();
    if !world[id].is_alive() || sight.dot(nose) < libm::cosf(seeker.view_deg.to_radians()) {
        shot.target = None;
        return;
    }
    world[id].hunted = Some(world.tick);
    let flown_m = world.tick.since(shot.fired) as f32 * DT * speed_mps;
    if range_m < seeker.commit_m && flown_m > seeker.commit_m {
        return;
    }
    let wanted =
        (lead_point(shot.position, &world[id], speed_mps) - shot.position).normalize_or(nose);
    let turn = (wanted - nose).clamp_length_max(seeker.turn_dps.to_radians() * DT);
    shot.velocity = (nose + turn).normalize_or(sight) * speed_mps;
}

fn meet_surface(terrain: &Terrain, from: Vec3, to: Vec3) -> Option<(f32, Surface)> {
    let short = from.distance_squared(to) <= PEAK_RADIUS_M * PEAK_RADIUS_M;
    if short && from.y.min(to.y) > terrain.peak_near(from.xz()) {
        return None;
    }
    let sea = (to.y <= 0.0).then(|| if from.y > 0.0 { from.y / (from.y - to.y) } else { 0.0 });
    match (terrain.cast(from, to), sea) {
        (Some(ground), sea) if sea.is_none_or(|sea| ground <= sea) => {
            Some((ground, Surface::Ground))
        }
        (_, sea) => sea.map(|along| (along, Surface::Water)),
    }
}

/// The first enemy in the way, and how far along this tick's path. Units have already moved, so
/// the test is made in each one's own frame.
fn meet_unit(
    scenario: &Scenario,
    world: &World,
    grid: &Grid,
    shot: &Projectile,
    speed_mps: f32,
) -> Option<(f32, UnitId)> {
    let mut first = Best::default();
    let enemy = scenario.team(shot.shooter).enemy();
    grid.near(shot.position, speed_mps * DT + MAX_RADIUS_M, |id| {
        let unit = &world[id];
        if scenario.team(id) != enemy || !unit.is_alive() {
            return;
        }
        let start = shot.position - (unit.position - unit.velocity * DT);
        let path = (shot.velocity - unit.velocity) * DT;
        if let Some(along) = enter_sphere(start, path, scenario.kind(id).radius_m) {
            first.offer(along, id);
        }
    });
    first.found()
}

/// How far along `path` a point at `start` enters a sphere at the origin.
fn enter_sphere(start: Vec3, path: Vec3, radius_m: f32) -> Option<f32> {
    let outside = start.length_squared() - radius_m * radius_m;
    if outside <= 0.0 {
        return Some(0.0);
    }
    let closing = -start.dot(path);
    let discriminant = closing * closing - path.length_squared() * outside;
    if closing <= 0.0 || discriminant < 0.0 {
        return None;
    }
    Some(outside / (closing + discriminant.sqrt())).filter(|&along| along <= 1.0)
}

fn burst(
    scenario: &Scenario,
    world: &mut World,
    grid: &Grid,
    shot: &Projectile,
    struck: Option<UnitId>,
    events: &mut Vec<Event>,
) {
    let (weapon, now) = (scenario.weapon(shot.weapon), world.tick);
    let mut hit = |world: &mut World, target: UnitId, share: f32| {
        let Projectile { shooter: by, fired, .. } = *shot;
        let force = (f32::from(weapon.damage) * share) as u16;
        let amount = scenario.kind(target).harm_from(force);
        events.push(Happening::Hit { by, target, weapon: shot.weapon, fired }.at(now));
        damage::deal(&mut world[target], amount, by, now, events);
    };
    if let Some(target) = struck {
        hit(world, target, 1.0);
    }
    let Some(blast_m) = weapon.blast_m else { return };
    grid.near(shot.position, blast_m + MAX_RADIUS_M, |id| {
        let gap_m = world[id].position.distance(shot.position) - scenario.kind(id).radius_m;
        if gap_m < blast_m
            && Some(id) != struck
            && scenario.team(id) != scenario.team(shot.shooter)
            && world[id].is_alive()
        {
            hit(world, id, (1.0 - gap_m / blast_m).min(1.0));
        }
    });
}
