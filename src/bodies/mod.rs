//! Solids that fall, topple, float and drive. [`world::bodies`](crate::world::bodies) keeps them, and defines *body*,
//! *crumb*, *fixed* and *pinned*. This module makes them move, and never makes or loses a cell.
//!
//! A tick has two halves, between which the zones run, since an SPH zone moves its liquid and its bodies together.
//!
//! ```text
//! prepare   weighing    reads back what other stages did to the cells; `splitting` parts what is no longer joined
//!           support     finds the fixed pieces that nothing holds up; `loosening` makes bodies or crumbs of them
//!           crumbs      fall
//!           sleep       wakes the bodies whose surroundings have changed; `blasts` and `joints` wake others
//!
//! advance   islands     groups the bodies that could touch in this tick
//!           forces      of liquids and grains
//!           solving     finds contacts, and has rapier move each island
//!           moving      takes the cells to their new places; `displacing` finds room for what was in the way
//!           impacts     break things, and call hooks
//! ```
//!
//! rapier keeps nothing from one tick to the next. It is set up afresh from the world's own state each time, so a world
//! that has been saved and loaded goes on exactly as an unbroken one. For the same reason nothing here may depend on
//! which cells are awake: those only say where it is worth looking for a change.

mod blasts;
mod crumbs;
mod displacing;
mod forces;
mod impacts;
mod islands;
mod joints;
mod loosening;
mod moving;
mod sleep;
mod solving;
mod splitting;
mod support;
mod terrain;
mod tools;
mod weighing;

use std::sync::Arc;

pub use self::{
    forces::gas::leak_chinks,
    joints::{JointSpec, change_joint, check_motor, join, motor_force},
    loosening::{freeze, loosen},
    moving::jump,
    splitting::break_off,
    tools::{Selection, freeze_selection, grip_near, join_by_hand, loosen_selection},
};
use self::{islands::Islands, moving::MovingBuffers, support::SupportBuffers};
use crate::{
    workers::{ThreadPool, Workers},
    world::{Mask, Stage, World, cells_of},
    zones::{self, Thrust},
};

/// With fewer bodies awake than this, waking the threads costs more than it saves.
const BODIES_WORTH_SHARING: usize = 24;

/// Likewise, with fewer chunks awake than this.
const CHUNKS_WORTH_SHARING: usize = 12;

/// What moves bodies. It holds buffers and no state, so it can run any world.
#[derive(Default)]
pub struct BodySim {
    /// The cells around which something may have changed.
    awake: Mask,
    support: SupportBuffers,
    moving: MovingBuffers,
}

impl BodySim {
    /// Brings bodies up to date with their cells and their surroundings. While the player `is_drawing` a solid,
    /// nothing loses its support, so that the stroke falls as one piece.
    pub fn prepare(&mut self, world: &mut World, is_drawing: bool, pool: &ThreadPool) {
        let bodies = &world.layers.bodies;
        let is_needed = world.settings().has_collapse
            || !(bodies.list.is_empty() && bodies.joints.is_empty() && bodies.blasts.is_empty())
            || !(bodies.crumbs.is_empty() && bodies.pinned.is_empty() && bodies.fixed.is_empty());
        world.activity.set_has_bodies(is_needed);
        if !is_needed {
            return;
        }
        if self.awake.layout() != world.chunks() {
            self.awake = world.mask();
        }
        let awake = &mut self.awake;
        world.activity.take(Stage::Bodies, awake);
        weighing::read_back(world, awake, pool);
        awake.add_all(world.activity.peek(Stage::Bodies));
        pool.run(awake.live_chunks().count() >= CHUNKS_WORTH_SHARING, |workers| {
            forget_lost_cells(world, awake, workers);
            if !world.settings().has_collapse {
                support::forget(world);
            } else if is_drawing {
                world.activity.next(Stage::Bodies).add_all(awake);
            } else {
                support::step(world, awake, &mut self.support, workers);
            }
            blasts::throw(world);
            awake.add_all(world.activity.peek(Stage::Bodies));
            crumbs::step(world, awake, workers);
        });
        awake.add_all(world.activity.peek(Stage::Bodies));
        joints::step(world);
        sleep::wake_disturbed(world, awake);
    }

    /// Moves the bodies that are awake. `thrusts` are what SPH zones have done to them in this tick.
    pub fn advance(&mut self, world: &mut World, thrusts: &[Thrust], pool: &ThreadPool) {
        forces::take_thrusts(world, thrusts);
        if world.layers.bodies.list.iter().all(|body| body.is_asleep()) {
            world.layers.bodies.hand = None;
            return;
        }
        let islands = Islands::wake_and_group(world);
        let mut impacts = Vec::new();
        world.with_gaps_sealed(|world| {
            pool.run(islands.count_bodies() >= BODIES_WORTH_SHARING, |workers| {
                impacts = solving::step(world, &islands, thrusts, workers);
            });
        });
        zones::follow_bodies(world);
        moving::step(world, &islands, &mut self.moving);
        sleep::lull(world, &islands, thrusts);
        impacts::apply(world, &impacts);
        moving::remove_departed(world);
        world.layers.bodies.hand = None;
    }
}

/// Unmarks the crumbs and the pinned places among `awake` that no longer hold a solid of their kind.
fn forget_lost_cells(world: &mut World, awake: &Mask, workers: Workers) {
    let bodies = &world.layers.bodies;
    if bodies.crumbs.is_empty() && bodies.pinned.is_empty() {
        return;
    }
    let lost = workers.map(awake.live_chunks_by_column().into_iter(), |chunk| {
        let marked = awake
            .words_in(chunk)
            .flat_map(|(start, word)| cells_of(start, word & (bodies.crumbs.word(start) | bodies.pinned.word(start))));
        marked.filter(|&pos| !weighing::can_be_in_body(world.material(pos))).collect::<Vec<_>>()
    });
    for pos in lost.into_iter().flatten() {
        Arc::make_mut(&mut world.layers.bodies.crumbs).remove(pos);
        Arc::make_mut(&mut world.layers.bodies.pinned).remove(pos);
    }
}
