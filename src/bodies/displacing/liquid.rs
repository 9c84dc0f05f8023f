//! Settles liquid, which cannot be squeezed, and which keeps its level.
//!
//! The *shore* is the liquid that lies close around a body, and a *void* is a place under that liquid which the body has
//! left. Swept liquid goes round the shore into the voids. Any more is spread over the surface, a layer at a time, so
//! that it does not heap up and run over a gunwale. If voids are left, liquid is drawn down into them from the surface.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::{Displacement, Piece, Start, lift, scatter::splash};
use crate::{
    bodies::moving::Move,
    registry::EMPTY,
    world::{Mask, Pos, SIDES, World, bodies::Matter},
};

/// A search finds this many places on the surface for each that it needs, and the best are used.
const CHOICE: usize = 2;
/// A search for liquid to draw down gives up after this many cells, and this many more for each void.
const SEARCHED_CELLS: usize = 600;
const SEARCHED_CELLS_PER_VOID: usize = 8;

/// The liquid around a body, and the voids in it.
struct Shore {
    liquid: Vec<Pos>,
    /// The voids, with the lowest last.
    voids: Vec<Pos>,
}

impl Displacement<'_> {
    /// Takes up the liquid that waits along the shore from `start`, and puts down all that is `carried`, if it can.
    pub(super) fn pour(&mut self, world: &mut World, start: Start, carried: &mut Vec<Piece>) {
        self.buffers.marked.clear();
        let Shore { mut liquid, mut voids } = self.trace_shore(world, start, carried);
        while !carried.is_empty()
            && let Some(pos) = voids.pop()
            && let Some(piece) = carried.pop()
        {
            self.put_down(world, Start { pos, ..start }, piece);
            liquid.push(pos);
        }
        if carried.is_empty() {
            return;
        }
        let mut search = SurfaceSearch::from(world, &liquid, &mut self.buffers.searched);
        while !carried.is_empty() {
            while search.openings.len() < CHOICE * (carried.len() + 1)
                && search.advance(world, &mut self.buffers.searched).is_some()
            {}
            let mut openings = std::mem::take(&mut search.openings);
            if openings.is_empty() {
                return;
            }
            openings.sort_by_key(|pos| Reverse(pos.y * world.down()));
            for pos in openings {
                let Some(piece) = carried.pop() else { break };
                self.put_down(world, Start { pos, ..start }, piece);
                splash(world, start.body, pos);
                search.push(world, pos);
            }
        }
    }

    /// Draws liquid down into the voids that one move has left unfilled.
    pub(super) fn fill_wake(&mut self, world: &mut World, body_move: &Move) {
        let old_places = body_move.from.places.iter().filter_map(|place| place.pos());
        for pos in old_places.chain(body_move.from.gaps.iter().copied()) {
            if world.id(pos) != EMPTY || self.buffers.marked.contains(pos) {
                continue;
            }
            let beside = [[-1, 0], [1, 0], [0, -world.down()]].map(|side| pos + side);
            if let Some(&wet) = beside.iter().find(|&&beside| is_cell_of_liquid(world, beside)) {
                let shore = self.trace_shore(world, Start { body: body_move.index, pos: wet }, &mut Vec::new());
                self.draw_down(world, shore, wet);
            }
        }
    }

    /// Moves the highest cells of the liquid at `sample` into the lowest voids, for as long as that takes them down.
    fn draw_down(&mut self, world: &mut World, shore: Shore, sample: Pos) {
        let searched = &mut self.buffers.searched;
        searched.clear();
        for &void in &shore.voids {
            searched.add(void);
        }
        let mut search = SurfaceSearch::from(world, &shore.liquid, searched);
        let mut tops = Vec::new();
        for _ in 0..SEARCHED_CELLS + SEARCHED_CELLS_PER_VOID * shore.voids.len() {
            let Some(pos) = search.advance(world, searched).filter(|_| tops.len() < CHOICE * shore.voids.len()) else {
                break;
            };
            let is_under_void = self.buffers.vacated.contains(pos + [0, -world.down()]);
            if is_top(world, pos) && !is_under_void && world.id(pos) == world.id(sample) {
                tops.push(pos);
            }
        }
        tops.sort_by_key(|pos| pos.y * world.down());
        for (top, &void) in tops.into_iter().zip(shore.voids.iter().rev()) {
            if top.y * world.down() < void.y * world.down()
                && world.id(void) == EMPTY
                && let Some(piece) = lift(world, top)
            {
                world.put(void, piece.contents);
            }
        }
    }

    /// Floods the shore from `start`, and adds the pieces that wait along it to `carried`.
    ///
    /// It enters no void that is above all the liquid that it has met. Those lead over the gunwale, and into the boat.
    fn trace_shore(&mut self, world: &World, start: Start, carried: &mut Vec<Piece>) -> Shore {
        let body = &world.layers.bodies.list[start.body];
        let waiting = &mut self.waiting[Matter::Liquid as usize];
        let depth = |pos: Pos| pos.y * world.down();
        let mut shore = Shore { liquid: Vec::new(), voids: Vec::new() };
        let mut surface = depth(start.pos);
        let mut unvisited = vec![start.pos];
        let mut untried_voids = Vec::new();
        self.buffers.marked.add(start.pos);
        while let Some(pos) = unvisited.pop() {
            if !waiting.is_empty() {
                carried.extend(waiting.remove(&pos).unwrap_or_default());
            }
            if world.matter_at(pos) == Matter::Gas {
                shore.voids.push(pos);
            } else {
                shore.liquid.push(pos);
                surface = surface.min(depth(pos));
            }
            for beside in SIDES.map(|side| pos + side) {
                if self.buffers.marked.contains(beside) {
                    continue;
                }
                if is_void(world, &self.buffers.vacated, beside) {
                    untried_voids.push(beside);
                } else if is_cell_of_liquid(world, beside) && body.shape.is_near(body.layout.raster.to_local(beside)) {
                    unvisited.push(beside);
                } else {
                    continue;
                }
                self.buffers.marked.add(beside);
            }
            if unvisited.is_empty() {
                unvisited.extend(untried_voids.extract_if(.., |void| depth(*void) >= surface));
            }
        }
        shore.voids.sort_by_key(|&pos| depth(pos));
        shore
    }
}

/// Whether a body has left the place at `pos`, and liquid may fill it. Beside trapped gas it may not: that is inside a
/// diving bell, where the liquid is lower than it is outside.
fn is_void(world: &World, vacated: &Mask, pos: Pos) -> bool {
    let is_trapped_gas = |beside: Pos| !vacated.contains(beside) && world.is_trapped_gas(beside);
    world.id(pos) == EMPTY
        && vacated.contains(pos)
        && !(world.layers.pressure.has_enclosed() && SIDES.iter().any(|&side| is_trapped_gas(pos + side)))
}

/// Whether the cell at `pos` is a liquid, and no proxy.
#[inline]
fn is_cell_of_liquid(world: &World, pos: Pos) -> bool {
    world.matter_at(pos) == Matter::Liquid && !world.cell(pos).is_proxy()
}

/// Whether a cell has gas over it.
#[inline]
fn is_top(world: &World, pos: Pos) -> bool {
    world.matter_at(pos + [0, -world.down()]) == Matter::Gas
}

/// A search through a liquid that makes straight for its surface, and then follows that outward. So its cost is in step
/// with the depth, and not with the size of the pool.
struct SurfaceSearch {
    /// The cells to visit, each with its rank and its number in `cells`. The least is next.
    queue: BinaryHeap<Reverse<(i32, usize)>>,
    cells: Vec<Pos>,
    /// The places with gas that it has found beside the liquid.
    openings: Vec<Pos>,
}

impl SurfaceSearch {
    fn from(world: &World, liquid: &[Pos], searched: &mut Mask) -> Self {
        let mut search = Self { queue: BinaryHeap::new(), cells: Vec::new(), openings: Vec::new() };
        for &pos in liquid {
            searched.add(pos);
            search.push(world, pos);
        }
        search
    }

    fn push(&mut self, world: &World, pos: Pos) {
        // All of the surface ranks alike, so that it is followed to both sides at once.
        let rank = if is_top(world, pos) { i32::MIN } else { pos.y * world.down() };
        self.queue.push(Reverse((rank, self.cells.len())));
        self.cells.push(pos);
    }

    /// Visits one more cell and returns it, unless there is none left.
    fn advance(&mut self, world: &World, searched: &mut Mask) -> Option<Pos> {
        let Reverse((_, number)) = self.queue.pop()?;
        let pos = self.cells[number];
        for beside in SIDES.map(|side| pos + side) {
            let matter = world.matter_at(beside);
            if matter > Matter::Liquid || searched.contains(beside) {
                continue;
            }
            searched.add(beside);
            if matter == Matter::Gas {
                self.openings.push(beside);
            } else {
                self.push(world, beside);
            }
        }
        Some(pos)
    }
}
