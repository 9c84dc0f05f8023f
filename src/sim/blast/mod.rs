//! Blasts: they break what is weak enough, heat what they reach, and throw what is loose.
//!
//! A *blast* is what one reaction, script or click sets off. Its *burst* acts at once, within its radius. The blasts
//! of reactions that are close in place and time are also added up as a *detonation*, which has a radius of its own. A
//! detonation that is much larger than any of its blasts is a *heap*. A large blast, or a detonation that has ended,
//! sends out a *shock*, which travels for many ticks.
//!
//! ```text
//! reaction ─┬─▶ burst
//!           └─▶ detonation ─┐            ┌─▶ fireball: a heap's hot gas is spread into a ball
//! script ───┬───────────────┴─▶ shock ───┼─▶ rays: they break what is fragile, far off
//!           └─▶ burst                    └─▶ crater: loose ground is thrown out of a bowl
//! ```

mod burst;
mod crater;
mod detonation;
mod effects;
mod fireball;
mod rays;
mod shock;

use self::burst::Throwing;
pub use self::detonation::Blast;
use crate::{
    limits,
    registry::Sound,
    world::{
        AirBlast, Cue, Mask, Noise, Pos, World,
        bodies::BodyBlast,
        shapes::{self, Rect},
    },
};

/// A blast's radius is this many times that of its *core*, within which no other blast of the same tick bursts.
const RADII_OF_CORE: f64 = 3.0;

/// Once the heaps that have ended in a tick have so much area, as the sum of their radii squared, the rest wait for the
/// next. A world full of explosive then goes off over a dozen ticks, and none of them is slow.
const HEAP_AREA_PER_TICK: f32 = 128.0 * 128.0;
/// With more blasts than this in a tick, it pays to find first which cells they could change.
const MANY_BLASTS: usize = 2_000;

/// The radius of the blast that is heard at its family's own pitch, in cells.
const ORDINARY_RADIUS: f32 = 10.0;
/// No blast is quieter than one of this radius, so that each is heard.
const FAINTEST_RADIUS: f32 = 3.0;

/// Sets off a tick's blasts, and moves every shock on. `spare` is a buffer, whose contents do not matter.
pub fn step(world: &mut World, blasts: Vec<Blast>, spare: &mut Mask) {
    detonation::gather(&mut world.layers.blasts.detonations, &blasts);
    burst_all(world, blasts, spare);

    let mut ended_area = 0.0;
    for detonation in std::mem::take(&mut world.layers.blasts.detonations) {
        let radius = detonation.radius();
        if !detonation.has_ended() || (detonation.is_heap() && ended_area >= HEAP_AREA_PER_TICK) {
            if detonation.is_heap() {
                world.cue(Cue::Detonation { at: detonation.centre(), radius });
            }
            world.layers.blasts.detonations.push(detonation);
            continue;
        }
        let centre = detonation.centre();
        if detonation.is_heap() {
            ended_area += radius * radius;
            fireball::spread_gas(world, centre, radius, spare);
            announce(world, centre, radius);
        }
        shock::launch(world, centre, radius, detonation.is_heap());
    }
    shock::step(world, spare);
}

/// Sets off one blast at once. `radius` is in cells.
pub fn explode(world: &mut World, centre: Pos, radius: f32) {
    world.cue(Cue::Blast { at: centre, radius });
    announce(world, centre, radius);
    burst::burst(world, centre, radius, Throwing::Outward);
    shock::launch(world, centre, radius, false);
}

/// Bursts a tick's blasts, largest first. One in the core of another is left out, so a heap of explosive costs time in
/// step with its area.
fn burst_all(world: &mut World, mut blasts: Vec<Blast>, cores: &mut Mask) {
    let heaps = detonation::heaps(&world.layers.blasts.detonations);
    cores.clear();
    let unspent = (blasts.len() > MANY_BLASTS).then(|| find_unspent(world, &blasts));
    blasts.sort_by(|a, b| b.radius.total_cmp(&a.radius));
    for Blast { centre, radius } in blasts {
        if cores.contains(centre) {
            continue;
        }
        for pos in shapes::stroke(centre, centre, f64::from(radius) / RADII_OF_CORE, world.bounds()) {
            cores.add(pos);
        }
        announce(world, centre, radius);
        if heaps.iter().any(|heap| rays::length(centre - heap.centre) <= heap.radius) {
            if unspent.as_ref().is_none_or(|unspent| unspent.has_any_in(square_around(centre, radius))) {
                burst::burst(world, centre, radius, Throwing::LeftToShock);
            }
        } else {
            world.cue(Cue::Blast { at: centre, radius });
            burst::burst(world, centre, radius, Throwing::Outward);
        }
    }
}

/// The cells that a burst of this radius could reach.
fn square_around(centre: Pos, radius: f32) -> Rect {
    Rect::between(centre, centre).grown(radius as i32)
}

/// Finds the cells near some `blasts` that a burst could heat or break. In the midst of a heap that has gone off all at
/// once there are none.
fn find_unspent(world: &World, blasts: &[Blast]) -> Mask {
    let mut is_near = vec![false; world.chunks().count()];
    for blast in blasts {
        for chunk in world.chunks().chunks_in(square_around(blast.centre, blast.radius)) {
            is_near[chunk] = true;
        }
    }
    let mut unspent = world.mask();
    for chunk in (0..is_near.len()).filter(|&chunk| is_near[chunk]) {
        for pos in world.chunks().area_of(chunk).cells().filter(|&pos| !effects::is_spent(world, pos)) {
            unspent.add(pos);
        }
    }
    unspent
}

/// Leaves word of a blast for the ear, for the air of smoke zones, and for bodies. Those feel it in the next tick, so
/// that it also throws the pieces that it has broken off.
fn announce(world: &mut World, centre: Pos, radius: f32) {
    let count = (radius / FAINTEST_RADIUS).powi(2).max(1.0);
    world.make_noise(Noise::sized(centre, Sound::Blast, count, radius / ORDINARY_RADIUS));
    let has_bodies = world.settings().has_collapse || !world.layers.bodies.list.is_empty();
    if has_bodies && world.bounds().grown(limits::SHOCK_REACH).contains(centre) {
        world.layers.bodies.blasts.push(BodyBlast { centre, radius });
    }
    if world.layers.zones.smoke_zones().next().is_some() {
        world.layers.zones.blasts.push(AirBlast { centre, radius });
    }
}

#[cfg(test)]
mod tests {
    use crate::{
        Game, Options,
        world::{Detonation, Pos},
    };

    #[test]
    fn large_heaps_that_end_together_go_off_in_turn_and_none_is_lost() {
        let mut game = Game::new(Options::default().threads(1)).unwrap();
        game.eval("world.new { width = 2000, height = 300 }").unwrap();
        // Each has a radius of about 100, so two have more area than a tick allows.
        let heap = |x: i32| Detonation {
            count: 4200,
            middle: [x as f32, 150.0],
            total_radius: 4200.0 * 14.0,
            largest_radius: 14.0,
            sites: vec![Pos::new(x, 150)],
            age: 0,
            quiet_ticks: 0,
        };
        game.edit(|world, _| world.layers.blasts.detonations.extend([200, 600, 1000, 1400, 1800].map(heap)));
        for gone_off in [2, 4, 5] {
            game.tick();
            let blasts = &game.world().layers.blasts;
            assert_eq!([blasts.shocks.len(), blasts.detonations.len()], [gone_off, 5 - gone_off]);
        }
    }
}
