//! A battle for two among the screens: beginning one, the card between turns, and sending a turn.

use anyhow::Context;

use super::Screens;
use crate::files::mission::{self, Options};
use crate::files::{folders, save};
use crate::sim::Terms;
use crate::ui::{Page, TurnWish};

impl Screens {
    pub(super) fn use_turns(&mut self, wish: TurnWish) -> anyhow::Result<()> {
        match wish {
            TurnWish::Begin { mission, terms, replay } => {
                let options = Options { replay, ..Options::default() };
                let mut scenario = mission::load(mission.as_ref(), &options)?;
                scenario.share(terms);
                self.begin(scenario);
            }
            TurnWish::Rematch => {
                let mut scenario = self.session.battle.scenario().clone();
                scenario.terms = scenario.terms.map(|it| Terms { swapped: !it.swapped, ..it });
                self.begin_again(scenario);
            }
            TurnWish::Take => {
                self.pages.clear();
                self.session.take_turn();
            }
            TurnWish::WatchAgain => self.session.review_turn(),
            TurnWish::SkipReplay => self.session.end_review(),
            TurnWish::Send => self.send_turn()?,
        }
        Ok(())
    }

    pub(super) fn hand_over(&mut self) {
        self.session.release_all();
        (self.pages, self.menu.sent, self.thumbnail) = (vec![Page::Turn], None, None);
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
