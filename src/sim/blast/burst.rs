//! The *burst* of a blast: all that it does within its radius, which it does at once.
//!
//! Its *strength* falls from 1 at its centre to nearly 0 at its rim. It *passes* a cell that is not solid or that
//! it breaks, unless that cell is unbreakable. It reaches a cell only from one that it has passed, and which is one
//! step nearer to the centre along either axis. So what it cannot break shelters what is behind.

use super::effects::{self, THROW_STREAM, UNBREAKABLE};
use crate::{
    registry::{EMPTY, Kind},
    world::{Pos, Purpose, Rng, World},
};

/// Whether a burst throws what is loose.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Throwing {
    Outward,
    /// It is part of a heap, whose shock will do the throwing. Hundreds of throws from all sides would add up to a jet.
    LeftToShock,
}

/// Heats, breaks and perhaps throws the cells within `radius` of `centre`.
pub fn burst(world: &mut World, centre: Pos, radius: f32, throwing: Throwing) {
    let blast_rng = world.rng(Purpose::Blast).at(centre);
    let reach = radius as i32;
    let mut passed = PassedCells::new(reach);
    for dy in outward(reach) {
        for dx in outward(reach) {
            let distance = ((dx * dx + dy * dy) as f32).sqrt();
            let is_centre = distance == 0.0;
            let is_reached = is_centre || (distance <= radius && passed.leads_to(dx, dy));
            if !is_reached {
                continue;
            }
            let pos = centre + [dx, dy];
            let cell_rng = blast_rng.at(pos);
            let strength = effects::blast_strength(distance, radius);
            let passes = strike(world, pos, strength, cell_rng);
            if passes || is_centre {
                passed.add(dx, dy);
            }
            if throwing == Throwing::Outward {
                let direction = [dx, dy].map(|offset| offset as f32 / distance.max(1.0));
                effects::throw(world, pos, direction, strength * radius, cell_rng.fork(THROW_STREAM));
            }
        }
    }
}

/// The offsets from `-reach` to `reach`, with each one after its neighbour toward 0: first 0, 1, 2 and so on, and then
/// −1, −2 and so on.
fn outward(reach: i32) -> impl Iterator<Item = i32> {
    (0..=reach).chain((-reach..0).rev())
}

/// The cells that one blast has passed, by their offset from its centre.
struct PassedCells {
    /// The greatest offset along either axis.
    reach: i32,
    /// The square around the centre, row by row.
    is_passed: Vec<bool>,
}

impl PassedCells {
    fn new(reach: i32) -> Self {
        let side = 2 * reach + 1;
        Self { reach, is_passed: vec![false; (side * side) as usize] }
    }

    fn index(&self, dx: i32, dy: i32) -> usize {
        let side = 2 * self.reach + 1;
        ((dy + self.reach) * side + dx + self.reach) as usize
    }

    fn add(&mut self, dx: i32, dy: i32) {
        let index = self.index(dx, dy);
        self.is_passed[index] = true;
    }

    /// Whether the blast has passed a cell that is one step nearer to the centre than this one.
    fn leads_to(&self, dx: i32, dy: i32) -> bool {
        self.is_passed[self.index(dx - dx.signum(), dy)] || self.is_passed[self.index(dx, dy - dy.signum())]
    }
}

/// Heats and perhaps breaks one cell. Returns whether the burst passes it.
fn strike(world: &mut World, pos: Pos, strength: f32, rng: Rng) -> bool {
    if world.id(pos) == EMPTY {
        return true;
    }
    let material = world.material(pos);
    if material.numbers.hardness >= UNBREAKABLE {
        return false;
    }
    let is_solid = material.kind == Kind::Solid;
    effects::heat(world, pos, strength);
    let has_broken = effects::try_to_break(world, pos, strength, rng);
    has_broken || !is_solid
}
