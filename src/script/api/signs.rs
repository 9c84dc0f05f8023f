//! `world.sign` and `world.signs`.

use crate::{
    diagnostic::Diagnostic,
    script::{
        access::{Access, NativeFn},
        meter,
        vm::Reply,
    },
};

/// The steps that it costs to write one sign, or to list one.
const SIGN_STEPS: i64 = 20;

pub const FUNCTIONS: &[(&str, NativeFn)] = &[("sign", sign), ("signs", signs)];

fn sign(access: &mut Access) -> Result<Reply, Diagnostic> {
    meter::charge(SIGN_STEPS)?;
    let at = access.pos(1)?;
    let text = if access.is_given(3) { access.text(3)? } else { "" };
    access.host.world.set_sign(at, text)?;
    Ok(Reply::Nothing)
}

fn signs(access: &mut Access) -> Result<Reply, Diagnostic> {
    let signs = access.host.world.layers.signs.iter();
    meter::charge(signs.len() as i64 * SIGN_STEPS)?;
    let records = signs.map(|(at, text)| {
        Reply::Record(vec![
            ("x".into(), Reply::Number(at.x.into())),
            ("y".into(), Reply::Number(at.y.into())),
            ("text".into(), Reply::Text(text.into())),
        ])
    });
    Ok(Reply::List(records.collect()))
}
