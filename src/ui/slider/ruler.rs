//! The slider's ruler: round times, and the mark of the present.

use egui::{Align2, Rangef, Rect, Stroke, pos2};

use super::axis::Axis;
use crate::sim::{TICKS_PER_SECOND, Tick};
use crate::ui::canvas::Canvas;
use crate::ui::theme::{AUTO, DIM, GOLD};

const STEPS_S: [u32; 11] = [1, 2, 5, 10, 30, 60, 120, 300, 600, 1800, 7200];
/// Rulings aim to be this far apart, and one that is nearer than `CROWDED` to the last is left out.
const SPACING: f32 = 64.0;
const CROWDED: f32 = 44.0;

/// `x` gives the place of a tick on the screen.
pub fn draw(canvas: &Canvas, axis: Axis, track: Rangef, y: f32, x: impl Fn(Tick) -> f32) {
    let present = x(axis.present());
    for (from, to, colour) in [(x(Tick::START), present, DIM), (present, x(axis.end()), AUTO)] {
        let across = from.max(track.min)..=to.min(track.max);
        if !across.is_empty() {
            canvas.rect_filled(Rect::from_x_y_ranges(across, y - 2.5..=y + 2.5), 2, colour);
        }
    }
    let ruling = |at: f32, words: String, colour| {
        if track.expand(1.0).contains(at) {
            canvas.vline(at, y - 8.0..=y, Stroke::new(1.0, colour));
            canvas.figures(pos2(at, y - 9.0), Align2::CENTER_BOTTOM, words, 11.0, colour);
        }
    };
    ruling(present, "now".into(), GOLD);
    for onwards in [false, true] {
        let (mut tick, mut last) = (axis.present(), present);
        while let Some(next) = next_ruling(tick, onwards, &x).filter(|&next| next <= axis.end()) {
            tick = next;
            if (x(tick) - last).abs() > CROWDED {
                last = x(tick);
                ruling(last, tick.to_string(), DIM);
            }
            let is_off_the_track = if onwards { last > track.max } else { last < track.min };
            if is_off_the_track {
                break;
            }
        }
    }
}

/// The next round time, in the finest step that leaves room for its figures.
fn next_ruling(from: Tick, onwards: bool, x: impl Fn(Tick) -> f32) -> Option<Tick> {
    let steps = STEPS_S.map(|seconds| seconds * TICKS_PER_SECOND);
    let has_room = |&step: &u32| match onwards {
        true => x(from + step) - x(from) >= SPACING,
        false => step > from.0 || x(from) - x(from - step) >= SPACING,
    };
    let step = steps.into_iter().find(has_room).unwrap_or(steps[steps.len() - 1]);
    match onwards {
        true => Some(Tick((from.0 + 1).next_multiple_of(step))),
        false => Some(Tick(from.0.checked_sub(1)? / step * step)),
    }
}
