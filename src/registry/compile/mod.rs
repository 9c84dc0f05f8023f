//! From a finished [`Draft`] to a [`Registry`].
//!
//! Compiling goes in these steps, each of which needs the one before:
//!
//! 1. Renames, patches and removals are linked to their targets.
//! 2. The materials are flattened, read and numbered, and their tags are indexed. Now names and matches resolve.
//! 3. The materials are compiled. Now their state fields are known, which reactions and rules can refer to.
//! 4. The hooks of `silt.on` calls, and the reactions and rules, are compiled and attached to their materials.
//! 5. The tables for the inner loops are worked out.
//!
//! The files form layers too. `resolver`, `lint` and `round_trips` are the lowest, then come `color_scales`,
//! `conditions`, `forms` and `hooks`, then `materials`, `reactions` and `rules`, and then `behaviours`.

mod behaviours;
mod color_scales;
mod conditions;
mod forms;
mod hooks;
mod lint;
mod materials;
mod reactions;
mod resolver;
mod round_trips;
mod rules;

use std::sync::Arc;

use self::{
    behaviours::compile_behaviours,
    forms::check_forms,
    hooks::attach_hook_calls,
    materials::{NumberedMaterials, compile_material},
    resolver::Resolver,
};
use super::{
    appearance::{Gallery, Images},
    compiled::Registry,
    draft::{Draft, PatchLinks},
    matcher::TagIndex,
    read::Report,
    tables::Tables,
};

impl Draft {
    /// Compiles what it can. The registry is fit to use only if the report holds no error.
    pub fn compile(&mut self, images: &mut Images) -> (Registry, Report) {
        self.compile_without(&[], images)
    }

    /// The faults that the draft would have without the patches whose numbers are in `left_out`, which is sorted.
    pub fn faults_without(&mut self, left_out: &[usize], images: &mut Images) -> Report {
        let (_, report) = self.compile_without(left_out, images);
        self.patch_links = PatchLinks::default();
        self.link_patches(&[], &mut Report::new());
        report
    }

    fn compile_without(&mut self, left_out: &[usize], images: &mut Images) -> (Registry, Report) {
        let mut report = self.report.clone();

        // Scripts may have had some patches linked already, before all targets were defined and with no report.
        self.patch_links = PatchLinks::default();
        self.link_renames(&mut report);
        self.link_patches(left_out, &mut report);
        self.warn_of_clashing_patches(&mut report);
        let is_removed = self.link_removals(&mut report);

        let NumberedMaterials { names, flats, defs, tags } = NumberedMaterials::read(self, &mut report);
        let mut resolver = Resolver::new(&self.scopes, names, TagIndex::new(&tags), report);

        let mut gallery = Gallery::new(images);
        let mut materials = Vec::new();
        for (index, (def, tags)) in defs.iter().zip(tags).enumerate() {
            let id = resolver.material_names.id(index).clone();
            materials.push(compile_material(id, def, tags, &mut resolver, &mut gallery));
        }
        lint::check_flicker(&defs, &materials, &mut resolver.report);
        resolver.cautions.extend(round_trips::check_round_trips(&defs, &materials));
        for parent in defs.iter().filter_map(|def| def.extends.as_ref()) {
            resolver.check_declared(parent);
        }
        check_forms(&defs, &materials, &mut resolver.report);

        attach_hook_calls(&self.hook_calls, &is_removed, &flats, &mut materials, &mut resolver);
        let behaviours = compile_behaviours(self, &is_removed, &mut materials, &mut resolver);

        let registry = Registry {
            tables: Tables::new(&materials, &behaviours.reactions, &behaviours.rules),
            materials,
            reactions: behaviours.reactions,
            rules: behaviours.rules,
            cautions: resolver.cautions,
            material_names: resolver.material_names,
            fields: resolver.fields,
            tags: resolver.tags,
            scopes: Arc::new(self.scopes.clone()),
        };
        (registry, resolver.report)
    }
}

impl Default for Registry {
    /// Makes a registry that has only the engine's own materials.
    fn default() -> Self {
        let (registry, _) = Draft::default().compile(&mut |_, _| unreachable!("the engine's materials have no images"));
        registry
    }
}
