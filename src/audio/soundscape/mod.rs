//! Which sounds a moment makes, and how each reaches the listener. Nothing here keeps state.

pub mod events;
pub mod loops;
pub mod music;

use glam::{Vec2, Vec3};

use super::mixer::{CLEAR_HZ, Tone};
use crate::sim::{Unit, UnitId};
use crate::view::{Camera, Moment};

const AIR_MPS: f32 = 340.0;
const WATER_MPS: f32 = 1480.0;
/// Air absorbs treble. This leaves a cutoff of about 10 kHz at 60 m and 1.5 kHz at a kilometre.
const AIR_HZ_M: f32 = 1_800_000.0;
const UNDER_WATER_HZ: f32 = 1100.0;
/// The gain and the cutoff in Hz of a sound that has crossed the sea's surface.
const CROSSING: (f32, f32) = (0.45, 420.0);
/// A source this near the surface is heard well both above and below it.
const AWASH_M: f32 = 3.5;
const AUDIBLE: f32 = 0.008;

pub struct Listener {
    pub camera: Camera,
    /// The vehicle that the player sits in.
    pub seat: Option<UnitId>,
    /// Whether the battle's clock is running.
    pub running: bool,
    /// While the slider is held, the battle seconds passed per real second. Negative means
    /// backwards.
    pub scrub_speed: Option<f32>,
    /// How far a film has played. The music keeps step with that, so that cuts fall on its beat.
    pub film_s: Option<f32>,
}

impl Listener {
    fn is_under_water(&self) -> bool {
        self.camera.position.y < 0.0
    }

    fn sound_mps(&self) -> f32 {
        if self.is_under_water() { WATER_MPS } else { AIR_MPS }
    }

    fn vehicle<'a>(&self, moment: &Moment<'a>) -> Option<&'a Unit> {
        self.seat.map(|id| moment.world.body(id)).filter(|unit| unit.is_alive())
    }

    fn velocity(&self, moment: &Moment) -> Vec3 {
        self.vehicle(moment).map_or(Vec3::ZERO, |unit| unit.velocity)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Sound<'a> {
    pub clip: &'a str,
    pub tone: Tone,
    /// How long the sound takes to reach the listener.
    pub delay_s: f32,
}

impl<'a> Sound<'a> {
    /// A sound with no position, heard equally in both ears.
    pub fn plain(clip: &'a str, gain: f32) -> Self {
        let tone = Tone { gains: Vec2::splat(gain), pitch: 1.0, cutoff_hz: CLEAR_HZ, wet: 0.05 };
        Self { clip, tone, delay_s: 0.0 }
    }

    fn pitched(mut self, by: f32) -> Self {
        self.tone.pitch *= by;
        self
    }

    /// Positions the sound in the world. At a distance of `carry_m` it has half its gain.
    fn placed(self, at: Vec3, carry_m: f32, listener: &Listener) -> Self {
        let local = listener.camera.local(at);
        let under = listener.is_under_water();
        let distance_m = local.length();
        // Panning weakens close by, so that a very near sound is heard in both ears.
        let side = local / (distance_m + 8.0);
        let ears = Vec2::new((1.0 - side.x * 0.85).sqrt(), (1.0 + side.x * 0.85).sqrt());
        // A sound from behind is duller, because the head is in the way.
        let air_hz = AIR_HZ_M / (distance_m + 110.0) * (1.0 - side.z.max(0.0) * 0.4);
        let (through, medium_hz) = match (under, at.y) {
            (true, AWASH_M..) => CROSSING,
            (true, _) => (1.0, UNDER_WATER_HZ),
            (false, y) if y < -AWASH_M => CROSSING,
            (false, _) => (1.0, CLEAR_HZ),
        };
        let near = carry_m / (carry_m + distance_m);
        let tone = Tone {
            gains: self.tone.gains * ears * near * through,
            cutoff_hz: air_hz.min(medium_hz),
            wet: if under { 0.9 } else { 0.7 - near * 0.55 },
            ..self.tone
        };
        Self { tone, delay_s: distance_m / listener.sound_mps(), ..self }
    }

    /// Like [`Self::placed`], with the Doppler shift. `velocity` is relative to the listener's.
    fn passing(self, at: Vec3, velocity: Vec3, carry_m: f32, listener: &Listener) -> Self {
        let towards = listener.camera.position - at;
        let sound_mps = listener.sound_mps();
        let closing_mps = velocity.dot(towards.normalize_or_zero()).min(sound_mps * 0.5);
        self.placed(at, carry_m, listener).pitched(sound_mps / (sound_mps - closing_mps))
    }

    fn loudness(&self) -> f32 {
        self.tone.gains.max_element()
    }
}

/// The sounds that are loud enough to hear, loudest first.
fn audible<'a, T>(sounds: impl Iterator<Item = (T, Sound<'a>)>) -> Vec<(T, Sound<'a>)> {
    let mut sounds: Vec<_> = sounds.filter(|(_, sound)| sound.loudness() > AUDIBLE).collect();
    sounds.sort_by(|(_, a), (_, b)| b.loudness().total_cmp(&a.loudness()));
    sounds
}

fn loudest<'a, T>(
    count: usize,
    sounds: impl Iterator<Item = (T, Sound<'a>)>,
) -> impl Iterator<Item = (T, Sound<'a>)> {
    audible(sounds).into_iter().take(count)
}
