//! Zones: it moves matter between cells and the fluid solvers, and never makes or loses any.

mod landing;
mod placing;
mod smoke;
mod sph;

pub use self::{
    placing::{FluidSettings, ZoneSpec, place, remove},
    smoke::{air_at, blow},
    sph::{refresh, stir},
};
use crate::{
    fluid::{Inset, OPEN, SOLID, Vector},
    registry::{EMPTY, Material},
    workers::ThreadPool,
    world::{ContentsAt, Fluid, Mask, Pos, Stage, World, Zone},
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
    let mut erased = world.mask();
    for &pos in cells {
        world.set(pos, EMPTY);
        erased.add(pos);
    }
    world.zones.pending.retain(|matter| !erased.contains(matter.at));
    for Zone { area, fluid, .. } in &mut world.zones.list {
        match fluid {
            Fluid::Sph(sph_zone) => sph_zone.retain(|it| {
                matches!(ContentsAt::of(it), ContentsAt::Proxy(_)) || !erased.contains(Pos::under(it.position))
            }),
            Fluid::Smoke(smoke_zone) => {
                erased.cells_in(*area).for_each(|pos| smoke_zone.air.clear_at(pos - area.corner()))
            }
        }
    }
    refresh(world);
}

/// Takes a zone out of the world for as long as `work` needs both.
fn with_zone<T>(world: &mut World, index: usize, work: impl FnOnce(&mut World, &mut Zone) -> T) -> T {
    let mut zone = world.zones.list.remove(index);
    let result = work(world, &mut zone);
    world.zones.list.insert(index, zone);
    result
}

/// Advances every zone by a tick, calling `finished` with the name of each stage as it ends. `awake` is scratch.
pub fn step(world: &mut World, awake: &mut Mask, pool: &ThreadPool, finished: &mut dyn FnMut(&'static str)) {
    if world.zones.list.is_empty() {
        world.activity.dismiss(Stage::Zones);
    } else {
        if awake.size() != world.activity.touched.size() {
            *awake = world.mask();
        }
        world.activity.take(Stage::Zones, awake);
    }
    for index in 0..world.zones.list.len() {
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
    world.zones.blasts.clear();
    landing::land(world, landing::NEARBY);
}
