//! What each command does, and may not do, in a battle for two.

use super::{Phase, Turns};
use crate::battle::{Battle, Command, Refusal, Seat};
use crate::files::turns::Standing;
use crate::sim::Tick;
use crate::timeline::{Edit, History};

/// What the rules of turns forbid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TurnRefusal {
    #[error("only a battle for two has turns")]
    NoTurns,
    #[error("with two players only takes change history: no orders, lessons, redo or branches")]
    OnlyTakes,
    #[error("a turn is one take, and yours is running")]
    Running,
    #[error("only a take that is still running can be undone")]
    Stands,
    #[error("that vehicle is not yours to record")]
    NotYours,
    #[error("the other player has recorded this vehicle at this time")]
    Claimed,
    #[error("the battle ends at {0}")]
    PastTheEnd(Tick),
    #[error("the last turn has been played")]
    Decided,
}

impl Battle {
    fn game(&self) -> Turns<'_> {
        self.turns().expect("a battle for two")
    }

    pub(in crate::battle) fn apply_in_turn(&mut self, command: Command) -> Result<(), Refusal> {
        use Command::*;
        self.events.clear();
        if self.is_ending_turn {
            self.settle();
            // Asked for twice, it must not pass the other player's turn.
            if command == EndTurn {
                return Ok(());
            }
        }
        let (phase, end) = (self.game().phase(), self.game().end);
        match (&command, phase) {
            (Order(_) | Teach(_) | Redo | Return, _)
            | (KeepBranch(_) | SwitchBranch(_) | DeleteBranch(_), _) => {
                Err(TurnRefusal::OnlyTakes)?
            }
            (Preview(tick) | Travel(tick, _) | Watch(tick, _), _) if *tick > end => {
                Err(TurnRefusal::PastTheEnd(end))?
            }
            (Step(Some(_)) | Handle(..) | EndTurn, Phase::Decided(_)) => Err(TurnRefusal::Decided)?,

            (Switch(seat), Phase::Running) if *seat == self.seat => {}
            (Switch(_) | Travel(..) | Watch(..), Phase::Running) => Err(TurnRefusal::Running)?,
            (Preview(_), Phase::Running) => self.carry_out(command)?,
            (Step(None) | HandsOff, Phase::Running) | (EndTurn, _) => self.end_turn(),
            (Undo, Phase::Running) => self.retake()?,
            (Undo, _) => Err(TurnRefusal::Stands)?,

            (&Preview(tick), _) => {
                if tick > self.present() {
                    self.parked = Some(self.present());
                    self.rewrite_from(end, Edit::Travel(end))?;
                }
                self.carry_out(command)?;
            }
            (&Travel(tick, seat) | &Watch(tick, seat), _) => {
                self.require_opened(tick)?;
                self.go_to(tick, seat)?;
            }
            (Step(_) | Handle(..), _) => self.play_in_turn(command)?,
            (ClosePreview | HandsOff | Switch(_), _) => {
                self.unpark()?;
                self.carry_out(command)?;
            }
        }
        Ok(())
    }

    /// Earlier or later. It is not a warp that the play log counts, as no take lies behind it.
    fn go_to(&mut self, tick: Tick, seat: Seat) -> Result<(), Refusal> {
        self.rewrite_from(tick, Edit::Travel(tick))?;
        (self.seat, self.notebook.way_back, self.parked) = (seat, None, None);
        self.keep_seat();
        Ok(())
    }

    fn unpark(&mut self) -> Result<(), Refusal> {
        self.parked.map_or(Ok(()), |tick| self.go_to(tick, self.seat))
    }

    /// The present, even while a preview of a later tick has borrowed it.
    pub fn resting_at(&self) -> Tick {
        self.parked.unwrap_or(self.present())
    }

    fn play_in_turn(&mut self, command: Command) -> Result<(), Refusal> {
        let (game, scenario, now) = (self.game(), self.scenario(), self.resting_at());
        let is_own = |id| scenario.is_in_squad(id) && scenario.team(id) == game.player().team();
        match self.seat.vehicle().filter(|_| command != Command::Step(None)) {
            _ if now >= game.end => Err(TurnRefusal::PastTheEnd(game.end))?,
            Some(id) if !is_own(id) => Err(TurnRefusal::NotYours)?,
            Some(id) if game.is_claimed(id, now) => Err(TurnRefusal::Claimed)?,
            _ => self.unpark()?,
        }
        let travellers = |battle: &Self| battle.warps().filter_map(|warp| warp.traveller).count();
        let before = travellers(self);
        self.carry_out(command)?;
        self.notebook.way_back = None;
        // A wormhole ends the take, but not the turn: the traveller has what is left of it.
        let goes_on = self.recording || travellers(self) > before;
        let has_room = |id| self.game().room(id, self.present()) > 0;
        if self.game().phase() == Phase::Running
            && !(goes_on && self.seat.vehicle().is_some_and(has_room))
        {
            self.end_turn();
        }
        Ok(())
    }

    /// Back to where the turn's take began, without it.
    fn retake(&mut self) -> Result<(), Refusal> {
        let first = self.game().parts()[0].clone();
        while let Some(tick) = self.game().parts().last().map(|part| part.earliest()) {
            self.rewrite_from(tick, Edit::RemoveNewest)?;
        }
        self.go_to(first.start, Seat::Vehicle(first.unit))
    }

    /// Leaves the change to ripple to the end of the battle, in [`Self::work`].
    pub(in crate::battle) fn end_turn(&mut self) {
        let Some((_, end)) = self.scenario().turn_rules.zip(self.scenario().deadline) else {
            return;
        };
        self.foresee();
        self.timeline.change(Edit::Travel(end));
        (self.recording, self.notebook.way_back, self.parked) = (false, None, None);
        self.is_ending_turn = true;
        self.hand_over_if_due();
    }

    /// Once it has, notes how the battle now ends, and seats the next player there.
    pub(in crate::battle) fn hand_over_if_due(&mut self) {
        if self.is_ending_turn && self.timeline.backlog() == 0 {
            self.is_ending_turn = false;
            let History { present, tracks, .. } = self.timeline.history();
            self.play_log.standings.push(Standing::of(present, tracks.takes().len()));
            self.seat = self.game().first_vehicle().into();
        }
    }

    /// A turn is one take, so a load does not end one that is running.
    pub(in crate::battle) fn resume_turn(&mut self) {
        let Some((game, part)) = self.turns().and_then(|game| Some((game, game.parts().last()?)))
        else {
            return;
        };
        let (unit, end) = (part.unit, part.span().end.min(game.end));
        let (is_whole, warp) = (end == part.span().end, part.arrivals.last().map(|it| it.warp));
        let came_out = warp.filter(|warp| warp.traveller.is_some()).map(|warp| warp.arrives + 1);
        self.timeline.change(Edit::Travel(came_out.unwrap_or(end)));
        self.recording = is_whole && self.present() == end && self.seat == Seat::Vehicle(unit);
    }
}
