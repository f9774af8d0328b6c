use egui::{Align2, Area, Color32, FontId, Rect, Sense, Ui, WidgetInfo, WidgetType, pos2, vec2};

use super::saves::Card;
use super::{Form, Page, Request, form};
use crate::files::mission::Listing;
use crate::ui::canvas::Canvas;
use crate::ui::theme::{BLUE, DIM, INK, NIGHT, ROUNDING};
use crate::view::Camera;

const LEFT: f32 = 72.0;
const WIDTH: f32 = 480.0;
const NAME_HEIGHT: f32 = 140.0;
const CARD_HEIGHT: f32 = 76.0;
const BUTTONS_HEIGHT: f32 = 126.0;

pub fn show(ui: &Ui, missions: &[Listing], saves: &[Card], form: &mut Form) {
    let canvas = Canvas::new(ui.painter().clone(), Camera::default());
    shade(&canvas, canvas.screen.with_max_x(LEFT + WIDTH + 300.0));
    let cards = (CARD_HEIGHT + ui.spacing().item_spacing.y) * missions.len() as f32;
    let top = canvas.screen.center().y - (NAME_HEIGHT + cards + BUTTONS_HEIGHT) * 0.5 - 8.0;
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
        for (n, mission) in missions.iter().enumerate() {
            card(ui, mission, n == 0, form);
        }
        ui.add_space(4.0);
        if let Some((path, note)) = saves.iter().find_map(Card::headline) {
            form.noted_button(ui, "Continue", &note, Request::Load(path.into()));
        }
        ui.columns_const(|[left, middle, right]| {
            form.button(left, "Skirmish", Request::Open(Page::Skirmish));
            form.button(middle, "Your missions", Request::Open(Page::Missions));
            form.button(right, "Editor", Request::OpenEditor);
        });
        ui.columns_const(|[left, right]| {
            form.button(left, "Options", Request::Open(Page::Options));
            form.button(right, "How to play", Request::Open(Page::Help));
            form.button(left, "Saved battles", Request::Open(Page::Saves));
            form.button(right, "Quit", Request::Quit);
        });
    });
}

/// A mission's title over its briefing. Enter starts the first.
fn card(ui: &mut Ui, mission: &Listing, is_first: bool, form: &mut Form) {
    let (rect, response) = ui.allocate_exact_size(vec2(WIDTH, CARD_HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &mission.title));
    let unfocused = ui.memory(|memory| memory.focused().is_none());
    let chosen = response.has_focus() || (is_first && unfocused);
    let fill = if chosen {
        ui.visuals().selection.bg_fill
    } else {
        ui.style().interact(&response).bg_fill
    };
    let (painter, inner) = (ui.painter(), rect.shrink2(vec2(14.0, 8.0)));
    painter.rect_filled(rect, ROUNDING, fill);
    painter.text(
        inner.left_top(),
        Align2::LEFT_TOP,
        &mission.title,
        FontId::proportional(21.0),
        INK,
    );
    if chosen {
        let at = inner.right_top() + vec2(0.0, 5.0);
        painter.text(at, Align2::RIGHT_TOP, form.keys.accept(), FontId::proportional(14.0), INK);
    }
    let (text, colour) = (mission.briefing.clone(), if chosen { INK } else { DIM });
    let mut job =
        egui::text::LayoutJob::simple(text, FontId::proportional(14.0), colour, inner.width());
    job.wrap.max_rows = 2;
    painter.galley(inner.left_top() + vec2(0.0, 27.0), painter.layout_job(job), colour);

    if is_first && form::is_entered(ui) {
        form.request = Some(Request::Start(mission.name));
    }
    form.on_click(response, Request::Start(mission.name));
}

/// Darkens the left of the picture, fading to the right.
fn shade(canvas: &Canvas, rect: Rect) {
    let mut mesh = egui::Mesh::default();
    for (share, dark) in [(0.0, 0.86), (0.55, 0.72), (0.8, 0.25), (1.0, 0.0)] {
        let (x, first) = (rect.left() + rect.width() * share, mesh.vertices.len() as u32);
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
