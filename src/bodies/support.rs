//! Finds the fixed pieces that nothing holds up, in a world with `collapse`.
//!
//! A *footing* is a fixed cell with a support of its own. It is *firm* if it is anchored, pinned or beside a closed
//! edge, and otherwise it stands on resting powder. A piece stays if it has a footing.
//!
//! The world remembers which cells were fixed, and which were footings. A search starts only beside a cell for which
//! that has changed. It goes downward first, and stops at the first firm footing or at the trail of another search. So
//! its cost follows how far away the support is, and not how large the piece is.

use std::sync::Arc;

use super::loosening::let_fall;
use crate::{
    bits, limits,
    registry::{Kind, Traits},
    workers::Workers,
    world::{CellFlags, Mask, NEIGHBOURS, Pos, World, bodies::Matter, cells_of},
};

/// The order in which a search takes up a cell's neighbours, for gravity toward greater y. It follows the last first.
const SEARCH_ORDER: [[i32; 2]; 8] = [[0, -1], [-1, -1], [1, -1], [-1, 0], [1, 0], [-1, 1], [1, 1], [0, 1]];

/// A liquid that flows in no more than this many of 256 ticks, as mud does, bears what is fixed as a powder would.
/// That is a `viscosity` of 0.95 or more.
const MOST_PASTE_FLOW: u16 = 13;

/// Sets that are kept between ticks only to save allocating them.
#[derive(Default)]
pub struct SupportBuffers {
    /// The cells that have become fixed since the last check.
    appeared: Mask,
    /// The cells that are no longer fixed.
    vanished: Mask,
    /// The places from which to search.
    seeds: Mask,
    /// The cells that a search has reached.
    seen: Mask,
    /// Those of them that stay.
    held: Mask,
}

/// Drops what is remembered for `collapse`, in a world that does not have it.
pub fn forget(world: &mut World) {
    let bodies = &mut world.layers.bodies;
    if !bodies.fixed.is_empty() {
        Arc::make_mut(&mut bodies.fixed).clear();
        Arc::make_mut(&mut bodies.footings).clear();
    }
}

/// Lets fall each piece that has lost its support, or has been made with none. All changes are among `awake`.
pub fn step(world: &mut World, awake: &Mask, buffers: &mut SupportBuffers, workers: Workers) {
    let SupportBuffers { appeared, vanished, seeds, seen, held } = buffers;
    for mask in [appeared, vanished, seeds, seen, held] {
        mask.reset(world.chunks());
    }
    let changes = workers.map(awake.live_chunks_by_column().into_iter(), |chunk| {
        awake.words_in(chunk).filter_map(|(start, word)| WordChange::find(world, start, word)).collect::<Vec<_>>()
    });
    for change in changes.into_iter().flatten() {
        change.note(world, buffers);
    }
    buffers.seeds.add_grown(&buffers.vanished);
    fix_crumbs_beside_new_cells(world, buffers);
    let SupportBuffers { appeared, seeds, seen, held, .. } = buffers;
    for (start, word) in seeds.words() {
        while let Some(seed) = cells_of(start, word & world.layers.bodies.fixed.word(start) & !seen.word(start)).next()
        {
            let mut search = Search { world, seen, held, cells: Vec::new(), on_powder: Vec::new() };
            let finding = search.run(seed);
            let cells = search.cells;
            if finding == Finding::Loose {
                let_fall(world, &cells, cells.iter().any(|&pos| appeared.contains(pos)));
                continue;
            }
            world.layers.bodies.has_refused |= finding == Finding::TooLarge;
            for pos in cells {
                held.add(pos);
            }
        }
    }
}

/// Some awake cells of one word, which are not as they are remembered.
struct WordChange {
    start: Pos,
    awake: u64,
    /// Those of them that are now fixed, and those that are footings.
    fixed: u64,
    footings: u64,
}

impl WordChange {
    fn find(world: &World, start: Pos, awake: u64) -> Option<Self> {
        let bodies = &world.layers.bodies;
        let fixed =
            world.having(Traits::RIGID, start, awake & !bodies.occupied.word(start) & !bodies.crumbs.word(start));
        let footings = bits::filter(fixed, |bit| is_footing(world, start + [bit as i32, 0]));
        let is_same = fixed == bodies.fixed.word(start) & awake && footings == bodies.footings.word(start) & awake;
        (!is_same).then_some(Self { start, awake, fixed, footings })
    }

    /// Brings what is remembered up to date, and notes where to search.
    fn note(self, world: &mut World, buffers: &mut SupportBuffers) {
        let Self { start, awake, fixed, footings } = self;
        let bodies = &mut world.layers.bodies;
        let (old_fixed, old_footings) = (bodies.fixed.word(start), bodies.footings.word(start));
        let appeared = fixed & !old_fixed;
        buffers.appeared.add_word(start, appeared);
        buffers.vanished.add_word(start, old_fixed & awake & !fixed);
        // The cells of a run are in one piece, so only the first is a seed.
        buffers.seeds.add_word(start, (appeared & !(appeared << 1)) | (old_footings & fixed & !footings));
        Arc::make_mut(&mut bodies.fixed).set_word(start, fixed | (old_fixed & !awake));
        Arc::make_mut(&mut bodies.footings).set_word(start, footings | (old_footings & !awake));
    }
}

/// Joins each new solid to the resting crumbs that it touches, so that ice or a crust can grow from specks.
fn fix_crumbs_beside_new_cells(world: &mut World, buffers: &mut SupportBuffers) {
    if world.layers.bodies.crumbs.is_empty() {
        return;
    }
    let mut unvisited: Vec<Pos> = buffers.appeared.cells().collect();
    while let Some(pos) = unvisited.pop() {
        for beside in NEIGHBOURS.map(|offset| pos + offset) {
            if world.layers.bodies.crumbs.contains(beside) && world.cell(beside).velocity() == [0.0; 2] {
                Arc::make_mut(&mut world.layers.bodies.crumbs).remove(beside);
                world.activity.touch(beside);
                let word_start = Pos::new(beside.x - beside.x % u64::BITS as i32, beside.y);
                if let Some(change) = WordChange::find(world, word_start, 1 << (beside.x - word_start.x)) {
                    change.note(world, buffers);
                }
                unvisited.push(beside);
            }
        }
    }
}

#[inline]
fn is_footing(world: &World, pos: Pos) -> bool {
    is_resting_powder(world, pos + [0, world.down()]) || is_firm(world, pos)
}

#[inline]
fn is_firm(world: &World, pos: Pos) -> bool {
    let is_at_closed_edge = !world.settings().has_open_edges && !world.bounds().grown(-1).contains(pos);
    is_at_closed_edge || world.material(pos).anchored || world.layers.bodies.pinned.contains(pos)
}

#[inline]
fn is_resting_powder(world: &World, pos: Pos) -> bool {
    let cell = world.cell(pos);
    let mover = &world.registry().tables.movers[cell.material.index()];
    let is_ground = mover.kind == Kind::Powder || (mover.kind == Kind::Liquid && mover.flow <= MOST_PASTE_FLOW);
    is_ground && cell.velocity()[1].abs() < 1.0 && !cell.has(CellFlags::FLYING)
}

/// What a search has found out about a piece.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Finding {
    Held,
    /// It has too many cells to be a body, and none of those that were seen is a footing.
    TooLarge,
    Loose,
}

/// One search for support.
struct Search<'a> {
    world: &'a World,
    seen: &'a mut Mask,
    held: &'a Mask,
    /// The cells that this search has reached.
    cells: Vec<Pos>,
    /// Those of them that stand on powder.
    on_powder: Vec<Pos>,
}

impl Search<'_> {
    fn run(&mut self, seed: Pos) -> Finding {
        let bodies = &self.world.layers.bodies;
        let down = if self.world.down() < 0 { -1 } else { 1 };
        let mut unvisited = vec![seed];
        self.seen.add(seed);
        self.cells.push(seed);
        while let Some(pos) = unvisited.pop() {
            if bodies.footings.contains(pos) && self.is_sure_footing(pos) {
                return Finding::Held;
            }
            for beside in SEARCH_ORDER.map(|[dx, dy]| pos + [dx, dy * down]) {
                if self.held.contains(beside) {
                    return Finding::Held;
                }
                if bodies.fixed.contains(beside) && !self.seen.contains(beside) {
                    self.seen.add(beside);
                    self.cells.push(beside);
                    unvisited.push(beside);
                }
            }
            if self.cells.len() > limits::BODY_CELLS {
                return if self.on_powder.is_empty() { Finding::TooLarge } else { Finding::Held };
            }
        }
        // A box of sand must not hold itself up by its lid, so the powder has to lie on some other piece.
        let is_another_piece = |bed: Pos| self.held.contains(bed) || !self.seen.contains(bed);
        let is_held = self.on_powder.iter().any(|&pos| self.bed_under(pos).is_some_and(is_another_piece));
        if is_held { Finding::Held } else { Finding::Loose }
    }

    /// Whether a footing is sure to hold, before the whole piece is known. One that may yet hold is kept for later.
    fn is_sure_footing(&mut self, pos: Pos) -> bool {
        if is_firm(self.world, pos) {
            return true;
        }
        self.on_powder.push(pos);
        self.on_powder.len() == 1 && self.bed_under(pos).is_some_and(|bed| self.world.material(bed).anchored)
    }

    /// The fixed cell on which the powder under `pos` lies, if it lies on one.
    fn bed_under(&self, pos: Pos) -> Option<Pos> {
        let down = [0, self.world.down()];
        let mut bed = pos + down;
        while self.world.matter_at(bed) == Matter::Grain || is_resting_powder(self.world, bed) {
            bed = bed + down;
        }
        (self.world.matter_at(bed) == Matter::Fixed).then_some(bed)
    }
}
