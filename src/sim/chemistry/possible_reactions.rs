//! The reactions that can happen among the materials that a world has held, and a quick test for them.
//!
//! A world holds a few dozen materials however many are loaded, so the rest cost it nothing. Leaving them out changes
//! no outcome, because a reaction with no partner beside it draws no random number.
//!
//! A *partner set* is the set of materials that a reaction accepts as its `b` or its `c`. Each distinct set is given
//! one of 64 bits. A material then has a word for the sets that it is in, and a word for those that it looks for:
//!
//! ```text
//!                 member_of   looks_for      with two reactions, whose `a` and `b` are
//! lava               0 0         0 1           lava and water   (bit 0)
//! acid               0 0         1 0           acid and #metal  (bit 1)
//! water              0 1         0 0
//! iron               1 0         0 0
//! ```
//!
//! A cell has no partner unless its `looks_for` shares a bit with a neighbour's `member_of`. With more than 64 sets,
//! bits are shared. The test then lets more cells through to the full search, but it never misses one.

use std::sync::Arc;

use bitflags::bitflags;
use rustc_hash::FxHashMap;

use crate::{
    registry::{EDGE, MaterialId, MaterialSet, PerMaterial, Registry},
    world::World,
};

/// What may make a cell change in place.
#[derive(Clone, Copy, Default, bytemuck::NoUninit)]
#[repr(transparent)]
pub struct Triggers(u8);

bitflags! {
    impl Triggers: u8 {
        /// It has a reaction that needs a neighbour.
        const PARTNER = 1;
        /// It needs nothing: it emits, blows, stains, or reacts with no partner.
        const SPONTANEOUS = 1 << 1;
        /// It has a lifetime.
        const AGE = 1 << 2;
        /// It has a reaction of any sort.
        const REACTION = 1 << 3;
    }
}

/// The tables of possible reactions. They have entries only for materials that have appeared.
#[derive(Default)]
pub struct PossibleReactions {
    /// The registry that the tables were made from.
    registry: Option<Arc<Registry>>,
    /// For each material, whether a cell of it has been seen under this registry.
    has_appeared: Vec<bool>,
    /// See [`reactions_of`](Self::reactions_of).
    reactions: Vec<Vec<u32>>,
    /// The bits of the partner sets that each material is in.
    pub member_of: PerMaterial<u64>,
    /// The bits of the partner sets in which each material's reactions look for a `b`.
    pub looks_for: PerMaterial<u64>,
    /// What may make a cell of each material change.
    pub triggers: PerMaterial<Triggers>,
}

/// The bits that have been given to partner sets so far in one rebuild.
struct SetBits {
    /// The bit of each set, by [`MaterialSet::identity`].
    by_set: FxHashMap<*const u64, u64>,
    /// The bit that the next set gets. After the last it goes round to the first.
    next_bit: u64,
}

impl PossibleReactions {
    /// The possible reactions in which `material` is `a`, as indices into the registry's list, in the order in which
    /// they are tried.
    #[inline(always)]
    pub fn reactions_of(&self, material: MaterialId) -> &[u32] {
        &self.reactions[material.index()]
    }

    /// Makes the tables again if the world has another registry, or a material that has not appeared before.
    pub fn update(&mut self, world: &World) {
        let registry = world.registry();
        let census = world.census();
        let is_same_registry = self.registry.as_ref().is_some_and(|known| Arc::ptr_eq(known, registry));
        if !is_same_registry {
            self.registry = Some(registry.clone());
            self.reactions = vec![Vec::new(); census.len()];
            self.has_appeared = vec![false; census.len()];
            // The census does not count the margin, which a cell can react with.
            self.has_appeared[EDGE.index()] = true;
        }

        // This runs in every tick, for every material. With no early exit, it can be vectorised.
        let mut has_new_material = false;
        for (&count, &has_appeared) in census.iter().zip(&self.has_appeared) {
            has_new_material |= (count > 0) & !has_appeared;
        }
        if has_new_material {
            for (&count, has_appeared) in census.iter().zip(&mut self.has_appeared) {
                *has_appeared |= count > 0;
            }
            self.rebuild(registry);
        }
    }

    /// Makes the entries of every material that has appeared.
    fn rebuild(&mut self, registry: &Registry) {
        let indices = (0..self.has_appeared.len()).filter(|&index| self.has_appeared[index]);
        let appeared: Vec<MaterialId> = indices.map(MaterialId::from_index).collect();
        for &id in &appeared {
            self.member_of[id] = 0;
        }
        let mut set_bits = SetBits { by_set: FxHashMap::default(), next_bit: 1 };
        for &id in &appeared {
            self.rebuild_material(id, registry, &mut set_bits);
        }
    }

    /// Makes the entries of one material, and gives bits to the partner sets of its reactions.
    fn rebuild_material(&mut self, id: MaterialId, registry: &Registry, set_bits: &mut SetBits) {
        let material = &registry[id];
        let mut is_spontaneous = material.emit.is_some() || material.blows.is_some() || material.stains > 0.0;
        let mut looks_for = 0;
        self.reactions[id.index()].clear();

        for &number in &material.reactions {
            let reaction = &registry.reactions[number as usize];
            let b_bit = self.bit_of(reaction.b.as_ref(), set_bits);
            let c_bit = self.bit_of(reaction.c.as_ref(), set_bits);
            let lacks_partner = b_bit == Some(0) || c_bit == Some(0);
            if lacks_partner {
                continue;
            }
            self.reactions[id.index()].push(number);

            // A reaction that waits for a temperature is triggered by that instead.
            if reaction.conditions.min_temp.is_finite() || reaction.conditions.max_temp.is_finite() {
                continue;
            }
            match b_bit {
                Some(bit) => looks_for |= bit,
                None => is_spontaneous = true,
            }
        }

        self.looks_for[id] = looks_for;
        let triggers = &mut self.triggers[id];
        triggers.set(Triggers::PARTNER, looks_for != 0);
        triggers.set(Triggers::SPONTANEOUS, is_spontaneous);
        triggers.set(Triggers::AGE, material.lifetime.is_some());
        triggers.set(Triggers::REACTION, !self.reactions[id.index()].is_empty());
    }

    /// The bit of a partner set, if there is a set. It is 0 if none of the set's members has appeared. A set that is
    /// new is given the next bit, which is added to its members' `member_of`.
    fn bit_of(&mut self, set: Option<&MaterialSet>, set_bits: &mut SetBits) -> Option<u64> {
        let set = set?;
        if let Some(&bit) = set_bits.by_set.get(&set.identity()) {
            return Some(bit);
        }
        let mut bit = 0;
        for member in set.iter() {
            if self.has_appeared[member.index()] {
                bit = set_bits.next_bit;
                self.member_of[member] |= bit;
            }
        }
        if bit != 0 {
            set_bits.next_bit = bit.rotate_left(1);
        }
        set_bits.by_set.insert(set.identity(), bit);
        Some(bit)
    }
}
