//! A *chunk* is a square of the world. Sleep, snapshots and the picture all keep their books by chunk.

use std::ops::Range;

use super::{
    pos::{Pos, SIDES},
    shapes::Rect,
};

/// The side of a chunk in cells. A bit for each cell of one of its rows fills one 64-bit word.
pub const CHUNK: usize = 64;

/// How a world is cut into chunks, which are numbered in reading order. The last row and column may be cut short.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ChunkLayout {
    /// The world's width in cells.
    pub(super) width: usize,
    /// The world's height in cells.
    pub(super) height: usize,
    /// How many chunks lie side by side.
    pub(super) columns: usize,
}

impl ChunkLayout {
    pub fn new(width: usize, height: usize) -> Self {
        Self { width, height, columns: width.div_ceil(CHUNK) }
    }

    /// How many chunks there are.
    pub fn count(self) -> usize {
        self.columns * self.height.div_ceil(CHUNK)
    }

    /// The whole world.
    pub fn bounds(self) -> Rect {
        Rect::new(0, 0, self.width as i32, self.height as i32)
    }

    /// The chunk that holds `pos`, which must be in the world.
    #[inline]
    pub fn chunk_of(self, pos: Pos) -> usize {
        pos.y as usize / CHUNK * self.columns + pos.x as usize / CHUNK
    }

    /// The top left cell of a chunk.
    #[inline]
    pub fn origin(self, chunk: usize) -> Pos {
        Pos::new((chunk % self.columns * CHUNK) as i32, (chunk / self.columns * CHUNK) as i32)
    }

    /// The part of a chunk that is in the world.
    pub fn area_of(self, chunk: usize) -> Rect {
        let origin = self.origin(chunk);
        Rect::new(origin.x, origin.y, CHUNK as i32, CHUNK as i32).within(self.bounds())
    }

    /// The width and the height of that part.
    pub fn size_of(self, chunk: usize) -> [usize; 2] {
        let area = self.area_of(chunk);
        [area.width() as usize, area.height() as usize]
    }

    /// The chunk that is one `step` from another, if there is one.
    #[inline]
    pub fn beside(self, chunk: usize, step: [i32; 2]) -> Option<usize> {
        let origin = self.origin(chunk) + step.map(|component| component * CHUNK as i32);
        self.bounds().contains(origin).then(|| self.chunk_of(origin))
    }

    /// A chunk, and those that share a side with it.
    pub fn around(self, chunk: usize) -> impl Iterator<Item = usize> {
        [chunk].into_iter().chain(SIDES.into_iter().filter_map(move |side| self.beside(chunk, side)))
    }

    /// Every chunk that overlaps `area`, in reading order.
    pub fn chunks_in(self, area: Rect) -> impl Iterator<Item = usize> {
        let area = area.within(self.bounds());
        let rows = if area.area() == 0 { 0..0 } else { chunks_covering(area.top..area.bottom) };
        rows.flat_map(move |row| chunks_covering(area.left..area.right).map(move |column| row * self.columns + column))
    }
}

/// The rows or columns of chunks that cover some rows or columns of cells.
fn chunks_covering(cells: Range<i32>) -> Range<usize> {
    cells.start as usize / CHUNK..(cells.end as usize).div_ceil(CHUNK)
}
