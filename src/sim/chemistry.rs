//! Everything by which a cell changes in place: it finds what each awake cell will do, then does it.

use super::{
    blast::Blast,
    fan, fire, phase,
    plan::{self, Gated, choose},
    reaction::{self, Meeting},
};
use crate::{
    bits,
    registry::{EMPTY, MaterialId, Product, ROOM_TEMPERATURE},
    workers::Workers,
    world::{CHUNK, Cell, Dice, Mask, Pos, Purpose, SIDES, Stage, World},
};

struct Plan {
    at: Pos,
    /// The plan lapses if the cell has become something else by its turn.
    material: MaterialId,
    action: Action,
}

enum Action {
    ChangePhase,
    Burn,
    Expire,
    React(Meeting),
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
    pub fn produce(&mut self, at: Pos, product: &Product, maker: Pos, dice: &mut Dice) {
        if let Some(material) = choose(self.world, product, dice, [maker]) {
            self.world.transform(at, material);
            self.spent.add(at);
        }
    }
}

/// Returns the blasts that reactions set off.
pub fn step(world: &mut World, awake: &mut Mask, spent: &mut Mask, workers: Workers) -> Vec<Blast> {
    world.activity.take(Stage::Chemistry, awake);
    let dice = [Purpose::Reaction, Purpose::Emit, Purpose::Change, Purpose::Fire].map(|purpose| world.dice(purpose));
    let [reaction_dice, emit_dice, change_dice, fire_dice] = dice;
    let decide = |world: &World, at: Pos, plans: &mut Vec<Plan>| decide(world, at, [reaction_dice, emit_dice], plans);
    let plans = plan::gather(world, (Stage::Chemistry, awake), workers, gate, decide);

    spent.clear();
    let registry = world.registry.clone();
    let mut bench = Bench { world, spent, blasts: Vec::new() };
    for Plan { at, material, action } in plans {
        if bench.world.id(at) != material {
            continue;
        }
        let material = &registry[material];
        match action {
            Action::ChangePhase => phase::change(&mut bench, at, material, &mut change_dice.at(at)),
            Action::Burn => fire::burn(&mut bench, at, material, &mut fire_dice.at(at)),
            Action::React(meeting) => reaction::react(&mut bench, at, meeting, &registry, [reaction_dice, change_dice]),
            Action::Blow => fan::blow(bench.world, at, material),
            Action::Expire => {
                if let Some(lifetime) = &material.lifetime {
                    bench.produce(at, &lifetime.into, at, &mut change_dice.at(at));
                }
            }
            Action::Emit { side } => {
                if let Some(emit) = material.emit.as_ref().filter(|_| bench.world.id(at + side) == EMPTY) {
                    bench.produce(at + side, &emit.material, at, &mut change_dice.at(at + side));
                }
            }
        }
    }
    bench.blasts
}

/// It does not branch on what it finds, which is too irregular to predict.
fn gate(world: &World, start: Pos, word: u64) -> Gated {
    let (planes, gates) = (&world.planes, &world.registry.tables.gates[..]);
    let index = planes.index(start);
    let (above, below) = (planes.word(start + [0, -1]), planes.word(start + [0, 1]));
    let row = &planes.cells[index - 1..][..CHUNK + 2];
    let temperatures = &planes.temperatures[index..][..CHUNK];
    let gate = |cell: Cell| &gates[usize::from(cell.material)];
    let air = gate(Cell::EMPTY);
    let air_is_idle = air.wants == 0 && air.is_calm_at(ROOM_TEMPERATURE);
    let word = if air_is_idle { word & occupied(planes.word(start)) } else { word };
    let mut waiting = 0;
    let passed = bits::filter(word, |x| {
        let (cell, own) = (row[x + 1], gate(row[x + 1]));
        let around = gate(row[x]).is | gate(row[x + 2]).is | gate(above[x]).is | gate(below[x]).is;
        waiting |= u64::from(own.ages) << x;
        (own.wants & around != 0)
            | cell.has(Cell::BURNING | Cell::LATENT)
            | !own.is_calm_at(temperatures[x])
            | own.life.ends(cell.clock, world.tick, cell.shade)
    });
    Gated { passed, waiting }
}

fn occupied(cells: &[Cell; CHUNK]) -> u64 {
    let mut flags = [0; CHUNK];
    flags.iter_mut().zip(cells).for_each(|(flag, cell)| *flag = u8::from(cell.material != EMPTY));
    bits::pack(&flags)
}

fn decide(world: &World, at: Pos, [reaction_dice, emit_dice]: [Dice; 2], plans: &mut Vec<Plan>) -> bool {
    let cell = world.cell(at);
    let material = &world.registry[cell.material];
    let planned_before = plans.len();
    let mut plan = |action: Action| plans.push(Plan { at, material: cell.material, action });

    let (meeting, mut could_act) = reaction::find(world, at, material, reaction_dice, |_| true);
    meeting.into_iter().for_each(|meeting| plan(Action::React(meeting)));
    if phase::is_due(world, at, material) {
        plan(Action::ChangePhase);
    }
    if cell.has(Cell::BURNING) || fire::catches(world, at, material) {
        plan(Action::Burn);
    } else if material.lifetime.as_ref().is_some_and(|life| life.span.ends(cell.clock, world.tick, cell.shade)) {
        plan(Action::Expire);
    }
    if let Some(emit) = &material.emit {
        let mut dice = emit_dice.at(at);
        for side in SIDES.into_iter().filter(|&side| world.id(at + side) == EMPTY) {
            could_act = true;
            if dice.chance(emit.chance) {
                plan(Action::Emit { side });
            }
        }
    }
    if fan::has_outlet(world, at, material) {
        plan(Action::Blow);
    }
    could_act || plans.len() > planned_before
}
