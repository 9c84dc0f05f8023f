//! The natives of `world` that write and list signs. A *sign* is a label that is pinned to a place in the world.

use super::guards::{
    Effect::{Reads, Writes},
    Native,
};
use crate::{
    diagnostic::Diagnostic,
    script::{access::Access, meter, vm::Reply},
};

/// The steps that it costs to write one sign, or to list one.
const SIGN_STEPS: i64 = 20;

/// The functions of `world` for signs.
pub const FUNCTIONS: &[Native] = &[("sign", sign, Writes), ("signs", signs, Reads)];

/// `world.sign(x, y, text)` puts a sign at a cell, in place of any that is there. With no text, it removes that one.
fn sign(access: &mut Access) -> Result<Reply, Diagnostic> {
    meter::charge(SIGN_STEPS)?;
    let pos = access.pos(1)?;
    let text = if access.is_given(3) { access.text(3)? } else { "" };
    access.host.world.set_sign(pos, text)?;
    Ok(Reply::Nothing)
}

/// `world.signs()` returns every sign, in reading order.
fn signs(access: &mut Access) -> Result<Reply, Diagnostic> {
    let signs = access.host.world.layers.signs.iter();
    meter::charge(signs.len() as i64 * SIGN_STEPS)?;
    let records = signs.map(|(pos, text)| {
        Reply::Record(vec![
            ("x".into(), Reply::Number(pos.x.into())),
            ("y".into(), Reply::Number(pos.y.into())),
            ("text".into(), Reply::Text(text.into())),
        ])
    });
    Ok(Reply::List(records.collect()))
}
