//! Lets gas up through the loose matter that falls into it.
//!
//! When a column of liquid falls, the space that it fills at its foot opens at its top. The gas has to go with that
//! space. If it stayed, it would be squeezed with no work done, and could then drive the liquid up again for ever.
//! A cell of a cavity is part of its *roof* if loose matter lies on it that nothing holds or has thrown.

use std::collections::BTreeMap;

use crate::world::{
    CHUNK, CellFlags, Pos, World,
    bodies::Matter,
    cells_of,
    pressure::{CavityId, Surface},
};

/// Besides what has been displaced, this many cells of gas rise from each cell of a roof in a tick.
const RISING_SPEED: f64 = 1.0;
/// At most this many of a roof's columns are followed.
const COLUMNS_FOLLOWED: usize = 4;

/// Lets gas rise from each cavity that has a roof in a chunk that has changed.
pub fn rise(world: &mut World) {
    for (id, roof) in find_roofs(world) {
        let cavity = &world.layers.pressure[id];
        let displaced = cavity.previous.volume.saturating_sub(cavity.content.volume) as f64;
        let share = 1.0 - cavity.content.volume as f64 / (cavity.content.volume as f64 + displaced);
        let mut most = cavity.amount() as f64 * share + cavity.density() * RISING_SPEED * roof.len() as f64;
        for &pos in roof.iter().step_by(roof.len().div_ceil(COLUMNS_FOLLOWED)) {
            let Surface { cavity: Some(above), weight, .. } = climb(world, pos) else { continue };
            if above == id {
                continue;
            }
            let layer = &mut world.layers.pressure;
            let amount = layer.amount_to_balance(id, above, weight).min(most);
            most -= amount;
            // The gas of the fumes is counted afresh where they come up.
            let [air, _] = layer[id].take(amount as u64);
            layer[above].give(air, 0);
        }
    }
}

/// The loose cells that lie on each enclosed cavity.
fn find_roofs(world: &World) -> BTreeMap<CavityId, Vec<Pos>> {
    let layer = &world.layers.pressure;
    let mut roofs = BTreeMap::<CavityId, Vec<Pos>>::new();
    if world.down() == 0 {
        return roofs;
    }
    for &chunk in &layer.reshaped {
        for id in layer.cavities_in(chunk).into_iter().filter(|&id| id != CavityId::OPEN_AIR) {
            let rows = layer.rows_of(id, chunk);
            for y in 0..CHUNK {
                let above = rows.get((y as i32 - world.down()) as usize).unwrap_or(&0);
                let start = world.chunks().origin(chunk) + [0, y as i32 - world.down()];
                for pos in cells_of(start, rows[y] & !above).filter(|&pos| can_fall(world, pos)) {
                    roofs.entry(id).or_default().push(pos);
                }
            }
        }
    }
    roofs
}

fn can_fall(world: &World, pos: Pos) -> bool {
    let cell = world.cell(pos);
    matches!(world.matter_at(pos), Matter::Liquid | Matter::Grain)
        && (cell.is_proxy() || !cell.has(CellFlags::FLYING))
        && !world.layers.pressure.held.contains(pos)
}

/// Goes straight up from `start`, through pockets and through what can fall.
fn climb(world: &World, start: Pos) -> Surface {
    let mut surface = Surface { cavity: None, at: start, weight: 0.0, has_dipped: false };
    while surface.cavity.is_none() && (can_fall(world, surface.at) || world.matter_at(surface.at) == Matter::Gas) {
        surface.weight += world.weight_of(surface.at);
        surface.at = surface.at + [0, -world.down()];
        surface.cavity = world.cavity_of_gas(surface.at);
    }
    surface
}
