//! Applies `renamed`, `patch` and `extends`, giving one tree for each definition.

use rustc_hash::FxHashMap;

use super::{
    draft::{DefinitionKind, Definitions, Draft, Patch},
    names::{ENGINE_MATERIALS, Lookup, normalise},
    node::{Entry, Node, Value},
    read::{self, At, Read, Report},
    schema::{MaterialDef, PatchDef, ReactionDef, RuleDef},
};
use crate::{
    diagnostic::{Diagnostic, Name},
    limits,
};

/// Fields whose own fields merge. Any other is replaced whole.
const RECORDS: [&str; 8] = ["hotter", "colder", "burn", "lifetime", "emit", "state", "when", "key"];
/// Fields that single a material out in the palette, and so are not inherited.
const NOT_INHERITED: [&str; 2] = ["name", "hidden"];

/// Fields that a definition cannot do without.
const ESSENTIAL: [&str; 6] = ["kind", "extends", "a", "of", "before", "after"];

/// Which patches apply to each definition, in load order.
#[derive(Default)]
pub(super) struct Links {
    materials: FxHashMap<usize, Vec<usize>>,
    behaviours: FxHashMap<usize, Vec<usize>>,
    patches_linked: usize,
}

pub(super) struct FlatMaterial {
    pub node: Node,
    /// The material itself, its parent, and so on.
    pub lineage: Vec<usize>,
    /// Hook fields that were `unset`, each with the number of `silt.on` calls made by then.
    pub unset: Vec<(Name, usize)>,
}

pub(super) enum Unflattened {
    Faulty,
    /// It extends a material of an absent optional mod.
    Skipped,
}

impl Draft {
    /// `None` if it is unknown, which is reported, or from an absent optional mod.
    pub(super) fn lookup(
        &self,
        among: &Definitions,
        name: &At<Name>,
        sort: &str,
        report: &mut Report,
    ) -> Option<usize> {
        settle(among.names.resolve(name, name.place.owner(), &self.scopes, sort), name, report)
    }

    pub(super) fn link_renames(&mut self, report: &mut Report) {
        let mut pending: Vec<(Name, &At<Name>)> = Vec::new();
        for (old, new) in &self.renames {
            let bare = normalise(old);
            let id: Name = if bare.contains(':') { bare } else { format!("{}:{bare}", old.place.owner()) }.into();
            if self.materials.names.find(&id).is_some() {
                report.push(Diagnostic::error(format!("`{id}` is renamed, but still defined")).at(&old.place));
            } else {
                pending.push((id, new));
            }
        }
        // A name may have been changed more than once, so each round settles one more step.
        for _ in 0..limits::NESTING {
            pending.retain(|(id, new)| {
                let found = self.materials.names.resolve(new, new.place.owner(), &self.scopes, "material");
                let Ok(Lookup::Found(index)) = found else { return true };
                self.materials.names.renamed.insert(id.clone(), index);
                false
            });
        }
        for (_, new) in pending {
            self.lookup(&self.materials, new, "material", report);
        }
    }

    /// Finds the targets of the patches made since the last call.
    pub(super) fn link_patches(&mut self, report: &mut Report) {
        for (number, Patch { target, .. }) in self.patches.iter().enumerate().skip(self.links.patches_linked) {
            let find = |among: &Definitions| among.names.resolve(target, target.place.owner(), &self.scopes, "id");
            let (patched, index) = match (find(&self.materials), find(&self.behaviours)) {
                (Ok(Lookup::Found(index)), _) if index >= ENGINE_MATERIALS.len() => (&mut self.links.materials, index),
                (_, Ok(Lookup::Found(index))) if self.behaviours.list[index].sort != DefinitionKind::Hooks => {
                    (&mut self.links.behaviours, index)
                }
                (Ok(Lookup::Found(_)), _) | (_, Ok(Lookup::Found(_))) => {
                    report.push(Diagnostic::error(format!("`{}` cannot be patched", target.value)).at(&target.place));
                    continue;
                }
                (Err(first), Err(second)) => {
                    report.push(if first.advice().is_some() { first } else { second }.at(&target.place));
                    continue;
                }
                (Ok(absent), _) | (_, Ok(absent)) => {
                    settle(Ok(absent), target, report);
                    continue;
                }
            };
            patched.entry(index).or_default().push(number);
        }
        self.links.patches_linked = self.patches.len();
    }

    /// Warns where a patch overrides another mod's, unless it depends on that mod, and so means to.
    pub(super) fn lint_patches(&self, report: &mut Report) {
        for numbers in self.links.materials.values().chain(self.links.behaviours.values()) {
            let mut earlier = FxHashMap::<String, &Entry>::default();
            let patches = numbers.iter().map(|&number| &self.patches[number]);
            for (patch, (field, entry)) in
                patches.flat_map(|patch| leaves(&patch.node).into_iter().map(move |leaf| (patch, leaf)))
            {
                let Some(first) = earlier.insert(field.clone(), entry).filter(|_| !PatchDef::FIELDS.contains(&&*field))
                else {
                    continue;
                };
                let (owner, other) = (entry.place.owner(), first.place.owner());
                if owner != other && !self.scopes.get(owner).is_some_and(|scope| scope.dependencies.contains(other)) {
                    let message = format!("both `{other}` and `{owner}` patch `{field}` of `{}`", patch.target.value);
                    let help = format!(
                        "this one wins over {}; if that is meant, add `{other}` to `optional` in mod.ron",
                        first.place
                    );
                    report.push(Diagnostic::warning(message).at(&entry.place).help(help));
                }
            }
        }
    }

    fn patches_in<'a>(
        &'a self,
        links: &'a FxHashMap<usize, Vec<usize>>,
        index: usize,
    ) -> impl Iterator<Item = &'a Patch> {
        links.get(&index).into_iter().flatten().map(|&number| &self.patches[number])
    }

    pub(super) fn flatten_behaviour(&self, index: usize, report: &mut Report) -> Option<Node> {
        let definition = &self.behaviours.list[index];
        definition.node.entries()?;
        let fields = if definition.sort == DefinitionKind::Rule { RuleDef::FIELDS } else { ReactionDef::FIELDS };
        let mut node = definition.node.clone();
        for patch in self.patches_in(&self.links.behaviours, index) {
            apply_patch(&mut node, &patch.node, fields, report);
        }
        Some(node)
    }

    pub(super) fn flatten_material(&self, index: usize, report: &mut Report) -> Result<FlatMaterial, Unflattened> {
        let lineage = self.lineage(index, report)?;
        let mut node = Node { value: Value::Map(Vec::new()), place: self.materials.list[index].node.place.clone() };
        let mut unset = Vec::new();
        for &ancestor in lineage.iter().rev() {
            NOT_INHERITED.iter().for_each(|field| node.remove(field));
            let own = &self.materials.list[ancestor].node;
            own.entries().ok_or(Unflattened::Faulty)?;
            // A child's own colour must show, whatever its parent was drawn with.
            if own.get("color").is_some() {
                node.remove("texture");
                node.remove("icon");
            }
            let inherited_tags = node.get("tags").cloned().filter(|_| own.get("tags").is_some());
            overlay(&mut node, own, &[]);
            add_tags(&mut node, inherited_tags.as_ref().map_or(&[], Node::items));
            for patch in self.patches_in(&self.links.materials, ancestor) {
                let fields = apply_patch(&mut node, &patch.node, MaterialDef::FIELDS, report);
                unset.extend(fields.into_iter().map(|field| (field, patch.hooks_before)));
            }
        }
        Ok(FlatMaterial { node, lineage, unset })
    }

    fn lineage(&self, index: usize, report: &mut Report) -> Result<Vec<usize>, Unflattened> {
        let mut lineage = vec![index];
        loop {
            let child = lineage[lineage.len() - 1];
            let patched = self.patches_in(&self.links.materials, child).filter_map(|patch| patch.node.get("extends"));
            let Some(extends) = patched.last().or(self.materials.list[child].node.get("extends")) else {
                return Ok(lineage);
            };
            let extends = At::<Name>::read(extends, report).ok_or(Unflattened::Faulty)?;
            let found = self.parent(child, &extends);
            let unflattened = if found.is_ok() { Unflattened::Skipped } else { Unflattened::Faulty };
            let parent = settle(found, &extends, report).ok_or(unflattened)?;
            let fault = if parent < ENGINE_MATERIALS.len() {
                format!("`{}` cannot be extended", extends.value)
            } else if let Some(start) = lineage.iter().position(|&earlier| earlier == parent) {
                let ring = lineage[start..].iter().chain([&parent]).map(|&index| &**self.materials.names.id(index));
                format!("`extends` goes round in a cycle: {}", ring.collect::<Vec<_>>().join(" -> "))
            } else if lineage.len() > limits::NESTING {
                format!("`extends` goes deeper than the limit of {}", limits::NESTING)
            } else {
                lineage.push(parent);
                continue;
            };
            report.push(Diagnostic::error(fault).at(&extends.place));
            return Err(Unflattened::Faulty);
        }
    }

    fn parent(&self, child: usize, extends: &At<Name>) -> Result<Lookup, Diagnostic> {
        match self.materials.names.resolve(extends, extends.place.owner(), &self.scopes, "material")? {
            Lookup::Found(parent) if parent == child => Err(Diagnostic::error("a material cannot extend itself")
                .help(format!("to extend another mod's, write it in full, as in `base:{}`", extends.value))),
            other => Ok(other),
        }
    }
}

/// The number that a lookup found, if any, with what is wrong put in `report`.
pub(super) fn settle(lookup: Result<Lookup, Diagnostic>, name: &At<Name>, report: &mut Report) -> Option<usize> {
    match lookup {
        Ok(Lookup::Found(index)) => return Some(index),
        Ok(Lookup::Absent) => {}
        Ok(Lookup::PerhapsAbsent) => report.push(
            Diagnostic::warning(format!("`{}` is taken to be from an optional mod that is not loaded", name.value))
                .at(&name.place)
                .help("write it as `mod:name` to say so; if it is a typo, mend it"),
        ),
        Err(error) => report.push(error.at(&name.place)),
    }
    None
}

fn overlay(target: &mut Node, changes: &Node, except: &[&str]) {
    for entry in changes.entries().unwrap_or_default().iter().filter(|entry| !except.contains(&&*entry.key)) {
        match (target.get_mut(&entry.key), entry.node.entries()) {
            (Some(record), Some(fields)) if RECORDS.contains(&&*entry.key) && record.entries().is_some() => {
                fields.iter().for_each(|field| record.insert(field.clone()));
            }
            _ => target.insert(entry.clone()),
        }
    }
}

fn add_tags(target: &mut Node, tags: &[Node]) {
    if !tags.is_empty() {
        let all = target.get("tags").map_or(&[][..], Node::items).iter().chain(tags).cloned().collect();
        target.set("tags", Value::List(all));
    }
}

/// Returns the fields that the patch unset.
fn apply_patch(target: &mut Node, patch: &Node, fields: &[&str], report: &mut Report) -> Vec<Name> {
    let mut special = Node { value: Value::Map(Vec::new()), place: patch.place.clone() };
    let mut ignored = PatchDef::FIELDS.to_vec();
    for entry in patch.entries().unwrap_or_default() {
        let key = &*entry.key;
        if key == "unset" || (PatchDef::FIELDS.contains(&key) && fields.contains(&"tags")) {
            special.insert(entry.clone());
        } else if !fields.contains(&key) {
            report.push(read::unknown_field(entry, "this patch", &[fields, PatchDef::FIELDS].concat()));
            ignored.push(key);
        }
    }
    let def = PatchDef::read(&special, report).unwrap_or_default();
    for field in read::items(&def.unset) {
        if !fields.contains(&&*field.value) {
            let error = Diagnostic::error(format!("there is no field `{}` to unset", field.value));
            report.push(error.at(&field.place).suggest(field, fields.iter().copied()));
        } else if ESSENTIAL.contains(&&*field.value) {
            report.push(Diagnostic::error(format!("`{}` cannot be unset", field.value)).at(&field.place));
        } else {
            target.remove(field);
        }
    }
    // A patched colour must show, too.
    if patch.get("color").is_some() {
        target.remove("texture");
    }
    overlay(target, patch, &ignored);
    add_tags(target, special.get("add_tags").map_or(&[], Node::items));
    if let (Some(tags), Some(unwanted)) = (target.get("tags"), &def.remove_tags) {
        let wanted =
            |tag: &&Node| !unwanted.iter().any(|name| tag.text().is_some_and(|tag| tag_name(tag) == tag_name(name)));
        let kept = tags.items().iter().filter(wanted).cloned().collect();
        target.set("tags", Value::List(kept));
    }
    read::items(&def.unset).iter().map(|field| field.value.clone()).collect()
}

/// A tag as it is stored: normalised, and without the `#` that matches put before it.
pub(super) fn tag_name(written: &str) -> String {
    normalise(written.trim_start_matches('#'))
}

/// A definition's fields, with those of its records named as `burn.at`.
pub(super) fn leaves(node: &Node) -> Vec<(String, &Entry)> {
    let mut leaves = Vec::new();
    for entry in node.entries().unwrap_or_default() {
        match entry.node.entries().filter(|_| RECORDS.contains(&&*entry.key)) {
            Some(inner) => leaves.extend(inner.iter().map(|it| (format!("{}.{}", entry.key, it.key), it))),
            None => leaves.push((entry.key.to_string(), entry)),
        }
    }
    leaves
}
