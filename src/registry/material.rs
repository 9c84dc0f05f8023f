//! A compiled material: every field of its definition, with defaults filled in and names turned into numbers.

use super::{
    appearance::Appearance,
    color_scale::{ColorScale, Quantity},
    forms::Forms,
    hooks::Hooks,
    ids::{EDGE, MaterialId},
    names::{sentence_case, tag_name},
    numbers::Numbers,
    product::Product,
    read::{self, Field},
    schema::{Kind, MaterialDef},
    sound::Sound,
    span::Span,
    state::State,
};
use crate::{diagnostic::Name, limits};

/// Everything that the engine knows of one material.
#[derive(Clone, Debug)]
pub struct Material {
    /// The full name, such as `base:water`.
    pub id: Name,
    /// A hash of `id`. It seeds the shades of the material's picture in the palette.
    pub id_hash: u64,
    pub label: Label,
    pub appearance: Appearance,
    /// The colours that show some quantity of each cell, in place of those of `appearance`.
    pub color_by: Option<ColorScale>,
    /// The chance in each tick that a cell tints a side neighbour.
    pub stains: f32,
    /// Whether a cell's tint survives its change into another material.
    pub keeps_tint: bool,
    pub sound: Sound,
    pub kind: Kind,
    /// The tags in sorted order. The name of the kind is among them, except for `empty` and `edge`.
    pub tags: Vec<Name>,
    pub numbers: Numbers,
    /// The difference in pressure that each cell of a wall of it bears, in atmospheres. It may be infinite.
    pub strength: f32,
    /// What it becomes above a temperature.
    pub hotter: Option<Threshold>,
    /// What it becomes below a temperature.
    pub colder: Option<Threshold>,
    /// How it burns, if it can.
    pub burn: Option<Burn>,
    /// How long a cell lasts, if not for ever.
    pub lifetime: Option<Lifetime>,
    /// The [`Span::shift`] of its lifetime and of its burn, in that order. They say what a cell's clock means.
    pub clock_shifts: [Option<u32>; 2],
    /// What it gives off into empty neighbours.
    pub emit: Option<Emit>,
    /// Whether it passes charge on.
    pub conducts: bool,
    /// Whether it is a source of charge.
    pub powers: bool,
    /// The wind of a fan, in cells a tick. It is never zero in both axes.
    pub blows: Option<[f32; 2]>,
    /// Whether a smoke zone's air passes through it.
    pub porous: bool,
    /// Whether it never moves, and holds up what is joined to it.
    pub anchored: bool,
    /// Whether it gets about by itself, and so is never part of a body.
    pub roams: bool,
    /// What a blast leaves of it.
    pub breaks_into: Option<Product>,
    /// What it becomes in a stamp that is flipped or rotated.
    pub forms: Forms,
    /// The state fields that it declares, with their defaults.
    pub state: State,
    pub hooks: Hooks,
    /// The reactions in which it is `a`, as indices into the registry's list. The last loaded comes first.
    pub reactions: Vec<u32>,
    /// The rules in which it is `@`, as indices into the registry's list. The last loaded comes first.
    pub rules: Vec<u32>,
    /// Whether no loaded mod defines it, so that it is an inert stand-in for cells that are still in the world.
    pub missing: bool,
}

impl Material {
    /// Whether it dissolves in a smoke zone, as a gas with the tag `smoke` does.
    pub fn is_smoke(&self) -> bool {
        self.kind == Kind::Gas && self.tags.iter().any(|tag| &**tag == "smoke")
    }

    /// Whether its `color_by` shows this quantity.
    #[inline]
    pub fn is_colored_by(&self, quantity: Quantity) -> bool {
        self.color_by.as_ref().is_some_and(|scale| scale.quantity == quantity)
    }

    /// Whether pressure moves its `hotter` or its `colder`.
    #[inline]
    pub fn is_sensitive_to_pressure(&self) -> bool {
        [&self.hotter, &self.colder].into_iter().flatten().any(|threshold| threshold.per_doubling != 0.0)
    }

    /// Makes a stand-in that looks like this material, and otherwise behaves as `edge` does.
    pub(super) fn stand_in(&self, edge: &Material) -> Self {
        Self {
            id: self.id.clone(),
            id_hash: self.id_hash,
            label: Label { hidden: true, ..self.label.clone() },
            appearance: self.appearance.clone(),
            missing: true,
            ..edge.clone()
        }
    }
}

/// The [`Material::id_hash`] of the material `id`.
pub(super) fn hash_of_id(id: &str) -> u64 {
    xxhash_rust::xxh3::xxh3_64(id.as_bytes())
}

/// The [`Material::tags`] of the material that has the number `material` and the definition `def`.
pub(super) fn tags_of(material: MaterialId, def: &MaterialDef) -> Vec<Name> {
    let mut tags: Vec<Name> = read::items(&def.tags).iter().map(|tag| tag_name(tag).into()).collect();
    // The engine's own materials carry no kind, so that `#gas` does not match air, nor `#solid` the world's edge.
    if material > EDGE
        && let Some(kind) = def.kind.value()
    {
        tags.push(kind.name().into());
    }
    tags.sort();
    tags.dedup();
    tags
}

/// What the palette shows of a material.
#[derive(Clone, Debug)]
pub struct Label {
    /// The name for the player. By default it is made from the id.
    pub name: Name,
    /// One line for the player, which may be empty.
    pub description: Name,
    /// The section of the palette. By default it is the name of the material's mod.
    pub category: Name,
    /// Whether the palette leaves the material out.
    pub hidden: bool,
}

impl Label {
    /// The label of the material `id`, with the defaults filled in.
    pub(super) fn of(id: &str, def: &MaterialDef) -> Self {
        let (mod_name, bare) = id.split_once(':').unwrap_or(("engine", id));
        let category = def.category.as_ref().map_or(mod_name, |category| category);
        Self {
            name: def.name.value().unwrap_or_else(|| sentence_case(bare)),
            description: def.description.value().unwrap_or_default(),
            category: sentence_case(category),
            hidden: def.hidden.or_else_use(false),
        }
    }
}

/// A change of phase: the `hotter` or the `colder` of a material.
#[derive(Clone, Debug)]
pub struct Threshold {
    /// The temperature past which the cell changes, in °C.
    pub than: f32,
    pub into: Product,
    /// The heat that the cell must take in or give up at the threshold before it changes, in °C × heat capacity.
    pub latent_heat: f32,
    /// The °C by which `than` rises under 2 atmospheres.
    pub per_doubling: f32,
}

impl Threshold {
    /// No lower pressure than this moves a threshold any further, in atmospheres. So water at room temperature just
    /// fails to boil in a vacuum, and can sleep.
    pub const LOWEST_PRESSURE: f32 = 1.0 / 32.0;

    /// The temperature past which the cell changes under a pressure in atmospheres, in °C.
    ///
    /// By the law of Clausius and Clapeyron, each doubling of the pressure takes the same step off 1 ÷ kelvin.
    #[inline]
    pub fn under(&self, pressure: f32) -> f32 {
        if pressure == 1.0 || self.per_doubling == 0.0 {
            return self.than;
        }
        let kelvin = (self.than - limits::COLDEST as f32).max(1.0);
        let step = kelvin.recip() - (kelvin + self.per_doubling).max(1.0).recip();
        let reciprocal = kelvin.recip() - step * libm::log2f(pressure.max(Self::LOWEST_PRESSURE));
        reciprocal.max(1.0 / limits::HOTTEST as f32).recip() + limits::COLDEST as f32
    }
}

/// How a material burns.
#[derive(Clone, Debug)]
pub struct Burn {
    /// The temperature at which it catches fire, in °C.
    pub at: f32,
    /// How long a cell burns.
    pub span: Span,
    /// What is left when it has burnt out.
    pub into: Product,
    /// What a burning cell throws off into empty neighbours.
    pub flame: Option<Product>,
    /// What it throws off less often than `flame`.
    pub smoke: Option<Product>,
    /// The temperature of a burning cell and of its flames, in °C.
    pub temperature: f32,
    /// Whether it needs a neighbour that is empty or feeds fire, and liquid puts it out.
    pub needs_air: bool,
    /// The speed of the wind that puts it out, in cells a tick.
    pub blown_out_at: f32,
}

/// How long a cell lasts, and what it becomes then.
#[derive(Clone, Debug)]
pub struct Lifetime {
    pub span: Span,
    pub into: Product,
}

/// What a material gives off into empty neighbours.
#[derive(Clone, Debug)]
pub struct Emit {
    pub material: Product,
    /// The chance for each empty side neighbour in each tick. It is above 0.
    pub chance: f32,
}
