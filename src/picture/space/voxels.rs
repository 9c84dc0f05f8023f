//! A zone's pixels, each drawn out through its part of the depth; and finding the one that a ray hits.
//!
//! A pixel's *inset* is how many voxels it leaves open at the front, and again at the back. Seen from above, three
//! pixels in a zone that is 6 deep may look like this:
//!
//! ```text
//! back    █ · ·
//!         █ · ·
//!         █ █ ·       Their insets are 0, 2 and OPEN.
//!         █ █ ·
//!         █ · ·
//! front   █ · ·
//! ```

use glam::{Vec3, vec3};

use super::geometry::{Mesh, Vertex};
use crate::{
    fluid::{Inset, OPEN},
    world::{Pos, shapes::Rect},
};

/// The colour of a voxel's vertices. An alpha of 0 tells the shader to look up the colour of the voxel's pixel.
const LOOKED_UP_COLOR: [u8; 4] = [0; 4];
/// The colour of the zone's front and back. An alpha of 255 tells the shader that they have a colour of their own.
const WALL_COLOR: [u8; 4] = [150, 156, 168, 255];
/// How far outside the zone its front and back are drawn, in pixels, so that they are not level with voxels' faces.
const WALL_GAP: f32 = 0.02;
/// The distance between two points at which a ray is tested, in pixels.
const RAY_STEP: f32 = 0.2;

/// Where a ray has met a voxel.
pub struct Hit {
    /// The first point of the ray that was found to be inside the voxel.
    pub point: Vec3,
    /// The pixel that the voxel belongs to.
    pub pixel: Pos,
    /// The pixel that the ray was in just before.
    pub before: Pos,
}

/// Which voxels of an area are solid.
pub struct VoxelGrid {
    area: Rect,
    /// The depth of the area, in pixels.
    depth: f32,
    /// The inset of each pixel of the area, in reading order.
    insets: Vec<Inset>,
}

/// The face between two neighbouring pixels of different insets, where the thicker one shows its side.
#[derive(Clone, Copy, PartialEq)]
struct Side {
    /// The inset of the thicker pixel.
    inset: f32,
    /// It is 1 if the face looks from the first pixel toward the second, and -1 if it looks back.
    facing: f32,
}

impl Side {
    fn between(first: Inset, second: Inset) -> Option<Self> {
        if first == second {
            return None;
        }
        Some(Self { inset: f32::from(first.min(second)), facing: if first < second { 1.0 } else { -1.0 } })
    }
}

impl VoxelGrid {
    /// A grid with no solid voxel.
    pub fn open(area: Rect, depth: f32) -> Self {
        Self { area, depth, insets: vec![OPEN; area.area() as usize] }
    }

    pub fn set_inset(&mut self, pixel: Pos, inset: Inset) {
        self.insets[self.area.index_of(pixel)] = inset;
    }

    /// The inset of a pixel. All that are outside the area are open.
    fn inset(&self, pixel: Pos) -> Inset {
        if self.area.contains(pixel) { self.insets[self.area.index_of(pixel)] } else { OPEN }
    }

    /// Whether a point is inside a solid voxel.
    pub fn is_solid(&self, point: Vec3) -> bool {
        let inset = f32::from(self.inset(Pos::under(point.into())));
        point.z >= inset && point.z < self.depth - inset
    }

    /// The centre and the radius of a sphere that holds the whole grid.
    pub fn bounding_sphere(&self) -> (Vec3, f32) {
        let low = vec3(self.area.left as f32, self.area.top as f32, 0.0);
        let size = vec3(self.area.width() as f32, self.area.height() as f32, self.depth);
        (low + size / 2.0, size.length() / 2.0)
    }

    /// Finds the first solid voxel along a ray, whose `direction` has a length of 1.
    pub fn cast(&self, origin: Vec3, direction: Vec3) -> Option<Hit> {
        // Only the part of the ray that may be inside the bounding sphere is tested.
        let (centre, radius) = self.bounding_sphere();
        let closest_approach = (centre - origin).dot(direction);
        let first_step = ((closest_approach - radius).max(0.0) / RAY_STEP) as i32;
        let end_step = ((closest_approach + radius) / RAY_STEP) as i32;
        for step in first_step..end_step {
            let point = origin + direction * (step as f32 * RAY_STEP);
            if self.is_solid(point) {
                let point_before = point - direction * RAY_STEP;
                return Some(Hit { point, pixel: Pos::under(point.into()), before: Pos::under(point_before.into()) });
            }
        }
        None
    }

    /// The faces of the voxels that can be seen, and then the front and the back of the zone between `zone_corners`.
    /// Faces are merged along rows and columns whatever their colours, since the shader looks each voxel's up.
    pub fn mesh(&self, zone_corners: [Vec3; 2]) -> Mesh {
        let mut mesh = Mesh::default();
        // Each range goes one past the area, for the far sides of its last row and column.
        for y in self.area.top..=self.area.bottom {
            self.add_fronts_and_backs(&mut mesh, y);
            self.add_sides_above(&mut mesh, y);
        }
        for x in self.area.left..=self.area.right {
            self.add_sides_left_of(&mut mesh, x);
        }

        // The zone's front and back face inward, so that the nearer one does not hide what is in it.
        let [low, high] = zone_corners;
        for (z, normal) in [(-WALL_GAP, Vec3::Z), (self.depth + WALL_GAP, -Vec3::Z)] {
            add_face(&mut mesh, [low.with_z(z), high.with_z(z)], normal, WALL_COLOR);
        }
        mesh
    }

    /// Adds the faces of row `y` that look toward the front and toward the back.
    fn add_fronts_and_backs(&self, mesh: &mut Mesh, y: i32) {
        for run in runs(self.area.left, self.area.right, |x| self.inset(Pos::new(x, y))) {
            if run.value == OPEN {
                continue;
            }
            let inset = f32::from(run.value);
            for (z, normal) in [(inset, -Vec3::Z), (self.depth - inset, Vec3::Z)] {
                let corners = [vec3(run.start, y as f32, z), vec3(run.end, y as f32 + 1.0, z)];
                add_face(mesh, corners, normal, LOOKED_UP_COLOR);
            }
        }
    }

    /// Adds the faces between row `y` and the row above it.
    fn add_sides_above(&self, mesh: &mut Mesh, y: i32) {
        let side_at = |x: i32| Side::between(self.inset(Pos::new(x, y - 1)), self.inset(Pos::new(x, y)));
        for run in runs(self.area.left, self.area.right, side_at) {
            let Some(side) = run.value else { continue };
            let corners = [vec3(run.start, y as f32, side.inset), vec3(run.end, y as f32, self.depth - side.inset)];
            add_face(mesh, corners, Vec3::Y * side.facing, LOOKED_UP_COLOR);
        }
    }

    /// Adds the faces between column `x` and the column to its left.
    fn add_sides_left_of(&self, mesh: &mut Mesh, x: i32) {
        let side_at = |y: i32| Side::between(self.inset(Pos::new(x - 1, y)), self.inset(Pos::new(x, y)));
        for run in runs(self.area.top, self.area.bottom, side_at) {
            let Some(side) = run.value else { continue };
            let corners = [vec3(x as f32, run.start, side.inset), vec3(x as f32, run.end, self.depth - side.inset)];
            add_face(mesh, corners, Vec3::X * side.facing, LOOKED_UP_COLOR);
        }
    }
}

/// Adds a rectangle that looks along `normal`, given its lowest and its highest corner.
fn add_face(mesh: &mut Mesh, corners: [Vec3; 2], normal: Vec3, color: [u8; 4]) {
    let [low, high] = corners;
    let edge_axis = if normal.x == 0.0 { Vec3::X } else { Vec3::Y };
    let edge = edge_axis * (high - low);
    let first = mesh.vertices.len() as u32;
    mesh.vertices.extend([low, low + edge, high, high - edge].map(|position| Vertex { position, normal, color }));
    mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
}

/// A stretch of a row or a column over which some value is the same.
struct Run<T> {
    start: f32,
    /// It is one past the run's last pixel.
    end: f32,
    value: T,
}

/// Cuts `from..to` into the longest runs over which `value_at` gives one value.
fn runs<T: PartialEq>(from: i32, to: i32, value_at: impl Fn(i32) -> T) -> impl Iterator<Item = Run<T>> {
    let mut start = from;
    std::iter::from_fn(move || {
        if start >= to {
            return None;
        }
        let value = value_at(start);
        let end = (start..to).find(|&at| value_at(at) != value).unwrap_or(to);
        let run = Run { start: start as f32, end: end as f32, value };
        start = end;
        Some(run)
    })
}
