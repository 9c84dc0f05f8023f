//! Compiles hooks, and gives each material those that are meant for it.
//!
//! A material gets hooks in two ways: from fields of its own definition, and from *calls* of `silt.on`, which any mod
//! can make for any match.

use rustc_hash::FxHashMap;

use super::resolver::Resolver;
use crate::{
    diagnostic::Diagnostic,
    registry::{
        draft::HookCall,
        flatten::FlatMaterial,
        hooks::{Hooks, TickHook},
        ids::{EDGE, MaterialId},
        matcher::Term,
        material::Material,
        material_set::MaterialSet,
        read::Field,
        schema::{HooksDef, MaterialDef},
    },
};

/// Compiles the hooks that are written in a material's own definition.
pub(super) fn compile_own_hooks(def: &MaterialDef, resolver: &mut Resolver) -> Hooks {
    let def = def.clone();
    let hooks = HooksDef {
        name: None,
        on_tick: def.on_tick,
        on_create: def.on_create,
        on_charge: def.on_charge,
        on_change: def.on_change,
        on_click: def.on_click,
        on_impact: def.on_impact,
        on_erase: def.on_erase,
        describe: def.describe,
        every: def.every,
        near: def.near,
        charged: def.charged,
    };
    compile_hooks(&hooks, resolver)
}

/// Compiles a set of hooks into lists, each of which has one function or none.
fn compile_hooks(def: &HooksDef, resolver: &mut Resolver) -> Hooks {
    let near = resolver.optional_material_set(&def.near);
    let every = def.every.or_else_use(1) as u64;
    let on_tick = def.on_tick.value().map(|function| TickHook { function, every, near, charged: def.charged.value() });
    Hooks {
        on_tick: Vec::from_iter(on_tick),
        on_create: Vec::from_iter(def.on_create.value()),
        on_charge: Vec::from_iter(def.on_charge.value()),
        on_change: Vec::from_iter(def.on_change.value()),
        on_click: Vec::from_iter(def.on_click.value()),
        on_impact: Vec::from_iter(def.on_impact.value()),
        on_erase: Vec::from_iter(def.on_erase.value()),
        describe: Vec::from_iter(def.describe.value()),
    }
}

/// Adds the hooks of each call to the materials that it matches, and to the descendants of those that it names.
/// `is_removed` says which behaviours are dropped, and `flats` is in step with `materials`.
pub(super) fn attach_hook_calls(
    calls: &[HookCall],
    is_removed: &[bool],
    flats: &[FlatMaterial],
    materials: &mut [Material],
    resolver: &mut Resolver,
) {
    let descendants = Descendants::new(flats);
    for (call_number, call) in calls.iter().enumerate() {
        if call.behaviour.is_some_and(|index| is_removed[index]) {
            continue;
        }
        let hooks = compile_hooks(&call.def, resolver);
        for id in targets_of(call, &descendants, resolver).iter() {
            if id <= EDGE {
                let error = Diagnostic::error("`empty` and `edge` cannot have hooks").at(&call.on[0].place);
                resolver.report.push(error.help("use `silt.on_tick`, or a rule with `_` in it"));
                continue;
            }
            add_accepted_hooks(&mut materials[id.index()].hooks, &hooks, &flats[id.index()], call_number);
        }
    }
}

/// The materials that get the hooks of `call`. A material inherits its parent's hooks, so a term that names one
/// stands for its descendants too. A `!` term excludes only what it names.
fn targets_of(call: &HookCall, descendants: &Descendants, resolver: &mut Resolver) -> MaterialSet {
    let mut terms = resolver.terms(&call.on);
    let mut inheriting = Vec::new();
    for term in &terms.wanted {
        if let Term::Material(named) = term {
            inheriting.extend_from_slice(descendants.of(*named));
        }
    }
    terms.wanted.extend(inheriting.into_iter().map(Term::Material));
    resolver.tags.set_of(&terms)
}

/// Adds to the `hooks` of the material `flat` those of one call, apart from any that a later patch unset.
fn add_accepted_hooks(hooks: &mut Hooks, added: &Hooks, flat: &FlatMaterial, call_number: usize) {
    if flat.accepts_hook("on_tick", call_number) {
        hooks.on_tick.extend_from_slice(&added.on_tick);
    }
    for (name, list, more) in [
        ("on_create", &mut hooks.on_create, &added.on_create),
        ("on_charge", &mut hooks.on_charge, &added.on_charge),
        ("on_change", &mut hooks.on_change, &added.on_change),
        ("on_click", &mut hooks.on_click, &added.on_click),
        ("on_impact", &mut hooks.on_impact, &added.on_impact),
        ("on_erase", &mut hooks.on_erase, &added.on_erase),
        ("describe", &mut hooks.describe, &added.describe),
    ] {
        if flat.accepts_hook(name, call_number) {
            list.extend_from_slice(more);
        }
    }
}

/// Which materials extend each material, directly or through others.
struct Descendants<'a> {
    flats: &'a [FlatMaterial],
    /// The descendants of each ancestor, by the ancestor's number in the draft, which is how lineages give it. That
    /// differs from its number in the registry once a material before it has been skipped.
    by_draft_index: FxHashMap<usize, Vec<MaterialId>>,
}

impl<'a> Descendants<'a> {
    /// Turns the lineages of all materials, which are given in the order of their numbers, the other way round.
    fn new(flats: &'a [FlatMaterial]) -> Self {
        let mut by_draft_index = FxHashMap::<usize, Vec<MaterialId>>::default();
        for (index, flat) in flats.iter().enumerate() {
            for &ancestor in &flat.lineage[1..] {
                by_draft_index.entry(ancestor).or_default().push(MaterialId::from_index(index));
            }
        }
        Self { flats, by_draft_index }
    }

    /// The descendants of `ancestor`, which is not itself among them.
    fn of(&self, ancestor: MaterialId) -> &[MaterialId] {
        let draft_index = self.flats[ancestor.index()].lineage[0];
        self.by_draft_index.get(&draft_index).map_or(&[], Vec::as_slice)
    }
}
