//! The marks and captions on the world, in the order in which they get room.

use egui::{Align2, Stroke, vec2};
use glam::Vec3;

use super::captions::Captions;
use super::units::{self, is_known, name_of};
use super::{Hud, cargo, history, turns, wormholes};
use crate::sim::{Goal, Named, Place, Progress, ThingId, blast_share};
use crate::ui::canvas::{Canvas, capitalised};
use crate::ui::theme::{self, GOLD, RED};
use crate::view::Moment;

/// The name of a place that is not a goal is hidden this near the middle of the screen.
const SIGHTS: f32 = 120.0;
/// A place this near is no longer pointed out.
const ARRIVED_M: f32 = 60.0;

/// Each of the team's bombs, in red while an enemy is well within its blast.
fn bombs(canvas: &Canvas, hud: &Hud) {
    let Moment { scenario, world, .. } = hud.moment;
    for bomb in world.armed_bombs(scenario, hud.moment.battle.side()) {
        let Some(at) = canvas.project(bomb.position) else { continue };
        let ripe = world
            .living()
            .any(|unit| blast_share(scenario, bomb, unit) > Some(0.3) && is_known(hud, unit));
        let colour = if ripe { RED } else { GOLD };
        canvas.circle_stroke(at, 7.0, Stroke::new(1.6, colour));
        canvas.cross(at, 0.0, 3.5, colour);
        if ripe {
            canvas.label(
                at + vec2(0.0, 10.0),
                Align2::CENTER_TOP,
                hud.keys.fill("{detonate}: now"),
                13.0,
                colour,
            );
        }
    }
}

pub fn draw<'a>(canvas: &'a Canvas, hud: &Hud<'a>) -> Captions<'a> {
    bombs(canvas, hud);
    let mut captions = Captions::new(canvas, hud);
    history::hand_overs(&mut captions, hud);
    if let Some(named) = hud.pointed_at {
        point_out(&mut captions, hud, named);
    }
    turns::mark(&mut captions, hud);
    cargo::mark(&mut captions, hud);
    wormholes::mark(&mut captions, hud);
    history::names(&mut captions, hud);
    places(&mut captions, hud);
    units::mark(&mut captions, hud);
    captions
}

/// Names the places. A place that an open objective needs is gold and gets an arrow.
fn places(captions: &mut Captions, hud: &Hud) {
    let Moment { scenario, world, .. } = hud.moment;
    let all = scenario.places.iter().enumerate();
    for (n, Place { name, at }) in all.filter(|&(n, _)| hud.pointed_at != Some(Named::Place(n))) {
        let is_goal = world.objectives_shown(scenario).any(|(objective, progress)| {
            let is_aboard = |&thing: &ThingId| {
                hud.seat.is_none() || world[thing].whereabouts.holder() == hud.seat
            };
            objective.place == Some(*at)
                && progress == Progress::Open
                && (objective.goal != Goal::Deliver || objective.things.iter().any(is_aboard))
        });
        let position = Named::Place(n).position(scenario, world) + Vec3::Y * 8.0;
        if is_goal {
            captions.lead_to(position, name, GOLD);
        } else if let Some(at) = captions.in_view(position)
            && (hud.seat.is_none() || at.distance(captions.canvas.screen.center()) > SIGHTS)
            && scenario.terrain.in_sight(hud.camera.position, position)
        {
            captions.write(at - vec2(0.0, 6.0), name, theme::DIM);
        }
    }
}

/// Draws a closing ring on whatever the coaching names, even if it is behind a wormhole.
fn point_out(captions: &mut Captions, hud: &Hud, named: Named) {
    let Moment { scenario, world, .. } = hud.moment;
    let has_arrived = || named.position(scenario, world).distance(hud.camera.position) < ARRIVED_M;
    let name = match named {
        Named::Place(_) if has_arrived() => return,
        Named::Unit(id) if !world[id].is_alive() || hud.seat == Some(id) => return,
        Named::Unit(id) => &name_of(&hud.moment, id),
        Named::Thing(id) => &scenario.thing(id).label,
        Named::Place(n) => &scenario.places[n].name,
        Named::Wormhole(n) => &scenario.time.wormholes[n].name,
    };

    let position = named
        .unit()
        .map_or(named.position(scenario, world), |id| hud.moment.pose(&world[id]).position);
    let caption = captions.with_distance(&capitalised(name), position);
    match captions.canvas.on_screen(position) {
        Some(at) => {
            let radius = 22.0 + captions.canvas.apparent(position, 12.0).min(120.0);
            let beat = (hud.moment.seconds() * 1.2).rem_euclid(1.0);
            captions.canvas.circle_stroke(
                at,
                radius + (1.0 - beat) * 16.0,
                Stroke::new(2.5, GOLD.gamma_multiply(beat)),
            );
            captions.write(at + vec2(0.0, radius + 22.0), &caption, GOLD);
        }
        None => captions.point_off_screen(position, &caption, GOLD),
    }
}
