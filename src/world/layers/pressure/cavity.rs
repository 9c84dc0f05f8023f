//! One cavity, and the gas law.
//!
//! An *amount* of gas is a whole number, so that none is lost when it is shared out. A cavity has two: its *air*, which
//! is at room temperature, and its *gas*, which belongs to its fumes and is at their temperature. A new cell of fumes
//! brings the amount that its material `expands` to, which is its *nominal* amount. One that goes takes its share away.

use std::{ops::AddAssign, sync::Arc};

use serde::{Deserialize, Serialize};

use crate::{
    limits,
    registry::{Material, ROOM_TEMPERATURE},
};

/// The amount of gas in one cell of open air.
pub const ONE_CELL: u64 = 1 << 20;
/// The force of one atmosphere on the side of a cell, in mass × cells/tick². It is the weight of 227 cells of water
/// under the default gravity.
pub const ATMOSPHERE: f32 = 13.62;
/// How thick a film can be, in cells, and how many more cells it can have in the holes that it joins.
const THICKEST_FILM: u64 = 2;
const FILM_HOLES: u64 = 24;
/// A space of fewer cells than this is a pocket.
pub const SMALLEST_CAVITY: u64 = 8;

/// `expands` is rounded to this many parts, and a temperature in kelvin to the second, so that their sums are exact.
const EXPANDS_PARTS: u64 = 256;
const KELVIN_PARTS: f64 = 16.0;
/// No cavity holds a greater amount than the largest world would at the highest pressure.
const GREATEST_AMOUNT: u64 = limits::PRESSURE as u64 * limits::WORLD_CELLS as u64 * ONE_CELL;

/// The place of a cavity in the world's list. It may change with every survey.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct CavityId(u32);

impl CavityId {
    pub const OPEN_AIR: Self = Self(0);

    pub fn at(index: usize) -> Self {
        Self(index as u32)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// What the cells of a cavity, or of a part of one, add up to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Content {
    /// How many cells of air and fumes there are.
    pub volume: u64,
    /// How many of them are fumes.
    pub fumes: u64,
    /// The sum of the fumes' `expands`, in parts.
    expands: u64,
    /// The sum of the fumes' `expands` times their temperatures, in parts of both.
    heat: u64,
}

impl Content {
    pub fn of_air(volume: u64) -> Self {
        Self { volume, ..Self::default() }
    }

    /// That of one cell of fumes, whose temperature is in °C.
    #[inline]
    pub fn of_fumes(material: &Material, temperature: f32) -> Self {
        let expands = (material.numbers.expands * EXPANDS_PARTS as f32 + 0.5) as i64 as u64;
        Self { volume: 1, fumes: 1, expands, heat: expands * kelvin_parts(temperature) }
    }

    /// The amount that the fumes would hold if they were all new.
    pub fn nominal(self) -> u64 {
        self.expands * (ONE_CELL / EXPANDS_PARTS)
    }

    /// The temperature of the fumes in kelvin, divided by that of the air.
    pub fn warmth(self) -> f64 {
        if self.expands == 0 { 1.0 } else { self.heat as f64 / (self.expands * kelvin_parts(ROOM_TEMPERATURE)) as f64 }
    }

    /// What is left without some of its own cells.
    pub fn without(self, part: Self) -> Self {
        Self {
            volume: self.volume - part.volume,
            fumes: self.fumes - part.fumes,
            expands: self.expands - part.expands,
            heat: self.heat - part.heat,
        }
    }

    /// Whether `cells` cells could add up to it.
    pub(super) fn fits_in(self, cells: u64) -> bool {
        self.volume <= cells
            && self.fumes <= self.volume
            && self.expands <= self.fumes * limits::PRESSURE as u64 * EXPANDS_PARTS
            && self.heat <= self.expands * kelvin_parts(limits::HOTTEST as f32)
    }
}

#[inline]
fn kelvin_parts(celsius: f32) -> u64 {
    ((f64::from(celsius).min(limits::HOTTEST) - limits::COLDEST) * KELVIN_PARTS + 0.5) as i64 as u64
}

impl AddAssign for Content {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.volume += other.volume;
        self.fumes += other.fumes;
        self.expands += other.expands;
        self.heat += other.heat;
    }
}

/// A cavity's pressure in atmospheres, and its volume in cells, at one moment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reading {
    pub pressure: f32,
    pub volume: u64,
}

/// A space that has one pressure. What follows from the surveys is not saved.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Cavity {
    /// Whether it is the open air, which gives and takes any amount and stays at one atmosphere.
    #[serde(skip)]
    pub is_open: bool,
    #[serde(skip)]
    pub content: Content,
    /// The chunks that an enclosed one has parts in, in order.
    #[serde(skip)]
    pub chunks: Arc<Vec<usize>>,
    pub air: u64,
    pub gas: u64,
    /// The nominal amount of the fumes that `gas` belongs to. Any difference from the next survey has come or gone.
    pub nominal: u64,
    /// How it was at the end of the last tick in which it was surveyed.
    pub previous: Reading,
    /// Its pressure when all its walls were last tried, in atmospheres. Sleeping bodies go by this too.
    pub tried_pressure: f32,
}

impl Cavity {
    /// Whether it is thin enough to be a *film* on a zone's liquid, given how many cells long it is. A film is only a gap
    /// between proxy cells, which comes and goes as they are placed, so its pressure means nothing.
    pub fn is_film_along(&self, length: usize) -> bool {
        !self.is_open && self.content.volume <= THICKEST_FILM * length as u64 + FILM_HOLES
    }

    pub fn open_air(content: Content) -> Self {
        Self { is_open: true, content, ..Self::default() }
    }

    /// A cavity that holds nothing yet.
    pub fn new(content: Content) -> Self {
        Self { content, nominal: content.nominal(), tried_pressure: 1.0, ..Self::default() }
    }

    /// Its pressure in atmospheres.
    #[inline]
    pub fn pressure(&self) -> f32 {
        if self.is_open {
            return 1.0;
        }
        ((self.air as f64 + self.gas as f64 * self.content.warmth()) * self.stiffness()).min(limits::PRESSURE) as f32
    }

    /// Whether its pressure is, and lately was, too close to the open air's to load anything.
    pub fn is_harmless(&self) -> bool {
        const HARMLESS_DIFFERENCE: f32 = 0.08;
        self.is_open || [self.pressure(), self.tried_pressure].iter().all(|it| (it - 1.0).abs() < HARMLESS_DIFFERENCE)
    }

    pub fn reading(&self) -> Reading {
        Reading { pressure: self.pressure(), volume: self.content.volume }
    }

    pub fn amount(&self) -> u64 {
        self.air + self.gas
    }

    /// The atmospheres by which its pressure rises for each unit of air that it is given.
    #[inline]
    pub fn stiffness(&self) -> f64 {
        if self.is_open { 0.0 } else { ((self.content.volume.max(1) * ONE_CELL) as f64).recip() }
    }

    /// The amount in each of its cells.
    pub fn density(&self) -> f64 {
        if self.is_open { ONE_CELL as f64 } else { self.amount() as f64 / self.content.volume.max(1) as f64 }
    }

    /// The mean temperature of all that it holds in kelvin, divided by that of the air.
    pub fn warmth(&self) -> f64 {
        if self.amount() == 0 {
            return 1.0;
        }
        (self.air as f64 + self.gas as f64 * self.content.warmth()) / self.amount() as f64
    }

    /// The mean temperature of all that it holds, in °C.
    pub fn temperature(&self) -> f64 {
        (f64::from(ROOM_TEMPERATURE) - limits::COLDEST) * self.warmth() + limits::COLDEST
    }

    /// Takes out an amount, or all that there is, and returns how much of that is air and how much gas.
    pub fn take(&mut self, amount: u64) -> [u64; 2] {
        if self.is_open {
            return [amount.min(GREATEST_AMOUNT), 0];
        }
        let amount = amount.min(self.amount());
        let gas = share_of(amount, self.gas, self.amount());
        self.air -= amount - gas;
        self.gas -= gas;
        [amount - gas, gas]
    }

    /// Adds air and gas. Gas that finds no fumes here becomes air.
    pub fn give(&mut self, air: u64, gas: u64) {
        if !self.is_open {
            let [air, gas] = if self.nominal == 0 { [air.saturating_add(gas), 0] } else { [air, gas] };
            self.air = self.air.saturating_add(air).min(GREATEST_AMOUNT);
            self.gas = self.gas.saturating_add(gas).min(GREATEST_AMOUNT);
        }
    }

    /// Pumps air in, or draws out what it holds, until its pressure has changed by so many atmospheres or is at a limit.
    pub fn add_pressure(&mut self, atmospheres: f64) {
        let pressure = f64::from(self.pressure());
        if self.is_open {
            return;
        }
        if atmospheres > 0.0 {
            self.give((atmospheres.min(limits::PRESSURE - pressure) / self.stiffness()) as u64, 0);
        } else if pressure > 0.0 {
            self.take((self.amount() as f64 * (-atmospheres / pressure).min(1.0)).ceil() as u64);
        }
    }

    /// Takes on the content that a survey has found, and the gas of the fumes that have come or gone.
    pub fn resurvey(&mut self, content: Content) {
        self.content = content;
        if self.is_open {
            return;
        }
        let nominal = content.nominal();
        self.gas = if nominal >= self.nominal {
            (self.gas + (nominal - self.nominal)).min(GREATEST_AMOUNT)
        } else {
            share_of(self.gas, nominal, self.nominal)
        };
        self.nominal = nominal;
    }

    /// Notes that a jet has carried off fumes of this nominal amount, whose gas has gone with the flow already.
    pub fn lose_fumes(&mut self, nominal: u64) {
        self.nominal = self.nominal.saturating_sub(nominal);
        if self.nominal == 0 {
            let gas = std::mem::take(&mut self.gas);
            self.give(gas, 0);
        }
    }

    /// Notes that a jet has brought fumes of this nominal amount, whose gas comes with the flow.
    pub fn gain_fumes(&mut self, nominal: u64) {
        if !self.is_open {
            self.nominal = (self.nominal + nominal).min(GREATEST_AMOUNT);
        }
    }

    /// Takes in all of another cavity.
    pub(super) fn absorb(&mut self, other: &Self) {
        self.content += other.content;
        self.gain_fumes(other.nominal);
        self.give(other.air, other.gas);
        if !self.is_open {
            let chunks = Arc::make_mut(&mut self.chunks);
            chunks.extend(other.chunks.iter());
            chunks.sort_unstable();
            chunks.dedup();
        }
    }

    /// Whether its saved numbers are within the limits.
    pub(super) fn is_valid(&self) -> bool {
        [self.air, self.gas, self.nominal].iter().all(|&amount| amount <= GREATEST_AMOUNT)
            && self.previous.volume <= limits::WORLD_CELLS as u64
            && [self.previous.pressure, self.tried_pressure].iter().all(|pressure| pressure.is_finite())
    }
}

/// The share `part ÷ whole` of an amount, rounded down. It is 0 if the whole is.
pub fn share_of(amount: u64, part: u64, whole: u64) -> u64 {
    (u128::from(amount) * u128::from(part)).checked_div(u128::from(whole)).unwrap_or(0) as u64
}
