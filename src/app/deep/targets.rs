//! The textures that the 3D view is drawn into, before they are put together on the screen.

use macroquad::miniquad::{FilterMode, RenderPass, RenderingBackend, TextureFormat, TextureId, TextureParams};

/// The veil has this many times fewer pixels each way than the solids. Smoke is costly to draw, and has no sharp edges.
const VEIL_SHRINK: u32 = 2;

/// The render targets for one size of view.
#[derive(Clone, Copy)]
pub struct Targets {
    /// The width and height of the solids' textures, in pixels.
    pub size: [u32; 2],
    /// Draws into `solids_color` and `solids_depth`.
    pub solids_pass: RenderPass,
    pub solids_color: TextureId,
    pub solids_depth: TextureId,
    /// Draws into `liquid_color`, with a depth of its own.
    pub liquid_pass: RenderPass,
    pub liquid_color: TextureId,
    /// Draws into `veil_color`.
    pub veil_pass: RenderPass,
    pub veil_color: TextureId,
}

impl Targets {
    pub fn new(gl: &mut dyn RenderingBackend, size: [u32; 2]) -> Self {
        let solids_color = new_texture(gl, size, TextureFormat::RGBA8);
        let solids_depth = new_texture(gl, size, TextureFormat::Depth32);
        let veil_color = new_texture(gl, size.map(|pixels| pixels.div_ceil(VEIL_SHRINK)), TextureFormat::RGBA8);
        let solids_pass = gl.new_render_pass(solids_color, Some(solids_depth));
        let liquid_color = new_texture(gl, size, TextureFormat::RGBA8);
        let liquid_depth = new_texture(gl, size, TextureFormat::Depth32);
        let liquid_pass = gl.new_render_pass(liquid_color, Some(liquid_depth));
        let veil_pass = gl.new_render_pass(veil_color, None);
        Self { size, solids_pass, solids_color, solids_depth, liquid_pass, liquid_color, veil_pass, veil_color }
    }

    /// Frees the passes, and their textures with them.
    pub fn delete(self, gl: &mut dyn RenderingBackend) {
        gl.delete_render_pass(self.solids_pass);
        gl.delete_render_pass(self.liquid_pass);
        gl.delete_render_pass(self.veil_pass);
    }
}

fn new_texture(gl: &mut dyn RenderingBackend, size: [u32; 2], format: TextureFormat) -> TextureId {
    let [width, height] = size;
    // WebGL cannot blend depths.
    let filter = if format == TextureFormat::RGBA8 { FilterMode::Linear } else { FilterMode::Nearest };
    gl.new_render_texture(TextureParams {
        width,
        height,
        format,
        min_filter: filter,
        mag_filter: filter,
        ..Default::default()
    })
}
