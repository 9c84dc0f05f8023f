//! The contacts of one body: which of them count, how they grip and bounce, and what is kept of them between ticks.

use super::narrow_phase::{Collider, ContactPoint, Manifold, find_manifolds};
use crate::{
    bodies::{
        forces::Load,
        impacts::{Impact, Struck},
        islands::SLACK,
        terrain::Terrain,
        weighing::material_at,
    },
    geometry::Twist,
    registry::{EDGE, Material},
    world::{
        Pos, World,
        bodies::{Body, Contact, cover_with_rectangles},
    },
};

/// A contact that closes more slowly than this, in cells a tick, does not bounce, so that a ball comes to rest.
const SLOWEST_BOUNCE: f32 = 0.3;
/// A contact that closes more slowly than this, in cells a tick, is no impact.
const SLOWEST_IMPACT: f32 = 0.5;
/// Grains bear a body only where the cosine of the contact's angle from the vertical is more than this.
const LEAST_BEARING_COSINE: f32 = 0.5;
/// Grains do not push back a body that is deeper in them than this, in cells. They fill in around its raster, and
/// would jack it up.
const DEEPEST_PUSHED_BACK: f32 = 0.1;
/// The force with which one cell of ground resists a body that drives into it, in mass × cells/tick².
const GROUND_STRENGTH: f32 = 20.0;
/// Ground gives way to a body that is faster than this, in cells a tick, unless it can stop it within a tick.
const SLOWEST_PLUNGE: f32 = 1.0;
/// Of two bodies' contacts, those whose gaps are this many cells more than the least are left for a later tick.
const FARTHEST_BEHIND: f32 = 2.0;
/// A gap of no more than this many cells counts as closed.
const TOUCHING: f32 = 0.1;
/// Two bodies keep their nearest contacts that will not close, up to this many in all, in case something knocks them.
const SPARE_CONTACTS: usize = 2;
/// A contact is the same as one of the last tick if it is within this many cells of it, and has much the same normal.
const SAME_POINT: f32 = 0.3;
const SAME_NORMAL_COSINE: f32 = 0.9;

/// The contacts between a body and one other thing.
pub struct Collision {
    /// The place of the other body in the world's list. With none, it is the terrain.
    pub other: Option<usize>,
    pub manifolds: Vec<Manifold>,
}

/// Finds the contacts of a body with the terrain. Ground that gives way adds a force to `load` instead.
pub fn with_terrain(world: &World, body: &Body, terrain: &Terrain, slack: f32, load: &mut Load) -> Option<Collision> {
    let against = |cells| {
        let rectangles = cover_with_rectangles(cells);
        if rectangles.is_empty() {
            return Vec::new();
        }
        find_manifolds(&Collider::of_body(body), &Collider::of_terrain(cells, &rectangles), slack)
    };
    let mut on_ground = against(&terrain.ground);
    on_ground.retain(|manifold| {
        let is_covered =
            |point: &ContactPoint| terrain.fixed.contains(point.cells[1].x, point.cells[1].y - world.down());
        manifold.normal.y * world.down() as f32 > LEAST_BEARING_COSINE && !manifold.points.iter().all(is_covered)
    });
    for point in on_ground.iter_mut().flat_map(|manifold| &mut manifold.points) {
        if point.gap < -DEEPEST_PUSHED_BACK {
            point.on[1] = point.on[0];
            point.gap = 0.0;
        }
    }
    if let Some(resistance) = plunge_resistance(body, &on_ground) {
        load.force += resistance;
        on_ground.clear();
    }
    let bearing = on_ground.len();
    let mut manifolds = on_ground;
    manifolds.extend(against(&terrain.fixed));
    for (number, manifold) in manifolds.iter_mut().enumerate() {
        let [own_cell, pos] = manifold.points[0].cells;
        let own = material_of(world, body, own_cell);
        // The edge of the world is made of nothing in particular.
        set_surface(manifold, own, if world.id(pos) == EDGE { own } else { world.material(pos) });
        if world.id(pos) == EDGE {
            manifold.belt = own.numbers.belt;
        }
        if number < bearing {
            // Grains soak up a blow.
            manifold.bounce = 0.0;
        }
    }
    (!manifolds.is_empty()).then_some(Collision { other: None, manifolds })
}

/// The force with which ground resists a body, if the body comes at it too hard for it to hold.
fn plunge_resistance(body: &Body, on_ground: &[Manifold]) -> Option<Twist> {
    let mut resistance = Twist::ZERO;
    let mut fastest: f32 = 0.0;
    for manifold in on_ground {
        let [first, last] = [&manifold.points[0], &manifold.points[manifold.points.len() - 1]];
        let approach = (first.approach + last.approach) / 2.0;
        if approach > first.gap.min(last.gap).max(0.0) {
            let width = first.on[0].distance(last.on[0]).max(1.0);
            let arm = first.on[0].midpoint(last.on[0]) - body.state.pose.position;
            resistance += Twist::acting_at(manifold.normal * -GROUND_STRENGTH * width, arm);
            fastest = fastest.max(approach);
        }
    }
    let slowing = body.state.weight.inertia.response_to(resistance).greatest_within(body.radius);
    (fastest > SLOWEST_PLUNGE && slowing < fastest).then_some(resistance)
}

/// Finds the contacts of a body with the one at `other` in the world's list.
pub fn with_body(world: &World, body: &Body, other: usize, slack: f32) -> Option<Collision> {
    let other_body = &world.layers.bodies.list[other];
    let mut manifolds = find_manifolds(&Collider::of_body(body), &Collider::of_body(other_body), slack);
    let gap_of = |manifold: &Manifold| manifold.points.iter().map(|point| point.gap).fold(f32::MAX, f32::min);
    // This is what would be left of a gap after the tick, if nothing changed the bodies' speeds.
    let gap_left = |manifold: &Manifold| {
        manifold.points.iter().map(|point| point.gap - point.approach.max(0.0)).fold(f32::MAX, f32::min)
    };
    let least_gap = manifolds.iter().map(gap_of).reduce(f32::min)?;
    manifolds.retain(|manifold| gap_of(manifold) <= least_gap.max(0.0) + FARTHEST_BEHIND);
    manifolds.sort_by(|a, b| gap_left(a).total_cmp(&gap_left(b)));
    let closing = manifolds.partition_point(|manifold| gap_left(manifold) <= TOUCHING);
    manifolds.truncate(closing.max(SPARE_CONTACTS));
    for manifold in &mut manifolds {
        let [own_cell, other_cell] = manifold.points[0].cells;
        set_surface(manifold, material_of(world, body, own_cell), material_of(world, other_body, other_cell));
    }
    Some(Collision { other: Some(other), manifolds })
}

/// The material of the cell of a body that is nearest to `cell`.
fn material_of<'a>(world: &'a World, body: &Body, cell: Pos) -> &'a Material {
    let index = body.shape.index_of(cell).or_else(|| body.shape.index_of(body.shape.nearest_cell(cell.middle())));
    &world.registry()[material_at(world, &body.layout.places[index.unwrap_or(0)])]
}

/// Gives a contact the friction and the bounce of two materials. Either alone can make it slippery, or bouncy.
fn set_surface(manifold: &mut Manifold, first: &Material, second: &Material) {
    manifold.friction = (first.numbers.friction * second.numbers.friction).sqrt();
    manifold.belt = first.numbers.belt + second.numbers.belt;
    if manifold.points.iter().any(|point| point.approach > SLOWEST_BOUNCE) {
        manifold.bounce = first.numbers.bounce.max(second.numbers.bounce);
    }
}

/// Starts each of a body's contacts from the impulses that it had in the last tick.
pub fn warm_start(world: &World, body: &Body, collisions: &mut [Collision]) {
    let frame = body.frame();
    let mut unused = body.contacts.clone();
    for collision in collisions {
        let other = collision.other.map(|index| world.layers.bodies.list[index].id);
        for manifold in &mut collision.manifolds {
            let normal = frame.direction_to_local(manifold.normal);
            for point in &mut manifold.points {
                let local = frame.point_to_local(point.on[0]);
                let is_same = |old: &Contact| {
                    old.other == other
                        && old.point.distance_squared(local) < SAME_POINT * SAME_POINT
                        && old.normal.dot(normal) > SAME_NORMAL_COSINE
                };
                if let Some(found) = unused.iter().position(is_same) {
                    point.impulses = unused.remove(found).impulses;
                }
            }
        }
    }
}

/// The solved contacts of the body at `index` that bear a load. The body must not have moved yet.
pub fn to_keep(world: &World, index: usize, collisions: &[Collision]) -> Vec<Contact> {
    let list = &world.layers.bodies.list;
    let frame = list[index].frame();
    let mut contacts = Vec::new();
    for collision in collisions {
        for manifold in &collision.manifolds {
            for point in manifold.points.iter().filter(|point| point.impulses[0] > 0.0) {
                contacts.push(Contact {
                    other: collision.other.map(|other| list[other].id),
                    point: frame.point_to_local(point.on[0]),
                    normal: frame.direction_to_local(manifold.normal),
                    impulses: point.impulses,
                });
            }
        }
    }
    contacts
}

impl Collision {
    /// The hardest blow of this collision, once it has been solved, if that was an impact. `index` is its own body's.
    pub fn impact(&self, world: &World, index: usize) -> Option<Impact> {
        let points = self.manifolds.iter().flat_map(|manifold| &manifold.points);
        let blows =
            points.filter(|point| point.total_impulse > 0.0 && point.approach > SLOWEST_IMPACT.max(point.gap - SLACK));
        let hardest = blows.clone().max_by(|a, b| a.total_impulse.total_cmp(&b.total_impulse))?;
        let in_body = |index: usize, cell: Pos| {
            let body = &world.layers.bodies.list[index];
            Struck::Body { id: body.id, cell: body.shape.nearest_cell(cell.middle()), velocity: body.state.velocity }
        };
        let other = self.other.map_or(Struck::Terrain(hardest.cells[1]), |other| in_body(other, hardest.cells[1]));
        Some(Impact {
            struck: [in_body(index, hardest.cells[0]), other],
            speed: hardest.approach,
            impulse: blows.map(|point| point.total_impulse).sum(),
        })
    }
}
