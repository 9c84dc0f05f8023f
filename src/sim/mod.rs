//! The native stages of a tick, and their schedule. They queue events for Lua, but call none.
//!
//! Motion and heat write in parallel, to regions that cannot overlap. Rules and chemistry decide in
//! parallel, reading only, and then apply their few changes from one thread in a fixed order.

mod blast;
mod charge;
mod chemistry;

mod due;
mod edges;
mod fan;
mod fire;
mod heat;
mod hooks;
mod levelling;
mod motion;
mod phase;
mod plan;
mod possible_reactions;
mod reaction;
mod rules;

pub use self::{blast::explode, fan::ahead as ahead_of_fan, hooks::Hooks};
use crate::{
    workers::{ThreadPool, Workers},
    world::{Mask, World},
};

/// With fewer chunks awake than this, waking the threads costs more than it saves.
const CHUNKS_WORTH_SHARING: usize = 6;

#[derive(Default)]
pub struct Sim {
    scratch: Option<Scratch>,
}

/// Buffers that are kept between ticks only to save allocating them. None holds state.
struct Scratch {
    size: [i32; 2],
    awake: Mask,
    marks: Mask,
    motion: motion::Scratch,
    levelling: levelling::Scratch,
    heat: heat::Scratch,
    possible: possible_reactions::PossibleReactions,
}

impl Sim {
    /// Runs the native stages once, calling `finished` with the name of each as it ends.
    pub fn step(&mut self, world: &mut World, pool: &ThreadPool, finished: &mut dyn FnMut(&'static str)) {
        let awake_chunks = world.activity.count_awake_chunks();
        if awake_chunks == 0 && world.settings().sleep {
            return;
        }
        let size = [world.settings().width, world.settings().height];
        self.scratch.take_if(|scratch| scratch.size != size);
        let scratch = self.scratch.get_or_insert_with(|| Scratch {
            size,
            awake: world.mask(),
            marks: world.mask(),
            motion: Default::default(),
            levelling: Default::default(),
            heat: Default::default(),
            possible: Default::default(),
        });
        pool.run(awake_chunks >= CHUNKS_WORTH_SHARING, |workers| run_stages(world, scratch, workers, finished));
    }
}

fn run_stages(world: &mut World, scratch: &mut Scratch, workers: Workers, finished: &mut dyn FnMut(&'static str)) {
    let Scratch { awake, marks, .. } = scratch;
    motion::step(world, awake, &mut scratch.motion, workers);
    edges::step(world);
    finished("motion");
    levelling::step(world, awake, marks, &mut scratch.levelling, workers);
    finished("levelling");
    due::step(world, awake);
    finished("script");
    charge::step(world, awake, marks);
    finished("charge");
    heat::step(world, awake, &mut scratch.heat, workers);
    finished("heat");
    rules::step(world, awake, marks, workers);
    finished("rules");
    let blasts = chemistry::step(world, awake, marks, &mut scratch.possible, workers);
    finished("chemistry");
    blast::step(world, blasts, marks);
    finished("blast");
}
