//! Merges glowing cells into a few point lights.
//!
//! The glowing cells in one square of a coarse grid are a *cluster*. A cell's *power* is the square of its glow, and
//! the clusters with the most power become the lights.

use glam::Vec3;
use rustc_hash::FxHashMap;

use crate::{picture::shading::Look, world::Pos};

/// How many lights the shaders take.
pub const LIGHTS: usize = 6;
/// The side of a cluster's square, in pixels.
const CLUSTER_SIDE: i32 = 8;
/// The square of the distance, in pixels, at which a light is half as bright. The shaders have the same falloff.
const HALF_BRIGHT_DISTANCE_SQUARED: f32 = 260.0;
/// The brightness that a light levels off toward, so that a flame's flicker is gentle and a lake of lava does not
/// blind.
const MOST_BRIGHTNESS: f32 = 0.9;
/// The power at which a light has half that brightness.
const HALF_BRIGHT_POWER: f32 = 3.0;

/// A point that gives light. The default one gives none.
#[derive(Clone, Copy, Default)]
pub struct Light {
    pub position: Vec3,
    /// Its red, green and blue from 0 to 1, times its brightness.
    pub color: Vec3,
}

impl Light {
    /// How much of its light reaches a point.
    #[inline]
    pub(super) fn at(&self, point: Vec3) -> Vec3 {
        self.color / (1.0 + self.position.distance_squared(point) / HALF_BRIGHT_DISTANCE_SQUARED)
    }
}

/// Sums over the cells of a cluster. The positions and colours are weighted by power.
#[derive(Default)]
struct Cluster {
    position: Vec3,
    color: Vec3,
    power: f32,
}

/// The clusters that have any glowing cell, by the column and row of their squares.
#[derive(Default)]
pub struct Clusters(FxHashMap<(i32, i32), Cluster>);

impl Clusters {
    /// Adds the glowing cell at `pos`, whose middle in space is `centre`.
    pub fn add(&mut self, pos: Pos, centre: Vec3, look: &Look) {
        let cluster = self.0.entry((pos.x / CLUSTER_SIDE, pos.y / CLUSTER_SIDE)).or_default();
        let power = look.glow * look.glow;
        cluster.position += centre * power;
        cluster.color += Vec3::from(look.color) / 255.0 * power;
        cluster.power += power;
    }

    /// The lights, with the most powerful first. If there are too few clusters, the rest give no light.
    pub fn into_lights(self) -> [Light; LIGHTS] {
        let mut clusters: Vec<Cluster> = self.0.into_values().collect();
        clusters.sort_by(|a, b| b.power.total_cmp(&a.power));
        let mut lights = [Light::default(); LIGHTS];
        for (light, cluster) in lights.iter_mut().zip(clusters) {
            light.position = cluster.position / cluster.power;
            light.color = cluster.color / (cluster.power + HALF_BRIGHT_POWER) * MOST_BRIGHTNESS;
        }
        lights
    }
}
