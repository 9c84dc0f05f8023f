//! Everything by which a cell changes in place: reactions, changes of phase, fire, lifetimes, emitters, fans and dyes.
//!
//! # Decide, then apply
//!
//! Most of the work is finding out that nothing happens to a cell, and that only reads. The few changes are hard to
//! make in parallel: they write to neighbours, to the census, to the extras and to the queue of events. So the stage
//! has two halves.
//!
//! ```text
//!   decide: in parallel, reading only        apply: on one thread
//!
//!   chunk 0 ──▶ plans ─┐
//!   chunk 1 ──▶ plans ─┼──▶ one list, in ──▶ for each plan:
//!   chunk 2 ──▶ plans ─┘    chunk order,       does it still hold? ──no──▶ drop it
//!                           or its reverse     make the change
//!                                              mark its cells as used
//! ```
//!
//! A *plan* is a note of one thing that one cell will do. All plans are made from the world as it stood when the stage
//! began, with random numbers that are hashed from positions. So they are the same on any number of threads, and a
//! change cannot run along a row within one tick.
//!
//! Plans are made apart, so two may want the same cell. The first in the list wins, and the list is reversed in half of
//! all ticks so that no side is favoured. A later plan finds out that it has lost in one of three ways:
//!
//! - Its own cell is no longer of the material that it was made for. The plan is dropped.
//! - It is a reaction, and one of its cells is *used*: it has reacted or been made in this tick. If that is the cell
//!   itself, the plan is dropped. If it is a partner, the cell looks again among the partners that are left.
//! - The neighbour into which it would emit, or throw a flame, is no longer empty. Nothing is put there.
//!
//! So one drop of acid between two grains eats one of them, and not both.
//!
//! The commonest plan of all can conflict with none, and [`holding`] applies those in parallel before the rest.
//!
//! # Layers
//!
//! A file uses only files that come before it in this table.
//!
//! | layer | files |
//! |---|---|
//! | 1. What the kinds of change share | `possible_reactions`, `editor`, `thresholds`, `screening` |
//! | 2. The kinds of change, each with both its halves, and what passes between those | `reaction`, `phase`, `fire`, `fan`, `stain`, `plan` |
//! | 3. The two halves | `decide`, `holding`, `apply` |

mod apply;
mod decide;
mod editor;
mod fan;
mod fire;
mod holding;
mod phase;
mod plan;
mod possible_reactions;
mod reaction;
mod screening;
mod stain;
mod thresholds;

use self::decide::Planner;
pub use self::{fan::ahead_of_fan, possible_reactions::PossibleReactions};
use super::{blast::Blast, planning};
use crate::{
    simd::with_simd,
    workers::Workers,
    world::{Mask, Stage, World},
};

/// Runs chemistry for one tick, and returns the blasts that reactions have set off. `awake` and `used` are buffers,
/// whose contents do not matter.
pub fn step(
    world: &mut World,
    awake: &mut Mask,
    used: &mut Mask,
    possible: &mut PossibleReactions,
    workers: Workers,
) -> Vec<Blast> {
    world.activity.take(Stage::Chemistry, awake);
    possible.update(world);
    let planner = Planner::new(world, possible);
    let mut plans = planning::make_plans(
        world,
        Stage::Chemistry,
        awake,
        workers,
        #[inline(always)]
        |world, start, word, plans| with_simd!(simd => planner.plan_word(simd, world, start, word, plans)),
    );
    holding::apply_holds(world, &mut plans, workers);
    apply::apply_plans(world, &plans, possible, used)
}
