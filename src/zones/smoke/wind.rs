//! What the air does to cells: it carries those whose material has `wind`, and blows out what burns.
//!
//! The *wind* at a pixel is the air's velocity there, halfway into the depth, in pixels a tick. A cell is *grounded*
//! if it is not a gas and is neither rising nor falling. It then blocks the air, and feels the wind beside it instead.

use crate::{
    fluid::{Vector, length},
    registry::{EMPTY, Kind},
    world::{
        CellFlags, Pos, Purpose, SIDES, SmokeZone, World,
        shapes::{Rect, side_steps},
    },
};

/// A grounded cell stays where it is unless the wind would carry it at least this fast, in cells a tick.
const MIN_LIFTING_SPEED: f32 = 0.35;

/// Returns the x and y of the wind at a pixel. It is zero outside every smoke zone.
pub fn air_at(world: &World, pos: Pos) -> [f32; 2] {
    for (zone, smoke_zone) in world.layers.zones.smoke_zones() {
        if zone.area.contains(pos) {
            let [vx, vy, _] = wind_at(smoke_zone, zone.area, pos);
            return [vx, vy];
        }
    }
    [0.0; 2]
}

/// Lets the wind blow out and carry each of `cells`. `area` is the zone's.
pub fn act_on_cells(world: &mut World, smoke_zone: &SmokeZone, area: Rect, cells: &[Pos]) {
    for &pos in cells {
        let cell = world.cell(pos);
        let material = world.material(pos);
        let is_movable = material.kind != Kind::Solid && !cell.is_proxy();
        let is_grounded = material.kind != Kind::Gas && cell.vy == 0;
        let share_of_wind = material.numbers.wind;
        let wind =
            if is_grounded { strongest_wind_around(smoke_zone, area, pos) } else { wind_at(smoke_zone, area, pos) };

        if cell.has(CellFlags::BURNING)
            && let Some(burn) = &material.burn
            && length(wind) >= burn.blown_out_at
        {
            world.extinguish(pos);
        }
        let is_stuck = is_grounded && length(wind) * share_of_wind < MIN_LIFTING_SPEED;
        if is_movable && !is_stuck {
            carry(world, pos, [wind[0] * share_of_wind, wind[1] * share_of_wind], is_grounded);
        }
    }
}

/// Moves a cell through air for one tick at `velocity`. That is on top of its own motion, so that a flame still rises
/// in still air.
fn carry(world: &mut World, pos: Pos, velocity: [f32; 2], is_grounded: bool) {
    // The offset is rounded at random, so that on average a cell keeps up with a wind of less than a cell a tick.
    let mut rng = world.rng(Purpose::Zones).at(pos);
    let dx = (velocity[0] + rng.unit()).floor() as i32;
    let mut dy = (velocity[1] + rng.unit()).floor() as i32;

    // A grounded cell first hops up by one, so that it clears the grains beside it.
    let mut to = pos;
    let above = pos + [0, -world.down()];
    if is_grounded && world.id(above) == EMPTY {
        to = above;
        dy = 0;
    }
    let is_x_first = rng.chance(0.5);
    for step in side_steps([dx, dy], is_x_first) {
        if world.id(to + step) == EMPTY {
            to = to + step;
        }
    }
    if to != pos {
        world.swap(pos, to);
    }
}

/// Returns the wind at a pixel, which is zero in a wall and outside the zone.
fn wind_at(smoke_zone: &SmokeZone, area: Rect, pos: Pos) -> Vector {
    let [x, y] = pos - area.corner();
    let middle_z = smoke_zone.air.obstacles.size[2] as f32 / 2.0;
    smoke_zone.air.sample([x as f32 + 0.5, y as f32 + 0.5, middle_z]).velocity
}

/// Returns the strongest of the winds at a pixel and at its four sides.
fn strongest_wind_around(smoke_zone: &SmokeZone, area: Rect, pos: Pos) -> Vector {
    let offsets = SIDES.into_iter().chain([[0, 0]]);
    let winds = offsets.map(|offset| wind_at(smoke_zone, area, pos + offset));
    winds.max_by(|a, b| length(*a).total_cmp(&length(*b))).unwrap_or_default()
}
