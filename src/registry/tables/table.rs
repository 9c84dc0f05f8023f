//! An array that is indexed by material.

use std::ops::{Index, IndexMut};

use crate::registry::ids::MaterialId;

/// An array with a slot for every possible [`MaterialId`], so that looking one up needs no bounds check. The pages of
/// a table of plain numbers cost no memory until they are written.
#[derive(Clone, Debug)]
pub struct PerMaterial<T>(Box<[T; MaterialId::COUNT]>);

impl<T: Copy + Default> Default for PerMaterial<T> {
    fn default() -> Self {
        // Going by way of a `Vec` keeps the large array off the stack.
        let slots = vec![T::default(); MaterialId::COUNT];
        Self(slots.try_into().ok().expect("it is of that length"))
    }
}

impl<T> PerMaterial<T> {
    /// All slots in the order of their ids, including those of ids that no material has.
    pub fn iter(&self) -> std::slice::Iter<'_, T> {
        self.0.iter()
    }
}

/// A table that has one byte for each material.
pub type MaterialBytes = [u8; MaterialId::COUNT];

impl<T: bytemuck::NoUninit> PerMaterial<T> {
    /// The table as its bytes, for [looking up a row of cells](crate::world::MaterialRow::look_up) at once.
    #[inline(always)]
    pub fn bytes(&self) -> &MaterialBytes {
        const { assert!(size_of::<T>() == 1) };
        bytemuck::cast_slice(&self.0[..]).try_into().expect("it is of that length")
    }
}

impl<T> Index<MaterialId> for PerMaterial<T> {
    type Output = T;
    #[inline(always)]
    fn index(&self, id: MaterialId) -> &T {
        &self.0[id.index()]
    }
}

impl<T> IndexMut<MaterialId> for PerMaterial<T> {
    fn index_mut(&mut self, id: MaterialId) -> &mut T {
        &mut self.0[id.index()]
    }
}
