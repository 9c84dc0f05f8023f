//! Compiles all the reactions and rules of a draft, and lists each with the materials that can be its centre.

use super::{lint, reactions::compile_reaction, resolver::Resolver, rules::compile_rule};
use crate::{
    diagnostic::{Diagnostic, Name, Place},
    registry::{
        draft::{DefinitionKind, Draft},
        ids::EDGE,
        material::Material,
        material_set::MaterialSet,
        node::Node,
        reaction::Reaction,
        read::{Read, Report},
        rule::Rule,
        schema::{ReactionDef, RuleDef},
    },
};

/// The reactions and rules that could be compiled, in load order.
#[derive(Default)]
pub(super) struct Behaviours {
    pub reactions: Vec<Reaction>,
    pub rules: Vec<Rule>,
    /// Where each of `reactions` is defined.
    reaction_places: Vec<Place>,
}

/// Compiles every reaction and rule of `draft` that is usable and that `is_removed` does not mark, and attaches them
/// to `materials`.
pub(super) fn compile_behaviours(
    draft: &Draft,
    is_removed: &[bool],
    materials: &mut [Material],
    resolver: &mut Resolver,
) -> Behaviours {
    let mut behaviours = Behaviours::default();
    for (index, definition) in draft.behaviours.list.iter().enumerate() {
        if is_removed[index] {
            continue;
        }
        let Some(node) = draft.flatten_behaviour(index, &mut resolver.report) else { continue };
        let id = draft.behaviours.names.id(index).clone();
        match definition.kind {
            DefinitionKind::Reaction => behaviours.add_reaction(id, &node, materials, resolver),
            DefinitionKind::Rule => behaviours.add_rule(id, &node, materials, resolver),
            // Named hooks are in this list only so that they can be removed.
            DefinitionKind::Hooks | DefinitionKind::Material => {}
        }
    }
    behaviours.attach_to(materials);
    lint::check_shadowed_reactions(&behaviours.reactions, &behaviours.reaction_places, materials, &mut resolver.report);
    behaviours
}

impl Behaviours {
    /// Reads, checks and compiles the flattened tree of a reaction, and keeps the reaction if it is usable.
    fn add_reaction(&mut self, id: Name, node: &Node, materials: &[Material], resolver: &mut Resolver) {
        let def = ReactionDef::read(node, &mut resolver.report).unwrap_or_default();
        lint::check_reaction(node, &def, &mut resolver.report);
        let Ok(reaction) = compile_reaction(id, &def, materials, resolver) else { return };
        lint::check_reaction_can_happen(node, &def, &reaction, materials, &mut resolver.report);
        check_centre_is_not_edge(node, "a", &reaction.a, &mut resolver.report);
        self.reactions.push(reaction);
        self.reaction_places.push(node.place.clone());
    }

    /// Reads, checks and compiles the flattened tree of a rule, and keeps the rule if it is usable.
    fn add_rule(&mut self, id: Name, node: &Node, materials: &[Material], resolver: &mut Resolver) {
        let def = RuleDef::read(node, &mut resolver.report).unwrap_or_default();
        let Ok(rule) = compile_rule(id, &def, materials, resolver) else { return };
        check_centre_is_not_edge(node, "of", &rule.of, &mut resolver.report);
        self.rules.push(rule);
    }

    /// Fills in [`Material::reactions`] and [`Material::rules`]. The last loaded comes first and so is tried first,
    /// which lets a later mod take precedence. What has a chance of 0 is in no list.
    fn attach_to(&self, materials: &mut [Material]) {
        for (number, reaction) in self.reactions.iter().enumerate().rev() {
            if reaction.conditions.chance > 0.0 {
                for id in reaction.a.iter() {
                    materials[id.index()].reactions.push(number as u32);
                }
            }
        }
        for (number, rule) in self.rules.iter().enumerate().rev() {
            if rule.conditions.chance > 0.0 {
                for id in rule.of.iter() {
                    materials[id.index()].rules.push(number as u32);
                }
            }
        }
    }
}

/// Reports it if `edge` is among the `centres` of a reaction or rule, which were compiled from `field` of `node`.
fn check_centre_is_not_edge(node: &Node, field: &str, centres: &MaterialSet, report: &mut Report) {
    if centres.contains(EDGE) {
        let place = node.get(field).map_or(&node.place, |value| &value.place);
        report.push(Diagnostic::error(format!("`{field}` cannot be `edge`, which never changes")).at(place));
    }
}
