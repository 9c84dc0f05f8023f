//! Moves the bodies that are awake by one tick, as rigid shapes. Their cells stay where they were, for now.
//!
//! Forces and contacts are found for each body and each pair in parallel. Then islands are gathered into *batches*,
//! and rapier solves each batch by itself. Which bodies share a batch does not depend on the number of threads.

mod constraints;
mod contacts;
mod dispatcher;
mod engine;
mod narrow_phase;
mod tunnelling;

pub use self::engine::SUBSTEPS;
use self::{contacts::Collision, engine::Batch};
use super::{
    forces::{self, Load},
    impacts::Impact,
    islands::{Islands, SLACK, swept_area},
    terrain::Terrain,
};
use crate::{geometry::Twist, workers::Workers, world::World, zones::Thrust};

/// Islands are added to a batch until it has this many bodies. A smaller one would cost more to set up than to solve.
const BATCH_BODIES: usize = 48;

/// A body that is to be moved, with all that acts on it.
struct Member {
    /// Its place in the world's list.
    index: usize,
    terrain: Terrain,
    load: Load,
    /// Its collisions with the terrain, and with the bodies that come after it in the list.
    collisions: Vec<Collision>,
    /// How far the solver has moved it.
    step: Twist,
    /// The velocity that the solver has left it with.
    velocity: Twist,
}

/// Gives the bodies of `islands` their new poses and velocities, and returns the hard impacts among them.
pub fn step(world: &mut World, islands: &Islands, thrusts: &[Thrust], workers: Workers) -> Vec<Impact> {
    let indices = islands.list.iter().flatten().copied();
    let mut members = workers.map(indices, |index| survey(world, islands, index, thrusts)).into_iter();
    let mut batches: Vec<Batch> = Vec::new();
    for island in &islands.list {
        if batches.last().is_none_or(|batch| batch.members.len() >= BATCH_BODIES) {
            batches.push(Batch::default());
        }
        let last = batches.len() - 1;
        batches[last].members.extend(members.by_ref().take(island.len()));
    }
    workers.for_each(&mut batches, |batch| {
        batch.solve(world);
        for member in &mut batch.members {
            tunnelling::hold_back(world, member);
        }
    });
    let mut impacts = Vec::new();
    for member in batches.iter().flat_map(|batch| &batch.members) {
        impacts.extend(member.collisions.iter().filter_map(|collision| collision.impact(world, member.index)));
    }
    for batch in batches {
        for (joint, load) in batch.joint_loads {
            world.layers.bodies.joints[joint].load = load;
        }
        for member in batch.members {
            let contacts = contacts::to_keep(world, member.index, &member.collisions);
            let body = &mut world.layers.bodies.list[member.index];
            body.contacts = contacts;
            body.state.pose = body.state.pose.moved(member.step);
            body.state.velocity = body.limited(member.velocity);
        }
    }
    impacts
}

/// Finds all that acts on the body with this index.
fn survey(world: &World, islands: &Islands, index: usize, thrusts: &[Thrust]) -> Member {
    let list = &world.layers.bodies.list;
    let body = &list[index];
    let neighbours = &islands.neighbours[index];
    // A neighbour may knock it toward a wall within this very tick.
    let closing_speed = |&other: &usize| (list[other].state.velocity.linear - body.state.velocity.linear).length();
    let slack = SLACK + world.settings().gravity.abs();
    let knock = neighbours.iter().map(closing_speed).fold(0.0, f32::max);
    let area = swept_area(body, slack + knock).around(body.layout.area).grown(1);
    let terrain = Terrain::survey(world, body, neighbours, area);
    let mut load = forces::load_on(world, body, &terrain, thrusts);
    let mut collisions = Vec::from_iter(contacts::with_terrain(world, body, &terrain, slack + knock, &mut load));
    let later_pairs = &islands.pairs[islands.pairs.partition_point(|pair| pair[0] < index)..];
    for &[_, other] in later_pairs.iter().take_while(|pair| pair[0] == index) {
        collisions.extend(contacts::with_body(world, body, other, slack));
    }
    contacts::warm_start(world, body, &mut collisions);
    Member { index, terrain, load, collisions, step: Twist::ZERO, velocity: Twist::ZERO }
}
