//! Reads the cells of one chunk into masks.

use xxhash_rust::xxh3::xxh3_64;

use crate::{
    bits,
    registry::Sealing,
    workers::vectorised,
    world::{
        CHUNK, Cell, CellFlags, Pos, Rows, World, cells_of,
        pressure::{Content, Part, Survey},
    },
};

/// The bits of a cell that hold its speed down or up.
const VERTICAL_SPEED: u64 = Cell { vy: -1, ..Cell::EMPTY }.bits();

/// The cells of one chunk, by what they are to a gas.
pub struct Scan {
    origin: Pos,
    /// See [`Survey::open`].
    pub open: Rows,
    pub air: Rows,
    pub fumes: Rows,
    pub has_loose_matter: bool,
    pub has_solids: bool,
    /// See [`Survey::matter_hash`].
    pub matter_hash: u64,
}

impl Scan {
    /// Reads a chunk. The `gaps` of bodies are taken to be solid.
    pub fn of(world: &World, chunk: usize, gaps: &Rows) -> Self {
        vectorised(
            #[inline(always)]
            || Self::read(world, chunk, gaps),
        )
    }

    #[inline(always)]
    fn read(world: &World, chunk: usize, gaps: &Rows) -> Self {
        let origin = world.chunks().origin(chunk);
        let [_, height] = world.chunks().size_of(chunk);
        let table = &world.registry().tables.sealings;
        let mut open = [0; CHUNK];
        let mut air = [0; CHUNK];
        let mut fumes = [0; CHUNK];
        let mut matter = [[0; 8]; CHUNK];
        let mut all_flags = 0;
        for y in 0..height {
            let cells = world.grid().word(origin + [0, y as i32]);
            air[y] = !Cell::those_with(cells, Cell::MATERIAL_BITS) & !gaps[y];
            open[y] = air[y];
            if air[y] == u64::MAX {
                continue;
            }
            let mut flags = [0; CHUNK];
            let mut sum = 0u32;
            let mut row_flags = 0;
            for (cell_flags, cell) in flags.iter_mut().zip(cells) {
                let sealing = table[cell.material];
                *cell_flags = sealing.flags();
                row_flags |= sealing.flags();
                sum = sum.wrapping_add(sealing.fingerprint());
            }
            all_flags |= row_flags;
            matter[y] = u64::from(sum).to_le_bytes();
            if row_flags & (Sealing::FUMES | Sealing::POROUS) != 0 {
                fumes[y] = bits::pack(&flags, Sealing::FUMES) & !gaps[y];
                open[y] |= fumes[y] | bits::pack(&flags, Sealing::POROUS);
            }
            if row_flags & Sealing::POWDER != 0 {
                let flying = Cell::those_with(cells, Cell::flag_bits(CellFlags::FLYING));
                let falling = Cell::those_with(cells, VERTICAL_SPEED) & !flying;
                open[y] |= bits::pack(&flags, Sealing::POWDER) & falling & !gaps[y];
            }
        }
        Self {
            origin,
            open,
            air,
            fumes,
            has_loose_matter: all_flags & (Sealing::POWDER | Sealing::LIQUID) != 0,
            has_solids: all_flags & Sealing::SOLID != 0,
            matter_hash: xxh3_64(matter.as_flattened()),
        }
    }

    /// Adds up the cells of a part.
    pub fn content_of(&self, world: &World, survey: &Survey, part: &Part) -> Content {
        let mut content = Content::of_air(survey.count_in(part, &self.air));
        content += self.fumes_in(world, survey, part, &self.fumes);
        content
    }

    /// Adds up those cells of a part that are fumes, and are among `cells`.
    pub fn fumes_in(&self, world: &World, survey: &Survey, part: &Part, cells: &Rows) -> Content {
        let mut content = Content::default();
        for (y, word) in survey.rows_of(part) {
            for pos in cells_of(self.origin + [0, y as i32], word & self.fumes[y] & cells[y]) {
                content += Content::of_fumes(world.material(pos), world.temperature(pos));
            }
        }
        content
    }
}
