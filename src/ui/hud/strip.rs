//! The slim timeline that stays on screen: the recent past, and the takes that lie ahead.

use egui::{Align2, Rect, Stroke, vec2};

use super::Hud;
use super::instruments::EDGE;
use crate::battle::Lane;
use crate::battle::Seat;
use crate::sim::{TICKS_PER_SECOND, Tick, UnitId};
use crate::ui::canvas::Canvas;
use crate::ui::slider::{arcs, friends, lanes};
use crate::ui::theme::{GOLD, INK};

const BEHIND_TICKS: u32 = 15 * TICKS_PER_SECOND;
const AHEAD_TICKS: u32 = 15 * TICKS_PER_SECOND;
const MOST_ROWS: usize = 4;
const WIDTH: f32 = 300.0;
const HEIGHT: f32 = 18.0;

pub fn draw(canvas: &Canvas, hud: &Hud, roster: &[UnitId]) {
    let (battle, now) = (hud.moment.battle, hud.moment.world.tick);
    let foot = canvas.screen.center_bottom() - vec2(0.0, EDGE);
    let strip = Align2::CENTER_BOTTOM.anchor_size(foot, vec2(WIDTH, HEIGHT));
    canvas.on_plate(vec2(6.0, 1.0), || strip);
    let x = |tick: Tick| {
        let from_left = i64::from(tick.0) - i64::from(now.0) + i64::from(BEHIND_TICKS);
        strip.left() + strip.width() * from_left as f32 / (BEHIND_TICKS + AHEAD_TICKS) as f32
    };

    let takes = battle.history().tracks.takes().iter();
    let nearby: Vec<_> = takes
        .filter(|take| take.span().end > now - BEHIND_TICKS && take.start < now + AHEAD_TICKS)
        .collect();
    let listed =
        hud.most_relevant(roster, MOST_ROWS, |id| nearby.iter().any(|take| take.unit == id));
    let height = HEIGHT / listed.len() as f32;
    for (n, (&id, lane)) in listed.iter().zip(Lane::of(battle, &listed, now)).enumerate() {
        let row = Rect::from_min_size(
            strip.min + vec2(0.0, height * n as f32),
            vec2(strip.width(), height),
        );
        if Some(id) == hud.seat {
            canvas.rect_filled(row, 2, INK.gamma_multiply(0.1));
        }
        lanes::draw(canvas, battle, &lane, row, x);
        // Amber marks the takes that the current recording is about to overwrite.
        if battle.is_recording() && battle.seat() == Seat::Vehicle(id) {
            for take in nearby.iter().filter(|take| take.unit == id && take.span().end > now) {
                let across = x(take.start.max(now))..=x(take.span().end).min(strip.right());
                let band = Rect::from_x_y_ranges(across, row.y_range().shrink(height * 0.24));
                canvas.rect_filled(band, 0, GOLD);
            }
        }
    }
    let middle = |n: usize| strip.top() + height * (n as f32 + 0.5);
    let within = canvas.clipped(strip.expand2(vec2(0.0, HEIGHT)));
    arcs::draw(&within, battle, x, |id| listed.iter().position(|&it| it == id).map(middle));
    if let Some(live) = hud.live {
        friends::draw(canvas, battle, live, strip, strip.center().y, x);
    }
    canvas.vline(x(now), strip.y_range().expand(2.0), Stroke::new(2.0, INK));
}
