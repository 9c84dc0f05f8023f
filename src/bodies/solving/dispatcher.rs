//! Hands rapier the contacts that have been found already, in place of those that it would find itself.
//!
//! This is the only way to give it their impulses of the last tick. To rapier, each body is just a box that is large
//! enough for it to ask about every pair that has contacts.

use rapier2d::{
    parry::query::{
        ClosestPoints, Contact, ContactManifoldsWorkspace, NonlinearRigidMotion, PersistentQueryDispatcher,
        QueryDispatcher, ShapeCastHit, ShapeCastOptions, ShapeDistance, ShapeIntersection, Unsupported,
        details::NormalConstraints,
    },
    prelude::{ContactData, ContactManifold, ContactManifoldData, Pose, Real, Shape, Vector},
};
use rustc_hash::FxHashMap;

/// The contacts of each pair of shapes. A shape is known by its address, since rapier tells nothing else of it.
#[derive(Default)]
pub struct KnownContacts(FxHashMap<[usize; 2], Vec<ContactManifold>>);

fn address_of(shape: &dyn Shape) -> usize {
    std::ptr::from_ref(shape).addr()
}

impl KnownContacts {
    pub fn insert(&mut self, shapes: [&dyn Shape; 2], manifolds: Vec<ContactManifold>) {
        self.0.insert(shapes.map(address_of), manifolds);
    }
}

impl PersistentQueryDispatcher<ContactManifoldData, ContactData> for KnownContacts {
    fn contact_manifolds(
        &self,
        _pose: &Pose,
        first: &dyn Shape,
        second: &dyn Shape,
        _prediction: Real,
        manifolds: &mut Vec<ContactManifold>,
        _workspace: &mut Option<ContactManifoldsWorkspace>,
    ) -> Result<(), Unsupported> {
        if let Some(known) = self.0.get(&[first, second].map(address_of)) {
            manifolds.clone_from(known);
        } else if let Some(known) = self.0.get(&[second, first].map(address_of)) {
            manifolds.clone_from(known);
            for manifold in manifolds {
                std::mem::swap(&mut manifold.local_n1, &mut manifold.local_n2);
                for point in &mut manifold.points {
                    std::mem::swap(&mut point.local_p1, &mut point.local_p2);
                }
            }
        }
        Ok(())
    }

    fn contact_manifold_convex_convex(
        &self,
        _: &Pose,
        _: &dyn Shape,
        _: &dyn Shape,
        _: Option<&dyn NormalConstraints>,
        _: Option<&dyn NormalConstraints>,
        _: Real,
        _: &mut ContactManifold,
    ) -> Result<(), Unsupported> {
        Err(Unsupported)
    }
}

/// A step with no sensors and no continuous collision detection makes none of these queries.
impl QueryDispatcher for KnownContacts {
    fn intersection_test(&self, _: &Pose, _: &dyn Shape, _: &dyn Shape) -> Result<ShapeIntersection, Unsupported> {
        Err(Unsupported)
    }

    fn distance(&self, _: &Pose, _: &dyn Shape, _: &dyn Shape) -> Result<ShapeDistance, Unsupported> {
        Err(Unsupported)
    }

    fn contact(&self, _: &Pose, _: &dyn Shape, _: &dyn Shape, _: Real) -> Result<Option<Contact>, Unsupported> {
        Err(Unsupported)
    }

    fn closest_points(&self, _: &Pose, _: &dyn Shape, _: &dyn Shape, _: Real) -> Result<ClosestPoints, Unsupported> {
        Err(Unsupported)
    }

    fn cast_shapes(
        &self,
        _: &Pose,
        _: Vector,
        _: &dyn Shape,
        _: &dyn Shape,
        _: ShapeCastOptions,
    ) -> Result<Option<ShapeCastHit>, Unsupported> {
        Err(Unsupported)
    }

    fn cast_shapes_nonlinear(
        &self,
        _: &NonlinearRigidMotion,
        _: &dyn Shape,
        _: &NonlinearRigidMotion,
        _: &dyn Shape,
        _: Real,
        _: Real,
        _: bool,
    ) -> Result<Option<ShapeCastHit>, Unsupported> {
        Err(Unsupported)
    }
}
