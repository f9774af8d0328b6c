//! What a pilot can do with a thing. The screen, the recorder and the replay share one check.

use glam::{Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::{Sort, Whereabouts};
use crate::sim::{Event, Happening, Scenario, ThingId, Unit, UnitId, World, gates};

/// With something lying this near, the one button never drops or spends what is carried.
const DISTRACTED_M: f32 = 160.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Errand {
    pub thing: ThingId,
    pub deed: Deed,
}

/// A pilot picks up for their own vehicle. The rest is done by whichever teammate has the thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Deed {
    PickUp,
    Give(UnitId),
    Drop,
    Use,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Hindrance {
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

fn require(holds: bool, or: Hindrance) -> Result<(), Hindrance> {
    if holds { Ok(()) } else { Err(or) }
}

fn can_reach(scenario: &Scenario, unit: &Unit, at: Vec3) -> Result<(), Hindrance> {
    let (tuning, motion) = (&scenario.tuning.cargo, &scenario.kind(unit.id).motion);
    let depth_m = if motion.flies() { tuning.hoist_m } else { tuning.reach_m * 0.6 };
    let is_level = (unit.position.y - at.y).abs() < depth_m;
    require(at.y > -3.0 || motion.dives() || motion.floats() && is_level, Hindrance::Sunk)?;
    require(unit.position.xz().distance(at.xz()) < tuning.reach_m, Hindrance::TooFar)?;
    require(is_level, if unit.position.y > at.y { Hindrance::TooHigh } else { Hindrance::TooFar })
}

impl Errand {
    /// Whether the pilot of this unit could do it now.
    pub fn check(self, scenario: &Scenario, world: &World, pilot: UnitId) -> Result<(), Hindrance> {
        let (thing, item) = (scenario.thing(self.thing), &world[self.thing]);
        let is_friend = |id| scenario.team(id) == scenario.team(pilot) && world[id].is_alive();
        // An ally hands a thing over, and takes no other orders.
        let obeys = |id| matches!(self.deed, Deed::Give(_)) || !scenario.is_ally(id, pilot);
        let holder =
            item.whereabouts.holder().filter(|&id| is_friend(id) && obeys(id) && item.found);
        let holder = holder.map(|id| &world[id]).ok_or(Hindrance::NotHeld);
        let hand_m = scenario.tuning.cargo.hand_over_m;
        match self.deed {
            Deed::PickUp => {
                require(item.whereabouts == Whereabouts::Loose && item.found, Hindrance::NotLoose)?;
                require(world.has_room(scenario, pilot), Hindrance::Full)?;
                can_reach(scenario, &world[pilot], item.position)
            }
            Deed::Give(to) => {
                require(is_friend(to) && to != holder?.id, Hindrance::NoReceiver)?;
                require(world.has_room(scenario, to), Hindrance::Full)?;
                require(holder?.position.distance(world[to].position) < hand_m, Hindrance::TooFar)
            }
            Deed::Drop => holder.map(drop),
            Deed::Use => match (holder?, thing.sort, thing.opens) {
                (holder, Sort::Kit, _) => {
                    require(holder.health < scenario.placement(holder.id).health, Hindrance::Unhurt)
                }
                (holder, _, Some(gate)) => {
                    let lock = gates::nearest_point(scenario, gate, holder.position.xz());
                    require(lock.distance(holder.position.xz()) < hand_m, Hindrance::TooFar)
                }
                _ => Err(Hindrance::Useless),
            },
        }
    }

    /// It must have passed [`Self::check`].
    pub(in crate::sim) fn perform(
        self,
        scenario: &Scenario,
        world: &mut World,
        pilot: UnitId,
        events: &mut Vec<Event>,
    ) {
        let holder = world[self.thing].whereabouts.holder().unwrap_or(pilot);
        if self.deed == Deed::Use && scenario.thing(self.thing).sort == Sort::Kit {
            world[holder].health = scenario.placement(holder).health;
            events.push(Happening::Repaired { unit: holder, by: holder }.at(world.tick));
        }
        world.pass(self.thing, self.result(pilot), events);
    }

    /// Where it leaves the thing.
    pub fn result(self, pilot: UnitId) -> Whereabouts {
        match self.deed {
            Deed::PickUp => Whereabouts::Held(pilot),
            Deed::Give(to) => Whereabouts::Held(to),
            Deed::Drop => Whereabouts::Loose,
            Deed::Use => Whereabouts::Used,
        }
    }

    /// Where a pilot would have to go to do it, if going anywhere would help.
    pub fn spot(self, scenario: &Scenario, world: &World, pilot: UnitId) -> Option<Vec3> {
        let (item, at) = (&world[self.thing], world[pilot].position);
        match (self.deed, item.whereabouts) {
            (Deed::PickUp, Whereabouts::Loose) => Some(item.position),
            (Deed::Give(to), Whereabouts::Held(by)) if by == pilot => Some(world[to].position),
            (Deed::Give(to), Whereabouts::Held(by)) if to == pilot => Some(world[by].position),
            (Deed::Use, Whereabouts::Held(by)) if by == pilot => {
                let lock =
                    gates::nearest_point(scenario, scenario.thing(self.thing).opens?, at.xz());
                Some(lock.extend(scenario.terrain.surface(lock)).xzy())
            }
            _ => None,
        }
    }

    /// What a pilot means by the one button: a key at its gate, then whatever is nearest to hand,
    /// then a kit, then to drop the last thing taken. It may not pass [`Self::check`] yet.
    pub fn obvious(scenario: &Scenario, world: &World, pilot: UnitId) -> Option<Self> {
        let works = |errand: &Self| errand.check(scenario, world, pilot).is_ok();
        let carried = |deed| world.cargo(pilot).map(move |thing| Self { thing, deed });
        let apart_m =
            |thing: ThingId| world[thing].position.xz().distance(world[pilot].position.xz());
        let to_hand = world.items().filter(|(_, item)| item.found).filter_map(|(thing, item)| {
            let deed = match item.whereabouts {
                Whereabouts::Loose => Deed::PickUp,
                Whereabouts::Held(by) if scenario.is_ally(by, pilot) => Deed::Give(pilot),
                _ => return None,
            };
            (apart_m(thing) < DISTRACTED_M).then_some(Self { thing, deed })
        });
        let is_key = |errand: &Self| scenario.thing(errand.thing).opens.is_some();
        (carried(Deed::Use).filter(is_key).find(works))
            .or_else(|| to_hand.min_by_key(|errand| (!works(errand), apart_m(errand.thing) as u32)))
            .or_else(|| carried(Deed::Use).find(works))
            .or_else(|| carried(Deed::Drop).max_by_key(|errand| world[errand.thing].since))
    }
}
