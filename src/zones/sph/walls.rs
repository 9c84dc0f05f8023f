//! Which pixels are walls to particles.

use super::Shape;
use crate::{
    fluid::{
        OPEN,
        sph::{PATCH, Patch},
    },
    registry::{EMPTY, Kind},
    world::{Cell, CellFlags, Pos, World},
    zones::inset,
};

/// A powder is taken to stand firm if it lies this deep.
const DEEPEST_RAFT: i32 = 12;

/// Solids are walls, and so are powders that stand on something and liquid cells at rest. A grain
/// that sinks or floats is not: it would hold the surface down, or kick the particles at every step.
pub fn read(world: &World, (area, depth): Shape, [left, top]: [i32; 2], patch: &mut Patch) {
    let kind = |cell: Cell| world.registry().tables.movers[cell.material.index()].kind;
    let stands = |pos: Pos| {
        let down = i32::from(world.registry().tables.movers[world.id(pos).index()].direction) * world.down();
        let mut column = (1..=DEEPEST_RAFT).map(|steps| kind(world.cell(pos + [0, steps * down])));
        column.find(|&kind| kind != Kind::Powder).is_none_or(|kind| kind == Kind::Solid)
    };
    for (y, row) in (top..).zip(patch) {
        for (pos, slot) in (left..left + PATCH as i32).map(|x| Pos::new(x, y)).zip(row) {
            let cell = world.cell(pos);
            if cell.material == EMPTY || cell.is_proxy() && area.contains(pos) {
                continue;
            }
            let is_wall = match kind(cell) {
                Kind::Solid => true,
                Kind::Powder => !cell.has(CellFlags::FLYING) && stands(pos),
                Kind::Liquid => cell.is_proxy() || cell.vy == 0 && !cell.has(CellFlags::FLYING),
                Kind::Gas => false,
            };
            *slot = if is_wall { inset(&world.registry()[cell.material], depth) } else { OPEN };
        }
    }
}
