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
//!
//! A liquid that boils under more liquid must also wait for a bubble to form, which is a matter of chance. Meanwhile it
//! *superheats*: its store is full, and its temperature climbs past the threshold. Without that wait, all the cells
//! on a hot plate would boil in the same tick. A cell that gets all its latent heat at once *flashes*, with no wait.

use super::{
    editor::{Editor, hiss_if_vaporised},
    plan::Action,
    thresholds::{RowGauge, Thresholds},
};
use crate::{
    limits,
    registry::{Kind, Material, Threshold},
    world::{CellFlags, Pos, Rng, World},
};

/// The chance in each tick that a bubble forms in a cell that is only just ready to boil.
const LEAST_BUBBLE_CHANCE: f32 = 0.04;
/// The superheat, in °C, at which a bubble is certain. The chance grows with the square of the superheat.
const CERTAIN_BUBBLE_SUPERHEAT: f32 = 100.0;

/// A threshold that a cell is past, or part of the way through.
struct Crossing<'a> {
    threshold: &'a Threshold,
    /// The temperature that it is at, in °C, under the cell's pressure.
    than: f32,
    /// This is 1 for `hotter` and −1 for `colder`, so that one formula serves both.
    sign: f32,
}

impl<'a> Crossing<'a> {
    /// The threshold that a cell is crossing, if any. Its stored heat says which, or else its temperature.
    #[inline]
    fn find(material: &'a Material, thresholds: Thresholds, temperature: f32, stored_heat: f32) -> Option<Self> {
        for (threshold, than, sign) in
            [(&material.hotter, thresholds.hotter, 1.0), (&material.colder, thresholds.colder, -1.0)]
        {
            let Some(threshold) = threshold else { continue };
            let excess = if stored_heat == 0.0 { temperature - than } else { stored_heat };
            if excess * sign > 0.0 {
                return Some(Self { threshold, than, sign });
            }
        }
        None
    }

    /// The heat by which a cell is past the threshold, counted in the direction of the change.
    #[inline]
    fn progress(&self, material: &Material, temperature: f32, stored_heat: f32) -> f32 {
        (stored_heat + (temperature - self.than) * material.numbers.heat_capacity) * self.sign
    }
}

/// The heat that the cell at `at` has stored.
#[inline]
fn stored_heat(world: &World, at: Pos) -> f32 {
    if !world.cell(at).has(CellFlags::LATENT) {
        return 0.0;
    }
    world.extra(at).map_or(0.0, |extra| extra.latent.get())
}

/// What the cell at `at` does about its phase in this tick, if anything.
#[inline]
pub fn decide(world: &World, at: Pos, material: &Material, gauge: &mut RowGauge) -> Option<Action> {
    let thresholds = Thresholds::at(world, at, material, gauge);
    if !is_due(world, at, material, thresholds) {
        return None;
    }
    let (temperature, stored_heat) = (world.temperature(at), stored_heat(world, at));
    if stored_heat != 0.0
        && let Some(crossing) = Crossing::find(material, thresholds, temperature, stored_heat)
        && let progress = crossing.progress(material, temperature, stored_heat)
        && progress > 0.0
        && progress < crossing.threshold.latent_heat
    {
        let temperature = crossing.than.clamp(limits::COLDEST as f32, limits::HOTTEST as f32);
        return Some(Action::Hold { temperature, stored_heat: progress * crossing.sign });
    }
    Some(Action::ChangePhase(thresholds))
}

/// A stand-in for a missing material keeps its stored heat.
#[inline]
fn is_due(world: &World, at: Pos, material: &Material, thresholds: Thresholds) -> bool {
    let temperature = world.temperature(at);
    let Thresholds { hotter: upper, colder: lower } = thresholds;
    // A cell is seldom exactly at a threshold, and if it is not, there is no need to look at how much it has stored.
    if (temperature != upper) & (temperature != lower) {
        let has_heat_to_return = world.cell(at).has(CellFlags::LATENT) & !material.missing;
        return (temperature > upper) | (temperature < lower) | has_heat_to_return;
    }
    let stored_heat = stored_heat(world, at);
    match Crossing::find(material, thresholds, temperature, stored_heat) {
        Some(Crossing { threshold, than, .. }) => temperature != than || stored_heat.abs() >= threshold.latent_heat,
        // If it has stored heat, a reload has taken the threshold away.
        None => stored_heat != 0.0 && !material.missing,
    }
}

/// Moves heat between a cell's temperature and its store, and changes the cell if the store is full.
pub fn apply(editor: &mut Editor, at: Pos, material: &Material, thresholds: Thresholds, rng: &mut Rng) {
    let temperature = editor.world.temperature(at);
    let stored_heat = stored_heat(editor.world, at);
    let Some(crossing) = Crossing::find(material, thresholds, temperature, stored_heat) else {
        if stored_heat != 0.0 {
            editor.world.set_latent(at, 0.0);
        }
        return;
    };

    let capacity = material.numbers.heat_capacity;
    let progress = crossing.progress(material, temperature, stored_heat);
    let Crossing { threshold, than, sign } = crossing;
    if progress <= 0.0 {
        // It has fallen back out of the change.
        editor.world.set_latent(at, 0.0);
        editor.world.set_temperature(at, than + progress * sign / capacity);
    } else if progress < threshold.latent_heat {
        editor.world.set_latent(at, progress * sign);
        editor.world.set_temperature(at, than);
    } else {
        let left_over = progress - threshold.latent_heat;
        let superheat = left_over / capacity;
        let flashes = stored_heat == 0.0 && threshold.latent_heat > 0.0;
        if sign > 0.0
            && !flashes
            && needs_bubble(editor.world, at, material, threshold)
            && !rng.chance(bubble_chance(superheat))
        {
            if stored_heat != threshold.latent_heat {
                editor.world.set_latent(at, threshold.latent_heat);
                editor.world.set_temperature(at, than + superheat);
            }
            return;
        }
        let before = editor.world.id(at);
        editor.produce(at, &threshold.into, at, rng);
        hiss_if_vaporised(editor.world, at, before);

        // What can change back takes over the heat that is left, so that a round trip makes and loses none. After a
        // change that goes one way only, it is the temperature that carries over.
        let product = editor.world.material(at);
        let way_back = if sign > 0.0 { &product.colder } else { &product.hotter };
        let new_capacity = if way_back.is_some() { product.numbers.heat_capacity } else { capacity };
        if threshold.latent_heat > 0.0 || new_capacity != capacity {
            editor.world.set_temperature(at, than + left_over * sign / new_capacity);
        }
    }
}

/// Whether the cell at `at` is a liquid, under more liquid, that `hotter` may turn into a gas.
fn needs_bubble(world: &World, at: Pos, material: &Material, hotter: &Threshold) -> bool {
    material.kind == Kind::Liquid
        && world.material(at + [0, -world.down()]).kind == Kind::Liquid
        && hotter.into.materials().any(|product| world.registry()[product].kind == Kind::Gas)
}

/// The chance that a bubble forms in this tick, in a cell that is `superheat` °C past its boiling point.
fn bubble_chance(superheat: f32) -> f32 {
    let share = superheat / CERTAIN_BUBBLE_SUPERHEAT;
    LEAST_BUBBLE_CHANCE + share * share
}
