//! Making and changing a smoke zone.

use super::{
    release::{Replacement, release_slot},
    walls::read_walls,
};
use crate::{
    fluid::smoke::{SMOKE_KINDS, Settings},
    world::{Region, SmokeZone, Stage, World, shapes::Rect},
};

/// Makes a zone of still air, and wakes its cells so that they will act on it.
pub fn make(world: &mut World, region: Region, settings: Settings) -> Box<SmokeZone> {
    let mut smoke_zone = Box::new(SmokeZone::new(region.size(), settings));
    read_walls(world, &mut smoke_zone, region, region.area.grown(1).cells());
    world.activity.next(Stage::Zones).add_rect(region.area);
    smoke_zone
}

/// Moves a zone to a new region and gives it new options. Another region or cell size takes a new grid, which gets
/// the smoke, heat and wind of the old one where it covers that. The rest of the smoke becomes pending matter.
pub fn change(world: &mut World, smoke_zone: &mut SmokeZone, old_region: Region, region: Region, settings: Settings) {
    if region == old_region && settings.cell_size == smoke_zone.air.settings.cell_size {
        smoke_zone.air.settings = settings;
        return;
    }
    let old_zone = std::mem::replace(smoke_zone, *make(world, region, settings));
    let mut replacement = Replacement { smoke_zone, area: region.area };
    for slot in 0..SMOKE_KINDS {
        release_slot(world, &old_zone, old_region.area, slot, Some(&mut replacement));
    }
    // Air that sleeps has no heat or wind.
    if old_zone.idle.is_some() {
        replacement.smoke_zone.idle = old_zone.idle;
        resample_heat_and_wind(&old_zone, old_region.area, &mut replacement);
    }
}

/// Gives each new grid cell the heat and velocity of the old air at its pixel, and at the same share of the depth.
fn resample_heat_and_wind(old_zone: &SmokeZone, old_area: Rect, replacement: &mut Replacement) {
    let air = &mut replacement.smoke_zone.air;
    let old_depth = old_zone.air.obstacles.size[2] as f32;
    for cell in air.lattice.cells() {
        let index = air.lattice.index(cell);
        let pos = replacement.area.corner() + air.obstacles.pixel_of(&air.lattice, index);
        let [x, y] = pos - old_area.corner();
        let z = (cell[2] as f32 + 0.5) / air.lattice.counts[2] as f32 * old_depth;
        let sample = old_zone.air.sample([x as f32 + 0.5, y as f32 + 0.5, z]);
        // The mask is 0 in a grid cell that holds no air.
        air.heat[index] = sample.heat * air.obstacles.cells[index];
        air.push(index, |axis, _| sample.velocity[axis]);
    }
}
