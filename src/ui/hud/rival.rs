//! The rival thinking: each take that it tries runs over the map as a faint trail, and fades.

use egui::{Align2, vec2};

use super::{Hud, Showing};
use crate::battle::RIVAL;
use crate::files::campaign;
use crate::rival::Trail;
use crate::ui::canvas::{Canvas, counted};
use crate::ui::theme::{self, INK};

/// A trail has been drawn to its end at this age.
const DRAWN_AT: f32 = 0.35;
/// With more trails than this on the map, each is fainter.
const FEW_TRAILS: f32 = 12.0;

#[derive(Default)]
pub struct Thoughts {
    pub trails: Vec<FadingTrail>,
    /// How many have been shown so far.
    pub tries: usize,
}

pub struct FadingTrail {
    pub trail: Trail,
    /// From 0 when it appears, to 1 when it is gone.
    pub age: f32,
}

pub fn draw_trails(canvas: &Canvas, thoughts: &Thoughts) {
    let strength = (FEW_TRAILS / thoughts.trails.len() as f32).sqrt().min(1.0);
    for FadingTrail { trail, age } in &thoughts.trails {
        let drawn = (trail.points.len() as f32 * (age / DRAWN_AT).min(1.0)).ceil() as usize;
        let fade = ((1.0 - age) / (1.0 - DRAWN_AT)).min(1.0) * strength;
        let colour = theme::team(trail.team).lerp_to_gamma(INK, 0.2);
        let points = &trail.points[..drawn];
        for run in canvas.runs(points.iter().copied(), 600.0) {
            canvas.stroke(&run, 1.5 + strength * 1.5, colour.gamma_multiply(fade * 0.9));
        }
        if let Some(head) = points.last().and_then(|&at| canvas.project(at)) {
            canvas.circle_filled(head, 3.5, colour.gamma_multiply(fade));
        }
    }
}

/// Under the clock: what the rival is doing or, in rounds, how many wins it has yet to answer.
pub fn draw_status(canvas: &Canvas, hud: &Hud) {
    let battle = hud.moment.battle;
    let is_the_story = battle.scenario().campaign_slot.is_some();
    let rival = if is_the_story { campaign::rival() } else { "The rival" };
    // In the story, its first answer is a surprise.
    let is_known = !is_the_story || battle.answers().next().is_some();
    let rounds_left =
        battle.rounds_left().filter(|_| is_known && hud.showing != Showing::TurnReview);
    let text = match (hud.thoughts, rounds_left) {
        (Some(_), _) if hud.slider.is_some() => format!("{rival} has the slider"),
        (Some(thoughts), _) => format!("{rival} has tried {}", counted(thoughts.tries, "take")),
        (None, Some(0) | None) => return,
        (None, Some(left)) => format!("{rival} will answer {}", counted(left, "more win")),
    };
    let colour = theme::team(battle.player(RIVAL).team);
    let size = if hud.thoughts.is_some() { 19.0 } else { 15.0 };
    let top = canvas.screen.center_top() + vec2(0.0, 54.0);
    canvas.on_plate(vec2(14.0, 6.0), || canvas.label(top, Align2::CENTER_TOP, text, size, colour));
}
