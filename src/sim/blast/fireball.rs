//! Spreads the hot gas of a heap into a ball. It would otherwise keep the shape that the heap had.

use super::rays;
use crate::{
    registry::Kind,
    world::{Mask, Pos, Purpose, Rng, World, shapes},
};

/// The radius of the ball, as a share of the blast's.
const BALL_SHARE: f32 = 0.65;
/// Gas that is cooler than this, in °C, is taken to be no part of the blast.
const LEAST_TEMPERATURE: f32 = 200.0;
/// How many places are drawn for a cell, in search of one that is in the ball and not in the ground.
const TRIES: usize = 8;
/// The speed at which gas goes on outward, in cells a tick, for each cell that it is from the centre.
const SWELLING: f32 = 0.03;
/// The most steps that all the cells of one ball take together, roughly. In a larger ball only a share of the cells are
/// moved, which is enough to blur the heap's shape.
const MOST_STEPS: f32 = 2e6;
/// The key that forks the random stream for the ball, apart from those of the rays and the crater.
const BALL_STREAM: u64 = 2;

/// Moves each cell of hot gas near `centre` toward a random place in the ball, as far as there is only gas on the way.
/// `spare` is a buffer, whose contents do not matter.
pub fn spread_gas(world: &mut World, centre: Pos, radius: f32, spare: &mut Mask) {
    let ball_radius = BALL_SHARE * radius;
    let ball_rng = world.rng(Purpose::Shock).fork(BALL_STREAM);
    let cells = rays::loose_cells(world, centre, radius, |_| true, spare);
    let moving_share = MOST_STEPS / (cells.len() as f32 * radius);
    for from in cells {
        let mut rng = ball_rng.at(from);
        let is_left_out = moving_share < 1.0 && !rng.chance(moving_share);
        if is_left_out || !is_open(world, from) || world.temperature(from) < LEAST_TEMPERATURE {
            continue;
        }
        let Some(target) = draw_place(world, centre, ball_radius, &mut rng) else { continue };
        let mut to = from;
        for step in shapes::side_steps(target - from, rng.chance(0.5)) {
            if !is_open(world, to + step) {
                break;
            }
            to = to + step;
        }
        world.swap(from, to);
        world.set_velocity(to, (to - centre).map(|offset| offset as f32 * SWELLING));
    }
}

/// Draws an open cell in the ball, if one turns up.
fn draw_place(world: &World, centre: Pos, ball_radius: f32, rng: &mut Rng) -> Option<Pos> {
    for _ in 0..TRIES {
        let offset = [rng.unit(), rng.unit()].map(|share| ((2.0 * share - 1.0) * ball_radius).round() as i32);
        if rays::length(offset) <= ball_radius && is_open(world, centre + offset) {
            return Some(centre + offset);
        }
    }
    None
}

/// Whether a cell is air, or a gas that a blast can pass.
#[inline(always)]
fn is_open(world: &World, pos: Pos) -> bool {
    world.material(pos).kind == Kind::Gas && !rays::stops_rays(world, pos)
}
