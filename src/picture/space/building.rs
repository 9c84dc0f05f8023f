//! Gathers all that the 3D view draws of a zone, afresh for each frame.
//!
//! The *entered* zone is the one that the player has opened in that view. The grid is flat, so each cell is drawn as a
//! run of voxels through the middle of the depth, as long as its material's `thickness` says.

use glam::{Vec3, vec3};

use super::{
    daylight::Daylight,
    geometry::{Mesh, PackedColor, Sphere, packed},
    lights::{Clusters, LIGHTS, Light},
    surface,
    volume::Volume,
    voxels::{Hit, VoxelGrid},
};
use crate::{
    picture::{
        color::mix,
        lenses::{CellLens, LiquidLens},
        particles::{FOAM_COLOR, foaminess, particle_looks},
        shading::{Look, shade},
        weather::Weather,
    },
    registry::{EMPTY, Kind},
    world::{Pos, Purpose, Rng, SphZone, World, Zone, shapes::Rect},
    zones::inset,
};

/// How many pixels around the zones are shown too, so that the cells which form their floor and walls can be seen.
const SURROUND: i32 = 3;
/// The radius of a particle's sphere, in pixels.
const PARTICLE_RADIUS: f32 = 0.62;
/// How far toward [`FOAM_COLOR`] a particle goes when it is all foam.
const FOAM_WHITENING: f32 = 0.7;
/// The radius of a cell of gas that is wholly clear, in pixels.
const LEAST_GAS_RADIUS: f32 = 0.25;
/// What is added to that radius for a gas that is wholly opaque.
const GAS_RADIUS_PER_OPACITY: f32 = 0.6;
/// The pixels that are taken off the depth in which a gas is scattered, to leave space for its spheres' own size.
const GAS_CLEARANCE: f32 = 1.5;
/// A gas that glows more than this is drawn as a flame.
const FLAME_GLOW: f32 = 0.5;

/// Even in a cave there is this much daylight, so that a zone can be made out.
const LEAST_SUNSHINE: f32 = 0.3;

/// All that there is to draw of one zone and those that overlap it.
pub struct Space {
    /// The area of the zone that has been entered.
    pub zone: Rect,
    /// The area that is shown: that zone, the zones that overlap it, and their surround.
    pub area: Rect,
    /// The depth of the zone that has been entered, in pixels.
    pub depth: f32,
    /// Which voxels of `area` are solid.
    grid: VoxelGrid,
    /// The colour of the voxels of each pixel of `area`, in reading order.
    pub colors: Vec<PackedColor>,
    /// The faces of the voxels, and the zone's front and back.
    pub voxels: Mesh,
    /// The cells of gas, and those particles that are not part of `surface`.
    pub spheres: Vec<Sphere>,
    /// The surface of the liquid. It is empty unless the lens is [`LiquidLens::Surface`].
    pub surface: Mesh,
    /// The smoke of each smoke zone that has any.
    pub volumes: Vec<Volume>,
    /// The lights, with the most powerful first.
    pub lights: [Light; LIGHTS],
    pub daylight: Daylight,
    /// The red, green and blue of full daylight, of the sky overhead and of the sky at the horizon, from 0 to 1.
    pub sunshine: Vec3,
    pub zenith: Vec3,
    pub horizon: Vec3,
}

impl Space {
    /// Builds the space of `zone`. Overlapping zones of other depths are stretched to its depth.
    pub fn of(world: &World, zone: &Zone, lens: LiquidLens) -> Self {
        // The zone overlaps itself, so it is one of these.
        let zones: Vec<&Zone> = world.layers.zones.list.iter().filter(|other| other.area.overlaps(zone.area)).collect();
        let mut around_zones = zone.area;
        for other in &zones {
            around_zones = around_zones.around(other.area);
        }
        let area = around_zones.grown(SURROUND).within(world.bounds());
        let depth = zone.depth as f32;
        let weather = Weather::of(world.settings().sky, world.tick());
        let mut space = Self {
            zone: zone.area,
            area,
            depth,
            grid: VoxelGrid::open(area, depth),
            colors: vec![[0; 4]; area.area() as usize],
            voxels: Mesh::default(),
            spheres: Vec::new(),
            surface: Mesh::default(),
            volumes: Vec::new(),
            lights: Default::default(),
            daylight: Daylight::over(world, area),
            sunshine: (Vec3::from(weather.skylight) + Vec3::from(weather.sunlight)).max(Vec3::splat(LEAST_SUNSHINE)),
            zenith: Vec3::from(weather.gradient[0]) / 255.0,
            horizon: Vec3::from(weather.gradient[2]) / 255.0,
        };
        // This comes first, as the mesh needs the voxels that it finds, and the smoke needs the lights.
        space.read_cells(world, zone.depth);
        space.voxels = space.grid.mesh(space.corners());

        let mut particles = Vec::new();
        for other in zones {
            if let Some(sph_zone) = other.sph() {
                let stretch = vec3(1.0, 1.0, depth / other.depth as f32);
                particles.extend(particle_spheres(world, sph_zone, stretch, lens));
            }
            if let Some(smoke_zone) = other.smoke() {
                let volume = Volume::of(world, other, smoke_zone, &space);
                space.volumes.extend(volume);
            }
        }
        if lens == LiquidLens::Surface {
            // This takes out the particles that the surface covers, and leaves the spray.
            space.surface = surface::mesh(&mut particles);
        }
        space.spheres.append(&mut particles);
        space
    }

    /// The front top left and the back bottom right corner of the zone that has been entered.
    pub fn corners(&self) -> [Vec3; 2] {
        [
            vec3(self.zone.left as f32, self.zone.top as f32, 0.0),
            vec3(self.zone.right as f32, self.zone.bottom as f32, self.depth),
        ]
    }

    /// The centre and the radius of a sphere that holds all that is shown.
    pub fn bounding_sphere(&self) -> (Vec3, f32) {
        self.grid.bounding_sphere()
    }

    /// Whether a point is inside a voxel.
    pub fn is_solid(&self, point: Vec3) -> bool {
        self.grid.is_solid(point)
    }

    /// Finds the first voxel along a ray, whose `direction` has a length of 1.
    pub fn cast(&self, origin: Vec3, direction: Vec3) -> Option<Hit> {
        self.grid.cast(origin, direction)
    }

    /// Turns cells of gas into spheres, and the other cells into voxels. A proxy cell gets no voxels, because it only
    /// stands in the grid for particles, which are drawn themselves. Any cell that glows adds to the lights.
    fn read_cells(&mut self, world: &World, depth: u32) {
        let mut clusters = Clusters::default();
        for (index, pos) in self.area.cells().enumerate() {
            let cell = world.cell(pos);
            if cell.material == EMPTY {
                continue;
            }
            let material = world.material(pos);
            let look = shade(world, pos, cell);
            if material.kind == Kind::Gas {
                self.spheres.push(self.gas_sphere(world, pos, &look));
            } else if !cell.is_proxy() {
                // The inset is how many voxels are left open in front of the cell, and again behind it.
                self.grid.set_inset(pos, inset(material, depth));
                self.colors[index] = packed(look.color, look.glow);
            }
            if look.glow > 0.0 {
                clusters.add(pos, self.middle_of(pos), &look);
            }
        }
        self.lights = clusters.into_lights();
    }

    /// The centre of a pixel, halfway into the depth.
    fn middle_of(&self, pos: Pos) -> Vec3 {
        vec3(pos.x as f32 + 0.5, pos.y as f32 + 0.5, self.depth / 2.0)
    }

    /// The sphere for the cell of gas at `pos`. It lies somewhere within its material's thickness, and keeps to that
    /// depth as it moves, since the depth is seeded only by the cell's `shade`, a random byte that moves with it.
    fn gas_sphere(&self, world: &World, pos: Pos, look: &Look) -> Sphere {
        let spread = (self.depth * world.material(pos).numbers.thickness - GAS_CLEARANCE).max(0.0);
        let seed = u64::from(world.cell(pos).shade);
        let fixed_tick = 0;
        let off_middle = Rng::new(seed, fixed_tick, Purpose::Shade).unit() - 0.5;
        let is_flame = look.glow > FLAME_GLOW;
        let radius = LEAST_GAS_RADIUS + GAS_RADIUS_PER_OPACITY * look.opacity;
        Sphere {
            centre: self.middle_of(pos) + Vec3::Z * off_middle * spread,
            radius: if is_flame { -radius } else { radius },
            color: packed(look.color, look.glow),
        }
    }
}

/// A sphere for each particle of a zone, at its position times `stretch`. The `lens` may give it a false colour.
fn particle_spheres<'a>(
    world: &'a World,
    sph_zone: &'a SphZone,
    stretch: Vec3,
    lens: LiquidLens,
) -> impl Iterator<Item = Sphere> + 'a {
    let particles = sph_zone.particles.iter().zip(&sph_zone.readings);
    let looks = particle_looks(world, sph_zone, CellLens::Natural);
    particles.zip(looks).map(move |((particle, reading), look)| {
        let whitening = foaminess(particle, reading, &look) * FOAM_WHITENING;
        let natural_color = mix(look.color, FOAM_COLOR, whitening);
        Sphere {
            centre: Vec3::from(particle.position) * stretch,
            radius: PARTICLE_RADIUS,
            color: packed(lens.color(natural_color, particle, reading), look.glow),
        }
    })
}
