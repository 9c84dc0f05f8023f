//! Lets connected liquid find its level, which no local rule can.
//!
//! Every few ticks each body that has changed is traced, and its highest surface cells move to its
//! lowest openings, if those are strictly lower. Every move loses height, so it ends and sleeps.

use crate::{
    registry::{EIGHTHS, EMPTY, Kind, MaterialId, Mover, Traits},
    world::{Cell, Mask, Pos, Purpose, Stage, World, cells_of},
};

/// Ticks between rounds. A round lowers a surface by a cell at most.
const PERIOD: u64 = 4;
/// Liquids with at least this `dispersion` level at the full rate.
const FULL_RATE_DISPERSION: f32 = 5.0;

#[derive(Default)]
pub struct Scratch {
    seeds: Vec<Pos>,
    /// Cells with no more of the body above them.
    tops: Vec<Pos>,
    /// Those of them under a lighter liquid or gas, and which.
    covered: Vec<(MaterialId, Pos)>,
    /// Empty cells beside or above the body that liquid could rest in.
    openings: Vec<Pos>,
    moves: Vec<Move>,
}

struct Move {
    from: Pos,
    to: Pos,
    /// What is at `to`, unless another body gets there first.
    displaces: MaterialId,
}

/// One material, joined by sides and not falling.
struct Body<'a> {
    world: &'a World,
    material: MaterialId,
    mover: &'a Mover,
    /// The way that it falls.
    dy: i32,
}

pub fn step(world: &mut World, awake: &mut Mask, traced: &mut Mask, scratch: &mut Scratch) {
    if !world.tick.is_multiple_of(PERIOD) {
        return;
    }
    world.activity.take(Stage::Levelling, awake);
    if !world.has_any(Traits::LEVELS) || world.down() == 0 {
        return;
    }
    traced.clear();
    for (start, word) in awake.words() {
        for pos in cells_of(start, world.having(Traits::LEVELS, start, word & !traced.word(start))) {
            let material = world.id(pos);
            let mover = &world.registry.tables.movers[usize::from(material)];
            let body = Body { world, material, mover, dy: i32::from(mover.direction) * world.down() };
            if body.holds(world.cell(pos)) && !traced.contains(pos) {
                body.trace(pos, traced, scratch);
                body.plan(scratch);
            }
        }
    }

    // The order in which bodies were found depends on what was awake, so it must not matter.
    let dice = world.dice(Purpose::Levelling);
    scratch.moves.sort_unstable_by_key(|step| (dice.at(step.from).peek(), step.to.y, step.to.x));
    traced.clear();
    for Move { from, to, displaces } in scratch.moves.drain(..) {
        let mover = &world.registry.tables.movers[usize::from(world.id(from))];
        let spread = (f32::from(mover.dispersion) / EIGHTHS as f32 / FULL_RATE_DISPERSION).min(1.0);
        let chance = f32::from(mover.flow) / 256.0 * spread;
        if world.id(to) == displaces && !traced.contains(from) && !traced.contains(to) && dice.at(to).chance(chance) {
            world.swap(from, to);
            traced.add(from);
            traced.add(to);
        } else {
            world.activity.next(Stage::Levelling).add(from);
        }
    }
}

impl Body<'_> {
    #[inline]
    fn holds(&self, cell: Cell) -> bool {
        (cell.material == self.material) & (cell.vy == 0) & !cell.has(Cell::FLYING)
    }

    /// Floods the body from `start` a row's run at a time, and collects its surface.
    fn trace(&self, start: Pos, traced: &mut Mask, scratch: &mut Scratch) {
        let Scratch { seeds, tops, covered, openings, .. } = scratch;
        let (planes, movers) = (&self.world.planes, &self.world.registry.tables.movers);
        let at = |pos: Pos| planes.cells[planes.index(pos)];
        tops.clear();
        covered.clear();
        openings.clear();
        seeds.push(start);
        while let Some(seed) = seeds.pop() {
            if traced.contains(seed) {
                continue;
            }
            let (before, after) = planes.cells.split_at(planes.index(seed));
            let left = seed + [-(before.iter().rev().take_while(|&&cell| self.holds(cell)).count() as i32), 0];
            let length = (seed.x - left.x) as usize + after.iter().take_while(|&&cell| self.holds(cell)).count();
            traced.add_run(left.x, left.x + length as i32 - 1, seed.y);

            for end in [left + [-1, 0], left + [length as i32, 0]].into_iter().filter(|&end| at(end).material == EMPTY)
            {
                let floor = at(end + [0, self.dy]);
                // One that rests on the body itself is found from below.
                if !self.holds(floor) && floor.vy == 0 && !self.mover.displaces(&movers[usize::from(floor.material)]) {
                    openings.push(end);
                }
            }
            for dy in [self.dy, -self.dy] {
                let row = &planes.cells[planes.index(left + [0, dy])..][..length];
                let mut in_run = false;
                for (x, &cell) in (0..).zip(row) {
                    let holds = self.holds(cell);
                    if holds && !in_run {
                        seeds.push(left + [x, dy]);
                    } else if !holds && dy != self.dy && cell.material != self.material {
                        let (top, cover) = (left + [x, 0], &movers[usize::from(cell.material)]);
                        tops.push(top);
                        if cell.material == EMPTY {
                            openings.push(top + [0, dy]);
                        } else if cover.kind != Kind::Powder && self.mover.displaces(cover) {
                            covered.push((cell.material, top));
                        }
                    }
                    in_run = holds;
                }
            }
        }
    }

    fn plan(&self, Scratch { tops, covered, openings, moves, .. }: &mut Scratch) {
        self.pair(tops, openings, EMPTY, moves);
        // Under oil or gas the two change places, so only along one unbroken stretch of surface:
        // further off, what covers it might be on the other side of a wall.
        covered.sort_unstable_by_key(|&(cover, pos)| (cover, pos.x, pos.y));
        let joined = |a: &(MaterialId, Pos), b: &(MaterialId, Pos)| {
            a.0 == b.0 && b.1.x - a.1.x == 1 && (b.1.y - a.1.y).abs() <= 1
        };
        for stretch in covered.chunk_by(joined).filter(|stretch| stretch.len() > 2) {
            tops.clear();
            openings.clear();
            tops.extend(stretch.iter().map(|&(_, top)| top));
            openings.extend(stretch.iter().map(|&(_, top)| top + [0, -self.dy]));
            self.pair(tops, openings, stretch[0].0, moves);
        }
    }

    /// Sends the highest of `tops` to the lowest of `openings`, and so on while that is downhill.
    fn pair(&self, tops: &mut Vec<Pos>, openings: &mut Vec<Pos>, displaces: MaterialId, moves: &mut Vec<Move>) {
        let depth = |pos: &Pos| pos.y * self.dy;
        let (Some(highest), Some(lowest)) = (tops.iter().map(depth).min(), openings.iter().map(depth).max()) else {
            return;
        };
        if highest >= lowest {
            return;
        }
        tops.retain(|top| depth(top) < lowest);
        openings.retain(|opening| depth(opening) > highest);
        let dice = self.world.dice(Purpose::Levelling);
        tops.sort_unstable_by_key(|top| (depth(top), dice.at(*top).peek()));
        openings.sort_unstable_by_key(|opening| (-depth(opening), dice.at(*opening).peek()));
        openings.dedup();
        let downhill = tops.iter().zip(openings.iter()).take_while(|(top, opening)| depth(top) < depth(opening));
        moves.extend(downhill.map(|(&from, &to)| Move { from, to, displaces }));
    }
}
