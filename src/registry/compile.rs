//! From a finished [`Draft`] to a [`Registry`].

use std::sync::Arc;

use super::{
    EDGE, MaterialId, Registry,
    appearance::Images,
    draft::{DefinitionKind, Draft},
    flatten::{FlatMaterial, Links, Unflattened, tag_name},
    hooks::{self, Hooks},
    lint,
    matcher::TagIndex,
    material::Material,
    names::{Lookup, Namespace},
    reaction::Reaction,
    read::{self, Field, Read, Report},
    resolver::Resolver,
    rule::Rule,
    schema::{Kind, MaterialDef, ReactionDef, RuleDef},
    tables::Tables,
};
use crate::diagnostic::{Diagnostic, Name};

impl Draft {
    /// Compiles what it can. The registry is fit to use only if the report holds no error.
    pub fn compile(&mut self, images: &mut Images) -> (Registry, Report) {
        let mut report = std::mem::take(&mut self.report);
        self.links = Links::default();
        self.link_renames(&mut report);
        self.link_patches(&mut report);
        self.lint_patches(&mut report);
        let removed = self.removed(&mut report);
        let (names, flats, defs) = self.read_materials(&mut report);

        let tags: Vec<_> =
            defs.iter().zip((0..).map(MaterialId::from_index)).map(|(def, id)| tags_of(id, def)).collect();
        let mut resolver = Resolver {
            scopes: &self.scopes,
            tags: index_tags(&tags),
            fields: Namespace::default(),
            sets: Default::default(),
            names,
            report,
        };
        let mut materials = Vec::new();
        for (index, (def, tags)) in defs.iter().zip(tags).enumerate() {
            let mut material = Material::compile(resolver.names.id(index).clone(), def, tags, &mut resolver, images);
            material.hooks = Hooks::of_material(def, &mut resolver);
            materials.push(material);
        }
        lint::flicker(&defs, &materials, &mut resolver.report);
        let calls = self.hooks.iter().enumerate().filter(|(_, call)| !call.named.is_some_and(|index| removed[index]));
        hooks::attach(calls, &flats, &mut materials, &mut resolver);
        let (reactions, rules) = self.compile_behaviours(&removed, &mut materials, &mut resolver);

        let Resolver { names, fields, tags, report, .. } = resolver;
        let tables = Tables::new(&materials, &reactions, &rules);
        (
            Registry {
                materials,
                reactions,
                rules,
                tables,
                names,
                fields,
                tags,
                scopes: Arc::new(self.scopes.clone()),
            },
            report,
        )
    }

    /// For each behaviour, whether some mod removes it.
    fn removed(&self, report: &mut Report) -> Vec<bool> {
        let mut removed = vec![false; self.behaviours.list.len()];
        for target in &self.removals {
            let is_in = |names: &Namespace| {
                matches!(names.resolve(target, target.place.owner(), &self.scopes, ""), Ok(Lookup::Found(_)))
            };
            if is_in(&self.materials.names) && !is_in(&self.behaviours.names) {
                let error = Diagnostic::error(format!("`{}` is a material, which cannot be removed", target.value));
                report
                    .push(error.at(&target.place).help("to take it out of the palette, patch it with `hidden: true`"));
            } else if let Some(index) = self.lookup(&self.behaviours, target, "reaction, rule or hook", report) {
                removed[index] = true;
            }
        }
        removed
    }

    /// Numbers the materials afresh, without those that an absent optional mod takes with it.
    fn read_materials(&self, report: &mut Report) -> (Namespace, Vec<FlatMaterial>, Vec<MaterialDef>) {
        let (mut names, mut flats, mut defs) = (Namespace::default(), Vec::new(), Vec::new());
        for (index, id) in self.materials.names.ids().enumerate() {
            let (flat, def) = match self.flatten_material(index, report) {
                Ok(flat) => {
                    let def = MaterialDef::read(&flat.node, report).unwrap_or_default();
                    lint::material(&flat.node, &def, report);
                    (flat, def)
                }
                // It keeps its name, so that one fault is not reported again at each use.
                Err(Unflattened::Faulty) => {
                    let node = self.materials.list[index].node.clone();
                    let def = node.entries().and_then(|_| MaterialDef::read(&node, report)).unwrap_or_default();
                    (FlatMaterial { node, lineage: vec![index], unset: Vec::new() }, def)
                }
                Err(Unflattened::Skipped) => {
                    names.skipped.insert(id.clone());
                    continue;
                }
            };
            names.insert(id.clone());
            flats.push(flat);
            defs.push(def);
        }
        for (old, &index) in &self.materials.names.renamed {
            match names.find(self.materials.names.id(index)) {
                Some(index) => drop(names.renamed.insert(old.clone(), index)),
                None => drop(names.skipped.insert(old.clone())),
            }
        }
        (names, flats, defs)
    }

    fn compile_behaviours(
        &self,
        removed: &[bool],
        materials: &mut [Material],
        resolver: &mut Resolver,
    ) -> (Vec<Reaction>, Vec<Rule>) {
        let (mut reactions, mut rules, mut places) = (Vec::new(), Vec::new(), Vec::new());
        for (index, definition) in self.behaviours.list.iter().enumerate().filter(|&(index, _)| !removed[index]) {
            let Some(node) = self.flatten_behaviour(index, &mut resolver.report) else { continue };
            let id = self.behaviours.names.id(index).clone();
            let (field, centre) = match definition.sort {
                DefinitionKind::Reaction => {
                    let def = ReactionDef::read(&node, &mut resolver.report).unwrap_or_default();
                    lint::reaction(&node, &def, &mut resolver.report);
                    let Ok(reaction) = Reaction::compile(id, &def, materials, resolver) else { continue };
                    lint::dead_reaction(&node, &def, &reaction, materials, &mut resolver.report);
                    places.push(node.place.clone());
                    ("a", &reactions.push_mut(reaction).a)
                }
                DefinitionKind::Rule => {
                    let def = RuleDef::read(&node, &mut resolver.report).unwrap_or_default();
                    let Ok(rule) = Rule::compile(id, &def, materials, resolver) else { continue };
                    ("of", &rules.push_mut(rule).of)
                }
                DefinitionKind::Material | DefinitionKind::Hooks => continue,
            };
            if centre.contains(EDGE) {
                let place = node.get(field).map_or(&node.place, |field| &field.place);
                resolver
                    .report
                    .push(Diagnostic::error(format!("`{field}` cannot be `edge`, which never changes")).at(place));
            }
        }
        for (number, reaction) in reactions.iter().enumerate().rev().filter(|(_, it)| it.conditions.chance > 0.0) {
            reaction.a.iter().for_each(|id| materials[id.index()].reactions.push(number as u32));
        }
        for (number, rule) in rules.iter().enumerate().rev().filter(|(_, it)| it.conditions.chance > 0.0) {
            rule.of.iter().for_each(|id| materials[id.index()].rules.push(number as u32));
        }
        lint::shadowed_reactions(&reactions, &places, materials, &mut resolver.report);
        (reactions, rules)
    }
}

/// Sorted, with the kind among them.
pub(super) fn tags_of(id: MaterialId, def: &MaterialDef) -> Vec<Name> {
    let kind = def.kind.value().filter(|_| id > EDGE).map(|kind| kind.name().into());
    let mut tags: Vec<Name> = read::items(&def.tags).iter().map(|tag| tag_name(tag).into()).chain(kind).collect();
    tags.sort();
    tags.dedup();
    tags
}

fn index_tags(tags: &[Vec<Name>]) -> TagIndex {
    let mut index = TagIndex { defined: tags.len(), ..Default::default() };
    index.carriers.extend(Kind::ALL.map(|kind| (kind.name().into(), Vec::new())));
    for (id, tags) in tags.iter().enumerate() {
        tags.iter().for_each(|tag| index.carriers.entry(tag.clone()).or_default().push(MaterialId::from_index(id)));
    }
    index
}
