//! Numbers and compiles the materials.
//!
//! A part of a material whose product is unusable, such as a `hotter` that gives a material of an absent optional
//! mod, is left out. The rest of the material stays.

use super::{
    color_scales::compile_color_scale, forms::compile_forms, hooks::compile_own_hooks, lint, resolver::Resolver,
};
use crate::{
    diagnostic::{Diagnostic, Name},
    limits,
    registry::{
        appearance::{Appearance, Gallery},
        draft::Draft,
        flatten::{FlatMaterial, FlattenError},
        ids::{EMPTY, FieldId, MaterialId},
        material::{Burn, Emit, Label, Lifetime, Material, Threshold, hash_of_id, tags_of},
        names::Namespace,
        numbers::{Numbers, sound_of, strength_of},
        product::Product,
        read::{self, At, Field, Read, Report},
        schema::{BurnDef, EmitDef, Kind, LifetimeDef, MaterialDef, ThresholdDef},
        span::Span,
        state::{State, StateValue},
    },
};

/// The default of `emit.chance`, for each empty side neighbour in each tick.
const DEFAULT_EMIT_CHANCE: f32 = 0.2;
/// The default of `burn.at`, in °C.
const DEFAULT_IGNITION_TEMPERATURE: f32 = 300.0;
/// The default of `burn.temperature`, in °C, unless `burn.at` is higher.
const DEFAULT_FLAME_TEMPERATURE: f32 = 800.0;
/// The default of `burn.ticks`.
const DEFAULT_BURN_TICKS: i64 = 120;
/// The default of `burn.blown_out_at`, in cells a tick.
const DEFAULT_BLOWN_OUT_SPEED: f32 = 2.0;
/// A cell burns for `burn.ticks`, give or take that divided by this. The spread keeps what caught fire together from
/// going out in one tick.
const BURN_SPREAD_DIVISOR: i64 = 5;

/// The materials of a draft, numbered afresh without those that an absent optional mod takes with it. Each list is
/// in the order of the new numbers, which are the registry's.
#[derive(Default)]
pub(super) struct NumberedMaterials {
    pub names: Namespace,
    pub flats: Vec<FlatMaterial>,
    pub defs: Vec<MaterialDef>,
    pub tags: Vec<Vec<Name>>,
}

impl NumberedMaterials {
    /// Flattens each material of `draft`, and reads it by the schema.
    pub fn read(draft: &Draft, report: &mut Report) -> Self {
        let mut numbered = Self::default();
        for (draft_index, id) in draft.materials.names.ids().enumerate() {
            match draft.flatten_material(draft_index, report) {
                Ok(flat) => {
                    let def = MaterialDef::read(&flat.node, report).unwrap_or_default();
                    lint::check_material(&flat.node, &def, report);
                    numbered.push(id, flat, def);
                }
                // It keeps its name and its own fields, so that one fault is not reported again at each use.
                Err(FlattenError::Faulty) => {
                    let node = draft.materials.list[draft_index].node.clone();
                    let def = match node.entries() {
                        Some(_) => MaterialDef::read(&node, report).unwrap_or_default(),
                        None => MaterialDef::default(),
                    };
                    numbered.push(id, FlatMaterial { node, lineage: vec![draft_index], unset: Vec::new() }, def);
                }
                Err(FlattenError::Skipped) => {
                    numbered.names.skipped.insert(id.clone());
                }
            }
        }
        numbered.copy_renames(&draft.materials.names);
        numbered
    }

    /// Gives the next number to the material `id`.
    fn push(&mut self, id: &Name, flat: FlatMaterial, def: MaterialDef) {
        self.tags.push(tags_of(MaterialId::from_index(self.defs.len()), &def));
        self.names.insert(id.clone());
        self.flats.push(flat);
        self.defs.push(def);
    }

    /// Makes the draft's old names lead to the new numbers. The old name of a skipped material is skipped too.
    fn copy_renames(&mut self, draft_names: &Namespace) {
        for (old_id, &draft_index) in &draft_names.renamed {
            if let Some(index) = self.names.find(draft_names.id(draft_index)) {
                self.names.renamed.insert(old_id.clone(), index);
            } else {
                self.names.skipped.insert(old_id.clone());
            }
        }
    }
}

/// Compiles one material. Its reactions, its rules and the hooks of `silt.on` calls are attached afterwards.
pub(super) fn compile_material(
    id: Name,
    def: &MaterialDef,
    tags: Vec<Name>,
    resolver: &mut Resolver,
    gallery: &mut Gallery,
) -> Material {
    let state = compile_state(def, resolver);
    // A `$field` in any of the material's products is one of its own state fields.
    let holders = [&state];
    let hotter = compile_threshold(&def.hotter, &holders, resolver);
    let colder = compile_threshold(&def.colder, &holders, resolver);
    let lifetime = compile_lifetime(&def.lifetime, &holders, resolver);
    let emit = compile_emit(&def.emit, &holders, resolver);
    let burn = compile_burn(&def.burn, &holders, resolver);
    let appearance = Appearance::compile(&id, def, gallery, &mut resolver.report);
    let breaks_into = resolver.optional_product(&def.breaks_into, &holders).unwrap_or(None);
    let forms = compile_forms(def, resolver);
    let hooks = compile_own_hooks(def, resolver);

    let lifetime_shift = lifetime.as_ref().map(|lifetime| lifetime.span.shift);
    let burn_shift = burn.as_ref().map(|burn| burn.span.shift);
    Material {
        id_hash: hash_of_id(&id),
        label: Label::of(&id, def),
        id,
        appearance,
        color_by: compile_color_scale(&def.color_by, &state, resolver),
        stains: def.stains.or_else_use(0.0),
        keeps_tint: def.keeps_tint.or_else_use(false),
        sound: sound_of(def),
        kind: def.kind.or_else_use(Kind::Solid),
        tags,
        numbers: Numbers::of(def),
        strength: strength_of(def),
        hotter,
        colder,
        burn,
        lifetime,
        clock_shifts: [lifetime_shift, burn_shift],
        emit,
        conducts: def.conducts.or_else_use(false),
        powers: def.powers.or_else_use(false),
        blows: compile_wind(def, &mut resolver.report),
        porous: def.porous.or_else_use(false),
        anchored: def.anchored.or_else_use(false),
        roams: def.roams.or_else_use(false),
        breaks_into,
        forms,
        state,
        hooks,
        reactions: Vec::new(),
        rules: Vec::new(),
        missing: false,
    }
}

/// Numbers the material's state fields, and compiles their defaults. A default that names a material that cannot be
/// had becomes `empty`.
fn compile_state(def: &MaterialDef, resolver: &mut Resolver) -> State {
    let fields = read::rows(&def.state);
    if let Some((first_too_many, _)) = fields.get(limits::STATE_FIELDS) {
        let message = format!("{} state fields are past the limit of {}", fields.len(), limits::STATE_FIELDS);
        resolver.report.push(Diagnostic::error(message).at(&first_too_many.place));
    }
    let mut state = State::default();
    for (name, default) in fields.iter().take(limits::STATE_FIELDS) {
        let (index, _) = resolver.fields.insert(name.value.clone());
        let default = resolver.state_value(default).unwrap_or(StateValue::Material(EMPTY));
        state.0.push((FieldId::from_index(index), default));
    }
    state
}

/// Compiles `blows`, if it is given and is not zero. The schema checks the range of a list alone, so a wind that is
/// written as `(x: …, y: …)` may be too fast. Mods with such a wind must still load, so it is slowed, with a warning.
fn compile_wind(def: &MaterialDef, report: &mut Report) -> Option<[f32; 2]> {
    let written = def.blows.as_ref()?;
    let fastest = limits::SPEED as f32;
    let wind = written.0.map(|speed| speed.clamp(-fastest, fastest));
    if wind != written.0 {
        let message = format!("`blows` must be from -{fastest} to {fastest}, and is taken as {}, {}", wind[0], wind[1]);
        report.push(Diagnostic::warning(message).at(&written.place));
    }
    (wind != [0.0; 2]).then_some(wind)
}

/// Compiles `hotter` or `colder`, if it is given and usable.
fn compile_threshold(def: &Option<At<ThresholdDef>>, holders: &[&State], resolver: &mut Resolver) -> Option<Threshold> {
    let def = def.as_ref()?;
    let into = resolver.product(def.into.as_ref()?, holders).ok()?;
    Some(Threshold {
        than: def.than.value()?,
        into,
        latent_heat: def.latent_heat.or_else_use(0.0),
        per_doubling: def.per_doubling.or_else_use(0.0),
    })
}

/// Compiles `lifetime`, if it is given and usable.
fn compile_lifetime(def: &Option<At<LifetimeDef>>, holders: &[&State], resolver: &mut Resolver) -> Option<Lifetime> {
    let def = def.as_ref()?;
    let into = resolver.optional_product(&def.into, holders).ok()?;
    let span = Span::new(def.ticks.value()?, def.spread.or_else_use(0));
    Some(Lifetime { span, into: into.unwrap_or(Product::only(EMPTY)) })
}

/// Compiles `emit`, if it is given and usable, and has a chance above 0.
fn compile_emit(def: &Option<At<EmitDef>>, holders: &[&State], resolver: &mut Resolver) -> Option<Emit> {
    let def = def.as_ref()?;
    let material = resolver.product(def.material.as_ref()?, holders).ok()?;
    let chance = def.chance.or_else_use(DEFAULT_EMIT_CHANCE);
    (chance > 0.0).then_some(Emit { material, chance })
}

/// Compiles `burn`, if it is given and its `into` is usable. An unusable `flame` or `smoke` is just left out.
fn compile_burn(def: &Option<At<BurnDef>>, holders: &[&State], resolver: &mut Resolver) -> Option<Burn> {
    let def = def.as_ref()?;
    // All three are resolved before any failure counts, so that all their faults are reported.
    let into = resolver.optional_product(&def.into, holders);
    let flame = resolver.optional_product(&def.flame, holders);
    let smoke = resolver.optional_product(&def.smoke, holders);
    let ignition_temperature = def.at.or_else_use(DEFAULT_IGNITION_TEMPERATURE);
    let ticks = def.ticks.or_else_use(DEFAULT_BURN_TICKS);
    Some(Burn {
        at: ignition_temperature,
        span: Span::new(ticks, ticks / BURN_SPREAD_DIVISOR),
        into: into.ok()?.unwrap_or(Product::only(EMPTY)),
        flame: flame.unwrap_or(None),
        smoke: smoke.unwrap_or(None),
        temperature: def.temperature.or_else_use(ignition_temperature.max(DEFAULT_FLAME_TEMPERATURE)),
        needs_air: def.needs_air.or_else_use(true),
        blown_out_at: def.blown_out_at.or_else_use(DEFAULT_BLOWN_OUT_SPEED),
    })
}
