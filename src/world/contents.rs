//! All that a cell can hold.

use super::cell::Cell;
use crate::registry::{Color, State};

/// What only some cells have. It is kept behind a handle, so that sand pays nothing for it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Extra {
    /// The values of the material's named fields.
    pub state: State,
    /// A colour that a script has given the cell.
    pub tint: Option<Color>,
    /// Heat taken in (above 0) or given up (below 0) toward a change of phase, in °C × heat capacity.
    pub latent: f32,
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
