//! One tick of the world.
//!
//! The next world is a pure function of the scenario, this world and the records that cover this
//! tick, to the bit and on every platform. Randomness is keyed, ties go to the lower id, and no NaN
//! is ever stored.
#![deny(clippy::disallowed_methods)]

mod armour;
mod attention;
mod autopilot;
mod bosses;
mod cargo;
mod chance;
mod check;
pub mod clouds;
mod collisions;
mod controls;
mod damage;
mod demolition;
mod devices;
mod doctrine;
mod event;
mod flares;
mod flight;
mod gates;
mod grid;
mod hulls;
mod ids;
mod intent;
mod moves;
mod notes;
mod objectives;
mod occupancy;
mod orders;
mod pacing;
mod pilots;
mod points;
mod prefetch;
mod prompts;
mod redeploy;
mod roster;
mod scenario;
pub mod senses;
mod services;
mod shields;
mod survey;
mod take;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
mod triggers;
mod tuning;
mod turn_rules;
mod warps;
mod weapons;
mod world;

pub use crate::ground::Biome;
pub use autopilot::{HOVER_M, Plan, Tactic, approach, suits};
pub use cargo::{
    CargoAction, CargoRefusal, CargoVerb, Thing, ThingKind, ThingPlacement, Whereabouts,
};
pub use check::{Invalid, MAX_ROWS, MAX_UNITS};
pub use controls::{Aim, Controls, bearing, forward, turn_between};
pub use demolition::is_in_cover;
pub use devices::Device;
pub use doctrine::{
    Conduct, Context, Feature, Lesson, MOST_ENEMIES, Parameter, Profile, THRESHOLD, TargetKind,
    Training, Weight,
};
pub use event::{Event, EventKind, Surface};
pub use ids::{DT, KindId, TICKS_PER_SECOND, Team, ThingId, Tick, UnitId, WeaponId, ticks};
pub use intent::Aiming;
pub use moves::ghosts::Ghost;
pub use moves::hooks::Sling;
pub use notes::Note;
pub use objectives::{Goal, Objective};
pub use orders::{Duty, Formation, Order, OrderStyle, Task};
#[cfg(test)]
pub use pacing::Pacing;
pub use prompts::{Cue, Prompt};
pub use scenario::{CampaignSlot, Daylight, Difficulty, Named, Place, Placement, Replay, Scenario};
pub use take::{Take, TakePart};
pub use triggers::{Condition, Trigger};
pub use tuning::{Kind, Motion, Service, Tuning};
pub use turn_rules::{RivalRules, TurnRules};
pub use warps::{
    Arrival, Gone, Passenger, TimeRules, Token, Tracer, Warp, WarpKind, Wormhole, fare,
};
pub use weapons::ballistics::{aim_point, landing, lead_point};
pub use weapons::blasts::share as blast_share;
pub use weapons::projectiles::meet_surface;
pub use weapons::{Delivery, Weapon};
pub use world::{Outcome, Pilot, Progress, Projectile, Unit, World};

/// Hashes are comparable only between runs with the same number. Raise it whenever a change to
/// this folder, `ground` or `terrain` makes any battle play differently.
pub const RULES: u32 = 5;

/// Whether a battle that was played under these rules plays the same now.
pub fn plays_the_same(rules: u32, has_warps: bool) -> bool {
    // Rules 5 changed how far ahead a take is read around a warp. All else that they added is
    // switched on by the tuning, of which a save carries its own.
    rules == RULES || (rules == 4 && !has_warps)
}

/// Steps worlds. The stepper holds only working memory, which never affects a result.
#[derive(Default)]
pub struct Stepper {
    grid: grid::Grid,
    events: Vec<Event>,
}

impl Stepper {
    /// Plays one tick. `takes` are those that win at this tick, one for a unit, oldest first,
    /// and `notes` those that act at it.
    pub fn step(
        &mut self,
        scenario: &Scenario,
        world: &mut World,
        takes: &[&Take],
        notes: &[&Note],
    ) {
        let Self { grid, events } = self;
        events.clear();
        grid.rebuild(scenario, world);
        warps::arrive(scenario, world, notes, grid, events);
        moves::ghosts::fly(scenario, world, takes, grid, events);
        pilots::read_takes(scenario, world, takes, events);
        notes::read(scenario, world, notes);
        orders::carry_out(scenario, world, !notes.is_empty());
        autopilot::drive(scenario, world, takes, grid, events);
        intent::run_cargo_actions(scenario, world, takes, events);
        moves::links::press(scenario, world, takes, events);
        devices::press(scenario, world, takes, grid, events);
        weapons::firing::fire(scenario, world, takes, events);
        weapons::locks::track(scenario, world, grid, events);
        flight::fly(scenario, world);
        hulls::steer(scenario, world);
        moves::hooks::carry(scenario, world, grid, events);
        armour::turn_plates(scenario, world);
        collisions::between_units(scenario, world, grid, events);
        collisions::with_terrain(scenario, world, events);
        gates::bar_the_way(scenario, world);
        demolition::flatten_trees(scenario, world);
        demolition::crush(scenario, world, events);
        weapons::projectiles::fly(scenario, world, grid, events);
        moves::cables::cut(scenario, world, grid, events);
        autopilot::swarm::sting(scenario, world, grid, events);
        moves::ghosts::rescue(scenario, world, takes, events);
        cargo::carry(scenario, world, events);
        warps::collect(scenario, world, grid, events);
        shields::hold(scenario, world, events);
        services::provide(scenario, world, grid, events);
        warps::pass_through(scenario, world, events);
        warps::judge_paradoxes(scenario, world, events);
        redeploy::revive(scenario, world, events);
        points::claim(scenario, world, events);
        triggers::fire(scenario, world, events);
        bosses::run(scenario, world, events);
        objectives::judge(scenario, world, events);
        world.tick = world.tick + 1;
    }

    /// What happened in the last step.
    pub fn events(&self) -> &[Event] {
        &self.events
    }
}
