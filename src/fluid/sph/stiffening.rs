//! Makes a liquid stiffer while it lies deep.
//!
//! Under its own weight a pool is squeezed in proportion to its depth. A stiffness that suited the deepest would cost
//! substeps in every zone. So a zone has a *stiffening*, whose factor slowly follows the load on its liquid.

use super::particle::{BATCH, Particle, Reading};
use crate::workers::Workers;

/// The load that needs no stiffening, in (pixels/tick)². It is that of a pool 75 pixels deep at the usual gravity.
const UNSTIFFENED_LOAD: f32 = 3.0;
/// The share of the way to the latest load that the lasting load goes in a tick. It is small enough to average out the
/// ringing of a deep pool, which the stiffening would otherwise pump like a swing.
const AVERAGING_RATE: f32 = 0.015;
/// The factor is eased only when the load falls below this share of what it is fit for. Without such a gap the
/// two would chase each other, and the pool would never rest.
const EASING_SHARE: f32 = 0.7;
/// The ratio by which the factor changes in a tick. It is small, so that the liquid swells without ringing.
const STEP: f32 = 1.005;
/// Liquid that moves faster than this under its load is not stiffened, in pixels a tick. Such a load is soon over.
const MAX_LOADED_SPEED: f32 = 0.5;

/// How much stiffer a zone is than its options say, and why.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stiffening {
    /// The factor on its stiffness.
    pub factor: f32,
    /// The running mean of its load, in (pixels/tick)².
    pub lasting_load: f32,
}

impl Stiffening {
    /// That of a shallow liquid.
    pub const NONE: Self = Self { factor: 1.0, lasting_load: 0.0 };
    /// The greatest factor, which takes two and a half times the substeps.
    pub const MAX_FACTOR: f32 = 6.0;

    /// Moves a tick's step toward what the particles need.
    ///
    /// The *load* is the mean pressure for each unit of mass, weighted by itself so that a deep shaft counts for more
    /// than a wide puddle. In a pool it is two thirds of the value at the floor.
    pub fn follow_load(&mut self, particles: &[Particle], readings: &[Reading], workers: Workers) {
        let batch_sums = workers.map(particles.chunks(BATCH).zip(readings.chunks(BATCH)), |(particles, readings)| {
            let mut sums = glam::Vec3::ZERO;
            for (particle, reading) in particles.iter().zip(readings) {
                let load = reading.pressure / particle.liquid.mass();
                sums += glam::vec3(1.0, load, particle.squared_speed()) * load;
            }
            sums
        });
        let [weights, loads, squared_speeds] = batch_sums.into_iter().sum::<glam::Vec3>().to_array();
        let load = if weights > 0.0 { loads / weights } else { 0.0 };
        self.lasting_load += (load - self.lasting_load) * AVERAGING_RATE;

        let fit_load = UNSTIFFENED_LOAD * self.factor;
        if self.lasting_load < EASING_SHARE * fit_load {
            self.factor = (self.factor / STEP).max(1.0);
        } else if self.lasting_load > fit_load && squared_speeds < MAX_LOADED_SPEED * MAX_LOADED_SPEED * weights {
            self.factor = (self.factor * STEP).min(Self::MAX_FACTOR);
        }
    }
}
