//! Smooth noise, for clouds, hills and billows.

use std::sync::LazyLock;

use super::color::mix;
use crate::world::{Pos, Purpose, Rng};

/// The side of the [`BILLOWS`] in cells, after which they repeat, and that of the largest of them.
const PATTERN_SIDE: usize = 128;
const LARGEST_BILLOW: usize = 16;

/// Rounded lumps from −1 to 1, by row and then by column. Looking one up is far quicker than working it out.
static BILLOWS: LazyLock<Vec<f32>> = LazyLock::new(|| {
    let pattern = Rng::new(0, 0, Purpose::Shock);
    let at = |index: usize, size: usize| {
        let [x, y] = [index % PATTERN_SIDE, index / PATTERN_SIDE].map(|cells| cells as f32 / size as f32);
        repeating_noise(pattern.fork(size as u64), x, y, (PATTERN_SIDE / size) as i32)
    };
    let billow = |index| {
        0.55 * at(index, LARGEST_BILLOW) + 0.3 * at(index, LARGEST_BILLOW / 2) + 0.15 * at(index, LARGEST_BILLOW / 4)
    };
    (0..PATTERN_SIDE * PATTERN_SIDE).map(billow).collect()
});

/// A fixed pattern of lumps from −1 to 1, the largest of which are some 16 cells wide.
#[inline]
pub fn billow(x: i32, y: i32) -> f32 {
    BILLOWS[(y as usize % PATTERN_SIDE) * PATTERN_SIDE + x as usize % PATTERN_SIDE]
}

/// Value noise: a random number from −1 to 1 at each whole point, and an S-curve from each to the next.
pub fn smooth_noise(pattern: Rng, x: f32, y: f32) -> f32 {
    repeating_noise(pattern, x, y, i32::MAX)
}

/// Smooth noise in so many `sizes`, each half as large and half as strong as the one before. It is from −1 to 1.
pub fn fractal_noise(pattern: Rng, x: f32, y: f32, sizes: u32) -> f32 {
    let (mut sum, mut total_weight) = (0.0, 0.0);
    for fineness in (0..sizes).map(|size| 1u64 << size) {
        let scale = fineness as f32;
        sum += smooth_noise(pattern.fork(fineness), x * scale, y * scale) / scale;
        total_weight += 1.0 / scale;
    }
    sum / total_weight
}

fn repeating_noise(pattern: Rng, x: f32, y: f32, period: i32) -> f32 {
    let corner = Pos::new(x.floor() as i32, y.floor() as i32);
    let [across, down] = [x - corner.x as f32, y - corner.y as f32].map(|share| share * share * (3.0 - 2.0 * share));
    let value =
        |dx: i32, dy: i32| 2.0 * pattern.at(Pos::new((corner.x + dx) % period, (corner.y + dy) % period)).unit() - 1.0;
    let [left, right] = mix([value(0, 0), value(1, 0)], [value(0, 1), value(1, 1)], down);
    left + (right - left) * across
}
