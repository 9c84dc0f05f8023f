//! The natives that `world` and `cell` share. Each takes the coordinates of one cell, or of two.
//!
//! For `world` those are the world's coordinates, and for `cell` they are offsets from the hook's cell.
//! [`Access::pos`] adds the origin, so the natives need not know which. Hooks call them for every cell in every tick,
//! so they must do no needless work.

use super::{
    guards::{
        Effect::{Reads, Writes},
        Native,
    },
    pen::{Pen, read_color},
};
use crate::{
    diagnostic::Diagnostic,
    limits,
    registry::EDGE,
    script::{access::Access, meter, vm::Reply},
    sim,
    world::{CellFlags, Pos},
    zones,
};

/// The steps that a blast costs for each cell of the square around it.
const BLAST_STEPS_PER_CELL: i64 = 2 * meter::CELL_WRITE;

/// The functions that are in both tables.
pub const FUNCTIONS: &[Native] = &[
    ("is", is, Reads),
    ("get", get, Reads),
    ("set", set, Writes),
    ("swap", swap, Writes),
    ("copy", copy, Writes),
    ("velocity", velocity, Reads),
    ("push", push, Writes),
    ("air", air, Reads),
    ("temp", temp, Reads),
    ("set_temp", set_temp, Writes),
    ("field", field, Reads),
    ("set_field", set_field, Writes),
    ("charged", charged, Reads),
    ("charge", charge, Writes),
    ("burning", burning, Reads),
    ("ignite", ignite, Writes),
    ("extinguish", extinguish, Writes),
    ("explode", explode, Writes),
    ("tint", tint, Writes),
    ("color", color, Reads),
];

/// `is(x, y, match)` returns whether the cell's material matches.
fn is(access: &mut Access) -> Result<Reply, Diagnostic> {
    let pos = access.pos(1)?;
    access.matching(3, |set, world| Reply::Flag(set.contains(world.id(pos))))
}

/// `get(x, y)` returns the full id of the cell's material.
fn get(access: &mut Access) -> Result<Reply, Diagnostic> {
    let pos = access.pos(1)?;
    Ok(Reply::Text(access.host.world.material(pos).id.clone()))
}

/// `set(x, y, material, options)` draws a new cell.
///
/// The cell that is there may be a proxy cell, which stands in the grid for SPH particles. A cell's hook replaces
/// those particles, as it would any cell. Any other script draws over them, as the brush does.
fn set(access: &mut Access) -> Result<Reply, Diagnostic> {
    let pos = access.pos(1)?;
    let pen = Pen::read(access, 3)?;
    let is_in_cell_hook = access.host.hook_cell.is_some();
    let world = &mut access.host.world;
    if is_in_cell_hook {
        world.release_proxy(pos);
        pen.draw(world, [pos]);
    } else {
        pen.draw_or_erase(world, pos)?;
    }
    Ok(Reply::Nothing)
}

/// `swap(x1, y1, x2, y2)` exchanges two cells.
fn swap(access: &mut Access) -> Result<Reply, Diagnostic> {
    let second = access.pos(3)?;
    let first = access.pos(1)?;
    access.host.world.swap(first, second);
    Ok(Reply::Nothing)
}

/// `copy(x1, y1, x2, y2)` copies the first cell over the second.
fn copy(access: &mut Access) -> Result<Reply, Diagnostic> {
    let to = access.pos(3)?;
    let from = access.pos(1)?;
    if from != to {
        let world = &mut access.host.world;
        world.put_copy(to, world.contents(from));
    }
    Ok(Reply::Nothing)
}

/// `velocity(x, y)` returns the cell's velocity, in cells a tick.
fn velocity(access: &mut Access) -> Result<Reply, Diagnostic> {
    let pos = access.pos(1)?;
    Ok(Reply::pair(access.host.world.velocity(pos)))
}

/// `push(x, y, vx, vy)` adds to the velocity of a cell that is not fixed.
fn push(access: &mut Access) -> Result<Reply, Diagnostic> {
    let change = [access.number(3)? as f32, access.number(4)? as f32];
    let pos = access.pos(1)?;
    access.host.world.push(pos, change);
    Ok(Reply::Nothing)
}

/// `air(x, y)` returns the wind of the smoke zone there, in cells a tick.
fn air(access: &mut Access) -> Result<Reply, Diagnostic> {
    let pos = access.pos(1)?;
    Ok(Reply::pair(zones::air_at(&access.host.world, pos)))
}

/// `temp(x, y)` returns the cell's temperature, in °C.
fn temp(access: &mut Access) -> Result<Reply, Diagnostic> {
    let pos = access.pos(1)?;
    Ok(Reply::Number(access.host.world.temperature(pos).into()))
}

/// `set_temp(x, y, degrees)` sets the cell's temperature, in °C.
fn set_temp(access: &mut Access) -> Result<Reply, Diagnostic> {
    let temperature = access.temperature(3)?;
    let pos = access.pos(1)?;
    access.host.world.set_temperature(pos, temperature);
    Ok(Reply::Nothing)
}

/// `field(x, y, name)` returns a state field, or nil if this cell lacks it. A field that no material has is taken for
/// a typo, and is an error.
fn field(access: &mut Access) -> Result<Reply, Diagnostic> {
    let pos = access.pos(1)?;
    let name = access.text(3)?;
    let world = &access.host.world;
    let Some(field) = world.registry().field(name) else {
        // No material has the field, so this fails, and suggests one of the fields of this cell.
        access.field_of(world.id(pos), name)?;
        return Ok(Reply::Nil);
    };
    Ok(world.field(pos, field).map_or(Reply::Nil, |value| Reply::state(value, world.registry())))
}

/// `set_field(x, y, name, value)` sets a state field that the cell's material declares.
fn set_field(access: &mut Access) -> Result<Reply, Diagnostic> {
    let pos = access.pos(1)?;
    set_field_at(access, pos, 3)
}

/// Sets a state field of the cell at `pos`. The field's name is the argument `name_argument`, and its value is the
/// next. It does nothing to `edge`, which is what lies outside the world.
pub fn set_field_at(access: &mut Access, pos: Pos, name_argument: usize) -> Result<Reply, Diagnostic> {
    let material = access.host.world.id(pos);
    if material != EDGE {
        let name = access.text(name_argument)?;
        let (field, value) = access.field_value(material, name, access.call.arg(name_argument + 1))?;
        access.host.world.set_field(pos, field, value);
    }
    Ok(Reply::Nothing)
}

/// `charged(x, y)` returns whether the cell is charged in this tick.
fn charged(access: &mut Access) -> Result<Reply, Diagnostic> {
    let pos = access.pos(1)?;
    Ok(Reply::Flag(access.host.world.is_charged(pos)))
}

/// `charge(x, y)` charges the cell for the next tick.
fn charge(access: &mut Access) -> Result<Reply, Diagnostic> {
    let pos = access.pos(1)?;
    access.host.world.spark(pos);
    Ok(Reply::Nothing)
}

/// `burning(x, y)` returns whether the cell is on fire.
fn burning(access: &mut Access) -> Result<Reply, Diagnostic> {
    let pos = access.pos(1)?;
    Ok(Reply::Flag(access.host.world.cell(pos).has(CellFlags::BURNING)))
}

/// `ignite(x, y)` lights the cell, if it can burn.
fn ignite(access: &mut Access) -> Result<Reply, Diagnostic> {
    let pos = access.pos(1)?;
    access.host.world.ignite(pos);
    Ok(Reply::Nothing)
}

/// `extinguish(x, y)` puts the cell out, if it is on fire.
fn extinguish(access: &mut Access) -> Result<Reply, Diagnostic> {
    let pos = access.pos(1)?;
    access.host.world.extinguish(pos);
    Ok(Reply::Nothing)
}

/// `explode(x, y, radius)` sets off a blast at once.
fn explode(access: &mut Access) -> Result<Reply, Diagnostic> {
    let radius = access.number_in(3, 0.0, limits::BLAST_RADIUS)?;
    let cells_in_square = (4.0 * radius * radius) as i64;
    meter::charge(cells_in_square * BLAST_STEPS_PER_CELL)?;
    let centre = access.pos(1)?;
    sim::explode(&mut access.host.world, centre, radius as f32);
    Ok(Reply::Nothing)
}

/// `color(x, y)` returns the red, green, blue and opacity of the cell, before it is lit.
fn color(access: &mut Access) -> Result<Reply, Diagnostic> {
    let pos = access.pos(1)?;
    let world = &access.host.world;
    Ok(Reply::Four(if world.id(pos) > EDGE { world.color(pos).0.map(f32::from) } else { [0.0; 4] }))
}

/// `tint(x, y, color)` gives the cell a colour of its own. With no colour, it takes that away.
fn tint(access: &mut Access) -> Result<Reply, Diagnostic> {
    let tint = if access.is_given(3) { Some(read_color("tint", access.call.arg(3))?) } else { None };
    let pos = access.pos(1)?;
    access.host.world.set_tint(pos, tint);
    Ok(Reply::Nothing)
}
