//! Pattern rules. All are matched against the world as it stood when the stage began.

use smallvec::SmallVec;

use super::plan::{self, choose, meets};
use crate::{
    bits,
    registry::{EDGE, Orientation, Rule, Traits, Write},
    workers::Workers,
    world::{Mask, Pos, Purpose, Rng, Stage, World},
};

struct Plan {
    at: Pos,
    rule: u32,
    turn: Orientation,
}

pub fn step(world: &mut World, awake: &mut Mask, spent: &mut Mask, workers: Workers) {
    world.activity.take(Stage::Rules, awake);
    if !world.has_any(Traits::RULED) {
        return;
    }
    // A change has woken its neighbours, but a rule may see it from further away.
    for _ in 1..world.registry().tables.rule_reach {
        spent.clear();
        spent.add_grown(awake);
        std::mem::swap(awake, spent);
    }
    let rng = world.rng(Purpose::Rules);
    let plans = plan::gather(
        world,
        (Stage::Rules, awake),
        workers,
        #[inline(always)]
        |world, start, word, plans| {
            bits::filter(world.having(Traits::RULED, start, word), |x| {
                let at = start + [x as i32, 0];
                decide(world, at, rng.at(at), plans)
            })
        },
    );

    spent.clear();
    let registry = world.registry().clone();
    for Plan { at, rule, turn } in plans {
        let rule = &registry.rules[rule as usize];
        if !cells_used(rule, at, turn).any(|pos| spent.contains(pos)) {
            cells_used(rule, at, turn).for_each(|pos| spent.add(pos));
            apply(world, rule, at, turn, rng.at(at).fork(1));
        }
    }
}

fn decide(world: &World, at: Pos, mut rng: Rng, plans: &mut Vec<Plan>) -> bool {
    let mut could_act = false;
    for &number in &world.material(at).rules {
        let rule = &world.registry().rules[number as usize];
        if !meets(world, at, &rule.conditions) {
            continue;
        }
        let fitting: SmallVec<[Orientation; 4]> =
            rule.variants.iter().copied().filter(|&turn| fits(world, rule, at, turn)).collect();
        could_act |= !fitting.is_empty();
        if let Some(turn) = rng.pick(fitting.iter().copied()).filter(|_| rng.chance(rule.conditions.chance)) {
            plans.push(Plan { at, rule: number, turn });
            break;
        }
    }
    could_act
}

fn fits(world: &World, rule: &Rule, at: Pos, turn: Orientation) -> bool {
    let can_change = |pos: Pos| world.id(pos) != EDGE && !world.material(pos).missing;
    rule.tests.iter().all(|(offset, set)| set.contains(world.id(at + turn.apply(*offset))))
        && cells_used(rule, at, turn).all(can_change)
}

/// The cells that a rule writes, moves or copies.
fn cells_used(rule: &Rule, at: Pos, turn: Orientation) -> impl Iterator<Item = Pos> {
    let source = |write: &Write| if let Write::From(source) = write { Some(*source) } else { None };
    let offsets = rule.writes.iter().flat_map(move |(target, write)| [Some(*target), source(write)]);
    offsets.flatten().map(move |offset| at + turn.apply(offset))
}

fn apply(world: &mut World, rule: &Rule, at: Pos, turn: Orientation, mut rng: Rng) {
    let place = |offset: [i32; 2]| at + turn.apply(offset);
    let mut lifted = SmallVec::<[_; 4]>::new();
    let mut made = SmallVec::<[_; 4]>::new();
    for (target, write) in &rule.writes {
        match write {
            Write::From(source) => lifted.push((*source, *target, world.contents(place(*source)))),
            Write::New(product) => {
                made.extend(choose(world, product, &mut rng, [at]).map(|material| (*target, material)))
            }
        }
    }
    for (target, material) in made {
        // Where a cell has been moved away there is nothing left to change.
        let is_vacated = lifted.iter().any(|(source, ..)| *source == target);
        if is_vacated { world.set(place(target), material) } else { world.transform(place(target), material) }
    }
    let mut moved = SmallVec::<[_; 4]>::new();
    for (source, target, contents) in lifted {
        if rule.writes.iter().any(|(written, _)| *written == source) && !moved.contains(&source) {
            moved.push(source);
            world.put(place(target), contents);
        } else {
            world.put_copy(place(target), contents);
        }
    }
}
