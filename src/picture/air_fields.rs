//! The fields of a smoke zone's air in false colour.
//!
//! Each function here shows the layer of the air's grid that is halfway into the depth. It returns one veil for each
//! cell of that layer, in reading order.

use super::{
    color::{Rgb, saturating},
    lenses::ramp,
    veil::{Veil, veil},
};
use crate::{
    fluid::{Vector, length, smoke::Air},
    workers::Workers,
};

/// The directions that are shown as red, green and blue. Red is right, and the others are a third of a turn from it.
const HUE_DIRECTIONS: [[f32; 2]; 3] = [[1.0, 0.0], [-0.5, 0.87], [-0.5, -0.87]];
/// A channel's value for air that moves at right angles to its direction.
const HUE_MIDDLE: f32 = 150.0;
/// How far a channel rises for air that moves in its direction, and falls for air that moves against it.
const HUE_SWING: f32 = 105.0;
/// The least speed that is shown as opaque, in pixels a tick, so that nearly still air stays faint.
const LEAST_TOP_SPEED: f32 = 0.2;

/// The °C below the air outside that count as a value of -1 for [`signed_veil`].
const COLD_SCALE: f32 = 30.0;
/// The °C above the air outside that are halfway up the ramp of false colour.
const MID_RAMP_HEAT: f32 = 90.0;
/// The °C above the air outside that are shown half opaque.
const HALF_OPAQUE_HEAT: f32 = 6.0;

/// The mean deviations of pressure that count as a value of 1 for [`signed_veil`].
const PRESSURE_SCALE: f32 = 2.0;

const POSITIVE_COLOR: Rgb = [255.0, 120.0, 60.0];
const NEGATIVE_COLOR: Rgb = [70.0, 150.0, 255.0];
/// The size of value that [`signed_veil`] shows half opaque.
const HALF_OPAQUE_VALUE: f32 = 0.6;
/// What stands in for a divisor of zero, in air that is wholly still.
const TINY: f32 = 1e-6;

/// Shows direction as hue, and speed as opacity, against the fastest air in the zone.
pub fn velocity(air: &Air) -> Vec<Veil> {
    let top_speed = air.peak_speed(Workers::ALONE).max(LEAST_TOP_SPEED);
    middle_layer(air).map(|cell| velocity_veil(air.velocity_in(cell), top_speed)).collect()
}

/// Shows air that is colder than that outside in blue, and warmer air on the ramp of false colour.
pub fn temperature(air: &Air) -> Vec<Veil> {
    middle_layer(air).map(|cell| heat_veil(air.heat[cell])).collect()
}

/// Shows how far the pressure is from its mean, against how far it usually is in the layer.
pub fn pressure(air: &Air) -> Vec<Veil> {
    let pressures: Vec<f32> = middle_layer(air).map(|cell| air.pressure_in(cell)).collect();
    let count = pressures.len() as f32;
    let mean = pressures.iter().sum::<f32>() / count;
    let mean_deviation = pressures.iter().map(|pressure| (pressure - mean).abs()).sum::<f32>() / count;
    let scale = PRESSURE_SCALE * mean_deviation + TINY;
    pressures.iter().map(|pressure| signed_veil((pressure - mean) / scale)).collect()
}

/// The indices of the cells that are halfway into the depth, in reading order.
fn middle_layer(air: &Air) -> impl Iterator<Item = usize> {
    let lattice = &air.lattice;
    let middle = lattice.counts[2] as i32 / 2;
    lattice.cells().filter(move |cell| cell[2] == middle).map(|cell| lattice.index(cell))
}

fn velocity_veil(velocity: Vector, top_speed: f32) -> Veil {
    let speed = length(velocity).max(TINY);
    let hue = HUE_DIRECTIONS.map(|[x, y]| HUE_MIDDLE + HUE_SWING * (velocity[0] * x + velocity[1] * y) / speed);
    veil(hue, (speed / top_speed).sqrt().min(1.0))
}

/// The veil of air that is `heat` °C above the air outside.
fn heat_veil(heat: f32) -> Veil {
    if heat < 0.0 {
        return signed_veil(heat / COLD_SCALE);
    }
    veil(ramp(saturating(heat, MID_RAMP_HEAT)), saturating(heat, HALF_OPAQUE_HEAT))
}

/// A veil that is orange above zero and blue below it, and the more opaque the further from zero.
fn signed_veil(value: f32) -> Veil {
    let color = if value > 0.0 { POSITIVE_COLOR } else { NEGATIVE_COLOR };
    veil(color, saturating(value.abs(), HALF_OPAQUE_VALUE))
}
