//! The chosen thing: what it is, what can be done with it, and whose hands it has been through.

use egui::{
    Align2, Button, FontId, Frame, Rect, RichText, ScrollArea, Sense, Stroke, Ui, WidgetInfo,
    WidgetType, pos2, vec2,
};

use super::holds::{CARD, tile_id, write};
use super::stock::Stock;
use super::{DETAILS_WIDTH, Inventory, icons};
use crate::battle::Custody;
use crate::sim::{CargoRefusal, CargoVerb, EventKind, ThingId, ThingKind, Whereabouts};
use crate::ui::canvas::capitalised;
use crate::ui::menu::{Form, Request};
use crate::ui::theme::{self, AUTO, DIM, GOLD, INK, NIGHT, ROUNDING};

const MARGIN: f32 = 10.0;
const WIDTH: f32 = DETAILS_WIDTH - 2.0 * MARGIN;
const NOTHING: &str = "Nothing is aboard, and nothing lies near. Go close to a thing and press {use} \
    to pick it up.";

pub fn show(ui: &mut Ui, stock: &Stock, inventory: &mut Inventory, height: f32, form: &mut Form) {
    Frame::new().fill(CARD).corner_radius(ROUNDING).inner_margin(MARGIN).show(ui, |ui| {
        let height = height - 2.0 * MARGIN;
        ui.set_min_size(vec2(WIDTH, height));
        ui.spacing_mut().item_spacing = vec2(6.0, 6.0);
        let Some(thing) = inventory.selected else {
            ui.label(RichText::new(form.keys.fill(NOTHING)).weak());
            return;
        };
        let scroll = ScrollArea::vertical().id_salt(("details", thing.0)).max_height(height);
        scroll.show(ui, |ui| {
            portrait(ui, stock, thing);
            action_buttons(
                ui,
                stock,
                thing,
                std::mem::take(&mut inventory.wants_action_focus),
                form,
            );
            ui.add_space(4.0);
            ui.label(theme::subheading("Who held it when"));
            past(ui, stock, thing, form);
        });
    });
}

fn portrait(ui: &mut Ui, stock: &Stock, id: ThingId) {
    let thing = stock.battle.scenario().thing(id);
    let (rect, _) = ui.allocate_exact_size(vec2(WIDTH, 64.0), Sense::hover());
    let painter = ui.painter();
    let centre = rect.left_center() + vec2(31.0, 0.0);
    painter.circle(centre, 30.0, NIGHT, Stroke::new(1.0, GOLD.gamma_multiply(0.6)));
    icons::paint(painter, centre, 20.0, thing.sort);
    let about = match (thing.sort, thing.opens) {
        (ThingKind::Kit, _) => "Repairs the vehicle that carries it, once.".into(),
        (_, Some(gate)) => format!("Opens {} from close by.", stock.label(gate)),
        (ThingKind::Crew, _) => "People, to be brought to safety.".into(),
        (ThingKind::Relic, _) => "A relic. It sinks if it is dropped at sea.".into(),
        (ThingKind::Crate | ThingKind::Key, _) => {
            "Cargo. It floats if it is dropped at sea.".into()
        }
    };
    let line = |y: f32| Rect::from_min_size(rect.min + vec2(72.0, y), vec2(WIDTH - 72.0, 0.0));
    write(painter, line(14.0), &capitalised(&thing.label), 21.0, 1, INK);
    write(painter, line(45.0), &about, 13.5, 2, DIM);
}

fn action_buttons(
    ui: &mut Ui,
    stock: &Stock,
    thing: ThingId,
    mut wants_focus: bool,
    form: &mut Form,
) {
    let offers = match stock.battle.shown()[thing].whereabouts.holder() {
        None => vec![("Pick up".to_owned(), CargoVerb::PickUp)],
        Some(_) => {
            let gifts = stock.holds.iter().filter_map(|hold| {
                let to = hold.unit.filter(|_| matches!(stock.moving(thing, hold), Some(Ok(_))))?;
                Some((format!("Give to {}", stock.label(to)), CargoVerb::Give(to)))
            });
            [("Use".into(), CargoVerb::Use), ("Drop".into(), CargoVerb::Drop)]
                .into_iter()
                .chain(gifts)
                .collect()
        }
    };
    let mut reasons = Vec::new();
    ui.spacing_mut().button_padding.x = 6.0;
    // Give buttons get a whole row for the name, unless that would push the thing's history out.
    let (own, gifts) = offers.split_at(offers.len().min(2));
    for row in std::iter::once(own).chain(gifts.chunks(if gifts.len() > 2 { 2 } else { 1 })) {
        ui.columns(row.len(), |columns| {
            for (ui, (text, verb)) in columns.iter_mut().zip(row) {
                let verdict = stock.attempt(thing, *verb);
                let button = Button::new(RichText::new(text).size(15.0)).truncate();
                let button = button.min_size(vec2(ui.available_width(), 30.0));
                let response = ui.add_enabled(matches!(verdict, Some(Ok(_))), button);
                match verdict {
                    Some(Ok(cargo_action)) => {
                        // The button may vanish after the action, so the focus returns to the tile.
                        if response.clicked() && response.has_focus() {
                            ui.memory_mut(|memory| memory.request_focus(tile_id(thing)));
                        } else if std::mem::take(&mut wants_focus) {
                            response.request_focus();
                        }
                        form.on_click(response, Request::Handle(cargo_action));
                    }
                    Some(Err(CargoRefusal::TooFar)) if *verb == CargoVerb::Use => {
                        reasons.push("Its gate is too far off.".into())
                    }
                    Some(Err(why)) => reasons.push(capitalised(&format!("{why}."))),
                    None => {}
                }
            }
        });
    }
    if stock.pilot.is_ok() && own.len() == 2 && gifts.is_empty() {
        reasons.push("Nobody close by has room for it.".into());
    }
    if !reasons.is_empty() {
        ui.label(RichText::new(reasons.join(" ")).size(13.5).weak());
    }
}

/// Lists who held a thing, newest first, so that only the oldest entries need scrolling to.
fn past(ui: &mut Ui, stock: &Stock, thing: ThingId, form: &mut Form) {
    let scenario = stock.battle.scenario();
    let past = stock.battle.journal().provenance(stock.battle.shown(), thing);
    ui.spacing_mut().item_spacing.y = 0.0;
    for (n, custody) in past.iter().enumerate().rev() {
        // Each line takes the focus, so that a pad can scroll to it.
        let (rect, response) = ui.allocate_exact_size(vec2(WIDTH, 22.0), Sense::FOCUSABLE);
        let holder = custody.whereabouts.holder();
        let name = holder.map_or("Nobody", |id| stock.label(id));
        let colour = holder.map_or(DIM, |id| theme::team(scenario.team(id)));
        let (painter, middle) = (ui.painter(), rect.center().y);
        let top = if n + 1 == past.len() { middle } else { rect.top() };
        let bottom = if n == 0 { middle } else { rect.bottom() };
        painter.vline(rect.left() + 54.0, top..=bottom, Stroke::new(1.5, AUTO));
        painter.circle(pos2(rect.left() + 54.0, middle), 4.0, colour, Stroke::new(1.5, CARD));
        let time = pos2(rect.left() + 44.0, middle);
        painter.text(time, Align2::RIGHT_CENTER, custody.since, FontId::monospace(13.0), GOLD);
        let end = rect.right_center() - vec2(6.0, 0.0);
        let font = FontId::proportional(13.0);
        let how = painter.text(end, Align2::RIGHT_CENTER, style(stock, custody), font, DIM);
        let room = rect.with_min_x(rect.left() + 65.0).with_max_x(how.left() - 4.0);
        write(painter, room, name, 15.0, 1, INK);

        let words = format!("{} {name}", custody.since);
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, &words));
        form.enlist(&response);
        if let Some(news) = custody.cause.and_then(|cause| cause.news(scenario)) {
            response.on_hover_text(capitalised(&news));
        }
    }
}

fn style(stock: &Stock, custody: &Custody) -> &'static str {
    let Some(EventKind::Passed { from, .. }) = custody.cause else { return "at the start" };
    let team = |id| stock.battle.scenario().team(id);
    match (from, custody.whereabouts) {
        (Some(from), Whereabouts::Held(to)) if team(from) != team(to) => "plundered it",
        (Some(_), Whereabouts::Held(_)) => "was given it",
        (None, Whereabouts::Held(_)) => "picked it up",
        (_, Whereabouts::Loose) => "it fell",
        (_, Whereabouts::Used) => "used up",
        (_, Whereabouts::Absent) => "in another time",
        (_, Whereabouts::Delivered) => "delivered",
    }
}
