//! A battle for two among the screens: beginning one, the card between turns, and sending a turn.

use anyhow::Context;

use super::Screens;
use crate::files::{folders, save};
use crate::missions;
use crate::missions::Options;
use crate::sim::TurnRules;
use crate::ui::{Page, TurnRequest};

impl Screens {
    pub(super) fn use_turns(&mut self, request: TurnRequest) -> anyhow::Result<()> {
        match request {
            TurnRequest::Begin { mission, turn_rules, replay } => {
                let options = Options { replay, ..Options::default() };
                let mut scenario = missions::load(mission.as_ref(), &options)?;
                scenario.share(turn_rules);
                self.begin(scenario);
            }
            TurnRequest::Rematch => {
                let mut scenario = self.session.battle.scenario().clone();
                scenario.turn_rules =
                    scenario.turn_rules.map(|it| TurnRules { swapped: !it.swapped, ..it });
                self.begin_again(scenario);
            }
            TurnRequest::Take => {
                self.pages.clear();
                self.session.take_turn();
            }
            TurnRequest::WatchAgain => self.session.review_turn(),
            TurnRequest::SkipReplay => self.session.end_review(),
            TurnRequest::Send => self.send_turn()?,
        }
        Ok(())
    }

    pub(super) fn hand_over(&mut self) {
        self.session.release_all();
        self.pages = vec![Page::Turn];
        self.menu.sent = None;
        self.thumbnail = None;
        self.autosave();
    }

    /// The card names the file, so it is written before this returns.
    fn send_turn(&mut self) -> anyhow::Result<()> {
        let battle = &self.session.battle;
        let turns = battle.turns().context("only a battle for two has turns")?;
        let whom = turns.player().name().to_lowercase().replace(' ', "-");
        let stem = match turns.played() {
            played if played == turns.total() => "last-turn".into(),
            played => format!("turn-{}-for-{whom}", played + 1),
        };
        let unused = || folders::unused_name(&self.folders.saves(), &stem, save::EXTENSION);
        let path = self.menu.sent.clone().unwrap_or_else(unused);
        battle.snapshot().write_as_newest(&path, &self.folders.saves(), self.thumbnail.clone())?;
        self.menu.sent = Some(path);
        Ok(())
    }
}
