//! What can be kept of a battle in which something has panicked.

use super::Battle;
use crate::files::save::Snapshot;
use crate::sim::TICKS_PER_SECOND;
use crate::timeline::{Edit, Timeline};

/// Time enough to do something else than what led to the panic.
const MARGIN_TICKS: u32 = 3 * TICKS_PER_SECOND;

impl Battle {
    /// Every record, with a present a little earlier. The present itself may be half way through a
    /// tick, so it is made again from a keystate.
    pub fn salvage(&self) -> Snapshot {
        let mut snapshot = self.snapshot();
        let history = snapshot.current.history;
        let tick = (history.present.tick - MARGIN_TICKS).max(snapshot.scenario.opening);
        let mut timeline = Timeline::new(snapshot.scenario.clone(), history);
        timeline.change(Edit::Travel(tick));
        while timeline.work() {}
        snapshot.current.history = timeline.history().clone();
        snapshot
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::battle::Command;
    use crate::battle::tests::sandbox;
    use crate::sim::{Controls, Replay, Tick};

    #[test]
    fn a_battle_salvaged_from_a_half_made_tick_replays_to_the_bit() {
        let mut battle = Battle::new(sandbox(1, 6, Replay::Intent));
        battle.fly(400, |_| Some(Controls { fire: true, ..Controls::default() }));
        let hash = battle.shown().hash();
        let mut torn = battle.snapshot();
        torn.current.history.present.units.truncate(1);

        let mut rescued = Battle::resume(Battle::resume(torn).salvage());
        assert_eq!((rescued.present(), rescued.spans()), (Tick(220), battle.spans()));
        (0..180).for_each(|_| rescued.obey(Command::Step(None)));
        assert_eq!(rescued.shown().hash(), hash);
    }
}
