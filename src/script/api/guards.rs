//! A *guard* runs before a native, and fails if that native may not be called now.

use crate::{
    diagnostic::Diagnostic,
    script::{
        access::{Access, NativeFn},
        faults::ONLY_READING,
    },
};

/// A native as its table lists it: its name in Lua, its function, and what it does to the world.
pub type Native = (&'static str, NativeFn, Effect);

/// Whether a native may change what is saved. One that may is refused while a hook may only read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    /// It changes nothing that is saved, though it may show or play something.
    Reads,
    Writes,
}

/// The error for a native that writes, in a hook that may only read.
#[cold]
pub fn refuse_writing(access: &Access) -> Diagnostic {
    let what = if access.name.ends_with("__newindex") { "cell.state" } else { access.name };
    Diagnostic::error(format!("`{what}` cannot change the world while it is being drawn")).help(ONLY_READING)
}

/// Allows a call only while an `on_draw` hook runs.
#[inline]
pub fn while_drawing(access: &mut Access) -> Result<(), Diagnostic> {
    if access.host.sketch.is_none() {
        let error = Diagnostic::error(format!("`{}` works only inside an `on_draw` hook", access.name));
        return Err(error.help("keep what is to be drawn in `silt.storage`, and draw it from there"));
    }
    Ok(())
}

/// Checks that a native may be called now. It may also set the origin of the native's coordinates.
///
/// It is a trait, and not a function pointer, so that the check is compiled into the call.
pub trait Guard: Fn(&mut Access) -> Result<(), Diagnostic> + Copy + 'static {}
impl<T: Fn(&mut Access) -> Result<(), Diagnostic> + Copy + 'static> Guard for T {}

/// Allows every call.
pub fn at_any_time(_access: &mut Access) -> Result<(), Diagnostic> {
    Ok(())
}

/// Allows a call only while mods load, when definitions can still change.
pub fn while_loading(access: &mut Access) -> Result<(), Diagnostic> {
    if !access.host.is_loading {
        let error = Diagnostic::error(format!("`{}` works only while mods load", access.name));
        return Err(error.help("call it from a mod's `init.lua`"));
    }
    Ok(())
}

/// Allows a call only after mods have loaded, since until then there is no world.
#[inline]
pub fn in_play(access: &mut Access) -> Result<(), Diagnostic> {
    if access.host.is_loading {
        let error = Diagnostic::error(format!("`{}` does not work while mods load", access.name));
        return Err(error.help("call it from a hook or a scene"));
    }
    Ok(())
}

/// Makes the guard of a `cell` table. It allows a call only while a cell's hook runs, and makes coordinates relative
/// to that cell.
///
/// A mod has two `cell` tables, which each hook is given by turns, and `turn` says which one this guards. So a `cell`
/// that a hook has kept fails in the hook's next call.
pub fn in_cell_hook(turn: bool) -> impl Guard {
    move |access: &mut Access| match access.host.hook_cell {
        Some(pos) if access.host.turn == turn => {
            access.origin = pos;
            Ok(())
        }
        _ => {
            let error = Diagnostic::error("a `cell` was used after its hook had ended");
            Err(error.help("keep `cell.x` and `cell.y` instead"))
        }
    }
}
