//! The campaign's page: its chart, and a card for the mission that is pointed at.

use egui::{
    Align, Align2, Button, FocusDirection, FontId, Id, Key, Layout, Rect, RichText, Sense, Ui,
    Vec2, WidgetInfo, WidgetType, vec2,
};

use super::tile::Tile;
use super::voyage::{self, Voyage};
use super::{Campaign, DIFFICULTIES, medals, page_size};
use crate::files::campaign::{self, Entry};
use crate::files::progress::{Medal, Progress};
use crate::ui::canvas::Canvas;
use crate::ui::menu::{Form, Request, form};
use crate::ui::theme::{BLUE, DIM, GOLD, GREEN, INK, ROUNDING};

const CARD_HEIGHT: f32 = 96.0;
/// The card's right side has the medals and the best time.
const HONOURS_WIDTH: f32 = 130.0;
const STOP_SIZE: f32 = 46.0;

pub fn show(ui: &mut Ui, campaign: &mut Campaign, form: &mut Form) {
    let Campaign { tiles, progress, voyage, .. } = campaign;
    let width = page_size(ui).x;
    ui.set_width(width);
    header(ui, progress, tiles.len(), form);
    // The focus starts on a mission rather than in the header.
    form.first = None;
    let (chart, _) = ui.allocate_exact_size(vec2(width, width / voyage::ASPECT), Sense::hover());
    let voyage = voyage.get_or_insert_with(|| Voyage::new(ui));
    step_sideways(ui);

    let next = progress.next().or(campaign::missions().last());
    let (mut hovered, mut focused) = (None, None);
    for Tile { entry, outline, .. } in tiles.iter() {
        let bounds = Rect::from_center_size(voyage::stop(chart, entry), Vec2::splat(STOP_SIZE));
        let response = ui.interact(bounds, id_of(entry), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &outline.title));
        hovered = hovered.or(response.hovered().then_some(*entry));
        focused = focused.or(response.has_focus().then_some(*entry));
        if next == Some(*entry) {
            form.first = Some(response.id);
            if form::is_entered(ui) {
                form.request = Some(Request::Brief(entry));
            }
        }
        form.on_click(response, Request::Brief(entry));
    }
    let chosen = hovered.or(focused).or(next);
    voyage.paint(ui, chart, tiles, progress, chosen);
    let (bounds, _) = ui.allocate_exact_size(vec2(width, CARD_HEIGHT), Sense::hover());
    if let Some(tile) = tiles.iter_mut().find(|tile| Some(tile.entry) == chosen) {
        card(ui, bounds, tile, progress);
    }
}

fn id_of(entry: &Entry) -> Id {
    Id::new(("mission", &entry.name))
}

fn card(ui: &Ui, bounds: Rect, tile: &mut Tile, progress: &Progress) {
    let (entry, canvas) = (tile.entry, Canvas::flat(ui.painter().with_clip_rect(bounds)));
    canvas.rect_filled(bounds, ROUNDING, ui.visuals().widgets.inactive.bg_fill);
    let (map, rest) = bounds.split_left_right_at_x(bounds.left() + CARD_HEIGHT);
    tile.thumbnail(ui, map.shrink(5.0));
    let (words, honours) = rest.shrink(9.0).split_left_right_at_x(rest.right() - HONOURS_WIDTH);

    let title = canvas.label(words.min, Align2::LEFT_TOP, &tile.outline.title, 23.0, INK);
    let is_won = progress.has_won(&entry.name);
    let (note, colour) = match is_won {
        true => (entry.idea.clone(), GOLD),
        false => (format!("Act {} · {}", entry.act, campaign::act(entry.act).title), BLUE),
    };
    canvas.label(title.right_bottom() + vec2(14.0, -3.0), Align2::LEFT_BOTTOM, note, 14.0, colour);
    let story = match progress.has_reached(entry) {
        true => entry.story.clone(),
        false => "The story has not come this far. You can play it all the same.".into(),
    };
    let story = canvas.layout(story, FontId::proportional(15.0), DIM, words.width());
    canvas.galley(title.left_bottom() + vec2(0.0, 4.0), story, DIM);

    for (medal, x) in Medal::ALL.into_iter().zip([-36.0, 0.0, 36.0]) {
        let is_held = progress.holds(&entry.name, progress.difficulty, medal);
        medals::icon(&canvas, honours.center() + vec2(x, -12.0), 15.0, medal, is_held);
    }
    if let Some(best) = progress.best(entry, progress.difficulty) {
        canvas.label(
            honours.center_bottom(),
            Align2::CENTER_BOTTOM,
            format!("{best:#}"),
            16.0,
            GREEN,
        );
    }
}

/// Left and right follow the route. On its own, egui would jump to whichever mission is nearest.
fn step_sideways(ui: &Ui) {
    let missions = campaign::missions();
    let Some(at) = missions.iter().position(|it| ui.memory(|memory| memory.has_focus(id_of(it))))
    else {
        return;
    };
    let presses = |key| ui.input(|input| input.num_presses(key)) as isize;
    let right = presses(Key::ArrowRight) - presses(Key::ArrowLeft);
    // Every second act runs back across the chart.
    let onwards = if missions[at].act.is_multiple_of(2) { -right } else { right };
    if onwards != 0 {
        let to = &missions[at.saturating_add_signed(onwards).min(missions.len() - 1)];
        ui.memory_mut(|memory| {
            memory.request_focus(id_of(to));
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
            if campaign::missions().last().is_some_and(|last| progress.has_won(&last.name)) {
                let ending = ui.add(Button::new("The ending").min_size(vec2(0.0, 34.0)));
                form.on_click(ending, Request::WatchEnding);
            }
            ui.add_space(24.0);
            let mut difficulty = progress.difficulty;
            form.tabs(ui, &mut difficulty, &DIFFICULTIES);
            if difficulty != progress.difficulty {
                form.request = Some(Request::Choose(difficulty));
            }
        });
    });
}
