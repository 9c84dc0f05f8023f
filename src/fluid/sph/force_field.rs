//! Forces from outside the liquid, which differ from pixel to pixel and stay the same for a tick.

use super::columns::MotionBatch;

/// The share of its velocity along the force that a particle loses in a tick, for each pixel/tick² of that. A liquid
/// that is pressed by a gas would otherwise ring on it as on a spring.
const DAMPING: f32 = 0.15;

/// An acceleration in the plane for each pixel of a box, in pixels/tick².
pub struct ForceField {
    corner: [i32; 2],
    size: [i32; 2],
    accelerations: Vec<[f32; 2]>,
}

impl ForceField {
    /// Makes a field with no force anywhere. `corner` is its top left pixel.
    pub fn new(corner: [i32; 2], size: [i32; 2]) -> Self {
        Self { corner, size, accelerations: vec![[0.0; 2]; size[0] as usize * size[1] as usize] }
    }

    #[inline]
    fn index_of(&self, pixel: [i32; 2]) -> Option<usize> {
        let [x, y] = [0, 1].map(|axis| pixel[axis] - self.corner[axis]);
        ((0..self.size[0]).contains(&x) && (0..self.size[1]).contains(&y)).then(|| (y * self.size[0] + x) as usize)
    }

    pub fn set(&mut self, pixel: [i32; 2], acceleration: [f32; 2]) {
        if let Some(index) = self.index_of(pixel) {
            self.accelerations[index] = acceleration;
        }
    }

    /// Speeds particles up for `duration` ticks.
    pub(super) fn accelerate<const D: usize>(&self, batch: &mut MotionBatch<D>, duration: f32) {
        for particle in 0..batch.len() {
            let Some(index) = self.index_of([0, 1].map(|axis| batch.positions[axis][particle] as i32)) else {
                continue;
            };
            for (speeds, acceleration) in batch.velocities.iter_mut().zip(self.accelerations[index]) {
                speeds[particle] += (acceleration - DAMPING * acceleration.abs() * speeds[particle]) * duration;
            }
        }
    }
}
