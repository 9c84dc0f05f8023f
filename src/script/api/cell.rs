//! What only `cell` has.

use super::local::set_field;
use crate::{
    diagnostic::Diagnostic,
    registry::{EMPTY, Kind},
    script::{
        access::{Access, NativeFn},
        meter,
        vm::Reply,
    },
    world::{NEIGHBOURS, Pos, World, shapes},
};

pub const FUNCTIONS: &[(&str, NativeFn)] = &[
    ("move", |access| {
        let (from, to) = (access.origin, access.pos(1)?);
        let moves = from != to && is_way_clear(&access.host.world, from, to);
        if moves {
            access.host.world.swap(from, to);
            access.host.cursor = Some(to);
        }
        Ok(Reply::Flag(moves))
    }),
    ("touching", |access| {
        let at = access.origin;
        access.matching(1, |set, world| {
            let touching = NEIGHBOURS.map(|offset| set.contains(world.id(at + offset)).then_some(offset));
            world.script_rng.pick(touching.into_iter().flatten()).map_or(Reply::Nil, Reply::pair)
        })
    }),
];

/// Through `empty` alone, and never between two solids that touch at a corner.
fn is_way_clear(world: &World, from: Pos, to: Pos) -> bool {
    let is_solid = |x: i32, y: i32| world.material(Pos::new(x, y)).kind == Kind::Solid;
    let mut last = from;
    shapes::line(from, to).skip(1).all(|next| {
        let squeezed = last.x != next.x && last.y != next.y && is_solid(last.x, next.y) && is_solid(next.x, last.y);
        last = next;
        meter::spend(1) && world.id(next) == EMPTY && !squeezed
    })
}

/// `cell`'s `__index`, for what is not a function.
pub fn coordinate(access: &mut Access) -> Result<Reply, Diagnostic> {
    match access.text(2)? {
        "x" => Ok(Reply::Number(access.origin.x.into())),
        "y" => Ok(Reply::Number(access.origin.y.into())),
        name => {
            let functions = FUNCTIONS.iter().chain(super::local::FUNCTIONS).map(|&(name, _)| name);
            let error = Diagnostic::error(format!("`{name}` is not part of `cell`"))
                .help(format!("a state field is `cell.state.{name}`"));
            Err(error.suggest(name, functions.chain(["state"])))
        }
    }
}

/// `cell.state`'s `__index`.
pub fn read_state(access: &mut Access) -> Result<Reply, Diagnostic> {
    let (world, at) = (&access.host.world, access.origin);
    let (field, default) = access.field_of(world.id(at), access.text(2)?)?;
    Ok(Reply::state(world.field(at, field).unwrap_or(default), &world.registry()))
}

/// `cell.state`'s `__newindex`.
pub fn write_state(access: &mut Access) -> Result<Reply, Diagnostic> {
    set_field(access, access.origin, 2)
}
