//! The tiles of a whole zone: keeping them up to date, and what particles ask of them.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use super::{
    half_space::HalfSpace,
    tile::{APRON, PATCH, Patch, StencilEntry, TILE, Tile, build_stencil, lane},
};
use crate::{
    fluid::{
        OPEN, Vector,
        lanes::{Lanes, fast_max, fast_min, to_integer},
        sph::{kernels::Kernels, particle::Particle, settings::Bounds},
    },
    workers::{Workers, vectorised},
};

/// The width of the ring of tiles around the bounds, which serves particles on their way out.
const MARGIN_TILES: usize = 2;
/// How many tiles a thread takes at a time.
const TILES_PER_JOB: usize = 16;
/// A predicted position that is this many pixels from a wall belongs to a particle that cannot reach it in a substep.
const COLLISION_RANGE: f32 = 2.0;
/// A patch that has no wall.
const OPEN_PATCH: Patch = [[OPEN; PATCH]; PATCH];

/// What the walls contribute at one point.
#[derive(Clone, Copy, Debug, Default)]
pub struct WallSample {
    /// Their part of the density.
    pub density: f32,
    /// Their force on a particle, for each unit of the sum of its pressure term and theirs.
    pub repulsion: Vector,
}

/// The walls around the particles of a zone.
#[derive(Default)]
pub struct Walls {
    /// The bounds that the tiles cover.
    bounds: Bounds,
    /// The kernels that the tiles were baked with.
    kernels: Kernels,
    /// The top left pixel of the first tile.
    origin: [f32; 2],
    /// The number of tiles in a row.
    columns: usize,
    /// The tiles in reading order. One is `None` where there is no wall, or no particle near.
    tiles: Vec<Option<Arc<Tile>>>,
    /// Whether a particle could come into each tile during this tick.
    is_reachable: Vec<bool>,
    /// What a pixel of wall adds to the nodes around it.
    stencil: Vec<StencilEntry>,
    /// The profile along z of the thin walls, the front and the back.
    half_space: HalfSpace,
}

/// Where a point is among the tiles.
struct Location {
    /// The index of its tile, which is out of range for a point far outside the bounds.
    tile: usize,
    /// The x and y of its pixel within that tile.
    pixel: [usize; 2],
}

impl Walls {
    /// Makes a map that has no tiles yet.
    fn new(bounds: Bounds, kernels: &Kernels) -> Self {
        let [columns, rows] = bounds.size.map(|pixels| (pixels as usize).div_ceil(TILE) + 2 * MARGIN_TILES);
        Self {
            bounds,
            kernels: *kernels,
            origin: bounds.corner.map(|corner| (corner - (MARGIN_TILES * TILE) as i32) as f32),
            columns,
            tiles: vec![None; columns * rows],
            is_reachable: vec![false; columns * rows],
            stencil: build_stencil(kernels),
            half_space: HalfSpace::new(kernels),
        }
    }

    /// Brings the tiles that particles can reach up to date, and drops the rest.
    /// `read` is given the top left pixel of a patch that is all open, and fills in its walls.
    pub fn update(
        &mut self,
        particles: &[Particle],
        bounds: Bounds,
        kernels: &Kernels,
        workers: Workers,
        read: impl Fn([i32; 2], &mut Patch) + Sync,
    ) {
        if self.bounds != bounds || self.kernels != *kernels {
            *self = Self::new(bounds, kernels);
        }
        vectorised(
            #[inline(always)]
            || self.mark_reachable_tiles(particles),
        );
        let mut reachable = Vec::new();
        for (index, tile) in self.tiles.iter_mut().enumerate() {
            if self.is_reachable[index] {
                reachable.push((index, tile));
            } else {
                *tile = None;
            }
        }

        let first_patch = self.origin.map(|origin| origin as i32 - APRON as i32);
        let cache = TileCache::default();
        workers.map(reachable.chunks_mut(TILES_PER_JOB), |job| {
            for (index, tile) in job {
                let left = first_patch[0] + (*index % self.columns * TILE) as i32;
                let top = first_patch[1] + (*index / self.columns * TILE) as i32;
                let mut patch = OPEN_PATCH;
                read([left, top], &mut patch);
                if patch == OPEN_PATCH {
                    **tile = None;
                } else if tile.as_ref().is_none_or(|tile| tile.patch != patch) {
                    **tile = Some(cache.get_or_bake(patch, &self.stencil));
                }
            }
        });
    }

    /// Marks each tile that has a particle, and the eight around it.
    #[inline(always)]
    fn mark_reachable_tiles(&mut self, particles: &[Particle]) {
        self.is_reachable.fill(false);
        let mut previous_tile = usize::MAX;
        for particle in particles {
            let tile = self.locate(particle.position).tile;
            if tile == previous_tile {
                continue;
            }
            previous_tile = tile;
            for middle in [tile - self.columns, tile, tile + self.columns] {
                self.is_reachable[middle - 1..=middle + 1].fill(true);
            }
        }
    }

    /// Finds the tile and the pixel that a point of the world is in.
    #[inline(always)]
    fn locate(&self, point: Vector) -> Location {
        // Each is floored before the origin is taken off, which could round it into the next pixel.
        let x = to_integer(point[0].floor() - self.origin[0]) as usize;
        let y = to_integer(point[1].floor() - self.origin[1]) as usize;
        Location { tile: y / TILE * self.columns + x / TILE, pixel: [x % TILE, y % TILE] }
    }

    #[inline(always)]
    fn tile(&self, index: usize) -> Option<&Tile> {
        self.tiles.get(index)?.as_deref()
    }

    #[inline(always)]
    fn depth(&self) -> f32 {
        self.bounds.depth as f32
    }

    /// Returns whether a point is in a wall, or beyond the front or the back.
    #[inline(always)]
    pub fn is_solid(&self, point: Vector) -> bool {
        let Location { tile, pixel } = self.locate(point);
        let inset = f32::from(self.tile(tile).map_or(OPEN, |tile| tile.inset(pixel)));
        let z = point[2];
        z < 0.0 || z >= self.depth() || (z >= inset && z < self.depth() - inset)
    }

    /// Moves a particle for `duration` ticks, which must take it less than a pixel. It goes one axis at a time, so that
    /// it cannot cut a corner. Where a wall is in the way it stays, and rebounds with `bounce` of its speed.
    #[inline(always)]
    pub fn move_and_collide<const D: usize>(
        &self,
        particle: &mut Particle,
        is_near_wall: bool,
        duration: f32,
        bounce: f32,
    ) {
        for axis in 0..D {
            let mut next = particle.position;
            next[axis] += particle.velocity[axis] * duration;
            if is_near_wall && self.is_solid(next) {
                particle.velocity[axis] *= -bounce;
            } else {
                particle.position = next;
            }
        }
    }

    /// Returns what the walls contribute at a point, or `None` if none can be felt there or reached in a substep.
    #[inline(always)]
    pub fn sample<const D: usize>(&self, point: Vector) -> Option<WallSample> {
        let z = point[2];
        let end_range = fast_max(self.kernels.support_radius, COLLISION_RANGE);
        let is_near_an_end = D == 3 && fast_min(z, self.depth() - z) < end_range;
        let Location { tile, pixel } = self.locate(point);
        let field = match self.tile(tile) {
            Some(tile) if tile.is_near_wall(pixel) => tile.interpolate(pixel, point),
            _ if is_near_an_end => Lanes::default(),
            _ => return None,
        };

        let mut sample = WallSample {
            density: field.0[lane::FULL_DENSITY],
            repulsion: [field.0[lane::FULL_REPULSION_X], field.0[lane::FULL_REPULSION_Y], 0.0],
        };
        if D == 3 && field.0[lane::THIN_DENSITY] > 0.0 {
            self.add_thin_walls(&mut sample, field, z);
        }
        if is_near_an_end {
            self.add_front_and_back(&mut sample, z);
        }
        Some(sample)
    }

    /// Adds the thin walls of `field`, each taken as its outline times its profile along z.
    #[inline(always)]
    fn add_thin_walls(&self, sample: &mut WallSample, field: Lanes, z: f32) {
        let outline_density = field.0[lane::THIN_DENSITY];
        let inset = field.0[lane::THIN_WEIGHTED_INSET] / outline_density;
        // The wall is all that lies in front of its back face, less all that lies in front of its front face.
        let up_to_back = self.half_space.sample(z - self.depth() + inset);
        let up_to_front = self.half_space.sample(z - inset);
        let coverage = up_to_back.density - up_to_front.density;
        sample.density += outline_density * coverage;
        sample.repulsion[0] += field.0[lane::THIN_REPULSION_X] * coverage;
        sample.repulsion[1] += field.0[lane::THIN_REPULSION_Y] * coverage;
        sample.repulsion[2] = outline_density * (up_to_back.repulsion - up_to_front.repulsion);
    }

    /// Adds the ends of the zone, in the part of the kernel that other walls leave free.
    #[inline(always)]
    fn add_front_and_back(&self, sample: &mut WallSample, z: f32) {
        let front = self.half_space.sample(z);
        let back = self.half_space.sample(self.depth() - z);
        let ends_density = front.density + back.density;
        let free = 1.0 - sample.density;
        sample.density += ends_density * free;
        sample.repulsion[0] *= 1.0 - ends_density;
        sample.repulsion[1] *= 1.0 - ends_density;
        sample.repulsion[2] += (front.repulsion - back.repulsion) * free;
    }
}

/// The tiles that have been baked during one update. A tile takes 11 kB, and those along a straight wall are all alike.
#[derive(Default)]
struct TileCache(Mutex<FxHashMap<Patch, Arc<Tile>>>);

impl TileCache {
    /// Returns the tile for a patch, and bakes it if no thread has yet.
    fn get_or_bake(&self, patch: Patch, stencil: &[StencilEntry]) -> Arc<Tile> {
        if let Some(tile) = self.lock().get(&patch) {
            return tile.clone();
        }
        // It is baked without the lock. If another thread bakes the same patch meanwhile, the first to finish is kept.
        let tile = Arc::new(Tile::bake(patch, stencil));
        self.lock().entry(patch).or_insert(tile).clone()
    }

    fn lock(&self) -> MutexGuard<'_, FxHashMap<Patch, Arc<Tile>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
