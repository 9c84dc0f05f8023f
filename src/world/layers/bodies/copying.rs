//! How bodies, joints, pins and crumbs go with a stamp.

use std::{
    collections::BTreeMap,
    f32::consts::{FRAC_PI_2, PI},
    sync::Arc,
};

use super::{
    Bodies,
    body::{Body, BodyId, Part, Place},
    joint::{Holder, Joint, JointEnd, JointKind},
};
use crate::{
    geometry::{Vec2, wrap_angle},
    limits,
    world::{
        layer::{Placement, Turn},
        pos::Pos,
    },
};

/// A placement, as a flip from left to right that is followed by quarter turns and a move.
struct Transform<'a> {
    placement: &'a Placement,
    is_mirrored: bool,
    quarters: u8,
}

impl<'a> Transform<'a> {
    fn of(placement: &'a Placement) -> Self {
        let (is_mirrored, quarters) = match placement.turn {
            None => (false, 0),
            Some(Turn::Clockwise) => (false, 1),
            Some(Turn::FlipAcross) => (true, 0),
            Some(Turn::FlipDown) => (true, 2),
        };
        Self { placement, is_mirrored, quarters }
    }

    /// This is −1 if clockwise becomes anticlockwise, and otherwise 1.
    fn handedness(&self) -> f32 {
        if self.is_mirrored { -1.0 } else { 1.0 }
    }

    /// What becomes of a point in a body's own coordinates, which are flipped but not turned.
    fn local_point(&self, point: Vec2) -> Vec2 {
        point.with_x(point.x * self.handedness())
    }

    fn local_cell(&self, cell: Pos) -> Pos {
        Pos::containing(self.local_point(cell.middle()))
    }

    fn direction(&self, direction: Vec2) -> Vec2 {
        (0..self.quarters).fold(self.local_point(direction), |turned, _| turned.perp())
    }

    fn point(&self, point: Vec2) -> Vec2 {
        let cell = Pos::containing(point);
        self.placement.moved(cell).middle() + self.direction(point - cell.middle())
    }

    /// What becomes of the angle of a body.
    fn angle(&self, angle: f32) -> f32 {
        wrap_angle(angle * self.handedness() + f32::from(self.quarters) * FRAC_PI_2)
    }
}

impl Bodies {
    /// Takes on what `source` has of the cells that `placement` copies. Past the limits, those cells are fixed.
    pub(super) fn copy_piece(&mut self, source: &Self, placement: &Placement) {
        let transform = Transform::of(placement);
        for (from, to) in [(&source.pinned, &mut self.pinned), (&source.crumbs, &mut self.crumbs)] {
            for pos in from.cells_in(placement.source).filter_map(|pos| placement.destination(pos)) {
                Arc::make_mut(to).add(pos);
            }
        }
        let mut new_ids = BTreeMap::new();
        for body in source.list.iter().filter(|body| body.layout.area.overlaps(placement.source)) {
            if let Some(id) = self.copy_body(body, &transform) {
                new_ids.insert(body.id, id);
            }
        }
        for joint in &source.joints {
            self.copy_joint(source, joint, &transform, &new_ids);
        }
    }

    /// Copies a body, if any of its cells are copied. The next tick takes out the rest, and splits it if need be.
    fn copy_body(&mut self, body: &Body, transform: &Transform) -> Option<BodyId> {
        let placement = transform.placement;
        let mut parts = Vec::new();
        for Part { cell, place } in body.parts() {
            let place = match place {
                Place::At(pos) => placement.destination(pos).map_or(Place::Gone, Place::At),
                Place::Hidden(_) if placement.destination(body.layout.raster.to_world(cell)).is_none() => Place::Gone,
                other => other,
            };
            parts.push(Part { cell: transform.local_cell(cell), place });
        }
        if parts.iter().all(|part| matches!(part.place, Place::Gone)) || !self.admit(parts.len()) {
            return None;
        }
        let mut state = body.state;
        state.pose.position = transform.point(state.pose.position);
        state.pose.angle = transform.angle(state.pose.angle);
        state.velocity.linear = transform.direction(state.velocity.linear);
        state.velocity.angular *= transform.handedness();
        state.weight.centre = transform.local_point(state.weight.centre);
        let raster = body.layout.raster.copied(transform.is_mirrored, transform.quarters, |pos| placement.moved(pos));
        let mut copy = Body::new(self.new_body_id(), state, raster, parts);
        copy.wake();
        for pos in copy.positions() {
            Arc::make_mut(&mut self.occupied).add(pos);
        }
        self.list.push(copy);
        self.list.last().map(|body| body.id)
    }

    /// Copies a joint, if all that holds it has been copied.
    fn copy_joint(&mut self, source: &Self, joint: &Joint, transform: &Transform, new_ids: &BTreeMap<BodyId, BodyId>) {
        let [Some(first), Some(second)] = joint.ends.map(|end| copy_end(source, &end, transform, new_ids)) else {
            return;
        };
        if self.joints.len() >= limits::JOINTS {
            return;
        }
        let mut copy = Joint { id: self.new_joint_id(), ends: [first, second], ..*joint };
        if copy.kind == JointKind::Hinge {
            copy.options.speed = copy.options.speed.map(|speed| speed * transform.handedness());
        }
        self.joints.push(copy);
    }
}

fn copy_end(
    source: &Bodies,
    end: &JointEnd,
    transform: &Transform,
    new_ids: &BTreeMap<BodyId, BodyId>,
) -> Option<JointEnd> {
    let placement = transform.placement;
    // A flip from left to right turns a direction to the right into one to the left.
    let half_turn = if transform.is_mirrored { PI } else { 0.0 };
    let holder = match end.holder {
        Holder::Body(id, cell) => {
            return Some(JointEnd {
                holder: Holder::Body(*new_ids.get(&id)?, transform.local_cell(cell)),
                anchor: transform.local_point(end.anchor),
                angle: wrap_angle(end.angle * transform.handedness() + half_turn),
            });
        }
        Holder::Fixed(pos) => Holder::Fixed(placement.destination(pos)?),
        Holder::World if placement.source.contains(Pos::containing(source.point_of(end))) => Holder::World,
        Holder::World => return None,
    };
    Some(JointEnd {
        holder,
        anchor: transform.point(end.anchor),
        angle: wrap_angle(transform.angle(end.angle) + half_turn),
    })
}
