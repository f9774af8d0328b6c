//! The worlds that wormholes show: the current records, played to a tick other than the shown one.
//! Beyond the present that is the future as it will be if nobody touches anything.
//!
//! Portal views are only a cache for rendering. They read the history, and never write to it.

use super::{History, Trace};
use crate::sim::{Event, Stepper, TICKS_PER_SECOND, Tick, World};

/// A view that is further behind than this starts again from a keystate.
const CATCH_UP_TICKS: u32 = TICKS_PER_SECOND;
/// A pilot changes the future with every tick. A view renewed more often than this would flicker.
const REST_TICKS: u32 = TICKS_PER_SECOND / 3;
/// A view keeps this much of the journal, since no wreck leaves a mark for longer.
const JOURNAL_TICKS: u32 = 100 * TICKS_PER_SECOND;

/// A world at another time, with what a picture needs of the time before it.
pub struct PortalView {
    pub world: World,
    /// The world one tick earlier, once the view has been stepped.
    pub before: Option<World>,
    pub trace: Trace,
    pub journal: Vec<Event>,
    /// Set when the records have changed under the view, which is rebuilt once the present reaches
    /// this tick.
    expires: Option<Tick>,
}

/// The views for one time shift, shared by all the entrances with that shift.
struct Portal {
    shift: i32,
    /// The view on screen, which stays there even when stale until `next` has caught up.
    shown: Option<PortalView>,
    next: Option<PortalView>,
}

#[derive(Default)]
pub(super) struct PortalViews(Vec<Portal>);

/// What a portal view is made from.
pub(super) struct Source<'a> {
    pub history: &'a History,
    pub present: &'a World,
    pub trace: Option<&'a Trace>,
    pub stepper: &'a mut Stepper,
}

impl Source<'_> {
    /// The latest tick up to `goal` whose world and trace are known.
    fn known_before(&self, goal: Tick) -> Tick {
        if goal < self.present.tick {
            self.history.keystates.floor(goal)
        } else {
            self.present.tick
        }
    }

    fn begin(&self, goal: Tick) -> PortalView {
        let tick = self.known_before(goal);
        let journal = self.history.journal_before(tick);
        let too_old = self.history.journal_before(tick - JOURNAL_TICKS).len();
        PortalView {
            world: self.history.best_start(Some(self.present.clone()), tick),
            before: None,
            trace: self.trace.map(|trace| trace.up_to(tick)).unwrap_or_default(),
            journal: journal[too_old..].to_vec(),
            expires: None,
        }
    }

    fn step(&mut self, view: &mut PortalView, goal: Tick) {
        let PortalView { world, before, trace, journal, .. } = view;
        let History { scenario, tracks, .. } = self.history;
        *before = (world.tick + 1 == goal).then(|| world.clone());
        tracks.play(self.stepper, scenario, world);
        let events = self.stepper.events();
        trace.note(scenario, world, events, [world.tick; 2]);
        journal.extend(events.iter().filter(|event| event.what.is_lasting()));
    }
}

impl Portal {
    /// Steps the shown view by one tick, if it is a little behind.
    fn keep_up(&mut self, source: &mut Source, goal: Tick) -> bool {
        let lags =
            |view: &&mut PortalView| (1..=CATCH_UP_TICKS).contains(&goal.since(view.world.tick));
        self.shown.as_mut().filter(lags).map(|view| source.step(view, goal)).is_some()
    }

    /// Steps the view that will replace the shown one, if a replacement is needed.
    fn renew(&mut self, source: &mut Source, goal: Tick) -> bool {
        let present = source.present.tick;
        let is_right = |view: &PortalView| {
            view.world.tick == goal && view.expires.is_none_or(|tick| present < tick)
        };
        if self.shown.as_ref().is_some_and(is_right) {
            self.next = None;
            return false;
        }
        let on_the_way = source.known_before(goal)..=goal;
        let in_hand = self.next.take().filter(|view| on_the_way.contains(&view.world.tick));
        let mut next = in_hand.unwrap_or_else(|| source.begin(goal));
        if next.world.tick < goal {
            source.step(&mut next, goal);
        }
        let place = if next.world.tick == goal { &mut self.shown } else { &mut self.next };
        *place = Some(next);
        true
    }
}

impl PortalViews {
    pub fn want(&mut self, shifts: impl IntoIterator<Item = i32>) {
        let mut old = std::mem::take(&mut self.0);
        for shift in shifts {
            if self.0.iter().all(|portal| portal.shift != shift) {
                let place = old.iter().position(|portal| portal.shift == shift);
                let kept = place.map(|place| old.swap_remove(place));
                self.0.push(kept.unwrap_or(Portal { shift, shown: None, next: None }));
            }
        }
    }

    pub fn get(&self, shift: i32) -> Option<&PortalView> {
        self.0.iter().find(|portal| portal.shift == shift)?.shown.as_ref()
    }

    pub fn fill(&mut self, mut source: Source, shown: Tick) -> bool {
        let keystates = &source.history.keystates;
        let goal = |portal: &Portal| {
            let tick = Tick(shown.0.saturating_add_signed(portal.shift)).min(Tick::LAST);
            keystates.reachable(tick)
        };
        self.0.iter_mut().any(|portal| portal.keep_up(&mut source, goal(portal)))
            || self.0.iter_mut().any(|portal| portal.renew(&mut source, goal(portal)))
    }

    /// Marks as stale the views later than `changed`, the first tick whose input has changed.
    pub fn outdate(&mut self, changed: Tick, present: Tick) {
        let due = if changed < present { Tick::START } else { present + REST_TICKS };
        let views =
            self.0.iter_mut().flat_map(|portal| portal.shown.iter_mut().chain(&mut portal.next));
        for view in views.filter(|view| view.world.tick > changed) {
            view.expires = Some(view.expires.map_or(due, |tick| tick.min(due)));
        }
    }
}
