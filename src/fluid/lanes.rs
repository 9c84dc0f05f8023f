//! Eight floats that the compiler keeps in vector registers.

use std::ops::{Add, AddAssign, Div, Mul, Sub};

pub const LANES: usize = 8;

/// Unlike `f32::min` and `f32::max`, these are one instruction.
#[inline(always)]
pub fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline(always)]
pub fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub struct Lanes(pub [f32; LANES]);

impl Lanes {
    #[inline(always)]
    pub fn from_fn(mut lane: impl FnMut(usize) -> f32) -> Self {
        Self([lane(0), lane(1), lane(2), lane(3), lane(4), lane(5), lane(6), lane(7)])
    }

    #[inline(always)]
    pub fn at_least(self, floor: f32) -> Self {
        Self::from_fn(|lane| greater(self.0[lane], floor))
    }

    #[inline(always)]
    pub fn at_most(self, ceiling: f32) -> Self {
        Self::from_fn(|lane| lesser(self.0[lane], ceiling))
    }

    #[inline(always)]
    pub fn sqrt(self) -> Self {
        Self::from_fn(|lane| self.0[lane].sqrt())
    }

    #[inline(always)]
    pub fn any_nonzero(self) -> bool {
        self.0.iter().fold(0, |any, lane| any | lane.to_bits()) != 0
    }
}

macro_rules! operators {
    ($($name:ident $method:ident),*) => {$(
        impl $name for Lanes {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self::from_fn(|lane| self.0[lane].$method(other.0[lane]))
            }
        }

        impl $name<f32> for Lanes {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: f32) -> Self {
                Self::from_fn(|lane| self.0[lane].$method(other))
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

/// For a whole number of up to 22 bits. A cast would spend longer on the cases that cannot arise.
#[inline(always)]
pub fn to_integer(whole: f32) -> i32 {
    const SHIFT: f32 = (3 << 22) as f32;
    (whole + SHIFT).to_bits().wrapping_sub(SHIFT.to_bits()) as i32
}
