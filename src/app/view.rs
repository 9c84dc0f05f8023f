//! Where the world lies in the window, and drawing it there.

use std::cell::OnceCell;

use egui::{Event, Key, Pos2, Rect, Vec2, vec2};
use macroquad::prelude as mq;

use super::{
    input::{axis, is_exposed, seconds},
    theme,
    tools::Toolbox,
};
use crate::{
    picture::Picture,
    world::{Pos, World, shapes},
};

/// The most that the world may be enlarged, in points to a cell.
const CLOSEST: f32 = 40.0;
const ZOOM_STEP: f32 = 1.3;

pub struct View {
    /// What the panels leave free, in egui's points.
    pub canvas: Rect,
    /// The world's part of that.
    pub area: Rect,
    pub points_per_cell: f32,
    /// 1 fits the world to the canvas.
    zoom: f32,
    /// From the middle of the world to what is in the middle of the canvas, in cells.
    pan: Vec2,
    pub picture: Picture,
    texture: Option<mq::Texture2D>,
    /// `None` if the driver would not compile it; cells are then a little uneven.
    shader: OnceCell<Option<mq::Material>>,
    pub shows_awake: bool,
}

impl Default for View {
    fn default() -> Self {
        let (canvas, area, picture) = (Rect::ZERO, Rect::ZERO, Picture::default());
        Self {
            canvas,
            area,
            picture,
            points_per_cell: 1.0,
            zoom: 1.0,
            pan: Vec2::ZERO,
            shows_awake: false,
            texture: None,
            shader: OnceCell::new(),
        }
    }
}

fn load_shader() -> Option<mq::Material> {
    let source = mq::ShaderSource::Glsl {
        vertex: include_str!("../../assets/shaders/world.vert"),
        fragment: include_str!("../../assets/shaders/world.frag"),
    };
    let uniforms = vec![
        mq::UniformDesc::new("cells", mq::UniformType::Float2),
        mq::UniformDesc::new("pixels_per_cell", mq::UniformType::Float1),
    ];
    mq::load_material(source, mq::MaterialParams { uniforms, ..Default::default() }).ok()
}

impl View {
    /// Lays the world out on the canvas, as zoomed and panned, but never out of sight.
    pub fn fit(&mut self, canvas: Rect, world: &World) {
        const MARGIN: f32 = 8.0;
        let cells = vec2(world.settings().width as f32, world.settings().height as f32);
        let fitting = (canvas.shrink(MARGIN).size() / cells).min_elem().max(0.01);
        self.zoom = self.zoom.min(CLOSEST / fitting).max(1.0);
        self.points_per_cell = fitting * self.zoom;
        let slack = ((cells - canvas.shrink(MARGIN).size() / self.points_per_cell) / 2.0).max(Vec2::ZERO);
        self.pan = self.pan.clamp(-slack, slack);
        self.area =
            Rect::from_center_size(canvas.center() - self.pan * self.points_per_cell, cells * self.points_per_cell);
        self.canvas = canvas;
    }

    /// The wheel sizes the brush, or with Ctrl zooms. The middle button and the arrow keys pan.
    pub fn steer(&mut self, context: &egui::Context, tools: &mut Toolbox) {
        let hover = context.pointer_hover_pos().filter(|&point| is_exposed(context, point));
        let is_typing = context.wants_keyboard_input();
        for event in context.input(|input| input.events.clone()) {
            match (event, hover) {
                (Event::MouseWheel { delta, modifiers, .. }, Some(point)) if delta.y != 0.0 => {
                    match modifiers.command {
                        true => self.zoom_at(point, ZOOM_STEP.powf(delta.y.signum())),
                        false => tools.resize(delta.y > 0.0),
                    }
                }
                (Event::Text(text), _) if !is_typing => match &*text {
                    "+" | "=" | "-" => self.zoom_at(
                        hover.unwrap_or(self.canvas.center()),
                        if text == "-" { ZOOM_STEP.recip() } else { ZOOM_STEP },
                    ),
                    "0" => self.reset(),
                    _ => {}
                },
                _ => {}
            }
        }
        let dragged =
            context.input(|input| if input.pointer.middle_down() { input.pointer.delta() } else { Vec2::ZERO });
        let keyed = vec2(axis(context, Key::ArrowLeft, Key::ArrowRight), axis(context, Key::ArrowUp, Key::ArrowDown));
        self.pan += (keyed * 700.0 * seconds(context) - dragged) / self.points_per_cell;
    }

    /// Keeps the cell under `point` where it is.
    fn zoom_at(&mut self, point: Pos2, factor: f32) {
        let factor = factor.min(CLOSEST / self.points_per_cell).max(1.0 / self.zoom);
        self.pan += (point - self.canvas.center()) / self.points_per_cell * (1.0 - 1.0 / factor);
        (self.zoom, self.points_per_cell) = (self.zoom * factor, self.points_per_cell * factor);
    }

    pub fn reset(&mut self) {
        self.zoom = 1.0;
    }

    /// For drawing over the world and under every panel.
    pub fn painter(&self, context: &egui::Context) -> egui::Painter {
        context.layer_painter(egui::LayerId::background()).with_clip_rect(self.canvas)
    }

    pub fn point_of(&self, [x, y]: [f32; 2]) -> Pos2 {
        self.area.min + vec2(x, y) * self.points_per_cell
    }

    pub fn rect_of(&self, area: shapes::Rect) -> Rect {
        Rect::from_min_max(
            self.point_of([area.left as f32, area.top as f32]),
            self.point_of([area.right as f32, area.bottom as f32]),
        )
    }

    pub fn cell_at(&self, point: Pos2) -> Pos {
        let cell = ((point - self.area.min) / self.points_per_cell).floor();
        Pos::new(cell.x as i32, cell.y as i32)
    }

    pub fn hovered_cell(&self, context: &egui::Context) -> Option<Pos> {
        let point = context
            .pointer_hover_pos()
            .filter(|&point| self.area.contains(point) && self.canvas.contains(point) && is_exposed(context, point))?;
        Some(self.cell_at(point))
    }

    pub fn show_awake(&self, context: &egui::Context, world: &World) {
        let awake: std::collections::BTreeSet<usize> =
            world.activity.awake_chunks().filter(|_| self.shows_awake).collect();
        for rect in awake.into_iter().map(|chunk| self.rect_of(world.chunks().area_of(chunk))) {
            self.painter(context).rect(
                rect,
                0.0,
                theme::GOOD.gamma_multiply(0.08),
                (1.0, theme::GOOD.gamma_multiply(0.6)),
                egui::StrokeKind::Inside,
            );
        }
    }

    /// Sends the GPU only what has changed.
    pub fn draw(&mut self, world: &World, cues: &crate::world::RecentCues, pixels_per_point: f32) {
        let (changed, shader) = (self.picture.paint(world, cues), self.shader.get_or_init(load_shader));
        let (picture, cells) = (&self.picture, mq::vec2(self.picture.width as f32, self.picture.height as f32));
        self.texture.take_if(|texture| texture.size() != cells);
        let texture = self.texture.get_or_insert_with(|| {
            mq::Texture2D::from_rgba8(picture.width as u16, picture.height as u16, picture.pixels.as_flattened())
        });
        for area in changed
            .chunk_by(|a, b| a.right == b.left)
            .filter_map(|run| run.iter().copied().reduce(shapes::Rect::around))
        {
            let row = |y: i32| {
                picture.pixels[world.bounds().index_of(Pos::new(area.left, y))..][..area.width() as usize]
                    .as_flattened()
            };
            let bytes = (area.top..area.bottom).map(row).collect::<Vec<_>>().concat();
            let part = mq::Image { bytes, width: area.width() as u16, height: area.height() as u16 };
            texture.update_part(&part, area.left, area.top, area.width(), area.height());
        }
        texture.set_filter(if shader.is_some() { mq::FilterMode::Linear } else { mq::FilterMode::Nearest });

        let [r, g, b, a] = theme::SURROUND.to_array();
        mq::clear_background(mq::Color::from_rgba(r, g, b, a));
        if let Some(shader) = shader {
            shader.set_uniform("cells", cells);
            shader.set_uniform("pixels_per_cell", self.points_per_cell * pixels_per_point);
            mq::gl_use_material(shader);
        }
        // macroquad's units follow the display's scale alone, and egui's its own zoom too.
        let area = self.area * (pixels_per_point / mq::screen_dpi_scale());
        let dest_size = Some(mq::vec2(area.width(), area.height()));
        mq::draw_texture_ex(
            texture,
            area.min.x,
            area.min.y,
            mq::WHITE,
            mq::DrawTextureParams { dest_size, ..Default::default() },
        );
        mq::gl_use_default_material();
    }
}
