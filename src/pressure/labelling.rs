//! Cuts the open cells of one chunk into parts, a row at a time.
//!
//! A cell that was in a cavity stays in it, and is one of its *seeds*. The cells that have opened since go to the nearest
//! seeds. That gives each cavity a *territory*, and a part is a joined piece of one territory. So two cavities stay two
//! when the wall between them goes.
//!
//! ```text
//!    the last survey       seeds             parts
//!    a a a # # b b b       a a a . . b b b   a a a a b b b b
//!    a a a # # b b b       a a a # # b b b   a a a # # b b b
//! ```

use std::ops::Range;

use smallvec::SmallVec;

use crate::world::{
    CHUNK, Rows,
    pressure::{CavityId, Owners, SMALLEST_CAVITY, Survey},
};

/// Some cells of a chunk that belong to one cavity.
pub struct Territory {
    pub owner: CavityId,
    pub rows: Rows,
}

/// Makes a survey of the `open` cells of a chunk of this `size`, and gives each part's cavity. The parts' contents are
/// left empty. The `seeds` must be open, and no cell may be in two.
pub fn label(open: &Rows, seeds: &mut [Territory], size: [usize; 2]) -> (Survey, Owners) {
    let mut labeller = Labeller { survey: Survey::of_open(open), owners: Owners::new(), size, unlabelled: *open };
    if let [only] = seeds {
        labeller.add_parts(&only.rows, open, Some(only.owner));
    } else {
        grow_territories(open, seeds);
        for Territory { owner, rows } in seeds.iter() {
            labeller.add_parts(rows, rows, Some(*owner));
        }
    }
    let unclaimed = labeller.unlabelled;
    labeller.add_parts(&unclaimed, &unclaimed, None);
    if seeds.len() > 1 {
        labeller.find_contacts();
    }
    (labeller.survey, labeller.owners)
}

/// Grows all the territories by a cell at a time, in turn, until they have every open cell that they can reach.
fn grow_territories(open: &Rows, territories: &mut [Territory]) {
    let mut free = *open;
    for territory in territories.iter() {
        for (free_word, word) in free.iter_mut().zip(&territory.rows) {
            *free_word &= !word;
        }
    }
    let mut growing: SmallVec<[&mut Territory; 8]> = territories.iter_mut().collect();
    while !growing.is_empty() {
        growing.retain(|territory| {
            let around = grown(&territory.rows);
            let mut gained = 0;
            for y in 0..CHUNK {
                let new = around[y] & free[y];
                territory.rows[y] |= new;
                free[y] &= !new;
                gained |= new;
            }
            gained != 0
        });
    }
}

/// Some cells, and those that share a side with them.
#[inline]
fn grown(rows: &Rows) -> Rows {
    let mut padded = [0; CHUNK + 2];
    padded[1..=CHUNK].copy_from_slice(rows);
    std::array::from_fn(|y| padded[y] | padded[y + 2] | rows[y] | rows[y] << 1 | rows[y] >> 1)
}

/// A survey that is being made.
struct Labeller {
    survey: Survey,
    owners: Owners,
    size: [usize; 2],
    /// The open cells that no flood has reached yet.
    unlabelled: Rows,
}

impl Labeller {
    /// Adds each joined piece of `allowed` that has one of `seeds`.
    fn add_parts(&mut self, seeds: &Rows, allowed: &Rows, owner: Option<CavityId>) {
        let mut rows = [0; CHUNK];
        for (y, row_of_seeds) in seeds.iter().enumerate() {
            while row_of_seeds & self.unlabelled[y] != 0 {
                let first = (row_of_seeds & self.unlabelled[y]).trailing_zeros();
                let span = flood(allowed, y, 1 << first, &mut rows);
                self.add_part(&rows, span.clone(), owner);
                for row in span {
                    self.unlabelled[row] &= !std::mem::take(&mut rows[row]);
                }
            }
        }
    }

    fn add_part(&mut self, rows: &Rows, span: Range<usize>, owner: Option<CavityId>) {
        let cells: u32 = rows[span.clone()].iter().map(|word| word.count_ones()).sum();
        self.survey.push_part(rows, span, self.size);
        let touches_border = self.survey.parts.last().is_some_and(|part| part.touches_border());
        if u64::from(cells) < SMALLEST_CAVITY && !touches_border {
            self.survey.pop_part();
        } else {
            self.owners.push(owner);
        }
    }

    /// Lists the pairs of parts that touch. Only those of different territories can.
    fn find_contacts(&mut self) {
        let survey = &mut self.survey;
        for first in 0..survey.parts.len() {
            let is_foreign = |second: usize| self.owners[second].is_some() && self.owners[second] != self.owners[first];
            let mut rows = [0; CHUNK];
            survey.add_part_to(&survey.parts[first], &mut rows);
            let around = grown(&rows);
            for second in (first + 1..survey.parts.len()).filter(|&second| is_foreign(second)) {
                if survey.rows_of(&survey.parts[second]).any(|(y, word)| word & around[y] != 0) {
                    survey.contacts.push([first as u16, second as u16]);
                }
            }
        }
    }
}

/// Adds to `rows` the cells of `allowed` that are joined to the `seed` in row `start`, and returns the rows that have any.
fn flood(allowed: &Rows, start: usize, seed: u64, rows: &mut Rows) -> Range<usize> {
    rows[start] = fill_runs(seed, allowed[start]);
    // These have a bit for each row.
    let mut unvisited = 1u64 << start;
    let mut reached = unvisited;
    while unvisited != 0 {
        let y = unvisited.trailing_zeros() as usize;
        unvisited &= unvisited - 1;
        for next in [y.wrapping_sub(1), y + 1].into_iter().filter(|&next| next < CHUNK) {
            let new = rows[y] & allowed[next] & !rows[next];
            if new != 0 {
                rows[next] |= fill_runs(new, allowed[next]);
                unvisited |= 1 << next;
                reached |= 1 << next;
            }
        }
    }
    reached.trailing_zeros() as usize..CHUNK - reached.leading_zeros() as usize
}

/// The runs of set bits in `allowed` that have one of `seeds`.
#[inline]
fn fill_runs(seeds: u64, allowed: u64) -> u64 {
    // The carry of an addition runs up each run. The way down takes strides that double.
    let mut filled = seeds | ((allowed.wrapping_add(seeds) ^ allowed) & allowed);
    let mut passable = allowed;
    for stride in [1, 2, 4, 8, 16, 32] {
        if filled == allowed {
            break;
        }
        filled |= passable & filled >> stride;
        passable &= passable >> stride;
    }
    filled
}
