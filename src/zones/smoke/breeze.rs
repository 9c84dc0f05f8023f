//! What the air does to cells: it carries those with `wind`, and blows out what burns.

use crate::{
    fluid::{Vector, length},
    registry::{EMPTY, Kind},
    world::{
        CellFlags, Pos, Purpose, SIDES, SmokeZone, World,
        shapes::{Rect, side_steps},
    },
};

/// Cells a tick. It takes this much to lift a grain that lies still.
const STICKING: f32 = 0.35;

/// At a pixel of the zone, halfway into the depth.
pub fn wind(smoke_zone: &SmokeZone, [x, y]: [i32; 2]) -> Vector {
    smoke_zone.air.sample([x as f32 + 0.5, y as f32 + 0.5, smoke_zone.air.obstacles.size[2] as f32 / 2.0]).velocity
}

/// The strongest wind beside a pixel that blocks the air itself.
fn wind_beside(smoke_zone: &SmokeZone, area: Rect, pos: Pos) -> Vector {
    let winds = SIDES.iter().chain(&[[0, 0]]).map(|&side| wind(smoke_zone, (pos + side) - area.corner()));
    winds.max_by(|a, b| length(*a).total_cmp(&length(*b))).unwrap_or_default()
}

pub fn act_on_cells(world: &mut World, smoke_zone: &SmokeZone, area: Rect, riders: &[Pos]) {
    let rng = world.rng(Purpose::Zones);
    for &pos in riders {
        let (cell, material) = (world.cell(pos), world.material(pos));
        let (kind, grip) = (material.kind, material.numbers.wind);
        let is_grounded = kind != Kind::Gas && cell.vy == 0;
        let wind = if is_grounded { wind_beside(smoke_zone, area, pos) } else { wind(smoke_zone, pos - area.corner()) };
        if cell.has(CellFlags::BURNING) && material.burn.as_ref().is_some_and(|burn| length(wind) >= burn.blown_out_at)
        {
            world.extinguish(pos);
        }
        if kind == Kind::Solid || cell.is_proxy() || is_grounded && length(wind) * grip < STICKING {
            continue;
        }
        // On top of its own motion, so that a flame still rises in still air.
        let mut rng = rng.at(pos);
        let mut offset = [0, 1].map(|axis| (wind[axis] * grip + rng.unit()).floor() as i32);
        let mut to = pos;
        if is_grounded && world.id(pos + [0, -world.down()]) == EMPTY {
            (to, offset[1]) = (pos + [0, -world.down()], 0);
        }
        for step in side_steps(offset, rng.chance(0.5)) {
            if world.id(to + step) == EMPTY {
                to = to + step;
            }
        }
        if to != pos {
            world.swap(pos, to);
        }
    }
}
