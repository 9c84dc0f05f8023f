//! What each block does to the light that crosses it, and what light it gives off.
//!
//! *Absorbance* is the logarithm of the share that is lost: over a length of absorbance 1, 1/e of the light is left.

use crate::{
    picture::{
        coat::{Coat, Medium},
        fixed::{Share, bytes_of, to_share},
        tile::Tile,
    },
    simd::vectorised,
    world::{CHUNK, shapes::Rect},
};

/// The absorbance of one cell of a medium at full opacity. `tinting` is added in a channel that its colour lacks wholly.
struct Absorbance {
    medium: Medium,
    even: f32,
    tinting: f32,
}

const ABSORBANCES: [Absorbance; 4] = [
    Absorbance { medium: Medium::Haze, even: 0.035, tinting: 0.02 },
    Absorbance { medium: Medium::Liquid, even: 0.002, tinting: 0.028 },
    Absorbance { medium: Medium::Pane, even: 0.02, tinting: 0.5 },
    Absorbance { medium: Medium::Grain, even: 0.9, tinting: 0.0 },
];
/// What glows also absorbs, by this much at a glow of 1. Otherwise a large fire would be brighter without end.
const ABSORBANCE_PER_GLOW: f32 = 0.5;

/// The radiance of a large thing that is white and has a glow of 1.
const FULL_RADIANCE: f32 = 4.5;
/// Radiance is kept as a share of this, which is more than any that is met.
pub const GREATEST_RADIANCE: f32 = 6.0;
/// The glow of this many cells, for each cell of a block's side, gives it that radiance. A lone spark thus gives as
/// much light in a block of any size.
const GLOW_TO_FILL: f32 = 2.0;
const PER_BYTE: f32 = 1.0 / 255.0;

/// One block.
#[derive(Clone, Copy, PartialEq)]
pub struct Optic {
    /// The share of each channel that is left after half of the way across it.
    pub passing: [Share; 3],
    /// The radiance that is added in that half.
    pub emission: [Share; 3],
    /// Whether it has a cell of [`Medium::Wall`], and so passes nothing.
    pub is_wall: bool,
    /// Whether it is a wall or mostly grains, and so is lit from its surface inward.
    pub is_dense: bool,
}

impl Optic {
    pub const CLEAR: Self = Self { passing: [Share::MAX; 3], emission: [0; 3], is_wall: false, is_dense: false };
}

/// One number for each column of a tile. All that follows works on whole rows with no branch, and so is vectorised.
type Row = [f32; CHUNK];

/// Sums over some cells of each column.
struct Sums {
    absorbance: [Row; 3],
    grains: Row,
    walls: Row,
    /// For the walls that glow and for the rest: their linear red, green and blue, each times its glow, and that glow.
    glowing_walls: [Row; 4],
    glowing_rest: [Row; 4],
}

impl Sums {
    const ZERO: Self = Self {
        absorbance: [[0.0; CHUNK]; 3],
        grains: [0.0; CHUNK],
        walls: [0.0; CHUNK],
        glowing_walls: [[0.0; CHUNK]; 4],
        glowing_rest: [[0.0; CHUNK]; 4],
    };

    #[inline(always)]
    fn add(&mut self, coats: &[Coat; CHUNK]) {
        for (x, coat) in coats.iter().enumerate() {
            let [paint, traits] = coat.words();
            let (color, [glow, medium, ..]) = (bytes_of(paint), bytes_of(traits));
            let opacity = color[3];
            let is = |wanted: Medium| if medium == f32::from(wanted as u8) { 1.0 } else { 0.0 };
            let (mut even, mut tinting) = (0.0, 0.0);
            for absorbance in &ABSORBANCES {
                even += is(absorbance.medium) * absorbance.even;
                tinting += is(absorbance.medium) * absorbance.tinting;
            }
            self.grains[x] += is(Medium::Grain);
            self.walls[x] += is(Medium::Wall);

            let wall_glow = glow * PER_BYTE * is(Medium::Wall);
            let other_glow = glow * PER_BYTE - wall_glow;
            let per_opacity = (opacity + f32::EPSILON).recip();
            for (channel, absorbance) in self.absorbance.iter_mut().enumerate() {
                let lack = if opacity > color[channel] { opacity - color[channel] } else { 0.0 };
                absorbance[x] += (even * opacity + tinting * lack) * PER_BYTE;
                let linear = (color[channel] * per_opacity).powi(2);
                self.glowing_walls[channel][x] += linear * wall_glow;
                self.glowing_rest[channel][x] += linear * other_glow;
            }
            self.glowing_walls[3][x] += wall_glow;
            self.glowing_rest[3][x] += other_glow;
        }
    }

    /// Adds each pair of columns up, into the first half of the columns.
    #[inline(always)]
    fn halve(&mut self) {
        for row in &mut self.absorbance {
            halve(row);
        }
        for channel in 0..4 {
            halve(&mut self.glowing_walls[channel]);
            halve(&mut self.glowing_rest[channel]);
        }
        halve(&mut self.grains);
        halve(&mut self.walls);
    }

    /// Adds to `optics` those of the first `count` columns, each of which has the sums of a block with this `side`.
    #[inline(always)]
    fn add_optics_to(&self, optics: &mut Vec<Optic>, count: usize, side: f32) {
        // The sums are over a block's area, and half of the way across it is wanted.
        let per_half = 0.5 / side;
        let passing_when_filled = decay(ABSORBANCE_PER_GLOW * side / 2.0);
        let (mut passing, mut emission) = ([[0; CHUNK / 2]; 3], [[0; CHUNK / 2]; 3]);
        for x in 0..CHUNK / 2 {
            let is_wall = self.walls[x] > 0.0;
            // What glows loose in a wall's block may be on either side of that wall, so it is left out.
            let glowing = |part: usize| {
                let (of_walls, of_rest) = (self.glowing_walls[part][x], self.glowing_rest[part][x]);
                if is_wall { of_walls } else { of_rest }
            };
            let passing_of = |channel: usize| {
                let share = decay((self.absorbance[channel][x] + ABSORBANCE_PER_GLOW * glowing(3)) * per_half);
                if is_wall { 0.0 } else { share }
            };
            let filling = if glowing(3) > GLOW_TO_FILL * side { glowing(3) } else { GLOW_TO_FILL * side };
            let stopped = 1.0 - if passing_of(1) < passing_when_filled { passing_of(1) } else { passing_when_filled };
            for channel in 0..3 {
                passing[channel][x] = to_share(passing_of(channel));
                emission[channel][x] =
                    to_share(glowing(channel) * FULL_RADIANCE / GREATEST_RADIANCE * stopped / filling);
            }
        }
        optics.extend((0..count).map(|x| Optic {
            passing: [passing[0][x], passing[1][x], passing[2][x]],
            emission: [emission[0][x], emission[1][x], emission[2][x]],
            is_wall: self.walls[x] > 0.0,
            is_dense: (self.walls[x] > 0.0) | (2.0 * self.grains[x] >= side * side),
        }));
    }
}

#[inline(always)]
fn halve(row: &mut Row) {
    let whole = *row;
    for (sum, [left, right]) in row.iter_mut().zip(whole.as_chunks::<2>().0) {
        *sum = left + right;
    }
}

/// Nearly e to the power of −`absorbance`, and far quicker.
#[inline(always)]
fn decay(absorbance: f32) -> f32 {
    1.0 / (1.0 + absorbance * (1.0 + absorbance * (0.5 + absorbance / 4.0)))
}

/// The optics of the blocks of a tile that has `area`, in reading order. `block` is their side, which is at least 2.
pub fn of_tile(tile: &Tile, area: Rect, block: i32) -> Vec<Optic> {
    let [side, width, height] = [block, area.width(), area.height()].map(|cells| cells as usize);
    let mut optics = Vec::with_capacity(width.div_ceil(side) * height.div_ceil(side));
    vectorised(
        #[inline(always)]
        || {
            for first_row in (0..height).step_by(side) {
                let mut sums = Sums::ZERO;
                for row in first_row..(first_row + side).min(height) {
                    for plane in std::iter::once(&tile.coats).chain(&tile.figures) {
                        sums.add(&plane[row]);
                    }
                }
                for _ in 0..side.ilog2() {
                    sums.halve();
                }
                sums.add_optics_to(&mut optics, width.div_ceil(side), side as f32);
            }
        },
    );
    optics
}
