//! The push of loose matter that moves against a body, or that the body moves against.

use super::{Load, Probe};
use crate::{
    bodies::terrain::is_falling,
    geometry::{Inertia, Twist, Vec2},
    world::{
        CellFlags, World,
        bodies::{Matter, mass_of},
    },
};

/// Half the drag coefficient of a blunt shape. The force on a leading face is this × density × speed².
const FORM_DRAG: f32 = 0.5;
/// The force on any wet face for each unit of density and of speed. It stands for the waves that carry energy off.
const WAVE_DRAG: f32 = 0.2;
/// What the thickest liquid adds to that.
const VISCOUS_DRAG: f32 = 8.0;

/// The drag on one body, while it is summed.
pub struct Drag {
    velocity: Twist,
    force: Twist,
    /// How much the force grows with the body's speed, and the torque with its spin.
    stiffness: Inertia,
}

impl Drag {
    pub fn new(velocity: Twist) -> Self {
        Self { velocity, force: Twist::ZERO, stiffness: Inertia::default() }
    }

    /// Adds the drag on a face that has a liquid or a grain against it. A zone's particles see to their own.
    pub fn add_face(&mut self, world: &World, probe: &Probe, load: &mut Load) {
        let cell = world.cell(probe.pos);
        if cell.is_proxy() {
            return;
        }
        let material = world.material(probe.pos);
        let mass = mass_of(material);
        let mut flow = Vec2::from(cell.particle_velocity());
        if probe.matter == Matter::Grain && !cell.has(CellFlags::FLYING) {
            // That speed only says which way the grain last slid.
            flow.x = 0.0;
        }
        let closing_speed = (self.velocity.at(probe.arm) - flow).dot(probe.normal);
        let coefficient = if is_falling(world, probe.pos) {
            // It is stopped by the face, and gives up its momentum.
            if closing_speed > 0.0 { mass } else { 0.0 }
        } else if probe.matter == Matter::Liquid {
            load.added += Inertia::against_face(mass, probe.arm, probe.normal);
            let viscosity = material.numbers.viscosity;
            mass * (WAVE_DRAG + VISCOUS_DRAG * viscosity * viscosity * viscosity + FORM_DRAG * closing_speed.max(0.0))
        } else {
            mass * closing_speed.max(0.0)
        };
        self.force += Twist::acting_at(probe.normal * -closing_speed * coefficient, probe.arm);
        self.stiffness += Inertia::against_face(coefficient, probe.arm, probe.normal);
    }

    /// The force on a body of this inertia. It is eased as in an implicit step, so that no drag can reverse a body.
    pub fn force(&self, inertia: Inertia) -> Twist {
        self.force * (1.0 + self.stiffness.mass / inertia.mass + self.stiffness.moment / inertia.moment).recip()
    }
}
