//! The natives that only `cell` has. A `cell` is the table that a hook is given, and stands for the cell that the hook
//! runs for. In each of these natives, `access.origin` is where that cell is.

use super::{
    guards::{
        Effect::{Reads, Writes},
        Native,
    },
    local, pressure,
};
use crate::{
    diagnostic::Diagnostic,
    registry::{EMPTY, Kind},
    script::{access::Access, meter, vm::Reply},
    world::{NEIGHBOURS, Pos, World, shapes},
};

/// The functions of `cell`, besides those that it shares with `world`.
pub const FUNCTIONS: &[Native] = &[("move", move_by, Writes), ("touching", touching, Reads)];

/// The metamethods of `cell`.
pub const METAMETHODS: &[Native] = &[("__index", read_coordinate, Reads)];

/// The metamethods of `cell.state`. That table stays empty, so every read and write comes to them.
pub const STATE_METAMETHODS: &[Native] = &[("__index", read_state, Reads), ("__newindex", write_state, Writes)];

/// `cell.move(dx, dy)` moves the cell if the way is clear, and returns whether it did. `cell` follows it.
fn move_by(access: &mut Access) -> Result<Reply, Diagnostic> {
    let from = access.origin;
    let to = access.pos(1)?;
    let moves = from != to && is_way_clear(&access.host.world, from, to);
    if moves {
        access.host.world.swap(from, to);
        access.host.hook_cell = Some(to);
    }
    Ok(Reply::Flag(moves))
}

/// Whether the straight line after `from`, up to and including `to`, passes through `empty` alone.
///
/// It may not slip between two solids that touch at a corner, or a slanting wall would leak. Each cell of the line
/// costs a step, and the way counts as blocked once the budget is spent.
fn is_way_clear(world: &World, from: Pos, to: Pos) -> bool {
    let is_solid = |x: i32, y: i32| world.material(Pos::new(x, y)).kind == Kind::Solid;
    let mut last = from;
    for next in shapes::line(from, to).skip(1) {
        let is_diagonal = last.x != next.x && last.y != next.y;
        let is_between_solids = is_diagonal && is_solid(last.x, next.y) && is_solid(next.x, last.y);
        let has_budget = meter::spend(1);
        if !has_budget || world.id(next) != EMPTY || is_between_solids {
            return false;
        }
        last = next;
    }
    true
}

/// `cell.touching(match)` returns the offset of a random one of the eight neighbours that matches, or nil.
fn touching(access: &mut Access) -> Result<Reply, Diagnostic> {
    let pos = access.origin;
    access.matching(1, |set, world| {
        let offsets = NEIGHBOURS.map(|offset| set.contains(world.id(pos + offset)).then_some(offset));
        let chosen = world.script_rng.pick(offsets.into_iter().flatten());
        chosen.map_or(Reply::Nil, Reply::pair)
    })
}

/// The `__index(cell, key)` of `cell`, which gives `cell.x` and `cell.y`. Lua calls it only for a key that the table
/// does not hold, so any other key is a mistake.
fn read_coordinate(access: &mut Access) -> Result<Reply, Diagnostic> {
    match access.text(2)? {
        "x" => Ok(Reply::Number(access.origin.x.into())),
        "y" => Ok(Reply::Number(access.origin.y.into())),
        name => {
            let functions = FUNCTIONS.iter().chain(local::FUNCTIONS).chain(pressure::LOCAL).map(|&(name, ..)| name);
            let error = Diagnostic::error(format!("`{name}` is not part of `cell`"))
                .help(format!("a state field is `cell.state.{name}`"));
            Err(error.suggest(name, functions.chain(["state"])))
        }
    }
}

/// The `__index(state, name)` of `cell.state`, which reads a field that the cell's material declares.
fn read_state(access: &mut Access) -> Result<Reply, Diagnostic> {
    let world = &access.host.world;
    let pos = access.origin;
    let (field, default) = access.field_of(world.id(pos), access.text(2)?)?;
    let value = world.field(pos, field).unwrap_or(default);
    Ok(Reply::state(value, world.registry()))
}

/// The `__newindex(state, name, value)` of `cell.state`, which writes a field that the cell's material declares.
fn write_state(access: &mut Access) -> Result<Reply, Diagnostic> {
    local::set_field_at(access, access.origin, 2)
}
