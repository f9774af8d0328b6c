//! Missions from outside the campaign: playing, sharing and removing them, and their wins.

use std::path::Path;
use std::sync::Arc;

use anyhow::Context;

use super::Screens;
use super::battles::{Origin, OwnGo};
use crate::app::session::Session;
use crate::battle::Battle;
use crate::bot::Demonstration;
use crate::editor::Work;
use crate::files::bundle::{self, Extras};
use crate::files::own::Skin;
use crate::missions::OwnMission;
use crate::sim::{Scenario, Tick};
use crate::ui::{MissionRequest, Times};

/// What a battle keeps of the mission's file, through restarts, loads and "Show me".
pub struct OwnBattle {
    title: String,
    extras: Extras,
    /// It is `None` if options have changed the battle, whose time then does not count.
    fingerprint: Option<u64>,
}

impl OwnBattle {
    fn new(own: OwnMission, played: &Scenario) -> Self {
        let healths =
            |scenario: &Scenario| scenario.units.iter().map(|it| it.health).collect::<Vec<_>>();
        let is_as_written = own.mission.stage_on(own.terrain, played.replay).is_ok_and(|written| {
            (written.seed, healths(&written), written.terrain.map())
                == (played.seed, healths(played), played.terrain.map())
        });
        let counts = is_as_written && played.turn_rules.is_none();
        Self {
            title: own.mission.title,
            extras: own.extras,
            fingerprint: counts.then_some(own.fingerprint),
        }
    }

    pub fn is_of(&self, scenario: &Scenario) -> bool {
        self.title == scenario.title && scenario.campaign_slot.is_none()
    }
}

impl Screens {
    pub(super) fn fulfil_mission(&mut self, request: MissionRequest) -> anyhow::Result<()> {
        match request {
            MissionRequest::Play(path) => self.play_own(&path)?,
            MissionRequest::Edit(path) => self.open_editor(Work::open(&path)?)?,
            MissionRequest::Share(path) => self.share(&OwnMission::open(&path)?)?,
            MissionRequest::Remove(path) => {
                let moved = OwnMission::move_away(&path, &self.folders.removed())?;
                self.toasts.tell_of("Removed. In case that was a slip, it is kept as", moved);
                self.menu.missions.list(self.folders.missions());
            }
        }
        Ok(())
    }

    pub(super) fn play_own(&mut self, path: &Path) -> anyhow::Result<()> {
        self.start(path)?;
        self.adopt(path)
    }

    /// Gives the battle its file's extras. A friend's file also goes into "Your missions".
    pub(super) fn adopt(&mut self, path: &Path) -> anyhow::Result<()> {
        self.own = Some(OwnBattle::new(OwnMission::open(path)?, self.session.battle.scenario()));
        if bundle::is_bundle(path) {
            bundle::keep_in(&self.folders.missions(), path, &self.session.battle.scenario().title)?;
        }
        Ok(())
    }

    /// Finds the extras of a battle that has been loaded, as a save holds none.
    pub(super) fn adopt_saved(&mut self) {
        let scenario = self.session.battle.scenario();
        if self.own.is_none() && scenario.campaign_slot.is_none() {
            let own = OwnMission::behind(scenario, &self.folders.missions());
            self.own = own.map(|own| OwnBattle::new(own, scenario));
        }
    }

    pub(super) fn share(&mut self, own: &OwnMission) -> anyhow::Result<()> {
        let path = own.share(&self.folders.shared()).context("it cannot be shared yet")?;
        let advice = match own.extras.win {
            Some(_) => "Send your friend this one file:",
            None => {
                "It has no “Show me” until you win it in a test. Send your friend this one file:"
            }
        };
        self.toasts.tell_of(advice, path);
        Ok(())
    }

    /// The models and sounds of the mission that is being made or played, if it has any.
    pub fn skin(&self) -> Option<&Arc<Skin>> {
        let edited = self.editor_session.as_ref().map(|session| session.editor.skin());
        self.own.as_ref().map(|own| &own.extras.skin).or(edited).filter(|skin| !skin.is_empty())
    }

    pub(super) fn times(&self) -> Times {
        match (&self.own, &self.editor_session) {
            (Some(own), _) => Times {
                par: own.extras.win.as_ref().map(|win| win.par),
                best: own.fingerprint.and_then(|it| self.menu.campaign.progress.own_best(it)),
            },
            (None, Some(session)) if self.is_a_test_won() => {
                Times { par: session.editor.par(), best: None }
            }
            _ => Times::default(),
        }
    }

    fn is_a_test_won(&self) -> bool {
        matches!(self.origin, Origin::Trial) && self.session.battle.won_at().is_some()
    }

    /// Keeps the best time in a mission's file, or the win of the editor's test.
    pub(super) fn judge_own_victory(&mut self) -> anyhow::Result<()> {
        let (is_a_test_won, is_own_battle) = (self.is_a_test_won(), self.is_own_battle());
        let battle = &self.session.battle;
        if let Some(session) = self.editor_session.as_mut().filter(|_| is_a_test_won) {
            return session.editor.keep_win(battle);
        }
        let fingerprint =
            self.own.as_ref().and_then(|own| own.fingerprint).filter(|_| is_own_battle);
        let Some((fingerprint, won_at)) = fingerprint.zip(battle.won_at()) else { return Ok(()) };
        let progress = &mut self.menu.campaign.progress;
        progress.add_own(fingerprint, Tick(won_at.since(battle.scenario().opening)));
        progress.keep(&self.folders.progress())
    }

    pub(super) fn show_makers_win(&mut self) -> anyhow::Result<()> {
        let win = self.own.as_ref().and_then(|own| own.extras.win.as_ref());
        let mut snapshot = win.context("this mission has no win to show")?.snapshot()?;
        // The mission may have been renamed since it was won.
        let played = Arc::new(Scenario::clone(self.session.battle.scenario()));
        Arc::make_mut(&mut snapshot.current.history.scenario).title.clone_from(&played.title);
        let session =
            Session::new(Battle::all_undone(snapshot)).played_by(Demonstration::of_a_recording());
        let interrupted = self.enter(session, vec![]);
        self.origin = Origin::Demonstration { own_go: OwnGo::Again(played), interrupted };
        Ok(())
    }
}
