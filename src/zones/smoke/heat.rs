//! The heat that passes between cells and the air.
//!
//! *Heat* here is a temperature in °C above the room's. A cell has a *contact* with the air at its own pixel if it is
//! a gas, and otherwise at each side that holds air or another gas.
//!
//! A cell is a *source* to air that it draws away from room temperature: it is hot and the air is cooler, or it is
//! cold and the air is warmer. A source acts on the air in [`heat_air`], however poorly it conducts, so an insulator
//! makes a stove that never cools. [`exchange_heat`] then charges each source for that, as far as it conducts, and
//! lets hot or cold air give its heat to the other cells. All this is on top of what the heat stage passes to `empty`.

use super::grid_cells::{column_filled_by, pixels_per_grid_cell};
use crate::{
    registry::{EMPTY, Kind, Material, ROOM_TEMPERATURE},
    world::{CellFlags, Pos, Region, SIDES, SmokeZone, World},
};

/// A cell that differs from room temperature by less than this, in °C, is no source.
const MIN_SOURCE_HEAT: f32 = 15.0;
/// Less of a difference than this, in °C, does not change a cell, so that cells in mild air sleep.
const MIN_DIFFERENCE: f32 = 1.0;
/// The heat capacity of one pixel of air, where water's is 4.2.
const AIR_HEAT_CAPACITY: f32 = 0.03;
/// Each row of cells exchanges heat once in this many ticks, and then as much as in all of them.
const EXCHANGE_INTERVAL: u64 = 4;
/// The most of a difference that one exchange may close from either end, so that four contacts cannot overshoot.
const MAX_EXCHANGE_SHARE: f32 = 0.25;

/// How a kind of cell touches the air.
struct Contacts {
    /// The offsets from the cell to the pixels where it may have a contact.
    offsets: &'static [[i32; 2]],
    /// The share of the difference in temperature that one pixel of air takes on in a tick, at each contact.
    rate: f32,
}

impl Contacts {
    fn of(material: &Material) -> Self {
        if material.kind == Kind::Gas {
            Self { offsets: &[[0, 0]], rate: 0.5 }
        } else {
            Self { offsets: &SIDES, rate: 0.15 }
        }
    }
}

/// Returns whether a cell with `heat` is a source to air with `air_heat`.
fn is_source(heat: f32, air_heat: f32) -> bool {
    heat.abs() >= MIN_SOURCE_HEAT && (heat - air_heat) * heat > 0.0
}

/// Lets a hot or cold cell warm or chill the air. Returns whether it is hot or cold enough for that, and has a contact.
pub fn heat_air(world: &World, smoke_zone: &mut SmokeZone, region: Region, pos: Pos, material: &Material) -> bool {
    let heat = world.temperature(pos) - ROOM_TEMPERATURE;
    if heat.abs() < MIN_SOURCE_HEAT {
        return false;
    }
    let contacts = Contacts::of(material);
    let rate = contacts.rate / pixels_per_grid_cell(smoke_zone);

    let mut is_exposed = false;
    for &offset in contacts.offsets {
        let pixel = pos + offset;
        if world.material(pixel).kind != Kind::Gas {
            continue;
        }
        is_exposed = true;
        for cell in column_filled_by(smoke_zone, region, pixel, material) {
            let air_heat = &mut smoke_zone.air.heat[cell];
            if is_source(heat, *air_heat) {
                *air_heat += (heat - *air_heat) * rate;
            }
            smoke_zone.idle = Some(0);
        }
    }
    is_exposed
}

/// Lets the air warm and cool the cells of the rows whose turn it is. It looks at sleeping cells too, as air that
/// has moved wakes nothing.
pub fn exchange_heat(world: &mut World, smoke_zone: &mut SmokeZone, region: Region) {
    let area = region.area;
    let first_row = (world.tick() % EXCHANGE_INTERVAL) as i32;
    for y in (first_row..area.height()).step_by(EXCHANGE_INTERVAL as usize) {
        for x in 0..area.width() {
            let pos = area.corner() + [x, y];
            let cell = world.cell(pos);
            // What burns keeps the temperature of its flame.
            if cell.material == EMPTY || cell.has(CellFlags::BURNING) {
                continue;
            }
            let warming = exchange_with_cell(world, smoke_zone, region, pos);
            if warming != 0.0 {
                world.set_temperature(pos, world.temperature(pos) + warming);
            }
        }
    }
}

/// Takes from the air what it gives to the cell at `pos`, and returns how much warmer that makes the cell, in °C.
fn exchange_with_cell(world: &World, smoke_zone: &mut SmokeZone, region: Region, pos: Pos) -> f32 {
    let material = world.material(pos);
    let [own_conductance, inverse_capacity] = world.registry().tables.thermals[world.id(pos)];
    let contacts = Contacts::of(material);
    let heat = world.temperature(pos) - ROOM_TEMPERATURE;
    let air_capacity = AIR_HEAT_CAPACITY * pixels_per_grid_cell(smoke_zone);

    let mut warming = 0.0;
    for &offset in contacts.offsets {
        let pixel = pos + offset;
        if world.material(pixel).kind != Kind::Gas {
            continue;
        }
        // This is the heat that crosses the contact in one exchange, for each degree of difference.
        let conductance = (own_conductance.min(contacts.rate * AIR_HEAT_CAPACITY) * EXCHANGE_INTERVAL as f32)
            .min(MAX_EXCHANGE_SHARE * material.numbers.heat_capacity);
        let column = column_filled_by(smoke_zone, region, pixel, material);
        for &cell in &column {
            let air_heat = &mut smoke_zone.air.heat[cell];
            let difference = *air_heat - heat;
            if difference.abs() < MIN_DIFFERENCE {
                continue;
            }
            let mut heat_given = 0.0;
            if is_source(heat, *air_heat) {
                // The air has its side of this from `heat_air`.
                heat_given = conductance * difference;
            } else if air_heat.abs() > heat.abs() {
                heat_given = conductance.min(MAX_EXCHANGE_SHARE * air_capacity) * difference;
                *air_heat -= heat_given / air_capacity;
            }
            warming += heat_given * inverse_capacity / column.len() as f32;
        }
    }
    warming
}
