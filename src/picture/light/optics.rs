//! What each block does to the light that crosses it, and what light it gives off.
//!
//! *Absorbance* is the logarithm of the share that is lost: over a length of absorbance 1, 1/e of the light is left.

use crate::{
    picture::{
        canvas::Tile,
        coat::{Coat, Medium},
        color::{BLACK, Rgb, scaled},
    },
    world::shapes::Rect,
};

/// The absorbance of one cell of a medium at full opacity. `tinting` is added in a channel that its colour lacks wholly.
struct Absorbance {
    even: f32,
    tinting: f32,
}

const HAZE: Absorbance = Absorbance { even: 0.035, tinting: 0.02 };
const LIQUID: Absorbance = Absorbance { even: 0.002, tinting: 0.028 };
const PANE: Absorbance = Absorbance { even: 0.02, tinting: 0.5 };
const GRAIN: Absorbance = Absorbance { even: 0.9, tinting: 0.0 };
/// What glows also absorbs, by this much at a glow of 1. Otherwise a large fire would be brighter without end.
const ABSORBANCE_PER_GLOW: f32 = 0.5;

/// The radiance of a large thing that is white and has a glow of 1.
const FULL_RADIANCE: f32 = 4.5;
/// The glow of this many cells, for each cell of a block's side, gives it that radiance. A lone spark thus gives as
/// much light in a block of any size.
const GLOW_TO_FILL: f32 = 2.0;

/// One block.
#[derive(Clone, Copy, PartialEq)]
pub struct Optic {
    /// The share of each channel that is left after half of the way across it.
    pub passing: Rgb,
    /// The radiance that is added in that half.
    pub emission: Rgb,
    /// Whether it has a cell of [`Medium::Wall`], and so passes nothing.
    pub is_wall: bool,
    /// Whether it is a wall or mostly grains, and so is lit from its surface inward.
    pub is_dense: bool,
}

impl Optic {
    pub const CLEAR: Self = Self { passing: [1.0; 3], emission: BLACK, is_wall: false, is_dense: false };
}

/// Sums over the cells of a block that glow.
#[derive(Clone, Copy, Default)]
struct Glowing {
    /// Of their linear colours, each times its glow.
    color: Rgb,
    glow: f32,
}

impl Glowing {
    #[inline]
    fn add(&mut self, coat: Coat) {
        let glow = f32::from(coat.glow) / 255.0;
        let color = scaled(coat.rgb(), 1.0 / f32::from(coat.opacity.max(1)));
        for (sum, channel) in self.color.iter_mut().zip(color) {
            *sum += channel * channel * glow;
        }
        self.glow += glow;
    }
}

/// Sums over the cells of a block.
#[derive(Clone, Copy, Default)]
struct Sums {
    absorbance: Rgb,
    grains: i32,
    has_wall: bool,
    glowing_walls: Glowing,
    glowing_rest: Glowing,
}

impl Sums {
    #[inline]
    fn add(&mut self, coat: Coat) {
        if coat.glow > 0 {
            let glowing = if coat.medium == Medium::Wall { &mut self.glowing_walls } else { &mut self.glowing_rest };
            glowing.add(coat);
        }
        let Absorbance { even, tinting } = match coat.medium {
            Medium::Air => return,
            Medium::Wall => return self.has_wall = true,
            Medium::Haze => HAZE,
            Medium::Liquid => LIQUID,
            Medium::Pane => PANE,
            Medium::Grain => GRAIN,
        };
        self.grains += i32::from(coat.medium == Medium::Grain);
        let opacity = f32::from(coat.opacity);
        for (sum, channel) in self.absorbance.iter_mut().zip(coat.rgb()) {
            *sum += (even * opacity + tinting * (opacity - channel).max(0.0)) / 255.0;
        }
    }

    #[inline]
    fn to_optic(self, block: i32) -> Optic {
        // What glows loose in a wall's block may be on either side of that wall, so it is left out.
        let glowing = if self.has_wall { self.glowing_walls } else { self.glowing_rest };
        let filled = (glowing.glow / (GLOW_TO_FILL * block as f32)).min(1.0);
        let radiance = if filled > 0.0 { scaled(glowing.color, FULL_RADIANCE * filled / glowing.glow) } else { BLACK };
        if self.has_wall {
            return Optic { passing: BLACK, emission: radiance, is_wall: true, is_dense: true };
        }
        // The sum is over its area, and half of the way across is wanted.
        let per_half = 0.5 / block as f32;
        let of_glow = ABSORBANCE_PER_GLOW * glowing.glow;
        let passing = self.absorbance.map(|absorbance| decay((absorbance + of_glow) * per_half));
        let emission = scaled(radiance, 1.0 - decay(ABSORBANCE_PER_GLOW * block as f32 / 2.0).min(passing[1]));
        Optic { passing, emission, is_wall: false, is_dense: 2 * self.grains >= block * block }
    }
}

/// Nearly e to the power of −`absorbance`, and far quicker.
#[inline]
fn decay(absorbance: f32) -> f32 {
    1.0 / (1.0 + absorbance * (1.0 + absorbance * (0.5 + absorbance / 4.0)))
}

/// The optics of the blocks of a tile that has `area`, in reading order. `block` is their side.
pub fn of_tile(tile: &Tile, area: Rect, block: i32) -> Vec<Optic> {
    let (side, width) = (block as usize, area.width() as usize);
    let mut sums = vec![Sums::default(); width.div_ceil(side)];
    let mut optics = Vec::with_capacity(sums.len() * (area.height() as usize).div_ceil(side));
    for first_row in (0..area.height() as usize).step_by(side) {
        sums.fill(Sums::default());
        for row in first_row..(first_row + side).min(area.height() as usize) {
            for plane in std::iter::once(&tile.coats).chain(&tile.figures) {
                for (sum, coats) in sums.iter_mut().zip(plane[row][..width].chunks(side)) {
                    for &coat in coats.iter().filter(|coat| coat.opacity > 0) {
                        sum.add(coat);
                    }
                }
            }
        }
        optics.extend(sums.iter().map(|sum| sum.to_optic(block)));
    }
    optics
}
