//! A tune as text: `"D4 . F4+A4 - | x o x o | %"`.
//!
//! Bars are parted by `|`, and a bar's time is shared evenly among its words. A word is a note,
//! notes joined by `+`, `x` or the softer `o` for the layer's own frequency, `-` to hold on, or `.`
//! to rest. A bar of `%` repeats the one before.

const SOFT: f32 = 0.45;
const MAX_NOTES_IN_A_BAR: usize = 128;

/// One note of a tune. Its times are in bars.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Note {
    pub start: f32,
    pub length: f32,
    pub hz: Option<f32>,
    pub strength: f32,
}

/// Parses a tune into its notes and its number of bars.
pub fn parse(text: &str) -> Result<(Vec<Note>, usize), String> {
    let mut notes = Vec::<Note>::new();
    let mut words = Vec::new();
    let mut bars = 0;
    // The notes from this index on are still sounding, so a `-` lengthens them.
    let mut sounding = 0;
    for bar in text.split('|').map(str::trim).filter(|bar| !bar.is_empty()) {
        if bar != "%" {
            words = bar.split_whitespace().collect();
        }
        if words.is_empty() || bar.split([' ', '+']).count() > MAX_NOTES_IN_A_BAR {
            return Err(format!("bar {} needs from 1 to {MAX_NOTES_IN_A_BAR} notes", bars + 1));
        }
        let length = 1.0 / words.len() as f32;
        for (n, &word) in words.iter().enumerate() {
            if word == "-" {
                for note in &mut notes[sounding..] {
                    note.length += length;
                }
                continue;
            }
            sounding = notes.len();
            for name in word.split('+').filter(|&name| name != ".") {
                let unknown = || format!("{name:?} in bar {} is not a note such as F#3", bars + 1);
                let (hz, strength) = match name {
                    "x" => (None, 1.0),
                    "o" => (None, SOFT),
                    _ => (Some(frequency(name).ok_or_else(unknown)?), 1.0),
                };
                notes.push(Note { start: bars as f32 + n as f32 * length, length, hz, strength });
            }
        }
        bars += 1;
    }
    if notes.is_empty() { Err("there are no notes".into()) } else { Ok((notes, bars)) }
}

fn frequency(name: &str) -> Option<f32> {
    let (letter, accidental, octave) = match *name.as_bytes() {
        [letter, octave] => (letter, 0, octave),
        [letter, b'#', octave] => (letter, 1, octave),
        [letter, b'b', octave] => (letter, -1, octave),
        _ => return None,
    };
    let above_c = b"C D EF G A B".iter().position(|&key| key == letter.to_ascii_uppercase())?;
    let above_a4 =
        above_c as i32 + accidental - 9 + 12 * (char::from(octave).to_digit(10)? as i32 - 4);
    Some(440.0 * libm::exp2f(above_a4 as f32 / 12.0))
}
