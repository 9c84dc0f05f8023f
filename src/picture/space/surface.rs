//! A liquid's surface, as a mesh around its particles.

use fast_surface_nets::{
    SurfaceNetsBuffer,
    ndshape::{RuntimeShape, Shape},
    surface_nets,
};
use glam::{UVec3, Vec3};

use super::{Mesh, Sphere, Vertex};

/// The most samples that the field may have. A larger body is sampled more coarsely.
const MOST_SAMPLES: f32 = 250_000.0;
/// The density, with 1 at rest, at which the surface lies.
const LEVEL: f32 = 0.3;

/// Leaves in `drops` those that are too far from the rest to be in the mesh, as spray.
pub fn mesh(drops: &mut Vec<Sphere>) -> Mesh {
    let Some((low, high)) = drops.iter().map(|it| (it.centre, it.centre)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
    else {
        return Mesh::default();
    };
    let spacing = ((high - low + 6.0).element_product() / MOST_SAMPLES).cbrt().ceil().max(1.0);
    let origin = (low / spacing).floor() * spacing - 3.0 * spacing;
    let counts = ((high - origin) / spacing).as_uvec3() + 5;
    let shape = RuntimeShape::<u32, 3>::new(counts.into());
    let index = |node: UVec3| shape.linearize(node.into()) as usize;
    let nearest = |point: Vec3| index((point + 0.5).as_uvec3());

    // Red, green, blue and glow, each times the density, and the density.
    let (mut colors, mut density) = (vec![[0.0f32; 4]; shape.usize()], vec![0.0f32; shape.usize()]);
    for drop in drops.iter() {
        let at = (drop.centre - origin) / spacing;
        let (first, share) = (at.as_uvec3(), at - at.as_uvec3().as_vec3());
        for corner in (0..8).map(|corner| UVec3::new(corner & 1, corner >> 1 & 1, corner >> 2)) {
            let (node, weight) =
                (index(first + corner), (1.0 - corner.as_vec3() - share).abs().element_product() / spacing.powi(3));
            colors[node].iter_mut().zip(drop.color).for_each(|(sum, channel)| *sum += f32::from(channel) * weight);
            density[node] += weight;
        }
    }
    let (weights, mut spare) = (density.clone(), density.clone());
    for stride in [UVec3::X, UVec3::Y, UVec3::Z].map(index) {
        for (out, ((before, here), after)) in
            spare[stride..].iter_mut().zip(density.iter().zip(&density[stride..]).zip(&density[2 * stride..]))
        {
            *out = 0.3 * (before + after) + 0.4 * here;
        }
        std::mem::swap(&mut density, &mut spare);
    }
    drops.retain_mut(|drop| {
        drop.radius *= 0.55;
        density[nearest((drop.centre - origin) / spacing)] < LEVEL * 0.75
    });

    let (mut nets, distances) =
        (SurfaceNetsBuffer::default(), Vec::from_iter(density.iter().map(|density| LEVEL - density)));
    surface_nets(&distances, &shape, [0; 3], (counts - 1).into(), &mut nets);
    let vertex = |(&position, &normal): (&[f32; 3], &[f32; 3])| {
        let (position, normal) = (Vec3::from(position), Vec3::from(normal).normalize_or_zero());
        let nodes = [0.3, 1.2].map(|inward| nearest(position - normal * inward));
        let color = std::array::from_fn(|it| {
            ((colors[nodes[0]][it] + colors[nodes[1]][it]) / (weights[nodes[0]] + weights[nodes[1]]).max(1e-6)) as u8
        });
        Vertex { position: origin + position * spacing, normal, color }
    };
    Mesh { vertices: nets.positions.iter().zip(&nets.normals).map(vertex).collect(), indices: nets.indices }
}
