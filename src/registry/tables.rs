//! The few numbers that the inner loops need of each material, packed so that they stay in cache.

use std::ops::{Index, IndexMut};

use bitflags::bitflags;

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
    pub traits: Table<Traits>,
    pub movers: Vec<Mover>,
    pub airs: Table<Airborne>,
    /// The heat across a face, per tick and degree, of which a face takes the lesser of its two cells';
    /// and 1 ÷ capacity, which is 0 for `empty`, so that it stays as it is.
    pub thermals: Table<[f32; 2]>,
    /// Strictly between these °C, no change in temperature matters to it.
    pub calm: Table<[f32; 2]>,
    pub lives: Vec<Span>,
    /// How far from its `@` any rule looks.
    pub rule_reach: usize,
}

/// A slot for every possible id, so that looking one up needs no check. The pages of a table of plain
/// numbers cost no memory until they are written.
#[derive(Clone, Debug)]
pub struct Table<T>(Box<[T; MaterialId::COUNT]>);

impl<T: Copy + Default> Default for Table<T> {
    fn default() -> Self {
        Self(vec![T::default(); MaterialId::COUNT].try_into().ok().expect("it is of that length"))
    }
}

impl<T> Table<T> {
    pub fn iter(&self) -> std::slice::Iter<'_, T> {
        self.0.iter()
    }
}

impl<T> Index<MaterialId> for Table<T> {
    type Output = T;
    #[inline(always)]
    fn index(&self, id: MaterialId) -> &T {
        &self.0[id.index()]
    }
}

impl<T> IndexMut<MaterialId> for Table<T> {
    fn index_mut(&mut self, id: MaterialId) -> &mut T {
        &mut self.0[id.index()]
    }
}

bitflags! {
    /// Which stages a material takes part in.
    #[derive(Clone, Copy, Debug, Default)]
    pub struct Traits: u8 {
        /// It moves, and not against gravity.
        const SINKS = 1;
        /// It moves against gravity.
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
    }
}

impl Traits {
    /// Whether it has any of these traits.
    #[inline]
    pub fn has(self, any_of: Self) -> bool {
        self.intersects(any_of)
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

/// A [`Mover`] cut down to the commonest moves, which are all through air or another gas.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(16))]
pub struct Airborne {
    /// What the weight of one that sinks, and of one that rises, must exceed to pass through it. Infinite but for a gas.
    pub resistance: [f32; 2],
    pub weight: f32,
    /// Chances in 256 that it strays at least one cell sideways in a tick, and two.
    pub strays: [u8; 2],
    pub top_speed: u8,
    pub flags: AirFlags,
}

bitflags! {
    /// How a material takes part in the commonest moves.
    #[derive(Clone, Copy, Debug, Default)]
    pub struct AirFlags: u8 {
        /// It is a gas, or `empty`.
        const GAS = 1;
        /// It is a powder or a liquid.
        const LOOSE = 1 << 1;
        /// It is loose, and falls at least a cell a tick.
        const DROPS = 1 << 2;
        /// It is a gas that rises at most a cell a tick, and strays at most two.
        const WAFTS = 1 << 3;
    }
}

impl Airborne {
    fn of(mover: &Mover) -> Self {
        let (cell, is_gas) = (EIGHTHS as u8, mover.kind == Kind::Gas);
        let is_loose = !is_gas && mover.kind != Kind::Solid;
        let is_slow = (1..=cell).contains(&mover.top_speed) && mover.dispersion <= 2 * cell;
        // It tries any distance up to its dispersion, and a part of a cell is that chance of a whole one.
        let strays = |beyond: u8| {
            let sum: u32 = (0..=mover.dispersion).map(|tried| u32::from(tried.saturating_sub(beyond).min(cell))).sum();
            (sum * u32::from(mover.flow)).div_ceil(u32::from(cell) * (u32::from(mover.dispersion) + 1)) as u8
        };
        let mut flags = AirFlags::empty();
        flags.set(AirFlags::GAS, is_gas);
        flags.set(AirFlags::LOOSE, is_loose);
        flags.set(AirFlags::DROPS, is_loose && mover.direction > 0 && mover.top_speed >= cell);
        flags.set(AirFlags::WAFTS, is_gas && mover.direction < 0 && is_slow);
        Self {
            resistance: [0, 2].map(|class| if is_gas { mover.resistance[class] } else { f32::INFINITY }),
            weight: mover.weight,
            strays: [strays(0), strays(cell)],
            top_speed: mover.top_speed,
            flags,
        }
    }
}

impl Tables {
    pub const BYTES: usize =
        (size_of::<Traits>() + size_of::<Airborne>() + 2 * size_of::<[f32; 2]>()) * MaterialId::COUNT;

    pub(super) fn new(materials: &[Material], reactions: &[Reaction], rules: &[Rule]) -> Self {
        let mut tables = Self { rule_reach: rules.iter().map(Rule::reach).max().unwrap_or(0), ..Self::default() };
        materials.iter().for_each(|material| tables.push(material));
        let reactions = reactions.iter().map(|reaction| (&reaction.a, &reaction.conditions));
        for (set, &Conditions { min_temp, max_temp, .. }) in
            reactions.chain(rules.iter().map(|rule| (&rule.of, &rule.conditions)))
        {
            if min_temp.is_finite() {
                set.iter().for_each(|id| tables.calm[id][1] = tables.calm[id][1].min(min_temp));
            } else if max_temp.is_finite() {
                set.iter().for_each(|id| tables.calm[id][0] = tables.calm[id][0].max(max_temp));
            }
        }
        tables
    }

    #[inline(always)]
    pub fn is_calm(&self, material: MaterialId, temperature: f32) -> bool {
        let [cold, hot] = self.calm[material];
        (cold < temperature) & (temperature < hot)
    }

    pub(super) fn push(&mut self, material: &Material) {
        let id = MaterialId::from_index(self.movers.len());
        let mover = Mover::of(material);
        let moves = id != EMPTY && material.kind != Kind::Solid;
        let flows = mover.dispersion > 0 && mover.flow > 0 && mover.top_speed > 0;
        let traits = &mut self.traits[id];
        traits.set(Traits::SINKS, moves && mover.direction >= 0);
        traits.set(Traits::RISES, moves && mover.direction < 0);
        traits.set(Traits::LEVELS, material.kind == Kind::Liquid && mover.direction != 0 && flows);
        traits.set(Traits::RULED, !material.rules.is_empty());
        traits.set(Traits::HOOKED, !material.hooks.on_tick.is_empty() || !material.hooks.on_create.is_empty());
        traits.set(Traits::POWERS, material.powers);
        traits.set(Traits::CONDUCTS, material.conducts);
        self.movers.push(mover);
        self.lives.push(material.lifetime.as_ref().map_or(Span::FOREVER, |lifetime| lifetime.span));
        self.airs[id] = Airborne::of(&mover);

        // Four faces then move at most 0.8 of a cell's difference in a tick, so it never overshoots.
        const RATE: f32 = 0.2;
        let (conductivity, capacity) = (material.numbers.heat_conductivity, material.numbers.heat_capacity);
        self.thermals[id] = [RATE * conductivity.min(capacity), if id == EMPTY { 0.0 } else { capacity.recip() }];
        let hot = [material.hotter.as_ref().map(|it| it.than), material.burn.as_ref().map(|it| it.at)];
        let cold = material.colder.as_ref().map_or(f32::NEG_INFINITY, |it| it.than);
        self.calm[id] = [cold, hot.into_iter().flatten().fold(f32::INFINITY, f32::min)];
    }
}
