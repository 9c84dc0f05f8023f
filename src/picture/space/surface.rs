//! A liquid's surface, as a mesh around its particles.
//!
//! The particles are shared out among the *nodes* of a regular grid, which gives a field of density that is 1 in liquid
//! at rest. The field is blurred, and the method of surface nets then finds where it crosses [`SURFACE_DENSITY`].

use fast_surface_nets::{
    SurfaceNetsBuffer,
    ndshape::{RuntimeShape, Shape},
    surface_nets,
};
use glam::{UVec3, Vec3};

use super::geometry::{Mesh, Sphere, Vertex};

/// About the most nodes that the grid may have. A larger body is sampled more coarsely.
const MOST_NODES: f32 = 250_000.0;
/// The nodes that are kept before the particles on each axis, so that the blurred field falls to zero inside the grid.
const PADDING: f32 = 3.0;
/// The nodes from the last one that is not past the particles to the end of the grid, for the same reason.
const NODES_AT_END: u32 = 5;
/// The density at which the surface lies.
const SURFACE_DENSITY: f32 = 0.3;
/// A particle where the density is less than this is well outside the surface, and is drawn as spray.
const SPRAY_DENSITY: f32 = SURFACE_DENSITY * 0.75;
/// The radius of spray, as a share of a particle's.
const SPRAY_SIZE: f32 = 0.4;
/// The share of its own density that a node keeps in the blur along one axis.
const BLUR_CENTRE: f32 = 0.4;
/// The share that it takes from each of its two neighbours.
const BLUR_SIDE: f32 = 0.3;
/// How far under the surface a vertex looks for its colour, in nodes. Colours are not blurred, so the node nearest to
/// the vertex itself may have none.
const COLOR_DEPTHS: [f32; 2] = [0.3, 1.2];
/// The thickness of the liquid under a vertex is found in steps of this many nodes, and in no more than so many.
const THICKNESS_STEP: f32 = 1.5;
const THICKNESS_STEPS: u32 = 12;
/// The least weight that is divided by, where neither node has any.
const LEAST_WEIGHT: f32 = 1e-6;

/// Makes the surface around `particles`. It leaves in them only those that are too far from the rest to be in the
/// mesh, made smaller, as spray.
pub fn mesh(particles: &mut Vec<Sphere>) -> Mesh {
    let Some(grid) = NodeGrid::around(particles) else { return Mesh::default() };
    let splats = Splats::of(particles, &grid);
    let densities = blurred(&splats.weights, &grid);

    particles.retain(|particle| densities[grid.nearest(grid.point_of(particle))] < SPRAY_DENSITY);
    for spray in particles {
        spray.radius *= SPRAY_SIZE;
    }

    // Surface nets takes a field that is negative inside the surface and positive outside it.
    let distances: Vec<f32> = densities.iter().map(|density| SURFACE_DENSITY - density).collect();
    let mut nets = SurfaceNetsBuffer::default();
    surface_nets(&distances, &grid.shape, [0; 3], (grid.counts - 1).into(), &mut nets);

    let last_node = (grid.counts - 1).as_vec3();
    let mut vertices = Vec::with_capacity(nets.positions.len());
    for (&point, &gradient) in nets.positions.iter().zip(&nets.normals) {
        let point = Vec3::from(point);
        let normal = Vec3::from(gradient).normalize_or_zero();
        let color = splats.mean_color(COLOR_DEPTHS.map(|depth| grid.nearest(point - normal * depth)));
        let is_wet = |step: &u32| {
            densities[grid.nearest((point - normal * THICKNESS_STEP * *step as f32).min(last_node))] > SURFACE_DENSITY
        };
        let thickness = (1..THICKNESS_STEPS).take_while(is_wet).count() as f32 * THICKNESS_STEP + 1.0;
        // The shader takes the length of the normal for the thickness of the liquid under it.
        vertices.push(Vertex {
            position: grid.origin + point * grid.spacing,
            normal: normal * thickness * grid.spacing,
            color,
        });
    }
    Mesh { vertices, indices: nets.indices }
}

/// Where the nodes are. A *point* is a position that is measured in nodes, from the first one.
struct NodeGrid {
    /// The position of the first node in space.
    origin: Vec3,
    /// The distance between two nodes, which is a whole number of pixels.
    spacing: f32,
    /// The number of nodes along each axis.
    counts: UVec3,
    /// The order in which the nodes are stored.
    shape: RuntimeShape<u32, 3>,
}

impl NodeGrid {
    /// A grid that holds all of `particles`, or `None` if there are none.
    fn around(particles: &[Sphere]) -> Option<Self> {
        let centres = particles.iter().map(|particle| particle.centre);
        let low = centres.clone().reduce(Vec3::min)?;
        let high = centres.reduce(Vec3::max)?;
        let padded_volume = (high - low + 2.0 * PADDING).element_product();
        let spacing = (padded_volume / MOST_NODES).cbrt().ceil().max(1.0);
        // Nodes are at multiples of the spacing, so that they stay in place while the liquid moves.
        let origin = (low / spacing).floor() * spacing - PADDING * spacing;
        let counts = ((high - origin) / spacing).as_uvec3() + NODES_AT_END;
        Some(Self { origin, spacing, counts, shape: RuntimeShape::<u32, 3>::new(counts.into()) })
    }

    #[inline]
    fn point_of(&self, particle: &Sphere) -> Vec3 {
        (particle.centre - self.origin) / self.spacing
    }

    #[inline]
    fn index(&self, node: UVec3) -> usize {
        self.shape.linearize(node.into()) as usize
    }

    /// The index of the node that is nearest to a point.
    #[inline]
    fn nearest(&self, point: Vec3) -> usize {
        self.index((point + 0.5).as_uvec3())
    }
}

/// What each node has gathered from the particles around it.
struct Splats {
    /// The weighted sums of red, green, blue and glow.
    colors: Vec<[f32; 4]>,
    /// The sums of the weights, which are the densities before blurring.
    weights: Vec<f32>,
}

impl Splats {
    /// Shares each particle trilinearly among the eight nodes around it.
    fn of(particles: &[Sphere], grid: &NodeGrid) -> Self {
        let mut colors = vec![[0.0; 4]; grid.shape.usize()];
        let mut weights = vec![0.0; grid.shape.usize()];
        let node_volume = grid.spacing.powi(3);
        for particle in particles {
            let point = grid.point_of(particle);
            let first_node = point.as_uvec3();
            let fraction = point - first_node.as_vec3();
            for bits in 0..8 {
                let corner = UVec3::new(bits & 1, bits >> 1 & 1, bits >> 2);
                let node = grid.index(first_node + corner);
                // On each axis this is `1 - fraction` for the near corner and `fraction` for the far one.
                let shares = (1.0 - corner.as_vec3() - fraction).abs();
                let weight = shares.element_product() / node_volume;
                for (sum, channel) in colors[node].iter_mut().zip(particle.color) {
                    *sum += f32::from(channel) * weight;
                }
                weights[node] += weight;
            }
        }
        Self { colors, weights }
    }

    /// The mean colour and glow of the particles at two nodes.
    #[inline]
    fn mean_color(&self, nodes: [usize; 2]) -> [u8; 4] {
        let [first, second] = nodes;
        let weight = (self.weights[first] + self.weights[second]).max(LEAST_WEIGHT);
        std::array::from_fn(|channel| ((self.colors[first][channel] + self.colors[second][channel]) / weight) as u8)
    }
}

/// A field blurred once along each axis. Each pass runs through the field as one long row, which is harmless since the
/// nodes at the grid's borders are empty.
fn blurred(field: &[f32], grid: &NodeGrid) -> Vec<f32> {
    let mut source = field.to_vec();
    let mut target = field.to_vec();
    for axis in UVec3::AXES {
        let stride = grid.index(axis);
        let neighbours = source.iter().zip(&source[2 * stride..]);
        let centres = source[stride..].iter().zip(&mut target[stride..]);
        for ((before, after), (centre, result)) in neighbours.zip(centres) {
            *result = BLUR_SIDE * (before + after) + BLUR_CENTRE * centre;
        }
        std::mem::swap(&mut source, &mut target);
    }
    source
}
