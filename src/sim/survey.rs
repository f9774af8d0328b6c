//! The [`Ground`] of a battle, and the caches behind it.

use glam::{Vec2, Vec3Swizzles};

use super::roster::Roster;
use super::{Motion, Scenario, Unit, UnitId, World};
use crate::ground::{Clearance, Gait, Ground, Passages, Scenery};

/// Nothing grows this near a building.
const YARD_M: f32 = 32.0;
/// Nothing solid grows this near a vehicle's start or route, or anything else that a mission places.
const LANE_M: f32 = 10.0;

#[derive(Clone, Debug)]
pub struct Survey {
    pub scenery: Scenery,
    pub passages: Passages,
    pub(super) roster: Roster,
}

impl Scenario {
    pub fn survey(&self) -> &Survey {
        self.survey.get_or_init(|| Survey {
            scenery: Scenery::new(self.terrain.half_size(), self.biome, self.clearances()),
            passages: Passages::default(),
            roster: Roster::of(self),
        })
    }

    fn clearances(&self) -> Vec<Clearance> {
        let lane = |ends: [Vec2; 2], radius_m| Clearance { ends, radius_m, is_bare: false };
        let mut clearances = Vec::new();
        for id in self.ids() {
            let (kind, placement) = (self.kind(id), self.placement(id));
            let (start, radius_m) = (placement.position.xz(), kind.radius_m + LANE_M);
            clearances.push(match kind.is_vehicle() {
                true => lane([start; 2], radius_m),
                false => Clearance { is_bare: true, ..lane([start; 2], kind.radius_m + YARD_M) },
            });
            if kind.motion.hull().is_some() {
                let route = [&[start], &placement.route[..], &placement.route[..1]].concat();
                clearances.extend(route.windows(2).map(|leg| lane([leg[0], leg[1]], radius_m)));
            }
        }
        let places = self.places.iter().chain(&self.points).map(|place| place.at);
        let wormholes = self.time.wormholes.iter().flat_map(|it| [it.at.xz(), it.to.xz()]);
        let spots = places.chain(self.things.iter().map(|thing| thing.at)).chain(wormholes);
        clearances.extend(spots.map(|at| lane([at; 2], LANE_M * 2.0)));
        clearances
    }

    /// The ground before anything has broken.
    pub fn unbroken_ground(&self) -> Ground<'_> {
        let scenery = self.tuning.ground.is_some().then(|| &self.survey().scenery);
        Ground { scenery, ..Ground::bare(&self.terrain, &self.volume) }
    }

    pub fn ground<'a>(&'a self, world: &'a World) -> Ground<'a> {
        Ground { craters: &world.craters, ..self.unbroken_ground() }
    }
}

impl World {
    /// A unit that can be changed, with the ground as it meets it.
    pub(super) fn ground_and_unit<'a>(
        &'a mut self,
        scenario: &'a Scenario,
        id: UnitId,
    ) -> (Ground<'a>, &'a mut Unit) {
        let unit = &mut self.units[id.slot()];
        (unit.meets(Ground { craters: &self.craters, ..scenario.unbroken_ground() }), unit)
    }
}

impl Unit {
    /// The ground as this unit's body meets it.
    pub(super) fn meets<'a>(&self, ground: Ground<'a>) -> Ground<'a> {
        Ground { is_for_a_ghost: self.is_a_ghost(), ..ground }
    }
}

impl Motion {
    pub fn gait(&self) -> Option<Gait> {
        match self {
            Self::Fixed => None,
            Self::Flies(_) => Some(Gait::Flies),
            Self::Sails(_) => Some(Gait::Sails),
            Self::Dives(_) => Some(Gait::Dives),
            Self::Drives(_) => Some(Gait::Drives),
        }
    }
}
