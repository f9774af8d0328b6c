//! Draws the open slider: a ruler, a lane for each vehicle, and their names hanging from the thumb.

use egui::{Align2, Color32, Rangef, Rect, Stroke, StrokeKind, pos2, vec2};

use super::{Slider, advice, arcs, friends, lanes, ruler};
use crate::battle::Seat;
use crate::live::Live;
use crate::sim::Tick;
use crate::ui::Keys;
use crate::ui::canvas::{Canvas, capitalised};
use crate::ui::theme::{self, CHOSEN, DIM, GOLD, INK, NIGHT};
use crate::ui::words::absence;
use crate::view::Moment;

const ROW: f32 = 25.0;
const MOST_ROWS: usize = 5;
const RULER: f32 = 58.0;
const FOOTER: f32 = 30.0;
const CHIP: f32 = 168.0;

pub fn bounds(screen: Rect, slider: &Slider) -> Rect {
    let rows = slider.lanes.len().min(MOST_ROWS);
    let bottom = screen.bottom() - 18.0;
    Rect::from_x_y_ranges(
        screen.x_range().shrink(24.0),
        bottom - RULER - ROW * rows as f32 - FOOTER..=bottom,
    )
}

/// With no `keys`, the slider is in other hands and gives no advice.
pub fn draw(
    canvas: &Canvas,
    slider: &Slider,
    moment: &Moment,
    keys: Option<Keys>,
    live: Option<&Live>,
) {
    let rows = slider.lanes.len().min(MOST_ROWS);
    let (battle, axis) = (moment.battle, slider.axis);
    let first = slider.row.saturating_sub(rows / 2).min(slider.lanes.len() - rows);
    let panel = bounds(canvas.screen, slider);
    canvas.rect_filled(panel, theme::ROUNDING + 3, NIGHT.gamma_multiply(0.7));

    // The names hang to the right of the thumb, so the lanes end that much short of the edge.
    let track = Rangef::new(panel.left() + 34.0, panel.right() - CHIP - 24.0);
    let thumb_px = slider.thumb_px();
    let scale = f64::from(track.span()) / (axis.end_px() - axis.start_px()).max(1.0);
    let thumb = track.max - ((axis.end_px() - thumb_px) * scale) as f32;
    let x = |tick: Tick| thumb + ((axis.px(tick) - thumb_px) * scale * slider.zoom) as f32;

    let ruler_y = panel.top() + RULER - 14.0;
    ruler::draw(canvas, axis, track, ruler_y, x);
    let row_rect = |n: usize| {
        let top = panel.top() + RULER + ROW * (n - first) as f32;
        Rect::from_x_y_ranges(track, top..=top + ROW)
    };
    canvas.rect_filled(row_rect(slider.row), 3, INK.gamma_multiply(0.1));
    for n in first..first + rows {
        lanes::draw(canvas, battle, &slider.lanes[n], row_rect(n), x);
    }

    let lane_of = |id| (first..first + rows).find(|&n| slider.lanes[n].seat == Seat::Vehicle(id));
    let within = canvas.clipped(panel.with_min_x(track.min - 6.0).with_max_x(track.max + 6.0));
    let y = |id| lane_of(id).map(|n| row_rect(n).center().y);
    arcs::draw(&within, battle, x, y);
    let lowest = row_rect(first + rows - 1).bottom();
    within.vline(x(axis.present()), ruler_y..=lowest, Stroke::new(1.5, GOLD));
    if let Some(live) = live {
        let area = Rect::from_x_y_ranges(track, ruler_y..=lowest);
        friends::draw(canvas, battle, live, area, ruler_y, x);
    }
    canvas.vline(thumb, ruler_y..=lowest, Stroke::new(2.0, INK));
    canvas.circle(pos2(thumb, ruler_y), 8.0, INK, Stroke::new(2.0, NIGHT));
    let clock = Rect::from_center_size(pos2(thumb, panel.top() + 6.0), vec2(100.0, 32.0));
    canvas.rect_filled(clock, theme::ROUNDING, INK);
    canvas.text(
        clock.center(),
        Align2::CENTER_CENTER,
        format!("{:#}", slider.tick()),
        egui::FontId::monospace(19.0),
        NIGHT,
    );
    for n in first..first + rows {
        let rect = Rect::from_x_y_ranges(
            thumb + 8.0..=thumb + 8.0 + CHIP,
            row_rect(n).y_range().shrink(1.5),
        );
        chip(canvas, moment, slider.lanes[n].seat, rect, n == slider.row);
        // What the name covers goes on along its foot.
        let foot = rect.with_min_y(rect.bottom() - 6.0).with_max_x(rect.right().min(track.max));
        lanes::spans(canvas, battle, &slider.lanes[n], foot.translate(vec2(0.0, 1.0)), x);
    }
    for (hidden, y, towards) in
        [(first, ruler_y + 6.0, -1.0), (slider.lanes.len() - first - rows, lowest + 4.0, 1.0)]
    {
        if hidden > 0 {
            canvas.arrow(pos2(thumb + 8.0 + CHIP * 0.5, y), vec2(0.0, towards), 5.0, INK);
        }
    }
    let footer = panel.with_min_y(panel.bottom() - FOOTER).shrink2(vec2(16.0, 0.0));
    let (advice, colour) = keys.map(|keys| advice::of(slider, moment, keys)).unwrap_or_default();
    let advice = canvas.label(footer.left_center(), Align2::LEFT_CENTER, advice, 13.0, colour);
    let room = footer.with_min_x(advice.right() + 30.0);
    lanes::legend(canvas, battle, &slider.lanes[first..first + rows], room);
}

fn chip(canvas: &Canvas, moment: &Moment, seat: Seat, rect: Rect, chosen: bool) {
    let (name, note, alive) = match seat {
        Seat::God => ("God view".into(), String::new(), true),
        Seat::Vehicle(id) => {
            let absence = absence(&moment.world[id]);
            let note = capitalised(absence.unwrap_or(&moment.scenario.kind(id).name));
            (moment.scenario.placement(id).label.clone(), note, absence.is_none())
        }
    };
    let fill = if chosen && alive { CHOSEN } else { NIGHT.gamma_multiply(0.85) };
    let edge = Stroke::new(1.5, if chosen { INK } else { Color32::TRANSPARENT });
    canvas.rect(rect, 5, fill, edge, StrokeKind::Inside);
    let canvas = canvas.clipped(rect);
    let strength = if alive { 1.0 } else { 0.4 };
    canvas.label(
        rect.left_center() + vec2(9.0, 0.0),
        Align2::LEFT_CENTER,
        name,
        15.0,
        INK.gamma_multiply(strength),
    );
    canvas.label(
        rect.right_center() - vec2(9.0, 0.0),
        Align2::RIGHT_CENTER,
        note,
        12.0,
        DIM.gamma_multiply(strength),
    );
}
