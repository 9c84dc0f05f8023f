//! `world.settings` and `world.configure`.

use super::{
    guards::{
        Effect::{Reads, Writes},
        Native,
    },
    world_def::ConfigureDef,
};
use crate::{
    diagnostic::Diagnostic,
    registry::{Field, Read},
    script::{access::Access, meter, vm::Reply},
    world::WorldSettings,
};

/// A change wakes the whole world, which costs a step for this many cells.
const CELLS_WOKEN_PER_STEP: i64 = 16;

/// The functions of `world` for its settings.
pub const FUNCTIONS: &[Native] = &[("settings", settings, Reads), ("configure", configure, Writes)];

/// `world.settings()` returns a table that `world.new` would take.
fn settings(access: &mut Access) -> Result<Reply, Diagnostic> {
    let WorldSettings {
        width,
        height,
        seed,
        gravity,
        has_open_edges,
        has_open_top,
        has_collapse,
        has_pressure,
        sky,
        sleep: _,
    } = *access.host.world.settings();
    Ok(Reply::Record(vec![
        ("width".into(), Reply::Number(width.into())),
        ("height".into(), Reply::Number(height.into())),
        ("seed".into(), Reply::Number(seed_as_number(seed))),
        ("gravity".into(), Reply::Number(gravity.into())),
        ("open_edges".into(), Reply::Flag(has_open_edges)),
        ("open_top".into(), Reply::Flag(has_open_top)),
        ("collapse".into(), Reply::Flag(has_collapse)),
        ("pressure".into(), Reply::Flag(has_pressure)),
        ("sky".into(), Reply::Text(sky.name().into())),
    ]))
}

/// A seed as scripts see it. `world.new` takes a signed seed, and gives it the same bits.
fn seed_as_number(seed: u64) -> f64 {
    seed as i64 as f64
}

/// `world.configure(options)` changes the settings that are named.
fn configure(access: &mut Access) -> Result<Reply, Diagnostic> {
    let def = ConfigureDef::read_or_fail(&access.record(1)?)?;
    let world = &mut access.host.world;
    let old = *world.settings();
    // A Lua number rounds a seed above 2⁵³, so one that rounds as the world's does is taken to be the world's.
    let new_seed = def.seed.value().filter(|&seed| seed as f64 != seed_as_number(old.seed));
    let new = WorldSettings {
        seed: new_seed.map_or(old.seed, |seed| seed as u64),
        gravity: def.gravity.or_else_use(old.gravity),
        has_open_edges: def.open_edges.or_else_use(old.has_open_edges),
        has_open_top: def.open_top.or_else_use(old.has_open_top),
        has_collapse: def.collapse.or_else_use(old.has_collapse),
        has_pressure: def.pressure.or_else_use(old.has_pressure),
        sky: def.sky.or_else_use(old.sky),
        ..old
    };
    if def.width.value().is_some_and(|width| width != i64::from(old.width))
        || def.height.value().is_some_and(|height| height != i64::from(old.height))
    {
        return Err(
            Diagnostic::error("`world.configure` cannot change a world's size").help("`world.new` makes another")
        );
    }
    // A hook that sets the same in every tick must not keep the world awake.
    if new != old {
        meter::charge(world.bounds().area() / CELLS_WOKEN_PER_STEP)?;
        world.configure(new);
    }
    Ok(Reply::Nothing)
}
