//! A stored win being shown: live, with its drags of the slider, or finished and on a loop behind the title.

use super::Session;
use crate::battle::{Battle, Command, Seat};
use crate::bot::Demonstration;
use crate::files::mission::{self, ScriptedTake};
use crate::missions;
use crate::sim::{Scenario, TICKS_PER_SECOND, Tick};
use crate::view::Mount;

/// The thumb takes this long to get there, and then rests.
const DRAG_S: f32 = 1.6;
const REST_S: f32 = 0.9;
/// Long enough to read what a clue says.
const STUDY_S: f32 = 2.4;
/// Behind the title, each vehicle is followed for this long, and the last blast is let settle.
const SHOT_TICKS: u32 = 14 * TICKS_PER_SECOND;
const CURTAIN_TICKS: u32 = 4 * TICKS_PER_SECOND;

pub(super) enum Show {
    Live(Box<Demonstration>, Option<Drag>),
    /// Its battle is being watched again.
    Over,
    Loop,
}

/// The slider on its way to a travel or a preview.
pub(super) struct Drag {
    from: Tick,
    to: Tick,
    /// With none, it only looks.
    seat: Option<Seat>,
    seconds: f32,
}

impl Session {
    pub fn demonstration(scenario: Scenario, takes: &[ScriptedTake]) -> Self {
        Self::new(Battle::new(scenario)).played_by(Demonstration::new(takes))
    }

    pub fn played_by(mut self, demonstration: Demonstration) -> Self {
        (self.show, self.mount) = (Some(Show::Live(Box::new(demonstration), None)), Mount::Chase);
        self
    }

    /// For behind the title. It never ends.
    pub fn backdrop() -> anyhow::Result<Self> {
        let (scenario, takes) =
            missions::load_with_show(mission::FIRST.as_ref(), &Default::default())?;
        let mut battle = Battle::new(scenario);
        Demonstration::new(&takes).run(&mut battle);
        battle.apply(Command::Travel(Tick::START, battle.seat()))?;
        Ok(Self { show: Some(Show::Loop), mount: Mount::Chase, ..Self::new(battle) })
    }

    pub fn is_demonstration(&self) -> bool {
        self.show.is_some()
    }

    pub(super) fn caption(&self) -> Option<&str> {
        let Some(Show::Live(demonstration, _)) = &self.show else { return None };
        Some(demonstration.caption()).filter(|caption| !caption.is_empty())
    }

    /// What the show does with this tick; `None` if it has reached for the slider instead.
    pub(super) fn direct(&mut self) -> Option<Command> {
        let Some(Show::Live(demonstration, _)) = &mut self.show else {
            if matches!(self.show, Some(Show::Loop)) {
                self.follow_the_loop();
            }
            return Some(Command::Step(None));
        };
        let (to, seat) = match demonstration.next(&self.battle) {
            Some(Command::Travel(tick, seat))
                if tick == self.battle.present() && self.slider.is_none() =>
            {
                self.order(Command::Switch(seat));
                return None;
            }
            Some(Command::Travel(tick, seat)) => (tick, Some(seat)),
            Some(Command::Preview(tick)) => (tick, None),
            Some(note @ (Command::Order(_) | Command::Teach(_))) => {
                self.order(note);
                return None;
            }
            other => return other.or(Some(Command::Step(None))),
        };
        let from = self.battle.playhead().thumb();
        if self.slider.is_none() {
            self.open_slider(true);
        }
        if let Some(Show::Live(_, drag)) = &mut self.show {
            *drag = Some(Drag { from, to, seat, seconds: 0.0 });
        }
        None
    }

    /// Moves the thumb as a hand would.
    pub(super) fn drag_for_show(&mut self, seconds: f32) {
        let Some(Show::Live(_, Some(drag))) = &mut self.show else { return };
        drag.seconds += seconds * super::SPEEDS[self.speed].min(2.0);
        let Drag { from, to, seat, seconds } = *drag;
        if let Some(slider) = &mut self.slider {
            let eased = 1.0 - (1.0 - (seconds / DRAG_S).min(1.0)).powi(3);
            slider.move_to(Tick((from.0 as f32 + (to.0 as f32 - from.0 as f32) * eased) as u32));
            seat.into_iter().filter(|_| seconds > DRAG_S).for_each(|seat| slider.choose(seat));
        }
        if seconds < DRAG_S + if seat.is_some() { REST_S } else { STUDY_S } {
            return;
        }
        if let Some(Show::Live(_, drag)) = &mut self.show {
            *drag = None;
        }
        match seat {
            Some(seat) => self.order(Command::Travel(to, seat)),
            // Another preview or a travel always follows.
            None if self.direct().is_some() => self.cancel_slider(),
            None => {}
        }
    }

    fn follow_the_loop(&mut self) {
        let (world, takes) = (self.battle.shown(), self.battle.history().tracks.takes());
        let is_over = world.outcome.is_some_and(|(_, tick)| world.tick > tick + CURTAIN_TICKS);
        let turn = (world.tick.0 / SHOT_TICKS) as usize % takes.len().max(1);
        let seat = takes.get(turn).map_or(Seat::God, |take| Seat::Vehicle(take.unit));
        let command =
            if is_over { Command::Travel(Tick::START, seat) } else { Command::Switch(seat) };
        self.battle.apply(command).ok();
    }
}
