//! A compiled material, and the defaults of its fields.

use super::{
    EMPTY,
    appearance::{Appearance, Images},
    hooks::Hooks,
    ids::FieldId,
    names::sentence_case,
    node::{Node, Value},
    product::Product,
    read::{self, At, Field},
    resolver::Resolver,
    schema::{BurnDef, Kind, MaterialDef, ThresholdDef},
    state::{State, StateValue},
};
use crate::{
    diagnostic::{Diagnostic, Name, Place},
    limits,
};

/// °C of `empty`, and of new cells by default.
pub const ROOM_TEMPERATURE: f32 = 20.0;
pub const AIR_DENSITY: f32 = 1.2;

#[derive(Clone, Debug)]
pub struct Material {
    pub id: Name,
    /// Stands for the material in a world's hash, whatever its number.
    pub id_hash: u64,
    pub label: Label,
    pub appearance: Appearance,
    pub kind: Kind,
    /// The kind is among them.
    pub tags: Vec<Name>,
    pub numbers: Numbers,
    pub hotter: Option<Threshold>,
    pub colder: Option<Threshold>,
    pub burn: Option<Burn>,
    pub lifetime: Option<Lifetime>,
    /// The [`Span::shift`] of its lifetime and of its burn: what a cell's clock means.
    pub clock_shifts: [Option<u32>; 2],
    pub emit: Option<Emit>,
    pub conducts: bool,
    pub powers: bool,
    pub blows: Option<[f32; 2]>,
    pub breaks_into: Option<Product>,
    pub state: State,
    pub hooks: Hooks,
    /// Indices into the registry's lists, last loaded first.
    pub reactions: Vec<u32>,
    pub rules: Vec<u32>,
    /// No loaded mod defines it: it stands in, inert, for cells that are still in the world.
    pub missing: bool,
}

/// What the palette shows.
#[derive(Clone, Debug)]
pub struct Label {
    pub name: Name,
    pub description: Name,
    pub category: Name,
    pub hidden: bool,
}

/// Declares the plain numeric fields once, each with its default for a solid, powder, liquid and gas.
macro_rules! numbers {
    ($($field:ident: $defaults:expr,)*) => {
        #[derive(Clone, Debug)]
        pub struct Numbers {
            $(pub $field: f32,)*
        }

        impl Numbers {
            pub(super) fn of(def: &MaterialDef) -> Self {
                let kind = def.kind.or_else_use(Kind::Solid) as usize;
                Self { $($field: def.$field.or_else_use($defaults[kind]),)* }
            }

            pub fn by_name(&self) -> impl Iterator<Item = (&'static str, f32)> {
                [$((stringify!($field), self.$field)),*].into_iter()
            }
        }

        const DEFAULTS: &[(&str, [f32; 4])] = &[$((stringify!($field), $defaults)),*];
    };
}

numbers! {
    density: [2500.0, 1600.0, 1000.0, 0.6],
    fall_speed: [6.0, 6.0, 6.0, 1.0],
    dispersion: [5.0, 5.0, 5.0, 2.0],
    viscosity: [0.0; 4],
    friction: [0.3; 4],
    temperature: [ROOM_TEMPERATURE; 4],
    heat_conductivity: [0.2; 4],
    heat_capacity: [1.0; 4],
    hardness: [0.3, 0.0, 0.0, 0.0],
    wind: [0.0, 0.0, 0.0, 1.0],
    thickness: [1.0; 4],
}

/// In words, of one of the plain numeric fields.
pub fn default_of(field: &str) -> Option<String> {
    let (_, defaults) = DEFAULTS.iter().find(|(name, _)| *name == field)?;
    let exceptions = Kind::ALL.iter().zip(defaults).filter(|(_, it)| **it != defaults[1]);
    Some(exceptions.fold(defaults[1].to_string(), |text, (kind, it)| format!("{text}, {it} for a {}", kind.name())))
}

#[derive(Clone, Debug)]
pub struct Threshold {
    pub than: f32,
    pub into: Product,
    pub latent_heat: f32,
}

#[derive(Clone, Debug)]
pub struct Burn {
    pub at: f32,
    pub span: Span,
    pub into: Product,
    pub flame: Option<Product>,
    pub smoke: Option<Product>,
    pub temperature: f32,
    pub needs_air: bool,
    pub blown_out_at: f32,
}

#[derive(Clone, Debug)]
pub struct Lifetime {
    pub span: Span,
    pub into: Product,
}

#[derive(Clone, Debug)]
pub struct Emit {
    pub material: Product,
    pub chance: f32,
}

/// A time that cells measure with their 16-bit clock, which runs slower the longer the time is.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    /// In 256ths of a count of the clock: the shortest that it lasts, and what each step of shade adds.
    shortest: i32,
    per_shade: i32,
    /// The clock counts every 2^`shift` ticks.
    pub shift: u32,
}

impl Span {
    pub const FOREVER: Self = Self { shortest: i32::MAX, per_shade: 0, shift: 0 };

    fn new(ticks: i64, spread: i64) -> Self {
        let shift = ((ticks + spread) / 0xF000).checked_ilog2().map_or(0, |bits| bits + 1);
        let per_shade = (spread * 2) >> shift;
        Self { shortest: (((ticks * 256) >> shift) - per_shade * 128) as i32, per_shade: per_shade as i32, shift }
    }

    #[inline]
    pub fn clock(self, tick: u64) -> u16 {
        (tick >> self.shift) as u16
    }

    /// For a cell of `shade` whose clock read `start`: the time gone by at `tick`, and the time that it has.
    #[inline]
    fn measure(self, start: u16, tick: u64, shade: u8) -> (i32, i32) {
        // Multiplied by an odd number, so that the length does not follow the colour.
        let length = self.shortest + self.per_shade * i32::from(shade.wrapping_mul(167));
        (i32::from(self.clock(tick).wrapping_sub(start)) * 256, length)
    }

    /// Whether the time is up by the end of `tick`.
    #[inline]
    pub fn ends(self, start: u16, tick: u64, shade: u8) -> bool {
        let (gone, length) = self.measure(start, tick + 1, shade);
        gone >= length
    }

    pub fn mean_ticks(self) -> f32 {
        (self.shortest as f32 + 128.0 * self.per_shade as f32) / 256.0 * (1u32 << self.shift) as f32
    }

    /// From 0 to 1.
    pub fn share_used(self, start: u16, tick: u64, shade: u8) -> f32 {
        let (gone, length) = self.measure(start, tick, shade);
        (gone as f32 / length.max(1) as f32).min(1.0)
    }
}

impl Label {
    pub(super) fn of(id: &str, def: &MaterialDef) -> Self {
        let (module, bare) = id.split_once(':').unwrap_or(("engine", id));
        Self {
            name: def.name.value().unwrap_or_else(|| sentence_case(bare)),
            description: def.description.value().unwrap_or_default(),
            category: sentence_case(def.category.as_ref().map_or(module, |category| category)),
            hidden: def.hidden.or_else_use(false),
        }
    }
}

/// The definitions of `empty` and `edge`.
pub(super) fn engine_node(id: &str, place: &Place) -> Node {
    let mut node = Node { value: Value::Map(Vec::new()), place: place.clone() };
    let (kind, color, numbers) = match id {
        "empty" => ("gas", "#0000", [("density", f64::from(AIR_DENSITY)), ("heat_conductivity", 0.004)]),
        _ => ("solid", "#000", [("hardness", 1.0), ("heat_conductivity", 0.0)]),
    };
    node.set("kind", Value::Text(kind.into()));
    node.set("color", Value::Text(color.into()));
    node.set("hidden", Value::Flag(true));
    numbers.into_iter().for_each(|(field, number)| node.set(field, Value::Number(number)));
    node
}

impl Material {
    /// Reactions, rules and hooks are attached afterwards.
    pub(super) fn compile(
        id: Name,
        def: &MaterialDef,
        tags: Vec<Name>,
        resolver: &mut Resolver,
        images: &mut Images,
    ) -> Self {
        let state = compile_state(def, resolver);
        let own = || std::iter::once(&state);
        let mut threshold = |def: &Option<At<ThresholdDef>>| {
            let def = def.as_ref()?;
            let into = resolver.product(def.into.as_ref()?, own()).ok()?;
            Some(Threshold { than: def.than.value()?, into, latent_heat: def.latent_heat.or_else_use(0.0) })
        };
        let (hotter, colder) = (threshold(&def.hotter), threshold(&def.colder));
        let lifetime = def.lifetime.as_ref().and_then(|def| {
            let into = resolver.optional_product(&def.into, own()).ok()?.unwrap_or(Product::only(EMPTY));
            Some(Lifetime { span: Span::new(def.ticks.value()?, def.spread.or_else_use(0)), into })
        });
        let emit = def.emit.as_ref().and_then(|def| {
            let material = resolver.product(def.material.as_ref()?, own()).ok()?;
            Some(Emit { material, chance: def.chance.or_else_use(0.2) }).filter(|emit| emit.chance > 0.0)
        });
        let burn = def.burn.as_ref().and_then(|def| compile_burn(def, &state, resolver));
        Self {
            clock_shifts: [lifetime.as_ref().map(|it| it.span.shift), burn.as_ref().map(|it| it.span.shift)],
            id_hash: xxhash_rust::xxh3::xxh3_64(id.as_bytes()),
            label: Label::of(&id, def),
            appearance: Appearance::compile(&id, def, images, &mut resolver.report),
            kind: def.kind.or_else_use(Kind::Solid),
            numbers: Numbers::of(def),
            burn,
            conducts: def.conducts.or_else_use(false),
            powers: def.powers.or_else_use(false),
            blows: def.blows.value().map(|wind| wind.0).filter(|wind| *wind != [0.0; 2]),
            breaks_into: resolver.optional_product(&def.breaks_into, own()).ok().flatten(),
            hooks: Hooks::default(),
            reactions: Vec::new(),
            rules: Vec::new(),
            missing: false,
            id,
            tags,
            hotter,
            colder,
            lifetime,
            emit,
            state,
        }
    }

    /// Whether it dissolves in a smoke zone.
    pub fn is_smoke(&self) -> bool {
        self.kind == Kind::Gas && self.tags.iter().any(|tag| &**tag == "smoke")
    }

    /// Looks like this material, and otherwise behaves as `edge` does.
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

fn compile_burn(def: &BurnDef, state: &State, resolver: &mut Resolver) -> Option<Burn> {
    let [into, flame, smoke] =
        [&def.into, &def.flame, &def.smoke].map(|product| resolver.optional_product(product, std::iter::once(state)));
    let (at, ticks) = (def.at.or_else_use(300.0), def.ticks.or_else_use(120));
    Some(Burn {
        at,
        // The spread keeps what caught fire together from going out in one tick.
        span: Span::new(ticks, ticks / 5),
        into: into.ok()?.unwrap_or(Product::only(EMPTY)),
        flame: flame.ok().flatten(),
        smoke: smoke.ok().flatten(),
        temperature: def.temperature.or_else_use(at.max(800.0)),
        needs_air: def.needs_air.or_else_use(true),
        blown_out_at: def.blown_out_at.or_else_use(2.0),
    })
}

fn compile_state(def: &MaterialDef, resolver: &mut Resolver) -> State {
    let fields = read::rows(&def.state);
    if let Some((name, _)) = fields.get(limits::STATE_FIELDS) {
        let message = format!("{} state fields are past the limit of {}", fields.len(), limits::STATE_FIELDS);
        resolver.report.push(Diagnostic::error(message).at(&name.place));
    }
    let compiled = fields.iter().take(limits::STATE_FIELDS).map(|(name, default)| {
        let field = FieldId::from_index(resolver.fields.insert(name.value.clone()).0);
        (field, resolver.state_value(default).unwrap_or(StateValue::Material(EMPTY)))
    });
    State(compiled.collect())
}
