//! Walls that move. The obstacles stand still during a step, so a wall that advances is a *source* of air in the cell
//! before it, and one that retreats is a sink. The projection then makes the air flow from the one to the other.

use super::air::Air;

/// The air that a moving wall drives into one cell.
#[derive(Clone, Copy, Debug)]
pub struct Source {
    cell: usize,
    /// The flow, in cells a tick through one whole face.
    inflow: f32,
}

impl Air {
    /// Lets one pixel of wall advance into a cell during the next step. `speed` is in pixels a tick.
    pub fn add_wall_flow(&mut self, cell: usize, speed: f32) {
        self.sources.push(Source { cell, inflow: speed / (self.cell_size() * self.cell_size()) });
    }

    /// Adds the sources to a field of inflows, and forgets them.
    ///
    /// No pressure could carry a surplus out of a sealed room, so that is taken evenly from all the room's cells. It is
    /// as if the air there were squeezed.
    pub(super) fn pour_sources_into(&mut self, inflows: &mut [f32]) {
        let sources = std::mem::take(&mut self.sources);
        for source in &sources {
            inflows[source.cell] += source.inflow;
        }
        let mut is_reached = vec![false; inflows.len()];
        for source in &sources {
            if let Some(room) = self.sealed_room_from(source.cell, &mut is_reached) {
                let surplus: f64 = room.iter().map(|&cell| f64::from(inflows[cell])).sum();
                let share = (surplus / room.len() as f64) as f32;
                for cell in room {
                    inflows[cell] -= share;
                }
            }
        }
    }

    /// Floods the room that has the cell `start`. Returns its cells, unless it is open or has been reached before.
    fn sealed_room_from(&self, start: usize, is_reached: &mut [bool]) -> Option<Vec<usize>> {
        if std::mem::replace(&mut is_reached[start], true) {
            return None;
        }
        let mut room = vec![start];
        let mut is_sealed = true;
        let mut next = 0;
        while let Some(&cell) = room.get(next) {
            for (openness, stride) in self.obstacles.faces.iter().zip(self.lattice.strides) {
                let (before, after) = (cell - stride as usize, cell + stride as usize);
                for (face, neighbour) in [(cell, before), (after, after)] {
                    if openness[face] == 0.0 {
                        continue;
                    }
                    if self.obstacles.interior_mask[neighbour] == 0.0 {
                        is_sealed = false;
                    } else if !std::mem::replace(&mut is_reached[neighbour], true) {
                        room.push(neighbour);
                    }
                }
            }
            next += 1;
        }
        is_sealed.then_some(room)
    }
}
