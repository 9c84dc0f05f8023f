//! Finds the shine at each pixel, from those of the four blocks around it.
//!
//! A wall's block has the light of that wall's brighter side. So it is never blended with an open block, and a pixel of
//! air within it takes the light of an open block that it is joined to. None leaks through, however thin the wall is.

use std::{hint::select_unpredictable, ops::Range};

use super::{Light, Shine};
use crate::{
    picture::{canvas::Canvas, coat::Coat, fixed::FULL_WEIGHT},
    world::{CHUNK, Pos, cells_of},
};

/// The side of the smallest blocks. Every pixel is then a quarter of the way to the next one, which is quicker to blend.
const FINEST_BLOCK: usize = 2;
/// The most blocks that a row of a chunk takes light from.
const MOST_BLOCKS: usize = CHUNK / FINEST_BLOCK + 2;

/// Along one axis, a pixel's own block and the one beside it that is nearer.
#[derive(Clone, Copy)]
pub struct Between {
    own: usize,
    other: usize,
    /// How far the pixel is from the middle of the first toward that of the second, in 256ths.
    weight: u16,
    /// The step toward the second, and how many of those lead into it.
    step: i32,
    distance: i32,
}

impl Between {
    /// Finds them for each pixel along an axis of `count` blocks, each of `block` cells.
    pub fn all(block: i32, count: usize) -> Vec<Self> {
        let of_pixel = |offset: i32| {
            let (own, within) = ((offset / block) as usize, offset % block);
            let past_middle = (within as f32 + 0.5) / block as f32 - 0.5;
            let (other, step, distance) = if past_middle < 0.0 {
                (own.saturating_sub(1), -1, within + 1)
            } else {
                ((own + 1).min(count - 1), 1, block - within)
            };
            Self { own, other, weight: (past_middle.abs() * f32::from(FULL_WEIGHT)) as u16, step, distance }
        };
        (0..block * count as i32).map(of_pixel).collect()
    }
}

impl Light {
    /// Fills `shines` for the pixels of a row that begins at `start`, and has these `coats`.
    #[inline(always)]
    pub fn sample_row(&self, canvas: &Canvas, start: Pos, coats: &[Coat], shines: &mut [Shine; CHUNK]) {
        let [left, top] = (start - self.lattice.area.corner()).map(|cells| cells as usize);
        let (row, columns) = (self.between_rows[top], &self.between_columns[left..][..coats.len()]);
        // These are the row's blocks, and one more at each end. At the lattice's edge that is a copy of the one beside it.
        let block = self.lattice.block as usize;
        let (first, count) = (columns[0].own, coats.len().div_ceil(block));
        let (mut blended, mut is_wall) = ([self.shown[0]; MOST_BLOCKS], [false; MOST_BLOCKS]);
        let span = first.saturating_sub(1)..(first + count + 1).min(self.lattice.columns);
        let (from, to) = (span.start + 1 - first, span.end + 1 - first);
        self.blend_rows(row, span, &mut blended[from..to], &mut is_wall[from..to]);
        for (end, inner) in [(0, from), (count + 1, to - 1)] {
            (blended[end], is_wall[end]) = (blended[inner], is_wall[inner]);
        }

        let joined = |own: usize, other: usize| {
            select_unpredictable(is_wall[own] == is_wall[other], blended[other], blended[own])
        };
        // This has a bit for each pixel that is in a wall's block.
        let mut in_walls_block = 0u64;
        if block == FINEST_BLOCK {
            for own in 1..MOST_BLOCKS - 1 {
                shines[2 * own - 2] = blended[own].quarter_toward(joined(own, own - 1));
                shines[2 * own - 1] = blended[own].quarter_toward(joined(own, own + 1));
                in_walls_block |= (0b11 * u64::from(is_wall[own])) << (2 * own - 2);
            }
        } else {
            for (x, (column, shine)) in columns.iter().zip(shines.iter_mut()).enumerate() {
                let (own, other) = (column.own + 1 - first, column.other + 1 - first);
                *shine = blended[own].toward(joined(own, other), column.weight);
                in_walls_block |= u64::from(is_wall[own]) << x;
            }
        }

        let open = coats.iter().enumerate().fold(0, |bits, (x, coat)| bits | u64::from(!coat.is_wall()) << x);
        for pos in cells_of(start, in_walls_block & open) {
            let x = (pos.x - start.x) as usize;
            shines[x] = self.shown[self.block_joined_to(canvas, pos, columns[x], row)];
        }
    }

    /// Blends the two rows of blocks that a `row` of pixels lies between, over a `span` of columns. It also tells which
    /// blocks of the nearer row are walls.
    #[inline(always)]
    fn blend_rows(&self, row: Between, span: Range<usize>, blended: &mut [Shine], is_wall: &mut [bool]) {
        let (count, columns) = (blended.len(), self.lattice.columns);
        let (own, other) = (row.own * columns + span.start, row.other * columns + span.start);
        is_wall.copy_from_slice(&self.is_wall[own..][..count]);
        let (is_wall, is_other_wall) = (&is_wall[..count], &self.is_wall[other..][..count]);
        let (own, other) = (&self.shown[own..][..count], &self.shown[other..][..count]);
        for (index, blend) in blended.iter_mut().enumerate() {
            let other = select_unpredictable(is_wall[index] == is_other_wall[index], other[index], own[index]);
            *blend = if self.lattice.block as usize == FINEST_BLOCK {
                own[index].quarter_toward(other)
            } else {
                own[index].toward(other, row.weight)
            };
        }
    }

    /// The index of an open block that the air at `pos` is joined to. In a crack that has none, it is the pixel's own.
    #[inline(always)]
    fn block_joined_to(&self, canvas: &Canvas, pos: Pos, column: Between, row: Between) -> usize {
        let index_of = |column: usize, row: usize| row * self.lattice.columns + column;
        let (beside, over) = (index_of(column.other, row.own), index_of(column.own, row.other));
        let diagonal = index_of(column.other, row.other);
        let (across, down) = ([column.step, 0], [0, row.step]);
        // Whether the cells that are up to so many steps on are free of walls. Those in an open block need no look.
        let is_clear = |from: Pos, step: [i32; 2], steps: i32| {
            (1..steps + 1).all(|steps| !canvas.coat(from + step.map(|part| part * steps)).is_wall())
        };
        let leads_beside = !self.is_wall[beside] & is_clear(pos, across, column.distance - 1);
        if leads_beside | (!self.is_wall[over] & is_clear(pos, down, row.distance - 1)) {
            return select_unpredictable(leads_beside, beside, over);
        }
        let (turn_across, turn_down) = (pos + [column.step * column.distance, 0], pos + [0, row.step * row.distance]);
        let leads_to_diagonal = !self.is_wall[diagonal]
            && ((is_clear(pos, across, column.distance) && is_clear(turn_across, down, row.distance - 1))
                || (is_clear(pos, down, row.distance) && is_clear(turn_down, across, column.distance - 1)));
        if leads_to_diagonal { diagonal } else { index_of(column.own, row.own) }
    }
}
