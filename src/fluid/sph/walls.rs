//! The pixels that particles cannot enter.
//!
//! A wall acts twice. It adds density, as if it were full of particles, so that a liquid rests against
//! it evenly; that is baked into a field, tile by tile, where there are particles. And it stops any
//! move into it, so that nothing gets through however hard it is pressed.

use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::{Bounds, Particle, kernels::Kernels};
use crate::{
    fluid::{
        Inset, OPEN, SOLID, Vector,
        lanes::{Lanes, fast_max, fast_min, to_integer},
    },
    workers::{Workers, vectorised},
};

/// More than a particle travels in a tick.
const TILE: usize = 16;
/// The pixels around a tile that bear on its field.
const APRON: usize = 4;
pub const PATCH: usize = TILE + 2 * APRON;
pub type Patch = [[Inset; PATCH]; PATCH];
/// The field is kept at the centres of a tile's pixels and of the ring around them.
const NODES: usize = TILE + 2;
/// Tiles around the bounds, for particles on their way out.
const MARGIN: usize = 2;

/// The lanes of a node: density and push along x and y of the walls that span the whole depth; the same
/// for thinner ones; and their inset, weighted by density.
const THIN: usize = 3;
const THIN_INSET: usize = 6;

struct Tile {
    patch: Patch,
    nodes: [[Lanes; NODES]; NODES],
    /// A bit for each pixel that has any of the field in it. That takes in all within two pixels of a wall.
    near_wall: [u16; TILE],
}

#[derive(Default)]
pub struct Walls {
    baked_for: (Bounds, Kernels),
    origin: [f32; 2],
    columns: usize,
    /// `None` where there is no wall, or no particle near.
    tiles: Vec<Option<Arc<Tile>>>,
    is_near: Vec<bool>,
    /// What a column of wall adds to the node at each offset from it.
    stamp: Vec<([i32; 2], [f32; 3])>,
    /// The density and push of a flat wall, at each pixel's centre from `APRON` inside it to as far outside.
    profile: [[f32; 2]; 2 * APRON + 2],
}

impl Walls {
    pub fn survey(
        &mut self,
        particles: &[Particle],
        bounds: Bounds,
        kernels: &Kernels,
        workers: Workers,
        read: impl Fn([i32; 2], &mut Patch) + Sync,
    ) {
        if self.baked_for != (bounds, *kernels) {
            *self = Self::new(bounds, kernels);
        }
        self.is_near.fill(false);
        vectorised(
            #[inline(always)]
            || {
                let mut last = usize::MAX;
                for particle in particles {
                    let tile = self.locate(particle.position).0;
                    if std::mem::replace(&mut last, tile) != tile {
                        [tile - self.columns, tile, tile + self.columns]
                            .into_iter()
                            .for_each(|it| self.is_near[it - 1..=it + 1].fill(true));
                    }
                }
            },
        );

        let (origin, columns, stamp) = (self.origin, self.columns, &self.stamp);
        let mut near: Vec<_> = Vec::new();
        for ((index, tile), &is_near) in self.tiles.iter_mut().enumerate().zip(&self.is_near) {
            if is_near { near.push((index, tile)) } else { *tile = None }
        }
        // A tile takes 11 kB, and those along a straight wall are all alike.
        let fresh = Mutex::new(FxHashMap::<Patch, Arc<Tile>>::default());
        let fresh = || fresh.lock().unwrap_or_else(PoisonError::into_inner);
        workers.map(near.chunks_mut(16), |tiles| {
            for (index, tile) in tiles {
                let corner = |axis: usize, tiles: usize| origin[axis] as i32 + (tiles * TILE) as i32 - APRON as i32;
                let mut patch = [[OPEN; PATCH]; PATCH];
                read([corner(0, *index % columns), corner(1, *index / columns)], &mut patch);
                if patch == [[OPEN; PATCH]; PATCH] {
                    **tile = None;
                } else if tile.as_ref().is_none_or(|tile| tile.patch != patch) {
                    let twin = fresh().get(&patch).cloned();
                    let baked = twin.unwrap_or_else(|| bake(patch, stamp).into());
                    **tile = Some(fresh().entry(patch).or_insert(baked).clone());
                }
            }
        });
    }

    fn new(bounds: Bounds, kernels: &Kernels) -> Self {
        let [columns, rows] = bounds.size.map(|cells| (cells as usize).div_ceil(TILE) + 2 * MARGIN);
        let sum_where = |is_wall: &dyn Fn([i32; 3]) -> bool| {
            kernels.lattice().filter(|&offset| is_wall(offset)).fold([0.0; 4], |[density, x, y, z], offset| {
                let push = kernels.push(offset);
                [density + kernels.density(offset), x + push[0], y + push[1], z + push[2]]
            })
        };
        let column = |[x, y, _]: [i32; 3]| {
            let [density, push_x, push_y, _] = sum_where(&|offset| offset[..2] == [x, y]);
            ([x, y], [density, push_x, push_y])
        };
        Self {
            baked_for: (bounds, *kernels),
            origin: bounds.corner.map(|corner| (corner - (MARGIN * TILE) as i32) as f32),
            columns,
            tiles: std::iter::repeat_with(|| None).take(columns * rows).collect(),
            is_near: vec![false; columns * rows],
            stamp: kernels.lattice().filter(|offset| offset[2] == 0).map(column).collect(),
            profile: std::array::from_fn(|node| {
                let [density, _, _, push] = sum_where(&|offset| offset[2] >= node as i32 - APRON as i32);
                [density, push]
            }),
        }
    }

    /// The tile that a point is in, and the pixel within that tile.
    #[inline(always)]
    fn locate(&self, at: Vector) -> (usize, [usize; 2]) {
        // Floored before the origin is taken off, which could round it into the next pixel.
        let (x, y) =
            (to_integer(at[0].floor() - self.origin[0]) as usize, to_integer(at[1].floor() - self.origin[1]) as usize);
        (y / TILE * self.columns + x / TILE, [x % TILE, y % TILE])
    }

    #[inline(always)]
    fn tile(&self, at: Vector) -> Option<(&Tile, [usize; 2])> {
        let (index, pixel) = self.locate(at);
        Some((self.tiles.get(index)?.as_deref()?, pixel))
    }

    #[inline(always)]
    fn depth(&self) -> f32 {
        self.baked_for.0.depth as f32
    }

    #[inline(always)]
    pub fn is_solid(&self, at: Vector) -> bool {
        let inset = self.tile(at).map_or(OPEN, |(tile, [x, y])| tile.patch[y + APRON][x + APRON]);
        at[2] < 0.0 || at[2] >= self.depth() || at[2] >= f32::from(inset) && at[2] < self.depth() - f32::from(inset)
    }

    /// Moves a particle by less than a pixel, one axis at a time, so that it cannot cut a corner.
    #[inline(always)]
    pub fn travel<const D: usize>(&self, particle: &mut Particle, is_near_wall: bool, duration: f32, bounce: f32) {
        for axis in 0..D {
            let mut next = particle.position;
            next[axis] += particle.velocity[axis] * duration;
            if !is_near_wall || !self.is_solid(next) {
                particle.position = next;
            } else {
                particle.velocity[axis] *= -bounce;
            }
        }
    }

    /// The density and push of a flat wall `distance` away.
    #[inline(always)]
    fn flat(&self, distance: f32) -> [f32; 2] {
        let at = fast_min(fast_max(distance + APRON as f32 + 0.5, 0.0), 2.0 * APRON as f32);
        let (node, share) = (to_integer(at.floor()) as usize, at - at.floor());
        let (low, high) = (self.profile[node], self.profile[node + 1]);
        [low[0] + (high[0] - low[0]) * share, low[1] + (high[1] - low[1]) * share]
    }

    /// The walls' density at a point, and their push for each unit of pressure. `None` where no wall is within a substep's travel.
    #[inline(always)]
    pub fn field<const D: usize>(&self, at: Vector) -> Option<(f32, Vector)> {
        let (z, depth) = (at[2], self.depth());
        let is_near_an_end = D == 3 && fast_min(z, depth - z) < fast_max(self.baked_for.1.reach, 2.0);
        let node = match self.tile(at) {
            Some((tile, [x, y])) if tile.near_wall[y] >> x & 1 == 1 => {
                let (across, down) = (at[0] - at[0].floor() + 0.5, at[1] - at[1].floor() + 0.5);
                let (x, y) = (x + usize::from(across >= 1.0), y + usize::from(down >= 1.0));
                let (across, down) = (across - across.floor(), down - down.floor());
                let above = tile.nodes[y][x] + (tile.nodes[y][x + 1] - tile.nodes[y][x]) * across;
                let below = tile.nodes[y + 1][x] + (tile.nodes[y + 1][x + 1] - tile.nodes[y + 1][x]) * across;
                (above + (below - above) * down).0
            }
            _ if is_near_an_end => Lanes::default().0,
            _ => return None,
        };
        let (mut density, mut push) = (node[0], [node[1], node[2], 0.0]);
        if D == 2 {
            return Some((density, push));
        }

        // In depth, a wall is taken to be its outline times its profile along z.
        if node[THIN] > 0.0 {
            let inset = node[THIN_INSET] / node[THIN];
            let (before, behind) = (self.flat(z - depth + inset), self.flat(z - inset));
            let share = before[0] - behind[0];
            density += node[THIN] * share;
            push = [
                push[0] + node[THIN + 1] * share,
                push[1] + node[THIN + 2] * share,
                node[THIN] * (before[1] - behind[1]),
            ];
        }
        if is_near_an_end {
            let (front, back) = (self.flat(z), self.flat(depth - z));
            let (ends, free) = (front[0] + back[0], 1.0 - density);
            push = [push[0] * (1.0 - ends), push[1] * (1.0 - ends), push[2] + (front[1] - back[1]) * free];
            density += ends * free;
        }
        Some((density, push))
    }
}

fn bake(patch: Patch, stamp: &[([i32; 2], [f32; 3])]) -> Tile {
    let mut tile = Tile { patch, nodes: Default::default(), near_wall: [0; TILE] };
    for (y, row) in (1 - APRON as i32..).zip(&patch) {
        for (x, &inset) in (1 - APRON as i32..).zip(row).filter(|&(_, &inset)| inset != OPEN) {
            let first_lane = if inset == SOLID { 0 } else { THIN };
            for &([dx, dy], values) in stamp {
                if let Some(node) = tile.nodes.get_mut((y + dy) as usize).and_then(|row| row.get_mut((x + dx) as usize))
                {
                    node.0[first_lane..].iter_mut().zip(values).for_each(|(sum, value)| *sum += value);
                    node.0[THIN_INSET] += values[0] * f32::from(inset);
                }
            }
        }
    }
    for (y, x) in (0..TILE).flat_map(|y| (0..TILE).map(move |x| (y, x))) {
        let is_near =
            tile.nodes[y..y + 3].iter().flat_map(|row| &row[x..x + 3]).any(|node| node.0[0] + node.0[THIN] > 0.0);
        tile.near_wall[y] |= u16::from(is_near) << x;
    }
    tile
}
