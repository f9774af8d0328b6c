//! Where the actors go during a shot, smoothed for a camera to follow.

use glam::Vec3;

use super::reels::Reel;
use super::timing::Timing;
use crate::sim::{DT, Tick, UnitId, World};
use crate::storybook::Sphere;

/// The smoothing reaches this many ticks each way.
const SMOOTHING_TICKS: usize = 12;
/// A unit that moves further in one tick has gone through a wormhole, or been redeployed.
const LEAP_M: f32 = 10.0;
/// The camera coasts on after a unit that is gone, and keeps this share of its speed each tick.
const COASTING: f32 = 0.975;
/// A unit that explodes in the shot needs this much more room.
const EXPLOSION_SCALE: f32 = 1.35;
/// Bystanders are noted at every so many ticks, within this distance of an actor.
const BYSTANDER_TICKS: u32 = 6;
const BYSTANDER_M: f32 = 500.0;

#[derive(Clone, Debug)]
pub struct Track {
    pub unit: UnitId,
    pub radius_m: f32,
    /// The offset of the first position. The others follow a tick apart.
    first_s: f32,
    positions: Vec<Vec3>,
}

impl Track {
    pub fn sphere_at(&self, offset_s: f32) -> Sphere {
        let last = self.positions.len() - 1;
        let place = ((offset_s - self.first_s) / DT).clamp(0.0, last as f32);
        let [from, to] = [0, 1].map(|step| self.positions[(place as usize + step).min(last)]);
        Sphere { centre: from.lerp(to, place.fract()), radius_m: self.radius_m }
    }
}

/// Every unit that might get in a camera's way during a shot.
pub struct Bystanders {
    first_s: f32,
    crowds: Vec<Vec<(UnitId, Sphere)>>,
}

impl Bystanders {
    pub fn at(&self, offset_s: f32) -> &[(UnitId, Sphere)] {
        let place = ((offset_s - self.first_s) / DT / BYSTANDER_TICKS as f32).round() as usize;
        &self.crowds[place.min(self.crowds.len() - 1)]
    }
}

/// Plays a shot's ticks, and returns a track for each of its cast.
pub fn follow(reel: &Reel, timing: &Timing, cast: &[UnitId]) -> (Vec<Track>, Bystanders) {
    let scenario = reel.battle.scenario();
    let [one_end, other_end] = [timing.from_s, timing.to_s].map(|it| timing.tick_after(it).0);
    let first = one_end.min(other_end).min(timing.key) - SMOOTHING_TICKS as u32;
    let end = one_end.max(other_end).max(timing.key) + SMOOTHING_TICKS as u32;
    let first_s = -(timing.key.since(first) as f32) * DT;

    let at_key = reel.battle.history().world_at(timing.key);
    // The camera stays with a vehicle that dies in the shot, unless it is already a ghost.
    let locate = |world: &World, id: UnitId| {
        let unit = if at_key[id].ghost.is_some() { world.body(id) } else { &world[id] };
        unit.is_alive().then_some(unit.position)
    };
    let mut sightings = vec![Vec::new(); cast.len()];
    let mut crowds = Vec::new();
    reel.play(first..end, |world, _| {
        for (seen, &id) in sightings.iter_mut().zip(cast) {
            seen.push(locate(world, id));
        }
        if world.tick.since(first).is_multiple_of(BYSTANDER_TICKS) {
            let is_near = |at: Vec3| {
                cast.iter().any(|&id| world.body(id).position.distance(at) < BYSTANDER_M)
            };
            let near = world.living().filter(|unit| is_near(unit.position));
            let sphere = |id, centre| Sphere { centre, radius_m: scenario.kind(id).radius_m };
            crowds.push(near.map(|unit| (unit.id, sphere(unit.id, unit.position))).collect());
        }
    });

    let track = |(&unit, seen): (&UnitId, Vec<Option<Vec3>>)| {
        let key = index_of(timing.key, first);
        let explodes = seen[key].is_some() && seen[seen.len() - 1].is_none();
        let scale = if explodes { EXPLOSION_SCALE } else { 1.0 };
        let positions = smoothed(&unbroken(&seen, key, at_key[unit].position));
        Track { unit, radius_m: scenario.kind(unit).radius_m * scale, first_s, positions }
    };
    (cast.iter().zip(sightings).map(track).collect(), Bystanders { first_s, crowds })
}

fn index_of(tick: Tick, first: Tick) -> usize {
    tick.since(first) as usize
}

/// The stretch of a path that is nearest to the key, with both its ends coasting on.
fn unbroken(seen: &[Option<Vec3>], key: usize, otherwise: Vec3) -> Vec<Vec3> {
    let sighted = seen.iter().enumerate().filter_map(|(place, at)| Some((place, (*at)?)));
    let (anchor, start) =
        sighted.min_by_key(|(place, _)| place.abs_diff(key)).unwrap_or((key, otherwise));
    let mut path = coast(start, seen[..anchor].iter().rev());
    path.reverse();
    path.push(start);
    path.extend(coast(start, seen[anchor + 1..].iter()));
    path
}

fn coast<'a>(start: Vec3, seen: impl Iterator<Item = &'a Option<Vec3>>) -> Vec<Vec3> {
    let (mut at, mut step, mut is_lost) = (start, Vec3::ZERO, false);
    let next = |sighting: &Option<Vec3>| {
        match sighting.filter(|next| !is_lost && next.distance(at) < LEAP_M) {
            Some(next) => step = next - at,
            None => (step, is_lost) = (step.with_y(0.0) * COASTING, true),
        }
        at += step;
        at
    };
    seen.map(next).collect()
}

fn smoothed(path: &[Vec3]) -> Vec<Vec3> {
    let mean_round = |place: usize| {
        let reach = SMOOTHING_TICKS.min(place).min(path.len() - 1 - place);
        path[place - reach..=place + reach].iter().sum::<Vec3>() / (reach * 2 + 1) as f32
    };
    (0..path.len()).map(mean_round).collect()
}
