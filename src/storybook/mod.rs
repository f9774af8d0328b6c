//! The storybook of a battle: its highlights as multiple exposures, and a report of how it was played.
//!
//! A page is made in four steps: `highlights` chooses a moment, `trails` samples where its actors
//! went, `framing` places the camera, and `panel` draws the backdrop and pastes each pose on top.
//!
//! A book is made from a copy of the battle, so making one changes nothing. The work comes in short
//! slices, and the caller draws each [`DrawRequest`], so nothing here needs a graphics card.

mod candidates;
mod canvas;
mod captions;
pub mod chart;
mod collage;
mod framing;
mod highlights;
mod html;
mod page_builder;
mod panel;
mod play_report;
#[cfg(test)]
pub mod tests;
mod trails;

use std::sync::Arc;

use glam::{Vec2, Vec3};

pub use framing::{Sphere, fit_camera, is_hidden};
pub use highlights::{Highlight, Theme, choose as choose_highlights};
pub use play_report::PlayReport;

use crate::battle::{Battle, Seat};
use crate::files::picture::{Crop, Picture};
use crate::sim::{Scenario, Tick};
use crate::terrain::Terrain;
use crate::view::Scene;
use page_builder::PageBuilder;

/// The width and height of every page's picture, in pixels.
pub const PICTURE_SIZE: [usize; 2] = [1280, 640];
/// The window and the HTML share these colours.
pub const PAGE_COLOUR: [u8; 3] = [251, 245, 230];
pub const TEXT_COLOUR: [u8; 3] = [38, 42, 58];
pub const FAINT_TEXT_COLOUR: [u8; 3] = [112, 106, 98];

/// Asks for a part of a picture of a scene.
#[derive(Clone, Copy, Debug)]
pub struct DrawRequest {
    /// The width and height of the whole picture.
    pub size: [usize; 2],
    pub crop: Crop,
    pub has_shadows: bool,
    /// Without the sea, a camera above it can see what is under water.
    pub has_sea: bool,
}

/// Draws what is requested, and returns the pixels of its crop.
pub type DrawFn<'a> = dyn FnMut(&Terrain, &Scene, DrawRequest) -> Picture + 'a;

#[derive(Default)]
pub struct Page {
    pub tick: Tick,
    pub heading: String,
    pub caption: String,
    pub picture: Picture,
    jpeg: Vec<u8>,
    pub figures: Vec<Figure>,
    /// For each pixel, the figure that lies on top there.
    hits: Vec<Option<u8>>,
}

/// One pose of a unit or a thing, pasted on a page's picture.
#[derive(Clone, Debug)]
pub struct Figure {
    pub name: String,
    /// The colour of its outline and its tag.
    pub colour: [u8; 3],
    pub tick: Tick,
    /// Its corners, as shares of the picture from its top left.
    pub bounds: [Vec2; 2],
    /// The last figure of each actor has a tag.
    pub tag: Option<Tag>,
    pub replay: ReplayStart,
}

/// A name that is written on a picture.
#[derive(Clone, Debug)]
pub struct Tag {
    pub text: String,
    /// Its middle, as a share of the picture.
    pub at: Vec2,
}

/// Where the replay of a figure begins.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ReplayStart {
    pub tick: Tick,
    pub seat: Seat,
    /// What the god view looks at, and which way.
    pub place: Vec3,
    pub yaw: f32,
}

impl Page {
    /// The figure under a point, which is given as a share of the picture from its top left.
    pub fn figure_at(&self, at: Vec2) -> Option<&Figure> {
        let is_inside = at.cmpge(Vec2::ZERO).all() && at.cmplt(Vec2::ONE).all();
        if !is_inside {
            return None;
        }
        let [width, height] = PICTURE_SIZE;
        let pixel = (at.y * height as f32) as usize * width + (at.x * width as f32) as usize;
        let number = self.hits.get(pixel).copied().flatten()?;
        self.figures.get(usize::from(number))
    }
}

/// Differs whenever a battle's history has changed, so that a book can tell that it is out of date.
#[derive(PartialEq)]
struct HistoryStamp {
    branch: String,
    records_ever_made: u64,
    records_standing: usize,
    exact_from: Tick,
    played_until: Tick,
}

impl HistoryStamp {
    fn of(battle: &Battle) -> Self {
        let history = battle.history();
        Self {
            branch: battle.branches().current_name().into(),
            records_ever_made: battle.play_log().records(),
            records_standing: history.tracks.takes().len() + history.tracks.notes().count(),
            exact_from: history.keystates.exact_from(),
            played_until: battle.played_until(),
        }
    }
}

pub struct Book {
    scenario: Arc<Scenario>,
    stamp: HistoryStamp,
    /// The pages that are finished.
    pub pages: Vec<Page>,
    pub report: PlayReport,
    /// `None` once every page is finished.
    builder: Option<PageBuilder>,
}

impl Book {
    /// The book has no pages until [`Self::work`] has made them. It is told from the battle's side.
    pub fn begin(battle: &Battle) -> Self {
        Self {
            scenario: battle.history().scenario.clone(),
            stamp: HistoryStamp::of(battle),
            pages: Vec::new(),
            report: PlayReport::of(battle),
            builder: Some(PageBuilder::new(battle.copy_to_read())),
        }
    }

    /// Keeps the pages if the history is unchanged, as it is after a replay, or else begins again.
    pub fn reopen(self, battle: &Battle) -> Self {
        let is_current = Arc::ptr_eq(&self.scenario, &battle.history().scenario)
            && self.stamp == HistoryStamp::of(battle);
        if is_current {
            Self { report: PlayReport::of(battle), ..self }
        } else {
            Self::begin(battle)
        }
    }

    pub fn title(&self) -> &str {
        &self.scenario.title
    }

    /// Does a slice of the work, and returns false once there is none. It overwrites `scene`,
    /// including its quality and aspect ratio.
    pub fn work(&mut self, scene: &mut Scene, draw: &mut DrawFn) -> bool {
        let Some(builder) = &mut self.builder else { return false };
        self.pages.extend(builder.work(scene, draw));
        if builder.is_done() {
            self.builder = None;
        }
        true
    }

    /// From 0 to 1, or `None` once the last picture is finished.
    pub fn progress(&self) -> Option<f32> {
        self.builder.as_ref().map(PageBuilder::progress)
    }

    /// How many pictures there will be, as far as is known.
    pub fn picture_count(&self) -> usize {
        self.builder.as_ref().map_or(self.pages.len(), PageBuilder::page_count)
    }
}
