//! The natives that read and change pressure.

use super::guards::{
    Effect::{Reads, Writes},
    Native,
};
use crate::{
    diagnostic::Diagnostic,
    limits, pressure,
    registry::EMPTY,
    script::{access::Access, meter, vm::Reply},
    world::{
        Pos, World,
        bodies::Matter,
        pressure::{CavityId, ONE_CELL},
    },
};

/// The steps that it costs to find the pressure at one cell, which may mean following a liquid to its surface.
const READING_STEPS: i64 = 40;
/// The steps that it costs to survey a chunk, and to list a cavity.
const CHUNK_STEPS: i64 = 400;
const CAVITY_STEPS: i64 = 60;

/// The functions that are in both `world` and `cell`.
pub const LOCAL: &[Native] = &[
    ("pressure", pressure_at, Reads),
    ("add_pressure", add_pressure, Writes),
    ("cavity", cavity, Reads),
    ("move_gas", move_gas, Writes),
    ("move_liquid", move_liquid, Writes),
];
/// The functions of `world` alone.
pub const OF_WORLD: &[Native] = &[("cavities", cavities, Reads)];

/// Reads the world as a survey would find it now, and changes nothing. A cell's hook sees this tick's survey instead,
/// as one for each cell would cost too much.
fn read<T>(access: &mut Access, reader: impl FnOnce(&World) -> T) -> Result<T, Diagnostic> {
    meter::charge(READING_STEPS)?;
    if access.host.hook_cell.is_some() {
        return Ok(reader(&access.host.world));
    }
    let world = &mut access.host.world;
    meter::charge(pressure::count_unsurveyed(world) as i64 * CHUNK_STEPS)?;
    let Some(preview) = pressure::preview(world) else { return Ok(reader(world)) };
    let kept = std::mem::replace(&mut world.layers.pressure, preview);
    let result = reader(world);
    world.layers.pressure = kept;
    Ok(result)
}

/// Makes the world ready for its cavities to be changed.
fn prepare(access: &mut Access) -> Result<(), Diagnostic> {
    meter::charge(READING_STEPS)?;
    let world = &mut access.host.world;
    if access.host.hook_cell.is_none() && world.settings().has_pressure {
        meter::charge(pressure::count_unsurveyed(world) as i64 * CHUNK_STEPS)?;
        pressure::refresh(world);
    }
    Ok(())
}

/// `pressure(x, y)` returns the pressure at a cell, in atmospheres.
fn pressure_at(access: &mut Access) -> Result<Reply, Diagnostic> {
    let pos = access.pos(1)?;
    read(access, |world| Reply::Number(world.pressure(pos).into()))
}

/// `add_pressure(x, y, atmospheres)` changes the pressure of the cavity at a cell, or over it.
fn add_pressure(access: &mut Access) -> Result<Reply, Diagnostic> {
    let pos = access.pos(1)?;
    let atmospheres = access.number(3)?.clamp(-limits::PRESSURE, limits::PRESSURE);
    prepare(access)?;
    let world = &mut access.host.world;
    if let Some(id) = world.cavity_over(pos) {
        world.layers.pressure[id].add_pressure(atmospheres);
    }
    Ok(Reply::Nothing)
}

/// `move_gas(x1, y1, x2, y2, amount)` moves gas from one cavity to another, and returns how much has gone.
fn move_gas(access: &mut Access) -> Result<Reply, Diagnostic> {
    let places = [access.pos(1)?, access.pos(3)?];
    let cells = access.number(5)?.max(0.0);
    prepare(access)?;
    let world = &mut access.host.world;
    let [Some(from), Some(to)] = places.map(|pos| world.cavity_over(pos)) else { return Ok(Reply::Number(0.0)) };
    let layer = &mut world.layers.pressure;
    let room = (limits::PRESSURE - f64::from(layer[to].pressure())) / layer[to].stiffness();
    let moved = if from == to { 0 } else { layer.transfer(from, to, (cells * ONE_CELL as f64).min(room) as u64) };
    Ok(Reply::Number(moved as f64 / ONE_CELL as f64))
}

/// `move_liquid(x1, y1, x2, y2)` takes a cell of liquid to the air at or over another place, and returns whether it could.
fn move_liquid(access: &mut Access) -> Result<Reply, Diagnostic> {
    let [from, to] = [access.pos(1)?, access.pos(3)?];
    meter::charge(READING_STEPS)?;
    let world = &mut access.host.world;
    if world.matter_at(from) != Matter::Liquid || !world.matter_at(to).is_loose() {
        return Ok(Reply::Flag(false));
    }
    let air = world.search_surface(to, |pos| (world.id(pos) == EMPTY).then_some(CavityId::OPEN_AIR)).at;
    let has_room = world.id(air) == EMPTY;
    if has_room {
        world.swap(from, air);
    }
    Ok(Reply::Flag(has_room))
}

/// `cavity(x, y)` describes the cavity at a cell or over it, or returns nil.
fn cavity(access: &mut Access) -> Result<Reply, Diagnostic> {
    let pos = access.pos(1)?;
    read(access, |world| world.cavity_over(pos).map_or(Reply::Nil, |id| describe(world, id, pos)))
}

/// `world.cavities()` describes every enclosed cavity.
fn cavities(access: &mut Access) -> Result<Reply, Diagnostic> {
    let list: Vec<Reply> = read(access, |world| {
        let layer = &world.layers.pressure;
        layer.enclosed().map(|(id, _)| describe(world, id, layer.anchor_of(id))).collect()
    })?;
    meter::charge(list.len() as i64 * CAVITY_STEPS)?;
    Ok(Reply::List(list))
}

fn describe(world: &World, id: CavityId, at: Pos) -> Reply {
    let cavity = &world.layers.pressure[id];
    let volume = cavity.content.volume as f64;
    let amount = if cavity.is_open { volume } else { cavity.amount() as f64 / ONE_CELL as f64 };
    Reply::Record(vec![
        ("x".into(), Reply::Number(at.x.into())),
        ("y".into(), Reply::Number(at.y.into())),
        ("open".into(), Reply::Flag(cavity.is_open)),
        ("pressure".into(), Reply::Number(cavity.pressure().into())),
        ("volume".into(), Reply::Number(volume)),
        ("amount".into(), Reply::Number(amount)),
        ("temperature".into(), Reply::Number(cavity.temperature())),
    ])
}
