//! One player's place in a history: their present, the tick that they preview, and caches for the
//! picture.

use super::portal_views::{PortalView, PortalViews, Source};
use super::{History, Trace};
use crate::sim::{Event, Stepper, Tick, World};

/// A world on its way to a tick.
#[derive(Clone)]
pub struct Cursor {
    pub world: World,
    pub goal: Tick,
}

pub struct Playhead {
    present: Cursor,
    preview: Option<Cursor>,
    /// The world that is being played on from the history's frontier.
    at_frontier: Option<World>,
    trace: Option<Trace>,
    portal_views: PortalViews,
    stepper: Stepper,
}

impl Cursor {
    /// A cursor that starts from the nearest keystate before `goal`.
    pub fn heading_for(history: &History, goal: Tick) -> Self {
        let goal = history.keystates.reachable(goal);
        Self { world: history.best_start(None, goal), goal }
    }

    pub fn backlog(&self) -> u32 {
        self.goal.since(self.world.tick)
    }

    fn outdate(&mut self, history: &History, changed: Tick) {
        if changed < self.world.tick {
            self.world = history.best_start(None, self.goal);
        }
    }
}

impl Playhead {
    pub fn new(present: Cursor) -> Self {
        Self {
            present,
            preview: None,
            at_frontier: None,
            trace: None,
            portal_views: PortalViews::default(),
            stepper: Stepper::default(),
        }
    }

    /// The present. The cursor's world is earlier than its goal while the present is being
    /// resimulated.
    pub fn present(&self) -> &Cursor {
        &self.present
    }

    /// The previewed world if there is one, or else the present.
    pub fn shown(&self) -> &World {
        &self.preview.as_ref().unwrap_or(&self.present).world
    }

    /// The tick being previewed, or else the present.
    pub fn thumb(&self) -> Tick {
        self.preview.as_ref().unwrap_or(&self.present).goal
    }

    /// How many ticks must be resimulated before the present and the preview are exact.
    pub fn backlog(&self) -> u32 {
        self.present.backlog() + self.preview.as_ref().map_or(0, Cursor::backlog)
    }

    /// Goes back to before an edit, from where [`Self::work`] catches up.
    pub fn outdate(&mut self, history: &History, changed: Tick) {
        self.portal_views.outdate(changed, self.present.world.tick);
        self.at_frontier = None;
        self.present.outdate(history, changed);
        if let Some(preview) = &mut self.preview {
            preview.outdate(history, changed);
        }
        if let Some(trace) = &mut self.trace {
            trace.cut_at(changed);
        }
    }

    /// Makes a tick the present, whether it is earlier or later.
    pub fn travel(&mut self, history: &History, tick: Tick) {
        self.preview(history, tick);
        let arrived = self.preview.take().expect("it has just been opened");
        self.portal_views.outdate(arrived.goal, self.present.world.tick);
        if let Some(trace) = &mut self.trace {
            trace.cut_at(arrived.goal);
        }
        self.present = arrived;
    }

    /// Adopts a present that was simulated elsewhere, from the same history.
    pub fn jump_to(&mut self, present: Cursor) {
        self.present = present;
    }

    /// Previews another tick, without changing the present or the history.
    pub fn preview(&mut self, history: &History, tick: Tick) {
        let goal = history.keystates.reachable(tick);
        let previewed = self.preview.take().map(|preview| preview.world);
        let previewed = previewed.filter(|world| world.tick <= goal);
        let present = &self.present.world;
        let is_nearer = present.tick <= goal
            && previewed.as_ref().is_none_or(|world| world.tick < present.tick);
        let in_hand = if is_nearer { Some(present.clone()) } else { previewed };
        self.preview = Some(Cursor { world: history.best_start(in_hand, goal), goal });
    }

    pub fn close_preview(&mut self) {
        self.preview = None;
    }

    /// Plays the present's next tick, and returns what happened in it.
    pub fn step(&mut self, history: &mut History) -> &[Event] {
        let next = self.present.world.tick + 1;
        let focus = [next, self.preview.as_ref().map_or(next, |preview| preview.goal)];
        let Self { present, trace, stepper, .. } = self;
        play(history, stepper, trace.as_mut(), &mut present.world, focus);
        present.goal = present.goal.max(next);
        stepper.events()
    }

    /// Resimulates one tick of the backlog. Returns false if there was none.
    pub fn work(&mut self, history: &mut History) -> bool {
        if self.present.backlog() > 0 {
            self.step(history);
            return true;
        }
        let Some(preview) = self.preview.as_mut().filter(|preview| preview.backlog() > 0) else {
            return false;
        };
        let focus = [self.present.goal, preview.goal];
        play(history, &mut self.stepper, self.trace.as_mut(), &mut preview.world, focus);
        true
    }

    /// Resimulates the present's whole backlog.
    pub fn settle_present(&mut self, history: &mut History) {
        while self.present.backlog() > 0 {
            self.step(history);
        }
    }

    /// Plays one tick towards moving the history's frontier to `until`, so that the journal knows
    /// what lies ahead. Returns false if the frontier is there already.
    pub fn advance_frontier(&mut self, history: &mut History, until: Tick) -> bool {
        if history.frontier() >= until {
            return false;
        }
        let focus = [self.present.goal, self.thumb()];
        let mut world = history.best_start(self.at_frontier.take(), history.frontier());
        history.play(&mut self.stepper, &mut world, focus);
        self.at_frontier = Some(world);
        true
    }

    pub fn trace(&self) -> Option<&Trace> {
        self.trace.as_ref()
    }

    /// Does one step towards filling the [`Trace`] around the shown tick. Only rendering needs a
    /// trace, so none is kept until the first call. Returns false once the trace is full.
    pub fn fill_trace(&mut self, history: &mut History) -> bool {
        let focus @ [present, shown] = [self.present.world.tick, self.shown().tick];
        let until = present.max(shown);
        let trace = self.trace.get_or_insert_default();
        let Some(gap) = trace.nearest_gap(shown, history.keystates.exact_from()..until) else {
            return trace.sketch_one(&history.keystates, shown, until);
        };
        let mut world = history.best_start(trace.cursor.take(), gap);
        play(history, &mut self.stepper, Some(trace), &mut world, focus);
        trace.cursor = Some(world);
        true
    }

    /// Keeps a portal view for each of these offsets in ticks from the shown tick, and drops the
    /// others. Earlier entries are filled first.
    pub fn want_portal_views(&mut self, shifts: impl IntoIterator<Item = i32>) {
        self.portal_views.want(shifts);
    }

    /// The portal view with this shift, or `None` until it has first been simulated.
    pub fn portal_view(&self, shift: i32) -> Option<&PortalView> {
        self.portal_views.get(shift)
    }

    /// Plays one tick towards the wanted portal views. Returns false if all are up to date.
    pub fn fill_portal_views(&mut self, history: &History) -> bool {
        let shown = self.shown().tick;
        let Self { present, trace, stepper, portal_views, .. } = self;
        let source = Source { history, present: &present.world, trace: trace.as_ref(), stepper };
        portal_views.fill(source, shown)
    }
}

fn play(
    history: &mut History,
    stepper: &mut Stepper,
    trace: Option<&mut Trace>,
    world: &mut World,
    focus: [Tick; 2],
) {
    history.play(stepper, world, focus);
    if let Some(trace) = trace {
        trace.note(&history.scenario, world, stepper.events(), focus);
    }
}
