//! The worlds that wormholes show: the current records, played to a tick other than the shown one.
//! Beyond the present that is the future as it will be if nobody touches anything.
//!
//! They are only a cache for the picture. They read the history, and never write to it.

use super::{History, Timeline, Trace};
use crate::sim::{Event, Scenario, Stepper, TICKS_PER_SECOND, Tick, World};

/// A world that is further behind than this is found again, and not hurried through what it missed.
const CATCH_UP_TICKS: u32 = TICKS_PER_SECOND;
/// A pilot changes the future with every tick. Followed more often than this, it would only shiver.
const REST_TICKS: u32 = TICKS_PER_SECOND / 3;
/// No wreck leaves a mark for longer.
const JOURNAL_TICKS: u32 = 100 * TICKS_PER_SECOND;

/// A world at another time, with what a picture needs of the time before it.
pub struct PortalView {
    pub world: World,
    /// One tick earlier, once it has been stepped.
    pub before: Option<World>,
    pub trace: Trace,
    pub journal: Vec<Event>,
    /// If the records have changed under it: the present from which it is to be made again.
    expires: Option<Tick>,
}

/// All the entrances with the same shift share one.
struct Window {
    shift: i32,
    /// It stays in the picture, right or not, until the next has caught up.
    shown: Option<PortalView>,
    next: Option<PortalView>,
}

#[derive(Default)]
pub(super) struct PortalViews(Vec<Window>);

/// What a portal view is made from.
struct Source<'a> {
    scenario: &'a Scenario,
    history: &'a History,
    trace: Option<&'a Trace>,
    stepper: &'a mut Stepper,
}

impl Source<'_> {
    /// The latest tick up to `goal` whose world is known.
    fn known_before(&self, goal: Tick) -> Tick {
        let History { present, keystates, .. } = self.history;
        if goal < present.tick { keystates.floor(goal) } else { present.tick }
    }

    fn begin(&self, goal: Tick) -> PortalView {
        let (History { present, keystates, journal, .. }, tick) =
            (self.history, self.known_before(goal));
        let index = |tick| journal.partition_point(|event| event.tick < tick);
        PortalView {
            world: if tick == present.tick { present.clone() } else { keystates.restore(tick) },
            before: None,
            trace: self.trace.map(|trace| trace.up_to(tick)).unwrap_or_default(),
            journal: journal[index(tick - JOURNAL_TICKS)..index(tick)].to_vec(),
            expires: None,
        }
    }

    fn step(&mut self, portal_view: &mut PortalView, goal: Tick) {
        let PortalView { world, before, trace, journal, .. } = portal_view;
        *before = (world.tick + 1 == goal).then(|| world.clone());
        self.history.tracks.play(self.stepper, self.scenario, world);
        let events = self.stepper.events();
        trace.note(self.scenario, world, events, [world.tick; 2]);
        journal.extend(events.iter().filter(|event| event.what.is_lasting()));
    }
}

impl Window {
    /// Plays a tick for the world in the picture, if that is a little behind.
    fn keep_up(&mut self, source: &mut Source, goal: Tick) -> bool {
        let lags = |portal_view: &&mut PortalView| {
            (1..=CATCH_UP_TICKS).contains(&goal.since(portal_view.world.tick))
        };
        self.shown.as_mut().filter(lags).map(|portal_view| source.step(portal_view, goal)).is_some()
    }

    /// Plays a tick for the world that is to replace it, if one is needed.
    fn renew(&mut self, source: &mut Source, goal: Tick) -> bool {
        let present = source.history.present.tick;
        let is_right = |portal_view: &PortalView| {
            portal_view.world.tick == goal && portal_view.expires.is_none_or(|tick| present < tick)
        };
        if self.shown.as_ref().is_some_and(is_right) {
            self.next = None;
            return false;
        }
        let on_the_way = source.known_before(goal)..=goal;
        let in_hand =
            self.next.take().filter(|portal_view| on_the_way.contains(&portal_view.world.tick));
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
    /// The input of `changed` and of later ticks is no longer what it was.
    pub(super) fn outdate(&mut self, changed: Tick, present: Tick) {
        let due = if changed < present { Tick::START } else { present + REST_TICKS };
        let portal_views = self.0.iter_mut().flat_map(|it| it.shown.iter_mut().chain(&mut it.next));
        for portal_view in portal_views.filter(|portal_view| portal_view.world.tick > changed) {
            portal_view.expires = Some(portal_view.expires.map_or(due, |tick| tick.min(due)));
        }
    }
}

impl Timeline {
    /// Keeps portal views so many ticks from the shown one, and no others. The first matters most.
    pub fn want_portal_views(&mut self, shifts: impl IntoIterator<Item = i32>) {
        let (mut old, new) = (std::mem::take(&mut self.portal_views.0), &mut self.portal_views.0);
        for shift in shifts {
            if new.iter().all(|window| window.shift != shift) {
                let kept = old.iter().position(|it| it.shift == shift).map(|n| old.swap_remove(n));
                new.push(kept.unwrap_or(Window { shift, shown: None, next: None }));
            }
        }
    }

    /// `None` until it has first been found.
    pub fn portal_view(&self, shift: i32) -> Option<&PortalView> {
        self.portal_views.0.iter().find(|window| window.shift == shift)?.shown.as_ref()
    }

    /// Plays one tick towards the wanted portal views. Returns false if all are up to date.
    pub fn fill_portal_views(&mut self) -> bool {
        let now = self.shown().tick;
        let Self { scenario, history, trace, stepper, portal_views: PortalViews(windows), .. } =
            self;
        let goal = |window: &Window| {
            let tick = Tick(now.0.saturating_add_signed(window.shift)).min(Tick::LAST);
            history.keystates.reachable(tick)
        };
        let source = &mut Source { scenario, history, trace: trace.as_ref(), stepper };
        windows.iter_mut().any(|window| window.keep_up(source, goal(window)))
            || windows.iter_mut().any(|window| window.renew(source, goal(window)))
    }
}
