//! How pressure moves a material's `hotter` and `colder`.

use crate::{
    registry::Material,
    world::{Pos, World},
};

/// The temperatures, in °C, at which one cell changes phase now. With no such change, they are infinite.
#[derive(Clone, Copy)]
pub struct Thresholds {
    pub hotter: f32,
    pub colder: f32,
}

impl Thresholds {
    #[inline]
    pub fn at(world: &World, pos: Pos, material: &Material) -> Self {
        let feels_pressure = world.settings().has_pressure && material.is_sensitive_to_pressure();
        let pressure = if feels_pressure { world.pressure(pos) } else { 1.0 };
        Self {
            hotter: material.hotter.as_ref().map_or(f32::INFINITY, |hotter| hotter.under(pressure)),
            colder: material.colder.as_ref().map_or(f32::NEG_INFINITY, |colder| colder.under(pressure)),
        }
    }
}
