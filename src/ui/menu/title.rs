//! The title screen, over the encore that plays behind it.

use egui::{
    Align2, Area, Button, Color32, FontId, Rect, RichText, Sense, Ui, WidgetInfo, WidgetType, pos2,
    vec2,
};

use super::campaign::Campaign;
use super::campaign::Tile;
use super::saves::SavesPage;
use super::{Form, Page, Request, form};
use crate::files::progress::Medal;
use crate::ui::canvas::Canvas;
use crate::ui::theme::{BLUE, GOLD, INK, NIGHT, ROUNDING};

const LEFT: f32 = 72.0;
const WIDTH: f32 = 480.0;
const NAME_HEIGHT: f32 = 140.0;
const CARD_HEIGHT: f32 = 108.0;
const BUTTONS_HEIGHT: f32 = 150.0;

pub fn show(ui: &Ui, campaign: &mut Campaign, saves: &SavesPage, form: &mut Form) {
    let canvas = Canvas::flat(ui.painter().clone());
    shade(&canvas, canvas.screen.with_max_x(LEFT + WIDTH + 300.0));
    let top = canvas.screen.center().y - (NAME_HEIGHT + CARD_HEIGHT + BUTTONS_HEIGHT) * 0.5 - 8.0;
    // The name, recorded over itself.
    for (echo, colour) in
        [(2.0, BLUE.gamma_multiply(0.14)), (1.0, BLUE.gamma_multiply(0.35)), (0.0, INK)]
    {
        canvas.label(pos2(LEFT - 5.0 - echo * 9.0, top), Align2::LEFT_TOP, "OVERDUB", 86.0, colour);
    }
    let motto = "Drag time back. Fight beside yourself.";
    canvas.label(pos2(LEFT, top + 96.0), Align2::LEFT_TOP, motto, 21.0, BLUE);

    let area = Area::new("title".into()).fixed_pos(pos2(LEFT, top + NAME_HEIGHT));
    area.sense(Sense::CLICK).show(ui.ctx(), |ui| {
        ui.set_width(WIDTH);
        let Campaign { tiles, progress, .. } = campaign;
        let all = Request::Open(Page::Campaign);
        let medals =
            format!("{} of {} medals", progress.medals_held(), tiles.len() * Medal::ALL.len());
        let won = tiles.iter().filter(|tile| progress.has_won(&tile.entry.name)).count();
        let note = match won {
            0 => format!("{} missions", tiles.len()),
            _ => format!("{won} of {} won · {medals}", tiles.len()),
        };
        match tiles.iter_mut().find(|tile| !progress.has_won(&tile.entry.name)) {
            Some(next) => {
                card(ui, next, form);
                let button = Button::new(RichText::new("Campaign").size(21.0))
                    .right_text(RichText::new(note).small().weak());
                form.on_click(ui.add(button.min_size(vec2(WIDTH, 44.0))), all);
            }
            None => {
                ui.colored_label(GOLD, format!("Every mission is won. You hold {medals}."));
                form.main_button(ui, "Campaign", all);
            }
        }
        if let Some((path, note)) = saves.newest() {
            form.noted_button(ui, "Continue", &note, Request::Load(path.into()));
        }
        ui.add_space(4.0);
        ui.spacing_mut().button_padding.x = 10.0;
        ui.columns_const(|[duel, online, more, options, quit]| {
            form.button(duel, "Duel", Request::Open(Page::Duel));
            form.button(online, "Online", Request::Open(Page::Online));
            form.button(more, "More", Request::Open(Page::More));
            form.button(options, "Options", Request::Open(Page::Options));
            form.button(quit, "Quit", Request::Quit);
        });
    });
}

/// The mission to play next, which Enter chooses. The tutorial needs no briefing.
fn card(ui: &mut Ui, next: &mut Tile, form: &mut Form) {
    let (entry, title) = (next.entry, &next.outline.title);
    let (caption, title, request) = match entry.number() {
        1 => ("START HERE".into(), title.clone(), Request::Start(&entry.name)),
        number => (format!("MISSION {number}"), format!("Next: {title}"), Request::Brief(entry)),
    };
    let (rect, response) = ui.allocate_exact_size(vec2(WIDTH, CARD_HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &title));
    let chosen = response.has_focus() || ui.memory(|memory| memory.focused().is_none());
    let fill = if chosen {
        ui.visuals().selection.bg_fill
    } else {
        ui.style().interact(&response).bg_fill
    };
    let canvas = Canvas::flat(ui.painter().clone());
    canvas.rect_filled(rect, ROUNDING, fill);
    let (map, words) = rect.split_left_right_at_x(rect.left() + CARD_HEIGHT);
    next.thumbnail(ui, map.shrink(6.0));
    let words = words.shrink2(vec2(12.0, 11.0));
    canvas.figures(words.min, Align2::LEFT_TOP, caption, 13.0, GOLD);
    canvas.label(words.min + vec2(0.0, 16.0), Align2::LEFT_TOP, title, 28.0, INK);
    let font = FontId::proportional(13.0);
    let mut story = egui::text::LayoutJob::simple(entry.story.clone(), font, INK, words.width());
    story.wrap.max_rows = 3;
    canvas.galley(words.min + vec2(0.0, 50.0), canvas.layout_job(story), INK);
    if chosen {
        let font = FontId::proportional(14.0);
        canvas.text(words.right_top(), Align2::RIGHT_TOP, form.keys.accept(), font, INK);
    }

    if form::is_entered(ui) {
        form.request = Some(request.clone());
    }
    form.on_click(response, request);
}

/// Darkens the left of the picture, fading to the right.
fn shade(canvas: &Canvas, rect: Rect) {
    let mut mesh = egui::Mesh::default();
    for (share, dark) in [(0.0, 0.86), (0.55, 0.72), (0.8, 0.25), (1.0, 0.0)] {
        let x = rect.left() + rect.width() * share;
        let first = mesh.vertices.len() as u32;
        let colour: Color32 = NIGHT.gamma_multiply(dark);
        mesh.colored_vertex(pos2(x, rect.top()), colour);
        mesh.colored_vertex(pos2(x, rect.top()) + vec2(0.0, rect.height()), colour);
        if first > 0 {
            mesh.add_triangle(first - 2, first - 1, first);
            mesh.add_triangle(first - 1, first + 1, first);
        }
    }
    canvas.add(mesh);
}
