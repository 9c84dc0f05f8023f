//! The last word on where a body may go. Contacts are found before the step, so a body that is deflected within it
//! could meet a wall for which it has none.

use super::Member;
use crate::{
    bodies::terrain::is_terrain,
    geometry::{Bitmap, Frame, Twist, Vec2},
    world::{Pos, World, bodies::Body},
};

/// The middle of a cell is this far from its faces. A body that gets no deeper than this into a wall is safe.
const SAFE_STEP: f32 = 0.5;
/// A body is stopped this far short of where the middle of one of its cells would enter a wall, in cells.
const CLEARANCE: f32 = 0.05;
/// A body that gets less than this share of its way is stuck on something, and loses half its speed.
const STUCK_SHARE: f32 = 0.05;
/// A body whose step still meets a wall when it has been shortened this many times stays where it is.
const MOST_SHORTENINGS: usize = 3;

/// Shortens a member's step so that the middle of none of its cells goes into anything fixed.
pub fn hold_back(world: &World, member: &mut Member) {
    let body = &world.layers.bodies.list[member.index];
    let fixed = &member.terrain.fixed;
    // A blow can send it farther than its surroundings were surveyed.
    let is_as_surveyed = (member.step - body.state.velocity).greatest_within(body.radius) <= 1.0;
    if fixed.is_empty() && is_as_surveyed {
        return;
    }
    if is_walled_in(body, fixed) {
        member.step = Twist::ZERO;
        member.velocity = Twist::ZERO;
        return;
    }
    let distance = member.step.greatest_within(body.radius);
    let with_terrain = member.collisions.iter().filter(|collision| collision.other.is_none());
    let points = with_terrain.flat_map(|collision| &collision.manifolds).flat_map(|manifold| &manifold.points);
    let overlap = points.map(|point| -point.gap).fold(0.0, f32::max);
    if distance > 0.0 && overlap + distance > SAFE_STEP - CLEARANCE {
        let mut share = free_share_of_step(world, body, member.step);
        if share < STUCK_SHARE {
            member.velocity = member.velocity * 0.5;
        }
        // A shorter step is cut into other chords, so it is checked again.
        for _ in 0..MOST_SHORTENINGS {
            if share < 1.0 {
                member.step = member.step * (share - CLEARANCE / member.step.greatest_within(body.radius)).max(0.0);
                share = free_share_of_step(world, body, member.step);
            }
        }
        if share < 1.0 {
            member.step = Twist::ZERO;
        }
    }
    if !world.settings().has_open_edges {
        let position = body.state.pose.position;
        let size = world.bounds().half_size() * 2.0;
        member.step.linear = member.step.linear.clamp(-position, size - position);
    }
}

/// The share of a step that a body can take before the middle of a cell on its rim meets a wall.
fn free_share_of_step(world: &World, body: &Body, step: Twist) -> f32 {
    // The arc of each point is taken as so many chords that none is farther than half the clearance from it.
    let chords = (step.angular.abs() * (body.radius / (4.0 * CLEARANCE)).sqrt()).ceil().max(1.0);
    let frame_after = |count: f32| Frame::new(body.state.pose.moved(step * (count / chords)), body.state.weight.centre);
    let is_wall = |pos: Pos| is_terrain(world, pos);
    for chord in (0..chords as u32).map(|chord| chord as f32) {
        let [before, after] = [chord, chord + 1.0].map(frame_after);
        let share_for = |point: Vec2| free_share(before.point_to_world(point), after.point_to_world(point), is_wall);
        // The rim of a disc is meant to brush the ground.
        let share = match body.shape.disc {
            Some(disc) => share_for(disc.centre),
            None => body.shape.faces().map(|face| share_for(face.cell.middle())).fold(1.0, f32::min),
        };
        if share < 1.0 {
            return (chord + share) / chords;
        }
    }
    1.0
}

/// Whether most of a body's rim is inside fixed cells, as when a script has put it there. It then stays where it is.
fn is_walled_in(body: &Body, fixed: &Bitmap) -> bool {
    if body.layout.hidden_count == 0 {
        return false;
    }
    let homes = body.shape.faces().map(|face| body.layout.raster.to_world(face.cell));
    2 * homes.clone().filter(|home| fixed.contains(home.x, home.y)).count() > homes.count()
}

/// The share of the way from `from` to `to` that lies before the first wall. A wall that it starts in does not count.
///
/// It visits every cell that the line crosses, as Amanatides and Woo (1987) do.
fn free_share(from: Vec2, to: Vec2, is_wall: impl Fn(Pos) -> bool) -> f32 {
    let mut pos = Pos::containing(from);
    if is_wall(pos) {
        return 1.0;
    }
    let way = to - from;
    let sign = way.signum();
    let share_per_cell = way.abs().max(Vec2::splat(f32::EPSILON)).recip();
    // These are the shares of the way at which it next crosses into another column, and into another row.
    let mut next = (pos.middle() + sign * 0.5 - from).abs() * share_per_cell;
    while next.min_element() < 1.0 {
        let share = next.min_element();
        if next.x < next.y {
            pos.x += sign.x as i32;
            next.x += share_per_cell.x;
        } else {
            pos.y += sign.y as i32;
            next.y += share_per_cell.y;
        }
        if is_wall(pos) {
            return share;
        }
    }
    1.0
}
