//! What the rest of the engine asks about the cells of bodies, and does to them.

use std::sync::Arc;

use smallvec::SmallVec;

use super::body::{Body, Layout};
use crate::{
    geometry::Vec2,
    registry::{EDGE, EMPTY, Kind, Material, Matter, ROOM_TEMPERATURE},
    world::{
        World,
        cell::{Cell, CellFlags},
        chunks::CHUNK,
        contents::Contents,
        mask::cells_of,
        pos::{Pos, SIDES},
        shapes::Rect,
    },
};

/// The density of water, in kg/m³. A cell of it is the unit of mass.
const WATER_DENSITY: f32 = 1000.0;
/// The least and the greatest mass of a cell. A mod may give any density, and the solver needs one that it can divide by.
const CELL_MASSES: [f32; 2] = [0.001, 1000.0];

/// The mass of a cell of a material, in cells of water.
#[inline]
pub fn mass_of(material: &Material) -> f32 {
    (material.numbers.density.abs() / WATER_DENSITY).clamp(CELL_MASSES[0], CELL_MASSES[1])
}

impl World {
    /// What the cell at `pos` is to a body.
    #[inline(always)]
    pub fn matter_at(&self, pos: Pos) -> Matter {
        let material = self.id(pos);
        let matter = self.registry.tables.matters[material];
        // A seal may stand where a crumb is marked.
        if matter != Matter::Fixed || material == EDGE {
            matter
        } else if self.layers.bodies.occupied.contains(pos) {
            Matter::Body
        } else if self.layers.bodies.crumbs.contains(pos) {
            Matter::Grain
        } else {
            Matter::Fixed
        }
    }

    /// Calls `visit` for each cell of `area` that is in the world, and is neither air nor part of a body.
    #[inline]
    pub fn visit_cells_among_bodies(&self, area: Rect, mut visit: impl FnMut(Pos)) {
        let area = area.within(self.bounds());
        for y in area.top..area.bottom {
            for word_left in (area.left - area.left % CHUNK as i32..area.right).step_by(CHUNK) {
                let start = Pos::new(word_left, y);
                let cells = self.grid.word(start);
                let mut not_air = 0;
                for x in (area.left - word_left).max(0)..(area.right - word_left).min(CHUNK as i32) {
                    not_air |= u64::from(cells[x as usize].material != EMPTY) << x;
                }
                for pos in cells_of(start, not_air & !self.layers.bodies.occupied.word(start)) {
                    visit(pos);
                }
            }
        }
    }

    /// The body that has the cell at `pos`, if any has.
    pub fn body_at(&self, pos: Pos) -> Option<&Body> {
        if self.matter_at(pos) != Matter::Body {
            return None;
        }
        let (index, _) = self.layers.bodies.owner_of(pos)?;
        Some(&self.layers.bodies.list[index])
    }

    /// The velocity of the cell at `pos`, in cells a tick. That of a body's cell is the body's there.
    pub fn velocity(&self, pos: Pos) -> [f32; 2] {
        self.body_at(pos).map_or(self.cell(pos).velocity(), |body| body.velocity_at(pos.middle()).into())
    }

    /// Gives the body at `pos`, if there is one, the impulse that would add `change` to that cell's velocity alone.
    pub(in crate::world) fn push_body(&mut self, pos: Pos, change: [f32; 2]) {
        if let Some((index, _)) = self.layers.bodies.owner_of(pos) {
            let impulse = Vec2::from(change) * mass_of(self.material(pos));
            self.layers.bodies.list[index].push(impulse, pos.middle());
        }
    }

    /// Pins the cell at `pos`, if it is a solid that could otherwise fall.
    pub fn pin(&mut self, pos: Pos) {
        let material = self.material(pos);
        if material.kind != Kind::Solid || material.anchored || material.roams {
            return;
        }
        self.set_crumb_velocity(pos, [0; 2]);
        self.layers.bodies.forget_cell(pos);
        Arc::make_mut(&mut self.layers.bodies.pinned).add(pos);
    }

    /// Sets the velocity of a crumb, in eighths of a cell a tick. Motion leaves it alone, since it is a solid.
    pub fn set_crumb_velocity(&mut self, pos: Pos, velocity: [i8; 2]) {
        if let Some(index) = self.begin_edit(pos) {
            self.grid.update(index, |cell| [cell.vx, cell.vy] = velocity);
        }
    }

    /// The cells that are wired to the one at `pos` of a tilted body, or `None` for any other cell. Within the body
    /// they are those beside it in its own coordinates, since tilting parts some neighbours and joins others.
    pub fn neighbours_in_tilted_body(&self, pos: Pos) -> Option<SmallVec<[Pos; 8]>> {
        let (body, index) = self.layers.bodies.owner_of(pos)?;
        let body = &self.layers.bodies.list[body];
        if !body.layout.raster.is_tilted() {
            return None;
        }
        let cell = body.shape.cells[index];
        let inside = SIDES.into_iter().filter_map(|side| body.position_of(cell + side));
        let outside = SIDES.into_iter().map(|side| pos + side).filter(|&beside| body.index_at(beside).is_none());
        Some(inside.chain(outside).collect())
    }

    /// Wakes what lies against the gaps of a body, because they have opened or closed.
    pub fn touch_gaps(&mut self, layout: &Layout) {
        for &gap in &layout.gaps {
            self.activity.touch(self.bounds().nearest_cell(gap));
        }
    }

    /// Runs `work`, which moves loose matter, while every gap in a body is sealed.
    ///
    /// A tilted hull that is one cell thick can have too few cells to be watertight, and a cell that has had to make way
    /// leaves a hole. Such a *gap* is *sealed* with `edge`, and whatever was in it is put back afterwards. So scripts,
    /// saves and the picture never see a seal, and nothing is woken by one.
    pub fn with_gaps_sealed<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let gaps: Vec<Pos> = self.layers.bodies.list.iter().flat_map(|body| body.layout.gaps.iter().copied()).collect();
        self.with_sealed(gaps, work)
    }

    /// Runs `work` while the loose matter at some `places` is out of the grid, and `edge` stands in for it.
    pub fn with_sealed<T>(&mut self, places: Vec<Pos>, work: impl FnOnce(&mut Self) -> T) -> T {
        let mut sealed = Vec::new();
        for pos in places {
            if self.matter_at(pos).is_loose() {
                let index = self.grid.index(pos);
                sealed.push((index, self.grid.take(index)));
                self.grid.put(index, Contents { cell: Cell::EDGE, temperature: ROOM_TEMPERATURE, extra: None });
            }
        }
        let result = work(self);
        for (index, mut contents) in sealed {
            // The owner of a proxy may have found it gone, and motion has had no chance to clear the mark of a move.
            contents.cell.flags.remove(CellFlags::MOVED);
            self.grid.put(index, contents);
        }
        result
    }
}
