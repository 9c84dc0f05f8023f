//! The costly part of lighting: from the blocks' optics to their shines. It needs no world, so it can be sent to another
//! thread while the world goes on ticking.

use super::{
    Lattice, Shine,
    exposure::Exposure,
    optics::Optic,
    sources::{QUARTERS, Sources},
};
use crate::{picture::weather::Weather, workers::Workers};

/// All that light depends on.
pub struct Scene {
    pub lattice: Lattice,
    /// There is one for each block, in reading order.
    pub optics: Vec<Optic>,
    /// For each column of blocks, whether the sky can be seen from its top.
    pub is_under_sky: Vec<bool>,
    pub weather: Weather,
}

pub struct Tracer {
    pub scene: Scene,
    pub sources: Sources,
    exposure: Exposure,
    shines: Vec<Shine>,
    /// Whether those have been worked out since they were last handed over.
    has_new_shines: bool,
    /// The quarter that is to be traced next, and how many must be before the shines are of the scene as it is.
    next_quarter: usize,
    quarters_due: usize,
}

impl Tracer {
    pub fn new(lattice: Lattice, weather: Weather) -> Self {
        Self {
            scene: Scene { lattice, optics: vec![Optic::CLEAR; lattice.count()], is_under_sky: Vec::new(), weather },
            sources: Sources::default(),
            exposure: Exposure::default(),
            shines: Vec::new(),
            has_new_shines: false,
            next_quarter: 0,
            quarters_due: QUARTERS,
        }
    }

    /// Notes that the scene has changed.
    pub fn start_over(&mut self) {
        // The shines are worked out after every second quarter, so it takes one more if that comes first.
        self.quarters_due = QUARTERS + self.next_quarter % 2;
    }

    pub fn is_done(&self) -> bool {
        self.quarters_due == 0
    }

    /// Traces the quarters that are due, but no more than `most` of them.
    pub fn trace(&mut self, most: usize, workers: Workers) {
        let quarters = self.quarters_due.min(most);
        for _ in 0..quarters {
            self.sources.trace(self.next_quarter, &self.scene, workers);
            self.next_quarter = (self.next_quarter + 1) % QUARTERS;
        }
        self.quarters_due -= quarters;
        if quarters > 0 && self.next_quarter.is_multiple_of(2) {
            self.exposure.expose(&self.scene, &self.sources, &mut self.shines, workers);
            self.has_new_shines = true;
        }
    }

    /// Puts in `wanted` the shines that it has worked out, if they are new.
    pub fn hand_over(&mut self, wanted: &mut Vec<Shine>) {
        if std::mem::take(&mut self.has_new_shines) {
            std::mem::swap(&mut self.shines, wanted);
        }
    }
}
