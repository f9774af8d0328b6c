//! On a timeline, an arc from each cause back to its effect.

use egui::epaint::CubicBezierShape;
use egui::{Color32, Pos2, Stroke, pos2, vec2};

use crate::battle::Battle;
use crate::sim::{EventKind, Tick, UnitId};
use crate::ui::canvas::Canvas;
use crate::ui::theme::{ADJUSTED, RED};

pub fn arc(canvas: &Canvas, from: Pos2, to: Pos2, rise: f32, colour: Color32) {
    let bow = vec2(0.0, -rise);
    let dip = vec2(0.0, (to.y - from.y) * 0.9);
    let points = [from, from + bow + dip, to + bow - dip, to];
    canvas.add(CubicBezierShape::from_points_stroke(
        points,
        false,
        Color32::TRANSPARENT,
        Stroke::new(2.0, colour),
    ));

    canvas.arrow(to, (to - points[2] - vec2(rise * 0.3 + 1.0, 0.0)).normalized(), 5.0, colour);
}

/// `y` is the middle of a vehicle's lane, if that is shown. A paradox is red.
pub fn draw(
    canvas: &Canvas,
    battle: &Battle,
    x: impl Fn(Tick) -> f32,
    y: impl Fn(UnitId) -> Option<f32>,
) {
    let journal = battle.history().journal_before(Tick::LAST);
    for warp in battle.warps() {
        let (cause, effect) = (y(warp.unit), warp.traveller.and_then(&y));
        let Some((from, to)) = cause.or(effect).zip(effect.or(cause)) else { continue };
        let from = pos2(x(warp.departs), from);
        let to = pos2(x(warp.arrives), to);
        if from.x < canvas.clip_rect().left() || to.x > canvas.clip_rect().right() {
            continue;
        }
        let after = journal[journal.partition_point(|event| event.tick < warp.departs)..].iter();
        let deadline = warp.deadline(battle.scenario());
        let is_broken = after.take_while(|event| event.tick <= deadline).any(
            |event| matches!(event.what, EventKind::Paradox { warp: other, .. } if other == *warp),
        );
        let rise = if from.y == to.y { ((from.x - to.x) * 0.4).clamp(10.0, 26.0) } else { 0.0 };
        let colour = if is_broken { RED } else { ADJUSTED };
        arc(canvas, from, to, rise, colour);
        canvas.dot(from, 3.0, colour);
    }
}
