//! The halo around what glows: its light is gathered on a coarse grid, blurred, and laid over the picture.

use super::{Rgb, mix, to_pixel, to_rgb};

/// Cells to a side of one block of the grid.
const BLOCK: usize = 4;
/// In blocks. Two passes of a box this wide are close to a Gaussian.
const BLUR_RADIUS: usize = 2;
/// How bright the halo is beside a large, fully glowing body, against that body's own colour.
const STRENGTH: f32 = 0.62;
/// How quickly faint light saturates, so that a lone spark has a halo too.
const GAIN: f32 = 3.5;

#[derive(Default)]
pub struct Bloom {
    columns: usize,
    light: Vec<Rgb>,
    spare: Vec<Rgb>,
    is_lit: bool,
}

impl Bloom {
    pub fn reset(&mut self, width: usize, height: usize) {
        self.columns = width / BLOCK + 2;
        self.light.clear();
        self.light.resize(self.columns * (height / BLOCK + 2), [0.0; 3]);
        self.is_lit = false;
    }

    #[inline]
    pub fn add(&mut self, x: usize, y: usize, color: Rgb, glow: f32) {
        let block = &mut self.light[(y + BLOCK / 2) / BLOCK * self.columns + (x + BLOCK / 2) / BLOCK];
        *block = std::array::from_fn(|channel| block[channel] + color[channel] * glow / (255 * BLOCK * BLOCK) as f32);
        self.is_lit = true;
    }

    /// Blurs along the rows, and leaves the grid transposed.
    fn blur_and_transpose(&mut self, columns: usize) {
        let rows = self.light.len() / columns;
        self.spare.resize(self.light.len(), [0.0; 3]);
        for (y, row) in self.light.chunks(columns).enumerate() {
            for x in 0..columns {
                let near = &row[x.saturating_sub(BLUR_RADIUS)..columns.min(x + BLUR_RADIUS + 1)];
                let sum = near
                    .iter()
                    .fold([0.0; 3], |sum, light| std::array::from_fn(|channel| sum[channel] + light[channel]));
                self.spare[x * rows + y] = sum.map(|channel| channel / (2 * BLUR_RADIUS + 1) as f32);
            }
        }
        std::mem::swap(&mut self.light, &mut self.spare);
    }

    pub fn spread_over(&mut self, pixels: &mut [[u8; 4]], width: usize) {
        if !self.is_lit {
            return;
        }
        let (columns, rows) = (self.columns, self.light.len() / self.columns);
        [columns, rows, columns, rows].into_iter().for_each(|length| self.blur_and_transpose(length));
        for light in &mut self.light {
            // All channels are scaled alike, so the hue holds.
            let brightest = light.iter().copied().fold(0.0, f32::max);
            *light = light.map(|channel| channel * STRENGTH * GAIN / (1.0 + (GAIN - 1.0) * brightest));
        }
        for (y, row) in pixels.chunks_mut(width).enumerate() {
            let (above, down) = (y / BLOCK * columns, (y % BLOCK) as f32 / BLOCK as f32);
            let at = |column: usize| mix(self.light[above + column], self.light[above + columns + column], down);
            for (column, block) in row.chunks_mut(BLOCK).enumerate() {
                let (left, right) = (at(column), at(column + 1));
                if left.iter().chain(&right).all(|&channel| channel < 0.002) {
                    continue;
                }
                for (x, pixel) in block.iter_mut().enumerate() {
                    let (light, color) = (mix(left, right, x as f32 / BLOCK as f32), to_rgb(*pixel));
                    // What is bright already takes little, so that it keeps its own colour.
                    let room = 255.0 - color[0].max(color[1]).max(color[2]);
                    let lit = to_pixel(std::array::from_fn(|channel| color[channel] + light[channel] * room));
                    pixel[..3].copy_from_slice(&lit[..3]);
                }
            }
        }
    }
}
