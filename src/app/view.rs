//! Where the world lies in the window, and drawing it there.

use egui::{Pos2, Rect};
use macroquad::prelude as mq;

use super::theme;
use crate::{
    picture::Picture,
    world::{Pos, World},
};

pub struct View {
    /// What the panels leave free, in egui's points.
    pub canvas: Rect,
    /// The world's part of that.
    pub area: Rect,
    pub points_per_cell: f32,
    picture: Picture,
    texture: Option<mq::Texture2D>,
    /// `None` if the driver would not compile it; cells are then a little uneven.
    shader: Option<mq::Material>,
}

impl View {
    pub fn new() -> Self {
        let source = mq::ShaderSource::Glsl {
            vertex: include_str!("../../assets/shaders/world.vert"),
            fragment: include_str!("../../assets/shaders/world.frag"),
        };
        let uniforms = vec![
            mq::UniformDesc::new("cells", mq::UniformType::Float2),
            mq::UniformDesc::new("pixels_per_cell", mq::UniformType::Float1),
        ];
        let shader = mq::load_material(source, mq::MaterialParams { uniforms, ..Default::default() }).ok();
        Self {
            canvas: Rect::ZERO,
            area: Rect::ZERO,
            points_per_cell: 1.0,
            picture: Picture::default(),
            texture: None,
            shader,
        }
    }

    /// As large as fits, centred.
    pub fn fit(&mut self, canvas: Rect, world: &World) {
        const MARGIN: f32 = 8.0;
        let cells = egui::vec2(world.settings.width as f32, world.settings.height as f32);
        self.points_per_cell = (canvas.shrink(MARGIN).size() / cells).min_elem().max(0.01);
        self.area = Rect::from_center_size(canvas.center(), cells * self.points_per_cell);
        self.canvas = canvas;
    }

    pub fn cell_at(&self, point: Pos2) -> Pos {
        let cell = ((point - self.area.min) / self.points_per_cell).floor();
        Pos::new(cell.x as i32, cell.y as i32)
    }

    /// Whether a point is on the canvas, with no panel or menu over it.
    pub fn is_exposed(&self, context: &egui::Context, point: Pos2) -> bool {
        self.canvas.contains(point)
            && context.layer_id_at(point).is_none_or(|layer| layer.order == egui::Order::Background)
    }

    pub fn hovered_cell(&self, context: &egui::Context) -> Option<Pos> {
        let point = context
            .pointer_hover_pos()
            .filter(|&point| self.area.contains(point) && self.is_exposed(context, point))?;
        Some(self.cell_at(point))
    }

    pub fn draw(&mut self, world: &World, pixels_per_point: f32) {
        self.picture.paint(world);
        let (picture, cells) = (&self.picture, mq::vec2(self.picture.width as f32, self.picture.height as f32));
        self.texture.take_if(|texture| texture.size() != cells);
        let texture = self.texture.get_or_insert_with(|| {
            mq::Texture2D::from_rgba8(picture.width as u16, picture.height as u16, picture.bytes())
        });
        texture.update_from_bytes(picture.width, picture.height, picture.bytes());
        texture.set_filter(if self.shader.is_some() { mq::FilterMode::Linear } else { mq::FilterMode::Nearest });

        let [r, g, b, a] = theme::SURROUND.to_array();
        mq::clear_background(mq::Color::from_rgba(r, g, b, a));
        if let Some(shader) = &self.shader {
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
