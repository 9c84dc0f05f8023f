//! Which pixels are walls to particles.
//!
//! Solids are walls, and so are powders that stand on something, liquid cells at rest, and the proxy cells of other
//! zones. A grain that sinks or floats is not: it would hold the surface down, or kick the particles at every step.
//! Nor is an open edge of the world. A body is a wall of another sort, so its cells and the seals of its gaps are not.

use super::materials::mover;
use crate::{
    fluid::{
        Inset, OPEN,
        sph::{PATCH, Patch},
    },
    registry::{EDGE, EMPTY, Kind},
    world::{Cell, CellFlags, Pos, Region, World},
    zones::depth::inset,
};

/// A grain that has this many cells of powder under it is taken to stand firm, whatever is under those.
pub const FIRM_POWDER_DEPTH: i32 = 12;

/// Fills in the walls of a patch that is all open, and whose top left pixel is `corner`.
pub fn read_walls(world: &World, region: Region, corner: [i32; 2], patch: &mut Patch) {
    let [left, top] = corner;
    for (y, row) in (top..).zip(patch) {
        for (x, wall) in (left..left + PATCH as i32).zip(row) {
            *wall = wall_at(world, region, Pos::new(x, y));
        }
    }
}

/// Returns the inset of the wall that a pixel is to the particles of a zone, which is [`OPEN`] if it is none.
#[inline]
pub fn wall_at(world: &World, region: Region, pos: Pos) -> Inset {
    let cell = world.cell(pos);
    let is_open = cell.material == EMPTY
        || (cell.is_proxy() && region.area.contains(pos))
        || (cell.material == EDGE && (world.settings().has_open_edges || world.bounds().contains(pos)))
        || !is_wall(world, pos, cell);
    if is_open { OPEN } else { inset(&world.registry()[cell.material], region.depth) }
}

/// Returns whether the cell at `pos`, which is not one of the zone's own proxy cells, holds particles back.
#[inline]
fn is_wall(world: &World, pos: Pos, cell: Cell) -> bool {
    let is_flying = cell.has(CellFlags::FLYING);
    match mover(world, cell.material).kind {
        Kind::Solid => !world.layers.bodies.occupied.contains(pos),
        Kind::Powder => !is_flying && stands_firm(world, pos),
        Kind::Liquid => cell.is_proxy() || (cell.vy == 0 && !is_flying),
        Kind::Gas => false,
    }
}

/// Returns whether the column of powder under a grain ends on a solid, or is deep. *Under* is the way that it falls.
fn stands_firm(world: &World, pos: Pos) -> bool {
    let down = i32::from(mover(world, world.id(pos)).direction) * world.down();
    for distance in 1..=FIRM_POWDER_DEPTH {
        let kind = mover(world, world.id(pos + [0, distance * down])).kind;
        if kind != Kind::Powder {
            return kind == Kind::Solid;
        }
    }
    true
}
