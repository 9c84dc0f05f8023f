//! The halo around what glows: its light is gathered on a coarse grid, blurred, and laid over the picture.

use super::{Rgb, mix, to_pixel, to_rgb};
use crate::world::{CHUNK, Pos, shapes::Rect};

/// Cells to a side of one block of the grid.
const BLOCK: usize = 4;
/// In blocks. Two passes of a box this wide are close to a Gaussian.
const BLUR_RADIUS: usize = 2;
/// The blocks around a chunk whose light reaches it, and the side of a chunk with them.
const MARGIN: usize = 2 * BLUR_RADIUS + 1;
const SIDE: usize = CHUNK / BLOCK + 2 * MARGIN;
/// How bright the halo is beside a large, fully glowing body, against that body's own colour.
const STRENGTH: f32 = 0.62;
/// How quickly faint light saturates, so that a lone spark has a halo too.
const GAIN: f32 = 3.5;

type Window = [[Rgb; SIDE]; SIDE];

#[derive(Default)]
pub struct Bloom {
    columns: usize,
    /// For whole chunks, with a margin all round.
    light: Vec<Rgb>,
}

impl Bloom {
    pub fn new(width: usize, height: usize) -> Self {
        let [columns, rows] = [width, height].map(|cells| cells.next_multiple_of(CHUNK) / BLOCK + 2 * MARGIN);
        Self { columns, light: vec![[0.0; 3]; columns * rows] }
    }

    #[inline]
    fn index(&self, pos: Pos) -> usize {
        (pos.y as usize / BLOCK + MARGIN) * self.columns + pos.x as usize / BLOCK + MARGIN
    }

    pub fn clear(&mut self, chunk: Rect) {
        let first = self.index(chunk.corner());
        self.light[first..]
            .chunks_mut(self.columns)
            .take(CHUNK / BLOCK)
            .for_each(|row| row[..CHUNK / BLOCK].fill([0.0; 3]));
    }

    #[inline]
    pub fn add(&mut self, pos: Pos, color: Rgb, glow: f32) {
        let index = self.index(pos);
        self.light[index]
            .iter_mut()
            .zip(color)
            .for_each(|(light, color)| *light += color * glow / (255 * BLOCK * BLOCK) as f32);
    }

    /// `pixels` are the whole picture's, in rows of `width`.
    pub fn spread_over(&self, chunk: Rect, pixels: &mut [[u8; 4]], width: usize) {
        let first = self.index(chunk.corner()) - MARGIN * self.columns - MARGIN;
        let row = |y: usize| &self.light[first + y * self.columns..][..SIDE];
        if (0..SIDE).all(|y| row(y).as_flattened().iter().fold(true, |dark, &channel| dark & (channel == 0.0))) {
            return;
        }
        let window: Window = std::array::from_fn(|y| std::array::from_fn(|x| row(y)[x]));
        let mut window = (0..4).fold(window, |window, _| blurred_and_transposed(&window));
        for light in window.as_flattened_mut() {
            // All channels are scaled alike, so the hue holds.
            let brightest = light[0].max(light[1]).max(light[2]);
            *light = light.map(|channel| channel * STRENGTH * GAIN / (1.0 + (GAIN - 1.0) * brightest));
        }
        // The block before a cell, and how far it is toward the next, going by their centres.
        let between = |cell: usize| {
            ((cell + BLOCK / 2) / BLOCK + MARGIN - 1, (((cell + BLOCK / 2) % BLOCK) as f32 + 0.5) / BLOCK as f32)
        };
        for y in 0..chunk.height() as usize {
            let (above, down) = between(y);
            let lights: [Rgb; SIDE] = std::array::from_fn(|x| mix(window[above][x], window[above + 1][x], down));
            let start = (chunk.top as usize + y) * width + chunk.left as usize;
            for (x, pixel) in pixels[start..][..chunk.width() as usize].iter_mut().enumerate() {
                let (left, across) = between(x);
                let (light, color) = (mix(lights[left], lights[left + 1], across), to_rgb(*pixel));
                // What is bright already takes little, so that it keeps its own colour.
                let room = 255.0 - f32::from(pixel[0].max(pixel[1]).max(pixel[2]));
                let lit = to_pixel(std::array::from_fn(|channel| color[channel] + light[channel] * room));
                pixel[..3].copy_from_slice(&lit[..3]);
            }
        }
    }
}

/// Along the rows. The outermost blocks are left dark.
fn blurred_and_transposed(window: &Window) -> Window {
    let mut blurred = [[[0.0; 3]; SIDE]; SIDE];
    for (y, row) in window.iter().enumerate() {
        for (column, near) in blurred[BLUR_RADIUS..].iter_mut().zip(row.windows(2 * BLUR_RADIUS + 1)) {
            column[y] =
                std::array::from_fn(|channel| near.iter().map(|light| light[channel]).sum::<f32>() / near.len() as f32);
        }
    }
    blurred
}
