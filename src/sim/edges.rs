//! Open edges: whatever is loose and reaches the rim of the world is gone.

use crate::{
    registry::{EMPTY, Kind},
    world::{Pos, Stage, World, shapes::Rect},
};

pub fn step(world: &mut World) {
    let (width, height) = (world.settings().width, world.settings().height);
    if !world.settings().has_open_edges {
        return;
    }
    let rims = [
        Rect::new(0, 0, width, 1),
        Rect::new(0, height - 1, width, 1),
        Rect::new(0, 0, 1, height),
        Rect::new(width - 1, 0, 1, height),
    ];
    let awake = world.activity.peek(Stage::Motion);
    for pos in rims.into_iter().flat_map(|rim| awake.cells_in(rim)).collect::<Vec<Pos>>() {
        if world.material(pos).kind != Kind::Solid {
            world.set(pos, EMPTY);
        }
    }
}
