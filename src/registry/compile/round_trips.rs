//! Finds changes of phase that make or lose heat.
//!
//! A *round trip* takes a material up through one or more `hotter`s, and down through `colder`s until it is itself
//! again. The heat that it takes in on the way up should be the heat that it gives out on the way down:
//!
//! ```text
//!   hotter.than      ┌── hotter.latent_heat ──▶┐
//!                    ▲ water warms             ▼ steam cools
//!   colder.than      └◀── colder.latent_heat ──┘
//! ```
//!
//! Heat is in °C × heat capacity.

use rustc_hash::FxHashMap;

use crate::{
    diagnostic::{Diagnostic, Place},
    registry::{
        material::{Material, Threshold},
        schema::MaterialDef,
    },
};

/// The share of its heat that a round trip may make or lose without a warning.
const TOLERANCE: f32 = 0.05;
/// No longer round trip than this is looked for. This and the next keep loading linear.
const MAX_CHANGES: usize = 4;
/// No more of a change's products than this are followed.
const MAX_PRODUCTS: usize = 4;

/// One change of phase in a round trip.
#[derive(Clone, Copy)]
struct Change<'a> {
    /// The index of the material that changes.
    material: usize,
    threshold: &'a Threshold,
    is_hotter: bool,
}

/// What the search needs, and what it has found. `defs` and `materials` are in step.
struct Search<'a> {
    defs: &'a [MaterialDef],
    materials: &'a [Material],
    /// For each mod that has materials, a number that grows with its place in the load order.
    load_order: FxHashMap<&'a str, usize>,
    warnings: Vec<Diagnostic>,
}

/// Returns a warning for each round trip that makes or loses heat. `defs` and `materials` are in step.
pub(super) fn check_round_trips(defs: &[MaterialDef], materials: &[Material]) -> Vec<Diagnostic> {
    let mut search = Search { defs, materials, load_order: FxHashMap::default(), warnings: Vec::new() };
    for (index, material) in materials.iter().enumerate() {
        if let Some((owner, _)) = material.id.split_once(':') {
            search.load_order.insert(owner, index);
        }
    }
    let mut trip = Vec::new();
    for material in 0..materials.len() {
        search.follow(&mut trip, material, true);
    }
    search.warnings
}

impl<'a> Search<'a> {
    /// Goes on from `trip` through the `hotter` or the `colder` of `material`, and checks each way back to its start.
    fn follow(&mut self, trip: &mut Vec<Change<'a>>, material: usize, is_hotter: bool) {
        let definition = &self.materials[material];
        let Some(threshold) = (if is_hotter { &definition.hotter } else { &definition.colder }) else { return };
        trip.push(Change { material, threshold, is_hotter });
        for product in threshold.into.materials().take(MAX_PRODUCTS) {
            let product = product.index();
            if product == trip[0].material && !is_hotter {
                self.check(trip);
            } else if trip.len() < MAX_CHANGES && trip.iter().all(|change| change.material != product) {
                if is_hotter {
                    self.follow(trip, product, true);
                }
                self.follow(trip, product, false);
            }
        }
        trip.pop();
    }

    /// Warns if the whole round `trip` is out of balance.
    fn check(&mut self, trip: &[Change]) {
        let last = trip[trip.len() - 1];
        let mut temperature = last.threshold.than;
        let mut taken = 0.0;
        let mut given = 0.0;
        for change in trip {
            let capacity = self.materials[change.material].numbers.heat_capacity;
            let warming = (change.threshold.than - temperature) * capacity;
            taken += warming.max(0.0);
            given += (-warming).max(0.0);
            if change.is_hotter {
                taken += change.threshold.latent_heat;
            } else {
                given += change.threshold.latent_heat;
            }
            temperature = change.threshold.than;
        }
        let made = given - taken;
        if made.abs() <= TOLERANCE * taken {
            return;
        }

        let first_id = &self.materials[trip[0].material].id;
        let last_id = &self.materials[last.material].id;
        let others: Vec<String> =
            trip[1..].iter().map(|change| format!("`{}`", self.materials[change.material].id)).collect();
        let verb = if made > 0.0 { "makes" } else { "loses" };
        let message = format!(
            "a round trip from `{first_id}` through {} {verb} heat: it takes in {} and gives out {}",
            others.join(" and "),
            rounded(taken),
            rounded(given),
        );
        let help = if made <= last.threshold.latent_heat {
            format!(
                "give the `colder` of `{last_id}` a `latent_heat` of {}",
                rounded(last.threshold.latent_heat - made)
            )
        } else {
            format!(
                "give the `hotter` of `{first_id}` a `latent_heat` of {}",
                rounded(trip[0].threshold.latent_heat + made)
            )
        };
        if let Some(place) = self.place_to_blame(trip) {
            self.warnings.push(Diagnostic::warning(message).at(place).help(help));
        }
    }

    /// Where the last mod to have a say in `trip` has it. A mod with no materials only patches, so it counts as last.
    fn place_to_blame(&self, trip: &[Change]) -> Option<&'a Place> {
        let mut places = Vec::new();
        for change in trip {
            let def = &self.defs[change.material];
            let threshold = if change.is_hotter { def.hotter.as_ref()? } else { def.colder.as_ref()? };
            places.extend(def.heat_capacity.as_ref().map(|field| &field.place));
            places.extend(threshold.into.as_ref().map(|field| &field.place));
            places.extend(threshold.than.as_ref().map(|field| &field.place));
            places.extend(threshold.latent_heat.as_ref().map(|field| &field.place));
        }
        places.into_iter().max_by_key(|place| self.load_order.get(&**place.owner()).copied().unwrap_or(usize::MAX))
    }
}

/// Rounds a heat to two decimal places, for a message.
fn rounded(heat: f32) -> f32 {
    (heat * 100.0).round() / 100.0
}
