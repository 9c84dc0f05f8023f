//! The eddies that make a gas billow as it rises or sinks.
//!
//! Outside smoke zones the air has no state, so its turbulence is made up: two lattices of whirls, of different sizes,
//! that drift upward through each other. Each lattice has the stream function `sin x · sin y`, so its flow is
//! `(sin x · cos y, −cos x · sin y)`, which neither gathers gas nor carries it anywhere on the whole.
//!
//! The waves are parabolas in whole numbers, which are near enough to sines, and the same on every processor.

/// The strongest that an eddy can be, along either axis.
pub const FULL_STRENGTH: i32 = 256;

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

/// About the sine of an angle, from −128 to 128.
#[inline(always)]
fn wave(angle: Angle) -> i32 {
    let signed = i32::from(angle as i16);
    (signed * (32_768 - signed.abs())) >> 21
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

/// The sine and the cosine of each lattice's wave, at one coordinate.
#[derive(Clone, Copy, Default)]
pub struct Waves([[i16; 2]; LATTICES.len()]);

impl Waves {
    /// The waves along x at a column of the world.
    #[inline(always)]
    pub fn at_column(x: i32, tick: u64) -> Self {
        Self::along(0, x, tick)
    }

    /// The waves along y at a row. `down` is the step in y that gravity points along.
    #[inline(always)]
    pub fn at_row(y: i32, down: i32, tick: u64) -> Self {
        Self::along(1, y * down, tick)
    }

    #[inline(always)]
    fn along(axis: usize, coordinate: i32, tick: u64) -> Self {
        Self(std::array::from_fn(|index| {
            let angle = LATTICES[index].angle(axis, coordinate, tick);
            [wave(angle) as i16, wave(angle.wrapping_add(QUARTER_TURN)) as i16]
        }))
    }
}

/// The flow to the right where a column and a row cross, up to [`FULL_STRENGTH`] either way.
#[inline(always)]
pub fn rightward(column: Waves, row: Waves) -> i32 {
    let term = |index: usize| i32::from(column.0[index][0]) * i32::from(row.0[index][1]);
    ((term(0) + term(1)) / 64).clamp(-FULL_STRENGTH, FULL_STRENGTH)
}

/// The flow against gravity where a column and a row cross, up to [`FULL_STRENGTH`] either way.
#[inline(always)]
pub fn upward(column: Waves, row: Waves) -> i32 {
    let term = |index: usize| i32::from(column.0[index][1]) * i32::from(row.0[index][0]);
    (term(0) + term(1)) / 128
}
