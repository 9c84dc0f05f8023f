//! Finds where two sets of cells touch, or will within the tick.
//!
//! Each set is a list of rectangles, or one disc. parry finds the contacts of each pair of those that is near enough.
//! A contact on a *seam*, where one rectangle of a set meets the next, is dropped: a sliding body would catch on it.

use rapier2d::parry::{
    math::{Pose, Rotation, Vector},
    query::{ContactManifold, DefaultQueryDispatcher, PersistentQueryDispatcher},
    shape::{Ball, Cuboid, Shape},
};
use smallvec::SmallVec;

use crate::{
    geometry::{Bitmap, Frame, Twist, Vec2},
    world::{
        Pos,
        bodies::{Body, Disc},
        shapes::Rect,
    },
};

/// A normal that leans toward a neighbouring cell by more than this, as a sine, is on a seam.
const SEAM_LEAN: f32 = 0.15;
/// The same against a disc, which would feel the slightest bump.
const SEAM_LEAN_FOR_DISCS: f32 = 0.01;
/// Corners that would meet by less than this many cells slide past each other. Otherwise a piston would catch on the edge
/// of a port, and a crate on the far side of a crack in the floor.
const GRAZE: f32 = 0.1;

/// One side of a collision.
pub struct Collider<'a> {
    pub frame: Frame,
    pub velocity: Twist,
    /// How far it reaches from its centre of mass, in cells.
    pub radius: f32,
    pub cells: &'a Bitmap,
    pub rectangles: &'a [Rect],
    pub disc: Option<Disc>,
}

/// The one or two points at which two convex shapes meet.
pub struct Manifold {
    /// The unit vector from the first collider to the second, in the world.
    pub normal: Vec2,
    pub points: SmallVec<[ContactPoint; 2]>,
    pub friction: f32,
    pub bounce: f32,
    /// The sum of the two surfaces' belt speeds, in cells a tick.
    pub belt: f32,
}

pub struct ContactPoint {
    /// The point of each collider, in the world.
    pub on: [Vec2; 2],
    /// The cell of each that is there, in its own coordinates.
    pub cells: [Pos; 2],
    /// The distance between the points along the normal. It is negative where the colliders overlap.
    pub gap: f32,
    /// How fast the gap is closing at the start of the tick, in cells a tick.
    pub approach: f32,
    /// The impulses of one substep, along the normal and across it. The solver starts from these, and replaces them.
    pub impulses: [f32; 2],
    /// The impulse along the normal over the whole tick, once it has been solved.
    pub total_impulse: f32,
}

/// A convex part of a collider, with a box around it in the first collider's coordinates.
struct Convex {
    /// The cells that it stands for.
    area: Rect,
    low: Vec2,
    high: Vec2,
}

impl<'a> Collider<'a> {
    pub fn of_body(body: &'a Body) -> Self {
        let shape = &*body.shape;
        let rectangles = if shape.disc.is_some() { std::slice::from_ref(&shape.area) } else { &shape.rectangles[..] };
        let velocity = body.state.velocity;
        Self { frame: body.frame(), velocity, radius: body.radius, cells: &shape.solid, rectangles, disc: shape.disc }
    }

    pub fn of_terrain(cells: &'a Bitmap, rectangles: &'a [Rect]) -> Self {
        Self { frame: Frame::WORLD, velocity: Twist::ZERO, radius: 0.0, cells, rectangles, disc: None }
    }

    fn velocity_at(&self, point: Vec2) -> Vec2 {
        self.velocity.at(point - self.frame.position)
    }

    /// Its convex parts, each in a box that is upright in `frame`.
    fn parts_in(&self, frame: &Frame) -> Vec<Convex> {
        let turn = frame.direction_to_local(self.frame.rotation).abs();
        let box_around = |&area: &Rect| {
            let middle = frame.point_to_local(self.frame.point_to_world(area.middle()));
            let half = area.half_size();
            let turned = Vec2::new(turn.dot(half), turn.x * half.y + turn.y * half.x);
            let reach = self.disc.map_or(turned, |disc| Vec2::splat(disc.radius));
            Convex { area, low: middle - reach, high: middle + reach }
        };
        self.rectangles.iter().map(box_around).collect()
    }

    /// Runs `work` with the shape of one of its parts.
    fn with_shape<T>(&self, area: Rect, work: impl FnOnce(&dyn Shape) -> T) -> T {
        match self.disc {
            Some(disc) => work(&Ball::new(disc.radius)),
            None => work(&Cuboid::new(to_parry(area.half_size()))),
        }
    }

    /// The cell at a local `point` of the part `area`, or `None` if the local `normal` there leans into a seam.
    fn exposed_cell(&self, area: Rect, point: Vec2, normal: Vec2, most_lean: f32) -> Option<Pos> {
        if self.disc.is_some() {
            return Some(area.nearest_cell(Pos::containing(point - normal)));
        }
        let cell = area.nearest_cell(Pos::containing(point));
        let [dx, dy] = normal.to_array().map(|lean| if lean.abs() > most_lean { lean.signum() as i32 } else { 0 });
        let is_seam = (dx != 0 && self.cells.contains(cell.x + dx, cell.y))
            || (dy != 0 && self.cells.contains(cell.x, cell.y + dy));
        (!is_seam).then_some(cell)
    }
}

/// Lists the contacts that could close within the tick, if the colliders came `slack` cells nearer than their speeds say.
pub fn find_manifolds(first: &Collider, second: &Collider, slack: f32) -> Vec<Manifold> {
    // Either may be stopped by something else while the other goes on, so each one's own motion counts too.
    let swing = |collider: &Collider| collider.velocity.angular.abs() * collider.radius;
    let margin = slack + swing(first) + swing(second);
    let [first_step, second_step] =
        [first, second].map(|collider| first.frame.direction_to_local(collider.velocity.linear));
    let steps = [second_step - first_step, second_step, -first_step];
    let least_step = steps.into_iter().fold(Vec2::ZERO, Vec2::min) - margin;
    let greatest_step = steps.into_iter().fold(Vec2::ZERO, Vec2::max) + margin;
    let prediction = least_step.abs().max(greatest_step).length();

    let first_parts = first.parts_in(&first.frame);
    let first_low = first_parts.iter().fold(Vec2::MAX, |low, part| low.min(part.low));
    let first_high = first_parts.iter().fold(Vec2::MIN, |high, part| high.max(part.high));
    let mut manifolds = Vec::new();
    for other in second.parts_in(&first.frame) {
        let could_reach = |low: Vec2, high: Vec2| {
            (other.low + least_step).cmple(high).all() && (other.high + greatest_step).cmpge(low).all()
        };
        if !could_reach(first_low, first_high) {
            continue;
        }
        for own in first_parts.iter().filter(|own| could_reach(own.low, own.high)) {
            let manifold = manifold_between([first, second], [own.area, other.area], prediction, slack);
            let is_round = first.disc.is_some() || second.disc.is_some();
            let overlap = own.high.min(other.high) - own.low.max(other.low);
            let grazes =
                |manifold: &Manifold| is_graze(first.frame.direction_to_local(manifold.normal), overlap, steps[0]);
            manifolds.extend(manifold.filter(|manifold| is_round || !grazes(manifold)));
        }
    }
    manifolds
}

/// Whether two rectangles that meet along `normal` only brush corners. Their boxes `overlap` by so many cells along
/// each axis, and one takes this `step` past the other in a tick.
fn is_graze(normal: Vec2, overlap: Vec2, step: Vec2) -> bool {
    let across = usize::from(normal.x.abs() > normal.y.abs());
    let along = 1 - across;
    overlap[across].abs() < GRAZE
        && step[across].abs() < GRAZE
        && step[along].abs() > step[across].abs()
        && overlap[along] < GRAZE
}

/// The contact between one part of each collider, if it could close. `prediction` is the greatest gap that could.
fn manifold_between(colliders: [&Collider; 2], areas: [Rect; 2], prediction: f32, slack: f32) -> Option<Manifold> {
    let [first, second] = colliders;
    let middles = areas.map(Rect::middle);
    let offset = first.frame.point_to_local(second.frame.point_to_world(middles[1])) - middles[0];
    let turn = first.frame.direction_to_local(second.frame.rotation);
    let pose = Pose::from_parts(to_parry(offset), Rotation::from_cos_sin_unchecked(turn.x, turn.y));
    let mut found = ContactManifold::<(), ()>::new();
    let outcome = first.with_shape(areas[0], |own| {
        second.with_shape(areas[1], |other| {
            DefaultQueryDispatcher.contact_manifold_convex_convex(&pose, own, other, None, None, prediction, &mut found)
        })
    });
    outcome.ok()?;

    let normals = [found.local_n1, found.local_n2].map(from_parry);
    let normal = first.frame.direction_to_world(normals[0]);
    let most_lean = if first.disc.is_some() || second.disc.is_some() { SEAM_LEAN_FOR_DISCS } else { SEAM_LEAN };
    let mut points = SmallVec::new();
    for point in &found.points {
        let local = [middles[0] + from_parry(point.local_p1), middles[1] + from_parry(point.local_p2)];
        let exposed = |side: usize| colliders[side].exposed_cell(areas[side], local[side], normals[side], most_lean);
        let (Some(own_cell), Some(other_cell)) = (exposed(0), exposed(1)) else { continue };
        let on = [first.frame.point_to_world(local[0]), second.frame.point_to_world(local[1])];
        let own_speed = first.velocity_at(on[0]).dot(normal);
        let other_speed = -second.velocity_at(on[1]).dot(normal);
        if point.dist <= slack + own_speed.max(0.0) + other_speed.max(0.0) {
            let cells = [own_cell, other_cell];
            let approach = own_speed + other_speed;
            points.push(ContactPoint { on, cells, gap: point.dist, approach, impulses: [0.0; 2], total_impulse: 0.0 });
        }
    }
    (!points.is_empty()).then_some(Manifold { normal, points, friction: 0.0, bounce: 0.0, belt: 0.0 })
}

/// parry has vectors of its own.
#[inline]
pub fn to_parry(vector: Vec2) -> Vector {
    Vector::new(vector.x, vector.y)
}

#[inline]
pub fn from_parry(vector: Vector) -> Vec2 {
    Vec2::new(vector.x, vector.y)
}
