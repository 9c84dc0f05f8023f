//! One bit for each cell, stored by chunk so that chunks with no bit set cost nothing.

use std::ops::Range;

use super::{Pos, shapes::Rect};
use crate::{bits, workers::vectorised};

/// The side of a chunk in cells: one of its rows is one word.
pub const CHUNK: usize = 64;

pub type Rows = [u64; CHUNK];

#[derive(Clone, Debug)]
pub struct Mask {
    width: usize,
    height: usize,
    columns: usize,
    chunks: Vec<Rows>,
    /// A bit for each chunk that may have a bit set.
    live: Vec<u64>,
}

impl Mask {
    pub fn new(width: usize, height: usize) -> Self {
        let columns = width.div_ceil(CHUNK);
        let count = columns * height.div_ceil(CHUNK);
        Self { width, height, columns, chunks: vec![[0; CHUNK]; count], live: vec![0; count.div_ceil(64)] }
    }

    pub fn size(&self) -> [usize; 2] {
        [self.width, self.height]
    }

    pub fn is_empty(&self) -> bool {
        self.live.iter().all(|&word| word == 0)
    }

    /// In reading order.
    pub fn live_chunks(&self) -> impl Iterator<Item = usize> + Clone {
        self.live.iter().enumerate().flat_map(|(index, &word)| bits::ones(word).map(move |bit| index * 64 + bit))
    }

    /// Column by column. Every stage shares its work out in this order, as motion must, so that a
    /// thread keeps to the same part of the world and finds it in its own cache.
    pub fn live_chunks_by_column(&self) -> Vec<usize> {
        let mut chunks: Vec<usize> = self.live_chunks().collect();
        chunks.sort_by_key(|chunk| chunk % self.columns);
        chunks
    }

    /// How many chunks are live in any of `masks`, which are of one size.
    pub fn count_live<'a>(masks: impl Iterator<Item = &'a Mask> + Clone) -> usize {
        let union = |index: usize| masks.clone().fold(0, |union, mask| union | mask.live[index]);
        let words = masks.clone().next().map_or(0, |mask| mask.live.len());
        (0..words).map(|index: usize| u64::count_ones(union(index)) as usize).sum()
    }

    pub fn rows(&self, chunk: usize) -> &Rows {
        &self.chunks[chunk]
    }

    pub fn chunk_count(&self) -> usize {
        self.chunks.len()
    }

    /// The part of a chunk that is in the world.
    pub fn area_of(&self, chunk: usize) -> Rect {
        let origin = self.origin(chunk);
        Rect::new(origin.x, origin.y, CHUNK as i32, CHUNK as i32).within(self.bounds())
    }

    fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.width as i32, self.height as i32)
    }

    /// Every chunk that overlaps `area`, live or not.
    pub fn chunks_in(&self, area: Rect) -> impl Iterator<Item = usize> + use<> {
        let (area, columns) = (area.within(self.bounds()), self.columns);
        let span = move |from: i32, to: i32| {
            if area.area() == 0 { 0..0 } else { from as usize / CHUNK..(to as usize).div_ceil(CHUNK) }
        };
        span(area.top, area.bottom)
            .flat_map(move |row| span(area.left, area.right).map(move |column| row * columns + column))
    }

    /// The chunk that holds `pos`, which must be in the world.
    #[inline]
    pub fn chunk_of(&self, pos: Pos) -> usize {
        pos.y as usize / CHUNK * self.columns + pos.x as usize / CHUNK
    }

    /// The top left cell of a chunk.
    pub fn origin(&self, chunk: usize) -> Pos {
        Pos::new((chunk % self.columns * CHUNK) as i32, (chunk / self.columns * CHUNK) as i32)
    }

    /// Each word with a bit set, and the cell of its bit 0.
    pub fn words(&self) -> impl Iterator<Item = (Pos, u64)> {
        self.live_chunks().flat_map(|chunk| self.words_in(chunk))
    }

    pub fn words_in(&self, chunk: usize) -> impl Iterator<Item = (Pos, u64)> {
        let origin = self.origin(chunk);
        (0..).zip(&self.chunks[chunk]).filter(|(_, word)| **word != 0).map(move |(y, &word)| (origin + [0, y], word))
    }

    pub fn cells(&self) -> impl Iterator<Item = Pos> {
        self.words().flat_map(|(start, word)| cells_of(start, word))
    }

    pub fn cells_in(&self, area: Rect) -> impl Iterator<Item = Pos> {
        self.words_within(area).flat_map(|(start, word)| cells_of(start, word))
    }

    pub fn words_within(&self, area: Rect) -> impl Iterator<Item = (Pos, u64)> {
        let overlaps = move |&chunk: &usize| area.within(self.area_of(chunk)).area() > 0;
        let words = self.live_chunks().filter(overlaps).flat_map(|chunk| self.words_in(chunk));
        let words = words.filter(move |(start, _)| (area.top..area.bottom).contains(&start.y));
        words.map(move |(start, word)| (start, word & run_bits(start.x, area.left, area.right - 1)))
    }

    #[inline]
    fn locate(&self, x: i32, y: i32) -> Option<(usize, usize)> {
        let (column, y) = ((x >> 6) as usize, y as usize);
        (column < self.columns && y < self.height).then(|| (y / CHUNK * self.columns + column, y % CHUNK))
    }

    /// The word that holds `pos`; 0 outside the world.
    #[inline]
    pub fn word(&self, pos: Pos) -> u64 {
        self.locate(pos.x, pos.y).map_or(0, |(chunk, row)| self.chunks[chunk][row])
    }

    #[inline]
    pub fn contains(&self, pos: Pos) -> bool {
        self.word(pos) >> (pos.x & 63) & 1 == 1
    }

    /// Sets bits in the word that holds `pos`, if there is one.
    #[inline]
    pub fn add_word(&mut self, pos: Pos, bits: u64) {
        if let Some((chunk, row)) = self.locate(pos.x, pos.y).filter(|_| bits != 0) {
            self.chunks[chunk][row] |= bits;
            self.live[chunk / 64] |= 1 << (chunk % 64);
        }
    }

    #[inline]
    pub fn add(&mut self, pos: Pos) {
        self.add_word(pos, 1 << (pos.x & 63));
    }

    /// Sets the cells of row `y` from `left` to `right`, inclusive.
    pub fn add_run(&mut self, left: i32, right: i32, y: i32) {
        for start in (left & !63..=right).step_by(CHUNK) {
            self.add_word(Pos::new(start, y), run_bits(start, left, right));
        }
    }

    /// `area` must be in the world.
    pub fn add_rect(&mut self, area: Rect) {
        (area.top..area.bottom).for_each(|y| self.add_run(area.left, area.right - 1, y));
    }

    /// Copies the 64 columns from `left` into `words`, which has one for each row, in the chunks that cover `span`.
    pub fn read_column(&self, left: i32, span: Range<i32>, words: &mut [u64]) {
        let bands = words.chunks_mut(CHUNK).enumerate().take((span.end as usize).div_ceil(CHUNK));
        for (band, words) in bands.skip(span.start as usize / CHUNK) {
            let rows =
                |x: i32| self.locate(x, (band * CHUNK) as i32).map_or(&[0; CHUNK], |(chunk, _)| &self.chunks[chunk]);
            for ((word, low), high) in words.iter_mut().zip(rows(left)).zip(rows(left + CHUNK as i32)) {
                *word = low >> (left & 63) | high << 1 << (63 - (left & 63));
            }
        }
    }

    /// The reverse of [`read_column`](Self::read_column).
    #[inline(always)]
    pub fn add_column(&mut self, left: i32, words: &[u64]) {
        let shift = left & 63;
        for (band, words) in words.chunks(CHUNK).enumerate().filter(|(_, words)| words.iter().any(|&word| word != 0)) {
            if let Some((chunk, _)) = self.locate(left, (band * CHUNK) as i32) {
                self.add_words(chunk, words.iter().map(|word| word << shift));
            }
            if let Some((chunk, _)) = self.locate(left + CHUNK as i32, (band * CHUNK) as i32) {
                self.add_words(chunk, words.iter().map(|word| word >> 1 >> (63 - shift)));
            }
        }
    }

    #[inline(always)]
    pub fn add_rows(&mut self, chunk: usize, rows: &Rows) {
        self.add_words(chunk, rows.iter().copied());
    }

    #[inline(always)]
    fn add_words(&mut self, chunk: usize, rows: impl Iterator<Item = u64>) {
        let mut any = 0;
        for (word, bits) in self.chunks[chunk].iter_mut().zip(rows) {
            *word |= bits;
            any |= bits;
        }
        self.live[chunk / 64] |= u64::from(any != 0) << (chunk % 64);
    }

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

    /// Adds `other`'s cells and their eight neighbours.
    pub fn add_grown(&mut self, other: &Mask) {
        other.live_chunks().for_each(|chunk| self.add_rows_grown(chunk, &other.chunks[chunk]));
    }

    pub fn add_rows_grown(&mut self, chunk: usize, rows: &Rows) {
        vectorised(
            #[inline(always)]
            || self.grow(chunk, rows),
        );
    }

    #[inline(always)]
    fn grow(&mut self, chunk: usize, rows: &Rows) {
        let origin = self.origin(chunk);
        let inside = u64::MAX >> (origin.x as usize + CHUNK).saturating_sub(self.width);
        let wide = |word: u64| (word | word << 1 | word >> 1) & inside;
        let mut padded = [0; CHUNK + 2];
        padded[1..=CHUNK].copy_from_slice(rows);
        let mut tall = [0; CHUNK];
        for (y, word) in tall.iter_mut().enumerate() {
            *word = padded[y] | padded[y + 1] | padded[y + 2];
        }
        tall[CHUNK.min(self.height - origin.y as usize)..].fill(0);

        self.add_words(chunk, tall.iter().copied().map(wide));
        if origin.x > 0 {
            self.add_words(chunk - 1, tall.iter().map(|word| word << 63));
        }
        if origin.x as usize + CHUNK < self.width {
            self.add_words(chunk + 1, tall.iter().map(|word| word >> 63));
        }
        for (y, word) in [(-1, rows[0]), (CHUNK as i32, rows[CHUNK - 1])] {
            self.add_word(origin + [-1, y], word << 63);
            self.add_word(origin + [0, y], wide(word));
            self.add_word(origin + [CHUNK as i32, y], word >> 63);
        }
    }

    pub fn fill(&mut self) {
        (0..self.height).for_each(|y| self.add_run(0, self.width as i32 - 1, y as i32));
    }

    pub fn clear(&mut self) {
        for (index, word) in self.live.iter_mut().enumerate() {
            bits::ones(std::mem::take(word)).for_each(|bit| self.chunks[index * 64 + bit] = [0; CHUNK]);
        }
    }
}

/// The bits from `left` to `right`, inclusive, of a word that starts at `start` and overlaps them.
#[inline]
fn run_bits(start: i32, left: i32, right: i32) -> u64 {
    u64::MAX << (left - start).max(0) & u64::MAX >> (start + 63 - right).max(0)
}

/// The cells of a word whose bit 0 is at `start`.
#[inline]
pub fn cells_of(start: Pos, word: u64) -> impl Iterator<Item = Pos> {
    bits::ones(word).map(move |bit| start + [bit as i32, 0])
}
