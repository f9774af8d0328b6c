//! The keys that a newcomer needs, and the one that asks for a hint.

use egui::{Align2, vec2};

use super::messages::{Message, Urgency};
use super::{Hud, Showing, weapons};
use crate::ui::canvas::Canvas;
use crate::ui::theme::{DIM, GOLD};

const NEWCOMER: &str = "{fire}: fire · hold {hold time}: time · {help}: help";

/// Draws the line above the weapons.
pub fn draw(canvas: &Canvas, hud: &Hud) {
    let has_hints = !hud.moment.scenario.hints.is_empty() && hud.showing != Showing::Demonstration;
    let (text, size, colour) = match (hud.newcomer, has_hints) {
        (true, true) => (format!("{NEWCOMER} · {{hint}}: a hint"), 15.0, GOLD),
        (true, false) => (NEWCOMER.into(), 15.0, GOLD),
        (false, true) => ("{hint}: a hint".into(), 13.0, DIM),
        (false, false) => return,
    };
    let at = canvas.screen.center_bottom() - vec2(0.0, weapons::TOP + 10.0);
    canvas.plated(vec2(10.0, 3.0), at, Align2::CENTER_BOTTOM, hud.keys.fill(&text), size, colour);
}

/// What takes that line's place in a fight.
pub fn message(hud: &Hud) -> Option<Message> {
    let text = || hud.keys.fill(&format!("{NEWCOMER} · hold {{show all}}: show everything"));
    hud.newcomer.then(|| Message::new(Urgency::Reminder, text(), GOLD))
}
