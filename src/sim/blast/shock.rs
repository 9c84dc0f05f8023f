//! Shocks. The *front* of a shock is a circle that grows at a steady speed, and each ray keeps up with it until it is
//! stopped by a solid that it cannot break, or muffled by powder.
//!
//! ```text
//! strength
//!    1 ┤▔▔▔╲        a heap's shock is as strong within its radius as one blast of that radius
//!      │    ╲
//! 0.15 ┤╌╌╌╌╌╲▁▁▁
//!    0 ┼──────┬──▔▔▔▔▔────┬─▶ distance
//!           radius      reach
//! ```

use super::{
    crater::{self, Bowl},
    effects::{self, THROW_STREAM, UNBREAKABLE},
    rays,
};
use crate::{
    limits,
    registry::{EMPTY, Kind},
    world::{Cue, Mask, Pos, Purpose, Ray, Rng, Shock, World},
};

/// A blast of up to this radius, in cells, sends out no shock.
const SILENT_RADIUS: f32 = 12.0;
/// A blast of at least this radius, in cells, has a fireball and digs a bowl.
pub const LARGE_RADIUS: f32 = 20.0;
/// How many cells a shock goes beyond the radius, for each cell by which that is more than [`SILENT_RADIUS`].
const REACH_PER_CELL: f32 = 2.0;
/// How fast the front travels, in cells a tick.
const SPEED: f32 = 8.0;
/// The strength at the radius, on the scale of `hardness`.
const STRENGTH_AT_RADIUS: f32 = 0.15;
/// The share of its strength that a ray keeps through each cell of powder outside the bowl.
const KEPT_THROUGH_POWDER: f32 = 0.85;
/// A ray that has less than this share of its strength left has ended.
const LEAST_SHARE: f32 = 0.05;
/// How many cells deep into matter a heap's shock heats.
const HEATED_DEPTH: u8 = 3;
/// The sine of the steepest angle below the horizon at which a heap's shock throws. What lies lower is the crater's.
const STEEPEST_THROW: f32 = 0.2;

/// Sends out the shock of a blast, if it is large enough to have one and is in the world.
pub fn launch(world: &mut World, centre: Pos, radius: f32, is_from_heap: bool) {
    if radius <= SILENT_RADIUS || !world.bounds().contains(centre) {
        return;
    }
    if radius >= LARGE_RADIUS {
        world.cue(Cue::Fireball { at: centre, radius });
    }
    let shocks = &mut world.layers.blasts.shocks;
    shocks.push(Shock { centre, radius, is_from_heap, age: 0, rays: rays::fan(reach(radius)) });
    if shocks.len() > limits::SHOCKS {
        // Those that have nothing left to do but dig go first.
        let worth = |shock: &Shock| if shock.rays.is_empty() { 0.0 } else { shock.radius };
        shocks.sort_by(|a, b| worth(b).total_cmp(&worth(a)));
        shocks.pop();
    }
}

/// Moves every shock on by a tick. `spare` is a buffer, whose contents do not matter.
pub fn step(world: &mut World, spare: &mut Mask) {
    for mut shock in std::mem::take(&mut world.layers.blasts.shocks) {
        shock.age = shock.age.saturating_add(1);
        spare.clear();
        let front = Front::of(&shock, world);
        front.advance_all(world, &mut shock.rays, spare);

        let is_digging = shock.radius >= LARGE_RADIUS && crater::is_digging(world, &shock);
        if is_digging {
            crater::dig(world, &shock, front.distance, spare);
        }
        if is_digging || !shock.rays.is_empty() {
            world.layers.blasts.shocks.push(shock);
        }
    }
}

/// How far the shock of a blast of this radius travels, in cells.
fn reach(radius: f32) -> f32 {
    radius + REACH_PER_CELL * (radius - SILENT_RADIUS).max(0.0)
}

/// What all the rays of a shock share in one tick.
struct Front {
    centre: Pos,
    radius: f32,
    is_from_heap: bool,
    /// How far from the centre it gets in this tick, in cells.
    distance: f32,
    bowl: Bowl,
    rng: Rng,
}

impl Front {
    fn of(shock: &Shock, world: &World) -> Self {
        Self {
            centre: shock.centre,
            radius: shock.radius,
            is_from_heap: shock.is_from_heap,
            distance: (SPEED * f32::from(shock.age)).min(reach(shock.radius)),
            bowl: Bowl::new(world, shock.radius),
            rng: world.rng(Purpose::Shock).at(shock.centre),
        }
    }

    /// Moves the rays up to the front, and drops those that end. `struck` keeps two rays from striking one cell.
    fn advance_all(&self, world: &mut World, all_rays: &mut Vec<Ray>, struck: &mut Mask) {
        let has_arrived = self.distance >= reach(self.radius);
        for mut ray in std::mem::take(all_rays) {
            let goes_on = self.advance(world, &mut ray, struck);
            if goes_on && !has_arrived {
                all_rays.push(ray);
            }
        }
    }

    /// Moves one ray up to the front, and returns whether it got there.
    fn advance(&self, world: &mut World, ray: &mut Ray, struck: &mut Mask) -> bool {
        loop {
            let offset = rays::next_offset(ray);
            if rays::length(offset) > self.distance {
                return true;
            }
            ray.offset = offset;
            let pos = self.centre + offset;
            if world.id(pos) == EMPTY {
                continue;
            }
            let material = world.material(pos);
            if material.numbers.hardness >= UNBREAKABLE || !world.bounds().contains(pos) {
                return false;
            }
            if material.kind == Kind::Gas {
                continue;
            }

            if !struck.contains(pos) {
                struck.add(pos);
                self.strike(world, ray);
            }
            ray.depth = ray.depth.saturating_add(1);
            if world.material(pos).kind == Kind::Powder && !self.bowl.contains(offset) {
                ray.share *= KEPT_THROUGH_POWDER;
            }
            if ray.share < LEAST_SHARE || rays::stops_rays(world, pos) {
                return false;
            }
        }
    }

    /// The strength of a ray that nothing has muffled.
    fn strength_at(&self, distance: f32) -> f32 {
        if distance > self.radius {
            // It is spread over an ever longer front, and fades to nothing at its reach.
            let fading = (reach(self.radius) - distance) / (reach(self.radius) - self.radius);
            STRENGTH_AT_RADIUS * fading * self.radius / distance
        } else if self.is_from_heap {
            effects::blast_strength(distance, self.radius).max(STRENGTH_AT_RADIUS)
        } else {
            STRENGTH_AT_RADIUS
        }
    }

    /// Acts on the cell that a ray has got to. Far off, it only breaks what is fragile and scatters the pieces.
    fn strike(&self, world: &mut World, ray: &Ray) {
        let pos = self.centre + ray.offset;
        let distance = rays::length(ray.offset);
        let strength = ray.share * self.strength_at(distance);
        let is_in_blast = self.is_from_heap && distance <= self.radius;
        if is_in_blast && ray.depth < HEATED_DEPTH {
            effects::heat(world, pos, strength);
        }

        let rng = self.rng.at(pos);
        let was_solid = world.material(pos).kind == Kind::Solid;
        effects::try_to_break(world, pos, strength, rng);

        let direction = ray.offset.map(|offset| offset as f32 / distance.max(1.0));
        let is_ground = direction[1] * world.down() as f32 > STEEPEST_THROW;
        let is_thrown = if is_in_blast { !is_ground } else { was_solid };
        if is_thrown {
            effects::throw(world, pos, direction, strength * self.radius, rng.fork(THROW_STREAM));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::{registry::Registry, world::WorldSettings};

    #[test]
    fn past_the_limit_the_weakest_shock_is_dropped() {
        let settings = WorldSettings { width: 8, height: 8, ..WorldSettings::default() };
        let mut world = World::new(settings, Arc::new(Registry::default()));
        for number in 0..=limits::SHOCKS {
            launch(&mut world, Pos::new(4, 4), LARGE_RADIUS + number as f32, false);
        }
        let shocks = &world.layers.blasts.shocks;
        assert_eq!(shocks.len(), 64);
        assert!(shocks.iter().all(|shock| shock.radius > LARGE_RADIUS));
    }

    #[test]
    fn no_ray_of_the_largest_blast_heads_past_the_limit() {
        let rays = rays::fan(reach(limits::BLAST_RADIUS as f32));
        let farthest = rays.iter().flat_map(|ray| ray.aim).map(i32::abs).max().unwrap();
        assert!((limits::BLAST_RADIUS as i32..=limits::SHOCK_REACH).contains(&farthest), "{farthest}");
    }
}
