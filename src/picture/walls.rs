//! The *back wall* of a world, which is what light and shadow fall on behind it: rock, or the wall of a building.
//!
//! All of them are dark and have little contrast, so that they are not taken for matter.

use super::{
    color::{Rgb, mix, scaled},
    noise::billow,
};
use crate::world::{Pos, Purpose, Rng, WorldSettings};

/// The colour of rock, and the share by which its lumps vary that. Colours are under a light of 1.
const ROCK: Rgb = [50.0, 47.0, 52.0];
const ROCK_RELIEF: f32 = 0.5;

const WALLPAPER: Rgb = [46.0, 66.0, 72.0];
const PANELLING: Rgb = [66.0, 48.0, 42.0];
const CURTAIN: Rgb = [84.0, 46.0, 54.0];
/// The width and the height of the wallpaper's pattern, in cells.
const WALLPAPER_REPEAT: [i32; 2] = [16, 20];
/// How far down the world a room's panelling starts, and the width of a panel, as shares of the world's height.
const PANELLING_TOP: f32 = 0.72;
const PANEL_WIDTH: f32 = 0.15;
/// The width of a curtain, as a share of its window's.
const CURTAIN_WIDTH: f32 = 0.2;

const BRICK: Rgb = [66.0, 49.0, 48.0];
const STEEL: Rgb = [42.0, 47.0, 56.0];
/// The width and the height of a brick with its mortar, in cells.
const BRICK_SIZE: [i32; 2] = [12, 5];
/// Half the width of a workshop's columns, as a share of the world's height.
const COLUMN_HALF_WIDTH: f32 = 0.018;
const RIVET_SPACING: i32 = 8;

const PAPER: Rgb = [17.0, 36.0, 68.0];
const INK: Rgb = [110.0, 160.0, 220.0];
/// The cells between the lines of a blueprint, each with how far toward [`INK`] it is. The boldest come first.
const RULINGS: [(i32, f32); 2] = [(50, 0.17), (10, 0.07)];

/// What a back wall is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WallKind {
    /// It shows only where the sky cannot be seen.
    Rock,
    Room,
    Workshop,
    Blueprint,
}

/// One cell of a back wall.
pub struct WallCell {
    pub color: Rgb,
    /// Whether the sky is seen here instead, wherever daylight reaches.
    pub shows_sky: bool,
}

/// A row of windows, one in the middle of each *bay* of a wall. Its sizes are shares of the world's height.
struct Windows {
    bay_width: f32,
    half_width: f32,
    top: f32,
    bottom: f32,
    /// How many panes a window has, across and down.
    panes: [i32; 2],
    /// Whether its top is a half circle.
    is_arched: bool,
    frame: Rgb,
}

const ROOM_WINDOWS: Windows = Windows {
    bay_width: 0.9,
    half_width: 0.14,
    top: 0.14,
    bottom: 0.62,
    panes: [2, 3],
    is_arched: false,
    frame: [92.0, 84.0, 82.0],
};
const WORKSHOP_WINDOWS: Windows =
    Windows { bay_width: 0.6, half_width: 0.11, top: 0.1, bottom: 0.64, panes: [4, 7], is_arched: true, frame: STEEL };
/// The width of a window's frame, in cells.
const FRAME_WIDTH: f32 = 2.0;

/// Where a cell is on a wall that has windows. Its lengths are in cells.
struct Place {
    pos: Pos,
    /// The world's height.
    height: f32,
    /// How far it is to the right of the middle of its bay, and half the width of that bay.
    from_middle: f32,
    half_bay: f32,
}

impl WallKind {
    /// The wall at one cell of a world.
    pub fn cell(self, settings: &WorldSettings, pos: Pos) -> WallCell {
        match self {
            Self::Rock => WallCell { color: rock(pos), shows_sky: true },
            Self::Room => ROOM_WINDOWS.set_in(room, settings, pos),
            Self::Workshop => WORKSHOP_WINDOWS.set_in(workshop, settings, pos),
            Self::Blueprint => WallCell { color: blueprint(pos), shows_sky: false },
        }
    }
}

impl Windows {
    /// The cell at `pos` of a `wall` that has these windows.
    fn set_in(&self, wall: fn(&Place) -> Rgb, settings: &WorldSettings, pos: Pos) -> WallCell {
        let [width, height] = [settings.width as f32, settings.height as f32];
        let bay = width / (width / (self.bay_width * height)).round().max(1.0);
        let from_middle = (pos.x as f32 % bay - bay / 2.0).round();
        let place = Place { pos, height, from_middle, half_bay: bay / 2.0 };

        let [half_width, top, bottom] = [self.half_width, self.top, self.bottom].map(|share| (share * height).round());
        let y = pos.y as f32;
        let above_springing = if self.is_arched { (top + half_width - y).max(0.0) } else { 0.0 };
        let inside = (half_width - from_middle.hypot(above_springing)).min(y - top).min(bottom - y);
        if inside < -FRAME_WIDTH {
            return WallCell { color: wall(&place), shows_sky: false };
        }
        let is_on_bar = |offset: f32, length: f32, panes: i32| offset % (length / panes as f32) < 1.0;
        let is_frame = inside <= 0.0
            || is_on_bar(from_middle + half_width, 2.0 * half_width, self.panes[0])
            || is_on_bar(y - top, bottom - top, self.panes[1]);
        WallCell { color: if is_frame { self.frame } else { scaled(self.frame, 0.5) }, shows_sky: !is_frame }
    }
}

fn rock(pos: Pos) -> Rgb {
    let lump = billow(pos.x, 2 * pos.y);
    scaled(ROCK, 1.0 + ROCK_RELIEF * (lump - billow(pos.x, 2 * pos.y - 3) + lump / 3.0))
}

/// Wallpaper over wooden panelling, with a curtain on each side of a window.
fn room(place: &Place) -> Rgb {
    let Place { pos, height, from_middle, .. } = *place;
    let below_rail = pos.y - (PANELLING_TOP * height) as i32;
    if below_rail >= 0 {
        let panel_width = ((PANEL_WIDTH * height) as i32).max(12);
        let [across, down] = [pos.x % panel_width, below_rail - 4];
        let relief = match across.min(down).min(panel_width - across) {
            ..-2 => 1.3,
            -2..0 => 0.8,
            4 => 0.75,
            _ => 1.0,
        };
        return scaled(PANELLING, relief + 0.07 * billow(5 * pos.x, pos.y / 3));
    }

    let beside_window = from_middle.abs() / (ROOM_WINDOWS.half_width * height) - 1.0;
    let down = pos.y as f32 / height;
    let is_curtain_height = (ROOM_WINDOWS.top - 0.03..ROOM_WINDOWS.bottom + 0.05).contains(&down);
    if is_curtain_height && (0.0..2.0 * CURTAIN_WIDTH).contains(&beside_window) {
        return scaled(CURTAIN, 0.9 + 0.16 * (from_middle * 1.1).sin());
    }

    // Every other stripe has a column of diamonds.
    let [repeat_x, repeat_y] = WALLPAPER_REPEAT;
    let [across, down] = [pos.x % repeat_x - repeat_x / 4, pos.y % repeat_y - repeat_y / 2];
    let is_stripe = across > repeat_x / 4;
    let is_diamond = across.abs() + down.abs() == 2;
    scaled(WALLPAPER, 1.0 - 0.06 * f32::from(is_stripe) + 0.14 * f32::from(is_diamond))
}

/// Old brick, with a riveted column between two bays.
fn workshop(place: &Place) -> Rgb {
    let Place { pos, height, from_middle, half_bay } = *place;
    let from_column_edge = (COLUMN_HALF_WIDTH * height - (half_bay - from_middle.abs())).round() as i32;
    match from_column_edge {
        0 => return scaled(STEEL, 1.25),
        2 if pos.y % RIVET_SPACING == 0 => return scaled(STEEL, 1.4),
        1.. => return STEEL,
        _ => {}
    }
    let [brick_width, brick_height] = BRICK_SIZE;
    let course = pos.y / brick_height;
    let along = pos.x + course % 2 * brick_width / 2;
    let is_mortar = along % brick_width == 0 || pos.y % brick_height == 0;
    let own_shade = Rng::new(0, 0, Purpose::Shock).at(Pos::new(along / brick_width, course)).unit();
    let grime = 0.14 * billow(pos.x / 4, pos.y / 6);
    scaled(BRICK, grime + if is_mortar { 0.78 } else { 0.88 + 0.16 * own_shade })
}

fn blueprint(pos: Pos) -> Rgb {
    let ruling = RULINGS.iter().find(|(spacing, _)| pos.x % spacing == 0 || pos.y % spacing == 0);
    mix(PAPER, INK, ruling.map_or(0.0, |&(_, boldness)| boldness))
}
