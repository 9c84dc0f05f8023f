//! The lift of a zone's liquid on a body that lies too close to the bed for particles to get under it.
//!
//! Particles push only what they touch, and jam in a narrow gap. So a plank on the bed of a pool would be pressed onto
//! it for ever, where real water seeps under and lifts it. Such a body is given what its thrust lacks of the lift that
//! standing liquid would give it.

use super::Probe;
use crate::{
    geometry::Vec2,
    world::{
        Pos, World,
        bodies::{Body, Matter, mass_of},
    },
};

/// A face is *pinched* if it is turned downward, and something fixed is within this many cells of it.
const NARROWEST_FLOW: i32 = 5;
/// Proxy cells have holes between them. Liquid goes on past this many cells or faces without one.
const LARGEST_HOLE: i32 = 3;

/// The upward force that standing liquid would put on an outer outline, if any of its faces is pinched.
pub fn lift_on(world: &World, body: &Body, probes: &[Probe]) -> Option<f32> {
    let down = world.down();
    let centre_depth = body.state.pose.position.y * down as f32;
    let is_pinched = |probe: &Probe| {
        let mut below = (0..NARROWEST_FLOW).map(|depth| probe.pos + [0, depth * down]);
        probe.normal.y * down as f32 > 0.0 && below.any(|pos| world.matter_at(pos) == Matter::Fixed)
    };
    let start = probes.iter().position(is_pinched)?;
    // The liquid is followed both ways round the outline, and meets itself if the body is wholly under it.
    let mut is_pressed = vec![false; probes.len()];
    let mut tops = Vec::new();
    for step in [1, probes.len() - 1] {
        let mut open_faces = 0;
        let mut highest: Option<Pos> = None;
        for index in (0..probes.len()).map(|count| (start + count * step) % probes.len()) {
            let probe = &probes[index];
            let wet = particle_at(world, probe);
            open_faces = if wet.is_some() || is_pinched(probe) { 0 } else { open_faces + 1 };
            if open_faces > LARGEST_HOLE {
                break;
            }
            is_pressed[index] = true;
            highest = highest.into_iter().chain(wet).min_by_key(|pos| pos.y * down);
        }
        tops.push(top_over(world, highest?));
    }
    let top = tops.into_iter().max_by_key(|pos| pos.y * down)?;
    let mut lift = 0.0;
    for (probe, _) in probes.iter().zip(is_pressed).filter(|&(_, is_pressed)| is_pressed) {
        let head = centre_depth + (probe.arm.y - top.middle().y) * down as f32;
        lift += head.max(0.0) * probe.normal.dot(Vec2::Y * down as f32);
    }
    Some(lift * mass_of(world.material(top)) * world.settings().gravity.abs())
}

/// The proxy cell that lies against a face, or one cell from it.
fn particle_at(world: &World, probe: &Probe) -> Option<Pos> {
    let beyond = Pos::containing(probe.pos.middle() + probe.normal);
    [probe.pos, beyond].into_iter().find(|&pos| world.cell(pos).is_proxy() && probe.matter <= Matter::Liquid)
}

/// The highest cell of the liquid over `start`.
fn top_over(world: &World, start: Pos) -> Pos {
    let next_above = |&pos: &Pos| {
        let mut above = (1..=LARGEST_HOLE).map(|height| pos + [0, -height * world.down()]);
        above.find(|&higher| world.matter_at(higher) == Matter::Liquid)
    };
    std::iter::successors(Some(start), next_above).last().unwrap_or(start)
}
