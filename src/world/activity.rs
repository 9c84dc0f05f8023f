//! Sleep: which cells each stage must visit.
//!
//! A cell is *awake* for a stage if that stage will visit it. Every write to a cell *touches* it. Before a stage
//! runs, the touches are *spread*: each touched cell and its eight neighbours wake, for every stage. The stage then
//! takes its awake cells, which puts them to sleep, and itself wakes those that it must visit again.

use std::sync::atomic::{AtomicU64, Ordering};

use super::{chunks::ChunkLayout, mask::Mask, pos::Pos, shapes::Rect};

/// A part of a tick that has awake cells of its own.
#[derive(Clone, Copy, Debug)]
pub enum Stage {
    Zones,
    Motion,
    Levelling,
    Hooks,
    Charge,
    Convection,
    Heat,
    Rules,
    Chemistry,
    /// It comes last, so that a world in which no solid moves can leave it out. See [`Activity::set_has_bodies`].
    Bodies,
}

const STAGES: usize = Stage::Bodies as usize + 1;
/// The low bits of a chunk's version count changes, and the rest tell which world it is of.
const CHANGE_BITS: u32 = 40;

/// What is awake in a world, and which of its chunks have changed.
#[derive(Clone, Debug)]
pub struct Activity {
    /// The cells that have been written since touches were last spread.
    pub touched: Mask,
    awake: [Mask; STAGES],
    /// Room for the touched cells and their neighbours. It is empty except while they are spread.
    grown: Mask,
    /// For each chunk, a number that changes whenever the chunk may have. No two worlds share one.
    versions: Vec<u64>,
    latest_version: u64,
    /// Whether resting cells are skipped. If not, every stage visits every cell.
    can_sleep: bool,
    /// Whether touches wake cells for [`Stage::Bodies`].
    has_bodies: bool,
}

impl Activity {
    /// Makes the books of a world in which everything sleeps.
    pub fn new(layout: ChunkLayout, can_sleep: bool) -> Self {
        static WORLDS_MADE: AtomicU64 = AtomicU64::new(1);
        let latest_version = WORLDS_MADE.fetch_add(1, Ordering::Relaxed) << CHANGE_BITS;
        Self {
            versions: vec![latest_version; layout.count()],
            latest_version,
            touched: Mask::new(layout),
            awake: std::array::from_fn(|_| Mask::new(layout)),
            grown: Mask::new(layout),
            can_sleep,
            has_bodies: false,
        }
    }

    /// Starts or stops waking cells for [`Stage::Bodies`]. On starting it wakes them all, as it has missed touches.
    pub fn set_has_bodies(&mut self, has_bodies: bool) {
        if has_bodies && !self.has_bodies {
            self.next(Stage::Bodies).fill();
        } else if !has_bodies && self.has_bodies {
            self.next(Stage::Bodies).clear();
        }
        self.has_bodies = has_bodies;
    }

    /// A number that no other `Activity` made in this process has.
    pub(super) fn identity(&self) -> u64 {
        self.latest_version >> CHANGE_BITS
    }

    /// Notes that a cell has been written.
    #[inline]
    pub fn touch(&mut self, pos: Pos) {
        self.touched.add(pos);
    }

    /// Wakes the whole world.
    pub fn touch_all(&mut self) {
        self.touched.fill();
    }

    /// Gives the chunk that holds `pos` a new version, and wakes nothing. `pos` must be in the world.
    #[inline]
    pub fn note_change(&mut self, pos: Pos) {
        self.latest_version += 1;
        self.versions[self.touched.layout().chunk_of(pos)] = self.latest_version;
    }

    /// Wakes the touched cells and their neighbours for every stage. When this is done makes no difference to the
    /// simulation, because every stage does it before it runs.
    pub fn spread(&mut self) {
        if self.touched.is_empty() {
            return;
        }
        self.grown.add_grown(&self.touched);
        let stages = if self.has_bodies { STAGES } else { Stage::Bodies as usize };
        for awake in &mut self.awake[..stages] {
            awake.add_all(&self.grown);
        }
        self.latest_version += 1;
        for chunk in self.grown.live_chunks() {
            self.versions[chunk] = self.latest_version;
        }
        self.touched.clear();
        self.grown.clear();
    }

    /// The cells that `stage` will visit next, to add to.
    #[inline]
    pub fn next(&mut self, stage: Stage) -> &mut Mask {
        &mut self.awake[stage as usize]
    }

    /// The cells that `stage` will visit next, leaving out those that touches have yet to wake.
    #[inline]
    pub fn pending(&self, stage: Stage) -> &Mask {
        &self.awake[stage as usize]
    }

    /// The cells that `stage` would visit if it ran now.
    pub fn peek(&mut self, stage: Stage) -> &Mask {
        self.spread();
        &self.awake[stage as usize]
    }

    /// Moves the cells that `stage` must visit into `cells`, and puts them to sleep. Their chunks get new versions,
    /// because a stage may change a cell's speed or flags without touching it.
    pub fn take(&mut self, stage: Stage, cells: &mut Mask) {
        self.spread();
        cells.clear();
        std::mem::swap(cells, &mut self.awake[stage as usize]);
        if !self.can_sleep {
            cells.fill();
        }
        self.latest_version += 1;
        for chunk in cells.live_chunks() {
            self.versions[chunk] = self.latest_version;
        }
    }

    /// Puts to sleep the cells of a stage that has nothing to do with them.
    pub fn dismiss(&mut self, stage: Stage) {
        self.spread();
        self.next(stage).clear();
    }

    /// For each chunk, a number that is the same only for as long as the chunk and the cells around it are.
    /// It is `None` beside a touch that has not been spread, and then the chunk must be taken to have changed.
    pub fn versions(&self) -> Vec<Option<u64>> {
        let layout = self.touched.layout();
        let mut versions: Vec<Option<u64>> = self.versions.iter().copied().map(Some).collect();
        for touched in self.touched.live_chunks() {
            for chunk in layout.chunks_in(layout.area_of(touched).grown(1)) {
                versions[chunk] = None;
            }
        }
        versions
    }

    /// The same numbers, which take no account of the touches that have not been spread.
    pub fn spread_versions(&self) -> &[u64] {
        &self.versions
    }

    /// A number that is the same only for as long as the cells of `area` are, if touches have been spread.
    pub fn latest_version_in(&self, area: Rect) -> u64 {
        self.touched.layout().chunks_in(area).map(|chunk| self.versions[chunk]).max().unwrap_or(0)
    }

    /// The chunks that some stage will visit. A chunk may be given more than once.
    pub fn awake_chunks(&self) -> impl Iterator<Item = usize> {
        self.awake.iter().chain([&self.touched]).flat_map(Mask::live_chunks)
    }

    /// Counts the chunks that some stage would visit if it ran now.
    pub fn count_awake_chunks(&mut self) -> usize {
        self.spread();
        Mask::count_live(&self.awake)
    }
}
