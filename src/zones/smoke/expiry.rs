//! Turns dissolved smoke into its `lifetime.into`.
//!
//! Dissolved smoke has no age, so the same fraction of it *expires* in every tick, which gives it the right mean
//! lifetime. A smoke that leaves nothing just fades in the solver. Any other is taken out here, a cell at a time.

use crate::{
    fluid::smoke::SMOKE_KINDS,
    limits,
    registry::{EMPTY, Lifetime, Outcome, ROOM_TEMPERATURE},
    world::{PendingMatter, Purpose, SmokeZone, World, shapes::Rect},
};

/// The key of the random stream for expiry, which keeps it apart from the zone's other streams.
const EXPIRY_STREAM: u64 = 2;

/// Returns whether a lifetime can end in anything but air.
pub fn leaves_something(lifetime: &Lifetime) -> bool {
    lifetime.into.materials().any(|material| material != EMPTY)
}

/// Makes pending matter of what the smoke that expires in this tick becomes. It is as warm as the air that it was in.
pub fn expire_smoke(world: &mut World, smoke_zone: &mut SmokeZone, area: Rect) {
    let registry = world.registry().clone();
    for slot in 0..SMOKE_KINDS {
        let Some(smoke) = smoke_zone.smokes[slot] else { continue };
        let Some(lifetime) = &registry[smoke].lifetime else { continue };
        if !leaves_something(lifetime) {
            continue;
        }
        let mut rng = world.rng(Purpose::Zones).fork(EXPIRY_STREAM).at(area.corner()).fork(slot as u64);
        let rate = lifetime.span.mean_ticks().recip();
        for portion in smoke_zone.air.take_portions(slot, rate, rng.unit()) {
            // Dissolved smoke has no state, so a `$field` names nothing.
            let Outcome::Material(material) = lifetime.into.pick(rng.unit()) else { continue };
            if material == EMPTY {
                continue;
            }
            let pos = area.corner() + portion.pixel;
            let mut contents = world.fresh(pos, material);
            contents.temperature =
                (ROOM_TEMPERATURE + portion.heat).clamp(limits::COLDEST as f32, limits::HOTTEST as f32);
            world.layers.zones.pending.push(PendingMatter::new(pos, contents, portion.amount));
        }
    }
}
