//! What a picture needs of the time around the shown tick: events, motion and missiles' exhaust.
//! The trace is only a cache. Whichever world passes through a tick first fills that tick in.

use std::collections::BTreeMap;
use std::ops::Range;

use glam::Vec3;

use super::Keystates;
use super::keystates::WINDOW_TICKS;
use crate::sim::{Event, Projectile, Scenario, Tick, UnitId, World};

const CHUNK_TICKS: u32 = 30;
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

    /// The unit's pose, or `None` if it was not alive at this tick.
    pub fn spot(&self, unit: UnitId) -> Option<Spot> {
        self.spots[unit.slot()]
    }
}

/// Where a missile was at one tick.
#[derive(Clone)]
pub struct Exhaust {
    pub tick: Tick,
    pub shot: Projectile,
}

/// Half a second of the trace, filled from its start.
#[derive(Clone, Default)]
struct Chunk {
    filled: u32,
    events: Vec<Event>,
    frames: Vec<Frame>,
    exhaust: Vec<Exhaust>,
}

#[derive(Default)]
pub struct Trace {
    chunks: BTreeMap<u32, Chunk>,
    sketches: BTreeMap<Tick, Frame>,
    /// The world that is being stepped to fill gaps.
    pub(super) cursor: Option<World>,
}

impl Trace {
    fn chunks(&self, ticks: &Range<Tick>) -> impl Iterator<Item = &Chunk> + use<'_> {
        let chunks = ticks.start.0 / CHUNK_TICKS..=ticks.end.max(ticks.start).0 / CHUNK_TICKS;
        self.chunks.range(chunks).map(|(_, chunk)| chunk)
    }

    pub fn events(&self, ticks: Range<Tick>) -> impl Iterator<Item = &Event> {
        self.chunks(&ticks).flat_map(|chunk| &chunk.events).filter(move |e| ticks.contains(&e.tick))
    }

    pub fn exhaust(&self, ticks: Range<Tick>) -> impl Iterator<Item = &Exhaust> {
        self.chunks(&ticks)
            .flat_map(|chunk| &chunk.exhaust)
            .filter(move |e| ticks.contains(&e.tick))
    }

    pub fn frames(&self, ticks: Range<Tick>) -> impl Iterator<Item = &Frame> {
        let earlier = ticks.start - 1..ticks.end;
        self.chunks(&earlier)
            .flat_map(|chunk| &chunk.frames)
            .filter(move |f| ticks.contains(&f.tick))
    }

    /// Smooth frames near `shown` and coarse ones further off, in order.
    pub fn motion(&self, shown: Tick) -> impl Iterator<Item = &Frame> {
        let smooth = shown - WINDOW_TICKS..shown + WINDOW_TICKS;
        let sketched = |ticks: Range<Tick>| self.sketches.range(ticks).map(|(_, frame)| frame);
        (sketched(Tick::START..smooth.start).chain(self.frames(smooth.clone())))
            .chain(sketched(smooth.end..smooth.end + SKETCH_TICKS * SKETCHES))
    }

    /// Call this with each world just after it has been stepped.
    pub fn note(&mut self, scenario: &Scenario, world: &World, events: &[Event], focus: [Tick; 2]) {
        let played = world.tick.0 - 1;
        let (number, offset) = (played / CHUNK_TICKS, played % CHUNK_TICKS);
        if offset == 0 {
            let near = |chunk: u32, tick: &Tick| {
                (chunk * CHUNK_TICKS).abs_diff(tick.0) <= WINDOW_TICKS + 2 * CHUNK_TICKS
            };
            self.chunks.retain(|&chunk, _| focus.iter().any(|tick| near(chunk, tick)));
        }
        let chunk = self.chunks.entry(number).or_default();
        if chunk.filled != offset {
            return;
        }
        chunk.filled += 1;
        chunk.events.extend_from_slice(events);
        if world.tick.0.is_multiple_of(FRAME_TICKS) {
            chunk.frames.push(Frame::of(world));
        }
        let missiles =
            (world.projectiles.iter()).filter(|shot| scenario.weapon(shot.weapon).has_motor());
        chunk.exhaust.extend(missiles.cloned().map(|shot| Exhaust { tick: world.tick, shot }));
    }

    /// A copy of the window before `tick`, for a world that plays on from there.
    pub(super) fn up_to(&self, tick: Tick) -> Self {
        let chunks =
            self.chunks.range((tick - WINDOW_TICKS).0 / CHUNK_TICKS..=tick.0 / CHUNK_TICKS);
        Self { chunks: chunks.map(|(&n, chunk)| (n, chunk.clone())).collect(), ..Self::default() }
    }

    /// Forgets the playing of `tick` and everything after.
    pub(super) fn cut_at(&mut self, tick: Tick) {
        self.chunks.split_off(&(tick.0 / CHUNK_TICKS + 1));
        if let Some(chunk) = self.chunks.get_mut(&(tick.0 / CHUNK_TICKS)) {
            chunk.filled = chunk.filled.min(tick.0 % CHUNK_TICKS);
            chunk.events.retain(|event| event.tick < tick);
            chunk.frames.retain(|frame| frame.tick <= tick);
            chunk.exhaust.retain(|exhaust| exhaust.tick <= tick);
        }
        self.sketches.split_off(&(tick + 1));
        self.cursor.take_if(|world| world.tick > tick);
    }

    /// The next tick to play to fill the window around `shown`. The last few seconds come first,
    /// since their smoke is in the picture.
    pub(super) fn nearest_gap(&self, shown: Tick, known: Range<Tick>) -> Option<Tick> {
        let first_gap = |from: Tick, to: Tick| {
            let from = from.0.max(known.start.0.next_multiple_of(CHUNK_TICKS));
            let to = to.min(known.end);
            (from / CHUNK_TICKS..to.0.div_ceil(CHUNK_TICKS)).find_map(|number| {
                let filled = self.chunks.get(&number).map_or(0, |chunk| chunk.filled);
                Some(Tick(number * CHUNK_TICKS + filled))
                    .filter(|&gap| filled < CHUNK_TICKS && gap < to)
            })
        };
        first_gap(shown - WINDOW_TICKS / 6, shown)
            .or_else(|| first_gap(shown - WINDOW_TICKS, shown + WINDOW_TICKS))
    }

    /// Sketches one more keystate, no later than `until`. Returns false if all near `shown` are
    /// done.
    pub(super) fn sketch_one(&mut self, keystates: &Keystates, shown: Tick, until: Tick) -> bool {
        let reach = SKETCH_TICKS * SKETCHES;
        let near = |tick: &Tick| tick.0.abs_diff(shown.0) <= reach && *tick <= until;
        self.sketches.retain(|tick, _| near(tick));
        let mut wanted = keystates.kept().filter(|t| near(t) && t.0.is_multiple_of(SKETCH_TICKS));
        let Some(tick) = wanted.find(|tick| !self.sketches.contains_key(tick)) else {
            return false;
        };
        self.sketches.insert(tick, Frame::of(&keystates.restore(tick)));
        true
    }
}
