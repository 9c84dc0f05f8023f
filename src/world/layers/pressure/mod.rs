//! What is kept of the gas in a world with `pressure`. The crate's `pressure` module has the physics, and
//! `docs/pressure.md` the rules.
//!
//! A *cavity* is a space of air and gas that has one pressure. The *open air* is the cavity that reaches the top of the
//! world, and every other is *enclosed*. A *pocket* is a space that is too small to be a cavity, and holds no air.
//! *Fumes* are the cells of any gas but air.
//!
//! Cavities are kept by chunk. A chunk's [`Survey`] lists its *parts*, which are the joined pieces of cavities within
//! it, and the *owner* of a part is the cavity that it belongs to. Where two cavities meet there is a *front*.

mod cavity;
mod layer;
mod reading;
mod survey;
mod walls;

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

pub use self::{
    cavity::{ATMOSPHERE, Cavity, CavityId, Content, ONE_CELL, Reading, SMALLEST_CAVITY, share_of},
    reading::Surface,
    survey::{Part, Survey},
    walls::{Barrier, BarrierKind, SMALLEST_PRESSED_POOL},
};
use crate::{
    limits,
    world::{
        chunks::{CHUNK, ChunkLayout},
        mask::{Mask, Rows},
        pos::Pos,
    },
};

/// The owner of each part of one chunk. A part of a pocket has none.
pub type Owners = SmallVec<[Option<CavityId>; 3]>;

/// The layer of pressure. It is empty until a world with `pressure` is first surveyed. Clones share what is large.
#[derive(Clone, Debug, Default)]
pub struct Pressure {
    layout: ChunkLayout,
    /// The latest survey of each chunk.
    pub surveys: Arc<Vec<Arc<Survey>>>,
    pub owners: Arc<Vec<Owners>>,
    /// The cavities by their ids. The first is the open air.
    pub cavities: Vec<Cavity>,
    /// The chunks that have a front in them, or on their right or their lower border.
    pub fronts: Vec<usize>,
    /// Whether the parts must be grouped into cavities afresh, even if none has changed.
    pub is_stale: bool,
    /// The chunks whose open cells or whose walls have changed since gas last acted, in order.
    pub reshaped: Vec<usize>,
    /// Whether nothing has changed since gas last acted, and it did nothing then.
    pub is_settled: bool,
    /// The cells that have been drawn or erased since the last survey, and those of them that were air until then.
    pub edited: Arc<Mask>,
    pub edited_air: Arc<Mask>,
    /// The cells that a body has jumped over since the last survey. Their air is not the air that was there.
    pub swept: Arc<Mask>,
    /// The cells of liquid that stand in a narrow opening, and that only pressure moves.
    pub held: Arc<Mask>,
    /// The cells from which liquid was thrown upward in the last round of levelling.
    pub mouths: Vec<Pos>,
    /// The gas that reactions have made, and that has yet to find a cavity.
    pub releases: Vec<Release>,
    /// The version that each chunk had when it was last looked at. It only saves work, and is not state.
    pub seen_versions: Arc<Vec<u64>>,
}

/// Some gas that a reaction has made.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Release {
    pub at: Pos,
    /// See [`ONE_CELL`].
    pub amount: u64,
    /// The ticks for which it has waited.
    pub age: u8,
}

impl Pressure {
    #[inline]
    pub fn is_surveyed(&self) -> bool {
        !self.surveys.is_empty()
    }

    /// Whether there is any cavity besides the open air.
    #[inline]
    pub fn has_enclosed(&self) -> bool {
        self.cavities.len() > 1
    }

    /// The enclosed cavities. One that has just been merged into another is left out.
    pub fn enclosed(&self) -> impl Iterator<Item = (CavityId, &Cavity)> {
        let numbered = self.cavities.iter().enumerate().skip(1);
        numbered.filter(|(_, cavity)| !cavity.chunks.is_empty()).map(|(index, cavity)| (CavityId::at(index), cavity))
    }

    /// The chunk that holds `pos`, and the place of `pos` in it. It is `None` outside the world, and before a survey.
    #[inline]
    fn locate(&self, pos: Pos) -> Option<(usize, [usize; 2])> {
        let is_known = self.is_surveyed() && self.layout.bounds().contains(pos);
        is_known.then(|| (self.layout.chunk_of(pos), [pos.x as usize % CHUNK, pos.y as usize % CHUNK]))
    }

    /// The cavity that `pos` was in at the last survey.
    #[inline]
    pub fn cavity_at(&self, pos: Pos) -> Option<CavityId> {
        let (chunk, cell) = self.locate(pos)?;
        self.owners[chunk][self.surveys[chunk].part_at(cell)?]
    }

    /// Whether gas could be at `pos` at the last survey, in a cavity or in a pocket.
    #[inline]
    pub fn was_open(&self, pos: Pos) -> bool {
        self.locate(pos).is_some_and(|(chunk, cell)| self.surveys[chunk].is_open(cell))
    }

    /// Whether the last survey found a solid in the chunk of `pos`, or in that of a cell beside it. Before the first it
    /// says so of every cell.
    #[inline]
    pub fn is_near_solids(&self, pos: Pos) -> bool {
        let has_solids = |corner: [i32; 2]| {
            let chunk = self.layout.chunk_of(self.layout.bounds().nearest_cell(pos + corner));
            self.surveys.get(chunk).is_none_or(|survey| survey.has_solids)
        };
        let is_inner = |coordinate: i32| (1..CHUNK - 1).contains(&(coordinate as usize % CHUNK));
        if is_inner(pos.x) && is_inner(pos.y) {
            has_solids([0, 0])
        } else {
            [[-1, -1], [1, -1], [-1, 1], [1, 1]].into_iter().any(has_solids)
        }
    }

    /// Whether there is anything but gas in a chunk or beside it.
    pub fn is_at_rim(&self, chunk: usize) -> bool {
        self.layout.around(chunk).any(|near| self.surveys[near].has_solids || self.surveys[near].has_loose_matter)
    }

    /// The cavities that have a part in one chunk, in order.
    pub fn cavities_in(&self, chunk: usize) -> SmallVec<[CavityId; 4]> {
        let mut ids: SmallVec<_> = self.owners[chunk].iter().flatten().copied().collect();
        ids.sort_unstable();
        ids.dedup();
        ids
    }

    /// The cells of one chunk that are in a cavity.
    pub fn rows_of(&self, id: CavityId, chunk: usize) -> Rows {
        let mut rows = [0; CHUNK];
        let survey = &self.surveys[chunk];
        for (part, _) in survey.parts.iter().zip(&self.owners[chunk]).filter(|&(_, &owner)| owner == Some(id)) {
            survey.add_part_to(part, &mut rows);
        }
        rows
    }

    /// One cell near the top of an enclosed cavity.
    pub fn anchor_of(&self, id: CavityId) -> Pos {
        let chunk = self[id].chunks[0];
        let rows = self.rows_of(id, chunk);
        let y = rows.iter().position(|&word| word != 0).unwrap_or(0);
        self.layout.origin(chunk) + [rows[y].trailing_zeros() as i32, y as i32]
    }

    /// The amount that must go from one cavity to another to leave its pressure `excess` atmospheres above the other's.
    pub fn amount_to_balance(&self, from: CavityId, to: CavityId, excess: f32) -> f64 {
        let difference = f64::from(self[from].pressure() - self[to].pressure() - excess);
        // Both pressures change by the gas's temperature, which is that of the cavity that it comes from.
        let change_per_amount = self[from].warmth() * (self[from].stiffness() + self[to].stiffness());
        if difference > 0.0 && change_per_amount > 0.0 { difference / change_per_amount } else { 0.0 }
    }

    /// The amount that flows in a tick from one cavity to another, through an opening that is one cell wide.
    pub fn flow_per_face(&self, from: CavityId, to: CavityId) -> f64 {
        /// The cells of gas that pass when the flow is choked. At this scale a true one would be 73, but nothing else
        /// goes faster than 16, and a touch hole would empty a cannon before its shot had moved.
        const CHOKED_FLOW: f64 = 20.0;
        /// The flow is choked once the difference is this share of the higher pressure. Below that it goes as the root.
        const CHOKING_SHARE: f32 = 0.5;
        let share = (self[from].pressure() - self[to].pressure()) / self[from].pressure().max(f32::EPSILON);
        CHOKED_FLOW * f64::from((share / CHOKING_SHARE).clamp(0.0, 1.0).sqrt()) * self[from].density()
    }

    /// Moves an amount of gas from one cavity to another, or all that there is. Returns the amount that has gone.
    pub fn transfer(&mut self, from: CavityId, to: CavityId, amount: u64) -> u64 {
        let [air, gas] = self[from].take(amount);
        self[to].give(air, gas);
        air + gas
    }

    /// Makes one cavity of two. `absorbed` must be enclosed.
    pub fn merge(&mut self, absorbed: CavityId, kept: CavityId) {
        let gone = std::mem::take(&mut self[absorbed]);
        for &chunk in gone.chunks.iter() {
            for owner in Arc::make_mut(&mut self.owners)[chunk].iter_mut().filter(|owner| **owner == Some(absorbed)) {
                *owner = Some(kept);
            }
        }
        self[kept].absorb(&gone);
        self.is_settled = false;
        self.is_stale = true;
    }

    /// Notes that a brush or a script is about to replace the cell at `pos`, which must be in the world.
    #[inline]
    pub(in crate::world) fn note_edit(&mut self, pos: Pos, is_air: bool) {
        if !self.edited.contains(pos) {
            Arc::make_mut(&mut self.edited).add(pos);
            if is_air {
                Arc::make_mut(&mut self.edited_air).add(pos);
            }
        }
    }

    /// Notes that a reaction has made as much gas as `cells` cells of open air hold.
    pub fn release(&mut self, at: Pos, cells: f32) {
        let amount = (f64::from(cells) * ONE_CELL as f64) as u64;
        if self.releases.len() < limits::GAS_RELEASES {
            self.releases.push(Release { at, amount, age: 0 });
        } else if let Some(last) = self.releases.last_mut() {
            last.amount = last.amount.saturating_add(amount);
        }
    }
}

impl std::ops::Index<CavityId> for Pressure {
    type Output = Cavity;

    #[inline]
    fn index(&self, id: CavityId) -> &Cavity {
        &self.cavities[id.index()]
    }
}

impl std::ops::IndexMut<CavityId> for Pressure {
    fn index_mut(&mut self, id: CavityId) -> &mut Cavity {
        &mut self.cavities[id.index()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gas_past_the_limit_on_releases_is_added_to_the_last() {
        let mut layer = Pressure::default();
        for x in 0..4_097 {
            layer.release(Pos::new(x, 0), 1.0);
        }
        assert_eq!(layer.releases.len(), 4_096);
        assert_eq!(layer.releases.iter().map(|release| release.amount).sum::<u64>(), 4_097 * ONE_CELL);
    }
}
