//! Finds the shine at each pixel, from those of the four blocks around it.
//!
//! A wall's block has the light of that wall's brighter side. So the air beside a wall takes its light only from the
//! blocks that it is joined to, and none leaks through, however thin the wall is.

use super::{Light, Shine};
use crate::{
    picture::{
        canvas::Canvas,
        coat::{Coat, Medium},
        color::mix,
    },
    world::{CHUNK, Pos},
};

/// Along one axis, a pixel's own block and the one beside it that is nearer.
#[derive(Clone, Copy)]
struct Between {
    own: usize,
    other: usize,
    /// How far the pixel is from the middle of the first toward that of the second, from 0 to a half.
    share: f32,
    /// The step toward the second, and how many of those lead into it.
    step: i32,
    distance: i32,
}

impl Between {
    /// Finds them for the pixel that is `offset` cells along an axis of `count` blocks, each of `block` cells.
    #[inline(always)]
    fn blocks(offset: i32, block: i32, count: usize) -> Self {
        let (own, within) = ((offset >> block.trailing_zeros()) as usize, offset & (block - 1));
        let past_middle = (within as f32 + 0.5) / block as f32 - 0.5;
        let (other, step, distance) = if past_middle < 0.0 {
            (own.saturating_sub(1), -1, within + 1)
        } else {
            ((own + 1).min(count - 1), 1, block - within)
        };
        Self { own, other, share: past_middle.abs(), step, distance }
    }
}

impl Light {
    /// Fills `shines` for the pixels of a row that begins at `start`, and has these `coats`.
    #[inline(always)]
    pub fn sample_row(&self, canvas: &Canvas, start: Pos, coats: &[Coat], shines: &mut [Shine]) {
        let lattice = &self.lattice;
        let [left, top] = start - lattice.area.corner();
        let row = Between::blocks(top, lattice.block, lattice.rows);
        let [own_row, other_row] = [row.own, row.other].map(|row| row * lattice.columns);
        // The two rows of blocks are blended once, for all the pixels between them.
        let first = Between::blocks(left, lattice.block, lattice.columns);
        let last = Between::blocks(left + coats.len() as i32 - 1, lattice.block, lattice.columns);
        let first_column = first.own.min(first.other);
        let mut blended = [([0.0; 8], false); CHUNK];
        for (column, blend) in (first_column..=last.own.max(last.other)).zip(&mut blended) {
            let (own, other) = (own_row + column, other_row + column);
            *blend = (
                mix(self.shown[own].0, self.shown[other].0, row.share),
                self.optics[own].is_wall | self.optics[other].is_wall,
            );
        }
        for (x, (coat, shine)) in (0..).zip(coats.iter().zip(shines)) {
            let column = Between::blocks(left + x, lattice.block, lattice.columns);
            let (own, own_has_wall) = &blended[column.own - first_column];
            let (other, other_has_wall) = &blended[column.other - first_column];
            *shine = if (own_has_wall | other_has_wall) && coat.medium != Medium::Wall {
                let indices =
                    [own_row + column.own, own_row + column.other, other_row + column.own, other_row + column.other];
                self.sample_near_wall(canvas, start + [x, 0], indices, column, row)
            } else {
                Shine(mix(*own, *other, column.share))
            };
        }
    }

    /// `indices` are of the pixel's own block, the one beside it, the one over or under it, and the diagonal one.
    fn sample_near_wall(&self, canvas: &Canvas, pos: Pos, indices: [usize; 4], column: Between, row: Between) -> Shine {
        let is_open = indices.map(|index| !self.optics[index].is_wall);
        let ([across, down], [to_column, to_row]) =
            ([[column.step, 0], [0, row.step]], [column.distance, row.distance]);
        let leads = |from: Pos, step: [i32; 2], distance: i32| {
            (1..=distance).all(|steps| canvas.coat(from + step.map(|part| part * steps)).medium != Medium::Wall)
        };
        // An open block is joined to any open one beside it.
        let (leads_across, leads_down) = (
            (is_open[0] && is_open[1]) || leads(pos, across, to_column),
            (is_open[0] && is_open[2]) || leads(pos, down, to_row),
        );
        let leads_to_diagonal = is_open[3]
            && ((leads_across && leads(pos + [column.step * to_column, 0], down, to_row))
                || (leads_down && leads(pos + [0, row.step * to_row], across, to_column)));
        let is_joined = [true, leads_across, leads_down, leads_to_diagonal];
        let weights = [
            (1.0 - column.share) * (1.0 - row.share),
            column.share * (1.0 - row.share),
            (1.0 - column.share) * row.share,
            column.share * row.share,
        ];

        // In a crack that is joined to no open block, the light is that of the wall around it.
        let (mut shine, mut total_weight) = (self.shown[indices[0]].0, 0.0);
        for corner in (0..4).filter(|&corner| is_open[corner] && is_joined[corner]) {
            total_weight += weights[corner];
            shine = mix(shine, self.shown[indices[corner]].0, weights[corner] / total_weight);
        }
        Shine(shine)
    }
}
