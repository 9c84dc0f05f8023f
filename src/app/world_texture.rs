//! Keeps the world's [`Picture`] in a texture on the GPU, and draws that with macroquad.

use std::cell::OnceCell;

use macroquad::prelude as mq;

use super::theme;
use crate::{
    picture::Picture,
    world::{Pos, shapes::Rect},
};

/// The GPU's copy of the picture, at one texel to a cell.
#[derive(Default)]
pub struct WorldTexture {
    texture: Option<mq::Texture2D>,
    /// The shader that keeps cells square and even at any zoom, which is compiled on first use. It is `None` if the
    /// driver would not compile it; cells are then a little uneven.
    shader: OnceCell<Option<mq::Material>>,
}

impl WorldTexture {
    /// Sends the GPU the `changed` areas of a picture, or all of it if its size is new. `bounds` are the world's.
    pub fn update(&mut self, picture: &Picture, bounds: Rect, changed: &[Rect]) {
        let size = mq::vec2(picture.width as f32, picture.height as f32);
        if self.texture.as_ref().is_some_and(|texture| texture.size() != size) {
            self.texture = None;
        }
        let texture = self.texture.get_or_insert_with(|| {
            mq::Texture2D::from_rgba8(picture.width as u16, picture.height as u16, picture.pixels.as_flattened())
        });
        // Areas that lie side by side are sent as one.
        for run in changed.chunk_by(|area, next| area.right == next.left) {
            let Some(area) = run.iter().copied().reduce(Rect::around) else { continue };
            let part = crop(picture, bounds, area);
            texture.update_part(&part, area.left, area.top, area.width(), area.height());
        }
    }

    /// Clears the window, and draws the texture over `area`, which is in egui's points.
    pub fn draw(&self, area: egui::Rect, points_per_cell: f32, pixels_per_point: f32) {
        let Some(texture) = &self.texture else { return };
        let shader = self.shader.get_or_init(load_shader);
        // The shader sharpens a smooth filter. Without it, only the nearest texel gives sharp cells.
        texture.set_filter(if shader.is_some() { mq::FilterMode::Linear } else { mq::FilterMode::Nearest });

        let [red, green, blue, alpha] = theme::SURROUND.to_array();
        mq::clear_background(mq::Color::from_rgba(red, green, blue, alpha));
        if let Some(shader) = shader {
            shader.set_uniform("cells", texture.size());
            shader.set_uniform("pixels_per_cell", points_per_cell * pixels_per_point);
            mq::gl_use_material(shader);
        }
        // macroquad's units follow the display's scale alone, and egui's follow its own zoom too.
        let area = area * (pixels_per_point / mq::screen_dpi_scale());
        let size = mq::vec2(area.width(), area.height());
        let parameters = mq::DrawTextureParams { dest_size: Some(size), ..Default::default() };
        mq::draw_texture_ex(texture, area.min.x, area.min.y, mq::WHITE, parameters);
        mq::gl_use_default_material();
    }
}

/// Copies `area` out of a picture that covers `bounds`.
fn crop(picture: &Picture, bounds: Rect, area: Rect) -> mq::Image {
    let mut pixels = Vec::with_capacity(area.area() as usize);
    for y in area.top..area.bottom {
        let start = bounds.index_of(Pos::new(area.left, y));
        pixels.extend_from_slice(&picture.pixels[start..start + area.width() as usize]);
    }
    mq::Image { bytes: pixels.into_flattened(), width: area.width() as u16, height: area.height() as u16 }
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
