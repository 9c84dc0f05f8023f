//! The tiles of a whole zone: keeping them up to date, and what particles ask of them.

use super::{
    coverage::{COVERAGE_BESIDE_WALL, Coverage},
    tile::{APRON, PATCH, Patch, TILE, Tile},
};
use crate::{
    fluid::{
        OPEN, Vector, length,
        sph::{
            kernels::Kernels,
            particle::{BATCH, Particle},
            settings::Bounds,
        },
    },
    geometry::Vec2,
    simd::*,
    workers::Workers,
};

/// The width of the ring of tiles around the bounds, which serves particles on their way out.
const MARGIN_TILES: usize = 2;
/// How many tiles a thread takes at a time.
const TILES_PER_JOB: usize = 16;
/// The least density that a wall adds half a pixel from itself. A narrow kernel would give less, and a wall so soft
/// would let the liquid pack against it.
const MIN_DENSITY_BESIDE_WALL: f32 = 0.135;
/// The most that it adds there. A wide kernel would give more, and a wall so hard would need shorter substeps.
const MAX_DENSITY_BESIDE_WALL: f32 = 0.17;
/// A patch that has no wall.
const OPEN_PATCH: Patch = [[OPEN; PATCH]; PATCH];

/// What the walls contribute at one point.
#[derive(Clone, Copy, Debug, Default)]
pub struct WallSample {
    /// Their part of the density.
    pub density: f32,
    /// Their force on a particle, for each unit of its pressure term.
    pub repulsion: Vector,
}

/// The walls around the particles of a zone.
#[derive(Default)]
pub struct Walls {
    /// The bounds that the tiles cover.
    bounds: Bounds,
    /// The density that the walls add where their coverage is 1.
    density_when_covered: f32,
    /// The top left pixel of the first tile.
    origin: [f32; 2],
    /// The number of tiles in a row.
    columns: usize,
    /// The tiles in reading order. One is `None` where there is no wall, or no particle near.
    tiles: Vec<Option<Box<Tile>>>,
    /// Whether a particle could come into each tile during this tick.
    is_reachable: Vec<bool>,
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
    fn new(bounds: Bounds) -> Self {
        let [columns, rows] = bounds.size.map(|pixels| (pixels as usize).div_ceil(TILE) + 2 * MARGIN_TILES);
        Self {
            bounds,
            density_when_covered: 0.0,
            origin: bounds.corner.map(|corner| (corner - (MARGIN_TILES * TILE) as i32) as f32),
            columns,
            tiles: vec![None; columns * rows],
            is_reachable: vec![false; columns * rows],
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
        if self.bounds != bounds {
            *self = Self::new(bounds);
        }
        self.density_when_covered =
            kernels.density_from_one_side().clamp(MIN_DENSITY_BESIDE_WALL, MAX_DENSITY_BESIDE_WALL)
                / COVERAGE_BESIDE_WALL;
        self.mark_reachable_tiles(particles, workers);
        let mut reachable = Vec::new();
        for (index, tile) in self.tiles.iter_mut().enumerate() {
            if self.is_reachable[index] {
                reachable.push((index, tile));
            } else {
                *tile = None;
            }
        }

        let first_patch = self.origin.map(|origin| origin as i32 - APRON as i32);
        workers.map(reachable.chunks_mut(TILES_PER_JOB), |job| {
            for (index, tile) in job {
                let left = first_patch[0] + (*index % self.columns * TILE) as i32;
                let top = first_patch[1] + (*index / self.columns * TILE) as i32;
                let mut patch = OPEN_PATCH;
                read([left, top], &mut patch);
                if patch == OPEN_PATCH {
                    **tile = None;
                } else if tile.as_ref().is_none_or(|tile| tile.patch != patch) {
                    **tile = Some(Box::new(Tile::new(patch)));
                }
            }
        });
    }

    /// Marks each tile that has a particle, and the eight around it.
    fn mark_reachable_tiles(&mut self, particles: &[Particle], workers: Workers) {
        let occupied = workers.map(particles.chunks(BATCH), |batch| {
            vectorised(
                #[inline(always)]
                || {
                    let mut tiles = Vec::new();
                    for particle in batch {
                        let tile = self.locate(particle.position).tile;
                        if tiles.last() != Some(&tile) {
                            tiles.push(tile);
                        }
                    }
                    tiles
                },
            )
        });
        self.is_reachable.fill(false);
        for tile in occupied.into_iter().flatten() {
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
    pub fn depth(&self) -> f32 {
        self.bounds.depth as f32
    }

    /// The density that a wall adds where its coverage is 1.
    pub fn density_when_covered(&self) -> f32 {
        self.density_when_covered
    }

    /// Takes a particle toward a point of the plane, as far as the walls and the bounds let it.
    pub fn drag_to(&self, position: &mut Vector, to: Vec2) {
        let way = to - Vec2::new(position[0], position[1]);
        let steps = way.abs().max_element() as u32 + 1;
        for _ in 0..steps {
            for axis in 0..2 {
                let mut next = *position;
                next[axis] += way[axis] / steps as f32;
                let first = self.bounds.corner[axis] as f32;
                let is_in_bounds = (first..first + self.bounds.size[axis] as f32).contains(&next[axis]);
                if is_in_bounds && !self.is_solid(next) {
                    *position = next;
                }
            }
        }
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
        position: &mut Vector,
        velocity: &mut Vector,
        duration: f32,
        bounce: f32,
    ) {
        for axis in 0..D {
            let mut next = *position;
            next[axis] += velocity[axis] * duration;
            if self.is_solid(next) {
                velocity[axis] *= -bounce;
            } else {
                *position = next;
            }
        }
    }

    /// Returns a bit for each of eight points at which a wall can be felt, or reached in a substep.
    #[inline(always)]
    pub fn find_near<S: Simd, const D: usize>(&self, points: &[f32x8<S>; D]) -> u64 {
        let x: u32x8<S> = (points[0].floor() - self.origin[0]).to_int::<i32x8<S>>().cast_unsigned();
        let y: u32x8<S> = (points[1].floor() - self.origin[1]).to_int::<i32x8<S>>().cast_unsigned();
        let tiles = (y >> TILE.ilog2()) * self.columns as u32 + (x >> TILE.ilog2());
        let mut near = 0;
        for (lane, &index) in tiles.as_array().iter().enumerate() {
            if let Some(tile) = self.tile(index as usize) {
                near |= u64::from(tile.is_near_wall([x[lane] as usize % TILE, y[lane] as usize % TILE])) << lane;
            }
        }
        if D == 3 {
            let z = points[D - 1];
            near |= (z.simd_lt(APRON as f32) | z.simd_gt(self.depth() - APRON as f32)).to_bitmask();
        }
        near
    }

    /// Returns what the walls contribute at a point.
    #[inline(always)]
    pub fn sample<const D: usize>(&self, point: Vector) -> WallSample {
        let z = point[2];
        let is_near_an_end = D == 3 && fast_min(z, self.depth() - z) < APRON as f32;
        let Location { tile, pixel } = self.locate(point);
        let mut coverage = match self.tile(tile) {
            Some(tile) if tile.is_near_wall(pixel) => {
                Coverage::of_pixels::<D>(tile.insets_around(pixel), point, self.depth())
            }
            _ => Coverage::default(),
        };
        if is_near_an_end {
            coverage.add_ends(z, self.depth());
        }
        let [x, y, z] = coverage.gradient;
        let scale = self.density_when_covered;
        WallSample { density: coverage.value * scale, repulsion: [-x * scale, -y * scale, -z * scale] }
    }

    /// Returns a wall's repulsion times the distance to the wall, which is taken to be flat.
    #[inline(always)]
    pub fn virial(&self, repulsion: Vector) -> f32 {
        let repulsion = length(repulsion);
        // The slope of the coverage falls from 1 at a flat wall to 0 a pixel away.
        repulsion * (1.0 - repulsion / self.density_when_covered).max(0.0)
    }
}
