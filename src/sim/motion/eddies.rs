//! The eddies that make a gas billow as it rises or sinks.
//!
//! Outside smoke zones the air has no state, so its turbulence is made up: two lattices of whirls, of different sizes,
//! that drift upward through each other. Each lattice has the stream function `sin x · sin y`, so its flow is
//! `(sin x · cos y, −cos x · sin y)`, which neither gathers gas nor carries it anywhere on the whole.
//!
//! The waves are parabolas in whole numbers, which are near enough to sines, and the same on every processor.

use super::strip::FIRST_OWN;
use crate::{
    simd::{self, *},
    world::ROW,
};

/// The strongest that an eddy can be, along either axis. It is small, so that all sums fit in 16 bits.
pub const FULL_STRENGTH: i16 = 64;

/// An angle is in 65,536ths of a turn, so it wraps by itself.
type Angle = u16;
const QUARTER_TURN: Angle = 1 << 14;

/// One lattice of whirls.
struct Lattice {
    /// The distance after which it repeats along each axis, in cells. That is two whirls.
    wavelength: [i64; 2],
    /// How fast it drifts to the left and upward, in 64ths of a cell a tick.
    drift: [i64; 2],
}

/// The whirls rise at about the pace of smoke, so a puff stays in one for long enough to be rolled up.
const LATTICES: [Lattice; 2] =
    [Lattice { wavelength: [47, 59], drift: [5, 34] }, Lattice { wavelength: [29, 23], drift: [-7, 41] }];

/// The height of a [`wave`].
const WAVE_HEIGHT: i16 = 64;

/// About the sine of an angle, times [`WAVE_HEIGHT`].
#[inline(always)]
fn wave(angle: Angle) -> i16 {
    let signed = i32::from(angle as i16);
    ((signed * (32_768 - signed.abs())) >> 22) as i16
}

impl Lattice {
    /// The angle of its wave along an axis, at a coordinate and a tick.
    #[inline(always)]
    fn angle(&self, axis: usize, coordinate: i32, tick: u64) -> Angle {
        let per_cell = 65_536 / self.wavelength[axis];
        let drifted = (tick as i64).wrapping_mul(self.drift[axis] * per_cell / 64);
        (i64::from(coordinate) * per_cell).wrapping_add(drifted) as Angle
    }
}

/// The sine and the cosine of each lattice's wave along x, at each of a strip's own columns.
pub struct StripEddies {
    sines: [[i16; ROW]; LATTICES.len()],
    cosines: [[i16; ROW]; LATTICES.len()],
}

/// The sine and the cosine of each lattice's wave along y, at one row.
#[derive(Clone, Copy)]
pub struct RowEddies {
    sines: [i16; LATTICES.len()],
    cosines: [i16; LATTICES.len()],
}

impl RowEddies {
    /// `down` is the step in y that gravity points along.
    #[inline(always)]
    pub fn new(y: i32, down: i32, tick: u64) -> Self {
        let angles: [Angle; LATTICES.len()] = std::array::from_fn(|index| LATTICES[index].angle(1, y * down, tick));
        Self { sines: angles.map(wave), cosines: angles.map(|angle| wave(angle.wrapping_add(QUARTER_TURN))) }
    }
}

impl StripEddies {
    /// Works them out for the slice whose first column is at the x of `left`.
    pub fn new(left: i32, tick: u64) -> Self {
        let mut eddies = Self { sines: [[0; ROW]; LATTICES.len()], cosines: [[0; ROW]; LATTICES.len()] };
        for (index, lattice) in LATTICES.iter().enumerate() {
            for x in 0..ROW {
                let angle = lattice.angle(0, left + (FIRST_OWN + x) as i32, tick);
                eddies.sines[index][x] = wave(angle);
                eddies.cosines[index][x] = wave(angle.wrapping_add(QUARTER_TURN));
            }
        }
        eddies
    }

    /// The flow to the right at each of the strip's own columns in a row, up to [`FULL_STRENGTH`] either way. Each
    /// lattice alone can reach that, since sideways motion is what shows.
    #[inline(always)]
    pub fn rightward<S: Simd>(&self, simd: S, row: RowEddies) -> i16x32<S> {
        let sums = weighted_sums(simd, &self.sines, row.cosines);
        simd::divided(sums, WAVE_HEIGHT * WAVE_HEIGHT / FULL_STRENGTH).clamp(-FULL_STRENGTH, FULL_STRENGTH)
    }

    /// The flow against gravity at each of the strip's own columns in a row, up to [`FULL_STRENGTH`] either way.
    #[inline(always)]
    pub fn upward<S: Simd>(&self, simd: S, row: RowEddies) -> i16x32<S> {
        simd::divided(weighted_sums(simd, &self.cosines, row.sines), 2 * WAVE_HEIGHT * WAVE_HEIGHT / FULL_STRENGTH)
    }
}

/// Adds up the waves of the two lattices along x, each times its wave along y.
#[inline(always)]
fn weighted_sums<S: Simd>(simd: S, along_x: &[[i16; ROW]; 2], along_y: [i16; 2]) -> i16x32<S> {
    i16x32::load_array_ref(simd, &along_x[0]) * along_y[0] + i16x32::load_array_ref(simd, &along_x[1]) * along_y[1]
}
