//! Tracks, keystates, seeking, and the one door through which history changes.
//!
//! Every world held here is what a straight run of the current records would give. Resimulation is
//! done in slices by [`Timeline::work`], so no call takes long.

mod keystates;
mod portal_views;
mod record;
#[cfg(test)]
mod tests;
mod trace;
mod tracks;

use std::sync::Arc;

pub use keystates::{Budget, Keystates};
pub use record::{Notes, Record};
pub use trace::{Exhaust, Trace};
pub use tracks::Tracks;

use crate::sim::{
    Arrival, CargoAction, Controls, Event, Scenario, Stepper, Take, Tick, UnitId, World,
};

/// One whole version of the past. Cloning shares the bulk of it.
#[derive(Clone)]
pub struct History {
    pub tracks: Tracks,
    pub keystates: Keystates,
    /// The lasting events before the present, in order. Derived, and outside the hash.
    pub journal: Vec<Event>,
    pub present: World,
}

/// Every way in which history can change.
pub enum Edit {
    /// Starts a take with the present tick.
    Begin(UnitId, Controls),
    /// Adds the present tick to the newest take.
    Extend(Controls),
    /// Adds a cargo action to that tick.
    CargoAction(CargoAction),
    /// Adds an arrival for what departed in the newest take's last tick.
    Arrive(Arrival),
    /// Makes this tick the present.
    Travel(Tick),
    RemoveNewest,
    Add(Record),
    Replace(Box<History>),
}

/// A world on its way to the tick under the slider's thumb.
struct Thumb {
    world: World,
    goal: Tick,
}

pub struct Timeline {
    scenario: Arc<Scenario>,
    history: History,
    /// The present. `history.present` is earlier while it is being resimulated.
    goal: Tick,
    thumb: Option<Thumb>,
    trace: Option<Trace>,
    portal_views: portal_views::PortalViews,
    stepper: Stepper,
}

impl History {
    pub fn new(scenario: &Scenario, budget: Budget) -> Self {
        let present = World::at_start(scenario);
        let mut keystates = Keystates::new(budget);
        keystates.keep(&present);
        Self { tracks: Tracks::default(), keystates, journal: Vec::new(), present }
    }

    pub fn bytes(&self) -> usize {
        self.tracks.bytes() + self.keystates.bytes() + size_of_val(&*self.journal)
    }
}

impl Timeline {
    pub fn new(scenario: Arc<Scenario>, history: History) -> Self {
        let goal = history.present.tick;
        let (portal_views, stepper) = Default::default();
        Self { scenario, history, goal, thumb: None, trace: None, portal_views, stepper }
    }

    pub fn scenario(&self) -> &Arc<Scenario> {
        &self.scenario
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn present(&self) -> Tick {
        self.goal
    }

    /// The previewed world if there is one, or else the present.
    pub fn shown(&self) -> &World {
        self.thumb.as_ref().map_or(&self.history.present, |thumb| &thumb.world)
    }

    /// The tick being previewed, or else the present.
    pub fn thumb(&self) -> Tick {
        self.thumb.as_ref().map_or(self.goal, |thumb| thumb.goal)
    }

    /// Starts keeping the [`Trace`], which only a picture needs.
    pub fn start_tracing(&mut self) {
        self.trace.get_or_insert_default();
    }

    pub fn trace(&self) -> Option<&Trace> {
        self.trace.as_ref()
    }

    /// The one door. It drops whatever the edit outdates, and leaves the resimulating to `work`.
    pub fn change(&mut self, edit: Edit) {
        let History { tracks, present, keystates, .. } = &mut self.history;
        let changed_from = match edit {
            Edit::Begin(unit, controls) => tracks.add(Record::Take(Arc::new(Take::begin(
                &self.scenario,
                present,
                unit,
                controls,
            )))),
            Edit::Extend(controls) => tracks.extend_newest(&self.scenario, present, controls),
            Edit::CargoAction(cargo_action) => tracks.note_in_newest(present, cargo_action),
            Edit::Arrive(arrival) => tracks.arrive_from_newest(arrival),
            Edit::RemoveNewest => tracks.pop().unwrap_or(present.tick),
            Edit::Add(record) => tracks.add(record),
            Edit::Travel(tick) => {
                self.goal = keystates.reachable(tick);
                self.goal
            }
            Edit::Replace(history) => {
                let trace = self.trace.is_some().then(Trace::default);
                *self = Self { trace, ..Self::new(self.scenario.clone(), *history) };
                return;
            }
        };
        self.portal_views.outdate(changed_from, self.history.present.tick);
        let thumb = self.thumb.take();
        if changed_from < self.history.present.tick {
            let present = self.best_start(thumb.map(|thumb| thumb.world), changed_from);
            let History { keystates, journal, .. } = &mut self.history;
            keystates.cut_after(present.tick);
            journal.truncate(journal.partition_point(|event| event.tick < present.tick));
            if let Some(trace) = &mut self.trace {
                trace.cut_at(present.tick);
            }
            self.history.present = present;
        }
    }

    /// The latest known world at or before `tick`: the one in hand, or a keystate.
    fn best_start(&self, in_hand: Option<World>, tick: Tick) -> World {
        let stored = self.history.keystates.floor(tick);
        in_hand
            .filter(|world| (stored..=tick).contains(&world.tick))
            .unwrap_or_else(|| self.history.keystates.restore(stored))
    }

    /// Plays the next tick, and returns what happened in it.
    pub fn step(&mut self) -> &[Event] {
        let History { tracks, keystates, journal, present } = &mut self.history;
        tracks.play(&mut self.stepper, &self.scenario, present);
        let events = self.stepper.events();
        journal.extend(events.iter().filter(|event| event.what.is_lasting()));
        self.goal = self.goal.max(present.tick);
        let focus = [present.tick, self.thumb.as_ref().map_or(present.tick, |thumb| thumb.goal)];
        keystates.leave_room_for(size_of_val(&**journal));
        keystates.offer(present, focus);
        if let Some(trace) = &mut self.trace {
            trace.note(&self.scenario, present, events, focus);
        }
        events
    }

    /// Looks at a past tick, which changes nothing.
    pub fn preview(&mut self, tick: Tick) {
        let present = &self.history.present;
        let goal = self.history.keystates.reachable(tick.min(present.tick));
        let in_hand = self.thumb.take().map(|thumb| thumb.world);
        let world =
            if goal == present.tick { present.clone() } else { self.best_start(in_hand, goal) };
        self.thumb = Some(Thumb { world, goal });
    }

    pub fn close_preview(&mut self) {
        self.thumb = None;
    }

    /// How many ticks must be resimulated before the present and the preview are exact.
    pub fn backlog(&self) -> u32 {
        let preview = self.thumb.as_ref().map_or(0, |thumb| thumb.goal.since(thumb.world.tick));
        self.goal.since(self.history.present.tick) + preview
    }

    /// Resimulates one tick of the backlog. Returns false if there was none.
    pub fn work(&mut self) -> bool {
        if self.history.present.tick < self.goal {
            self.step();
            return true;
        }
        let Some(mut thumb) = self.thumb.take_if(|thumb| thumb.world.tick < thumb.goal) else {
            return false;
        };
        self.replay_a_tick(&mut thumb.world, thumb.goal);
        self.thumb = Some(thumb);
        true
    }

    /// Does a little towards filling the trace around the shown tick. Returns false once it is full.
    pub fn fill_trace(&mut self) -> bool {
        let (shown, present) = (self.shown().tick, self.history.present.tick);
        let keystates = &self.history.keystates;
        let Some(trace) = &mut self.trace else { return false };
        let Some(gap) = trace.nearest_gap(shown, keystates.exact_from()..present) else {
            return trace.sketch_one(keystates, shown);
        };
        let in_hand = trace.cursor.take();
        let mut world = self.best_start(in_hand, gap);
        self.replay_a_tick(&mut world, shown);
        if let Some(trace) = &mut self.trace {
            trace.cursor = Some(world);
        }
        true
    }

    fn replay_a_tick(&mut self, world: &mut World, thumb: Tick) {
        self.history.tracks.play(&mut self.stepper, &self.scenario, world);
        let (events, focus) = (self.stepper.events(), [self.history.present.tick, thumb]);
        self.history.keystates.cache(world, focus);
        if let Some(trace) = &mut self.trace {
            trace.note(&self.scenario, world, events, focus);
        }
    }
}
