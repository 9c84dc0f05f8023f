//! A zone's pixels, each drawn out through its part of the depth; and finding the one that a ray hits.

use glam::{Vec3, vec3};

use super::{Mesh, Space, Vertex};
use crate::{
    fluid::{Inset, OPEN},
    world::Pos,
};

pub struct Hit {
    pub point: Vec3,
    pub pixel: Pos,
    /// The pixel that the ray was in just before.
    pub before: Pos,
}

impl Mesh {
    /// The face of the box from `low` to `high` that looks along `normal`. The box is flat along that axis.
    fn add_face(&mut self, low: Vec3, high: Vec3, normal: Vec3) {
        let first = self.vertices.len() as u32;
        let across = if normal.x == 0.0 { Vec3::X } else { Vec3::Y } * (high - low);
        let corners = [low, low + across, high, high - across];
        self.vertices.extend(corners.map(|position| Vertex { position, normal, color: [0; 4] }));
        self.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
    }
}

/// Each stretch of `0..length` over which `key` is one and the same, with that key.
fn runs<K: PartialEq + Copy>(length: i32, key: impl Fn(i32) -> K) -> impl Iterator<Item = (f32, f32, K)> {
    let mut start = 0;
    std::iter::from_fn(move || {
        let own = (start < length).then(|| key(start))?;
        let end = (start..length).find(|&at| key(at) != own).unwrap_or(length);
        Some((std::mem::replace(&mut start, end) as f32, end as f32, own))
    })
}

/// Only faces that can be seen, merged along rows and columns. The shader looks each voxel's colour up.
pub fn mesh(space: &Space) -> Mesh {
    let (mut mesh, area, depth) = (Mesh::default(), space.area, space.depth);
    let inset = |x: i32, y: i32| space.inset(area.corner() + [x, y]);
    let origin = vec3(area.left as f32, area.top as f32, 0.0);
    let mut face = |low: Vec3, high: Vec3, normal: Vec3| mesh.add_face(origin + low, origin + high, normal);
    // Between two pixels, the thicker one shows its side.
    let side = |before: Inset, after: Inset| {
        (before != after).then(|| (f32::from(before.min(after)), if before < after { 1.0 } else { -1.0 }))
    };
    for y in 0..=area.height() {
        let top = y as f32;
        for (left, right, inset) in runs(area.width(), |x| inset(x, y)).filter(|&(.., inset)| inset != OPEN) {
            for (z, normal) in [(f32::from(inset), -Vec3::Z), (depth - f32::from(inset), Vec3::Z)] {
                face(vec3(left, top, z), vec3(right, top + 1.0, z), normal);
            }
        }
        for (left, right, shown) in runs(area.width(), |x| side(inset(x, y - 1), inset(x, y))) {
            shown
                .into_iter()
                .for_each(|(z, sign)| face(vec3(left, top, z), vec3(right, top, depth - z), Vec3::Y * sign));
        }
    }
    for x in 0..=area.width() {
        for (top, bottom, shown) in runs(area.height(), |y| side(inset(x - 1, y), inset(x, y))) {
            shown
                .into_iter()
                .for_each(|(z, sign)| face(vec3(x as f32, top, z), vec3(x as f32, bottom, depth - z), Vec3::X * sign));
        }
    }
    // The front and the back, seen from inside. An alpha of 1 tells the shader that they have a colour of their own.
    let ([low, high], first) = (space.corners(), mesh.vertices.len());
    mesh.add_face(low.with_z(-0.02), high.with_z(-0.02), Vec3::Z);
    mesh.add_face(low.with_z(depth + 0.02), high.with_z(depth + 0.02), -Vec3::Z);
    mesh.vertices[first..].iter_mut().for_each(|vertex| vertex.color = [66, 72, 96, 255]);
    mesh
}

impl Space {
    fn inset(&self, pixel: Pos) -> Inset {
        if self.area.contains(pixel) { self.insets[self.area.index_of(pixel)] } else { OPEN }
    }

    pub fn is_solid(&self, point: Vec3) -> bool {
        let inset = f32::from(self.inset(Pos::under(point.into())));
        point.z >= inset && point.z < self.depth - inset
    }

    /// The first voxel along a ray of unit `direction`.
    pub fn cast(&self, origin: Vec3, direction: Vec3) -> Option<Hit> {
        const STEP: f32 = 0.2;
        let (centre, radius) = self.bounding_sphere();
        let nearest = (centre - origin).dot(direction);
        let distances = ((nearest - radius).max(0.0) / STEP) as i32..((nearest + radius) / STEP) as i32;
        let point =
            distances.map(|step| origin + direction * (step as f32 * STEP)).find(|&point| self.is_solid(point))?;
        Some(Hit { point, pixel: Pos::under(point.into()), before: Pos::under((point - direction * STEP).into()) })
    }

    pub fn bounding_sphere(&self) -> (Vec3, f32) {
        let (low, size) = (
            vec3(self.area.left as f32, self.area.top as f32, 0.0),
            vec3(self.area.width() as f32, self.area.height() as f32, self.depth),
        );
        (low + size / 2.0, size.length() / 2.0)
    }
}
