//! The storybook of a battle: its key moments as multiple exposures, and how it was made.
//!
//! A book is made from a copy of the battle, so making one changes nothing. The work comes in
//! slices, and whoever owns the renderer draws each [`Print`] that a slice asks for.

mod beats;
mod captions;
pub mod chart;
mod collage;
mod easel;
mod framing;
mod html;
mod making;
mod press;
mod scout;
mod sheet;
mod tale;
#[cfg(test)]
pub mod tests;
mod warps;

use std::sync::Arc;

use glam::{Vec2, Vec3};

pub use making::Making;

use crate::battle::{Battle, Seat};
use crate::files::picture::{Crop, Picture};
use crate::sim::{Scenario, Tick};
use crate::terrain::Terrain;
use crate::view::Scene;
use press::Press;

/// Of every page's picture, in pixels.
pub const PICTURE: [usize; 2] = [1280, 640];
/// sRGB, for the window and the HTML alike.
pub const PAPER: [u8; 3] = [251, 245, 230];
pub const INK: [u8; 3] = [38, 42, 58];
pub const FAINT_INK: [u8; 3] = [112, 106, 98];

/// Part of a picture that is wanted from the renderer.
#[derive(Clone, Copy, Debug)]
pub struct Print {
    pub size: [usize; 2],
    pub crop: Crop,
    pub has_shadows: bool,
    /// Without it, what is under water can be seen from above.
    pub has_sea: bool,
}

pub type Printer<'a> = dyn FnMut(&Terrain, &Scene, Print) -> Picture + 'a;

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

/// One cut-out of a picture.
#[derive(Clone, Debug)]
pub struct Figure {
    pub name: String,
    /// Of its outline and its tag.
    pub ink: [u8; 3],
    pub tick: Tick,
    /// Its corners, as shares of the picture from its top left.
    pub bounds: [Vec2; 2],
    /// The last figure of each actor has one.
    pub tag: Option<Tag>,
    pub cue: Cue,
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
pub struct Cue {
    pub tick: Tick,
    pub seat: Seat,
    /// What the god view looks at, and which way.
    pub place: Vec3,
    pub yaw: f32,
}

impl Page {
    /// `at` is a share of the picture.
    pub fn figure_at(&self, at: Vec2) -> Option<&Figure> {
        let [width, height] = PICTURE;
        let is_inside = at.cmpge(Vec2::ZERO).all() && at.cmplt(Vec2::ONE).all();
        let at = at.clamp(Vec2::ZERO, Vec2::ONE);
        let pixel = (at.y * height as f32) as usize * width + (at.x * width as f32) as usize;
        let number = self.hits.get(is_inside.then_some(pixel)?).copied()??;
        self.figures.get(usize::from(number))
    }
}

/// Enough to tell whether a battle still has the past that a book tells of.
#[derive(PartialEq)]
struct Edition {
    branch: String,
    /// How many were ever made, and how many stand.
    records: (u64, usize),
    ticks: [Tick; 2],
}

impl Edition {
    fn of(battle: &Battle) -> Self {
        Self {
            branch: battle.branch_name().into(),
            records: (
                battle.play_log().records(),
                battle.history().tracks.takes().len() + battle.history().tracks.notes().count(),
            ),
            ticks: [battle.history().keystates.exact_from(), battle.played_until()],
        }
    }
}

pub struct Book {
    scenario: Arc<Scenario>,
    edition: Edition,
    /// Those that are finished.
    pub pages: Vec<Page>,
    pub making: Making,
    press: Option<Press>,
}

impl Book {
    /// With no pages until [`Self::work`] has made them.
    pub fn begin(battle: &Battle) -> Self {
        Self {
            scenario: battle.timeline().scenario().clone(),
            edition: Edition::of(battle),
            pages: Vec::new(),
            making: Making::of(battle),
            press: Some(Press::new(battle.copy_to_read())),
        }
    }

    /// Keeps its pictures if they are still true, as they are after a replay.
    pub fn reopen(self, battle: &Battle) -> Self {
        let is_true = Arc::ptr_eq(&self.scenario, battle.timeline().scenario())
            && self.edition == Edition::of(battle);
        if is_true { Self { making: Making::of(battle), ..self } } else { Self::begin(battle) }
    }

    pub fn title(&self) -> &str {
        &self.scenario.title
    }

    /// Does a slice of the work. Returns false once there is none.
    pub fn work(&mut self, scene: &mut Scene, printer: &mut Printer) -> bool {
        let Some(press) = &mut self.press else { return false };
        self.pages.extend(press.work(scene, printer));
        self.press.take_if(|press| press.is_done());
        true
    }

    /// From 0 to 1, until the last picture is finished.
    pub fn progress(&self) -> Option<f32> {
        self.press.as_ref().map(Press::progress)
    }

    /// How many pictures there will be, as far as is known.
    pub fn picture_count(&self) -> usize {
        self.press.as_ref().map_or(self.pages.len(), Press::page_count)
    }
}
