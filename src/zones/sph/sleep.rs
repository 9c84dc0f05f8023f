//! Puts still liquid to sleep, and wakes it when it is touched.
//!
//! A zone is cut into tiles. A *body* is a set of tiles that have particles and touch one another, so two bodies are
//! further apart than a particle can go or feel in a tick. A body sleeps and wakes as one, as pressure crosses it
//! within a few dozen ticks. It falls asleep when all its tiles have been *calm* for a second. Its particles are then
//! stopped and kept from the solver, and its proxy cells stay where they are, where every other stage still acts on them.
//!
//! A sleeping body wakes when
//!
//! - one of its particles has been given a velocity;
//! - a particle or a rigid body that is awake comes into a tile beside it;
//! - the *fingerprint* of one of its tiles changes. That is a hash of all that the solver would be told of the tile:
//!   its walls, its liquids and its number of particles.
//!
//! All of these are read from the world's state, and none from which cells are awake, since a world that is loaded is
//! wide awake and must go on as an unbroken one. The versions of the chunks only save reading them again.

use super::{
    bodies::bodies_near,
    materials::liquid_of,
    walls::{FIRM_POWDER_DEPTH, wall_at},
};
use crate::{
    fluid::sph::{APRON, BATCH, Particle, Settings, TILE},
    workers::Workers,
    world::{Pos, Region, Rest, SphZone, Tiling, Undisturbed, World, pressure::CavityId, shapes::Rect},
};

/// How long every tile of a body must be calm before it sleeps.
const CALM_TICKS_TO_SLEEP: u8 = 60;
/// The greatest RMS speed in a calm tile, in pixels a tick. It is about a pixel in four seconds.
const CALM_RMS_SPEED: f32 = 0.004;
/// The greatest speed of any particle in a calm tile, in pixels a tick, so that a trickle into a pool is not missed.
const CALM_TOP_SPEED: f32 = 0.03;
/// The offset basis and the prime of the 64-bit FNV hash. Fingerprints are saved, so the hash must never change.
const HASH_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
const HASH_PRIME: u64 = 0x0100_0000_01b3;

/// How the particles of one tile are moving.
#[derive(Clone, Copy, Default)]
struct Motion {
    particles: u32,
    sum_of_squared_speeds: f32,
    top_squared_speed: f32,
}

impl Motion {
    #[inline]
    fn add(&mut self, other: Self) {
        self.particles += other.particles;
        self.sum_of_squared_speeds += other.sum_of_squared_speeds;
        self.top_squared_speed = self.top_squared_speed.max(other.top_squared_speed);
    }

    fn is_calm(self) -> bool {
        self.sum_of_squared_speeds <= CALM_RMS_SPEED * CALM_RMS_SPEED * self.particles as f32
            && self.top_squared_speed <= CALM_TOP_SPEED * CALM_TOP_SPEED
    }
}

/// Wakes each sleeping body that has been touched.
pub fn wake_touched_bodies(world: &World, sph_zone: &mut SphZone, region: Region) {
    if !sph_zone.rest.iter().any(|rest| rest.is_asleep()) {
        return;
    }
    let tiling = Tiling::new(region.area);
    let mut waking = Vec::new();
    for (tile, motion) in measure_motion(&sph_zone.particles, tiling, Workers::ALONE).into_iter().enumerate() {
        let wakes_its_body = match sph_zone.rest[tile] {
            Rest::Asleep { fingerprint } => {
                motion.top_squared_speed > 0.0
                    || fingerprint != fingerprint_of(world, region, &sph_zone.settings, tiling.area_of(tile), motion)
            }
            Rest::Dry | Rest::Awake { .. } => motion.particles > 0,
        };
        if wakes_its_body {
            waking.push(tile);
        }
    }
    for body in bodies_near(world, region.area).filter(|body| !body.is_asleep()) {
        waking.extend(tiling.tiles_in(body.layout.area));
    }
    while let Some(tile) = waking.pop() {
        for near in tiling.around(tile) {
            if sph_zone.rest[near].is_asleep() {
                sph_zone.rest[near] = Rest::Awake { calm_ticks: 0 };
                waking.push(near);
            }
        }
    }
}

/// Takes the sleeping particles out of a zone, and returns them as a zone of their own. It is `None` if none sleeps.
pub fn split_off_sleepers(world: &World, sph_zone: &mut SphZone, area: Rect) -> Option<SphZone> {
    if !sph_zone.rest.iter().any(|rest| rest.is_asleep()) {
        return None;
    }
    let tiling = Tiling::new(area);
    let rest = sph_zone.rest.clone();
    let mut sleepers = sph_zone.split_off(|particle| rest[tile_of(particle, tiling)].is_asleep());
    // The zone's load counts their masses too, and a particle's liquid is not saved.
    for index in 0..sleepers.particles.len() {
        let material = sleepers.material_of(&sleepers.particles[index], world);
        sleepers.particles[index].liquid = liquid_of(world, material, &sleepers.settings);
    }
    Some(sleepers)
}

/// Returns whether no tile of a zone has particles that are awake.
pub fn is_all_asleep(sph_zone: &SphZone, area: Rect) -> bool {
    let tiling = Tiling::new(area);
    let is_asleep = |particle| sph_zone.rest.get(tile_of(particle, tiling)).is_some_and(|rest| rest.is_asleep());
    sph_zone.particles.iter().all(is_asleep)
}

/// Returns whether no liquid that is awake is in the tiles that `around` touches, in a zone that covers `area`.
pub fn is_asleep_around(sph_zone: &SphZone, area: Rect, around: Rect) -> bool {
    Tiling::new(area)
        .tiles_in(around.grown(APRON as i32))
        .all(|tile| !matches!(sph_zone.rest[tile], Rest::Awake { .. }))
}

/// Counts another tick for the tiles that are calm, and puts to sleep each body that has been calm for long enough.
pub fn lull_calm_bodies(world: &World, sph_zone: &mut SphZone, region: Region, workers: Workers) {
    let tiling = Tiling::new(region.area);
    let motions = measure_motion(&sph_zone.particles, tiling, workers);
    sph_zone.rest.resize(tiling.count(), Rest::Dry);
    for (rest, motion) in sph_zone.rest.iter_mut().zip(&motions) {
        *rest = match *rest {
            _ if motion.particles == 0 => Rest::Dry,
            Rest::Asleep { .. } => *rest,
            Rest::Awake { calm_ticks } if motion.is_calm() => Rest::Awake { calm_ticks: calm_ticks.saturating_add(1) },
            Rest::Awake { .. } | Rest::Dry => Rest::Awake { calm_ticks: 0 },
        };
    }

    let drowsy = tiles_of_calm_bodies(&sph_zone.rest, tiling);
    if drowsy.is_empty() {
        return;
    }
    for tile in drowsy {
        let fingerprint = fingerprint_of(world, region, &sph_zone.settings, tiling.area_of(tile), motions[tile]);
        sph_zone.rest[tile] = Rest::Asleep { fingerprint };
    }
    for particle in &mut sph_zone.particles {
        if sph_zone.rest[tile_of(particle, tiling)].is_asleep() {
            particle.velocity = [0.0; 3];
        }
    }
}

/// Notes that a zone is all asleep, and will be until a cell near its liquid changes.
pub fn note_undisturbed(world: &World, sph_zone: &mut SphZone) {
    let particles = sph_zone.particles.iter().map(|particle| Pos::under(particle.position));
    let places = particles.chain(sph_zone.proxies.places());
    let Some(liquid) = places.map(|pos| Rect::between(pos, pos)).reduce(Rect::around) else { return };
    // A fingerprint reads to the edge of a tile's apron, and from there down a column of powder.
    let area = liquid.grown((TILE + APRON) as i32 + FIRM_POWDER_DEPTH).within(world.bounds());
    *sph_zone.undisturbed = Some(Undisturbed { area, version: world.activity.latest_version_in(area) });
}

/// Returns whether what [`note_undisturbed`] noted still holds. The world's touches must have been spread.
pub fn is_undisturbed(world: &World, sph_zone: &SphZone) -> bool {
    sph_zone.undisturbed.is_some_and(|proof| world.activity.latest_version_in(proof.area) == proof.version)
}

#[inline]
fn tile_of(particle: &Particle, tiling: Tiling) -> usize {
    tiling.tile_at(Pos::under(particle.position))
}

/// Returns the motion in each tile.
fn measure_motion(particles: &[Particle], tiling: Tiling, workers: Workers) -> Vec<Motion> {
    // Particles are in order of place, so they come in runs that are all in one tile.
    let runs = workers.map(particles.chunks(BATCH), |batch| {
        let mut runs: Vec<(usize, Motion)> = Vec::new();
        for particle in batch {
            let (tile, squared_speed) = (tile_of(particle, tiling), particle.squared_speed());
            let motion =
                Motion { particles: 1, sum_of_squared_speeds: squared_speed, top_squared_speed: squared_speed };
            match runs.last_mut() {
                Some((latest_tile, run)) if *latest_tile == tile => run.add(motion),
                _ => runs.push((tile, motion)),
            }
        }
        runs
    });
    let mut motions = vec![Motion::default(); tiling.count()];
    for (tile, run) in runs.into_iter().flatten() {
        motions[tile].add(run);
    }
    motions
}

/// Lists the tiles of the bodies that are awake, and have no tile that has been calm for too short a time.
fn tiles_of_calm_bodies(rests: &[Rest], tiling: Tiling) -> Vec<usize> {
    let mut is_drowsy = vec![false; rests.len()];
    let mut restless = Vec::new();
    for (tile, rest) in rests.iter().enumerate() {
        match *rest {
            Rest::Awake { calm_ticks } if calm_ticks < CALM_TICKS_TO_SLEEP => restless.push(tile),
            Rest::Awake { .. } => is_drowsy[tile] = true,
            Rest::Dry | Rest::Asleep { .. } => {}
        }
    }
    while let Some(tile) = restless.pop() {
        for near in tiling.around(tile) {
            if is_drowsy[near] {
                is_drowsy[near] = false;
                restless.push(near);
            }
        }
    }
    (0..rests.len()).filter(|&tile| is_drowsy[tile]).collect()
}

/// Hashes what bears on the particles of the tile at `tile_area`. It holds no material's number, as a save changes those.
fn fingerprint_of(world: &World, region: Region, settings: &Settings, tile_area: Rect, motion: Motion) -> u64 {
    let mut hash = HASH_BASIS ^ u64::from(motion.particles);
    for pos in tile_area.grown(APRON as i32).cells() {
        let cell = world.cell(pos);
        let word = if cell.is_proxy() && region.area.contains(pos) {
            liquid_of(world, cell.material, settings).bits()
        } else if let Some(id) = world.layers.pressure.cavity_at(pos).filter(|&id| id != CavityId::OPEN_AIR) {
            u64::from(world.layers.pressure[id].tried_pressure.to_bits())
        } else {
            u64::from(wall_at(world, region, pos)) | u64::from(world.layers.bodies.occupied.contains(pos)) << u8::BITS
        };
        // The rotation brings the high bits of a word down, where the next product spreads them.
        hash = (hash ^ word).wrapping_mul(HASH_PRIME).rotate_left(29);
    }
    hash
}
