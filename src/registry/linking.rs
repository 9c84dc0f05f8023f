//! Finds the definitions that a draft's renames, patches and removals refer to.
//!
//! To *link* one of these is to look up the name in it. That waits until the answer is needed, because the name may
//! belong to a mod that loads later.

use rustc_hash::FxHashMap;

use super::{
    draft::{DefinitionKind, Draft, Patch},
    merge::leaves,
    names::{ENGINE_MATERIALS, Lookup, full_id, index_or_report, normalise},
    read::{At, Report},
    schema::PatchDef,
};
use crate::{
    diagnostic::{Diagnostic, Name, Place},
    limits,
};

/// A rename whose new name has not been found yet.
struct PendingRename<'a> {
    old_id: Name,
    new: &'a At<Name>,
}

/// The definition that a patch applies to, by its number.
enum PatchTarget {
    Material(usize),
    Behaviour(usize),
}

impl Draft {
    /// Makes the old name of each renamed material lead to that material.
    pub(super) fn link_renames(&mut self, report: &mut Report) {
        let names = &mut self.materials.names;
        names.renamed.clear();
        let mut pending = Vec::new();
        for rename in &self.renames {
            let old_id = full_id(&rename.old, rename.old.place.owner());
            if names.find(&old_id).is_some() {
                let message = format!("`{old_id}` is renamed, but still defined");
                report.push(Diagnostic::error(message).at(&rename.old.place));
            } else {
                pending.push(PendingRename { old_id, new: &rename.new });
            }
        }

        // A name may have been changed more than once, so that one rename's new name is another's old name. Each round
        // settles at least one more step of such a chain.
        for _ in 0..limits::NESTING {
            for rename in std::mem::take(&mut pending) {
                if let Ok(Lookup::Found(index)) = names.resolve_written(rename.new, &self.scopes, "material") {
                    names.renamed.insert(rename.old_id, index);
                } else {
                    pending.push(rename);
                }
            }
        }

        for rename in pending {
            let lookup = names.resolve_written(rename.new, &self.scopes, "material");
            index_or_report(lookup, rename.new, report);
        }
    }

    /// Finds the targets of the patches that have been made since the last call. It passes over those whose numbers
    /// are in `left_out`, which is sorted.
    pub(super) fn link_patches(&mut self, left_out: &[usize], report: &mut Report) {
        for number in self.patch_links.linked_count..self.patches.len() {
            if left_out.binary_search(&number).is_ok() {
                continue;
            }
            let target = &self.patches[number].target;
            let name = normalise(target);
            self.patch_links.bare_targets.insert(name.rsplit(':').next().unwrap_or(&name).to_owned());
            let patches_of_target = match self.find_patch_target(target, report) {
                Some(PatchTarget::Material(index)) => self.patch_links.materials.entry(index),
                Some(PatchTarget::Behaviour(index)) => self.patch_links.behaviours.entry(index),
                None => continue,
            };
            patches_of_target.or_default().push(number);
        }
        self.patch_links.linked_count = self.patches.len();
    }

    /// The definition that a patch of `target` applies to. A material comes before a behaviour of the same name.
    /// There is none if the target is from an absent optional mod, or if it is faulty, which is reported.
    fn find_patch_target(&self, target: &At<Name>, report: &mut Report) -> Option<PatchTarget> {
        let as_material = self.materials.names.resolve_written(target, &self.scopes, "id");
        let as_behaviour = self.behaviours.names.resolve_written(target, &self.scopes, "id");
        let failed_lookup = match (as_material, as_behaviour) {
            (Ok(Lookup::Found(index)), _) if index >= ENGINE_MATERIALS.len() => {
                return Some(PatchTarget::Material(index));
            }
            (_, Ok(Lookup::Found(index))) if self.behaviours.list[index].kind != DefinitionKind::Hooks => {
                return Some(PatchTarget::Behaviour(index));
            }
            // It is one of the engine's own materials, or a set of hooks.
            (Ok(Lookup::Found(_)), _) | (_, Ok(Lookup::Found(_))) => {
                Err(Diagnostic::error(format!("`{}` cannot be patched", target.value)))
            }
            (Err(material_error), Err(behaviour_error)) => Err(material_error.or_help_of(behaviour_error)),
            (Ok(absent), _) | (_, Ok(absent)) => Ok(absent),
        };
        index_or_report(failed_lookup, target, report);
        None
    }

    /// The linked patches of the material with the number `index`, in load order.
    pub(super) fn patches_of_material(&self, index: usize) -> impl Iterator<Item = &Patch> {
        let numbers = self.patch_links.materials.get(&index);
        numbers.into_iter().flatten().map(|&number| &self.patches[number])
    }

    /// The linked patches of the behaviour with the number `index`, in load order.
    pub(super) fn patches_of_behaviour(&self, index: usize) -> impl Iterator<Item = &Patch> {
        let numbers = self.patch_links.behaviours.get(&index);
        numbers.into_iter().flatten().map(|&number| &self.patches[number])
    }

    /// Warns wherever a patch overrides a field that another mod has patched, and may not mean to.
    pub(super) fn warn_of_clashing_patches(&self, report: &mut Report) {
        for numbers in self.patch_links.materials.values().chain(self.patch_links.behaviours.values()) {
            self.warn_of_clashes_among(numbers, report);
        }
    }

    /// Warns of the clashes among the patches of one definition, which are given by their `numbers` in load order.
    fn warn_of_clashes_among(&self, numbers: &[usize], report: &mut Report) {
        let mut last_patched_at = FxHashMap::<String, &Place>::default();
        for &number in numbers {
            let patch = &self.patches[number];
            for leaf in leaves(&patch.node) {
                // Directives such as `add_tags` add up rather than override one another.
                if PatchDef::FIELDS.contains(&&*leaf.path) {
                    continue;
                }
                let place = &leaf.entry.place;
                let Some(earlier) = last_patched_at.insert(leaf.path.clone(), place) else { continue };
                let owner = place.owner();
                let other = earlier.owner();
                if self.may_override(owner, other) {
                    continue;
                }
                let message = format!("both `{other}` and `{owner}` patch `{}` of `{}`", leaf.path, patch.target.value);
                let help =
                    format!("this one wins over {earlier}; if that is meant, add `{other}` to `optional` in mod.ron");
                report.push(Diagnostic::warning(message).at(place).help(help));
            }
        }
    }

    /// Whether the mod `owner` is taken to mean it when it overrides a patch of `other`. It is if it is that same mod,
    /// or depends on it.
    fn may_override(&self, owner: &Name, other: &Name) -> bool {
        owner == other || self.scopes.get(owner).is_some_and(|scope| scope.dependencies.contains(other))
    }

    /// Finds the targets of all removals. Returns, for each behaviour, whether some mod removes it.
    pub(super) fn link_removals(&self, report: &mut Report) -> Vec<bool> {
        let mut is_removed = vec![false; self.behaviours.list.len()];
        for target in &self.removals {
            let as_material = self.materials.names.resolve_written(target, &self.scopes, "material");
            let as_behaviour = self.behaviours.names.resolve_written(target, &self.scopes, "reaction, rule or hook");
            if matches!(as_material, Ok(Lookup::Found(_))) && !matches!(as_behaviour, Ok(Lookup::Found(_))) {
                let message = format!("`{}` is a material, which cannot be removed", target.value);
                let help = "to take it out of the palette, patch it with `hidden: true`";
                report.push(Diagnostic::error(message).at(&target.place).help(help));
            } else if let Some(index) = index_or_report(as_behaviour, target, report) {
                is_removed[index] = true;
            }
        }
        is_removed
    }
}
