//! Everything by which a cell changes in place: it finds what each awake cell will do, then does it.

use super::{
    blast::Blast,
    fan,
    fire::{self, Burning},
    phase,
    plan::{self, choose},
    possible_reactions::{Needs, PossibleReactions},
    reaction::{self, ReactionMatch},
};
use crate::{
    bits,
    registry::{EMPTY, MaterialId, Product, ROOM_TEMPERATURE},
    workers::Workers,
    world::columns,
    world::{CHUNK, Cell, CellFlags, Mask, Pos, Purpose, Rng, SIDES, Stage, World},
};

/// How many plans ahead cells are fetched.
const LOOKAHEAD: usize = 16;

struct Plan {
    at: Pos,
    /// The plan lapses if the cell has become something else by its turn.
    material: MaterialId,
    action: Action,
}

#[derive(Clone, Copy)]
enum Action {
    ChangePhase,
    Burn(Burning),
    Expire,
    React(ReactionMatch),
    Emit { side: [i32; 2] },
    Blow,
}

/// The world while plans are applied.
pub struct Bench<'a> {
    pub world: &'a mut World,
    /// Cells that have reacted or been made in this tick, and so cannot react again.
    pub spent: &'a mut Mask,
    pub blasts: Vec<Blast>,
}

impl Bench<'_> {
    /// Turns the cell at `at` into a product, whose `$field` is read from the cell at `maker`.
    pub fn produce(&mut self, at: Pos, product: &Product, maker: Pos, rng: &mut Rng) {
        if let Some(material) = choose(self.world, product, rng, [maker]) {
            self.world.transform(at, material);
            self.spent.add(at);
        }
    }
}

/// Returns the blasts that reactions set off.
pub fn step(
    world: &mut World,
    awake: &mut Mask,
    spent: &mut Mask,
    possible: &mut PossibleReactions,
    workers: Workers,
) -> Vec<Blast> {
    world.activity.take(Stage::Chemistry, awake);
    possible.update(world);
    let rng = [Purpose::Reaction, Purpose::Emit, Purpose::Fire, Purpose::Change].map(|purpose| world.rng(purpose));
    let [reaction_rng, emit_rng, fire_rng, change_rng] = rng;
    let planner = Planner { possible, reaction_rng, emit_rng, fire_rng };
    let plans = plan::gather(
        world,
        (Stage::Chemistry, awake),
        workers,
        #[inline(always)]
        |world, start, word, plans| planner.decide(world, start, word, plans),
    );

    spent.clear();
    let registry = world.registry().clone();
    let mut bench = Bench { world, spent, blasts: Vec::new() };
    for (index, &Plan { at, material, action }) in plans.iter().enumerate() {
        // Other threads had these cells last, and fetching each in its turn would take longer than the plan.
        if let Some([.., far]) = plans[index..].first_chunk::<LOOKAHEAD>() {
            columns::prefetch_cell(bench.world, far.at);
            columns::prefetch_extra(bench.world, plans[index + LOOKAHEAD / 2].at);
        }
        if bench.world.id(at) != material {
            continue;
        }
        let material = &registry[material];
        match action {
            Action::ChangePhase => phase::change(&mut bench, at, material, &mut change_rng.at(at)),
            Action::Burn(burning) => fire::apply(&mut bench, at, material, burning, &mut change_rng.at(at).fork(1)),
            Action::React(meeting) => {
                reaction::react(&mut bench, at, meeting, (&registry, possible), [reaction_rng, change_rng])
            }
            Action::Blow => fan::blow(bench.world, at, material),
            Action::Expire => {
                if let Some(lifetime) = &material.lifetime {
                    bench.produce(at, &lifetime.into, at, &mut change_rng.at(at));
                }
            }
            Action::Emit { side } => {
                if let Some(emit) = material.emit.as_ref().filter(|_| bench.world.id(at + side) == EMPTY) {
                    bench.produce(at + side, &emit.material, at, &mut change_rng.at(at + side));
                }
            }
        }
    }
    bench.blasts
}

struct Planner<'a> {
    possible: &'a PossibleReactions,
    reaction_rng: Rng,
    emit_rng: Rng,
    fire_rng: Rng,
}

impl Planner<'_> {
    /// Plans for a word of awake cells, and returns those to keep awake. Cells are first sorted by what they
    /// might do, with no branch on what is found, which is too irregular to predict.
    #[inline(always)]
    fn decide(&self, world: &World, start: Pos, word: u64, plans: &mut Vec<Plan>) -> u64 {
        let (grid, tables, possible) = (world.grid(), &world.registry().tables, self.possible);
        let (cells, temperatures) = (grid.word(start), &grid.temperatures()[grid.index(start)..][..CHUNK]);
        let air_is_idle = possible.needs[EMPTY].is_empty() && tables.is_calm(EMPTY, ROOM_TEMPERATURE);
        let word = if air_is_idle { word & Cell::those_with(cells, Cell::MATERIAL_BITS) } else { word };
        let mut needs = [0; CHUNK];
        for x in bits::ones(word) {
            let Cell { material, flags, .. } = cells[x];
            let is_heated =
                !tables.is_calm(material, temperatures[x]) | flags.intersects(CellFlags::BURNING | CellFlags::LATENT);
            needs[x] = possible.needs[material].bits() | (u8::from(is_heated) * Needs::HEAT.bits());
        }
        if bits::pack(&needs, u8::MAX) == 0 {
            return 0;
        }
        let (heated, aging, alone) = (
            bits::pack(&needs, Needs::HEAT.bits()),
            bits::pack(&needs, Needs::TIME.bits()),
            bits::pack(&needs, Needs::NOBODY.bits()),
        );

        let (above, below) = (grid.word(start + [0, -1]), grid.word(start + [0, 1]));
        let (row, is) = (&grid.cells()[grid.index(start) - 1..][..CHUNK + 2], |cell: Cell| possible.is[cell.material]);
        let partnered = bits::filter(
            bits::pack(&needs, Needs::PARTNER.bits()),
            #[inline(always)]
            |x| possible.wants[cells[x].material] & (is(row[x]) | is(row[x + 2]) | is(above[x]) | is(below[x])) != 0,
        );
        let ending = bits::filter(
            aging,
            #[inline(always)]
            |x| tables.lifetimes[cells[x].material.index()].ends(cells[x].clock, world.tick(), cells[x].shade),
        );

        let (mut again, mut burning) = (aging, 0);
        let at = |x: usize| start + [x as i32, 0];
        let mut plan = |x: usize, action: Action| plans.push(Plan { at: at(x), material: cells[x].material, action });
        let reacting =
            partnered | alone | bits::filter(heated, |x| !possible.reactions_of(cells[x].material).is_empty());
        for x in bits::ones(reacting) {
            let (meeting, could_react) = reaction::find(world, at(x), possible, self.reaction_rng, |_| true);
            meeting.into_iter().for_each(|meeting| plan(x, Action::React(meeting)));
            again |= u64::from(could_react) << x;
        }
        for x in bits::ones(heated) {
            let material = &world.registry()[cells[x].material];
            if phase::is_due(world, at(x), material) {
                plan(x, Action::ChangePhase);
                again |= 1 << x;
            }
            if let Some(next) = material.burn.as_ref().and_then(|burn| fire::decide(world, at(x), burn, self.fire_rng))
            {
                burning |= 1 << x;
                if next != Burning::Steady {
                    plan(x, Action::Burn(next));
                }
            }
        }
        bits::ones(ending & !burning).for_each(|x| plan(x, Action::Expire));
        for x in bits::ones(alone) {
            again |= u64::from(self.act_alone(world, at(x), |action| plan(x, action))) << x;
        }
        again | burning
    }

    /// Returns whether it could, whatever the dice said.
    fn act_alone(&self, world: &World, at: Pos, mut plan: impl FnMut(Action)) -> bool {
        let (material, mut could_act) = (world.material(at), false);
        if let Some(emit) = &material.emit {
            let mut rng = self.emit_rng.at(at);
            for side in SIDES.into_iter().filter(|&side| world.id(at + side) == EMPTY) {
                could_act = true;
                if rng.chance(emit.chance) {
                    plan(Action::Emit { side });
                }
            }
        }
        if fan::has_outlet(world, at, material) {
            plan(Action::Blow);
            could_act = true;
        }
        could_act
    }
}
