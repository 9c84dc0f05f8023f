//! A *layer* is one kind of state that a world has besides its cells, such as charge or zones.
//!
//! [`Layer`] has no default methods, so a new kind of state that leaves out saving, hashing, reloading, stamping or
//! erasing does not compile. `docs/architecture.md` says how to add one.

use std::cell::OnceCell;

use super::{
    chunks::ChunkLayout,
    codec::{Checked, Decoder, Encoder},
    ids::IdHolder,
    mask::Mask,
    pos::Pos,
    shapes::Rect,
};
use crate::registry::{MaterialId, MaterialSet};

/// What names a part of a save.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Section {
    /// Four capital letters that no other section has.
    pub tag: [u8; 4],
    /// The version that is written, counted from 1. Every earlier one must still be read.
    pub version: u32,
}

/// One kind of state. Undo and rewind keep clones of it, so cloning should be cheap when there is little of it.
pub trait Layer {
    /// Makes the layer as it is in a new world.
    fn new(layout: ChunkLayout) -> Self
    where
        Self: Sized;

    /// Names the section of a save that holds it.
    fn section(&self) -> Section;

    /// Whether it is as in a new world. Such a layer is left out of saves and hashes, so adding a layer changes
    /// neither for the worlds that do not use it.
    fn is_unused(&self) -> bool;

    /// Writes all of its state. The hash is taken over the same bytes, so equal states must give equal bytes.
    fn save(&self, encoder: &mut Encoder);

    /// Reads a section of this `version` into a new layer. It must check every number, and trust none.
    fn load(&mut self, decoder: &mut Decoder, version: u32) -> Checked<()>;

    /// Shows `visit` everything in it that holds the number of a material or of a state field.
    fn visit_ids(&mut self, visit: &mut dyn FnMut(IdHolder));

    /// Reports the matter that it holds outside the grid.
    fn count_matter(&self, count: &mut MatterCount);

    /// Takes on what belongs with the cells that are copied from another world. It serves to make a stamp, to turn
    /// one and to paste one.
    fn copy_from(&mut self, source: &Self, placement: &Placement)
    where
        Self: Sized;

    /// Drops what it holds at the cells that have been erased.
    fn erase(&mut self, erased: &Erased);

    /// Drops all that it holds, when the world is cleared.
    fn clear(&mut self);

    /// The memory that a clone of it holds, in bytes. What clones share is divided among them.
    fn bytes(&self) -> usize;

    /// Describes the first of its invariants that does not hold, and adds the proxy cells that it owns to `proxies`.
    fn validate(&self, bounds: Rect, proxies: &mut Mask) -> Result<(), String>;
}

/// A count of matter that is under way.
pub struct MatterCount<'a> {
    /// Only matter in here is counted.
    pub area: Rect,
    /// Only these materials are counted, or all if there is no set.
    pub(super) wanted: Option<&'a MaterialSet>,
    pub(super) tally: &'a mut dyn FnMut(MaterialId, f64),
}

impl MatterCount<'_> {
    pub fn wants(&self, material: MaterialId) -> bool {
        self.wanted.is_none_or(|set| set.contains(material))
    }

    /// Reports an amount of a material, in cells. It is ignored unless it is wanted.
    pub fn add(&mut self, at: Pos, material: MaterialId, amount: f64) {
        if self.area.contains(at) && self.wants(material) {
            (self.tally)(material, amount);
        }
    }
}

/// How much is taken away with the cells that are erased.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Erasure {
    /// All matter, as when a script draws air.
    Matter,
    /// Also what is not matter, as when the player erases or cuts.
    Everything,
}

/// The cells of one stroke of the eraser. All are in the world.
pub struct Erased<'a> {
    pub cells: &'a [Pos],
    pub erasure: Erasure,
    layout: ChunkLayout,
    /// The same cells as a set. It is made only if a layer asks, and only for a large stroke.
    mask: OnceCell<Mask>,
}

impl<'a> Erased<'a> {
    /// Up to this many cells are searched one by one.
    const FEW: usize = 16;

    pub(super) fn new(cells: &'a [Pos], erasure: Erasure, layout: ChunkLayout) -> Self {
        Self { cells, erasure, layout, mask: OnceCell::new() }
    }

    /// Whether the cell at `pos` was erased. A place outside the world goes with the nearest cell.
    pub fn contains(&self, pos: Pos) -> bool {
        let pos = self.layout.bounds().nearest_cell(pos);
        if self.cells.len() <= Self::FEW {
            return self.cells.contains(&pos);
        }
        let mask = self.mask.get_or_init(|| {
            let mut mask = Mask::new(self.layout);
            for &cell in self.cells {
                mask.add(cell);
            }
            mask
        });
        mask.contains(pos)
    }
}

/// A way to turn a stamp.
#[derive(Clone, Copy, Debug)]
pub enum Turn {
    Clockwise,
    /// Left becomes right.
    FlipAcross,
    /// Top becomes bottom.
    FlipDown,
}

/// Where a piece of one world goes in another.
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    /// The piece, in the world that it comes from.
    pub source: Rect,
    pub turn: Option<Turn>,
    /// Where the top left corner of the turned piece goes.
    pub corner: Pos,
    /// The bounds of the world that it goes to.
    pub target: Rect,
}

impl Placement {
    /// Where the cell at `pos` goes, or `None` if it is not part of the piece or falls outside the target.
    pub fn destination(&self, pos: Pos) -> Option<Pos> {
        Some(self.moved(pos)).filter(|&destination| self.source.contains(pos) && self.target.contains(destination))
    }

    /// Where any cell would go if it moved with the piece.
    pub fn moved(&self, pos: Pos) -> Pos {
        let [x, y] = pos - self.source.corner();
        let offset = match self.turn {
            None => [x, y],
            Some(Turn::Clockwise) => [self.source.height() - 1 - y, x],
            Some(Turn::FlipAcross) => [self.source.width() - 1 - x, y],
            Some(Turn::FlipDown) => [x, self.source.height() - 1 - y],
        };
        self.corner + offset
    }
}
