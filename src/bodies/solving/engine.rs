//! Sets rapier up for one batch of bodies, lets it take one step, and reads the results.
//!
//! The units are cells and ticks. Each of rapier's bodies starts the step upright, at the true body's centre of mass. So
//! its own coordinates are only offsets in the world, and the angle that it ends with is how far it has turned.

use rapier2d::{
    dynamics::SpringCoefficients,
    parry::{query::TrackedContact, shape::PackedFeatureId},
    prelude::*,
};
use rustc_hash::FxHashMap;

use super::{
    Member, constraints,
    dispatcher::KnownContacts,
    narrow_phase::{Manifold, from_parry, to_parry},
};
use crate::{
    bodies::islands::{SLACK, swept_area},
    geometry::{Twist, Vec2},
    limits,
    world::{World, shapes::Rect},
};

/// How many substeps a tick takes.
pub const SUBSTEPS: usize = 8;
/// The natural frequency of a contact between two bodies, in cycles a tick. One with the terrain has twice that.
const CONTACT_FREQUENCY: f32 = 2.0;
/// The damping ratio of a contact. It is far above 1, so that bodies which overlap ease apart and do not leap.
const CONTACT_DAMPING: f32 = 10.0;
/// The fastest that overlapping bodies are pushed apart, in cells a tick.
const TOP_SEPARATING_SPEED: f32 = 0.5;
/// The bits of a manifold's second subshape that hold its number in its collision. The rest hold the collision's.
const MANIFOLD_BITS: u32 = 18;

/// Some whole islands, to be solved together.
#[derive(Default)]
pub struct Batch {
    pub members: Vec<Member>,
    /// The place in the world's list of each joint among them, and the force that it has borne.
    pub joint_loads: Vec<(usize, f32)>,
}

/// rapier's world, and what stands for what in it.
pub struct Engine {
    pub physics: PhysicsWorld,
    /// The body that stands for all that is fixed. It is at the world's origin.
    pub ground: RigidBodyHandle,
    /// The handle of each member, by its place in the world's list.
    pub handles: FxHashMap<usize, RigidBodyHandle>,
}

impl Batch {
    pub fn solve(&mut self, world: &World) {
        let mut physics =
            PhysicsWorld { gravity: Vector::ZERO, integration_parameters: parameters(), ..PhysicsWorld::new() };
        let ground = physics.bodies.insert(RigidBodyBuilder::fixed());
        let mut engine = Engine { physics, ground, handles: FxHashMap::default() };
        for member in &self.members {
            engine.add_body(world, member);
        }
        engine.add_contacts(world, &self.members);
        let joints = constraints::add_all(&mut engine, world, &self.members);
        engine.physics.step_with_events(&Surfaces(&self.members), &());

        for (index, handle) in joints {
            self.joint_loads.push((index, constraints::load_of(&engine, &world.layers.bodies.joints[index], handle)));
        }
        for manifold in engine.physics.narrow_phase.contact_pairs().flat_map(ContactPair::manifolds) {
            let [member, collision, number] = unpack_address(manifold);
            let points = &mut self.members[member].collisions[collision].manifolds[number].points;
            for (point, solved) in points.iter_mut().zip(&manifold.points) {
                let impulses = [solved.data.warmstart_impulse, solved.data.warmstart_tangent_impulse.x];
                point.impulses = if impulses.iter().all(|impulse| impulse.is_finite()) { impulses } else { [0.0; 2] };
                point.total_impulse = solved.data.impulse;
            }
        }
        for member in &mut self.members {
            let solved = &engine.physics.bodies[engine.handles[&member.index]];
            let start = world.layers.bodies.list[member.index].state.pose.position;
            let turn = libm::atan2f(solved.rotation().sin(), solved.rotation().cos());
            let step = Twist { linear: from_parry(solved.translation()) - start, angular: turn };
            member.step = if step.is_finite() { step } else { Twist::ZERO };
            member.velocity = Twist { linear: from_parry(solved.linvel()), angular: solved.angvel() };
        }
    }
}

fn parameters() -> IntegrationParameters {
    IntegrationParameters {
        dt: 1.0,
        num_solver_iterations: SUBSTEPS,
        contact_softness: SpringCoefficients::new(CONTACT_FREQUENCY, CONTACT_DAMPING),
        static_contact_softness: SpringCoefficients::new(2.0 * CONTACT_FREQUENCY, CONTACT_DAMPING),
        normalized_max_corrective_velocity: TOP_SEPARATING_SPEED,
        normalized_max_linear_velocity: limits::SPEED as f32,
        warmstart_joints: true,
        contact_recycling: false,
        max_ccd_substeps: 0,
        ..IntegrationParameters::default()
    }
}

impl Engine {
    fn add_body(&mut self, world: &World, member: &Member) {
        let state = &world.layers.bodies.list[member.index].state;
        let inertia = state.weight.inertia + member.load.added;
        let mut body = RigidBodyBuilder::dynamic()
            .translation(to_parry(state.pose.position))
            .linvel(to_parry(state.velocity.linear))
            .angvel(state.velocity.angular)
            .additional_mass_properties(MassProperties::new(Vector::ZERO, inertia.mass, inertia.moment))
            .locked_axes(if state.is_upright { LockedAxes::ROTATION_LOCKED } else { LockedAxes::empty() })
            .can_sleep(false)
            .build();
        body.add_force(to_parry(member.load.force.linear), false);
        body.add_torque(member.load.force.angular, false);
        self.handles.insert(member.index, self.physics.bodies.insert(body));
    }

    /// Gives a box to the ground and to each body that has contacts, and tells rapier what those are.
    fn add_contacts(&mut self, world: &World, members: &[Member]) {
        let list = &world.layers.bodies.list;
        let slack = SLACK + world.settings().gravity.abs();
        let origin_of = |index: Option<usize>| index.map_or(Vec2::ZERO, |index| list[index].state.pose.position);
        let mut boxes: FxHashMap<Option<usize>, SharedShape> = FxHashMap::default();
        let mut known = KnownContacts::default();
        for (member_number, member) in members.iter().enumerate() {
            for (collision_number, collision) in member.collisions.iter().enumerate() {
                let sides = [Some(member.index), collision.other];
                for side in sides {
                    boxes.entry(side).or_insert_with(|| {
                        let everywhere = world.bounds().grown(limits::WORLD_SIDE);
                        let area = side.map_or(everywhere, |index| swept_area(&list[index], slack));
                        self.add_box(side, area, origin_of(side))
                    });
                }
                let manifolds = collision.manifolds.iter().enumerate().map(|(number, manifold)| {
                    to_rapier(manifold, sides.map(origin_of), [member_number, collision_number, number])
                });
                known.insert(sides.map(|side| &*boxes[&side].0), manifolds.collect());
            }
        }
        self.physics.narrow_phase = NarrowPhase::with_query_dispatcher(known);
    }

    /// Gives a body, or else the ground, a box that covers `area`. `origin` is where that body is.
    fn add_box(&mut self, index: Option<usize>, area: Rect, origin: Vec2) -> SharedShape {
        // The box has the body's origin for its middle, so that the two have the same coordinates.
        let half_size = (area.middle() - origin).abs() + area.half_size();
        let shape = SharedShape::cuboid(half_size.x, half_size.y);
        let collider =
            ColliderBuilder::new(shape.clone()).density(0.0).active_hooks(ActiveHooks::MODIFY_SOLVER_CONTACTS);
        let parent = index.map_or(self.ground, |index| self.handles[&index]);
        self.physics.colliders.insert_with_parent(collider, parent, &mut self.physics.bodies);
        shape
    }
}

/// Makes rapier's form of a manifold between colliders at `origins`. Its `address` is the number of its member, of its
/// collision, and its own, which it carries in place of the numbers of two subshapes.
fn to_rapier(manifold: &Manifold, origins: [Vec2; 2], address: [usize; 3]) -> ContactManifold {
    let [member, collision, number] = address.map(|part| part as u32);
    let mut converted = ContactManifold::with_data(member, collision << MANIFOLD_BITS | number, Default::default());
    converted.local_n1 = to_parry(manifold.normal);
    converted.local_n2 = -converted.local_n1;
    for point in &manifold.points {
        let [first, second] = [0, 1].map(|side| to_parry(point.on[side] - origins[side]));
        let unknown = PackedFeatureId::UNKNOWN;
        // rapier would drop a contact that only some other blow could close, so it learns the true gap later.
        let mut contact: TrackedContact<ContactData> = TrackedContact::new(first, second, unknown, unknown, 0.0);
        contact.data.warmstart_impulse = point.impulses[0];
        contact.data.warmstart_tangent_impulse.x = point.impulses[1];
        converted.points.push(contact);
    }
    converted
}

fn unpack_address(manifold: &ContactManifold) -> [usize; 3] {
    let parts = [manifold.subshape1, manifold.subshape2 >> MANIFOLD_BITS, manifold.subshape2 % (1 << MANIFOLD_BITS)];
    parts.map(|part| part as usize)
}

/// Gives each contact that rapier has kept its true gap, and what its two surfaces do.
struct Surfaces<'a>(&'a [Member]);

impl PhysicsHooks for Surfaces<'_> {
    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        let Some(kept) = context.rigid_mut() else { return };
        let [member, collision, number] = unpack_address(kept.manifold);
        let manifold = &self.0[member].collisions[collision].manifolds[number];
        *kept.friction = manifold.friction;
        *kept.restitution = manifold.bounce;
        for contact in kept.solver_contacts.iter_mut() {
            contact.tangent_velocity = kept.normal.perp() * manifold.belt;
            contact.dist = (contact.anchor2 - contact.anchor1).dot(*kept.normal);
        }
    }
}
