//! The coats of *plain* cells, worked out ahead. A cell is plain if only its material, its shade and what lies over it
//! decide its look, as is so for most.

use std::sync::Arc;

use super::{
    coat::{Coat, Edge, Medium},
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
    colors: u32,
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
            let colors = &material.appearance.colors;
            entries.push(Entry {
                first: coats.len() as u32,
                colors: colors.len() as u32,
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

    /// The coat that a cell has if it is plain.
    #[inline(always)]
    pub fn coat(&self, cell: Cell, surface: Surface) -> Coat {
        let entry = self.entries[cell.material.index()];
        let color = (entry.first as usize) + (u32::from(cell.shade) % entry.colors) as usize * Surface::ALL.len();
        self.coats[color + surface as usize]
    }

    /// Whether a cell at this temperature is plain. It has no branch, as in a busy world the answer cannot be foreseen.
    #[inline(always)]
    pub fn is_plain(&self, cell: Cell, temperature: f32) -> bool {
        let is_marked = cell.has(CellFlags::BURNING | CellFlags::EXTRA) | cell.is_proxy();
        let shines = (temperature > SHINING_TEMPERATURE) & (cell.material != EMPTY);
        self.entries[cell.material.index()].is_plain & !is_marked & !shines
    }

    #[inline(always)]
    pub fn is_liquid(&self, cell: Cell) -> bool {
        self.entries[cell.material.index()].is_liquid
    }
}

fn can_be_plain(material: &Material) -> bool {
    material.kind != Kind::Gas && material.color_by.is_none() && !material.conducts && !material.powers
}
