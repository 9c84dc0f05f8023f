//! Which cells carry electric charge. `sim::charge` works it out afresh in each tick in which a circuit has changed.

use std::sync::Arc;

use crate::world::{
    chunks::{CHUNK, ChunkLayout},
    codec::{Checked, Decoder, Encoder, require},
    ids::IdHolder,
    layer::{Erased, Layer, MatterCount, Placement, Section},
    mask::{Mask, cells_of},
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

    /// The cells whose material `powers`. They are found again when a world wakes, and so are not saved.
    pub fn sources(&self) -> &Mask {
        &self.sources
    }

    pub fn sources_mut(&mut self) -> &mut Mask {
        Arc::make_mut(&mut self.sources)
    }
}

/// A word of a mask, as it is saved.
#[derive(serde::Serialize, serde::Deserialize)]
struct WordRecord {
    /// The cell of bit 0.
    start: Pos,
    bits: u64,
}

fn save_mask(mask: &Mask, encoder: &mut Encoder) {
    let words: Vec<WordRecord> = mask.words().map(|(start, bits)| WordRecord { start, bits }).collect();
    encoder.write(&words);
}

fn load_mask(mask: &mut Mask, decoder: &mut Decoder) -> Checked<()> {
    for WordRecord { start, bits } in decoder.read::<Vec<WordRecord>>()? {
        decoder.check_place(start)?;
        require(start.x % CHUNK as i32 == 0, "a place")?;
        for pos in cells_of(start, bits) {
            decoder.check_place(pos)?;
        }
        mask.add_word(start, bits);
    }
    Ok(())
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
        save_mask(&self.charged, encoder);
        save_mask(&self.sparks, encoder);
    }

    fn load(&mut self, decoder: &mut Decoder, _version: u32) -> Checked<()> {
        load_mask(self.charged_mut(), decoder)?;
        load_mask(self.sparks_mut(), decoder)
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
