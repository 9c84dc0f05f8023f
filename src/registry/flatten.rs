//! Applies `extends` and patches, giving one tree for each definition.
//!
//! To *flatten* a definition is to work out that tree. A material's *lineage* is the material itself, the parent that
//! it extends, that one's parent, and so on. The trees are laid over one another from the far end of the lineage, each
//! followed by its own patches. So a child inherits what was patched into its parent, and can still override it:
//!
//! ```text
//! grandparent ▸ its patches ▸ parent ▸ its patches ▸ the material ▸ its patches
//! ```
//!
//! Only patches that have been linked are applied. All numbers here are the draft's, not the registry's.

use super::{
    draft::{DefinitionKind, Draft},
    merge::{apply_child, apply_patch},
    names::{ENGINE_MATERIALS, Lookup, index_or_report},
    node::Node,
    read::{At, Read, Report},
    schema::{MaterialDef, ReactionDef, RuleDef},
};
use crate::{
    diagnostic::{Diagnostic, Name},
    limits,
};

/// A material after `extends` and all patches.
pub(super) struct FlatMaterial {
    pub node: Node,
    /// The numbers in the draft of the material itself, its parent, and so on.
    pub lineage: Vec<usize>,
    /// What the patches unset. Hooks from `silt.on` are not in `node`, so they have to be held back later.
    pub unset: Vec<UnsetField>,
}

/// A field that a patch unset.
pub(super) struct UnsetField {
    field: Name,
    /// How many `silt.on` calls had been made by then.
    hook_calls_before: usize,
}

impl FlatMaterial {
    /// Whether the material takes the `hook`, such as `on_tick`, of the `silt.on` call with the number `call`. It does
    /// unless a patch that came after the call unset that hook.
    pub fn accepts_hook(&self, hook: &str, call: usize) -> bool {
        !self.unset.iter().any(|unset| *unset.field == *hook && call < unset.hook_calls_before)
    }
}

/// Why a material could not be flattened.
pub(super) enum FlattenError {
    /// It or an ancestor has a fault, which has been reported.
    Faulty,
    /// It descends from a material of an absent optional mod, and is to be left out.
    Skipped,
}

impl Draft {
    /// The tree of the behaviour with the number `index`, or `None` if it was not written as named fields.
    pub(super) fn flatten_behaviour(&self, index: usize, report: &mut Report) -> Option<Node> {
        let definition = &self.behaviours.list[index];
        definition.node.entries()?;
        let fields = if definition.kind == DefinitionKind::Rule { RuleDef::FIELDS } else { ReactionDef::FIELDS };
        let mut node = definition.node.clone();
        for patch in self.patches_of_behaviour(index) {
            apply_patch(&mut node, &patch.node, fields, report);
        }
        Some(node)
    }

    /// Flattens the material with the number `index`.
    pub(super) fn flatten_material(&self, index: usize, report: &mut Report) -> Result<FlatMaterial, FlattenError> {
        let lineage = self.lineage(index, report)?;
        let mut node = Node::empty_map(&self.materials.list[index].node.place);
        let mut unset = Vec::new();
        for &ancestor in lineage.iter().rev() {
            let written = &self.materials.list[ancestor].node;
            if written.entries().is_none() {
                return Err(FlattenError::Faulty);
            }
            apply_child(&mut node, written);
            for patch in self.patches_of_material(ancestor) {
                for field in apply_patch(&mut node, &patch.node, MaterialDef::FIELDS, report) {
                    unset.push(UnsetField { field, hook_calls_before: patch.hook_calls_before });
                }
            }
        }
        Ok(FlatMaterial { node, lineage, unset })
    }

    /// How many values go into flattening the material with the number `index`.
    pub(super) fn size_of_material(&self, index: usize) -> usize {
        let mut size = 0;
        for ancestor in self.lineage(index, &mut Report::new()).unwrap_or_default() {
            size += self.materials.list[ancestor].node.size();
            size += self.patches_of_material(ancestor).map(|patch| patch.node.size()).sum::<usize>();
        }
        size
    }

    /// How many values go into flattening the behaviour with the number `index`.
    pub(super) fn size_of_behaviour(&self, index: usize) -> usize {
        let of_patches: usize = self.patches_of_behaviour(index).map(|patch| patch.node.size()).sum();
        self.behaviours.list[index].node.size() + of_patches
    }

    /// Follows `extends` from the material with the number `index` to one that extends nothing.
    fn lineage(&self, index: usize, report: &mut Report) -> Result<Vec<usize>, FlattenError> {
        let mut lineage = vec![index];
        let mut child = index;
        while let Some(extends) = self.extends_of(child) {
            let extends = At::<Name>::read(extends, report).ok_or(FlattenError::Faulty)?;
            let parent = self.find_parent(child, &extends, report)?;
            if let Err(error) = self.check_next_ancestor(&lineage, parent, &extends) {
                report.push(error.at(&extends.place));
                return Err(FlattenError::Faulty);
            }
            lineage.push(parent);
            child = parent;
        }
        Ok(lineage)
    }

    /// The `extends` of a material: that of the last patch that gives one, or else its own.
    fn extends_of(&self, index: usize) -> Option<&Node> {
        let patched = self.patches_of_material(index).filter_map(|patch| patch.node.get("extends")).last();
        patched.or(self.materials.list[index].node.get("extends"))
    }

    /// The number of the material that `child` names in its `extends`.
    fn find_parent(&self, child: usize, extends: &At<Name>, report: &mut Report) -> Result<usize, FlattenError> {
        let error = match self.materials.names.resolve_written(extends, &self.scopes, "material") {
            Ok(Lookup::Found(parent)) if parent == child => {
                let help = format!("to extend another mod's, write it in full, as in `base:{}`", extends.value);
                Diagnostic::error("a material cannot extend itself").help(help)
            }
            Ok(lookup) => return index_or_report(Ok(lookup), extends, report).ok_or(FlattenError::Skipped),
            Err(error) => error,
        };
        report.push(error.at(&extends.place));
        Err(FlattenError::Faulty)
    }

    /// Checks that `parent`, which was written as `name`, may come next in `lineage`.
    fn check_next_ancestor(&self, lineage: &[usize], parent: usize, name: &str) -> Result<(), Diagnostic> {
        if parent < ENGINE_MATERIALS.len() {
            return Err(Diagnostic::error(format!("`{name}` cannot be extended")));
        }
        if let Some(start) = lineage.iter().position(|&earlier| earlier == parent) {
            let cycle = lineage[start..].iter().chain([&parent]);
            let ids: Vec<&str> = cycle.map(|&index| &**self.materials.names.id(index)).collect();
            return Err(Diagnostic::error(format!("`extends` goes round in a cycle: {}", ids.join(" -> "))));
        }
        if lineage.len() > limits::NESTING {
            return Err(Diagnostic::error(format!("`extends` goes deeper than the limit of {}", limits::NESTING)));
        }
        Ok(())
    }
}
