//! A *veil* is a layer of colour that can be seen through, such as smoke.

use super::color::Rgb;
use crate::{
    fluid::smoke::SMOKE_KINDS,
    registry::Material,
    world::{SmokeZone, World},
};

/// Red, green and blue that have been multiplied by an opacity, and then that opacity. In this form, which is known as
/// premultiplied alpha, veils can be added and interpolated channel by channel.
pub type Veil = [f32; 4];

/// The index of a veil's opacity.
pub const OPACITY: usize = 3;
/// The veil that hides nothing.
pub const CLEAR: Veil = [0.0; 4];

/// Makes a veil of a colour and an opacity from 0 to 1.
#[inline]
pub fn veil(color: Rgb, opacity: f32) -> Veil {
    let [red, green, blue] = color;
    [red * opacity, green * opacity, blue * opacity, opacity]
}

/// The colour and thickness of each of a zone's smokes, at a density of 1. One that is not in use is clear.
pub fn smoke_veils(world: &World, smoke_zone: &SmokeZone) -> [Veil; SMOKE_KINDS] {
    smoke_zone.smokes.map(|smoke| smoke.map_or(CLEAR, |id| mean_veil(&world.registry()[id])))
}

/// The mean of a material's colours.
fn mean_veil(material: &Material) -> Veil {
    let colors = &material.appearance.colors;
    let [red, green, blue, alpha] = std::array::from_fn(|channel| {
        let sum: f32 = colors.iter().map(|color| f32::from(color.0[channel])).sum();
        sum / colors.len() as f32
    });
    veil([red, green, blue], alpha / 255.0)
}
