//! Makes a body anew when it has lost or gained cells. Each piece that is still joined becomes a body of its own.

use std::{cmp::Reverse, sync::Arc};

use super::weighing::{can_be_in_body, material_at, weigh};
use crate::{
    geometry::Bitmap,
    registry::MaterialId,
    world::{
        NEIGHBOURS, PendingMatter, Pos, World,
        bodies::{Body, BodyId, Holder, Part, Place},
        shapes::Rect,
    },
};

/// A piece of no more cells than this that comes away by itself is not a body. Its cells become crumbs.
pub const LARGEST_CRUMBLING_PIECE: usize = 5;
/// A joint whose cell has gone takes hold of another that is within this many cells, along each axis.
const JOINT_REACH: i32 = 2;

/// Takes from `remaining` each set of cells that are joined by their sides or corners, in reading order.
pub fn separate_pieces(mut remaining: Bitmap, top: i32) -> Vec<Vec<Pos>> {
    let mut pieces = Vec::new();
    let mut first = remaining.first_from(top);
    while let Some([x, y]) = first {
        remaining.remove(x, y);
        // The list is its own queue: the cells from `next` on have yet to have their neighbours looked at.
        let mut piece = vec![Pos::new(x, y)];
        let mut next = 0;
        while let Some(&cell) = piece.get(next) {
            for neighbour in NEIGHBOURS.map(|offset| cell + offset) {
                if remaining.contains(neighbour.x, neighbour.y) {
                    remaining.remove(neighbour.x, neighbour.y);
                    piece.push(neighbour);
                }
            }
            next += 1;
        }
        pieces.push(piece);
        first = remaining.first_from(y);
    }
    pieces
}

/// Makes a body again from the cells that it still has, and `added` ones. The largest piece keeps its id. Every cell
/// goes on with the velocity that it had.
pub fn rebuild(world: &mut World, id: BodyId, added: Vec<Part>) {
    let Some(index) = world.layers.bodies.index_of(id) else { return };
    let old = world.layers.bodies.list.remove(index);
    world.touch_gaps(&old.layout);
    let mut parts = Vec::new();
    for part in old.parts().chain(added) {
        if can_be_in_body(&world.registry()[material_at(world, &part.place)]) {
            parts.push(part);
        } else {
            leave_in_world(world, &old, part);
        }
    }
    let mut heirs = Vec::new();
    for piece in group_into_pieces(parts) {
        if piece.len() <= LARGEST_CRUMBLING_PIECE {
            crumble(world, &old, piece);
        } else if heirs.is_empty() {
            let body = Body { contacts: old.contacts.clone(), ..Body::new(id, old.state, old.layout.raster, piece) };
            heirs.push(add_body(world, body));
        } else if world.layers.bodies.admit(piece.len()) {
            let id = world.layers.bodies.new_body_id();
            heirs.push(add_body(world, Body::new(id, old.state, old.layout.raster, piece)));
        } else {
            for part in piece {
                leave_in_world(world, &old, part);
            }
        }
    }
    pass_joints_on(world, id, &heirs);
}

/// Weighs a body, marks its cells as its own, and puts it in the list.
pub fn add_body(world: &mut World, mut body: Body) -> BodyId {
    let weight = weigh(world, &body).expect("a new body has only cells that can be in one");
    body.set_weight(weight);
    world.touch_gaps(&body.layout);
    let bodies = &mut world.layers.bodies;
    let occupied = Arc::make_mut(&mut bodies.occupied);
    for pos in body.positions() {
        // What rests on a cell, or is wired to it, must notice that it has another owner.
        world.activity.touch(pos);
        occupied.add(pos);
    }
    let id = body.id;
    bodies.list.insert(bodies.list.partition_point(|other| other.id < id), body);
    id
}

/// Sorts parts into joined pieces, largest first.
fn group_into_pieces(mut parts: Vec<Part>) -> Vec<Vec<Part>> {
    let Some(area) = Rect::holding(parts.iter().map(|part| part.cell)) else { return Vec::new() };
    let mut cells = area.bitmap();
    for part in &parts {
        cells.add(part.cell.x, part.cell.y);
    }
    let mut pieces = separate_pieces(cells, area.top);
    if pieces.len() == 1 {
        return vec![parts];
    }
    pieces.sort_by_key(|piece| Reverse(piece.len()));
    parts.sort_unstable_by_key(|part| part.cell.reading_order());
    let part_at =
        |cell: Pos| parts[parts.partition_point(|part| part.cell.reading_order() < cell.reading_order())].clone();
    pieces.into_iter().map(|piece| piece.into_iter().map(part_at).collect()).collect()
}

/// Makes a part of `body` an ordinary cell. A hidden one becomes pending matter, which lands where there is room.
pub fn leave_in_world(world: &mut World, body: &Body, part: Part) {
    match part.place {
        Place::At(pos) => {
            Arc::make_mut(&mut world.layers.bodies.occupied).remove(pos);
            world.activity.touch(pos);
        }
        Place::Hidden(contents) => {
            let home = body.layout.raster.to_world(part.cell);
            let has_left = world.settings().has_open_edges && !world.bounds().contains(home);
            if !has_left {
                let at = world.bounds().nearest_cell(home);
                world.layers.zones.pending.push(PendingMatter::new(at, *contents, 1.0));
            }
        }
        Place::Gone => {}
    }
}

/// Makes crumbs of some parts of `body`.
fn crumble(world: &mut World, body: &Body, parts: Vec<Part>) {
    for part in parts {
        let pos = part.place.pos();
        leave_in_world(world, body, part);
        if let Some(pos) = pos {
            make_crumb(world, pos, body.velocity_at(pos.middle()).into());
        }
    }
}

/// Makes a crumb of a solid cell that is in no body. The velocity is in cells a tick.
pub fn make_crumb(world: &mut World, pos: Pos, velocity: [f32; 2]) {
    Arc::make_mut(&mut world.layers.bodies.crumbs).add(pos);
    world.set_velocity(pos, velocity);
}

/// Breaks a solid cell off, and throws it. It becomes `remains`, or with none stays what it is.
pub fn break_off(world: &mut World, pos: Pos, remains: Option<MaterialId>, velocity: [f32; 2]) {
    world.layers.bodies.forget_cell(pos);
    if let Some(remains) = remains {
        world.transform(pos, remains);
    }
    if can_be_in_body(world.material(pos)) {
        make_crumb(world, pos, velocity);
    } else {
        world.set_velocity(pos, velocity);
    }
}

/// Gives each joint of the body `old` to the one of its `heirs` that has the joint's cell, or else removes it.
fn pass_joints_on(world: &mut World, old: BodyId, heirs: &[BodyId]) {
    let bodies = &mut world.layers.bodies;
    let mut broken = Vec::new();
    for index in 0..bodies.joints.len() {
        for end in 0..2 {
            let Holder::Body(id, cell) = bodies.joints[index].ends[end].holder else { continue };
            if id != old {
                continue;
            }
            let mut nearby = [cell].into_iter().chain(Rect::between(cell, cell).grown(JOINT_REACH).cells());
            let holder = nearby.find_map(|cell| {
                let heir =
                    heirs.iter().find(|&&heir| bodies.get(heir).is_some_and(|body| body.shape.contains(cell)))?;
                Some(Holder::Body(*heir, cell))
            });
            match holder {
                Some(holder) => bodies.joints[index].ends[end].holder = holder,
                None => broken.push(bodies.joints[index].id),
            }
        }
    }
    for id in broken {
        bodies.remove_joint(id);
    }
}
