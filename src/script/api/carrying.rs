//! The natives of `world` that take a whole cell out as plain data, and put one back.
//!
//! Both are moves and not drawings, so the gas of a cavity is squeezed by what is put into it.

use super::{
    definitions::VALUE_STEPS,
    guards::{Effect::Writes, Native},
    pen::Pen,
};
use crate::{
    diagnostic::Diagnostic,
    registry::{EDGE, EMPTY},
    script::{access::Access, meter, vm::Reply},
};

pub const FUNCTIONS: &[Native] = &[("take", take, Writes), ("put", put, Writes)];

/// `world.take(x, y)` empties a cell, and returns what it was.
fn take(access: &mut Access) -> Result<Reply, Diagnostic> {
    meter::charge(VALUE_STEPS)?;
    let pos = access.pos(1)?;
    let world = access.world();
    let contents = world.contents(pos);
    let registry = world.registry();
    let material = if contents.cell.material == EDGE { EMPTY } else { contents.cell.material };
    let mut state = Vec::new();
    for &(field, default) in &registry[material].state.0 {
        let value = world.field(pos, field).unwrap_or(default);
        state.push((registry.field_name(field).clone(), Reply::state(value, registry)));
    }
    let mut fields = vec![
        ("material".into(), Reply::Text(registry[material].id.clone())),
        ("temperature".into(), Reply::Number(contents.temperature.into())),
        ("state".into(), Reply::Record(state)),
    ];
    if let Some(tint) = contents.extra.and_then(|extra| extra.tint) {
        fields.push(("tint".into(), Reply::Text(tint.hex().into())));
    }
    world.release_proxy(pos);
    world.set(pos, EMPTY);
    Ok(Reply::Record(fields))
}

/// `world.put(x, y, cell)` makes a cell from such a table as `take` gives, in place of what is there.
fn put(access: &mut Access) -> Result<Reply, Diagnostic> {
    let pos = access.pos(1)?;
    Pen::read_whole_cell(access, 3)?.put(access.world(), pos);
    Ok(Reply::Nothing)
}
