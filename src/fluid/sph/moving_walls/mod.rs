//! Walls that move, and that the liquid moves in turn.
//!
//! One acts on a particle just as a wall of the grid does, in [`walls`](super::walls), but in its own coordinates. So it
//! slides and turns smoothly, where a wall that jumped from pixel to pixel would strike the liquid like a hammer. It
//! takes the opposite of every force that it gives, and is moved by them in every substep: the liquid is far too stiff
//! for it to wait until the end of the tick.
//!
//! The layer of liquid that touches it is *added* to its inertia. That is so of real liquids too, and without it the
//! lightest of walls would need shorter substeps.

mod reach;
mod wall;

use self::reach::Reach;
pub use self::wall::MovingWall;
use super::{
    blocks::{Batch, Member},
    columns::{MotionBatch, position_at, velocity_at},
    particle::{BATCH, Particle},
    substep::SubstepInputs,
    walls::Walls,
};
use crate::{
    geometry::{Frame, Inertia, Twist, Vec2},
    simd::vectorised,
    workers::Workers,
};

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
    reach: Reach,
}

/// A particle that a wall presses on.
pub struct Contact {
    /// The particle's place in its batch.
    particle: usize,
    wall: usize,
    /// The gradient of the wall's coverage there, in the world's axes.
    slope: Vec2,
}

/// What some particles have done to one wall. A batch that no wall can reach has an empty list of these.
#[derive(Clone, Copy, Default)]
pub struct Reaction {
    /// The impulse, in mass × pixels a tick.
    impulse: Twist,
    added: Inertia,
}

fn in_plane(vector: [f32; 3]) -> Vec2 {
    Vec2::new(vector[0], vector[1])
}

impl MovingWalls {
    pub fn new(list: Vec<MovingWall>) -> Self {
        let frames: Vec<Frame> = list.iter().map(MovingWall::frame).collect();
        Self { reach: Reach::of(&list), list, later_frames: frames.clone(), frames }
    }

    /// The places in the list of the walls that could be at a particle's position.
    #[inline]
    fn around(&self, position: [f32; 3]) -> impl Iterator<Item = usize> {
        self.reach.walls_at(in_plane(position)).iter().map(|&index| usize::from(index))
    }

    /// Lists the particles of a batch that a wall could reach before the next sort.
    pub(super) fn find_near_particles<const D: usize>(
        &self,
        inputs: &SubstepInputs<D>,
        first: usize,
        batch: &mut Batch,
    ) {
        batch.near_moving_walls.clear();
        if self.list.is_empty() {
            return;
        }
        for (number, block) in batch.blocks.iter().enumerate() {
            for lane in 0..block.members {
                if self.around(position_at(&inputs.positions, first + block.first + lane)).next().is_some() {
                    batch.near_moving_walls.push(Member { block: number as u16, lane: lane as u8 });
                }
            }
        }
    }

    /// The first wall that a particle is near at the end of a step, and where it is in that wall's own coordinates.
    #[inline(always)]
    pub fn find_near(&self, position: [f32; 3]) -> Option<(usize, Vec2)> {
        for index in self.around(position) {
            let local = self.later_frames[index].point_to_local(in_plane(position));
            if self.list[index].is_near(local) {
                return Some((index, local));
            }
        }
        None
    }

    /// Whether a particle is inside a wall at the end of a step.
    #[inline(always)]
    pub fn is_buried(&self, position: [f32; 3]) -> bool {
        self.find_near(position).is_some_and(|(index, local)| self.list[index].is_solid(local))
    }

    /// Whether any of the particles is buried. That is rare, so this looks in parallel before one thread removes them.
    pub fn is_any_buried(&self, particles: &[Particle], workers: Workers) -> bool {
        if self.list.is_empty() {
            return false;
        }
        let results = workers.map(particles.chunks(BATCH), |batch| {
            vectorised(
                #[inline(always)]
                || {
                    let mut is_any_buried = false;
                    for particle in batch {
                        is_any_buried |= self.is_buried(particle.position);
                    }
                    is_any_buried
                },
            )
        });
        results.contains(&true)
    }

    /// Gets ready for a substep in which positions are predicted `lookahead` ticks ahead.
    pub(super) fn predict(&mut self, lookahead: f32) {
        for (index, wall) in self.list.iter().enumerate() {
            self.frames[index] = wall.frame();
            self.later_frames[index] = Frame::new(wall.pose.moved(wall.velocity * lookahead), wall.centre);
        }
    }

    /// Adds the walls' density and repulsion to the particles of a batch, which start at the index `first`.
    #[inline(always)]
    pub(super) fn press<const D: usize>(
        &self,
        inputs: &SubstepInputs<D>,
        first: usize,
        batch: &mut Batch,
    ) -> Vec<Contact> {
        let scale = inputs.walls.density_when_covered();
        let mut contacts = Vec::new();
        for member in &batch.near_moving_walls {
            let (block, lane) = (&mut batch.blocks[usize::from(member.block)], usize::from(member.lane));
            let particle = block.first + lane;
            let point = in_plane(position_at(&inputs.predicted, first + particle));
            for wall in self.around(position_at(&inputs.positions, first + particle)) {
                let local = self.later_frames[wall].point_to_local(point);
                if !self.list[wall].is_near(local) {
                    continue;
                }
                let coverage = self.list[wall].coverage(local);
                if coverage.value > 0.0 {
                    let slope = self.later_frames[wall].direction_to_world(in_plane(coverage.gradient));
                    block.densities[lane] += coverage.value * scale;
                    let repulsions = &mut block.walls_near(lane).repulsions;
                    repulsions[0][lane] -= slope.x * scale;
                    repulsions[1][lane] -= slope.y * scale;
                    contacts.push(Contact { particle, wall, slope });
                }
            }
        }
        contacts
    }

    /// Returns the reaction on each wall of the `contacts` of a batch, whose particles have these `pressure_terms`.
    pub(super) fn reactions_to<const D: usize>(
        &self,
        contacts: &[Contact],
        inputs: &SubstepInputs<D>,
        first: usize,
        pressure_terms: &[f32],
    ) -> Vec<Reaction> {
        let mut reactions = vec![Reaction::default(); if contacts.is_empty() { 0 } else { self.list.len() }];
        for &Contact { particle, wall, slope } in contacts {
            let liquid = inputs.matter.liquid_at(first + particle);
            let true_mass = liquid.true_mass() / inputs.walls.depth();
            let arm = in_plane(position_at(&inputs.predicted, first + particle)) - self.later_frames[wall].position;
            let acceleration = slope * inputs.walls.density_when_covered() * pressure_terms[particle] / liquid.mass();
            reactions[wall].impulse += Twist::acting_at(acceleration * true_mass * inputs.parameters.duration, arm);
            let layer = true_mass * slope.length() / SLOPE_PER_FACE;
            reactions[wall].added += Inertia::against_face(layer, arm, slope.normalize_or_zero());
        }
        reactions
    }

    /// Moves each wall by a substep, under gravity and the reactions of all the batches of particles.
    pub(super) fn advance(&mut self, batches: &[Vec<Reaction>], duration: f32) {
        for (index, wall) in self.list.iter_mut().enumerate() {
            let mut impulse = wall.inertia.force_for(Twist { linear: wall.gravity * duration, angular: 0.0 });
            let mut added = Inertia::default();
            for reaction in batches.iter().filter_map(|batch| batch.get(index)) {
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
    /// `motion` is that of the batch at its end. It returns the reaction on each wall.
    #[inline(always)]
    pub(super) fn collide<const D: usize>(
        &self,
        inputs: &SubstepInputs<D>,
        first: usize,
        batch: &Batch,
        motion: &mut MotionBatch<D>,
    ) -> Vec<Reaction> {
        let mut reactions = Vec::new();
        for member in &batch.near_moving_walls {
            let particle = batch.blocks[usize::from(member.block)].first + usize::from(member.lane);
            let before = position_at(&inputs.positions, first + particle);
            for index in self.around(before) {
                let (wall, frame) = (&self.list[index], &self.later_frames[index]);
                let mut position = position_at(&motion.positions, particle);
                let from = self.frames[index].point_to_local(in_plane(before));
                let to = frame.point_to_local(in_plane(position));
                if !wall.is_near(from) && !wall.is_near(to) {
                    continue;
                }
                let [vx, vy, vz] = velocity_at(&motion.velocities, particle);
                let liquid = inputs.matter.liquid_at(first + particle);
                let arm = in_plane(position) - frame.position;
                let slip = Vec2::new(vx, vy) - wall.velocity.at(arm);
                let viscosity = liquid.viscosity / liquid.mass();
                let friction = FRICTION * wall.coverage(to).value * viscosity * viscosity * inputs.parameters.duration;
                let mut change = -slip * friction / (1.0 + 2.0 * friction);
                if let Some(stop) = wall.stop_between(from, to) {
                    inputs.walls.drag_to(&mut position, frame.point_to_world(stop.point));
                    let normal = frame.direction_to_world(stop.normal);
                    change -= normal * (slip + change).dot(normal).min(0.0);
                }
                motion.set(particle, position, [vx + change.x, vy + change.y, vz]);
                let true_mass = liquid.true_mass() / inputs.walls.depth();
                reactions.resize(self.list.len(), Reaction::default());
                reactions[index].impulse += Twist::acting_at(-change * true_mass, arm);
                reactions[index].added.mass += true_mass * f32::from(change != Vec2::ZERO);
            }
        }
        reactions
    }

    /// Gives each wall the impulses of [`collide`](Self::collide).
    pub(super) fn recoil(&mut self, batches: &[Vec<Reaction>]) {
        for (index, wall) in self.list.iter_mut().enumerate() {
            let reactions = batches.iter().filter_map(|batch| batch.get(index));
            let impulse = reactions.clone().fold(Twist::ZERO, |sum, reaction| sum + reaction.impulse);
            let struck_mass: f32 = reactions.map(|reaction| reaction.added.mass).sum();
            wall.added.mass = wall.added.mass.max(struck_mass);
            wall.velocity += (wall.inertia + wall.added).response_to(impulse);
        }
    }

    /// Makes up for walls that have ended the tick at `frames`, and not where the step left them, because something
    /// else has acted on them. It pushes along the particles that are in the way.
    #[inline(always)]
    pub(super) fn correct(&self, frames: &[Option<Frame>], particles: &mut [Particle], walls: &Walls) {
        for particle in particles {
            for index in self.around(particle.position) {
                let Some(frame) = &frames[index] else { continue };
                let point = in_plane(particle.position);
                let from = self.later_frames[index].point_to_local(point);
                if let Some(stop) = self.list[index].stop_between(from, frame.point_to_local(point)) {
                    walls.drag_to(&mut particle.position, frame.point_to_world(stop.point));
                }
            }
        }
    }
}
