//! What the physics of pressure needs to know of a material.

use crate::registry::{
    ids::{EDGE, EMPTY, MaterialId},
    material::Material,
    schema::Kind,
};

/// Some flags in the low byte, and in all of it a number that differs between most materials that hold gas differently.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sealing(u32);

impl Sealing {
    /// It is a gas other than air.
    pub const FUMES: u8 = 1;
    /// It is a solid that gas passes through.
    pub const POROUS: u8 = 1 << 1;
    pub const POWDER: u8 = 1 << 2;
    pub const LIQUID: u8 = 1 << 3;
    pub const SOLID: u8 = 1 << 4;

    pub(super) fn of(id: MaterialId, material: &Material) -> Self {
        let flags = match material.kind {
            _ if id == EMPTY || id == EDGE => return Self(0),
            Kind::Gas => Self::FUMES,
            Kind::Solid if material.porous => Self::POROUS,
            Kind::Solid => Self::SOLID,
            Kind::Powder => Self::POWDER,
            Kind::Liquid => Self::LIQUID,
        };
        let strength = xxhash_rust::xxh3::xxh3_64(&material.strength.to_le_bytes()) as u32;
        Self(u32::from(flags) | if material.kind == Kind::Solid { strength << u8::BITS } else { 0 })
    }

    #[inline(always)]
    pub fn flags(self) -> u8 {
        self.0 as u8
    }

    /// A number to add up along a row. It leaves out fumes, which move about without changing any wall.
    #[inline(always)]
    pub fn fingerprint(self) -> u32 {
        self.0 & !u32::from(Self::FUMES)
    }
}
