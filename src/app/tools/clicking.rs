//! To *click* a cell is to run its `on_click` hooks. This finds the cell that the pointer means.

use super::{tool::Tool, toolbox::Toolbox};
use crate::world::{Pos, World, shapes};

/// The radius, in cells, of a disc that covers only the cell at its centre.
const ONE_CELL: f64 = 0.5;

impl Toolbox {
    /// The cell that the tool would click with the pointer at `at`. The brush clicks the very cell, unless it is set
    /// to paint over everything. The Spark tool clicks the nearest that it covers.
    pub(super) fn click_target(&self, at: Pos, world: &World) -> Option<Pos> {
        match self.tool {
            _ if self.is_erasing() => None,
            Tool::Brush if !self.replaces => clickable_near(world, at, ONE_CELL),
            Tool::Spark => clickable_near(world, at, self.brush_radius().into()),
            _ => None,
        }
    }
}

/// The nearest cell to `at` that has an `on_click` hook, within `radius` cells of it.
fn clickable_near(world: &World, at: Pos, radius: f64) -> Option<Pos> {
    let distance_squared = |pos: &Pos| {
        let [dx, dy] = *pos - at;
        dx * dx + dy * dy
    };
    shapes::stroke(at, at, radius, world.bounds())
        .filter(|&pos| !world.material(pos).hooks.on_click.is_empty())
        .min_by_key(distance_squared)
}
