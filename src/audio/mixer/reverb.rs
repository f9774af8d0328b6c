//! A reverb like open air between hills, made of eight delay lines that feed each other. It also
//! gives mono clips width.

use glam::{FloatExt, Vec2};

use super::voice::Muffler;

/// The delays share no common factor, so that their echoes do not line up.
const DELAYS_S: [f32; 8] = [0.0371, 0.0479, 0.0593, 0.0727, 0.0887, 0.1031, 0.1279, 0.1493];
/// The time in which an echo falls to a thousandth of its level.
const DECAY_S: f32 = 2.1;
const TREBLE_HZ: f32 = 4200.0;
/// Sound below this is kept out of the reverb, where it would turn muddy.
const BASS_HZ: f32 = 160.0;
const LEVEL: f32 = 0.24;
/// Keeps a dying tail out of the subnormal numbers, which are slow.
const FLOOR: f32 = 1e-12;

struct Line {
    samples: Vec<f32>,
    at: usize,
    kept: f32,
    dulled: f32,
}

pub struct Reverb {
    lines: [Line; 8],
    bass: Muffler,
    bass_openness: f32,
    treble_openness: f32,
}

impl Reverb {
    pub fn new(rate: f32) -> Self {
        let line = |delay_s: f32| Line {
            samples: vec![0.0; (delay_s * rate) as usize],
            at: 0,
            kept: 0.001f32.powf(delay_s / DECAY_S),
            dulled: 0.0,
        };
        let [bass_openness, treble_openness] =
            [BASS_HZ, TREBLE_HZ].map(|hz| Muffler::openness(hz, rate));
        Self { lines: DELAYS_S.map(line), bass: Muffler::default(), bass_openness, treble_openness }
    }

    pub fn pass(&mut self, input: f32) -> Vec2 {
        let input = input - self.bass.pass(input + FLOOR, self.bass_openness);
        for line in &mut self.lines {
            line.dulled = line.dulled.lerp(line.samples[line.at], self.treble_openness);
        }
        let heard = self.lines.each_ref().map(|line| line.dulled);
        // A Householder reflection mixes the lines and neither gains nor loses energy.
        let reflected = heard.iter().sum::<f32>() * 2.0 / heard.len() as f32;
        for (line, onward) in self.lines.iter_mut().zip(heard.iter().cycle().skip(3)) {
            line.samples[line.at] = input + (onward - reflected) * line.kept;
            line.at = if line.at + 1 == line.samples.len() { 0 } else { line.at + 1 };
        }
        let [a, b, c, d, e, f, g, h] = heard;
        Vec2::new(a - d + e - h, b - c + f - g) * LEVEL
    }
}
