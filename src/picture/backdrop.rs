//! What lies behind the world: a sky with clouds and far hills, or its back [wall](super::walls) where no sky can be seen.
//!
//! Its *scenery* is the shapes alone, which are worked out once. The [`Weather`] gives them their colours.

use super::{
    canvas::{Plane, place_in_tile},
    color::{Pixel, Rgb, mix, saturating, to_pixel},
    noise::fractal_noise,
    walls::{WallCell, WallKind},
    weather::Weather,
};
use crate::world::{CHUNK, Pos, Purpose, Rng, World, shapes::Rect};

/// A range of hills. Its sizes are shares of the world's height.
struct Range {
    /// How far down its mean skyline is, and how far that goes up and down.
    level: f32,
    relief: f32,
    /// The width of its largest hills.
    width: f32,
    /// How far it is from the sky's colour toward that of the nearest hills.
    nearness: f32,
}

/// They are in order from the furthest.
const RANGES: [Range; 3] = [
    Range { level: 0.66, relief: 0.17, width: 0.34, nearness: 0.3 },
    Range { level: 0.77, relief: 0.11, width: 0.42, nearness: 0.55 },
    Range { level: 0.88, relief: 0.06, width: 0.5, nearness: 0.85 },
];
/// How far down the world the sky has its last colour.
const HORIZON: f32 = 0.75;
/// The width and the height of the largest clouds, as shares of the world's height.
const CLOUD_SIZE: [f32; 2] = [0.36, 0.13];
/// Noise is a cloud from the first of these values on, and a thick one from the second.
const CLOUD_NOISE: [f32; 2] = [0.12, 0.4];
/// The share of the sky's cells that have a star.
const STAR_SHARE: f32 = 0.0028;
const STAR_COLOR: Rgb = [200.0, 210.0, 240.0];
/// The radius of the sun or the moon, as a share of the world's height.
const DISC_RADIUS: f32 = 0.028;
/// How much of the disc's colour the sky has right beside it, and the radii away at which it has half of that.
const HALO_STRENGTH: f32 = 0.3;
const HALO_RADII: f32 = 1.6;
/// What is added to channels before they are rounded. The two alternate in a chequer, so that gradients have no bands.
const DITHER: [f32; 2] = [-0.25, 0.25];

/// The scenery at one cell. Its shares run from 0 to 255.
#[derive(Clone, Copy, Default)]
struct Shapes {
    /// The number of the nearest range that covers it, from 1, or else 0.
    range: u8,
    star: u8,
    cloud: u8,
    /// How far it is from a cloud's top toward its underside.
    underside: u8,
}

/// The backdrop of one chunk.
pub struct Backdrop {
    scenery: Box<Plane<Shapes>>,
    /// The sky's pixels, under the weather that they were last coloured for.
    pub sky: Box<Plane<Pixel>>,
    /// The back wall's pixels, under a light of 1. Their alpha is 255 where the sky may show instead, and otherwise 0.
    pub wall: Box<Plane<Pixel>>,
    weather: Option<Weather>,
}

impl Backdrop {
    /// Works out the scenery behind the chunk that has `area`.
    pub fn new(world: &World, area: Rect) -> Self {
        let pattern = Rng::new(0, 0, Purpose::Shock);
        let height = world.settings().height as f32;
        let mut scenery = Box::new([[Shapes::default(); CHUNK]; CHUNK]);
        for x in area.left..area.right {
            let across = x as f32 / height;
            let skyline_of = |number: usize| {
                let Range { level, relief, width, .. } = RANGES[number];
                level + relief * fractal_noise(pattern.fork(number as u64 + 10), across / width, 0.0, 5)
            };
            let skylines = [0, 1, 2].map(skyline_of);
            // The cloud a little way up, by which its underside is told from its top.
            let mut above = cloudiness(pattern, across, (area.top - 1) as f32 / height);
            for y in area.top..area.bottom {
                let down = y as f32 / height;
                let shapes = &mut scenery[y as usize % CHUNK][x as usize % CHUNK];
                shapes.range =
                    skylines.iter().rposition(|&skyline| down > skyline).map_or(0, |number| number as u8 + 1);
                if shapes.range == 0 {
                    let mut rng = pattern.at(Pos::new(x, y));
                    let brightness = if rng.chance(STAR_SHARE) { rng.unit().powi(3) * 0.8 + 0.15 } else { 0.0 };
                    let here = cloudiness(pattern, across, down);
                    let thinning = (above - here) * height * CLOUD_SIZE[1];
                    shapes.star = (255.0 * brightness * (1.0 - down / HORIZON)) as u8;
                    shapes.cloud = (255.0 * (here - CLOUD_NOISE[0]) / (CLOUD_NOISE[1] - CLOUD_NOISE[0])) as u8;
                    shapes.underside = (255.0 * (0.4 + 0.3 * thinning)) as u8;
                    above = here;
                }
            }
        }
        let blank = || Box::new([[[0; 4]; CHUNK]; CHUNK]);
        Self { scenery, sky: blank(), wall: blank(), weather: None }
    }

    /// Gives its pixels the colours of `weather`, unless they have them.
    pub fn color(&mut self, world: &World, area: Rect, weather: &Weather) {
        let last = self.weather.replace(*weather);
        if last.is_none_or(|last| last.wall != weather.wall) {
            self.color_wall(world, area, weather.wall);
        }
        if last.as_ref() != Some(weather) {
            self.color_sky(world, area, weather);
        }
    }

    fn color_wall(&mut self, world: &World, area: Rect, kind: WallKind) {
        for pos in area.cells() {
            let (row, column) = place_in_tile(pos);
            let WallCell { color, shows_sky } = kind.cell(world.settings(), pos);
            let [red, green, blue, _] = to_pixel(color);
            self.wall[row][column] = [red, green, blue, u8::MAX * u8::from(shows_sky)];
        }
    }

    fn color_sky(&mut self, world: &World, area: Rect, weather: &Weather) {
        let [width, height] = [world.settings().width as f32, world.settings().height as f32];
        let disc_radius = DISC_RADIUS * height.min(width);
        for pos in area.cells() {
            let (row, column) = place_in_tile(pos);
            let Shapes { range, star, cloud, underside } = self.scenery[row][column];
            let mut color = gradient(weather, pos.y as f32 / height);
            if let Some(range) = range.checked_sub(1) {
                color = mix(color, weather.hill_color, RANGES[usize::from(range)].nearness);
            } else {
                let [dx, dy] =
                    [pos.x as f32 - weather.disc_place[0] * width, pos.y as f32 - weather.disc_place[1] * height];
                let past_rim = (dx * dx + dy * dy).sqrt() - disc_radius;
                let halo = HALO_STRENGTH * (1.0 - saturating((past_rim / disc_radius).powi(2), HALO_RADII));
                let cloud_color = mix(weather.cloud_colors[0], weather.cloud_colors[1], f32::from(underside) / 255.0);
                color = mix(color, STAR_COLOR, weather.stars * f32::from(star) / 255.0);
                color = mix(color, weather.disc_color, weather.disc_opacity * (0.5 - past_rim).clamp(halo, 1.0));
                color = mix(color, cloud_color, weather.cloud_opacity * f32::from(cloud) / 255.0);
            }
            self.sky[row][column] = to_pixel(color.map(|channel| channel + DITHER[(row + column) % 2]));
        }
    }
}

/// Noise that is high where there is cloud. There is less toward the top of the sky, and toward the hills.
fn cloudiness(pattern: Rng, across: f32, down: f32) -> f32 {
    let from_middle = 2.0 * down / HORIZON - 1.0;
    fractal_noise(pattern, across / CLOUD_SIZE[0], down / CLOUD_SIZE[1], 4) - 0.4 * from_middle * from_middle
}

/// The colour of the sky at a share of the way down the world.
fn gradient(weather: &Weather, down: f32) -> Rgb {
    let [top, middle, bottom] = weather.gradient;
    let share = (down / HORIZON).min(1.0);
    mix(mix(top, middle, share), mix(middle, bottom, share), share)
}
