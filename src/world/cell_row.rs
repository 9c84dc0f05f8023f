//! Thirty-two cells side by side, with each of their fields in a vector, so that one instruction tests them all.
//!
//! The stages ask the same few questions of every awake cell, and most need a fact about its material. Looking that up
//! cell by cell would be most of their work. So the tables of such facts have a byte for each material, and are cut
//! into *pages* of 32. A page fits one vector, and one shuffle of it answers for every cell whose material is on that page:
//!
//! ```text
//! page 0 of a table    7  0  3  3  9  …      the facts of materials 0, 1, 2, 3, 4, …
//! the row's materials  0  0  4  2  0  …
//! shuffled             7  7  9  3  7  …
//! ```
//!
//! A mod's materials are numbered together, so a row seldom has more than two or three pages, however many are loaded.
//!
//! Sets of a row's cells are given as the low 32 bits of a word.

use super::{
    cell::{Cell, CellFlags},
    chunks::CHUNK,
};
use crate::{
    registry::{EMPTY, MaterialBytes, MaterialId},
    simd::{self, *},
};

/// How many cells a row has, and how many materials a page.
pub const ROW: usize = 32;
/// The bits of a material's number that give its place in its page.
const PLACE_IN_PAGE: u8 = ROW as u8 - 1;

/// The fields of 32 cells. The compiler leaves out the work for those that are not used.
#[derive(Clone, Copy)]
pub struct CellRow<S: Simd> {
    pub materials: MaterialRow<S>,
    pub clocks: u16x32<S>,
    pub shades: u8x32<S>,
    vx: u8x32<S>,
    vy: u8x32<S>,
    flags: u8x32<S>,
}

/// The materials of 32 cells, as the two bytes of their numbers.
#[derive(Clone, Copy)]
pub struct MaterialRow<S: Simd> {
    low: u8x32<S>,
    high: u8x32<S>,
}

impl<S: Simd> CellRow<S> {
    /// Takes cells apart: each into two halves, each half into two quarters, and each quarter into two bytes.
    #[inline(always)]
    pub fn read(simd: S, cells: &[Cell; ROW]) -> Self {
        let (eights, _) = bytemuck::cast_slice::<Cell, u32>(cells).as_chunks();
        let (first_fronts, first_backs) =
            u32x16::load_array_ref(simd, &eights[0]).deinterleave(u32x16::load_array_ref(simd, &eights[1]));
        let (second_fronts, second_backs) =
            u32x16::load_array_ref(simd, &eights[2]).deinterleave(u32x16::load_array_ref(simd, &eights[3]));
        let (materials, clocks) =
            first_fronts.bitcast::<u16x32<S>>().deinterleave(second_fronts.bitcast::<u16x32<S>>());
        let (velocities, rest) = first_backs.bitcast::<u16x32<S>>().deinterleave(second_backs.bitcast::<u16x32<S>>());
        let (low, high) = simd::parted(materials);
        let (vx, vy) = simd::parted(velocities);
        let (shades, flags) = simd::parted(rest);
        Self { materials: MaterialRow { low, high }, clocks, shades, vx, vy, flags }
    }

    /// Asks `test` about both halves of a mask's word, and joins the answers.
    #[inline(always)]
    pub fn test_word(simd: S, cells: &[Cell; CHUNK], test: impl Fn(Self) -> u64) -> u64 {
        let (halves, _) = cells.as_chunks();
        test(Self::read(simd, &halves[0])) | test(Self::read(simd, &halves[1])) << ROW
    }

    /// The cells that have any of these flags.
    #[inline(always)]
    pub fn flagged(&self, any_of: CellFlags) -> u64 {
        simd::having(self.flags, any_of.bits())
    }

    /// The cells that have any speed.
    #[inline(always)]
    pub fn with_velocity(&self) -> u64 {
        simd::having(self.vx | self.vy, u8::MAX)
    }

    /// The cells that have a speed down or up.
    #[inline(always)]
    pub fn with_vertical_speed(&self) -> u64 {
        simd::having(self.vy, u8::MAX)
    }
}

impl<S: Simd> MaterialRow<S> {
    /// Looks up every cell's material in each of `tables`.
    #[inline(always)]
    pub fn look_up<const N: usize>(self, tables: [&MaterialBytes; N]) -> [u8x32<S>; N] {
        let simd = self.low.token();
        let places = self.low & PLACE_IN_PAGE;
        let page_starts = Self { low: self.low & !PLACE_IN_PAGE, high: self.high };
        let mut found = [places; N];
        for (bytes, table) in found.iter_mut().zip(tables) {
            *bytes = u8x32::from_slice(simd, &table[..ROW]).swizzle_dyn(places);
        }

        let mut remaining = page_starts.other_than_air();
        while remaining != 0 {
            let start = page_starts.at(remaining.trailing_zeros() as usize);
            let is_on_page = page_starts.equal_to(start);
            let page = start.index() / ROW;
            for (bytes, table) in found.iter_mut().zip(tables) {
                let on_page = u8x32::load_array_ref(simd, &table.as_chunks().0[page]).swizzle_dyn(places);
                *bytes = is_on_page.select(on_page, *bytes);
            }
            remaining &= !is_on_page.to_bitmask();
        }
        found
    }

    /// The material of one of the cells.
    #[inline(always)]
    pub fn at(self, x: usize) -> MaterialId {
        MaterialId(u16::from_le_bytes([self.low[x % ROW], self.high[x % ROW]]))
    }

    #[inline(always)]
    fn equal_to(self, material: MaterialId) -> mask8x32<S> {
        let [low, high] = material.0.to_le_bytes();
        self.low.simd_eq(low) & self.high.simd_eq(high)
    }

    /// The cells of one material.
    #[inline(always)]
    pub fn being(self, material: MaterialId) -> u64 {
        self.equal_to(material).to_bitmask()
    }

    #[inline(always)]
    pub fn other_than_air(self) -> u64 {
        const { assert!(EMPTY.0 == 0) };
        simd::having(self.low | self.high, u8::MAX)
    }

    /// The cells whose material is not that of their counterpart in `other`.
    #[inline(always)]
    pub fn differing_from(self, other: Self) -> u64 {
        Self { low: self.low ^ other.low, high: self.high ^ other.high }.other_than_air()
    }

    /// The material to the right of each cell. That beyond the last is `beyond`.
    #[inline(always)]
    pub fn to_right(self, beyond: MaterialId) -> Self {
        let [low, high] = beyond.0.to_le_bytes();
        Self { low: self.low.shift_elements_left::<1>(low), high: self.high.shift_elements_left::<1>(high) }
    }

    /// Exchanges the material of each of a set of `cells` with that on its right. No two of the pairs may overlap.
    #[inline(always)]
    pub fn exchange_pairs(&mut self, cells: u64) {
        let to_left = Self { low: self.low.shift_elements_right::<1>(0), high: self.high.shift_elements_right::<1>(0) };
        self.replace(cells, self.to_right(EMPTY));
        self.replace(cells << 1, to_left);
    }

    /// Takes the materials of `other` for a set of `cells`.
    #[inline(always)]
    pub fn replace(&mut self, cells: u64, other: Self) {
        let is_replaced = mask8x32::from_bitmask(self.low.token(), cells);
        self.low = is_replaced.select(other.low, self.low);
        self.high = is_replaced.select(other.high, self.high);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::{Purpose, Rng};

    fn check_random_rows(simd: impl Simd) {
        let table: Box<MaterialBytes> = Box::new(std::array::from_fn(|id| (id * 7 + id / 256) as u8));
        let mut rng = Rng::new(1, 0, Purpose::Script);
        for materials in [2, 40, 500, 1 << 16] {
            let mut cells = [Cell::EMPTY; ROW];
            for cell in &mut cells {
                *cell = bytemuck::cast(rng.bits() & rng.bits() & rng.bits());
                cell.material = MaterialId(rng.below(materials) as u16);
            }
            let those = |test: fn(&Cell) -> bool| (0..ROW).map(|x| u64::from(test(&cells[x])) << x).sum::<u64>();
            let row = CellRow::read(simd, &cells);
            assert_eq!(row.materials.look_up([&table])[0].to_array(), cells.map(|cell| table[cell.material.index()]));
            assert_eq!(row.materials.other_than_air(), those(|cell| cell.material != EMPTY));
            assert_eq!(row.flagged(CellFlags::FLYING), those(|cell| cell.has(CellFlags::FLYING)));
            assert_eq!(row.with_vertical_speed(), those(|cell| cell.vy != 0));
            assert_eq!(row.clocks.to_array(), cells.map(|cell| cell.clock));
            assert_eq!(row.shades.to_array(), cells.map(|cell| cell.shade));
        }
    }

    #[test]
    fn a_row_reads_as_its_cells_do_with_every_set_of_instructions() {
        check_random_rows(simd::baseline());
        with_simd!(simd => check_random_rows(simd));
    }
}
