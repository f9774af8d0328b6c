//! The lines that show what things and triggers have to do with units, and where wormholes lead.

use egui::{Align2, Color32, FontId, Pos2, Shape, Stroke, vec2};

use super::overlay::{self, Handle};
use crate::editor::{Editor, Link, Piece};
use crate::files::mission::{USUAL_WITHIN_M, When};
use crate::ui::canvas::Canvas;
use crate::ui::theme::{ADJUSTED, BLUE, GOLD, GREEN, NIGHT};

/// A line stops this short of the signs at its ends.
const CLEARANCE: f32 = 13.0;
const SHORTEST_WORDED: f32 = 80.0;
/// Longer arrows are skipped, because an end far off the screen would make millions of dashes.
const LONGEST_DASHED: f32 = 6000.0;

pub fn trigger_sign(canvas: &Canvas, at: Pos2, n: usize) {
    let corners = (0..6)
        .map(|side| at + egui::Vec2::angled(side as f32 * std::f32::consts::FRAC_PI_3) * 11.0);
    canvas.add(Shape::convex_polygon(corners.collect(), ADJUSTED, Stroke::new(1.2, NIGHT)));
    canvas.text(at, Align2::CENTER_CENTER, n + 1, FontId::monospace(13.0), NIGHT);
}

/// Draws the links between pieces. Links to or from the selected piece are bright and labelled.
pub fn links(canvas: &Canvas, editor: &Editor, handles: &[Handle], selected: Option<Piece>) {
    let (mission, terrain) = (&editor.mission, editor.terrain());
    let seen = |piece| handles.iter().find(|handle| handle.piece == piece).map(|handle| handle.at);
    let draw = |from: Piece, to: Piece, word: &str, colour| {
        let is_lit = selected.is_some_and(|piece| [from, to].contains(&piece.owner()));
        if let Some((start, end)) = seen(from).zip(seen(to)) {
            arrow(canvas, [start, end], is_lit.then_some(word), colour);
        }
    };
    let targets = |link: Link| {
        link.names(&editor.mission).iter().filter_map(|name| Piece::named(&editor.mission, name))
    };
    for n in 0..mission.things.len() {
        targets(Link::Opens(n)).for_each(|gate| draw(Piece::Thing(n), gate, "opens", GOLD));
    }
    for (n, entry) in mission.wormholes.iter().enumerate() {
        let word = if entry.only_shows { "shows" } else { "leads to" };
        // A solid line is added because dashes vanish over shallows, and an exit needs its line.
        if let Some(ends) = seen(Piece::Wormhole(n)).zip(seen(Piece::Exit(n))) {
            canvas.stroke(&[ends.0, ends.1], 1.2, ADJUSTED);
        }
        draw(Piece::Wormhole(n), Piece::Exit(n), word, ADJUSTED);
    }
    if let Some(n) = selected.and_then(Piece::unit) {
        targets(Link::Raids(n)).for_each(|prey| draw(Piece::Unit(n), prey, "raids", GOLD));
        targets(Link::PartOf(n)).for_each(|boss| draw(Piece::Unit(n), boss, "rides on", GOLD));
        targets(Link::CoveredBy(n)).for_each(|cover| draw(cover, Piece::Unit(n), "covers", GOLD));
    }
    for (n, entry) in mission.triggers.iter().enumerate() {
        let (trigger, is_chosen) =
            (Piece::Trigger(n), selected.and_then(Piece::trigger) == Some(n));
        if let Some(centre) = entry.at.filter(|_| entry.when == When::Reached) {
            let colour = ADJUSTED.gamma_multiply(if is_chosen { 1.0 } else { 0.6 });
            overlay::ring(
                canvas,
                terrain,
                centre,
                entry.within_m.unwrap_or(USUAL_WITHIN_M),
                colour,
            );
        }
        // An unselected proximity trigger hides these, or it would draw a line to the whole squad.
        if is_chosen || entry.when != When::Reached {
            targets(Link::Watches(n))
                .for_each(|watched| draw(watched, trigger, "watches", ADJUSTED));
        }
        targets(Link::Deploys(n)).for_each(|unit| draw(trigger, unit, "deploys", GREEN));
        targets(Link::Sends(n)).for_each(|unit| draw(trigger, unit, "sends", BLUE));
        for unit in targets(Link::Sends(n)) {
            if let Some((start, end)) = seen(unit).zip(seen(Piece::Destination(n))) {
                arrow(canvas, [start, end], is_chosen.then_some("to"), BLUE);
            }
        }
    }
}

/// Draws an arrow, which is faint and dashed unless it has a `word` as its label.
fn arrow(canvas: &Canvas, [from, to]: [Pos2; 2], word: Option<&str>, colour: Color32) {
    let (towards, length) = ((to - from).normalized(), from.distance(to));
    if !(CLEARANCE * 2.5..LONGEST_DASHED).contains(&length) {
        return;
    }
    let ends = [from + towards * CLEARANCE, to - towards * (CLEARANCE + 4.0)];
    let colour = colour.gamma_multiply(if word.is_some() { 1.0 } else { 0.55 });
    match word {
        Some(_) if length < SHORTEST_WORDED => canvas.stroke(&ends, 2.0, colour),
        Some(word) => {
            canvas.stroke(&ends, 2.0, colour);
            canvas.plated(
                vec2(4.0, 0.0),
                from.lerp(to, 0.5),
                Align2::CENTER_CENTER,
                word,
                12.0,
                colour,
            );
        }
        None => canvas.extend(Shape::dashed_line(&ends, Stroke::new(1.4, colour), 6.0, 4.0)),
    }
    canvas.arrow(ends[1], towards, 5.5, colour);
}
