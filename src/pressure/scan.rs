//! Reads the cells of one chunk into masks.

use xxhash_rust::xxh3::xxh3_64;

use crate::{
    bits,
    registry::{EMPTY, Sealing},
    simd::{self, Simd, with_simd},
    world::{
        CHUNK, CellFlags, CellRow, Pos, ROW, Rows, World, cells_of,
        pressure::{Content, Part, Survey},
    },
};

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
        with_simd!(simd => Self::read(simd, world, chunk, gaps))
    }

    #[inline(always)]
    fn read<S: Simd>(simd: S, world: &World, chunk: usize, gaps: &Rows) -> Self {
        let origin = world.chunks().origin(chunk);
        let [_, height] = world.chunks().size_of(chunk);
        let tables = &world.registry().tables;
        let mut scan = Self {
            origin,
            open: [0; CHUNK],
            air: [0; CHUNK],
            fumes: [0; CHUNK],
            has_loose_matter: false,
            has_solids: false,
            matter_hash: 0,
        };
        // Each row is summed up in a number that leaves out fumes, which move about without changing any wall.
        let mut fingerprints = [0u64; CHUNK];
        for y in 0..height {
            let mut fingerprint = 0u32;
            let (halves, _) = world.grid().word(origin + [0, y as i32]).as_chunks();
            for (shift, cells) in [0, ROW].into_iter().zip(halves) {
                let row = CellRow::read(simd, cells);
                let [sealings] = row.materials.look_up([tables.sealings.bytes()]);
                let air = row.materials.being(EMPTY);
                let fumes = simd::having(sealings, Sealing::FUMES.bits());
                let porous = simd::having(sealings, Sealing::POROUS.bits());
                let powder = simd::having(sealings, Sealing::POWDER.bits());
                let liquid = simd::having(sealings, Sealing::LIQUID.bits());
                let solid = simd::having(sealings, Sealing::SOLID.bits());
                let falling = powder & row.with_vertical_speed() & !row.flagged(CellFlags::FLYING);
                scan.air[y] |= (air << shift) & !gaps[y];
                scan.fumes[y] |= (fumes << shift) & !gaps[y];
                scan.open[y] |= (((air | fumes | falling) << shift) & !gaps[y]) | porous << shift;
                scan.has_loose_matter |= powder | liquid != 0;
                scan.has_solids |= solid != 0;

                let loose = powder.count_ones() * u32::from(Sealing::POWDER.bits())
                    + liquid.count_ones() * u32::from(Sealing::LIQUID.bits());
                fingerprint = fingerprint.wrapping_add(loose);
                for x in bits::ones(solid | porous) {
                    fingerprint = fingerprint.wrapping_add(tables.seal_fingerprints[cells[x % ROW].material]);
                }
            }
            fingerprints[y] = fingerprint.into();
        }
        Self { matter_hash: xxh3_64(bytemuck::cast_slice(&fingerprints)), ..scan }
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
