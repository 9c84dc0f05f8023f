//! Which Lua functions each material has.

use super::{
    MaterialId,
    draft::AddedHooks,
    flatten::FlatMaterial,
    matcher::{MaterialSet, Term},
    material::Material,
    node::FunctionId,
    read::Field,
    resolver::Resolver,
    schema::{HooksDef, MaterialDef},
};
use crate::diagnostic::Diagnostic;

#[derive(Clone, Debug, Default)]
pub struct Hooks {
    pub on_tick: Vec<TickHook>,
    pub on_create: Vec<FunctionId>,
    pub on_charge: Vec<FunctionId>,
    pub on_change: Vec<FunctionId>,
}

#[derive(Clone, Debug)]
pub struct TickHook {
    pub function: FunctionId,
    pub every: u64,
    pub near: Option<MaterialSet>,
}

impl TickHook {
    /// Most run in every tick, and are spared the division.
    #[inline]
    pub fn is_due(&self, tick: u64) -> bool {
        self.every == 1 || tick.is_multiple_of(self.every)
    }
}

impl Hooks {
    fn compile(def: &HooksDef, resolver: &mut Resolver) -> Self {
        let near = def.near.as_ref().map(|near| resolver.set(near));
        let every = def.every.or_else_use(1) as u64;
        Self {
            on_tick: Vec::from_iter(def.on_tick.value().map(|function| TickHook { function, every, near })),
            on_create: Vec::from_iter(def.on_create.value()),
            on_charge: Vec::from_iter(def.on_charge.value()),
            on_change: Vec::from_iter(def.on_change.value()),
        }
    }

    /// The hooks written in a material's own definition.
    pub(super) fn of_material(def: &MaterialDef, resolver: &mut Resolver) -> Self {
        let MaterialDef { on_tick, on_create, on_charge, on_change, every, near, .. } = def.clone();
        Self::compile(&HooksDef { name: None, on_tick, on_create, on_charge, on_change, every, near }, resolver)
    }

    fn extend(&mut self, more: &Hooks, wanted: impl Fn(&str) -> bool) {
        self.on_tick.extend(more.on_tick.iter().filter(|_| wanted("on_tick")).cloned());
        self.on_create.extend(more.on_create.iter().filter(|_| wanted("on_create")));
        self.on_charge.extend(more.on_charge.iter().filter(|_| wanted("on_charge")));
        self.on_change.extend(more.on_change.iter().filter(|_| wanted("on_change")));
    }
}

/// Attaches the hooks of each `silt.on` call, given with its number in load order, to the materials
/// that it matches and to the descendants of those that it names.
pub(super) fn attach<'a>(
    calls: impl Iterator<Item = (usize, &'a AddedHooks)>,
    flats: &[FlatMaterial],
    materials: &mut [Material],
    resolver: &mut Resolver,
) {
    let mut descendants = rustc_hash::FxHashMap::<usize, Vec<MaterialId>>::default();
    for (id, flat) in flats.iter().enumerate() {
        flat.lineage[1..]
            .iter()
            .for_each(|&ancestor| descendants.entry(ancestor).or_default().push(MaterialId::from_index(id)));
    }
    for (number, call) in calls {
        let hooks = Hooks::compile(&call.def, resolver);
        let mut terms = resolver.terms(&call.on);
        let heirs = terms.wanted.iter().filter_map(|term| match term {
            Term::Material(id) => descendants.get(&flats[id.index()].lineage[0]),
            _ => None,
        });
        let heirs: Vec<Term> = heirs.flatten().map(|&heir| Term::Material(heir)).collect();
        terms.wanted.extend(heirs);
        for id in resolver.tags.set_of(&terms).iter() {
            if id <= super::EDGE {
                let error = Diagnostic::error("`empty` and `edge` cannot have hooks").at(&call.on[0].place);
                resolver.report.push(error.help("use `silt.on_tick`, or a rule with `_` in it"));
                continue;
            }
            let unset = &flats[id.index()].unset;
            let wanted = |hook: &str| !unset.iter().any(|(field, calls)| **field == *hook && number < *calls);
            materials[id.index()].hooks.extend(&hooks, wanted);
        }
    }
}
