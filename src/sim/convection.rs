//! Convection: hot liquid rises through cold liquid of the same material, and cold sinks through hot.
//!
//! A *parcel* is one cell of liquid with its heat. A *round* comes every few ticks, and in it some parcels trade places
//! with others. Plain cells of one liquid are alike but for their heat, so only their temperatures are exchanged, which
//! leaves motion and levelling asleep. Cells with a tint or named state are exchanged whole.
//!
//! Two kinds of *pair* of neighbours set a parcel off. Either its hot or its cold parcel goes, by the toss of a coin.
//!
//! ```text
//!   hot under cold: it goes straight up,     hot beside cold: it goes along its row for a random
//!   for a random distance                    distance, and then up into colder liquid
//!
//!        c          H                        H H H c c          H H H H c
//!        c    ─▶    c                        H c c c c    ─▶    c c c c c
//!        H          c
//! ```
//!
//! The second kind makes warm liquid spread into a level layer. Every exchange lifts heat, so convection comes to an
//! end, and liquid that lies in layers sleeps. Exchanges are planned in parallel and made from one thread.

use super::{heat::LEAST_FLUX, planning};
use crate::{
    bits,
    registry::{MaterialId, Traits},
    simd::{self, *},
    workers::Workers,
    world::{CHUNK, CellFlags, CellRow, Mask, Pos, Purpose, Rng, Stage, World},
};

/// A round comes once in this many ticks.
const TICKS_PER_ROUND: u64 = 3;
/// A smaller difference than this, in °C, moves no liquid.
const LEAST_DIFFERENCE: f32 = 0.25;
/// At this difference, in °C, a pair in a liquid with no viscosity sets a parcel off in every round. Below it, the
/// chance is in proportion.
const FULL_DIFFERENCE: f32 = 8.0;
/// The farthest that a parcel rises or sinks in a round, in cells.
const LONGEST_RISE: u64 = 8;
/// The farthest that a parcel looks along its row, in cells.
const LONGEST_SPREAD: u64 = 24;

/// Two parcels that are to trade places. The lower is the hotter.
struct Exchange {
    lower: Pos,
    upper: Pos,
}

/// Two neighbouring cells of one liquid, of which `hot` is under or beside `cold`.
#[derive(Clone, Copy)]
struct Pair {
    hot: Pos,
    cold: Pos,
}

/// Runs a round, if one is due in this tick. The two masks are buffers, whose contents do not matter.
pub fn step(world: &mut World, awake: &mut Mask, changed: &mut Mask, workers: Workers) {
    if !world.tick().is_multiple_of(TICKS_PER_ROUND) {
        return;
    }
    if world.down() == 0 || !world.has_any(Traits::LEVELS) {
        world.activity.dismiss(Stage::Convection);
        return;
    }
    world.activity.take(Stage::Convection, awake);
    let rng = world.rng(Purpose::Convection);
    let exchanges = planning::make_plans(
        world,
        Stage::Convection,
        awake,
        workers,
        #[inline(always)]
        |world, start, word, exchanges| with_simd!(simd => plan_word(simd, world, start, word, rng, exchanges)),
    );

    changed.clear();
    for exchange in exchanges.iter().flatten() {
        apply(world, exchange, changed);
    }
    world.activity.next(Stage::Heat).add_grown(changed);
    world.activity.next(Stage::Convection).add_grown(changed);
    if !world.layers.zones.list.is_empty() {
        world.activity.next(Stage::Zones).add_all(changed);
    }
}

/// Plans the exchanges that the `awake` cells of a word set off, and returns those cells that could set one off. Each
/// cell answers for two pairs: with the cell above it, and with the cell to its right.
#[inline(always)]
fn plan_word<S: Simd>(simd: S, world: &World, start: Pos, awake: u64, rng: Rng, exchanges: &mut Vec<Exchange>) -> u64 {
    let grid = world.grid();
    let cells = grid.word(start);
    let traits = world.registry().tables.traits.bytes();
    let liquid = awake
        & CellRow::test_word(
            simd,
            cells,
            #[inline(always)]
            |row| simd::having(row.materials.look_up([traits])[0], Traits::LEVELS.bits()),
        );
    if liquid == 0 {
        return 0;
    }

    let up = [0, -world.down()];
    let own = grid.temperatures_of_word(start);
    let above = grid.temperatures_of_word(start + up);
    let right = grid.temperatures_of_word(start + [1, 0]);
    let mut under_colder = 0;
    let mut beside_other = 0;
    for x in (0..CHUNK).step_by(f32x8::<S>::LEN) {
        let eight = f32x8::from_slice(simd, &own[x..][..8]);
        under_colder |= (eight - f32x8::from_slice(simd, &above[x..][..8])).simd_gt(LEAST_DIFFERENCE).to_bitmask() << x;
        let difference = eight - f32x8::from_slice(simd, &right[x..][..8]);
        beside_other |= difference.abs().simd_gt(LEAST_DIFFERENCE).to_bitmask() << x;
    }
    let (cells_above, cells_to_right) = (grid.word(start + up), grid.word(start + [1, 0]));
    let upright = bits::filter(liquid & under_colder, |x| cells[x].material == cells_above[x].material);
    let level = bits::filter(liquid & beside_other, |x| cells[x].material == cells_to_right[x].material);

    let mut could_act = 0;
    for x in bits::ones(upright | level) {
        let at = start + [x as i32, 0];
        let material = cells[x].material;
        let pair = if upright >> x & 1 == 1 {
            Pair { hot: at, cold: at + up }
        } else {
            // A level pair may find nowhere to go. Conduction must then even it out, or it would never sleep.
            let [conductance, _] = world.registry().tables.thermals[material];
            if (own[x] - right[x]).abs() * conductance < LEAST_FLUX {
                continue;
            }
            let beside = at + [1, 0];
            if own[x] > right[x] { Pair { hot: at, cold: beside } } else { Pair { hot: beside, cold: at } }
        };
        if is_parcel(world, pair.hot, material) && is_parcel(world, pair.cold, material) {
            could_act |= 1 << x;
            exchanges.extend(plan_pair(world, pair, material, rng.at(at)));
        }
    }
    could_act
}

/// Whether the cell at `at` is of `liquid`, and free to go. What is burning, boiling or freezing stays where it is, so
/// that bubbles grow and crusts form, and a proxy cell is for its owner to move.
#[inline(always)]
fn is_parcel(world: &World, at: Pos, liquid: MaterialId) -> bool {
    let cell = world.cell(at);
    cell.material == liquid && !cell.has(CellFlags::BURNING | CellFlags::LATENT) && !cell.is_proxy()
}

/// The exchange that `pair` sets off in this round, if any.
#[inline]
fn plan_pair(world: &World, pair: Pair, liquid: MaterialId, mut rng: Rng) -> Option<Exchange> {
    let difference = world.temperature(pair.hot) - world.temperature(pair.cold);
    let fluidity = 1.0 - world.registry()[liquid].numbers.viscosity;
    if rng.unit() >= (difference / FULL_DIFFERENCE).min(1.0) * fluidity * fluidity {
        return None;
    }
    let is_hot = rng.chance(0.5);
    let from = if is_hot { pair.hot } else { pair.cold };
    let toward = if is_hot { pair.cold - from } else { pair.hot - from };
    let parcel = Parcel { world, liquid, from, sign: if is_hot { 1 } else { -1 } };
    let to = if pair.hot.x == pair.cold.x {
        parcel.rise(1 + rng.below(LONGEST_RISE))
    } else {
        parcel.spread(toward, 1 + rng.below(LONGEST_SPREAD))
    }?;
    Some(if is_hot { Exchange { lower: from, upper: to } } else { Exchange { lower: to, upper: from } })
}

/// A parcel that looks for a place to go. Its methods speak of a hot one; for a cold one, all is upside down.
struct Parcel<'a> {
    world: &'a World,
    liquid: MaterialId,
    from: Pos,
    /// This is 1 for a hot parcel and −1 for a cold one, so that one formula serves both.
    sign: i32,
}

impl Parcel<'_> {
    /// The step that takes it up.
    fn up(&self) -> [i32; 2] {
        [0, -self.world.down() * self.sign]
    }

    /// Whether the cell at `at` is a colder parcel of the same liquid.
    fn can_displace(&self, at: Pos) -> bool {
        let difference = self.world.temperature(self.from) - self.world.temperature(at);
        difference * self.sign as f32 > LEAST_DIFFERENCE && is_parcel(self.world, at, self.liquid)
    }

    /// Where it gets to by rising through colder liquid, for up to `distance` cells.
    fn rise(&self, distance: u64) -> Option<Pos> {
        let mut to = self.from;
        for _ in 0..distance {
            if !self.can_displace(to + self.up()) {
                break;
            }
            to = to + self.up();
        }
        (to != self.from).then_some(to)
    }

    /// The colder cell in the row above that it gets to, going by `step` through colder liquid. It goes for `distance`
    /// cells if it can, and farther if it has found no such cell by then.
    fn spread(&self, step: [i32; 2], distance: u64) -> Option<Pos> {
        let mut at = self.from;
        let mut found = None;
        for gone in 0..LONGEST_SPREAD {
            at = at + step;
            if !self.can_displace(at) || (gone >= distance && found.is_some()) {
                break;
            }
            if self.can_displace(at + self.up()) {
                found = Some(at + self.up());
            }
        }
        found
    }
}

/// Makes an exchange, unless earlier ones have left it with no heat to lift, and adds its cells to `changed`.
fn apply(world: &mut World, exchange: &Exchange, changed: &mut Mask) {
    let Exchange { lower, upper } = *exchange;
    if world.temperature(lower) <= world.temperature(upper) {
        return;
    }
    if is_marked(world, lower) || is_marked(world, upper) {
        world.swap(lower, upper);
        return;
    }
    world.swap_temperatures(lower, upper);
    for at in [lower, upper] {
        changed.add(at);
        if !world.registry().tables.is_calm(world.id(at), world.temperature(at)) {
            world.activity.next(Stage::Rules).add(at);
            world.activity.next(Stage::Chemistry).add(at);
        }
    }
}

/// Whether the cell at `at` has a tint or named state, which tell it from the rest of its liquid.
fn is_marked(world: &World, at: Pos) -> bool {
    world.extra(at).is_some_and(|extra| extra.tint.is_some() || !extra.state.is_empty())
}
