//! From the world to RGBA, with no GPU: one pixel for each cell.

mod air;
mod bloom;
mod haze;
mod liquid;
mod shading;
pub mod space;

pub use self::liquid::particle_looks;
use self::{bloom::Bloom, haze::Haze, liquid::Splats, shading::shade};
use crate::{
    fluid::{length, sph},
    registry::{EMPTY, Kind},
    world::{Flash, Pos, World, shapes},
};

/// Red, green and blue from 0 to 255, unclamped.
pub type Rgb = [f32; 3];

/// Behind the world, at its top and at its bottom.
const BACKDROP: [Rgb; 2] = [[13.0, 16.0, 26.0], [27.0, 30.0, 42.0]];

/// The alpha of a pixel that is part of something smooth, and should be blended into its neighbours when enlarged.
const SOFT: u8 = 0;

/// What to show of an SPH zone. All but the surface leave the particles for the window to draw.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum LiquidLens {
    #[default]
    Surface,
    Material,
    Speed,
    Density,
    Pressure,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum AirLens {
    #[default]
    Smoke,
    Velocity,
    Temperature,
    Pressure,
}

#[derive(Clone, Copy, Default)]
pub struct Lenses {
    pub liquid: LiquidLens,
    pub air: AirLens,
}

impl LiquidLens {
    /// Of a particle whose material gives it the colour `own`.
    pub fn color(self, own: Rgb, particle: &sph::Particle, reading: &sph::Reading) -> Rgb {
        match self {
            Self::Surface | Self::Material => own,
            Self::Speed => ramp(length(particle.velocity) / 3.0),
            Self::Density => ramp((reading.density - 0.85) / 0.25),
            Self::Pressure => ramp(reading.pressure / (reading.pressure + 3.0) * 1.3),
        }
    }
}

/// False colour, from 0 to 1, that gets lighter all the way.
fn ramp(value: f32) -> Rgb {
    const STOPS: [Rgb; 5] =
        [[40.0, 62.0, 170.0], [130.0, 60.0, 190.0], [226.0, 80.0, 120.0], [252.0, 160.0, 60.0], [255.0, 248.0, 190.0]];
    let at = value.clamp(0.0, 0.9999) * 4.0;
    mix(STOPS[at as usize], STOPS[at as usize + 1], at.fract())
}

#[derive(Default)]
pub struct Picture {
    pub lenses: Lenses,
    pub width: u32,
    pub height: u32,
    /// All are opaque: alpha tells sharp from [`SOFT`].
    pub pixels: Vec<[u8; 4]>,
    bloom: Bloom,
    haze: Haze,
    splats: Splats,
}

fn mix(from: Rgb, to: Rgb, share: f32) -> Rgb {
    std::array::from_fn(|channel| from[channel] + (to[channel] - from[channel]) * share)
}

fn to_pixel([r, g, b]: Rgb) -> [u8; 4] {
    [(r + 0.5) as u8, (g + 0.5) as u8, (b + 0.5) as u8, 255]
}

fn to_rgb([r, g, b, _]: [u8; 4]) -> Rgb {
    [r, g, b].map(f32::from)
}

impl Picture {
    pub fn paint(&mut self, world: &World) {
        let (width, height) = (world.settings.width as usize, world.settings.height as usize);
        (self.width, self.height) = (width as u32, height as u32);
        self.pixels.resize(width * height, [0; 4]);
        self.bloom.reset(width, height);
        self.haze.reset(width, height);
        for (y, row) in self.pixels.chunks_mut(width).enumerate() {
            let backdrop = mix(BACKDROP[0], BACKDROP[1], y as f32 / height as f32);
            row.fill(to_pixel(backdrop));
            let cells = &world.planes.cells[world.planes.index(Pos::new(0, y as i32))..][..width];
            for (x, &cell) in cells.iter().enumerate().filter(|(_, cell)| cell.material != EMPTY && !cell.is_seated()) {
                let look = shade(world, Pos::new(x as i32, y as i32), cell);
                if world.registry[cell.material].kind == Kind::Gas {
                    self.haze.add(x, y, &look);
                } else {
                    row[x] = to_pixel(mix(backdrop, look.color, look.opacity));
                }
                if look.glow > 0.0 {
                    self.bloom.add(x, y, look.color, look.glow * look.opacity);
                }
            }
        }
        world.zones.rooms().for_each(|(zone, room)| self.paint_air(world, zone, room));
        if self.lenses.liquid == LiquidLens::Surface {
            world.zones.tanks().for_each(|(zone, tank)| self.paint_liquid(world, zone, tank));
        }
        self.haze.spread_over(&mut self.pixels, world);
        world.flashes.iter().for_each(|flash| self.paint_flash(world, flash));
        self.bloom.spread_over(&mut self.pixels, width);
    }

    /// A ball of light that swells and fades.
    fn paint_flash(&mut self, world: &World, flash: &Flash) {
        let age = (world.tick - flash.tick) as f32 / Flash::TICKS as f32;
        let radius = flash.radius * (0.55 + 0.6 * age.sqrt());
        for pos in shapes::stroke(flash.at, flash.at, radius.into(), world.bounds()) {
            let [dx, dy] = (pos - flash.at).map(|offset| offset as f32 / radius.max(1.0));
            let strength = (1.0 - dx * dx - dy * dy).max(0.0) * (1.0 - age).max(0.0).powi(2);
            let color = mix([255.0, 120.0, 30.0], [255.0, 250.0, 220.0], strength);
            let pixel = &mut self.pixels[pos.y as usize * self.width as usize + pos.x as usize];
            *pixel = to_pixel(mix(to_rgb(*pixel), color, strength));
            self.bloom.add(pos.x as usize, pos.y as usize, color, strength * 0.4);
        }
    }

    pub fn to_image(&self) -> image::RgbImage {
        let bytes = self.pixels.iter().flat_map(|&[red, green, blue, _]| [red, green, blue]).collect();
        image::RgbImage::from_raw(self.width, self.height, bytes).expect("there is a pixel for each cell")
    }

    pub fn bytes(&self) -> &[u8] {
        self.pixels.as_flattened()
    }
}
