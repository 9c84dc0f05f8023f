//! The deciding half of chemistry. It only reads the world, and runs on many threads at once.
//!
//! It takes a word of 64 cells at a time. [`screening`] first finds the candidates for each kind of change, and only those
//! get the full tests that make plans.

use super::{
    fan,
    fire::{self, FireAction},
    phase,
    plan::{Action, Plan},
    possible_reactions::PossibleReactions,
    reaction, screening, stain,
    thresholds::RowGauge,
};
use crate::{
    bits,
    registry::EMPTY,
    simd::Simd,
    world::{CHUNK, Cell, CellFlags, Pos, Purpose, Rng, SIDES, World, columns},
};

/// A cell that only pressure could take past a threshold is looked at once in this many ticks.
const TICKS_BETWEEN_PRESSURES: u64 = 32;

/// What every thread needs in order to make one tick's plans.
pub struct Planner<'a> {
    possible: &'a PossibleReactions,
    reaction_rng: Rng,
    emit_rng: Rng,
    fire_rng: Rng,
    stain_rng: Rng,
}

/// The cells of one word, and the list that their plans go to. A cell is named by its bit, `x`.
struct Word<'a> {
    /// The place of bit 0.
    start: Pos,
    cells: &'a [Cell; CHUNK],
    plans: &'a mut Vec<Plan>,
}

impl Word<'_> {
    /// The place of a cell in the world.
    #[inline(always)]
    fn pos(&self, x: usize) -> Pos {
        self.start + [x as i32, 0]
    }

    /// Plans an action for a cell.
    #[inline(always)]
    fn plan(&mut self, x: usize, action: Action) {
        self.plans.push(Plan { at: self.pos(x), material: self.cells[x].material, action });
    }
}

impl<'a> Planner<'a> {
    /// Makes the planner for the tick that `world` is in.
    pub fn new(world: &World, possible: &'a PossibleReactions) -> Self {
        Self {
            possible,
            reaction_rng: world.rng(Purpose::Reaction),
            emit_rng: world.rng(Purpose::Emit),
            fire_rng: world.rng(Purpose::Fire),
            stain_rng: world.rng(Purpose::Stain),
        }
    }

    /// Adds the plans of the `awake` cells in the word that begins at `start`, and returns the cells to keep awake.
    #[inline(always)]
    pub fn plan_word<S: Simd>(&self, simd: S, world: &World, start: Pos, awake: u64, plans: &mut Vec<Plan>) -> u64 {
        let candidates = screening::screen(simd, world, self.possible, start, awake);
        let screening::Candidates { spontaneous, aging, busy, .. } = candidates;
        if candidates.seeking | spontaneous | candidates.old | busy | candidates.restless == 0 {
            return aging;
        }
        let mut word = Word { start, cells: world.grid().word(start), plans };
        for x in bits::ones(busy) {
            columns::prefetch_extra(world, word.pos(x));
        }
        let temperatures = world.grid().temperatures_of_word(start);
        let calm_ranges = world.registry().tables.calm(world.settings().has_pressure);
        let is_heated = |x: usize| !calm_ranges.contains(word.cells[x].material, temperatures[x]);
        let mut heated = busy | bits::filter(candidates.restless & !busy, is_heated);
        let mut sensitive = 0;
        if world.settings().has_pressure && heated != 0 {
            sensitive = plan_sensitive(world, &mut word, &mut heated);
        }
        let partnered = self.find_partnered(world, &word, candidates.seeking);
        let expiring = find_expiring(world, &word, candidates.old);
        let heated_reactants = heated & candidates.reactive;

        // A cell with a lifetime stays awake to see it end.
        let mut still_awake = aging | sensitive;
        for x in bits::ones(partnered | spontaneous | heated_reactants) {
            let search = reaction::search(world, word.pos(x), self.possible, self.reaction_rng, |_| true);
            if let Some(found) = search.found {
                word.plan(x, Action::React(found));
            }
            still_awake |= u64::from(search.could_react) << x;
        }

        let mut burning = 0;
        let mut gauge = RowGauge::default();
        for x in bits::ones(heated) {
            let material = &world.registry()[word.cells[x].material];
            if let Some(action) = phase::decide(world, word.pos(x), material, &mut gauge) {
                word.plan(x, action);
                still_awake |= 1 << x;
            }
            if let Some(burn) = &material.burn
                && let Some(fire_action) = fire::decide(world, word.pos(x), burn, self.fire_rng)
            {
                burning |= 1 << x;
                if fire_action != FireAction::BurnOn {
                    word.plan(x, Action::Burn(fire_action));
                }
            }
        }

        // The clock of a burning cell times its burn, and not its lifetime.
        for x in bits::ones(expiring & !burning) {
            word.plan(x, Action::Expire);
        }
        for x in bits::ones(spontaneous) {
            let could_act = self.plan_emitter_or_fan(world, &mut word, x) | self.plan_stains(world, &mut word, x);
            still_awake |= u64::from(could_act) << x;
        }
        still_awake | burning
    }

    /// Those of `cells` that may have a partner for some reaction on one of their four sides.
    #[inline(always)]
    fn find_partnered(&self, world: &World, word: &Word, cells: u64) -> u64 {
        let grid = world.grid();
        let above = grid.word(word.start + [0, -1]);
        let below = grid.word(word.start + [0, 1]);
        // This has one more cell at each end, so the neighbours of cell `x` are at `x` and `x + 2`.
        let row = &grid.cells()[grid.index(word.start) - 1..][..CHUNK + 2];
        let sets_of = |cell: Cell| self.possible.member_of[cell.material];
        bits::filter(
            cells,
            #[inline(always)]
            |x| {
                let sets_nearby = sets_of(row[x]) | sets_of(row[x + 2]) | sets_of(above[x]) | sets_of(below[x]);
                self.possible.looks_for[word.cells[x].material] & sets_nearby != 0
            },
        )
    }

    /// Plans which neighbours one cell stains. Returns whether it could stain any, whatever its random draws said.
    fn plan_stains(&self, world: &World, word: &mut Word, x: usize) -> bool {
        let at = word.pos(x);
        let chance = world.material(at).stains;
        if chance == 0.0 {
            return false;
        }
        let mut rng = self.stain_rng.at(at);
        let mut could_stain = false;
        for side in SIDES {
            if stain::goal(world, at, at + side).is_some() {
                could_stain = true;
                if rng.chance(chance) {
                    word.plan(x, Action::Stain { side });
                }
            }
        }
        could_stain
    }

    /// Plans what one cell emits and blows. Returns whether it could do either, whatever its random draws said.
    fn plan_emitter_or_fan(&self, world: &World, word: &mut Word, x: usize) -> bool {
        let at = word.pos(x);
        let material = world.material(at);
        let mut could_act = false;
        if let Some(emit) = &material.emit {
            let mut rng = self.emit_rng.at(at);
            for side in SIDES {
                if world.id(at + side) != EMPTY {
                    continue;
                }
                could_act = true;
                if rng.chance(emit.chance) {
                    word.plan(x, Action::Emit { side });
                }
            }
        }
        if fan::can_blow(world, at, material) {
            word.plan(x, Action::Blow);
            could_act = true;
        }
        could_act
    }
}

/// Returns the `heated` cells that some pressure could take past a threshold. They must stay awake, since a pressure
/// can change while nothing near them does. Those that are calm at one atmosphere are taken out of `heated`, and have
/// their change planned here.
#[inline(always)]
fn plan_sensitive(world: &World, word: &mut Word, heated: &mut u64) -> u64 {
    let tables = &world.registry().tables;
    let temperatures = world.grid().temperatures_of_word(word.start);
    let mut sensitive = 0;
    let mut calm = 0;
    for x in bits::ones(*heated) {
        let cell = word.cells[x];
        let [cold, hot] = tables.pressure_proof_ranges[cell.material];
        let is_sensitive = !((cold < temperatures[x]) & (temperatures[x] < hot));
        let is_busy = cell.has(CellFlags::BURNING | CellFlags::LATENT);
        sensitive |= u64::from(is_sensitive) << x;
        calm |= u64::from(is_sensitive & !is_busy & tables.is_calm(cell.material, temperatures[x])) << x;
    }
    *heated &= !calm;
    let is_turn_of_row = (world.tick() + word.start.y as u64).is_multiple_of(TICKS_BETWEEN_PRESSURES);
    if is_turn_of_row && world.layers.pressure.has_enclosed() {
        let mut gauge = RowGauge::default();
        for x in bits::ones(calm) {
            if let Some(action) =
                phase::decide(world, word.pos(x), &world.registry()[word.cells[x].material], &mut gauge)
            {
                word.plan(x, action);
            }
        }
    }
    sensitive
}

/// Those of the `aging` cells whose lifetime is up in this tick.
#[inline(always)]
fn find_expiring(world: &World, word: &Word, aging: u64) -> u64 {
    let lifetimes = &world.registry().tables.lifetimes;
    bits::filter(
        aging,
        #[inline(always)]
        |x| {
            let cell = &word.cells[x];
            lifetimes[cell.material.index()].ends(cell.clock, world.tick(), cell.shade)
        },
    )
}
