//! What is known of the gas in one chunk.
//!
//! A cell is *open* if gas can be in it or pass through it: air, fumes, a porous solid, or a grain that is falling. Only
//! the first two count toward a volume. Places here are `[x, y]` within the chunk.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::cavity::Content;
use crate::world::{chunks::CHUNK, mask::Rows, pos::SIDES};

/// One chunk, as it was last found.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Survey {
    /// The open cells, with a word for each row.
    pub open: Vec<u64>,
    /// The joined pieces of open cells. A pocket that touches no border and no other part is left out.
    pub parts: Vec<Part>,
    /// The rows of all the parts, one part after another.
    words: Vec<u64>,
    /// The pairs of parts that touch each other.
    pub contacts: Vec<[u16; 2]>,
    /// Whether the chunk has any liquid or powder, and whether it has any solid.
    pub has_loose_matter: bool,
    pub has_solids: bool,
    /// A hash of the rest of its matter. While that is the same, so are its walls.
    pub matter_hash: u64,
}

/// A joined piece of the open cells of one chunk.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Part {
    /// Its first row, and how many it has.
    top: u8,
    height: u8,
    /// Where its rows begin among the survey's words.
    first_word: u32,
    /// Its cells on each border of the chunk, in the order of [`SIDES`], with a bit for each column or row.
    borders: [u64; 4],
    pub content: Content,
}

impl Part {
    pub fn touches_border(&self) -> bool {
        self.borders != [0; 4]
    }
}

impl Survey {
    /// Starts a survey that has no parts yet.
    pub fn of_open(open: &Rows) -> Self {
        Self { open: open.to_vec(), ..Self::default() }
    }

    /// Adds a part whose cells are in the `span` of `rows`. The chunk's `size` is less than whole at the world's edge.
    pub fn push_part(&mut self, rows: &Rows, span: Range<usize>, size: [usize; 2]) {
        let [last_x, last_y] = size.map(|length| length - 1);
        let mut borders = [0; 4];
        for y in span.clone() {
            borders[0] |= if y == 0 { rows[y] } else { 0 };
            borders[1] |= (rows[y] & 1) << y;
            borders[2] |= (rows[y] >> last_x & 1) << y;
            borders[3] |= if y == last_y { rows[y] } else { 0 };
        }
        let first_word = self.words.len() as u32;
        let (top, height) = (span.start as u8, span.len() as u8);
        self.parts.push(Part { top, height, first_word, borders, content: Content::default() });
        self.words.extend_from_slice(&rows[span]);
    }

    /// Takes back the part that was added last.
    pub fn pop_part(&mut self) {
        if let Some(part) = self.parts.pop() {
            self.words.truncate(part.first_word as usize);
        }
    }

    /// The rows of a part, each with its y.
    #[inline]
    pub fn rows_of(&self, part: &Part) -> impl Iterator<Item = (usize, u64)> {
        let words = &self.words[part.first_word as usize..][..part.height.into()];
        (usize::from(part.top)..).zip(words.iter().copied())
    }

    #[inline]
    pub fn add_part_to(&self, part: &Part, rows: &mut Rows) {
        for (y, word) in self.rows_of(part) {
            rows[y] |= word;
        }
    }

    /// Counts the cells of a part that are among `cells`.
    #[inline]
    pub fn count_in(&self, part: &Part, cells: &Rows) -> u64 {
        self.rows_of(part).map(|(y, word)| u64::from((word & cells[y]).count_ones())).sum()
    }

    #[inline]
    pub(super) fn is_open(&self, [x, y]: [usize; 2]) -> bool {
        self.open[y] >> x & 1 == 1
    }

    /// The number of the part that has a cell.
    #[inline]
    pub(super) fn part_at(&self, [x, y]: [usize; 2]) -> Option<usize> {
        if !self.is_open([x, y]) {
            return None;
        }
        self.parts.iter().position(|part| {
            let row = y.wrapping_sub(part.top.into());
            row < part.height.into() && self.words[part.first_word as usize + row] >> x & 1 == 1
        })
    }

    /// Whether a part reaches the border that lies toward one of [`SIDES`].
    pub fn reaches(&self, part: usize, side: usize) -> bool {
        self.parts[part].borders[side] != 0
    }

    /// The pairs of a part of this chunk and a part of the `next` one toward one of [`SIDES`] that touch.
    pub fn links(&self, next: &Self, side: usize) -> SmallVec<[[usize; 2]; 8]> {
        let opposite = SIDES.len() - 1 - side;
        let mut links = SmallVec::new();
        for (own, part) in self.parts.iter().enumerate().filter(|(_, part)| part.borders[side] != 0) {
            for (other, next_part) in next.parts.iter().enumerate() {
                if part.borders[side] & next_part.borders[opposite] != 0 {
                    links.push([own, other]);
                }
            }
        }
        links
    }

    /// The memory that it holds, in bytes.
    pub(super) fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&self.open[..]) + size_of_val(&self.parts[..]) + size_of_val(&self.words[..])
    }

    /// Whether it could be of a chunk of this size.
    pub(super) fn is_valid(&self, [width, height]: [usize; 2]) -> bool {
        let is_part_valid = |part: &Part| {
            part.height > 0
                && usize::from(part.top) + usize::from(part.height) <= height
                && part.first_word as usize + usize::from(part.height) <= self.words.len()
                && self.rows_of(part).all(|(y, word)| word != 0 && word & !self.open[y] == 0)
                && part.content.fits_in(self.count_in(part, &[u64::MAX; CHUNK]))
        };
        let outside = |y: usize| if y < height { u64::MAX << 1 << (width - 1) } else { u64::MAX };
        self.open.len() == CHUNK
            && self.open.iter().enumerate().all(|(y, word)| word & outside(y) == 0)
            && self.parts.iter().all(is_part_valid)
            && self.parts.iter().map(|part| part.content.volume).sum::<u64>() <= (width * height) as u64
            && self.contacts.iter().flatten().all(|&part| usize::from(part) < self.parts.len())
    }
}
