//! The campaign among the screens: briefings, demonstrations, and keeping what is won.

use std::hash::{BuildHasher, RandomState};
use std::path::Path;

use anyhow::Context;

use super::Screens;
use crate::app::session::Session;
use crate::files::campaign::{self, Entry};
use crate::files::progress::Progress;
use crate::missions;
use crate::missions::Options;
use crate::missions::medals::Verdict;
use crate::sim::Difficulty;
use crate::ui::{Briefing, Page};

/// A fresh seed is short enough to read out to a friend.
const SEEDS: u64 = 100_000;

/// One battle of the campaign, exactly.
#[derive(Clone, Copy)]
pub struct CampaignRun {
    entry: &'static Entry,
    seed: u64,
    difficulty: Difficulty,
}

impl Screens {
    fn options_for(&self, entry: Option<&Entry>) -> Options {
        let fresh = |_| RandomState::new().hash_one(()) % SEEDS;
        let seed = entry.filter(|entry| entry.fresh_seed).map(fresh);
        Options { seed, replay: self.settings.replay, ..Options::default() }
    }

    /// The chosen difficulty is for the campaign's missions only.
    pub(super) fn start(&mut self, name: &Path) -> anyhow::Result<()> {
        let entry = name.to_str().and_then(campaign::entry);
        let difficulty =
            entry.map_or(Difficulty::Normal, |_| self.menu.campaign.progress.difficulty);
        let scenario = missions::load_at(name, difficulty, &self.options_for(entry))?;
        self.begin(scenario);
        Ok(())
    }

    pub(super) fn brief(&mut self, entry: &'static Entry) -> anyhow::Result<()> {
        let scenario = missions::load(entry.name.as_ref(), &self.options_for(Some(entry)))?;
        self.menu.campaign.briefing = Some(Briefing::new(entry, scenario));
        self.pages.push(Page::Briefing);
        Ok(())
    }

    pub(super) fn embark(&mut self) -> anyhow::Result<()> {
        let briefing = self.menu.campaign.briefing.take().context("no mission is chosen")?;
        let scenario = briefing.stage(self.menu.campaign.progress.difficulty);
        self.begin(scenario);
        Ok(())
    }

    /// That of the open briefing, or else of the battle.
    fn campaign_run(&self) -> Option<CampaignRun> {
        let pages = &self.menu.campaign;
        let scenario = self.session.battle.scenario();
        if let Some(briefing) = &pages.briefing
            && self.pages.last() == Some(&Page::Briefing)
        {
            let difficulty = pages.progress.difficulty;
            return Some(CampaignRun { entry: briefing.entry, seed: briefing.seed(), difficulty });
        }
        let campaign_slot = scenario.campaign_slot.as_ref()?;
        let entry = campaign::entry(&campaign_slot.mission)?;
        Some(CampaignRun { entry, seed: scenario.seed, difficulty: campaign_slot.difficulty })
    }

    /// The mission is played as it is written, which is what its stored win was made for. It is
    /// not posted, so that not even a save of it can earn a medal.
    pub(super) fn demonstrate(&mut self) -> anyhow::Result<()> {
        let campaign_run =
            self.campaign_run().context("only the campaign's missions can be shown")?;
        let options = Options { seed: Some(campaign_run.seed), ..Options::default() };
        let (scenario, takes) =
            missions::load_with_show(campaign_run.entry.name.as_ref(), &options)?;
        let interrupted = self.enter(Session::demonstration(scenario, &takes), vec![]);
        self.demonstrated = Some(campaign_run);
        self.menu.interrupted = interrupted;
        Ok(())
    }

    /// After a demonstration, the player's own go at the same battle.
    pub(super) fn restart(&mut self) -> anyhow::Result<()> {
        let scenario = match self.demonstrated {
            Some(CampaignRun { entry, seed, difficulty }) => {
                let options = Options { seed: Some(seed), ..self.options_for(None) };
                missions::load_at(entry.name.as_ref(), difficulty, &options)?
            }
            None => self.session.battle.scenario().clone(),
        };
        let is_trial = self.is_trial;
        self.begin_again(scenario);
        self.is_trial = is_trial;
        Ok(())
    }

    pub(super) fn choose(&mut self, difficulty: Difficulty) -> anyhow::Result<()> {
        self.menu.campaign.progress.difficulty = difficulty;
        self.menu.campaign.progress.keep(&self.folders.progress())
    }

    pub(super) fn read_progress(&mut self) {
        let read = Progress::read(&self.folders.progress());
        let read = read.map(|progress| self.menu.campaign.progress = progress);
        self.complain(read);
        self.forget_victory();
    }

    pub(super) fn forget_victory(&mut self) {
        let pages = &mut self.menu.campaign;
        pages.before = pages.progress.clone();
        pages.verdict = None;
        self.judged = None;
        self.demonstrated = None;
        self.menu.interrupted = None;
    }

    /// A victory counts at once, in case the player leaves before its page comes up.
    pub(super) fn watch_for_victory(&mut self) {
        if self.judged != self.session.battle.won_at() {
            self.judge();
        }
    }

    pub(super) fn judge(&mut self) {
        let (battle, pages) = (&self.session.battle, &mut self.menu.campaign);
        self.judged = battle.won_at();
        pages.verdict = Verdict::of(battle);
        let Some(verdict) = &pages.verdict else { return };
        let known = pages.progress.clone();
        pages.progress.add(verdict.win());
        if pages.progress != known {
            let kept = pages.progress.keep(&self.folders.progress());
            self.complain(kept);
        }
    }
}
