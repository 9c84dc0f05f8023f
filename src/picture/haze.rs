//! Gases, softened: each cell is smeared over the air around it, so that scattered cells read as
//! smoke and tongues of flame rather than as dust.

use super::{SOFT, mix, shading::Look, to_pixel, to_rgb};
use crate::{
    registry::Kind,
    world::{CHUNK, Pos, World, shapes::Rect},
};

/// How a cell's colour is shared out, across and down. It trails below, as gases mostly rise.
const ACROSS: [f32; 3] = [0.55, 1.0, 0.55];
const DOWN: [f32; 5] = [0.35, 1.0, 0.7, 0.45, 0.2];
/// The weight at which a pixel is as opaque as the gas itself.
const FULL_WEIGHT: f32 = 1.6;

/// Sums over the cells that reach a pixel: of red, green, blue and opacity, each times its weight, and of the weights.
type Sums = [f32; 5];

/// Lays the `gases` that reach a chunk over its air and gas only, so that nothing seems to leak through a wall.
pub fn spread_over<'a>(
    chunk: Rect,
    gases: impl Iterator<Item = &'a (Pos, Look)>,
    pixels: &mut [[u8; 4]],
    world: &World,
) {
    let reach = chunk.grown(DOWN.len() as i32);
    let mut gases = gases.filter(|(pos, _)| reach.contains(*pos)).peekable();
    if gases.peek().is_none() {
        return;
    }
    let mut sums: [[Sums; CHUNK]; CHUNK] = [[[0.0; 5]; CHUNK]; CHUNK];
    for &(pos, Look { color: [red, green, blue], opacity, .. }) in gases {
        let (own, [x, y]) = ([red * opacity, green * opacity, blue * opacity, opacity, 1.0], pos - chunk.corner());
        for (y, down) in (y - 1..).zip(DOWN) {
            for (x, across) in (x - 1..).zip(ACROSS) {
                if let Some(sums) = sums.get_mut(y as usize).and_then(|row| row.get_mut(x as usize)) {
                    sums.iter_mut().zip(own).for_each(|(sum, own)| *sum += own * (down * across));
                }
            }
        }
    }
    for pos in chunk.cells() {
        let [red, green, blue, opacity, weight] = sums[pos.y as usize % CHUNK][pos.x as usize % CHUNK];
        if opacity > 0.0 && world.material(pos).kind == Kind::Gas {
            let pixel = &mut pixels[world.bounds().index_of(pos)];
            *pixel = to_pixel(mix(
                to_rgb(*pixel),
                [red, green, blue].map(|channel| channel / opacity),
                opacity / weight.max(FULL_WEIGHT),
            ));
            pixel[3] = SOFT;
        }
    }
}
