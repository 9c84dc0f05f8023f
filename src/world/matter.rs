//! Counting matter, both in the grid and in the layers.

use super::{World, layer::MatterCount, shapes::Rect};
use crate::registry::MaterialSet;

/// An amount that is this close to a whole number of cells is taken to be that number. Adding up thirds and the like
/// leaves a rounding error.
const ROUNDING_ERROR: f64 = 1e-5;

impl World {
    /// Counts the cells of some materials. Matter that is not in the grid is left out.
    pub fn count(&self, set: &MaterialSet) -> u64 {
        set.iter().map(|id| u64::from(self.census()[id.index()])).sum()
    }

    /// How much there is of some materials, in cells, in an area or everywhere. It includes what zones hold.
    pub fn amount(&self, set: &MaterialSet, area: Option<Rect>) -> f64 {
        let mut amount = match area {
            Some(area) => area.cells().filter(|&pos| set.contains(self.id(pos))).count() as f64,
            None => self.count(set) as f64,
        };
        let mut count = MatterCount {
            area: area.unwrap_or(Rect::EVERYWHERE),
            wanted: Some(set),
            tally: &mut |_, more| amount += more,
        };
        for layer in self.layers.each() {
            layer.count_matter(&mut count);
        }
        tidy(amount)
    }

    /// How much there is of each material, by its number, in cells. It includes what zones hold.
    pub fn amounts(&self) -> Vec<f64> {
        let mut amounts: Vec<f64> = self.census().iter().copied().map(f64::from).collect();
        let mut count = MatterCount {
            area: Rect::EVERYWHERE,
            wanted: None,
            tally: &mut |material, more| amounts[material.index()] += more,
        };
        for layer in self.layers.each() {
            layer.count_matter(&mut count);
        }
        amounts.into_iter().map(tidy).collect()
    }
}

fn tidy(amount: f64) -> f64 {
    if (amount - amount.round()).abs() < ROUNDING_ERROR { amount.round() } else { amount }
}
