//! One tile of the walls' field: how it is baked from pixels, and how it is interpolated.

use crate::fluid::{Inset, OPEN, SOLID, Vector, lanes::Lanes, sph::kernels::Kernels};

/// The side of a tile, in pixels. It is more than a particle travels in a tick.
pub const TILE: usize = 16;
/// The width of the ring of pixels around a tile that bear on its field. It is the greatest support radius.
pub const APRON: usize = 4;
/// The side of a [`Patch`], in pixels.
pub const PATCH: usize = TILE + 2 * APRON;
/// The walls in a square of pixels, indexed by y and then x.
pub type Patch = [[Inset; PATCH]; PATCH];
/// The number of nodes to a side. They are at the centres of a tile's pixels and of the ring around them.
const NODES: usize = TILE + 2;

/// What each lane of a node holds. A node is one vector, so that all of it is interpolated at once.
pub mod lane {
    /// The density of the walls that fill the whole depth.
    pub const FULL_DENSITY: usize = 0;
    /// Their repulsion along x.
    pub const FULL_REPULSION_X: usize = 1;
    /// Their repulsion along y.
    pub const FULL_REPULSION_Y: usize = 2;
    /// The density that the thin walls would have if they filled the whole depth.
    pub const THIN_DENSITY: usize = 3;
    /// The repulsion along x that they would have.
    pub const THIN_REPULSION_X: usize = 4;
    /// The repulsion along y that they would have.
    pub const THIN_REPULSION_Y: usize = 5;
    /// The sum of their insets, each times its density.
    pub const THIN_WEIGHTED_INSET: usize = 6;
}

/// What one pixel of wall, as a column of voxels through the depth, adds to one node near it.
pub struct StencilEntry {
    /// The offset from the pixel to the node.
    offset: [i32; 2],
    density: f32,
    repulsion: [f32; 2],
}

/// Works out what a pixel of wall adds to each of the nodes around it.
pub fn build_stencil(kernels: &Kernels) -> Vec<StencilEntry> {
    let mut stencil = Vec::new();
    for [x, y, _] in kernels.lattice_offsets().filter(|offset| offset[2] == 0) {
        let mut entry = StencilEntry { offset: [x, y], density: 0.0, repulsion: [0.0; 2] };
        for voxel in kernels.lattice_offsets().filter(|offset| offset[..2] == [x, y]) {
            let repulsion = kernels.repulsion(voxel);
            entry.density += kernels.density(voxel);
            entry.repulsion[0] += repulsion[0];
            entry.repulsion[1] += repulsion[1];
        }
        stencil.push(entry);
    }
    stencil
}

/// The walls in a square of the world, and their field.
pub struct Tile {
    /// The pixels that it was baked from.
    pub patch: Patch,
    /// The field, indexed by y and then x. The node of the tile's top left pixel is `[1][1]`.
    nodes: [[Lanes; NODES]; NODES],
    /// For each row, a bit for each pixel that has any of the field in it.
    /// That takes in all within two pixels of a wall.
    near_wall: [u16; TILE],
}

impl Tile {
    /// Sums the field of every wall in a patch.
    pub fn bake(patch: Patch, stencil: &[StencilEntry]) -> Self {
        let mut tile = Self { patch, nodes: Default::default(), near_wall: [0; TILE] };
        // These count in nodes, so the patch starts before the first.
        let patch_start = 1 - APRON as i32;
        for (y, row) in (patch_start..).zip(&patch) {
            for (x, &inset) in (patch_start..).zip(row) {
                if inset != OPEN {
                    tile.add_wall(x, y, inset, stencil);
                }
            }
        }
        for y in 0..TILE {
            for x in 0..TILE {
                let mut nodes_around = tile.nodes[y..y + 3].iter().flat_map(|row| &row[x..x + 3]);
                if nodes_around.any(|node| node.0[lane::FULL_DENSITY] + node.0[lane::THIN_DENSITY] > 0.0) {
                    tile.near_wall[y] |= 1 << x;
                }
            }
        }
        tile
    }

    /// Adds the field of the wall at node (x, y), which may itself be outside the tile.
    fn add_wall(&mut self, x: i32, y: i32, inset: Inset, stencil: &[StencilEntry]) {
        for entry in stencil {
            // A negative coordinate wraps around, and so is out of range too.
            let Some(row) = self.nodes.get_mut((y + entry.offset[1]) as usize) else { continue };
            let Some(Lanes(node)) = row.get_mut((x + entry.offset[0]) as usize) else { continue };
            if inset == SOLID {
                node[lane::FULL_DENSITY] += entry.density;
                node[lane::FULL_REPULSION_X] += entry.repulsion[0];
                node[lane::FULL_REPULSION_Y] += entry.repulsion[1];
            } else {
                node[lane::THIN_DENSITY] += entry.density;
                node[lane::THIN_REPULSION_X] += entry.repulsion[0];
                node[lane::THIN_REPULSION_Y] += entry.repulsion[1];
                node[lane::THIN_WEIGHTED_INSET] += entry.density * f32::from(inset);
            }
        }
    }

    /// Returns the inset of one of the tile's own pixels.
    #[inline(always)]
    pub fn inset(&self, pixel: [usize; 2]) -> Inset {
        self.patch[pixel[1] + APRON][pixel[0] + APRON]
    }

    /// Returns whether one of the tile's own pixels has any of the field in it.
    #[inline(always)]
    pub fn is_near_wall(&self, pixel: [usize; 2]) -> bool {
        self.near_wall[pixel[1]] >> pixel[0] & 1 == 1
    }

    /// Interpolates the field bilinearly at a point of the world, which lies in `pixel` of this tile.
    #[inline(always)]
    pub fn interpolate(&self, pixel: [usize; 2], point: Vector) -> Lanes {
        // These are measured from the node up and to the left of the pixel's own, which has the pixel's indices.
        let across = point[0] - point[0].floor() + 0.5;
        let down = point[1] - point[1].floor() + 0.5;
        let x = pixel[0] + usize::from(across >= 1.0);
        let y = pixel[1] + usize::from(down >= 1.0);
        let x_fraction = across - across.floor();
        let y_fraction = down - down.floor();
        let above = self.nodes[y][x] + (self.nodes[y][x + 1] - self.nodes[y][x]) * x_fraction;
        let below = self.nodes[y + 1][x] + (self.nodes[y + 1][x + 1] - self.nodes[y + 1][x]) * x_fraction;
        above + (below - above) * y_fraction
    }
}
