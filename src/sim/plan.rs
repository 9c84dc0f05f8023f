//! What rules and chemistry share: deciding in parallel, and the tests on a cell.

use crate::world::columns;
use crate::{
    registry::{Conditions, EDGE, MaterialId, Outcome, Product, StateValue},
    workers::{Workers, vectorised},
    world::{CHUNK, Mask, Pos, Purpose, Rng, Rows, Stage, World},
};

/// Asks `decide` about each word of awake cells, and returns all the plans in the order to apply them.
/// `decide` says which cells could act, whatever the dice said, or will in time; those stay awake.
#[inline(always)]
pub fn gather<Plan: Send>(
    world: &mut World,
    (stage, awake): (Stage, &Mask),
    workers: Workers,
    decide: impl Fn(&World, Pos, u64, &mut Vec<Plan>) -> u64 + Sync,
) -> Vec<Plan> {
    let mut jobs: Vec<(usize, Rows, Vec<Plan>)> =
        awake.live_chunks_by_column().into_iter().map(|chunk| (chunk, [0; CHUNK], Vec::new())).collect();
    workers.for_each(&mut jobs, |(chunk, again, plans)| {
        vectorised(
            #[inline(always)]
            || {
                for (start, word) in awake.words_in(*chunk) {
                    columns::prefetch_word(world.grid(), start + [0, 3]);
                    again[start.y as usize % CHUNK] = decide(world, start, word, plans);
                }
            },
        );
    });
    jobs.iter().for_each(|(chunk, again, _)| world.activity.next(stage).add_rows(*chunk, again));
    let mut plans = Vec::with_capacity(jobs.iter().map(|(.., plans)| plans.len()).sum());
    jobs.iter_mut().for_each(|(.., more)| plans.append(more));
    // Where two plans want one cell the first wins, so no side may always be first.
    if world.rng(Purpose::Schedule).fork(stage as u64).chance(0.5) {
        plans.reverse();
    }
    plans
}

/// Everything but the chance.
pub fn meets(world: &World, pos: Pos, conditions: &Conditions) -> bool {
    (conditions.min_temp..=conditions.max_temp).contains(&world.temperature(pos))
        && conditions.charged.is_none_or(|wanted| world.is_charged(pos) == wanted)
        && conditions.when.0.iter().all(|&(field, value)| world.field(pos, field) == Some(value))
}

/// Rolls for a product. A `$field` is read from the first of `holders` that has it; `None` if none has.
pub fn choose(
    world: &World,
    product: &Product,
    rng: &mut Rng,
    holders: impl IntoIterator<Item = Pos>,
) -> Option<MaterialId> {
    match product.pick(rng.unit()) {
        Outcome::Material(material) => Some(material),
        Outcome::Field(field) => holders.into_iter().find_map(|pos| match world.field(pos, field) {
            Some(StateValue::Material(material)) if material != EDGE => Some(material),
            _ => None,
        }),
    }
}
