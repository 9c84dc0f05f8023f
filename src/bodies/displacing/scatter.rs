//! Settles grains and gases, each in the nearest place that holds something which gives way more easily.

use std::collections::VecDeque;

use super::{Displacement, Piece, Start};
use crate::{
    geometry::Vec2,
    registry::EMPTY,
    world::{Pos, Purpose, SIDES, World, bodies::Matter},
};

/// A body that is slower than this, in cells a tick, throws nothing up.
const SLOWEST_SPLASH: f32 = 1.2;
/// What is thrown up goes at up to these shares of the body's speed: away from it, and upward.
const SPLASH_SHARES: [f32; 2] = [0.4, 0.6];
/// Nothing is thrown that settles farther than this from the body, in cells.
const SPLASH_REACH: i32 = 10;

impl Displacement<'_> {
    /// Floods out from `start`, takes up the waiting pieces of this kind that it meets, and puts them down as it finds
    /// room. It ends when nothing is `carried`, or when it can go no farther.
    pub(super) fn scatter(&mut self, world: &mut World, matter: Matter, start: Start, carried: &mut Vec<Piece>) {
        let mut frontier = VecDeque::from([start.pos]);
        self.buffers.searched.add(start.pos);
        while let Some(pos) = frontier.pop_front() {
            carried.extend(self.waiting[matter as usize].remove(&pos).unwrap_or_default());
            let has_room = world.id(pos) == EMPTY || world.matter_at(pos) < matter;
            if has_room && let Some(piece) = carried.pop() {
                self.put_down(world, Start { pos, ..start }, piece);
                if matter == Matter::Grain {
                    splash(world, start.body, pos);
                }
            }
            if carried.is_empty() {
                return;
            }
            for beside in SIDES.map(|[dx, dy]| pos + [dx, if world.down() < 0 { -dy } else { dy }]) {
                if world.matter_at(beside).is_loose() && !self.buffers.searched.contains(beside) {
                    self.buffers.searched.add(beside);
                    frontier.push_back(beside);
                }
            }
        }
    }
}

/// Throws up a cell that has just been put at `pos`, if it is in the open and the body at `index` is fast and near.
pub fn splash(world: &mut World, index: usize, pos: Pos) {
    let body = &world.layers.bodies.list[index];
    let speed = body.state.velocity.linear.length();
    let is_in_open = world.matter_at(pos + [0, -world.down()]) == Matter::Gas;
    // Inside a sinking bell the roof would catch the spray, and throw it again.
    let is_trapped = world.is_trapped_gas(pos + [0, -world.down()]);
    let is_under_bell = is_trapped && body.layout.area.contains(pos);
    if speed > SLOWEST_SPLASH && is_in_open && !is_under_bell && body.layout.area.grown(SPLASH_REACH).contains(pos) {
        let mut rng = world.rng(Purpose::Bodies).at(pos);
        let away = Vec2::new((pos.middle().x - body.state.pose.position.x).signum(), -world.down() as f32);
        let shares = Vec2::from(SPLASH_SHARES) * Vec2::new(rng.unit(), rng.unit()).midpoint(Vec2::splat(0.8));
        world.set_velocity(pos, (away * shares * speed).into());
    }
}
