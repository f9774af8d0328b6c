//! The ways into a battle, and out of it.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Context;

use super::own_missions::OwnBattle;
use super::{Screens, WindowRequest};
use crate::app::session::Session;
use crate::files::campaign::{self, Entry};
use crate::files::mission::built_in_text;
use crate::missions::{self, Options};
use crate::sim::{Difficulty, RivalRules, Scenario, TurnRules};
use crate::ui::{Briefing, Encore, Page, Request, TurnRequest};

/// A fresh seed is short enough to read out to a friend.
const SEEDS: u64 = 100_000;

fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) % SEEDS
}

/// Where the battle came from. Only the player's own is autosaved.
pub enum Origin {
    Own,
    /// The editor's mission is being tried.
    Trial,
    /// A stored win shows the player how it is done.
    Demonstration {
        own_go: OwnGo,
        /// The autosave of the battle that was left for the demonstration.
        interrupted: Option<PathBuf>,
    },
}

impl Origin {
    pub fn interrupted(&self) -> Option<&Path> {
        match self {
            Self::Demonstration { interrupted, .. } => interrupted.as_deref(),
            Self::Own | Self::Trial => None,
        }
    }
}

/// The battle that "Now you try" begins.
pub enum OwnGo {
    Campaign(CampaignRun),
    Again(Arc<Scenario>),
}

/// All that is needed to set up the same campaign battle again.
#[derive(Clone, Copy)]
pub struct CampaignRun {
    entry: &'static Entry,
    seed: u64,
    difficulty: Difficulty,
}

impl Screens {
    /// Leaves the battle for another. Returns the autosave that keeps it, if it was worth one.
    pub(in crate::app) fn enter(&mut self, session: Session, pages: Vec<Page>) -> Option<PathBuf> {
        self.teaching.settle(&mut self.session, &mut self.toasts);
        self.teaching.enter_battle(&session.battle);
        self.session.leave_friends();
        self.autosave();
        self.toasts.check(self.settings_file.store(&self.settings));
        let is_the_same =
            |own: &OwnBattle| pages.is_empty() && own.is_of(session.battle.scenario());
        self.own.take_if(|own| !is_the_same(own));
        self.session = session;
        self.pages = pages;
        self.origin = Origin::Own;
        self.menu.enter_battle();
        self.hints.hide();
        self.window_requests.push(WindowRequest::NewTerrain);
        self.saves.leave_battle()
    }

    /// Goes to the editor if the battle came from it, and otherwise to the title.
    pub(super) fn leave_battle(&mut self) -> anyhow::Result<()> {
        let page = if self.editor_session.is_some() { Page::Editor } else { Page::Title };
        self.enter(Session::backdrop()?, vec![page]);
        Ok(())
    }

    /// Begins a battle of the player's own, whose squad knows what it has been taught.
    pub(super) fn begin(&mut self, scenario: Scenario) {
        self.teaching.lent = None;
        self.own = None;
        self.begin_again(scenario);
    }

    /// Unlike a new battle, a restart keeps a doctrine that the command line lent.
    fn begin_again(&mut self, scenario: Scenario) {
        self.teaching.settle(&mut self.session, &mut self.toasts);
        let battle = self.teaching.new_battle(scenario, &mut self.toasts);
        let lent = self.teaching.lent.take();
        self.enter(Session::new(battle), vec![]);
        self.teaching.lent = lent;
    }

    pub(super) fn load(&mut self, path: &Path) -> anyhow::Result<()> {
        let battle = self.saves.read(path)?;
        self.enter(Session::loaded(battle), vec![]);
        self.saves.continue_from(path);
        self.adopt_saved();
        // A report of the save that was waited for must not replace the news of the load.
        self.report_saves();
        self.toasts.say("Loaded".into());
        Ok(())
    }

    pub(super) fn quick_load(&mut self) -> anyhow::Result<()> {
        self.saves.finish();
        let path = self.saves.quick_save_path().to_owned();
        let advice = "There is no quick save yet. {quick save} makes one.";
        anyhow::ensure!(path.exists(), self.keys().fill(advice));
        self.load(&path)
    }

    fn options_for(&self, entry: Option<&Entry>) -> Options {
        let seed = entry.filter(|entry| entry.fresh_seed).map(|_| fresh_seed());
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
        self.begin(briefing.stage(self.menu.campaign.progress.difficulty));
        Ok(())
    }

    /// The mission of the open briefing, or else of the battle.
    fn campaign_run(&self) -> Option<CampaignRun> {
        if let Some(briefing) = &self.menu.campaign.briefing
            && self.page() == Some(Page::Briefing)
        {
            let difficulty = self.menu.campaign.progress.difficulty;
            return Some(CampaignRun { entry: briefing.entry, seed: briefing.seed(), difficulty });
        }
        let scenario = self.session.battle.scenario();
        let slot = scenario.campaign_slot.as_ref()?;
        let entry = campaign::entry(&slot.mission)?;
        Some(CampaignRun { entry, seed: scenario.seed, difficulty: slot.difficulty })
    }

    /// The mission is played as it is written, which is what its stored win was made for. It gets
    /// no campaign slot, so that not even a save of it can earn a medal.
    pub(super) fn demonstrate(&mut self) -> anyhow::Result<()> {
        let Some(run) = self.campaign_run() else { return self.show_makers_win() };
        let options = Options { seed: Some(run.seed), ..Options::default() };
        let (scenario, takes) = missions::load_with_show(run.entry.name.as_ref(), &options)?;
        let interrupted = self.enter(Session::demonstration(scenario, &takes), vec![]);
        self.origin = Origin::Demonstration { own_go: OwnGo::Campaign(run), interrupted };
        Ok(())
    }

    /// After a demonstration, this starts the player's own go at the same battle.
    pub(super) fn restart(&mut self) -> anyhow::Result<()> {
        let scenario = match &self.origin {
            Origin::Demonstration { own_go: OwnGo::Again(scenario), .. } => {
                Scenario::clone(scenario)
            }
            Origin::Demonstration { own_go: OwnGo::Campaign(run), .. } => {
                let options = Options { seed: Some(run.seed), ..self.options_for(None) };
                missions::load_at(run.entry.name.as_ref(), run.difficulty, &options)?
            }
            Origin::Own | Origin::Trial => self.session.battle.scenario().clone(),
        };
        let was_trial = matches!(self.origin, Origin::Trial);
        self.begin_again(scenario);
        if was_trial {
            self.origin = Origin::Trial;
        }
        Ok(())
    }

    pub(super) fn fulfil_turn(&mut self, request: TurnRequest) -> anyhow::Result<()> {
        match request {
            TurnRequest::Begin { mission, turn_rules, replay, rival } => {
                // The same dice would make the rival open every duel in the same way.
                let seed = rival.map(|_| fresh_seed());
                let options = Options { replay, seed, ..Options::default() };
                let mut scenario = missions::load(&mission, &options)?;
                scenario.share(turn_rules);
                if let Some(level) = rival {
                    scenario.add_rival(RivalRules::in_turns(level))?;
                }
                self.begin(scenario);
                if built_in_text(&mission).is_none() {
                    self.adopt(&mission)?;
                }
            }
            TurnRequest::Rematch => {
                let mut scenario = self.session.battle.scenario().clone();
                scenario.turn_rules =
                    scenario.turn_rules.map(|it| TurnRules { swapped: !it.swapped, ..it });
                scenario.seed = scenario.rival.map_or(scenario.seed, |_| fresh_seed());
                self.begin_again(scenario);
            }
            TurnRequest::Take => {
                self.pages.clear();
                self.session.take_turn();
            }
            TurnRequest::WatchAgain => self.session.review_turn(),
            TurnRequest::SkipReplay => self.session.end_review(),
            TurnRequest::Send => {
                let card = &mut self.menu.turn_card;
                card.sent = Some(self.saves.write_turn(&self.session.battle, card.sent.clone())?);
            }
        }
        Ok(())
    }

    /// A win's page waits under its encore. A replay that reaches the same win has had one.
    pub(super) fn end_battle(&mut self) {
        self.ask(Request::Open(Page::Ending));
        if self.session.take_new_win() {
            let verdict = self.menu.campaign.verdict.as_ref();
            let is_the_last = verdict.is_some_and(|it| it.mission.following().is_none());
            let opened = if is_the_last { self.begin_epilogue() } else { self.open_encore(true) };
            self.toasts.check(opened);
        }
    }

    pub(super) fn open_encore(&mut self, is_premiere: bool) -> anyhow::Result<()> {
        self.menu.encore = Some(Encore::new(&self.session.battle, is_premiere)?);
        self.toasts.clear();
        self.pages.push(Page::Encore);
        Ok(())
    }

    pub(super) fn update_encore(&mut self, seconds: f32) {
        let is_up = self.page() == Some(Page::Encore);
        let is_over = self.menu.encore.as_mut().is_some_and(|it| is_up && !it.pass_time(seconds));
        if is_over && self.next_memory().is_none() {
            self.pages.pop();
        }
        if !self.pages.contains(&Page::Encore) {
            self.menu.encore = None;
            self.end_epilogue();
        }
    }
}
