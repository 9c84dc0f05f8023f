//! Spreads independent jobs over threads, or keeps them on this one when there is too little to share.

use rayon::prelude::*;

#[derive(Clone, Copy)]
pub struct Workers {
    /// Only ever true inside the simulation's own thread pool.
    pub parallel: bool,
}

impl Workers {
    pub fn for_each<T: Send>(self, jobs: &mut [T], work: impl Fn(&mut T) + Sync + Send) {
        if self.parallel {
            // One job at a time, because their costs differ widely.
            jobs.par_iter_mut().with_max_len(1).for_each(work);
        } else {
            jobs.iter_mut().for_each(work);
        }
    }
}
