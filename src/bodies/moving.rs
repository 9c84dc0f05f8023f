//! Takes the cells of bodies to where the bodies now are.
//!
//! All the bodies of an island are lifted out of the grid before any is put back, so that those which travel together do
//! not get in each other's way. Two true shapes that touch can still have rasters that overlap. A cell whose *home*
//! is taken then *strays* to a free place beside its own body, or if there is none it is hidden.

use std::sync::Arc;

use super::{
    displacing::{Displacement, DisplacingBuffers},
    islands::Islands,
    weighing,
};
use crate::{
    geometry::{Frame, Pose},
    registry::EMPTY,
    world::{
        Contents, Mask, Pos, SIDES, World,
        bodies::{Body, BodyId, BodyShape, Holder, Layout, Matter, Place, Raster},
        shapes::{self, side_steps},
    },
};

/// A body with hidden cells tries to find room for them once in this many ticks, even if it has not moved.
const TICKS_BETWEEN_TRIES: u64 = 15;
/// Islands are moved together until they have this many cells. That bounds the memory for them.
const CELLS_LIFTED_AT_ONCE: usize = 32_768;
/// A cell strays no more than this many steps from its home.
const FARTHEST_STRAY: i32 = 3;

/// Memory that is kept between ticks only to save allocating it.
#[derive(Default)]
pub struct MovingBuffers {
    /// The cells of all the bodies that move, while they are out of the grid.
    lifted: Vec<Lifted>,
    displacing: DisplacingBuffers,
}

/// One body's move.
pub struct Move {
    /// Its place in the world's list.
    pub index: usize,
    /// How it lay before.
    pub from: Arc<Layout>,
    pub to: Raster,
    /// Whether it is put in its new place, and does not travel there.
    pub is_jump: bool,
}

/// A cell that is out of the grid.
struct Lifted {
    /// It is `None` for a cell that has gone.
    contents: Option<Contents>,
    /// Whether it is charged, and whether it has been sparked. Both go with it.
    charge: [bool; 2],
}

/// Moves the cells of every body that is awake, and has left its raster.
pub fn step(world: &mut World, islands: &Islands, buffers: &mut MovingBuffers) {
    let is_time_to_try = world.tick().is_multiple_of(TICKS_BETWEEN_TRIES);
    let mut moves = Vec::new();
    let mut cells = 0;
    for (number, island) in islands.list.iter().enumerate() {
        for &index in island {
            let body = &world.layers.bodies.list[index];
            let to = body.layout.raster.following(body.state.pose, &body.frame(), body.radius);
            if to != body.layout.raster || (body.layout.hidden_count > 0 && is_time_to_try) {
                moves.push(Move { index, from: body.layout.clone(), to, is_jump: false });
                cells += body.shape.cells.len();
            }
        }
        if cells >= CELLS_LIFTED_AT_ONCE || (cells > 0 && number + 1 == islands.list.len()) {
            moves.sort_unstable_by_key(|body_move| body_move.index);
            make_moves(world, &std::mem::take(&mut moves), buffers);
            cells = 0;
        }
    }
}

/// Puts a body at `pose` at once, without passing through what lies between.
pub fn jump(world: &mut World, id: BodyId, pose: Pose) {
    weighing::read_back_one(world, id);
    let Some(index) = world.layers.bodies.index_of(id) else { return };
    let body = &mut world.layers.bodies.list[index];
    body.state.pose = pose;
    body.contacts.clear();
    body.wake();
    let to = body.layout.raster.following(pose, &body.frame(), body.radius);
    if to != body.layout.raster {
        let from = body.layout.clone();
        make_moves(world, &[Move { index, from, to, is_jump: true }], &mut MovingBuffers::default());
    }
}

/// Removes the bodies that have wholly left a world with open edges, and their joints. One that is still tied to
/// something in the world may yet come back.
pub fn remove_departed(world: &mut World) {
    if !world.settings().has_open_edges {
        return;
    }
    let bounds = world.bounds();
    let bodies = &mut world.layers.bodies;
    let is_tied = |id: BodyId| bodies.joints.iter().any(|joint| joint.ends.iter().any(|end| end.body() == Some(id)));
    let has_departed = |body: &&Body| {
        let area = body.layout.area;
        !area.overlaps(bounds) && (!area.overlaps(bounds.grown(bounds.height())) || !is_tied(body.id))
    };
    let departed: Vec<BodyId> = bodies.list.iter().filter(has_departed).map(|body| body.id).collect();
    bodies.list.retain(|body| !departed.contains(&body.id));
    let is_on_departed = |holder: Holder| matches!(holder, Holder::Body(id, _) if departed.contains(&id));
    bodies.joints.retain(|joint| !joint.ends.iter().any(|end| is_on_departed(end.holder)));
}

fn make_moves(world: &mut World, moves: &[Move], buffers: &mut MovingBuffers) {
    let mut displacement = Displacement::begin(world, &mut buffers.displacing);
    let near_walls: Vec<bool> = moves.iter().map(|body_move| displacement.sweep(world, body_move)).collect();
    displacement.lift_swept(world);

    // The mask is taken out of the world for the two loops that write to it for every cell.
    let mut occupied = std::mem::take(Arc::make_mut(&mut world.layers.bodies.occupied));
    buffers.lifted.reserve_exact(moves.iter().map(|body_move| body_move.from.places.len()).sum());
    for body_move in moves {
        lift(world, &body_move.from, &mut occupied, &mut buffers.lifted);
    }
    let mut lifted = buffers.lifted.drain(..);
    let mut put_down = Vec::with_capacity(moves.len());
    for (body_move, is_near_wall) in moves.iter().zip(near_walls) {
        put_down.push(put_at_homes(world, body_move, is_near_wall, &mut occupied, &mut lifted));
    }
    *Arc::make_mut(&mut world.layers.bodies.occupied) = occupied;

    for (body_move, (mut places, homeless)) in moves.iter().zip(put_down) {
        let shape = world.layers.bodies.list[body_move.index].shape.clone();
        let displaced: Vec<usize> = homeless.iter().map(|&(cell, _)| cell).collect();
        for (cell, lifted) in homeless {
            places[cell] = put_astray(world, body_move, shape.cells[cell], lifted, &mut displacement);
        }
        let layout = Layout::with_few_displaced(&shape, body_move.to, places, displaced.into_iter());
        world.touch_gaps(&body_move.from);
        if world.layers.pressure.has_enclosed() && !body_move.is_jump {
            mark_jumped_cells(world, &shape, body_move);
        }
        world.touch_gaps(&layout);
        displacement.lift_proxies_at(world, &layout.gaps);
        world.layers.bodies.list[body_move.index].layout = Arc::new(layout);
    }
    displacement.settle(world, moves);
}

/// Notes the cells that a body's outline has jumped over, so that their air is not taken to have come through it.
fn mark_jumped_cells(world: &mut World, shape: &BodyShape, body_move: &Move) {
    let bounds = world.bounds();
    for face in shape.faces() {
        let [from, to] = [body_move.from.raster, body_move.to].map(|raster| raster.to_world(face.cell));
        let way = shapes::line(from, to);
        let between = way.len().saturating_sub(2);
        // The ways of two cells that turn as they go can have a cell between them, so each is made wider.
        let cells = way.skip(1).take(between).flat_map(|pos| [pos, pos + [1, 0], pos + [0, 1]]);
        for pos in cells.filter(|&pos| bounds.contains(pos)) {
            Arc::make_mut(&mut world.layers.pressure.swept).add(pos);
        }
    }
}

/// Takes the cells of one body out of the grid.
fn lift(world: &mut World, layout: &Layout, occupied: &mut Mask, lifted: &mut Vec<Lifted>) {
    let charge = &world.layers.charge;
    let has_charge = charge.charged().has_any_in(layout.area) || charge.sparks().has_any_in(layout.area);
    for place in &layout.places {
        lifted.push(match place {
            Place::At(pos) => {
                occupied.remove(*pos);
                let charge = if has_charge { world.layers.charge.take(*pos) } else { [false; 2] };
                Lifted { contents: Some(world.lift(*pos)), charge }
            }
            Place::Hidden(contents) => Lifted { contents: Some(Contents::clone(contents)), charge: [false; 2] },
            Place::Gone => Lifted { contents: None, charge: [false; 2] },
        });
    }
}

/// Puts each cell of one body at its home, if that is free. Returns the places, and the cells that are left over with
/// their indices.
fn put_at_homes(
    world: &mut World,
    body_move: &Move,
    is_near_wall: bool,
    occupied: &mut Mask,
    lifted: &mut impl Iterator<Item = Lifted>,
) -> (Vec<Place>, Vec<(usize, Lifted)>) {
    let body = &world.layers.bodies.list[body_move.index];
    let shape = body.shape.clone();
    let frame = body.frame();
    let could_cross_wall = is_near_wall && body_move.to.is_tilted();
    let mut places = Vec::with_capacity(shape.cells.len());
    let mut homeless = Vec::new();
    for (index, (&cell, lifted)) in shape.cells.iter().zip(lifted).enumerate() {
        let home = body_move.to.to_world(cell);
        let is_free = world.id(home) == EMPTY
            && !occupied.contains(home)
            && !(could_cross_wall && is_beyond(&frame, cell, home, |pos| is_wall(world, occupied, pos)));
        if is_free && lifted.contents.is_some() {
            put(world, home, lifted);
            occupied.add(home);
            places.push(Place::At(home));
        } else {
            homeless.push((index, lifted));
            places.push(Place::Gone);
        }
    }
    (places, homeless)
}

/// Whether the cell at `pos` is fixed, while `occupied` is out of the world.
#[inline]
fn is_wall(world: &World, occupied: &Mask, pos: Pos) -> bool {
    world.matter_at(pos) == Matter::Fixed && !occupied.contains(pos)
}

/// Whether something that `is_in_the_way` lies between where a body's `cell` truly is and the place `to`. A raster can be
/// far enough from the true pose to reach across a thin wall.
#[inline]
pub fn is_beyond(frame: &Frame, cell: Pos, to: Pos, is_in_the_way: impl Fn(Pos) -> bool) -> bool {
    let mut pos = Pos::containing(frame.point_to_world(cell.middle()));
    side_steps(to - pos, true).any(|step| {
        pos = pos + step;
        is_in_the_way(pos)
    })
}

#[inline(always)]
fn put(world: &mut World, pos: Pos, lifted: Lifted) {
    if let Some(contents) = lifted.contents {
        world.put(pos, contents);
    }
    if lifted.charge != [false; 2] {
        world.layers.charge.give(pos, lifted.charge);
    }
}

/// Finds a place for a cell whose home is taken, or else hides it.
fn put_astray(
    world: &mut World,
    body_move: &Move,
    cell: Pos,
    lifted: Lifted,
    displacement: &mut Displacement,
) -> Place {
    let Some(contents) = &lifted.contents else { return Place::Gone };
    let Some(pos) = find_room(world, &world.layers.bodies.list[body_move.index], body_move.to, cell) else {
        return Place::Hidden(Box::new(contents.clone()));
    };
    displacement.make_room(world, body_move.index, pos);
    put(world, pos, lifted);
    Arc::make_mut(&mut world.layers.bodies.occupied).add(pos);
    Place::At(pos)
}

/// The nearest place to where a cell truly is that holds gas or liquid, and can be reached through the body's own cells.
fn find_room(world: &World, body: &Body, raster: Raster, cell: Pos) -> Option<Pos> {
    let start = Pos::containing(body.frame().point_to_world(cell.middle()));
    let has_left = world.settings().has_open_edges && !world.bounds().contains(raster.to_world(cell));
    if has_left {
        return None;
    }
    let is_own = |pos: Pos| world.matter_at(pos) == Matter::Body && body.shape.is_near(raster.to_local(pos));
    // From inside a wall there is no telling which side is the right one, but for where the body's other cells are.
    let is_in_wall = world.matter_at(start) == Matter::Fixed;
    let is_free = |pos: Pos| world.matter_at(pos) <= Matter::Liquid && !world.layers.bodies.occupied.contains(pos);
    if is_free(start) {
        return Some(start);
    }
    let mut reached = vec![start];
    let mut next = 0;
    while let Some(&pos) = reached.get(next) {
        for beside in SIDES.map(|side| pos + side) {
            let [dx, dy] = beside - start;
            if is_free(beside) && !(is_in_wall && pos == start) {
                return Some(beside);
            }
            if dx.abs() + dy.abs() < FARTHEST_STRAY && is_own(beside) && !reached.contains(&beside) {
                reached.push(beside);
            }
        }
        next += 1;
    }
    None
}
