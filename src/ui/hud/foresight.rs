//! The countdown to an earlier self's death, and the frame of the inset.

use egui::{Align2, Rect, Stroke, StrokeKind, vec2};

use super::Hud;
use super::captions::{Captions, around};
use crate::ui::canvas::Canvas;
use crate::ui::theme::{self, GREEN, RED};
use crate::view::Inset;

/// Writes the seconds that are left over the spot, or points to it.
pub fn count_down(captions: &Captions, hud: &Hud) {
    let Some(doom) = hud.moment.doom(hud.seat).filter(|_| hud.slider.is_none()) else { return };
    let canvas = captions.canvas;
    let colour = if doom.killer.is_some() { RED } else { GREEN };
    let seconds = format!("{:.0}", doom.left_s.ceil().max(1.0));
    let Some(at) = captions.in_view(doom.at) else {
        let name = &hud.moment.scenario.placement(doom.unit).label;
        let fate = if doom.killer.is_some() { "dies" } else { "is saved" };
        let caption = format!("{name} {fate} in {seconds}");
        return captions.point_off_screen(doom.at, Some(&caption), colour);
    };
    let radius_m = hud.moment.scenario.kind(doom.unit).radius_m * 2.0;
    let top = around(at, canvas.apparent(doom.at, radius_m).clamp(14.0, 90.0)).center_top();
    // The figure swells on each second, as a beat.
    let size = 26.0 + 10.0 * doom.left_s.fract().powi(4);
    canvas.figures(top, Align2::CENTER_BOTTOM, seconds, size.round(), colour);
}

/// Frames the inset in the colour of the take that it shows.
pub fn frame_inset(canvas: &Canvas, hud: &Hud) {
    let Some(Inset { unit, .. }) = hud.inset else { return };
    let (battle, screen) = (hud.moment.battle, canvas.screen);
    let corner = screen.lerp_inside(vec2(Inset::CORNER.x, Inset::CORNER.y));
    let bounds = Rect::from_min_size(corner, screen.size() * Inset::SIZE);
    let take = battle.take_at(unit, hud.moment.world.tick);
    let colour = take.map_or(theme::INK, |(number, _)| theme::take(battle, number));
    canvas.rect_stroke(bounds, 2, Stroke::new(3.0, colour), StrokeKind::Outside);
    canvas.reserve(bounds);
}
