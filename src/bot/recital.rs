//! Shows a recorded win take by take. Each is redone as it was recorded, and watched from its seat.

use crate::battle::{Battle, Command, Seat};
use crate::sim::Tick;

/// It goes through whatever the battle has to redo.
#[derive(Default)]
pub struct Recital {
    /// Where the take that has just been redone begins.
    start: Option<(Tick, Seat)>,
    ticks_left: u32,
    takes_shown: usize,
}

impl Recital {
    /// Returns `None` once every record has been shown.
    pub fn next(&mut self, battle: &Battle, caption: &mut String) -> Option<Command> {
        if let Some((tick, seat)) = self.start.take() {
            return Some(Command::Travel(tick, seat));
        }
        let world = battle.present_world();
        let is_a_ghost = battle.seat().vehicle().is_some_and(|id| world[id].ghost.is_some());
        if self.ticks_left > 0 && (world.outcome.is_none() || is_a_ghost) {
            self.ticks_left -= 1;
            return Some(Command::Step(None));
        }
        self.ticks_left = 0;
        if let Some(take) = battle.undone()?.take() {
            self.start = Some((take.start, Seat::Vehicle(take.unit)));
            self.ticks_left = take.span().end.since(take.start);
            self.takes_shown += 1;
            let label = &battle.scenario().placement(take.unit).label;
            *caption =
                format!("The maker's take {}: {label}, from {}.", self.takes_shown, take.start);
        }
        Some(Command::Redo)
    }
}
