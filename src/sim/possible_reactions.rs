//! The reactions that can happen among the materials that a world has held, and a quick test for them.
//!
//! A world holds a few dozen materials however many are loaded, so the rest cost it nothing. Leaving
//! them out changes no outcome: a reaction with no partner beside it rolls no dice.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::{
    registry::{EDGE, MaterialId, MaterialSet, PerMaterial, Registry},
    world::World,
};

#[derive(Default)]
pub struct PossibleReactions {
    registry: Option<Arc<Registry>>,
    has_met: Vec<bool>,
    reactions: Vec<Vec<u32>>,
    /// Each distinct `b` match has one of 64 bits, perhaps shared: those that a material is in, and
    /// those that its reactions look for.
    pub is: PerMaterial<u64>,
    pub wants: PerMaterial<u64>,
    pub needs: PerMaterial<Needs>,
}

bitflags::bitflags! {
    /// What a cell needs in order to change in place.
    #[derive(Clone, Copy, Default)]
    pub struct Needs: u8 {
        /// It has a reaction that needs a neighbour.
        const PARTNER = 1;
        /// It emits, blows, or reacts with no partner.
        const NOBODY = 1 << 1;
        /// It has a lifetime.
        const TIME = 1 << 2;
        /// Its temperature is one at which something happens. This is set for a cell, and not for a material.
        const HEAT = 1 << 3;
    }
}

impl PossibleReactions {
    /// Numbers in the registry, in the order that they are tried.
    #[inline(always)]
    pub fn reactions_of(&self, material: MaterialId) -> &[u32] {
        &self.reactions[material.index()]
    }

    pub fn update(&mut self, world: &World) {
        let census = world.census();
        if self.registry.as_ref().is_none_or(|known| !Arc::ptr_eq(known, &world.registry())) {
            self.registry = Some(world.registry().clone());
            (self.has_met, self.reactions) = (vec![false; census.len()], vec![Vec::new(); census.len()]);
            self.has_met[EDGE.index()] = true;
        }
        if census.iter().zip(&self.has_met).fold(false, |any, (&count, &has_met)| any | (count > 0) & !has_met) {
            self.has_met.iter_mut().zip(census).for_each(|(has_met, &count)| *has_met |= count > 0);
            self.rebuild(&world.registry());
        }
    }

    fn rebuild(&mut self, registry: &Registry) {
        let Self { has_met, reactions, is, wants, needs, .. } = self;
        let met = || (0..has_met.len()).filter(|&id| has_met[id]).map(MaterialId::from_index);
        met().for_each(|id| (is[id], wants[id]) = (0, 0));
        let (mut bits, mut next) = (FxHashMap::default(), 1u64);
        // 0 if none of its members has been met.
        let mut bit_of = |set: &MaterialSet| {
            *bits.entry(set.identity()).or_insert_with(|| {
                let members = set.iter().filter(|&id| has_met[id.index()]).inspect(|&id| is[id] |= next).count();
                let bit = if members == 0 { 0 } else { next };
                next = next.rotate_left(u32::from(members > 0));
                bit
            })
        };
        for id in met() {
            let (material, possible) = (&registry[id], &mut reactions[id.index()]);
            let mut needs_nobody = material.emit.is_some() || material.blows.is_some();
            possible.clear();
            for &number in &material.reactions {
                let reaction = &registry.reactions[number as usize];
                let [b, c] = [&reaction.b, &reaction.c].map(|set| set.as_ref().map(&mut bit_of));
                if b == Some(0) || c == Some(0) {
                    continue;
                }
                possible.push(number);
                // One that waits for a temperature is let through by that instead.
                if !reaction.conditions.min_temp.is_finite() && !reaction.conditions.max_temp.is_finite() {
                    wants[id] |= b.unwrap_or(0);
                    needs_nobody |= b.is_none();
                }
            }
            needs[id].set(Needs::PARTNER, wants[id] != 0);
            needs[id].set(Needs::NOBODY, needs_nobody);
            needs[id].set(Needs::TIME, material.lifetime.is_some());
        }
    }
}
