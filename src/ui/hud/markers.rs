//! Marks on friends, enemies and objectives, and arrows to those that matter when off screen.
//! Friends get a round mark and enemies a diamond, so that colour is never the only sign.

use egui::{Align2, Color32, Pos2, Rect, Stroke, vec2};
use glam::{Vec3, Vec3Swizzles};

use super::{Hud, pilot_tag};
use crate::battle::Piloting;
use crate::sim::{Goal, Place, Progress, Team, Unit, UnitId, blast_share, senses};
use crate::ui::canvas::Canvas;
use crate::ui::theme::{self, BLUE, GOLD, RED};
use crate::view::Moment;

/// Beyond this, only earlier selves and the nearest unit of each objective are marked.
const MARKED_M: f32 = 850.0;
const MOST_MARKED: usize = 40;

pub fn objective_goal(moment: &Moment, id: UnitId) -> Option<Goal> {
    moment
        .scenario
        .objectives
        .iter()
        .find(|objective| objective.goal != Goal::Reach && objective.units.contains(&id))
        .map(|o| o.goal)
}

/// A deep submarine shows only while a friendly sonar has it. From under water, only hulls show.
pub fn is_known(hud: &Hud, unit: &Unit) -> bool {
    let Moment { scenario, world, .. } = hud.moment;
    let has_it = |friend: &Unit| {
        scenario.team(friend.id) == Team::Blue
            && senses::has_clear_line(scenario, world.tick, friend, unit)
    };
    let in_view = !hud.camera.is_submerged() || scenario.kind(unit.id).motion.floats();
    objective_goal(&hud.moment, unit.id).is_some() && !unit.is_deep(scenario)
        || in_view
            && (scenario.team(unit.id) == Team::Blue
                || !unit.is_deep(scenario)
                || hud.seat.is_none()
                || world.living().any(has_it))
}

/// Each of the team's bombs, in red while an enemy is well within its blast.
fn bombs(canvas: &Canvas, hud: &Hud) {
    let Moment { scenario, world, .. } = hud.moment;
    for bomb in world.armed_bombs(scenario, Team::Blue) {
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

/// Writes captions where they do not cover each other. The first to ask wins.
struct Captions<'a> {
    canvas: &'a Canvas,
    taken: Vec<Rect>,
}

impl Captions<'_> {
    /// Returns whether there was room.
    fn write(&mut self, at: Pos2, text: &str, colour: Color32) -> bool {
        let rect =
            Align2::CENTER_BOTTOM.anchor_size(at, vec2(text.chars().count() as f32 * 6.4, 16.0));
        let room = !self.taken.iter().any(|other| other.intersects(rect));
        if room {
            self.canvas.on_plate(vec2(5.0, 1.0), || {
                self.canvas.label(at, Align2::CENTER_BOTTOM, text, 12.0, colour)
            });
            self.taken.push(rect.expand2(vec2(5.0, 1.0)));
        }
        room
    }
}

pub fn draw(canvas: &Canvas, hud: &Hud) {
    bombs(canvas, hud);
    let moment = &hud.moment;
    let distance_m = |unit: &Unit| unit.position.distance(hud.camera.position);
    let earlier_self = |unit: &Unit| {
        let piloting =
            (moment.scenario.team(unit.id) == Team::Blue).then(|| moment.battle.piloting(unit.id));
        piloting.filter(|&piloting| piloting != Piloting::Auto)
    };
    let mut marked: Vec<_> = (moment.world.living().filter(|unit| Some(unit.id) != hud.seat))
        .map(|unit| (unit, earlier_self(unit), objective_goal(moment, unit.id)))
        .filter(|(unit, piloting, goal)| {
            piloting.is_some()
                || (goal.is_some() || distance_m(unit) < MARKED_M) && is_known(hud, unit)
        })
        .collect();
    marked.sort_by_key(|(unit, piloting, goal)| {
        (piloting.is_none(), goal.is_none(), distance_m(unit) as u32)
    });

    let mut captions = Captions { canvas, taken: Vec::new() };
    places(&mut captions, hud);
    let mut named_objectives = Vec::new();
    for (unit, piloting, goal) in marked.into_iter().take(MOST_MARKED) {
        let (placement, position) =
            (moment.scenario.placement(unit.id), moment.pose(unit).position);
        // Only the nearest unit of each objective is named and pointed to.
        let objective = moment
            .scenario
            .objectives
            .iter()
            .position(|o| o.goal != Goal::Reach && o.units.contains(&unit.id));
        let leads = objective.is_some() && !named_objectives.contains(&objective);
        named_objectives.push(objective);
        if !leads && piloting.is_none() && distance_m(unit) > MARKED_M {
            continue;
        }
        let (caption, colour) = match (piloting, goal) {
            (Some(piloting), _) => {
                let (tag, colour) = pilot_tag(piloting);
                (Some(format!("{}: {tag}", placement.label)), colour)
            }
            (None, Some(goal)) => (
                leads.then(|| {
                    format!("{} {:.0} m", placement.label, (distance_m(unit) / 10.0).round() * 10.0)
                }),
                if goal == Goal::Destroy { GOLD } else { BLUE },
            ),
            (None, None) => (None, theme::team(placement.team)),
        };

        let Some(at) = canvas.project(position).filter(|at| canvas.screen.contains(*at)) else {
            if let Some(caption) = caption {
                point_off_screen(&mut captions, position, &caption, colour);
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
            let health = f32::from(unit.health) / f32::from(placement.health);
            canvas.bar(
                Rect::from_center_size(top - vec2(0.0, 11.0), vec2(28.0, 3.0)),
                health,
                faded,
            );
        }
        if let Some(caption) = caption {
            captions.write(top - vec2(0.0, if hurt { 16.0 } else { 10.0 }), &caption, colour);
        }
    }
}

/// A place that has yet to be reached is gold, and pointed to.
fn places(captions: &mut Captions, hud: &Hud) {
    let (Moment { scenario, world, .. }, canvas) = (hud.moment, captions.canvas);
    for Place { name, at } in &scenario.places {
        let mut objectives = scenario.objectives.iter().zip(&world.objectives);
        let is_goal = objectives.any(|(objective, &progress)| {
            objective.place == Some(*at) && progress == Progress::Open
        });
        let position = at.extend(scenario.terrain.surface(*at) + 12.0).xzy();
        let far = format!(
            "{name} {:.0} m",
            (position.distance(hud.camera.position) / 10.0).round() * 10.0
        );
        match canvas.project(position).filter(|at| canvas.screen.contains(*at)) {
            Some(at) if is_goal => {
                canvas.arrow(at + vec2(0.0, 9.0), egui::Vec2::DOWN, 6.0, GOLD);
                captions.write(at, &far, GOLD);
            }
            Some(at) => drop(captions.write(at, name, theme::DIM)),
            None if is_goal => point_off_screen(captions, position, &far, GOLD),
            None => {}
        }
    }
}

/// An arrow on an oval round the middle of the screen, moved up or down if its place is taken.
fn point_off_screen(captions: &mut Captions, position: Vec3, caption: &str, colour: Color32) {
    let canvas = captions.canvas;
    let local = canvas.camera.local(position);
    // Something straight behind is reached by turning, not by looking up or down.
    let towards = vec2(local.x + local.z.max(0.0).copysign(local.x), -local.y).normalized();
    let at = canvas.screen.center() + towards * canvas.screen.size() * vec2(0.39, 0.26);
    let mut places = [0.0, 46.0, -46.0, 92.0].into_iter().map(|down| at + vec2(0.0, down));
    if let Some(at) = places.find(|&at| captions.write(at - vec2(0.0, 13.0), caption, colour)) {
        canvas.arrow(at, towards, 10.0, colour);
        captions.taken.push(Rect::from_center_size(at, vec2(20.0, 20.0)));
    }
}
