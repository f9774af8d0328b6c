//! The marks and captions on the world, in the order in which they get room.

use egui::Stroke;
use glam::Vec3;

use super::captions::{Captions, around};
use super::messages::{Message, Urgency};
use super::units::{self, is_known, name_of};
use super::{Hud, cargo, friends, history, rewrite, turns, wormholes};
use crate::sim::{Goal, Named, Place, Progress, Projectile, ThingId, blast_share};
use crate::ui::canvas::{Canvas, capitalised};
use crate::ui::theme::{self, GOLD, RED};
use crate::view::Moment;

/// The name of a place that is not a goal is hidden this near the middle of the screen.
const SIGHTS: f32 = 120.0;
/// A place this near is no longer pointed out.
const ARRIVED_M: f32 = 60.0;

/// Whether an enemy is well within a bomb's blast.
fn is_ripe(hud: &Hud, bomb: &Projectile) -> bool {
    let Moment { scenario, world, .. } = hud.moment;
    world
        .living()
        .any(|unit| blast_share(scenario, world, bomb, unit) > Some(0.3) && is_known(hud, unit))
}

/// Each of the team's bombs, in red while it is ripe.
fn bombs(canvas: &Canvas, hud: &Hud) {
    let Moment { battle, scenario, world, .. } = hud.moment;
    for bomb in world.armed_bombs(scenario, battle.side()) {
        let Some(at) = canvas.project(bomb.position) else { continue };
        let colour = if is_ripe(hud, bomb) { RED } else { GOLD };
        canvas.circle_stroke(at, 7.0, Stroke::new(1.6, colour));
        canvas.cross(at, 0.0, 3.5, colour);
    }
}

pub fn bomb_advice(hud: &Hud) -> Option<Message> {
    let Moment { battle, scenario, world, .. } = hud.moment;
    let is_due = world.armed_bombs(scenario, battle.side()).any(|bomb| is_ripe(hud, bomb));
    is_due.then(|| Message::new(Urgency::Advice, hud.keys.fill("{detonate}: detonate now"), RED))
}

pub fn draw(captions: &Captions, hud: &Hud) {
    bombs(captions.canvas, hud);
    history::hand_overs(captions, hud);
    rewrite::ripple(captions, hud);
    hud.live.into_iter().for_each(|live| friends::mark(captions, hud, live));
    if let Some(named) = hud.pointed_at {
        point_out(captions, hud, named);
    }
    turns::mark(captions, hud);
    cargo::mark(captions, hud);
    history::names(captions, hud);
    places(captions, hud);
    units::mark(captions, hud);
    wormholes::mark(captions, hud);
}

/// Names the places. A place that an open objective needs is gold and gets an arrow.
fn places(captions: &Captions, hud: &Hud) {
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
            && hud.moment.ground().in_sight(hud.camera.position, position)
        {
            captions.write_when_calm(around(at, 4.0), name, theme::DIM);
        }
    }
}

/// Draws a closing ring on whatever the coaching names, even if it is behind a wormhole.
fn point_out(captions: &Captions, hud: &Hud, named: Named) {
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
            captions.write(around(at, radius), &caption, GOLD);
        }
        None => captions.point_off_screen(position, Some(&caption), GOLD),
    }
}
