//! Changes in the air's kinetic energy, which is the sum over all faces of ½ × openness × velocity².
//!
//! With the faces weighted so, the projection is orthogonal, and never adds energy.

use super::{
    air::Air,
    grid_loop::{GridLoop, chunk_from_fn, dot},
};

/// Returns how much less energy the air has now than it had with `old_velocity`.
pub fn lost_since(air: &Air, old_velocity: &[Vec<f32>], grid: GridLoop) -> f64 {
    grid.sum(
        [],
        #[inline(always)]
        |at, []| {
            let mut lost = 0.0;
            for (axis, old_component) in old_velocity.iter().enumerate() {
                let old = at.read(old_component, 0);
                let new = at.read(&air.velocity[axis], 0);
                let losses = chunk_from_fn(|i| 0.5 * (old[i] - new[i]) * (old[i] + new[i]));
                lost += dot(&losses, at.read(&air.obstacles.faces[axis], 0));
            }
            lost
        },
    )
}

/// Returns the energy that the air would gain in a tick from `forces`, which are at the centres of cells.
pub fn added_by(air: &Air, forces: &[Vec<f32>], grid: GridLoop) -> f64 {
    grid.sum(
        [],
        #[inline(always)]
        |at, []| {
            let mut added = 0.0;
            for (axis, force) in forces.iter().enumerate() {
                let before = at.read(force, -air.lattice.strides[axis]);
                let after = at.read(force, 0);
                let velocity = at.read(&air.velocity[axis], 0);
                let gains = chunk_from_fn(|i| {
                    let change = 0.5 * (before[i] + after[i]);
                    change * (velocity[i] + 0.5 * change)
                });
                added += dot(&gains, at.read(&air.obstacles.faces[axis], 0));
            }
            added
        },
    )
}
