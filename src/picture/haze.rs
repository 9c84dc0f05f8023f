//! Gases, softened. Those that glow are smeared a little, into tongues of flame, and the rest become a [`cloud`].

use super::{
    canvas::Plane,
    cloud,
    coat::{Coat, Edge, Medium},
    shading::Look,
};
use crate::{
    workers::vectorised,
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

/// Weighted sums over the cells that reach a pixel. The first four are of red, green, blue and glow, each times the cell's
/// opacity. The fifth is of opacity, and the last is of the weights alone.
type Sums = [f32; 6];

/// Lays those cells of gas that reach a chunk over its air. Each of the `lists` of them is in reading order.
pub fn paint<'a>(chunk: Rect, lists: impl Iterator<Item = &'a [GasCell]>, coats: &mut Plane<Coat>, world: &World) {
    let reach = cloud::reach(chunk);
    let (mut flames, mut fumes) = (Vec::new(), Vec::new());
    for list in lists {
        let [first, end] = [reach.top, reach.bottom].map(|y| list.partition_point(|gas| gas.pos.y < y));
        for gas in list[first..end].iter().filter(|gas| reach.contains(gas.pos)) {
            (if gas.look.glow > 0.0 { &mut flames } else { &mut fumes }).push(gas);
        }
    }
    vectorised(
        #[inline(always)]
        || {
            if !fumes.is_empty() {
                cloud::paint(chunk, &fumes, coats, world);
            }
            if !flames.is_empty() {
                paint_flames(chunk, &flames, coats);
            }
        },
    );
}

#[inline(always)]
fn paint_flames(chunk: Rect, flames: &[&GasCell], coats: &mut Plane<Coat>) {
    let mut sums: Plane<Sums> = [[[0.0; 6]; CHUNK]; CHUNK];
    for flame in flames {
        smear(flame, chunk, &mut sums);
    }
    for (sums, coat) in sums.as_flattened().iter().zip(coats.as_flattened_mut()) {
        let [red, green, blue, glow, opacity, weight] = *sums;
        if opacity > 0.0 && coat.medium <= Medium::Haze {
            let color = [red, green, blue].map(|channel| channel / opacity);
            let look = Look { color, opacity: opacity / weight.max(FULL_WEIGHT), glow: glow / opacity };
            coat.lay(look, Medium::Haze, Edge::Soft);
        }
    }
}

/// Adds one cell to the sums of those pixels of a chunk that it reaches.
#[inline(always)]
fn smear(gas: &GasCell, chunk: Rect, sums: &mut Plane<Sums>) {
    let [red, green, blue] = gas.look.color;
    let opacity = gas.look.opacity;
    // A glowing cell counts for more, so that a lone flame is at its full brightness.
    let weight = 1.0 + gas.look.glow * (FULL_WEIGHT - 1.0);
    let terms: Sums = [red * opacity, green * opacity, blue * opacity, gas.look.glow * opacity, opacity, 1.0]
        .map(|term| term * weight);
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
