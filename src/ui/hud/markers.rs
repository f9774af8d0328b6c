//! Marks on friends, enemies and objectives, and arrows to those that matter when off screen.
//! Blue gets a round mark and red a diamond, so that colour is never the only sign.

use egui::{Align2, Rect, Stroke, vec2};
use glam::Vec3;

use super::captions::Captions;
use super::{Hud, cargo, history, pilot_tag, time, turns};
use crate::battle::Piloting;
use crate::sim::{Goal, Named, Place, Progress, Team, ThingId, Unit, UnitId, blast_share, senses};
use crate::ui::canvas::{Canvas, capitalised};
use crate::ui::theme::{self, BLUE, GOLD, RED};
use crate::view::Moment;

/// Beyond this, only earlier selves and the nearest unit of each objective are marked.
const MARKED_M: f32 = 850.0;
/// A name that is only scenery keeps this far from the middle of the screen.
const SIGHTS: f32 = 120.0;
const MOST_MARKED: usize = 40;

/// The first objective, by its number among those shown, that wants a unit destroyed or kept alive.
fn objective_of(moment: &Moment, id: UnitId) -> Option<(usize, Goal)> {
    let shown = moment.world.objectives_shown(moment.scenario).enumerate();
    let mut open = shown.filter(|(_, (_, progress))| *progress == Progress::Open);
    open.find(|(_, (objective, _))| objective.goal != Goal::Reach && objective.units.contains(&id))
        .map(|(number, (objective, _))| (number, objective.goal))
}

pub fn objective_goal(moment: &Moment, id: UnitId) -> Option<Goal> {
    objective_of(moment, id).map(|(_, goal)| goal)
}

/// A deep submarine shows only while a friendly sonar has it. From under water, only hulls show.
pub fn is_known(hud: &Hud, unit: &Unit) -> bool {
    let Moment { scenario, world, .. } = hud.moment;
    let side = hud.moment.battle.side();
    let has_it = |friend: &Unit| {
        scenario.team(friend.id) == side
            && senses::has_clear_line(scenario, world.tick, friend, unit)
    };
    let in_view = !hud.camera.is_submerged() || scenario.kind(unit.id).motion.floats();
    objective_goal(&hud.moment, unit.id).is_some() && !unit.is_deep(scenario)
        || in_view
            && (scenario.team(unit.id) == side
                || !unit.is_deep(scenario)
                || hud.seat.is_none()
                || world.living().any(has_it))
}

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

pub fn draw(canvas: &Canvas, hud: &Hud) {
    bombs(canvas, hud);
    let moment = &hud.moment;
    let distance_m = |unit: &Unit| unit.position.distance(hud.camera.position);
    let earlier_self = |unit: &Unit| {
        let piloting = (moment.scenario.team(unit.id) == Team::Blue || moment.scenario.is_duel())
            .then(|| moment.battle.piloting(unit.id));
        piloting.filter(|&it| it != Piloting::Auto || moment.world.appointment(unit.id).is_some())
    };
    let is_at_hand = |unit: &Unit| hud.seat.is_none() || distance_m(unit) < MARKED_M;
    let mut marked: Vec<_> = (moment
        .world
        .living()
        .filter(|unit| Some(unit.id) != hud.seat && !moment.scenario.is_gate(unit.id)))
    .map(|unit| (unit, earlier_self(unit), objective_goal(moment, unit.id)))
    .filter(|(unit, piloting, goal)| {
        piloting.is_some() || (goal.is_some() || is_at_hand(unit)) && is_known(hud, unit)
    })
    .collect();
    marked.sort_by_key(|(unit, piloting, goal)| {
        (piloting.is_none(), goal.is_none(), distance_m(unit) as u32)
    });

    let mut captions = Captions::new(canvas);
    history::deals(&mut captions, hud);
    hud.pointed_at.into_iter().for_each(|named| point_out(&mut captions, hud, named));
    turns::mark(&mut captions, hud);
    cargo::mark(&mut captions, hud);
    time::mark(&mut captions, hud);
    history::names(&mut captions, hud);
    places(&mut captions, hud);
    let mut named_objectives = Vec::new();
    for (unit, piloting, goal) in marked.into_iter().take(MOST_MARKED) {
        let (placement, position) =
            (moment.scenario.placement(unit.id), moment.pose(unit).position);
        // Only the nearest unit of each objective is named and pointed to.
        let objective = objective_of(moment, unit.id);
        let leads = objective.is_some() && !named_objectives.contains(&objective);
        named_objectives.push(objective);
        if !leads && piloting.is_none() && !is_at_hand(unit) {
            continue;
        }
        let (caption, colour) = match (piloting, goal) {
            (Some(piloting), _) => {
                let (tag, colour) = match moment.world.appointment(unit.id) {
                    Some(trip) => (format!("you, until {}", trip.departs), theme::LILAC),
                    None => pilot_tag(moment.battle, piloting),
                };
                (Some(format!("{}: {tag}", placement.label)), colour)
            }
            (None, Some(goal)) => (
                leads.then(|| {
                    let shield = if moment.world.has_shield(moment.scenario, unit.id) {
                        " (shielded)"
                    } else {
                        ""
                    };
                    captions.with_distance(&(placement.label.clone() + shield), position)
                }),
                if goal == Goal::Destroy { GOLD } else { BLUE },
            ),
            (None, None) => (None, theme::team(placement.team)),
        };

        // What is pointed out is named there, unless it is an earlier self.
        let is_named = hud.pointed_at == Some(Named::Unit(unit.id));
        let caption = caption
            .filter(|_| !is_named || piloting.is_some() && captions.on_screen(position).is_some());
        let Some(at) = captions.on_screen(position) else {
            if let Some(caption) = caption {
                captions.point_off_screen(position, &caption, colour);
            }
            continue;
        };
        let size = canvas.apparent(position, moment.scenario.kind(unit.id).radius_m);
        let top = at - vec2(0.0, size * 0.8 + 10.0);
        let seen = moment.scenario.terrain.in_sight(hud.camera.position, position);
        let faded = colour.gamma_multiply(if seen { 1.0 } else { 0.45 });
        match placement.team {
            Team::Red => canvas.diamond(top, 6.0, faded),
            Team::Blue => canvas.dot(top, 4.0, faded),
        }
        let hurt = unit.health < placement.health && (seen || goal.is_some());
        if hurt {
            let size = if goal.is_some() { vec2(56.0, 6.0) } else { vec2(28.0, 3.0) };
            let health = f32::from(unit.health) / f32::from(placement.health);
            canvas.bar(Rect::from_center_size(top - vec2(0.0, 11.0), size), health, faded);
        }
        if let Some(caption) = caption {
            captions.write(top - vec2(0.0, if hurt { 18.0 } else { 10.0 }), &caption, colour);
        }
    }
}

/// A place that there is a reason to go to is gold, and pointed to.
fn places(captions: &mut Captions, hud: &Hud) {
    let Moment { scenario, world, .. } = hud.moment;
    for (n, Place { name, at }) in scenario.places.iter().enumerate() {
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
        } else if let Some(at) = captions.on_screen(position)
            && (hud.seat.is_none() || at.distance(captions.canvas.screen.center()) > SIGHTS)
            && scenario.terrain.in_sight(hud.camera.position, position)
        {
            captions.write(at - vec2(0.0, 6.0), name, theme::DIM);
        }
    }
}

/// A ring that closes on what the coaching speaks of.
fn point_out(captions: &mut Captions, hud: &Hud, named: Named) {
    let Moment { scenario, world, .. } = hud.moment;
    let name = match named {
        Named::Unit(id) if !world[id].is_alive() || hud.seat == Some(id) => return,
        Named::Unit(id) => &scenario.placement(id).label,
        Named::Thing(id) => &scenario.thing(id).label,
        Named::Place(n) => &scenario.places[n].name,
        Named::Wormhole(n) => &scenario.time.wormholes[n].name,
    };
    let shield = if named.unit().is_some_and(|id| world.has_shield(scenario, id)) {
        " (shielded)"
    } else {
        ""
    };
    let position = named
        .unit()
        .map_or(named.position(scenario, world), |id| hud.moment.pose(&world[id]).position);
    let caption = captions.with_distance(&(capitalised(name) + shield), position);
    match captions.on_screen(position) {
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
