//! Where the liquid of one *lane* goes in a round. A lane is one cell wide, and leads through a neck. Its *mouth* is its
//! first cell past the neck, or past the bend that follows it. Up to there the liquid fills it, and from there on it is thrown.

use super::{
    necks::{across, is_in_bend, neck_at},
    pairing::TICKS_PER_ROUND,
    region::Region,
};
use crate::{
    geometry::Vec2,
    limits,
    world::{Pos, Rng, bodies::Matter},
};

/// Under less than this many cells of head, liquid is left to run through a neck by itself.
pub const LEAST_JET_HEAD: f32 = 3.0;
/// The share of Torricelli's speed that a jet has, and the share of its hole that it fills. Both are near a sharp hole's.
const SPEED_COEFFICIENT: f32 = 0.98;
const CONTRACTION: f32 = 0.62;
/// An upward jet fans out by between these speeds, in cells a tick, so that it does not fall back on itself.
const FANNING: [f32; 2] = [0.1, 0.4];
/// An upward jet has only this share of its head. Flight is rounded at random, and no drop may end above its source.
const UPWARD_HEAD_SHARE: f32 = 0.95;
/// An upward jet breaks through no more than this many cells of its own liquid.
const THICKEST_COVER: i32 = 24;
/// The key that forks a lane's random stream from that of an opening in the same place.
const LANE_STREAM: u64 = 1;

/// The places along one lane that liquid can go to. Velocities are in cells a tick.
#[derive(Default)]
pub struct Lane {
    /// The places before the mouth. Some may have the same liquid already, falling by itself, which is to be stopped.
    pub filled: Vec<Pos>,
    pub mouth: Option<Pos>,
    pub thrown: Vec<(Pos, [f32; 2])>,
    /// Whether it has any room, whatever its random draws said.
    pub could_flow: bool,
}

impl Lane {
    /// Follows the lane that leads from `cell` toward `step`, under so many cells of `head`.
    pub fn plan(region: &Region, cell: Pos, step: [i32; 2], head: f32, tick_rng: Rng) -> Self {
        let world = region.world;
        let gravity = world.settings().gravity.abs();
        let top_speed = (limits::SPEED - 1) as f32;
        let mut speed = (SPEED_COEFFICIENT * (2.0 * gravity * head).sqrt() * region.fluidity()).min(top_speed);
        let is_upward = step[1] == -region.dy;
        let mut rng = tick_rng.at(cell + step).fork(LANE_STREAM);
        let mut cells_left = (speed * TICKS_PER_ROUND as f32 + rng.unit()).max(1.0) as i32;
        let mut lane = Self::default();
        let mut fanning = Vec2::ZERO;
        let mut cover = 0;
        let mut to = cell;
        while cells_left > 0 && world.matter_at(to + step).is_loose() {
            to = to + step;
            if lane.mouth.is_none() && neck_at(world, to, step).is_none() && !is_in_bend(world, to, step) {
                if is_upward {
                    let last = to + [0, region.dy];
                    let depth = depth_over(region, last, step);
                    if depth > 0 && head < depth as f32 + LEAST_JET_HEAD {
                        break;
                    }
                    speed *= (UPWARD_HEAD_SHARE - depth as f32 / head).max(0.0).sqrt();
                    fanning = outward(region, last, step, &mut rng);
                }
                lane.mouth = Some(to);
            }
            let fall = lane.mouth.map_or(0, |mouth| region.depth(to) - region.depth(mouth));
            let along = (speed * speed + 2.0 * gravity * fall as f32).max(0.0).sqrt();
            let aside = FANNING[0] + (FANNING[1] - FANNING[0]) * rng.unit();
            let velocity = Vec2::from(step.map(|component| component as f32)) * along + fanning * aside;

            let found = world.cell(to);
            let is_own = found.material == region.material;
            if is_own && is_upward && lane.mouth.is_some() && cover < THICKEST_COVER {
                cover += 1;
                continue;
            }
            cells_left -= 1;
            if world.matter_at(to) == Matter::Gas {
                lane.could_flow = true;
                if lane.mouth.is_none() {
                    lane.filled.push(to);
                } else if rng.chance(CONTRACTION) {
                    lane.thrown.push((to, velocity.into()));
                }
            } else if !is_own || region.includes(found) {
                break;
            } else if lane.mouth.is_none() {
                lane.filled.push(to);
            }
        }
        lane
    }
}

/// How deep the liquid stands beside a mouth whose neck ends at `last`, in cells. Its weight takes that much of the head.
fn depth_over(region: &Region, last: Pos, step: [i32; 2]) -> usize {
    let neck = neck_at(region.world, last, step).unwrap_or(0..=0);
    let depth_at = |dx: i32| {
        let column = (1..=THICKEST_COVER).map(|height| last + [dx, height * step[1]]);
        column.take_while(|&pos| region.world.id(pos) == region.material).count()
    };
    depth_at(neck.start() - 2).max(depth_at(neck.end() + 2))
}

/// The unit vector across a neck from its middle toward `pos`. In the very middle it is either way.
fn outward(region: &Region, pos: Pos, step: [i32; 2], rng: &mut Rng) -> Vec2 {
    let off_centre = neck_at(region.world, pos, step).map_or(0, |neck| -(neck.start() + neck.end()));
    let is_forward = off_centre > 0 || (off_centre == 0 && rng.chance(0.5));
    Vec2::from(across(step).map(|component| component as f32)) * if is_forward { 1.0 } else { -1.0 }
}
