//! What a cell is to a body.

use crate::registry::{material::Material, schema::Kind};

/// What a cell is to a body, from what gives way most easily to what does not at all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Matter {
    /// Air, or another gas.
    #[default]
    Gas,
    Liquid,
    /// A powder, a crumb, or a solid that `roams`.
    Grain,
    /// A cell of a body.
    Body,
    /// Any other solid, or the edge of the world, or a sealed gap.
    Fixed,
}

impl Matter {
    /// What a cell of `material` is, if it is neither a crumb nor part of a body.
    pub(super) fn of(material: &Material) -> Self {
        match material.kind {
            Kind::Gas => Self::Gas,
            Kind::Liquid => Self::Liquid,
            Kind::Powder => Self::Grain,
            Kind::Solid if material.roams => Self::Grain,
            Kind::Solid => Self::Fixed,
        }
    }

    /// Whether a body can push it aside.
    #[inline]
    pub fn is_loose(self) -> bool {
        self <= Self::Grain
    }
}
