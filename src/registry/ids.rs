//! The numbers that stand for materials and state fields. Each means something in one registry only: names are
//! what lasts through a reload or a save.

/// A material's number.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    serde::Serialize,
    serde::Deserialize,
    bytemuck::Pod,
    bytemuck::Zeroable,
)]
#[repr(transparent)]
pub struct MaterialId(pub u16);

/// Air, which is what a cell holds when it holds nothing.
pub const EMPTY: MaterialId = MaterialId(0);
/// What lies outside the world.
pub const EDGE: MaterialId = MaterialId(1);

impl MaterialId {
    /// How many different ids there can be.
    pub const COUNT: usize = 1 << u16::BITS;

    /// The id of the material at `index` in a registry's list.
    #[inline(always)]
    pub fn from_index(index: usize) -> Self {
        debug_assert!(index < Self::COUNT);
        Self(index as u16)
    }

    /// The material's place in its registry's list.
    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// The number of a state field's name. All materials with a field of that name share it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
pub struct FieldId(pub u32);

impl FieldId {
    /// The id of the field at `index` in a registry's list.
    pub fn from_index(index: usize) -> Self {
        Self(index as u32)
    }

    /// The field's place in its registry's list.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}
