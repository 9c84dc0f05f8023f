//! The gases around one region of liquid, in a world with `pressure`.
//!
//! A gas presses on a surface as a column of the liquid would. The height of that column is its *head*, in cells.

use smallvec::SmallVec;

use super::region::Region;
use crate::world::{
    Pos,
    bodies::{Matter, mass_of},
    pressure::{ATMOSPHERE, CavityId},
};

/// A pocket, or gas that has come since the last survey, is followed for this many cells to a cavity.
const FARTHEST_SURVEYED: i32 = 16;
/// What lies on a liquid is followed for this many cells, to the gas over it.
const THICKEST_COVER: i32 = 128;
/// A region changes a cavity's volume as if by this many cells for each that it moves. Another region may be at work
/// on the same cavity, and together they must not overshoot.
const CAUTION: f32 = 2.0;
/// A move from one gas into another must gain more than this many cells of head, so that levelling comes to an end.
const LEAST_GAIN: f32 = 0.5;

/// One gas that a region meets.
pub struct Gas {
    /// With none, it is the vacuum of a pocket, or of the space that would open under a ceiling.
    pub cavity: Option<CavityId>,
    /// Its head before the region's moves.
    pub head: f32,
    /// Its volume, if that makes any difference, and how many cells the moves so far have added to that.
    volume: Option<f32>,
    pub growth: f32,
}

impl Gas {
    /// Its head while it grows by one more cell, or shrinks by one if `change` is −1.
    fn head_during(&self, change: f32) -> f32 {
        let Some(volume) = self.volume else { return self.head };
        self.head * volume / (volume + CAUTION * (self.growth + change / 2.0)).max(f32::EPSILON)
    }
}

/// The gases that a region meets, each named by its place in the list.
pub struct Gases<'a> {
    region: &'a Region<'a>,
    /// The head of one atmosphere.
    pub atmosphere: f32,
    pub list: SmallVec<[Gas; 4]>,
    /// Whether any was found through something that lies on the liquid, and so far from the region's own cells.
    pub has_looked_far: bool,
}

impl<'a> Gases<'a> {
    pub fn new(region: &'a Region<'a>) -> Self {
        let weight = mass_of(&region.world.registry()[region.material]) * region.world.settings().gravity.abs();
        // Under next to no gravity, this keeps a head from growing until its cells are lost in rounding.
        const GREATEST_HEAD: f32 = 50_000.0;
        Self {
            region,
            atmosphere: (ATMOSPHERE / weight).min(GREATEST_HEAD),
            list: SmallVec::new(),
            has_looked_far: false,
        }
    }

    /// The gas that presses on the face of `cell` toward `step`.
    pub fn beyond(&mut self, cell: Pos, step: [i32; 2]) -> usize {
        let cavity = self.find_cavity(cell, step);
        self.list.iter().position(|gas| gas.cavity == cavity).unwrap_or_else(|| {
            let layer = &self.region.world.layers.pressure;
            let enclosed = cavity.filter(|&id| id != CavityId::OPEN_AIR).map(|id| &layer[id]);
            let pressure = enclosed.map_or(f32::from(cavity.is_some()), |cavity| cavity.pressure());
            let volume = enclosed.map(|cavity| cavity.content.volume as f32);
            self.list.push(Gas { cavity, head: pressure * self.atmosphere, volume, growth: 0.0 });
            self.list.len() - 1
        })
    }

    #[inline]
    fn find_cavity(&mut self, cell: Pos, step: [i32; 2]) -> Option<CavityId> {
        let world = self.region.world;
        let layer = &world.layers.pressure;
        let mut pos = cell + step;
        if let Some(cavity) = world.cavity_of_gas(pos) {
            return Some(cavity);
        }
        let is_covered = world.matter_at(pos) != Matter::Gas;
        self.has_looked_far |= is_covered && world.matter_at(pos) != Matter::Fixed;
        let mut cells_left = if is_covered { THICKEST_COVER } else { FARTHEST_SURVEYED };
        while cells_left > 0 {
            let run = match world.matter_at(pos) {
                // The air goes on above the top of the world.
                Matter::Fixed => return (pos.y < 0).then_some(CavityId::OPEN_AIR),
                _ if is_covered && !layer.has_enclosed() => break,
                Matter::Gas if layer.cavity_at(pos).is_some() => return layer.cavity_at(pos),
                Matter::Liquid => world.run_length(pos, step),
                _ => 1,
            };
            pos = pos + step.map(|component| component * run);
            cells_left -= run;
        }
        Some(CavityId::OPEN_AIR)
    }

    /// The head that a cell gains from the gases, if it leaves the surface under `from` for one in `to`.
    #[inline]
    pub fn gain(&self, from: usize, to: usize) -> f32 {
        if from == to { 0.0 } else { self.list[from].head_during(1.0) - self.list[to].head_during(-1.0) - LEAST_GAIN }
    }
}
