//! A stored win being shown live, with the slider dragged as a hand would drag it.

use crate::battle::{Battle, Command, Seat};
use crate::bot::Demonstration;
use crate::sim::Tick;
use crate::ui::Slider;

/// The thumb takes this long to get there, and then rests.
const DRAG_S: f32 = 1.6;
const REST_S: f32 = 0.9;
/// At a clue it rests long enough for the clue to be read.
const STUDY_S: f32 = 2.4;

pub struct Script {
    demonstration: Demonstration,
    drag: Option<Drag>,
}

/// The thumb on its way to a travel or a preview.
#[derive(Clone, Copy)]
pub struct Drag {
    from: Tick,
    pub to: Tick,
    /// With no seat, it only looks.
    pub seat: Option<Seat>,
    seconds: f32,
}

/// What the script does next.
pub enum Move {
    PlayTick(Command),
    Give(Command),
    OpenSlider,
}

impl Script {
    pub fn new(demonstration: Demonstration) -> Self {
        Self { demonstration, drag: None }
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
            Some(note @ (Command::Order(_) | Command::Teach(_))) => return Move::Give(note),
            other => return Move::PlayTick(other.unwrap_or(Command::Step(None))),
        };
        self.drag = Some(Drag { from: battle.playhead().thumb(), to, seat, seconds: 0.0 });
        Move::OpenSlider
    }

    /// Moves the thumb. Returns the drag once it is over.
    pub fn drag(&mut self, slider: Option<&mut Slider>, seconds: f32) -> Option<Drag> {
        let drag = self.drag.as_mut()?;
        drag.seconds += seconds;
        if let Some(slider) = slider {
            let eased = 1.0 - (1.0 - (drag.seconds / DRAG_S).min(1.0)).powi(3);
            let (from, to) = (drag.from.0 as f32, drag.to.0 as f32);
            slider.move_to(Tick((from + (to - from) * eased) as u32));
            if let Some(seat) = drag.seat.filter(|_| drag.seconds > DRAG_S) {
                slider.choose(seat);
            }
        }
        let rest_s = if drag.seat.is_some() { REST_S } else { STUDY_S };
        self.drag.take_if(|drag| drag.seconds >= DRAG_S + rest_s)
    }
}
