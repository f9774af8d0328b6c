//! The rival in a live battle. It thinks on the host, and its takes go out like any player's.

use super::ledger;
use super::message::Change;
use super::party::Party;
use super::referee::DUEL;
use super::roster::{Member, Occupant};
use crate::battle::live::duel_end;
use crate::battle::{Battle, Command, LiveMode, Mode, Past, RIVAL};
use crate::files::campaign;
use crate::rival::Thinking;
use crate::sim::{Difficulty, TICKS_PER_SECOND, Team, Tick};
use crate::timeline::{Cursor, RecordId};

/// In a duel it leaves alone this much more than has set, as more sets while it thinks.
const MARGIN_TICKS: u32 = 2 * TICKS_PER_SECOND;

pub struct StandIn {
    level: Difficulty,
    /// With the battle that it is thinking about.
    thinking: Option<(Thinking, Box<Battle>)>,
    rest_s: f32,
    /// In a duel, it pays to go back over each take as a person would.
    fuel_s: f32,
}

impl StandIn {
    pub fn new(level: Difficulty) -> Self {
        Self { level, thinking: None, rest_s: DUEL.rival_rest_s, fuel_s: DUEL.fuel_s }
    }

    /// Returns whether it has only now taken its seat.
    pub fn take_empty_seat(&self, party: &mut Party, battle: &Battle) -> bool {
        let is_empty = party.roster.member(RIVAL).is_none_or(|it| !it.is_here());
        if is_empty {
            let is_a_missions = battle.scenario().rival.is_some();
            let name = if is_a_missions { campaign::rival() } else { "The rival" };
            party.roster.seat(Member::new(battle.scenario(), RIVAL, name, Occupant::Rival));
        }
        is_empty
    }

    /// Returns the take that it has just finished, if any.
    pub fn update(&mut self, party: &Party, battle: &Battle, seconds: f32) -> Vec<Change> {
        if party.roster.member(RIVAL).is_none_or(|it| it.occupant != Occupant::Rival) {
            self.thinking = None;
            return Vec::new();
        }
        self.rest_s -= seconds;
        if let Some((thinking, copy)) = self.thinking.take_if(|(it, _)| it.is_finished()) {
            return self.play(party, thinking, *copy);
        }
        if self.thinking.is_none()
            && let Some(copy) = self.battle_to_answer(party, battle)
        {
            self.thinking = Some((Thinking::about(&copy, self.level), copy.into()));
        }
        Vec::new()
    }

    fn battle_to_answer(&self, party: &Party, battle: &Battle) -> Option<Battle> {
        let past = party.referee.past;
        let (present, past) = match duel_end(battle.scenario()) {
            Some(end) => {
                let is_setting = past.set_until() > battle.scenario().opening;
                let from = past.set_until() + if is_setting { MARGIN_TICKS } else { 0 };
                let may_move = past != Past::NotBegun && self.rest_s <= 0.0 && self.fuel_s > 0.0;
                (may_move && from < end).then_some((from, Past::SetUntil(from)))?
            }
            None => {
                let may_move = battle.rounds_left() > Some(0) && party.replica.is_shown();
                (
                    party.referee.confirmed_win().filter(|_| may_move && self.rest_s <= 0.0)? + 1,
                    past,
                )
            }
        };
        let mut snapshot = party.replica.snapshot(battle);
        snapshot.current.present = Cursor::heading_for(&snapshot.current.history, present);
        snapshot.slider_fuel = 0;
        if battle.scenario().is_duel() {
            snapshot.mode = Mode::Live(LiveMode { past, ..Default::default() });
        }
        let mut copy = Battle::resume(snapshot);
        if battle.scenario().is_duel() {
            copy.join(Team::Red);
            copy.apply_as(RIVAL, Command::Travel(present, None.into())).ok()?;
        }
        copy.settle();
        Some(copy)
    }

    fn play(&mut self, party: &Party, thinking: Thinking, mut copy: Battle) -> Vec<Change> {
        let answer = thinking.finish();
        let first = copy.history().tracks.next_id(RIVAL);
        answer.play(&mut copy);
        let tracks = &copy.history().tracks;
        let takes: Vec<_> = tracks.takes().iter().filter(|take| take.id >= first).collect();
        let flown_s: f32 =
            takes.iter().map(|it| Tick(it.span().end.since(it.start)).seconds()).sum();
        self.rest_s = DUEL.rival_rest_s + if copy.scenario().is_duel() { flown_s } else { 0.0 };
        self.fuel_s -= flown_s;

        let numbered = takes.iter().zip(party.replica.ledger.next_number()..);
        let changes = numbered.flat_map(|(take, number)| {
            let record = tracks.record(take.id).expect("it has just been recorded");
            ledger::changes(RecordId { number, author: RIVAL }, &record, None, &[])
        });
        changes.collect()
    }
}
