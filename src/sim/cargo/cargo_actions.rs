//! What a pilot can do with a thing. The screen, the recorder and the replay share one check.

use glam::{Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::{ThingKind, Whereabouts};
use crate::sim::{Event, EventKind, Scenario, ThingId, Unit, UnitId, World, gates};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CargoAction {
    pub thing: ThingId,
    #[serde(rename = "deed")]
    pub verb: CargoVerb,
}

/// Only the pilot's own vehicle picks up. The other verbs are done by whichever teammate holds the
/// thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CargoVerb {
    PickUp,
    Give(UnitId),
    Drop,
    Use,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CargoRefusal {
    #[error("that is not there to be picked up")]
    NotLoose,
    #[error("nobody on your side has it")]
    NotHeld,
    #[error("that is no other vehicle of your side")]
    NoReceiver,
    #[error("there is no room in the hold")]
    Full,
    #[error("that is too far off")]
    TooFar,
    #[error("that is too far below")]
    TooHigh,
    #[error("that is under water, where only a submarine can go")]
    Sunk,
    #[error("there is no damage to repair")]
    Unhurt,
    #[error("there is nothing to do but carry that")]
    Useless,
}

fn require(holds: bool, or: CargoRefusal) -> Result<(), CargoRefusal> {
    if holds { Ok(()) } else { Err(or) }
}

fn can_reach(scenario: &Scenario, unit: &Unit, at: Vec3) -> Result<(), CargoRefusal> {
    let tuning = &scenario.tuning.cargo;
    let motion = &scenario.kind(unit.id).motion;
    let depth_m = if motion.flies() { tuning.hoist_m } else { tuning.reach_m * 0.6 };
    let is_level = (unit.position.y - at.y).abs() < depth_m;
    require(at.y > -3.0 || motion.dives() || motion.floats() && is_level, CargoRefusal::Sunk)?;
    require(unit.position.xz().distance(at.xz()) < tuning.reach_m, CargoRefusal::TooFar)?;
    require(
        is_level,
        if unit.position.y > at.y { CargoRefusal::TooHigh } else { CargoRefusal::TooFar },
    )
}

impl CargoAction {
    /// Checks whether the pilot of this unit could do the action now.
    pub fn check(
        self,
        scenario: &Scenario,
        world: &World,
        pilot: UnitId,
    ) -> Result<(), CargoRefusal> {
        let (thing, state) = (scenario.thing(self.thing), &world[self.thing]);
        let is_friend = |id| scenario.team(id) == scenario.team(pilot) && world[id].is_alive();
        // An ally hands a thing over, and takes no other orders.
        let obeys = |id| matches!(self.verb, CargoVerb::Give(_)) || !scenario.is_ally(id, pilot);
        let holder =
            state.whereabouts.holder().filter(|&id| is_friend(id) && obeys(id) && state.found);
        let holder = holder.map(|id| &world[id]).ok_or(CargoRefusal::NotHeld);
        let hand_m = scenario.tuning.cargo.hand_over_m;
        match self.verb {
            CargoVerb::PickUp => {
                require(
                    state.whereabouts == Whereabouts::Loose && state.found,
                    CargoRefusal::NotLoose,
                )?;
                require(world.has_room(scenario, pilot), CargoRefusal::Full)?;
                can_reach(scenario, &world[pilot], state.position)
            }
            CargoVerb::Give(to) => {
                require(is_friend(to) && to != holder?.id, CargoRefusal::NoReceiver)?;
                require(world.has_room(scenario, to), CargoRefusal::Full)?;
                require(
                    holder?.position.distance(world[to].position) < hand_m,
                    CargoRefusal::TooFar,
                )
            }
            CargoVerb::Drop => holder.map(drop),
            CargoVerb::Use => match (holder?, thing.sort, thing.opens) {
                (holder, ThingKind::Kit, _) => require(
                    holder.health < scenario.placement(holder.id).health,
                    CargoRefusal::Unhurt,
                ),
                (holder, _, Some(gate)) => {
                    let lock = gates::nearest_point(scenario, gate, holder.position.xz());
                    require(lock.distance(holder.position.xz()) < hand_m, CargoRefusal::TooFar)
                }
                _ => Err(CargoRefusal::Useless),
            },
        }
    }

    /// Carries out the action, which must have passed [`Self::check`].
    pub(in crate::sim) fn perform(
        self,
        scenario: &Scenario,
        world: &mut World,
        pilot: UnitId,
        events: &mut Vec<Event>,
    ) {
        let holder = world[self.thing].whereabouts.holder().unwrap_or(pilot);
        if self.verb == CargoVerb::Use && scenario.thing(self.thing).sort == ThingKind::Kit {
            world[holder].health = scenario.placement(holder).health;
            events.push(EventKind::Repaired { unit: holder, by: holder }.at(world.tick));
        }
        world.pass(self.thing, self.result(pilot), events);
    }

    /// The thing's whereabouts after the action.
    pub fn result(self, pilot: UnitId) -> Whereabouts {
        match self.verb {
            CargoVerb::PickUp => Whereabouts::Held(pilot),
            CargoVerb::Give(to) => Whereabouts::Held(to),
            CargoVerb::Drop => Whereabouts::Loose,
            CargoVerb::Use => Whereabouts::Used,
        }
    }

    /// Where a pilot would have to go to do the action, if going anywhere would help.
    pub fn spot(self, scenario: &Scenario, world: &World, pilot: UnitId) -> Option<Vec3> {
        let (state, at) = (&world[self.thing], world[pilot].position);
        match (self.verb, state.whereabouts) {
            (CargoVerb::PickUp, Whereabouts::Loose) => Some(state.position),
            (CargoVerb::Give(to), Whereabouts::Held(by)) if by == pilot => Some(world[to].position),
            (CargoVerb::Give(to), Whereabouts::Held(by)) if to == pilot => Some(world[by].position),
            (CargoVerb::Use, Whereabouts::Held(by)) if by == pilot => {
                let lock =
                    gates::nearest_point(scenario, scenario.thing(self.thing).opens?, at.xz());
                Some(scenario.ground(world).open_air(lock))
            }
            _ => None,
        }
    }

    /// The action that the single cargo button stands for. In order of preference: use a key at its
    /// gate, take the nearest thing, use a kit, or drop the last thing taken. The action may not
    /// pass [`Self::check`] yet.
    pub fn obvious(scenario: &Scenario, world: &World, pilot: UnitId) -> Option<Self> {
        let works = |cargo_action: &Self| cargo_action.check(scenario, world, pilot).is_ok();
        let carried = |verb| world.cargo(pilot).map(move |thing| Self { thing, verb });
        let apart_m =
            |thing: ThingId| world[thing].position.xz().distance(world[pilot].position.xz());
        let to_hand =
            world.things().filter(|(_, state)| state.found).filter_map(|(thing, state)| {
                let verb = match state.whereabouts {
                    Whereabouts::Loose => CargoVerb::PickUp,
                    Whereabouts::Held(by) if scenario.is_ally(by, pilot) => CargoVerb::Give(pilot),
                    _ => return None,
                };
                (apart_m(thing) < scenario.tuning.cargo.distracted_m)
                    .then_some(Self { thing, verb })
            });
        let is_key = |cargo_action: &Self| scenario.thing(cargo_action.thing).opens.is_some();
        (carried(CargoVerb::Use).filter(is_key).find(works))
            .or_else(|| {
                to_hand.min_by_key(|cargo_action| {
                    (!works(cargo_action), apart_m(cargo_action.thing) as u32)
                })
            })
            .or_else(|| carried(CargoVerb::Use).find(works))
            .or_else(|| {
                carried(CargoVerb::Drop).max_by_key(|cargo_action| world[cargo_action.thing].since)
            })
    }
}
