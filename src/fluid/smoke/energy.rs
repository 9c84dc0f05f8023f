//! Changes in the air's kinetic energy, which is the sum over all faces of ½ × openness × velocity².
//!
//! With the faces weighted so, the projection is orthogonal, and never adds energy. A step loses some in two ways that
//! real air does not. Advection smears the velocity. It also carries it straight on where the flow turns, and the
//! projection then cuts off the part that points astray.

use super::{
    air::Air,
    grid_loop::{GridLoop, chunk_from_fn, dot},
    settings::VERTICAL,
};

/// Returns the energy that the air has lost since it had `old_velocity`, apart from the work of `buoyancy`, which is
/// the downward force that each cell has felt meanwhile. The air must have been projected, so that the part of that
/// force which pressure bears does no work.
pub fn lost_since(air: &Air, old_velocity: &[Vec<f32>], buoyancy: &[f32], grid: GridLoop) -> f64 {
    grid.sum(
        [],
        #[inline(always)]
        |at, []| {
            let above = at.read(buoyancy, -air.lattice.strides[VERTICAL]);
            let below = at.read(buoyancy, 0);
            let sinking = at.read(&air.velocity[VERTICAL], 0);
            let work = chunk_from_fn(|i| 0.5 * (above[i] + below[i]) * sinking[i]);
            let mut lost = dot(&work, at.read(&air.obstacles.faces[VERTICAL], 0));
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
