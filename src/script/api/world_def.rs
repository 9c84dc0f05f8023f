//! The options of `world.new`, which is in `runner`, and of `world.configure`.

use crate::world::Sky;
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
        /// Lets gas that reaches the top of the world leave.
        open_top: bool,
        /// Lets solids that nothing holds up fall, as bodies.
        collapse: bool,
        /// Gives enclosed air and gas a pressure.
        pressure: bool,
        /// What lies behind the world, and lights it. It changes only the picture. A new world's is `"night"`.
        sky: Sky,
        /// The downward pull, in cells/tick². Defaults to 0.06.
        gravity: f32 [in -limits::SPEED as f64..=limits::SPEED as f64],
    }
}

record! {
    /// The table that `world.configure` takes.
    ConfigureDef, "`world.configure`" {
        /// It cannot change, but may be given as it is, so that the table from `world.settings` can be passed back.
        width: i64,
        /// As for `width`.
        height: i64,
        /// The seed of the world's randomness from now on. `math.random` goes on as it was.
        seed: i64,
        /// Lets loose matter fall out of the world, instead of resting on its edges.
        open_edges: bool,
        /// Lets gas that reaches the top of the world leave.
        open_top: bool,
        /// Lets solids that nothing holds up fall, as bodies.
        collapse: bool,
        /// Gives enclosed air and gas a pressure.
        pressure: bool,
        /// What lies behind the world, and lights it. It changes only the picture. A new world's is `"night"`.
        sky: Sky,
        /// The downward pull, in cells/tick². An SPH zone keeps a gravity of its own.
        gravity: f32 [in -limits::SPEED as f64..=limits::SPEED as f64],
    }
}
