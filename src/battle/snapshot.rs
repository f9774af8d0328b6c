//! A battle as a save holds it.

use std::sync::Arc;

use super::play_log::PlayLog;
use super::{Battle, Branch, Branches, Mode, Notebook, Player, Seat, Shared};
use crate::doctrine::Doctrine;
use crate::sim::{Scenario, TICKS_PER_SECOND, Tick};
use crate::timeline::{Budget, Cursor, Edit, History, PlayerId, Record};

/// After a panic the player has this long to do something other than what led to it.
const SALVAGE_MARGIN_TICKS: u32 = 3 * TICKS_PER_SECOND;

/// What all players share, and what the local one has of their own.
#[derive(Clone)]
pub struct Snapshot {
    pub current: Branch,
    pub branches: Vec<Branch>,
    pub mode: Mode,
    pub editions: Vec<Arc<Doctrine>>,
    pub slider_fuel: u32,
    pub play_log: PlayLog,
    pub seat: Seat,
    pub notebook: Notebook,
    /// What redo would bring back, starting from its end.
    pub undone: Vec<Record>,
}

impl Snapshot {
    pub(super) fn at_start(scenario: Scenario, budget: Budget) -> Self {
        // Nobody is there at first in a battle with a history, which is best looked into from above.
        let seat = scenario.squad().find(|&id| scenario.is_there_at_first(id)).into();
        let mode = Mode::of(&scenario);
        let history = History::new(Arc::new(scenario), budget);
        let present = Cursor::heading_for(&history, Tick::START);
        Self {
            current: Branch { name: Branches::FIRST_NAME.into(), history, present },
            branches: Vec::new(),
            mode,
            editions: vec![Arc::default()],
            slider_fuel: 0,
            play_log: PlayLog::default(),
            seat,
            notebook: Notebook::default(),
            undone: Vec::new(),
        }
    }

    pub fn scenario(&self) -> &Arc<Scenario> {
        &self.current.history.scenario
    }
}

impl Battle {
    pub fn resume(snapshot: Snapshot) -> Self {
        let Snapshot { current, branches, mode, editions, slider_fuel, play_log, .. } = snapshot;
        let Branch { name, history, present } = current;
        let (teams, local) = match &mode {
            Mode::Free | Mode::Live(_) => {
                let team = history.scenario.player_teams[0];
                let rival = history.scenario.rival.map(|_| team.enemy());
                ([team].into_iter().chain(rival).collect(), PlayerId(0))
            }
            Mode::Turns(mode) => (mode.teams().to_vec(), mode.whose_turn()),
        };
        let players = (0..).map(PlayerId).zip(teams);
        let mut players: Vec<_> =
            players.map(|(id, team)| Player::new(id, team, present.clone())).collect();

        let player = &mut players[usize::from(local.0)];
        player.seat = snapshot.seat;
        player.notebook = snapshot.notebook;
        player.undone = snapshot.undone;
        if let Mode::Turns(mode) = &mode {
            mode.resume(&history, player);
        }
        let branches = Branches::new(name, branches);
        let shared = Shared { history, mode, branches, editions, slider_fuel, play_log };
        Self { shared, players, local, background: None }
    }

    /// The same battle at its start, with every record undone and waiting to be redone.
    pub fn all_undone(snapshot: Snapshot) -> Self {
        let records = snapshot.current.history.tracks.records();
        // A rival's takes are among the records, so it must not answer again.
        let mut battle =
            Self::new(Scenario { rival: None, ..Scenario::clone(snapshot.scenario()) });
        battle.players[0].undone = records.into_iter().rev().map(|(_, record)| record).collect();
        battle.shared.editions = snapshot.editions;
        battle
    }

    /// It is cheap, even while resimulation is owed, and can be written on another thread.
    pub fn snapshot(&self) -> Snapshot {
        let Shared { history, mode, branches, editions, slider_fuel, play_log } = &self.shared;
        let player = self.local_player();
        let mut current = Branch::copy(branches.current_name(), history, player.playhead.present());
        let guessed = history.tracks.takes().iter().filter_map(|stored| {
            let known = stored.guessed_from().map(|tick| stored.take().until(tick))?;
            Some((stored.id, Some(Record::Take(known.into()))))
        });
        current.put_all(guessed);
        Snapshot {
            current,
            branches: branches.others().to_vec(),
            mode: mode.offline(),
            editions: editions.clone(),
            slider_fuel: *slider_fuel,
            play_log: play_log.clone(),
            seat: player.seat,
            notebook: player.notebook.clone(),
            undone: player.undone.clone(),
        }
    }

    /// What can be kept after a panic: every record, with a present a little earlier. The present
    /// itself may be half way through a tick, so it is made again from a keystate.
    pub fn salvage(&self) -> Snapshot {
        let mut snapshot = self.snapshot();
        let Branch { name, history, present } = &snapshot.current;
        let tick = (present.world.tick - SALVAGE_MARGIN_TICKS).max(self.scenario().opening);
        snapshot.current = Branch::copy(name, history, &Cursor::heading_for(history, tick));
        snapshot
    }

    /// A battle of its own in which a player can try something out, as its local player.
    pub fn copy_for(&self, local: PlayerId) -> Self {
        let Shared { history, mode, editions, slider_fuel, .. } = &self.shared;
        let shared = Shared {
            history: history.clone(),
            mode: mode.clone(),
            branches: Branches::new(Branches::FIRST_NAME.into(), Vec::new()),
            editions: editions.clone(),
            slider_fuel: *slider_fuel,
            play_log: Default::default(),
        };
        let copy = |it: &Player| Player::new(it.id, it.team, it.playhead.present().clone());
        Self { shared, players: self.players.iter().map(copy).collect(), local, background: None }
    }

    /// A battle of its own to look through, which [`Self::work`] brings to [`Self::played_until`].
    pub fn copy_to_read(&self) -> Self {
        let mut copy = Self::resume(Snapshot { branches: Vec::new(), ..self.snapshot() });
        let (history, playhead) = copy.local_playhead();
        playhead.travel(history, self.played_until());
        copy
    }

    /// A battle of its own, as this one stood when it had only so many takes, played to a tick. A past
    /// from other rules is played again under today's, as only its anchors could be shown.
    pub fn copy_with_takes(&self, count: usize, until: Tick) -> Self {
        let mut snapshot = Snapshot { branches: Vec::new(), mode: Mode::Free, ..self.snapshot() };
        let Branch { history, present, .. } = &mut snapshot.current;
        let mut edits = Vec::new();
        if history.keystates.exact_from() > Tick::START {
            edits.push(Edit::Unanchor(Tick::START));
        }
        if let Some(first_left_out) = history.tracks.takes().get(count).map(|take| take.id) {
            let ids = history.tracks.records().into_iter().map(|(id, _)| id);
            edits.extend(ids.filter(|&id| id >= first_left_out).rev().map(Edit::Remove));
        }
        // No playhead needs telling, as the copy has none yet.
        edits.into_iter().for_each(|edit| _ = history.change(edit));
        *present = Cursor::heading_for(history, until);
        let mut copy = Self::resume(snapshot);
        copy.settle();
        copy
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::battle::Command;
    use crate::battle::tests::sandbox;
    use crate::sim::{Controls, Replay};

    #[test]
    fn a_battle_salvaged_from_a_half_made_tick_replays_to_the_bit() {
        let mut battle = Battle::new(sandbox(1, 6, Replay::Intent));
        battle.fly(400, |_| Some(Controls { fire: true, ..Controls::default() }));
        let hash = battle.shown().hash();
        let mut torn = battle.snapshot();
        torn.current.present.world.units.truncate(1);

        let mut rescued = Battle::resume(Battle::resume(torn).salvage());
        assert_eq!((rescued.present(), rescued.spans()), (Tick(220), battle.spans()));
        for _ in 0..180 {
            rescued.obey(Command::Step(None));
        }
        assert_eq!(rescued.shown().hash(), hash);
    }
}
