//! Traces one body of liquid, and finds its surface.

use crate::{
    registry::{EMPTY, Kind, MaterialId, Mover},
    world::{Cell, Mask, Pos, World},
};

/// How many moving cells of its own an opening may lie behind.
const THICKEST_SHEET: i32 = 8;

/// One material, joined by sides and not falling: a stream does not join the pools at its two ends.
pub struct Body<'a> {
    pub world: &'a World,
    material: MaterialId,
    pub mover: &'a Mover,
    /// The way that it falls.
    pub dy: i32,
}

/// An empty cell that the body could press into.
#[derive(Clone, Copy)]
pub struct Opening {
    pub at: Pos,
    /// -1 or 1 for one beside the body, and 0 for one above it.
    pub side: i32,
}

#[derive(Default)]
pub struct Surface {
    /// Cells with no more of the body above them.
    pub tops: Vec<Pos>,
    /// Those of them under a lighter liquid or gas, and which.
    pub covered: Vec<(MaterialId, Pos)>,
    pub openings: Vec<Opening>,
    seeds: Vec<Pos>,
}

impl<'a> Body<'a> {
    #[inline]
    pub fn at(world: &'a World, pos: Pos) -> Self {
        let material = world.id(pos);
        let mover = &world.registry.tables.movers[usize::from(material)];
        Self { world, material, mover, dy: i32::from(mover.direction) * world.down() }
    }

    #[inline(always)]
    pub fn holds(&self, cell: Cell) -> bool {
        const TESTED: Cell = Cell { material: MaterialId::MAX, vy: -1, flags: Cell::FLYING, ..Cell::EMPTY };
        cell.bits() & TESTED.bits() == Cell { material: self.material, ..Cell::EMPTY }.bits()
    }

    /// How many cells at the start of `row` the body holds.
    #[inline(always)]
    fn run_length(&self, row: &[Cell]) -> usize {
        let is_whole = |eight: &&[Cell; 8]| eight.iter().fold(true, |all, &cell| all & self.holds(cell));
        let whole = 8 * row.as_chunks().0.iter().take_while(is_whole).count();
        whole + row[whole..].iter().take_while(|&&cell| self.holds(cell)).count()
    }

    /// Floods the body from `start`, a row's run at a time, and marks it in `traced`.
    pub fn trace(&self, start: Pos, traced: &mut Mask, surface: &mut Surface) {
        let planes = &self.world.planes;
        surface.tops.clear();
        surface.covered.clear();
        surface.openings.clear();
        surface.seeds.push(start);
        while let Some(seed) = surface.seeds.pop() {
            if traced.contains(seed) {
                continue;
            }
            let (before, after) = planes.cells.split_at(planes.index(seed));
            let left = seed + [-(before.iter().rev().take_while(|&&cell| self.holds(cell)).count() as i32), 0];
            let length = (seed.x - left.x) as usize + self.run_length(after);
            let right = left + [length as i32 - 1, 0];
            traced.add_run(left.x, right.x, seed.y);
            self.look_beside(left, -1, surface);
            self.look_beside(right, 1, surface);

            for dy in [self.dy, -self.dy] {
                let row = &planes.cells[planes.index(left + [0, dy])..][..length];
                let mut x = 0;
                while x < length {
                    let run = self.run_length(&row[x..]);
                    if run > 0 {
                        surface.seeds.push(left + [x as i32, dy]);
                    } else if dy != self.dy && row[x].material != self.material {
                        self.note_top(left + [x as i32, 0], row[x].material, surface);
                    }
                    x += run.max(1);
                }
            }
        }
    }

    fn look_beside(&self, end: Pos, side: i32, surface: &mut Surface) {
        for at in (1..=THICKEST_SHEET).map(|step| end + [side * step, 0]) {
            let cell = self.world.cell(at);
            if cell.material == EMPTY {
                surface.openings.push(Opening { at, side });
            }
            if cell.material != self.material || self.holds(cell) {
                return;
            }
        }
    }

    fn note_top(&self, top: Pos, cover: MaterialId, surface: &mut Surface) {
        let covering = &self.world.registry.tables.movers[usize::from(cover)];
        surface.tops.push(top);
        if cover == EMPTY {
            surface.openings.push(Opening { at: top + [0, -self.dy], side: 0 });
        } else if covering.kind != Kind::Powder && self.mover.displaces(covering) {
            surface.covered.push((cover, top));
        }
    }
}
