//! Collects definitions as mods make them, in load order. Nothing is resolved or checked against
//! the schema here: a name may refer to something that has not been defined yet.

use super::{
    names::{ENGINE_MATERIALS, Namespace, Scope, Scopes, new_name},
    node::{FunctionId, Node, Value},
    read::{self, At, Read, Report},
    schema::{FileDef, HooksDef},
    values::MatchDef,
};
use crate::{
    diagnostic::{Diagnostic, Name, Place},
    limits,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DefinitionKind {
    Material,
    Reaction,
    Rule,
    Hooks,
}

pub(super) struct Definition {
    pub sort: DefinitionKind,
    /// Placed at the definition's name.
    pub node: Node,
}

/// Definitions that share a namespace, in step with its numbering.
#[derive(Default)]
pub(super) struct Definitions {
    pub names: Namespace,
    pub list: Vec<Definition>,
}

pub(super) struct Patch {
    pub target: At<Name>,
    pub node: Node,
    /// How many `silt.on` calls came before it, and so can be `unset` by it.
    pub hooks_before: usize,
}

pub(super) struct AddedHooks {
    pub on: MatchDef,
    pub def: HooksDef,
    /// Its number among the behaviours, if it has a name.
    pub named: Option<usize>,
}

pub struct Draft {
    /// Set once a definition has not fitted. What is missing from then on is no other mod's fault.
    pub overflow: Option<Diagnostic>,
    pub(super) scopes: Scopes,
    pub(super) materials: Definitions,
    /// Reactions, rules and named hooks: all that `remove` can drop.
    pub(super) behaviours: Definitions,
    pub(super) patches: Vec<Patch>,
    pub(super) removals: Vec<At<Name>>,
    pub(super) renames: Vec<(At<Name>, At<Name>)>,
    pub(super) hooks: Vec<AddedHooks>,
    pub(super) links: super::flatten::Links,
    pub world_hooks: Vec<FunctionId>,
    pub report: Report,
}

impl Default for Draft {
    fn default() -> Self {
        let engine = Place::new(&crate::diagnostic::Source::new("engine", "", "".into()), 0..0);
        let mut materials = Definitions::default();
        for id in ENGINE_MATERIALS {
            materials.names.insert(id.into());
            materials
                .list
                .push(Definition { sort: DefinitionKind::Material, node: super::material::engine_node(id, &engine) });
        }
        Self {
            overflow: None,
            scopes: Scopes::default(),
            materials,
            behaviours: Definitions::default(),
            patches: Vec::new(),
            removals: Vec::new(),
            renames: Vec::new(),
            hooks: Vec::new(),
            links: Default::default(),
            world_hooks: Vec::new(),
            report: Report::new(),
        }
    }
}

impl Definitions {
    /// The mod that meets the limit need not be the one that used it up.
    fn blame_overflow(&self, called: &str) -> Diagnostic {
        let by_mod = self.list.chunk_by(|a, b| a.node.place.owner() == b.node.place.owner());
        let most = by_mod.max_by_key(|its| its.len()).unwrap_or_default();
        let (limit, count, place) = (self.list.len(), most.len(), &most[most.len() - 1].node.place);
        let message =
            format!("the mods go past the limit of {limit} {called}, and `{}` defines {count} of them", place.owner());
        Diagnostic::error(message).at(place)
    }
}

impl Draft {
    pub fn declare_mod(&mut self, name: Name, scope: Scope) {
        self.scopes.insert(name, scope);
    }

    /// Takes everything in one RON file.
    pub fn add_file(&mut self, file: &Node) {
        let Some(file) = FileDef::read(file, &mut self.report) else { return };
        let sections = [
            (DefinitionKind::Material, &file.materials),
            (DefinitionKind::Reaction, &file.reactions),
            (DefinitionKind::Rule, &file.rules),
        ];
        for (sort, section) in sections {
            for (name, node) in read::rows(section) {
                if self.define(sort, name, node.clone()).is_err() {
                    return;
                }
            }
        }
        for (target, node) in read::rows(&file.patch) {
            self.patch(target.clone(), node.clone());
        }
        self.removals.extend_from_slice(read::items(&file.remove));
        self.renames.extend_from_slice(read::rows(&file.renamed));
    }

    /// Gives the definition's number if it was taken. Fails only when no more will fit.
    pub fn define(&mut self, sort: DefinitionKind, name: &At<Name>, node: Node) -> Result<Option<usize>, Diagnostic> {
        let (definitions, limit, called) = match sort {
            DefinitionKind::Material => (&mut self.materials, limits::MATERIALS, "materials"),
            _ => (&mut self.behaviours, limits::REACTIONS_AND_RULES, "reactions and rules"),
        };
        if definitions.list.len() >= limit {
            return Err(self.overflow.get_or_insert_with(|| definitions.blame_overflow(called)).clone());
        }
        let bare = match new_name(name) {
            Ok(bare) if sort == DefinitionKind::Material && ENGINE_MATERIALS.contains(&&*bare) => {
                Err(Diagnostic::error(format!("`{bare}` is the engine's own material")).help("choose another name"))
            }
            other => other,
        };
        let Ok(bare) = bare.map_err(|error| self.report.push(error.at(&name.place))) else { return Ok(None) };
        let id = format!("{}:{bare}", name.place.owner());
        let (index, is_new) = definitions.names.insert(id.as_str().into());
        if !is_new {
            let first = &definitions.list[index].node.place;
            let error = Diagnostic::error(format!("`{id}` is defined twice")).at(&name.place);
            self.report.push(error.help(format!("the other definition is at {first}")));
            return Ok(None);
        }
        let value = if read::entries(&node, &mut self.report).is_some() { node.value } else { Value::Nothing };
        definitions.list.push(Definition { sort, node: Node { value, place: name.place.clone() } });
        Ok(Some(index))
    }

    pub fn patch(&mut self, target: At<Name>, node: Node) {
        if read::entries(&node, &mut self.report).is_some() {
            self.patches.push(Patch { target, node, hooks_before: self.hooks.len() });
        }
    }

    pub fn remove(&mut self, target: At<Name>) {
        self.removals.push(target);
    }

    pub fn rename(&mut self, old: At<Name>, new: At<Name>) {
        self.renames.push((old, new));
    }

    /// `silt.on`.
    pub fn add_hooks(&mut self, on: &Node, hooks: &Node) -> Result<(), Diagnostic> {
        let read = (MatchDef::read(on, &mut self.report), HooksDef::read(hooks, &mut self.report));
        let (Some(on), Some(def)) = read else { return Ok(()) };
        let named = match &def.name {
            Some(name) => self.define(DefinitionKind::Hooks, name, hooks.clone())?,
            None => None,
        };
        self.hooks.push(AddedHooks { on, def, named });
        Ok(())
    }
}
