//! What a material does to a fire beside it.

use bitflags::bitflags;

use crate::registry::{
    ids::{EMPTY, MaterialId},
    material::Material,
    schema::Kind,
};

bitflags! {
    /// The flags are four bits apart, so that those of a cell's four sides can be shifted into one number.
    #[derive(Clone, Copy, Debug, Default)]
    pub struct FireRole: u16 {
        /// It is `empty`.
        const AIR = 1;
        /// It `feeds_fire`.
        const OXIDISER = 1 << 4;
        /// It is a liquid that neither burns nor feeds a fire, so it puts one out if it is cool.
        const DOUSER = 1 << 8;
    }
}

impl FireRole {
    pub(super) fn of(id: MaterialId, material: &Material) -> Self {
        let is_oxidiser = material.numbers.feeds_fire > 0.0;
        let mut role = Self::empty();
        role.set(Self::AIR, id == EMPTY);
        role.set(Self::OXIDISER, is_oxidiser);
        role.set(Self::DOUSER, material.kind == Kind::Liquid && material.burn.is_none() && !is_oxidiser);
        role
    }
}
