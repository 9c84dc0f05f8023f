//! Open edges. In a world that has them, whatever is not solid and reaches the outermost row or column is gone.

use crate::{
    registry::{EMPTY, Kind},
    world::{Pos, Stage, World, shapes::Rect},
};

/// Empties the loose cells on the world's rim. Whatever has just arrived there is awake, so only awake cells are tried.
pub fn step(world: &mut World) {
    let settings = world.settings();
    if !settings.has_open_edges {
        return;
    }
    let top = Rect::new(0, 0, settings.width, 1);
    let bottom = Rect::new(0, settings.height - 1, settings.width, 1);
    let left = Rect::new(0, 0, 1, settings.height);
    let right = Rect::new(settings.width - 1, 0, 1, settings.height);

    let awake = world.activity.peek(Stage::Motion);
    let on_rim: Vec<Pos> = [top, bottom, left, right].into_iter().flat_map(|edge| awake.cells_in(edge)).collect();
    for pos in on_rim {
        if world.material(pos).kind != Kind::Solid {
            world.set(pos, EMPTY);
        }
    }
}
