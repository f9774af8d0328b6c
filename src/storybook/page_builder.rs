//! Makes a book's pages one after another, in slices that each fit in a frame.

use super::canvas::Canvas;
use super::captions::CaptionWriter;
use super::highlights::{self, Highlight};
use super::panel::PanelPainter;
use super::trails::TrailSampler;
use super::{DrawFn, Page};
use crate::battle::Battle;
use crate::view::Scene;

/// The share of the progress bar that resimulation gets, and the share of each panel that sampling gets.
const PREPARATION_SHARE: f32 = 0.15;

pub struct PageBuilder {
    /// A copy of the battle, which the builder is free to preview at any tick.
    battle: Battle,
    highlights: Vec<Highlight>,
    /// The page being made, and which of its panels.
    page: usize,
    panel: usize,
    canvas: Canvas,
    state: State,
}

enum State {
    Resimulating { first_backlog: u32 },
    BetweenPanels,
    Sampling(Box<TrailSampler>),
    Painting(Box<PanelPainter>),
    Captioning,
    Compressing(Box<Page>),
    Done,
}

impl PageBuilder {
    pub fn new(battle: Battle) -> Self {
        let state = State::Resimulating { first_backlog: battle.backlog() };
        Self { battle, highlights: Vec::new(), page: 0, panel: 0, canvas: Canvas::default(), state }
    }

    pub fn is_done(&self) -> bool {
        matches!(self.state, State::Done)
    }

    pub fn page_count(&self) -> usize {
        self.highlights.len().max(1)
    }

    pub fn progress(&self) -> f32 {
        let after_preparation = |share: f32| PREPARATION_SHARE + (1.0 - PREPARATION_SHARE) * share;
        let panel_share = match &self.state {
            State::Resimulating { first_backlog } => {
                let left = self.battle.backlog() as f32 / (*first_backlog).max(1) as f32;
                return PREPARATION_SHARE * (1.0 - left);
            }
            State::Painting(painter) => after_preparation(painter.progress()),
            _ => 0.0,
        };
        let page_share = (self.panel as f32 + panel_share) / self.panel_count() as f32;
        after_preparation((self.page as f32 + page_share) / self.page_count() as f32)
    }

    /// Does a slice of the work, and returns a page if that finished one.
    pub fn work(&mut self, scene: &mut Scene, draw: &mut DrawFn) -> Option<Page> {
        match &mut self.state {
            State::Resimulating { .. } => {
                if !self.battle.work() {
                    self.highlights = highlights::choose(&self.battle);
                    self.state = State::BetweenPanels;
                }
            }
            State::BetweenPanels => self.state = self.begin_panel(),
            State::Sampling(sampler) => {
                let contents = sampler.work(&mut self.battle)?;
                let area = Canvas::panel_area(self.panel, self.panel_count());
                let painter = PanelPainter::new(self.battle.scenario(), contents, area);
                self.state = State::Painting(Box::new(painter));
            }
            State::Painting(painter) => {
                if !painter.work(&self.battle, scene, draw, &mut self.canvas) {
                    self.panel += 1;
                    self.state = State::BetweenPanels;
                }
            }
            State::Captioning => self.state = State::Compressing(Box::new(self.caption_page())),
            State::Compressing(page) => {
                let mut page = std::mem::take(&mut **page);
                page.jpeg = page.picture.to_jpeg().expect("a page has a size that JPEG allows");
                self.page += 1;
                self.panel = 0;
                self.state = State::BetweenPanels;
                return Some(page);
            }
            State::Done => {}
        }
        None
    }

    fn panel_count(&self) -> usize {
        self.highlights.get(self.page).map_or(1, |highlight| highlight.focuses().count())
    }

    fn begin_panel(&mut self) -> State {
        let Some(highlight) = self.highlights.get(self.page) else { return State::Done };
        match highlight.focuses().nth(self.panel) {
            Some(&focus) => State::Sampling(Box::new(TrailSampler::new(&mut self.battle, focus))),
            None => State::Captioning,
        }
    }

    fn caption_page(&mut self) -> Page {
        let highlight = &self.highlights[self.page];
        let writer = CaptionWriter::new(&self.battle, self.page);
        let canvas = std::mem::take(&mut self.canvas);
        canvas.into_page(
            highlight.focus.tick,
            writer.heading(highlight).into(),
            writer.caption(highlight),
        )
    }
}
