//! One tile of the walls.

use crate::fluid::{Inset, OPEN};

/// The side of a tile, in pixels. It is more than a particle travels in a tick.
pub const TILE: usize = 16;
/// The width of the ring of pixels around a tile that bear on it. A particle whose predicted position is further than
/// this from a wall cannot reach it in a substep.
pub const APRON: usize = 2;
/// The side of a [`Patch`], in pixels.
pub const PATCH: usize = TILE + 2 * APRON;
/// The walls in a square of pixels, indexed by y and then x.
pub type Patch = [[Inset; PATCH]; PATCH];

/// The walls in a square of the world.
#[derive(Clone)]
pub struct Tile {
    /// Its own pixels and its apron.
    pub patch: Patch,
    /// For each row, a bit for each pixel that is within [`APRON`] of a wall along both axes.
    near_wall: [u16; TILE],
}

impl Tile {
    /// Makes the tile in the middle of a patch.
    pub fn new(patch: Patch) -> Self {
        let mut near_wall = [0; TILE];
        for (y, row) in patch.iter().enumerate() {
            let mut walls = 0u32;
            for (x, &inset) in row.iter().enumerate() {
                walls |= u32::from(inset != OPEN) << x;
            }
            // The tile's pixel x is the patch's x + APRON, so it is near those from x to x + 2 × APRON. So too for y.
            let near = (0..=2 * APRON).fold(0, |near, shift| near | walls >> shift);
            for bits in &mut near_wall[y.saturating_sub(2 * APRON)..TILE.min(y + 1)] {
                *bits |= near as u16;
            }
        }
        Self { patch, near_wall }
    }

    /// Returns the inset of one of the tile's own pixels.
    #[inline(always)]
    pub fn inset(&self, pixel: [usize; 2]) -> Inset {
        self.patch[pixel[1] + APRON][pixel[0] + APRON]
    }

    /// Returns the insets of one of the tile's own pixels and of the eight around it, indexed by y and then x.
    #[inline(always)]
    pub fn insets_around(&self, pixel: [usize; 2]) -> [[Inset; 3]; 3] {
        let left = pixel[0] + APRON - 1;
        let top = pixel[1] + APRON - 1;
        let row = |y: usize| [self.patch[y][left], self.patch[y][left + 1], self.patch[y][left + 2]];
        [row(top), row(top + 1), row(top + 2)]
    }

    /// Returns whether one of the tile's own pixels is within [`APRON`] of a wall.
    #[inline(always)]
    pub fn is_near_wall(&self, pixel: [usize; 2]) -> bool {
        self.near_wall[pixel[1]] >> pixel[0] & 1 == 1
    }
}
