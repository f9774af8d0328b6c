//! A terrain and a mission being made, with their brushes and undo. It needs no window.
//!
//! The mission may be unplayable at any moment. Its problems are listed, and never stop an edit or
//! a save.

mod brush;
mod links;
mod mentions;
mod pieces;
mod problems;
mod reach;
mod storage;
#[cfg(test)]
mod tests;
mod time;
mod undo;

use std::path::PathBuf;

use glam::Vec2;

pub use brush::{Brush, Effect, RADIUS_CELLS};
pub use links::{Link, toggle};
pub use pieces::Piece;
pub use problems::Problem;
pub use time::USUAL_SHIFT_S;

use crate::files::assets;
use crate::files::mission::Mission;
use crate::sim::{Replay, Scenario};
use crate::terrain::{HeightMap, Patch, Scale, Terrain};
use brush::Stroke;
use undo::Step;

/// What the picture of the terrain must redo.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stale {
    Patch(Patch),
    /// Buildings clear the ground round them.
    Scenery,
    Everything,
}

pub struct Editor {
    /// The interface edits this freely, and then calls [`Self::settle`].
    pub mission: Mission,
    /// What had to be assumed of an imported terrain.
    pub guesses: Vec<String>,
    /// The terrain, with a unit for each of the mission's, however badly placed.
    stage: Scenario,
    problems: Vec<Problem>,
    /// The mission as the stage shows it, and as undo last knew it.
    staged: Mission,
    settled: Mission,
    scale_settled: Scale,
    stroke: Option<Stroke>,
    undo: Vec<Step>,
    redo: Vec<Step>,
    stale: Vec<Stale>,
    /// Goes up with every change.
    revision: u64,
    saved_revision: u64,
    path: Option<PathBuf>,
}

/// Shallows that a few seconds of brushing turn into an island, with deep water at the rim.
pub fn open_sea() -> HeightMap {
    let (side, scale) = (200, Scale { cell_m: 15.0, low_m: -70.0, high_m: 370.0, water_m: 0.0 });
    let inland =
        |n: usize| (n % side).min(n / side).min(side - 1 - n % side).min(side - 1 - n / side);
    let height_m = |n| scale.low_m + 46.0 * (inland(n) as f32 / 10.0).min(1.0);
    HeightMap {
        width: side,
        depth: side,
        samples: (0..side * side).map(|n| scale.sample(height_m(n))).collect(),
        scale,
    }
}

fn untitled() -> Mission {
    Mission { title: "Untitled".into(), seed: 1, ..Mission::default() }
}

impl Editor {
    pub fn new(mission: Mission, terrain: Terrain, path: Option<PathBuf>) -> Self {
        let mut editor = Self {
            scale_settled: terrain.map().scale,
            stage: Scenario::empty(terrain, assets::tuning()),
            problems: Vec::new(),
            guesses: Vec::new(),
            staged: mission.clone(),
            settled: mission.clone(),
            stroke: None,
            undo: Vec::new(),
            redo: Vec::new(),
            stale: vec![Stale::Everything],
            revision: 0,
            saved_revision: 0,
            mission,
            path,
        };
        editor.restage();
        editor
    }

    pub fn on(map: HeightMap) -> anyhow::Result<Self> {
        Ok(Self::new(untitled(), map.try_into()?, None))
    }

    pub fn stage(&self) -> &Scenario {
        &self.stage
    }

    pub fn terrain(&self) -> &Terrain {
        &self.stage.terrain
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

    /// The battle, if it can be played.
    pub fn scenario(&self, replay: Replay) -> anyhow::Result<Scenario> {
        self.mission.stage_on(self.terrain().map().clone().try_into()?, replay)
    }

    /// Begins a stroke, or goes on with it.
    pub fn brush(&mut self, brush: Brush, at: Vec2, seconds: f32) {
        let terrain = &mut self.stage.terrain;
        let stroke = self.stroke.get_or_insert_with(|| Stroke::begin(terrain, at));
        self.stale.push(Stale::Patch(stroke.drag(terrain, brush, at, seconds)));
        self.revision += 1;
    }

    pub fn is_brushing(&self) -> bool {
        self.stroke.is_some()
    }

    pub fn lift_brush(&mut self) {
        if let Some((patch, samples)) = self.stroke.take().map(Stroke::finish) {
            self.remember(Step::Stroke(patch, samples));
            self.restage();
        }
    }

    /// Changes what the samples mean, and none of them.
    pub fn rescale(&mut self, scale: Scale) -> anyhow::Result<()> {
        self.replace_terrain(HeightMap { scale, ..self.terrain().map().clone() }).map(drop)
    }

    pub fn replace_map(&mut self, map: HeightMap) -> anyhow::Result<()> {
        self.settle();
        let old = self.replace_terrain(map)?;
        self.scale_settled = self.terrain().map().scale;
        self.remember_resizing(Step::Map(old));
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

    fn replace_terrain(&mut self, map: HeightMap) -> anyhow::Result<HeightMap> {
        let old = std::mem::replace(&mut self.stage.terrain, map.try_into()?);
        self.stale = vec![Stale::Everything];
        self.revision += 1;
        self.restage();
        Ok(old.map().clone())
    }

    /// Shows the mission as it now is.
    pub fn follow(&mut self) {
        if self.mission != self.staged {
            self.revision += 1;
            self.restage();
        }
    }

    fn restage(&mut self) {
        if self.stage.daylight != self.mission.daylight {
            self.stale.push(Stale::Everything);
        }
        self.staged = self.mission.clone();
        self.problems = problems::stage(&self.mission, &mut self.stage);
    }
}
