//! Gives up the smoke in a zone's grid: to the grid that replaces it, or else to the world as pending matter.
//!
//! An *amount* of smoke is in cells. These functions only read the zone, so the caller must then drop it, or free the
//! slot.

use std::ops::Range;

use super::{grid_cells::column_in_layers, slots::find_or_assign_slot};
use crate::{
    fluid::smoke::SMOKE_KINDS,
    registry::MaterialId,
    world::{CellFlags, PendingMatter, Pos, SmokeZone, World, shapes::Rect},
};

/// The new grid of a zone whose region or cell size has changed.
pub struct Replacement<'a> {
    pub smoke_zone: &'a mut SmokeZone,
    /// The cells that it covers.
    pub area: Rect,
}

/// Adds an amount of smoke to the pending matter. It has no flags, so no `on_create` hook runs when it lands.
pub fn add_to_pending(world: &mut World, pos: Pos, material: MaterialId, amount: f64) {
    if amount > 0.0 {
        let mut contents = world.fresh(pos, material);
        contents.cell.flags = CellFlags::empty();
        world.layers.zones.pending.push(PendingMatter::new(pos, contents, amount));
    }
}

/// Makes pending matter of all the smoke in a zone.
pub fn release(world: &mut World, smoke_zone: &SmokeZone, area: Rect) {
    for slot in 0..SMOKE_KINDS {
        release_slot(world, smoke_zone, area, slot, None);
    }
}

/// Moves the smoke of one slot to `replacement` where that can take it. The rest becomes pending matter, as does
/// what is at the exits.
pub fn release_slot(
    world: &mut World,
    smoke_zone: &SmokeZone,
    area: Rect,
    slot: usize,
    mut replacement: Option<&mut Replacement>,
) {
    let Some(material) = smoke_zone.smokes[slot] else { return };
    let air = &smoke_zone.air;
    for exit in &smoke_zone.exits {
        add_to_pending(world, area.corner() + air.obstacles.exit_of(exit.column), material, exit.remainders[slot]);
    }

    let [column_count, row_count, layer_count] = air.lattice.counts.map(|count| count as i32);
    for y in 0..row_count {
        for x in 0..column_count {
            // What is left of all the layers becomes one piece, at the pixel of the first layer that leaves any.
            let mut leftover_pos = None;
            let mut leftover_amount = 0.0;
            for layer in 0..layer_count {
                let cell = air.lattice.index([x, y, layer]);
                let density = air.smokes[slot][cell];
                if density <= 0.0 {
                    continue;
                }
                let pos = area.corner() + air.obstacles.pixel_of(&air.lattice, cell);
                let amount = f64::from(density) * air.cell_volume();
                let is_taken = match &mut replacement {
                    Some(replacement) => {
                        let layers = replacement.layers_overlapping(layer, layer_count);
                        replacement.try_add_smoke(pos, layers, material, amount)
                    }
                    None => false,
                };
                if !is_taken {
                    leftover_pos = leftover_pos.or(Some(pos));
                    leftover_amount += amount;
                }
            }
            if let Some(pos) = leftover_pos {
                add_to_pending(world, pos, material, leftover_amount);
            }
        }
    }
}

impl Replacement<'_> {
    /// Returns the layers that are in the same part of the depth as one layer of the old grid.
    fn layers_overlapping(&self, old_layer: i32, old_layer_count: i32) -> Range<i32> {
        let layer_count = self.smoke_zone.air.lattice.counts[2] as i32;
        let start = old_layer * layer_count / old_layer_count;
        let end_rounded_up = ((old_layer + 1) * layer_count + old_layer_count - 1) / old_layer_count;
        start..end_rounded_up
    }

    /// Shares an amount of smoke among the grid cells in `layers` at `pos`. Returns `false`, and changes nothing, if
    /// the grid has no air there or no slot for the material.
    fn try_add_smoke(&mut self, pos: Pos, layers: Range<i32>, material: MaterialId, amount: f64) -> bool {
        let cells = column_in_layers(self.smoke_zone, pos - self.area.corner(), layers);
        if cells.is_empty() {
            return false;
        }
        let Some(slot) = find_or_assign_slot(self.smoke_zone, material) else { return false };
        let air = &mut self.smoke_zone.air;
        let density = (amount / (air.cell_volume() * cells.len() as f64)) as f32;
        for cell in cells {
            air.smokes[slot][cell] += density;
        }
        true
    }
}
