//! All that a cell can hold.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::cell::Cell;
use crate::registry::{Color, State};

/// What only some cells have. It is kept behind a handle, so that sand pays nothing for it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Extra {
    /// The values of the material's named fields.
    pub state: State,
    /// A colour that a script has given the cell.
    pub tint: Option<Color>,
    pub latent: Latent,
}

/// Heat taken in (above 0) or given up (below 0) toward a change of phase, in °C × heat capacity. It is atomic so that
/// several threads can set it at once, each for its own cells.
#[derive(Debug, Default)]
pub struct Latent(AtomicU32);

impl Latent {
    pub fn new(heat: f32) -> Self {
        Self(AtomicU32::new(heat.to_bits()))
    }

    #[inline]
    pub fn get(&self) -> f32 {
        f32::from_bits(self.0.load(Relaxed))
    }

    #[inline]
    pub(super) fn set(&self, heat: f32) {
        self.0.store(heat.to_bits(), Relaxed);
    }
}

impl Clone for Latent {
    fn clone(&self) -> Self {
        Self::new(self.get())
    }
}

impl PartialEq for Latent {
    fn eq(&self, other: &Self) -> bool {
        self.get() == other.get()
    }
}

/// A whole cell, outside the grid.
#[derive(Clone, Debug)]
pub struct Contents {
    pub cell: Cell,
    /// The temperature in °C.
    pub temperature: f32,
    pub extra: Option<Box<Extra>>,
}

impl Contents {
    /// The memory that it holds beyond its own size, in bytes.
    pub fn heap_bytes(&self) -> usize {
        let Some(extra) = &self.extra else { return 0 };
        let fields = &extra.state.0;
        size_of::<Extra>() + if fields.spilled() { size_of_val(&fields[..]) } else { 0 }
    }
}
