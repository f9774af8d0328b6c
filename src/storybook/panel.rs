//! Paints one panel of a page: the scene without its actors, and then each figure on top.
//!
//! A figure is cut out by drawing bare land and sea twice, with and without it.

use glam::{Vec2, Vec3};

use super::canvas::{CANVAS_SIZE, Canvas};
use super::captions::CaptionWriter;
use super::collage::{Cutout, MARGIN_PX};
use super::framing::{self, FramedFigure, Framing};
use super::highlights::Focus;
use super::trails::PanelContents;
use super::{DrawFn, DrawRequest, Figure, ReplayStart, Tag};
use crate::battle::{Battle, Seat};
use crate::files::picture::Crop;
use crate::files::settings::Quality;
use crate::sim::{Scenario, TICKS_PER_SECOND, Team, UnitId, World};
use crate::view::figures::{self, Subject};
use crate::view::{Moment, Scene};

/// The backdrop is drawn in strips, so that no frame takes too long on a software renderer.
const STRIPS: usize = 8;
/// Masts, rotors and flying shards reach this many radii from a figure's middle.
const SPREAD_RADII: f32 = 2.4;
/// A replay begins this long before its figure. For a wreck it is longer, so that the shot is seen.
const RUN_UP_TICKS: u32 = 2 * TICKS_PER_SECOND;
const WRECK_RUN_UP_TICKS: u32 = 4 * TICKS_PER_SECOND;
/// The opacity that a figure loses for each later pose, and for being seen through the sea.
const FADE_PER_POSE: f32 = 0.12;
const FADE_UNDER_WATER: f32 = 0.2;
/// The sea hides whatever lies deeper than this.
const DEEP_M: f32 = 2.0;
const THING_COLOUR: [u8; 3] = [158, 108, 0];

/// These are darker than the teams' own colours, so that a tag's pale text can be read on them.
fn outline_colour(team: Team) -> [u8; 3] {
    match team {
        Team::Blue => [24, 92, 200],
        Team::Red => [204, 58, 24],
    }
}

pub struct PanelPainter {
    /// Where the panel lies on the canvas.
    area: Crop,
    framing: Framing,
    backdrop: World,
    focus: Focus,
    /// Counts the strips and then the figures.
    steps_done: usize,
}

impl PanelPainter {
    pub fn new(scenario: &Scenario, contents: PanelContents, area: Crop) -> Self {
        let PanelContents { focus, trails, thing, mut backdrop } = contents;
        let fallback = backdrop[focus.lead].position;
        let framing =
            framing::frame(scenario, &trails, thing, fallback, backdrop.tick, aspect(area));
        remove_foreground_vehicles(scenario, &mut backdrop, &framing);
        Self { area, framing, backdrop, focus, steps_done: 0 }
    }

    fn steps(&self) -> usize {
        STRIPS + self.framing.figures.len()
    }

    pub fn progress(&self) -> f32 {
        self.steps_done as f32 / self.steps() as f32
    }

    /// Draws one strip or one figure. Returns whether any is left.
    pub fn work(
        &mut self,
        battle: &Battle,
        scene: &mut Scene,
        draw: &mut DrawFn,
        canvas: &mut Canvas,
    ) -> bool {
        let mut moment = Moment::new(battle, None, 1.0);
        moment.world = &self.backdrop;
        scene.quality = Quality::High;
        scene.aspect = aspect(self.area);
        if self.steps_done < STRIPS {
            self.paint_strip(self.steps_done, &moment, scene, draw, canvas);
            if self.steps_done + 1 == STRIPS {
                self.draw_action_line(battle.scenario(), canvas);
            }
        } else if let Some(figure) = self.framing.figures.get(self.steps_done - STRIPS)
            && let Some(cutout) = self.cut_out(figure, &moment, scene, draw)
        {
            self.paste(figure, &cutout, battle, canvas);
        }
        self.steps_done += 1;
        self.steps_done < self.steps()
    }

    fn size(&self) -> [usize; 2] {
        [self.area.width, self.area.height]
    }

    fn on_canvas(&self, crop: Crop) -> Crop {
        Crop { left: self.area.left + crop.left, ..crop }
    }

    /// A figure's middle and radius, in the panel's pixels.
    fn circle_px(&self, figure: &FramedFigure) -> (Vec2, f32) {
        let (at, radius) = figure.sphere.seen_by(&self.framing.camera);
        let half = Vec2::new(self.area.width as f32, self.area.height as f32) / 2.0;
        (half + Vec2::new(at.x, -at.y) * half.y, radius * half.y)
    }

    fn is_hidden_by_sea(&self, figure: &FramedFigure) -> bool {
        figure.sphere.centre.y < -DEEP_M && !self.framing.camera.is_submerged()
    }

    fn paint_strip(
        &self,
        strip: usize,
        moment: &Moment,
        scene: &mut Scene,
        draw: &mut DrawFn,
        canvas: &mut Canvas,
    ) {
        let [width, height] = self.size();
        let crop = Crop { left: 0, top: strip * height / STRIPS, width, height: height / STRIPS };
        let request = DrawRequest { size: self.size(), crop, has_shadows: true, has_sea: true };
        figures::compose_backdrop(scene, moment, self.framing.camera);
        let picture = draw(&moment.scenario.terrain, scene, request);
        canvas.collage.paste(&picture, self.on_canvas(crop));
    }

    /// Draws a dotted line from the lead to what it destroyed or handled.
    fn draw_action_line(&self, scenario: &Scenario, canvas: &mut Canvas) {
        let latest = || self.framing.figures.iter().filter(|figure| figure.age == 0);
        let is_object = |figure: &&FramedFigure| {
            matches!(figure.subject, Subject::Thing(..)) || Some(figure.unit) == self.focus.victim()
        };
        let lead = latest().find(|figure| figure.unit == self.focus.lead && !is_object(figure));
        let (Some(lead), Some(object)) = (lead, latest().find(is_object)) else { return };
        let ends =
            [lead, object].map(|end| self.circle_px(end).0 + Vec2::X * self.area.left as f32);
        canvas.collage.draw_dotted_line(ends, self.area, outline_colour(scenario.team(lead.unit)));
    }

    /// Returns `None` if nothing of the figure shows.
    fn cut_out(
        &self,
        figure: &FramedFigure,
        moment: &Moment,
        scene: &mut Scene,
        draw: &mut DrawFn,
    ) -> Option<Cutout> {
        let crop = self.crop_around(figure)?;
        let has_sea = !self.is_hidden_by_sea(figure);
        let request = DrawRequest { size: self.size(), crop, has_shadows: false, has_sea };
        figures::compose_bare(scene, moment, self.framing.camera);
        let empty = draw(&moment.scenario.terrain, scene, request);
        figure.subject.add_to(scene, moment, figure.scale);
        let with_figure = draw(&moment.scenario.terrain, scene, request);
        Cutout::between(&empty, with_figure, self.on_canvas(crop))
    }

    /// Returns `None` if the figure is outside the panel.
    fn crop_around(&self, figure: &FramedFigure) -> Option<Crop> {
        let (middle, radius_px) = self.circle_px(figure);
        let reach_px = radius_px * SPREAD_RADII + MARGIN_PX;
        let clipped = |corner: Vec2| [0, 1].map(|n| (corner[n] as usize).min(self.size()[n]));
        let [left, top] = clipped(middle - reach_px);
        let [right, bottom] = clipped(middle + reach_px);
        let crop = Crop { left, top, width: right - left, height: bottom - top };
        (crop.width > 0 && crop.height > 0).then_some(crop)
    }

    fn paste(&self, figure: &FramedFigure, cutout: &Cutout, battle: &Battle, canvas: &mut Canvas) {
        let scenario = battle.scenario();
        let (name, text, colour) = match figure.subject {
            Subject::Thing(id, _) => {
                let label = &scenario.thing(id).label;
                (label.clone(), label.clone(), THING_COLOUR)
            }
            _ => (
                scenario.placement(figure.unit).label.clone(),
                CaptionWriter::new(battle, 0).tag(figure.unit, self.focus.tick),
                outline_colour(scenario.team(figure.unit)),
            ),
        };
        let mut opacity = 1.0 - FADE_PER_POSE * figure.age as f32;
        if self.is_hidden_by_sea(figure) {
            opacity -= FADE_UNDER_WATER;
        }
        canvas.collage.paste_cutout(cutout, canvas.figures.len() as u8, colour, opacity);

        let canvas_size = Vec2::from(CANVAS_SIZE.map(|side| side as f32));
        canvas.figures.push(Figure {
            name,
            colour,
            tick: figure.tick,
            bounds: cutout.bounds.map(|corner| corner / canvas_size),
            tag: (figure.age == 0).then_some(Tag { text, at: Vec2::ZERO }),
            replay: self.replay_start(figure, battle),
        });
    }

    fn replay_start(&self, figure: &FramedFigure, battle: &Battle) -> ReplayStart {
        let place = figure.sphere.centre;
        let seat = self.seat_for(battle.scenario(), figure.unit, place);
        let run_up = match figure.subject {
            Subject::Wreck(_) => WRECK_RUN_UP_TICKS,
            _ => RUN_UP_TICKS,
        };
        // A traveller cannot be watched before it has come out of its wormhole.
        let warp =
            battle.warps().find(|warp| warp.traveller.is_some_and(|id| seat == Seat::Vehicle(id)));
        let earliest = warp.map_or(battle.scenario().opening, |warp| warp.arrives + 1);
        ReplayStart {
            tick: (figure.tick - run_up).max(earliest),
            seat,
            place,
            yaw: self.framing.yaw,
        }
    }

    /// A unit outside the squad is watched from the god view, where no key can record it. That
    /// view cannot see under water, so there a vehicle of the squad from the same panel is used.
    fn seat_for(&self, scenario: &Scenario, unit: UnitId, at: Vec3) -> Seat {
        if scenario.is_in_squad(unit) {
            return Seat::Vehicle(unit);
        }
        let mut in_panel = self.framing.figures.iter().map(|figure| figure.unit);
        match in_panel.find(|&id| scenario.is_in_squad(id)) {
            Some(witness) if at.y < -DEEP_M => Seat::Vehicle(witness),
            _ => Seat::God,
        }
    }
}

fn aspect(area: Crop) -> f32 {
    area.width as f32 / area.height as f32
}

/// A bystander in front of the actors would draw the eye away from them.
fn remove_foreground_vehicles(scenario: &Scenario, backdrop: &mut World, framing: &Framing) {
    let distance_m = |at: Vec3| at.distance(framing.camera.position);
    let distances_m = framing.figures.iter().map(|figure| distance_m(figure.sphere.centre));
    let Some(nearest_m) = distances_m.reduce(f32::min) else { return };
    for unit in &mut backdrop.units {
        if scenario.kind(unit.id).is_vehicle() && distance_m(unit.position) < nearest_m {
            unit.health = 0;
        }
    }
}
