//! Paints one panel: the scene without its actors, and then each figure, cut out and laid over it.

use glam::{Vec2, Vec3};

use super::beats::Cast;
use super::captions::Writer;
use super::collage::{Cutout, MARGIN_PX};
use super::framing::{self, Exposure, Shot};
use super::scout::Sighting;
use super::sheet::{SIZE, Sheet};
use super::{Cue, Figure, Print, Printer, Tag};
use crate::battle::{Battle, Seat};
use crate::files::picture::Crop;
use crate::files::settings::Quality;
use crate::sim::{TICKS_PER_SECOND, Team, UnitId, World};
use crate::view::exposure::{self, Subject};
use crate::view::{Moment, Scene};

/// The backdrop is drawn in strips, so that a software renderer takes no frame too long over it.
const STRIPS: usize = 8;
/// Masts, rotors and flying shards reach this many radii from a figure's middle.
const SPREAD: f32 = 2.4;
/// A replay begins this long before its figure.
const RUN_UP_TICKS: u32 = 2 * TICKS_PER_SECOND;
/// Each earlier figure is fainter by this much, and one that is seen through the sea by this.
const FADING: f32 = 0.12;
const DROWNING: f32 = 0.2;
/// What lies deeper is hidden by the sea.
const DEEP_M: f32 = 2.0;
const THING_INK: [u8; 3] = [158, 108, 0];

/// Dark enough to carry paper-coloured text.
fn team_ink(team: Team) -> [u8; 3] {
    match team {
        Team::Blue => [24, 92, 200],
        Team::Red => [204, 58, 24],
    }
}

pub struct Easel {
    /// Its place on the sheet.
    panel: Crop,
    shot: Shot,
    stage: World,
    cast: Cast,
    /// Strips, and then exposures.
    done: usize,
}

impl Easel {
    pub fn new(
        battle: &Battle,
        Sighting { trails, prop, mut stage, cast }: Sighting,
        panel: Crop,
    ) -> Self {
        let (aspect, fallback) =
            (panel.width as f32 / panel.height as f32, stage[cast.lead].position);
        let shot = framing::frame(battle.scenario(), &trails, prop, fallback, stage.tick, aspect);

        // A bystander in front of the actors would steal the picture.
        let distance_m = |at: Vec3| at.distance(shot.camera.position);
        let nearest_m =
            shot.exposures.iter().map(|exposure| distance_m(exposure.ball.centre)).reduce(f32::min);
        for unit in
            stage.units.iter_mut().filter(|unit| battle.scenario().kind(unit.id).is_vehicle())
        {
            if nearest_m.is_some_and(|nearest_m| distance_m(unit.position) < nearest_m) {
                unit.health = 0;
            }
        }
        Self { panel, shot, stage, cast, done: 0 }
    }

    pub fn progress(&self) -> f32 {
        self.done as f32 / (STRIPS + self.shot.exposures.len()) as f32
    }

    /// Draws a strip or a figure. Returns false if none was left.
    pub fn work(
        &mut self,
        battle: &Battle,
        scene: &mut Scene,
        printer: &mut Printer,
        sheet: &mut Sheet,
    ) -> bool {
        let mut moment = Moment::new(battle, None, 1.0);
        moment.world = &self.stage;
        let Crop { width, height, .. } = self.panel;
        let players = (scene.quality, scene.aspect);
        (scene.quality, scene.aspect) = (Quality::High, width as f32 / height as f32);
        if self.done < STRIPS {
            let crop =
                Crop { left: 0, top: self.done * height / STRIPS, width, height: height / STRIPS };
            exposure::compose_backdrop(scene, &moment, self.shot.camera);
            let print = Print { size: [width, height], crop, has_shadows: true, has_sea: true };
            sheet
                .collage
                .paste(&printer(&moment.scenario.terrain, scene, print), self.on_sheet(crop));
            if self.done + 1 == STRIPS {
                self.dot_deed(battle, sheet);
            }
        } else if let Some(exposure) = self.shot.exposures.get(self.done - STRIPS)
            && let Some(cutout) = self.cut(exposure, &moment, scene, printer)
        {
            self.lay(exposure, &cutout, battle, sheet);
        }
        (scene.quality, scene.aspect) = players;
        self.done += 1;
        self.done < STRIPS + self.shot.exposures.len()
    }

    fn on_sheet(&self, crop: Crop) -> Crop {
        Crop { left: self.panel.left + crop.left, ..crop }
    }

    /// A figure's middle and radius, in the panel's pixels.
    fn spot(&self, exposure: &Exposure) -> (Vec2, f32) {
        let (at, radius) = exposure.ball.seen_by(&self.shot.camera);
        let half = Vec2::new(self.panel.width as f32, self.panel.height as f32) / 2.0;
        (half + Vec2::new(at.x, -at.y) * half.y, radius * half.y)
    }

    fn is_under_the_sea(&self, exposure: &Exposure) -> bool {
        exposure.ball.centre.y < -DEEP_M && !self.shot.camera.is_submerged()
    }

    fn cut(
        &self,
        exposure: &Exposure,
        moment: &Moment,
        scene: &mut Scene,
        printer: &mut Printer,
    ) -> Option<Cutout> {
        let ((middle, radius_px), size) =
            (self.spot(exposure), [self.panel.width, self.panel.height]);
        let [low, high] = [-1.0, 1.0].map(|side| {
            let corner = middle + side * (radius_px * SPREAD + MARGIN_PX);
            [0, 1].map(|axis| (corner[axis] as usize).min(size[axis]))
        });
        let crop =
            Crop { left: low[0], top: low[1], width: high[0] - low[0], height: high[1] - low[1] };
        if crop.width == 0 || crop.height == 0 {
            return None;
        }
        let print =
            Print { size, crop, has_shadows: false, has_sea: !self.is_under_the_sea(exposure) };
        exposure::compose_bare(scene, moment, self.shot.camera);
        let empty = printer(&moment.scenario.terrain, scene, print);
        exposure.subject.expose(scene, moment, exposure.scale);
        Cutout::between(
            &empty,
            printer(&moment.scenario.terrain, scene, print),
            self.on_sheet(crop),
        )
    }

    fn lay(&self, exposure: &Exposure, cutout: &Cutout, battle: &Battle, sheet: &mut Sheet) {
        let &Exposure { unit, tick, age, ball, .. } = exposure;
        let (scenario, writer) = (battle.scenario(), Writer::new(battle, 0));
        let (name, text, ink) = match exposure.subject {
            Subject::Thing(id, _) => {
                let label = &scenario.thing(id).label;
                (label.clone(), label.clone(), THING_INK)
            }
            _ => (
                scenario.placement(unit).label.clone(),
                writer.tag(unit, self.cast.tick),
                team_ink(scenario.team(unit)),
            ),
        };
        let opacity =
            1.0 - FADING * age as f32 - DROWNING * f32::from(self.is_under_the_sea(exposure));
        sheet.collage.lay(cutout, sheet.figures.len() as u8, ink, opacity);
        // The run-up to a wreck is longer, so that the shot is seen too.
        let run_up =
            RUN_UP_TICKS * if matches!(exposure.subject, Subject::Wreck(_)) { 2 } else { 1 };
        let (seat, place) = (self.seat_for(battle, unit, ball.centre), ball.centre);
        // A traveller cannot be watched before it has come out.
        let warp =
            battle.warps().find(|warp| warp.traveller.is_some_and(|id| seat == Seat::Vehicle(id)));
        let earliest = warp.map_or(scenario.opening, |warp| warp.arrives + 1);
        sheet.figures.push(Figure {
            name,
            ink,
            tick,
            bounds: cutout.bounds.map(|corner| corner / Vec2::new(SIZE[0] as f32, SIZE[1] as f32)),
            tag: (age == 0).then_some(Tag { text, at: Vec2::ZERO }),
            cue: Cue { tick: (tick - run_up).max(earliest), seat, place, yaw: self.shot.yaw },
        });
    }

    /// What the player does not command is watched from the god view, where no touch can record
    /// it. That view cannot see into the deep, which is left to one of the squad.
    fn seat_for(&self, battle: &Battle, unit: UnitId, at: Vec3) -> Seat {
        let scenario = battle.scenario();
        let is_squad = |&id: &UnitId| scenario.is_in_squad(id);
        let witnesses =
            self.shot.exposures.iter().map(|exposure| exposure.unit).filter(|_| at.y < -DEEP_M);
        [unit].into_iter().chain(witnesses).find(is_squad).into()
    }

    /// From the lead to what it destroyed or handled.
    fn dot_deed(&self, battle: &Battle, sheet: &mut Sheet) {
        let last = || self.shot.exposures.iter().filter(|exposure| exposure.age == 0);
        let is_object = |exposure: &&Exposure| {
            matches!(exposure.subject, Subject::Thing(..))
                || Some(exposure.unit) == self.cast.victim()
        };
        let lead = last().find(|exposure| exposure.unit == self.cast.lead && !is_object(exposure));
        let (Some(lead), Some(object)) = (lead, last().find(is_object)) else { return };
        let ends = [lead, object].map(|end| self.spot(end).0 + Vec2::X * self.panel.left as f32);
        sheet.collage.dot(ends, self.panel, team_ink(battle.scenario().team(lead.unit)));
    }
}
