//! Reactions between a cell and its neighbours.

use super::{
    blast::Blast,
    chemistry::Bench,
    plan::{choose, meets},
    possible_reactions::PossibleReactions,
};
use crate::{
    registry::{Direction, EDGE, EMPTY, Reaction, Registry},
    world::{Event, NEIGHBOURS, Pos, Rng, SIDES, World},
};

/// A reaction, and where its `b` and `c` are.
#[derive(Clone, Copy)]
pub struct ReactionMatch {
    reaction: u32,
    b: Option<Pos>,
    c: Option<Pos>,
}

/// The reaction that the cell at `a` has in this tick with partners that are `free`, if any, and
/// whether it could have had one with better luck.
#[inline]
pub fn find(
    world: &World,
    a: Pos,
    possible: &PossibleReactions,
    rng: Rng,
    free: impl Fn(Pos) -> bool,
) -> (Option<ReactionMatch>, bool) {
    let mut rng = rng.at(a);
    let sides: [_; 4] = std::array::from_fn(|side| world.id(a + SIDES[side]));
    let mut could_react = false;
    for &number in possible.reactions_of(world.id(a)) {
        let reaction = &world.registry().reactions[number as usize];
        if reaction.b.as_ref().is_some_and(|set| !sides.iter().fold(false, |any, &id| any | set.contains(id))) {
            continue;
        }
        let mut partners = smallvec::SmallVec::<[Option<Pos>; 4]>::new();
        match &reaction.b {
            Some(set) => {
                let fitting = facing(reaction.direction).filter(|&side| set.contains(sides[side]));
                partners.extend(fitting.map(|side| a + SIDES[side]).filter(|&b| free(b)).map(Some));
            }
            None => partners.push(None),
        }
        if partners.is_empty() || !meets(world, a, &reaction.conditions) {
            continue;
        }
        let thirds = |b: Option<Pos>| {
            let fits =
                move |c: &Pos| Some(*c) != b && reaction.c.as_ref().is_some_and(|set| set.contains(world.id(*c)));
            NEIGHBOURS.iter().map(move |&offset| a + offset).filter(fits).filter(|&c| free(c))
        };
        partners.retain(|b| reaction.c.is_none() || thirds(*b).next().is_some());
        could_react |= !partners.is_empty();
        if !partners.is_empty() && rng.chance(reaction.conditions.chance) {
            let b = rng.pick(partners.iter().copied()).flatten();
            return (Some(ReactionMatch { reaction: number, b, c: rng.pick(thirds(b)) }), true);
        }
    }
    (None, could_react)
}

/// Indices into [`SIDES`].
fn facing(direction: Direction) -> std::ops::Range<usize> {
    match direction {
        Direction::Any => 0..4,
        Direction::Above => 0..1,
        Direction::Side => 1..3,
        Direction::Below => 3..4,
    }
}

pub fn react(
    bench: &mut Bench,
    a: Pos,
    mut meeting: ReactionMatch,
    (registry, possible): (&Registry, &PossibleReactions),
    [reaction_rng, change_rng]: [Rng; 2],
) {
    if bench.spent.contains(a) {
        return;
    }
    if [meeting.b, meeting.c].into_iter().flatten().any(|partner| bench.spent.contains(partner)) {
        let free = |pos: Pos| !bench.spent.contains(pos);
        let (Some(other), _) = find(bench.world, a, possible, reaction_rng, free) else { return };
        meeting = other;
    }
    let reaction = &registry.reactions[meeting.reaction as usize];
    change_cells(bench, reaction, [Some(a), meeting.b, meeting.c], &mut change_rng.at(a));
    if reaction.explode > 0.0 {
        bench.blasts.push(Blast { at: a, radius: reaction.explode });
    }
    if let Some(function) = reaction.on_react {
        bench.world.layers.events.push(Event::Reacted { at: a, partner: meeting.b.unwrap_or(a) - a, function });
    }
}

fn change_cells(bench: &mut Bench, reaction: &Reaction, cells: [Option<Pos>; 3], rng: &mut Rng) {
    // All are chosen before any cell changes, as a `$field` may be another's.
    let products: [_; 3] = std::array::from_fn(|role| {
        choose(
            bench.world,
            reaction.into[role].as_ref()?,
            rng,
            cells[role].into_iter().chain(cells.into_iter().flatten()),
        )
    });
    let only_heats = reaction.into.iter().all(Option::is_none);
    for ((cell, product), temperature) in cells.into_iter().zip(products).zip(reaction.temperatures) {
        let world = &mut *bench.world;
        let Some(pos) = cell.filter(|&pos| world.id(pos) != EDGE) else { continue };
        // Air that only has to be there is not used up by one neighbour.
        if product.is_some() || world.id(pos) != EMPTY {
            bench.spent.add(pos);
        }
        product.into_iter().for_each(|material| world.transform(pos, material));
        let heat = if product.is_some() || only_heats { reaction.heat } else { 0.0 };
        world.set_temperature(pos, temperature.unwrap_or(world.temperature(pos)) + heat);
    }
}
