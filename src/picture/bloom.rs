//! The halo around what glows: its light is gathered on a coarse grid, blurred, and laid over the picture.
//!
//! A *block* is one square of that grid. The grid is never blurred as a whole. Instead each chunk takes a copy of its
//! *window*, which is its own blocks and a margin of those around it, and blurs that:
//!
//! ```text
//! |◀─ MARGIN ─▶|◀───── CHUNK_BLOCKS ─────▶|◀─ MARGIN ─▶|
//! |◀─────────────────── WINDOW_SIDE ──────────────────▶|
//! ```
//!
//! Each pass of the blur spoils [`BLUR_RADIUS`] blocks at either end. After two passes one good block of margin is
//! left, which the cells at the chunk's border interpolate toward. So neighbouring chunks meet with no seam.

use super::color::{BLACK, Pixel, Rgb, mix, to_pixel, to_rgb};
use crate::world::{CHUNK, Pos, shapes::Rect};

/// The side of a block, in cells.
const BLOCK: usize = 4;
/// The side of a chunk, in blocks.
const CHUNK_BLOCKS: usize = CHUNK / BLOCK;
/// How far one pass of the box blur reaches, in blocks.
const BLUR_RADIUS: usize = 2;
/// How many times each axis is blurred. Two passes of a box are close to a Gaussian.
const BLUR_PASSES: usize = 2;
/// How many blocks around a chunk have light that reaches it.
const MARGIN: usize = BLUR_PASSES * BLUR_RADIUS + 1;
/// The side of a window, in blocks.
const WINDOW_SIDE: usize = CHUNK_BLOCKS + 2 * MARGIN;
/// How bright the halo is beside a large, fully glowing body, against that body's own colour.
const STRENGTH: f32 = 0.62;
/// How quickly faint light saturates, so that a lone spark has a halo too.
const GAIN: f32 = 3.5;

/// The light in the blocks of a window, by row and then by column.
type Window = [[Rgb; WINDOW_SIDE]; WINDOW_SIDE];

/// The light that the cells of a world give off, before it is blurred.
#[derive(Default)]
pub struct Bloom {
    /// The number of blocks in a row of `light`.
    columns: usize,
    /// The mean light of each block, in reading order, where 1 is full brightness. It covers whole chunks and has a
    /// margin all round, so that every window is inside it.
    light: Vec<Rgb>,
}

impl Bloom {
    /// Makes a dark grid for a world of `width` by `height` cells.
    pub fn new(width: usize, height: usize) -> Self {
        let [columns, rows] = [width, height].map(|cells| cells.next_multiple_of(CHUNK) / BLOCK + 2 * MARGIN);
        Self { columns, light: vec![BLACK; columns * rows] }
    }

    /// The index of the block that holds a cell.
    #[inline]
    fn index(&self, pos: Pos) -> usize {
        let row = pos.y as usize / BLOCK + MARGIN;
        let column = pos.x as usize / BLOCK + MARGIN;
        row * self.columns + column
    }

    /// Takes away all the light that was added in a chunk.
    pub fn clear(&mut self, chunk: Rect) {
        let first = self.index(chunk.corner());
        for row in self.light[first..].chunks_mut(self.columns).take(CHUNK_BLOCKS) {
            row[..CHUNK_BLOCKS].fill(BLACK);
        }
    }

    /// Adds the light of one cell, whose `glow` is from 0 to 1.
    #[inline]
    pub fn add(&mut self, pos: Pos, color: Rgb, glow: f32) {
        let index = self.index(pos);
        for (light, channel) in self.light[index].iter_mut().zip(color) {
            *light += channel * glow / (255 * BLOCK * BLOCK) as f32;
        }
    }

    /// Brightens a chunk with the light that reaches it. `pixels` are the whole picture's, in rows of `width`.
    pub fn spread_over(&self, chunk: Rect, pixels: &mut [Pixel], width: usize) {
        let Some(mut window) = self.window_of(chunk) else { return };
        // Each call leaves the other axis along the rows, and an even number of them leaves the window as it lay.
        for _ in 0..2 * BLUR_PASSES {
            window = blurred_and_transposed(&window);
        }
        for light in window.as_flattened_mut() {
            *light = tone_mapped(*light);
        }

        for y in 0..chunk.height() as usize {
            let (above, down) = block_before(y);
            let lights: [Rgb; WINDOW_SIDE] = std::array::from_fn(|x| mix(window[above][x], window[above + 1][x], down));
            let start = (chunk.top as usize + y) * width + chunk.left as usize;
            for (x, pixel) in pixels[start..][..chunk.width() as usize].iter_mut().enumerate() {
                let (left, across) = block_before(x);
                brighten(pixel, mix(lights[left], lights[left + 1], across));
            }
        }
    }

    /// A copy of a chunk's window, or `None` if it is wholly dark.
    #[inline]
    fn window_of(&self, chunk: Rect) -> Option<Window> {
        let first = self.index(chunk.corner()) - MARGIN * self.columns - MARGIN;
        let row = |y: usize| &self.light[first + y * self.columns..][..WINDOW_SIDE];
        if (0..WINDOW_SIDE).all(|y| is_dark(row(y))) {
            return None;
        }
        Some(std::array::from_fn(|y| std::array::from_fn(|x| row(y)[x])))
    }
}

/// Whether none of these blocks has any light. It has no early exit, so that it can be vectorised.
#[inline]
fn is_dark(blocks: &[Rgb]) -> bool {
    blocks.as_flattened().iter().fold(true, |dark, &channel| dark & (channel == 0.0))
}

/// Blurs a window along its rows, and swaps its rows with its columns. The blocks at the ends of a row are left dark.
fn blurred_and_transposed(window: &Window) -> Window {
    let mut blurred = [[BLACK; WINDOW_SIDE]; WINDOW_SIDE];
    for (y, row) in window.iter().enumerate() {
        for (column, near) in blurred[BLUR_RADIUS..].iter_mut().zip(row.windows(2 * BLUR_RADIUS + 1)) {
            column[y] = std::array::from_fn(|channel| {
                let sum: f32 = near.iter().map(|light| light[channel]).sum();
                sum / near.len() as f32
            });
        }
    }
    blurred
}

/// Raises faint light by [`GAIN`], and full light not at all, and then scales it by [`STRENGTH`]. All channels are
/// scaled alike, so the hue holds.
#[inline]
fn tone_mapped(light: Rgb) -> Rgb {
    let brightest = light[0].max(light[1]).max(light[2]);
    light.map(|channel| channel * STRENGTH * GAIN / (1.0 + (GAIN - 1.0) * brightest))
}

/// Along one axis, the last block of the window whose centre is before that of a cell of the chunk. With it comes how
/// far the cell is toward the centre of the next block, from 0 to 1.
#[inline]
fn block_before(cell: usize) -> (usize, f32) {
    let shifted = cell + BLOCK / 2;
    let block = shifted / BLOCK + MARGIN - 1;
    let share = ((shifted % BLOCK) as f32 + 0.5) / BLOCK as f32;
    (block, share)
}

/// Adds light to a pixel, and leaves its alpha. What is bright already takes little, so that it keeps its own colour.
#[inline]
fn brighten(pixel: &mut Pixel, light: Rgb) {
    let color = to_rgb(*pixel);
    let headroom = 255.0 - f32::from(pixel[0].max(pixel[1]).max(pixel[2]));
    let lit = to_pixel(std::array::from_fn(|channel| color[channel] + light[channel] * headroom));
    pixel[..3].copy_from_slice(&lit[..3]);
}
