//! The *grid* holds the cells, in three *planes*: flat arrays with an entry for each cell, row by row.
//!
//! Around the world lies a margin of `edge`, so that inner loops need not ask whether a neighbour exists. There are
//! two rows of it above and below. Each row is followed by a chunk's width of it or more, which serves both as that
//! row's right margin and as the next one's left.
//!
//! ```text
//!  ◀────────── stride ──────────▶
//!  ##############################   two rows of margin
//!  ##############################
//!  ..................############   y = 0
//!  ..................############
//!  ##############################   two rows of margin
//!  ##############################
//!  ◀──── width ─────▶
//! ```

pub mod columns;

use slab::Slab;

use super::{
    cell::{Cell, CellFlags},
    chunks::{CHUNK, ChunkLayout},
    contents::{Contents, Extra},
    pos::Pos,
};
use crate::registry::{EDGE, EMPTY, ROOM_TEMPERATURE};

/// How many rows of margin lie above the world, and how many below it.
const MARGIN_ROWS: usize = 2;

/// The cells of a world. Anyone may read them. Every write goes through [`World`](super::World), which wakes what it
/// must, and then through the few methods here, which keep the census and the extras true.
#[derive(Clone, Debug)]
pub struct Grid {
    stride: usize,
    cells: Vec<Cell>,
    temperatures: Vec<f32>,
    /// For each cell that has [`CellFlags::EXTRA`], its key in `extras`.
    handles: Vec<u32>,
    /// The order in which keys are reused never reaches the simulation.
    extras: Slab<Extra>,
    /// How many cells there are of each material.
    census: Vec<u32>,
}

impl Grid {
    /// Makes a grid of air, for a registry with this many materials.
    pub(super) fn new(layout: ChunkLayout, material_count: usize) -> Self {
        let ChunkLayout { width, height, .. } = layout;
        let stride = width.next_multiple_of(CHUNK) + CHUNK;
        let length = stride * (height + 2 * MARGIN_ROWS);
        let mut cells = vec![Cell::EDGE; length];
        for row in cells.chunks_mut(stride).skip(MARGIN_ROWS).take(height) {
            row[..width].fill(Cell::EMPTY);
        }
        let mut census = vec![0; material_count];
        census[EMPTY.index()] = (width * height) as u32;
        Self {
            stride,
            cells,
            temperatures: vec![ROOM_TEMPERATURE; length],
            handles: vec![0; length],
            extras: Slab::new(),
            census,
        }
    }

    /// How far apart in a plane a cell and the one below it are.
    #[inline(always)]
    pub fn stride(&self) -> usize {
        self.stride
    }

    /// The plane of cells.
    #[inline(always)]
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The plane of temperatures, in °C. Air is always at room temperature.
    #[inline(always)]
    pub fn temperatures(&self) -> &[f32] {
        &self.temperatures
    }

    /// The place in the planes of `pos`, which must be in the world or its margin.
    #[inline]
    pub fn index(&self, pos: Pos) -> usize {
        ((pos.y as isize + MARGIN_ROWS as isize) * self.stride as isize + pos.x as isize) as usize
    }

    /// The 64 cells from `start` rightward, which are those of one word of a mask.
    #[inline]
    pub fn word(&self, start: Pos) -> &[Cell; CHUNK] {
        self.cells[self.index(start)..].first_chunk().expect("the margin is a chunk wide")
    }

    /// The temperatures of the same cells.
    #[inline]
    pub fn temperatures_of_word(&self, start: Pos) -> &[f32; CHUNK] {
        self.temperatures[self.index(start)..].first_chunk().expect("the margin is a chunk wide")
    }

    #[inline]
    pub(super) fn extra(&self, index: usize) -> Option<&Extra> {
        if self.cells[index].has(CellFlags::EXTRA) { Some(&self.extras[self.handles[index] as usize]) } else { None }
    }

    /// The extra of a cell, which is given an empty one if it has none.
    pub(super) fn extra_mut(&mut self, index: usize) -> &mut Extra {
        if !self.cells[index].has(CellFlags::EXTRA) {
            self.cells[index].flags |= CellFlags::EXTRA;
            self.handles[index] = self.extras.insert(Extra::default()) as u32;
        }
        &mut self.extras[self.handles[index] as usize]
    }

    /// The extras of all cells, in no particular order.
    pub(super) fn extras(&self) -> impl Iterator<Item = &Extra> {
        self.extras.iter().map(|(_, extra)| extra)
    }

    #[inline]
    pub(super) fn census(&self) -> &[u32] {
        &self.census
    }

    /// Overwrites a cell.
    #[inline(always)]
    pub(super) fn put(&mut self, index: usize, contents: Contents) {
        let old = self.cells[index];
        if old.has(CellFlags::EXTRA) {
            self.extras.remove(self.handles[index] as usize);
        }
        let mut cell = contents.cell;
        cell.flags.set(CellFlags::EXTRA, contents.extra.is_some());
        if let Some(extra) = contents.extra {
            self.handles[index] = self.extras.insert(*extra) as u32;
        }
        self.census[old.material.index()] -= 1;
        self.census[cell.material.index()] += 1;
        self.cells[index] = cell;
        self.temperatures[index] = contents.temperature;
    }

    /// Takes a cell out, and leaves air.
    #[inline(always)]
    pub(super) fn take(&mut self, index: usize) -> Contents {
        let cell = std::mem::replace(&mut self.cells[index], Cell::EMPTY);
        let temperature = std::mem::replace(&mut self.temperatures[index], ROOM_TEMPERATURE);
        self.census[cell.material.index()] -= 1;
        self.census[EMPTY.index()] += 1;
        let mut extra = None;
        if cell.has(CellFlags::EXTRA) {
            extra = Some(Box::new(self.extras.remove(self.handles[index] as usize)));
        }
        Contents { cell, temperature, extra }
    }

    #[inline]
    pub(super) fn swap(&mut self, a: usize, b: usize) {
        self.cells.swap(a, b);
        self.temperatures.swap(a, b);
        self.handles.swap(a, b);
    }

    /// Changes a cell's speed, clock or flags. Its material and its `EXTRA` flag must stay as they are.
    #[inline(always)]
    pub(super) fn update(&mut self, index: usize, change: impl FnOnce(&mut Cell)) {
        let cell = &mut self.cells[index];
        let before = *cell;
        change(cell);
        debug_assert!(cell.material == before.material && cell.has(CellFlags::EXTRA) == before.has(CellFlags::EXTRA));
    }

    #[inline]
    pub(super) fn set_temperature(&mut self, index: usize, temperature: f32) {
        self.temperatures[index] = temperature;
    }

    /// Lets `rewrite` change every cell that is not air, with its extra, for a registry with this many materials.
    /// It may return an extra for a cell that has none.
    pub(super) fn rewrite_all(
        &mut self,
        material_count: usize,
        mut rewrite: impl FnMut(&mut Cell, Option<&mut Extra>) -> Option<Extra>,
    ) {
        let mut census = vec![0; material_count];
        census[EMPTY.index()] = self.census[EMPTY.index()];
        for (cell, handle) in self.cells.iter_mut().zip(&mut self.handles) {
            if cell.material <= EDGE {
                continue;
            }
            if cell.has(CellFlags::EXTRA) {
                rewrite(cell, Some(&mut self.extras[*handle as usize]));
            } else if let Some(extra) = rewrite(cell, None) {
                cell.flags |= CellFlags::EXTRA;
                *handle = self.extras.insert(extra) as u32;
            }
            census[cell.material.index()] += 1;
        }
        self.census = census;
    }

    /// Checks the margin, the census and the extras, and describes the first thing that is wrong.
    pub(super) fn validate(&self, layout: ChunkLayout) -> Result<(), String> {
        let mut census = vec![0; self.census.len()];
        let mut handles = rustc_hash::FxHashSet::default();
        for (index, &cell) in self.cells.iter().enumerate() {
            let pos = Pos::new((index % self.stride) as i32, (index / self.stride) as i32 - MARGIN_ROWS as i32);
            let temperature = self.temperatures[index];
            if !layout.bounds().contains(pos) {
                if cell != Cell::EDGE {
                    return Err(format!("the margin at {pos:?} is {cell:?}"));
                }
                continue;
            }
            let is_used_air = cell.material == EMPTY && (cell != Cell::EMPTY || temperature != ROOM_TEMPERATURE);
            if cell.material == EDGE || is_used_air || !temperature.is_finite() {
                return Err(format!("{pos:?} is {cell:?} at {temperature} °C"));
            }
            let handle = self.handles[index];
            if cell.has(CellFlags::EXTRA) && !(self.extras.contains(handle as usize) && handles.insert(handle)) {
                return Err(format!("{pos:?} has no extra of its own"));
            }
            census[cell.material.index()] += 1;
        }
        if handles.len() != self.extras.len() {
            return Err("an extra belongs to no cell".into());
        }
        if census != self.census {
            return Err("the census is wrong".into());
        }
        Ok(())
    }
}
