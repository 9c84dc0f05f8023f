//! What `world.new` takes. The function itself is `runner`'s.

use crate::{limits, registry::read::record};

record! {
    WorldDef, "`world.new`" {
        /// Defaults to 640.
        width: i64 [in 1.0..=limits::WORLD_SIDE as f64],
        /// Defaults to 360.
        height: i64 [in 1.0..=limits::WORLD_SIDE as f64],
        /// Defaults to `--seed`, which defaults to 1.
        seed: i64,
        /// Loose matter falls out of the world, instead of resting on its edges.
        open_edges: bool,
        /// Cells/tick², downward. Defaults to 0.06.
        gravity: f32 [in -limits::SPEED as f64..=limits::SPEED as f64],
    }
}
