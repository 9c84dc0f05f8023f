//! Which cells carry electric charge. `sim::charge` works it out afresh in each tick in which a circuit has changed.

use std::sync::Arc;

use crate::world::{
    chunks::ChunkLayout,
    codec::{Checked, Decoder, Encoder},
    ids::IdHolder,
    layer::{Erased, Layer, MatterCount, Placement, Section},
    mask::Mask,
    pos::Pos,
    shapes::Rect,
};

/// The layer of charge. Clones share each mask until one of them writes to it.
#[derive(Clone, Debug)]
pub struct Charge {
    charged: Arc<Mask>,
    sparks: Arc<Mask>,
    sources: Arc<Mask>,
}

impl Charge {
    /// The cells that are charged in this tick.
    #[inline]
    pub fn charged(&self) -> &Mask {
        &self.charged
    }

    pub fn charged_mut(&mut self) -> &mut Mask {
        Arc::make_mut(&mut self.charged)
    }

    /// The cells that a script or a tool has charged for the next tick.
    pub fn sparks(&self) -> &Mask {
        &self.sparks
    }

    pub fn sparks_mut(&mut self) -> &mut Mask {
        Arc::make_mut(&mut self.sparks)
    }

    /// Takes away the charge and the spark at `pos`, for a cell that a body moves, and returns whether it had each.
    pub fn take(&mut self, pos: Pos) -> [bool; 2] {
        [&mut self.charged, &mut self.sparks].map(|mask| {
            let had = mask.contains(pos);
            if had {
                Arc::make_mut(mask).remove(pos);
            }
            had
        })
    }

    /// Puts at `pos` what [`take`](Self::take) took.
    pub fn give(&mut self, pos: Pos, taken: [bool; 2]) {
        for (mask, had) in [&mut self.charged, &mut self.sparks].into_iter().zip(taken) {
            if had {
                Arc::make_mut(mask).add(pos);
            }
        }
    }

    /// The cells whose material `powers`. They are found again when a world wakes, and so are not saved.
    pub fn sources(&self) -> &Mask {
        &self.sources
    }

    pub fn sources_mut(&mut self) -> &mut Mask {
        Arc::make_mut(&mut self.sources)
    }
}

impl Layer for Charge {
    fn new(layout: ChunkLayout) -> Self {
        let empty = Arc::new(Mask::new(layout));
        Self { charged: empty.clone(), sparks: empty.clone(), sources: empty }
    }

    fn section(&self) -> Section {
        Section { tag: *b"CHRG", version: 1 }
    }

    fn is_unused(&self) -> bool {
        self.charged.is_empty() && self.sparks.is_empty()
    }

    fn save(&self, encoder: &mut Encoder) {
        encoder.write_mask(&self.charged);
        encoder.write_mask(&self.sparks);
    }

    fn load(&mut self, decoder: &mut Decoder, _version: u32) -> Checked<()> {
        decoder.read_mask(self.charged_mut())?;
        decoder.read_mask(self.sparks_mut())
    }

    /// Charge names no material.
    fn visit_ids(&mut self, _visit: &mut dyn FnMut(IdHolder)) {}

    /// Charge is not matter.
    fn count_matter(&self, _count: &mut MatterCount) {}

    /// A pasted circuit is charged by its own sources in the next tick.
    fn copy_from(&mut self, _source: &Self, _placement: &Placement) {}

    /// The next tick finds that the cells have gone.
    fn erase(&mut self, _erased: &Erased) {}

    fn clear(&mut self) {
        *self = Self::new(self.charged.layout());
    }

    fn bytes(&self) -> usize {
        [&self.charged, &self.sparks, &self.sources].iter().map(|mask| mask.bytes() / Arc::strong_count(mask)).sum()
    }

    fn validate(&self, bounds: Rect, _proxies: &mut Mask) -> Result<(), String> {
        match self.charged.cells().chain(self.sparks.cells()).find(|&pos| !bounds.contains(pos)) {
            Some(pos) => Err(format!("there is charge outside the world, at {pos:?}")),
            None => Ok(()),
        }
    }
}
