//! A terrain and a mission being made, with their brushes and undo. It needs no window.
//!
//! The mission may be unplayable at any moment. Its problems are listed, and never stop an edit or
//! a save.

mod attachments;
mod brush;
mod gestures;
mod links;
mod mentions;
mod objectives;
mod pieces;
mod placing;
mod problems;
mod shapes;
mod storage;
#[cfg(test)]
mod tests;
mod undo;
mod units;

use std::path::PathBuf;

use glam::Vec2;

pub use brush::{Brush, Effect, RADIUS_CELLS};
pub use links::{Link, set_condition, toggle_name};
pub use mentions::{delete, remove_objective, rename};
pub use pieces::Piece;
pub use placing::PIECE_DEFAULTS;
pub use problems::Problem;
pub use shapes::ShapeTool;
pub use storage::Work;

use crate::files::assets;
use crate::files::mission::Mission;
use crate::ground::Shape;
use crate::sim::{Biome, Replay, Scenario};
use crate::terrain::{HeightMap, Patch, Scale, Terrain};
use attachments::Attachments;
use brush::Stroke;
use undo::{Step, UndoStacks};

/// What an edit has outdated of the picture's caches.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stale {
    Patch(Patch),
    /// Trees and rocks depend on the mission, because buildings clear the ground round them.
    Scenery,
    Everything,
}

pub struct Editor {
    /// The interface edits this freely, and then calls [`Self::refresh`] or [`Self::end_gesture`].
    pub mission: Mission,
    attachments: Attachments,
    /// The terrain, with a unit for each of the mission's, however badly placed. It may be unplayable.
    draft: Scenario,
    /// The mission from which `draft` and `problems` were built.
    drafted_mission: Mission,
    problems: Vec<Problem>,
    /// The mission and the terrain's scale as they were at the end of the last gesture.
    committed_mission: Mission,
    committed_scale: Scale,
    stroke: Option<Stroke>,
    history: UndoStacks,
    stale: Vec<Stale>,
    /// This goes up with every change.
    revision: u64,
    saved_revision: u64,
    path: Option<PathBuf>,
}

/// Shallows that a few seconds of brushing turn into an island, with deep water at the rim.
pub fn open_sea() -> HeightMap {
    const SIDE: usize = 200;
    let scale = Scale { cell_m: 15.0, low_m: -70.0, high_m: 370.0, water_m: 0.0 };
    let sample = |n: usize| {
        let [i, j] = [n % SIDE, n / SIDE];
        let cells_from_rim = i.min(j).min(SIDE - 1 - i).min(SIDE - 1 - j);
        scale.sample(scale.low_m + 46.0 * (cells_from_rim as f32 / 10.0).min(1.0))
    };
    HeightMap { width: SIDE, depth: SIDE, samples: (0..SIDE * SIDE).map(sample).collect(), scale }
}

fn untitled() -> Mission {
    Mission { title: "Untitled".into(), seed: 1, ..Mission::default() }
}

impl Editor {
    pub fn new(mission: Mission, terrain: Terrain, path: Option<PathBuf>) -> Self {
        let mut editor = Self {
            committed_scale: terrain.map().scale,
            draft: Scenario::empty(terrain, assets::tuning()),
            problems: Vec::new(),
            attachments: Attachments::default(),
            drafted_mission: mission.clone(),
            committed_mission: mission.clone(),
            stroke: None,
            history: UndoStacks::default(),
            stale: vec![Stale::Everything],
            revision: 0,
            saved_revision: 0,
            mission,
            path,
        };
        editor.rebuild_draft();
        editor
    }

    pub fn on(map: HeightMap) -> anyhow::Result<Self> {
        Ok(Self::new(untitled(), map.try_into()?, None))
    }

    /// A new mission on ground that has been imported, which counts as unsaved work.
    pub fn on_import(map: HeightMap, biome: Biome) -> anyhow::Result<Self> {
        let editor = Self::new(Mission { biome, ..untitled() }, map.try_into()?, None);
        Ok(Self { revision: 1, ..editor })
    }

    pub fn draft(&self) -> &Scenario {
        &self.draft
    }

    pub fn terrain(&self) -> &Terrain {
        &self.draft.terrain
    }

    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn is_unsaved(&self) -> bool {
        self.revision != self.saved_revision
    }

    pub fn take_stale(&mut self) -> Vec<Stale> {
        std::mem::take(&mut self.stale)
    }

    /// Returns the battle, or why it cannot be played.
    pub fn scenario(&self, replay: Replay) -> anyhow::Result<Scenario> {
        self.mission.stage_on(self.terrain().map().clone().try_into()?, replay)
    }

    /// Begins a stroke, or goes on with it.
    pub fn brush(&mut self, brush: Brush, at: Vec2, seconds: f32) {
        let terrain = &mut self.draft.terrain;
        let stroke = self.stroke.get_or_insert_with(|| Stroke::begin(terrain, at));
        let patch = stroke.drag(terrain, brush, at, seconds);
        if let Some(survey) = self.draft.survey.get_mut() {
            let (low, high) = terrain.heights().corners_of(patch);
            survey.scenery.forget(low, high);
        }
        self.stale.push(Stale::Patch(patch));
        self.revision += 1;
    }

    pub fn is_brushing(&self) -> bool {
        self.stroke.is_some()
    }

    pub fn end_stroke(&mut self) {
        if let Some((patch, samples)) = self.stroke.take().map(Stroke::finish) {
            self.history.record(Step::Stroke(patch, samples));
            self.rebuild_draft();
        }
    }

    /// Changes the heights and distances that the samples stand for, but not the samples.
    pub fn rescale(&mut self, scale: Scale) -> anyhow::Result<()> {
        self.swap_map(HeightMap { scale, ..self.terrain().map().clone() })?;
        Ok(())
    }

    pub fn replace_map(&mut self, map: HeightMap) -> anyhow::Result<()> {
        self.replace_map_and_shapes(map, self.mission.shapes.clone())
    }

    pub fn replace_map_and_shapes(
        &mut self,
        map: HeightMap,
        shapes: Vec<Shape>,
    ) -> anyhow::Result<()> {
        self.end_gesture();
        let old = self.swap_map(map)?;
        self.mission.shapes = shapes;
        self.committed_scale = self.terrain().map().scale;
        self.record_resize(Step::Map(old));
        Ok(())
    }

    /// Widens the range of heights, for an imported map whose peaks and deeps fill it.
    pub fn add_headroom(&mut self) -> anyhow::Result<()> {
        let map = self.terrain().map();
        let spare_m = (map.scale.high_m - map.scale.low_m) * 0.25;
        let scale = Scale {
            low_m: map.scale.low_m - spare_m,
            high_m: map.scale.high_m + spare_m,
            ..map.scale
        };
        let samples =
            map.samples.iter().map(|&sample| scale.sample(map.scale.metres(sample))).collect();
        self.replace_map(HeightMap { samples, scale, ..*map })
    }

    /// Returns the old map, and records no step of undo.
    fn swap_map(&mut self, map: HeightMap) -> anyhow::Result<HeightMap> {
        let old = std::mem::replace(&mut self.draft.terrain, map.try_into()?);
        self.stale = vec![Stale::Everything];
        self.revision += 1;
        self.rebuild_draft();
        Ok(old.map().clone())
    }

    /// Brings the draft and the problems up to date with the mission, in the middle of a gesture.
    pub fn refresh(&mut self) {
        if self.mission != self.drafted_mission {
            self.revision += 1;
            self.rebuild_draft();
        }
    }

    fn rebuild_draft(&mut self) {
        // With the mission unchanged, it is the land that has changed, and the rock must meet it again.
        let has_shapes = !(self.mission.shapes.is_empty() && self.draft.volume.is_empty());
        let is_reshaped = has_shapes
            && (self.mission.shapes != self.drafted_mission.shapes
                || self.mission == self.drafted_mission);
        if is_reshaped
            || self.draft.daylight != self.mission.daylight
            || self.draft.biome != self.mission.biome
        {
            self.stale.push(Stale::Everything);
        }
        self.drafted_mission = self.mission.clone();
        self.problems = problems::fill_draft(&self.mission, &mut self.draft);
    }
}
