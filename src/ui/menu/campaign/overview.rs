//! Every mission of the campaign on one page. None is locked.

use egui::{
    Align, Align2, Button, FocusDirection, FontId, Key, Layout, Rect, RichText, Sense, Stroke,
    StrokeKind, Ui, Vec2, WidgetInfo, WidgetType, vec2,
};

use super::{Campaign, DIFFICULTIES, medals, page_size};
use crate::files::assets;
use crate::files::campaign::Entry;
use crate::files::mission::Mission;
use crate::files::progress::{Medal, Progress};
use crate::ui::canvas::Canvas;
use crate::ui::chart::{self, Chart};
use crate::ui::menu::{Form, Request, form};
use crate::ui::theme::{self, BLUE, DIM, GOLD, GREEN, INK, ROUNDING};

pub const COLUMNS: usize = 4;
const GAP: f32 = 8.0;
const HEADER_HEIGHT: f32 = 48.0;
const TALLEST_TILE: f32 = 150.0;
/// The share of a tile's width that its map takes.
const MAP_SHARE: f32 = 0.36;
const MAP_PIXELS: f32 = 200.0;

pub struct Tile {
    pub entry: &'static Entry,
    pub outline: Mission,
    /// The cached chart, with the size that it was made for.
    chart: Option<(Vec2, Option<Chart>)>,
}

impl Tile {
    pub fn new(entry: &'static Entry) -> Self {
        Self { entry, outline: entry.outline(), chart: None }
    }

    /// Paints the mission's part of the terrain, with a dot for each unit.
    pub fn thumbnail(&mut self, ui: &Ui, frame: Rect) {
        let (units, size) = (&self.outline.units, frame.size());
        self.chart.take_if(|(made_for, _)| (*made_for - size).length() > 1.0);
        let (_, chart) = self.chart.get_or_insert_with(|| {
            let chart = assets::terrain(&self.outline.terrain).map(|map| {
                let whole = map.depth as f32 * map.scale.cell_m / size.max_elem();
                // A hunt's file has only the squad, and the rest may be anywhere.
                let spots =
                    units.iter().map(|unit| unit.at).filter(|_| self.outline.hunt.is_none());
                let framing = chart::framing(spots, size * 0.8);
                let (centre, metres) = framing.unwrap_or((glam::Vec2::ZERO, whole));
                let size_m = glam::vec2(size.x, size.y) * metres;
                Chart::of_part(ui.ctx(), &map, centre, size_m, MAP_PIXELS)
            });
            (size, chart)
        });
        let Some(chart) = chart else { return };
        let place = chart.paint(ui, frame);
        let waiting: Vec<_> = self.outline.triggers.iter().flat_map(|it| &it.deploy).collect();
        for unit in units.iter().filter(|unit| !waiting.contains(&&unit.name)) {
            let edge = Stroke::new(0.8, theme::NIGHT);
            ui.painter().circle(place(unit.at), 2.0, theme::team(unit.team), edge);
        }
    }

    fn show(&mut self, ui: &mut Ui, rect: Rect, progress: &Progress, form: &mut Form) {
        let entry = self.entry;
        let is_next = progress.next() == Some(self.entry);
        let response = ui.interact(rect, ui.id().with(&entry.name), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &self.outline.title));
        let fill = match is_next {
            true => ui.visuals().selection.bg_fill,
            false if response.hovered() || response.has_focus() => {
                ui.visuals().widgets.hovered.bg_fill
            }
            false => ui.visuals().widgets.inactive.bg_fill.gamma_multiply(0.75),
        };
        let canvas = Canvas::flat(ui.painter().with_clip_rect(rect));
        canvas.rect_filled(rect, ROUNDING, fill);
        let (map, words) = rect.split_left_right_at_fraction(MAP_SHARE);
        self.thumbnail(ui, map.shrink(4.0));
        let number = canvas.on_plate(vec2(5.0, 1.0), || {
            canvas.figures(map.min + vec2(12.0, 8.0), Align2::LEFT_TOP, entry.number(), 13.0, INK)
        });
        if entry.opens_its_act() {
            let (at, act) = (number.left_bottom() + vec2(5.0, 4.0), format!("Act {}", entry.act));
            canvas.plated(vec2(5.0, 1.0), at, Align2::LEFT_TOP, act, 13.0, GOLD);
        }
        if is_next {
            medals::tag(
                &canvas,
                map.center_bottom() - vec2(0.0, 9.0),
                Align2::CENTER_BOTTOM,
                "NEXT",
            );
        }

        let words = words.shrink2(vec2(6.0, 8.0));
        let size = (words.width() / 8.2).min(20.0);
        let title = canvas.label(words.min, Align2::LEFT_TOP, &self.outline.title, size, INK);
        let font = FontId::proportional(size * 0.72);
        let colour = if is_next { INK } else { DIM };
        let mut idea =
            egui::text::LayoutJob::simple(entry.idea.clone(), font, colour, words.width());
        idea.wrap.max_rows = 3;
        canvas.galley(title.left_bottom() + vec2(0.0, 2.0), canvas.layout_job(idea), colour);

        let (radius, difficulty) = (size * 0.58, progress.difficulty);
        let first = words.left_bottom() + vec2(radius + 1.0, -radius);
        for (n, medal) in Medal::ALL.into_iter().enumerate() {
            let at = first + vec2(n as f32 * (radius * 2.0 + 5.0), 0.0);
            medals::icon(
                &canvas,
                at,
                radius,
                medal,
                progress.holds(&entry.name, difficulty, medal),
            );
        }
        let note = match progress.win(&entry.name, difficulty) {
            Some(win) => Some((format!("{:#}", win.best()), GREEN)),
            None => progress.has_won(&entry.name).then(|| ("Won".into(), DIM)),
        };
        if let Some((note, colour)) = note {
            let at = words.right_bottom() - vec2(3.0, radius);
            canvas.label(at, Align2::RIGHT_CENTER, note, 14.0, colour);
        }
        if response.hovered() {
            canvas.rect_stroke(rect, ROUNDING, Stroke::new(1.5, BLUE), StrokeKind::Inside);
        }
        if is_next {
            form.first = Some(response.id);
            if form::is_entered(ui) {
                form.request = Some(Request::Brief(entry));
            }
        }
        form.on_click(response, Request::Brief(entry));
    }
}

pub fn show(ui: &mut Ui, campaign: &mut Campaign, form: &mut Form) {
    let Campaign { tiles, progress, .. } = campaign;
    let page = page_size(ui);
    ui.set_width(page.x);
    header(ui, progress, tiles.len(), form);
    // The focus starts on a mission rather than in the header.
    form.first = None;
    let counts = vec2(COLUMNS as f32, tiles.len().div_ceil(COLUMNS) as f32);
    let pitch = (page - vec2(0.0, HEADER_HEIGHT) + Vec2::splat(GAP)) / counts;
    let pitch = vec2(pitch.x, pitch.y.min(TALLEST_TILE)).floor();
    let (grid, _) = ui.allocate_exact_size(pitch * counts - Vec2::splat(GAP), Sense::hover());
    step_sideways(ui, tiles);
    for (n, tile) in tiles.iter_mut().enumerate() {
        let corner = grid.min + pitch * vec2((n % COLUMNS) as f32, (n / COLUMNS) as f32);
        tile.show(ui, Rect::from_min_size(corner, pitch - Vec2::splat(GAP)), progress, form);
    }
}

/// Moves the focus left and right between tiles. On its own, egui would jump from a short, wide
/// tile to a header widget that is nearer than the next tile.
fn step_sideways(ui: &Ui, tiles: &[Tile]) {
    let ids: Vec<_> = tiles.iter().map(|tile| ui.id().with(&tile.entry.name)).collect();
    let Some(at) = ids.iter().position(|&id| ui.memory(|memory| memory.has_focus(id))) else {
        return;
    };
    let presses = |key| ui.input(|input| input.num_presses(key)) as isize;
    let by = presses(Key::ArrowRight) - presses(Key::ArrowLeft);
    if by != 0 {
        ui.memory_mut(|memory| {
            memory.request_focus(ids[at.saturating_add_signed(by).min(ids.len() - 1)]);
            memory.move_focus(FocusDirection::None);
        });
    }
}

fn header(ui: &mut Ui, progress: &Progress, missions: usize, form: &mut Form) {
    ui.horizontal(|ui| {
        ui.heading("Campaign");
        let (rect, _) = ui.allocate_exact_size(vec2(36.0, 24.0), Sense::hover());
        medals::icon(ui.painter(), rect.right_center() - vec2(10.0, 0.0), 11.0, Medal::Feat, true);
        let tally = format!("{} of {}", progress.medals_held(), missions * Medal::ALL.len());
        ui.label(RichText::new(tally).color(GOLD));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let key = RichText::new(form.keys.cancel()).small().weak();
            let back = ui.add(Button::new("Back").right_text(key).min_size(vec2(120.0, 34.0)));
            form.on_click(back, Request::Back);
            ui.add_space(24.0);
            let mut difficulty = progress.difficulty;
            form.tabs(ui, &mut difficulty, &DIFFICULTIES);
            if difficulty != progress.difficulty {
                form.request = Some(Request::Choose(difficulty));
            }
        });
    });
}
