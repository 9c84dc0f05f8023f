//! Finds the shine at each pixel, from those of the four blocks around it.
//!
//! A wall's block has the light of that wall's brighter side. So it is never blended with an open block, and a pixel of
//! air within it takes the light of an open block that it is joined to. None leaks through, however thin the wall is.

use super::{Light, Shine};
use crate::{
    picture::{
        canvas::Canvas,
        coat::{Coat, Medium},
        fixed::FULL_WEIGHT,
    },
    world::{CHUNK, Pos, cells_of},
};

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
        let (first, last) = (columns[0], columns[columns.len() - 1]);
        let span = first.own.min(first.other)..last.own.max(last.other) + 1;
        let [own_span, other_span] = [row.own, row.other]
            .map(|row| row * self.lattice.columns)
            .map(|first| first + span.start..first + span.end);

        // The two rows of blocks are blended once, for all the pixels between them.
        let (is_wall, is_other_wall) = (&self.is_wall[own_span.clone()], &self.is_wall[other_span.clone()]);
        let (own, other) = (&self.shown[own_span], &self.shown[other_span]);
        let mut blended = [own[0]; CHUNK];
        for (index, blend) in blended[..span.len()].iter_mut().enumerate() {
            let other = if is_wall[index] == is_other_wall[index] { other[index] } else { own[index] };
            *blend = own[index].toward(other, row.weight);
        }

        // This has a bit for each pixel that is in a wall's block, and is not wall itself.
        let mut shut_in = 0u64;
        for (x, ((column, coat), shine)) in columns.iter().zip(coats).zip(shines.iter_mut()).enumerate() {
            let (own, other) = (column.own - span.start, column.other - span.start);
            *shine = blended[own].toward(blended[other], column.weight * u16::from(is_wall[own] == is_wall[other]));
            shut_in |= u64::from(is_wall[own] & (coat.medium != Medium::Wall)) << x;
        }
        for pos in cells_of(start, shut_in) {
            let x = (pos.x - start.x) as usize;
            shines[x] = self.shown[self.block_joined_to(canvas, pos, columns[x], row)];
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
            (1..steps + 1).all(|steps| canvas.coat(from + step.map(|part| part * steps)).medium != Medium::Wall)
        };
        if !self.is_wall[beside] && is_clear(pos, across, column.distance - 1) {
            return beside;
        }
        if !self.is_wall[over] && is_clear(pos, down, row.distance - 1) {
            return over;
        }
        let (turn_across, turn_down) = (pos + [column.step * column.distance, 0], pos + [0, row.step * row.distance]);
        let leads_to_diagonal = !self.is_wall[diagonal]
            && ((is_clear(pos, across, column.distance) && is_clear(turn_across, down, row.distance - 1))
                || (is_clear(pos, down, row.distance) && is_clear(turn_down, across, column.distance - 1)));
        if leads_to_diagonal { diagonal } else { index_of(column.own, row.own) }
    }
}
