//! The options of `world.new`, which is in `runner`, and of `world.configure`.

use crate::world::Sky;
use crate::{limits, registry::read::record};

record! {
    /// The table that `world.new` takes.
    WorldDef, "`world.new`" {
        /// Sets the world's width, in cells. Defaults to 640.
        width: i64 [in 1.0..=limits::WORLD_SIDE as f64],
        /// Sets the world's height, in cells. Defaults to 360.
        height: i64 [in 1.0..=limits::WORLD_SIDE as f64],
        /// Sets the number that all chance in the world comes from, so that the same seed gives the same run. Defaults
        /// to `--seed`, which defaults to 1.
        seed: i64,
        /// If true, powder, liquid and gas leave the world at its edges, instead of resting on them.
        open_edges: bool,
        /// If true, gas that reaches the top of the world leaves it.
        open_top: bool,
        /// If true, solids that nothing holds up fall, as bodies.
        collapse: bool,
        /// If true, air and gas that are shut in have a pressure, which can push things and burst walls.
        pressure: bool,
        /// Picks the backdrop that lies behind the world, and lights it. It changes only the picture. A new world's is
        /// `"night"`.
        sky: Sky,
        /// Sets the downward pull, in cells/tick². Defaults to 0.06.
        gravity: f32 [in -limits::SPEED as f64..=limits::SPEED as f64],
    }
}

record! {
    /// The table that `world.configure` takes.
    ConfigureDef, "`world.configure`" {
        /// Must be the width that the world already has, in cells. It is accepted so that the table from
        /// `world.settings` can be passed back.
        width: i64,
        /// Must be the height that the world already has, in cells. It is accepted for the same reason as `width`.
        height: i64,
        /// Sets the number that the world's chance comes from, from now on. `math.random` goes on as it was.
        seed: i64,
        /// If true, powder, liquid and gas leave the world at its edges, instead of resting on them.
        open_edges: bool,
        /// If true, gas that reaches the top of the world leaves it.
        open_top: bool,
        /// If true, solids that nothing holds up fall, as bodies.
        collapse: bool,
        /// If true, air and gas that are shut in have a pressure, which can push things and burst walls.
        pressure: bool,
        /// Picks the backdrop that lies behind the world, and lights it. It changes only the picture. A new world's is
        /// `"night"`.
        sky: Sky,
        /// Sets the downward pull, in cells/tick². An SPH zone keeps a gravity of its own.
        gravity: f32 [in -limits::SPEED as f64..=limits::SPEED as f64],
    }
}
