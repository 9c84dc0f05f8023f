//! Compiles Lua to bytecode, and remembers it. A reload then compiles only the file that has changed.

use std::{
    collections::BTreeMap,
    ops::Range,
    sync::{Arc, Mutex, PoisonError},
};

use mlua::chunk::Compiler;
use xxhash_rust::xxh3::xxh3_128;

use super::{lexer, loop_order};
use crate::diagnostic::Source;

/// All that is remembered is dropped when it comes to more bytes than this.
const MOST_REMEMBERED_BYTES: usize = 32 << 20;

/// What one text comes to.
pub struct Compiled {
    /// The hash of the text.
    digest: u128,
    /// It is `None` if the text has a syntax error.
    pub bytecode: Option<Vec<u8>>,
    /// Where the text first makes a table weak, if it does.
    pub weak_mode: Option<Range<usize>>,
}

/// The latest text to have been compiled under each path, for every VM of the process.
#[derive(Default)]
struct Remembered {
    by_path: BTreeMap<String, Arc<Compiled>>,
    /// The bytes that have been added since it was last emptied.
    bytes: usize,
}

/// The compiler for all scripts.
pub fn compiler() -> Compiler {
    // Luau reads `a.b.c` once, as a chunk loads, unless it is told that `a` changes. And it would call its own
    // `table.insert` and `tonumber`, not the metered ones.
    Compiler::new().set_mutable_globals(["silt"]).add_disabled_builtin("table.insert").add_disabled_builtin("tonumber")
}

/// Compiles a file, with its loops made to [go in a fixed order](loop_order).
pub fn compile(source: &Source) -> Arc<Compiled> {
    static REMEMBERED: Mutex<Remembered> = Mutex::new(Remembered { by_path: BTreeMap::new(), bytes: 0 });
    let remembered = || REMEMBERED.lock().unwrap_or_else(PoisonError::into_inner);

    let digest = xxh3_128(source.text.as_bytes());
    if let Some(known) = remembered().by_path.get(&source.path).filter(|known| known.digest == digest) {
        return known.clone();
    }
    let is_mode = |token: &lexer::Token| token.text.trim_matches(['"', '\'']) == "__mode";
    let compiled = Arc::new(Compiled {
        digest,
        bytecode: compiler().compile(&*loop_order::rewrite(&source.text)).ok(),
        weak_mode: lexer::tokens(&source.text).into_iter().find(is_mode).map(|token| token.start..token.end()),
    });

    let mut remembered = remembered();
    remembered.bytes += source.path.len() + compiled.bytecode.as_ref().map_or(0, Vec::len);
    if remembered.bytes > MOST_REMEMBERED_BYTES {
        *remembered = Remembered::default();
    } else {
        remembered.by_path.insert(source.path.clone(), compiled.clone());
    }
    compiled
}
