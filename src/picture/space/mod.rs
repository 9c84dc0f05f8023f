//! A deep zone as things for a GPU to draw: voxels, spheres, a liquid's surface, a volume of smoke and lights.
//!
//! Space has the world's x and y, and z runs from 0 at the front to the zone's depth at the back.

mod surface;
mod volume;
mod voxels;

use glam::{Vec3, vec3};
use rustc_hash::FxHashMap;

pub use self::volume::Volume;
use super::{
    LiquidLens, Rgb,
    liquid::{FOAM, foaminess, particle_looks},
    mix,
    shading::shade,
};
use crate::{
    fluid::{Inset, OPEN, length},
    registry::{EMPTY, Kind},
    world::{Purpose, Rng, World, Zone, shapes::Rect},
    zones::inset,
};

pub const LIGHTS: usize = 6;
/// Pixels around the zones that are shown too, so that their floor and walls are.
const SURROUND: i32 = 3;
/// Glowing cells within a square of this side make one light.
const LIGHT_SPACING: i32 = 8;

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    /// Alpha is how much it glows.
    pub color: [u8; 4],
}

#[derive(Default)]
pub struct Mesh {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
}

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Sphere {
    pub centre: Vec3,
    /// Negative for a tongue of flame.
    pub radius: f32,
    /// Alpha is how much it glows.
    pub color: [u8; 4],
}

#[derive(Clone, Copy, Default)]
pub struct Light {
    pub position: Vec3,
    /// From 0 to 1, times its power.
    pub color: Vec3,
}

impl Light {
    /// The shaders have the same falloff.
    fn at(&self, point: Vec3) -> Vec3 {
        self.color / (1.0 + self.position.distance_squared(point) / 260.0)
    }
}

pub struct Space {
    /// Of the zone that has been entered.
    pub zone: Rect,
    /// With the zones that overlap it, and their surround.
    pub area: Rect,
    pub depth: f32,
    /// For each pixel of `area`. The colours' alpha is glow.
    insets: Vec<Inset>,
    pub colors: Vec<[u8; 4]>,
    pub voxels: Mesh,
    /// Particles, unless they are shown as a surface, and cells of gas.
    pub spheres: Vec<Sphere>,
    pub surface: Mesh,
    pub volumes: Vec<Volume>,
    pub lights: [Light; LIGHTS],
}

fn packed([red, green, blue]: Rgb, glow: f32) -> [u8; 4] {
    [red, green, blue, glow * 255.0].map(|channel| channel as u8)
}

impl Space {
    pub fn of(world: &World, zone: &Zone, lens: LiquidLens) -> Self {
        let overlapping = || world.layers.zones.list.iter().filter(|other| other.area.within(zone.area).area() > 0);
        let area =
            overlapping().fold(zone.area, |area, other| area.around(other.area)).grown(SURROUND).within(world.bounds());
        let mut space = Self {
            zone: zone.area,
            depth: zone.depth as f32,
            insets: vec![OPEN; area.area() as usize],
            colors: vec![[0; 4]; area.area() as usize],
            voxels: Mesh::default(),
            spheres: Vec::new(),
            surface: Mesh::default(),
            volumes: Vec::new(),
            lights: Default::default(),
            area,
        };
        space.read_cells(world, zone.depth);
        space.voxels = voxels::mesh(&space);
        let mut drops = Vec::new();
        for other in overlapping() {
            // Zones of other depths are stretched to this one.
            let stretch = vec3(1.0, 1.0, space.depth / other.depth as f32);
            if let Some(sph_zone) = other.sph() {
                drops.extend(
                    sph_zone
                        .particles
                        .iter()
                        .zip(&sph_zone.readings)
                        .zip(particle_looks(world, sph_zone, super::CellLens::Natural))
                        .map(|((particle, reading), look)| {
                            let foam = foaminess(length(particle.velocity), reading.density) * (1.0 - look.glow) * 0.7;
                            let color = packed(lens.color(mix(look.color, FOAM, foam), particle, reading), look.glow);
                            Sphere { centre: Vec3::from(particle.position) * stretch, radius: 0.62, color }
                        }),
                );
            }
            space.volumes.extend(
                other.smoke().and_then(|smoke_zone| Volume::of(world, other, smoke_zone, space.depth, &space.lights)),
            );
        }
        if lens == LiquidLens::Surface {
            space.surface = surface::mesh(&mut drops);
        }
        space.spheres.append(&mut drops);
        space
    }

    pub fn corners(&self) -> [Vec3; 2] {
        [
            vec3(self.zone.left as f32, self.zone.top as f32, 0.0),
            vec3(self.zone.right as f32, self.zone.bottom as f32, self.depth),
        ]
    }

    fn read_cells(&mut self, world: &World, depth: u32) {
        let mut glows = FxHashMap::<(i32, i32), (Light, f32)>::default();
        for (index, pos) in self.area.cells().enumerate().filter(|&(_, pos)| world.id(pos) != EMPTY) {
            let (cell, material) = (world.cell(pos), world.material(pos));
            let (look, centre) =
                (shade(world, pos, cell), vec3(pos.x as f32 + 0.5, pos.y as f32 + 0.5, self.depth / 2.0));
            if material.kind == Kind::Gas {
                // It lies somewhere within its thickness, and keeps to that place.
                let place = Rng::new(cell.shade.into(), 0, Purpose::Shade).unit() - 0.5;
                let centre = centre + Vec3::Z * place * (self.depth * material.numbers.thickness - 1.5).max(0.0);
                let radius = (0.25 + 0.6 * look.opacity) * if look.glow > 0.5 { -1.0 } else { 1.0 };
                self.spheres.push(Sphere { centre, radius, color: packed(look.color, look.glow) });
            } else if !cell.is_proxy() {
                (self.insets[index], self.colors[index]) = (inset(material, depth), packed(look.color, look.glow));
            }
            if look.glow > 0.0 {
                let (light, power) = glows.entry((pos.x / LIGHT_SPACING, pos.y / LIGHT_SPACING)).or_default();
                let own = look.glow * look.glow;
                light.position += centre * own;
                light.color += Vec3::from(look.color) / 255.0 * own;
                *power += own;
            }
        }
        let mut glows: Vec<_> = glows.into_values().collect();
        glows.sort_by(|a, b| b.1.total_cmp(&a.1));
        for (light, (sums, power)) in self.lights.iter_mut().zip(glows) {
            // Its brightness levels off, so that a flame's flicker is gentle and a lake of lava does not blind.
            *light = Light { position: sums.position / power, color: sums.color / (power + 3.0) * 0.9 };
        }
    }
}
