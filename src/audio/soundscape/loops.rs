//! The sounds that loop while a state lasts: sea and wind, engines, missiles, beams, wormholes and
//! warnings.

use glam::{Vec2, Vec3Swizzles};

use super::{Listener, Sound, audible, loudest};
use crate::audio::mixer::LoopKey;
use crate::sim::{Delivery, Motion, Projectile, Unit};
use crate::view::{Moment, ramp};

/// How many of each are heard at once. An engine is two loops.
const ENGINE_LOOPS: usize = 10;
const MISSILES: usize = 3;
const BEAMS: usize = 2;
const SHIELDS: usize = 2;
const WORMHOLES: usize = 2;
const HUM_HEARD_M: f32 = 450.0;

pub type Loop<'a> = (LoopKey, Sound<'a>);

fn keyed<'a>(number: impl Into<u32>, sound: Sound<'static>) -> Loop<'a> {
    ((sound.clip, number.into()), sound)
}

pub fn all<'a>(moment: &Moment<'a>, listener: &Listener) -> Vec<Loop<'a>> {
    if let Some(speed) = listener.scrub_speed {
        let pace = speed.abs().ln_1p();
        let pitch = (0.45 + pace * 0.4).min(2.6) * if speed < 0.0 { 1.0 } else { 0.8 };
        let rewind = Sound::plain("rewind", (pace * 0.2).min(0.35)).pitched(pitch);
        return vec![keyed(0u8, Sound::plain("stillness", 0.1)), keyed(0u8, rewind)];
    }
    let mut loops: Vec<Loop> = audible(surroundings(moment, listener));
    if listener.running {
        let units = || moment.world.living();
        let shots = moment.world.projectiles.iter();
        loops
            .extend(loudest(ENGINE_LOOPS, units().flat_map(|unit| engine(moment, listener, unit))));
        loops.extend(loudest(MISSILES, shots.filter_map(|shot| missile(moment, listener, shot))));
        loops.extend(loudest(BEAMS, units().filter_map(|unit| beam(moment, listener, unit))));
        loops.extend(loudest(SHIELDS, units().filter_map(|unit| shield(moment, listener, unit))));
        loops.extend(loudest(1, swarm(moment, listener).into_iter()));
        loops.extend(loudest(WORMHOLES, hums(moment, listener)));
        if let Some(unit) = listener.vehicle(moment) {
            loops.extend(instruments(moment, listener, unit));
        }
    }
    loops
}

/// The ambient loops. Each ear hears its own part of a clip, which makes the sound wide.
fn surroundings<'a>(moment: &Moment, listener: &Listener) -> impl Iterator<Item = Loop<'a>> {
    let at = listener.camera.position;
    let inland_m = -moment.scenario.terrain.shore_distance(at.xz()).min(0.0);
    let speed = if listener.running { listener.velocity(moment).length() / 50.0 } else { 0.0 };
    let (above, below) = if listener.is_under_water() { (0.0, 1.0) } else { (1.0, 0.0) };
    let sea = 0.3 * 70.0 / (70.0 + at.y.abs().hypot(inland_m));
    let wind = 0.05 + (at.y / 400.0).clamp(0.0, 1.0) * 0.1 + speed.min(1.5) * 0.16;
    let sounds = [
        Sound::plain("sea", sea * above),
        Sound::plain("wind", wind * above).pitched(0.85 + speed * 0.55),
        Sound::plain("deep", 0.3 * below),
    ];
    sounds.into_iter().flat_map(|sound| {
        [(0u8, Vec2::X), (1, Vec2::Y)].map(|(number, ear)| {
            let mut sound = sound;
            sound.tone.gains *= ear;
            keyed(number, sound)
        })
    })
}

/// Pitch and gain follow the load: what the pilot asks for, and how fast it already goes.
fn engine<'a>(moment: &Moment, listener: &Listener, unit: &Unit) -> impl Iterator<Item = Loop<'a>> {
    let motion = &moment.scenario.kind(unit.id).motion;
    let asked = unit.controls.axes();
    let pace = unit.velocity.length() / motion.top_speed().max(1.0);
    let throttle = asked.z.abs().max(asked.x.abs() * 0.6);
    let layers = match motion {
        Motion::Fixed => None,
        _ if moment.scenario.is_drone(unit.id) => None,
        Motion::Flies(flight) => {
            let effort = unit.acceleration.length() / flight.thrust_mps2;
            let load = pace * 0.5 + effort * 0.3 + asked.y * 0.3;
            Some([
                ("rotor", 0.3 + load * 0.08, 0.93 + load * 0.2),
                ("turbine", 0.06 + load * 0.04, 0.85 + load * 0.4),
            ])
        }
        Motion::Sails(_) => Some([
            ("engine", 0.2 + throttle * 0.1, 0.75 + pace * 0.6 + throttle * 0.2),
            ("wash", pace * 0.25, 0.8 + pace * 0.3),
        ]),
        Motion::Dives(_) => Some([
            ("motor", 0.18 + throttle * 0.1, 0.75 + pace * 0.6 + throttle * 0.15),
            ("wash", pace * 0.2, 0.55 + pace * 0.25),
        ]),
        Motion::Drives(_) => {
            let rolling = (pace + unit.turn_rate.abs() * 0.4).min(1.2);
            Some([
                ("diesel", 0.18 + throttle * 0.1, 0.8 + pace * 0.45 + throttle * 0.3),
                ("tracks", rolling.sqrt() * 0.3, 0.55 + rolling * 0.7),
            ])
        }
    };
    let velocity = unit.velocity - listener.velocity(moment);
    layers.into_iter().flatten().map(move |(clip, gain, pitch)| {
        let sound = Sound::plain(clip, gain).pitched(pitch);
        keyed(unit.id.0, sound.passing(unit.position, velocity, 30.0, listener))
    })
}

fn missile<'a>(moment: &Moment, listener: &Listener, shot: &Projectile) -> Option<Loop<'a>> {
    let weapon = Some(moment.scenario.weapon(shot.weapon)).filter(|weapon| weapon.has_motor())?;
    let clip = if weapon.delivery == Delivery::Torpedo { "screw" } else { "missile" };
    let velocity = shot.velocity - listener.velocity(moment);
    let number = shot.fired.0 << 16 | u32::from(shot.shooter.0);
    Some(keyed(number, Sound::plain(clip, 0.4).passing(shot.position, velocity, 18.0, listener)))
}

/// A beam is one loop, because it fires too often for a sound per shot. Its pitch rises with heat.
fn beam<'a>(moment: &Moment<'a>, listener: &Listener, unit: &Unit) -> Option<Loop<'a>> {
    let (slot, now) = (unit.controls.weapon, moment.world.tick);
    let weapon = moment.scenario.weapon_of(unit.id, slot)?;
    let rack = unit.racks[usize::from(slot)];
    let burns =
        weapon.delivery == Delivery::Beam && unit.controls.fire && !rack.is_overheated(weapon, now);
    burns.then(|| {
        let sound = Sound::plain(&weapon.name, 0.4)
            .pitched(1.0 + rack.heat(weapon, now).unwrap_or(0.0) * 0.5);
        (("beam", unit.id.0.into()), sound.placed(unit.position, 60.0, listener))
    })
}

fn shield<'a>(moment: &Moment, listener: &Listener, unit: &Unit) -> Option<Loop<'a>> {
    unit.raised_shield(moment.scenario, moment.world.tick)?;
    Some(keyed(unit.id.0, Sound::plain("guard", 0.35).placed(unit.position, 50.0, listener)))
}

/// All the drones are one sound, which comes from the nearest and grows with their number.
fn swarm<'a>(moment: &Moment, listener: &Listener) -> Option<Loop<'a>> {
    let drones = || moment.world.living().filter(|unit| moment.scenario.is_drone(unit.id));
    let nearest =
        drones().min_by_key(|unit| unit.position.distance(listener.camera.position) as u32)?;
    let gain = 0.25 + ramp(drones().count() as f32, 0.0, 30.0) * 0.45;
    Some(keyed(0u8, Sound::plain("swarm", gain).placed(nearest.position, 110.0, listener)))
}

/// The hums of open wormholes: lower for the past, higher for the future, and softer for one that
/// cannot be entered.
fn hums<'a>(moment: &Moment, listener: &Listener) -> impl Iterator<Item = Loop<'a>> {
    let wormholes = (0u32..).zip(&moment.scenario.time.wormholes);
    wormholes.filter(|(_, it)| it.open.contains(&moment.world.tick)).map(|(number, wormhole)| {
        let near = ramp(wormhole.at.distance(listener.camera.position), HUM_HEARD_M, 0.0);
        let sound = Sound::plain("wormhole", near * if wormhole.only_shows { 0.3 } else { 0.6 })
            .pitched(1.5f32.powi(wormhole.shift.signum() + 1) * 0.75);
        let velocity = -listener.velocity(moment);
        let size_m = moment.scenario.tuning.warps.wormhole_radius_m * 3.0;
        keyed(number, sound.passing(wormhole.at, velocity, size_m, listener))
    })
}

/// The cockpit's warning, lock and sonar tones, which only the pilot hears.
fn instruments<'a>(
    moment: &Moment,
    listener: &Listener,
    unit: &Unit,
) -> impl Iterator<Item = Loop<'a>> {
    let (scenario, world) = (moment.scenario, moment.world);
    let is_torpedo = |shot: &Projectile| {
        shot.target == Some(unit.id) && scenario.weapon(shot.weapon).delivery == Delivery::Torpedo
    };
    let warning =
        unit.is_hunted(world.tick).then(|| match world.projectiles.iter().any(is_torpedo) {
            true => Sound::plain("torpedo-warning", 0.4),
            false => Sound::plain("warning", 0.25),
        });
    let lock =
        unit.lock.zip(scenario.weapon_of(unit.id, unit.controls.weapon)).map(|(lock, weapon)| {
            let locked = lock.progress(weapon, world.tick) >= 1.0;
            Sound::plain("lock", 0.16).pitched(if locked { 1.5 } else { 0.75 })
        });
    let pings = scenario.kind(unit.id).sonar_m.is_some() && listener.is_under_water();
    let sonar = pings.then(|| Sound::plain("sonar", 0.2));
    [warning, lock, sonar].into_iter().flatten().map(|sound| keyed(0u8, sound))
}
