//! The top of the screen: who has the controls, the clock, and what can be done about it.

use egui::text::{LayoutJob, TextFormat};
use egui::{Align, Color32, FontId, Rect, vec2};

use super::messages::{Message, Urgency};
use super::{Hud, Showing, turns};
use crate::battle::Piloting;
use crate::sim::{TICKS_PER_SECOND, Tick};
use crate::ui::canvas::Canvas;
use crate::ui::theme::{self, ADJUSTED, DIM, GOLD, INK, PALE, RECORDING, RED};

/// The height of the clock's middle below the top of the screen.
const MIDDLE: f32 = 26.0;
const GAP: f32 = 8.0;
const SHOWING: &str = "{speed keys} set the speed · {camera}: camera · {menu}: menu";
const REPLAYING: &str =
    "{next vehicle}: another vehicle · {speed keys}: speed · {travel}: take over";
const WAITING: &str = "touch a control to go on · {hands off}: watch";
const HAUNTING: &str = "{latch time}: back to before your death · {hands off}: end the take";
const GONE: &str = "hold {hold time}: go back in time · {next vehicle}: another vehicle";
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
        Some((_, Piloting::Live)) if hud.is_a_ghost() => ("GHOST", PALE, HAUNTING.into()),
        Some(_) if hud.is_a_ghost() => ("GHOST", PALE, GONE.into()),
        Some((false, _)) => (
            if hud.seat.is_some_and(|id| hud.moment.world[id].is_destroyed()) {
                "DESTROYED"
            } else {
                "NOT HERE"
            },
            RED,
            GONE.into(),
        ),
        Some((_, Piloting::Live)) => {
            let over =
                |(take, _)| format!("recording over take {take} · {{hands off}} hands back to it");
            ("REC", RECORDING, battle.overwriting().map(over).unwrap_or_default())
        }
        Some((_, Piloting::Recorded(take) | Piloting::Adjusted(take))) => {
            ("REPLAY", theme::take(battle, take), watching)
        }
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
    let set = hud
        .moment
        .battle
        .live()
        .map(|mode| mode.past.set_until())
        .filter(|&tick| tick > Tick::START);
    let set = set.map(|tick| (format!("set until {tick}"), PALE));
    [deadline, set, wrap, speed].into_iter().flatten()
}

/// Draws the mode, the time and the notes as one label.
pub fn draw(canvas: &Canvas, hud: &Hud) {
    let (word, colour, _) = turns::mode(hud).unwrap_or_else(|| mode(hud));
    let now = hud.moment.world.tick;
    let mut job = LayoutJob::default();
    let mut append = |text: &str, font_id, color| {
        let format = TextFormat { font_id, color, valign: Align::Center, ..Default::default() };
        job.append(text, GAP, format);
    };
    append(word, FontId::proportional(15.0), colour);
    append(&now.to_string(), FontId::monospace(17.0), INK);
    for (text, colour) in notes(hud) {
        append(&text, FontId::monospace(12.0), colour);
    }
    if let Some((text, colour)) = turns::time_left(hud).filter(|_| canvas.is_quiet()) {
        append(&text, FontId::monospace(17.0), colour);
    }
    let galley = canvas.layout_job(job);
    let middle = canvas.screen.center_top() + vec2(5.0, MIDDLE);
    let text = Rect::from_center_size(middle, galley.size());
    let dot = Rect::from_center_size(text.left_center() - vec2(5.0, 0.0), vec2(10.0, 10.0));
    canvas.on_plate(vec2(10.0, 3.0), || {
        let dimmed = colour == RECORDING && now.0 % TICKS_PER_SECOND > 40;
        let strength = if dimmed { 0.35 } else { 1.0 };
        canvas.circle_filled(dot.center(), 5.0, colour.gamma_multiply(strength));
        dot | canvas.paragraph(text.min, galley)
    });
}

/// What can be done in this mode.
pub fn advice(hud: &Hud) -> Option<Message> {
    let (_, colour, advice) = turns::mode(hud).unwrap_or_else(|| mode(hud));
    if advice.is_empty() {
        return None;
    }
    // Whoever has the controls, or only watches a stored win, needs no way out.
    let is_stuck = colour != RECORDING && hud.showing != Showing::Demonstration;
    let way_back =
        hud.moment.battle.way_back().filter(|_| is_stuck && hud.showing != Showing::TurnReview);
    let way_back = way_back.map(|(tick, _)| format!(" · {{return}}: back to {tick}"));
    let urgency = if is_stuck { Urgency::Status } else { Urgency::Aside };
    Some(Message::new(urgency, hud.keys.fill(&(advice + &way_back.unwrap_or_default())), INK))
}
