//! The applying half of chemistry. It runs on one thread, and takes in their order the plans that `holding` has left.

use super::{
    editor::Editor,
    fan, fire, phase,
    plan::{Action, Plan},
    possible_reactions::PossibleReactions,
    reaction::Reactor,
    stain,
};
use crate::{
    registry::EMPTY,
    sim::blast::Blast,
    world::{Mask, Purpose, World, columns},
};

/// How many plans ahead a cell is fetched into the cache.
const CELL_LOOKAHEAD: usize = 15;
/// How many plans ahead its extra is fetched. That reads the cell, which must have had time to arrive.
const EXTRA_LOOKAHEAD: usize = 8;
/// The key that forks a cell's random stream for what its fire produces, apart from its other changes.
const FIRE_STREAM: u64 = 1;

/// Applies those of `plans` that still hold in their turn, and returns the blasts that reactions have set off. `used`
/// is a buffer, whose contents do not matter.
pub fn apply_plans(
    world: &mut World,
    plans: &[Vec<Plan>],
    possible: &PossibleReactions,
    used: &mut Mask,
) -> Vec<Blast> {
    let registry = world.registry().clone();
    let change_rng = world.rng(Purpose::Change);
    let reactor = Reactor { registry: &registry, possible, search_rng: world.rng(Purpose::Reaction), change_rng };
    used.clear();
    let mut editor = Editor { world, used, blasts: Vec::new() };

    let mut far_plans = plans.iter().flatten().skip(CELL_LOOKAHEAD);
    let mut near_plans = plans.iter().flatten().skip(EXTRA_LOOKAHEAD);
    for &Plan { at, material, action } in plans.iter().flatten() {
        // Other threads had these cells last, and fetching each in its turn would take longer than the plan.
        if let (Some(far_plan), Some(near_plan)) = (far_plans.next(), near_plans.next()) {
            columns::prefetch_cell(editor.world, far_plan.at);
            columns::prefetch_extra(editor.world, near_plan.at);
        }
        if editor.world.id(at) != material {
            continue;
        }
        let material = &registry[material];
        match action {
            Action::ChangePhase(thresholds) => {
                phase::apply(&mut editor, at, material, thresholds, &mut change_rng.at(at))
            }
            Action::Hold { .. } => unreachable!("`holding` has taken these out"),
            Action::Burn(fire_action) => {
                fire::apply(&mut editor, at, material, fire_action, &mut change_rng.at(at).fork(FIRE_STREAM));
            }
            Action::React(planned) => reactor.apply(&mut editor, at, planned),
            Action::Blow => fan::blow(editor.world, at, material, &mut change_rng.at(at)),
            Action::Stain { side } => stain::apply(editor.world, at, at + side),
            Action::Expire => {
                if let Some(lifetime) = &material.lifetime {
                    editor.produce(at, &lifetime.into, at, &mut change_rng.at(at));
                }
            }
            Action::Emit { side } => {
                let outlet = at + side;
                if let Some(emit) = &material.emit
                    && editor.world.id(outlet) == EMPTY
                {
                    editor.produce(outlet, &emit.material, at, &mut change_rng.at(outlet));
                }
            }
        }
    }
    editor.blasts
}
