//! The pressure of enclosed gas on a body, in a world with `pressure`.
//!
//! A face that gas lies against has that gas's pressure. Along the rest of an outline, pressure seeps in from both ends.
//! So a crate on the floor of a pressure vessel is not pressed onto it, and a piston feels the difference between its
//! two sides. Where a body touches a solid over only a face or two, as a leaning plank does, there is a *chink*, which
//! holds no gas back.
//!
//! A small cavity is a stiff spring. Its pressure is therefore taken at the volume that it is about to have, which
//! depends on that same pressure. That is one quadratic equation.

use smallvec::SmallVec;

use super::{Load, Probe, probe_outline};
use crate::{
    geometry::{Inertia, Twist},
    limits,
    world::{
        Pos, World,
        bodies::{Body, Matter},
        pressure::{ATMOSPHERE, CavityId, Reading},
    },
};

/// A seal must cover at least this many faces.
const SHORTEST_SEAL: usize = 3;
/// A cavity's volume is taken at the middle of the tick, with this share of the tick's acceleration. That is a little
/// more than the true share, which damps a spring that is too stiff to follow.
const ACCELERATION_SHARE: f32 = 0.4;
/// Gas that is squeezed warms, and loses that heat to its walls. Without such a loss a piston would bounce for ever. So
/// the volume is taken up to this many ticks further ahead, but by no more than this share of itself.
const DAMPING_TICKS: f64 = 6.0;
const MOST_DAMPING: f64 = 0.04;

/// A face whose gas is known, by its place in the outline.
#[derive(Clone, Copy)]
struct KnownFace {
    index: usize,
    cavity: CavityId,
}

/// How some cavities press on a body: the force of each, for a force of 1 on each face.
#[derive(Default)]
struct Pushes(SmallVec<[(CavityId, Twist); 4]>);

impl Pushes {
    fn add(&mut self, cavity: CavityId, probe: &Probe, share: f32) {
        let push = Twist::acting_at(probe.normal * -share, probe.arm);
        match self.0.iter_mut().find(|(id, _)| *id == cavity) {
            Some((_, sum)) => *sum += push,
            None => self.0.push((cavity, push)),
        }
    }
}

/// Adds the force of gas to the rest of a body's `load`, and lists its chinks there.
pub fn press(world: &World, body: &Body, load: &mut Load) {
    let layer = &world.layers.pressure;
    let mut pushes = Pushes::default();
    for outline in &body.shape.outlines {
        let probes = probe_outline(world, body, outline);
        let known = find_known_faces(world, &probes);
        for (number, &from) in known.iter().enumerate() {
            let to = known
                .get(number + 1)
                .copied()
                .unwrap_or(KnownFace { index: known[0].index + probes.len(), ..known[0] });
            let between = (from.index + 1..to.index).map(|index| &probes[index % probes.len()]);
            let is_chink =
                (1..SHORTEST_SEAL).contains(&between.len()) && between.clone().all(|it| !it.matter.is_loose());
            if is_chink && from.cavity != to.cavity {
                load.chinks.push([from.cavity, to.cavity]);
            }
            pushes.add(from.cavity, &probes[from.index], 1.0);
            for (steps, probe) in (1..).zip(between) {
                let share_of_way = steps as f32 / (to.index - from.index) as f32;
                pushes.add(from.cavity, probe, 1.0 - share_of_way);
                pushes.add(to.cavity, probe, share_of_way);
            }
        }
    }

    // Behind a chink the pressure is that of the larger cavity.
    let size = |id: CavityId| (layer[id].is_open, layer[id].content.volume, id);
    let vent_of = |id: CavityId| {
        let joined = load.chinks.iter().filter(|chink| chink.contains(&id)).flatten().copied();
        joined.max_by_key(|&other| size(other)).filter(|&other| other != id)
    };
    let force_at = |pressure: f32, push: Twist| push * ((pressure - 1.0) * ATMOSPHERE);
    let present_force = |&(id, push): &(CavityId, Twist)| force_at(layer[vent_of(id).unwrap_or(id)].pressure(), push);
    let mut force = pushes.0.iter().map(present_force).fold(load.force, |sum, force| sum + force);
    let inertia = body.state.weight.inertia + load.added;
    for &(id, push) in pushes.0.iter().filter(|&&(id, _)| !layer[id].is_open && vent_of(id).is_none()) {
        let other_forces = force - present_force(&(id, push));
        force = other_forces + force_at(pressure_ahead(world, body, id, push, inertia, other_forces), push);
    }
    load.force = force;
}

/// The faces that have a cavity against them, or have liquid that is shut in at one end and leads to one.
fn find_known_faces(world: &World, probes: &[Probe]) -> Vec<KnownFace> {
    let mut known = Vec::new();
    for (index, probe) in probes.iter().enumerate() {
        let beside = [index + 1, index + probes.len() - 1].map(|other| &probes[other % probes.len()]);
        let cavity = if probe.matter == Matter::Liquid && beside.iter().any(|other| other.matter >= Matter::Body) {
            world.surface_over(probe.pos).cavity
        } else {
            world.cavity_of_gas(probe.pos)
        };
        known.extend(cavity.map(|cavity| KnownFace { index, cavity }));
    }
    known
}

/// The pressure that a cavity will have once the body has moved, in atmospheres. A cavity grows by the dot product of
/// its `push` and the body's step.
fn pressure_ahead(world: &World, body: &Body, id: CavityId, push: Twist, inertia: Inertia, other_forces: Twist) -> f32 {
    let growth_by = |step: Twist| {
        f64::from(push.linear.dot(step.linear) + if body.state.is_upright { 0.0 } else { push.angular * step.angular })
    };
    let Reading { pressure, volume } = world.layers.pressure[id].reading();
    let centre = Pos::containing(body.state.weight.centre);
    // The survey has seen the raster, which is up to a cell from where the body truly is.
    let lag = body.frame().point_to_world(centre.middle()) - body.layout.raster.to_world(centre).middle();
    let step_in_vacuum = Twist { linear: lag, angular: 0.0 }
        + body.state.velocity * 0.5
        + inertia.response_to(other_forces - push * ATMOSPHERE) * ACCELERATION_SHARE;
    let growth_per_atmosphere = growth_by(inertia.response_to(push * ATMOSPHERE) * ACCELERATION_SHARE);
    // On a stiff spring, more damping than this would overshoot.
    let stable_ticks = 0.25 * volume as f64 / (growth_per_atmosphere * f64::from(pressure)).max(f64::EPSILON);
    let most = MOST_DAMPING * volume as f64;
    let damping = (growth_by(body.state.velocity) * DAMPING_TICKS.min(stable_ticks)).clamp(-most, most);
    let volume_in_vacuum = volume as f64 + growth_by(step_in_vacuum) + damping;

    // This is the positive root of p × (volume_in_vacuum + growth_per_atmosphere × p) = pressure × volume.
    let product = f64::from(pressure) * volume as f64;
    let root = (volume_in_vacuum * volume_in_vacuum + 4.0 * growth_per_atmosphere * product).sqrt();
    (2.0 * product / (volume_in_vacuum + root).max(f64::EPSILON)).min(limits::PRESSURE) as f32
}

/// What a sleeping body must be woken for, if the cell at `pos` is against it.
pub fn fingerprint_at(world: &World, pos: Pos) -> Option<[u8; 4]> {
    let layer = &world.layers.pressure;
    let id = match world.matter_at(pos) {
        Matter::Gas => layer.cavity_at(pos)?,
        _ => return None,
    };
    Some(layer[id].tried_pressure).filter(|&pressure| id != CavityId::OPEN_AIR && pressure != 1.0).map(f32::to_le_bytes)
}
