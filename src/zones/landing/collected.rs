//! Adds up pieces of pending matter into whole cells.

use std::collections::VecDeque;

use crate::world::PendingMatter;

/// The least share that counts as a whole cell. It is just under 1, as thirds and the like may not add up exactly.
const WHOLE_SHARE: f64 = 1.0 - 1e-9;

/// Returns whether a piece is enough to make a cell.
pub fn has_whole_cell(piece: &PendingMatter) -> bool {
    piece.share >= WHOLE_SHARE
}

/// Pending matter that has been put together into as many whole cells as it makes.
#[derive(Default)]
pub struct Collected {
    /// Pieces of exactly one cell each, in the order in which they were completed.
    pub whole_cells: VecDeque<PendingMatter>,
    /// What is left over. There is at most one fraction of each material.
    pub fractions: Vec<PendingMatter>,
}

impl Collected {
    /// Adds a piece. One of exactly a cell stays as it is, with its own temperature. Any other takes in the fraction
    /// of its material, and is then split into whole cells and a new fraction.
    pub fn add(&mut self, mut piece: PendingMatter) {
        let material = piece.contents.cell.material;
        if piece.share != 1.0
            && let Some(index) = self.fractions.iter().position(|fraction| fraction.contents.cell.material == material)
        {
            merge(&mut piece, &self.fractions.remove(index));
        }
        while has_whole_cell(&piece) {
            self.whole_cells.push_back(PendingMatter { share: 1.0, ..piece.clone() });
            piece.share -= 1.0;
        }
        // Anything less is a rounding error.
        if piece.share > 1.0 - WHOLE_SHARE {
            self.fractions.push(piece);
        }
    }

    /// Gives up the whole cells, and then the fractions.
    pub fn into_pieces(self) -> impl Iterator<Item = PendingMatter> {
        self.whole_cells.into_iter().chain(self.fractions)
    }
}

/// Adds `other` to `piece`, which takes their mean temperature and keeps its own place, velocity and state.
fn merge(piece: &mut PendingMatter, other: &PendingMatter) {
    let heat = f64::from(piece.contents.temperature) * piece.share;
    let other_heat = f64::from(other.contents.temperature) * other.share;
    piece.share += other.share;
    piece.contents.temperature = ((heat + other_heat) / piece.share) as f32;
}
