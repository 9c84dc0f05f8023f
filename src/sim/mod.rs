//! The native stages of a tick, and their schedule. They queue events for Lua, but call none.
//!
//! A *stage* is one kind of change to the whole world. It visits only the cells that are *awake* for it, and a cell
//! that *could* act must stay awake, whatever its random draws said. Awake cells come a *word* at a time: 64 cells of
//! one row, with a bit for each.
//!
//! | stage | what it does | how it uses threads |
//! |---|---|---|
//! | `motion` | moves cells | writes in parallel, to columns that cannot overlap |
//! | `edges` | removes what reaches an open edge | one thread |
//! | `levelling` | lets connected liquid find its level | only to find where to begin |
//! | `charge` | floods charge through conductors | one thread |
//! | `due_hooks` | lists the cells that Lua must visit | one thread |
//! | `convection` | lets hot liquid rise through cold | decides in parallel, and applies from one thread |
//! | `heat` | conducts heat | writes in parallel, to columns that cannot overlap |
//! | `rules` | applies pattern rules | decides in parallel, and applies from one thread in a fixed order |
//! | `chemistry` | changes cells in place | as `rules` does |
//! | `blast` | sets off the blasts of reactions, and moves shocks | one thread |
//!
//! `planning` and `definitions` hold what several stages share.

mod blast;
mod charge;
mod chemistry;
mod convection;
mod definitions;
mod due_hooks;
mod edges;
mod heat;
mod hooks;
mod levelling;
mod motion;
mod planning;
mod rules;

pub use self::{blast::explode, chemistry::ahead_of_fan, definitions::draw_product, hooks::Hooks};
use self::{chemistry::PossibleReactions, heat::HeatBuffers, levelling::LevellingBuffers, motion::MotionBuffers};
use crate::{
    workers::{ThreadPool, Workers},
    world::{Layer, Mask, World},
};

/// With fewer chunks awake than this, waking the threads costs more than it saves.
const CHUNKS_WORTH_SHARING: usize = 6;

/// What runs the native stages. It holds no state, so it can run any world.
#[derive(Default)]
pub struct Sim {
    /// These are made when they are first needed, and again for a world of another size.
    buffers: Option<StageBuffers>,
}

impl Sim {
    /// Runs the native stages once, and calls `finished` with the name of each as it ends.
    pub fn step(&mut self, world: &mut World, pool: &ThreadPool, finished: &mut dyn FnMut(&'static str)) {
        let awake_chunks = world.activity.count_awake_chunks();
        if awake_chunks == 0 && world.settings().sleep && world.layers.blasts.is_unused() {
            return;
        }
        let buffers = match &mut self.buffers {
            Some(buffers) if buffers.awake.layout() == world.chunks() => buffers,
            stale => stale.insert(StageBuffers::new(world)),
        };
        let is_worth_sharing = awake_chunks >= CHUNKS_WORTH_SHARING;
        pool.run(is_worth_sharing, |workers| run_stages(world, buffers, workers, finished));
    }
}

/// Memory that is kept between ticks only to save making it again. Nothing in it affects the outcome of a later tick.
struct StageBuffers {
    /// The cells that the running stage visits.
    awake: Mask,
    /// A second set of cells, which each stage clears and then uses as it likes.
    spare_mask: Mask,
    motion: MotionBuffers,
    levelling: LevellingBuffers,
    heat: HeatBuffers,
    possible_reactions: PossibleReactions,
}

impl StageBuffers {
    /// Makes the buffers for worlds of this one's size.
    fn new(world: &World) -> Self {
        Self {
            awake: world.mask(),
            spare_mask: world.mask(),
            motion: MotionBuffers::default(),
            levelling: LevellingBuffers::default(),
            heat: HeatBuffers::default(),
            possible_reactions: PossibleReactions::default(),
        }
    }
}

/// Runs the stages in their order.
fn run_stages(world: &mut World, buffers: &mut StageBuffers, workers: Workers, finished: &mut dyn FnMut(&'static str)) {
    let StageBuffers { awake, spare_mask, .. } = buffers;
    world.with_gaps_sealed(|world| {
        let held = world.layers.pressure.held.cells().filter(|&pos| levelling::can_be_held(world, pos)).collect();
        world.with_sealed(held, |world| motion::step(world, awake, &mut buffers.motion, workers));
        edges::step(world, awake);
        finished("motion");
        levelling::step(world, awake, spare_mask, &mut buffers.levelling, workers);
        finished("levelling");
    });
    charge::step(world, awake, spare_mask);
    finished("charge");
    due_hooks::step(world, awake);
    finished("script");
    convection::step(world, awake, spare_mask, workers);
    heat::step(world, awake, &mut buffers.heat, workers);
    finished("heat");
    rules::step(world, awake, spare_mask, workers);
    finished("rules");
    let blasts = chemistry::step(world, awake, spare_mask, &mut buffers.possible_reactions, workers);
    finished("chemistry");
    blast::step(world, blasts, spare_mask);
    finished("blast");
}
