//! The round map in the corner: a radar, or under water a sonar.

use egui::{Pos2, Stroke, Vec2, vec2};
use glam::{Vec3, Vec3Swizzles};

use super::captions::around;
use super::instruments::EDGE;
use super::units::{is_known, objective_goal};
use super::{Hud, cargo};
use crate::ground::Ground;
use crate::sim::{Goal, bearing, forward};
use crate::ui::canvas::Canvas;
use crate::ui::symbols;
use crate::ui::theme::{self, DIM, GOLD, GREEN, INK};
use crate::view::{SONAR_VIEW_M, ping_share};

const RADIUS: f32 = 54.0;
const RANGE_M: f32 = 1000.0;

pub fn draw(canvas: &Canvas, hud: &Hud) {
    let (scenario, world) = (hud.moment.scenario, hud.moment.world);
    let centre = canvas.screen.right_bottom() - Vec2::splat(RADIUS + EDGE);
    canvas.reserve(around(centre, RADIUS));
    let origin = hud.camera.position.xz();
    let ahead = forward(bearing(hud.camera.ahead().xz()));
    let turned = |offset: glam::Vec2| vec2(offset.dot(ahead.perp()), -offset.dot(ahead));
    let place = |at: Vec3| turned(at.xz() - origin) * (RADIUS / RANGE_M);
    let within_rim = |offset: Vec2| centre + offset * (RADIUS / offset.length()).min(1.0);
    canvas.circle(centre, RADIUS, theme::plate(), Stroke::new(1.0, DIM.gamma_multiply(0.6)));

    canvas.add(land(hud.moment.ground(), origin, |out| centre + turned(out) * RADIUS));
    canvas.circle_stroke(centre, RADIUS * 0.5, Stroke::new(1.0, DIM.gamma_multiply(0.25)));
    let north = turned(glam::Vec2::NEG_Y);
    canvas.arrow(centre + north * (RADIUS - 4.0), north, 4.0, DIM);

    if hud.camera.is_submerged() {
        let share = ping_share(hud.moment.seconds());
        let ring = Stroke::new(2.0, GREEN.gamma_multiply(1.0 - share * 0.8));
        canvas.circle_stroke(centre, share * RADIUS * SONAR_VIEW_M / RANGE_M, ring);
    }

    for offset in world.tokens_left(scenario).map(|token| place(token.at)) {
        if offset.length() <= RADIUS {
            symbols::token(canvas, centre + offset, 3.0);
        }
    }
    for wormhole in scenario.time.wormholes.iter().filter(|it| it.open.contains(&world.tick)) {
        let offset = place(wormhole.at);
        // A wormhole that can be entered is worth finding from afar, so it stays on the rim.
        if offset.length() <= RADIUS || !wormhole.only_shows {
            let at = within_rim(offset);
            symbols::entrance(canvas, at, 4.5, wormhole.only_shows);
        }
    }
    for (point, &holder) in scenario.points.iter().zip(&world.points) {
        let offset = place(point.at.extend(0.0).xzy());
        let at = within_rim(offset);
        canvas.circle_stroke(at, 7.0, Stroke::new(1.2, holder.map_or(DIM, theme::team)));
        symbols::holder(canvas, at, 2.0, holder);
    }
    for unit in world.living().filter(|unit| Some(unit.id) != hud.seat) {
        let offset = place(unit.position);
        let goal = objective_goal(&hud.moment, unit.id);
        if offset.length() > RADIUS && goal.is_none() || !is_known(hud, unit) {
            continue;
        }
        let team = scenario.team(unit.id);
        let take = || hud.moment.battle.take_at(unit.id, world.tick).map(|(number, _)| number);
        let colour = match scenario.player_teams.contains(&team).then(take).flatten() {
            Some(number) => theme::take(hud.moment.battle, number),
            None if goal == Some(Goal::Destroy) => GOLD,
            None => theme::team(team),
        };
        canvas.team_mark(within_rim(offset), 2.6, team, colour);
    }
    for thing in cargo::uncollected(&hud.moment).filter(|&id| cargo::is_wanted(&hud.moment, id)) {
        let offset = place(world[thing].position);
        canvas.square(within_rim(offset), 3.0, GREEN);
    }
    let (at, facing) = hud
        .vehicle()
        .map_or((Vec2::ZERO, ahead), |unit| (place(unit.position), forward(unit.heading)));
    canvas.arrow(centre + at, turned(facing), 6.0, INK);
}

/// A disc of rings whose corners are tinted where they fall on land. `place` takes shares of the
/// range.
fn land(ground: Ground, origin: glam::Vec2, place: impl Fn(glam::Vec2) -> Pos2) -> egui::Mesh {
    const RINGS: u32 = 12;
    const SPOKES: u32 = 48;
    let mut land = egui::Mesh::default();
    for (ring, spoke) in (0..=RINGS).flat_map(|ring| (0..SPOKES).map(move |spoke| (ring, spoke))) {
        let out = forward(spoke as f32 / SPOKES as f32 * std::f32::consts::TAU) * ring as f32
            / RINGS as f32;
        let at = origin + out * RANGE_M;
        let shore_m = ground.terrain.shore_distance(at);
        let is_flooded = ground.is_dug(Vec3::new(at.x, -10.0, at.y));
        let dry = if is_flooded { 0.0 } else { (0.5 - shore_m / 60.0).clamp(0.0, 1.0) };
        land.colored_vertex(place(out), GREEN.gamma_multiply(dry * 0.28));
        let [here, next] = [spoke, (spoke + 1) % SPOKES].map(|spoke| ring * SPOKES + spoke);
        // Open sea is left out, as a software renderer pays for every triangle.
        if ring < RINGS && shore_m < RANGE_M / 6.0 {
            land.add_triangle(here, next, here + SPOKES);
            land.add_triangle(next, next + SPOKES, here + SPOKES);
        }
    }
    land
}
