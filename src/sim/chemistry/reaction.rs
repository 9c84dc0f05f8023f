//! Reactions between a cell and its neighbours.
//!
//! Up to three cells take part, each in a *role*. `a` is the cell that reacts, `b` is one of its four side neighbours,
//! and `c` is one more of its eight neighbours. `b` and `c` are its *partners*.

use std::{array, ops::Range};

use smallvec::SmallVec;

use super::{
    editor::{Editor, hiss_if_vaporised},
    possible_reactions::PossibleReactions,
};
use crate::{
    registry::{Direction, EDGE, EMPTY, MaterialId, MaterialSet, Reaction, Registry},
    sim::{
        blast::Blast,
        definitions::{draw_product, has_pressure_for, meets_conditions},
    },
    world::{Event, NEIGHBOURS, Pos, Rng, SIDES, World},
};

/// How many roles there are: `a`, `b` and `c`.
const ROLES: usize = 3;

/// A reaction that a cell can have, and where its partners are.
#[derive(Clone, Copy)]
pub struct ReactionMatch {
    /// The reaction's index in the registry.
    reaction: u32,
    /// The steps from the cell to `b` and to `c`. They are small so as to keep every plan small.
    partners: [Option<[i8; 2]>; 2],
}

impl ReactionMatch {
    /// The cell in each role, when `a` is the one that reacts.
    #[inline]
    fn cells(self, a: Pos) -> [Option<Pos>; ROLES] {
        let [b, c] = self.partners.map(|step| Some(a + step?.map(i32::from)));
        [Some(a), b, c]
    }
}

/// What a [`search`] has found.
pub struct SearchResult {
    /// The reaction that the cell has in this tick, if any.
    pub found: Option<ReactionMatch>,
    /// Whether it has one, or would have had one with other random draws.
    pub could_react: bool,
}

/// Finds the first reaction of the cell at `a` that has its partners, meets its conditions and wins its chance. Only a
/// cell that `is_available` can be a partner, and among several the choice is random.
#[inline]
pub fn search(
    world: &World,
    a: Pos,
    possible: &PossibleReactions,
    tick_rng: Rng,
    is_available: impl Fn(Pos) -> bool,
) -> SearchResult {
    let mut rng = tick_rng.at(a);
    let side_materials: [MaterialId; 4] = array::from_fn(|side| world.id(a + SIDES[side]));
    let mut could_react = false;

    for &number in possible.reactions_of(world.id(a)) {
        let reaction = &world.registry().reactions[number as usize];
        if reaction.b.as_ref().is_some_and(|set| !contains_any(set, &side_materials)) {
            continue;
        }

        // A reaction that needs no `b` has one choice, which is `None`.
        let mut b_choices = SmallVec::<[Option<Pos>; 4]>::new();
        if let Some(set) = &reaction.b {
            for side in sides_toward(reaction.direction) {
                if set.contains(side_materials[side]) && is_available(a + SIDES[side]) {
                    b_choices.push(Some(a + SIDES[side]));
                }
            }
        } else {
            b_choices.push(None);
        }
        if b_choices.is_empty() || !meets_conditions(world, a, &reaction.conditions) {
            continue;
        }
        if let Some(set) = &reaction.c {
            b_choices.retain(|b| c_choices(world, a, *b, set, &is_available).next().is_some());
            if b_choices.is_empty() {
                continue;
            }
        }

        could_react = true;
        if rng.chance(reaction.conditions.chance) && has_pressure_for(world, a, &reaction.conditions) {
            let b = rng.pick(b_choices.iter().copied()).flatten();
            let c = match &reaction.c {
                Some(set) => rng.pick(c_choices(world, a, b, set, &is_available)),
                None => None,
            };
            let partners = [b, c].map(|partner| Some((partner? - a).map(|step| step as i8)));
            return SearchResult { found: Some(ReactionMatch { reaction: number, partners }), could_react };
        }
    }
    SearchResult { found: None, could_react }
}

/// Whether any of `materials` is in `set`. It tests them all, so as not to branch on each.
#[inline(always)]
fn contains_any(set: &MaterialSet, materials: &[MaterialId; 4]) -> bool {
    materials.iter().fold(false, |any, &material| any | set.contains(material))
}

/// The indices into [`SIDES`] at which a `b` may be.
#[inline]
fn sides_toward(direction: Direction) -> Range<usize> {
    match direction {
        Direction::Any => 0..4,
        Direction::Above => 0..1,
        Direction::Side => 1..3,
        Direction::Below => 3..4,
    }
}

/// The neighbours of `a` that could be its `c`: those other than `b` that are in `set` and available.
#[inline]
fn c_choices(
    world: &World,
    a: Pos,
    b: Option<Pos>,
    set: &MaterialSet,
    is_available: &impl Fn(Pos) -> bool,
) -> impl Iterator<Item = Pos> + Clone {
    let neighbours = NEIGHBOURS.iter().map(move |&offset| a + offset);
    neighbours.filter(move |&c| Some(c) != b && set.contains(world.id(c)) && is_available(c))
}

/// What is needed to apply one tick's reactions.
pub struct Reactor<'a> {
    pub registry: &'a Registry,
    pub possible: &'a PossibleReactions,
    /// The random stream that the plans were made with, for a cell that must search again.
    pub search_rng: Rng,
    /// The random stream from which products are drawn.
    pub change_rng: Rng,
}

impl Reactor<'_> {
    /// Lets the cell at `a` have its `planned` reaction, unless the cell is used. If a partner is used, the cell has
    /// whatever reaction it can find with the neighbours that are not.
    pub fn apply(&self, editor: &mut Editor, a: Pos, planned: ReactionMatch) {
        let is_used = |pos: Pos| editor.used.contains(pos);
        if is_used(a) {
            return;
        }
        let mut chosen = planned;
        if planned.cells(a).into_iter().flatten().any(is_used) {
            let result = search(editor.world, a, self.possible, self.search_rng, |pos| !is_used(pos));
            let Some(found) = result.found else { return };
            chosen = found;
        }

        let reaction = &self.registry.reactions[chosen.reaction as usize];
        let cells @ [_, b, _] = chosen.cells(a);
        change_cells(editor, reaction, cells, &mut self.change_rng.at(a));
        if reaction.explode > 0.0 {
            editor.blasts.push(Blast { centre: a, radius: reaction.explode });
        }
        if reaction.gas > 0.0 && editor.world.settings().has_pressure {
            editor.world.layers.pressure.release(a, reaction.gas);
        }
        if let Some(function) = reaction.on_react {
            let partner = b.unwrap_or(a) - a;
            editor.world.layers.events.push(Event::Reacted { at: a, partner, function });
        }
    }
}

/// Gives the cell in each role its product and its temperature, and marks it as used.
fn change_cells(editor: &mut Editor, reaction: &Reaction, cells: [Option<Pos>; ROLES], rng: &mut Rng) {
    let world = &mut *editor.world;

    // All products are drawn before any cell changes, as a `$field` may be another cell's. A role's own cell is asked
    // for the field first.
    let mut products = [None; ROLES];
    for role in 0..ROLES {
        if let Some(product) = &reaction.into[role] {
            let field_holders = cells[role].into_iter().chain(cells.into_iter().flatten());
            products[role] = draw_product(world, product, rng, field_holders);
        }
    }

    let has_no_products = reaction.into.iter().all(Option::is_none);
    for role in 0..ROLES {
        let Some(pos) = cells[role] else { continue };
        if world.id(pos) == EDGE {
            continue;
        }
        let product = products[role];
        // Air that only has to be there is not used up by one neighbour.
        if product.is_some() || world.id(pos) != EMPTY {
            editor.used.add(pos);
        }
        if let Some(material) = product {
            let before = world.id(pos);
            world.transform(pos, material);
            hiss_if_vaporised(world, pos, before);
        }
        let temperature = reaction.temperatures[role].unwrap_or(world.temperature(pos));
        let heat = if product.is_some() || has_no_products { reaction.heat } else { 0.0 };
        world.set_temperature(pos, temperature + heat);
    }
}
