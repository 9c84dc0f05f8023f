//! Which parts of an SPH zone are asleep. The crate's `zones::sph::sleep` explains the rules.

use serde::{Deserialize, Serialize};

use crate::{
    fluid::sph::TILE,
    world::{pos::Pos, shapes::Rect},
};

/// What the liquid in one tile of a zone is doing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Rest {
    /// It has no particle.
    Dry,
    /// Its particles are moved, and have been all but still for this many ticks.
    Awake { calm_ticks: u8 },
    /// Its particles are left alone, for as long as what bears on them has this hash.
    Asleep { fingerprint: u64 },
}

/// How a zone is cut into square tiles, which are numbered in reading order.
#[derive(Clone, Copy)]
pub struct Tiling {
    area: Rect,
    columns: usize,
    rows: usize,
}

/// Proof that a zone which is all asleep need not be looked at.
#[derive(Clone, Copy)]
pub struct Undisturbed {
    /// The cells that bear on its particles.
    pub area: Rect,
    /// The latest version among their chunks. The proof holds for as long as that is the same.
    pub version: u64,
}

impl Rest {
    pub fn is_asleep(self) -> bool {
        matches!(self, Self::Asleep { .. })
    }
}

impl Tiling {
    /// Cuts up the area of a zone.
    pub fn new(area: Rect) -> Self {
        Self { area, columns: (area.width() as usize).div_ceil(TILE), rows: (area.height() as usize).div_ceil(TILE) }
    }

    /// Returns the number of tiles.
    pub fn count(self) -> usize {
        self.columns * self.rows
    }

    /// Returns the tile that a place is in, or the nearest if it is outside the zone.
    #[inline]
    pub fn tile_at(self, pos: Pos) -> usize {
        let [x, y] = self.area.nearest_cell(pos) - self.area.corner();
        y as usize / TILE * self.columns + x as usize / TILE
    }

    /// Returns the pixels of a tile. Those of the last column and row may reach past the zone.
    pub fn area_of(self, tile: usize) -> Rect {
        let left = self.area.left + (tile % self.columns * TILE) as i32;
        let top = self.area.top + (tile / self.columns * TILE) as i32;
        Rect::new(left, top, TILE as i32, TILE as i32)
    }

    /// Lists the tiles that hold the cells of `area`, or that are nearest to those outside the zone.
    pub fn tiles_in(self, area: Rect) -> impl Iterator<Item = usize> {
        let first = self.tile_at(area.corner());
        let last = self.tile_at(Pos::new(area.right - 1, area.bottom - 1));
        let columns = first % self.columns..=last % self.columns;
        let rows = first / self.columns..=last / self.columns;
        rows.flat_map(move |row| columns.clone().map(move |column| row * self.columns + column))
    }

    /// Lists a tile and those that share a side or a corner with it.
    pub fn around(self, tile: usize) -> impl Iterator<Item = usize> {
        let column = tile % self.columns;
        let row = tile / self.columns;
        let columns = column.saturating_sub(1)..self.columns.min(column + 2);
        let rows = row.saturating_sub(1)..self.rows.min(row + 2);
        rows.flat_map(move |row| columns.clone().map(move |column| row * self.columns + column))
    }
}
