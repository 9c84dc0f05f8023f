//! A *coat* is all that has been painted at one pixel, before light falls on it and with no backdrop behind it.

use super::{
    color::{Rgb, mix, scaled},
    fixed::{bytes_of, dimmed, rounded, word_of},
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
pub enum Edge {
    /// It stays a crisp square.
    #[default]
    Sharp,
    /// It is part of something smooth, and is blended into its neighbours.
    Soft,
}

/// A coat is one word, so that loops over rows of them are vectorised. Its bytes, from the lowest, are red, green and blue,
/// each times its opacity; that opacity; its glow times that; its [`Medium`]; and its [`Edge`]. The default coat is clear.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Coat(u64);

const OPACITY_SHIFT: u32 = 24;
const GLOW_SHIFT: u32 = 32;
const MEDIUM_SHIFT: u32 = 40;

impl Coat {
    #[inline(always)]
    fn packed([red, green, blue]: Rgb, opacity: f32, glow: f32, medium: u8, edge: Edge) -> Self {
        let traits = rounded(glow, 255.0) | u32::from(medium) << 8 | (edge as u32) << 16;
        Self(u64::from(word_of([red, green, blue, opacity])) | u64::from(traits) << GLOW_SHIFT)
    }

    /// The coat of one thing alone.
    #[inline(always)]
    pub fn of(look: Look, medium: Medium, edge: Edge) -> Self {
        let opacity = 255.0 * look.opacity;
        Self::packed(scaled(look.color, look.opacity), opacity, look.glow * opacity, medium as u8, edge)
    }

    /// Paints something over it.
    #[inline(always)]
    pub fn lay(&mut self, look: Look, medium: Medium, edge: Edge) {
        let own = [f32::from(self.opacity()), f32::from((self.0 >> GLOW_SHIFT) as u8)];
        let [opacity, glow] = mix(own, [255.0, 255.0 * look.glow], look.opacity);
        let medium = ((self.0 >> MEDIUM_SHIFT) as u8).max(medium as u8);
        *self = Self::packed(mix(self.rgb(), look.color, look.opacity), opacity, glow, medium, edge);
    }

    /// The same coat under a soft haze, whose [veil](super::veil) is given as the four bytes of a word.
    #[inline(always)]
    pub fn under_veil(self, veil: u32) -> Self {
        let [paint, traits] = self.words();
        let haze = u32::from_le_bytes([traits as u8, Medium::Haze as u8, Edge::Soft as u8, 0]);
        Self(u64::from(veil + dimmed(paint, !veil >> OPACITY_SHIFT)) | u64::from(haze) << GLOW_SHIFT)
    }

    /// Its colour and opacity as the bytes of one word, and its glow, medium and edge as those of another.
    #[inline(always)]
    pub fn words(self) -> [u32; 2] {
        [self.0 as u32, (self.0 >> GLOW_SHIFT) as u32]
    }

    /// Its colour, times its opacity.
    #[inline(always)]
    pub fn rgb(self) -> Rgb {
        let [red, green, blue, _] = bytes_of(self.0 as u32);
        [red, green, blue]
    }

    #[inline(always)]
    pub fn opacity(self) -> u8 {
        (self.0 >> OPACITY_SHIFT) as u8
    }

    /// Whether it is air or haze, over which gas is painted.
    #[inline(always)]
    pub fn is_airy(self) -> bool {
        self.0 >> MEDIUM_SHIFT & 0xff <= Medium::Haze as u64
    }

    #[inline(always)]
    pub fn is_wall(self) -> bool {
        self.0 >> MEDIUM_SHIFT & 0xff == Medium::Wall as u64
    }
}
