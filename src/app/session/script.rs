//! A stored win being shown live, with the slider dragged as a hand would drag it.

use super::drag::Drag;
use crate::battle::{Battle, Command, Seat};
use crate::bot::Demonstration;
use crate::ui::Slider;

/// The thumb rests this long where it has been dragged to.
const REST_S: f32 = 0.9;
/// At a clue it rests long enough for the clue to be read.
const STUDY_S: f32 = 2.4;

pub struct Script {
    demonstration: Demonstration,
    journey: Option<Journey>,
}

/// The thumb on its way to a travel or a preview.
#[derive(Clone, Copy)]
pub struct Journey {
    pub drag: Drag,
    /// With no seat, it only looks.
    pub seat: Option<Seat>,
}

/// What the script does next.
pub enum Move {
    PlayTick(Command),
    Give(Command),
    OpenSlider,
}

impl Script {
    pub fn new(demonstration: Demonstration) -> Self {
        Self { demonstration, journey: None }
    }

    /// It has nothing more to do or to say.
    pub fn finished() -> Self {
        Self::new(Demonstration::new(&[]))
    }

    pub fn caption(&self) -> Option<&str> {
        Some(self.demonstration.caption()).filter(|caption| !caption.is_empty())
    }

    pub fn next(&mut self, battle: &Battle, is_slider_open: bool) -> Move {
        let (to, seat) = match self.demonstration.next(battle) {
            Some(Command::Travel(tick, seat)) if tick == battle.present() && !is_slider_open => {
                return Move::Give(Command::Switch(seat));
            }
            Some(Command::Travel(tick, seat)) => (tick, Some(seat)),
            Some(Command::Preview(tick)) => (tick, None),
            Some(note @ (Command::Order(_) | Command::Teach(_) | Command::Redo)) => {
                return Move::Give(note);
            }
            other => return Move::PlayTick(other.unwrap_or(Command::Step(None))),
        };
        self.journey = Some(Journey { drag: Drag::new(battle.playhead().thumb(), to), seat });
        Move::OpenSlider
    }

    /// Moves the thumb. Returns the journey once it is over.
    pub fn drag(&mut self, mut slider: Option<&mut Slider>, seconds: f32) -> Option<Journey> {
        let journey = self.journey.as_mut()?;
        let rested_s = journey.drag.pass_time(slider.as_deref_mut(), seconds);
        if let Some((slider, seat)) = slider.zip(journey.seat).filter(|_| rested_s > 0.0) {
            slider.choose(seat);
        }
        let rest_s = if journey.seat.is_some() { REST_S } else { STUDY_S };
        self.journey.take_if(|_| rested_s >= rest_s)
    }
}
