//! The few numbers that the inner loops need of each material, packed so that they stay in cache.

use rustc_hash::FxHashMap;

use super::{
    EMPTY, Kind, MaterialId,
    material::{AIR_DENSITY, Material, Span},
    reaction::{Conditions, Reaction},
    rule::Rule,
};

/// Speeds are kept in eighths of a cell a tick, so that 16 cells fit a signed byte.
pub const EIGHTHS: i32 = 8;

/// One entry for each material.
#[derive(Clone, Debug, Default)]
pub struct Tables {
    pub traits: Vec<Traits>,
    pub movers: Vec<Mover>,
    pub thermals: Vec<Thermal>,
    pub gates: Vec<Gate>,
    /// How far from its `@` any rule looks.
    pub rule_reach: usize,
}

/// Which stages a material takes part in.
#[derive(Clone, Copy, Debug, Default)]
pub struct Traits(pub u8);

impl Traits {
    /// Moves, and not against gravity.
    pub const SINKS: u8 = 1;
    pub const RISES: u8 = 1 << 1;
    pub const LEVELS: u8 = 1 << 2;
    pub const RULED: u8 = 1 << 3;
    /// Has `on_tick` or `on_create`.
    pub const HOOKED: u8 = 1 << 4;
    pub const POWERS: u8 = 1 << 5;
    pub const CONDUCTS: u8 = 1 << 6;

    #[inline]
    pub fn has(self, any_of: u8) -> bool {
        self.0 & any_of != 0
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Mover {
    /// What the weight of a mover of each `class` must exceed for it to take this cell's place.
    resistance: [f32; 4],
    /// Density, negated for what rises.
    weight: f32,
    /// Bit 0: a powder. Bit 1: it rises.
    class: u8,
    pub kind: Kind,
    /// 1 if it sinks in air, -1 if it rises, 0 if it hangs.
    pub direction: i8,
    /// In eighths.
    pub top_speed: u8,
    pub dispersion: u8,
    /// Chances in 256: of flowing in a tick, of a grain holding where it could slide, and of one rolling on.
    pub flow: u16,
    pub grip: u16,
    pub roll: u16,
}

impl Mover {
    fn of(material: &Material) -> Self {
        let (kind, numbers) = (material.kind, &material.numbers);
        let rises = numbers.density < AIR_DENSITY;
        let against = |class: usize| match (kind, class & 1 == 1) {
            (Kind::Solid, _) | (Kind::Powder, true) => f32::INFINITY,
            _ if &*material.id == "empty" => f32::NEG_INFINITY,
            _ if class & 2 == 2 => -numbers.density,
            _ => numbers.density,
        };
        let in_256 = |chance: f32| (chance.clamp(0.0, 1.0) * 256.0).ceil() as u16;
        let eighths = |speed: f32| (speed * EIGHTHS as f32).ceil().min(127.0) as u8;
        Self {
            resistance: std::array::from_fn(against),
            weight: if rises { -numbers.density } else { numbers.density },
            class: u8::from(kind == Kind::Powder) | u8::from(rises) << 1,
            direction: if rises { -1 } else { i8::from(numbers.density > AIR_DENSITY) },
            top_speed: eighths(numbers.fall_speed),
            dispersion: eighths(numbers.dispersion),
            flow: in_256(1.0 - numbers.viscosity),
            // Sliding alone piles at 45°. Rolling flattens that, and grip steepens it.
            grip: in_256((numbers.friction - 0.4) / 0.6 * 0.9),
            roll: in_256(0.97 - numbers.friction * 1.9),
            kind,
        }
    }

    /// Whether it sinks, or rises, through `other`.
    #[inline]
    pub fn displaces(&self, other: &Mover) -> bool {
        other.resistance[usize::from(self.class & 3)] < self.weight
    }

    /// From 0 to 1: how strongly the difference in density drives it through `other`.
    pub fn drive_through(&self, other: &Mover) -> f32 {
        let (own, others) = (self.weight, other.resistance[usize::from(self.class & 3)]);
        ((own - others) / own.abs().max(others.abs())).min(1.0)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Thermal {
    /// Heat across a face, per tick and degree. A face takes the lesser of its two cells'.
    pub conductance: f32,
    /// 0 for `empty`, which stays as it is.
    pub inverse_capacity: f32,
}

impl Thermal {
    fn of(id: MaterialId, material: &Material) -> Self {
        // Four faces then move at most 0.8 of a cell's difference in a tick, so it never overshoots.
        const RATE: f32 = 0.2;
        let (conductivity, capacity) = (material.numbers.heat_conductivity, material.numbers.heat_capacity);
        Self {
            conductance: RATE * conductivity.min(capacity),
            inverse_capacity: if id == EMPTY { 0.0 } else { capacity.recip() },
        }
    }
}

/// A quick test that rules out most cells for chemistry. It may let through one that cannot react.
#[derive(Clone, Copy, Debug)]
pub struct Gate {
    /// Each distinct `b` match has one of 63 bits: those that this material is in, and those that
    /// its reactions look for. Bit 63, which every material is in, stands for "no partner needed".
    pub is: u64,
    pub wants: u64,
    /// Strictly between these °C, no change in temperature matters to it.
    pub calm: [f32; 2],
    pub ages: bool,
    pub life: Span,
}

const ANYONE: u64 = 1 << 63;

impl Gate {
    fn of(material: &Material) -> Self {
        let needs_no_partner = material.emit.is_some() || material.blows.is_some();
        let hot = [material.hotter.as_ref().map(|it| it.than), material.burn.as_ref().map(|it| it.at)];
        let cold = material.colder.as_ref().map_or(f32::NEG_INFINITY, |it| it.than);
        let hot = hot.into_iter().flatten().fold(f32::INFINITY, f32::min);
        Self {
            is: ANYONE,
            wants: if needs_no_partner { ANYONE } else { 0 },
            calm: [cold, hot],
            ages: material.lifetime.is_some(),
            life: material.lifetime.as_ref().map_or(Span::FOREVER, |lifetime| lifetime.span),
        }
    }

    fn watch(&mut self, conditions: &Conditions) {
        if conditions.min_temp.is_finite() {
            self.calm[1] = self.calm[1].min(conditions.min_temp);
        } else if conditions.max_temp.is_finite() {
            self.calm[0] = self.calm[0].max(conditions.max_temp);
        }
    }

    #[inline]
    pub fn is_calm_at(&self, temperature: f32) -> bool {
        (self.calm[0] < temperature) & (temperature < self.calm[1])
    }
}

impl Tables {
    pub(super) fn new(materials: &[Material], reactions: &[Reaction], rules: &[Rule]) -> Self {
        let mut tables = Self { rule_reach: rules.iter().map(Rule::reach).max().unwrap_or(0), ..Self::default() };
        materials.iter().for_each(|material| tables.push(material));
        let mut bits = FxHashMap::default();
        for reaction in reactions {
            let next = 1 << (bits.len() % 63);
            let bit = reaction.b.as_ref().map(|b| {
                *bits.entry(b.identity()).or_insert_with(|| {
                    b.iter().for_each(|id| tables.gates[usize::from(id)].is |= next);
                    next
                })
            });
            let conditions = &reaction.conditions;
            // One that waits for a temperature is let through by `calm` instead.
            let waits = conditions.min_temp.is_finite() || conditions.max_temp.is_finite();
            for id in reaction.a.iter() {
                let gate = &mut tables.gates[usize::from(id)];
                gate.wants |= if waits { 0 } else { bit.unwrap_or(ANYONE) };
                gate.watch(conditions);
            }
        }
        for rule in rules {
            rule.of.iter().for_each(|id| tables.gates[usize::from(id)].watch(&rule.conditions));
        }
        tables
    }

    pub(super) fn push(&mut self, material: &Material) {
        let id = self.traits.len() as MaterialId;
        let mover = Mover::of(material);
        let moves = id != EMPTY && material.kind != Kind::Solid;
        let flows = mover.dispersion > 0 && mover.flow > 0 && mover.top_speed > 0;
        let traits = [
            (Traits::SINKS, moves && mover.direction >= 0),
            (Traits::RISES, moves && mover.direction < 0),
            (Traits::LEVELS, material.kind == Kind::Liquid && mover.direction != 0 && flows),
            (Traits::RULED, !material.rules.is_empty()),
            (Traits::HOOKED, !material.hooks.on_tick.is_empty() || !material.hooks.on_create.is_empty()),
            (Traits::POWERS, material.powers),
            (Traits::CONDUCTS, material.conducts),
        ];
        self.traits.push(Traits(traits.iter().filter(|(_, has)| *has).map(|(bit, _)| bit).sum()));
        self.movers.push(mover);
        self.thermals.push(Thermal::of(id, material));
        self.gates.push(Gate::of(material));
    }
}
