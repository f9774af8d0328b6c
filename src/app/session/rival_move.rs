//! The rival's move as the player watches it: its tries flicker over the map, it drags the slider
//! back, and its take is reviewed like any turn.

use std::collections::VecDeque;

use super::drag::Drag;
use super::mode::Mode;
use super::{Notice, Session};
use crate::battle::{Command, Seat};
use crate::rival::{Answer, Thinking, Trail};
use crate::ui::{FadingTrail, Thoughts};

/// A quick machine thinks faster than the eye can follow, so the tries are spread over this long.
const LEAST_THINKING_S: f32 = 2.6;
const TRAIL_S: f32 = 1.5;
const REST_S: f32 = 0.7;

pub struct RivalMove {
    stage: Stage,
    /// The tries that have been made, and not yet shown.
    queued: VecDeque<Trail>,
    /// How many of those are due to be shown, with a fraction carried from frame to frame.
    owed: f32,
    pub thoughts: Thoughts,
    seconds: f32,
    /// Where the player sat, to go back to in a battle without turns.
    seat: Seat,
}

enum Stage {
    Thinking(Option<Thinking>),
    Dragging(Answer, Drag),
}

impl RivalMove {
    fn show_tries(&mut self, seconds: f32) {
        self.seconds += seconds;
        for trail in &mut self.thoughts.trails {
            trail.age += seconds / TRAIL_S;
        }
        self.thoughts.trails.retain(|trail| trail.age < 1.0);
        if let Stage::Thinking(Some(thinking)) = &self.stage {
            self.queued.extend(thinking.new_trails());
        }
        // The queue runs out half a trail's life before the least time is up.
        let left_s = (LEAST_THINKING_S - TRAIL_S * 0.5 - self.seconds).max(seconds).max(1e-3);
        self.owed += self.queued.len() as f32 * seconds / left_s;
        while self.owed >= 1.0
            && let Some(trail) = self.queued.pop_front()
        {
            self.owed -= 1.0;
            self.thoughts.tries += 1;
            self.thoughts.trails.push(FadingTrail { trail, age: 0.0 });
        }
        self.owed = self.owed.min(1.0);
    }

    fn take_answer(&mut self) -> Option<Answer> {
        let Stage::Thinking(thinking) = &mut self.stage else { return None };
        let is_shown = self.seconds >= LEAST_THINKING_S && self.queued.is_empty();
        thinking.take_if(|it| is_shown && it.is_finished()).map(Thinking::finish)
    }
}

impl Session {
    /// Returns false unless it is the rival's move.
    pub fn let_rival_move(&mut self) -> bool {
        let Some(thinking) = Thinking::start(&self.battle) else { return false };
        let seat = self.battle.seat();
        self.command(Command::Switch(Seat::God));
        self.camera_rig.frame_battle(&self.battle);
        self.rivals_line = None;
        self.mode = Mode::Rival(Box::new(RivalMove {
            stage: Stage::Thinking(Some(thinking)),
            queued: VecDeque::new(),
            owed: 1.0,
            thoughts: Thoughts::default(),
            seconds: 0.0,
            seat,
        }));
        self.notices.push(Notice::Reviewing);
        true
    }

    pub(super) fn follow_rival(&mut self, seconds: f32) {
        let Mode::Rival(rival) = &mut self.mode else { return };
        rival.show_tries(seconds);
        if let Some(answer) = rival.take_answer() {
            let now = self.battle.present();
            let start = answer.take.map(|(_, start)| start.min(self.battle.horizon()));
            rival.stage = Stage::Dragging(answer, Drag::new(now, start.unwrap_or(now)));
            if start.is_some() {
                self.scrubber.open(&self.battle, true);
            }
        } else if let Stage::Dragging(answer, drag) = &mut rival.stage {
            let rested_s = drag.pass_time(self.scrubber.slider_mut(), seconds);
            if let Some((slider, (vehicle, _))) = self.scrubber.slider_mut().zip(answer.take)
                && rested_s > 0.0
            {
                slider.choose(Seat::Vehicle(vehicle));
            }
            if rested_s >= REST_S {
                self.play_rivals_take();
            }
        }
    }

    fn play_rivals_take(&mut self) {
        self.cancel_slider();
        let Mode::Rival(rival) = std::mem::replace(&mut self.mode, Mode::Waiting) else { return };
        let Stage::Dragging(answer, _) = rival.stage else { return };
        self.command(Command::Switch(rival.seat));
        answer.play(&mut self.battle);
        self.rivals_line = Some(answer.line);
        self.mode = Mode::at_first(&self.battle);
        match self.battle.turns() {
            Some(_) => self.follow_turns(),
            None => self.review_answer(answer.take),
        }
    }
}
