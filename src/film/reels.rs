//! The battle as it stood while its layers were being added, each stage a copy of its own.

use std::ops::Range;

use crate::battle::Battle;
use crate::sim::{Event, Stepper, TICKS_PER_SECOND, Tick, UnitId, World};
use crate::timeline::StoredTake;

/// A film shows at most this many layers being added one by one.
const MOST_REWINDS: usize = 3;
/// A shorter take is only a slip of the hand.
const SHORTEST_TAKE_TICKS: u32 = TICKS_PER_SECOND;
/// Of an early stage, only this much of the newest layer is played.
const LONGEST_STAGE_TICKS: u32 = 120 * TICKS_PER_SECOND;
/// A reel runs on for this long after its action, for the last explosion and the last shot.
const TAIL_TICKS: u32 = 7 * TICKS_PER_SECOND;

pub struct Reel {
    pub battle: Battle,
    /// The vehicle that this stage adds, and the start of its take.
    pub newcomer: Option<(UnitId, Tick)>,
    pub action_ends: Tick,
}

impl Reel {
    /// Shows each world of a range of ticks, with the events that led to it.
    pub fn play(&self, ticks: Range<Tick>, mut look: impl FnMut(&World, &[Event])) {
        let history = self.battle.history();
        let mut world = history.world_at(ticks.start);
        let mut stepper = Stepper::default();
        while world.tick < ticks.end {
            look(&world, stepper.events());
            history.tracks.play(&mut stepper, &history.scenario, &mut world);
        }
    }
}

/// The last reel has every take.
pub fn of(battle: &Battle) -> Vec<Reel> {
    let takes = battle.history().tracks.takes();
    let mut bounds = vec![0];
    bounds.extend(layer_starts(takes));
    bounds.push(takes.len());
    let reel = |bounds: &[usize]| {
        let added = &takes[bounds[0]..bounds[1]];
        let first = added.iter().find(|take| is_substantial(take)).or(added.first());
        let newcomer = first.map(|take| (take.unit, take.span().start));
        let action_ends = match newcomer {
            Some((_, start)) if bounds[1] < takes.len() => {
                let ends = added.iter().map(|take| take.span().end);
                ends.fold(start, Tick::max).min(start + LONGEST_STAGE_TICKS)
            }
            _ => battle.played_until().max(battle.history().tracks.end()),
        };
        let battle = battle.copy_with_takes(bounds[1], action_ends + TAIL_TICKS);
        let action_ends = battle.won_at().map_or(action_ends, |won| won.min(action_ends));
        Reel { battle, newcomer, action_ends }
    };
    bounds.windows(2).map(reel).collect()
}

fn is_substantial(take: &StoredTake) -> bool {
    take.span().end.since(take.span().start) >= SHORTEST_TAKE_TICKS
}

/// The places of the takes that went back in time to fly a vehicle for the first time. If there is
/// none, a second try with the same vehicle will do.
fn layer_starts(takes: &[StoredTake]) -> Vec<usize> {
    let (mut flown, mut reached) = (Vec::new(), Tick::START);
    let (mut debuts, mut retry) = (Vec::new(), None);
    for (place, take) in takes.iter().enumerate().filter(|(_, take)| is_substantial(take)) {
        let went_back = take.span().start + SHORTEST_TAKE_TICKS < reached;
        let is_a_debut = !flown.contains(&take.unit);
        if is_a_debut {
            flown.push(take.unit);
        }
        debuts.extend((went_back && is_a_debut).then_some(place));
        retry = retry.or(went_back.then_some(place));
        reached = reached.max(take.span().end);
    }
    debuts.truncate(MOST_REWINDS);
    if debuts.is_empty() { retry.into_iter().collect() } else { debuts }
}
