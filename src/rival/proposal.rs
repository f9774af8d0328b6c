//! A take that the rival has in mind, as the steps of a stored win.

use glam::{Vec2, Vec3Swizzles};

use super::ideas::Idea;
use crate::files::mission::Step;
use crate::ground::Dice;
use crate::sim::{DT, Scenario, Tick, UnitId};

#[derive(Clone, Debug)]
pub struct Proposal {
    pub vehicle: UnitId,
    pub start: Tick,
    pub legs: Vec<Leg>,
}

/// The steps that carry out one idea.
#[derive(Clone, Debug)]
pub struct Leg {
    pub idea: Idea,
    pub steps: Vec<Step>,
    /// Where and when the vehicle should then be.
    pub ends: Waypoint,
}

#[derive(Clone, Copy, Debug)]
pub struct Waypoint {
    pub at: Vec2,
    pub tick: Tick,
}

impl Proposal {
    pub fn steps(&self) -> Vec<Step> {
        self.legs.iter().flat_map(|leg| leg.steps.clone()).collect()
    }

    /// The same take, sooner or later. What is timed to strike with something else keeps its time.
    pub fn starting_at(mut self, start: Tick) -> Self {
        let shift = start.0 as i32 - self.start.0 as i32;
        self.start = start;
        for leg in &mut self.legs {
            leg.ends.tick = Tick(leg.ends.tick.0.saturating_add_signed(shift));
            for step in leg.steps.iter_mut().filter(|step| step.strike_s.is_none()) {
                step.until_s = step.until_s.map(|s| (s + shift as f32 * DT).max(0.0));
            }
        }
        self
    }

    /// The same take, with the numbers of one leg a little different.
    pub fn nudged(mut self, scenario: &Scenario, dice: &mut Dice) -> Self {
        let leg = dice.one_of(0..self.legs.len());
        let half = scenario.terrain.half_size();
        for step in &mut self.legs[leg].steps {
            let moved = dice.offset().xz() * 30.0;
            step.at = step.at.map(|at| (at + moved).clamp(-half, half));
            for length_m in [&mut step.range_m, &mut step.circle_m, &mut step.height_m] {
                *length_m = length_m.map(|m| m * dice.between(0.7, 1.4));
            }
            let later_s = dice.between(-1.0, 1.0);
            step.until_s = step.until_s.map(|s| (s + later_s * 2.0).max(0.0));
            step.strike_s = step.strike_s.map(|s| (s + later_s * 0.5).max(0.0));
        }
        self
    }
}
