//! Changes of phase: a material's `hotter` and `colder`.
//!
//! A cell holds at the threshold while it takes in or gives up its latent heat. In each tick, the heat by which it has
//! gone past the threshold is moved into its *stored heat*, which is positive on the way through `hotter` and negative
//! on the way through `colder`. When it has stored the whole latent heat, it changes. Heat is in °C × heat capacity.
//!
//! ```text
//! temperature                     ╱  water
//!               ┌────────────────┘
//!         ice  ╱ ◀─ latent heat ─▶
//!             ╱                        heat taken in ─▶
//! ```

use super::editor::Editor;
use crate::{
    registry::{Material, Threshold},
    world::{CellFlags, Pos, Rng, World},
};

/// A threshold that a cell is past, or part of the way through.
struct Crossing<'a> {
    threshold: &'a Threshold,
    /// This is 1 for `hotter` and −1 for `colder`, so that one formula serves both.
    sign: f32,
}

impl<'a> Crossing<'a> {
    /// The threshold that a cell is crossing, if any. Its stored heat says which, or else its temperature.
    fn find(material: &'a Material, temperature: f32, stored_heat: f32) -> Option<Self> {
        for (threshold, sign) in [(&material.hotter, 1.0), (&material.colder, -1.0)] {
            let Some(threshold) = threshold else { continue };
            let excess = if stored_heat == 0.0 { temperature - threshold.than } else { stored_heat };
            if excess * sign > 0.0 {
                return Some(Self { threshold, sign });
            }
        }
        None
    }
}

/// The heat that the cell at `at` has stored.
#[inline]
fn stored_heat(world: &World, at: Pos) -> f32 {
    if !world.cell(at).has(CellFlags::LATENT) {
        return 0.0;
    }
    world.extra(at).map_or(0.0, |extra| extra.latent)
}

/// Whether [`apply`] has anything to do for the cell at `at`. A stand-in for a missing material keeps its stored heat.
#[inline]
pub fn is_due(world: &World, at: Pos, material: &Material) -> bool {
    let temperature = world.temperature(at);
    let upper = material.hotter.as_ref().map_or(f32::INFINITY, |hotter| hotter.than);
    let lower = material.colder.as_ref().map_or(f32::NEG_INFINITY, |colder| colder.than);
    // A cell is seldom exactly at a threshold, and if it is not, there is no need to look at how much it has stored.
    if (temperature != upper) & (temperature != lower) {
        let has_heat_to_return = world.cell(at).has(CellFlags::LATENT) & !material.missing;
        return (temperature > upper) | (temperature < lower) | has_heat_to_return;
    }
    let stored_heat = stored_heat(world, at);
    match Crossing::find(material, temperature, stored_heat) {
        Some(Crossing { threshold, .. }) => temperature != threshold.than || stored_heat.abs() >= threshold.latent_heat,
        // If it has stored heat, a reload has taken the threshold away.
        None => stored_heat != 0.0 && !material.missing,
    }
}

/// Moves heat between a cell's temperature and its store, and changes the cell if the store is full.
pub fn apply(editor: &mut Editor, at: Pos, material: &Material, rng: &mut Rng) {
    let temperature = editor.world.temperature(at);
    let stored_heat = stored_heat(editor.world, at);
    let Some(Crossing { threshold, sign }) = Crossing::find(material, temperature, stored_heat) else {
        if stored_heat != 0.0 {
            editor.world.set_latent(at, 0.0);
        }
        return;
    };

    let capacity = material.numbers.heat_capacity;
    // This is the heat by which the cell is past the threshold, counted in the direction of the change.
    let progress = (stored_heat + (temperature - threshold.than) * capacity) * sign;
    if progress <= 0.0 {
        // It has fallen back out of the change.
        editor.world.set_latent(at, 0.0);
        editor.world.set_temperature(at, threshold.than + progress * sign / capacity);
    } else if progress < threshold.latent_heat {
        editor.world.set_latent(at, progress * sign);
        editor.world.set_temperature(at, threshold.than);
    } else {
        editor.produce(at, &threshold.into, at, rng);
        if threshold.latent_heat > 0.0 {
            let left_over = progress - threshold.latent_heat;
            editor.world.set_temperature(at, threshold.than + left_over * sign / capacity);
        }
    }
}
