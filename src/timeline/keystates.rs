//! Stored worlds: a bounded, evenly thinned set for the whole past, in zstd blocks, and a dense
//! window around the present and the thumb, which is short-lived and so not worth packing.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::sim::{Scenario, TICKS_PER_SECOND, Tick, World};

const BLOCK_KEYSTATES: usize = 8;
/// This level only finds repeats. Entropy coding of noisy floats would take most of the time and
/// save little.
const ZSTD_LEVEL: i32 = -1;
/// How far the dense window reaches either side of the present and the thumb.
pub const WINDOW_TICKS: u32 = 30 * TICKS_PER_SECOND;

#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// Ticks between keystates, before any thinning.
    pub every: u32,
    /// The most keystates that are kept for the whole past.
    pub count: usize,
    /// The memory ceiling, shared with the journal. The dense window gets a quarter of what the
    /// journal leaves.
    pub bytes: usize,
}

impl Default for Budget {
    fn default() -> Self {
        // The count allows a keystate every 4 s for an hour. More would cost memory and repacking.
        Self { every: 30, count: 912, bytes: 64 << 20 }
    }
}

impl Budget {
    /// A larger battle's ticks cost more, so it spends memory on keeping its keystates closer together.
    pub fn for_battle(scenario: &Scenario) -> Self {
        let (usual, scale) = (Self::default(), (scenario.units.len() / 50).clamp(1, 4));
        Self { count: usual.count * scale, bytes: usual.bytes * scale, ..usual }
    }
}

type Loose = (Tick, Vec<u8>);

/// Neighbouring keystates in one zstd frame.
struct Block {
    /// Each keystate's tick, and where it ends in the unpacked frame.
    index: Vec<(Tick, usize)>,
    frame: Box<[u8]>,
}

impl Block {
    fn pack(keystates: &[Loose]) -> Arc<Self> {
        let mut index = Vec::with_capacity(keystates.len());
        let mut joined = Vec::new();
        for (tick, bytes) in keystates {
            joined.extend_from_slice(bytes);
            index.push((*tick, joined.len()));
        }
        let frame = zstd::bulk::compress(&joined, ZSTD_LEVEL).expect("packing cannot fail");
        // The frame is copied so that the buffer reserved for the worst case is freed whole.
        Arc::new(Self { index, frame: frame.as_slice().into() })
    }

    fn unpack(&self) -> Vec<Loose> {
        let length = self.index.last().map_or(0, |&(_, end)| end);
        let joined = zstd::bulk::decompress(&self.frame, length).expect("we packed this frame");
        let starts = std::iter::once(0).chain(self.index.iter().map(|&(_, end)| end));
        starts
            .zip(&self.index)
            .map(|(start, &(tick, end))| (tick, joined[start..end].to_vec()))
            .collect()
    }

    fn ticks(&self) -> impl DoubleEndedIterator<Item = Tick> {
        self.index.iter().map(|&(tick, _)| tick)
    }
}

#[derive(Clone)]
pub struct Keystates {
    budget: Budget,
    /// Only keystates at multiples of this many ticks survive thinning. The stride doubles as the
    /// past grows.
    stride: u32,
    /// Keystates up to here were played under other rules and cannot be made again. They are
    /// anchors, never thinned, and nothing between them can be reached.
    exact_from: Tick,
    journal_bytes: usize,
    blocks: Vec<Arc<Block>>,
    /// The newest kept keystates, which are not packed until they fill a block.
    open: Vec<Loose>,
    dense: BTreeMap<Tick, World>,
}

impl Keystates {
    /// An empty store. The first world kept must be tick 0.
    pub fn new(budget: Budget) -> Self {
        Self {
            budget,
            stride: budget.every,
            exact_from: Tick::START,
            journal_bytes: 0,
            blocks: Vec::new(),
            open: Vec::new(),
            dense: BTreeMap::new(),
        }
    }

    /// Makes anchors of all keystates up to this tick.
    pub fn anchored_until(self, exact_from: Tick) -> Self {
        Self { exact_from, ..self }
    }

    pub fn exact_from(&self) -> Tick {
        self.exact_from
    }

    /// The ticks kept for the whole past, in order.
    pub fn kept(&self) -> impl Iterator<Item = Tick> {
        self.blocks.iter().flat_map(|block| block.ticks()).chain(self.open.iter().map(|k| k.0))
    }

    fn kept_count(&self) -> usize {
        self.blocks.iter().map(|block| block.index.len()).sum::<usize>() + self.open.len()
    }

    fn kept_bytes(&self) -> usize {
        let packed = self.blocks.iter().map(|block| block.frame.len() + size_of_val(&*block.index));
        packed.chain(self.open.iter().map(|(_, bytes)| bytes.capacity())).sum()
    }

    fn dense_bytes(&self) -> usize {
        self.dense.values().map(World::memory_bytes).sum()
    }

    /// How many keystates lie at or before a tick.
    pub fn count_until(&self, tick: Tick) -> usize {
        self.kept().take_while(|&kept| kept <= tick).count() + self.dense.range(..=tick).count()
    }

    /// The size of the keystates at or before a tick. A block that straddles the tick counts whole.
    pub fn bytes_until(&self, tick: Tick) -> usize {
        let packed = self.blocks.iter().filter(|block| block.index[0].0 <= tick);
        let packed = packed.map(|block| block.frame.len() + size_of_val(&*block.index));
        let open = self.open.iter().filter(|(kept, _)| *kept <= tick);
        let dense = self.dense.range(..=tick).map(|(_, world)| world.memory_bytes());
        packed.chain(open.map(|(_, bytes)| bytes.capacity())).chain(dense).sum()
    }

    pub fn bytes(&self) -> usize {
        self.kept_bytes() + self.dense_bytes()
    }

    fn block_at(&self, tick: Tick) -> Option<&Block> {
        let after = self.blocks.partition_point(|block| block.index[0].0 <= tick);
        self.blocks[..after].last().map(|block| &**block)
    }

    /// The latest keystate at or before `tick`.
    pub fn floor(&self, tick: Tick) -> Tick {
        let packed = self.block_at(tick).and_then(|block| block.ticks().rfind(|&t| t <= tick));
        let open = self.open.iter().map(|k| k.0).rfind(|&t| t <= tick);
        let dense = self.dense.range(..=tick).next_back().map(|(&t, _)| t);
        packed.max(open).max(dense).expect("tick 0 is pinned")
    }

    /// `tick` itself, or in an anchored past the anchor before it.
    pub fn reachable(&self, tick: Tick) -> Tick {
        if tick < self.exact_from { self.floor(tick) } else { tick }
    }

    /// Decodes the keystate at exactly this tick, which must exist.
    pub fn restore(&self, tick: Tick) -> World {
        let find =
            |keystates: &[Loose]| keystates.iter().find(|k| k.0 == tick).map(|k| decode(&k.1));
        (self.dense.get(&tick).cloned())
            .or_else(|| find(&self.open))
            .or_else(|| find(&self.block_at(tick)?.unpack()))
            .expect("there is a keystate at this tick")
    }

    pub fn leave_room_for(&mut self, journal_bytes: usize) {
        self.journal_bytes = journal_bytes;
    }

    /// The bytes available for keystates. However long the journal grows, enough is left to keep
    /// seeking quick.
    fn room(&self) -> usize {
        self.budget.bytes.saturating_sub(self.journal_bytes).max(self.budget.bytes / 8)
    }

    /// Call this with every world that is later than all the rest. `focus` is the present and the
    /// thumb.
    pub fn offer(&mut self, world: &World, focus: [Tick; 2]) {
        if world.tick.0.is_multiple_of(self.stride) {
            self.keep(world);
        } else {
            self.cache(world, focus);
        }
    }

    /// Keeps a world that is later than all the rest.
    pub fn keep(&mut self, world: &World) {
        self.open.push((world.tick, world.to_bytes()));
        let waiting: usize = self.open.iter().map(|(_, bytes)| bytes.len()).sum();
        if self.open.len() == BLOCK_KEYSTATES || waiting > self.budget.bytes / 32 {
            self.blocks.push(Block::pack(&self.open));
            self.open.clear();
        }
        while (self.kept_count() > self.budget.count || self.kept_bytes() > self.room() / 4 * 3)
            && self.thin(world.tick)
        {}
    }

    /// Thins the oldest two blocks that need it, so that no call repacks the whole past. Returns
    /// false when only tick 0 and the anchors are left.
    fn thin(&mut self, latest: Tick) -> bool {
        let (stride, anchors) = (self.stride, self.exact_from);
        let stays = |tick: Tick| tick.0.is_multiple_of(stride) || tick <= anchors;
        if let Some(first) = self.blocks.iter().position(|block| !block.ticks().all(stays)) {
            let pair = first..(first + 2).min(self.blocks.len());
            let unpacked = self.blocks[pair.clone()].iter().flat_map(|block| block.unpack());
            let survivors: Vec<_> = unpacked.filter(|k| stays(k.0)).collect();
            self.blocks.splice(pair, survivors.chunks(BLOCK_KEYSTATES).map(Block::pack));
        } else if !self.open.iter().all(|k| stays(k.0)) {
            self.open.retain(|k| stays(k.0));
        } else if stride <= latest.0 {
            self.stride *= 2;
        } else {
            return false;
        }
        true
    }

    /// Adds a world to the dense window, if it falls on a keystate's tick.
    pub fn cache(&mut self, world: &World, focus: [Tick; 2]) {
        if !world.tick.0.is_multiple_of(self.budget.every) || self.floor(world.tick) == world.tick {
            return;
        }
        let distance = |tick: Tick| focus.map(|f| f.0.abs_diff(tick.0)).into_iter().min();
        self.dense.insert(world.tick, world.clone());
        self.dense.retain(|&tick, _| distance(tick) <= Some(WINDOW_TICKS));
        while self.dense_bytes() > self.room() / 4
            && let Some(furthest) = self.dense.keys().copied().max_by_key(|&tick| distance(tick))
        {
            self.dense.remove(&furthest);
        }
    }

    pub fn cut_after(&mut self, tick: Tick) {
        self.dense.split_off(&(tick + 1));
        let whole = self.blocks.partition_point(|block| block.ticks().all(|t| t <= tick));
        if let Some(split) = self.blocks.drain(whole..).next() {
            self.open = split.unpack();
        }
        self.open.retain(|k| k.0 <= tick);
        self.exact_from = self.exact_from.min(tick);
        // A shorter past can afford denser keystates, and thinning widens the stride again if need
        // be.
        self.stride = self.budget.every;
    }

    /// The same past without its dense window, to be put aside.
    pub fn sparse(&self) -> Self {
        Self {
            dense: BTreeMap::new(),
            blocks: self.blocks.clone(),
            open: self.open.clone(),
            ..*self
        }
    }
}

fn decode(bytes: &[u8]) -> World {
    postcard::from_bytes(bytes).expect("we encoded this world")
}
