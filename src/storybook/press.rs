//! Makes a book's pages one after another, in slices that each fit in a frame.

use super::beats::{self, Beat};
use super::captions::Writer;
use super::easel::Easel;
use super::scout::Scout;
use super::sheet::Sheet;
use super::{Page, Printer};
use crate::battle::Battle;
use crate::view::Scene;

pub struct Press {
    /// Its own copy, which it previews at will.
    battle: Battle,
    beats: Vec<Beat>,
    /// The page being made, and which of its panels.
    page: usize,
    panel: usize,
    sheet: Sheet,
    stage: Stage,
}

enum Stage {
    /// The copy is being resimulated, and owed this many ticks at first.
    CatchingUp(u32),
    Choosing,
    Scouting(Box<Scout>),
    Painting(Box<Easel>),
    Binding,
    Packing(Box<Page>),
    Done,
}

impl Press {
    pub fn new(battle: Battle) -> Self {
        let stage = Stage::CatchingUp(battle.timeline().backlog());
        Self { battle, beats: Vec::new(), page: 0, panel: 0, sheet: Sheet::default(), stage }
    }

    pub fn is_done(&self) -> bool {
        matches!(self.stage, Stage::Done)
    }

    pub fn page_count(&self) -> usize {
        self.beats.len().max(1)
    }

    pub fn progress(&self) -> f32 {
        /// The share of the bar that catching up gets, and of a panel that scouting does.
        const PRELUDE: f32 = 0.15;
        let panel = match &self.stage {
            Stage::CatchingUp(owed) => {
                return PRELUDE
                    * (1.0 - self.battle.timeline().backlog() as f32 / (*owed).max(1) as f32);
            }
            Stage::Painting(easel) => PRELUDE + (1.0 - PRELUDE) * easel.progress(),
            _ => 0.0,
        };
        let panels = self.beats.get(self.page).map_or(1, |beat| beat.casts().count());
        let page = self.page as f32 + (self.panel as f32 + panel) / panels as f32;
        PRELUDE + (1.0 - PRELUDE) * page / self.page_count() as f32
    }

    /// Returns a page when it has finished one.
    pub fn work(&mut self, scene: &mut Scene, printer: &mut Printer) -> Option<Page> {
        let Self { battle, sheet, beats, .. } = self;
        let mut finished = None;
        self.stage = match std::mem::replace(&mut self.stage, Stage::Done) {
            Stage::CatchingUp(owed) if battle.work() => Stage::CatchingUp(owed),
            Stage::CatchingUp(_) => {
                *beats = beats::choose(battle);
                Stage::Choosing
            }
            Stage::Choosing => {
                match beats.get(self.page).map(|beat| beat.casts().nth(self.panel)) {
                    Some(Some(&cast)) => Stage::Scouting(Box::new(Scout::new(battle, cast))),
                    Some(None) => Stage::Binding,
                    None => Stage::Done,
                }
            }
            Stage::Scouting(mut scout) => match scout.work(battle) {
                Some(sighting) => {
                    let panel = Sheet::panel(self.panel, beats[self.page].casts().count());
                    Stage::Painting(Box::new(Easel::new(battle, sighting, panel)))
                }
                None => Stage::Scouting(scout),
            },
            Stage::Painting(mut easel) => {
                if easel.work(battle, scene, printer, sheet) {
                    Stage::Painting(easel)
                } else {
                    self.panel += 1;
                    Stage::Choosing
                }
            }
            Stage::Binding => {
                let (beat, writer) = (&beats[self.page], Writer::new(battle, self.page));
                let (heading, caption) = (writer.heading(beat).into(), writer.caption(beat));
                Stage::Packing(Box::new(std::mem::take(sheet).bind(
                    beat.cast.tick,
                    heading,
                    caption,
                )))
            }
            Stage::Packing(page) => {
                let jpeg = page.picture.to_jpeg().expect("a page has a size that JPEG allows");
                finished = Some(Page { jpeg, ..*page });
                (self.page, self.panel) = (self.page + 1, 0);
                Stage::Choosing
            }
            Stage::Done => Stage::Done,
        };
        finished
    }
}
