//! Traces one body of liquid, and finds its surface.

use crate::{
    bits,
    registry::{EMPTY, Kind, MaterialId, Mover, Traits},
    world::{CHUNK, Cell, CellFlags, Mask, Pos, World},
};

/// How many moving cells of its own an opening may lie behind.
const THICKEST_SHEET: i32 = 8;
const FALLING: u64 = Cell { vy: -1, flags: CellFlags::FLYING, ..Cell::EMPTY }.bits();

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

/// The awake cells of a chunk that may be part of a body. A lone cell is level already, and is left out.
#[inline(always)]
pub fn seeds(world: &World, awake: &Mask, chunk: usize) -> Vec<(Pos, u64)> {
    let mut seeds = Vec::new();
    for (start, word) in awake.words_in(chunk) {
        let cells = world.grid().word(start);
        let still = word & Cell::those_with(cells, Cell::MATERIAL_BITS) & !Cell::those_with(cells, FALLING);
        if still == 0 {
            continue;
        }
        let (above, below) = (world.grid().word(start + [0, -1]), world.grid().word(start + [0, 1]));
        let row = &world.grid().cells()[world.grid().index(start) - 1..][..CHUNK + 2];
        let joined = bits::filter(
            world.having(Traits::LEVELS, start, still),
            #[inline(always)]
            |x| {
                let joins = |cell: Cell| holds(cells[x].material, cell);
                joins(row[x]) | joins(row[x + 2]) | joins(above[x]) | joins(below[x])
            },
        );
        seeds.extend((joined != 0).then_some((start, joined)));
    }
    seeds
}

#[inline(always)]
fn holds(material: MaterialId, cell: Cell) -> bool {
    cell.bits() & (FALLING | Cell::MATERIAL_BITS) == u64::from(material.0)
}

impl<'a> Body<'a> {
    #[inline]
    pub fn at(world: &'a World, pos: Pos) -> Self {
        let material = world.id(pos);
        let mover = &world.registry().tables.movers[material.index()];
        Self { world, material, mover, dy: i32::from(mover.direction) * world.down() }
    }

    #[inline(always)]
    pub fn holds(&self, cell: Cell) -> bool {
        holds(self.material, cell)
    }

    /// How many cells at the start of `row` the body holds.
    #[inline(always)]
    fn run_length(&self, row: &[Cell]) -> usize {
        let mut whole = 0;
        for eight in row.as_chunks::<8>().0 {
            let unlike = eight.iter().fold(0, |unlike, cell| unlike | cell.bits() ^ u64::from(self.material.0));
            if unlike & (FALLING | Cell::MATERIAL_BITS) != 0 {
                break;
            }
            whole += 8;
        }
        whole + row[whole..].iter().take_while(|&&cell| self.holds(cell)).count()
    }

    /// Floods the body from `start`, a row's run at a time, and marks it in `traced`.
    #[inline(always)]
    pub fn trace(&self, start: Pos, traced: &mut Mask, surface: &mut Surface) {
        let grid = self.world.grid();
        surface.tops.clear();
        surface.covered.clear();
        surface.openings.clear();
        surface.seeds.push(start);
        while let Some(seed) = surface.seeds.pop() {
            if traced.contains(seed) {
                continue;
            }
            let (before, after) = grid.cells().split_at(grid.index(seed));
            let left = seed + [-(before.iter().rev().take_while(|&&cell| self.holds(cell)).count() as i32), 0];
            let length = (seed.x - left.x) as usize + self.run_length(after);
            let right = left + [length as i32 - 1, 0];
            traced.add_run(left.x, right.x, seed.y);
            self.look_beside(left, -1, surface);
            self.look_beside(right, 1, surface);

            for dy in [self.dy, -self.dy] {
                let row = &grid.cells()[grid.index(left + [0, dy])..][..length];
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
        let covering = &self.world.registry().tables.movers[cover.index()];
        surface.tops.push(top);
        if cover == EMPTY {
            surface.openings.push(Opening { at: top + [0, -self.dy], side: 0 });
        } else if covering.kind != Kind::Powder && self.mover.displaces(covering) {
            surface.covered.push((cover, top));
        }
    }
}
