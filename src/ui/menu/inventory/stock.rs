//! Which holds and things the page lists, and what moving a thing between them would mean.

use glam::{Vec3, Vec3Swizzles};

use crate::battle::Battle;
use crate::sim::{CargoAction, CargoRefusal, CargoVerb, ThingId, UnitId, Whereabouts};

/// Allies and loose things are listed from this near: further than anyone reaches, so that the page
/// can say to come closer.
const NEARBY_M: f32 = 200.0;

const IN_THE_PAST: &str = "This is the past. Travel here to move things.";
const ABOVE: &str = "In the god view you can only look. Press {god view} in the battle to go back.";
const DESTROYED: &str = "Your vehicle is out of action. Take another, or go back in time.";

pub struct Hold {
    /// The hold's vehicle, or `None` for the row of loose things.
    pub unit: Option<UnitId>,
    pub things: Vec<ThingId>,
    /// The number of slots to draw, including empty ones.
    pub slots: usize,
}

pub struct Stock<'a> {
    pub battle: &'a Battle,
    /// Who would run a cargo action, or why nobody can, with placeholders for keys.
    pub pilot: Result<UnitId, &'static str>,
    /// The player's hold, the loose things, and then the other holds from near to far.
    pub holds: Vec<Hold>,
}

impl<'a> Stock<'a> {
    pub fn of(battle: &'a Battle) -> Self {
        let scenario = battle.scenario();
        let world = battle.shown();
        let seat = battle.seat().vehicle();
        let pilot = match seat {
            _ if world.tick != battle.present() => Err(IN_THE_PAST),
            None => Err(ABOVE),
            Some(id) if !world[id].is_alive() => Err(DESTROYED),
            Some(id) => Ok(id),
        };
        let squad: Vec<_> =
            scenario.ids().filter(|&id| world[id].is_alive() && scenario.is_in_squad(id)).collect();
        let lookouts = seat.map_or_else(|| squad.clone(), |id| vec![id]);
        let is_nearby = |at: Vec3| {
            lookouts.iter().any(|&id| world[id].position.xz().distance(at.xz()) < NEARBY_M)
        };
        let allies = world.living().filter(|unit| {
            lookouts.first().is_some_and(|&id| scenario.is_ally(unit.id, id))
                && scenario.kind(unit.id).hold > 0
                && is_nearby(unit.position)
        });
        let mut units: Vec<_> = squad.iter().copied().chain(allies.map(|unit| unit.id)).collect();
        if let Some(own) = seat {
            let apart_m = |id: UnitId| world[id].position.distance(world[own].position);
            units.sort_by_key(|&id| (id != own, apart_m(id) as u32));
        }
        let aboard = |id: UnitId| {
            let things: Vec<_> = world.cargo(id).filter(|&thing| world[thing].found).collect();
            let slots = match scenario.is_in_squad(id) {
                true => things.len().max(scenario.kind(id).hold.into()),
                false => things.len() + usize::from(world.has_room(scenario, id)),
            };
            Hold { unit: Some(id), things, slots }
        };
        let lying = world.things().filter(|(_, state)| {
            state.found && state.whereabouts == Whereabouts::Loose && is_nearby(state.position)
        });
        let things: Vec<_> = lying.map(|(id, _)| id).collect();
        let mut holds: Vec<_> = units.iter().copied().map(aboard).collect();
        let place =
            if seat.is_some() { usize::from(units.first() == seat.as_ref()) } else { holds.len() };
        holds.insert(place, Hold { unit: None, slots: things.len(), things });
        Self { battle, pilot, holds }
    }

    /// Checks a cargo action. Returns `None` if there is no pilot, so that the page is read-only.
    pub fn attempt(
        &self,
        thing: ThingId,
        verb: CargoVerb,
    ) -> Option<Result<CargoAction, CargoRefusal>> {
        let cargo_action = CargoAction { thing, verb };
        let pilot = self.pilot.ok()?;
        Some(
            cargo_action
                .check(self.battle.scenario(), self.battle.shown(), pilot)
                .map(|()| cargo_action),
        )
    }

    /// The result of dropping a dragged thing on a hold, or `None` if the thing is already there.
    pub fn moving(&self, thing: ThingId, to: &Hold) -> Option<Result<CargoAction, CargoRefusal>> {
        let verb = match (self.battle.shown()[thing].whereabouts.holder(), to.unit) {
            (from, to) if from == to => return None,
            (_, None) => CargoVerb::Drop,
            (None, to) if to == self.pilot.ok() => CargoVerb::PickUp,
            (_, Some(to)) => CargoVerb::Give(to),
        };
        self.attempt(thing, verb)
    }

    /// A unit's distance from the player's vehicle.
    pub fn distance_m(&self, to: UnitId) -> Option<f32> {
        let world = self.battle.shown();
        Some(world[self.battle.seat().vehicle()?].position.distance(world[to].position))
    }

    pub fn label(&self, id: UnitId) -> &'a str {
        &self.battle.scenario().placement(id).label
    }
}
