//! Turns fixed cells into bodies, and bodies back into fixed cells.

use std::sync::Arc;

use super::splitting::{self, LARGEST_CRUMBLING_PIECE, add_body, leave_in_world, make_crumb, separate_pieces};
use crate::{
    geometry::{Vec2, wrap_angle},
    limits,
    registry::MaterialSet,
    world::{
        NEIGHBOURS, Pos, World,
        bodies::{Body, BodyId, BodyState, Holder, JointEnd, Matter, Part, Place, Raster},
        shapes::Rect,
    },
};

/// A piece that is loosened on purpose becomes a body if it has at least this many cells, and otherwise crumbs.
const SMALLEST_BODY: usize = 4;

/// Whether the cell at `pos` is fixed, and could be made part of a body.
#[inline]
pub fn can_loosen(world: &World, pos: Pos) -> bool {
    world.matter_at(pos) == Matter::Fixed && !world.material(pos).anchored
}

/// Makes a body of each joined piece of the fixed cells in `area` that are not anchored, and are of a material in
/// `only` if that is given. Returns those bodies in reading
/// order, and then the ones that were there already.
pub fn loosen(world: &mut World, area: Rect, only: Option<&MaterialSet>) -> Vec<BodyId> {
    let area = area.within(world.bounds());
    let already_loose = bodies_in(world, area);
    let mut cells = area.bitmap();
    for pos in area.cells().filter(|&pos| can_loosen(world, pos) && only.is_none_or(|set| set.contains(world.id(pos))))
    {
        cells.add(pos.x, pos.y);
    }
    let pieces = separate_pieces(cells, area.top);
    let mut ids: Vec<BodyId> = pieces.iter().filter_map(|piece| loosen_piece(world, piece)).collect();
    ids.extend(already_loose);
    ids
}

/// The bodies that have a cell in `area`.
pub fn bodies_in(world: &World, area: Rect) -> Vec<BodyId> {
    let is_there = |pos: Pos| area.contains(pos) && world.matter_at(pos) == Matter::Body;
    let overlapping = world.layers.bodies.list.iter().filter(|body| body.layout.area.overlaps(area));
    overlapping.filter(|body| body.positions().any(is_there)).map(|body| body.id).collect()
}

/// Loosens joined cells on purpose. Returns their body, unless they are too few or the limits leave no room.
pub fn loosen_piece(world: &mut World, cells: &[Pos]) -> Option<BodyId> {
    if cells.len() < SMALLEST_BODY {
        crumble(world, cells);
        return None;
    }
    make_body(world, cells)
}

/// Lets joined cells fall that nothing holds up. If they have just been made or drawn, they are `is_new`, and then they
/// become part of a body that they touch, as they would of anything else.
pub fn let_fall(world: &mut World, cells: &[Pos], is_new: bool) {
    if is_new && let Some(id) = body_beside(world, cells) {
        add_to_body(world, id, cells);
    } else if cells.len() <= LARGEST_CRUMBLING_PIECE {
        crumble(world, cells);
    } else if make_body(world, cells).is_some() {
        world.layers.bodies.falls += 1;
    }
}

fn crumble(world: &mut World, cells: &[Pos]) {
    unpin(world, cells);
    for &pos in cells {
        make_crumb(world, pos, [0.0; 2]);
    }
}

fn unpin(world: &mut World, cells: &[Pos]) {
    let pinned = &mut world.layers.bodies.pinned;
    for &pos in cells {
        if pinned.contains(pos) {
            Arc::make_mut(pinned).remove(pos);
        }
    }
}

fn make_body(world: &mut World, cells: &[Pos]) -> Option<BodyId> {
    if !world.layers.bodies.admit(cells.len()) {
        return None;
    }
    unpin(world, cells);
    let origin = cells[0];
    let raster = Raster::upright_at(origin);
    let parts = cells.iter().map(|&pos| Part { cell: raster.to_local(pos), place: Place::At(pos) }).collect();
    let state = BodyState::resting_at(Vec2::new(origin.x as f32, origin.y as f32));
    let id = world.layers.bodies.new_body_id();
    add_body(world, Body::new(id, state, raster, parts));
    take_over_joints(world);
    Some(id)
}

/// A body that touches one of `cells`, and has room for them all.
fn body_beside(world: &World, cells: &[Pos]) -> Option<BodyId> {
    let bodies = &world.layers.bodies;
    if bodies.list.is_empty() {
        return None;
    }
    let mut around = cells.iter().flat_map(|&pos| NEIGHBOURS.map(|offset| pos + offset));
    let body = around.find_map(|pos| world.body_at(pos))?;
    let has_room = body.shape.cells.len() + cells.len() <= limits::BODY_CELLS
        && bodies.count_cells() + cells.len() <= limits::ALL_BODY_CELLS;
    has_room.then_some(body.id)
}

fn add_to_body(world: &mut World, id: BodyId, cells: &[Pos]) {
    let Some(body) = world.layers.bodies.get(id) else { return };
    let raster = body.layout.raster;
    // A place may be the home of one of the body's own cells, which has had to make way.
    let (in_the_way, free): (Vec<Pos>, Vec<Pos>) =
        cells.iter().partition(|&&pos| body.shape.contains(raster.to_local(pos)));
    crumble(world, &in_the_way);
    let parts = free.into_iter().map(|pos| Part { cell: raster.to_local(pos), place: Place::At(pos) }).collect();
    splitting::rebuild(world, id, parts);
    take_over_joints(world);
}

/// Fastens to its body each end of a joint whose fixed cell is now in one.
fn take_over_joints(world: &mut World) {
    let bodies = &mut world.layers.bodies;
    for index in 0..bodies.joints.len() {
        for side in 0..2 {
            let end = bodies.joints[index].ends[side];
            if let Holder::Fixed(pos) = end.holder
                && let Some((owner, cell)) = bodies.owner_of(pos)
            {
                let body = &bodies.list[owner];
                bodies.joints[index].ends[side] = JointEnd {
                    holder: Holder::Body(body.id, body.shape.cells[cell]),
                    anchor: body.frame().point_to_local(end.anchor),
                    angle: wrap_angle(end.angle - body.state.pose.angle),
                };
            }
        }
    }
}

/// Makes the cells of a body fixed, and pins them where they are. Its joints hold on to them.
pub fn freeze(world: &mut World, id: BodyId) {
    let bodies = &mut world.layers.bodies;
    let Some(index) = bodies.index_of(id) else { return };
    let body = bodies.list.remove(index);
    for end in bodies.joints.iter_mut().flat_map(|joint| &mut joint.ends) {
        if let Holder::Body(holder, cell) = end.holder
            && holder == id
        {
            *end = JointEnd {
                holder: body.position_of(cell).map_or(Holder::World, Holder::Fixed),
                anchor: body.frame().point_to_world(end.anchor),
                angle: wrap_angle(end.angle + body.state.pose.angle),
            };
        }
    }
    world.touch_gaps(&body.layout);
    for part in body.parts() {
        leave_in_world(world, &body, part);
    }
    for pos in body.positions() {
        world.pin(pos);
    }
}
