//! A live battle on a timeline: the others' thumbs and marks, the waves, and the past that has set.

use egui::{Align2, Rangef, Rect, Stroke, pos2, vec2};

use crate::battle::Battle;
use crate::live::Live;
use crate::sim::Tick;
use crate::ui::canvas::Canvas;
use crate::ui::theme::{self, INK, NIGHT};

/// How long a wave takes from its start to the present.
pub const WAVE_RUN_S: f32 = 0.45;
const WAVE_FADE_S: f32 = 0.9;
const NAME_STEP: f32 = 16.0;

/// Whatever lies beyond the area is drawn at its edge. Names stand at `names_y`, on the side of
/// their thumbs that is away from the player's own.
pub fn draw(
    canvas: &Canvas,
    battle: &Battle,
    live: &Live,
    area: Rect,
    names_y: f32,
    x: impl Fn(Tick) -> f32,
) {
    let Some(mode) = battle.live() else { return };
    let x = |tick| area.x_range().clamp(x(tick));
    let set = Rect::from_x_y_ranges(x(Tick::START)..=x(mode.past.set_until()), area.y_range());
    if set.width() > 0.0 {
        canvas.rect_filled(set, 0, NIGHT.gamma_multiply(0.6));
        canvas.vline(set.right(), area.y_range(), Stroke::new(2.0, theme::PALE));
    }
    for wave in &live.feed().waves {
        let (from, to) = (x(wave.what.from), x(battle.present()));
        let front = from + (to - from) * (wave.age_s / WAVE_RUN_S).min(1.0);
        let strength = (1.0 - (wave.age_s - WAVE_RUN_S) / WAVE_FADE_S).clamp(0.0, 1.0);
        let colour = theme::player(wave.what.author).gamma_multiply(strength);
        let washed = Rect::from_x_y_ranges(Rangef::new(from, front), area.y_range());
        canvas.rect_filled(washed, 2, colour.gamma_multiply(0.35));
        canvas.vline(front, area.y_range().expand(4.0), Stroke::new(4.0, colour));
    }
    for mark in &live.feed().marks {
        let colour = mark.by.map_or(INK, theme::player);
        canvas.diamond(pos2(x(mark.what.tick), area.bottom()), 5.0, colour);
    }
    let mut written: Vec<Rect> = Vec::new();
    for friend in live.friends() {
        let (at, colour) = (x(friend.presence.thumb()), theme::player(friend.id));
        canvas.vline(at, area.y_range(), Stroke::new(2.0, colour));
        canvas.dot(pos2(at, area.top()), 5.0, colour);
        let is_at_an_edge = at == area.left() || at == area.right();
        let name = match is_at_an_edge {
            true => format!("{} {}", friend.name, friend.presence.thumb()),
            false => friend.name.clone(),
        };
        // A fight's few labels are for the fight, and these are never among them.
        let galley = canvas.layout_no_wrap(name, egui::FontId::proportional(12.0), colour);
        let is_earlier = friend.presence.thumb() < battle.playhead().thumb();
        let (side, gap) =
            if is_earlier { (Align2::RIGHT_CENTER, -8.0) } else { (Align2::LEFT_CENTER, 8.0) };
        let mut plate = side.anchor_size(pos2(at + gap, names_y), galley.size() + vec2(8.0, 1.0));
        plate = plate.translate(vec2((canvas.screen.left() - plate.left()).max(0.0), 0.0));
        while written.iter().any(|other| other.intersects(plate)) {
            plate = plate.translate(vec2(0.0, -NAME_STEP));
        }
        canvas.rect_filled(plate, 4, theme::plate());
        egui::Painter::galley(canvas, plate.min + vec2(4.0, 0.0), galley, colour);
        written.push(plate);
    }
}
