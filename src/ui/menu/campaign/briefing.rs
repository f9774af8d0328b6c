//! A mission before it is begun: its map, its objectives, its medals and the difficulty.

use egui::{Align, Layout, Painter, Pos2, RichText, ScrollArea, Sense, Ui, UiBuilder, vec2};

use super::map::Map;
use super::{DIFFICULTIES, medals, page_size};
use crate::files::campaign::{self, Entry, Handicap};
use crate::files::progress::{Medal, Progress};
use crate::missions;
use crate::sim::{Difficulty, Scenario, Tick};
use crate::ui::menu::{Form, Request};
use crate::ui::row::{Row, RowSize};
use crate::ui::symbols;
use crate::ui::theme::{BLUE, DIM, GOLD, INK};

const MAP_SHARE: f32 = 0.54;
const GUTTER: f32 = 22.0;
const CONTROLS_HEIGHT: f32 = 146.0;
const LONGEST_PAUSE: f32 = 22.0;
const ROW: RowSize = RowSize { height: 34.0, margin: 14.0, field: 190.0, figures: 0.0 };

pub struct Briefing {
    pub entry: &'static Entry,
    /// The scenario as its file has it, with no difficulty applied.
    scenario: Scenario,
    /// The scenario at the difficulty that was last shown.
    staged: Option<(Difficulty, Scenario)>,
    map: Map,
    /// The gap between sections of the text, which shares out the room left over in the last frame.
    pause: f32,
}

impl Briefing {
    pub fn new(entry: &'static Entry, scenario: Scenario) -> Self {
        Self { entry, map: Map::new(&scenario), scenario, staged: None, pause: 0.0 }
    }

    pub fn seed(&self) -> u64 {
        self.scenario.seed
    }

    /// The battle that the page shows.
    pub fn stage(&self, difficulty: Difficulty) -> Scenario {
        let mut scenario = self.scenario.clone();
        missions::enter_in_campaign(&mut scenario, self.entry, difficulty);
        scenario
    }

    pub(super) fn show(&mut self, ui: &mut Ui, progress: &Progress, form: &mut Form) {
        if self.staged.as_ref().is_none_or(|(shown, _)| *shown != progress.difficulty) {
            self.staged = Some((progress.difficulty, self.stage(progress.difficulty)));
        }
        let (page, _) = ui.allocate_exact_size(page_size(ui), Sense::hover());
        let (map, column) = page.split_left_right_at_fraction(MAP_SHARE);
        self.map.show(ui, map, &self.scenario);
        let column = column.with_min_x(column.left() + GUTTER);
        let (words, controls) = column.split_top_bottom_at_y(column.bottom() - CONTROLS_HEIGHT);
        let part = |ui: &mut Ui, rect| {
            ui.new_child(UiBuilder::new().max_rect(rect).layout(Layout::top_down(Align::Min)))
        };
        let mut words = part(ui, words.with_max_y(words.bottom() - 6.0));
        let room = words.available_height();
        let scroll = ScrollArea::vertical().id_salt(&self.entry.name);
        let taken = scroll.show(&mut words, |ui| self.words(ui, progress)).content_size.y;
        self.pause = (self.pause + (room - taken) / 3.0 - 2.0).floor().clamp(0.0, LONGEST_PAUSE);
        self.controls(&mut part(ui, controls), progress.difficulty, form);
    }

    fn words(&self, ui: &mut Ui, progress: &Progress) {
        let Self { entry, scenario, .. } = self;
        let difficulty = progress.difficulty;
        // Text and spacing shrink to fit the smallest screen.
        let room = egui::remap_clamp(page_size(ui).y, 512.0..=600.0, 0.0..=1.0);
        let size = 14.0 + room * 2.5;
        ui.spacing_mut().item_spacing.y = 2.0 + room * 2.0;
        ui.spacing_mut().interact_size.y = size;

        let mut place = format!(
            "{} · mission {} of {}",
            campaign::act(entry.act).title,
            entry.number(),
            campaign::missions().len()
        );
        if entry.fresh_seed {
            place += &format!(" · seed {}", scenario.seed);
        }
        caption(ui, &place, "");
        ui.label(RichText::new(&scenario.title).size(size * 2.0));
        ui.label(RichText::new(&entry.story).size(size).italics().color(DIM));
        ui.add_space(self.pause * 0.25);
        ui.label(RichText::new(&scenario.briefing).size(size).color(GOLD));

        ui.add_space(self.pause);
        let deadline = self.staged.as_ref().and_then(|(_, staged)| staged.deadline);
        let limit =
            deadline.map(|end| format!("{} on the clock", Tick(end.since(scenario.opening))));
        caption(ui, "Objectives", &limit.unwrap_or_default());
        for (n, objective) in scenario.objectives.iter().enumerate() {
            let text = RichText::new(&objective.text).size(size);
            state(ui, text, |painter, at| symbols::badge(painter, at, n + 1, objective.goal));
        }

        ui.add_space(self.pause);
        let best = progress.best(entry, difficulty).map(|best| format!("Best {best:#}"));
        caption(ui, "Medals", &best.unwrap_or_default());
        for medal in Medal::ALL {
            let is_held = progress.holds(&entry.name, difficulty, medal);
            // A feat would give the puzzle away.
            let text = match medal == Medal::Feat && !progress.has_won(&entry.name) {
                true => "A bolder way, told once you have won".into(),
                false => medals::condition(medal, entry),
            };
            let text = RichText::new(text).size(size);
            state(ui, text.color(if is_held { GOLD } else { INK }), |painter, at| {
                medals::icon(painter, at, size * 0.62, medal, is_held)
            });
        }
    }

    fn controls(&self, ui: &mut Ui, mut difficulty: Difficulty, form: &mut Form) {
        ui.spacing_mut().item_spacing.y = 5.0;
        let row = Row::new(ui, "Difficulty", ROW);
        if row.choice(&mut difficulty, &DIFFICULTIES) {
            form.request = Some(Request::Choose(difficulty));
        }
        ui.label(RichText::new(effect(self.entry.handicap(difficulty))).size(13.0).weak());
        form.main_button(ui, "Start", Request::Embark);
        ui.columns_const(|[left, right]| {
            form.button(left, "Show me", Request::ShowMe);
            form.back_button(right);
        });
    }
}

fn effect(Handicap { squad_health, enemy_health, time, lead, .. }: Handicap) -> String {
    let gunners = match lead {
        1.0 => return "The battle as it was designed".into(),
        ..1.0 => "Slow gunners",
        _ => "Sharp gunners",
    };
    let shares = [("your armour", squad_health), ("theirs", enemy_health), ("time", time)];
    let changed = shares.into_iter().filter(|&(_, share)| share != 1.0);
    changed.fold(gunners.into(), |text, (what, share)| format!("{text} · {what} ×{share}"))
}

fn caption(ui: &mut Ui, text: &str, note: &str) {
    ui.horizontal(|ui| {
        ui.label(
            RichText::new(text.to_uppercase()).size(12.5).extra_letter_spacing(1.2).color(BLUE),
        );
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.label(RichText::new(note).size(13.0).weak());
        });
    });
}

/// A line of a list, with a drawn bullet.
fn state(ui: &mut Ui, text: RichText, bullet: impl FnOnce(&Painter, Pos2)) {
    ui.horizontal(|ui| {
        let (rect, _) = ui.allocate_exact_size(vec2(22.0, 20.0), Sense::hover());
        bullet(ui.painter(), rect.center());
        ui.add(egui::Label::new(text).wrap());
    });
}
