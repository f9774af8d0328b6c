//! A page's picture, in which figures can be clicked and their tags pressed.

use egui::{
    Button, CursorIcon, FontId, Id, Rect, RichText, Sense, Stroke, StrokeKind, TextureHandle, Ui,
    UiBuilder, vec2,
};

use super::{BookRequest, colour};
use crate::battle::Seat;
use crate::storybook::{Figure, PAGE_COLOUR, Page};
use crate::ui::menu::{Form, Request};
use crate::ui::theme::GOLD;

const TAG_TEXT: f32 = 14.0;

/// Adds the tags to `stops`. Returns a line on what a click or Enter would do.
pub fn show(
    ui: &mut Ui,
    frame: Rect,
    page: &Page,
    texture: &TextureHandle,
    form: &mut Form,
    stops: &mut Vec<Id>,
) -> String {
    egui::Image::new(texture).corner_radius(5).paint_at(ui, frame);
    let place = |share: glam::Vec2| frame.lerp_inside(vec2(share.x, share.y));
    let response = ui.interact(frame, Id::new("storybook picture"), Sense::CLICK);
    let pointer = response.interact_pointer_pos().or(response.hover_pos());
    let share = pointer.map(|at| (at - frame.min) / frame.size());
    let mut pointed = share.and_then(|at| page.figure_at(glam::Vec2::new(at.x, at.y)));
    let mut chosen = pointed.filter(|_| response.clicked());
    let mut focused = None;

    for figure in &page.figures {
        let Some(tag) = &figure.tag else { continue };
        let font = FontId::proportional(TAG_TEXT);
        let size = ui.painter().layout_no_wrap(tag.text.clone(), font, colour(PAGE_COLOUR)).size();
        let rect = Rect::from_center_size(place(tag.at), size + vec2(18.0, 6.0)).intersect(frame);
        let ui = &mut ui.new_child(UiBuilder::new().max_rect(rect));
        ui.spacing_mut().button_padding = vec2(8.0, 2.0);
        let button =
            Button::new(RichText::new(&tag.text).size(TAG_TEXT).color(colour(PAGE_COLOUR)));
        let button = ui.add(button.truncate().fill(colour(figure.colour)));
        stops.push(button.id);
        pointed = pointed.or(button.hovered().then_some(figure));
        focused = focused.or(button.has_focus().then_some(figure));
        chosen = chosen.or(button.clicked().then_some(figure));
    }
    if let Some(figure) = chosen {
        form.request = Some(Request::Book(BookRequest::Watch(figure.replay)));
    }
    if pointed.is_some() {
        ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
    }
    let Some(Figure { name, tick, bounds: [low, high], replay, .. }) = pointed.or(focused) else {
        let how = if form.keys.on_pad() { "Press up to choose" } else { "Click" };
        return if page.figures.is_empty() {
            String::new()
        } else {
            format!("{how} a figure to watch it")
        };
    };
    let ring = Rect::from_min_max(place(*low), place(*high)).expand(6.0).intersect(frame);
    ui.painter().rect_stroke(ring, 8, Stroke::new(2.5, GOLD), StrokeKind::Middle);
    let name: String = name.chars().take(24).collect();
    format!(
        "Watch {name} at {tick:#}{}",
        if replay.seat == Seat::God { ", from above" } else { "" }
    )
}
