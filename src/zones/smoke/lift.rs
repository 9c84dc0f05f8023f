//! How light a smoke is, and the ripple that starts a flat sheet of it rising.
//!
//! A level sheet of light smoke under heavier air is balanced like a pencil on its point. Real air is never still
//! enough to leave it so, but a grid is, for many seconds. So smoke that dissolves gives the air a *ripple*: a slight
//! push up or down, by turns in *bands* that lie side by side. The bands are mirrored about the middle of the zone,
//! so that a symmetric scene stays symmetric.

use crate::{
    registry::{AIR_DENSITY, Material, ROOM_TEMPERATURE},
    world::{Pos, Purpose, SmokeZone, World, shapes::Rect},
};

/// The width of a band, in pixels. Much narrower ones would be smeared out before they grew.
const BAND_WIDTH: i32 = 8;
/// The ripple's greatest speed is that which the smoke's lift would give it over this distance, in pixels.
const RIPPLE_HEIGHT: f32 = 0.08;
/// The temperature of the room, in kelvin.
const ROOM_KELVIN: f32 = ROOM_TEMPERATURE + 273.0;
/// The key of the random stream for the ripple, which keeps it apart from the zone's other streams.
const RIPPLE_STREAM: u64 = 3;

/// Returns how much lighter than air a smoke is, as a fraction of the air's density, from -1 to 1.
pub fn lightness(material: &Material) -> f32 {
    (1.0 - material.numbers.density / AIR_DENSITY).clamp(-1.0, 1.0)
}

/// Returns the downward speed of the ripple for the cell of smoke at `pos`, in pixels a tick. It is 0 for smoke that
/// would neither rise nor sink. `area` is the zone's.
pub fn ripple(world: &World, smoke_zone: &SmokeZone, area: Rect, pos: Pos) -> f32 {
    let heat = world.temperature(pos) - ROOM_TEMPERATURE;
    let lightness = lightness(world.material(pos)) + heat / (ROOM_KELVIN + heat.max(0.0));
    let lift = world.settings().gravity * smoke_zone.air.settings.buoyancy * lightness;
    let greatest_speed = (2.0 * lift.abs() * RIPPLE_HEIGHT).sqrt();

    // This is in half pixels, so that the middle of any zone is at a whole number.
    let from_middle = (2 * (pos.x - area.left) + 1 - area.width()).abs();
    let band = (from_middle + BAND_WIDTH) / (2 * BAND_WIDTH);
    let mut rng = world.rng(Purpose::Zones).fork(RIPPLE_STREAM);
    let strength = 0.5 + 0.5 * rng.fork(band as u64).unit();
    let are_even_bands_down = rng.chance(0.5);
    let speed = greatest_speed * strength;
    if (band % 2 == 0) == are_even_bands_down { speed } else { -speed }
}
