//! The HUD for a battle with a history to search: ships' names, wrecks, hand-overs as they happen,
//! and a notebook of the hand-overs seen so far.

use egui::{Align2, Rect, Stroke, vec2};

use super::Hud;
use super::captions::{Captions, around};
use super::cargo::is_wanted;
use crate::sim::{EventKind, Tick, UnitId};
use crate::ui::canvas::Canvas;
use crate::ui::theme::{self, DIM, GOLD, GREEN, INK};
use crate::view::{Moment, PASSING_S};

const MOST_CLUES: usize = 8;
/// From a vehicle, only ships this near are named, or the names would crowd the horizon.
const NAMED_M: f32 = 450.0;
const MOST_NAMED: usize = 60;

/// Captions the recent hand-overs in the history. These get room before any other caption.
pub fn hand_overs(captions: &Captions, hud: &Hud) {
    let moment @ Moment { scenario, .. } = &hud.moment;
    for (event, _) in
        moment.journal(PASSING_S).rev().filter(|(event, _)| event.tick < scenario.opening)
    {
        let EventKind::Passed { thing, to, .. } = event.what else { continue };
        let Some(news) = to.holder().and_then(|_| event.what.news(scenario)) else { continue };
        let position = moment.position_of(thing);
        let colour = if is_wanted(moment, thing) { GREEN } else { INK };
        match captions.in_view(position) {
            Some(at) => {
                captions.canvas.circle_stroke(at, 26.0, Stroke::new(2.5, colour));
                captions.write(around(at, 28.0), &news, colour);
            }
            None => captions.point_off_screen(position, Some(&news), colour),
        }
    }
}

pub fn names(captions: &Captions, hud: &Hud) {
    let Moment { scenario, world, .. } = hud.moment;
    if scenario.opening == Tick::START {
        return;
    }
    let ships = world.units.iter().filter(|unit| {
        scenario.kind(unit.id).motion.floats()
            && !(unit.is_waiting() || scenario.is_in_squad(unit.id))
    });
    // The ship in the notebook's last clue is the best lead, so it is named first.
    let mut ships: Vec<_> = ships.take(MOST_NAMED).collect();
    ships.sort_by_key(|ship| lead(hud) != Some(ship.id));
    for ship in ships {
        let label = &scenario.placement(ship.id).label;
        let (name, colour) = match ship.is_alive() {
            true => (label.clone(), theme::team(scenario.team(ship.id))),
            false => (format!("wreck of {label}"), DIM),
        };
        if lead(hud) == Some(ship.id) && hud.slider.is_none() {
            captions.lead_to(ship.position, &name, GOLD);
        } else if let Some(at) = captions.in_view(ship.position)
            && (hud.seat.is_none() || ship.position.distance(hud.camera.position) < NAMED_M)
        {
            match ship.is_alive() {
                true => captions.canvas.dot(at, 3.0, colour),
                false => captions.canvas.cross(at, 0.0, 3.0, colour),
            }
            let radius = captions.canvas.apparent(ship.position, scenario.kind(ship.id).radius_m);
            captions.write_when_calm(around(at, radius.max(16.0)), &name, colour);
        }
    }
}

/// The unit that received the hunted thing in the latest clue, until the thing is found.
fn lead(hud: &Hud) -> Option<UnitId> {
    match hud.moment.battle.notebook().clues.last()?.what {
        EventKind::Passed { thing, to, .. } if !hud.moment.world[thing].found => to.holder(),
        _ => None,
    }
}

/// Lists the clues seen so far, under the panel of the objectives.
pub fn notebook(canvas: &Canvas, hud: &Hud, objectives: Rect) {
    if lead(hud).is_none() {
        return;
    }
    let corner = objectives.left_bottom() + vec2(12.0, 16.0);
    canvas.on_plate(vec2(12.0, 8.0), || {
        let mut bounds = canvas.label(corner, Align2::LEFT_TOP, "CLUES SEEN SO FAR", 12.0, DIM);
        let clues = &hud.moment.battle.notebook().clues;
        for clue in &clues[clues.len().saturating_sub(MOST_CLUES)..] {
            let line = format!(
                "{}  {}",
                clue.tick,
                clue.what.news(hud.moment.scenario).unwrap_or_default()
            );
            bounds |= canvas.label(
                bounds.left_bottom() + vec2(0.0, 3.0),
                Align2::LEFT_TOP,
                line,
                13.0,
                GREEN,
            );
        }
        bounds
    });
}
