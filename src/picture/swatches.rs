//! The coats of *plain* cells, worked out ahead. A cell is plain if only its material, its shade and what lies over it
//! decide its look, as is so for most.

use std::sync::Arc;

use super::{
    coat::{Coat, Edge, Medium},
    fixed::times,
    shading::{Look, SHINING_TEMPERATURE, Surface},
};
use crate::{
    registry::{EMPTY, Kind, Material, Registry},
    world::{Cell, CellFlags},
};

/// Where one material's coats are.
#[derive(Clone, Copy)]
struct Entry {
    first: u32,
    colors: u16,
    /// 2¹⁶ over its number of colours, rounded up. A remainder is far quicker to find with that than by dividing.
    per_color: u16,
    /// Whether its cells can be plain at all.
    is_plain: bool,
    is_liquid: bool,
}

/// A coat for each colour of each material, at each kind of [`Surface`].
pub struct Swatches {
    registry: Arc<Registry>,
    entries: Vec<Entry>,
    coats: Vec<Coat>,
}

impl Swatches {
    pub fn of(registry: &Arc<Registry>) -> Self {
        let (mut entries, mut coats) = (Vec::new(), Vec::new());
        for (index, material) in registry.materials.iter().enumerate() {
            let is_air = index == EMPTY.index();
            // A shade is one byte, so it reaches no more colours than this.
            let colors = &material.appearance.colors[..material.appearance.colors.len().min(1 << u8::BITS)];
            entries.push(Entry {
                first: coats.len() as u32,
                colors: colors.len() as u16,
                per_color: (1usize << u16::BITS).div_ceil(colors.len()) as u16,
                is_plain: is_air || can_be_plain(material),
                is_liquid: material.kind == Kind::Liquid,
            });
            for &color in colors {
                coats.extend(Surface::ALL.map(|surface| {
                    let look = Look::of(color, material).at(surface, material.kind);
                    if is_air {
                        Coat::default()
                    } else {
                        Coat::of(look, Medium::of(material, look.opacity), Edge::Sharp)
                    }
                }));
            }
        }
        Self { registry: registry.clone(), entries, coats }
    }

    pub fn are_of(&self, registry: &Arc<Registry>) -> bool {
        Arc::ptr_eq(&self.registry, registry)
    }

    /// The coat that a cell has if it is plain, given the [number](Surface::number_of) of its surface.
    #[inline(always)]
    pub fn coat(&self, cell: Cell, surface: u8) -> Coat {
        let entry = self.entries[cell.material.index()];
        let color = times(entry.per_color.wrapping_mul(cell.shade.into()), entry.colors);
        self.coats[entry.first as usize + usize::from(color) * Surface::ALL.len() + usize::from(surface)]
    }

    /// Whether a cell is plain unless it [`is_eventful`].
    #[inline(always)]
    pub fn can_be_plain(&self, cell: Cell) -> bool {
        self.entries[cell.material.index()].is_plain
    }

    #[inline(always)]
    pub fn is_liquid(&self, cell: Cell) -> bool {
        self.entries[cell.material.index()].is_liquid
    }
}

fn can_be_plain(material: &Material) -> bool {
    let has_currents = material.kind == Kind::Liquid && material.appearance.glow > 0.0;
    material.kind != Kind::Gas && !has_currents && material.color_by.is_none() && !material.conducts && !material.powers
}

/// Whether something is happening to a cell at this temperature that changes its look. It has no branch, so that it is
/// vectorised.
#[inline(always)]
pub fn is_eventful(cell: Cell, temperature: f32) -> bool {
    let shines = (temperature > SHINING_TEMPERATURE) & (cell.material != EMPTY);
    cell.has(CellFlags::BURNING | CellFlags::EXTRA) | cell.is_proxy() | shines
}
