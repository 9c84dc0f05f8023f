//! A *mask* is a set of cells, kept as one bit for each.
//!
//! The bits are stored by chunk. A *word* holds one row of one chunk, with the leftmost cell in bit 0. A chunk is
//! *live* if it may have a bit set, and loops skip the others, so a mask costs time in step with what is in it.

use std::ops::Range;

use super::{
    chunks::{CHUNK, ChunkLayout},
    pos::Pos,
    shapes::Rect,
};
use crate::{bits, simd::vectorised};

/// The words of one chunk, from its top row down.
pub type Rows = [u64; CHUNK];

/// The last bit of a word. As a mask of an x coordinate, it gives that cell's bit.
const LAST_BIT: i32 = CHUNK as i32 - 1;

/// A set of the cells of one world.
#[derive(Clone, Debug, Default)]
pub struct Mask {
    layout: ChunkLayout,
    chunks: Vec<Rows>,
    /// A bit for each chunk, which is set if the chunk is live.
    live: Vec<u64>,
}

impl Mask {
    /// Makes an empty mask.
    pub fn new(layout: ChunkLayout) -> Self {
        let count = layout.count();
        Self { layout, chunks: vec![[0; CHUNK]; count], live: vec![0; count.div_ceil(64)] }
    }

    pub fn layout(&self) -> ChunkLayout {
        self.layout
    }

    /// The memory that it holds, in bytes.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.chunks[..]) + size_of_val(&self.live[..])
    }

    pub fn is_empty(&self) -> bool {
        self.live.iter().all(|&word| word == 0)
    }

    /// The live chunks, in reading order.
    pub fn live_chunks(&self) -> impl Iterator<Item = usize> + Clone {
        self.live.iter().enumerate().flat_map(|(index, &word)| bits::ones(word).map(move |bit| index * 64 + bit))
    }

    /// The live chunks, column by column. Every stage shares its work out in this order, as motion must, so that a
    /// thread keeps to the same part of the world and finds it in its own cache.
    pub fn live_chunks_by_column(&self) -> Vec<usize> {
        let mut chunks: Vec<usize> = self.live_chunks().collect();
        chunks.sort_by_key(|chunk| chunk % self.layout.columns);
        chunks
    }

    /// Counts the chunks that are live in any of `masks`, which must be of one size.
    pub fn count_live(masks: &[Mask]) -> usize {
        let mut count = 0;
        for index in 0..masks.first().map_or(0, |mask| mask.live.len()) {
            let live_in_any = masks.iter().fold(0, |union, mask| union | mask.live[index]);
            count += live_in_any.count_ones() as usize;
        }
        count
    }

    /// The words of a chunk.
    pub fn rows(&self, chunk: usize) -> &Rows {
        &self.chunks[chunk]
    }

    /// The top left cell of a chunk.
    pub fn origin(&self, chunk: usize) -> Pos {
        self.layout.origin(chunk)
    }

    /// Each word that has a bit set, with the cell of its bit 0.
    pub fn words(&self) -> impl Iterator<Item = (Pos, u64)> {
        self.live_chunks().flat_map(|chunk| self.words_in(chunk))
    }

    /// As [`words`](Self::words), for one chunk.
    pub fn words_in(&self, chunk: usize) -> impl Iterator<Item = (Pos, u64)> {
        let origin = self.origin(chunk);
        let rows = (0..).zip(&self.chunks[chunk]);
        rows.filter(|(_, word)| **word != 0).map(move |(y, &word)| (origin + [0, y], word))
    }

    /// As [`words`](Self::words), without the bits that lie outside `area`.
    pub fn words_within(&self, area: Rect) -> impl Iterator<Item = (Pos, u64)> {
        self.live_chunks()
            .filter(move |&chunk| area.overlaps(self.layout.area_of(chunk)))
            .flat_map(|chunk| self.words_in(chunk))
            .filter(move |(start, _)| (area.top..area.bottom).contains(&start.y))
            .map(move |(start, word)| (start, word & run_bits(start.x, area.left, area.right - 1)))
    }

    /// The cells in the mask, chunk by chunk.
    pub fn cells(&self) -> impl Iterator<Item = Pos> {
        self.words().flat_map(|(start, word)| cells_of(start, word))
    }

    /// The cells that are both in the mask and in `area`, chunk by chunk.
    pub fn cells_in(&self, area: Rect) -> impl Iterator<Item = Pos> {
        self.words_within(area).flat_map(|(start, word)| cells_of(start, word))
    }

    /// The chunk and the row in it of the word that holds a cell, or `None` outside the world.
    #[inline]
    fn locate(&self, x: i32, y: i32) -> Option<(usize, usize)> {
        // A negative coordinate becomes a huge one, so one comparison checks both ends.
        let column = x.div_euclid(CHUNK as i32) as usize;
        let y = y as usize;
        let is_inside = column < self.layout.columns && y < self.layout.height;
        is_inside.then(|| (y / CHUNK * self.layout.columns + column, y % CHUNK))
    }

    /// The word that holds `pos`, or 0 outside the world.
    #[inline]
    pub fn word(&self, pos: Pos) -> u64 {
        self.locate(pos.x, pos.y).map_or(0, |(chunk, row)| self.chunks[chunk][row])
    }

    #[inline]
    pub fn contains(&self, pos: Pos) -> bool {
        (self.word(pos) >> (pos.x & LAST_BIT)) & 1 == 1
    }

    /// Sets bits in the word that holds `pos`, if there is such a word.
    #[inline]
    pub fn add_word(&mut self, pos: Pos, bits: u64) {
        if bits != 0
            && let Some((chunk, row)) = self.locate(pos.x, pos.y)
        {
            self.chunks[chunk][row] |= bits;
            self.live[chunk / 64] |= 1 << (chunk % 64);
        }
    }

    #[inline]
    pub fn add(&mut self, pos: Pos) {
        self.add_word(pos, 1 << (pos.x & LAST_BIT));
    }

    /// Replaces the word that holds `pos`, if there is such a word. A chunk that this empties is no longer live.
    #[inline]
    pub fn set_word(&mut self, pos: Pos, bits: u64) {
        let Some((chunk, row)) = self.locate(pos.x, pos.y) else { return };
        self.chunks[chunk][row] = bits;
        if bits != 0 {
            self.live[chunk / 64] |= 1 << (chunk % 64);
        } else if self.chunks[chunk].iter().fold(0, |union, word| union | word) == 0 {
            self.live[chunk / 64] &= !(1 << (chunk % 64));
        }
    }

    #[inline]
    pub fn remove(&mut self, pos: Pos) {
        self.set_word(pos, self.word(pos) & !(1 << (pos.x & LAST_BIT)));
    }

    /// Whether it has any cell of `area`.
    pub fn has_any_in(&self, area: Rect) -> bool {
        let area = area.within(self.layout.bounds());
        for chunk in self.layout.chunks_in(area) {
            let origin = self.origin(chunk);
            let rows = (area.top - origin.y).max(0) as usize..((area.bottom - origin.y) as usize).min(CHUNK);
            let in_any_row = self.chunks[chunk][rows].iter().fold(0, |union, word| union | word);
            if in_any_row & run_bits(origin.x, area.left, area.right - 1) != 0 {
                return true;
            }
        }
        false
    }

    /// Adds the cells of row `y` from `left` to `right`, inclusive.
    pub fn add_run(&mut self, left: i32, right: i32, y: i32) {
        let first_word = left & !LAST_BIT;
        for start in (first_word..=right).step_by(CHUNK) {
            self.add_word(Pos::new(start, y), run_bits(start, left, right));
        }
    }

    /// Adds the cells of `area`, which must be in the world.
    pub fn add_rect(&mut self, area: Rect) {
        for y in area.top..area.bottom {
            self.add_run(area.left, area.right - 1, y);
        }
    }

    /// Copies the 64 columns from `left` into `words`, which has a word for each row of the world. Only the rows of
    /// the chunks that cover `rows` are written. The columns need not line up with a chunk, so each word is put
    /// together from two.
    pub fn read_column(&self, left: i32, rows: Range<i32>, words: &mut [u64]) {
        let shift = left & LAST_BIT;
        let bands = words.chunks_mut(CHUNK).enumerate().take((rows.end as usize).div_ceil(CHUNK));
        for (band, words) in bands.skip(rows.start as usize / CHUNK) {
            let top = (band * CHUNK) as i32;
            let left_rows = self.rows_at(left, top);
            let right_rows = self.rows_at(left + CHUNK as i32, top);
            for ((word, low), high) in words.iter_mut().zip(left_rows).zip(right_rows) {
                // The second shift is made in two steps, because one of 64 would overflow.
                *word = (low >> shift) | (high << 1 << (LAST_BIT - shift));
            }
        }
    }

    /// The words of the chunk that holds a cell. Outside the world they are all 0.
    #[inline]
    fn rows_at(&self, x: i32, y: i32) -> &Rows {
        self.locate(x, y).map_or(&[0; CHUNK], |(chunk, _)| &self.chunks[chunk])
    }

    /// Adds 64 columns from `left`. It is the reverse of [`read_column`](Self::read_column).
    #[inline(always)]
    pub fn add_column(&mut self, left: i32, words: &[u64]) {
        let shift = left & LAST_BIT;
        for (band, words) in words.chunks(CHUNK).enumerate() {
            if words.iter().all(|&word| word == 0) {
                continue;
            }
            let top = (band * CHUNK) as i32;
            if let Some((chunk, _)) = self.locate(left, top) {
                self.add_words(chunk, words.iter().map(|word| word << shift));
            }
            if let Some((chunk, _)) = self.locate(left + CHUNK as i32, top) {
                self.add_words(chunk, words.iter().map(|word| word >> 1 >> (LAST_BIT - shift)));
            }
        }
    }

    /// Adds cells to one chunk.
    #[inline(always)]
    pub fn add_rows(&mut self, chunk: usize, rows: &Rows) {
        self.add_words(chunk, rows.iter().copied());
    }

    #[inline(always)]
    fn add_words(&mut self, chunk: usize, rows: impl Iterator<Item = u64>) {
        let mut added = 0;
        for (word, bits) in self.chunks[chunk].iter_mut().zip(rows) {
            *word |= bits;
            added |= bits;
        }
        self.live[chunk / 64] |= u64::from(added != 0) << (chunk % 64);
    }

    /// Adds the cells of another mask of the same size.
    pub fn add_all(&mut self, other: &Mask) {
        vectorised(
            #[inline(always)]
            || {
                for chunk in other.live_chunks() {
                    self.add_rows(chunk, &other.chunks[chunk]);
                }
            },
        );
    }

    /// Adds the cells of another mask, and the eight neighbours of each.
    pub fn add_grown(&mut self, other: &Mask) {
        for chunk in other.live_chunks() {
            self.add_rows_grown(chunk, &other.chunks[chunk]);
        }
    }

    /// Adds cells to one chunk, and the eight neighbours of each, which may be in the chunks around it.
    pub fn add_rows_grown(&mut self, chunk: usize, rows: &Rows) {
        vectorised(
            #[inline(always)]
            || self.grow(chunk, rows),
        );
    }

    #[inline(always)]
    fn grow(&mut self, chunk: usize, rows: &Rows) {
        let origin = self.origin(chunk);
        let ChunkLayout { width, height, .. } = self.layout;
        let in_world = u64::MAX >> (origin.x as usize + CHUNK).saturating_sub(width);
        let grow_sideways = |word: u64| (word | word << 1 | word >> 1) & in_world;

        // First each cell spreads up and down within the chunk.
        let mut padded = [0; CHUNK + 2];
        padded[1..=CHUNK].copy_from_slice(rows);
        let mut tall = [0; CHUNK];
        for (y, word) in tall.iter_mut().enumerate() {
            *word = padded[y] | padded[y + 1] | padded[y + 2];
        }
        tall[CHUNK.min(height - origin.y as usize)..].fill(0);

        // Then it spreads sideways, and the end bits spill into the chunks on each side.
        self.add_words(chunk, tall.iter().copied().map(grow_sideways));
        if origin.x > 0 {
            self.add_words(chunk - 1, tall.iter().map(|word| word << LAST_BIT));
        }
        if origin.x as usize + CHUNK < width {
            self.add_words(chunk + 1, tall.iter().map(|word| word >> LAST_BIT));
        }

        // Last, the top and bottom rows spill into the three chunks above and the three below.
        for (y, word) in [(-1, rows[0]), (CHUNK as i32, rows[CHUNK - 1])] {
            self.add_word(origin + [-1, y], word << LAST_BIT);
            self.add_word(origin + [0, y], grow_sideways(word));
            self.add_word(origin + [CHUNK as i32, y], word >> LAST_BIT);
        }
    }

    /// Adds every cell of the world.
    pub fn fill(&mut self) {
        self.add_rect(self.layout.bounds());
    }

    /// Makes it an empty mask for a world of this size.
    pub fn reset(&mut self, layout: ChunkLayout) {
        if self.layout == layout {
            self.clear();
        } else {
            *self = Self::new(layout);
        }
    }

    pub fn clear(&mut self) {
        for (index, word) in self.live.iter_mut().enumerate() {
            for bit in bits::ones(std::mem::take(word)) {
                self.chunks[index * 64 + bit] = [0; CHUNK];
            }
        }
    }
}

/// The bits for the columns from `left` to `right`, inclusive, in a word that starts at `start` and overlaps them.
#[inline]
fn run_bits(start: i32, left: i32, right: i32) -> u64 {
    let from_left = u64::MAX << (left - start).max(0);
    let up_to_right = u64::MAX >> (start + LAST_BIT - right).max(0);
    from_left & up_to_right
}

/// The cells of a word whose bit 0 is at `start`.
#[inline]
pub fn cells_of(start: Pos, word: u64) -> impl Iterator<Item = Pos> {
    bits::ones(word).map(move |bit| start + [bit as i32, 0])
}
