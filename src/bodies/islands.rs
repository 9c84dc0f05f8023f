//! Finds which bodies could touch in this tick.
//!
//! An *island* is a set of bodies that are linked by joints, or by being near one another. It wakes and sleeps as one,
//! and can be solved apart from all the others.

use rustc_hash::FxHashSet;

use crate::{
    geometry::Vec2,
    world::{
        Pos, World,
        bodies::{Bodies, Body},
        shapes::Rect,
    },
};

/// How much farther than its velocity says a body is taken to reach in a tick, in cells. It allows for the forces.
pub const SLACK: f32 = 0.3;

/// The bodies that are awake. All are named by their places in the world's list.
pub struct Islands {
    pub list: Vec<Vec<usize>>,
    /// The pairs that could collide, each with its lesser index first, in ascending order.
    pub pairs: Vec<[usize; 2]>,
    /// For each body, those that are near it or joined to it.
    pub neighbours: Vec<Vec<usize>>,
}

impl Islands {
    /// Groups the bodies, and wakes every one that is in an island with one that is awake.
    pub fn wake_and_group(world: &mut World) -> Self {
        let slack = SLACK + world.settings().gravity.abs();
        let bodies = &mut world.layers.bodies;
        let areas: Vec<Rect> = bodies.list.iter().map(|body| swept_area(body, slack)).collect();
        let mut pairs = overlapping_pairs(&areas);
        let joined = joined_pairs(bodies);
        let mut neighbours = vec![Vec::new(); areas.len()];
        for &[first, second] in pairs.iter().chain(&joined) {
            neighbours[first].push(second);
            neighbours[second].push(first);
        }
        let mut is_grouped = vec![false; areas.len()];
        let mut list = Vec::new();
        for first in 0..areas.len() {
            if is_grouped[first] || bodies.list[first].is_asleep() {
                continue;
            }
            let island = gather_island(first, &neighbours, &mut is_grouped);
            for &index in &island {
                if bodies.list[index].is_asleep() {
                    bodies.list[index].wake();
                }
            }
            list.push(island);
        }
        let joined: FxHashSet<[usize; 2]> = joined.into_iter().collect();
        pairs.retain(|pair| is_grouped[pair[0]] && !joined.contains(pair));
        Self { list, pairs, neighbours }
    }

    pub fn count_bodies(&self) -> usize {
        self.list.iter().map(Vec::len).sum()
    }
}

/// The cells that a body could reach in this tick if it kept its velocity, and `slack` more on every side.
pub fn swept_area(body: &Body, slack: f32) -> Rect {
    let frame = body.frame();
    let velocity = body.state.velocity;
    let middle = frame.point_to_world(body.shape.area.middle());
    let half_size = body.shape.area.half_size();
    let turned =
        frame.direction_to_world(Vec2::X * half_size.x).abs() + frame.direction_to_world(Vec2::Y * half_size.y).abs();
    let swing = velocity.angular.abs() * body.radius;
    let low = (middle - turned - swing).max(frame.position - body.radius) + velocity.linear.min(Vec2::ZERO);
    let high = (middle + turned + swing).min(frame.position + body.radius) + velocity.linear.max(Vec2::ZERO);
    Rect::between(Pos::containing(low - slack), Pos::containing(high + slack))
}

/// Sweeps across the areas from left to right, and lists those that overlap.
fn overlapping_pairs(areas: &[Rect]) -> Vec<[usize; 2]> {
    let mut by_left: Vec<(Rect, usize)> = areas.iter().copied().zip(0..).collect();
    by_left.sort_unstable_by_key(|(area, _)| area.left);
    let mut pairs = Vec::new();
    for (rank, &(area, first)) in by_left.iter().enumerate() {
        for &(other, second) in by_left[rank + 1..].iter().take_while(|(other, _)| other.left < area.right) {
            if other.top < area.bottom && area.top < other.bottom {
                pairs.push([first.min(second), first.max(second)]);
            }
        }
    }
    pairs.sort_unstable();
    pairs
}

fn joined_pairs(bodies: &Bodies) -> Vec<[usize; 2]> {
    let mut pairs = Vec::new();
    for joint in &bodies.joints {
        if let [Some(first), Some(second)] = joint.ends.map(|end| bodies.index_of(end.body()?)) {
            pairs.push([first.min(second), first.max(second)]);
        }
    }
    pairs
}

/// Lists in ascending order the bodies that can be reached from `first`, and marks them as grouped.
fn gather_island(first: usize, neighbours: &[Vec<usize>], is_grouped: &mut [bool]) -> Vec<usize> {
    let mut island = vec![first];
    is_grouped[first] = true;
    let mut next = 0;
    while let Some(&index) = island.get(next) {
        for &neighbour in &neighbours[index] {
            if !std::mem::replace(&mut is_grouped[neighbour], true) {
                island.push(neighbour);
            }
        }
        next += 1;
    }
    island.sort_unstable();
    island
}
