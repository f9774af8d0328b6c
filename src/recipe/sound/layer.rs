//! One instrument of a sound: a single tone, or a tone for each of its notes.

use std::f32::consts::TAU;

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use serde::Deserialize;

use super::SoundRecipe;
use super::notes::{self, Note};
use super::oscillator::{Filter, Wave};

/// The end of a looped tone is blended into its start over this long.
const SEAM_S: f32 = 0.045;
/// A note that is let go, and an echo, are followed until they are this faint.
const FAINT: f32 = 0.001;
const LONGEST_TAIL_S: f32 = 12.0;
/// Pitch and cutoffs move slowly, so they are worked out once in this many samples.
const CONTROL_SAMPLES: usize = 8;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Layer {
    wave: Wave,
    gain: f32,
    hz: Option<Sweep>,
    notes: Option<String>,
    /// Two more oscillators, this far above and below.
    chorus_cents: Option<f32>,
    /// A sine at this multiple of the frequency bends the wave by up to so many radians.
    fm: Option<[f32; 2]>,
    /// The vibrato's rate in hertz, and its depth in cents either way.
    vibrato: Option<[f32; 2]>,
    low_pass_hz: Option<Sweep>,
    high_pass_hz: Option<Sweep>,
    /// The low-pass filter's resonance, from 0 to 1.
    #[serde(default)]
    resonance: f32,
    #[serde(default)]
    delay_s: f32,
    #[serde(default)]
    attack_s: f32,
    /// The time in which the level falls to a third, and in which the sweeps mostly happen.
    decay_s: Option<f32>,
    /// The time in which a released note falls to a third. Without this, a decaying note rings on.
    release_s: Option<f32>,
    /// Beats a second, and how sharp each is.
    pulse: Option<[f32; 2]>,
    /// Smooth rises a second, and the share of the gain that they move.
    swell: Option<[f32; 2]>,
    /// Seconds between repeats, and the share that each keeps.
    echo: Option<[f32; 2]>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(untagged, expecting = "a frequency, or [from, to]")]
enum Sweep {
    Steady(f32),
    Glide([f32; 2]),
}

impl Sweep {
    /// The frequency at a point in the sweep. `left` falls from 1 to 0 as the note decays.
    fn at(self, left: f32) -> f32 {
        match self {
            Self::Steady(hz) => hz,
            Self::Glide([from, to]) => to + (from - to) * left,
        }
    }
}

/// The random state and the detuning for one variant of a layer.
struct Player {
    rate: f32,
    rng: Pcg32,
    /// Multiplies every frequency.
    tuning: f32,
    /// Multiplies the decay.
    length: f32,
}

impl Layer {
    /// Renders the layer to as many samples as the sound has.
    pub fn render(
        &self,
        sound: &SoundRecipe,
        number: u32,
        variant: u8,
    ) -> Result<Vec<f32>, String> {
        let mut rng = Pcg32::seed_from_u64(u64::from(variant) << 32 | u64::from(number));
        let mut varied = |most: f32| {
            1.0 + if variant == 0 { 0.0 } else { (rng.random::<f32>() * 2.0 - 1.0) * most }
        };
        let (tuning, stretch) = (varied(0.1), varied(0.2));
        let mut player = Player { rate: sound.rate as f32, rng, tuning, length: stretch };
        let length = sound.samples_in(sound.seconds);
        let mut out = match &self.notes {
            Some(text) => self.tune(text, sound, &mut player)?,
            None => self.drone(sound, &mut player),
        };
        if let Some([seconds, share]) = self.echo {
            if !((0.001..=LONGEST_TAIL_S).contains(&seconds) && (0.0..0.96).contains(&share)) {
                return Err("an echo is from 0.001 to 12 seconds, and keeps up to 0.95".into());
            }
            let lag = sound.samples_in(seconds);
            out.resize(out.len() + sound.samples_in(fading_s(-seconds / libm::logf(share))), 0.0);
            for n in lag..out.len() {
                out[n] += out[n - lag] * share;
            }
        }
        // In a loop, what rings on past the end is heard over the start.
        for (n, sample) in out.split_off(length).into_iter().enumerate().filter(|_| sound.looped) {
            out[n % length] += sample;
        }
        Ok(out)
    }

    fn drone(&self, sound: &SoundRecipe, player: &mut Player) -> Vec<f32> {
        let length = sound.samples_in(sound.seconds);
        let seam = if sound.looped { sound.samples_in(SEAM_S) } else { 0 };
        let mut out = vec![0.0; length + seam];
        let start = sound.samples_in(self.delay_s).min(length);
        let endless = Note { start: 0.0, length: f32::INFINITY, hz: None, strength: 1.0 };
        self.play(endless, f32::INFINITY, &mut out[start..], player);
        for (n, end) in out.split_off(length).into_iter().enumerate() {
            out[n] = end + (out[n] - end) * n as f32 / seam as f32;
        }
        out
    }

    /// Plays the layer's notes. A looped sound repeats the bars until it is full.
    fn tune(
        &self,
        text: &str,
        sound: &SoundRecipe,
        player: &mut Player,
    ) -> Result<Vec<f32>, String> {
        let ((notes, bars), bar_s) = (notes::parse(text)?, sound.bar_s());
        let rounds =
            if sound.looped { (sound.seconds / (bars as f32 * bar_s)).ceil() as usize } else { 1 };
        let tail_s =
            fading_s(self.release_s().or(self.decay_s).unwrap_or(0.0) * player.length.max(1.0));
        let mut out = vec![0.0; sound.samples_in(sound.seconds)];
        for (round, &note) in
            (0..rounds).flat_map(|round| notes.iter().map(move |note| (round, note)))
        {
            let start_s = ((round * bars) as f32 + note.start) * bar_s + self.delay_s;
            if start_s < sound.seconds {
                let held_s = (note.length * bar_s).min(sound.seconds);
                let [start, end] =
                    [start_s, start_s + held_s + tail_s].map(|s| sound.samples_in(s));
                out.resize(out.len().max(end), 0.0);
                self.play(note, held_s, &mut out[start.min(end)..end], player);
            }
        }
        Ok(out)
    }

    /// A note that would neither decay nor be released stops quickly.
    fn release_s(&self) -> Option<f32> {
        self.release_s.or(self.decay_s.is_none().then_some(0.01))
    }

    fn play(&self, note: Note, held_s: f32, out: &mut [f32], player: &mut Player) {
        let Player { rate, ref mut rng, tuning, length } = *player;
        let kept = |third_s: Option<f32>| {
            third_s.map_or(1.0, |s| libm::expf(-1.0 / (s.max(0.0005) * rate)))
        };
        let decay = kept(self.decay_s.map(|s| s * length));
        let release = kept(self.release_s());
        // Each oscillator's share of the frequency, and its phase.
        let mut voices = vec![(1.0, 0.0f32)];
        for cents in self.chorus_cents.into_iter().flat_map(|cents| [cents, -cents * 0.8]) {
            voices.push((libm::exp2f(cents / 1200.0), rng.random()));
        }
        let mut low_pass = Filter::new(self.resonance);
        let mut high_pass = Filter::new(0.0);
        let mut left = 1.0;
        let mut unreleased = 1.0;
        let mut step = 0.0;
        let mut modulator = 0.0f32;
        for (n, out) in out.iter_mut().enumerate() {
            let seconds = n as f32 / rate;
            let wavering = |hz: f32| libm::sinf((seconds * hz).fract() * TAU);
            if n % CONTROL_SAMPLES == 0 {
                let now =
                    |sweep: Option<Sweep>| sweep.map_or(0.0, |hz| hz.at(left)) * tuning / rate;
                let bend = self
                    .vibrato
                    .map_or(1.0, |[hz, cents]| libm::exp2f(wavering(hz) * cents / 1200.0));
                step = now(note.hz.map(Sweep::Steady).or(self.hz)) * bend;
                // Noise has no pitch but its filter's.
                low_pass.tune(now(self.low_pass_hz) * bend);
                high_pass.tune(now(self.high_pass_hz));
            }
            let bent = self.fm.map_or(0.0, |[ratio, radians]| {
                modulator = (modulator + step * ratio).fract();
                libm::sinf(modulator * TAU) * radians * left / TAU
            });
            let mut sample = 0.0;
            for (share, phase) in &mut voices {
                *phase = (*phase + step * *share).fract();
                sample += self.wave.at(*phase + bent - (*phase + bent).floor(), step, rng);
            }
            if let Some([hz, sharpness]) = self.pulse {
                let beat = (seconds * hz).fract();
                sample *= (beat * 25.0).min(1.0) * libm::powf(1.0 - beat, sharpness);
            }
            sample *=
                self.swell.map_or(1.0, |[hz, share]| 1.0 - share * (0.5 + 0.5 * wavering(hz)));
            if self.low_pass_hz.is_some() {
                sample = low_pass.split(sample).0;
            }
            if self.high_pass_hz.is_some() {
                sample = high_pass.split(sample).1;
            }
            // The attack is never quite instant, or the note would click.
            let attack = (seconds / self.attack_s.max(0.001)).min(1.0);
            *out += sample * self.gain * note.strength * attack * left * unreleased;
            left *= decay;
            unreleased *= if seconds < held_s { 1.0 } else { release };
            if left * unreleased < FAINT * FAINT {
                break;
            }
        }
    }
}

/// How long something that falls to a third in this time takes to be faint.
fn fading_s(third_s: f32) -> f32 {
    (third_s * -libm::logf(FAINT)).clamp(0.0, LONGEST_TAIL_S)
}
