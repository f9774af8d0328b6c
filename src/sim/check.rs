//! What must hold of a scenario, a world, a take or an event before the rules may use it.
//! Anything read from a file comes through here, so the tick itself never has to doubt.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use glam::{Vec3, Vec3Swizzles};
use serde::{Deserialize, Deserializer, de};

use super::intent::Presses;
use super::take::SAMPLE_TICKS;
use super::weapons::MAX_WEAPONS;
use super::{
    DT, Delivery, Event, Goal, Happening, Kind, Motion, Scenario, Service, Tactic, Take, Tick,
    Tuning, Unit, UnitId, Weapon, World,
};

pub const MAX_UNITS: usize = 2000;
/// No unit is larger, which bounds every search for neighbours.
pub const MAX_RADIUS_M: f32 = 18.0;
const MAX_ROWS: usize = 255;
const MAX_TEXT_BYTES: usize = 2000;
pub const MAX_PROJECTILES: usize = 200_000;
/// No coordinate, speed or acceleration is larger.
const HUGE: f32 = 250_000.0;

const LENGTH: RangeInclusive<f32> = 0.1..=5000.0;
const SPEED: RangeInclusive<f32> = 0.1..=120.0;
const RATE: RangeInclusive<f32> = 0.01..=20.0;
const DURATION: RangeInclusive<f32> = DT..=3600.0;
const ANGLE: RangeInclusive<f32> = 0.0..=180.0;
const TURN: RangeInclusive<f32> = 0.0..=720.0;
const SHARE: RangeInclusive<f32> = 0.0..=1.0;

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Invalid(pub String);

type Checked = Result<(), Invalid>;

macro_rules! require {
    ($holds:expr, $($message:tt)+) => {
        let holds: bool = $holds;
        if !holds {
            return Err(Invalid(format!($($message)+)));
        }
    };
}

/// Requires each named field to lie in its range.
macro_rules! ranges {
    ($of:expr; $($field:ident in $range:expr),+ $(,)?) => {$(
        let (value, range) = ($of.$field, $range);
        require!(
            range.contains(&value),
            "{} is {value}, and must be from {} to {}", stringify!($field), range.start(), range.end()
        );
    )+};
}

/// Refuses a list as it grows past `MOST`. Where every field has a default, one byte of a file
/// would otherwise become a whole item in memory.
pub fn at_most<'de, D: Deserializer<'de>, T: Deserialize<'de>, const MOST: usize>(
    from: D,
) -> Result<Vec<T>, D::Error> {
    struct Items<T>(usize, Vec<T>);

    impl<'de, T: Deserialize<'de>> de::Visitor<'de> for Items<T> {
        type Value = Vec<T>;

        fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
            write!(f, "a list of at most {}", self.0)
        }

        fn visit_seq<A: de::SeqAccess<'de>>(mut self, mut list: A) -> Result<Vec<T>, A::Error> {
            self.1.reserve(list.size_hint().unwrap_or(0).min(self.0));
            while let Some(item) = list.next_element()? {
                if self.1.len() == self.0 {
                    return Err(de::Error::invalid_length(self.0 + 1, &self));
                }
                self.1.push(item);
            }
            Ok(self.1)
        }
    }
    from.deserialize_seq(Items(MOST, Vec::new()))
}

fn is_sane(vector: Vec3) -> bool {
    vector.abs().cmple(Vec3::splat(HUGE)).all()
}

fn is_heading(radians: f32) -> bool {
    radians.abs() <= std::f32::consts::TAU
}

/// Only gravity adds to a shot's speed.
fn fastest(weapon: &Weapon) -> f32 {
    weapon.speed_mps * 1.01 + if weapon.gravity() > 0.0 { 5000.0 } else { 0.0 }
}

fn check_kind(kind: &Kind) -> Checked {
    ranges!(kind; radius_m in 0.5..=MAX_RADIUS_M, stand_m in 0.0..=MAX_RADIUS_M);
    match &kind.motion {
        Motion::Fixed => {}
        Motion::Flies(flight) => {
            ranges!(flight; forward_mps in SPEED, sideways_mps in SPEED, climb_mps in SPEED,
                thrust_mps2 in SPEED, response_hz in RATE, tilt_hz in RATE, turn_dps in TURN,
                turn_hz in RATE, ceiling_m in LENGTH);
        }
        Motion::Dives(diving) => {
            ranges!(diving; dive_mps in SPEED, submerged_pace in SHARE, patrol_depth_m in LENGTH);
        }
        Motion::Sails(_) | Motion::Drives(_) => {}
    }
    if let Some((hull, _)) = kind.motion.hull() {
        ranges!(hull; forward_mps in 1.0..=*SPEED.end(), reverse_mps in SPEED,
            response_hz in RATE, grip_hz in RATE, turn_dps in TURN, turn_hz in RATE);
    }
    if let Some(flares) = &kind.flares {
        ranges!(flares; burn_s in DURATION, reload_s in DURATION);
    }
    require!(kind.sonar_m.is_none_or(|m| LENGTH.contains(&m)), "sonar_m is out of range");
    let in_range = kind.service.as_ref().is_none_or(|service| match service {
        Service::Radar { reach_m } | Service::Repair { reach_m, .. } => LENGTH.contains(reach_m),
        Service::Hangar { launch_s, .. } => DURATION.contains(launch_s),
    });
    require!(in_range, "a service is out of range");
    Ok(())
}

fn check_weapon(weapon: &Weapon) -> Checked {
    ranges!(weapon; speed_mps in 10.0..=60_000.0, range_m in LENGTH, reload_s in DURATION);
    require!(weapon.blast_m.is_none_or(|m| LENGTH.contains(&m)), "blast_m is out of range");
    let falls = |gravity_mps2| (1.0..=100.0).contains(&gravity_mps2) && weapon.seeker.is_none();
    let in_range = match weapon.delivery {
        Delivery::Straight | Delivery::Beam | Delivery::Torpedo => true,
        Delivery::Arc { gravity_mps2 } => falls(gravity_mps2) && weapon.speed_mps <= 1000.0,
        Delivery::Dropped { gravity_mps2, sink_mps, hangs_m, lasts_s } => {
            falls(gravity_mps2)
                && SPEED.contains(&weapon.speed_mps)
                && SPEED.contains(&sink_mps)
                && LENGTH.contains(&hangs_m)
                && DURATION.contains(&lasts_s)
        }
    };
    require!(in_range, "a delivery is out of range");
    if let Some(heat) = &weapon.heat {
        ranges!(heat; per_shot_s in DURATION, limit_s in DURATION);
    }
    if let Some(magazine) = &weapon.magazine {
        ranges!(magazine; rounds in 1..=100, refill_s in DURATION, autopilot_waits_s in DURATION);
    }
    if let Some(seeker) = &weapon.seeker {
        ranges!(seeker; lock_s in DURATION, lock_cone_deg in ANGLE, turn_dps in TURN, view_deg in ANGLE,
            commit_m in LENGTH);
    }
    Ok(())
}

fn check_tuning(tuning: &Tuning) -> Checked {
    require!(tuning.kinds.len().max(tuning.weapons.len()) <= MAX_ROWS, "the tuning is too long");
    tuning.kinds.iter().try_for_each(check_kind)?;
    tuning.weapons.iter().try_for_each(check_weapon)?;
    ranges!(tuning.autopilot; sight_m in LENGTH, leash_m in LENGTH, follow_m in LENGTH,
        spacing_m in LENGTH, standoff_m in LENGTH, cruise in SHARE, ground_clearance_m in LENGTH,
        shore_clearance_m in LENGTH, aim_hz in RATE, aim_dps in TURN, wobble_deg in ANGLE,
        burst_s in DURATION, pause_s in DURATION, evade_s in DURATION,
        radar_bonus_m in 0.0..=*LENGTH.end(), hearing_m in 0.0..=*LENGTH.end());
    ranges!(tuning.crashes; harmless_mps in SPEED, damage_per_mps in 0.0..=100.0, bounce in SHARE);
    ranges!(tuning.intent; meant_cone_deg in ANGLE, retarget_cone_deg in ANGLE,
        on_route_m in LENGTH, lost_m in LENGTH, pull_hz in RATE);
    Ok(())
}

impl Scenario {
    pub fn check(&self) -> Checked {
        check_tuning(&self.tuning)?;
        require!(self.units.len() <= MAX_UNITS, "there are more than {MAX_UNITS} units");
        let mut names = BTreeSet::new();
        for id in self.ids() {
            let name = &self.placement(id).name;
            require!(names.insert(name), "two units are named {name:?}");
            self.check_placement(id).map_err(|why| Invalid(format!("unit {name:?}: {why}")))?;
        }
        require!(
            self.squad().any(|id| self.placement(id).hangar.is_none()),
            "there is no blue vehicle to play"
        );
        require!(
            self.objectives.len().max(self.prompts.len()).max(self.places.len()) <= MAX_ROWS,
            "there are more than {MAX_ROWS} objectives, places or prompts"
        );
        let mut places = self
            .places
            .iter()
            .map(|place| place.at)
            .chain(self.objectives.iter().filter_map(|objective| objective.place));
        require!(
            places.all(|at| at.abs().cmple(self.terrain.half_size()).all()),
            "a place is off the map"
        );
        for objective in &self.objectives {
            let known = objective.units.iter().all(|&id| self.has(id));
            require!(known && !objective.units.is_empty(), "{:?} names no unit", objective.text);
            require!(
                objective.place.is_some() == (objective.goal == Goal::Reach),
                "{:?}: a place goes with the goal \"reach\", and only with that",
                objective.text
            );
        }
        require!(
            self.objectives.is_empty()
                || self.deadline.is_some()
                || self.objectives.iter().any(|objective| objective.goal != Goal::Protect),
            "it cannot be won: give it something to destroy or reach, or a deadline to hold out until"
        );
        let mut texts = ([&self.title, &self.briefing].into_iter())
            .chain(self.units.iter().flat_map(|unit| [&unit.name, &unit.label]))
            .chain(self.objectives.iter().map(|objective| &objective.text))
            .chain(self.places.iter().map(|place| &place.name))
            .chain(self.prompts.iter().map(|prompt| &prompt.text))
            .chain(self.tuning.kinds.iter().map(|kind| &kind.name))
            .chain(self.tuning.weapons.iter().map(|weapon| &weapon.name));
        require!(
            texts.all(|text| text.len() <= MAX_TEXT_BYTES),
            "a text is over {MAX_TEXT_BYTES} bytes"
        );
        Ok(())
    }

    pub fn has(&self, id: UnitId) -> bool {
        id.slot() < self.units.len()
    }

    fn check_placement(&self, id: UnitId) -> Checked {
        let unit = self.placement(id);
        let on_map = |at: glam::Vec2| at.abs().cmple(self.terrain.half_size()).all();
        require!(usize::from(unit.kind.0) < self.tuning.kinds.len(), "its kind is unknown");
        require!(unit.weapons.len() <= MAX_WEAPONS, "it has more than {MAX_WEAPONS} weapons");
        let known = unit.weapons.iter().all(|id| usize::from(id.0) < self.tuning.weapons.len());
        require!(known, "a weapon is unknown");
        let has_torpedoes = self.weapons_of(id).any(|weapon| weapon.delivery == Delivery::Torpedo);
        require!(
            !has_torpedoes || self.kind(id).motion.floats(),
            "only boats and submarines carry torpedoes"
        );
        require!(on_map(unit.position.xz()), "it is off the map");
        require!(unit.position.y.abs() <= 25_000.0, "its height is out of range");
        require!(is_heading(unit.heading), "its heading is out of range");
        require!(unit.health > 0, "it has no health");
        require!((1..=MAX_ROWS).contains(&unit.route.len()), "a route has 1 to {MAX_ROWS} points");
        require!(unit.route.iter().copied().all(on_map), "its route leaves the map");
        let enemy = |prey: UnitId| self.has(prey) && self.team(prey) != unit.team;
        require!(unit.raids.is_none_or(enemy), "what it raids is not an enemy");
        require!(unit.hangar.is_none_or(|id| self.has(id)), "its hangar is unknown");
        Ok(())
    }

    pub fn check_world(&self, world: &World) -> Checked {
        let tick = world.tick.0;
        require!(world.tick <= Tick::LAST, "tick {tick} is later than any battle runs");
        require!(
            world.units.iter().map(|unit| unit.id).eq(self.ids())
                && world.objectives.len() == self.objectives.len(),
            "the world at tick {tick} is not of this mission"
        );
        require!(
            world.units.iter().all(|unit| self.is_sound(unit)),
            "a unit at tick {tick} has an impossible value"
        );
        require!(
            world.projectiles.iter().all(|shot| {
                self.has(shot.shooter)
                    && shot.target.is_none_or(|id| self.has(id))
                    && usize::from(shot.weapon.0) < self.tuning.weapons.len()
                    && shot.fired <= world.tick
                    && is_sane(shot.position)
                    && shot.decoy.is_none_or(is_sane)
                    && shot.velocity.length() <= fastest(self.weapon(shot.weapon))
            }),
            "a projectile at tick {tick} has an impossible value"
        );
        Ok(())
    }

    fn is_sound(&self, unit: &Unit) -> bool {
        let leader = if let Tactic::Follow(id) = unit.plan.tactic { Some(id) } else { None };
        let others =
            [leader, unit.plan.target, unit.lock.map(|l| l.target), unit.hurt.map(|h| h.1)];
        let motions = [unit.velocity, unit.acceleration, unit.plan.velocity];
        others.into_iter().flatten().all(|id| self.has(id))
            && is_sane(unit.position)
            && motions.iter().all(|motion| motion.length() <= 5000.0)
            && unit.plan.corner.is_none_or(|at| is_sane(at.extend(0.0)))
            && is_heading(unit.heading)
            && unit.turn_rate.abs() <= 100.0
            && unit.health <= self.placement(unit.id).health
            && usize::from(unit.plan.waypoint) < self.placement(unit.id).route.len()
    }

    pub fn check_take(&self, take: &Take) -> Checked {
        let length = take.controls.len();
        require!(self.has(take.unit), "a take is of an unknown unit");
        require!(length > 0 && take.span().end <= Tick::LAST, "a take has an impossible length");
        require!(
            take.route.len() == length.div_ceil(SAMPLE_TICKS as usize),
            "a take's route does not match its length"
        );
        require!(
            take.shots.is_sorted_by(|a, b| a.tick < b.tick)
                && take.shots.iter().all(
                    |s| take.span().contains(&s.tick) && s.target.is_none_or(|id| self.has(id))
                ),
            "a take has an impossible shot"
        );
        require!(
            take.presses.iter().all(Presses::is_in_order),
            "a take's presses are out of order"
        );
        Ok(())
    }

    /// Only lasting events are ever stored.
    pub fn check_event(&self, event: &Event) -> Checked {
        let sound = match event.what {
            Happening::Destroyed { by, target, at, velocity, heading, .. } => {
                self.has(by)
                    && self.has(target)
                    && is_sane(at)
                    && is_sane(velocity)
                    && is_heading(heading)
            }
            Happening::Redeployed { unit }
            | Happening::PilotChanged { unit, .. }
            | Happening::PurposeLost { unit } => self.has(unit),
            Happening::Objective { number, .. } => usize::from(number) < self.objectives.len(),
            other => other.is_lasting(),
        };
        require!(sound, "the journal has an impossible entry at tick {}", event.tick.0);
        Ok(())
    }
}
