//! The temperatures at which nothing happens to each material.

use super::table::PerMaterial;
use crate::registry::ids::MaterialId;

/// A *coarse* temperature is a byte, which counts steps of this many degrees from [`COARSE_ZERO`]. Whatever is colder or
/// hotter than a byte can count has the least or the greatest.
pub const COARSE_STEP: f32 = 8.0;
/// In °C.
pub const COARSE_ZERO: f32 = -128.0;
/// Rounding may put a temperature that is this near a step, in °C, on its other side.
const ROUNDING_MARGIN: f32 = 0.01;

/// The *calm range* of each material. Strictly within it, no change in temperature matters to the material: it neither
/// changes phase nor catches fire, and no reaction or rule becomes possible.
#[derive(Clone, Debug, Default)]
pub struct CalmRanges {
    /// The lower and the upper end, in °C.
    pub ends: PerMaterial<[f32; 2]>,
    /// The least and the greatest coarse temperature that is wholly within the range.
    pub coarse: [PerMaterial<u8>; 2],
}

impl CalmRanges {
    pub(super) fn set(&mut self, id: MaterialId, ends: [f32; 2]) {
        self.ends[id] = ends;
        let steps = |temperature: f32| ((temperature - COARSE_ZERO) / COARSE_STEP).floor();
        let [cold, hot] = ends;
        let greatest_byte = f32::from(u8::MAX);
        let least = if cold == f32::NEG_INFINITY { 0.0 } else { (steps(cold + ROUNDING_MARGIN) + 1.0).max(1.0) };
        let greatest = match hot {
            f32::INFINITY => greatest_byte,
            _ => (steps(hot - ROUNDING_MARGIN) - 1.0).min(greatest_byte - 1.0),
        };
        [self.coarse[0][id], self.coarse[1][id]] =
            if least <= greatest { [least as u8, greatest as u8] } else { [1, 0] };
    }

    /// Whether `temperature`, in °C, is strictly inside the material's range.
    #[inline(always)]
    pub fn contains(&self, material: MaterialId, temperature: f32) -> bool {
        let [cold, hot] = self.ends[material];
        // With `&` in place of `&&` there is no branch to mispredict.
        (cold < temperature) & (temperature < hot)
    }
}
