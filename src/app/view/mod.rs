//! The flat view: where the world lies on the canvas, and its picture.
//!
//! A *cell* is a place in the world, and a *point* is a place in the window. The view converts between them.

mod steering;

use egui::{LayerId, Painter, Pos2, Rect, Vec2, vec2};

use super::{input, world_texture::WorldTexture};
use crate::script::player::Followed;
use crate::{
    diagnostic::Name,
    game::Game,
    picture::Picture,
    world::{Cue, Pos, World, shapes},
};

/// The points that are left around the world when it is fitted to the canvas.
const MARGIN: f32 = 8.0;
/// The least that the world is shown at, in points to a cell. It keeps the scale positive when the canvas has no room.
const MIN_POINTS_PER_CELL: f32 = 0.01;
/// The most that zooming may enlarge the world, in points to a cell.
const MAX_POINTS_PER_CELL: f32 = 40.0;

/// The least scale at which play mode shows what the camera follows, in points to a cell.
const CLOSE_POINTS_PER_CELL: f32 = 4.0;
/// The seconds in which the camera makes up all but 1/e of its distance from what it follows.
const FOLLOWING_LAG: f32 = 0.2;

/// A blast shakes the view by this many points for each cell of its radius past the least, and by no more than the most.
const SHAKE_PER_CELL: f32 = 0.18;
const LEAST_SHAKING_RADIUS: f32 = 8.0;
const MOST_SHAKE: f32 = 7.0;
/// The ticks in which it dies away.
const SHAKE_TICKS: f32 = 14.0;
/// How far the shaking turns in a tick, in radians. It is far from any simple share of a turn, so that it seems random.
const SHAKE_TURN: f32 = 2.4;

/// How far the blasts that are showing have moved the picture, in points.
fn shake(game: &Game) -> Vec2 {
    let mut strength = 0.0f32;
    for (cue, age) in game.cues().showing(game.world()) {
        if let Cue::Blast { radius, .. } | Cue::Fireball { radius, .. } = cue {
            let ticks = age * cue.duration() as f32;
            let fading = (1.0 - ticks / SHAKE_TICKS).max(0.0);
            strength = strength.max(((radius - LEAST_SHAKING_RADIUS) * SHAKE_PER_CELL).min(MOST_SHAKE) * fading);
        }
    }
    Vec2::angled((game.world().tick() % 1_000) as f32 * SHAKE_TURN) * strength
}

/// The world's place on the canvas, and its picture.
pub struct View {
    /// What the panels leave free, in points.
    pub canvas: Rect,
    /// Where the whole world lies, in points. When it is zoomed in, this reaches beyond the canvas.
    pub area: Rect,
    pub points_per_cell: f32,
    /// How much the world is enlarged. At 1 it fits the canvas.
    zoom: f32,
    /// The offset from the middle of the world to what is in the middle of the canvas, in cells.
    pan: Vec2,
    /// The world's pixels, and the lenses that choose what they show.
    pub picture: Picture,
    texture: WorldTexture,
    /// Whether the chunks that are awake are outlined.
    pub shows_awake: bool,
    /// The id of the mod's view that is on.
    pub mod_view: Option<Name>,
    /// Whether the player has moved the view since the camera began to follow something, and so has taken it over.
    is_taken_over: bool,
    /// Whether the view is to zoom in on what it follows.
    wants_close_up: bool,
    /// How far the wheel has turned since it last changed the brush.
    spare_notches: f32,
}

impl Default for View {
    fn default() -> Self {
        Self {
            canvas: Rect::ZERO,
            area: Rect::ZERO,
            points_per_cell: 1.0,
            zoom: 1.0,
            pan: Vec2::ZERO,
            picture: Picture::default(),
            texture: WorldTexture::default(),
            shows_awake: false,
            mod_view: None,
            is_taken_over: false,
            wants_close_up: false,
            spare_notches: 0.0,
        }
    }
}

impl View {
    /// Lays the world out on the canvas, as zoomed and panned, but never out of sight.
    pub fn fit(&mut self, canvas: Rect, world: &World) {
        let world_size = vec2(world.settings().width as f32, world.settings().height as f32);
        let usable_size = canvas.shrink(MARGIN).size();
        let fitting_scale = (usable_size / world_size).min_elem().max(MIN_POINTS_PER_CELL);
        self.zoom = self.zoom.min(MAX_POINTS_PER_CELL / fitting_scale).max(1.0);
        self.points_per_cell = fitting_scale * self.zoom;

        // It can be panned as far as the cells that do not fit, of which half are on each side.
        let visible_cells = usable_size / self.points_per_cell;
        let furthest_pan = ((world_size - visible_cells) / 2.0).max(Vec2::ZERO);
        self.pan = self.pan.clamp(-furthest_pan, furthest_pan);

        let centre = canvas.center() - self.pan * self.points_per_cell;
        self.area = Rect::from_center_size(centre, world_size * self.points_per_cell);
        self.canvas = canvas;
    }

    /// Has the view zoom in, if the camera is following something.
    pub fn come_close(&mut self) {
        self.wants_close_up = true;
    }

    /// Moves toward the point that a mod has the camera follow, if there is one, for a frame of so many `seconds`.
    /// Outside play mode it stops once the player has moved the view.
    pub fn follow(&mut self, followed: Option<Followed>, is_playing: bool, seconds: f32) {
        self.is_taken_over &= followed.is_some() && !is_playing;
        self.wants_close_up &= is_playing;
        let Some(Followed { point: [x, y], rows }) = followed.filter(|_| !self.is_taken_over) else { return };
        let share = 1.0 - (-seconds / FOLLOWING_LAG).exp();
        let world_middle = self.area.size() / self.points_per_cell / 2.0;
        self.pan += (vec2(x as f32, y as f32) - world_middle - self.pan) * share;
        if let Some(rows) = rows.filter(|_| is_playing) {
            self.zoom *= (self.canvas.height() / rows / self.points_per_cell).powf(share);
            return;
        }
        let shortfall = CLOSE_POINTS_PER_CELL / self.points_per_cell;
        self.wants_close_up &= shortfall > 1.01;
        if self.wants_close_up {
            self.zoom *= shortfall.powf(share);
        }
    }

    /// The cells that are wholly or partly on the canvas.
    pub fn visible_cells(&self) -> shapes::Rect {
        shapes::Rect::between(self.cell_at(self.canvas.min), self.cell_at(self.canvas.max))
    }

    /// Zooms out until the whole world fits.
    pub fn reset(&mut self) {
        self.zoom = 1.0;
    }

    /// A painter for drawing over the world and under every panel.
    pub fn painter(&self, context: &egui::Context) -> Painter {
        context.layer_painter(LayerId::background()).with_clip_rect(self.canvas)
    }

    /// Where a position in the world lies in the window. The position is in cells, and may have fractions.
    pub fn point_of(&self, position: [f32; 2]) -> Pos2 {
        self.area.min + Vec2::from(position) * self.points_per_cell
    }

    /// Where the middle of a cell lies in the window.
    pub fn centre_of(&self, cell: Pos) -> Pos2 {
        self.point_of([cell.x as f32 + 0.5, cell.y as f32 + 0.5])
    }

    /// Where a rectangle of cells lies in the window.
    pub fn rect_of(&self, area: shapes::Rect) -> Rect {
        let top_left = self.point_of([area.left as f32, area.top as f32]);
        let bottom_right = self.point_of([area.right as f32, area.bottom as f32]);
        Rect::from_min_max(top_left, bottom_right)
    }

    /// The cell under a point. It may be outside the world.
    pub fn cell_at(&self, point: Pos2) -> Pos {
        let cell = ((point - self.area.min) / self.points_per_cell).floor();
        Pos::new(cell.x as i32, cell.y as i32)
    }

    /// The cell under the pointer, if that is over the world and nothing is in the way.
    pub fn hovered_cell(&self, context: &egui::Context) -> Option<Pos> {
        let point = input::pointer_on_canvas(context)?;
        if !self.area.contains(point) || !self.canvas.contains(point) {
            return None;
        }
        Some(self.cell_at(point))
    }

    /// Brings the picture up to date, and draws it.
    pub fn draw(&mut self, game: &Game, pixels_per_point: f32) {
        let changed = game.paint(&mut self.picture);
        self.texture.update(&self.picture, game.world().bounds(), &changed);
        self.texture.draw(self.area.translate(shake(game)), self.points_per_cell, pixels_per_point);
    }
}
