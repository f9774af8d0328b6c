//! Motion paths, and the routes that other vehicles' takes are about to fly.

use egui::{Color32, Stroke};
use glam::Vec3Swizzles;

use super::Hud;
use crate::sim::{TICKS_PER_SECOND, forward};
use crate::ui::canvas::Canvas;
use crate::ui::theme::{self, INK};
use crate::view::{PathPoint, motion_path, route_ahead};

/// Only the vehicles nearest the camera get a path, or a big battle would be all lines.
const MOST_PATHS: usize = 14;
const TICK_LENGTH_M: f32 = 7.0;

pub fn draw(canvas: &Canvas, hud: &Hud) {
    let (moment, now) = (&hud.moment, hud.moment.world.tick);
    for take in moment.battle.history().tracks.winning_at(now) {
        if Some(take.unit) != hud.seat && moment.world[take.unit].is_alive() {
            let Some((number, _)) = moment.battle.take_at(take.unit, now) else { continue };
            let colour = theme::take(moment.battle, number);
            let dots = route_ahead(moment, take).filter_map(|point| canvas.project(point));
            dots.for_each(|at| canvas.dot(at, 2.0, colour));
        }
    }
    if !hud.paths {
        return;
    }
    let mut vehicles: Vec<_> = moment
        .world
        .units
        .iter()
        .filter(|unit| moment.scenario.kind(unit.id).is_vehicle())
        .collect();
    vehicles.sort_by_key(|unit| {
        (Some(unit.id) != hud.seat, unit.position.distance(hud.camera.position) as u32)
    });
    for unit in vehicles.into_iter().take(MOST_PATHS) {
        let colour = if Some(unit.id) == hud.seat {
            INK
        } else {
            theme::team(moment.scenario.team(unit.id))
        };
        for life in motion_path(moment, unit.id) {
            // The future part of the path is fainter than the past.
            let split = life.partition_point(|point| point.tick <= now);
            path(canvas, &life[..split], colour);
            path(canvas, &life[split.saturating_sub(1)..], colour.gamma_multiply(0.55));
        }
    }
}

/// A line, with an arrowhead each second that lies level and points the way the vehicle faced.
fn path(canvas: &Canvas, points: &[PathPoint], colour: Color32) {
    let stroke = Stroke::new(2.0, colour);
    for mut run in canvas.runs(points.iter().map(|point| point.position), 600.0) {
        run.dedup_by(|a, b| a.distance(*b) < 4.0);
        canvas.line(run, stroke);
    }
    for point in points.iter().filter(|point| point.tick.0.is_multiple_of(TICKS_PER_SECOND)) {
        let ahead = forward(point.heading) * TICK_LENGTH_M;
        let corners =
            [ahead.perp() * 0.6 - ahead * 0.5, ahead * 0.5, ahead.perp() * -0.6 - ahead * 0.5];
        let corners =
            corners.map(|corner| canvas.project(point.position + corner.extend(0.0).xzy()));
        if let [Some(left), Some(tip), Some(right)] = corners
            && (3.0..120.0).contains(&left.distance(right).max(left.distance(tip)))
        {
            canvas.line_segment([left, tip], stroke);
            canvas.line_segment([tip, right], stroke);
        }
    }
}
