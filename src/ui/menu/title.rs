use egui::{Align2, Area, Color32, Rect, RichText, Ui, pos2, vec2};

use super::saves::Card;
use super::{Asked, Page, Request};
use crate::files::mission::Listing;
use crate::ui::canvas::Canvas;
use crate::ui::theme::{BLUE, INK, NIGHT};
use crate::view::Camera;

const LEFT: f32 = 72.0;
const WIDTH: f32 = 380.0;

pub fn show(ui: &Ui, missions: &[Listing], saves: &[Card], asked: &mut Asked) {
    let canvas = Canvas::new(ui.painter().clone(), Camera::default());
    shade(&canvas, canvas.screen.with_max_x(LEFT + WIDTH + 330.0));
    let top = canvas.screen.center().y - 300.0;
    // The name, recorded over itself.
    for (echo, colour) in
        [(2.0, BLUE.gamma_multiply(0.14)), (1.0, BLUE.gamma_multiply(0.35)), (0.0, INK)]
    {
        canvas.label(pos2(LEFT - 5.0 - echo * 9.0, top), Align2::LEFT_TOP, "OVERDUB", 86.0, colour);
    }
    canvas.label(
        pos2(LEFT, top + 102.0),
        Align2::LEFT_TOP,
        "Drag time back. Fight beside yourself.",
        21.0,
        BLUE,
    );

    Area::new("title".into()).fixed_pos(pos2(LEFT, top + 164.0)).show(ui.ctx(), |ui| {
        ui.set_width(WIDTH);
        for (n, mission) in missions.iter().enumerate() {
            if n == 0 {
                asked.main_button(
                    ui,
                    &format!("Play {}", mission.title),
                    Request::Start(mission.name),
                );
            } else {
                asked.button(ui, &mission.title, "", Request::Start(mission.name));
            }
            ui.label(RichText::new(&mission.briefing).small().weak());
            ui.add_space(4.0);
        }
        if let Some((path, note)) = saves.iter().find_map(Card::headline) {
            asked.button(ui, "Continue", &note, Request::Load(path.into()));
        }
        if !saves.is_empty() {
            asked.button(ui, "Saved battles", "", Request::Open(Page::Saves));
        }
        asked.button(ui, "Options", "", Request::Open(Page::Options));
        asked.button(ui, "How to play", "F1", Request::Open(Page::Help));
        asked.button(ui, "Quit", "", Request::Quit);
    });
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
