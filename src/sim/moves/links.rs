//! Making and breaking a link with a teammate, by a hook or a cable.
//!
//! Holding the trigger links with the nearest teammate that is in reach, and pulling it again lets
//! go. A take records which of the two its pilot did, and keeps trying that in a changed past.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::hooks::Sling;
use crate::sim::grid::Best;
use crate::sim::{
    Controls, Delivery, Event, EventKind, Motion, Replay, Scenario, Take, Tick, Unit, UnitId,
    Weapon, World, autopilot, ticks,
};

/// A late carrier lets go only from this near to where its take did.
const LETS_GO_WITHIN_M: f32 = 20.0;

/// A link, which is kept by the vehicle that made it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Link {
    /// The place of the hook or the cable in the vehicle's own list of weapons.
    pub slot: u8,
    pub partner: UnitId,
    pub since: Tick,
}

/// What a pilot did with a hook or a cable.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct LinkPress {
    pub tick: Tick,
    pub slot: u8,
    /// With no partner, the press lets go.
    pub partner: Option<UnitId>,
    /// Where the pilot's vehicle was.
    pub at: Vec3,
}

impl Weapon {
    pub fn makes_links(&self) -> bool {
        matches!(self.delivery, Delivery::Hook | Delivery::Cable)
    }
}

impl Unit {
    /// The teammate that the unit is linked to by this sort of weapon.
    pub fn linked_by(&self, scenario: &Scenario, delivery: Delivery) -> Option<UnitId> {
        let link = self.link?;
        (scenario.weapon_of(self.id, link.slot)?.delivery == delivery).then_some(link.partner)
    }

    /// Whether the weapon could link this unit to the other, if that were near enough.
    pub fn can_link(&self, scenario: &Scenario, weapon: &Weapon, other: &Unit) -> bool {
        let kind = scenario.kind(other.id);
        let fits = match weapon.delivery {
            Delivery::Hook => {
                scenario.kind(self.id).motion.flies()
                    && matches!(kind.motion, Motion::Drives(_) | Motion::Sails(_))
                    && kind.radius_m <= scenario.tuning.moves.largest_load_m
                    && !matches!(other.sling, Some(Sling::Hooked { .. }))
            }
            Delivery::Cable => kind.is_vehicle(),
            _ => false,
        };
        fits && other.id != self.id
            && other.is_alive()
            && scenario.team(other.id) == scenario.team(self.id)
    }
}

impl World {
    /// The nearest teammate that a unit could link to, however far off.
    pub fn link_partner(&self, scenario: &Scenario, unit: &Unit, weapon: &Weapon) -> Option<&Unit> {
        let mut nearest = Best::default();
        for other in self.living().filter(|other| unit.can_link(scenario, weapon, other)) {
            nearest.offer(other.position.distance(unit.position), other.id);
        }
        nearest.id().map(|id| &self[id])
    }
}

/// The press that these controls are about to make, if any.
pub fn note_press(
    scenario: &Scenario,
    world: &World,
    id: UnitId,
    controls: Controls,
) -> Option<LinkPress> {
    let unit = &world[id];
    let slot = controls.weapon;
    let weapon = scenario.weapon_of(id, slot).filter(|it| controls.fire && it.makes_links())?;
    let press = |partner| LinkPress { tick: world.tick, slot, partner, at: unit.position };
    if unit.link.is_some_and(|link| link.slot == slot) {
        let is_held_on = unit.controls.fire && unit.controls.weapon == slot;
        return (!is_held_on).then(|| press(None));
    }
    let partner = world.link_partner(scenario, unit, weapon)?;
    let is_ready = unit.racks[usize::from(slot)].reloading(weapon, world.tick) == 1.0;
    (is_ready && partner.position.distance(unit.position) <= weapon.range_m)
        .then(|| press(Some(partner.id)))
}

/// Makes the presses of this tick, and tries again those that are still owed.
pub fn press(scenario: &Scenario, world: &mut World, takes: &[&Take], events: &mut Vec<Event>) {
    let now = world.tick;
    for take in takes {
        let unit = &mut world[take.unit];
        let owed = unit.owed_link.filter(|_| now != take.start);
        unit.owed_link = take.link_press_at(now).or(owed).filter(|_| unit.is_alive());
    }
    for &id in &scenario.roster().linkers {
        let Some(press) = world[id].owed_link else { continue };
        let is_overdue = scenario.replay == Replay::Exact
            || now.since(press.tick) >= ticks(scenario.tuning.moves.link_patience_s);
        if try_press(scenario, world, id, press, is_overdue, events) {
            world[id].owed_link = None;
        } else if is_overdue {
            world[id].owed_link = None;
            events.push(EventKind::PurposeLost { unit: id }.at(now));
        }
    }
}

/// Returns whether the press was made. Otherwise the vehicle is steered to where it can be.
fn try_press(
    scenario: &Scenario,
    world: &mut World,
    id: UnitId,
    press: LinkPress,
    is_overdue: bool,
    events: &mut Vec<Event>,
) -> bool {
    let now = world.tick;
    let unit = &world[id];
    let Some(weapon) = scenario.weapon_of(id, press.slot) else { return false };
    let Some(partner) = press.partner else {
        // A load that is let go too soon may fall in the sea, but a cable can be dropped anywhere.
        let is_due = is_overdue
            || unit.linked_by(scenario, Delivery::Hook).is_none()
            || unit.position.distance(press.at) <= LETS_GO_WITHIN_M;
        if is_due && world[id].link.take().is_some() {
            world[id].racks[usize::from(press.slot)].hold_until(now + ticks(weapon.reload_s));
            events.push(EventKind::LetGo { by: id, at: world[id].position }.at(now));
        }
        return is_due;
    };
    if !unit.can_link(scenario, weapon, &world[partner]) {
        return false;
    }
    let spot = world[partner].position;
    let apart_m = spot.distance(unit.position);
    if apart_m > weapon.range_m {
        if apart_m < scenario.tuning.moves.link_detour_m {
            let (ground, unit) = world.ground_and_unit(scenario, id);
            let axes = autopilot::approach(scenario, ground, unit, spot, now);
            unit.controls = unit.controls.moving(axes);
            unit.reaimed = Some(now);
        }
        return false;
    }
    world[id].link = Some(Link { slot: press.slot, partner, since: now });
    if weapon.delivery == Delivery::Hook {
        let weapon = scenario.placement(id).weapons[usize::from(press.slot)];
        world[partner].sling = Some(Sling::Hooked { by: id, weapon });
        events.push(EventKind::Hooked { by: id, load: partner }.at(now));
    } else {
        events.push(EventKind::Strung { by: id, to: partner }.at(now));
    }
    true
}
