//! What a wingman knows of its situation, as the numbers that its weights multiply.

use serde::{Deserialize, Serialize};

use crate::sim::grid::Grid;
use crate::sim::tuning::Wingmen;
use crate::sim::{Motion, Scenario, Unit, UnitId, World, ticks};

/// Armed enemies nearby are counted up to this many.
pub const MOST_ENEMIES: u8 = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Context {
    /// The share of its health that the wingman has lost.
    pub damage: f32,
    pub enemies: u8,
    pub target: Option<TargetKind>,
    pub carrying: bool,
    pub under_fire: bool,
}

/// A target's kind, as broadly as a pilot would think of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum TargetKind {
    Aircraft,
    Ship,
    Tank,
    /// Any building that shoots.
    Flak,
    Building,
}

/// One value of a context, from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Feature {
    Always,
    Damage,
    Enemies,
    Target(TargetKind),
    Carrying,
    UnderFire,
}

impl Feature {
    pub fn all() -> impl Iterator<Item = Self> {
        let own = [Self::Damage, Self::Enemies, Self::Carrying, Self::UnderFire];
        [Self::Always].into_iter().chain(TargetKind::ALL.map(Self::Target)).chain(own)
    }
}

impl TargetKind {
    pub const ALL: [Self; 5] = [Self::Aircraft, Self::Ship, Self::Tank, Self::Flak, Self::Building];

    pub fn of(scenario: &Scenario, id: UnitId) -> Self {
        match scenario.kind(id).motion {
            Motion::Flies(_) => Self::Aircraft,
            Motion::Sails(_) | Motion::Dives(_) => Self::Ship,
            Motion::Drives(_) => Self::Tank,
            Motion::Fixed if scenario.placement(id).weapons.is_empty() => Self::Building,
            Motion::Fixed => Self::Flak,
        }
    }
}

impl Context {
    /// Builds a context between ticks, when the stepper's grid is not available.
    pub fn of(scenario: &Scenario, world: &World, unit: &Unit, target: Option<UnitId>) -> Self {
        let mut grid = Grid::default();
        grid.rebuild(scenario, world);
        Self::on(&grid, scenario, world, unit, target)
    }

    pub(in crate::sim) fn on(
        grid: &Grid,
        scenario: &Scenario,
        world: &World,
        unit: &Unit,
        target: Option<UnitId>,
    ) -> Self {
        let Wingmen { enemies_near_m, under_fire_s, .. } = scenario.tuning.wingmen;
        let mut enemies = 0;
        grid.near_in_any_order(unit.position, enemies_near_m, |id| {
            let menaces = scenario.team(id) != scenario.team(unit.id)
                && !scenario.placement(id).weapons.is_empty()
                && world[id].position.distance(unit.position) < enemies_near_m;
            enemies = MOST_ENEMIES.min(enemies + u8::from(menaces));
        });
        let is_shaken = |(tick, by)| by != unit.id && world.tick.since(tick) < ticks(under_fire_s);
        Self {
            damage: 1.0 - f32::from(unit.health) / f32::from(scenario.placement(unit.id).health),
            enemies,
            target: target.map(|id| TargetKind::of(scenario, id)),
            carrying: world.cargo(unit.id).next().is_some(),
            under_fire: unit.hurt.is_some_and(is_shaken) || unit.is_hunted(world.tick),
        }
    }

    pub fn value(&self, feature: Feature) -> f32 {
        match feature {
            Feature::Always => 1.0,
            Feature::Damage => self.damage,
            Feature::Enemies => f32::from(self.enemies) / f32::from(MOST_ENEMIES),
            Feature::Target(kind) => f32::from(self.target == Some(kind)),
            Feature::Carrying => f32::from(self.carrying),
            Feature::UnderFire => f32::from(self.under_fire),
        }
    }
}
