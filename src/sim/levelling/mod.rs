//! Pressure in liquids, which no local rule can give: connected liquid finds its level, a wall of it collapses from the
//! foot, and a hole in a tank throws a jet.
//!
//! # Terms
//!
//! - A *region* is the cells of one liquid that are joined by their sides and are not falling. So a stream does not
//!   join the pools at its two ends.
//! - A *top* is a cell of a region with none of its material above it.
//! - An *opening* is an empty cell that a region could press into: one above a top, or one beside the region.
//! - *Depth* is measured the way that the liquid falls. The *head* of an opening is its depth below the highest top.
//!
//! # How it works
//!
//! Real pressure would push every cell along a little. But all cells of a liquid are alike, so it comes to the same if
//! those in between stay put, and a cell from the highest place moves straight to the lowest opening:
//!
//! ```text
//!      before                          after
//!   # T T # . . #                   # . . # . . #      #: wall
//!   # w w # . . #                   # w w # . . #      w: water
//!   # w w # o o #        ─▶         # w w # w w #      T: the highest tops
//!   # w w # w w #                   # w w # w w #      o: the lowest openings
//!   # w w w w w #                   # w w w w w #
//!   # # # # # # #                   # # # # # # #
//! ```
//!
//! A *round* comes every few ticks, and has three steps:
//!
//! 1. `region` traces each region that has an awake cell, and lists its tops and openings.
//! 2. `pairing` pairs its highest cells with its lowest openings, for as long as those are strictly lower.
//! 3. The moves of all regions are sorted and then made. Where two want one cell, the first wins.
//!
//! In a world with `pressure`, `pressing` takes the place of the second step.
//!
//! Nothing moves until every region has been traced, so the order in which they are found does not matter. Every move
//! loses height, so levelling comes to an end, and the liquid sleeps.

mod gases;
mod holding;
mod lanes;
mod necks;
mod pairing;
mod pressing;
mod region;

pub use self::holding::can_be_held;
use self::{
    pairing::{Launch, Move, TICKS_PER_ROUND},
    pressing::PressurePlans,
    region::{Region, Surface},
};
use crate::{
    registry::{EMPTY, Traits},
    simd::{vectorised, with_simd},
    workers::Workers,
    world::{CellFlags, Mask, Purpose, Rng, Stage, World, cells_of, pressure::SMALLEST_PRESSED_POOL},
};

/// Memory that levelling keeps between ticks, only to save allocating it.
#[derive(Default)]
pub struct LevellingBuffers {
    /// The surface of the region that was traced last.
    surface: Surface,
    /// The moves of all regions. It is empty between rounds.
    moves: Vec<Move>,
    pressure_plans: PressurePlans,
    /// A cell of each region that has found a gas through what lies on it. Nothing wakes it when that gas changes.
    covered: Mask,
    /// Whether the world had an enclosed cavity in the last round.
    had_cavities: bool,
}

/// Runs a round, if one is due in this tick. The two masks are buffers, whose contents do not matter.
pub fn step(
    world: &mut World,
    awake: &mut Mask,
    spare_mask: &mut Mask,
    buffers: &mut LevellingBuffers,
    workers: Workers,
) {
    // No round comes in a world's first tick, when what was drawn in mid-air has yet to start falling.
    if world.tick() % TICKS_PER_ROUND != TICKS_PER_ROUND - 1 {
        return;
    }
    holding::clear_mouths(world);
    world.activity.take(Stage::Levelling, awake);
    if world.settings().has_pressure {
        wake_covered(world, awake, buffers);
    }
    if !world.has_any(Traits::LEVELS) || world.down() == 0 {
        holding::let_all_go(world);
        return;
    }
    let rng = world.rng(Purpose::Levelling);
    plan_moves(world, awake, spare_mask, buffers, rng, workers);
    // The awake cells have served their turn, so their mask is free.
    holding::make_way(world, &mut buffers.pressure_plans, &buffers.moves, awake);
    make_moves(world, &mut buffers.moves, awake, rng);
    holding::carry_out(world, &mut buffers.pressure_plans, spare_mask);
}

/// Adds the covered regions to those that are `awake`, if there is any cavity that could make a difference to them.
fn wake_covered(world: &World, awake: &mut Mask, buffers: &mut LevellingBuffers) {
    let has_cavities = world.layers.pressure.has_enclosed();
    if buffers.covered.layout() != world.chunks() {
        buffers.covered = world.mask();
    }
    if std::mem::replace(&mut buffers.had_cavities, has_cavities) || has_cavities {
        awake.add_all(&buffers.covered);
        buffers.covered.clear();
    }
}

/// Traces each region that has an `awake` cell, once, and adds its moves to the buffers. A region that is out of level
/// is kept awake.
fn plan_moves(
    world: &mut World,
    awake: &Mask,
    traced: &mut Mask,
    buffers: &mut LevellingBuffers,
    rng: Rng,
    workers: Workers,
) {
    let starts_by_chunk = workers.map(
        awake.live_chunks_by_column().into_iter(),
        |chunk| with_simd!(simd => region::find_starting_cells(simd, world, awake, chunk)),
    );

    traced.clear();
    for (start, word) in starts_by_chunk.into_iter().flatten() {
        // Each trace may cover more cells of this word.
        while let Some(pos) = cells_of(start, word & !traced.word(start)).next() {
            let region = Region::at(world, pos);
            vectorised(
                #[inline(always)]
                || region.trace(pos, traced, &mut buffers.surface),
            );
            let LevellingBuffers { surface, moves, pressure_plans, covered, .. } = buffers;
            let mut is_out_of_level = if surface.is_near_solids && surface.cell_count >= SMALLEST_PRESSED_POOL {
                let finding = pressing::plan(&region, surface, rng, moves, pressure_plans);
                if finding.has_looked_far {
                    covered.add(pos);
                }
                finding.is_out_of_level
            } else {
                pairing::plan_in_air(&region, surface, rng, moves)
            };
            is_out_of_level |= pairing::plan_under_cover(&region, surface, rng, moves);
            if is_out_of_level {
                world.activity.next(Stage::Levelling).add(pos);
            }
        }
    }
}

/// Makes the moves, those to the lowest places first, and empties the list. No cell takes part in two.
fn make_moves(world: &mut World, moves: &mut Vec<Move>, moved: &mut Mask, rng: Rng) {
    // The order in which regions were found depends on what was awake, so it must not matter.
    let down = world.down();
    moves.sort_by_cached_key(|planned| {
        let height = -planned.to.y * down;
        let tie_break = rng.at(planned.from).peek();
        (height, tie_break, planned.to.x)
    });

    moved.clear();
    for Move { from, to, displaces, launch } in moves.drain(..) {
        if world.id(to) != displaces || moved.contains(from) || moved.contains(to) {
            continue;
        }
        world.swap(from, to);
        moved.add(from);
        moved.add(to);
        let below = world.cell(to + [0, down]);
        let is_in_mid_air = below.material == EMPTY || below.has(CellFlags::FLYING);
        match launch {
            Launch::IfInAir(speed) if speed != 0.0 && is_in_mid_air => world.set_velocity(to, [speed, 0.0]),
            Launch::IfInAir(_) => {}
            Launch::Jet(velocity) => world.set_velocity(to, velocity),
        }
    }
}
