//! What is awake. Every write to a cell touches it, which wakes it and its neighbours for every
//! stage. A stage takes its awake cells, and itself wakes those that must be visited again.

use std::sync::atomic::{AtomicU64, Ordering};

use super::{Mask, Pos};

#[derive(Clone, Copy, Debug)]
pub enum Stage {
    Zones,
    Motion,
    Levelling,
    Hooks,
    Charge,
    Heat,
    Rules,
    Chemistry,
}

const STAGES: usize = Stage::Chemistry as usize + 1;

#[derive(Clone, Debug)]
pub struct Activity {
    pub touched: Mask,
    awake: [Mask; STAGES],
    grown: Mask,
    /// For each chunk, a number that changes whenever the chunk may have. No two worlds share one.
    versions: Vec<u64>,
    latest_version: u64,
    /// With this off every cell is visited in every tick, which must change nothing but the speed.
    pub sleep: bool,
}

impl Activity {
    pub fn new(width: usize, height: usize, sleep: bool) -> Self {
        let mask = || Mask::new(width, height);
        static WORLDS: AtomicU64 = AtomicU64::new(1);
        let latest_version = WORLDS.fetch_add(1, Ordering::Relaxed) << 40;
        Self {
            versions: vec![latest_version; mask().chunk_count()],
            latest_version,
            touched: mask(),
            awake: std::array::from_fn(|_| mask()),
            grown: mask(),
            sleep,
        }
    }

    #[inline]
    pub fn touch(&mut self, pos: Pos) {
        self.touched.add(pos);
    }

    /// Gives the chunk that holds `pos` a new version, and wakes nothing. `pos` must be in the world.
    #[inline]
    pub fn note_change(&mut self, pos: Pos) {
        self.latest_version += 1;
        self.versions[self.touched.chunk_of(pos)] = self.latest_version;
    }

    fn spread(&mut self) {
        if !self.touched.is_empty() {
            self.grown.add_grown(&self.touched);
            self.awake.iter_mut().for_each(|awake| awake.add_all(&self.grown));
            self.latest_version += 1;
            self.grown.live_chunks().for_each(|chunk| self.versions[chunk] = self.latest_version);
            self.touched.clear();
            self.grown.clear();
        }
    }

    /// The cells that `stage` will visit next, to add to.
    #[inline]
    pub fn next(&mut self, stage: Stage) -> &mut Mask {
        &mut self.awake[stage as usize]
    }

    /// Those of them that were known when any stage last began.
    #[inline]
    pub fn pending(&self, stage: Stage) -> &Mask {
        &self.awake[stage as usize]
    }

    /// The cells that `stage` would visit if it ran now.
    pub fn peek(&mut self, stage: Stage) -> &Mask {
        self.spread();
        &self.awake[stage as usize]
    }

    /// Moves the cells that `stage` must visit into `cells`, and puts them to sleep.
    pub fn take(&mut self, stage: Stage, cells: &mut Mask) {
        self.spread();
        cells.clear();
        std::mem::swap(cells, &mut self.awake[stage as usize]);
        if !self.sleep {
            cells.fill();
        }
        self.latest_version += 1;
        cells.live_chunks().for_each(|chunk| self.versions[chunk] = self.latest_version);
    }

    pub fn versions(&mut self) -> &[u64] {
        self.spread();
        &self.versions
    }

    /// Each chunk that some stage will visit, perhaps more than once.
    pub fn awake(&self) -> impl Iterator<Item = usize> {
        self.awake.iter().chain([&self.touched]).flat_map(Mask::live_chunks)
    }

    /// Puts to sleep the cells of a stage that has nothing to do with them.
    pub fn dismiss(&mut self, stage: Stage) {
        self.spread();
        self.next(stage).clear();
    }

    /// How many chunks have anything to do, or are live in `also`.
    pub fn awake_chunks(&mut self, also: Option<&Mask>) -> usize {
        self.spread();
        Mask::count_live(self.awake.iter().chain(also))
    }
}
