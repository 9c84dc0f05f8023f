//! Eight floats that the compiler keeps in vector registers.
//!
//! They are written lane by lane, so that each copy which `vectorised` makes gets the widest registers that it has. For a
//! browser the compiler does not manage that, and is given vectors outright. The results are the same.

use std::ops::{Add, AddAssign, Div, Mul, Sub};

use wide::f32x8;

use crate::platform::IS_WEB;

/// How many floats are worked on at once. It is the same on every processor, so that sums round alike.
pub const LANES: usize = 8;

/// Returns the lesser number, or `b` if either is NaN. Unlike `f32::min`, it is one instruction.
#[inline(always)]
pub fn fast_min(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// Returns the greater number, or `b` if either is NaN. Unlike `f32::max`, it is one instruction.
#[inline(always)]
pub fn fast_max(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// A SIMD vector. Arithmetic works lane by lane, with another vector or with one float.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub struct Lanes(pub [f32; LANES]);

impl Lanes {
    /// Makes a vector with one value in every lane.
    #[inline(always)]
    pub fn splat(value: f32) -> Self {
        Self([value; LANES])
    }

    /// Makes a vector from the value of each lane.
    #[inline(always)]
    pub fn from_fn(mut lane: impl FnMut(usize) -> f32) -> Self {
        Self([lane(0), lane(1), lane(2), lane(3), lane(4), lane(5), lane(6), lane(7)])
    }

    #[inline(always)]
    fn vector(self) -> f32x8 {
        f32x8::from(self.0)
    }

    /// Raises each lane that is below `floor` to it.
    #[inline(always)]
    pub fn at_least(self, floor: f32) -> Self {
        if IS_WEB {
            return Self(f32x8::splat(floor).fast_max(self.vector()).to_array());
        }
        Self::from_fn(|lane| fast_max(self.0[lane], floor))
    }

    /// Lowers each lane that is above `ceiling` to it.
    #[inline(always)]
    pub fn at_most(self, ceiling: f32) -> Self {
        if IS_WEB {
            return Self(f32x8::splat(ceiling).fast_min(self.vector()).to_array());
        }
        Self::from_fn(|lane| fast_min(self.0[lane], ceiling))
    }

    /// Takes the square root of each lane.
    #[inline(always)]
    pub fn sqrt(self) -> Self {
        if IS_WEB {
            return Self(self.vector().sqrt().to_array());
        }
        Self::from_fn(|lane| self.0[lane].sqrt())
    }

    /// Returns whether any lane is not zero. None may be -0.0.
    #[inline(always)]
    pub fn any_nonzero(self) -> bool {
        if IS_WEB {
            return self.vector().simd_ne(f32x8::ZERO).any();
        }
        self.0.iter().fold(0, |any, lane| any | lane.to_bits()) != 0
    }
}

macro_rules! operators {
    ($($name:ident $method:ident),*) => {$(
        impl $name for Lanes {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                if IS_WEB {
                    return Self(self.vector().$method(other.vector()).to_array());
                }
                Self::from_fn(|lane| self.0[lane].$method(other.0[lane]))
            }
        }

        impl $name<f32> for Lanes {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: f32) -> Self {
                self.$method(Self::splat(other))
            }
        }
    )*};
}
operators!(Add add, Sub sub, Mul mul, Div div);

impl AddAssign for Lanes {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

/// Converts a whole number of up to 22 bits. A cast would spend longer on the cases that cannot arise.
#[inline(always)]
pub fn to_integer(whole: f32) -> i32 {
    // Floats around 1.5 × 2²³ are exactly 1 apart, so adding that leaves the integer in the low bits.
    const SHIFT: f32 = (3 << 22) as f32;
    (whole + SHIFT).to_bits().wrapping_sub(SHIFT.to_bits()) as i32
}
