//! What only some cells have, kept behind a handle so that sand pays nothing for it.

use crate::registry::{Color, State};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Extra {
    pub state: State,
    pub tint: Option<Color>,
    /// Heat taken in (above 0) or given up (below 0) toward a change of phase, in °C × capacity.
    pub latent: f32,
}

/// A slab. The order in which handles are reused never reaches the simulation.
#[derive(Clone, Debug, Default)]
pub struct Extras {
    pub(super) slots: Vec<Extra>,
    free: Vec<u32>,
}

impl Extras {
    pub fn insert(&mut self, extra: Extra) -> u32 {
        let handle = self.free.pop().unwrap_or_else(|| {
            self.slots.push(Extra::default());
            self.slots.len() as u32 - 1
        });
        self.slots[handle as usize] = extra;
        handle
    }

    pub fn remove(&mut self, handle: u32) -> Extra {
        self.free.push(handle);
        std::mem::take(&mut self.slots[handle as usize])
    }
}
