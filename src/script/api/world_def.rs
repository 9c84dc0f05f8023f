//! The options of `world.new`. The function itself is in `runner`; they are here so that the reference can list them.

use crate::{limits, registry::read::record};

record! {
    /// The table that `world.new` takes.
    WorldDef, "`world.new`" {
        /// The width, in cells. Defaults to 640.
        width: i64 [in 1.0..=limits::WORLD_SIDE as f64],
        /// The height, in cells. Defaults to 360.
        height: i64 [in 1.0..=limits::WORLD_SIDE as f64],
        /// The seed of all randomness in the world. Defaults to `--seed`, which defaults to 1.
        seed: i64,
        /// Lets loose matter fall out of the world, instead of resting on its edges.
        open_edges: bool,
        /// The downward pull, in cells/tick². Defaults to 0.06.
        gravity: f32 [in -limits::SPEED as f64..=limits::SPEED as f64],
    }
}
