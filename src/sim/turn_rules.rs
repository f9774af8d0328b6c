//! The rules of play that two players have agreed on. They never affect the simulation.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{Difficulty, Invalid, Scenario, TICKS_PER_SECOND, ticks};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TurnRules {
    /// The number of turns that each player gets.
    pub turns: u8,
    pub take_s: u8,
    /// Red, or the second player, begins.
    #[serde(default)]
    pub swapped: bool,
    /// The points that a side ends with are added to its score after every turn. Otherwise only the
    /// last turn's count, and as that cannot be answered, whoever has it mostly wins.
    #[serde(default)]
    pub scores_every_turn: bool,
}

/// The computer is the second player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RivalRules {
    pub level: Difficulty,
    /// In a battle without turns, it plays red and answers this many of blue's wins.
    pub rounds: u8,
}

impl RivalRules {
    pub const ROUNDS: RangeInclusive<u8> = 1..=9;
    pub const USUAL_ROUNDS: u8 = 3;

    pub fn in_turns(level: Difficulty) -> Self {
        Self { level, rounds: 0 }
    }
}

impl TurnRules {
    pub const TURNS: RangeInclusive<u8> = 1..=12;
    pub const TAKE_S: RangeInclusive<u8> = 5..=120;
    /// A battle's length is limited because all of it is resimulated after every turn.
    pub const LONGEST_TICKS: u32 = 20 * 60 * TICKS_PER_SECOND;

    /// How many turns the two players have between them.
    pub fn total(self) -> usize {
        usize::from(self.turns) * 2
    }

    pub fn take_ticks(self) -> u32 {
        u32::from(self.take_s) * TICKS_PER_SECOND
    }
}

impl Scenario {
    /// Turns the scenario into a battle for two: of a fixed length, free to scrub, and no part of
    /// the campaign.
    pub fn share(&mut self, turn_rules: TurnRules) {
        let length = self
            .time
            .wrap_ticks
            .take()
            .into_iter()
            .chain(self.deadline.map(|end| end.since(self.opening)))
            .min();
        let length =
            length.unwrap_or(ticks(self.tuning.turns.length_s)).min(TurnRules::LONGEST_TICKS);
        self.turn_rules = Some(turn_rules);
        self.deadline = Some(self.opening + length);
        self.time.slider_cost = 0.0;
        self.rival.take_if(|rival| rival.rounds > 0);
        self.campaign_slot = None;
    }

    /// Gives the second player's place to the computer. That too is no part of the campaign.
    pub fn add_rival(&mut self, rival: RivalRules) -> Result<(), Invalid> {
        self.rival = Some(rival);
        self.campaign_slot = None;
        self.check_rival()
    }
}
