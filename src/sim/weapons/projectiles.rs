//! Shots in flight. Each tick's whole path is tested, so nothing is too fast to hit.
//! Shots pass through the shooter's own team, but for a traveller's earlier selves.

use glam::Vec3;

use super::{blasts, bombs, seekers};
use crate::ground::Ground;
use crate::sim::grid::{Best, Grid};
use crate::sim::moves::held_shields::RaisedShields;
use crate::sim::occupancy::CLOSE_M;
use crate::sim::roster::UnitSummary;
use crate::sim::{
    DT, Delivery, Event, EventKind, Projectile, Scenario, Surface, Tick, UnitId, Weapon, World,
};

/// A shot that curves looks only so far ahead that it strays this far from the line of its look.
const STRAY_M: f32 = 1.0;

pub fn fly(scenario: &Scenario, world: &mut World, grid: &Grid, events: &mut Vec<Event>) {
    let shields = RaisedShields::of(scenario, world);
    let summaries = &scenario.roster().summaries;
    let mut shots = std::mem::take(&mut world.projectiles);
    shots.retain_mut(|shot| {
        let weapon = scenario.weapon(shot.weapon);
        if shot.is_at_rest() {
            return shot.ticks_left(weapon, world.tick) > 0;
        }
        if let Some(seeker) = &weapon.seeker {
            seekers::steer(scenario, world, shot, seeker);
        }
        // Half a tick's fall comes first, which puts every step on the true parabola.
        let fall_s = if world.tick == shot.fired { DT * 0.5 } else { DT };
        shot.velocity.y -= weapon.gravity() * fall_s;

        if shot.clear_ticks > 0 && shields.is_empty() && is_far_from_units(summaries, grid, shot) {
            shot.clear_ticks -= 1;
            shot.position = at_its_depth(scenario, weapon, shot.position + shot.velocity * DT);
            return true;
        }
        move_with_care(scenario, world, shot, &shields, grid, events)
    });
    world.projectiles = shots;
}

/// Moves a shot that may meet something in this tick. Returns whether it flies on.
#[inline(never)]
fn move_with_care(
    scenario: &Scenario,
    world: &mut World,
    shot: &mut Projectile,
    shields: &RaisedShields,
    grid: &Grid,
    events: &mut Vec<Event>,
) -> bool {
    let (weapon, ground) = (scenario.weapon(shot.weapon), scenario.ground(world));
    let spent = shot.ticks_left(weapon, world.tick) == 0;
    if let Delivery::Dropped { sink_mps, hangs_m, .. } = weapon.delivery {
        bombs::settle(ground, shot, sink_mps, hangs_m);
        return !spent;
    }
    if shot.clear_ticks == 0 {
        shot.clear_ticks = look_ahead(scenario, ground, shot, world.tick);
    }
    let from = shot.position;
    let to = at_its_depth(scenario, weapon, from + shot.velocity * DT);
    let landing = if shot.clear_ticks > 0 { None } else { land(ground, weapon, from, to) };
    shot.clear_ticks = shot.clear_ticks.saturating_sub(1);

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
            clear_ticks: 0,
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
}

impl Projectile {
    /// How many ticks the shot lasts after this one.
    fn ticks_left(&self, weapon: &Weapon, now: Tick) -> u32 {
        weapon.lifetime_ticks().saturating_sub(now.since(self.fired) + 1)
    }
}

/// For how many ticks, counting this one, a shot will stay clear of the ground. One long line costs
/// far less than a short one in each tick.
fn look_ahead(scenario: &Scenario, ground: Ground, shot: &Projectile, now: Tick) -> u8 {
    let weapon = scenario.weapon(shot.weapon);
    let steering = weapon.seeker.as_ref().filter(|_| shot.target.is_some() || shot.decoy.is_some());
    let swerve_mps2 = steering.map_or(0.0, |it| it.turn_dps.to_radians() * weapon.speed_mps);
    let straight_s = (2.0 * STRAY_M / (swerve_mps2 + weapon.gravity() + 1e-3)).sqrt();
    let most = shot.ticks_left(weapon, now).min(scenario.tuning.pacing.shot_clear_ticks);
    let ticks = most.min((straight_s / DT) as u32) as f32;
    if ticks < 2.0 {
        return 0;
    }
    let seconds = ticks * DT;
    let fall = Vec3::Y * weapon.gravity() * seconds * seconds * 0.5;
    let end = at_its_depth(scenario, weapon, shot.position + shot.velocity * seconds - fall);
    (ticks * land(ground, weapon, shot.position, end).map_or(1.0, |(along, _)| along)) as u8
}

/// Keeps a torpedo under water.
pub(super) fn at_its_depth(scenario: &Scenario, weapon: &Weapon, at: Vec3) -> Vec3 {
    match weapon.delivery {
        Delivery::Torpedo => at.with_y(at.y.min(-scenario.tuning.ordnance.torpedo_depth_m)),
        _ => at,
    }
}

fn land(ground: Ground, weapon: &Weapon, from: Vec3, to: Vec3) -> Option<(f32, Surface)> {
    match weapon.delivery {
        Delivery::Torpedo => ground.cast(from, to).map(|along| (along, Surface::Water)),
        _ => meet_surface(ground, from, to),
    }
}

/// How far along a segment, from 0 to 1, a shot first meets the ground or the sea.
pub fn meet_surface(ground: Ground, from: Vec3, to: Vec3) -> Option<(f32, Surface)> {
    let sea = (to.y <= 0.0).then(|| if from.y > 0.0 { from.y / (from.y - to.y) } else { 0.0 });
    match (ground.cast_within(from, to, sea.unwrap_or(1.0)), sea) {
        (Some(solid), sea) if sea.is_none_or(|sea| solid <= sea) => Some((solid, Surface::Ground)),
        (_, sea) => sea.map(|along| (along, Surface::Water)),
    }
}

/// A quick test that a shot meets no unit in this tick. False means that it may or may not.
#[inline]
fn is_far_from_units(summaries: &[UnitSummary], grid: &Grid, shot: &Projectile) -> bool {
    let (shooter, path) = (summaries[shot.shooter.slot()], shot.velocity * DT);
    // A traveller can also hit its earlier selves, which are on its own team.
    path.length_squared() <= 4.0 * CLOSE_M * CLOSE_M
        && !grid.occupancy.at(shot.position + path * 0.5).has(shooter.team.enemy())
        && !shooter.is_echo
}

/// The first enemy in the way, and how far along this tick's path. Units have already moved, so
/// the test is made in each one's own frame.
fn meet_unit(
    scenario: &Scenario,
    world: &World,
    grid: &Grid,
    shot: &Projectile,
) -> Option<(f32, UnitId)> {
    if is_far_from_units(&scenario.roster().summaries, grid, shot) {
        return None;
    }
    let enemy = scenario.team(shot.shooter).enemy();
    let mut first = Best::default();
    grid.touching(shot.position, shot.velocity.length() * DT, |id| {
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
