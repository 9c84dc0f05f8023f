//! Reads back what the other stages and the scripts have done to the cells of bodies.

use glam::DVec2;

use super::{BODIES_WORTH_SHARING, splitting};
use crate::{
    geometry::Inertia,
    registry::{AIR_DENSITY, EMPTY, Kind, Material, MaterialId},
    workers::ThreadPool,
    world::{
        Mask, World,
        bodies::{Body, BodyId, Place, Weight, mass_of},
    },
};

/// The moment of inertia of a square cell of mass 1 about its own middle.
const CELL_MOMENT: f64 = 1.0 / 6.0;

/// Whether a body keeps a cell of this material. One whose mod is missing stays, so that nothing is lost by that.
#[inline]
pub fn can_be_in_body(material: &Material) -> bool {
    material.kind == Kind::Solid && !material.roams && (!material.anchored || material.missing)
}

/// The material of one of a body's cells, which is `empty` if the cell has gone.
#[inline]
pub fn material_at(world: &World, place: &Place) -> MaterialId {
    match place {
        Place::At(pos) => world.id(*pos),
        Place::Hidden(contents) => contents.cell.material,
        Place::Gone => EMPTY,
    }
}

/// Weighs again each body that may have changed, and takes apart those that have lost cells.
pub fn read_back(world: &mut World, awake: &Mask, pool: &ThreadPool) {
    let may_have_changed = |body: &&Body| !body.is_asleep() || awake.has_any_in(body.layout.area);
    let suspects: Vec<&Body> = world.layers.bodies.list.iter().filter(may_have_changed).collect();
    let mut weights = Vec::new();
    pool.run(suspects.len() >= BODIES_WORTH_SHARING, |workers| {
        weights = workers.map(suspects.iter(), |body| (body.id, weigh(world, body)));
    });
    for (id, weight) in weights {
        take_weight(world, id, weight);
    }
}

/// Does the same for one body.
pub fn read_back_one(world: &mut World, id: BodyId) {
    if let Some(body) = world.layers.bodies.get(id) {
        take_weight(world, id, weigh(world, body));
    }
}

/// Gives a body what [`weigh`] has found.
fn take_weight(world: &mut World, id: BodyId, weight: Option<Weight>) {
    let Some(body) = world.layers.bodies.get_mut(id) else { return };
    match weight {
        Some(weight) if weight == body.state.weight => {}
        Some(weight) => body.set_weight(weight),
        None => splitting::rebuild(world, id, Vec::new()),
    }
}

/// Adds up the cells of a body. It is `None` if any of them can no longer be in one.
pub fn weigh(world: &World, body: &Body) -> Option<Weight> {
    let mut mass = 0.0;
    let mut first_moment = DVec2::ZERO;
    let mut second_moment = 0.0;
    let mut heavier_cells = 0;
    // Cells come in long runs of one material, so it is looked up only where it changes.
    let mut latest = None;
    let mut cell_mass = 0.0;
    let mut is_heavier_than_air = true;
    for (cell, place) in body.shape.cells.iter().zip(&body.layout.places) {
        let id = material_at(world, place);
        if latest != Some(id) {
            let material = &world.registry()[id];
            if !can_be_in_body(material) {
                return None;
            }
            latest = Some(id);
            cell_mass = f64::from(mass_of(material));
            is_heavier_than_air = material.numbers.density >= AIR_DENSITY;
        }
        let middle = cell.middle().as_dvec2();
        mass += cell_mass;
        first_moment += middle * cell_mass;
        second_moment += middle.length_squared() * cell_mass;
        heavier_cells += usize::from(is_heavier_than_air);
    }
    let centre = first_moment / mass;
    let moment = (second_moment - mass * centre.length_squared()).max(0.0) + mass * CELL_MOMENT;
    let inertia = Inertia { mass: mass as f32, moment: moment as f32 };
    Some(Weight { inertia, centre: centre.as_vec2(), rises: heavier_cells == 0 })
}
