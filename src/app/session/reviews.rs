//! Between two players: the review of what the last take changed, and the hand-over after it.

use super::mode::{Mode, Review};
use super::{Notice, Session};
use crate::battle::{Command, Phase, Seat};
use crate::sim::{TICKS_PER_SECOND, Tick, UnitId};
use crate::view::Mount;

/// A review lingers this long on the end of the take, and on a mission's outcome.
const LINGER_TICKS: u32 = 2 * TICKS_PER_SECOND;

impl Session {
    pub fn is_review(&self) -> bool {
        matches!(self.mode, Mode::TurnReview(_))
    }

    /// Whether the other player has the screen, to move or to show what they did.
    pub fn is_watching_the_other(&self) -> bool {
        matches!(self.mode, Mode::TurnReview(_) | Mode::Rival(_)) || self.battle.is_remote_turn()
    }

    /// What the rival's last take did.
    pub fn rivals_line(&self) -> Option<&str> {
        self.rivals_line.as_deref()
    }

    pub(super) fn is_take_running(&self) -> bool {
        self.battle.turns().is_some_and(|turns| turns.phase() == Phase::Running)
    }

    /// In a save that has just been opened, the last turn has not been reviewed either.
    pub(super) fn has_unreviewed_turn(&self) -> bool {
        matches!(self.mode, Mode::Turn { reviewed } if reviewed != self.turns_played())
    }

    fn turns_played(&self) -> Option<usize> {
        self.battle.turns().map(|turns| turns.played())
    }

    pub(super) fn follow_turns(&mut self) {
        if self.has_unreviewed_turn() {
            self.mode = Mode::Turn { reviewed: self.turns_played() };
            self.coaching.coach.dismiss();
            if !self.is_take_running() {
                self.review_turn();
            }
        }
        let Mode::TurnReview(review) = &mut self.mode else { return };
        let now = self.battle.present();
        if now >= review.until {
            self.end_review();
        } else if review.hurries_at.take_if(|tick| now >= *tick).is_some() {
            self.clock.hurry();
            self.show_all_points();
        }
    }

    /// Plays the last turn and all that follows from it. Without one, it is the next player's at once.
    pub fn review_turn(&mut self) {
        let Some(turns) = self.battle.turns() else { return };
        let last = turns.last().and_then(|last| Some((last.takes.first()?.unit, last.span()?)));
        let Some((unit, span)) = last else { return self.end_review() };
        let outcome = turns.standing.outcome.map(|(_, tick)| tick.max(span.end));
        let until = outcome.map_or(turns.end, |tick| (tick + LINGER_TICKS).min(turns.end));
        self.review(unit, span.start, Review { hurries_at: Some(span.end + LINGER_TICKS), until });
    }

    /// In rounds, plays the rival's take. The player then goes back to where they had won.
    pub(super) fn review_answer(&mut self, take: Option<(UnitId, Tick)>) {
        let end = self.battle.history().tracks.takes().last().map(|take| take.span().end);
        // Nothing that it does after the battle is decided matters.
        let decided = self.battle.present_world().outcome.map_or(Tick::LAST, |(_, tick)| tick);
        let end = end.map(|end| end.min(decided));
        let until = end.map_or(Tick::START, |end| end + LINGER_TICKS).min(self.battle.present());
        match take.filter(|&(_, start)| start < until) {
            Some((unit, start)) => self.review(unit, start, Review { hurries_at: None, until }),
            None => self.end_review(),
        }
    }

    fn review(&mut self, unit: UnitId, start: Tick, review: Review) {
        self.command(Command::Watch(start, Seat::Vehicle(unit)));
        self.mode = Mode::TurnReview(review);
        self.camera_rig.mount = Mount::Chase;
        self.clock.reset_speed();
        self.notices.push(Notice::Reviewing);
    }

    pub fn end_review(&mut self) {
        let Some(turns) = self.battle.turns() else { return self.begin_next_round() };
        let has_begun = turns.played() > 0;
        let until = match self.mode {
            Mode::TurnReview(review) => review.until,
            _ => turns.end,
        };
        self.mode = Mode::Turn { reviewed: self.turns_played() };
        if self.battle.present() != until {
            self.command(Command::Watch(until, self.battle.seat()));
        }
        self.clock.reset_speed();
        self.show_all_points();
        // The first card has the briefing, so the rival waits for that to be read.
        if !(has_begun && self.let_rival_move()) {
            self.notices.push(Notice::HandOver);
        }
    }

    fn begin_next_round(&mut self) {
        if self.battle.way_back().is_some() {
            self.command(Command::Return);
        }
        self.mode = Mode::Waiting;
        self.camera_rig.mount = Mount::default();
        self.clock.reset_speed();
        // A win that the answer has left standing is announced afresh.
        self.aftermath = Default::default();
        self.notices.extend(self.rivals_line.take().map(Notice::Said));
    }

    fn show_all_points(&mut self) {
        if self.camera_rig.frame_points(self.battle.scenario()) {
            self.command(Command::Switch(Seat::God));
        }
    }

    /// Gives the next player the slider, with the whole battle on it.
    pub fn take_turn(&mut self) {
        self.rivals_line = None;
        if self.let_rival_move() || self.battle.is_remote_turn() {
            return;
        }
        let Some(first) = self.battle.turns().and_then(|turns| turns.first_vehicle()) else {
            return;
        };
        self.command(Command::Travel(self.battle.scenario().opening, Seat::Vehicle(first)));
        self.battle.settle();
        self.camera_rig.mount = Mount::default();
        self.open_slider(true);
    }
}
