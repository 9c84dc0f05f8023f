//! `hotter` and `colder`. A cell holds at the threshold while it takes in or gives up its latent heat.

use super::chemistry::Bench;
use crate::{
    registry::{Material, Threshold},
    world::{CellFlags, Pos, Rng, World},
};

#[inline]
fn latent(world: &World, at: Pos) -> f32 {
    if world.cell(at).has(CellFlags::LATENT) { world.extra(at).map_or(0.0, |extra| extra.latent) } else { 0.0 }
}

/// The threshold that the cell is past or part of the way through, and 1 for `hotter` or -1 for `colder`.
fn crossing(material: &Material, temperature: f32, latent: f32) -> Option<(&Threshold, f32)> {
    let sides = [(&material.hotter, 1.0), (&material.colder, -1.0)].into_iter();
    let mut sides = sides.filter_map(|(threshold, sign)| Some((threshold.as_ref()?, sign)));
    sides.find(
        |&(threshold, sign)| {
            if latent == 0.0 { (temperature - threshold.than) * sign > 0.0 } else { latent * sign > 0.0 }
        },
    )
}

#[inline]
pub fn is_due(world: &World, at: Pos, material: &Material) -> bool {
    let temperature = world.temperature(at);
    // The usual answers, which need no look at how much it has stored.
    let hotter = material.hotter.as_ref().map_or(f32::INFINITY, |it| it.than);
    let colder = material.colder.as_ref().map_or(f32::NEG_INFINITY, |it| it.than);
    if (temperature != hotter) & (temperature != colder) {
        return (temperature > hotter)
            | (temperature < colder)
            | world.cell(at).has(CellFlags::LATENT) & !material.missing;
    }
    let latent = latent(world, at);
    match crossing(material, temperature, latent) {
        Some((threshold, _)) => temperature != threshold.than || latent.abs() >= threshold.latent_heat,
        // A reload took the threshold away.
        None => latent != 0.0 && !material.missing,
    }
}

pub fn change(bench: &mut Bench, at: Pos, material: &Material, rng: &mut Rng) {
    let (temperature, stored) = (bench.world.temperature(at), latent(bench.world, at));
    let capacity = material.numbers.heat_capacity;
    let Some((threshold, sign)) = crossing(material, temperature, stored) else {
        if stored != 0.0 {
            bench.world.set_latent(at, 0.0);
        }
        return;
    };
    let progress = (stored + (temperature - threshold.than) * capacity) * sign;
    if progress <= 0.0 {
        bench.world.set_latent(at, 0.0);
        bench.world.set_temperature(at, threshold.than + progress * sign / capacity);
    } else if progress < threshold.latent_heat {
        bench.world.set_latent(at, progress * sign);
        bench.world.set_temperature(at, threshold.than);
    } else {
        bench.produce(at, &threshold.into, at, rng);
        if threshold.latent_heat > 0.0 {
            bench.world.set_temperature(at, threshold.than + (progress - threshold.latent_heat) * sign / capacity);
        }
    }
}
