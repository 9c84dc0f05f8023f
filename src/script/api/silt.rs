//! The natives of `silt` that make and read definitions.
//!
//! A *definition* is a material, a reaction or a rule. These natives add to the *draft*, which collects what every
//! mod has written, in RON or in Lua, and is compiled into a registry once all have loaded.

use super::{
    definitions::VALUE_STEPS,
    guards::{
        Effect::{Reads, Writes},
        Native,
    },
};
use crate::{
    diagnostic::Diagnostic,
    registry::{DefinitionKind, names::normalise},
    script::{access::Access, meter, vm::Reply},
};

/// The steps that `silt.materials` costs for each material in the draft.
const MATCH_STEPS_PER_MATERIAL: i64 = 10 * VALUE_STEPS;
/// The steps that `silt.get` costs. It is charged as a definition of 50 values.
const GET_STEPS: i64 = 50 * VALUE_STEPS;
/// Those two prices cover a definition of up to this many values, with its parents and patches. Any more cost extra.
const COVERED_VALUES: usize = 200;

/// These functions work only while mods load.
pub const DEFINING: &[Native] = &[
    ("material", material, Writes),
    ("reaction", reaction, Writes),
    ("rule", rule, Writes),
    ("patch", patch, Writes),
    ("remove", remove, Writes),
    ("renamed", renamed, Writes),
    ("on", on, Writes),
    ("on_tick", on_tick, Writes),
    ("after_load", after_load, Writes),
];

/// These functions work at any time.
pub const READING: &[Native] = &[("materials", materials, Reads), ("get", get, Reads), ("has_mod", has_mod, Reads)];

/// `silt.material(name, def)` defines a material, and returns its id.
fn material(access: &mut Access) -> Result<Reply, Diagnostic> {
    define(access, DefinitionKind::Material)
}

/// `silt.reaction(name, def)` defines a reaction, and returns its id.
fn reaction(access: &mut Access) -> Result<Reply, Diagnostic> {
    define(access, DefinitionKind::Reaction)
}

/// `silt.rule(name, def)` defines a pattern rule, and returns its id.
fn rule(access: &mut Access) -> Result<Reply, Diagnostic> {
    define(access, DefinitionKind::Rule)
}

/// Adds the definition whose name and fields are the first two arguments, and returns its full id, as `mod:name`.
fn define(access: &mut Access, kind: DefinitionKind) -> Result<Reply, Diagnostic> {
    let name = access.placed_name(1)?;
    let fields = access.record_at(2, &name.place)?;
    access.host.draft.define(kind, &name, fields)?;
    Ok(Reply::Text(format!("{}:{}", access.owner(), normalise(&name)).into()))
}

/// `silt.patch(id, fields)` changes some fields of any mod's definition.
fn patch(access: &mut Access) -> Result<Reply, Diagnostic> {
    let target = access.placed_name(1)?;
    let fields = access.record_at(2, &target.place)?;
    access.host.draft.patch(target, fields);
    Ok(Reply::Nothing)
}

/// `silt.remove(id)` drops a reaction, a rule or a named set of hooks.
fn remove(access: &mut Access) -> Result<Reply, Diagnostic> {
    let target = access.placed_name(1)?;
    access.host.draft.remove(target);
    Ok(Reply::Nothing)
}

/// `silt.renamed(old, new)` records that a material has a new name.
fn renamed(access: &mut Access) -> Result<Reply, Diagnostic> {
    let old = access.placed_name(1)?;
    let new = access.placed_name(2)?;
    access.host.draft.rename(old, new);
    Ok(Reply::Nothing)
}

/// `silt.on(match, hooks)` adds hooks to the materials that match.
fn on(access: &mut Access) -> Result<Reply, Diagnostic> {
    let place = access.place()?;
    // This only checks that the argument has the form of a match. The draft takes it as a tree.
    access.terms(1)?;
    let materials = access.read_node(access.call.arg(1), place.clone(), 0)?;
    let hooks = access.record_at(2, &place)?;
    access.host.draft.add_hooks(&materials, &hooks)?;
    Ok(Reply::Nothing)
}

/// `silt.on_tick(hook)` has a function run once in every tick.
fn on_tick(access: &mut Access) -> Result<Reply, Diagnostic> {
    let hook = access.function(1)?;
    access.host.draft.world_hooks.push(hook);
    Ok(Reply::Nothing)
}

/// `silt.after_load(callback)` has a function run once every mod has loaded.
fn after_load(access: &mut Access) -> Result<Reply, Diagnostic> {
    let callback = access.function(1)?;
    access.host.after_load.push(callback);
    Ok(Reply::Nothing)
}

/// `silt.materials(match)` returns the sorted ids of the materials so far that match, or with no match of them all.
fn materials(access: &mut Access) -> Result<Reply, Diagnostic> {
    let terms = if access.is_given(1) { access.terms(1)? } else { "*".into() };
    let owner = access.owner();
    let draft = &mut access.host.draft;
    meter::charge(draft.material_count() as i64 * MATCH_STEPS_PER_MATERIAL)?;
    let terms: Vec<&str> = terms.lines().collect();
    let ids = draft.materials_matching(&terms, &owner, charge_for_size)?;
    Ok(Reply::List(ids.into_iter().map(Reply::Text).collect()))
}

/// Charges for reading a definition of so many `values`, beyond the price of the call.
fn charge_for_size(values: usize) -> Result<(), Diagnostic> {
    meter::charge(values.saturating_sub(COVERED_VALUES) as i64 * VALUE_STEPS)
}

/// `silt.has_mod(name)` returns the version of a mod that is on, or else nil.
fn has_mod(access: &mut Access) -> Result<Reply, Diagnostic> {
    let version = access.host.versions.get(&*normalise(access.text(1)?));
    Ok(version.cloned().map_or(Reply::Nil, Reply::Text))
}

/// `silt.get(id)` returns every field of a definition, or nil for one of an absent optional mod.
fn get(access: &mut Access) -> Result<Reply, Diagnostic> {
    meter::charge(GET_STEPS)?;
    let name = access.text(1)?;
    let owner = access.owner();
    match access.host.draft.describe(name, &owner, charge_for_size)? {
        Some(node) => Ok(access.reply_of_node(&node)),
        None => Ok(Reply::Nil),
    }
}
