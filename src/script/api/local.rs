//! The functions that `world` and `cell` share. Each acts on one or two cells.

use super::drawing::Pen;
use crate::{
    diagnostic::Diagnostic,
    limits,
    registry::Color,
    script::{
        access::{Access, NativeFn},
        meter,
        vm::Reply,
    },
    sim,
    world::{CellFlags, Pos, World},
};

pub const FUNCTIONS: &[(&str, NativeFn)] = &[
    ("is", |access| {
        let pos = access.pos(1)?;
        access.matching(3, |set, world| Reply::Flag(set.contains(world.id(pos))))
    }),
    ("get", |access| read(access, |world, pos| Reply::Text(world.material(pos).id.clone()))),
    ("set", |access| {
        let pos = access.pos(1)?;
        let pen = Pen::read(access, 3)?;
        // A hook changes the particles that its cell stands for; anything else draws over them.
        if access.host.cursor.is_some() {
            access.host.world.release_proxy(pos);
            pen.draw(&mut access.host.world, [pos]);
        } else {
            pen.draw_or_erase(&mut access.host.world, pos)?;
        }
        Ok(Reply::Nothing)
    }),
    ("swap", |access| {
        let other = access.pos(3)?;
        write(access, |world, pos| world.swap(pos, other))
    }),
    ("copy", |access| {
        let to = access.pos(3)?;
        write(access, |world, from| {
            if from != to {
                world.put_copy(to, world.contents(from));
            }
        })
    }),
    ("velocity", |access| read(access, |world, pos| Reply::pair(world.cell(pos).velocity()))),
    ("push", |access| {
        let change = [access.number(3)? as f32, access.number(4)? as f32];
        write(access, |world, pos| world.push(pos, change))
    }),
    ("air", |access| read(access, |world, pos| Reply::pair(crate::zones::air_at(world, pos)))),
    ("temp", |access| read(access, |world, pos| Reply::Number(world.temperature(pos).into()))),
    ("set_temp", |access| {
        let temperature = access.temperature(3)?;
        write(access, |world, pos| world.set_temperature(pos, temperature))
    }),
    ("field", field),
    ("set_field", |access| set_field(access, access.pos(1)?, 3)),
    ("charged", |access| read(access, |world, pos| Reply::Flag(world.is_charged(pos)))),
    ("charge", |access| write(access, World::spark)),
    ("burning", |access| read(access, |world, pos| Reply::Flag(world.cell(pos).has(CellFlags::BURNING)))),
    ("ignite", |access| write(access, World::ignite)),
    ("extinguish", |access| write(access, World::extinguish)),
    ("explode", |access| {
        let radius = access.number_in(3, 0.0, limits::BLAST_RADIUS)?;
        meter::charge((4.0 * radius * radius) as i64 * 2 * meter::CELL_WRITE)?;
        write(access, |world, pos| sim::explode(world, pos, radius as f32))
    }),
    ("tint", |access| {
        let tint = if access.is_given(3) { Some(Color::parse(access.text(3)?)?) } else { None };
        write(access, |world, pos| world.set_tint(pos, tint))
    }),
];

#[inline(always)]
fn read(access: &mut Access, look: impl FnOnce(&World, Pos) -> Reply) -> Result<Reply, Diagnostic> {
    Ok(look(&access.host.world, access.pos(1)?))
}

#[inline(always)]
fn write(access: &mut Access, change: impl FnOnce(&mut World, Pos)) -> Result<Reply, Diagnostic> {
    let pos = access.pos(1)?;
    change(&mut access.host.world, pos);
    Ok(Reply::Nothing)
}

/// Nil where this cell lacks the field. A field that no material has is a typo, and an error.
fn field(access: &mut Access) -> Result<Reply, Diagnostic> {
    let (pos, name, world) = (access.pos(1)?, access.text(3)?, &access.host.world);
    match world.registry().field(name) {
        Some(field) => Ok(world.field(pos, field).map_or(Reply::Nil, |value| Reply::state(value, &world.registry()))),
        None => access.field_of(world.id(pos), name).map(|_| Reply::Nil),
    }
}

/// The field's name is argument `number`, and its value the next.
pub(super) fn set_field(access: &mut Access, pos: Pos, number: usize) -> Result<Reply, Diagnostic> {
    let material = access.host.world.id(pos);
    if material != crate::registry::EDGE {
        let (field, value) = access.field_value(material, access.text(number)?, access.call.arg(number + 1))?;
        access.host.world.set_field(pos, field, value);
    }
    Ok(Reply::Nothing)
}
