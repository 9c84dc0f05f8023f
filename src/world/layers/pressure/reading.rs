//! The pressure at any cell. That of a liquid is found by following it to its surface.

use super::{ATMOSPHERE, CavityId};
use crate::{
    limits,
    registry::Kind,
    world::{
        World,
        layers::bodies::{Matter, mass_of},
        pos::{Pos, SIDES},
    },
};

/// A search for a surface follows a ceiling for at most this many steps in all, each way.
const LONGEST_DETOUR: usize = 400;
/// A solid feels what lies beyond at most this many cells of its own material.
const THICKEST_SENSOR: i32 = 16;

/// Where a search through loose matter has come out.
#[derive(Clone, Copy, Debug)]
pub struct Surface {
    /// The cavity that it has found. With none, the matter is shut in.
    pub cavity: Option<CavityId>,
    /// The cell that it has come to.
    pub at: Pos,
    /// How much more pressure there is at the start than there, in atmospheres.
    pub weight: f32,
    /// Whether it had to go down on its way, as no bubble would.
    pub has_dipped: bool,
}

/// A walk along a ceiling, with the ceiling always on one hand.
struct Walk {
    at: Pos,
    heading: [i32; 2],
    /// This is 1 if it turns clockwise toward the ceiling, and otherwise −1.
    hand: i32,
    has_dipped: bool,
}

impl Walk {
    fn step(&mut self, world: &World) {
        let turned = |[dx, dy]: [i32; 2], hand: i32| [-dy * hand, dx * hand];
        let mut heading = turned(self.heading, self.hand);
        for _ in 0..SIDES.len() {
            if world.matter_at(self.at + heading).is_loose() {
                self.at = self.at + heading;
                self.heading = heading;
                return;
            }
            heading = turned(heading, -self.hand);
        }
    }
}

impl World {
    /// The pressure at `pos`, in atmospheres. In a liquid or a powder it includes the weight above. That of a solid is
    /// the greatest around it.
    pub fn pressure(&self, pos: Pos) -> f32 {
        if self.matter_at(pos).is_loose() {
            return self.pressure_in_loose_matter(pos);
        }
        let own = self.id(pos);
        let mut greatest: Option<f32> = None;
        for [dx, dy] in SIDES {
            let mut ray = (1..=THICKEST_SENSOR).map(|distance| pos + [dx * distance, dy * distance]);
            if let Some(beyond) = ray.find(|&at| self.id(at) != own).filter(|&at| self.matter_at(at).is_loose()) {
                greatest = Some(greatest.unwrap_or(0.0).max(self.pressure_in_loose_matter(beyond)));
            }
        }
        greatest.unwrap_or(1.0)
    }

    #[inline]
    fn pressure_in_loose_matter(&self, pos: Pos) -> f32 {
        let layer = &self.layers.pressure;
        if !layer.has_enclosed() && self.matter_at(pos) == Matter::Gas {
            return 1.0;
        }
        let surface = self.surface_over(pos);
        let on_surface =
            surface.cavity.map_or(1.0, |id| layer.cavities.get(id.index()).map_or(1.0, |it| it.pressure()));
        (on_surface + surface.weight).clamp(0.0, limits::PRESSURE as f32)
    }

    /// The cavity that the cell at `pos` is in, if it is a gas. Until a world is surveyed, all is open air.
    #[inline]
    pub fn cavity_of_gas(&self, pos: Pos) -> Option<CavityId> {
        let layer = &self.layers.pressure;
        if self.matter_at(pos) != Matter::Gas {
            return None;
        }
        if layer.is_surveyed() { layer.cavity_at(pos) } else { Some(CavityId::OPEN_AIR) }
    }

    /// Whether the cell at `pos` is a gas that is cut off from the open air.
    #[inline]
    pub fn is_trapped_gas(&self, pos: Pos) -> bool {
        self.cavity_of_gas(pos).is_some_and(|id| id != CavityId::OPEN_AIR)
    }

    /// The cavity that is at `pos`, or over the loose matter there.
    pub fn cavity_over(&self, pos: Pos) -> Option<CavityId> {
        let is_loose = self.layers.pressure.is_surveyed() && self.matter_at(pos).is_loose();
        if is_loose { self.surface_over(pos).cavity } else { None }
    }

    /// The weight of the cell at `pos` on the one below it, in atmospheres. That of a gas is left out.
    #[inline]
    pub fn weight_of(&self, pos: Pos) -> f32 {
        if self.matter_at(pos) == Matter::Gas {
            return 0.0;
        }
        mass_of(self.material(pos)) * self.settings.gravity.abs() / ATMOSPHERE
    }

    /// How many cells in a line from `start`, which must be in the world, are of its material.
    #[inline]
    pub fn run_length(&self, start: Pos, [dx, dy]: [i32; 2]) -> i32 {
        let cells = self.grid.cells();
        let stride = dx as isize + dy as isize * self.grid.stride() as isize;
        let first = self.grid.index(start);
        // The margin of `edge` ends any run.
        let mut length = 1;
        while cells[first.wrapping_add_signed(stride * length)].material == cells[first].material {
            length += 1;
        }
        length as i32
    }

    /// Searches from `start` through loose matter and pockets for a cavity. It goes straight up, and round ceilings.
    pub fn surface_over(&self, start: Pos) -> Surface {
        self.search_surface(start, |pos| self.cavity_of_gas(pos))
    }

    /// The same, where `cavity_at` tells which cells end the search.
    pub fn search_surface(&self, start: Pos, cavity_at: impl Fn(Pos) -> Option<CavityId>) -> Surface {
        let down = if self.down() < 0 { -1 } else { 1 };
        let mut surface = Surface { cavity: None, at: start, weight: 0.0, has_dipped: false };
        let mut steps_left = LONGEST_DETOUR;
        let mut at = start;
        // A cell's own pressure is that at its middle.
        surface.weight -= self.weight_of(start) / 2.0;
        loop {
            surface.cavity = cavity_at(at);
            surface.at = at;
            if surface.cavity.is_some() {
                return surface;
            }
            // Most of the way is through runs of one liquid or powder, which weigh the same in every cell.
            let is_heavy = matches!(self.registry.tables.movers[self.id(at).index()].kind, Kind::Liquid | Kind::Powder);
            let run = if is_heavy { self.run_length(at, [0, -down]) } else { 1 };
            surface.weight += self.weight_of(at) * run as f32;
            at = at + [0, -down * (run - 1)];
            let above = at + [0, -down];
            if self.matter_at(above).is_loose() {
                at = above;
                continue;
            }
            if above.y < 0 || (self.settings.has_open_edges && !self.bounds().contains(above)) {
                return Surface { cavity: Some(CavityId::OPEN_AIR), ..surface };
            }
            let Some(walk) = self.walk_round_ceiling(at, down, &mut steps_left, &cavity_at) else { return surface };
            surface.weight += self.weight_of(at) * ((at.y - walk.at.y) * down - 1) as f32;
            surface.has_dipped |= walk.has_dipped;
            at = walk.at;
        }
    }

    /// Follows the ceiling over `start` both ways at once, until it comes to a cavity or to a higher place.
    fn walk_round_ceiling(
        &self,
        start: Pos,
        down: i32,
        steps_left: &mut usize,
        cavity_at: &impl Fn(Pos) -> Option<CavityId>,
    ) -> Option<Walk> {
        let mut walks =
            [-1, 1].map(|side| Walk { at: start, heading: [side, 0], hand: -side * down, has_dipped: false });
        while *steps_left > 0 {
            *steps_left -= 1;
            for index in 0..walks.len() {
                let walk = &mut walks[index];
                walk.step(self);
                let depth = (walk.at.y - start.y) * down;
                walk.has_dipped |= depth > 0;
                if depth < 0 || cavity_at(walk.at).is_some() {
                    return walks.into_iter().nth(index);
                }
            }
            let have_met = walks[0].at == walks[1].at && walks[0].heading != walks[1].heading;
            if have_met && walks[0].at == start {
                break;
            }
        }
        None
    }
}
