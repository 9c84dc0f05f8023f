//! What rules and chemistry share: deciding in parallel, and the tests on a cell.

use crate::{
    registry::{Conditions, EDGE, MaterialId, Outcome, Product, StateValue},
    workers::Workers,
    world::{CHUNK, Dice, Mask, Pos, Purpose, Rows, Stage, World, cells_of},
};

/// Of one word of awake cells.
pub struct Gated {
    /// Those that might do something now.
    pub passed: u64,
    /// Those that will in time, and must stay awake.
    pub waiting: u64,
}

/// Asks `decide` about each awake cell that `gate` lets through, and returns all the plans in the
/// order to apply them. `decide` says whether the cell could act, whatever the dice said; if so it
/// stays awake.
pub fn gather<Plan: Send>(
    world: &mut World,
    (stage, awake): (Stage, &Mask),
    workers: Workers,
    gate: impl Fn(&World, Pos, u64) -> Gated + Sync,
    decide: impl Fn(&World, Pos, &mut Vec<Plan>) -> bool + Sync,
) -> Vec<Plan> {
    let mut jobs: Vec<(usize, Rows, Vec<Plan>)> =
        awake.live_chunks_by_column().into_iter().map(|chunk| (chunk, [0; CHUNK], Vec::new())).collect();
    workers.for_each(&mut jobs, |(chunk, again, plans)| {
        for (start, word) in awake.words_in(*chunk) {
            let Gated { passed, waiting } = gate(world, start, word);
            again[start.y as usize % CHUNK] = waiting;
            for pos in cells_of(start, passed) {
                again[pos.y as usize % CHUNK] |= u64::from(decide(world, pos, plans)) << (pos.x & 63);
            }
        }
    });
    jobs.iter().for_each(|(chunk, again, _)| world.activity.next(stage).add_rows(*chunk, again));
    let mut plans = Vec::with_capacity(jobs.iter().map(|(.., plans)| plans.len()).sum());
    jobs.iter_mut().for_each(|(.., more)| plans.append(more));
    // Where two plans want one cell the first wins, so no side may always be first.
    if world.dice(Purpose::Schedule).fork(stage as u64).chance(0.5) {
        plans.reverse();
    }
    plans
}

/// Everything but the chance.
pub fn meets(world: &World, pos: Pos, conditions: &Conditions) -> bool {
    (conditions.min_temp..=conditions.max_temp).contains(&world.temperature(pos))
        && conditions.charged.is_none_or(|wanted| world.charged.contains(pos) == wanted)
        && conditions.when.0.iter().all(|&(field, value)| world.field(pos, field) == Some(value))
}

/// Rolls for a product. A `$field` is read from the first of `holders` that has it; `None` if none has.
pub fn choose(
    world: &World,
    product: &Product,
    dice: &mut Dice,
    holders: impl IntoIterator<Item = Pos>,
) -> Option<MaterialId> {
    match product.pick(dice.unit()) {
        Outcome::Material(material) => Some(material),
        Outcome::Field(field) => holders.into_iter().find_map(|pos| match world.field(pos, field) {
            Some(StateValue::Material(material)) if material != EDGE => Some(material),
            _ => None,
        }),
    }
}
