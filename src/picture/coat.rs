//! A *coat* is all that has been painted at one pixel, before light falls on it and with no backdrop behind it.

use super::{
    color::{Rgb, mix, scaled, to_byte},
    shading::Look,
};
use crate::registry::{Kind, Material};

/// What is at least this opaque lets no light through, unless it is a liquid or a gas.
const OPAQUE: f32 = 0.9;
/// A liquid that is at least this dense, in kg/m³, is taken for a molten metal or rock, which light does not enter.
const OPAQUE_DENSITY: f32 = 2_500.0;

/// How light passes through a pixel. Of two that are painted over each other, the later in this list counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Medium {
    /// It passes untouched.
    #[default]
    Air,
    /// It is dimmed a little in each cell.
    Haze,
    /// It slowly takes the liquid's colour.
    Liquid,
    /// It quickly takes the colour of glass or the like.
    Pane,
    /// It is stopped, but for what finds a way between loose grains.
    Grain,
    /// It is stopped, however thin the wall is.
    Wall,
}

impl Medium {
    /// The medium of a cell of `material` that has this `opacity`.
    #[inline]
    pub fn of(material: &Material, opacity: f32) -> Self {
        match material.kind {
            Kind::Gas => Self::Haze,
            Kind::Liquid if material.numbers.density < OPAQUE_DENSITY => Self::Liquid,
            Kind::Solid => Self::of_solid(opacity),
            Kind::Liquid | Kind::Powder => Self::of_solid(opacity).min(Self::Grain),
        }
    }

    #[inline]
    pub fn of_solid(opacity: f32) -> Self {
        if opacity < OPAQUE { Self::Pane } else { Self::Wall }
    }
}

/// How a pixel is to be enlarged.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u16)]
pub enum Edge {
    /// It stays a crisp square.
    #[default]
    Sharp,
    /// It is part of something smooth, and is blended into its neighbours.
    Soft,
}

/// The default coat is clear. Its fields fill eight bytes, so that it is read as one word.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C, align(8))]
pub struct Coat {
    /// Its red, green and blue, each times its opacity.
    pub color: [u8; 3],
    pub opacity: u8,
    /// Its glow times its opacity, where 255 is 1.
    pub glow: u8,
    pub medium: Medium,
    pub edge: Edge,
}

impl Coat {
    /// The coat of one thing alone.
    #[inline]
    pub fn of(look: Look, medium: Medium, edge: Edge) -> Self {
        let opacity = 255.0 * look.opacity;
        let color = scaled(look.color, look.opacity).map(to_byte);
        Self { color, opacity: to_byte(opacity), glow: to_byte(look.glow * opacity), medium, edge }
    }

    /// Paints something over it.
    #[inline]
    pub fn lay(&mut self, look: Look, medium: Medium, edge: Edge) {
        let [opacity, glow] = mix([self.opacity, self.glow].map(f32::from), [255.0, 255.0 * look.glow], look.opacity);
        let color = mix(self.rgb(), look.color, look.opacity).map(to_byte);
        *self = Self { color, opacity: to_byte(opacity), glow: to_byte(glow), medium: self.medium.max(medium), edge };
    }

    /// The coat of a veil alone, whose numbers are given as bytes.
    #[inline(always)]
    pub fn of_veil([red, green, blue, opacity]: [u8; 4]) -> Self {
        Self { color: [red, green, blue], opacity, glow: 0, medium: Medium::Haze, edge: Edge::Soft }
    }

    /// Paints such a veil over it.
    #[inline]
    pub fn lay_veil(&mut self, veil: [u8; 4]) {
        let (top, clearness) = (Self::of_veil(veil), 1.0 - f32::from(veil[3]) / 255.0);
        let over = |top: u8, under: u8| to_byte(f32::from(top) + f32::from(under) * clearness);
        *self = Self {
            color: [0, 1, 2].map(|channel| over(top.color[channel], self.color[channel])),
            opacity: over(top.opacity, self.opacity),
            glow: over(0, self.glow),
            ..top
        };
    }

    /// Its colour and opacity as the bytes of one word, and its glow, medium and edge as those of another.
    #[inline(always)]
    pub fn words(self) -> [u32; 2] {
        let [red, green, blue] = self.color;
        let [edge_low, edge_high] = (self.edge as u16).to_le_bytes();
        let bits =
            u64::from_le_bytes([red, green, blue, self.opacity, self.glow, self.medium as u8, edge_low, edge_high]);
        [bits as u32, (bits >> 32) as u32]
    }

    /// Its colour, times its opacity.
    #[inline]
    pub fn rgb(self) -> Rgb {
        self.color.map(f32::from)
    }
}
