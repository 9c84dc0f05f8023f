//! A *coat* is all that has been painted at one pixel, before light falls on it and with no backdrop behind it.

use super::{
    color::{Rgb, mix, scaled, to_byte},
    shading::Look,
    veil::{OPACITY, Veil},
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
pub enum Edge {
    /// It stays a crisp square.
    #[default]
    Sharp,
    /// It is part of something smooth, and is blended into its neighbours.
    Soft,
}

/// The default coat is clear.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(8))]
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

    /// Paints smoke or the like over it.
    #[inline]
    pub fn lay_veil(&mut self, veil: Veil) {
        let (clearness, under) = (1.0 - veil[OPACITY], self.rgb());
        *self = Self {
            color: [0, 1, 2].map(|channel| to_byte(veil[channel] + under[channel] * clearness)),
            opacity: to_byte(255.0 * veil[OPACITY] + f32::from(self.opacity) * clearness),
            glow: to_byte(f32::from(self.glow) * clearness),
            medium: self.medium.max(Medium::Haze),
            edge: Edge::Soft,
        };
    }

    /// Its colour, times its opacity.
    #[inline]
    pub fn rgb(self) -> Rgb {
        self.color.map(f32::from)
    }
}
