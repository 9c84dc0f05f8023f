//! Bodies as a [`Layer`].

use std::sync::Arc;

use super::{
    Bodies, Made,
    body::{Body, Place},
    record,
};
use crate::world::{
    chunks::ChunkLayout,
    codec::{Checked, Decoder, Encoder},
    ids::IdHolder,
    layer::{Erased, Erasure, Layer, MatterCount, Placement, Section},
    mask::Mask,
    pos::Pos,
    shapes::Rect,
};

impl Bodies {
    /// The masks that are saved, in the order that they are.
    pub(super) fn saved_masks(&self) -> [&Arc<Mask>; 4] {
        [&self.crumbs, &self.pinned, &self.fixed, &self.footings]
    }

    /// Forgets that the cell at `pos` is a body's, a crumb, or pinned, because it has been replaced.
    #[inline]
    pub fn forget_cell(&mut self, pos: Pos) {
        self.release(pos);
        for mask in [&mut self.crumbs, &mut self.pinned] {
            if mask.contains(pos) {
                Arc::make_mut(mask).remove(pos);
            }
        }
    }
}

/// Drops the hidden cells of a body that would be at the places that have been erased.
fn erase_hidden_cells(body: &mut Body, erased: &Erased, bounds: Rect) {
    for index in 0..body.shape.cells.len() {
        let home = body.layout.raster.to_world(body.shape.cells[index]);
        if matches!(body.layout.places[index], Place::Hidden(_)) && bounds.contains(home) && erased.contains(home) {
            body.release(index);
        }
    }
}

impl Layer for Bodies {
    fn new(layout: ChunkLayout) -> Self {
        let empty = Arc::new(Mask::new(layout));
        Self {
            occupied: empty.clone(),
            crumbs: empty.clone(),
            pinned: empty.clone(),
            fixed: empty.clone(),
            footings: empty,
            ..Self::default()
        }
    }

    fn section(&self) -> Section {
        Section { tag: *b"BODY", version: 1 }
    }

    fn is_unused(&self) -> bool {
        self.made == Made::default() && self.blasts.is_empty() && self.saved_masks().iter().all(|mask| mask.is_empty())
    }

    fn save(&self, encoder: &mut Encoder) {
        record::save(self, encoder);
    }

    fn load(&mut self, decoder: &mut Decoder, _version: u32) -> Checked<()> {
        record::load(self, decoder)
    }

    fn visit_ids(&mut self, visit: &mut dyn FnMut(IdHolder)) {
        for body in self.list.iter_mut().filter(|body| body.layout.hidden_count > 0) {
            for place in &mut Arc::make_mut(&mut body.layout).places {
                if let Place::Hidden(contents) = place {
                    visit(IdHolder::Contents(contents));
                }
            }
        }
    }

    /// Only hidden cells are outside the grid.
    fn count_matter(&self, count: &mut MatterCount) {
        for body in self.list.iter().filter(|body| body.layout.hidden_count > 0) {
            for (&cell, place) in body.shape.cells.iter().zip(&body.layout.places) {
                if let Place::Hidden(contents) = place {
                    count.add(body.layout.raster.to_world(cell), contents.cell.material, 1.0);
                }
            }
        }
    }

    fn copy_from(&mut self, source: &Self, placement: &Placement) {
        self.copy_piece(source, placement);
    }

    /// The player also removes a joint by erasing either of its ends. A script that digs does not.
    fn erase(&mut self, erased: &Erased) {
        if self.is_unused() {
            return;
        }
        for &pos in erased.cells {
            self.forget_cell(pos);
        }
        let bounds = self.occupied.layout().bounds();
        for body in self.list.iter_mut().filter(|body| body.layout.hidden_count > 0) {
            erase_hidden_cells(body, erased, bounds);
        }
        if erased.erasure == Erasure::Everything {
            let is_erased = |end| erased.contains(Pos::containing(self.point_of(end)));
            let joints = self.joints.iter().filter(|joint| joint.ends.iter().any(is_erased));
            for id in joints.map(|joint| joint.id).collect::<Vec<_>>() {
                self.remove_joint(id);
            }
        }
    }

    /// The counts stay, so that a mod which has kept an id does not find something else under it.
    fn clear(&mut self) {
        *self = Self { made: self.made, ..Self::new(self.occupied.layout()) };
    }

    fn bytes(&self) -> usize {
        let masks = self.saved_masks().into_iter().chain([&self.occupied]);
        masks.map(|mask| mask.bytes() / Arc::strong_count(mask)).sum::<usize>()
            + self.list.iter().map(Body::bytes).sum::<usize>()
            + size_of_val(&self.joints[..])
    }

    fn validate(&self, bounds: Rect, _proxies: &mut Mask) -> Result<(), String> {
        let occupied = record::check(self, bounds)?;
        if !occupied.words().eq(self.occupied.words()) {
            return Err("the bodies' cells are not those that are marked as theirs".into());
        }
        Ok(())
    }
}
