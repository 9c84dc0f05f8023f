//! One tick, from start to end.

use super::{command::Command, timings::Timings};
use crate::{
    bodies::BodySim,
    platform::clock::Instant,
    pressure,
    script::player::{Hands, ToolUse},
    sim::{Hooks, Sim},
    workers::ThreadPool,
    world::{Cues, Mask, World},
    zones,
};

/// All that reaches a tick from outside. The same world, mods and input give the same next world.
#[derive(Clone, Debug, Default)]
pub struct Input {
    /// What the tool that the player holds down does in this tick.
    pub commands: Vec<Command>,
    /// Whether the player is in the middle of a stroke with a solid, which must not start to fall yet.
    pub is_drawing_solid: bool,
    /// The controls that are down, and where the pointer is.
    pub hands: Hands,
    /// What the mod's tool that the player holds down does in this tick.
    pub tool_use: Option<ToolUse>,
}

impl Input {
    /// Whether the player is changing the world with a tool.
    pub fn edits(&self) -> bool {
        !self.commands.is_empty() || self.tool_use.is_some()
    }
}

/// What runs ticks. It holds threads and buffers, and no state, so it can run any world.
pub struct Pipeline {
    pub pool: ThreadPool,
    pub timings: Timings,
    sim: Sim,
    bodies: BodySim,
    /// Room for the cells that are awake for zones.
    awake_for_zones: Mask,
}

impl Pipeline {
    pub fn new(pool: ThreadPool) -> Self {
        Self {
            pool,
            timings: Timings::default(),
            sim: Sim::default(),
            bodies: BodySim::default(),
            awake_for_zones: Mask::default(),
        }
    }

    /// Advances a world by one tick, and returns what happened in it that is worth showing.
    pub fn step(&mut self, world: &mut World, input: &Input, hooks: &mut dyn Hooks) -> Cues {
        for command in &input.commands {
            // A command that is refused changes nothing, and a held tool simply tries again.
            _ = command.apply(world, hooks);
        }

        let timings = &mut self.timings;
        timings.ticks += 1;
        // Painting shares the same threads between ticks.
        self.pool.take_shared_time();
        let mut stage_start = Instant::now();
        let mut finished = |stage: &'static str| {
            let now = Instant::now();
            timings.book(stage, now - stage_start);
            stage_start = now;
        };
        hooks.deliver_events(world);
        finished("script");
        pressure::catch_up(world, &self.pool);
        finished("pressure");
        self.bodies.prepare(world, input.is_drawing_solid, &self.pool);
        finished("bodies");
        let thrusts = zones::step(world, &mut self.awake_for_zones, &self.pool, &mut finished);
        self.bodies.advance(world, &thrusts, &self.pool);
        finished("bodies");
        self.sim.step(world, &self.pool, &mut finished);
        pressure::step(world, &self.pool);
        finished("pressure");
        hooks.run_hooks(world);
        world.end_tick();
        finished("script");
        timings.shared += self.pool.take_shared_time();
        world.take_cues()
    }
}
