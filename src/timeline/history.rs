//! The records, what is known of their consequences, and the only method that changes them.

use std::sync::Arc;

use super::{Budget, Keystates, Record, RecordId, Tracks};
use crate::sim::{Arrival, CargoAction, Controls, Event, Scenario, Stepper, Tick, World};

/// One whole version of the battle. Cloning shares the bulk of it.
#[derive(Clone)]
pub struct History {
    pub scenario: Arc<Scenario>,
    pub tracks: Tracks,
    pub keystates: Keystates,
    /// The lasting events before the frontier, in order. They are derived, and outside the hash.
    journal: Vec<Event>,
    /// The latest tick that anyone has reached with the current records.
    frontier: Tick,
}

/// Every way in which history can change.
pub enum Edit<'a> {
    Add(RecordId, Record),
    Remove(RecordId),
    /// Adds a record, or replaces an earlier form of it.
    Put(RecordId, Record),
    /// Forgets what was played from this tick on, when a take had not yet grown to its length.
    Replay(Tick),
    /// Adds a world's next tick to a take that ends there.
    Extend(RecordId, &'a World, Controls),
    /// Adds a cargo action to the tick that the take has just been given.
    AddCargoAction(RecordId, &'a World, CargoAction),
    /// Adds an arrival for what departed in the take's last tick.
    AddArrival(RecordId, Arrival),
    /// Drops the anchors after this tick, so that the current rules play on from there.
    Unanchor(Tick),
}

impl History {
    pub fn new(scenario: Arc<Scenario>, budget: Budget) -> Self {
        let mut keystates = Keystates::new(budget);
        keystates.keep(&World::at_start(&scenario));
        Self::from_parts(scenario, Tracks::default(), keystates, Vec::new(), Tick::START)
    }

    /// The keystates and the journal reach as far as the frontier.
    pub fn from_parts(
        scenario: Arc<Scenario>,
        tracks: Tracks,
        keystates: Keystates,
        journal: Vec<Event>,
        frontier: Tick,
    ) -> Self {
        Self { scenario, tracks, keystates, journal, frontier }
    }

    /// The lasting events before a tick, as far as they are known.
    pub fn journal_before(&self, tick: Tick) -> &[Event] {
        &self.journal[..self.journal.partition_point(|event| event.tick < tick)]
    }

    /// How far the battle has been simulated with the current records.
    pub fn frontier(&self) -> Tick {
        self.frontier
    }

    pub fn bytes(&self) -> usize {
        self.tracks.bytes() + self.keystates.bytes() + size_of_val(&*self.journal)
    }

    /// Applies an edit, which is the only way to change history. Drops whatever the edit outdates,
    /// and returns the first tick that changed.
    #[must_use = "every playhead must be told, with `Playhead::outdate`"]
    pub fn change(&mut self, edit: Edit) -> Tick {
        let Self { scenario, tracks, .. } = self;
        let changed = match edit {
            Edit::Put(id, record) => {
                let changed = tracks.first_change(scenario, id, Some(&record));
                tracks.remove(id);
                tracks.add(id, record);
                changed
            }
            Edit::Add(id, record) => {
                let earliest = record.earliest();
                tracks.add(id, record);
                earliest
            }
            Edit::Remove(id) => {
                let earliest = tracks.record(id).map_or(self.frontier, |record| record.earliest());
                tracks.remove(id);
                earliest
            }
            Edit::Extend(id, world, controls) => {
                tracks.edit_take(id, |take| take.record(scenario, world, controls));
                world.tick
            }
            Edit::AddCargoAction(id, world, action) => {
                tracks.edit_take(id, |take| take.note_cargo_action(world, action));
                world.tick
            }
            Edit::AddArrival(id, arrival) => {
                let arrives = arrival.warp.arrives;
                tracks.edit_take(id, |take| take.arrivals.push(arrival.clone()));
                tracks.add_arrival(id, arrival);
                arrives
            }
            Edit::Unanchor(tick) | Edit::Replay(tick) => tick,
        };
        // Nothing between two anchors can be made again, so the change counts from the earlier one.
        let changed = self.keystates.reachable(changed);
        self.forget_after(changed);
        changed
    }

    fn forget_after(&mut self, tick: Tick) {
        if tick < self.frontier {
            self.keystates.cut_after(tick);
            self.journal.truncate(self.journal_before(tick).len());
            self.frontier = tick;
        }
    }

    /// Puts in each record, or removes it if it is `None`. Returns the first tick that changed.
    #[must_use = "every playhead must be told, with `Playhead::outdate`"]
    pub fn put_all(
        &mut self,
        records: impl IntoIterator<Item = (RecordId, Option<Record>)>,
    ) -> Tick {
        let put = |(id, record)| match record {
            Some(record) => self.change(Edit::Put(id, record)),
            None => self.change(Edit::Remove(id)),
        };
        records.into_iter().map(put).fold(Tick::LAST, Tick::min)
    }

    /// A small copy that knows nothing later than `tick`, to be saved or put aside.
    pub fn copy_until(&self, tick: Tick) -> Self {
        let mut copy = Self {
            scenario: self.scenario.clone(),
            tracks: self.tracks.clone(),
            keystates: self.keystates.sparse(),
            journal: self.journal_before(tick).to_vec(),
            frontier: self.frontier,
        };
        copy.forget_after(tick);
        copy
    }

    /// The latest known world at or before `tick`: either `in_hand` or a keystate.
    pub fn best_start(&self, in_hand: Option<World>, tick: Tick) -> World {
        let stored = self.keystates.floor(tick);
        in_hand
            .filter(|world| (stored..=tick).contains(&world.tick))
            .unwrap_or_else(|| self.keystates.restore(stored))
    }

    /// Resimulates from the nearest keystate, all at once. In an anchored past, returns the anchor.
    pub fn world_at(&self, tick: Tick) -> World {
        let tick = self.keystates.reachable(tick);
        let mut world = self.best_start(None, tick);
        let mut stepper = Stepper::default();
        while world.tick < tick {
            self.tracks.play(&mut stepper, &self.scenario, &mut world);
        }
        world
    }

    /// Plays the next tick of a world that came from this history, and remembers what was new.
    /// Keystates are kept close together around the ticks of `focus`.
    pub(super) fn play(&mut self, stepper: &mut Stepper, world: &mut World, focus: [Tick; 2]) {
        self.tracks.play(stepper, &self.scenario, world);
        if world.tick <= self.frontier {
            self.keystates.cache(world, focus);
            return;
        }
        self.frontier = world.tick;
        self.journal.extend(stepper.events().iter().filter(|event| event.what.is_lasting()));
        self.keystates.leave_room_for(size_of_val(&*self.journal));
        self.keystates.offer(world, focus);
    }
}
