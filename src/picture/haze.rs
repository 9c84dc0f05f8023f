//! Gases, softened: each cell is smeared over the air around it, so that scattered cells read as
//! smoke and tongues of flame rather than as dust.

use super::{mix, shading::Look, to_pixel, to_rgb};
use crate::{
    registry::Kind,
    world::{Pos, World},
};

/// How a cell's colour is shared out, across and down. It trails below, as gases mostly rise.
const ACROSS: [f32; 3] = [0.55, 1.0, 0.55];
const DOWN: [f32; 5] = [0.35, 1.0, 0.7, 0.45, 0.2];
/// The weight at which a pixel is as opaque as the gas itself.
const FULL_WEIGHT: f32 = 1.6;

/// Sums over the cells that reach a pixel: of red, green, blue and opacity, each times its weight, and of the weights.
type Sums = [f32; 5];

#[derive(Default)]
pub struct Haze {
    /// With a margin: a column on each side, a row above and three below.
    sums: Vec<Sums>,
    stride: usize,
    /// For each row, the first column with something in it and one past the last.
    spans: Vec<[usize; 2]>,
}

impl Haze {
    pub fn reset(&mut self, width: usize, height: usize) {
        let (stride, rows) = (width + ACROSS.len() - 1, height + DOWN.len() - 1);
        if (stride, rows) != (self.stride, self.spans.len()) {
            *self = Self { sums: vec![[0.0; 5]; stride * rows], stride, spans: vec![[stride, 0]; rows] };
        }
        for (row, span) in self.sums.chunks_mut(stride).zip(&mut self.spans) {
            row.get_mut(span[0]..span[1]).unwrap_or_default().fill([0.0; 5]);
            *span = [stride, 0];
        }
    }

    pub fn add(&mut self, x: usize, y: usize, look: &Look) {
        let ([red, green, blue], opacity) = (look.color, look.opacity);
        let own = [red * opacity, green * opacity, blue * opacity, opacity, 1.0];
        for (y, down) in (y..).zip(DOWN) {
            self.spans[y] = [self.spans[y][0].min(x), self.spans[y][1].max(x + ACROSS.len())];
            for (sums, across) in self.sums[y * self.stride + x..].iter_mut().zip(ACROSS) {
                *sums = std::array::from_fn(|channel| sums[channel] + own[channel] * (down * across));
            }
        }
    }

    /// Over air and gas only, so that nothing seems to leak through a wall.
    pub fn spread_over(&self, pixels: &mut [[u8; 4]], world: &World) {
        let width = world.settings.width as usize;
        for (y, row) in pixels.chunks_mut(width).enumerate() {
            let [first, end] = self.spans[y + 1];
            for (x, pixel) in row.iter_mut().enumerate().take(end.saturating_sub(1)).skip(first.saturating_sub(1)) {
                let [red, green, blue, opacity, weight] = self.sums[(y + 1) * self.stride + x + 1];
                if opacity > 0.0 && world.material(Pos::new(x as i32, y as i32)).kind == Kind::Gas {
                    let color = [red, green, blue].map(|channel| channel / opacity);
                    *pixel = to_pixel(mix(to_rgb(*pixel), color, opacity / weight.max(FULL_WEIGHT)));
                    pixel[3] = super::SOFT;
                }
            }
        }
    }
}
