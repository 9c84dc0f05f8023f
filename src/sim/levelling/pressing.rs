//! Pairs a region's cells with its openings in a world with `pressure`, where the gas on each surface adds to its head.
//!
//! A *face* is a side of one of the region's cells, with the gas that presses there. Liquid is taken from the tops, and
//! from any other face whose gas can drive it into another gas. A top under a ceiling would leave a vacuum, so it can go
//! only to an opening more than an atmosphere's head below. That is all there is to a barometer, or to a siphon.
//!
//! In a [neck](super::necks), the foremost cell of each *lane* is *held*: motion leaves it alone, and the liquid goes on
//! only as it is moved here. It fills a pipe, and leaves the mouth as a jet at Torricelli's speed, √(2·g·head). If gas
//! pushes back, a narrow neck stays held, as a straw does. A wide one lets go, and gas bubbles in as liquid falls out.

use std::{cmp::Reverse, collections::BinaryHeap, ops::RangeInclusive};

use super::{
    gases::Gases,
    lanes::{LEAST_JET_HEAD, Lane},
    necks::{is_in_bend, neck_at, width_of},
    pairing::{Launch, Move, Outflow, Source, TICKS_PER_ROUND, sort_lowest_first},
    region::{FURTHEST_OPENING, Opening, Region, Surface},
};
use crate::{
    registry::EMPTY,
    world::{CellFlags, Pos, Rng, bodies::Matter, pressure::CavityId},
};

/// Gas cannot get past the liquid in a neck that is no wider than this.
const WIDEST_STRAW: i32 = 3;
/// A mouth still throws a jet from under this many cells of its own liquid.
pub const DEEPEST_MOUTH: i32 = 8;
/// A gas raises an open surface by one more cell in a round for each so many cells of head, up to the second in all.
const HEAD_PER_CELL_RAISED: f32 = 30.0;
const MOST_RAISED: i32 = 8;
/// Gas bubbles in at each face at up to this many cells a tick.
const BUBBLING_SPEED: f32 = 2.0;
/// No more than this many of a region's faces are followed, to see where their bubbles would go.
const FACES_FOLLOWED: usize = 4;

/// What a round has planned besides its moves.
#[derive(Default)]
pub struct PressurePlans {
    /// The cells to hold until the next round.
    pub held: Vec<Pos>,
    pub bubbles: Vec<Bubbles>,
    /// The fumes that must make way for the moves.
    pub in_the_way: Vec<Pos>,
    /// The last cells of the necks that have thrown a jet upward.
    pub mouths: Vec<Pos>,
}

/// Gas that rises through a liquid, from one cavity to another.
pub struct Bubbles {
    pub at: Pos,
    pub from: CavityId,
    pub to: CavityId,
    /// The weight of the liquid between them, in atmospheres.
    pub weight: f32,
    /// The most cells of it that can go.
    pub cells: f32,
}

/// What planning has found out about a region.
pub struct Finding {
    pub is_out_of_level: bool,
    /// See [`Gases::has_looked_far`].
    pub has_looked_far: bool,
}

/// A face that is not a top.
struct Face {
    cell: Pos,
    step: [i32; 2],
    gas: usize,
    is_held: bool,
}

/// The cells and the openings of a region that lie against one gas.
#[derive(Default)]
struct Shore {
    tops: BinaryHeap<Reverse<Source>>,
    /// The other faces' cells, which this gas can only drive into another, each with the place of its face in the list.
    others: BinaryHeap<Reverse<(Source, usize)>>,
    /// The openings, with the lowest last.
    openings: Vec<Opening>,
    /// The held faces, as places in the list, with the lowest last.
    lanes: Vec<usize>,
}

/// The best cell to move to some opening.
#[derive(Clone, Copy)]
struct Choice {
    gas: usize,
    is_top: bool,
    /// How many cells of head it would lose.
    head: f32,
}

struct Pressing<'a> {
    region: &'a Region<'a>,
    gases: Gases<'a>,
    shores: Vec<Shore>,
    faces: Vec<Face>,
    rng: Rng,
    moves: &'a mut Vec<Move>,
    plans: &'a mut PressurePlans,
    is_out_of_level: bool,
}

/// Plans the moves of one region into air.
pub fn plan<'a>(
    region: &'a Region<'a>,
    surface: &Surface,
    rng: Rng,
    moves: &'a mut Vec<Move>,
    plans: &'a mut PressurePlans,
) -> Finding {
    if surface.openings.is_empty() && surface.faces.is_empty() && surface.drains.is_empty() {
        return Finding { is_out_of_level: false, has_looked_far: false };
    }
    let gases = Gases::new(region);
    let mut pressing =
        Pressing { region, gases, shores: Vec::new(), faces: Vec::new(), rng, moves, plans, is_out_of_level: false };
    pressing.add_sources(surface);
    pressing.hold_necks(surface);
    pressing.let_bubbles_in();
    pressing.add_openings(surface);
    pressing.pair();
    Finding { is_out_of_level: pressing.is_out_of_level, has_looked_far: pressing.gases.has_looked_far }
}

impl Pressing<'_> {
    fn up(&self) -> [i32; 2] {
        [0, -self.region.dy]
    }

    fn gas_beyond(&mut self, cell: Pos, step: [i32; 2]) -> usize {
        let gas = self.gases.beyond(cell, step);
        self.shores.resize_with(self.gases.list.len(), Shore::default);
        gas
    }

    fn add_sources(&mut self, surface: &Surface) {
        for &top in &surface.tops {
            let gas = self.gas_beyond(top, self.up());
            self.shores[gas].tops.push(Reverse(Source::new(self.region, top, self.rng)));
        }
        for &(cell, step) in &surface.faces {
            let gas = self.gas_beyond(cell, step);
            self.faces.push(Face { cell, step, gas, is_held: false });
        }
        // The order in which they were traced depends on which cell was awake.
        self.faces.sort_unstable_by_key(|face| (self.region.depth(face.cell), face.cell.x, face.step));
        if self.shores.len() > 1 {
            for (index, face) in self.faces.iter().enumerate() {
                // Liquid that is falling onto a face has the same gas around it as over it.
                let is_against_gas =
                    face.step == self.up() || self.region.world.matter_at(face.cell + face.step) == Matter::Gas;
                if is_against_gas
                    && self.can_retreat(face.cell, face.step)
                    && self.gases.list[face.gas].cavity.is_some()
                {
                    self.shores[face.gas].others.push(Reverse((Source::new(self.region, face.cell, self.rng), index)));
                }
            }
        }
    }

    /// The cell that would lose the most head by going to `depth` in the gas `to`.
    #[inline]
    fn best_source(&self, to: usize, depth: i32) -> Option<Choice> {
        let mut best: Option<Choice> = None;
        for (gas, shore) in self.shores.iter().enumerate() {
            let top = shore.tops.peek().map(|Reverse(source)| (source.depth, true));
            let other = shore.others.peek().filter(|_| gas != to).map(|Reverse((source, _))| (source.depth, false));
            for (source_depth, is_top) in [top, other].into_iter().flatten() {
                let head = (depth - source_depth) as f32 + self.gases.gain(gas, to);
                if best.is_none_or(|best| (head, self.cavity(gas)) > (best.head, self.cavity(best.gas))) {
                    best = Some(Choice { gas, is_top, head });
                }
            }
        }
        best
    }

    fn cavity(&self, gas: usize) -> Option<CavityId> {
        self.gases.list[gas].cavity
    }

    fn head_at(&self, gas: usize, pos: Pos) -> f32 {
        self.best_source(gas, self.region.depth(pos)).map_or(0.0, |choice| choice.head)
    }

    /// Whether a gas can drive back the face of `cell` toward `step`. At the inner end of a neck it cannot, and bubbles in.
    fn can_retreat(&self, cell: Pos, step: [i32; 2]) -> bool {
        let world = self.region.world;
        let back = step.map(|component| -component);
        let behind = cell + back;
        let is_inner_end = self.neck_of(cell, step).is_some()
            && self.region.includes(world.cell(behind))
            && neck_at(world, behind, step).is_none()
            && !is_in_bend(world, behind, back);
        step == self.up() || !is_inner_end
    }

    /// The neck that a face is at the way into, or in, or at the mouth of.
    fn neck_of(&self, cell: Pos, step: [i32; 2]) -> Option<RangeInclusive<i32>> {
        neck_at(self.region.world, cell + step, step).or_else(|| neck_at(self.region.world, cell, step))
    }

    /// Holds the faces in necks, and stops the liquid that has begun to fall through a hole in the floor.
    fn hold_necks(&mut self, surface: &Surface) {
        for index in 0..self.faces.len() {
            let Face { cell, step, gas, .. } = self.faces[index];
            let Some(choice) = self.best_source(gas, self.region.depth(cell + step)) else { continue };
            let is_pushed_back = self.gases.list[gas].head > self.gases.list[choice.gas].head || choice.head < 0.0;
            let is_driven_in = self.shores.iter().zip(&self.gases.list).any(|(shore, other)| {
                other.head < self.gases.list[gas].head && other.cavity.is_some() && !shore.tops.is_empty()
            });
            if !(choice.head >= LEAST_JET_HEAD || is_pushed_back || is_driven_in) {
                continue;
            }
            let Some(neck) = self.neck_of(cell, step) else { continue };
            if choice.head >= LEAST_JET_HEAD || width_of(&neck) <= WIDEST_STRAW {
                self.faces[index].is_held = true;
                self.plans.held.push(cell);
                self.shores[gas].lanes.push(index);
            }
        }
        let down = [0, self.region.dy];
        let highest = surface.tops.iter().map(|&top| self.region.depth(top)).min().unwrap_or(i32::MAX);
        for &drain in surface
            .drains
            .iter()
            .filter(|&&drain| self.region.depth(drain) > highest.saturating_add(LEAST_JET_HEAD as i32))
        {
            for offset in neck_at(self.region.world, drain, down).into_iter().flatten() {
                let over = drain + [offset, -self.region.dy];
                let cell = self.region.world.cell(over);
                if cell.material == self.region.material && !self.region.includes(cell) && !cell.has(CellFlags::FLYING)
                {
                    self.plans.held.push(over);
                    self.is_out_of_level = true;
                }
            }
        }
    }

    /// Lets gas in where it presses harder than the liquid, and can rise from there. If it would gather under a ceiling,
    /// no vacuum holds the liquid up any more.
    fn let_bubbles_in(&mut self) {
        let world = self.region.world;
        let is_pressed_in = |face: &&Face| {
            (!face.is_held || !self.can_retreat(face.cell, face.step))
                && world.cavity_of_gas(face.cell + face.step).is_some()
                && world.matter_at(face.cell + self.up()) != Matter::Gas
                && self.head_at(face.gas, face.cell) < 0.0
        };
        let faces: Vec<&Face> = self.faces.iter().filter(is_pressed_in).collect();
        let cells =
            faces.len() as f32 * BUBBLING_SPEED * TICKS_PER_ROUND as f32 / faces.len().min(FACES_FOLLOWED) as f32;
        for face in faces.iter().step_by(faces.len().div_ceil(FACES_FOLLOWED).max(1)) {
            let Some(from) = self.gases.list[face.gas].cavity else { continue };
            let is_behind = |pos: Pos| self.region.depth(pos) >= self.region.depth(face.cell);
            let surface = world.search_surface(face.cell, |pos| world.cavity_of_gas(pos).filter(|_| !is_behind(pos)));
            match surface.cavity {
                Some(to) if to != from && !surface.has_dipped => {
                    let layer = &world.layers.pressure;
                    if layer[from].pressure() > layer[to].pressure() + surface.weight + 1.0 / self.gases.atmosphere {
                        self.plans.bubbles.push(Bubbles { at: face.cell, from, to, weight: surface.weight, cells });
                        self.is_out_of_level = true;
                    }
                }
                Some(_) if !surface.has_dipped => {}
                _ => {
                    let head = self.gases.list[face.gas].head;
                    for vacuum in self.gases.list.iter_mut().filter(|gas| gas.cavity.is_none()) {
                        vacuum.head = vacuum.head.max(head);
                    }
                }
            }
        }
    }

    /// Gives each shore its openings. Those past a held face are left to its lane, and a top in a neck becomes a lane.
    fn add_openings(&mut self, surface: &Surface) {
        let held: Vec<(Pos, i32)> = self.faces.iter().filter(|it| it.is_held).map(|it| (it.cell, it.step[0])).collect();
        for &opening in &surface.openings {
            let step = if opening.side == 0 { self.up() } else { [opening.side, 0] };
            let cell = opening.at + step.map(|component| -component);
            let is_in_lane = |&(held, side): &(Pos, i32)| {
                held.y == cell.y && side == opening.side && (0..FURTHEST_OPENING).contains(&((cell.x - held.x) * side))
            };
            if opening.side != 0 && held.iter().any(is_in_lane) {
                continue;
            }
            let gas = self.gas_beyond(cell, step);
            let head = self.head_at(gas, opening.at);
            let could_jet = opening.side == 0 && head >= LEAST_JET_HEAD && self.cavity(gas).is_some();
            if could_jet && let Some(cell) = self.neck_under(cell) {
                self.shores[gas].lanes.push(self.faces.len());
                self.faces.push(Face { cell, step, gas, is_held: false });
            } else if head > 0.0 {
                self.shores[gas].openings.push(opening);
            }
        }
        for shore in &mut self.shores {
            sort_lowest_first(self.region, &mut shore.openings, self.rng);
            shore.openings.reverse();
            shore.lanes.sort_by_key(|&index| {
                let Face { cell, step, .. } = self.faces[index];
                (self.region.depth(cell + step), self.rng.at(cell).peek(), cell.x, step)
            });
        }
    }

    /// The highest cell at or close under a `top` that is in a neck.
    fn neck_under(&self, top: Pos) -> Option<Pos> {
        let world = self.region.world;
        let column = (0..=DEEPEST_MOUTH).map(|depth| top + [0, depth * self.region.dy]);
        column
            .take_while(|&pos| self.region.includes(world.cell(pos)))
            .find(|&pos| neck_at(world, pos, self.up()).is_some())
    }

    /// Serves the opening or the lane with the most head, for as long as any has some.
    fn pair(&mut self) {
        loop {
            let mut best: Option<(f32, Option<CavityId>, usize, bool)> = None;
            for (gas, shore) in self.shores.iter().enumerate() {
                let lane = shore.lanes.last().map(|&index| (self.faces[index].cell + self.faces[index].step, true));
                for (pos, is_lane) in
                    [shore.openings.last().map(|opening| (opening.at, false)), lane].into_iter().flatten()
                {
                    let head = self.head_at(gas, pos);
                    if head > 0.0 && best.is_none_or(|best| (head, self.cavity(gas)) > (best.0, best.1)) {
                        best = Some((head, self.cavity(gas), gas, is_lane));
                    }
                }
            }
            let Some((head, _, gas, is_lane)) = best else { return };
            if is_lane && let Some(index) = self.shores[gas].lanes.pop() {
                self.serve_lane(index, head);
            } else if let Some(opening) = self.shores[gas].openings.pop() {
                self.serve_opening(gas, opening, head);
            }
        }
    }

    fn serve_opening(&mut self, gas: usize, opening: Opening, head: f32) {
        self.is_out_of_level = true;
        let Outflow { cell_count, jet_speed } = Outflow::at(self.region, opening, head, self.rng);
        // Its own weight raises a surface by a cell in a round at most, but a gas can drive it faster.
        let is_driven =
            opening.side == 0 && self.best_source(gas, self.region.depth(opening.at)).is_some_and(|it| it.gas != gas);
        let cell_count = if is_driven {
            cell_count * (1 + (head / HEAD_PER_CELL_RAISED) as i32).min(MOST_RAISED)
        } else {
            cell_count
        };
        let step = if opening.side == 0 { self.up() } else { [opening.side, 0] };
        for distance in 0..cell_count {
            let to = opening.at + step.map(|component| component * distance);
            if self.region.world.id(to) != EMPTY || !self.send(gas, to, to, Launch::IfInAir(jet_speed)) {
                return;
            }
        }
    }

    /// Moves as much liquid along one lane as would travel until the next round.
    fn serve_lane(&mut self, index: usize, head: f32) {
        let Face { cell, step, gas, is_held } = self.faces[index];
        let lane = Lane::plan(self.region, cell, step, head, self.rng);
        self.is_out_of_level |= lane.could_flow;
        for to in lane.filled {
            let is_full = self.region.world.id(to) == self.region.material;
            if !is_full && !self.send(gas, to, to, Launch::IfInAir(0.0)) {
                return;
            }
            self.plans.held.extend(is_held.then_some(to));
        }
        let Some(mouth) = lane.mouth else { return };
        if step == self.up() {
            self.plans.mouths.push(mouth + [0, self.region.dy]);
        }
        if self.cavity(gas).is_none() {
            // A pocket has no room for a jet.
            if self.region.world.id(mouth) == EMPTY {
                self.is_out_of_level |= self.send(gas, mouth, mouth, Launch::IfInAir(0.0));
            }
            return;
        }
        for (to, velocity) in lane.thrown {
            if !self.send(gas, to, mouth, Launch::Jet(velocity)) {
                return;
            }
        }
    }

    /// Moves the best cell to `to`, unless it would lose no head by going to the depth of `level`. Returns whether it did.
    fn send(&mut self, gas: usize, to: Pos, level: Pos, launch: Launch) -> bool {
        let Some(choice) = self.best_source(gas, self.region.depth(level)).filter(|choice| choice.head > 0.0) else {
            return false;
        };
        let region = self.region;
        let shore = &mut self.shores[choice.gas];
        let source = if choice.is_top {
            shore.tops.pop().map(|Reverse(source)| (source, None))
        } else {
            shore.others.pop().map(|Reverse((source, face))| (source, Some(face)))
        };
        let Some((source, face)) = source else { return false };
        let from = source.pos();
        let uncovered = from + face.map_or([0, region.dy], |face| self.faces[face].step.map(|component| -component));
        if region.includes(region.world.cell(uncovered)) {
            let next = Source::new(region, uncovered, self.rng);
            match face {
                Some(face) if self.can_retreat(uncovered, self.faces[face].step) => {
                    self.shores[choice.gas].others.push(Reverse((next, face)))
                }
                Some(_) => {}
                None => self.shores[choice.gas].tops.push(Reverse(next)),
            }
            self.plans.held.extend(face.filter(|&face| self.faces[face].is_held).map(|_| uncovered));
        }
        self.gases.list[choice.gas].growth += 1.0;
        self.gases.list[gas].growth -= 1.0;
        self.plans.in_the_way.extend((region.world.id(to) != EMPTY).then_some(to));
        self.moves.push(Move { from, to, displaces: EMPTY, launch });
        true
    }
}
