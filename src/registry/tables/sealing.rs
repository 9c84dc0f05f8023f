//! What the physics of pressure needs to know of a material.

use bitflags::bitflags;

use crate::registry::{
    ids::{EDGE, EMPTY, MaterialId},
    material::Material,
    schema::Kind,
};

/// What a material is to the gas around it. Air and the edge have no flag, and every other material has one.
#[derive(Clone, Copy, Debug, Default, bytemuck::NoUninit)]
#[repr(transparent)]
pub struct Sealing(u8);

bitflags! {
    impl Sealing: u8 {
        /// It is a gas other than air.
        const FUMES = 1;
        /// It is a solid that gas passes through.
        const POROUS = 1 << 1;
        const POWDER = 1 << 2;
        const LIQUID = 1 << 3;
        const SOLID = 1 << 4;
    }
}

impl Sealing {
    pub(super) fn of(id: MaterialId, material: &Material) -> Self {
        match material.kind {
            _ if id == EMPTY || id == EDGE => Self::empty(),
            Kind::Gas => Self::FUMES,
            Kind::Solid if material.porous => Self::POROUS,
            Kind::Solid => Self::SOLID,
            Kind::Powder => Self::POWDER,
            Kind::Liquid => Self::LIQUID,
        }
    }

    /// A number that differs between most solids that hold gas differently.
    pub(super) fn fingerprint(self, material: &Material) -> u32 {
        let strength = xxhash_rust::xxh3::xxh3_64(&material.strength.to_le_bytes()) as u32;
        u32::from(self.bits()) | strength << u8::BITS
    }
}
