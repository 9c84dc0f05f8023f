//! Traces one region of liquid, and finds its surface.
//!
//! It is a scanline flood fill. A *run* is an unbroken stretch of the region in one row. From a *seed* cell the fill
//! finds the whole run, looks past both its ends for openings, and then goes along the rows below and above it. Each
//! run that it meets there gives a new seed, and each cell with no liquid of its own above it is a top.

use crate::{
    bits,
    registry::{EIGHTHS, EMPTY, Kind, MaterialId, Mover, Traits},
    simd::{self, Simd},
    world::{CHUNK, Cell, CellFlags, CellRow, Mask, Pos, SIDES, World},
};

/// How many cells past the end of a run an opening may lie, if those between are falling cells of the same liquid.
pub const FURTHEST_OPENING: i32 = 8;
/// Liquids with at least this `dispersion`, in cells a tick, level at the full rate.
const FULL_RATE_DISPERSION: f32 = 5.0;
/// The `flow` of a liquid with no viscosity: a certainty, in 256ths.
const FULL_FLOW: f32 = 256.0;
/// How many cells are tested at once in measuring a run.
const CELLS_PER_GROUP: usize = 8;
/// A cell that has any of these bits is falling: it has a vertical speed, or is flying.
const FALLING: u64 = Cell { vy: -1, flags: CellFlags::FLYING, ..Cell::EMPTY }.bits();

/// What the cells of one region have in common.
pub struct Region<'a> {
    pub world: &'a World,
    pub material: MaterialId,
    pub mover: &'a Mover,
    /// The step in y by which the liquid falls.
    pub dy: i32,
}

/// A cell that a region could press into.
#[derive(Clone, Copy)]
pub struct Opening {
    pub at: Pos,
    /// This is −1 for one to the left of the region, 1 for one to its right, and 0 for one above it.
    pub side: i32,
}

/// A top that lies under a lighter liquid or gas, other than air.
#[derive(Clone, Copy)]
pub struct CoveredTop {
    /// The material above it.
    pub cover: MaterialId,
    pub at: Pos,
}

/// Where a region meets what is around it.
#[derive(Default)]
pub struct Surface {
    /// The cells with none of the region's material above them.
    pub tops: Vec<Pos>,
    /// Those of the tops that lie under a lighter liquid or gas.
    pub covered_tops: Vec<CoveredTop>,
    /// The empty cells that it could press into. One may be listed more than once.
    pub openings: Vec<Opening>,
    /// In a world with `pressure`, whether any run has an end near a solid. Only solids can trap gas or make a neck, so
    /// otherwise the region levels as it would in any world.
    pub is_near_solids: bool,
    /// How many cells the region has.
    pub cell_count: usize,
    /// For the runs that have, the cells that have gas or moving liquid of their own beside them or under them,
    /// or such liquid or fumes over them. Each has the step to that.
    pub faces: Vec<(Pos, [i32; 2])>,
    /// Likewise, the places where the floor ends under liquid that is falling beside the region.
    pub drains: Vec<Pos>,
    /// The seeds that the fill has yet to follow. It is empty between traces.
    seeds: Vec<Seed>,
}

/// Some cells of a run that the fill has yet to follow. It keeps what is known, so that few cells are read twice.
struct Seed {
    at: Pos,
    /// How many cells from `at` rightward are known to be in the run.
    length: usize,
    /// The run from which it was found.
    parent: Run,
}

#[derive(Clone, Copy)]
struct Run {
    left: Pos,
    length: usize,
}

/// The awake cells of a chunk from which to trace regions, as words, each with the place of its bit 0. A lone cell is
/// level already, and is left out.
#[inline(always)]
pub fn find_starting_cells<S: Simd>(simd: S, world: &World, awake: &Mask, chunk: usize) -> Vec<(Pos, u64)> {
    let grid = world.grid();
    let mut words = Vec::new();
    for (start, word) in awake.words_in(chunk) {
        let cells = grid.word(start);
        let settled = word
            & CellRow::test_word(
                simd,
                cells,
                #[inline(always)]
                |row| {
                    let [traits] = row.materials.look_up([world.registry().tables.traits.bytes()]);
                    simd::having(traits, Traits::LEVELS.bits())
                        & !(row.with_vertical_speed() | row.flagged(CellFlags::FLYING))
                },
            );
        if settled == 0 {
            continue;
        }
        let above = grid.word(start + [0, -1]);
        let below = grid.word(start + [0, 1]);
        // This has one more cell at each end, so the neighbours of cell `x` are at `x` and `x + 2`.
        let row = &grid.cells()[grid.index(start) - 1..][..CHUNK + 2];
        let joined = bits::filter(
            settled,
            #[inline(always)]
            |x| {
                let joins = |neighbour: Cell| is_settled(neighbour, cells[x].material);
                joins(row[x]) | joins(row[x + 2]) | joins(above[x]) | joins(below[x])
            },
        );
        if joined != 0 {
            words.push((start, joined));
        }
    }
    words
}

/// Whether the cell at `pos` is one of a region that has more than one.
pub fn is_joined(world: &World, pos: Pos) -> bool {
    let material = world.id(pos);
    world.registry().tables.traits[material].has(Traits::LEVELS)
        && is_settled(world.cell(pos), material)
        && SIDES.iter().any(|&side| is_settled(world.cell(pos + side), material))
}

/// Whether `cell` is of `material` and is not falling. One comparison tests both.
#[inline(always)]
fn is_settled(cell: Cell, material: MaterialId) -> bool {
    cell.bits() & (FALLING | Cell::MATERIAL_BITS) == u64::from(material.0)
}

impl<'a> Region<'a> {
    /// The region that the cell at `pos` is in.
    #[inline]
    pub fn at(world: &'a World, pos: Pos) -> Self {
        let material = world.id(pos);
        let mover = &world.registry().tables.movers[material.index()];
        Self { world, material, mover, dy: i32::from(mover.direction) * world.down() }
    }

    /// Whether `cell` is part of the region, given that it shares a side with a cell that is.
    #[inline(always)]
    pub fn includes(&self, cell: Cell) -> bool {
        is_settled(cell, self.material)
    }

    /// How far down `pos` is, in cells, the way that this liquid falls.
    #[inline(always)]
    pub fn depth(&self, pos: Pos) -> i32 {
        pos.y * self.dy
    }

    /// Floods the region from `start`, marks it in `traced`, and fills in its `surface`.
    #[inline(always)]
    pub fn trace(&self, start: Pos, traced: &mut Mask, surface: &mut Surface) {
        let grid = self.world.grid();
        surface.tops.clear();
        surface.covered_tops.clear();
        surface.openings.clear();
        surface.is_near_solids = false;
        surface.cell_count = 0;
        surface.faces.clear();
        surface.drains.clear();
        surface.seeds.push(Seed { at: start, length: 1, parent: Run { left: start, length: 0 } });
        while let Some(Seed { at: seed, length: known, parent }) = surface.seeds.pop() {
            if traced.contains(seed) {
                continue;
            }
            // The margin of `edge` ends every run within its row.
            let (before_seed, from_seed) = grid.cells().split_at(grid.index(seed));
            let cells_to_left = before_seed.iter().rev().take_while(|&&cell| self.includes(cell)).count();
            let length = cells_to_left + known + self.run_length(&from_seed[known..]);
            let left = seed + [-(cells_to_left as i32), 0];
            let right = left + [length as i32 - 1, 0];

            surface.cell_count += length;
            traced.add_run(left.x, right.x, seed.y);
            let notes_faces = self.world.settings().has_pressure
                && [left, right].into_iter().any(|end| self.world.layers.pressure.is_near_solids(end));
            if notes_faces {
                surface.is_near_solids = true;
                self.note_side(left, -1, surface);
                self.note_side(right, 1, surface);
            }
            self.look_past_end(left, -1, surface);
            self.look_past_end(right, 1, surface);
            for dy in [self.dy, -self.dy] {
                self.scan_next_row(Run { left, length }, parent, dy, notes_faces, surface);
            }
        }
    }

    /// How many cells at the start of `row` the region includes.
    #[inline(always)]
    fn run_length(&self, row: &[Cell]) -> usize {
        // Whole groups are skipped first, with one branch for each.
        let (groups, _) = row.as_chunks::<CELLS_PER_GROUP>();
        let material = u64::from(self.material.0);
        let mut length = 0;
        for group in groups {
            let differing_bits = group.iter().fold(0, |differing, cell| differing | (cell.bits() ^ material));
            if differing_bits & (FALLING | Cell::MATERIAL_BITS) != 0 {
                break;
            }
            length += CELLS_PER_GROUP;
        }
        length + row[length..].iter().take_while(|&&cell| self.includes(cell)).count()
    }

    /// Goes along the row that is `dy` from a `run`. It adds a seed for each run there but the `parent`, and
    /// if that row is the one above, it notes the tops.
    #[inline(always)]
    fn scan_next_row(&self, run: Run, parent: Run, dy: i32, notes_faces: bool, surface: &mut Surface) {
        let Run { left, length } = run;
        let grid = self.world.grid();
        let row = &grid.cells()[grid.index(left + [0, dy])..][..length];
        let is_above = dy != self.dy;
        let mut x = 0;
        while x < length {
            let [into_parent, rows_from_parent] = left + [x as i32, dy] - parent.left;
            if rows_from_parent == 0 && (0..parent.length as i32).contains(&into_parent) {
                x += parent.length - into_parent as usize;
                continue;
            }
            let run_length = if self.includes(row[x]) { self.run_length(&row[x..]) } else { 0 };
            if run_length > 0 {
                surface.seeds.push(Seed { at: left + [x as i32, dy], length: run_length, parent: run });
            } else if is_above && row[x].material != self.material {
                self.note_top(left + [x as i32, 0], row[x].material, surface);
                if notes_faces && row[x].material != EMPTY && self.gives_way(row[x]) {
                    surface.faces.push((left + [x as i32, 0], [0, dy]));
                }
            } else if notes_faces && self.gives_way(row[x]) {
                surface.faces.push((left + [x as i32, 0], [0, dy]));
            }
            x += run_length.max(1);
        }
    }

    /// Looks for an opening past one `end` of a run. It looks through the liquid's own falling cells, so that a sheet
    /// that runs down a wall of the liquid does not seal it.
    fn look_past_end(&self, end: Pos, side: i32, surface: &mut Surface) {
        for distance in 1..=FURTHEST_OPENING {
            let at = end + [side * distance, 0];
            let cell = self.world.cell(at);
            if cell.material == EMPTY {
                surface.openings.push(Opening { at, side });
            }
            if cell.material != self.material || self.includes(cell) {
                return;
            }
        }
    }

    /// Whether a cell beside the region, and not of it, is a gas or the region's own liquid.
    #[inline]
    fn gives_way(&self, cell: Cell) -> bool {
        cell.material == self.material || self.world.registry().tables.movers[cell.material.index()].kind == Kind::Gas
    }

    /// Notes the face at one `end` of a run, and any drain past it.
    fn note_side(&self, end: Pos, side: i32, surface: &mut Surface) {
        if !self.gives_way(self.world.cell(end + [side, 0])) {
            return;
        }
        surface.faces.push((end, [side, 0]));
        let is_floor = |distance: i32| !self.world.matter_at(end + [side * distance, self.dy]).is_loose();
        if is_floor(0) {
            let mut falling =
                (1..=FURTHEST_OPENING).take_while(|&it| self.world.id(end + [side * it, 0]) == self.material);
            surface.drains.extend(falling.find(|&it| !is_floor(it)).map(|distance| end + [side * distance, self.dy]));
        }
    }

    /// The share of the full rate at which it levels, which is less for a thick liquid.
    #[inline]
    pub fn fluidity(&self) -> f32 {
        let dispersion = f32::from(self.mover.dispersion) / EIGHTHS as f32;
        f32::from(self.mover.flow) / FULL_FLOW * (dispersion / FULL_RATE_DISPERSION).min(1.0)
    }

    /// Adds a top to the surface. `cover` is the material above it.
    fn note_top(&self, top: Pos, cover: MaterialId, surface: &mut Surface) {
        let cover_mover = &self.world.registry().tables.movers[cover.index()];
        surface.tops.push(top);
        if cover == EMPTY {
            surface.openings.push(Opening { at: top + [0, -self.dy], side: 0 });
        } else if cover_mover.kind != Kind::Powder && self.mover.displaces(cover_mover) {
            surface.covered_tops.push(CoveredTop { cover, at: top });
        }
    }
}
