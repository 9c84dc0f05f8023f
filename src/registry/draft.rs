//! Collects definitions as mods make them, in load order.
//!
//! A *draft* is everything that the mods have said so far, kept as it was written. No name is resolved here, because
//! it may refer to something that has not been defined yet. Nor are materials, reactions and rules checked against
//! the schema, because a later patch may still change them.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    names::{ENGINE_MATERIALS, Namespace, Scope, Scopes, new_name, normalise},
    node::{FunctionId, Node, Value},
    numbers::AIR_DENSITY,
    read::{self, At, Read, Report},
    schema::{FileDef, HooksDef},
    values::MatchDef,
};
use crate::{
    diagnostic::{Diagnostic, Name, Place, Source},
    limits,
};

/// The `heat_conductivity` of `empty`. It is low, so that things cool slowly in air.
const AIR_HEAT_CONDUCTIVITY: f64 = 0.004;

/// What a definition defines. All but a material are behaviours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DefinitionKind {
    Material,
    Reaction,
    Rule,
    /// The hooks of a `silt.on` call that has a `name`.
    Hooks,
}

/// One definition as its own mod wrote it, before `extends` and patches.
pub(super) struct Definition {
    pub kind: DefinitionKind,
    /// Its fields, with the place of its name. If it was not written as named fields, which has been reported, the
    /// value is [`Value::Nothing`].
    pub node: Node,
}

/// Definitions that share a namespace.
#[derive(Default)]
pub(super) struct Definitions {
    pub names: Namespace,
    /// The definitions, each at the number that its id has in `names`.
    pub list: Vec<Definition>,
}

/// Changes to some fields of a material, reaction or rule.
pub(super) struct Patch {
    /// The name of the definition to change.
    pub target: At<Name>,
    pub node: Node,
    /// How many `silt.on` calls came before the patch. It can `unset` the hooks of only those.
    pub hook_calls_before: usize,
}

/// For the number of each definition that is patched, the numbers of its patches in load order.
pub(super) type PatchesByTarget = FxHashMap<usize, Vec<usize>>;

/// Which patches apply to each definition, as far as their targets have been looked up.
#[derive(Default)]
pub(super) struct PatchLinks {
    pub materials: PatchesByTarget,
    pub behaviours: PatchesByTarget,
    /// How many of the draft's patches have had their targets looked up.
    pub linked_count: usize,
    /// The names of those targets, normalised and without their mods. A new definition of one of these names may change
    /// what a patch applies to, so the links are then made afresh.
    pub bare_targets: FxHashSet<String>,
}

/// A material's former name, and the name that it has now.
pub(super) struct Rename {
    pub old: At<Name>,
    pub new: At<Name>,
}

/// One call of `silt.on`, which adds hooks to materials that are defined elsewhere.
pub(super) struct HookCall {
    /// The match for the materials that get the hooks.
    pub on: MatchDef,
    pub def: HooksDef,
    /// Its number among the behaviours, if it has a name by which it can be removed.
    pub behaviour: Option<usize>,
}

/// Everything that the mods have defined so far, from which a registry is compiled.
pub struct Draft {
    /// The error for going past a limit, once a definition has not fitted. What is missing from then on is no other
    /// mod's fault.
    pub overflow: Option<Diagnostic>,
    pub(super) scopes: Scopes,
    pub(super) materials: Definitions,
    /// Reactions, rules and named hooks: all that `remove` can drop.
    pub(super) behaviours: Definitions,
    pub(super) patches: Vec<Patch>,
    pub(super) patch_links: PatchLinks,
    /// The tags of each material, or `None` for one with a fault. They are worked out when a script asks for a match,
    /// and forgotten at any change that could alter them.
    pub(super) tags_so_far: Vec<Option<Vec<Name>>>,
    /// The names of the behaviours to drop.
    pub(super) removals: Vec<At<Name>>,
    pub(super) renames: Vec<Rename>,
    pub(super) hook_calls: Vec<HookCall>,
    /// The functions that were given to `silt.on_tick`, which run for the whole world rather than for a cell.
    pub world_hooks: Vec<FunctionId>,
    /// The faults that were found while collecting. Compiling starts its report with them.
    pub report: Report,
}

impl Default for Draft {
    /// Makes a draft that has only the engine's own materials.
    fn default() -> Self {
        Self {
            overflow: None,
            scopes: Scopes::default(),
            materials: engine_materials(),
            behaviours: Definitions::default(),
            patches: Vec::new(),
            patch_links: PatchLinks::default(),
            tags_so_far: Vec::new(),
            removals: Vec::new(),
            renames: Vec::new(),
            hook_calls: Vec::new(),
            world_hooks: Vec::new(),
            report: Report::new(),
        }
    }
}

impl Draft {
    /// The other mods that the mod `name` has declared.
    pub fn declared_by(&self, name: &str) -> Option<&Scope> {
        self.scopes.get(name)
    }

    /// Records which other mods the mod `name` has declared, and so what its bare names may mean.
    pub fn declare_mod(&mut self, name: Name, scope: Scope) {
        self.tags_so_far.clear();
        self.scopes.insert(name, scope);
    }

    /// Takes everything in one RON file. It gives up on the file once a definition does not fit.
    pub fn add_file(&mut self, file: &Node) {
        let Some(file) = FileDef::read(file, &mut self.report) else { return };
        let sections = [
            (DefinitionKind::Material, &file.materials),
            (DefinitionKind::Reaction, &file.reactions),
            (DefinitionKind::Rule, &file.rules),
        ];
        for (kind, section) in sections {
            for (name, node) in read::rows(section) {
                if self.define(kind, name, node.clone()).is_err() {
                    return;
                }
            }
        }
        for (target, node) in read::rows(&file.patch) {
            self.patch(target.clone(), node.clone());
        }
        for target in read::items(&file.remove) {
            self.remove(target.clone());
        }
        for (old, new) in read::rows(&file.renamed) {
            self.rename(old.clone(), new.clone());
        }
    }

    /// Adds a definition to the mod in which `name` was written, and returns its number. If the name is unfit or
    /// taken, that is reported and there is no number. It fails only when no more definitions will fit.
    pub fn define(&mut self, kind: DefinitionKind, name: &At<Name>, node: Node) -> Result<Option<usize>, Diagnostic> {
        self.check_limit(kind)?;
        self.tags_so_far.clear();
        let definitions = match kind {
            DefinitionKind::Material => &mut self.materials,
            _ => &mut self.behaviours,
        };
        let index = match definitions.claim_name(kind, name) {
            Ok(index) => index,
            Err(error) => {
                self.report.push(error.at(&name.place));
                return Ok(None);
            }
        };
        if self.patch_links.bare_targets.contains(&normalise(name)) {
            self.patch_links = PatchLinks::default();
        }
        let has_fields = read::entries(&node, &mut self.report).is_some();
        let value = if has_fields { node.value } else { Value::Nothing };
        definitions.list.push(Definition { kind, node: Node { value, place: name.place.clone() } });
        Ok(Some(index))
    }

    /// Fails, and sets `overflow`, if there is no room for one more definition of `kind`.
    fn check_limit(&mut self, kind: DefinitionKind) -> Result<(), Diagnostic> {
        let is_material = kind == DefinitionKind::Material;
        let definitions = if is_material { &self.materials } else { &self.behaviours };
        let limit = if is_material { limits::MATERIALS } else { limits::REACTIONS_AND_RULES };
        if definitions.list.len() < limit {
            return Ok(());
        }
        let plural_noun = if is_material { "materials" } else { "reactions and rules" };
        let error = self.overflow.get_or_insert_with(|| definitions.overflow_error(plural_noun));
        Err(error.clone())
    }

    /// Adds a patch of the definition `target`. One that is not written as named fields is reported instead.
    pub fn patch(&mut self, target: At<Name>, node: Node) {
        if read::entries(&node, &mut self.report).is_some() {
            self.tags_so_far.clear();
            self.patches.push(Patch { target, node, hook_calls_before: self.hook_calls.len() });
        }
    }

    /// Where the target of each patch is written, in the order of the patches' numbers.
    pub fn patch_places(&self) -> impl Iterator<Item = &Place> {
        self.patches.iter().map(|patch| &patch.target.place)
    }

    /// Asks for the behaviour `target` to be dropped.
    pub fn remove(&mut self, target: At<Name>) {
        self.removals.push(target);
    }

    /// Records that the material that was called `old` is now called `new`.
    pub fn rename(&mut self, old: At<Name>, new: At<Name>) {
        self.renames.push(Rename { old, new });
    }

    /// Takes the two arguments of a `silt.on` call. It fails only when no more definitions will fit.
    pub fn add_hooks(&mut self, on: &Node, hooks: &Node) -> Result<(), Diagnostic> {
        let on = MatchDef::read(on, &mut self.report);
        let def = HooksDef::read(hooks, &mut self.report);
        let (Some(on), Some(def)) = (on, def) else { return Ok(()) };
        let behaviour = match &def.name {
            Some(name) => self.define(DefinitionKind::Hooks, name, hooks.clone())?,
            None => None,
        };
        self.hook_calls.push(HookCall { on, def, behaviour });
        Ok(())
    }

    /// How many materials there are so far, counting the engine's own.
    pub fn material_count(&self) -> usize {
        self.materials.list.len()
    }
}

impl Definitions {
    /// Adds the id of a new definition to `names`, and returns its number. It fails if the name is unfit or taken.
    fn claim_name(&mut self, kind: DefinitionKind, name: &At<Name>) -> Result<usize, Diagnostic> {
        let bare = new_name(name)?;
        if kind == DefinitionKind::Material && ENGINE_MATERIALS.contains(&&*bare) {
            let message = format!("`{bare}` is the engine's own material");
            return Err(Diagnostic::error(message).help("choose another name"));
        }
        let id = format!("{}:{bare}", name.place.owner());
        let (index, is_new) = self.names.insert(id.as_str().into());
        if !is_new {
            let help = format!("the other definition is at {}", self.list[index].node.place);
            return Err(Diagnostic::error(format!("`{id}` is defined twice")).help(help));
        }
        Ok(index)
    }

    /// The error for a list that is full of what the message calls `plural_noun`. It blames the mod with the longest
    /// run of definitions, because the mod that meets the limit need not be the one that used it up.
    fn overflow_error(&self, plural_noun: &str) -> Diagnostic {
        let runs_by_mod = self.list.chunk_by(|a, b| a.node.place.owner() == b.node.place.owner());
        let longest_run = runs_by_mod.max_by_key(|run| run.len()).unwrap_or_default();
        let limit = self.list.len();
        let count = longest_run.len();
        let place = &longest_run[count - 1].node.place;
        let owner = place.owner();
        let message =
            format!("the mods go past the limit of {limit} {plural_noun}, and `{owner}` defines {count} of them");
        Diagnostic::error(message).at(place)
    }
}

/// The definitions of `empty` and `edge`, written as a mod would write them.
fn engine_materials() -> Definitions {
    let place = Place::new(&Source::new("engine", "", "".into()), 0..0);

    let mut empty = Node::empty_map(&place);
    empty.set("kind", Value::Text("gas".into()));
    empty.set("color", Value::Text("#0000".into()));
    empty.set("hidden", Value::Flag(true));
    empty.set("density", Value::Number(f64::from(AIR_DENSITY)));
    empty.set("heat_conductivity", Value::Number(AIR_HEAT_CONDUCTIVITY));

    let mut edge = Node::empty_map(&place);
    edge.set("kind", Value::Text("solid".into()));
    edge.set("color", Value::Text("#000".into()));
    edge.set("hidden", Value::Flag(true));
    edge.set("hardness", Value::Number(1.0));
    edge.set("anchored", Value::Flag(true));
    edge.set("heat_conductivity", Value::Number(0.0));

    let mut materials = Definitions::default();
    for (id, node) in ENGINE_MATERIALS.into_iter().zip([empty, edge]) {
        materials.names.insert(id.into());
        materials.list.push(Definition { kind: DefinitionKind::Material, node });
    }
    materials
}
