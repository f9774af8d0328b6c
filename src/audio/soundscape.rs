//! Which sounds a moment makes, and how each reaches the listener.

use glam::{Vec2, Vec3};

use super::mixer::LoopKey;
use crate::sim::{Event, Happening, Motion, Outcome, Progress, Surface, Unit, UnitId};
use crate::view::{Camera, Dice, Moment};

const SOUND_MPS: f32 = 340.0;
/// How many engines are heard at once.
const ENGINES: usize = 6;
const AUDIBLE: f32 = 0.008;

pub struct Listener {
    pub camera: Camera,
    /// The vehicle that the player sits in.
    pub seat: Option<UnitId>,
    /// Whether the battle's clock is running.
    pub running: bool,
    /// While the slider is held: seconds of battle a second, negative going back.
    pub scrub_speed: Option<f32>,
}

#[derive(Clone, Copy)]
pub struct Sound<'a> {
    pub clip: &'a str,
    /// Left and right.
    pub gains: Vec2,
    pub pitch: f32,
    pub muffle: f32,
}

impl<'a> Sound<'a> {
    /// Heard in the head, from nowhere.
    pub fn plain(clip: &'a str, gain: f32) -> Self {
        Self { clip, gains: Vec2::splat(gain), pitch: 1.0, muffle: 0.0 }
    }

    /// From a place. At `carry_m` it has half its gain.
    fn from(self, at: Vec3, carry_m: f32, listener: &Listener) -> Self {
        let local = listener.camera.local(at);
        let distance_m = local.length();
        // Something very near is all around.
        let pan = local.x / (distance_m + 8.0) * 0.85;
        let ears = Vec2::new((1.0 - pan).sqrt(), (1.0 + pan).sqrt());
        let muffle = (distance_m / (distance_m + 160.0) + f32::from(local.z > 8.0) * 0.1).min(0.94);
        Self { gains: self.gains * ears * carry_m / (carry_m + distance_m), muffle, ..self }
    }

    fn is_audible(&self) -> bool {
        self.gains.max_element() > AUDIBLE
    }
}

pub fn loops(moment: &Moment, listener: &Listener) -> Vec<(LoopKey, Sound<'static>)> {
    let single = |clip, gain, pitch| ((clip, 0), Sound { pitch, ..Sound::plain(clip, gain) });
    if let Some(speed) = listener.scrub_speed {
        let pace = (1.0 + speed.abs()).ln();
        let pitch = (0.45 + pace * 0.4).min(2.6) * if speed < 0.0 { 1.0 } else { 0.8 };
        return vec![
            single("stillness", 0.16, 1.0),
            single("rewind", (pace * 0.3).min(0.5), pitch),
        ];
    }
    let mut loops = vec![single("sea", 0.14, 1.0)];
    if !listener.running {
        return loops;
    }
    let (scenario, world) = (moment.scenario, moment.world);
    let seat = listener.seat.map(|id| &world[id]).filter(|unit| unit.is_alive());
    let engine = |unit: &Unit| {
        let (clip, load) = match &scenario.kind(unit.id).motion {
            Motion::Fixed => return None,
            Motion::Flies(flight) => (
                "rotor",
                0.92 + unit.velocity.length() / flight.forward_mps * 0.14
                    + unit.acceleration.length() * 0.003,
            ),
            motion => (
                "engine",
                0.75 + unit.velocity.length() / motion.top_speed() * 0.6
                    + unit.controls.axes().z.abs() * 0.15,
            ),
        };
        let towards = (listener.camera.position - unit.position).normalize_or_zero();
        let closing_mps =
            (unit.velocity - seat.map_or(Vec3::ZERO, |seat| seat.velocity)).dot(towards);
        let pitch = load * SOUND_MPS / (SOUND_MPS - closing_mps.min(SOUND_MPS * 0.5));
        Some((
            (clip, unit.id.0),
            Sound { pitch, ..Sound::plain(clip, 0.36) }.from(unit.position, 35.0, listener),
        ))
    };
    let mut engines: Vec<_> =
        world.living().filter_map(engine).filter(|(_, sound)| sound.is_audible()).collect();
    engines.sort_by(|a, b| b.1.gains.max_element().total_cmp(&a.1.gains.max_element()));
    loops.extend(engines.into_iter().take(ENGINES));

    if let Some(unit) = seat {
        if unit.is_hunted(world.tick) {
            loops.push(single("warning", 0.3, 1.0));
        }
        if let Some((lock, weapon)) =
            unit.lock.zip(scenario.weapon_of(unit.id, unit.controls.weapon))
        {
            let locked = lock.progress(weapon, world.tick) >= 1.0;
            loops.push(single("lock", 0.2, if locked { 1.5 } else { 0.75 }));
        }
    }
    loops
}

pub fn one_offs<'a>(moment: &Moment<'a>, listener: &Listener, events: &[Event]) -> Vec<Sound<'a>> {
    let scenario = moment.scenario;
    let sound = |event: &Event| {
        // No two alike, or a burst would grate.
        let placed = |clip, gain, at: Vec3, carry_m| {
            let pitch = Dice::new([event.tick.0, at.x.to_bits()]).between(0.92, 1.08);
            Sound { pitch, ..Sound::plain(clip, gain) }.from(at, carry_m, listener)
        };
        Some(match event.what {
            Happening::Fired { weapon, at, .. } => {
                placed(&scenario.weapon(weapon).name, 0.5, at, 60.0)
            }
            Happening::Hit { target, .. } if Some(target) == listener.seat => {
                Sound::plain("clang", 0.55)
            }
            Happening::Hit { by, .. } if Some(by) == listener.seat => Sound::plain("tick", 0.3),
            Happening::Burst { weapon, at, on, .. } => {
                match (on, scenario.weapon(weapon).blast_m) {
                    (Surface::Water, Some(_)) => placed("splash", 0.9, at, 130.0),
                    (Surface::Water, None) => placed("splash", 0.25, at, 30.0),
                    (_, Some(_)) => placed("blast", 0.85, at, 170.0),
                    (Surface::Ground, None) => placed("thud", 0.4, at, 30.0),
                    (_, None) => placed("clang", 0.25, at, 30.0),
                }
            }
            Happening::Crashed { at, on, speed_mps, .. } => {
                let clip = if on == Surface::Water { "splash" } else { "thud" };
                placed(clip, (speed_mps / 12.0).min(1.2), at, 60.0)
            }
            Happening::Destroyed { at, .. } => placed("explosion", 1.2, at, 300.0),
            Happening::Objective { progress: Progress::Done, .. }
                if moment.world.outcome.is_none() =>
            {
                Sound { pitch: 1.5, ..Sound::plain("success", 0.35) }
            }
            Happening::Ended { outcome: Outcome::Won } => Sound::plain("success", 0.7),
            Happening::Ended { outcome: Outcome::Lost } => Sound::plain("failure", 0.7),
            _ => return None,
        })
    };
    events.iter().filter_map(sound).filter(Sound::is_audible).collect()
}
