//! Blasts: they break what is weak enough, heat what they reach, and throw what is loose.

use super::plan::choose;
use crate::{
    registry::{EMPTY, Kind, ROOM_TEMPERATURE},
    world::{AirBlast, Cue, Mask, Pos, Purpose, Rng, World, shapes},
};

/// °C that a blast adds to a cell of capacity 1 or less, at its rim and at its centre.
const HEAT: [f32; 2] = [250.0, 800.0];

pub struct Blast {
    pub at: Pos,
    pub radius: f32,
}

/// Sets off a tick's blasts, largest first. One in the core of another adds nothing to it, so a
/// heap of explosive costs time in step with its area.
pub fn step(world: &mut World, mut blasts: Vec<Blast>, cores: &mut Mask) {
    cores.clear();
    blasts.sort_by(|a, b| b.radius.total_cmp(&a.radius));
    for Blast { at, radius } in blasts {
        if !cores.contains(at) {
            shapes::stroke(at, at, f64::from(radius) / 3.0, world.bounds()).for_each(|pos| cores.add(pos));
            explode(world, at, radius);
        }
    }
}

/// The blast spreads outward only, from side to side, so that what it cannot break shelters what is behind.
pub fn explode(world: &mut World, centre: Pos, radius: f32) {
    world.cue(Cue::Blast { at: centre, radius });
    if world.layers.zones.smoke_zones().next().is_some() {
        world.layers.zones.blasts.push(AirBlast { centre, radius });
    }
    let rng = world.rng(Purpose::Blast).at(centre);
    let reach = radius as i32;
    let side = 2 * reach + 1;
    let slot = |dx: i32, dy: i32| ((dy + reach) * side + dx + reach) as usize;
    let mut passed = vec![false; (side * side) as usize];
    let outward = || (0..=reach).chain((-reach..0).rev());
    for (dy, dx) in outward().flat_map(|dy| outward().map(move |dx| (dy, dx))) {
        let distance = ((dx * dx + dy * dy) as f32).sqrt();
        let is_centre = distance == 0.0;
        if is_centre || distance <= radius && (passed[slot(dx - dx.signum(), dy)] || passed[slot(dx, dy - dy.signum())])
        {
            let pos = centre + [dx, dy];
            let strength = 1.0 - (distance / (radius + 0.5)).powi(2);
            passed[slot(dx, dy)] = strike(world, pos, strength, &mut rng.at(pos)) || is_centre;
            throw(
                world,
                pos,
                [dx, dy].map(|d| d as f32 / distance.max(1.0)),
                strength * radius,
                &mut rng.at(pos).fork(1),
            );
        }
    }
}

/// Heats and perhaps breaks one cell. Returns whether the blast goes on past it.
fn strike(world: &mut World, pos: Pos, strength: f32, rng: &mut Rng) -> bool {
    if world.id(pos) == EMPTY {
        return true;
    }
    let material = world.material(pos);
    let (is_solid, numbers) = (material.kind == Kind::Solid, &material.numbers);
    let gives_way = numbers.hardness < strength * (0.85 + 0.15 * rng.unit());
    if numbers.hardness >= 1.0 {
        return false;
    }
    let heat = (HEAT[0] + (HEAT[1] - HEAT[0]) * strength) / numbers.heat_capacity.max(1.0);
    // An explosive is left whole, to go off in its turn.
    let explodes = material.reactions.iter().any(|&number| world.registry().reactions[number as usize].explode > 0.0);
    let remains = match &material.breaks_into {
        Some(product) => choose(world, product, rng, [pos]),
        None => (is_solid && !explodes).then_some(EMPTY),
    };
    world.set_temperature(pos, world.temperature(pos).max(ROOM_TEMPERATURE + heat));
    if let Some(remains) = remains.filter(|_| gives_way) {
        world.transform(pos, remains);
    }
    gives_way || !is_solid
}

fn throw(world: &mut World, pos: Pos, [dx, dy]: [f32; 2], force: f32, rng: &mut Rng) {
    let speed = force.sqrt() * (0.4 + 0.5 * rng.unit());
    // What is driven into the ground has nowhere to go but back up.
    let down = world.down() as f32;
    let dy = if dy * down > 0.0 { -dy * 0.6 } else { dy } - down * 0.3;
    world.push(pos, [(dx + (rng.unit() - 0.5) * 0.4) * speed, dy * speed]);
}
