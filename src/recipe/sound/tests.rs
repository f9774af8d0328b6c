use super::*;

fn build(text: &str) -> Result<Vec<Vec<f32>>, String> {
    toml::from_str::<SoundRecipe>(text).unwrap().build().map_err(|error| error.to_string())
}

/// The pitch of each quarter of a second, counted by upward crossings. Silence gives 0.
fn pitches(samples: &[f32]) -> Vec<usize> {
    let rises =
        |part: &[f32]| part.windows(2).filter(|pair| pair[0] <= 0.1 && pair[1] > 0.1).count();
    samples.chunks(2000).map(|quarter| rises(&quarter[400..]) * 5).collect()
}

#[test]
fn notes_sound_at_their_pitch_for_their_share_of_the_bar() {
    let tune = "seconds = 3\nrate = 8000\nbar_s = 1\npeak = 1\n\
        layers = [{ wave = 'sine', gain = 1, notes = 'A3 - . A4 | % | C#4 Bb2' }]";
    let expected = [220, 220, 0, 440, 220, 220, 0, 440, 277, 277, 117, 117];
    let heard = pitches(&build(tune).unwrap()[0]);
    assert!(heard.iter().zip(expected).all(|(heard, hz)| heard.abs_diff(hz) <= 5), "{heard:?}");
}

#[test]
fn in_a_loop_a_last_note_and_its_echo_ring_on_over_the_start() {
    let second_quarter = |looped: bool| {
        let tune = format!(
            "seconds = 1\nrate = 8000\npeak = 1\nlooped = {looped}\n\
            layers = [{{ wave = 'sine', gain = 1, notes = '. . . A4', echo = [0.5, 0.4] }}]"
        );
        pitches(&build(&tune).unwrap()[0])[1]
    };
    assert!(second_quarter(false) == 0 && second_quarter(true).abs_diff(440) <= 5);
}

#[test]
fn variants_differ_from_each_other_and_not_from_one_bake_to_the_next() {
    let shot = "seconds = 0.2\npeak = 1\nvariants = 3\n\
        layers = [{ wave = 'sine', gain = 1, hz = 300, decay_s = 0.05 }]";
    let made = build(shot).unwrap();
    assert!(made[0] != made[1] && made[1] != made[2] && made == build(shot).unwrap());
}

#[test]
fn a_mistake_in_a_layer_is_named() {
    for (keys, words) in [
        ("notes = 'A4 | C4 H4'", "layer 1: \"H4\" in bar 2 is not a note"),
        ("notes = '% | A4'", "bar 1 needs"),
        ("notes = '. -'", "there are no notes"),
        ("hz = 100, echo = [0.1, 1.0]", "an echo is"),
        ("notes = 'A4', decay_s = nan, delay_s = 1e30", "silent"),
    ] {
        let text =
            format!("seconds = 1\npeak = 1\nlayers = [{{ wave = 'saw', gain = 1, {keys} }}]");
        let error = build(&text).unwrap_err();
        assert!(error.contains(words), "{error}");
    }
}
