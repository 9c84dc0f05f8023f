//! Ways out of the world. With open edges, whatever is not solid and is in the outermost row or column is gone. With an
//! open top, so is gas in the top row.

use crate::{
    registry::{EMPTY, Kind},
    world::{Mask, Pos, Stage, World, shapes::Rect},
};

/// Empties the cells that leave. Whatever has come to the rim was either `visited` by motion or has been moved by it,
/// so only those cells are tried.
pub fn step(world: &mut World, visited: &Mask) {
    let settings = *world.settings();
    let top = Rect::new(0, 0, settings.width, 1);
    if settings.has_open_edges {
        let bottom = Rect::new(0, settings.height - 1, settings.width, 1);
        let left = Rect::new(0, 0, 1, settings.height);
        let right = Rect::new(settings.width - 1, 0, 1, settings.height);
        for edge in [top, bottom, left, right] {
            remove_from(world, edge, visited, |kind| kind != Kind::Solid);
        }
    } else if settings.has_open_top {
        remove_from(world, top, visited, |kind| kind == Kind::Gas);
    }
}

fn remove_from(world: &mut World, edge: Rect, visited: &Mask, leaves: impl Fn(Kind) -> bool) {
    let moved = world.activity.peek(Stage::Motion);
    let cells: Vec<Pos> = visited.cells_in(edge).chain(moved.cells_in(edge)).collect();
    for pos in cells {
        if leaves(world.material(pos).kind) {
            world.set(pos, EMPTY);
        }
    }
}
