//! What a picture needs of the time around the shown tick: events, motion and missiles' exhaust.
//! It is only a cache. Whichever world passes through a tick first fills it in.

use std::collections::BTreeMap;
use std::ops::Range;

use glam::Vec3;

use super::Keystates;
use super::keystates::WINDOW_TICKS;
use crate::sim::{Event, Scenario, Tick, UnitId, World};

const BAR_TICKS: u32 = 30;
const FRAME_TICKS: u32 = 10;
/// Beyond the window, motion is sketched from keystates this far apart, for this many of them.
const SKETCH_TICKS: u32 = 120;
const SKETCHES: u32 = 60;

/// Where every unit was at one tick.
#[derive(Clone)]
pub struct Frame {
    pub tick: Tick,
    spots: Vec<Option<Spot>>,
}

#[derive(Clone, Copy)]
pub struct Spot {
    pub position: Vec3,
    pub heading: f32,
}

impl Frame {
    fn of(world: &World) -> Self {
        let spots = (world.units.iter()).map(|unit| {
            unit.is_alive().then_some(Spot { position: unit.position, heading: unit.heading })
        });
        Self { tick: world.tick, spots: spots.collect() }
    }

    /// `None` if it was destroyed.
    pub fn spot(&self, unit: UnitId) -> Option<Spot> {
        self.spots[unit.slot()]
    }
}

/// Where a missile was at one tick.
#[derive(Clone, Copy)]
pub struct Exhaust {
    pub tick: Tick,
    pub position: Vec3,
    pub velocity: Vec3,
}

/// Half a second of the trace, filled from its start.
#[derive(Clone, Default)]
struct Bar {
    filled: u32,
    events: Vec<Event>,
    frames: Vec<Frame>,
    exhaust: Vec<Exhaust>,
}

#[derive(Default)]
pub struct Trace {
    bars: BTreeMap<u32, Bar>,
    sketches: BTreeMap<Tick, Frame>,
    /// The world that is being stepped to fill gaps.
    pub(super) cursor: Option<World>,
}

impl Trace {
    fn bars(&self, ticks: &Range<Tick>) -> impl Iterator<Item = &Bar> + use<'_> {
        let bars = ticks.start.0 / BAR_TICKS..=ticks.end.max(ticks.start).0 / BAR_TICKS;
        self.bars.range(bars).map(|(_, bar)| bar)
    }

    pub fn events(&self, ticks: Range<Tick>) -> impl Iterator<Item = &Event> {
        self.bars(&ticks).flat_map(|bar| &bar.events).filter(move |e| ticks.contains(&e.tick))
    }

    pub fn exhaust(&self, ticks: Range<Tick>) -> impl Iterator<Item = &Exhaust> {
        self.bars(&ticks).flat_map(|bar| &bar.exhaust).filter(move |e| ticks.contains(&e.tick))
    }

    pub fn frames(&self, ticks: Range<Tick>) -> impl Iterator<Item = &Frame> {
        let earlier = ticks.start - 1..ticks.end;
        self.bars(&earlier).flat_map(|bar| &bar.frames).filter(move |f| ticks.contains(&f.tick))
    }

    /// Smooth frames near `shown` and coarse ones further off, in order.
    pub fn motion(&self, shown: Tick) -> impl Iterator<Item = &Frame> {
        let smooth = shown - WINDOW_TICKS..shown + WINDOW_TICKS;
        let sketched = |ticks: Range<Tick>| self.sketches.range(ticks).map(|(_, frame)| frame);
        (sketched(Tick::START..smooth.start).chain(self.frames(smooth.clone())))
            .chain(sketched(smooth.end..smooth.end + SKETCH_TICKS * SKETCHES))
    }

    /// Is shown each world just after it has been stepped.
    pub fn note(&mut self, scenario: &Scenario, world: &World, events: &[Event], focus: [Tick; 2]) {
        let played = world.tick.0 - 1;
        let (number, offset) = (played / BAR_TICKS, played % BAR_TICKS);
        if offset == 0 {
            let near = |bar: u32, tick: &Tick| {
                (bar * BAR_TICKS).abs_diff(tick.0) <= WINDOW_TICKS + 2 * BAR_TICKS
            };
            self.bars.retain(|&bar, _| focus.iter().any(|tick| near(bar, tick)));
        }
        let bar = self.bars.entry(number).or_default();
        if bar.filled != offset {
            return;
        }
        bar.filled += 1;
        bar.events.extend_from_slice(events);
        if world.tick.0.is_multiple_of(FRAME_TICKS) {
            bar.frames.push(Frame::of(world));
        }
        let missiles =
            (world.projectiles.iter()).filter(|shot| scenario.weapon(shot.weapon).has_motor());
        bar.exhaust.extend(missiles.map(|shot| Exhaust {
            tick: world.tick,
            position: shot.position,
            velocity: shot.velocity,
        }));
    }

    /// A copy of the window before `tick`, for a world that plays on from there.
    pub(super) fn up_to(&self, tick: Tick) -> Self {
        let bars = self.bars.range((tick - WINDOW_TICKS).0 / BAR_TICKS..=tick.0 / BAR_TICKS);
        Self { bars: bars.map(|(&n, bar)| (n, bar.clone())).collect(), ..Self::default() }
    }

    /// Forgets the playing of `tick` and everything after.
    pub(super) fn cut_at(&mut self, tick: Tick) {
        self.bars.split_off(&(tick.0 / BAR_TICKS + 1));
        if let Some(bar) = self.bars.get_mut(&(tick.0 / BAR_TICKS)) {
            bar.filled = bar.filled.min(tick.0 % BAR_TICKS);
            bar.events.retain(|event| event.tick < tick);
            bar.frames.retain(|frame| frame.tick <= tick);
            bar.exhaust.retain(|exhaust| exhaust.tick <= tick);
        }
        self.sketches.split_off(&(tick + 1));
        self.cursor = None;
    }

    /// The next tick to play to fill the window around `shown`. The last few seconds come first,
    /// since their smoke is in the picture.
    pub(super) fn nearest_gap(&self, shown: Tick, known: Range<Tick>) -> Option<Tick> {
        let first_gap = |from: Tick, to: Tick| {
            let (from, to) =
                (from.0.max(known.start.0.next_multiple_of(BAR_TICKS)), to.min(known.end));
            (from / BAR_TICKS..to.0.div_ceil(BAR_TICKS)).find_map(|number| {
                let filled = self.bars.get(&number).map_or(0, |bar| bar.filled);
                Some(Tick(number * BAR_TICKS + filled))
                    .filter(|&gap| filled < BAR_TICKS && gap < to)
            })
        };
        first_gap(shown - WINDOW_TICKS / 6, shown)
            .or_else(|| first_gap(shown - WINDOW_TICKS, shown + WINDOW_TICKS))
    }

    /// Sketches one more keystate. Returns false if all near `shown` are done.
    pub(super) fn sketch_one(&mut self, keystates: &Keystates, shown: Tick) -> bool {
        let reach = SKETCH_TICKS * SKETCHES;
        let near = |tick: &Tick| tick.0.abs_diff(shown.0) <= reach;
        self.sketches.retain(|tick, _| near(tick));
        let mut wanted = keystates.kept().filter(|t| near(t) && t.0.is_multiple_of(SKETCH_TICKS));
        let Some(tick) = wanted.find(|tick| !self.sketches.contains_key(tick)) else {
            return false;
        };
        self.sketches.insert(tick, Frame::of(&keystates.restore(tick)));
        true
    }
}
