//! The panel's fields and the map's signs for wormholes, tokens and the mission's rules of time.

use egui::{Align2, Button, DragValue, Pos2, RichText, Ui, vec2};
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::fields::{number, optional};
use super::{EditorScreen, heading};
use crate::editor::{Editor, PIECE_DEFAULTS, Piece};
use crate::files::mission::{Mission, TokenEntry, USUAL_LIFT_M, WormholeEntry};
use crate::ui::canvas::Canvas;
use crate::ui::theme::ADJUSTED;

impl EditorScreen {
    pub(super) fn wormhole(&mut self, ui: &mut Ui, editor: &mut Editor, n: usize) {
        let beside = editor.default_exit(editor.mission.wormholes[n].at);
        let entry = &mut editor.mission.wormholes[n];
        let only_shows = ui.checkbox(&mut entry.only_shows, "Only shows: a portal");
        if only_shows.on_hover_text("Nothing passes through it.").changed() && !entry.only_shows {
            entry.back_s = entry.ahead_s.take().or(entry.back_s);
        }
        shift(ui, entry);
        height(ui, "Height", &mut entry.height_m, USUAL_LIFT_M);
        let mut is_elsewhere = entry.to.is_some();
        if ui.checkbox(&mut is_elsewhere, "Its far side is elsewhere").changed() {
            entry.to = is_elsewhere.then_some(beside);
            entry.to_height_m = None;
            self.selected = Some(Piece::Wormhole(n));
        }
        if is_elsewhere || entry.to_height_m.is_some() {
            let usual_m = entry.height_m.unwrap_or(USUAL_LIFT_M);
            height(ui, "Height there", &mut entry.to_height_m, usual_m);
        }
        optional(ui, "Opens at", &mut entry.from_s, 10.0, " s");
        let later_s = entry.from_s.unwrap_or(0.0) + 60.0;
        optional(ui, "Shuts at", &mut entry.until_s, later_s, " s");
    }
}

/// Edits a wormhole's time shift. Only a portal can look ahead.
fn shift(ui: &mut Ui, entry: &mut WormholeEntry) {
    let WormholeEntry { back_s, ahead_s, only_shows, .. } = entry;
    ui.horizontal(|ui| {
        ui.spacing_mut().button_padding.x = 7.0;
        let amount_s = back_s.or(*ahead_s).unwrap_or(PIECE_DEFAULTS.shift_s);
        for (name, is_allowed, shift) in [
            ("Back", true, (Some(amount_s), None)),
            ("Now", true, (None, None)),
            ("Ahead", *only_shows, (None, Some(amount_s.min(60.0)))),
        ] {
            let is_chosen =
                (shift.0.is_some(), shift.1.is_some()) == (back_s.is_some(), ahead_s.is_some());
            let button = ui.add_enabled(is_allowed, Button::new(name).selected(is_chosen));
            if button.on_disabled_hover_text("Only a portal can look ahead.").clicked() {
                (*back_s, *ahead_s) = shift;
            }
        }
        match (back_s, ahead_s) {
            (Some(back_s), _) => _ = number(ui, back_s, 1.0..=600.0, " s"),
            (_, Some(ahead_s)) => _ = number(ui, ahead_s, 1.0..=60.0, " s"),
            _ => {}
        }
    });
}

/// A height field, whose value stays out of the file until it is changed.
fn height(ui: &mut Ui, name: &str, height_m: &mut Option<f32>, usual_m: f32) {
    ui.horizontal(|ui| {
        let mut shown_m = height_m.unwrap_or(usual_m);
        ui.label(name).on_hover_text("Over the ground or the sea. Below 0 it is under water.");
        if number(ui, &mut shown_m, -300.0..=300.0, " m").changed() {
            *height_m = Some(shown_m);
        }
    });
}

pub fn token(ui: &mut Ui, entry: &mut TokenEntry) {
    ui.horizontal(|ui| {
        ui.label("Time fuel");
        number(ui, &mut entry.fuel_s, 1.0..=3600.0, " s");
    });
    height(ui, "Height", &mut entry.height_m, USUAL_LIFT_M);
}

pub fn rules(ui: &mut Ui, mission: &mut Mission) {
    heading(ui, "Time");
    optional(ui, "Fuel at the start", &mut mission.fuel_s, 30.0, " s");
    ui.horizontal(|ui| {
        let mut charges = mission.slider_cost.is_some();
        ui.checkbox(&mut charges, "The slider costs fuel")
            .on_hover_text("So many seconds of it for each second gone back.");
        mission.slider_cost = charges.then(|| mission.slider_cost.unwrap_or(1.0));
        if let Some(cost) = &mut mission.slider_cost {
            let field = DragValue::new(cost).range(0.0..=10.0).speed(0.02).max_decimals(2);
            ui.add(field.clamp_existing_to_range(false).prefix("× "));
        }
    });
    optional(ui, "It is a loop of", &mut mission.wrap_s, 30.0, " s");
    if mission.wrap_s.is_some() {
        let about = "At its end the player is at its start, in the next vehicle.";
        ui.label(RichText::new(about).small().weak());
    }
}

/// Where an entrance, its far side or a token hangs.
pub fn position(editor: &Editor, piece: Piece) -> Option<Vec3> {
    let Mission { wormholes, tokens, .. } = &editor.mission;
    let height_m = match piece {
        Piece::Wormhole(n) => wormholes[n].height_m,
        Piece::Exit(n) => wormholes[n].to_height_m.or(wormholes[n].height_m),
        Piece::Token(n) => tokens[n].height_m,
        _ => return None,
    };
    let at: Vec2 = piece.position(&editor.mission).filter(|at| at.is_finite())?;
    let lift_m = height_m.unwrap_or(USUAL_LIFT_M).clamp(-300.0, 300.0);
    Some(at.extend(editor.terrain().surface(at) + lift_m).xzy())
}

/// Writes a wormhole's time shift, and its opening times if it has any, over its sign.
pub fn caption(canvas: &Canvas, at: Pos2, entry: &WormholeEntry) {
    let shift = match (entry.back_s, entry.ahead_s) {
        (Some(back_s), _) => format!("{back_s} s back"),
        (_, Some(ahead_s)) => format!("{ahead_s} s ahead"),
        _ => "now".into(),
    };
    let span = match (entry.from_s, entry.until_s) {
        (Some(from_s), Some(until_s)) => format!(" · open {from_s} to {until_s} s"),
        (Some(from_s), None) => format!(" · opens at {from_s} s"),
        (None, Some(until_s)) => format!(" · shuts at {until_s} s"),
        (None, None) => String::new(),
    };
    let text = format!("{}{shift}{span}", if entry.only_shows { "shows " } else { "" });
    canvas.plated(
        vec2(4.0, 0.0),
        at - vec2(0.0, 21.0),
        Align2::CENTER_BOTTOM,
        text,
        12.0,
        ADJUSTED,
    );
}
