//! The pressure of enclosed gas on a body, in a world with `pressure`.
//!
//! A face that gas lies against has that gas's pressure. Along the rest of an outline, pressure seeps in from both ends.
//! So a crate on the floor of a pressure vessel is not pressed onto it, and a piston feels the difference between its
//! two sides. Where a body touches a solid over only a face or two, as a leaning plank does, there is a *chink*. That
//! holds back no gas at all unless the difference is great. Nor does a body that it passes through, being hinged to it.
//!
//! A small cavity is a stiff spring. Its pressure is therefore taken at the volume that it is about to have, which
//! depends on that same pressure. That is one quadratic equation.

use std::collections::BTreeMap;

use smallvec::SmallVec;

use super::{Load, Probe, probe_outline};
use crate::{
    geometry::{Inertia, Twist},
    limits,
    world::{
        Pos, World,
        bodies::{Body, Joint, JointKind, Matter},
        pressure::{ATMOSPHERE, CavityId, Pressure, Reading},
    },
};

/// A seal must cover at least this many faces.
const SHORTEST_SEAL: usize = 3;
/// From this difference on, in atmospheres, a chink leaks only as fast as a hole of one cell.
const CHOKING_DIFFERENCE: f32 = 0.5;
/// A cavity's volume is taken at the middle of the tick, with this share of the tick's acceleration. That is a little
/// more than the true share, which damps a spring that is too stiff to follow.
const ACCELERATION_SHARE: f32 = 0.4;
/// Gas that is squeezed warms, and loses that heat to its walls. Without such a loss a piston would bounce for ever. So
/// the volume is taken up to this many ticks further ahead, but by no more than this share of itself.
const DAMPING_TICKS: f64 = 6.0;
const MOST_DAMPING: f64 = 0.04;

/// A way for gas to get round a body.
struct Chink {
    cavities: [CavityId; 2],
    is_choked: bool,
}

impl Chink {
    /// Lets gas through for a tick.
    fn leak(&self, layer: &mut Pressure) {
        let [a, b] = self.cavities;
        let [from, to] = if layer[a].pressure() > layer[b].pressure() { [a, b] } else { [b, a] };
        let most = if self.is_choked { layer.flow_per_face(from, to) } else { f64::MAX };
        layer.transfer(from, to, layer.amount_to_balance(from, to, 0.0).min(most) as u64);
    }
}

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
        self.add_push(cavity, Twist::acting_at(probe.normal * -share, probe.arm));
    }

    fn add_push(&mut self, cavity: CavityId, push: Twist) {
        match self.0.iter_mut().find(|(id, _)| *id == cavity) {
            Some((_, sum)) => *sum += push,
            None => self.0.push((cavity, push)),
        }
    }
}

/// Lets gas get round the bodies that are awake, for a tick.
pub fn leak_chinks(world: &mut World) {
    let awake = world.layers.bodies.list.iter().filter(|body| !body.is_asleep());
    let chinks: Vec<Chink> = awake.flat_map(|body| survey(world, body).1).collect();
    for chink in chinks {
        chink.leak(&mut world.layers.pressure);
    }
}

/// Finds how the cavities around a body press on it, and its chinks.
fn survey(world: &World, body: &Body) -> (Pushes, Vec<Chink>) {
    let layer = &world.layers.pressure;
    let mut pushes = Pushes::default();
    let mut chinks = Vec::new();
    // Liquid may lead to a cavity that is far away.
    let could_press = |chunk: usize| {
        layer.surveys[chunk].has_loose_matter
            || layer.owners[chunk].iter().flatten().any(|&id| id != CavityId::OPEN_AIR)
    };
    if !world.chunks().chunks_in(body.layout.area.grown(1)).any(could_press) {
        return (pushes, chinks);
    }
    for outline in &body.shape.outlines {
        let probes = probe_outline(world, body, outline);
        let known = find_known_faces(world, &probes);
        for (number, &from) in known.iter().enumerate() {
            let to = known
                .get(number + 1)
                .copied()
                .unwrap_or(KnownFace { index: known[0].index + probes.len(), ..known[0] });
            let between = (from.index + 1..to.index).map(|index| &probes[index % probes.len()]);
            // Liquid at either end seals a chink, as it does under the rim of a diving bell.
            let is_dry = |face: KnownFace| probes[face.index % probes.len()].matter != Matter::Liquid;
            if from.cavity != to.cavity && is_dry(from) && is_dry(to) {
                let cavities = [from.cavity, to.cavity];
                let is_short =
                    (1..SHORTEST_SEAL).contains(&between.len()) && between.clone().all(|it| !it.matter.is_loose());
                if between.clone().any(|probe| is_hinged_to(world, body, probe.pos)) {
                    chinks.push(Chink { cavities, is_choked: false });
                } else if is_short {
                    let difference = layer[from.cavity].pressure() - layer[to.cavity].pressure();
                    chinks.push(Chink { cavities, is_choked: difference.abs() >= CHOKING_DIFFERENCE });
                }
            }
            pushes.add(from.cavity, &probes[from.index], 1.0);
            for (steps, probe) in (1..).zip(between) {
                let share_of_way = steps as f32 / (to.index - from.index) as f32;
                pushes.add(from.cavity, probe, 1.0 - share_of_way);
                pushes.add(to.cavity, probe, share_of_way);
            }
        }
    }

    (pushes, chinks)
}

/// Adds the force of gas to the rest of a body's `load`.
pub fn press(world: &World, body: &Body, load: &mut Load) {
    let layer = &world.layers.pressure;
    let (pushes, chinks) = survey(world, body);
    // Cavities that a chink joins press as one, which is the largest of them.
    let size = |id: CavityId| (layer[id].is_open, layer[id].content.volume, id);
    let mut merged = Pushes::default();
    for (mut id, push) in pushes.0 {
        loop {
            let chinks = chinks.iter().filter(|chink| !chink.is_choked && chink.cavities.contains(&id));
            let Some(larger) = chinks.flat_map(|chink| chink.cavities).find(|&other| size(other) > size(id)) else {
                break;
            };
            id = larger;
        }
        merged.add_push(id, push);
    }

    let force_at = |pressure: f32, push: Twist| push * ((pressure - 1.0) * ATMOSPHERE);
    let mut force = merged.0.iter().fold(load.force, |sum, &(id, push)| sum + force_at(layer[id].pressure(), push));
    let inertia = body.state.weight.inertia + load.added;
    for &(id, push) in merged.0.iter().filter(|&&(id, _)| !layer[id].is_open) {
        let other_forces = force - force_at(layer[id].pressure(), push);
        force = other_forces + force_at(pressure_ahead(world, body, id, push, inertia, other_forces), push);
    }
    load.force = force;
}

/// Whether the cell at `pos` is of a body that is hinged to this one.
fn is_hinged_to(world: &World, body: &Body, pos: Pos) -> bool {
    let Some(other) = world.body_at(pos).filter(|other| other.id != body.id) else { return false };
    let ties_them =
        |joint: &Joint| [body.id, other.id].iter().all(|&id| joint.ends.iter().any(|end| end.body() == Some(id)));
    world.layers.bodies.joints.iter().any(|joint| joint.kind == JointKind::Hinge && ties_them(joint))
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
    leave_out_films(world, probes, &mut known);
    leave_out_liquid_under_a_bell(probes, &mut known);
    known
}

/// Leaves out the faces of each cavity that is only a film between the body and a zone's liquid.
fn leave_out_films(world: &World, probes: &[Probe], known: &mut Vec<KnownFace>) {
    let mut faces_by_cavity = BTreeMap::<CavityId, Vec<&Probe>>::new();
    for face in known.iter().filter(|face| face.cavity != CavityId::OPEN_AIR) {
        faces_by_cavity.entry(face.cavity).or_default().push(&probes[face.index]);
    }
    for (id, faces) in faces_by_cavity {
        let is_in_liquid_zone =
            |probe: &&Probe| world.layers.zones.sph_zones().any(|(zone, _)| zone.area.contains(probe.pos));
        if world.layers.pressure[id].is_film_along(faces.len()) && faces.iter().any(is_in_liquid_zone) {
            known.retain(|face| face.cavity != id);
        }
    }
}

/// Leaves out the wet faces of each stretch that begins and ends at the surface under one trapped gas. Buoyancy counts
/// that liquid's pressure from the gas's, so the gas must press on all of the stretch, whatever that touches on its way.
fn leave_out_liquid_under_a_bell(probes: &[Probe], known: &mut Vec<KnownFace>) {
    let is_wet = |index: usize| probes[index % probes.len()].matter == Matter::Liquid;
    let dry: Vec<KnownFace> = known.iter().copied().filter(|face| !is_wet(face.index)).collect();
    for (number, from) in dry.iter().enumerate() {
        let to = dry[(number + 1) % dry.len()];
        let faces_after = |index: usize| (index + probes.len() - from.index - 1) % probes.len();
        let is_one_trapped_gas = from.cavity == to.cavity && from.cavity != CavityId::OPEN_AIR;
        if is_one_trapped_gas && is_wet(from.index + 1) && is_wet(to.index + probes.len() - 1) {
            known.retain(|face| faces_after(face.index) >= faces_after(to.index));
        }
    }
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
