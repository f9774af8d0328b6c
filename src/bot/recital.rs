//! Shows a recorded win take by take. Each is redone as it was recorded, and watched from its seat.

use crate::battle::{Battle, Command, Seat};
use crate::sim::{Take, Tick};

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
        let world = battle.present_world();
        match self.start.take() {
            // The wait for a take is played and not skipped, as the battle may be won in it.
            Some(start) if start.0 > world.tick && world.outcome.is_none() => {
                self.start = Some(start);
                return Some(Command::Step(None));
            }
            Some((tick, _)) if tick > world.tick && world.won_at().is_some() => {}
            Some((tick, seat)) => return Some(Command::Travel(tick, seat)),
            None => {}
        }
        let is_a_ghost = battle.seat().vehicle().is_some_and(|id| world[id].ghost.is_some());
        if self.ticks_left > 0 && (world.outcome.is_none() || is_a_ghost) {
            self.ticks_left -= 1;
            return Some(Command::Step(None));
        }
        self.ticks_left = 0;
        if let Some(take) = battle.undone()?.take() {
            *caption = self.begin(battle, take);
        }
        Some(Command::Redo)
    }

    /// Returns the take's caption.
    fn begin(&mut self, battle: &Battle, take: &Take) -> String {
        let placement = battle.scenario().placement(take.unit);
        let is_the_makers = placement.team == battle.side();
        self.start = Some((take.start, is_the_makers.then_some(take.unit).into()));
        self.ticks_left = take.span().end.since(take.start);
        self.takes_shown += usize::from(is_the_makers);
        match is_the_makers {
            true => format!("The maker's take {}: {}.", self.takes_shown, placement.label),
            false => format!("The rival answers with {}.", placement.label),
        }
    }
}
