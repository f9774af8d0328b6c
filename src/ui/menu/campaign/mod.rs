//! The campaign's pages: its missions, a mission's briefing, and the medals of a victory.

mod briefing;
mod map;
pub mod medals;
pub mod overview;
#[cfg(test)]
mod tests;
mod tile;
mod voyage;

use egui::{Ui, Vec2, vec2};

use super::{Form, Request};
use crate::battle::Battle;
use crate::files::campaign;
use crate::files::progress::Progress;
use crate::missions::medals::Verdict;
use crate::sim::{Difficulty, Tick};
use crate::ui::words::DIFFICULTIES;
pub use briefing::Briefing;
pub use tile::Tile;
use voyage::Voyage;

const LARGEST_PAGE: Vec2 = vec2(1100.0, 600.0);
/// The panel's margins, and a little of the picture behind it.
const AROUND_PAGE: Vec2 = vec2(64.0, 64.0);

pub struct Campaign {
    pub progress: Progress,
    /// The progress as it was when this battle began, which tells the medals that are new.
    pub before: Progress,
    /// The tick at which this battle stood won when it was last judged.
    pub judged: Option<Tick>,
    /// The medals that this battle earns, while it stands won.
    pub verdict: Option<Verdict>,
    pub briefing: Option<Briefing>,
    pub(super) tiles: Vec<Tile>,
    /// The chart is made when it is first shown.
    voyage: Option<Voyage>,
}

impl Default for Campaign {
    fn default() -> Self {
        Self {
            progress: Progress::default(),
            before: Progress::default(),
            judged: None,
            verdict: None,
            briefing: None,
            voyage: None,
            tiles: campaign::missions().iter().map(Tile::new).collect(),
        }
    }
}

impl Campaign {
    pub(super) fn forget_victory(&mut self) {
        self.before = self.progress.clone();
        self.judged = None;
        self.verdict = None;
    }

    /// Adds the battle's victory to the progress, if it stands won. Returns whether that changed.
    pub fn judge(&mut self, battle: &Battle) -> bool {
        self.judged = battle.won_at();
        self.verdict = Verdict::of(battle);
        let Some(verdict) = &self.verdict else { return false };
        let known = self.progress.clone();
        self.progress.add(verdict.win());
        self.progress != known
    }

    pub(super) fn show_briefing(&mut self, ui: &mut Ui, form: &mut Form) {
        match &mut self.briefing {
            Some(briefing) => briefing.show(ui, &self.progress, form),
            None => form.request = Some(Request::Back),
        }
    }
}

/// These pages grow with the screen.
fn page_size(ui: &Ui) -> Vec2 {
    (ui.ctx().content_rect().size() - AROUND_PAGE).clamp(LARGEST_PAGE * 0.6, LARGEST_PAGE)
}

pub fn difficulty_name(difficulty: Difficulty) -> &'static str {
    DIFFICULTIES[difficulty as usize].1
}
