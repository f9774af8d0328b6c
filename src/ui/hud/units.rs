//! Marks on friends, enemies and objectives, and arrows to those that matter when off screen.

use std::collections::BTreeSet;

use egui::{Color32, Pos2, Rect, vec2};

use super::captions::{Captions, around};
use super::{Hud, pilot_tag};
use crate::battle::Piloting;
use crate::sim::{Goal, Named, Progress, Unit, UnitId, senses};
use crate::ui::canvas::Canvas;
use crate::ui::theme::{self, BLUE, GOLD};
use crate::view::{Moment, ramp};

/// Beyond this, only earlier selves and one unit of each objective are marked.
const MARKED_M: f32 = 850.0;
const MOST_MARKED: usize = 40;
/// A unit's mark fades out between these radii on the screen, as the unit itself becomes plain.
const SMALL: f32 = 10.0;
const LARGE: f32 = 14.0;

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

/// Whether the HUD may mark a unit. A deep submarine shows only while a friendly sonar detects it.
/// From under water, only hulls show.
pub fn is_known(hud: &Hud, unit: &Unit) -> bool {
    let Moment { scenario, world, .. } = hud.moment;
    let side = hud.moment.battle.side();
    let has_it = |friend: &Unit| {
        scenario.team(friend.id) == side && senses::has_clear_line(scenario, world, friend, unit)
    };
    let in_view = !hud.camera.is_submerged() || scenario.kind(unit.id).motion.floats();
    objective_goal(&hud.moment, unit.id).is_some() && !unit.is_deep(scenario)
        || in_view
            && (scenario.team(unit.id) == side
                || !unit.is_deep(scenario)
                || hud.seat.is_none()
                || world.living().any(has_it))
}

/// From 1 for a radius on the screen that needs a mark, to 0 for one that needs none.
pub fn smallness(radius: f32) -> f32 {
    1.0 - ramp(radius, SMALL, LARGE)
}

pub fn name_of(&Moment { scenario, world, .. }: &Moment, id: UnitId) -> String {
    let shield = if world.has_shield(scenario, id) { " (shielded)" } else { "" };
    scenario.placement(id).label.clone() + shield
}

/// The units that other vehicles' takes have yet to shoot at.
fn claimed_targets(hud: &Hud) -> BTreeSet<UnitId> {
    let Moment { battle, world, .. } = hud.moment;
    let takes = battle.history().tracks.winning_at(world.tick).into_iter();
    let others = takes.filter(|take| Some(take.unit) != hud.seat && world[take.unit].is_alive());
    others.flat_map(|take| take.targets_from(world.tick)).collect()
}

pub fn mark(captions: &Captions, hud: &Hud) {
    let moment = &hud.moment;
    let distance_m = |unit: &Unit| unit.position.distance(hud.camera.position);
    let earlier_self = |unit: &Unit| {
        let piloting = moment
            .scenario
            .player_teams
            .contains(&moment.scenario.team(unit.id))
            .then(|| moment.battle.piloting(unit.id));
        piloting
            .filter(|&it| it != Piloting::Auto || moment.world.pending_departure(unit.id).is_some())
    };
    let is_at_hand = |unit: &Unit| hud.seat.is_none() || distance_m(unit) < MARKED_M;
    let mut marked: Vec<_> = (moment
        .world
        .living()
        .filter(|unit| Some(unit.id) != hud.seat && !moment.scenario.is_gate(unit.id))
        // A swarm and a boss are plain to see, and a mark on each piece would hide them.
        .filter(|unit| !moment.scenario.is_drone(unit.id) && !moment.scenario.is_frame(unit.id)))
    .map(|unit| (unit, earlier_self(unit), objective_goal(moment, unit.id)))
    .filter(|(unit, piloting, goal)| {
        piloting.is_some() || (goal.is_some() || is_at_hand(unit)) && is_known(hud, unit)
    })
    .collect();
    let claimed_targets = claimed_targets(hud);
    marked.sort_by_key(|(unit, piloting, goal)| {
        let is_seen_to = *goal == Some(Goal::Destroy) && claimed_targets.contains(&unit.id);
        (piloting.is_none(), goal.is_none(), is_seen_to, distance_m(unit) as u32)
    });

    let pointed_at = hud.pointed_at.and_then(Named::unit).filter(|&id| moment.world[id].is_alive());
    let mut named_objectives = vec![pointed_at.and_then(|id| objective_of(moment, id))];
    let mut names = Vec::new();
    for (unit, piloting, goal) in marked.into_iter().take(MOST_MARKED) {
        let placement = moment.scenario.placement(unit.id);
        let position = moment.pose(unit).position;
        // One unit of each objective is named and pointed to: the nearest that no take will shoot
        // at.
        let objective = objective_of(moment, unit.id);
        let leads = objective.is_some() && !named_objectives.contains(&objective);
        named_objectives.push(objective);
        if !leads && piloting.is_none() && !is_at_hand(unit) {
            continue;
        }
        let (caption, colour) = match (piloting, goal) {
            (Some(piloting), _) => {
                let (tag, colour) = match moment.world.pending_departure(unit.id) {
                    Some(warp) => {
                        let take = moment.battle.take_at(unit.id, moment.world.tick);
                        let colour = take.map(|(number, _)| theme::take(moment.battle, number));
                        (format!("you, until {}", warp.departs), colour.unwrap_or(theme::LILAC))
                    }
                    None => pilot_tag(hud, piloting),
                };
                (Some(format!("{}: {tag}", placement.label)), colour)
            }
            (None, Some(goal)) => (
                leads.then(|| captions.with_distance(&name_of(moment, unit.id), position)),
                if goal == Goal::Destroy { GOLD } else { BLUE },
            ),
            (None, None) => (None, theme::team(placement.team)),
        };

        // The coaching's ring names its own unit, so that caption is dropped unless it is an
        // earlier self's.
        let is_named = pointed_at == Some(unit.id);
        let caption = caption
            .filter(|_| !is_named || piloting.is_some() && captions.in_view(position).is_some());
        // In a fight an earlier self is known by its colour, and a large unit by its shape.
        let is_quiet = captions.canvas.is_quiet();
        let is_worded = !is_quiet || piloting.is_none();
        let Some(at) = captions.in_view(position) else {
            if caption.is_some() {
                captions.point_off_screen(
                    position,
                    caption.as_deref().filter(|_| is_worded),
                    colour,
                );
            }
            continue;
        };
        let radius = captions.canvas.apparent(position, moment.scenario.kind(unit.id).radius_m);
        let is_seen = moment.ground().in_sight(hud.camera.position, position);
        let is_plain = is_seen && piloting.is_none() && hud.seat.is_some();
        let strength = if is_plain { smallness(radius) } else { 1.0 };
        let sign = Sign { at, radius, colour, strength, is_seen };
        let bounds = sign.draw(captions.canvas, hud, unit);
        let caption = caption.filter(|_| is_worded && !(is_quiet && strength == 0.0));
        names.extend(caption.map(|caption| (bounds, caption, colour)));
    }
    // Names are written after all the signs, so that no sign covers a name.
    for (bounds, caption, colour) in names {
        captions.write(bounds, &caption, colour);
    }
}

/// What is drawn over a unit: its team's mark and, once it is hurt, a thin health bar.
struct Sign {
    /// The unit's place and radius on the screen.
    at: Pos2,
    radius: f32,
    colour: Color32,
    /// The opacity of the mark.
    strength: f32,
    is_seen: bool,
}

impl Sign {
    /// Returns the bounds of the unit and its sign together.
    fn draw(&self, canvas: &Canvas, hud: &Hud, unit: &Unit) -> Rect {
        let placement = hud.moment.scenario.placement(unit.id);
        let is_objective = objective_of(&hud.moment, unit.id).is_some();
        let colour = self.colour.gamma_multiply(if self.is_seen { 1.0 } else { 0.45 });
        let body = around(self.at, self.radius);
        // A model is lower than its sphere, which shows from close by.
        let bar = self.at - vec2(0.0, self.radius.min(15.0 + self.radius * 0.6) + 6.0);
        let ghost_harm = hud.moment.world.ghost_harm(unit.id).min(unit.health);
        if (unit.health < placement.health || ghost_harm > 0) && (self.is_seen || is_objective) {
            // The bar shrinks with distance, or the bars of a far group would pile up.
            let size = vec2((self.radius * 2.0).clamp(22.0, 64.0), 3.0);
            let bounds = Rect::from_center_size(bar, size);
            let share = |health: u16| f32::from(health) / f32::from(placement.health);
            canvas.bar(bounds, share(unit.health), colour);
            let [left, right] = [unit.health - ghost_harm, unit.health]
                .map(|health| bounds.left() + bounds.width() * share(health));
            canvas.rect_filled(bounds.with_min_x(left).with_max_x(right), 1, theme::PALE);
        }
        if self.strength == 0.0 {
            return body | around(bar, 2.0);
        }
        let mark = bar - vec2(0.0, 9.0);
        canvas.faded(self.strength).team_mark(mark, 4.2, placement.team, colour);
        body | around(mark, 6.0)
    }
}
