//! One tick of the world.
//!
//! The next world is a pure function of the scenario, this world and the takes that cover this
//! tick, to the bit and on every platform. Randomness is keyed, ties go to the lower id, and no NaN
//! is ever stored.
#![deny(clippy::disallowed_methods)]

mod autopilot;
mod ballistics;
mod blasts;
mod bombs;
mod chance;
mod check;
pub mod clouds;
mod collisions;
mod controls;
mod damage;
mod devices;
mod event;
mod flares;
mod flight;
mod grid;
mod hulls;
mod ids;
mod intent;
mod locks;
mod objectives;
mod pilots;
mod projectiles;
mod redeploy;
mod scenario;
mod seekers;
pub mod senses;
mod services;
mod take;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
mod tuning;
mod weapons;
mod world;

pub use autopilot::Tactic;
pub use ballistics::{aim_point, landing, lead_point};
pub use blasts::share as blast_share;
pub use check::MAX_UNITS;
pub use controls::{Aim, Controls, bearing, forward, turn_between};
pub use devices::Device;
pub use event::{Event, Happening, Surface};
pub use ids::{DT, KindId, TICKS_PER_SECOND, Team, Tick, UnitId, WeaponId, ticks};
pub use intent::meant_for;
pub use objectives::REACHED_M;
pub use scenario::{
    Cue, Daylight, Difficulty, Goal, Objective, Place, Placement, Posting, Prompt, Replay, Scenario,
};
pub use take::Take;
pub use tuning::{Delivery, Kind, Motion, Service, Tuning, Weapon};
pub use world::{Outcome, Pilot, Progress, Projectile, Unit, World};

/// Hashes are comparable only between runs with the same number. Raise it whenever a change to
/// this folder or to `terrain` makes any battle play differently.
pub const RULES: u32 = 2;

/// Steps worlds. It holds only working memory, which never affects a result.
#[derive(Default)]
pub struct Stepper {
    grid: grid::Grid,
    events: Vec<Event>,
}

impl Stepper {
    /// Plays one tick. `takes` are those that win at this tick, one for a unit, oldest first.
    pub fn step(&mut self, scenario: &Scenario, world: &mut World, takes: &[&Take]) {
        let Self { grid, events } = self;
        events.clear();
        grid.rebuild(world);
        pilots::read_takes(scenario, world, takes, events);
        autopilot::drive(scenario, world, takes, grid);
        devices::press(scenario, world, takes, grid, events);
        weapons::fire(scenario, world, takes, events);
        locks::track(scenario, world, grid);
        flight::fly(scenario, world);
        hulls::steer(scenario, world);
        collisions::between_units(scenario, world, grid, events);
        collisions::with_terrain(scenario, world, events);
        projectiles::fly(scenario, world, grid, events);
        services::provide(scenario, world, grid, events);
        redeploy::revive(scenario, world, events);
        objectives::judge(scenario, world, events);
        world.tick = world.tick + 1;
    }

    /// What happened in the last step.
    pub fn events(&self) -> &[Event] {
        &self.events
    }
}
