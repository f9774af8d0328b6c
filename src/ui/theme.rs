//! The one look of every panel, button and mark.

use egui::{Color32, CornerRadius, FontId, RichText, Shadow, Stroke, TextStyle, Vec2, Visuals};

use crate::battle::Battle;
use crate::sim::Team;
use crate::timeline::PlayerId;
use crate::view::take_colour;

pub const INK: Color32 = Color32::from_rgb(244, 249, 255);
pub const DIM: Color32 = Color32::from_rgb(176, 196, 218);
pub const NIGHT: Color32 = Color32::from_rgb(9, 20, 38);
pub const BLUE: Color32 = Color32::from_rgb(110, 196, 255);
pub const RED: Color32 = Color32::from_rgb(255, 96, 56);
pub const GOLD: Color32 = Color32::from_rgb(255, 208, 84);
pub const GREEN: Color32 = Color32::from_rgb(122, 232, 158);
pub const RECORDING: Color32 = Color32::from_rgb(255, 84, 108);
pub const ADJUSTED: Color32 = Color32::from_rgb(196, 152, 255);
/// The colour for warps and time fuel, where it must read against the sky.
pub const LILAC: Color32 = Color32::from_rgb(228, 204, 255);
/// Whatever belongs to a ghost.
pub const PALE: Color32 = Color32::from_rgb(210, 244, 255);
pub const AUTO: Color32 = Color32::from_rgb(92, 114, 140);
pub const CHOSEN: Color32 = Color32::from_rgb(28, 112, 204);

pub const ROUNDING: u8 = 7;

/// The backing colour for text that floats over the battle.
pub fn plate() -> Color32 {
    NIGHT.gamma_multiply(0.8)
}

pub fn team(team: Team) -> Color32 {
    match team {
        Team::Blue => BLUE,
        Team::Red => RED,
    }
}

/// The colour of a take, by its number counted from 1. An enemy's, and any in a duel, has that of
/// its team.
pub fn take(battle: &Battle, number: usize) -> Color32 {
    let scenario = battle.scenario();
    let takes = battle.history().tracks.takes();
    let side = takes.get(number - 1).map(|take| scenario.team(take.unit));
    if let Some(side) = side.filter(|&side| scenario.is_duel() || side != battle.side()) {
        return team(side);
    }
    // It is paler than on a vehicle, so that it can be read on a dark plate.
    let [r, g, b] = take_colour(number).to_array().map(|it| ((0.22 + it * 0.78) * 255.0) as u8);
    Color32::from_rgb(r, g, b)
}

/// The colour of a player in a live battle. None is a team's.
pub fn player(id: PlayerId) -> Color32 {
    const PINK: Color32 = Color32::from_rgb(255, 150, 214);
    const AMBER: Color32 = Color32::from_rgb(255, 184, 110);
    const CYAN: Color32 = Color32::from_rgb(120, 240, 240);
    [GREEN, PINK, AMBER, CYAN, LILAC][usize::from(id.0) % 5]
}

pub fn health(share: f32) -> Color32 {
    match share {
        ..0.3 => RED,
        ..0.6 => GOLD,
        _ => GREEN,
    }
}

/// The heading for a part of a page or a panel.
pub fn subheading(text: &str) -> RichText {
    RichText::new(text.to_uppercase()).small().color(BLUE)
}

pub fn install(context: &egui::Context) {
    let mut visuals = Visuals::dark();
    visuals.override_text_color = Some(INK);
    visuals.weak_text_color = Some(DIM);
    visuals.window_fill = NIGHT;
    visuals.panel_fill = NIGHT;
    visuals.window_shadow = Shadow::NONE;
    visuals.extreme_bg_color = Color32::from_rgb(4, 11, 24);
    visuals.selection.bg_fill = CHOSEN;
    visuals.selection.stroke = Stroke::new(1.0, INK);
    visuals.slider_trailing_fill = true;
    let widgets = &mut visuals.widgets;
    for (state, fill, edge) in [
        (&mut widgets.noninteractive, NIGHT, AUTO),
        (&mut widgets.inactive, Color32::from_rgb(30, 56, 92), Color32::TRANSPARENT),
        (&mut widgets.hovered, Color32::from_rgb(40, 92, 156), BLUE),
        (&mut widgets.active, Color32::from_rgb(40, 110, 190), INK),
        (&mut widgets.open, Color32::from_rgb(40, 92, 156), BLUE),
    ] {
        state.bg_fill = fill;
        state.weak_bg_fill = fill;
        state.bg_stroke = Stroke::new(1.0, edge);
        state.fg_stroke = Stroke::new(1.8, INK);
        state.corner_radius = CornerRadius::same(ROUNDING - 2);
        state.expansion = 0.0;
    }
    context.all_styles_mut(|style| {
        style.visuals = visuals.clone();
        style.interaction.selectable_labels = false;
        style.spacing.item_spacing = Vec2::new(10.0, 8.0);
        style.spacing.button_padding = Vec2::new(14.0, 6.0);
        style.spacing.slider_width = 170.0;
        style.spacing.icon_width = 20.0;
        style.spacing.icon_width_inner = 12.0;
        style.text_styles = [
            (TextStyle::Small, FontId::proportional(14.0)),
            (TextStyle::Body, FontId::proportional(17.0)),
            (TextStyle::Button, FontId::proportional(18.0)),
            (TextStyle::Heading, FontId::proportional(32.0)),
            (TextStyle::Monospace, FontId::monospace(15.0)),
        ]
        .into();
    });
}

/// The colour of a line that one of the story's people says.
pub fn voice(line: &str) -> Option<Color32> {
    let [red, green, blue] = crate::files::campaign::voice_of(line)?.colour;
    Some(Color32::from_rgb(red, green, blue))
}
