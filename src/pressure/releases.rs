//! Puts the gas that reactions have made into the cavities where they took place.

use super::{
    necks::find_chamber,
    surveying::{Ceded, survey},
};
use crate::world::{
    Pos, World,
    pressure::{Cavity, CavityId, Content, ONE_CELL},
    shapes::Rect,
};

/// Gas goes to a cavity that is no more than this many cells away, along each axis.
const REACH: i32 = 1;
/// If there is none it waits for so many ticks, as a charge that is packed tight has yet to make room. Then it is lost.
const LONGEST_WAIT: u8 = 60;

pub fn deposit(world: &mut World) {
    let releases = std::mem::take(&mut world.layers.pressure.releases);
    let in_the_open = releases.iter().find_map(|release| {
        cavity_by(world, release.at).filter(|&(id, _)| id == CavityId::OPEN_AIR).map(|(_, pos)| pos)
    });
    if let Some(chamber) = in_the_open.and_then(|pos| find_chamber(world, pos)) {
        shut_off(world, &chamber);
    }
    for mut release in releases {
        if let Some((id, _)) = cavity_by(world, release.at) {
            world.layers.pressure[id].give(release.amount, 0);
        } else if release.age < LONGEST_WAIT {
            release.age += 1;
            world.layers.pressure.releases.push(release);
        }
    }
}

/// The cavity at `pos` or beside it, and its cell there.
fn cavity_by(world: &World, pos: Pos) -> Option<(CavityId, Pos)> {
    let mut around = [pos].into_iter().chain(Rect::between(pos, pos).grown(REACH).cells());
    around.find_map(|near| Some((world.layers.pressure.cavity_at(near)?, near)))
}

/// Makes a cavity of some cells of the open air.
fn shut_off(world: &mut World, cells: &[Pos]) {
    let layer = &mut world.layers.pressure;
    let id = CavityId::at(layer.cavities.len());
    layer.cavities.push(Cavity { air: cells.len() as u64 * ONE_CELL, ..Cavity::new(Content::default()) });
    layer.is_stale = true;
    let ceded: Ceded = cells.iter().map(|&pos| (pos, id)).collect();
    survey(world, &ceded, None);
}
