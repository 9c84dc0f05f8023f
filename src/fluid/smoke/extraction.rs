//! Takes smoke out of the grid in whole pixels' worth, so that the caller can make something else of it.
//!
//! A *portion* is one pixel's worth, through the whole depth. Smoke is mostly far thinner than that, so a portion is
//! drawn from a *catchment*: the smoky cells that open faces join to the place where it is taken, nearest first.

use rustc_hash::FxHashSet;

use super::{air::Air, settings::NEGLIGIBLE_AMOUNT};

/// A catchment grows until it holds this many portions, so that taking one thins the smoke and leaves no hole.
const CATCHMENT_PORTIONS: f64 = 4.0;
/// A catchment stops growing at this many cells, which bounds the work for a trace of smoke in a large grid.
const MAX_CATCHMENT_CELLS: usize = 1 << 16;

/// Smoke that has been taken out of the grid.
pub struct Portion {
    /// The pixel where it was taken.
    pub pixel: [i32; 2],
    /// How much it is, in pixels that reach through the whole depth. It is 1, unless the catchment held less.
    pub amount: f64,
    /// The temperature of the air there, in °C above the air outside.
    pub heat: f32,
}

impl Air {
    /// Takes portions that come, on average, to the fraction `rate` of a smoke. `random` is from 0 up to 1.
    ///
    /// It adds up what is due from each cell, starting at `random`, and takes a portion wherever the sum passes a
    /// whole number. So each cell's chance is in proportion to its smoke, and nothing is owed from tick to tick.
    pub fn take_portions(&mut self, smoke: usize, rate: f32, random: f32) -> Vec<Portion> {
        let due_per_density = f64::from(rate) * self.cell_volume();
        let mut due = f64::from(random);
        let mut portions = Vec::new();
        for cell in self.lattice.active.clone() {
            due += f64::from(self.smokes[smoke][cell]) * due_per_density;
            while due >= 1.0 && self.smokes[smoke][cell] > 0.0 {
                due -= 1.0;
                portions.push(self.take_portion(smoke, cell));
            }
        }
        portions
    }

    /// Takes one portion from around `centre`, as the same share of the smoke in each cell of its catchment.
    fn take_portion(&mut self, smoke: usize, centre: usize) -> Portion {
        let catchment = self.catchment(smoke, centre);
        let cell_volume = self.cell_volume();
        let field = &mut self.smokes[smoke];
        let held = catchment.iter().map(|&cell| f64::from(field[cell])).sum::<f64>() * cell_volume;
        let amount = held.min(1.0);
        let share_left = 1.0 - amount / held;
        for cell in catchment {
            field[cell] = (f64::from(field[cell]) * share_left) as f32;
        }
        Portion { pixel: self.obstacles.pixel_of(&self.lattice, centre), amount, heat: self.heat[centre] }
    }

    /// Lists the cells of the catchment around `centre`, by a breadth-first search.
    fn catchment(&self, smoke: usize, centre: usize) -> Vec<usize> {
        let field = &self.smokes[smoke];
        let mut density_wanted = CATCHMENT_PORTIONS / self.cell_volume() - f64::from(field[centre]);
        let mut cells = vec![centre];
        let mut found = FxHashSet::from_iter([centre]);
        let mut searched = 0;
        while density_wanted > 0.0 && searched < cells.len() && cells.len() < MAX_CATCHMENT_CELLS {
            for neighbour in self.joined_cells(cells[searched]) {
                if field[neighbour] > NEGLIGIBLE_AMOUNT && found.insert(neighbour) {
                    cells.push(neighbour);
                    density_wanted -= f64::from(field[neighbour]);
                }
            }
            searched += 1;
        }
        cells
    }
}
