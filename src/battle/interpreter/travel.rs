//! Moves a player's present, and looks at other ticks.

use super::Interpreter;
use crate::battle::play_log::Purpose;
use crate::battle::{Journal, Refusal, Seat, WarpRefusal, fuel};
use crate::sim::Tick;
use crate::timeline::Edit;

impl Interpreter<'_> {
    pub(super) fn preview(&mut self, tick: Tick) -> Result<(), Refusal> {
        self.require_within_horizon(tick)?;
        self.settle_present();
        self.player.playhead.preview(&self.shared.history, tick);
        Ok(())
    }

    pub(super) fn travel(&mut self, tick: Tick, seat: Seat) -> Result<(), Refusal> {
        self.require_changeable(tick)?;
        let fare = self.require_slider_fare(tick)?;
        let from = (self.player.present(), self.player.seat);
        self.go_to(tick, seat)?;
        self.shared.charge_slider_fuel(fare);
        // A battle in turns notes no travel. There `Return` is refused, and a travel follows no
        // take of this turn by which the play log could judge it.
        if tick < from.0 && !self.shared.mode.has_turns() {
            self.player.notebook.way_back = Some((from.0, from.1.vehicle()));
            self.shared.play_log.note_travel(from, (tick, seat), Purpose::Watched);
        }
        Ok(())
    }

    /// However many replays follow each other, the way back leads to where the first began.
    pub(super) fn watch(&mut self, tick: Tick, seat: Seat) -> Result<(), Refusal> {
        let tick = tick.max(self.shared.scenario().opening);
        let from = (self.player.present(), self.player.seat);
        let (end, end_seat) = self.player.replay_end(&self.shared.play_log).unwrap_or(from);
        if tick > end {
            return Err(Refusal::NotPast(tick, end));
        }
        // The player can take over from a replay, so it is free only once the battle is won.
        let is_free = self.player.world().won_at().is_some();
        let fare = if is_free { 0 } else { self.require_slider_fare(tick)? };
        self.go_to(tick, seat)?;
        self.shared.charge_slider_fuel(fare);
        self.player.notebook.way_back = Some((end, end_seat.vehicle()));
        self.shared.play_log.note_travel(from, (tick, seat), Purpose::Replay);
        Ok(())
    }

    pub(super) fn go_the_way_back(&mut self) -> Result<(), Refusal> {
        let (tick, seat) = self.player.way_back().ok_or(Refusal::NowhereToReturn)?;
        self.go_to(tick, seat)
    }

    /// A travel that the battle makes for the player, which is free and cannot be refused.
    pub(super) fn carry_back(&mut self, tick: Tick, seat: Seat, purpose: Purpose) {
        let from = (self.player.present(), self.player.seat);
        self.move_present(tick);
        self.player.seat = seat;
        if tick < from.0 {
            self.shared.play_log.note_travel(from, (tick, seat), purpose);
        }
    }

    pub(super) fn go_to(&mut self, tick: Tick, seat: Seat) -> Result<(), Refusal> {
        let is_anchored = self.keep_original_before(tick)?;
        self.move_present(tick);
        if is_anchored {
            self.change(Edit::Unanchor(tick));
        }
        self.player.seat = seat;
        Ok(())
    }

    pub(super) fn move_present(&mut self, tick: Tick) {
        self.note_foreseen();
        self.player.recording = None;
        self.player.playhead.travel(&self.shared.history, tick);
    }

    /// Call this before the player's present goes back, so that they remember what they saw.
    pub(super) fn note_foreseen(&mut self) {
        let journal = Journal::before(&self.shared.history, self.player.world().tick);
        let present = self.player.present();
        self.player.notebook.foresee(journal, present);
    }

    fn require_slider_fare(&mut self, tick: Tick) -> Result<u32, Refusal> {
        let fare = fuel::slider_fare(self.shared.scenario(), self.player.present(), tick);
        if fare > 0 {
            self.settle_present();
            if fare > fuel::for_the_slider(self.shared, self.player) {
                return Err(WarpRefusal::NoFuel(fare).into());
            }
        }
        Ok(fare as u32)
    }

    fn require_within_horizon(&self, tick: Tick) -> Result<(), Refusal> {
        let horizon = self.shared.horizon(self.player);
        if tick > horizon { Err(Refusal::BeyondHorizon(tick, horizon)) } else { Ok(()) }
    }

    pub(super) fn require_changeable(&self, tick: Tick) -> Result<(), Refusal> {
        let opening = self.shared.scenario().opening;
        if tick < opening {
            return Err(Refusal::BeforeOpening(opening));
        }
        self.require_within_horizon(tick)
    }
}
