//! What the coach can only learn from the screen, and which line is shown.

use super::Session;
use crate::battle::Seat;
use crate::sim::{Cue, EventKind, Named, Prompt};
use crate::view::{Lens, PASSING_S};

const RESCUE: &str =
    "Destroyed, but not yet. Press {travel} to fly on from here, or go further back.";
/// An earlier self has been watched once it has been this near the middle of the picture, in half
/// heights, for this long.
const WATCHED: (f32, f32) = (0.45, 2.5);

impl Session {
    pub(super) fn look_on(&mut self, seconds: f32) {
        let (moment, seat) = (self.moment(), self.shown_seat());
        let (scenario, world) = (moment.scenario, moment.world);
        let thumb = self.slider.as_ref().map(|slider| slider.tick());
        let is_back = thumb
            .is_some_and(|tick| self.battle.present().since(tick) > tick.since(scenario.opening));
        let is_down = is_back && seat != self.battle.seat() && seat != Seat::God;

        let watches = self.watched_s <= WATCHED.1
            && self.battle.history().tracks.winning_at(world.tick).iter().any(|take| {
                let offset = self.camera(Lens::default()).project(world[take.unit].position);
                thumb.is_none()
                    && Seat::Vehicle(take.unit) != seat
                    && world[take.unit].is_alive()
                    && offset.is_some_and(|offset| offset.length() < WATCHED.0)
            });
        let is_wanted = |thing| scenario.objectives.iter().any(|o| o.things.contains(&thing));
        let clue = moment.journal(PASSING_S).map(|(event, _)| *event).find(|event| {
            matches!(event.what, EventKind::Passed { thing, to, .. } if is_wanted(thing) && to.holder().is_some())
                && event.tick < scenario.opening
                && !self.battle.notebook().clues.contains(event)
        });

        self.watched_s += if watches { seconds } else { 0.0 };
        self.coach.set(Cue::GodView, self.battle.seat() == Seat::God);
        self.coach.set(Cue::Selected, !self.order_cursor.selected.is_empty());
        self.coach.set(Cue::Sliding, thumb.is_some());
        self.coach.set(Cue::DraggedBack, is_back);
        self.coach.set(Cue::DraggedDown, is_down);
        self.coach.set(Cue::Watched, self.watched_s > WATCHED.1);
        if let Some(clue) = clue {
            let clues = &mut self.battle.notebook_mut().clues;
            clues.insert(clues.partition_point(|seen| seen.tick < clue.tick), clue);
            self.coach.note(Cue::Traced);
        }
    }

    pub(super) fn coached(&self) -> Option<&Prompt> {
        self.coach.prompt(&self.battle).filter(|_| self.show.is_none())
    }

    /// Whether the mission itself teaches what to do after being destroyed.
    pub(super) fn is_led_back(&self) -> bool {
        self.coached().is_some_and(|prompt| {
            prompt.cues().any(|cue| cue == Cue::ShotDown) && prompt.until == Cue::Layered
        })
    }

    /// Once an objective is done, a mission's own advice is better than trying the same again.
    pub(super) fn prompt(&self) -> Option<&str> {
        let coached = self.coached().map(|prompt| prompt.text.as_str());
        let led_on = coached.is_some() && self.coach.has_seen(Cue::ObjectiveDone);
        let line =
            if self.rescued && self.slider.is_some() && !led_on { Some(RESCUE) } else { coached };
        self.caption().or(line)
    }

    pub(super) fn pointed_at(&self) -> Option<Named> {
        self.battle.scenario().named(self.coached()?.point_at.as_ref()?)
    }

    pub(super) fn is_newcomer(&self) -> bool {
        self.show.is_none()
            && self.replay.is_none()
            && self.phase().is_none()
            && !(self.coach.has_seen(Cue::Fired) && self.battle.play_log().travels > 0)
    }
}
