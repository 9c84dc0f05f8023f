//! What happens to the air when walls are drawn or erased.
//!
//! A cell that loses its core is *buried*. Its heat is lost, but its smoke is conserved: that goes to the nearest cell
//! that it could have flowed to, or else back to the caller.

use std::collections::{VecDeque, hash_map::Entry};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{air::Air, settings::SMOKE_KINDS};

/// Smoke that has been walled in with nowhere to go: the pixel where it was, and the density of each kind.
pub type TrappedSmoke = ([i32; 2], [f32; SMOKE_KINDS]);

/// A cell that has just lost its core.
struct BuriedCell {
    index: usize,
    /// A pixel of the core that it had.
    pixel: [i32; 2],
}

impl Air {
    /// Brings cells and faces up to date with the pixels that have been set, and moves smoke out from under new walls.
    /// Returns the smoke that had nowhere to go, which is no longer in the grid.
    pub fn apply_obstacle_changes(&mut self) -> Vec<TrappedSmoke> {
        let columns = self.obstacles.take_dirty_columns();
        let layers = self.lattice.counts[2] as i32;

        let mut buried = Vec::new();
        for z in 0..layers {
            for &[x, y] in &columns {
                if let Some(pixel) = self.obstacles.update_core(&self.lattice, [x, y, z]) {
                    let index = self.lattice.index([x, y, z]);
                    self.heat[index] = 0.0;
                    buried.push(BuriedCell { index, pixel });
                }
            }
        }
        // Smoke escapes by the faces as they were, so these are updated last.
        let trapped = self.displace_smoke(&buried);
        for z in 0..layers {
            for &[x, y] in &columns {
                self.update_faces([x, y, z]);
            }
        }
        trapped
    }

    /// Updates the openness of all of a cell's faces, and stops the flow through those that have closed.
    fn update_faces(&mut self, cell: [i32; 3]) {
        for axis in 0..self.lattice.axes {
            let mut next_cell = cell;
            next_cell[axis] += 1;
            for face in [cell, next_cell] {
                let index = self.lattice.index(face);
                let openness = self.obstacles.compute_openness(&self.lattice, face, axis);
                if self.obstacles.faces[axis][index] != openness {
                    self.obstacles.faces[axis][index] = openness;
                    self.obstacles.revision += 1;
                    self.velocity[axis][index] *= f32::from(openness > 0.0);
                }
            }
        }
    }

    /// Empties the buried cells of smoke, and returns what could not be put anywhere else.
    fn displace_smoke(&mut self, buried: &[BuriedCell]) -> Vec<TrappedSmoke> {
        let destinations = self.find_destinations(buried);
        let mut trapped = Vec::new();
        for cell in buried {
            let densities = self.smokes.each_mut().map(|smoke| smoke.get_mut(cell.index).map_or(0.0, std::mem::take));
            let Some(&destination) = destinations.get(&cell.index) else {
                trapped.push((cell.pixel, densities));
                continue;
            };
            for (smoke, density) in self.smokes.iter_mut().zip(densities) {
                if density != 0.0 {
                    smoke[destination] += density;
                }
            }
        }
        trapped
    }

    /// Maps each buried cell to the nearest cell that is not, if open faces lead to one.
    /// It searches breadth first, inward from the edge of what is buried.
    fn find_destinations(&self, buried: &[BuriedCell]) -> FxHashMap<usize, usize> {
        let buried_indices: FxHashSet<usize> = buried.iter().map(|cell| cell.index).collect();
        let mut destinations = FxHashMap::default();
        let mut frontier = VecDeque::new();
        for cell in buried {
            if let Some(destination) = self.joined_cells(cell.index).find(|other| !buried_indices.contains(other)) {
                destinations.insert(cell.index, destination);
                frontier.push_back((cell.index, destination));
            }
        }
        while let Some((cell, destination)) = frontier.pop_front() {
            for other in self.joined_cells(cell).filter(|other| buried_indices.contains(other)) {
                if let Entry::Vacant(entry) = destinations.entry(other) {
                    entry.insert(destination);
                    frontier.push_back((other, destination));
                }
            }
        }
        destinations
    }

    /// Lists the neighbours that a cell shares an open face with.
    pub(super) fn joined_cells(&self, cell: usize) -> impl Iterator<Item = usize> {
        self.obstacles.faces.iter().zip(self.lattice.strides).flat_map(move |(openness, stride)| {
            let neighbours = [cell - stride as usize, cell + stride as usize];
            // A face has the index of the later of its two cells.
            neighbours.into_iter().filter(move |&neighbour| openness[cell.max(neighbour)] > 0.0)
        })
    }
}
