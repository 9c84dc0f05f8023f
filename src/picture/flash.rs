//! The flash of a blast: a ball of light that swells and fades. Its *age* runs from 0 to 1.

use super::{
    canvas::Canvas,
    color::{Rgb, mix, to_pixel, to_rgb},
};
use crate::world::{
    Pos, World,
    shapes::{self, Rect},
};

/// The radius of a new flash, as a share of its blast's.
const FIRST_RADIUS: f32 = 0.55;
/// What that share grows by over the flash's life.
const GROWTH: f32 = 0.6;
/// A share of the blast's radius that the flash never outgrows.
const REACH: f32 = 1.2;
/// The colour where the flash is weakest.
const RIM_COLOR: Rgb = [255.0, 120.0, 30.0];
/// The colour where the flash is strongest.
const CORE_COLOR: Rgb = [255.0, 250.0, 220.0];
/// How much the flash glows where it is strongest.
const GLOW: f32 = 0.4;

/// An area that holds a blast's flash at every age.
pub fn reach(centre: Pos, blast_radius: f32) -> Rect {
    Rect::between(centre, centre).grown((blast_radius * REACH) as i32 + 1)
}

/// Paints a blast's flash over whatever is on the canvas.
pub fn paint(canvas: &mut Canvas, world: &World, centre: Pos, blast_radius: f32, age: f32) {
    let radius = blast_radius * (FIRST_RADIUS + GROWTH * age.sqrt());
    let fading = (1.0 - age).max(0.0).powi(2);
    for pos in shapes::stroke(centre, centre, radius.into(), world.bounds()) {
        let [dx, dy] = (pos - centre).map(|offset| offset as f32 / radius.max(1.0));
        let strength = (1.0 - dx * dx - dy * dy).max(0.0) * fading;
        let color = mix(RIM_COLOR, CORE_COLOR, strength);
        let pixel = &mut canvas.pixels[world.bounds().index_of(pos)];
        *pixel = to_pixel(mix(to_rgb(*pixel), color, strength));
        canvas.bloom.add(pos, color, strength * GLOW);
    }
}
