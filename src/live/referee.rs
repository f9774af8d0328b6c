//! How a live battle ends: when a win stands, and how a duel's past sets until it is decided.

use std::sync::LazyLock;

use serde::Deserialize;

use super::lookahead::Lookahead;
use super::roster::Roster;
use crate::battle::live::duel_end;
use crate::battle::{Battle, Decision, Past, Standing};
use crate::files::text;
use crate::sim::{Scenario, Tick, ticks};

pub static DUEL: LazyLock<DuelRules> = LazyLock::new(|| {
    text::parse_toml(include_bytes!("../../assets/live.toml")).expect("the rules are built in")
});

/// The host takes a record from this far into the set past, as it was on its way meanwhile.
const SLACK_TICKS: u32 = 20;
const LOOK_EVERY_S: f32 = 1.0;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DuelRules {
    pub fuel_s: f32,
    pub grace_s: f32,
    pub slowness: f32,
    pub rival_rest_s: f32,
}

/// Makes an arena's duel one without turns.
pub fn make_duel_live(scenario: &mut Scenario) -> anyhow::Result<()> {
    anyhow::ensure!(scenario.is_duel(), "{} is no arena", scenario.title);
    scenario.turn_rules = None;
    scenario.rival = None;
    scenario.time.fuel = ticks(DUEL.fuel_s);
    scenario.time.slider_cost = 1.0;
    Ok(())
}

pub struct Referee {
    pub past: Past,
    /// On the host, how long the duel has run.
    run_s: f32,
    lookahead: Option<Lookahead>,
    wait_s: f32,
    /// Whether all had set, and all records were in, when the lookahead began.
    is_last_look: bool,
    standing: Option<Standing>,
    decision: Option<Decision>,
    win: Win,
}

#[derive(Default)]
struct Win {
    /// The tick of a win that some player has reached.
    claimed: Option<Tick>,
    is_confirmed: bool,
    is_open: bool,
    announced: Option<Tick>,
    is_new: bool,
}

impl Referee {
    pub fn new(scenario: &Scenario) -> Self {
        let is_live_duel = scenario.is_duel() && scenario.turn_rules.is_none();
        Self {
            past: if is_live_duel { Past::NotBegun } else { Past::Open },
            run_s: 0.0,
            lookahead: None,
            wait_s: 0.0,
            is_last_look: false,
            standing: None,
            decision: None,
            win: Win::default(),
        }
    }

    /// Only the host calls this, and it tells the others.
    pub fn run_the_clock(&mut self, scenario: &Scenario, roster: &Roster, seconds: f32) {
        let is_manned = |&team| roster.members().iter().any(|it| it.team == team && it.is_here());
        match self.past {
            Past::NotBegun if scenario.player_teams.iter().all(is_manned) => {}
            Past::SetUntil(_) => self.run_s += seconds,
            Past::Open | Past::NotBegun => return,
        }
        // A player who hosts a duel on goes on from where it had got to.
        let set_s = Tick(self.past.set_until().since(scenario.opening)).seconds();
        if set_s > 0.0 && self.run_s < DUEL.grace_s {
            self.run_s = DUEL.grace_s + set_s * DUEL.slowness;
        }
        let set = scenario.opening + ticks(((self.run_s - DUEL.grace_s) / DUEL.slowness).max(0.0));
        self.past = Past::SetUntil(set.min(last_to_set(scenario)).max(self.past.set_until()));
    }

    /// The past as the host holds its guests to it.
    pub fn past_with_slack(&self) -> Past {
        match self.past {
            Past::SetUntil(tick) => Past::SetUntil(tick - SLACK_TICKS),
            past => past,
        }
    }

    /// `is_shown` says whether the battle has all the records that have come.
    pub fn update(&mut self, battle: &Battle, roster: &Roster, is_shown: bool, seconds: f32) {
        self.wait_s -= seconds;
        match duel_end(battle.scenario()) {
            Some(end) => self.judge_duel(battle, end, is_shown),
            None => self.judge_win(battle, roster, is_shown),
        }
    }

    fn judge_duel(&mut self, battle: &Battle, end: Tick, is_shown: bool) {
        if let Some(world) = Lookahead::finished(&mut self.lookahead) {
            let standing = Standing::of(battle.scenario(), &world, 0);
            let decision =
                Decision::by(|team| (standing.held_by(team), standing.health[team as usize]));
            self.decision = self.is_last_look.then_some(decision);
            self.standing = Some(standing);
        }
        if self.decision.is_none() && self.is_time_to_look() {
            self.is_last_look = is_shown && self.past.set_until() >= last_to_set(battle.scenario());
            self.look(battle, end);
        }
    }

    fn judge_win(&mut self, battle: &Battle, roster: &Roster, is_shown: bool) {
        let own = battle.present_world().won_at();
        let claimed = own.or_else(|| roster.people().filter_map(|it| it.presence.won_at).min());
        if claimed != self.win.claimed {
            self.win = Win { claimed, announced: self.win.announced, ..Win::default() };
            self.lookahead = None;
        }
        let Some(tick) = claimed else { return };
        let me = battle.local_player().id;
        let is_recording_before = battle.is_recording() && battle.present() <= tick
            || roster.people().any(|it| {
                it.id != me && it.presence.recording.is_some() && it.presence.present <= tick
            });
        self.win.is_open = is_recording_before || !is_shown;
        if self.win.is_open {
            self.win.is_confirmed = false;
            self.lookahead = None;
            return;
        }
        let seen = Lookahead::finished(&mut self.lookahead).and_then(|world| world.won_at());
        self.win.is_confirmed |= own.or(seen) == claimed;
        if !self.win.is_confirmed && self.is_time_to_look() {
            self.look(battle, tick + 1);
        }
        if self.win.is_confirmed && battle.rounds_left().is_none_or(|rounds| rounds == 0) {
            self.win.is_new |= self.win.announced.replace(tick) != claimed;
        }
    }

    fn is_time_to_look(&self) -> bool {
        self.lookahead.is_none() && self.wait_s <= 0.0
    }

    fn look(&mut self, battle: &Battle, tick: Tick) {
        self.lookahead = Some(Lookahead::start(battle.history(), tick));
        self.wait_s = LOOK_EVERY_S;
    }

    pub fn is_win_open(&self) -> bool {
        self.win.is_open
    }

    /// A win that no player can still undo, though the rival may.
    pub fn confirmed_win(&self) -> Option<Tick> {
        self.win.claimed.filter(|_| self.win.is_confirmed)
    }

    pub fn take_new_win(&mut self) -> Option<Tick> {
        self.win.announced.filter(|_| std::mem::take(&mut self.win.is_new))
    }

    pub fn standing(&self) -> Option<&Standing> {
        self.standing.as_ref()
    }

    pub fn decision(&self) -> Option<Decision> {
        self.decision
    }
}

/// When this tick has set, the host takes no more records.
fn last_to_set(scenario: &Scenario) -> Tick {
    duel_end(scenario).map_or(Tick::LAST, |end| end + SLACK_TICKS)
}
