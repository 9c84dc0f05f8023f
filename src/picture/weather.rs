//! The colours of each sky, and the light that it gives.
//!
//! Light is in *linear* units, which add up as real light does. Matter shows in its own colour under a light of 1.

use super::{
    color::{Rgb, mix},
    walls::WallKind,
};
use crate::world::Sky;

/// The ticks in which a cycling sky goes from noon to noon, and between two changes of its colours.
const DAY_TICKS: u64 = 3 * 60 * 60;
const TICKS_PER_CHANGE: u64 = 12;

/// All that a sky looks like at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Weather {
    /// The colours of the sky at the top of the world, halfway down, and behind the hills.
    pub gradient: [Rgb; 3],
    /// The colours of a cloud's lit top and of its shaded underside, and how much of the sky it hides.
    pub cloud_colors: [Rgb; 2],
    pub cloud_opacity: f32,
    /// The colour of the nearest hills. Those further off fade into the sky.
    pub hill_color: Rgb,
    /// How plainly the stars show, from 0 to 1.
    pub stars: f32,
    /// The sun or the moon: its place as shares of the world's width and height, its colour, and how plainly it shows.
    pub disc_place: [f32; 2],
    pub disc_color: Rgb,
    pub disc_opacity: f32,
    /// The light that reaches everywhere, so that matter can always be made out.
    pub ambient: Rgb,
    /// The light from the whole sky, and from the disc alone.
    pub skylight: Rgb,
    pub sunlight: Rgb,
    /// How many cells the disc's light goes to the right for each that it goes down, from −1 to 1.
    pub slant: f32,
    /// Whether any light falls from above, and any sky can be seen.
    pub has_daylight: bool,
    pub wall: WallKind,
}

const NIGHT: Weather = Weather {
    gradient: [[9.0, 12.0, 27.0], [17.0, 21.0, 43.0], [38.0, 38.0, 66.0]],
    cloud_colors: [[52.0, 58.0, 88.0], [22.0, 26.0, 48.0]],
    cloud_opacity: 0.45,
    hill_color: [14.0, 16.0, 30.0],
    stars: 1.0,
    disc_place: [0.16, 0.15],
    disc_color: [205.0, 212.0, 232.0],
    disc_opacity: 1.0,
    ambient: [0.30, 0.32, 0.41],
    skylight: [0.50, 0.49, 0.43],
    sunlight: [0.20, 0.20, 0.22],
    slant: 0.45,
    has_daylight: true,
    wall: WallKind::Rock,
};

const DAY: Weather = Weather {
    gradient: [[66.0, 124.0, 200.0], [124.0, 176.0, 226.0], [202.0, 224.0, 236.0]],
    cloud_colors: [[255.0, 255.0, 255.0], [184.0, 202.0, 228.0]],
    cloud_opacity: 0.9,
    hill_color: [96.0, 136.0, 146.0],
    stars: 0.0,
    disc_place: [0.24, 0.12],
    disc_color: [255.0, 250.0, 226.0],
    ambient: [0.34, 0.35, 0.40],
    skylight: [0.32, 0.36, 0.42],
    sunlight: [0.50, 0.43, 0.28],
    slant: 0.4,
    ..NIGHT
};

const DUSK: Weather = Weather {
    gradient: [[30.0, 32.0, 76.0], [116.0, 70.0, 116.0], [246.0, 146.0, 92.0]],
    cloud_colors: [[92.0, 60.0, 108.0], [250.0, 150.0, 120.0]],
    cloud_opacity: 0.75,
    hill_color: [46.0, 32.0, 64.0],
    stars: 0.3,
    disc_place: [0.3, 0.55],
    disc_color: [255.0, 216.0, 150.0],
    ambient: [0.26, 0.23, 0.33],
    skylight: [0.30, 0.28, 0.36],
    sunlight: [0.66, 0.38, 0.16],
    slant: 0.95,
    ..NIGHT
};

const CAVE: Weather =
    Weather { ambient: [0.07, 0.07, 0.09], skylight: [0.0; 3], sunlight: [0.0; 3], has_daylight: false, ..NIGHT };

/// Indoors, lamps overhead stand for the sky and the sun.
const ROOM: Weather = Weather {
    disc_opacity: 0.0,
    ambient: [0.36, 0.34, 0.36],
    skylight: [0.34, 0.32, 0.28],
    sunlight: [0.36, 0.31, 0.22],
    slant: 0.3,
    wall: WallKind::Room,
    ..DUSK
};

const WORKSHOP: Weather = Weather {
    gradient: [[14.0, 22.0, 50.0], [30.0, 50.0, 92.0], [74.0, 96.0, 128.0]],
    hill_color: [20.0, 28.0, 48.0],
    disc_opacity: 0.0,
    ambient: [0.36, 0.37, 0.43],
    skylight: [0.34, 0.34, 0.33],
    sunlight: [0.36, 0.33, 0.25],
    slant: -0.3,
    wall: WallKind::Workshop,
    ..NIGHT
};

const BLUEPRINT: Weather = Weather { ambient: [0.9; 3], wall: WallKind::Blueprint, ..CAVE };

/// The weathers of a cycle from noon on, each with the share of the day at which it is reached. The disc is hidden
/// wherever it changes from the sun to the moon or back.
const CYCLE: [(f32, Weather); 9] = [
    (0.0, Weather { disc_place: [0.5, 0.08], slant: 0.0, ..DAY }),
    (0.2, Weather { disc_place: [0.76, 0.26], slant: -0.6, ..DAY }),
    (0.3, Weather { disc_place: [0.86, 0.58], slant: -0.95, ..DUSK }),
    (0.38, Weather { disc_place: [0.9, 0.85], disc_opacity: 0.0, slant: -0.95, sunlight: [0.0; 3], ..NIGHT }),
    (0.5, Weather { disc_place: [0.5, 0.15], slant: 0.0, ..NIGHT }),
    (0.62, Weather { disc_place: [0.1, 0.85], disc_opacity: 0.0, slant: 0.95, sunlight: [0.0; 3], ..NIGHT }),
    (0.7, Weather { disc_place: [0.14, 0.58], ..DUSK }),
    (0.8, Weather { disc_place: [0.24, 0.26], slant: 0.6, ..DAY }),
    (1.0, Weather { disc_place: [0.5, 0.08], slant: 0.0, ..DAY }),
];

impl Weather {
    /// A plain dark backdrop, against which false colours can be read.
    pub const PLAIN: Self = Self { cloud_opacity: 0.0, stars: 0.0, disc_opacity: 0.0, ..NIGHT };

    pub fn of(sky: Sky, tick: u64) -> Self {
        match sky {
            Sky::Night => NIGHT,
            Sky::Day => DAY,
            Sky::Dusk => DUSK,
            Sky::None => CAVE,
            Sky::Room => ROOM,
            Sky::Workshop => WORKSHOP,
            Sky::Blueprint => BLUEPRINT,
            Sky::Cycle => {
                let time = (tick % DAY_TICKS / TICKS_PER_CHANGE * TICKS_PER_CHANGE) as f32 / DAY_TICKS as f32;
                let next = CYCLE.partition_point(|&(start, _)| start <= time);
                let ((start, from), (end, to)) = (CYCLE[next - 1], CYCLE[next]);
                from.toward(&to, (time - start) / (end - start))
            }
        }
    }

    fn toward(&self, other: &Self, share: f32) -> Self {
        let between = |from: f32, to: f32| from + (to - from) * share;
        Self {
            gradient: std::array::from_fn(|stop| mix(self.gradient[stop], other.gradient[stop], share)),
            cloud_colors: std::array::from_fn(|side| mix(self.cloud_colors[side], other.cloud_colors[side], share)),
            cloud_opacity: between(self.cloud_opacity, other.cloud_opacity),
            hill_color: mix(self.hill_color, other.hill_color, share),
            stars: between(self.stars, other.stars),
            disc_place: mix(self.disc_place, other.disc_place, share),
            disc_color: mix(self.disc_color, other.disc_color, share),
            disc_opacity: between(self.disc_opacity, other.disc_opacity),
            ambient: mix(self.ambient, other.ambient, share),
            skylight: mix(self.skylight, other.skylight, share),
            sunlight: mix(self.sunlight, other.sunlight, share),
            slant: between(self.slant, other.slant),
            ..*self
        }
    }
}
