//! Chooses the music's mix. Its intensity is read from the shown world, so a tick sounds the same
//! however it was reached.

use glam::Vec3;

use super::Listener;
use crate::audio::mixer::{CLEAR_HZ, Music};
use crate::sim::{DT, Pilot, Unit};
use crate::view::{Moment, ramp};

/// Each stem's full level, in the order of `STEMS`.
const BALANCE: [f32; 7] = [0.45, 0.42, 0.48, 0.46, 0.5, 0.5, 0.5];
/// Action counts in full within the first distance, and not at all beyond the second.
const NEAR_M: (f32, f32) = (450.0, 1000.0);
/// A hit keeps the music up for this long.
const HEAT_S: f32 = 9.0;
const SHOT_HEAT: f32 = 0.12;
/// A film always has drums to cut to.
const FILM_FIGHT: f32 = 0.5;

pub fn of(moment: &Moment, listener: &Listener) -> Music {
    let (threat, fight) = intensity(moment, listener);
    let fight = if listener.film_s.is_some() { fight.max(FILM_FIGHT) } else { fight };
    let layers = layers(moment, listener);
    let levels = [
        1.0 - fight * 0.35,
        threat.max(ramp(fight, 0.0, 0.3)),
        ramp(fight, 0.15, 0.55),
        ramp(fight, 0.55, 0.9),
        f32::from(layers >= 1),
        f32::from(layers >= 2),
        f32::from(layers >= 3),
    ];
    let (speed, cutoff_hz) = match listener.scrub_speed {
        Some(_) if listener.film_s.is_some() => (1.0, 900.0),
        Some(speed) => (tape_speed(speed), 1500.0 + speed.abs().min(10.0) * 400.0),
        None if !listener.running => (1.0, 2400.0),
        None if listener.is_under_water() => (1.0, 1300.0),
        None => (1.0, CLEAR_HZ),
    };
    let stems = std::array::from_fn(|n| levels[n] * BALANCE[n]);
    Music { gain: 1.0, stems, speed, cutoff_hz, position_s: listener.film_s.map(f64::from) }
}

/// How many takes are playing beside the listener's own vehicle. Each adds an instrument.
fn layers(moment: &Moment, listener: &Listener) -> usize {
    let is_flown =
        |unit: &&Unit| unit.pilot != Pilot::Auto && moment.world.body(unit.id).is_alive();
    moment.world.units.iter().filter(is_flown).filter(|unit| Some(unit.id) != listener.seat).count()
}

/// While the slider is held still, the tape sags to half speed. A drag sets its pace and direction.
fn tape_speed(scrub_speed: f32) -> f32 {
    let pace = (0.5 + scrub_speed.abs().ln_1p() * 0.5).min(2.5);
    if scrub_speed < -0.3 { -pace } else { pace }
}

/// How near an armed enemy is, and how much fighting there is nearby, each from 0 to 1.
fn intensity(moment: &Moment, listener: &Listener) -> (f32, f32) {
    let (scenario, world) = (moment.scenario, moment.world);
    if world.outcome.is_some() || !(listener.running || listener.scrub_speed.is_some()) {
        return (0.0, 0.0);
    }
    let near = |at: Vec3| ramp(at.distance(listener.camera.position), NEAR_M.1, NEAR_M.0);
    let ours = listener.seat.map_or(moment.battle.side(), |id| scenario.team(id));
    let enemies = world.living().filter(|unit| scenario.team(unit.id) != ours);
    let armed = enemies.filter(|unit| scenario.weapons_of(unit.id).next().is_some());
    let threat = armed.map(|unit| near(unit.position)).fold(0.0, f32::max);

    let wounds = world.units.iter().filter_map(|unit| {
        let fresh = ramp(world.tick.since(unit.hurt?.0) as f32 * DT, HEAT_S, 0.0);
        Some(fresh * near(unit.position) * if Some(unit.id) == listener.seat { 1.0 } else { 0.5 })
    });
    let flying = world.projectiles.iter().filter(|shot| !scenario.weapon(shot.weapon).is_dropped());
    let heat: f32 = wounds.chain(flying.map(|shot| near(shot.position) * SHOT_HEAT)).sum();
    (threat, 1.0 - (-heat * 0.7).exp())
}
