//! What the coach can only learn from the screen, and which line is shown.

use crate::battle::{Battle, Coach, Seat};
use crate::files::campaign;
use crate::sim::{Cue, Event, EventKind, TICKS_PER_SECOND};
use crate::ui::{OrderCursor, Slider};
use crate::view::{Camera, Moment, PASSING_S};

const SECOND_TRY: &str =
    "Destroyed, but not yet. Press {travel} to fly on from here, or go further back.";
const GHOST: &str = "You are a ghost. Fly on, and it all counts if a later take saves you. Or {latch time} goes back.";
/// The first keys are recalled in this many of the campaign's missions.
const REMINDED_MISSIONS: usize = 3;
/// A ghost is told what it is for this long.
const GHOST_TICKS: u32 = 6 * TICKS_PER_SECOND;
/// An earlier self has been watched once it has been this near the middle of the picture, in half
/// heights, for this long.
const WATCHED_WITHIN: f32 = 0.45;
const WATCHED_FOR_S: f32 = 2.5;

pub struct Coaching {
    pub coach: Coach,
    /// How long an earlier self has been looked at.
    watched_s: f32,
}

/// What is on the screen in one frame.
pub struct Seen {
    cues: [(Cue, bool); 5],
    is_watching_self: bool,
    new_clue: Option<Event>,
}

impl Coaching {
    pub fn resuming(battle: &Battle) -> Self {
        Self { coach: Coach::resuming(battle), watched_s: 0.0 }
    }

    pub fn look(
        &self,
        moment: &Moment,
        camera: &Camera,
        slider: Option<&Slider>,
        cursor: &OrderCursor,
    ) -> Seen {
        let Moment { battle, scenario, world, .. } = *moment;
        let seat = slider.map_or(battle.seat(), Slider::seat);
        let is_back = slider
            .map(Slider::tick)
            .is_some_and(|tick| battle.present().since(tick) > tick.since(scenario.opening));
        let is_down = is_back && seat != battle.seat() && seat != Seat::God;

        let is_watching_self = slider.is_none()
            && battle.history().tracks.winning_at(world.tick).iter().any(|take| {
                let offset = camera.project(world[take.unit].position);
                Seat::Vehicle(take.unit) != seat
                    && world[take.unit].is_alive()
                    && offset.is_some_and(|offset| offset.length() < WATCHED_WITHIN)
            });
        let is_wanted = |thing| scenario.objectives.iter().any(|it| it.things.contains(&thing));
        let new_clue = moment.journal(PASSING_S).map(|(event, _)| *event).find(|event| {
            let EventKind::Passed { thing, to, .. } = event.what else { return false };
            is_wanted(thing)
                && to.holder().is_some()
                && event.tick < scenario.opening
                && !battle.notebook().clues.contains(event)
        });
        let cues = [
            (Cue::GodView, battle.seat() == Seat::God),
            (Cue::Selected, !cursor.selected.is_empty()),
            (Cue::Sliding, slider.is_some()),
            (Cue::DraggedBack, is_back),
            (Cue::DraggedDown, is_down),
        ];
        Seen { cues, is_watching_self, new_clue }
    }

    pub fn note(&mut self, seen: Seen, battle: &mut Battle, seconds: f32) {
        for (cue, holds) in seen.cues {
            self.coach.set(cue, holds);
        }
        if seen.is_watching_self {
            self.watched_s += seconds;
        }
        self.coach.set(Cue::Watched, self.watched_s > WATCHED_FOR_S);
        if let Some(clue) = seen.new_clue {
            let clues = &mut battle.notebook_mut().clues;
            clues.insert(clues.partition_point(|seen| seen.tick < clue.tick), clue);
            self.coach.note(Cue::Traced);
        }
    }

    /// Whether the mission itself teaches what to do after being destroyed.
    pub fn leads_back(&self, battle: &Battle) -> bool {
        self.coach.prompt(battle).is_some_and(|prompt| {
            prompt.cues().any(|cue| cue == Cue::ShotDown) && prompt.until == Cue::Layered
        })
    }

    /// Once an objective is done, a mission's own advice is better than trying the same again.
    pub fn line<'a>(&self, battle: &'a Battle, offers_second_try: bool) -> Option<&'a str> {
        let prompt = self.coach.prompt(battle).map(|prompt| prompt.text.as_str());
        let leads_on = prompt.is_some() && self.coach.has_seen(Cue::ObjectiveDone);
        let world = battle.shown();
        let ghost = battle.seat().vehicle().map(|id| &world[id]).filter(|it| it.ghost.is_some());
        let has_just_died = ghost
            .and_then(|it| it.hurt)
            .is_some_and(|(died, _)| world.tick.since(died) < GHOST_TICKS);
        let teaches_ghosts =
            self.coach.prompt(battle).is_some_and(|it| it.cues().any(|cue| cue == Cue::Ghost));
        if offers_second_try && !leads_on {
            Some(SECOND_TRY)
        } else if has_just_died && battle.is_recording() && !teaches_ghosts {
            Some(GHOST)
        } else {
            prompt
        }
    }

    /// Whether the player has yet to use both the trigger and the slider.
    pub fn is_newcomer(&self, battle: &Battle) -> bool {
        let slot = battle.scenario().campaign_slot.as_ref();
        let entry = slot.and_then(|slot| campaign::entry(&slot.mission));
        entry.is_none_or(|entry| entry.number() <= REMINDED_MISSIONS)
            && !(self.coach.has_seen(Cue::Fired) && battle.play_log().travels > 0)
    }
}
