//! Zones: it moves matter between cells and the fluid solvers, and never makes or loses any.

mod landing;
mod placing;
mod smoke;
mod sph;

pub use self::{
    placing::{FluidSettings, ZoneSpec, place, remove},
    smoke::{air_at, blow},
    sph::{refresh, stir, up_to_date},
};
use crate::{
    fluid::{Inset, OPEN, SOLID, Vector},
    registry::Material,
    workers::ThreadPool,
    world::{Fluid, Mask, Pos, Stage, World, Zone},
};

/// A ball within which a fluid is drawn toward a velocity.
#[derive(Clone, Copy, Debug)]
pub struct Stirring {
    pub centre: [f32; 2],
    /// With none, it reaches through the whole depth.
    pub z: Option<f32>,
    pub radius: f32,
    /// Cells a tick.
    pub velocity: Vector,
}

/// The part of a zone's depth that a material fills. However thin, it has a voxel.
pub fn inset(material: &Material, depth: u32) -> Inset {
    match material.numbers.thickness {
        _ if depth == 1 => SOLID,
        0.0 => OPEN,
        thickness => (((1.0 - thickness) * depth as f32 / 2.0).round() as u32).min((depth - 1) / 2) as Inset,
    }
}

/// Empties cells, and takes away with them the particles and the smoke that are there.
pub fn erase(world: &mut World, cells: &[Pos]) {
    world.erase(cells);
    refresh(world);
}

/// Takes a zone out of the world for as long as `work` needs both.
fn with_zone<T>(world: &mut World, index: usize, work: impl FnOnce(&mut World, &mut Zone) -> T) -> T {
    let mut zone = world.layers.zones.list.remove(index);
    let result = work(world, &mut zone);
    world.layers.zones.list.insert(index, zone);
    result
}

/// Advances every zone by a tick, calling `finished` with the name of each stage as it ends. `awake` is scratch.
pub fn step(world: &mut World, awake: &mut Mask, pool: &ThreadPool, finished: &mut dyn FnMut(&'static str)) {
    if world.layers.zones.list.is_empty() {
        world.activity.dismiss(Stage::Zones);
    } else {
        if awake.layout() != world.chunks() {
            *awake = world.mask();
        }
        world.activity.take(Stage::Zones, awake);
    }
    for index in 0..world.layers.zones.list.len() {
        // An earlier zone may have moved cells in this one.
        awake.add_all(world.activity.peek(Stage::Zones));
        with_zone(world, index, |world, Zone { area, depth, fluid, .. }| match fluid {
            Fluid::Sph(sph_zone) => {
                sph::step(world, sph_zone, (*area, *depth), awake, pool);
                finished("sph");
            }
            Fluid::Smoke(smoke_zone) => {
                smoke::step(world, smoke_zone, (*area, *depth), awake, pool);
                finished("smoke");
            }
        });
    }
    world.layers.zones.blasts.clear();
    landing::land(world, landing::NEARBY);
}
