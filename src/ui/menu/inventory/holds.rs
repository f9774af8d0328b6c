//! A row of tiles for each hold, and the dragging of a tile from one to another.

use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align2, Color32, CursorIcon, DragAndDrop, FontId, Id, LayerId, Order, Painter, Pos2, Rect,
    Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, WidgetType, vec2,
};

use super::stock::{Hold, Stock};
use super::{HOLDS_WIDTH, Inventory, icons};
use crate::sim::{CargoAction, CargoRefusal, CargoVerb, ThingId, ThingPlacement};
use crate::ui::canvas::capitalised;
use crate::ui::menu::{Form, Request};
use crate::ui::symbols::Symbol;
use crate::ui::theme::{AUTO, BLUE, DIM, GOLD, GREEN, INK, NIGHT, RED, ROUNDING};

pub const GAP: f32 = 4.0;
pub const CARD: Color32 = Color32::from_rgb(17, 34, 60);
const TILE: Vec2 = vec2(106.0, 39.0);
const ACROSS: usize = 4;
const NAME_WIDTH: f32 = HOLDS_WIDTH - (TILE.x + GAP) * ACROSS as f32;

pub fn tile_id(thing: ThingId) -> Id {
    Id::new(("inventory tile", thing.0))
}

pub fn height(hold: &Hold) -> f32 {
    hold.slots.div_ceil(ACROSS).max(1) as f32 * (TILE.y + GAP) + GAP
}

pub fn show(ui: &mut Ui, stock: &Stock, inventory: &mut Inventory, form: &mut Form) {
    ui.spacing_mut().item_spacing.y = GAP;
    let dragged = DragAndDrop::payload::<ThingId>(ui.ctx()).map(|thing| *thing);
    for hold in &stock.holds {
        let (row, response) =
            ui.allocate_exact_size(vec2(HOLDS_WIDTH, height(hold)), Sense::hover());
        let verdict = dragged.and_then(|thing| stock.moving(thing, hold));
        let is_under = ui.rect_contains_pointer(row);
        let name = hold.unit.map_or("Lying nearby", |id| stock.label(id));
        let (note, colour) = note(stock, hold, verdict);
        response.widget_info(|| {
            WidgetInfo::labeled(WidgetType::Other, true, format!("{name}: {note}"))
        });

        let (fill, edge) = match verdict {
            Some(Ok(_)) if is_under => (CARD.lerp_to_gamma(GREEN, 0.3), Stroke::new(2.0, GREEN)),
            Some(Ok(_)) => (CARD.lerp_to_gamma(GREEN, 0.1), Stroke::new(1.0, GREEN)),
            Some(Err(_)) if is_under => (CARD.lerp_to_gamma(RED, 0.12), Stroke::new(1.0, RED)),
            _ if hold.unit.is_some() && hold.unit == stock.pilot.ok() => {
                (CARD.lerp_to_gamma(BLUE, 0.1), Stroke::new(1.0, BLUE.gamma_multiply(0.5)))
            }
            _ => (CARD, Stroke::NONE),
        };
        let painter = ui.painter();
        painter.rect(row, ROUNDING, fill, edge, StrokeKind::Inside);
        emblem(painter, row.min + vec2(20.0, 23.5), stock, hold);
        let words = |y: f32, text: &str, size: f32, colour: Color32| {
            let room = Rect::from_min_size(row.min + vec2(38.0, y), vec2(NAME_WIDTH - 42.0, 0.0));
            write(painter, room, text, size, 1, colour);
        };
        words(15.0, name, 17.0, INK);
        words(33.0, &note, 13.0, colour);
        tiles(ui, row, stock, hold, inventory, form);

        if let Some(Ok(cargo_action)) = verdict
            && is_under
            && ui.input(|input| input.pointer.any_released())
        {
            form.request = Some(Request::Handle(cargo_action));
        }
    }
    if let Some((thing, at)) = dragged.zip(ui.ctx().pointer_interact_pos()) {
        let above = ui.ctx().layer_painter(LayerId::new(Order::Tooltip, tile_id(thing)));
        // The tile is drawn beside the pointer, so that it does not cover the row's note.
        let rect = Rect::from_min_size(at + vec2(6.0, 8.0), TILE);
        let thing = stock.battle.scenario().thing(thing);
        tile(&above, rect, thing, ui.visuals().widgets.active.bg_fill, Stroke::new(1.5, GOLD));
        ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
    }
}

/// The line under a hold's name.
fn note(
    stock: &Stock,
    hold: &Hold,
    verdict: Option<Result<CargoAction, CargoRefusal>>,
) -> (String, Color32) {
    let scenario = stock.battle.scenario();
    let Some(id) = hold.unit.filter(|_| verdict.is_none()) else {
        return match verdict.map(|verdict| verdict.map(|cargo_action| cargo_action.verb)) {
            Some(Ok(CargoVerb::PickUp)) => ("Pick it up".into(), GREEN),
            Some(Ok(CargoVerb::Drop)) => ("Drop it".into(), GREEN),
            Some(Ok(_)) => ("Hand it over".into(), GREEN),
            Some(Err(why)) => (brief(why), RED),
            None if hold.things.is_empty() => ("Nothing".into(), DIM),
            None => ("In nobody's hold".into(), DIM),
        };
    };
    let ally = if scenario.is_in_squad(id) { "" } else { "Ally · " };
    match stock.distance_m(id) {
        _ if stock.battle.seat().vehicle() == Some(id) => ("Your vehicle".into(), BLUE),
        Some(m) if m < scenario.tuning.cargo.hand_over_m => {
            (format!("{ally}{m:.0} m · close by"), GREEN)
        }
        Some(m) => (format!("{ally}{m:.0} m · too far"), DIM),
        None => (format!("{ally}{}", capitalised(&scenario.kind(id).name)), DIM),
    }
}

/// A refusal's text, shortened where the full text would not fit under a name.
fn brief(why: CargoRefusal) -> String {
    match why {
        CargoRefusal::Sunk => "That is under water".into(),
        CargoRefusal::Full => "The hold is full".into(),
        CargoRefusal::NotHeld => "Pick it up first".into(),
        _ => capitalised(&why.to_string()),
    }
}

fn emblem(painter: &Painter, at: Pos2, stock: &Stock, hold: &Hold) {
    let scenario = stock.battle.scenario();
    painter.circle_filled(at, 14.0, NIGHT);
    match hold.unit {
        Some(id) => {
            let colour = if scenario.is_in_squad(id) { BLUE } else { GREEN };
            Symbol::of(scenario, id).paint(painter, at, 0.0, colour);
        }
        None => icons::waves(painter, at),
    }
}

fn tiles(
    ui: &Ui,
    row: Rect,
    stock: &Stock,
    hold: &Hold,
    inventory: &mut Inventory,
    form: &mut Form,
) {
    for slot in 0..hold.slots {
        let place =
            vec2((slot % ACROSS) as f32, (slot / ACROSS) as f32) * (TILE + Vec2::splat(GAP));
        let rect = Rect::from_min_size(row.min + vec2(NAME_WIDTH, GAP) + place, TILE);
        let edge = Stroke::new(1.0, AUTO.gamma_multiply(0.35));
        ui.painter().rect(rect, ROUNDING - 2, NIGHT.gamma_multiply(0.7), edge, StrokeKind::Inside);
        let Some(&id) = hold.things.get(slot) else { continue };

        let thing = stock.battle.scenario().thing(id);
        let sense = if stock.pilot.is_ok() { Sense::click_and_drag() } else { Sense::click() };
        let response = ui.interact(rect, tile_id(id), sense);
        form.enlist(&response);
        if response.clicked() || response.drag_started() {
            inventory.selected = Some(id);
            inventory.wants_action_focus = response.clicked() && response.has_focus();
        }
        let is_selected = inventory.selected == Some(id);
        response.widget_info(|| {
            WidgetInfo::selected(WidgetType::Button, true, is_selected, &thing.label)
        });
        response.dnd_set_drag_payload(id);
        let mut painter = ui.painter().clone();
        painter.multiply_opacity(if response.dragged() { 0.3 } else { 1.0 });
        let edge = if is_selected { Stroke::new(1.5, GOLD) } else { Stroke::NONE };
        tile(&painter, rect, thing, ui.style().interact(&response).bg_fill, edge);
    }
}

fn tile(painter: &Painter, rect: Rect, thing: &ThingPlacement, fill: Color32, edge: Stroke) {
    painter.rect(rect, ROUNDING - 2, fill, edge, StrokeKind::Inside);
    icons::paint(painter, rect.left_center() + vec2(18.0, 0.0), 12.5, thing.sort);
    let room = rect.with_min_x(rect.left() + 35.0).with_max_x(rect.right() - 2.0);
    // A leading article is dropped, because it would take one of the two short lines.
    let bare = ["the ", "a ", "an "].iter().find_map(|article| thing.label.strip_prefix(article));
    write(painter, room, &capitalised(bare.unwrap_or(&thing.label)), 13.0, 2, INK);
}

/// Writes text left-aligned and vertically centred in `room`, cut short after `max_rows`.
pub fn write(
    painter: &Painter,
    room: Rect,
    text: &str,
    size: f32,
    max_rows: usize,
    colour: Color32,
) {
    let mut job = LayoutJob::simple(text.into(), FontId::proportional(size), colour, room.width());
    job.wrap = TextWrapping { max_rows, break_anywhere: max_rows == 1, ..job.wrap };
    let galley = painter.layout_job(job);
    let at = Align2::LEFT_CENTER.anchor_size(room.left_center(), galley.size()).min;
    painter.galley(at, galley, colour);
}
