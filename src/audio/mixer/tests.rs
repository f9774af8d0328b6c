use std::f32::consts::TAU;

use super::*;

const RATE: u32 = 48_000;
const PLAIN: Tone = Tone { gains: Vec2::splat(0.5), pitch: 1.0, cutoff_hz: CLEAR_HZ, wet: 0.0 };

fn clip(seconds: f32, wave: impl Fn(f32) -> f32) -> Arc<Clip> {
    let samples = (0..(seconds * 22_050.0) as u32).map(|n| wave(n as f32 / 22_050.0));
    Arc::new(Clip { rate: 22_050, samples: samples.collect() })
}

fn hum() -> Arc<Clip> {
    clip(1.0, |seconds| (seconds * 100.0 * TAU).sin())
}

fn frame() -> Frame {
    Frame { loops: vec![], music: Music::default(), effects_gain: 1.0, time_runs: true }
}

fn mixer() -> Mixer {
    let mut mixer =
        Mixer::new(mpsc::channel().1, NonZero::new(RATE).unwrap(), STEMS.map(|_| hum()));
    mixer.follow(frame());
    left(&mut mixer, 0.4);
    mixer
}

fn left(mixer: &mut Mixer, seconds: f32) -> Vec<f32> {
    mixer
        .take((seconds * RATE as f32) as usize * 2)
        .collect::<Vec<_>>()
        .into_iter()
        .step_by(2)
        .collect()
}

fn most(values: impl IntoIterator<Item = f32>) -> f32 {
    values.into_iter().fold(0.0, |most, value| most.max(value.abs()))
}

fn steepest(samples: &[f32]) -> f32 {
    most(samples.windows(2).map(|pair| pair[1] - pair[0]))
}

#[test]
fn a_hundred_sounds_at_once_are_limited_in_number_and_turned_down_rather_than_clipped() {
    let mut mixer = mixer();
    (0..100)
        .for_each(|_| mixer.play(OneOff { clip: hum(), tone: PLAIN, made_s: None, delay_s: 0.0 }));
    assert_eq!(mixer.voices.len(), MAX_VOICES);
    let heard = left(&mut mixer, 0.5);
    assert!((0.75..CEILING + 0.001).contains(&most(heard.iter().copied())));
    // Still a sine: its power is half its peak's.
    let power = heard[4800..].iter().map(|sample| sample * sample).sum::<f32>() / 19_200.0;
    assert!((power / (CEILING * CEILING) - 0.5).abs() < 0.02, "{power}");
}

#[test]
fn a_loop_starts_wraps_and_stops_without_a_click() {
    let (mut mixer, mut heard) = (mixer(), vec![0.0]);
    for loops in [vec![(("rotor", 3), hum(), PLAIN)], vec![]] {
        mixer.follow(Frame { loops, ..frame() });
        heard.extend(left(&mut mixer, 2.0));
    }
    // The tone's own steepest step is 0.0065.
    assert!((0.006..0.007).contains(&steepest(&heard)), "{}", steepest(&heard));
    assert!(mixer.voices.is_empty());
}

#[test]
fn shots_keep_their_rhythm_however_the_frames_and_buffers_fall() {
    let mut mixer = mixer();
    let mut heard = Vec::new();
    let mut shots = (0..30).map(|n| f64::from(n) * 0.1).peekable();
    for buffer in 0..70 {
        while let Some(made_s) =
            shots.next_if(|&made_s| made_s <= f64::from(buffer) * 2048.0 / 48_000.0)
        {
            mixer.play(OneOff {
                clip: clip(0.01, |_| 1.0),
                tone: PLAIN,
                made_s: Some(made_s),
                delay_s: 0.0,
            });
        }
        heard.extend(mixer.by_ref().take(4096).collect::<Vec<_>>().into_iter().step_by(2));
    }
    let starts: Vec<_> =
        (1..heard.len()).filter(|&n| heard[n - 1] < 0.25 && heard[n] >= 0.25).collect();
    let gaps: Vec<_> = starts.windows(2).map(|pair| pair[1] - pair[0]).skip(5).collect();
    assert!(gaps.len() > 20 && gaps.iter().all(|gap| gap.abs_diff(4800) < 100), "{gaps:?}");
}

#[test]
fn a_far_sound_arrives_late_or_never_if_time_stops_first() {
    for time_runs in [true, false] {
        let mut mixer = mixer();
        mixer.play(OneOff { clip: hum(), tone: PLAIN, made_s: None, delay_s: 0.5 });
        assert!(most(left(&mut mixer, 0.45)) < 0.001);
        mixer.follow(Frame { time_runs, ..frame() });
        assert_eq!(most(left(&mut mixer, 0.2)) > 0.4, time_runs);
    }
}

#[test]
fn stems_of_any_length_and_rate_stay_in_step_through_a_scrub() {
    // The third is the first upside down, so while they are in step they cancel.
    let samples = (0..64_000).map(|n| -((n % 320) as f32 / 320.0 * TAU).sin()).collect();
    let mut clips = std::array::from_fn(|_| hum());
    clips[2] = Arc::new(Clip { rate: 32_000, samples });
    let mut tape = Tape::new(clips);
    let mut loudest = |heard: &[usize], speed| {
        let stems = std::array::from_fn(|n| f32::from(heard.contains(&n)));
        tape.wanted = Music { gain: 1.0, stems, speed, ..Music::default() };
        let mut buses = vec![Bus::default(); RATE as usize * 3];
        tape.add_to(&mut buses, RATE as f32);
        most(buses.iter().map(|bus| bus.dry.x))
    };
    for speed in [1.0, -2.3, 0.5, 1.0] {
        assert!(loudest(&[0, 2], speed) < 0.01);
    }
    assert!(loudest(&[0], 1.0) > 0.5);
}
