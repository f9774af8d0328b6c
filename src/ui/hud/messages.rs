//! The message line under the clock. A fight shows only the most urgent message, and otherwise a
//! few are stacked there.

use std::cmp::Reverse;
use std::sync::Arc;

use egui::text::LayoutJob;
use egui::{Align, Color32, FontId, Galley, Rect, Stroke, StrokeKind, Vec2, vec2};

use super::{
    Hud, Showing, cargo, clock, friends, hindsight, markers, objectives, paradox, radio, reminders,
    rewrite, sights, warnings,
};
use crate::ui::canvas::Canvas;
use crate::ui::theme::{self, GOLD, INK};

const TOP: f32 = 50.0;
const PADDING: Vec2 = vec2(12.0, 4.0);
const MOST_STACKED: usize = 4;
/// The width of a corner panel, with its margins.
const PANEL: f32 = 292.0;
const LONG_WORD: f32 = 90.0;
/// In a fight the message covers at most this share of the picture, and a long one is set smaller.
const MOST_COVERED: f32 = 0.035;
const SMALLEST_SIZE: f32 = 13.0;

/// From least to most urgent. What passes in seconds outranks what stays, so that both get read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Urgency {
    /// It is never shown in a fight.
    Aside,
    /// Keys that a newcomer has yet to use.
    Reminder,
    /// How things stand, for as long as they do.
    Status,
    /// Something that has just happened, and asks for nothing.
    News,
    Coaching,
    /// The mission's own voice, or a turn in the battle.
    Radio,
    /// What to press or to do at this moment.
    Advice,
    /// What the player has just asked for.
    Reply,
    Warning,
}

pub struct Message {
    urgency: Urgency,
    text: String,
    colour: Color32,
}

impl Message {
    pub fn new(urgency: Urgency, text: impl Into<String>, colour: Color32) -> Self {
        Self { urgency, text: text.into(), colour }
    }

    fn size(&self) -> f32 {
        match self.urgency {
            Urgency::Aside | Urgency::Reminder | Urgency::Status => 14.0,
            Urgency::News | Urgency::Radio => 16.0,
            Urgency::Coaching | Urgency::Advice | Urgency::Reply => 18.0,
            Urgency::Warning => 20.0,
        }
    }
}

/// All that there is to say. Of two messages that are equally urgent, the earlier wins.
fn gather(hud: &Hud, is_quiet: bool) -> Vec<Message> {
    let mut all = Vec::new();
    all.extend(toast(hud));
    all.extend(hint(hud));
    all.extend(hud.prompt.map(|text| Message::new(Urgency::Coaching, hud.keys.fill(text), INK)));
    all.extend(hud.live.into_iter().flat_map(|live| friends::messages(hud, live)));
    if hud.slider.is_some() || hud.resimulated.is_some() {
        return all;
    }
    let piloted = hud.vehicle().filter(|_| hud.showing != Showing::TurnReview);
    if let Some(unit) = piloted.filter(|_| !hud.is_a_ghost()) {
        all.extend(warnings::message(hud, unit));
        all.extend(markers::bomb_advice(hud));
        all.extend(cargo::advice(hud, unit));
        all.extend(hindsight::advice(hud, unit));
        all.extend(sights::advice(hud, unit));
        all.extend(warnings::cover(hud, unit));
    }
    all.extend(piloted.and_then(|unit| sights::out_of_range(hud, unit)));
    all.extend(radio::countdown(hud));
    all.extend(rewrite::warp_news(hud));
    all.extend(rewrite::news(hud));
    all.extend(radio::heard(hud));
    all.extend(objectives::outcome(hud));
    all.extend(clock::advice(hud));
    // Out of a fight, these have panels of their own.
    if is_quiet {
        all.extend(paradox::message(hud));
        all.extend(objectives::change(hud));
        all.extend(reminders::message(hud));
        all.retain(|message| message.urgency > Urgency::Aside);
    }
    all
}

fn toast(hud: &Hud) -> Option<Message> {
    let (text, is_error) = hud.replies.toast?;
    Some(Message::new(Urgency::Reply, text, if is_error { GOLD } else { INK }))
}

fn hint(hud: &Hud) -> Option<Message> {
    let (number, hints) = (hud.replies.hint?, &hud.moment.scenario.hints);
    let text = format!("Hint {number} of {}: {}", hints.len(), hud.keys.fill(&hints[number - 1]));
    Some(Message::new(Urgency::Reply, text, GOLD))
}

pub fn draw(canvas: &Canvas, hud: &Hud) {
    let mut messages = gather(hud, canvas.is_quiet());
    messages.sort_by_key(|message| Reverse(message.urgency));
    messages.truncate(if canvas.is_quiet() { 1 } else { MOST_STACKED });
    // What stays goes on top, so that it does not move as the others come and go.
    messages.sort_by_key(|it| (it.urgency != Urgency::Coaching, it.urgency > Urgency::Status));
    let mut top = canvas.screen.top() + TOP;
    for message in &messages {
        top = write(canvas, message, top).bottom() + 4.0;
    }
}

/// Writes a message at `top`, or as little below it as clears the panels. Returns its bounds.
fn write(canvas: &Canvas, message: &Message, top: f32) -> Rect {
    let is_too_large = |galley: &Galley| {
        let plate = galley.rect.expand2(PADDING);
        canvas.is_quiet() && plate.area() > canvas.screen.area() * MOST_COVERED
    };
    let mut size = message.size();
    let mut galley = lay_out(canvas, message, size);
    while is_too_large(&galley) && size > SMALLEST_SIZE {
        size -= 1.0;
        galley = lay_out(canvas, message, size);
    }
    let first = egui::pos2(canvas.screen.center().x, top + PADDING.y);
    let mut lower = (0..40).map(|step| first + vec2(0.0, step as f32 * 6.0));
    let plate_at = |at: egui::Pos2| galley.rect.translate(at.to_vec2()).expand2(PADDING);
    let at = lower.find(|&at| canvas.has_room(plate_at(at))).unwrap_or(first);
    if is_too_large(&galley) {
        return canvas.paragraph(at, galley);
    }
    let plate = canvas.on_plate(PADDING, || canvas.paragraph(at, galley));
    let edge = match message.urgency {
        Urgency::Coaching => GOLD,
        Urgency::Warning => message.colour,
        _ => return plate,
    };
    canvas.rect_stroke(plate, theme::ROUNDING, Stroke::new(1.2, edge), StrokeKind::Inside);
    plate
}

fn lay_out(canvas: &Canvas, message: &Message, size: f32) -> Arc<Galley> {
    let sides = if canvas.is_quiet() { canvas.screen.width() * 0.12 } else { PANEL };
    let width = (canvas.screen.width() - 2.0 * sides).max(400.0);
    let font = FontId::proportional(size);
    // The lines are evened out, so that no word is left alone on the last.
    let length = canvas.layout_no_wrap(message.text.clone(), font.clone(), INK).size().x;
    let even = length / (length / width).ceil().max(1.0) + LONG_WORD;
    let mut job = LayoutJob::simple(message.text.clone(), font, message.colour, even.min(width));
    job.halign = Align::Center;
    canvas.layout_job(job)
}
