//! What the player's tools do to bodies. They work out from a click or a drag what is meant.

use super::{
    joints::{JointSpec, change_joint, join},
    loosening::{bodies_in, can_loosen, freeze, loosen, loosen_piece},
};
use crate::{
    diagnostic::Diagnostic,
    geometry::Vec2,
    limits,
    world::{
        NEIGHBOURS, Pos, World,
        bodies::{BodyId, Holder, JointKind, JointOptions, Matter},
        shapes::Rect,
    },
};

/// A tool that misses a solid takes the nearest one within this many cells along each axis.
const AIM_TOLERANCE: i32 = 3;
/// A hinge that is put within this many cells of a body's centre of mass goes exactly there, so that a wheel runs true.
const HUB_TOLERANCE: f32 = 3.0;

/// Which solids a tool acts on.
#[derive(Clone, Copy, Debug)]
pub enum Selection {
    Area(Rect),
    /// The whole piece that has this cell.
    PieceAt(Pos),
}

/// Makes bodies of the fixed cells that are selected.
pub fn loosen_selection(world: &mut World, selection: Selection) {
    match selection {
        Selection::Area(area) => {
            loosen(world, area, None);
        }
        Selection::PieceAt(pos) => {
            let piece = piece_at(world, pos);
            loosen_piece(world, &piece);
        }
    }
}

/// Freezes the bodies that are selected, and pins the fixed cells.
pub fn freeze_selection(world: &mut World, selection: Selection) {
    let (area, cells) = match selection {
        Selection::Area(area) => (area, area.within(world.bounds()).cells().collect()),
        Selection::PieceAt(pos) => (Rect::between(pos, pos), piece_at(world, pos)),
    };
    for id in bodies_in(world, area) {
        freeze(world, id);
    }
    for pos in cells {
        world.pin(pos);
    }
}

/// The body that a click at `pos` takes hold of, and the point that it holds, in that body's own coordinates.
pub fn grip_near(world: &World, pos: Pos) -> Option<(BodyId, Vec2)> {
    let pos = nearest(pos, |near| world.matter_at(near) == Matter::Body)?;
    let body = world.body_at(pos)?;
    Some((body.id, body.frame().point_to_local(pos.middle())))
}

/// Makes the joint that a drag means, with a motor if it has a `speed`. A piece at either end is loosened if it stands
/// free, as a new drawing does in a world that is paused or has no `collapse`.
pub fn join_by_hand(world: &mut World, kind: JointKind, drag: [Pos; 2], speed: Option<f32>) -> Result<(), Diagnostic> {
    let is_click = drag[0] == drag[1];
    if is_click && (kind.spans() || kind == JointKind::Slider) {
        return Err(Diagnostic::error(format!("a {} is dragged out from one end to the other", kind.name())));
    }
    let mut points = drag.map(Pos::middle);
    let mut holders = [holder_near(world, drag[0]), Holder::World];
    if !is_click && kind != JointKind::Slider {
        holders[1] = holder_near(world, drag[1]);
    }
    match holders {
        [Holder::Body(first, _), Holder::Body(second, _)] if first == second => {
            if !kind.spans() && world.body_at(drag[1]).is_some() {
                let error = Diagnostic::error(format!("both ends of the {} are on one piece", kind.name()));
                return Err(error.help("solids that touch are one piece, so leave a gap between a wheel and its cart"));
            }
            holders[1] = Holder::World;
        }
        [Holder::Body(..), _] => {}
        [_, Holder::Body(..)] => {
            holders.reverse();
            if kind.spans() {
                points.reverse();
            }
        }
        _ => {
            let error = Diagnostic::error(format!("a {} needs something that can move", kind.name()));
            return Err(error.help("put it on a body, or on a solid that touches neither a wall nor the world's edge"));
        }
    }
    if let Holder::Body(id, _) = holders[0]
        && let Some(body) = world.layers.bodies.get(id)
        && kind == JointKind::Hinge
        && body.state.pose.position.distance(points[0]) <= HUB_TOLERANCE
    {
        points[0] = body.state.pose.position;
    }
    let id = join(world, JointSpec { kind, holders, point: points[0], far_point: Some(points[1]) })?;
    let Some(joint) = world.layers.bodies.joint(id) else { return Ok(()) };
    let length = if kind == JointKind::Slider { Some(points[0].distance(points[1])) } else { joint.options.length };
    change_joint(world, id, JointOptions { speed, length, ..joint.options })
}

/// What an end of a joint that is put at `pos` is fastened to. It loosens a piece there that stands free.
fn holder_near(world: &mut World, pos: Pos) -> Holder {
    let Some(pos) = nearest(pos, |near| world.bounds().contains(near) && !world.matter_at(near).is_loose()) else {
        return Holder::World;
    };
    if let Some(body) = world.body_at(pos) {
        return JointSpec::on_body(body.id);
    }
    let piece = piece_at(world, pos);
    let is_anchor = |beside: Pos| world.matter_at(beside) == Matter::Fixed && world.material(beside).anchored;
    let is_held = |&cell: &Pos| {
        world.layers.bodies.pinned.contains(cell) || NEIGHBOURS.iter().any(|&offset| is_anchor(cell + offset))
    };
    if piece.is_empty() || piece.len() > limits::BODY_CELLS || piece.iter().any(is_held) {
        return Holder::Fixed(pos);
    }
    loosen_piece(world, &piece).map_or(Holder::World, JointSpec::on_body)
}

/// The nearest cell to `pos` that `is_wanted`, within [`AIM_TOLERANCE`].
fn nearest(pos: Pos, is_wanted: impl Fn(Pos) -> bool) -> Option<Pos> {
    let distance = |near: &Pos| (*near - pos).map(|offset| offset * offset).iter().sum::<i32>();
    Rect::between(pos, pos).grown(AIM_TOLERANCE).cells().filter(|&near| is_wanted(near)).min_by_key(distance)
}

/// The fixed cells that are joined to `start` and could be loosened. It stops once there are too many for a body.
fn piece_at(world: &World, start: Pos) -> Vec<Pos> {
    if !can_loosen(world, start) {
        return Vec::new();
    }
    let mut seen = world.mask();
    seen.add(start);
    let mut piece = vec![start];
    let mut next = 0;
    while next < piece.len() && piece.len() <= limits::BODY_CELLS {
        for beside in NEIGHBOURS.map(|offset| piece[next] + offset) {
            if !seen.contains(beside) && can_loosen(world, beside) {
                seen.add(beside);
                piece.push(beside);
            }
        }
        next += 1;
    }
    piece
}
