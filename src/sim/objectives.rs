//! Winning and losing.

use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::{Event, EventKind, Outcome, Progress, Scenario, ThingId, Tick, Tuning, UnitId, World};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Objective {
    pub text: String,
    pub goal: Goal,
    pub units: Vec<UnitId>,
    #[serde(default)]
    pub place: Option<Vec2>,
    #[serde(default)]
    pub things: Vec<ThingId>,
    /// How many of the units to protect or escort may be lost.
    #[serde(default)]
    pub spare: u8,
    /// The objective is not shown until the one before it is done.
    #[serde(default)]
    pub follows: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Goal {
    /// Done when all of the units are destroyed.
    #[default]
    Destroy,
    /// Failed when more of the units are lost than `spare` allows, or all are.
    Protect,
    /// Done when any of the units gets to the place.
    Reach,
    /// Fails like `Protect`, and is done when all the surviving units are at the place.
    Escort,
    /// Done when all of the objective's things have been brought to the place.
    Deliver,
}

impl Goal {
    pub fn has_place(self) -> bool {
        matches!(self, Self::Reach | Self::Escort | Self::Deliver)
    }

    /// Whether the objective's units must be kept alive.
    pub fn protects_units(self) -> bool {
        matches!(self, Self::Protect | Self::Escort)
    }
}

impl Objective {
    pub fn radius_m(&self, tuning: &Tuning) -> f32 {
        let radii = &tuning.objectives;
        if self.goal == Goal::Escort { radii.escort_reach_m } else { radii.reach_m }
    }

    pub(super) fn is_at_its_place(&self, tuning: &Tuning, position: Vec3) -> bool {
        self.place.is_some_and(|at| at.distance(position.xz()) < self.radius_m(tuning))
    }

    fn verdict(&self, scenario: &Scenario, world: &World) -> Option<Progress> {
        let units = || self.units.iter().map(|&id| &world[world.latest_self(id)]);
        let lost = units().filter(|unit| unit.is_destroyed() || unit.gone.is_some()).count();
        let is_there = |at| self.is_at_its_place(&scenario.tuning, at);
        let there = || units().filter(|unit| unit.is_alive() && is_there(unit.position)).count();
        if self.goal.protects_units() && (lost > self.spare.into() || lost == self.units.len()) {
            return Some(Progress::Failed);
        }
        let is_done = match self.goal {
            Goal::Destroy => lost == self.units.len(),
            Goal::Protect => false,
            Goal::Reach => {
                let reach_m = self.radius_m(&scenario.tuning);
                self.place.is_some_and(|at| world.has_reached(scenario, &self.units, at, reach_m))
            }
            Goal::Escort => there() + lost == self.units.len(),
            Goal::Deliver => self.things.iter().all(|&thing| world.is_delivered(scenario, thing)),
        };
        is_done.then_some(Progress::Done)
    }
}

impl World {
    pub fn won_at(&self) -> Option<Tick> {
        let (outcome, tick) = self.outcome?;
        (outcome == Outcome::Won).then_some(tick)
    }

    /// The objectives that the player has been told of.
    pub fn objectives_shown<'a>(
        &self,
        scenario: &'a Scenario,
    ) -> impl Iterator<Item = (&'a Objective, Progress)> {
        // An objective that is done out of turn reveals all those before it.
        let reached =
            self.objectives.iter().rposition(|&p| p == Progress::Done).map_or(0, |n| n + 1);
        let all = scenario.objectives.iter().zip(self.objectives.iter().copied()).enumerate();
        all.filter(move |(n, (objective, _))| !objective.follows || *n <= reached).map(|(_, it)| it)
    }
}

pub fn judge(scenario: &Scenario, world: &mut World, events: &mut Vec<Event>) {
    let now = world.tick;
    if scenario.objectives.is_empty() || world.outcome.is_some() || now < scenario.opening {
        return;
    }
    for (number, objective) in scenario.objectives.iter().enumerate() {
        if world.objectives[number] == Progress::Open
            && let Some(progress) = objective.verdict(scenario, world)
        {
            world.objectives[number] = progress;
            events.push(EventKind::Objective { number: number as u8, progress }.at(now));
        }
    }
    if let Some(outcome) = outcome(scenario, world) {
        world.outcome = Some((outcome, now));
        events.push(EventKind::Ended { outcome }.at(now));
    }
}

/// Reaching the deadline loses a mission that has something to get done, and wins one that has only
/// units to protect.
fn outcome(scenario: &Scenario, world: &World) -> Option<Outcome> {
    let mut attacks = (scenario.objectives.iter().zip(&world.objectives))
        .filter(|(objective, _)| objective.goal != Goal::Protect)
        .peekable();
    let attacking = attacks.peek().is_some();
    let is_left = |id: UnitId| {
        world[id].is_alive()
            || world[id].is_waiting() && world.is_on_its_way(scenario, id)
            || world[id].gone.is_none()
                && scenario.placement(id).hangar.is_some_and(|hangar| world[hangar].is_alive())
    };
    let wiped_out = scenario.redeploy_ticks.is_none()
        && !scenario.squad().flat_map(|id| scenario.selves(id)).any(is_left);

    if world.objectives.contains(&Progress::Failed) {
        Some(Outcome::Lost)
    } else if attacking && attacks.all(|(_, &progress)| progress == Progress::Done) {
        Some(Outcome::Won)
    } else if wiped_out {
        Some(Outcome::Lost)
    } else if scenario.deadline.is_some_and(|deadline| world.tick + 1 >= deadline) {
        Some(if attacking { Outcome::Lost } else { Outcome::Won })
    } else {
        None
    }
}
