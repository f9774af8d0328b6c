//! Cargo on the HUD: marks on loose things, the hold's contents, and what the Use key would do.

use egui::{Align2, Rect, vec2};

use super::captions::{Captions, around};
use super::messages::{Message, Urgency};
use super::{Hud, Showing};
use crate::sim::{
    CargoAction, CargoRefusal, CargoVerb, Named, Pilot, ThingId, ThingKind, Unit, Whereabouts,
};
use crate::ui::canvas::{Canvas, capitalised};
use crate::ui::theme::{DIM, GOLD, GREEN, INK};
use crate::view::Moment;

/// A thing that no objective wants is marked from this near.
const MARKED_M: f32 = 600.0;
/// At most this many wanted things get an arrow, nearest first.
const MOST_LED_TO: usize = 3;

/// Whether a thing is named by an objective or opens a gate.
pub fn is_wanted(moment: &Moment, thing: ThingId) -> bool {
    let thing = moment.scenario.original_thing(thing);
    let mut objectives = moment.world.objectives_shown(moment.scenario);
    moment.scenario.thing(thing).opens.is_some()
        || objectives.any(|(objective, _)| objective.things.contains(&thing))
}

/// The things that have been found, and are loose or held outside the squad.
pub fn uncollected<'a>(moment: &Moment<'a>) -> impl Iterator<Item = ThingId> + use<'a> {
    let Moment { scenario, world, .. } = *moment;
    let out = world.things().filter(|(_, state)| match state.whereabouts {
        Whereabouts::Held(by) => state.found && world[by].is_alive() && !scenario.is_in_squad(by),
        other => state.found && other == Whereabouts::Loose,
    });
    out.map(|(id, _)| id)
}

pub fn mark(captions: &Captions, hud: &Hud) {
    let moment @ Moment { scenario, world, .. } = &hud.moment;
    let away_m = |id: ThingId| world[id].position.distance(hud.camera.position);
    let mut things: Vec<_> =
        uncollected(moment).filter(|&id| hud.pointed_at != Some(Named::Thing(id))).collect();
    things.sort_by_key(|&id| (!is_wanted(moment, id), away_m(id) as u32));
    let pointed_at = uncollected(moment).filter(|&id| hud.pointed_at == Some(Named::Thing(id)));
    let mut led_to: Vec<_> = pointed_at.map(|id| moment.position_of(id)).collect();
    for id in things {
        let name = capitalised(&scenario.thing(id).label);
        let position = moment.position_of(id);
        let wanted = is_wanted(moment, id);
        let colour = if wanted { GREEN } else { INK };
        // Things that lie close together share one arrow.
        let is_apart = led_to.iter().all(|other| other.distance(position) > away_m(id) * 0.2);
        if wanted && led_to.len() < MOST_LED_TO && is_apart {
            led_to.push(position);
            captions.lead_to(position, &name, colour);
        } else if let Some(at) =
            captions.in_view(position).filter(|_| wanted || away_m(id) < MARKED_M)
        {
            captions.canvas.square(at - vec2(0.0, 14.0), 3.5, colour);
            captions.write_when_calm(around(at, 20.0), &name, colour);
        }
    }
    for gate in hud
        .seat
        .into_iter()
        .flat_map(|id| world.cargo(id))
        .filter_map(|key| scenario.thing(key).opens)
    {
        let [from, to] = scenario.span(gate);
        let middle = from.midpoint(to);
        let position = hud.moment.ground().open_air(middle) + glam::Vec3::Y * 8.0;
        captions.lead_to(position, &scenario.placement(gate).label, GREEN);
    }
}

/// Lists the hold's contents above `gauge`, the bounds of the vehicle's gauge.
pub fn draw_hold(canvas: &Canvas, hud: &Hud, unit: &Unit, gauge: Rect) {
    let Moment { scenario, world, .. } = hud.moment;
    let held: Vec<_> = world.cargo(unit.id).collect();
    if held.is_empty() {
        return;
    }
    let foot = gauge.left_top() + vec2(12.0, -14.0);
    canvas.on_plate(vec2(12.0, 8.0), || {
        let keys = hud.keys.fill("{inventory}: inventory");
        let summary = format!("hold {}/{} · {keys}", held.len(), scenario.kind(unit.id).hold);
        let mut bounds = canvas.label(foot, Align2::LEFT_BOTTOM, summary, 12.0, DIM);
        for &id in held.iter().rev() {
            let at = bounds.left_top() - vec2(0.0, 11.0);
            canvas.square(at + vec2(4.0, 0.0), 4.0, GREEN);
            let name = capitalised(&scenario.thing(id).label);
            bounds |= canvas.label(at + vec2(16.0, 0.0), Align2::LEFT_CENTER, name, 15.0, INK);
        }
        bounds.with_max_x(bounds.right().max(gauge.right() - 12.0))
    });
}

/// What the Use key would do, or why it cannot. Dropping is not worth a message.
pub fn advice(hud: &Hud, unit: &Unit) -> Option<Message> {
    if hud.showing == Showing::Demonstration {
        return None;
    }
    let Moment { scenario, world, .. } = hud.moment;
    let cargo_action = CargoAction::obvious(scenario, world, unit.id);
    let works = |cargo_action: &CargoAction| cargo_action.check(scenario, world, unit.id).is_ok();
    if !cargo_action
        .is_some_and(|cargo_action| works(&cargo_action) && cargo_action.verb != CargoVerb::Drop)
        && let Some(message) = trade_advice(hud, unit)
    {
        return Some(message);
    }
    let cargo_action = cargo_action?;
    let thing = scenario.thing(cargo_action.thing);
    let checked = cargo_action.check(scenario, world, unit.id);
    let is_scratched = unit.health > scenario.placement(unit.id).health / 2;
    let (lead, name) = match (cargo_action.verb, checked) {
        (CargoVerb::Drop, _) => return None,
        (CargoVerb::Use, _) if thing.sort == ThingKind::Kit && is_scratched => return None,
        (CargoVerb::Use, _) => ("{use}: use ", thing.label.as_str()),
        (_, Ok(())) => ("{use}: pick up ", thing.label.as_str()),
        _ if thing.sort != ThingKind::Kit && !is_wanted(&hud.moment, cargo_action.thing) => {
            return None;
        }
        (_, Err(CargoRefusal::TooHigh)) => ("Hold {down} to get down to ", thing.label.as_str()),
        (_, Err(CargoRefusal::Full)) => ("The hold is full · {inventory}: inventory", ""),
        (_, Err(CargoRefusal::Sunk)) => ("Only a submarine can reach ", thing.label.as_str()),
        (_, Err(_)) => ("Get closer to ", thing.label.as_str()),
    };
    let colour = if checked.is_ok() { GREEN } else { GOLD };
    Some(Message::new(Urgency::Advice, hud.keys.fill(lead) + name, colour))
}

/// Advice on a wanted thing that a nearby enemy holds, or that an earlier self could be handed.
fn trade_advice(hud: &Hud, unit: &Unit) -> Option<Message> {
    let moment @ Moment { scenario, world, .. } = &hud.moment;
    let label = |id| &scenario.placement(id).label;
    let seized = uncollected(moment).filter(|&id| is_wanted(moment, id)).find_map(|id| {
        let by = world[id]
            .whereabouts
            .holder()
            .filter(|&by| scenario.team(by) != scenario.team(unit.id))?;
        (world[by].position.distance(unit.position) < MARKED_M)
            .then(|| format!("Destroy {} for {}", label(by), scenario.thing(id).label))
    });
    seized.map(|text| Message::new(Urgency::Status, text, GREEN)).or_else(|| {
        let thing = world.cargo(unit.id).find(|&id| is_wanted(moment, id))?;
        let could_take = |&id: &_| {
            CargoAction { thing, verb: CargoVerb::Give(id) }.check(scenario, world, unit.id).is_ok()
        };
        let mate = hud
            .moment
            .battle
            .roster()
            .into_iter()
            .filter(|&id| world[id].pilot != Pilot::Auto)
            .find(could_take)?;
        let text = hud.keys.fill("{inventory}: hand over to ") + label(mate);
        Some(Message::new(Urgency::Advice, text, GREEN))
    })
}
