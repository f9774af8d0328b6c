//! A battle for two: time that waits for the take, and the replay of each turn.

use glam::{Vec2, Vec3Swizzles};

use super::{NORMAL_SPEED, Notice, Session};
use crate::app::input::{Action, Input};
use crate::battle::{Command, Phase, Seat};
use crate::sim::{POINT_M, TICKS_PER_SECOND, Tick};
use crate::view::{FreeCamera, Mount};

/// A replay lingers this long on the end of the take, and on a mission's outcome.
const LINGER_TICKS: u32 = 2 * TICKS_PER_SECOND;
/// The speed at which it plays what follows the take.
const HURRIED: usize = NORMAL_SPEED + 2;

/// The replay of the last turn.
#[derive(Clone, Copy)]
pub(super) struct Review {
    /// Where it speeds up and draws back, until it has.
    hurries_at: Option<Tick>,
    until: Tick,
}

impl Session {
    pub fn is_review(&self) -> bool {
        self.review.is_some()
    }

    pub(super) fn phase(&self) -> Option<Phase> {
        self.battle.turns().map(|turns| turns.phase())
    }

    /// Whether a turn has ended that has not been shown. So has the last, in a save just opened.
    pub(super) fn has_unseen_turn(&self) -> bool {
        self.battle.turns().is_some_and(|turns| Some(turns.played()) != self.turns_seen)
    }

    /// Time stands still until the player touches a control, so that they begin where they chose.
    pub(super) fn is_waiting_for_player(&self) -> bool {
        match (self.phase(), self.review) {
            (None, _) => self.waits_after_loading(),
            (_, Some(review)) => self.battle.present() >= review.until,
            (Some(Phase::Running), _) if self.vehicle().is_none() => false,
            _ => self.hands.grip().is_none() || self.has_unseen_turn(),
        }
    }

    pub(super) fn follow_turns(&mut self) {
        if self.has_unseen_turn() {
            self.turns_seen = self.battle.turns().map(|turns| turns.played());
            self.coach.dismiss();
            if self.phase() != Some(Phase::Running) {
                self.review_turn();
            }
        }
        let (Some(review), now) = (&mut self.review, self.battle.present()) else { return };
        if now >= review.until {
            self.end_review();
        } else if review.hurries_at.take_if(|tick| now >= *tick).is_some() {
            self.speed = self.speed.max(HURRIED);
            self.draw_back();
        }
    }

    /// Plays the last turn and all that follows from it. Without one, it is the next player's at once.
    pub fn review_turn(&mut self) {
        let Some(turns) = self.battle.turns() else { return };
        let last = turns.last().and_then(|last| Some((last.takes.first()?.unit, last.span()?)));
        let Some((unit, span)) = last else { return self.end_review() };
        let outcome = turns.standing.outcome.map(|(_, tick)| tick.max(span.end) + LINGER_TICKS);
        let until = outcome.map_or(turns.end, |tick| tick.min(turns.end));
        self.order(Command::Watch(span.start, Seat::Vehicle(unit)));
        self.review = Some(Review { hurries_at: Some(span.end + LINGER_TICKS), until });
        (self.mount, self.speed) = (Mount::Chase, NORMAL_SPEED);
        self.notices.push(Notice::Reviewing);
    }

    pub fn end_review(&mut self) {
        let Some(end) = self.battle.turns().map(|turns| turns.end) else { return };
        let until = self.review.take().map_or(end, |review| review.until);
        if self.battle.present() != until {
            self.order(Command::Watch(until, self.battle.seat()));
        }
        self.speed = NORMAL_SPEED;
        self.draw_back();
        self.notices.push(Notice::HandOver);
    }

    /// To where all of a duel's points can be seen.
    fn draw_back(&mut self) {
        let spots = || self.battle.scenario().points.iter().map(|point| point.at);
        let Some((low, high)) = spots().reduce(Vec2::min).zip(spots().reduce(Vec2::max)) else {
            return;
        };
        let radius_m = low.distance(high) * 0.5 + POINT_M;
        self.order(Command::Switch(Seat::God));
        self.free_camera = FreeCamera::framing(low.midpoint(high).extend(0.0).xzy(), radius_m);
    }

    /// Gives the next player the slider, with the whole battle on it.
    pub fn take_turn(&mut self) {
        let Some(first) = self.battle.turns().and_then(|turns| turns.first_vehicle()) else {
            return;
        };
        self.order(Command::Travel(self.battle.scenario().opening, Seat::Vehicle(first)));
        self.battle.settle();
        self.mount = Mount::default();
        self.open_slider(true);
    }

    /// Only the view and the speed are the watchers' to change.
    pub(super) fn review_input(&mut self, input: Input) {
        use Action::*;
        match input {
            Input::Press(Confirm) => self.end_review(),
            Input::Press(action @ (Slower | Faster | NextVehicle | GodView)) => self.press(action),
            _ => {}
        }
    }
}
