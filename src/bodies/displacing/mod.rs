//! Finds room for the loose matter that bodies move into, on the side of the hull where it was.
//!
//! A raster gives every place a cell in the body's own coordinates. So to the body it is the loose matter that moves,
//! and a cell is *swept* if its way leads through one of the body's faces. It is lifted out, as a *piece*, and starts
//! again from that face once the body is in its new place. From there it floods through loose matter only, so it can
//! cross no wall.
//!
//! ```text
//!   before          swept           settled
//!   . # . . # .     . . . . . .     ~ . . . . ~
//!   ~ # # # # ~     ~ # . . # ~     ~ # . . # ~      #  a boat that sinks by a cell
//!   ~ ~ ~ ~ ~ ~     ~ # # # # ~     ~ # # # # ~      ~  water
//! ```
//!
//! Grains settle first, and may push out a liquid or a gas. Liquids are next, and gases last. A piece that is shut in
//! with no room *seeps* along the body's outline to the next face that is open. If there is no room anywhere, it
//! becomes pending matter.

mod liquid;
mod outlets;
mod riders;
mod scatter;

use std::sync::Arc;

use rustc_hash::FxHashMap;

use self::{outlets::Outlets, riders::Rider};
use super::moving::Move;
use crate::{
    registry::EMPTY,
    world::{
        CellFlags, Contents, Mask, PendingMatter, Pos, World,
        bodies::{BodyShape, Face, Matter, NEAR, Raster},
        shapes::Rect,
    },
    zones,
};

/// Sets that are kept between ticks only to save allocating them.
#[derive(Default)]
pub struct DisplacingBuffers {
    /// The cells that are swept, and then the places that a flood has reached.
    marked: Mask,
    /// The places that a search for the surface has reached.
    searched: Mask,
    /// The places that bodies have left, where there is liquid near.
    vacated: Mask,
}

/// A loose cell that is out of the grid.
struct Piece {
    contents: Contents,
    is_crumb: bool,
}

/// A loose cell that a body has moved into.
struct Swept {
    /// The body's place in the world's list.
    body: usize,
    pos: Pos,
    matter: Matter,
    /// The face that met it, if the body travelled.
    face: Option<Face>,
}

/// The pieces of one kind that wait to settle, by the place that they start from.
type Waiting = FxHashMap<Pos, Vec<Piece>>;

/// Where some pieces start from.
#[derive(Clone, Copy)]
struct Start {
    body: usize,
    pos: Pos,
}

/// The displacing of loose matter by one set of moves.
pub struct Displacement<'a> {
    buffers: &'a mut DisplacingBuffers,
    swept: Vec<Swept>,
    /// The pieces that have been lifted, and have yet to be given a start.
    lifted: Vec<(Swept, Piece)>,
    /// For gases, liquids and grains in that order, the pieces that wait, and their starts in the order to take them up.
    waiting: [Waiting; 3],
    starts: [Vec<Start>; 3],
    riders: Vec<Rider>,
    /// The bodies that have moved near a liquid.
    wet_bodies: Vec<usize>,
}

/// A rectangle that holds the homes of all the cells of a shape.
fn area_of(shape: &BodyShape, raster: Raster) -> Rect {
    let homes = shape.outlines[0].iter().map(|face| raster.to_world(face.cell));
    Rect::holding(homes).expect("an outline has faces").grown(1)
}

impl<'a> Displacement<'a> {
    pub fn begin(world: &World, buffers: &'a mut DisplacingBuffers) -> Self {
        for mask in [&mut buffers.marked, &mut buffers.searched, &mut buffers.vacated] {
            mask.reset(world.chunks());
        }
        Self {
            buffers,
            swept: Vec::new(),
            lifted: Vec::new(),
            waiting: Default::default(),
            starts: Default::default(),
            riders: Vec::new(),
            wet_bodies: Vec::new(),
        }
    }

    /// Finds the cells that one move sweeps, and returns whether anything fixed is near. The body must still be where
    /// it was.
    pub fn sweep(&mut self, world: &World, body_move: &Move) -> bool {
        let shape = &world.layers.bodies.list[body_move.index].shape;
        let new_area = area_of(shape, body_move.to);
        let area = if body_move.is_jump { new_area } else { new_area.around(body_move.from.area).grown(NEAR) };
        let mut has_liquid = body_move.is_jump;
        let mut has_grains = false;
        let mut has_walls = false;
        world.visit_cells_among_bodies(area, |pos| {
            let matter = world.matter_at(pos);
            has_walls |= matter == Matter::Fixed;
            if !matter.is_loose() || self.buffers.marked.contains(pos) {
                return;
            }
            has_liquid |= matter == Matter::Liquid;
            has_grains |= matter == Matter::Grain;
            let before = body_move.from.raster.to_local(pos);
            let after = body_move.to.to_local(pos);
            let has_way = !body_move.is_jump && !shape.contains(before);
            let face = if has_way { shape.first_face_between(before, after) } else { None };
            if face.is_some() || shape.contains(after) {
                self.buffers.marked.add(pos);
                self.swept.push(Swept { body: body_move.index, pos, matter, face });
            }
        });
        if has_grains && !body_move.is_jump {
            riders::find(world, shape, body_move, &mut self.riders);
        }
        if has_liquid {
            self.wet_bodies.push(body_move.index);
            for pos in
                body_move.from.places.iter().filter_map(|place| place.pos()).chain(body_move.from.gaps.iter().copied())
            {
                self.buffers.vacated.add(world.bounds().nearest_cell(pos));
            }
        }
        has_walls
    }

    /// Takes all the swept cells out of the grid. The particles of a proxy cell have moved already, and only lose it.
    pub fn lift_swept(&mut self, world: &mut World) {
        if self.swept.iter().any(|swept| world.cell(swept.pos).is_proxy()) {
            zones::lift_proxies(world, &self.buffers.marked);
        }
        for swept in std::mem::take(&mut self.swept) {
            if let Some(piece) = lift(world, swept.pos) {
                self.lifted.push((swept, piece));
            }
        }
    }

    /// Takes any proxy cells at `places` out of the grid, and leaves their particles be. One that was left in a gap
    /// would be made a particle afresh, in the middle of the hull, and might come out on either side.
    pub fn lift_proxies_at(&mut self, world: &mut World, places: &[Pos]) {
        if places.iter().any(|&pos| world.cell(pos).is_proxy()) {
            self.buffers.marked.clear();
            for &pos in places {
                self.buffers.marked.add(world.bounds().nearest_cell(pos));
            }
            zones::lift_proxies(world, &self.buffers.marked);
        }
    }

    /// Empties a place of gas or liquid, for a cell of the body at `body` in the list that strays there.
    pub fn make_room(&mut self, world: &mut World, body: usize, pos: Pos) {
        self.lift_proxies_at(world, &[pos]);
        let matter = world.matter_at(pos);
        if let Some(piece) = lift(world, pos) {
            self.lifted.push((Swept { body, pos, matter, face: None }, piece));
        }
    }

    /// Puts every piece back. The bodies must be in their new places.
    pub fn settle(mut self, world: &mut World, moves: &[Move]) {
        if self.lifted.is_empty() && self.riders.is_empty() && self.wet_bodies.is_empty() {
            return;
        }
        world.with_gaps_sealed(|world| {
            riders::carry(world, std::mem::take(&mut self.riders));
            let mut outlets = Outlets::default();
            for (swept, piece) in std::mem::take(&mut self.lifted) {
                match outlets.start_for(world, &swept) {
                    Some(pos) => self.add_waiting(swept.matter, Start { body: swept.body, pos }, piece),
                    None => leave_pending(world, swept.pos, piece),
                }
            }
            self.settle_all(world, Matter::Grain, &mut outlets);
            self.settle_all(world, Matter::Liquid, &mut outlets);
            self.buffers.marked.clear();
            for body_move in moves {
                if self.wet_bodies.binary_search(&body_move.index).is_ok() {
                    self.fill_wake(world, body_move);
                }
            }
            self.settle_all(world, Matter::Gas, &mut outlets);
        });
    }

    fn add_waiting(&mut self, matter: Matter, start: Start, piece: Piece) {
        self.waiting[matter as usize].entry(start.pos).or_default().push(piece);
        self.starts[matter as usize].push(start);
    }

    /// Settles all the pieces of one kind. One flood takes up all those that it meets on its way.
    fn settle_all(&mut self, world: &mut World, matter: Matter, outlets: &mut Outlets) {
        for start in std::mem::take(&mut self.starts[matter as usize]) {
            if !self.waiting[matter as usize].contains_key(&start.pos) {
                continue;
            }
            self.buffers.searched.clear();
            let mut carried = Vec::new();
            let mut next = Some(start.pos);
            while let Some(pos) = next {
                if matter == Matter::Liquid {
                    self.pour(world, Start { pos, ..start }, &mut carried);
                } else {
                    self.scatter(world, matter, Start { pos, ..start }, &mut carried);
                }
                if carried.is_empty() {
                    break;
                }
                self.buffers.searched.add(pos);
                next = outlets.next_along(world, start, &self.buffers.searched);
            }
            for piece in carried {
                leave_pending(world, start.pos, piece);
            }
        }
    }

    /// Puts a piece down in place of something that gives way more easily, which then waits in its turn.
    fn put_down(&mut self, world: &mut World, at: Start, piece: Piece) {
        let matter = world.matter_at(at.pos);
        if let Some(pushed_out) = lift(world, at.pos) {
            self.add_waiting(matter, at, pushed_out);
        }
        world.put(at.pos, piece.contents);
        if piece.is_crumb {
            Arc::make_mut(&mut world.layers.bodies.crumbs).add(at.pos);
        }
    }
}

/// Takes a loose cell out of the grid, unless it is air.
fn lift(world: &mut World, pos: Pos) -> Option<Piece> {
    if world.id(pos) == EMPTY {
        return None;
    }
    let is_crumb = world.layers.bodies.crumbs.contains(pos);
    if is_crumb {
        Arc::make_mut(&mut world.layers.bodies.crumbs).remove(pos);
    }
    world.release_proxy(pos);
    Some(Piece { contents: world.lift(pos), is_crumb })
}

fn leave_pending(world: &mut World, at: Pos, mut piece: Piece) {
    // By the time that it lands, the mark of its last move would be taken for that of a new one.
    piece.contents.cell.flags.remove(CellFlags::MOVED);
    world.layers.zones.pending.push(PendingMatter::new(at, piece.contents, 1.0));
}
