//! Shots in flight. Each tick's whole path is tested, so nothing is too fast to hit.
//! Shots pass through the shooter's own team, but for a traveller's earlier selves.

use glam::Vec3;

use super::{blasts, bombs, seekers};
use crate::ground::Ground;
use crate::sim::check::MAX_RADIUS_M;
use crate::sim::grid::{Best, Grid};
use crate::sim::moves::held_shields::RaisedShields;
use crate::sim::occupancy::CLOSE_M;
use crate::sim::{DT, Delivery, Event, EventKind, Projectile, Scenario, Surface, UnitId, World};

pub fn fly(scenario: &Scenario, world: &mut World, grid: &Grid, events: &mut Vec<Event>) {
    let shields = RaisedShields::of(scenario, world);
    let unbroken_ground = scenario.unbroken_ground();
    let mut shots = std::mem::take(&mut world.projectiles);
    shots.retain_mut(|shot| {
        let weapon = scenario.weapon(shot.weapon);
        let spent = world.tick.since(shot.fired) + 1 >= weapon.lifetime_ticks();
        if shot.is_at_rest() {
            return !spent;
        }
        if let Some(seeker) = &weapon.seeker {
            seekers::steer(scenario, world, shot, seeker);
        }
        // Half a tick's fall comes first, which puts every step on the true parabola.
        let fall_s = if world.tick == shot.fired { DT * 0.5 } else { DT };
        shot.velocity.y -= weapon.gravity() * fall_s;

        let from = shot.position;
        let mut to = shot.position + shot.velocity * DT;
        let ground = Ground { craters: &world.craters, ..unbroken_ground };
        let landing = match weapon.delivery {
            Delivery::Dropped { sink_mps, hangs_m, .. } => {
                bombs::settle(ground, shot, sink_mps, hangs_m);
                return !spent;
            }
            Delivery::Torpedo => {
                to.y = to.y.min(-scenario.tuning.ordnance.torpedo_depth_m);
                ground.cast(from, to).map(|along| (along, Surface::Water))
            }
            _ => meet_surface(ground, from, to),
        };
        let struck = meet_unit(scenario, world, grid, shot)
            .filter(|&(along, _)| landing.is_none_or(|(landed, _)| along <= landed));
        let ends = struck.map(|(along, _)| along).or(landing.map(|(along, _)| along));
        if !shields.is_empty()
            && let Some((along, by)) =
                shields.meet(scenario, world, scenario.team(shot.shooter), (from, shot.velocity))
            && ends.is_none_or(|ends| along <= ends)
        {
            let at = from.lerp(to, along);
            let Projectile { shooter, weapon: id, .. } = *shot;
            events.push(EventKind::Blocked { by, shooter, weapon: id, at }.at(world.tick));
            let back = (world[shooter].position - at).normalize_or(Vec3::Y);
            *shot = Projectile {
                shooter: by,
                fired: world.tick,
                position: at,
                velocity: back * weapon.speed_mps,
                target: Some(shooter),
                ..*shot
            };
            return weapon.rebounds;
        }
        let bursts = weapon.blast_m.is_some() || weapon.delivery == Delivery::Beam;
        let (along, on) = match (struck, landing) {
            (Some((along, _)), _) => (along, Surface::Unit),
            (None, Some(landing)) => landing,
            (None, None) if spent && bursts => {
                (1.0, if to.y < 0.0 { Surface::Water } else { Surface::Air })
            }
            (None, None) => {
                shot.position = to;
                return !spent;
            }
        };
        shot.position = from.lerp(to, along);
        blasts::burst(scenario, world, grid, shot, (on, struck.map(|(_, id)| id)), events);
        false
    });
    world.projectiles = shots;
}

/// How far along a segment, from 0 to 1, a shot first meets the ground or the sea.
pub fn meet_surface(ground: Ground, from: Vec3, to: Vec3) -> Option<(f32, Surface)> {
    let sea = (to.y <= 0.0).then(|| if from.y > 0.0 { from.y / (from.y - to.y) } else { 0.0 });
    match (ground.cast(from, to), sea) {
        (Some(solid), sea) if sea.is_none_or(|sea| solid <= sea) => Some((solid, Surface::Ground)),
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
) -> Option<(f32, UnitId)> {
    let (enemy, path) = (scenario.team(shot.shooter).enemy(), shot.velocity * DT);
    // A traveller can also hit its earlier selves, which are on its own team.
    let is_plainly_clear = path.length_squared() <= 4.0 * CLOSE_M * CLOSE_M
        && grid.occupancy.counts(shot.position + path * 0.5)[enemy as usize] == 0
        && scenario.original(shot.shooter) == shot.shooter;
    if is_plainly_clear {
        return None;
    }
    let mut first = Best::default();
    grid.near(shot.position, shot.velocity.length() * DT + MAX_RADIUS_M, |id| {
        let unit = &world[id];
        let is_fair =
            scenario.team(id) == enemy || world.is_earlier_self(scenario, id, shot.shooter);
        if !is_fair || !unit.is_alive() {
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
pub fn enter_sphere(start: Vec3, path: Vec3, radius_m: f32) -> Option<f32> {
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
