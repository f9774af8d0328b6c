//! Winning and losing.

use glam::{Vec2, Vec3Swizzles};

use super::{Event, Goal, Happening, Outcome, Progress, Scenario, Unit, World};

/// A place is reached from this near, at any height.
pub const REACHED_M: f32 = 60.0;

fn has_reached(unit: &Unit, place: Option<Vec2>) -> bool {
    unit.is_alive() && place.is_some_and(|at| at.distance(unit.position.xz()) < REACHED_M)
}

pub fn judge(scenario: &Scenario, world: &mut World, events: &mut Vec<Event>) {
    if scenario.objectives.is_empty() || world.outcome.is_some() {
        return;
    }
    let now = world.tick;
    for (number, objective) in scenario.objectives.iter().enumerate() {
        let mut destroyed = objective.units.iter().map(|&id| !world[id].is_alive());
        let progress = match objective.goal {
            Goal::Destroy if destroyed.all(|dead| dead) => Progress::Done,
            Goal::Protect if destroyed.any(|dead| dead) => Progress::Failed,
            Goal::Reach
                if objective.units.iter().any(|&id| has_reached(&world[id], objective.place)) =>
            {
                Progress::Done
            }
            _ => continue,
        };
        if std::mem::replace(&mut world.objectives[number], progress) != progress {
            events.push(Happening::Objective { number: number as u8, progress }.at(now));
        }
    }
    if let Some(outcome) = outcome(scenario, world) {
        world.outcome = Some((outcome, now));
        events.push(Happening::Ended { outcome }.at(now));
    }
}

/// With something to destroy or reach, the deadline loses; with only things to protect, it wins.
fn outcome(scenario: &Scenario, world: &World) -> Option<Outcome> {
    let mut attacks = (scenario.objectives.iter().zip(&world.objectives))
        .filter(|(objective, _)| objective.goal != Goal::Protect)
        .peekable();
    let attacking = attacks.peek().is_some();
    let is_left = |id| {
        world[id].is_alive()
            || scenario.placement(id).hangar.is_some_and(|hangar| world[hangar].is_alive())
    };
    let wiped_out = scenario.redeploy_ticks.is_none() && !scenario.squad().any(is_left);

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
