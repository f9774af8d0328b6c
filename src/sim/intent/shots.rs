//! A shot remembers whom it was meant for and by how much it was off.

use glam::{I16Vec2, Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::drops;
use crate::sim::grid::Best;
use crate::sim::weapons::ballistics;
use crate::sim::weapons::firing::{Launch, triggered};
use crate::sim::{
    Controls, Event, Happening, Projectile, Scenario, Take, Tick, Unit, UnitId, Weapon, World,
    aim_point,
};

/// Shots lost closer together than this are one loss of purpose.
const ONE_LOSS_TICKS: u32 = 120;
/// How long a shot waits for a weapon that another take has left reloading or empty.
const PATIENCE_TICKS: u32 = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shot {
    pub tick: Tick,
    /// `None` for a shot at the scenery.
    pub target: Option<UnitId>,
    /// A fingerprint of the shooter and the target as they were.
    witness: u32,
    /// Right of and above a perfect lead, at the target. For a bomb, east and south of it.
    error_cm: I16Vec2,
    /// A torpedo with no lock, which is re-aimed but does not home.
    #[serde(default)]
    unguided: bool,
}

/// The line to a perfect lead.
struct Sight {
    ahead: Vec3,
    right: Vec3,
    up: Vec3,
    distance_m: f32,
}

impl Sight {
    fn new(shooter: &Unit, target: &Unit, weapon: &Weapon) -> Self {
        let point = aim_point(shooter.position, target, weapon);
        let (ahead, distance_m) = (point - shooter.position).normalize_and_length();
        let right = ahead.cross(Vec3::Y).normalize_or(Vec3::X);
        Self { ahead, right, up: right.cross(ahead), distance_m }
    }

    /// By how much a shot along `aim` passes the lead.
    fn error_m(&self, aim: Vec3) -> Vec2 {
        Vec2::new(aim.dot(self.right), aim.dot(self.up)) * self.distance_m
    }

    /// The inverse of [`Self::error_m`]. Too near to be that far off, the shot goes sideways.
    fn aim_with(&self, error_m: Vec2) -> Vec3 {
        let along_m = (self.distance_m * self.distance_m - error_m.length_squared()).abs().sqrt();
        let along_m = if error_m.length() < self.distance_m { along_m } else { 0.0 };
        (self.ahead * along_m + self.right * error_m.x + self.up * error_m.y)
            .normalize_or(self.ahead)
    }
}

fn witness(shooter: &Unit, target: &Unit) -> u32 {
    let facts = [shooter.position, target.position, target.velocity, target.acceleration];
    let bytes = facts.map(|fact| fact.to_array().map(f32::to_le_bytes));
    let fingerprint = xxhash_rust::xxh3::xxh3_64(bytes.as_flattened().as_flattened());
    fingerprint as u32 ^ u32::from(target.is_alive())
}

/// The line to an enemy that this weapon could hit from here.
fn reachable(scenario: &Scenario, shooter: &Unit, target: &Unit, weapon: &Weapon) -> Option<Sight> {
    let reach_m = weapon.range_m + scenario.kind(target.id).radius_m;
    if !target.is_alive()
        || !weapon.can_harm(scenario, target)
        || shooter.position.distance(target.position) > reach_m * 1.5
    {
        return None;
    }
    let sight = Sight::new(shooter, target, weapon);
    // Short of the centre, which a slope may hide while the top shows.
    let front = sight.ahead * (sight.distance_m - scenario.kind(target.id).radius_m);
    let top = shooter.position + front + sight.up * scenario.kind(target.id).radius_m * 0.5;
    let is_clear = || ballistics::is_clear(&scenario.terrain, shooter.position, top, weapon);
    (sight.distance_m <= reach_m && is_clear()).then_some(sight)
}

/// Whether shots already in the air will finish the target before one fired now could arrive.
fn is_doomed(
    scenario: &Scenario,
    world: &World,
    shooter: &Unit,
    target: &Unit,
    weapon: &Weapon,
) -> bool {
    let kind = scenario.kind(target.id);
    let flight_s = shooter.position.distance(target.position) / weapon.speed_mps;
    let will_strike = |shot: &&Projectile| {
        let (apart, closing) = (target.position - shot.position, shot.velocity - target.velocity);
        let soon_s = apart.dot(closing) / closing.length_squared();
        let miss = apart - closing * soon_s + target.acceleration * soon_s * soon_s * 0.5;
        scenario.team(shot.shooter) == scenario.team(shooter.id)
            && scenario.weapon(shot.weapon).gravity() == 0.0
            && (0.0..flight_s).contains(&soon_s)
            && miss.length() < kind.radius_m
    };
    let damage = |shot: &Projectile| u32::from(kind.harm_from(scenario.weapon(shot.weapon).damage));
    world.projectiles.iter().filter(will_strike).map(damage).sum::<u32>() >= target.health.into()
}

/// The enemy that a shot along `aim` would strike first, or else pass nearest within the cone.
fn nearest_the_line(
    scenario: &Scenario,
    world: &World,
    shooter: &Unit,
    weapon: &Weapon,
    aim: Vec3,
    cone_deg: f32,
    wanted: impl Fn(&Unit) -> bool,
) -> Option<UnitId> {
    let least_cosine = libm::cosf(cone_deg.to_radians());
    let enemy = scenario.team(shooter.id).enemy();
    let mut best = Best::default();
    for target in world.living().filter(|unit| scenario.team(unit.id) == enemy) {
        if shooter.position.distance(target.position) > weapon.range_m * 1.5 {
            continue;
        }
        let sight = Sight::new(shooter, target, weapon);
        let cosine = aim.dot(sight.ahead);
        let strikes =
            cosine > 0.0 && sight.error_m(aim).length() < scenario.kind(target.id).radius_m;
        // Any strike, nearest first, scores below any miss.
        let score = if strikes { -1.0 / (1.0 + sight.distance_m) } else { 1.0 - cosine };
        if (strikes || cosine >= least_cosine)
            && best.would_take(score, target.id)
            && reachable(scenario, shooter, target, weapon).is_some()
            && wanted(target)
        {
            best.offer(score, target.id);
        }
    }
    best.id()
}

/// The enemy that a shot along `aim` would be taken as meant for.
pub fn meant_for(
    scenario: &Scenario,
    world: &World,
    shooter: &Unit,
    weapon: &Weapon,
    aim: Vec3,
) -> Option<UnitId> {
    // What goes back in time changes its own target, and must leave as recorded all the same.
    if weapon.reach_back().is_some() {
        return None;
    }
    if weapon.is_dropped() {
        return drops::meant_for(scenario, world, shooter, weapon, aim);
    }
    nearest_the_line(
        scenario,
        world,
        shooter,
        weapon,
        aim,
        scenario.tuning.intent.meant_cone_deg,
        |_| true,
    )
}

/// The shot that these controls are about to fire, if any.
pub fn note_shot(
    scenario: &Scenario,
    world: &World,
    id: UnitId,
    controls: Controls,
) -> Option<Shot> {
    let (shooter, tick) = (&world[id], world.tick);
    let weapon = triggered(scenario, shooter, controls, tick)?;
    let aim = controls.aim.direction();
    let locked = shooter.locked_on(weapon, tick);
    if locked.is_none() && weapon.needs_lock() {
        return None;
    }
    let target = locked.or_else(|| meant_for(scenario, world, shooter, weapon, aim));
    let (witness, error_m) = target.map_or((0, Vec2::ZERO), |id| {
        let error_m = match weapon.is_dropped() {
            true => drops::error_m(scenario, shooter, &world[id], weapon, aim),
            false => Sight::new(shooter, &world[id], weapon).error_m(aim),
        };
        (witness(shooter, &world[id]), error_m)
    });
    Some(Shot {
        tick,
        target,
        witness,
        error_cm: (error_m * 100.0).as_i16vec2(),
        unguided: weapon.seeker.is_some() && locked.is_none(),
    })
}

/// The shot that a take fires at this tick. It comes from the take's list and not from its trigger,
/// so that each is fired once, however the weapon's reloading has fallen out of step.
pub fn replay_shot(
    scenario: &Scenario,
    world: &mut World,
    take: &Take,
    events: &mut Vec<Event>,
) -> Option<Launch> {
    let (now, shooter) = (world.tick, &mut world[take.unit]);
    let overdue = shooter.owed_shot.is_some_and(|tick| now.since(tick) > PATIENCE_TICKS);
    if overdue || take.shot_at(now).is_some() {
        let newest = take.shot_at(now).map(|shot| shot.tick);
        if std::mem::replace(&mut shooter.owed_shot, newest).is_some() {
            lose_shot(shooter, now, events);
        }
    }
    let shot = take.shot_at(shooter.owed_shot?)?;
    let controls = take.controls_at(shot.tick);
    let weapon = triggered(scenario, shooter, controls, now)?;
    shooter.owed_shot = None;

    let (shooter, aim) = (&world[take.unit], controls.aim.direction());
    let recorded = weapon.launch_velocity(shooter, aim);
    let launch = |velocity, target: Option<UnitId>| Launch {
        slot: controls.weapon,
        velocity,
        target: target.filter(|_| weapon.seeker.is_some() && !shot.unguided),
    };
    let Some(meant) = shot.target else { return Some(launch(recorded, None)) };
    if shot.tick == now && shot.witness == witness(shooter, &world[meant]) {
        world[take.unit].plan.note_shot_at(meant, now);
        return Some(launch(recorded, Some(meant)));
    }
    let error_m = shot.error_cm.as_vec2() / 100.0;
    if weapon.is_dropped() {
        // A bomb with nobody to fall on is still worth laying.
        let tossed = drops::toss(scenario, world, shooter, meant, weapon, aim, error_m);
        world[take.unit].reaimed = Some(now);
        return Some(launch(tossed.unwrap_or(recorded), None));
    }

    let line_to = |id: UnitId| Some((id, reachable(scenario, shooter, &world[id], weapon)?));
    let cone_deg = scenario.tuning.intent.retarget_cone_deg;
    let worth_a_shot = |target: &Unit| !is_doomed(scenario, world, shooter, target, weapon);
    let found = (line_to(meant).filter(|_| worth_a_shot(&world[meant])))
        .or_else(|| {
            line_to(nearest_the_line(
                scenario,
                world,
                shooter,
                weapon,
                aim,
                cone_deg,
                worth_a_shot,
            )?)
        })
        .or_else(|| line_to(meant));
    let shooter = &mut world[take.unit];
    let Some((target, sight)) = found else {
        lose_shot(shooter, now, events);
        return None;
    };
    shooter.reaimed = Some(now);
    shooter.plan.note_shot_at(target, now);
    // On a target of another size, a hit stays a hit and a miss a miss.
    let size = scenario.kind(target).radius_m / scenario.kind(meant).radius_m;
    Some(launch(sight.aim_with(error_m * size) * weapon.speed_mps, Some(target)))
}

fn lose_shot(shooter: &mut Unit, now: Tick, events: &mut Vec<Event>) {
    let lately = shooter.reaimed.replace(now).is_some_and(|tick| now.since(tick) < ONE_LOSS_TICKS);
    if shooter.plan.target.take().is_some() || !lately {
        events.push(Happening::PurposeLost { unit: shooter.id }.at(now));
    }
}
