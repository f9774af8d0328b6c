//! Places in the scenario for whoever and whatever comes out of a wormhole. Each is an *echo* of a
//! vehicle or a thing of the mission, and is absent until an arrival names it.

use glam::{Vec2, Vec3Swizzles};

use super::Gone;
use crate::sim::{
    MAX_ROWS, MAX_UNITS, Pilot, Placement, Scenario, ThingId, ThingPlacement, UnitId, World,
};

/// A vehicle can come out this many times, or fewer in a very large squad.
const NUMERALS: [&str; 7] = ["II", "III", "IV", "V", "VI", "VII", "VIII"];
/// Echoes are limited because each one takes up space in every keystate.
const MOST_ECHOES: usize = 256;

impl Scenario {
    /// Adds the echoes of the squad and of the things. Call this once, when the rest of the
    /// scenario is complete.
    pub fn make_room_for_travellers(&mut self) {
        if !self.time.wormholes.iter().any(|wormhole| wormhole.leads_back()) {
            return;
        }
        self.survey.take();
        let share = |room: usize, among: usize| (2..).zip(NUMERALS).take(room / among.max(1));
        let squad: Vec<_> = self.squad().collect();
        let room = MAX_UNITS.saturating_sub(self.units.len()).min(MOST_ECHOES.max(squad.len()));
        for &id in &squad {
            for (number, numeral) in share(room, squad.len()) {
                let original = self.placement(id).clone();
                self.units.push(Placement {
                    name: format!("{}/{number}", original.name),
                    label: format!("{} {numeral}", original.label),
                    echo_of: Some(id),
                    hangar: None,
                    waits: true,
                    ..original
                });
            }
        }
        let count = self.things.len();
        for id in self.thing_ids() {
            for (number, _) in share(MAX_ROWS.saturating_sub(count), count) {
                let original = self.thing(id).clone();
                let name = format!("{}/{number}", original.name);
                self.things.push(ThingPlacement {
                    name,
                    echo_of: Some(id),
                    held_by: None,
                    traded: false,
                    ..original
                });
            }
        }
    }

    /// Every name that an echo of this vehicle or thing may have.
    pub fn echo_names(name: &str) -> impl Iterator<Item = String> {
        (2..).zip(NUMERALS).map(move |(number, _)| format!("{name}/{number}"))
    }

    pub fn original(&self, id: UnitId) -> UnitId {
        self.placement(id).echo_of.unwrap_or(id)
    }

    /// The label of the original vehicle, which its echoes share as a callsign.
    pub fn callsign(&self, id: UnitId) -> &str {
        &self.placement(self.original(id)).label
    }

    pub fn original_thing(&self, id: ThingId) -> ThingId {
        self.thing(id).echo_of.unwrap_or(id)
    }

    /// The vehicle followed by its echoes, which are adjacent in `units`.
    pub fn selves(&self, id: UnitId) -> impl Iterator<Item = UnitId> {
        let first = self.units.partition_point(|unit| unit.echo_of < Some(id));
        let echoes = (first as u16..).map(UnitId).zip(&self.units[first..]);
        std::iter::once(id)
            .chain(echoes.take_while(move |(_, it)| it.echo_of == Some(id)).map(|it| it.0))
    }

    pub fn copies(&self, id: ThingId) -> impl Iterator<Item = ThingId> {
        self.thing_ids().filter(move |&other| self.original_thing(other) == id)
    }
}

impl World {
    /// Follows a vehicle through the wormholes that it has entered, to the echo that it is now.
    pub fn latest_self(&self, mut id: UnitId) -> UnitId {
        while let Some(Gone::Became(next)) = self[id].gone {
            id = next;
        }
        id
    }

    /// Whether any of these vehicles, or any of its selves, is this near to a place.
    pub(in crate::sim) fn has_reached(
        &self,
        scenario: &Scenario,
        units: &[UnitId],
        place: Vec2,
        within_m: f32,
    ) -> bool {
        let mut anyone = units.iter().flat_map(|&id| scenario.selves(id)).map(|id| &self[id]);
        anyone.any(|unit| unit.is_alive() && unit.position.xz().distance(place) < within_m)
    }

    /// Whether `id` is an earlier self of the piloted vehicle `of`, still on its way to the
    /// wormhole. This is the only teammate that a pilot's shots can strike.
    pub fn is_earlier_self(&self, scenario: &Scenario, id: UnitId, of: UnitId) -> bool {
        self.pending_departure(id).is_some()
            && id < of
            && scenario.original(id) == scenario.original(of)
            && self[of].pilot != Pilot::Auto
    }
}
