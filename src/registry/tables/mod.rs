//! The few numbers that the inner loops need of each material, packed so that they stay in cache.
//!
//! Everything here is worked out from the compiled definitions, which are too large to visit for every cell.

mod airborne;
mod calm_ranges;
mod fire_role;
mod gas_traits;
mod matter;
mod mover;
mod sealing;
mod table;

use bitflags::bitflags;

pub use self::{
    airborne::{Airborne, FASTEST_EXCHANGED_DISPERSION},
    calm_ranges::{COARSE_STEP, COARSE_ZERO, CalmRanges},
    fire_role::FireRole,
    gas_traits::{AirFlags, GasTables, GasTraits},
    matter::Matter,
    mover::{EIGHTHS, Mover},
    sealing::Sealing,
    table::{MaterialBytes, PerMaterial},
};
use super::{
    conditions::Conditions,
    ids::{EMPTY, MaterialId},
    material::{Material, Threshold},
    material_set::MaterialSet,
    reaction::Reaction,
    rule::Rule,
    schema::Kind,
    span::Span,
};
use crate::limits;

/// The conductance of a face for a conductivity of 1. A cell's conductivity is capped at its capacity, so its four
/// faces move at most 0.8 of a difference in temperature in a tick, and it never overshoots.
const CONDUCTION_RATE: f32 = 0.2;

/// How many of the tables have one byte for each material.
const BYTE_TABLES: usize = 15;

/// The tables, each of which has an entry for every material.
#[derive(Clone, Debug, Default)]
pub struct Tables {
    /// Which stages each material takes part in.
    pub traits: PerMaterial<Traits>,
    /// How each material moves, by [`MaterialId::index`].
    pub movers: Vec<Mover>,
    /// How each material moves through a gas.
    pub airborne: PerMaterial<Airborne>,
    pub gases: GasTables,
    pub fire_roles: PerMaterial<FireRole>,
    /// What a cell of each material is to a body, unless it is a crumb or part of one.
    pub matters: PerMaterial<Matter>,
    /// The conductance and the inverse heat capacity of each material.
    ///
    /// The conductance is the heat that crosses a face in a tick for each degree of difference. A face takes the
    /// lesser of its two cells'. The inverse capacity of `empty` is 0, so that its temperature stays as it is.
    pub thermals: PerMaterial<[f32; 2]>,
    pub calm_ranges: CalmRanges,
    /// The same in a world with `pressure`, where they allow for any pressure that moves a threshold.
    calm_ranges_under_pressure: CalmRanges,
    /// The temperatures between which no pressure takes each material past a threshold.
    pub pressure_proof_ranges: PerMaterial<[f32; 2]>,
    /// What each material is to the gas around it.
    pub sealings: PerMaterial<Sealing>,
    /// For each solid, its [`Sealing::fingerprint`].
    pub seal_fingerprints: PerMaterial<u32>,
    /// The lifetime of each material, by [`MaterialId::index`]. With none, it is [`Span::FOREVER`].
    pub lifetimes: Vec<Span>,
    /// The three bytes of the [`Span::lower_bound`] of each lifetime.
    pub lifetime_bounds: [PerMaterial<u8>; 3],
    /// The greatest [`Rule::reach`] of any rule, in cells.
    pub rule_reach: usize,
}

/// Which stages a material takes part in.
#[derive(Clone, Copy, Debug, Default, bytemuck::NoUninit)]
#[repr(transparent)]
pub struct Traits(u8);

bitflags! {
    impl Traits: u8 {
        /// It is a powder or a liquid that does not move against gravity.
        const SINKS = 1;
        /// It moves against gravity, or is a gas.
        const RISES = 1 << 1;
        /// It is a liquid that finds its level.
        const LEVELS = 1 << 2;
        /// Some pattern rule is about it.
        const RULED = 1 << 3;
        /// It has an `on_tick` or an `on_create` hook.
        const HOOKED = 1 << 4;
        /// It is a source of charge.
        const POWERS = 1 << 5;
        /// It passes charge on.
        const CONDUCTS = 1 << 6;
        /// It is a solid that does not roam, so it is joined to the solids around it.
        const RIGID = 1 << 7;
    }
}

impl Traits {
    /// The traits of `material`, which has the number `id` and moves as `mover` says.
    fn of(id: MaterialId, material: &Material, mover: &Mover) -> Self {
        let moves = id != EMPTY && material.kind != Kind::Solid;
        let flows = mover.dispersion > 0 && mover.flow > 0 && mover.top_speed > 0;
        let mut traits = Self::empty();
        let rises = mover.direction < 0 || material.kind == Kind::Gas;
        traits.set(Self::SINKS, moves && !rises);
        traits.set(Self::RISES, moves && rises);
        traits.set(Self::LEVELS, material.kind == Kind::Liquid && mover.direction != 0 && flows);
        traits.set(Self::RULED, !material.rules.is_empty());
        traits.set(Self::HOOKED, !material.hooks.on_tick.is_empty() || !material.hooks.on_create.is_empty());
        traits.set(Self::POWERS, material.powers);
        traits.set(Self::CONDUCTS, material.conducts);
        traits.set(Self::RIGID, material.kind == Kind::Solid && !material.roams);
        traits
    }

    /// Whether it has any of these traits.
    #[inline]
    pub fn has(self, any_of: Self) -> bool {
        self.intersects(any_of)
    }
}

impl Tables {
    /// The size of the tables that have a slot for every possible id.
    pub const BYTES: usize =
        (BYTE_TABLES + size_of::<FireRole>() + size_of::<Airborne>() + size_of::<u32>() + 4 * size_of::<[f32; 2]>())
            * MaterialId::COUNT;

    /// Works out the tables for all of a registry's definitions.
    pub(super) fn new(materials: &[Material], reactions: &[Reaction], rules: &[Rule]) -> Self {
        let rule_reach = rules.iter().map(Rule::reach).max().unwrap_or(0);
        let mut tables = Self { rule_reach, ..Self::default() };
        for material in materials {
            tables.push(material);
        }
        for reaction in reactions {
            tables.narrow_calm_ranges(&reaction.a, &reaction.conditions);
        }
        for rule in rules {
            tables.narrow_calm_ranges(&rule.of, &rule.conditions);
        }
        for id in (0..materials.len()).map(MaterialId::from_index) {
            let ([cold, hot], [moved_cold, moved_hot]) =
                (tables.calm_ranges.ends[id], tables.pressure_proof_ranges[id]);
            tables.calm_ranges_under_pressure.set(id, [cold.max(moved_cold), hot.min(moved_hot)]);
        }
        tables
    }

    /// Adds the entries of the material with the next number.
    pub(super) fn push(&mut self, material: &Material) {
        let id = MaterialId::from_index(self.movers.len());
        let mover = Mover::of(material);
        self.traits[id] = Traits::of(id, material, &mover);
        self.movers.push(mover);
        self.airborne[id] = Airborne::of(id, &mover);
        self.thermals[id] = thermals_of(id, material);
        self.gases.set(id, &mover, &self.airborne[id]);
        self.fire_roles[id] = FireRole::of(id, material);
        self.matters[id] = Matter::of(material);
        self.calm_ranges.set(id, calm_range_of(material));
        self.calm_ranges_under_pressure.set(id, range_under_pressure(material));
        self.pressure_proof_ranges[id] = range_under_pressure(material);
        self.sealings[id] = Sealing::of(id, material);
        self.seal_fingerprints[id] = self.sealings[id].fingerprint(material);
        let lifetime = material.lifetime.as_ref().map_or(Span::FOREVER, |lifetime| lifetime.span);
        self.lifetimes.push(lifetime);
        for (table, byte) in self.lifetime_bounds.iter_mut().zip(lifetime.lower_bound()) {
            table[id] = byte;
        }
    }

    /// Takes the temperatures at which `conditions` can hold out of the calm range of each of `centres`.
    ///
    /// A calm range is one interval, so conditions with both bounds cut off everything from `min_temp` up, which
    /// covers them. Conditions with no bound do not depend on temperature, and leave the range alone.
    fn narrow_calm_ranges(&mut self, centres: &MaterialSet, conditions: &Conditions) {
        if conditions.min_temp.is_finite() {
            for id in centres.iter() {
                let [cold, hot] = self.calm_ranges.ends[id];
                self.calm_ranges.set(id, [cold, hot.min(conditions.min_temp)]);
            }
        } else if conditions.max_temp.is_finite() {
            for id in centres.iter() {
                let [cold, hot] = self.calm_ranges.ends[id];
                self.calm_ranges.set(id, [cold.max(conditions.max_temp), hot]);
            }
        }
    }

    /// Whether `temperature`, in °C, is strictly inside the material's [calm range](Self::calm_ranges).
    #[inline(always)]
    pub fn is_calm(&self, material: MaterialId, temperature: f32) -> bool {
        self.calm_ranges.contains(material, temperature)
    }

    /// The calm ranges for a world with `pressure`, or for one without.
    #[inline(always)]
    pub fn calm(&self, has_pressure: bool) -> &CalmRanges {
        if has_pressure { &self.calm_ranges_under_pressure } else { &self.calm_ranges }
    }
}

/// The entry of [`Tables::thermals`] for `material`, which has the number `id`.
fn thermals_of(id: MaterialId, material: &Material) -> [f32; 2] {
    let capacity = material.numbers.heat_capacity;
    let conductance = CONDUCTION_RATE * material.numbers.heat_conductivity.min(capacity);
    let inverse_capacity = if id == EMPTY { 0.0 } else { capacity.recip() };
    [conductance, inverse_capacity]
}

/// The entry of [`Tables::calm_ranges`] that the material's own fields give, before reactions and rules narrow it.
fn calm_range_of(material: &Material) -> [f32; 2] {
    let colder = material.colder.as_ref().map_or(f32::NEG_INFINITY, |colder| colder.than);
    let hotter = material.hotter.as_ref().map_or(f32::INFINITY, |hotter| hotter.than);
    let ignition = material.burn.as_ref().map_or(f32::INFINITY, |burn| burn.at);
    [colder, hotter.min(ignition)]
}

/// The temperatures between which no pressure takes a material past a threshold that it moves.
fn range_under_pressure(material: &Material) -> [f32; 2] {
    let extremes = |threshold: &Option<Threshold>| {
        let threshold = threshold.as_ref().filter(|threshold| threshold.per_doubling != 0.0)?;
        Some([Threshold::LOWEST_PRESSURE, limits::PRESSURE as f32].map(|pressure| threshold.under(pressure)))
    };
    let cold = extremes(&material.colder).map_or(f32::NEG_INFINITY, |[a, b]| a.max(b));
    [cold, extremes(&material.hotter).map_or(f32::INFINITY, |[a, b]| a.min(b))]
}
