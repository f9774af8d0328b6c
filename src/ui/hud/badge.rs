//! The top of the screen: who has the controls, the clock, and what can be done about it.

use egui::{Align2, Color32, FontId, Rect, pos2, vec2};

use super::{Hud, MARGIN, Showing, turns};
use crate::battle::Piloting;
use crate::sim::{TICKS_PER_SECOND, Tick};
use crate::ui::canvas::Canvas;
use crate::ui::theme::{self, ADJUSTED, DIM, GOLD, INK, RECORDING, RED};

const GAP: f32 = 10.0;
const SHOWING: &str = "{speed keys} set the speed · {camera}: camera · {menu}: menu";
const REPLAYING: &str =
    "{next vehicle}: another vehicle · {speed keys}: speed · {travel}: take over";
const WAITING: &str = "touch a control to go on · {hands off}: watch";
const FLYING: &str =
    "{move}, {up}, {down}: fly · {god view}: back to the vehicle · {speed keys} set the speed";

/// The word for what the seat is doing, its colour, and a line on what can be done about it.
fn mode(hud: &Hud) -> (&'static str, Color32, String) {
    let battle = hud.moment.battle;
    let watching = "touch a control to take over · {speed keys} set the speed".to_owned();
    match hud.seat.map(|id| (hud.moment.world[id].is_alive(), battle.piloting(id))) {
        _ if hud.slider.is_some() => ("PREVIEW", INK, String::new()),
        _ if hud.showing == Showing::Demonstration => ("SHOW ME", GOLD, SHOWING.into()),
        _ if hud.showing == Showing::Replay => ("WATCHING", GOLD, REPLAYING.into()),
        _ if hud.showing == Showing::Waiting => ("READY", GOLD, WAITING.into()),
        None => ("GOD VIEW", INK, FLYING.into()),
        Some((false, _)) => (
            if hud.seat.is_some_and(|id| hud.moment.world[id].is_destroyed()) {
                "DESTROYED"
            } else {
                "NOT HERE"
            },
            RED,
            "hold {hold time}: go back in time · {next vehicle}: another vehicle".into(),
        ),
        Some((_, Piloting::Live)) => {
            let over =
                |(take, _)| format!("recording over take {take} · {{hands off}} hands back to it");
            ("REC", RECORDING, battle.overwriting().map(over).unwrap_or_default())
        }
        Some((_, Piloting::Recorded(_))) => ("REPLAY", theme::team(battle.side()), watching),
        Some((_, Piloting::Adjusted(_))) => ("REPLAY", ADJUSTED, watching),
        Some((_, Piloting::Auto)) => ("AUTO", DIM, watching),
    }
}

/// The notes after the clock: the deadline, the wrap time and the playback speed.
fn notes(hud: &Hud) -> impl Iterator<Item = (String, Color32)> {
    let now = hud.moment.world.tick;
    let deadline = hud.moment.scenario.deadline.map(|deadline| {
        let pressing = deadline - 15 * TICKS_PER_SECOND..deadline;
        (format!("of {deadline}"), if pressing.contains(&now) { RED } else { DIM })
    });
    let wrap = hud.moment.battle.scenario().wraps_at().filter(|&end| now < end).map(|end| {
        (format!("wraps at {end}"), if now + 5 * TICKS_PER_SECOND > end { GOLD } else { ADJUSTED })
    });
    let speed = (hud.speed != 1.0).then(|| (format!("×{}", hud.speed), GOLD));
    [deadline, wrap, speed].into_iter().flatten()
}

pub fn draw(canvas: &Canvas, hud: &Hud) {
    let (word, colour, advice) = turns::mode(hud).unwrap_or_else(|| mode(hud));
    let middle = canvas.screen.center_top() + vec2(0.0, MARGIN + 6.0);
    let now = hud.moment.world.tick;
    let mut parts = vec![
        (word.to_owned(), FontId::proportional(18.0), colour),
        (now.to_string(), FontId::monospace(19.0), INK),
    ];
    parts.extend(notes(hud).map(|(text, colour)| (text, FontId::monospace(13.0), colour)));
    let width = |(text, font, _): &(String, FontId, _)| {
        canvas.layout_no_wrap(text.clone(), font.clone(), INK).size().x + GAP
    };
    let dot = middle - vec2(parts.iter().map(width).sum::<f32>() * 0.5, 0.0);
    let plate = canvas.on_plate(vec2(14.0, 6.0), || {
        let dimmed = colour == RECORDING && now.0 % TICKS_PER_SECOND > 40;
        canvas.circle_filled(dot, 5.5, colour.gamma_multiply(if dimmed { 0.35 } else { 1.0 }));
        let start = Rect::from_center_size(dot, vec2(11.0, 11.0));
        parts.into_iter().fold(start, |row, (text, font, colour)| {
            let at = pos2(row.right() + GAP, middle.y);
            row | canvas.lettered(at, Align2::LEFT_CENTER, text, font, colour)
        })
    });
    let way_back = hud.moment.battle.way_back().filter(|_| {
        hud.slider.is_none() && colour != RECORDING && hud.showing != Showing::Demonstration
    });
    let way_back = way_back.map(|(tick, _): (Tick, _)| format!(" · {{return}}: back to {tick}"));
    if !advice.is_empty() {
        let at = pos2(middle.x, plate.bottom() + 7.0);
        let text = hud.keys.fill(&(advice + &way_back.unwrap_or_default()));
        canvas.plated(vec2(9.0, 3.0), at, Align2::CENTER_TOP, text, 13.0, INK);
    }
}
