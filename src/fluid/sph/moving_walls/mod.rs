//! Walls that move, and that the liquid moves in turn.
//!
//! One acts on a particle just as a wall of the grid does, in [`walls`](super::walls), but in its own coordinates. So it
//! slides and turns smoothly, where a wall that jumped from pixel to pixel would strike the liquid like a hammer. It
//! takes the opposite of every force that it gives, and is moved by them in every substep: the liquid is far too stiff
//! for it to wait until the end of the tick.
//!
//! The layer of liquid that touches it is *added* to its inertia. That is so of real liquids too, and without it the
//! lightest of walls would need shorter substeps.

mod wall;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

pub use self::wall::MovingWall;
use super::{
    density::{self, DensityState},
    particle::Particle,
    substep::SubstepParameters,
    walls::{TILE, Walls},
};
use crate::geometry::{Frame, Inertia, Twist, Vec2};

/// How far beyond its range a wall can affect a particle, in pixels.
const REACH: f32 = 3.0;
/// The particles that touch one face of a wall have a slope of coverage that adds up to about this.
const SLOPE_PER_FACE: f32 = 0.5;
/// The share of its speed along a wall that a particle loses in a tick, for each unit of coverage and of the square
/// of its kinematic viscosity. It matches the friction of the grid's walls.
const FRICTION: f32 = 3.0;

/// The moving walls of a zone, during one tick.
#[derive(Default)]
pub struct MovingWalls {
    pub list: Vec<MovingWall>,
    /// The frame of each at the start of the substep.
    frames: Vec<Frame>,
    /// The frame of each at the predicted positions of the particles, and later at the end of the substep.
    later_frames: Vec<Frame>,
    /// The walls that can reach each tile of the world, by its column and row.
    by_tile: FxHashMap<[i32; 2], SmallVec<[u16; 4]>>,
}

/// What some particles have done to one wall.
#[derive(Clone, Copy, Default)]
pub struct Reaction {
    /// The impulse, in mass × pixels a tick.
    impulse: Twist,
    added: Inertia,
}

fn in_plane(vector: [f32; 3]) -> Vec2 {
    Vec2::new(vector[0], vector[1])
}

#[inline]
fn tile_of(point: Vec2) -> [i32; 2] {
    (point / TILE as f32).floor().as_ivec2().to_array()
}

impl MovingWalls {
    pub fn new(list: Vec<MovingWall>) -> Self {
        let mut by_tile = FxHashMap::<[i32; 2], SmallVec<[u16; 4]>>::default();
        for (index, wall) in list.iter().enumerate() {
            let ([left, top], [right, bottom]) = (tile_of(wall.range[0] - REACH), tile_of(wall.range[1] + REACH));
            for row in top..=bottom {
                for column in left..=right {
                    by_tile.entry([column, row]).or_default().push(index as u16);
                }
            }
        }
        let frames: Vec<Frame> = list.iter().map(MovingWall::frame).collect();
        Self { list, later_frames: frames.clone(), frames, by_tile }
    }

    /// The places in the list of the walls that could be at a particle's position.
    #[inline]
    fn around(&self, position: [f32; 3]) -> impl Iterator<Item = usize> {
        self.by_tile.get(&tile_of(in_plane(position))).into_iter().flatten().map(|&index| usize::from(index))
    }

    /// The first wall that a particle is near at the end of a step, and where it is in that wall's own coordinates.
    #[inline]
    pub fn find_near(&self, position: [f32; 3]) -> Option<(usize, Vec2)> {
        let mut places =
            self.around(position).map(|index| (index, self.later_frames[index].point_to_local(in_plane(position))));
        places.find(|&(index, local)| self.list[index].is_near(local))
    }

    /// Gets ready for a substep in which positions are predicted `lookahead` ticks ahead.
    pub(super) fn predict(&mut self, lookahead: f32) {
        for (index, wall) in self.list.iter().enumerate() {
            self.frames[index] = wall.frame();
            self.later_frames[index] = Frame::new(wall.pose.moved(wall.velocity * lookahead), wall.centre);
        }
    }

    /// Adds the walls' density and repulsion to the `states` of some particles, and returns the reaction on each wall.
    pub(super) fn press(
        &self,
        particles: &[Particle],
        states: &mut [DensityState],
        walls: &Walls,
        parameters: &SubstepParameters,
    ) -> Vec<Reaction> {
        let mut reactions = vec![Reaction::default(); self.list.len()];
        for (particle, state) in particles.iter().zip(states) {
            let point = in_plane(particle.predicted_position);
            let mut slopes = SmallVec::<[(usize, Vec2); 4]>::new();
            let mut coverage = 0.0;
            for index in self.around(particle.position) {
                let local = self.later_frames[index].point_to_local(point);
                if self.list[index].is_near(local) {
                    let found = self.list[index].coverage(local);
                    coverage += found.value;
                    slopes.push((index, self.later_frames[index].direction_to_world(in_plane(found.gradient))));
                }
            }
            if coverage == 0.0 {
                continue;
            }
            let scale = walls.density_when_covered();
            state.density += coverage * scale;
            state.pressure_term = density::pressure_term(particle, state.density, parameters);
            state.is_near_wall = true;
            let true_mass = particle.liquid.true_mass() / walls.depth();
            for (index, slope) in slopes {
                state.wall.repulsion[0] -= slope.x * scale;
                state.wall.repulsion[1] -= slope.y * scale;
                let arm = point - self.later_frames[index].position;
                let acceleration = slope * scale * state.pressure_term / particle.liquid.mass();
                reactions[index].impulse += Twist::acting_at(acceleration * true_mass * parameters.duration, arm);
                let layer = true_mass * slope.length() / SLOPE_PER_FACE;
                reactions[index].added += Inertia::against_face(layer, arm, slope.normalize_or_zero());
            }
        }
        reactions
    }

    /// Moves each wall by a substep, under gravity and the reactions of all the batches of particles.
    pub(super) fn advance(&mut self, batches: &[Vec<Reaction>], duration: f32) {
        for (index, wall) in self.list.iter_mut().enumerate() {
            let mut impulse = wall.inertia.force_for(Twist { linear: wall.gravity * duration, angular: 0.0 });
            let mut added = Inertia::default();
            for reaction in batches.iter().map(|batch| batch[index]) {
                impulse += reaction.impulse;
                added += reaction.added;
            }
            wall.added = Inertia { mass: wall.added.mass.max(added.mass), moment: wall.added.moment.max(added.moment) };
            wall.velocity += (wall.inertia + wall.added).response_to(impulse);
            wall.pose = wall.pose.moved(wall.velocity * duration);
            self.later_frames[index] = wall.frame();
        }
    }

    /// Stops the particles that have gone into a wall in this substep, and lets the walls rub on those that touch them.
    /// `before` has the same particles as they were at its start. It returns the reaction on each wall.
    pub(super) fn collide(
        &self,
        before: &[Particle],
        particles: &mut [Particle],
        walls: &Walls,
        parameters: &SubstepParameters,
    ) -> Vec<Reaction> {
        let mut reactions = vec![Reaction::default(); self.list.len()];
        for (before, particle) in before.iter().zip(particles) {
            for index in self.around(before.position) {
                let (wall, frame) = (&self.list[index], &self.later_frames[index]);
                let from = self.frames[index].point_to_local(in_plane(before.position));
                let to = frame.point_to_local(in_plane(particle.position));
                if !wall.is_near(from) && !wall.is_near(to) {
                    continue;
                }
                let arm = in_plane(particle.position) - frame.position;
                let slip = in_plane(particle.velocity) - wall.velocity.at(arm);
                let viscosity = particle.liquid.viscosity / particle.liquid.mass();
                let friction = FRICTION * wall.coverage(to).value * viscosity * viscosity * parameters.duration;
                let mut change = -slip * friction / (1.0 + 2.0 * friction);
                if let Some(stop) = wall.stop_between(from, to) {
                    walls.drag_to(particle, frame.point_to_world(stop.point));
                    let normal = frame.direction_to_world(stop.normal);
                    change -= normal * (slip + change).dot(normal).min(0.0);
                }
                particle.velocity[0] += change.x;
                particle.velocity[1] += change.y;
                let true_mass = particle.liquid.true_mass() / walls.depth();
                reactions[index].impulse += Twist::acting_at(-change * true_mass, arm);
                reactions[index].added.mass += true_mass * f32::from(change != Vec2::ZERO);
            }
        }
        reactions
    }

    /// Gives each wall the impulses of [`collide`](Self::collide).
    pub(super) fn recoil(&mut self, batches: &[Vec<Reaction>]) {
        for (index, wall) in self.list.iter_mut().enumerate() {
            let impulse = batches.iter().fold(Twist::ZERO, |sum, batch| sum + batch[index].impulse);
            let struck_mass: f32 = batches.iter().map(|batch| batch[index].added.mass).sum();
            wall.added.mass = wall.added.mass.max(struck_mass);
            wall.velocity += (wall.inertia + wall.added).response_to(impulse);
        }
    }

    /// Makes up for walls that have ended the tick at `frames`, and not where the step left them, because something
    /// else has acted on them. It pushes along the particles that are in the way.
    pub(super) fn correct(&self, frames: &[Option<Frame>], particles: &mut [Particle], walls: &Walls) {
        for particle in particles {
            for index in self.around(particle.position) {
                let Some(frame) = &frames[index] else { continue };
                let point = in_plane(particle.position);
                let from = self.later_frames[index].point_to_local(point);
                if let Some(stop) = self.list[index].stop_between(from, frame.point_to_local(point)) {
                    walls.drag_to(particle, frame.point_to_world(stop.point));
                }
            }
        }
    }
}
