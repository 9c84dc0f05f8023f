//! The load on what shuts a cavity in.
//!
//! From each cell on a cavity's rim, a ray goes straight out through any loose matter. If it comes to solids, those are
//! a *wall*, which is as strong as the sum of their `strength`. If it comes to gas again through a powder, or through
//! liquid that is falling or flying in a pipe, that is a *plug*. Both are *barriers*. Liquid at rest is left to levelling.

use super::{ATMOSPHERE, CavityId};
use crate::{
    registry::{EDGE, Kind},
    world::{
        World,
        cell::CellFlags,
        chunks::CHUNK,
        layers::bodies::{Matter, mass_of},
        mask::cells_of,
        pos::{Pos, SIDES},
    },
};

/// A ray gives up after this many cells of loose matter, or this many of a wall.
const LONGEST_RAY: i32 = 256;
/// Levelling leaves pressure out for fewer cells of liquid than this. In a pipe they are a plug.
pub const SMALLEST_PRESSED_POOL: usize = 8;
/// In a pipe that is wider than this, gas gets past liquid that is falling or flying.
const WIDEST_PIPE: i32 = 4;
/// What lies beyond a wall is taken to be under no more than this many atmospheres, unless it is a cavity, which casts
/// rays of its own. So a ray can give up on a strong wall before it has seen the other side.
const HIGHEST_PRESSURE_BEYOND: f32 = 3.0;

/// Something that has a different pressure on each side.
#[derive(Clone, Copy, Debug)]
pub struct Barrier {
    /// Its cell that is nearest to the cavity, the step from there to the next, and how many it has.
    pub first: Pos,
    pub step: [i32; 2],
    pub length: i32,
    /// How much greater the pressure is on the cavity's side, in atmospheres.
    pub difference: f32,
    /// The mass of its cells, in cells of water.
    pub mass: f32,
    pub kind: BarrierKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BarrierKind {
    /// The strain is the difference as a share of what the wall can bear.
    Wall {
        strain: f32,
    },
    Plug,
}

impl Barrier {
    pub fn cells(&self) -> impl Iterator<Item = Pos> + use<> {
        let (first, [dx, dy]) = (self.first, self.step);
        (0..self.length).map(move |distance| first + [dx * distance, dy * distance])
    }

    /// The acceleration along its step that the difference alone would give it, in cells/tick².
    pub fn acceleration(&self) -> f32 {
        self.difference * ATMOSPHERE / self.mass
    }
}

impl World {
    /// Adds the plugs around one chunk of an enclosed cavity to `found`, and the walls that have at least `least_strain`.
    pub fn find_barriers(&self, id: CavityId, chunk: usize, least_strain: f32, found: &mut Vec<Barrier>) {
        let rows = self.layers.pressure.rows_of(id, chunk);
        let origin = self.chunks().origin(chunk);
        for (y, &word) in rows.iter().enumerate().filter(|&(_, &word)| word != 0) {
            let above = if y == 0 { 0 } else { rows[y - 1] };
            let below = if y + 1 == CHUNK { 0 } else { rows[y + 1] };
            for (step, inside) in SIDES.into_iter().zip([above, word << 1, word >> 1, below]) {
                for pos in cells_of(origin + [0, y as i32], word & !inside) {
                    if self.matter_at(pos + step) != Matter::Gas {
                        found.extend(self.cast_ray(id, pos + step, step, least_strain));
                    }
                }
            }
        }
    }

    fn cast_ray(&self, id: CavityId, first: Pos, step: [i32; 2], least_strain: f32) -> Option<Barrier> {
        let layer = &self.layers.pressure;
        let pressure = layer[id].pressure();
        let mut plug = Barrier { first, step, length: 0, difference: 0.0, mass: 0.0, kind: BarrierKind::Plug };
        let mut is_plug = false;
        let mut weight = 0.0;
        let mut at = first;
        while self.matter_at(at).is_loose() {
            if let Some(beyond) = self.cavity_of_gas(at) {
                plug.difference = pressure - layer[beyond].pressure();
                // Between two enclosed cavities, it is the higher pressure that finds the plug.
                let is_own = plug.difference > 0.0 || (plug.difference < 0.0 && beyond == CavityId::OPEN_AIR);
                let is_drop = (plug.length as usize) < SMALLEST_PRESSED_POOL && self.is_in_pipe(first, step);
                return (is_own && (is_plug || is_drop)).then_some(plug);
            }
            if plug.length >= LONGEST_RAY {
                return None;
            }
            let cell = self.cell(at);
            let is_spray = (cell.vy != 0 || cell.has(CellFlags::FLYING)) && !cell.is_proxy();
            is_plug |= self.matter_at(at) == Matter::Grain
                || (self.matter_at(at) == Matter::Liquid && is_spray && self.is_in_pipe(at, step));
            let run = if self.material(at).kind == Kind::Powder { self.run_length(at, step) } else { 1 };
            weight += self.weight_of(at) * run as f32;
            plug.mass += mass_of(self.material(at)) * run as f32;
            plug.length += run;
            at = at + step.map(|component| component * run);
        }
        self.measure_wall(at, step, pressure + weight * (step[1] * self.down()) as f32, least_strain)
    }

    /// Whether a cell has a solid close on each side of a ray that takes this `step`.
    fn is_in_pipe(&self, pos: Pos, [dx, dy]: [i32; 2]) -> bool {
        let to_solid = |side: i32| {
            (1..=WIDEST_PIPE).find(|offset| !self.matter_at(pos + [dy, dx].map(|it| it * side * offset)).is_loose())
        };
        to_solid(-1).zip(to_solid(1)).is_some_and(|(before, after)| before + after - 1 <= WIDEST_PIPE)
    }

    /// The wall that begins at `first`, where the pressure is `pressure`. A pocket in it is passed over.
    fn measure_wall(&self, first: Pos, step: [i32; 2], pressure: f32, least_strain: f32) -> Option<Barrier> {
        let greatest_strength = pressure.max(HIGHEST_PRESSURE_BEYOND - pressure) / least_strain;
        let mut strength = 0.0;
        let mut mass = 0.0;
        let mut at = first;
        for length in 0..LONGEST_RAY {
            let matter = self.matter_at(at);
            if !matter.is_loose() {
                strength += self.material(at).strength;
                mass += mass_of(self.material(at));
                if strength > greatest_strength || self.id(at) == EDGE {
                    return None;
                }
            } else if matter != Matter::Gas || self.cavity_of_gas(at).is_some() {
                let difference = pressure - self.pressure(at);
                let strain = difference.abs() / strength.max(f32::EPSILON);
                let wall = Barrier { first, step, length, difference, mass, kind: BarrierKind::Wall { strain } };
                return (strain >= least_strain).then_some(wall);
            }
            at = at + step;
        }
        None
    }
}
