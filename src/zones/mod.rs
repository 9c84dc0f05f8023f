//! Moves matter between the cells of the world and the fluid solvers, and never makes or loses any.
//!
//! A *zone* is a box in which a solver takes over from the cells: [`sph`] for liquids, or [`smoke`] for air. Its
//! *area* is the rectangle of cells that it covers, its *depth* is how many pixels it reaches into the screen, and
//! the two together are its *region*. The world keeps what zones hold, and this module makes it move.
//!
//! A *proxy cell* stands in the grid for SPH particles between the solver's steps. *Pending matter* has left a zone
//! and is not yet a cell. It *lands* when it becomes one, as [`landing`] explains.
//!
//! ```text
//!          taken in                      leaves, or is walled in                  lands
//! cells ------------> particles, smoke -------------------------> pending matter -------> cells
//! ```

mod depth;
mod landing;
mod list;
mod placing;
mod smoke;
mod spec;
mod sph;
mod stirring;

use self::list::with_zone;
pub use self::{
    depth::inset,
    placing::{place, remove},
    smoke::{air_at, blow},
    spec::{FluidSettings, ZoneSpec},
    sph::{Thrust, follow_bodies, lift_proxies, refresh, stir, up_to_date},
    stirring::Stirring,
};
use crate::{
    workers::ThreadPool,
    world::{Fluid, Mask, Pos, Stage, World},
};

/// Empties cells, and takes away with them the particles, the smoke and the pending matter that are there.
pub fn erase(world: &mut World, cells: &[Pos]) {
    world.erase(cells);
    refresh(world);
}

/// Advances every zone by a tick, and then lands pending matter. It calls `finished` with the name of each stage as
/// that ends, and returns what liquids have done to bodies. `awake` is a buffer that is kept between ticks only to save
/// allocating it.
pub fn step(
    world: &mut World,
    awake: &mut Mask,
    pool: &ThreadPool,
    finished: &mut dyn FnMut(&'static str),
) -> Vec<Thrust> {
    if world.layers.zones.list.is_empty() {
        world.activity.dismiss(Stage::Zones);
        if world.layers.zones.pending.is_empty() && world.layers.zones.blasts.is_empty() {
            return Vec::new();
        }
    } else {
        if awake.layout() != world.chunks() {
            *awake = world.mask();
        }
        world.activity.take(Stage::Zones, awake);
    }
    world.with_gaps_sealed(|world| step_all(world, awake, pool, finished))
}

fn step_all(
    world: &mut World,
    awake: &mut Mask,
    pool: &ThreadPool,
    finished: &mut dyn FnMut(&'static str),
) -> Vec<Thrust> {
    let mut thrusts = Vec::new();
    for index in 0..world.layers.zones.list.len() {
        // An earlier zone may have moved cells in this one.
        awake.add_all(world.activity.peek(Stage::Zones));
        with_zone(world, index, |world, zone| {
            let region = zone.region();
            match &mut zone.fluid {
                Fluid::Sph(sph_zone) => {
                    thrusts.extend(sph::step(world, sph_zone, region, awake, pool));
                    finished("sph");
                }
                Fluid::Smoke(smoke_zone) => {
                    smoke::step(world, smoke_zone, region, awake, pool);
                    finished("smoke");
                }
            }
        });
    }
    world.layers.zones.blasts.clear();
    landing::land(world, landing::GATHER_NEARBY);
    thrusts
}
