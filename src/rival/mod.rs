//! The computer as a player. It looks at how the battle ends, tries takes on copies of it, and
//! records the best with the commands that any player gives.
//!
//! `outlook` is what it knows, `ideas` what it thinks of, `flight` plays a `proposal`, `judge` scores
//! the result and `search` decides what to try next. The same battle always gets the same answer.
#![deny(clippy::disallowed_methods)]

mod flight;
mod ideas;
mod judge;
mod outlook;
mod proposal;
mod report;
mod search;
mod skill;
#[cfg(test)]
mod tests;
mod thinking;

use std::sync::mpsc::Sender;

pub use flight::Trail;
use search::Search;
pub use skill::Skill;
pub use thinking::Thinking;

use crate::battle::{Battle, Command, RIVAL};
use crate::bot::Demonstration;
use crate::sim::{Tick, UnitId};
use crate::timeline::PlayerId;

/// A move that has been decided on, and not yet made.
pub struct Answer {
    player: PlayerId,
    commands: Vec<Command>,
    /// The take's vehicle and its start. A pass has none.
    pub take: Option<(UnitId, Tick)>,
    /// What it does to the other player, in a sentence.
    pub line: String,
    pub tries: usize,
}

impl Answer {
    /// Thinks on all cores. Each try's trail goes to `trails`, and the search is cut short if
    /// nobody is listening there any more.
    pub fn find(
        battle: &Battle,
        player: PlayerId,
        skill: &Skill,
        trails: Option<&Sender<Trail>>,
    ) -> Self {
        let search = Search::new(battle, player, skill.reflexes, trails);
        let (best, tries) = search.decide(skill);
        let Some(proposal) = best else {
            let commands = battle.turns().map(|_| Command::EndTurn).into_iter().collect();
            let line = "It finds nothing better to do, and passes.".into();
            return Self { player, commands, take: None, line, tries };
        };
        let flight = search.fly(&proposal);
        let line = report::line(search.outlook(), &flight.battle, proposal.vehicle);
        let take = Some((proposal.vehicle, proposal.start));
        Self { player, commands: flight.commands, take, line, tries }
    }

    /// The battle must not have changed since the answer was found.
    pub fn play(&self, battle: &mut Battle) {
        for command in &self.commands {
            battle.apply_as(self.player, command.clone()).expect("it was obeyed in a copy");
        }
        battle.settle();
    }
}

/// Plays a stored win to its end, with the rival's answers to it.
pub fn play_against(mut show: Demonstration, battle: &mut Battle) {
    show.run(battle);
    while battle.turns().is_none() && battle.is_rivals_move() {
        let rounds = battle.rounds_left();
        play_due_moves(battle);
        if battle.rounds_left() == rounds {
            break;
        }
        show.run(battle);
    }
}

/// Makes the rival's moves for as long as any is due, and returns what the last one did.
pub fn play_due_moves(battle: &mut Battle) -> Option<String> {
    // In a live battle, the host makes them.
    let skill = Skill::of(battle.scenario().rival.filter(|_| battle.live().is_none())?.level);
    let mut line = None;
    while battle.is_rivals_move() {
        let answer = Answer::find(battle, RIVAL, skill, None);
        answer.play(battle);
        line = Some(answer.line);
        // With no vehicle left to take, a round would never end.
        if answer.take.is_none() && battle.turns().is_none() {
            break;
        }
    }
    line
}
