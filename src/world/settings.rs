//! What is chosen when a world is made.

use super::{chunks::ChunkLayout, pos::Pos};
use crate::{diagnostic::Diagnostic, limits, registry::read::choice};

choice! {
    /// What lies behind a world, and lights it. Saves number these in this order.
    Sky listed in ALL {
        Night,
        Day,
        Dusk,
        /// Day and night take turns, starting at noon.
        Cycle,
        /// A pitch-dark cave.
        None,
        /// A papered room, with dusk in its windows.
        Room,
        /// A brick hall, with the night in its windows.
        Workshop,
        /// Ruled blue paper, evenly lit.
        Blueprint,
    }
}

impl Sky {
    pub fn name(self) -> &'static str {
        ["night", "day", "dusk", "cycle", "none", "room", "workshop", "blueprint"][self as usize]
    }
}

/// A world's size and the constants of its physics.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WorldSettings {
    /// The width in cells.
    pub width: i32,
    /// The height in cells.
    pub height: i32,
    /// What every random number in the world is derived from.
    pub seed: u64,
    /// The downward acceleration, in cells/tick².
    pub gravity: f32,
    /// Whether loose matter falls out of the world, instead of resting on its edges.
    pub has_open_edges: bool,
    /// Whether gas that reaches the top row leaves.
    pub has_open_top: bool,
    /// Whether solids that nothing holds up fall.
    pub has_collapse: bool,
    /// Whether enclosed air and gas have a pressure.
    pub has_pressure: bool,
    /// It changes only the picture, so it is saved but not hashed.
    pub sky: Sky,
    /// Whether resting cells are skipped. It must change nothing but the speed, so it is not saved.
    pub sleep: bool,
}

impl Default for WorldSettings {
    fn default() -> Self {
        Self {
            width: 640,
            height: 360,
            seed: 1,
            gravity: 0.06,
            has_open_edges: false,
            has_open_top: false,
            has_collapse: false,
            has_pressure: false,
            sky: Sky::Night,
            sleep: true,
        }
    }
}

impl WorldSettings {
    /// Refuses settings that are past the limits.
    pub fn check(&self) -> Result<(), Diagnostic> {
        let Self { width, height, gravity, .. } = *self;
        let sides = 1..=limits::WORLD_SIDE;
        let cells = i64::from(width) * i64::from(height);
        let message = if !sides.contains(&width) || !sides.contains(&height) {
            format!("a world is from 1 to {} cells a side, not {width}×{height}", limits::WORLD_SIDE)
        } else if cells > limits::WORLD_CELLS {
            format!("a world of {width}×{height} has {cells} cells, past the limit of {}", limits::WORLD_CELLS)
        } else if !(0.0..=limits::SPEED as f32).contains(&gravity.abs()) {
            format!("a gravity of {gravity} is past the limit of {}", limits::SPEED)
        } else {
            return Ok(());
        };
        Err(Diagnostic::error(message))
    }

    /// Whether gas can leave the world for `pos`, which is outside it.
    pub fn is_open_to_gas(&self, pos: Pos) -> bool {
        self.has_open_edges || (self.has_open_top && pos.y < 0)
    }

    /// How a world of this size is cut into chunks.
    pub fn chunks(&self) -> ChunkLayout {
        ChunkLayout::new(self.width as usize, self.height as usize)
    }
}
