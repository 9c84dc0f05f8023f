//! A *stamp* is a piece of a world, kept as a small world of its own. On disk it is an ordinary save.

use std::sync::Arc;

use super::{World, layer::Placement, pos::Pos, settings::WorldSettings, shapes::Rect, turning::turned_contents};
pub use super::{layer::Turn, turning::form_after};
use crate::{
    diagnostic::Diagnostic,
    registry::{EMPTY, Registry},
};

/// Makes a stamp of an area, which must be in the world and not empty.
pub fn copy(world: &World, area: Rect) -> World {
    cut_out(world, area, None)
}

/// Makes a turned copy of a stamp, in which directional materials take the forms that `registry` gives them. The
/// stamp's own registry will not do: it may be from before a reload, and that of a file holds no definitions.
pub fn turned(stamp: &World, turn: Turn, registry: &Arc<Registry>) -> Result<World, Diagnostic> {
    let mut stamp = stamp.clone();
    if !Arc::ptr_eq(&stamp.registry, registry) {
        stamp.adopt(Registry::clone(registry))?;
    }
    Ok(cut_out(&stamp, stamp.bounds(), Some(turn)))
}

fn cut_out(world: &World, area: Rect, turn: Option<Turn>) -> World {
    let [width, height] = match turn {
        Some(Turn::Clockwise) => [area.height(), area.width()],
        _ => [area.width(), area.height()],
    };
    let mut stamp = World::new(WorldSettings { width, height, ..world.settings }, world.registry.clone());
    stamp.tick = world.tick;
    let placement = Placement { source: area, turn, corner: Pos::new(0, 0), target: stamp.bounds() };
    for pos in area.cells() {
        let Some(destination) = placement.destination(pos) else { continue };
        let mut contents = world.contents(pos);
        if let Some(turn) = turn {
            contents = turned_contents(&stamp, destination, contents, turn);
        }
        stamp.put(destination, contents);
    }
    stamp.layers.copy_from(&world.layers, &placement);
    stamp
}

/// Pastes a stamp with its top left cell at `corner`. Where the stamp has air, the world stays as it is.
/// The cells are as old as when they were copied.
pub fn paste(world: &mut World, stamp: &World, corner: Pos) -> Result<(), Diagnostic> {
    let mut stamp = stamp.clone();
    if !Arc::ptr_eq(&stamp.registry, &world.registry) {
        stamp.adopt(Registry::clone(&world.registry))?;
        // That has added stand-ins for whatever the stamp has and the mods lack, which the world now needs too.
        world.adopt(Registry::clone(&stamp.registry))?;
    }
    let placement = Placement { source: stamp.bounds(), turn: None, corner, target: world.bounds() };
    for pos in stamp.bounds().cells().filter(|&pos| stamp.id(pos) != EMPTY) {
        let Some(destination) = placement.destination(pos) else { continue };
        let mut contents = stamp.contents(pos);
        if let Some(shift) = contents.cell.clock_shift(stamp.material(pos)) {
            let time_since_copy = (world.tick >> shift).wrapping_sub(stamp.tick >> shift);
            contents.cell.clock = contents.cell.clock.wrapping_add(time_since_copy as u16);
        }
        world.layers.bodies.forget_cell(destination);
        // Drawing first pushes aside the particles that are in the way.
        world.draw(destination, contents.cell.material);
        world.put(destination, contents);
    }
    world.layers.copy_from(&stamp.layers, &placement);
    Ok(())
}
