//! How pressure moves a material's `hotter` and `colder`.

use crate::{
    registry::{Material, MaterialId},
    world::{Pos, World, bodies::Matter},
};

/// The temperatures, in °C, at which one cell changes phase now. With no such change, they are infinite.
#[derive(Clone, Copy)]
pub struct Thresholds {
    pub hotter: f32,
    pub colder: f32,
}

/// Reads pressures along one row. Liquid and its bubbles have one pressure at one level, so several cells can share a
/// search for the surface. It is always made from the same one of them, whichever are awake.
#[derive(Default)]
pub struct RowGauge {
    latest: Option<(Pos, f32)>,
    /// The thresholds that were last worked out, with their material and pressure.
    latest_thresholds: Option<((MaterialId, f32), Thresholds)>,
}

impl RowGauge {
    /// The row is cut into stretches of this many cells, and no search is shared between two.
    const STRETCH: i32 = 32;

    #[inline]
    fn read(&mut self, world: &World, pos: Pos) -> f32 {
        if !world.layers.pressure.has_enclosed() && world.matter_at(pos) == Matter::Gas {
            return 1.0;
        }
        if let Some(id) = world.cavity_of_gas(pos) {
            return world.layers.pressure.cavities.get(id.index()).map_or(1.0, |cavity| cavity.pressure());
        }
        let is_submerged = |at: Pos| match world.matter_at(at) {
            Matter::Gas => world.cavity_of_gas(at).is_none(),
            matter => matter.is_loose(),
        };
        let mut first = pos;
        while first.x % Self::STRETCH != 0 && is_submerged(first) && is_submerged(first + [-1, 0]) {
            if let Some((_, pressure)) = self.latest.filter(|&(at, _)| at == first) {
                self.latest = Some((pos, pressure));
                return pressure;
            }
            first = first + [-1, 0];
        }
        let pressure =
            self.latest.filter(|&(at, _)| at == first).map_or_else(|| world.pressure(first), |latest| latest.1);
        self.latest = Some((pos, pressure));
        pressure
    }
}

impl Thresholds {
    #[inline]
    pub fn at(world: &World, pos: Pos, material: &Material, gauge: &mut RowGauge) -> Self {
        let feels_pressure = world.settings().has_pressure && material.is_sensitive_to_pressure();
        let pressure = if feels_pressure { gauge.read(world, pos) } else { 1.0 };
        let key = (world.id(pos), pressure);
        if let Some((latest_key, thresholds)) = gauge.latest_thresholds
            && latest_key == key
        {
            return thresholds;
        }
        let thresholds = Self {
            hotter: material.hotter.as_ref().map_or(f32::INFINITY, |hotter| hotter.under(pressure)),
            colder: material.colder.as_ref().map_or(f32::NEG_INFINITY, |colder| colder.under(pressure)),
        };
        gauge.latest_thresholds = Some((key, thresholds));
        thresholds
    }
}
