//! Gases, softened: each cell is smeared over the air around it, so that scattered cells read as smoke and tongues of
//! flame rather than as dust.

use super::{
    color::{Pixel, mix, to_rgb, to_soft_pixel},
    shading::Look,
};
use crate::{
    registry::Kind,
    world::{CHUNK, Pos, World, shapes::Rect},
};

/// The weight that a cell has in each column, starting with the one to its left.
const WEIGHTS_ACROSS: [f32; 3] = [0.55, 1.0, 0.55];
/// The weight that a cell has in each row, starting with the one above it. It trails below, as gases mostly rise.
const WEIGHTS_DOWN: [f32; 5] = [0.35, 1.0, 0.7, 0.45, 0.2];
/// The total weight at which a pixel is as opaque as the gas itself.
const FULL_WEIGHT: f32 = 1.6;

/// A cell of gas that has been shaded.
#[derive(Clone, Copy)]
pub struct GasCell {
    pub pos: Pos,
    pub look: Look,
}

/// Weighted sums over the cells that reach a pixel. The first three are of red, green and blue, each times the cell's
/// opacity. The fourth is of opacity, and the last is of the weights alone.
type Sums = [f32; 5];

/// The sums of each pixel of a chunk, by row and then by column.
type ChunkSums = [[Sums; CHUNK]; CHUNK];

/// Lays those of `gases` that reach a chunk over its air and gas only, so that nothing seems to leak through a wall.
/// `pixels` are the whole picture's.
pub fn spread_over<'a>(chunk: Rect, gases: impl Iterator<Item = &'a GasCell>, pixels: &mut [Pixel], world: &World) {
    let reach = chunk.grown(WEIGHTS_DOWN.len() as i32);
    let mut gases = gases.filter(|gas| reach.contains(gas.pos)).peekable();
    if gases.peek().is_none() {
        return;
    }
    let mut sums: ChunkSums = [[[0.0; 5]; CHUNK]; CHUNK];
    for gas in gases {
        smear(gas, chunk, &mut sums);
    }

    for pos in chunk.cells() {
        let [red, green, blue, opacity, weight] = sums[pos.y as usize % CHUNK][pos.x as usize % CHUNK];
        if opacity > 0.0 && world.material(pos).kind == Kind::Gas {
            let color = [red, green, blue].map(|channel| channel / opacity);
            let pixel = &mut pixels[world.bounds().index_of(pos)];
            *pixel = to_soft_pixel(mix(to_rgb(*pixel), color, opacity / weight.max(FULL_WEIGHT)));
        }
    }
}

/// Adds one cell to the sums of those pixels of a chunk that it reaches.
#[inline]
fn smear(gas: &GasCell, chunk: Rect, sums: &mut ChunkSums) {
    let [red, green, blue] = gas.look.color;
    let opacity = gas.look.opacity;
    // A glowing cell counts for more, so that a lone flame is at its full brightness, and shows through smoke.
    let weight = 1.0 + gas.look.glow * (FULL_WEIGHT - 1.0);
    let terms: Sums = [red * opacity, green * opacity, blue * opacity, opacity, 1.0].map(|term| term * weight);
    let [cell_x, cell_y] = gas.pos - chunk.corner();
    for (y, down) in (cell_y - 1..).zip(WEIGHTS_DOWN) {
        // A negative coordinate becomes a huge index, so one test rejects pixels on either side of the chunk.
        let Some(row) = sums.get_mut(y as usize) else { continue };
        for (x, across) in (cell_x - 1..).zip(WEIGHTS_ACROSS) {
            let Some(pixel_sums) = row.get_mut(x as usize) else { continue };
            for (sum, term) in pixel_sums.iter_mut().zip(terms) {
                *sum += term * (down * across);
            }
        }
    }
}
