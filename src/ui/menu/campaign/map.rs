//! A briefing's map: the ground where the action is, and what is known to be on it.

use std::collections::BTreeSet;

use egui::{Align2, Color32, FontId, Pos2, Rect, Shape, Stroke, StrokeKind, Ui, vec2};
use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::sim::{Goal, Scenario, ThingPlacement, Tick, UnitId};
use crate::ui::canvas::{Canvas, capitalised};
use crate::ui::chart::{self, Chart};
use crate::ui::symbols::{self, BADGE_RADIUS, Symbol};
use crate::ui::theme::{self, ADJUSTED, AUTO, DIM, GOLD, INK, NIGHT, ROUNDING};

const PIXELS: f32 = 800.0;
const LEGEND_HEIGHT: f32 = 28.0;
/// The room left round the outermost units for their names.
const MARGIN: egui::Vec2 = vec2(64.0, 44.0);
const GRID_M: f32 = 500.0;
const SYMBOL_RADIUS: f32 = 9.0;
/// Targets of one objective that are nearer together than this on the screen share a frame.
const CLUSTER: f32 = 44.0;

pub struct Map {
    /// The units that are present when the player arrives, and still where the mission put them.
    known: Vec<UnitId>,
    /// The cached chart, with the size that it was made for.
    chart: Option<(egui::Vec2, Chart)>,
}

/// The map as it is being drawn, with the room that signs and names have taken.
struct Sheet<'a> {
    canvas: Canvas,
    scenario: &'a Scenario,
    place: &'a dyn Fn(Vec2) -> Pos2,
    taken: Vec<Rect>,
}

impl Map {
    pub fn new(scenario: &Scenario) -> Self {
        let is_known = |&id: &UnitId| {
            let has_moved = scenario.opening > Tick::START && scenario.kind(id).is_vehicle();
            !scenario.placement(id).is_reserve() && (scenario.is_in_squad(id) || !has_moved)
        };
        let known = scenario.ids().filter(is_known);
        Self { known: known.collect(), chart: None }
    }

    pub fn show(&mut self, ui: &Ui, frame: Rect, scenario: &Scenario) {
        let (frame, legend) = frame.split_top_bottom_at_y(frame.bottom() - LEGEND_HEIGHT);
        let (Self { known, chart }, size) = (self, frame.size());
        chart.take_if(|(made_for, _)| (*made_for - size).length() > 1.0);
        let (_, chart) = chart.get_or_insert_with(|| (size, survey(ui, scenario, known, size)));
        let place = chart.paint(ui, frame);
        let canvas = Canvas::flat(ui.painter().with_clip_rect(frame));
        // The ground is dimmed, so that the signs stand out from sand and shallows.
        canvas.rect_filled(frame, ROUNDING, NIGHT.gamma_multiply(0.22));
        let mut sheet = Sheet { canvas, scenario, place: &place, taken: Vec::new() };
        sheet.grid(chart.scale(frame) * GRID_M);
        known.iter().for_each(|&id| sheet.route(id));
        sheet.wormholes_and_tokens();
        known.iter().for_each(|&id| sheet.unit(id));
        let things = sheet.things(known);
        sheet.objectives(known, &things);
        sheet.names(known, &things);
        sheet.canvas.rect_stroke(frame, ROUNDING, Stroke::new(1.0, AUTO), StrokeKind::Inside);

        let mut at = legend.left_center() + vec2(12.0, 5.0);
        for symbol in known.iter().map(|&id| Symbol::of(scenario, id)).collect::<BTreeSet<_>>() {
            symbol.paint(ui.painter(), at, 0.0, DIM);
            let (start, font) = (at + vec2(12.0, 0.0), FontId::proportional(12.5));
            let name = ui.painter().text(start, Align2::LEFT_CENTER, symbol.name(), font, DIM);
            at.x = name.right() + 18.0;
        }
    }
}

/// Whether the briefing knows where a thing is.
fn is_charted(thing: &ThingPlacement, known: &[UnitId]) -> bool {
    thing.echo_of.is_none()
        && !thing.hidden
        && !thing.traded
        && thing.held_by.is_none_or(|id| known.contains(&id))
}

fn survey(ui: &Ui, scenario: &Scenario, known: &[UnitId], size: egui::Vec2) -> Chart {
    let units = known.iter().map(|&id| scenario.placement(id));
    let spots = units.flat_map(|unit| unit.route.iter().copied().chain([unit.position.xz()]));
    let spots = spots.chain(scenario.places.iter().map(|place| place.at));
    let things = scenario.things.iter().filter(|thing| is_charted(thing, known));
    let spots = spots.chain(things.map(|thing| thing.at));
    let entrances = scenario.time.wormholes.iter().flat_map(|it| [it.at, it.to]);
    let tokens = scenario.time.tokens.iter().map(|token| token.at);
    let spots = spots.chain(entrances.chain(tokens).map(|at| at.xz()));
    let (centre, metres) = chart::framing(spots, size - MARGIN * 2.0).unwrap_or((Vec2::ZERO, 4.0));
    let size_m = Vec2::new(size.x, size.y) * metres;
    Chart::of_part(ui.ctx(), scenario.terrain.map(), centre, size_m, PIXELS)
}

impl Sheet<'_> {
    fn spot(&self, id: UnitId) -> Pos2 {
        (self.place)(self.scenario.placement(id).position.xz())
    }

    /// Draws the grid, the scale bar and the north arrow.
    fn grid(&mut self, pitch: f32) {
        let (canvas, frame) = (&self.canvas, self.canvas.screen);
        let origin = frame.left_bottom() + vec2(16.0, -14.0);
        let faint = INK.gamma_multiply(0.09);
        for n in 0..=(frame.size().max_elem() / pitch) as u32 {
            canvas.vline(origin.x + n as f32 * pitch, frame.y_range(), Stroke::new(1.0, faint));
            canvas.hline(frame.x_range(), origin.y - n as f32 * pitch, Stroke::new(1.0, faint));
        }
        let bar = [(0.0, -4.0), (0.0, 0.0), (pitch, 0.0), (pitch, -4.0)];
        canvas.stroke(&bar.map(|(x, y)| origin + vec2(x, y)), 1.2, DIM);
        let middle = origin + vec2(pitch * 0.5, -2.0);
        let north = frame.right_top() + vec2(-20.0, 18.0);
        canvas.arrow(north, egui::Vec2::UP, 7.0, DIM);
        self.taken.extend([
            canvas.label(middle, Align2::CENTER_BOTTOM, format!("{GRID_M} m"), 11.0, DIM),
            canvas.label(north + vec2(0.0, 7.0), Align2::CENTER_TOP, "N", 12.0, DIM),
        ]);
    }

    /// A raid or a convoy is a solid arrow, a patrol a dashed one, and a gate a bar.
    fn route(&self, id: UnitId) {
        let unit = self.scenario.placement(id);
        if self.scenario.is_gate(id) {
            let ends = self.scenario.span(id).map(self.place);
            self.canvas.stroke(&ends, 4.0, theme::team(unit.team));
            self.canvas.extend(Shape::dashed_line(&ends, Stroke::new(4.0, INK), 3.0, 4.0));
            return;
        }
        let legs = unit.route.iter().map(|&at| (self.place)(at));
        let prey = unit.raids.map(|prey| self.spot(prey));
        let mut points: Vec<_> = [self.spot(id)].into_iter().chain(legs).chain(prey).collect();
        points.dedup_by(|a, b| a.distance(*b) < SYMBOL_RADIUS);
        let [.., before, end] = &mut points[..] else { return };
        let towards = (*end - *before).normalized();
        let colour = theme::team(unit.team);
        if prey.is_some() {
            *end -= towards * (SYMBOL_RADIUS * 3.0).min(end.distance(*before) * 0.8);
        }
        let (tip, pen) = (*end, Stroke::new(1.6, colour.gamma_multiply(0.75)));
        match prey.is_some() || unit.convoy {
            true => _ = self.canvas.line(points, pen),
            false => self.canvas.extend(Shape::dashed_line(&points, pen, 6.0, 4.0)),
        }
        self.canvas.arrow(tip, towards, 5.0, colour);
    }

    fn wormholes_and_tokens(&mut self) {
        for wormhole in &self.scenario.time.wormholes {
            let [at, to] = [wormhole.at, wormhole.to].map(|end| (self.place)(end.xz()));
            if at.distance(to) > SYMBOL_RADIUS * 2.0 {
                let pen = Stroke::new(1.4, ADJUSTED);
                self.canvas.extend(Shape::dashed_line(&[at, to], pen, 2.0, 4.0));
                symbols::far_side(&self.canvas, to);
            }
            symbols::entrance(&self.canvas, at, SYMBOL_RADIUS, wormhole.only_shows);
            self.taken.extend([at, to].map(|end| around(end, SYMBOL_RADIUS)));
        }
        for token in &self.scenario.time.tokens {
            let at = (self.place)(token.at.xz());
            symbols::token(&self.canvas, at, 5.0);
            self.taken.push(around(at, SYMBOL_RADIUS));
        }
    }

    fn unit(&mut self, id: UnitId) {
        let (unit, at) = (self.scenario.placement(id), self.spot(id));
        Symbol::of(self.scenario, id).paint(&self.canvas, at, unit.heading, theme::team(unit.team));
        if self.scenario.is_gate(id) {
            let [from, to] = self.scenario.span(id).map(self.place);
            self.taken.extend((1..=16).map(|n| around(from.lerp(to, n as f32 / 16.0), 3.0)));
        }
        if unit.shielded {
            symbols::shield(&self.canvas, at);
        }
        self.taken.push(around(at, SYMBOL_RADIUS));
    }

    /// Draws each charted thing on its spot, or beside it if the spot is taken. Returns the
    /// positions, indexed like the scenario's things.
    fn things(&mut self, known: &[UnitId]) -> Vec<Option<Pos2>> {
        let scenario = self.scenario;
        let draw = |thing: &ThingPlacement| {
            is_charted(thing, known).then(|| {
                let mut room = around((self.place)(thing.at), SYMBOL_RADIUS);
                match self.taken.iter().any(|other| other.intersects(room.shrink(2.0))) {
                    true => room = self.room_beside(room.expand(2.0), room.size()),
                    false => self.taken.push(room),
                }
                symbols::thing(&self.canvas, room.center(), thing.sort, GOLD);
                room.center()
            })
        };
        scenario.things.iter().map(draw).collect()
    }

    fn objectives(&mut self, known: &[UnitId], things: &[Option<Pos2>]) {
        for (n, objective) in self.scenario.objectives.iter().enumerate() {
            let targets = objective.units.iter().filter(|id| known.contains(id));
            // A Reach objective's units are the squad, which needs no pointing out.
            let targets =
                targets.filter(|_| objective.goal != Goal::Reach).map(|&id| self.spot(id));
            let cargo = objective.things.iter().filter_map(|id| things[id.slot()]);
            let spots = targets.chain(cargo).chain(objective.place.map(self.place)).collect();
            for cluster in clusters(spots) {
                let frame = cluster.expand(SYMBOL_RADIUS + 4.0);
                let pen = Stroke::new(1.6, symbols::goal_colour(objective.goal));
                self.canvas.rect_stroke(frame, 12, pen, StrokeKind::Middle);
                let size = egui::Vec2::splat(BADGE_RADIUS * 2.0);
                let badge = self.room_beside(frame.shrink(3.0), size);
                symbols::badge(&self.canvas, badge.center(), n + 1, objective.goal);
            }
        }
    }

    fn names(&mut self, known: &[UnitId], things: &[Option<Pos2>]) {
        let scenario = self.scenario;
        let squad: Vec<_> = scenario.squad().collect();
        for place in &scenario.places {
            self.canvas.dot((self.place)(place.at), 3.0, INK);
        }
        // Nearby units with one label are named once. The squad goes first, to get the best room.
        let mut named: Vec<(&str, Pos2)> = Vec::new();
        let (ours, others): (Vec<UnitId>, _) = known.iter().partition(|id| squad.contains(id));
        for id in ours {
            let label = &scenario.placement(id).label;
            self.name(self.spot(id), label, 14.0, INK, true);
        }
        for place in &scenario.places {
            self.name((self.place)(place.at), &place.name.to_uppercase(), 11.5, INK, true);
        }
        let things = (scenario.things.iter().zip(things))
            .filter_map(|(thing, at)| Some((&*thing.label, (*at)?, GOLD)));
        let others = others.into_iter().map(|id| {
            let unit = scenario.placement(id);
            (&*unit.label, self.spot(id), theme::team(unit.team))
        });
        let spot = |at: Vec3| (self.place)(at.xz());
        let wormholes = scenario.time.wormholes.iter();
        let entrances: Vec<_> = wormholes.map(|it| (capitalised(&it.name), spot(it.at))).collect();
        let entrances = entrances.iter().map(|(name, at)| (name.as_str(), *at, ADJUSTED));
        let tokens = scenario.time.tokens.iter().map(|it| ("Time fuel", spot(it.at), ADJUSTED));
        let all = entrances.chain(things).chain(others).chain(tokens);
        for (label, at, colour) in all.collect::<Vec<_>>() {
            let is_named =
                |&(other, near): &(&str, Pos2)| other == label && near.distance(at) < CLUSTER * 3.0;
            let colour = colour.lerp_to_gamma(INK, 0.55);
            if !named.iter().any(is_named) && self.name(at, label, 12.0, colour, false) {
                named.push((label, at));
            }
        }
    }

    /// Writes a name beside `at`, and returns whether it is shown. Unless `must` is set, a name
    /// that would cover something is left out.
    fn name(&mut self, at: Pos2, text: &str, size: f32, colour: Color32, must: bool) -> bool {
        let galley = self.canvas.layout_no_wrap(text.into(), FontId::proportional(size), colour);
        let (covered, rect) =
            self.clearest(around(at, SYMBOL_RADIUS + 5.0), galley.size() + vec2(6.0, 0.0));
        if must || covered == 0.0 {
            self.canvas.rect_filled(rect, 4, theme::plate());
            self.canvas.label(rect.center(), Align2::CENTER_CENTER, text, size, colour);
            self.taken.push(rect);
        }
        must || covered == 0.0
    }

    fn room_beside(&mut self, anchor: Rect, size: egui::Vec2) -> Rect {
        let (_, rect) = self.clearest(anchor, size);
        self.taken.push(rect);
        rect
    }

    /// The place next to `anchor` that covers the least, and how much that is.
    fn clearest(&self, anchor: Rect, size: egui::Vec2) -> (f32, Rect) {
        let sides = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, -1), (-1, -1), (1, 1), (-1, 1)];
        let shared = |a: Rect, b: Rect| a.intersect(b).size().max(egui::Vec2::ZERO);
        let covering = |(x, y): (i8, i8)| {
            let tuck = if x != 0 && y != 0 { 0.4 } else { 0.5 };
            let out = (anchor.size() + size) * vec2(x.into(), y.into()) * tuck;
            let rect = Rect::from_center_size(anchor.center() + out, size);
            let covered = self.taken.iter().map(|&other| shared(rect, other)).map(|s| s.x * s.y);
            let cut_off = if self.canvas.screen.contains_rect(rect) { 0.0 } else { rect.area() };
            (covered.sum::<f32>() + cut_off, rect)
        };
        sides.map(covering).into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).expect("there are sides")
    }
}

fn around(at: Pos2, radius: f32) -> Rect {
    Rect::from_center_size(at, egui::Vec2::splat(radius * 2.0))
}

/// The bounds of each group of points that lie near one another.
fn clusters(spots: Vec<Pos2>) -> Vec<Rect> {
    let mut groups: Vec<Rect> = Vec::new();
    for spot in spots {
        let near = groups.extract_if(.., |group| group.distance_to_pos(spot) < CLUSTER);
        let joined = near.fold(Rect::from_pos(spot), Rect::union);
        groups.push(joined);
    }
    groups
}
