//! Draws a [`Space`] in four passes.
//!
//! The *solids* are the sky, the voxels, the zone's outline and spheres. The *liquid* is a copy of those with a liquid's
//! surface over it, through which they are seen. The *veil* is what hangs in the air: smoke, and the halos of lights. It
//! is drawn smaller, and reads the solids' depth to know where each ray ends.
//!
//! ```text
//! 1. solids ──┬── colour, depth ──▶ 2. liquid ── colour ─┐
//!             └── depth ──────────▶ 3. veil ──── colour ─┴─▶ 4. screen
//! ```

use glam::{Vec3, vec3};
use macroquad::miniquad::{
    Bindings, BufferId, BufferSource, BufferType, BufferUsage, PassAction, Pipeline, RenderingBackend, ShaderError,
    TextureId, UniformBlockLayout, UniformDesc, UniformType, UniformsSource, window::screen_size,
};

use super::{camera::Sight, pipelines::Pipelines, targets::Targets};
use crate::picture::space::{LIGHTS, Mesh, Space, Vertex, Volume};

/// miniquad's way to the GPU.
type Gl<'a> = &'a mut dyn RenderingBackend;

const OUTLINE_COLOR: [u8; 4] = [150, 170, 205, 255];
/// How many cells outside the zone its outline lies on each axis, so that it is a hair clear of the walls.
const OUTLINE_OUTSET: Vec3 = vec3(0.1, 0.1, -0.15);
/// The least width and height that are drawn at, in pixels.
const SMALLEST_TARGET: f32 = 2.0;

/// A square as two triangles. It is drawn over a whole target, and once for each sphere.
const SQUARE_CORNERS: [[f32; 2]; 4] = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
const SQUARE_INDICES: [u32; 6] = [0, 1, 2, 0, 2, 3];

/// A part of the screen, in pixels from its bottom left corner, as OpenGL counts them.
#[derive(Clone, Copy)]
pub struct Viewport {
    left: i32,
    bottom: i32,
    width: i32,
    height: i32,
}

impl Viewport {
    /// The viewport of `area`, which is in pixels from the screen's top left corner.
    pub fn of(area: egui::Rect) -> Self {
        let (_, screen_height) = screen_size();
        Self {
            left: area.left().round() as i32,
            bottom: (screen_height - area.bottom()).round() as i32,
            width: area.width().round() as i32,
            height: area.height().round() as i32,
        }
    }
}

/// What every shader is told.
///
/// The fields are in the order of `common.glsl` and of [`Uniforms::layout`], with no padding.
#[derive(Clone, Copy, Default)]
#[repr(C)]
struct Uniforms {
    projection: [f32; 16],
    /// The inverse of `projection`.
    unprojection: [f32; 16],
    eye: Vec3,
    right: Vec3,
    up: Vec3,
    /// The left, top, width and height of the cells that the texture of colours covers.
    area: [f32; 4],
    light_positions: [Vec3; LIGHTS],
    light_colors: [Vec3; LIGHTS],
    sunshine: Vec3,
    zenith: Vec3,
    horizon: Vec3,
    /// The low corner of the volume of smoke that is being drawn.
    low: Vec3,
    /// Its high corner.
    high: Vec3,
    /// How many voxels it has along each axis.
    counts: [f32; 3],
    /// How many of its slices lie across and down its texture.
    tiles: [f32; 2],
}

impl Uniforms {
    /// The uniforms of a frame, with no volume of smoke yet.
    fn of(sight: &Sight) -> Self {
        let Sight { space, eye } = sight;
        let area = space.area;
        Self {
            projection: eye.projection.to_cols_array(),
            unprojection: eye.projection.inverse().to_cols_array(),
            eye: eye.position,
            right: eye.right,
            up: eye.up,
            area: [area.left, area.top, area.width(), area.height()].map(|cells| cells as f32),
            light_positions: space.lights.map(|light| light.position),
            light_colors: space.lights.map(|light| light.color),
            sunshine: space.sunshine,
            zenith: space.zenith,
            horizon: space.horizon,
            ..Self::default()
        }
    }

    fn set_volume(&mut self, volume: &Volume) {
        [self.low, self.high] = volume.corners;
        self.counts = volume.counts.map(|count| count as f32);
        self.tiles = volume.tiles.map(|count| count as f32);
    }

    fn layout() -> UniformBlockLayout {
        let uniforms = vec![
            UniformDesc::new("projection", UniformType::Mat4),
            UniformDesc::new("unprojection", UniformType::Mat4),
            UniformDesc::new("eye", UniformType::Float3),
            UniformDesc::new("right", UniformType::Float3),
            UniformDesc::new("up", UniformType::Float3),
            UniformDesc::new("area", UniformType::Float4),
            UniformDesc::new("light_positions", UniformType::Float3).array(LIGHTS),
            UniformDesc::new("light_colors", UniformType::Float3).array(LIGHTS),
            UniformDesc::new("sunshine", UniformType::Float3),
            UniformDesc::new("zenith", UniformType::Float3),
            UniformDesc::new("horizon", UniformType::Float3),
            UniformDesc::new("low", UniformType::Float3),
            UniformDesc::new("high", UniformType::Float3),
            UniformDesc::new("counts", UniformType::Float3),
            UniformDesc::new("tiles", UniformType::Float2),
        ];
        UniformBlockLayout { uniforms }
    }
}

/// What stays on the GPU from one frame to the next. Meshes and textures of the space are sent anew in each.
pub struct Renderer {
    pipelines: Pipelines,
    square_corners: BufferId,
    square_indices: BufferId,
    /// The targets of the last frame, which are used again while the size stays the same.
    targets: Option<Targets>,
}

impl Renderer {
    pub fn new(gl: Gl) -> Result<Self, ShaderError> {
        Ok(Self {
            square_corners: new_buffer(gl, BufferType::VertexBuffer, &SQUARE_CORNERS),
            square_indices: new_buffer(gl, BufferType::IndexBuffer, &SQUARE_INDICES),
            pipelines: Pipelines::new(gl, Uniforms::layout())?,
            targets: None,
        })
    }

    /// Draws a frame into `viewport`, at `scale` times its resolution.
    pub fn draw(&mut self, gl: Gl, sight: &Sight, viewport: Viewport, scale: f32) {
        let size = [viewport.width, viewport.height].map(|pixels| (pixels as f32 * scale).max(SMALLEST_TARGET) as u32);
        let targets = self.targets_of_size(gl, size);
        let space = &sight.space;
        let area = space.area;
        let [width, height] = [area.width() as u16, area.height() as u16];
        let colors = gl.new_texture_from_rgba8(width, height, space.colors.as_flattened());
        let shares = Vec::from_iter(space.daylight.shares.iter().flat_map(|share| [(255.0 * share) as u8; 4]));
        let daylight = gl.new_texture_from_rgba8(width, height, &shares);

        let mut frame = Frame {
            gl,
            renderer: self,
            targets,
            uniforms: Uniforms::of(sight),
            spent_textures: Vec::new(),
            spent_buffers: Vec::new(),
        };
        frame.draw_solids(space, [colors, daylight]);
        let scene = frame.draw_liquid(space);
        frame.draw_veil(space);
        frame.combine(scene, viewport);
        // miniquad remembers what is bound, even once that is deleted. A driver that gave the same name to something new would
        // then not have it bound. So nothing is deleted until the frame is over, and miniquad is then told to forget.
        let Frame { spent_textures, spent_buffers, .. } = frame;
        gl.commit_frame();
        for texture in spent_textures.into_iter().chain([colors, daylight]) {
            gl.delete_texture(texture);
        }
        for buffer in spent_buffers {
            gl.delete_buffer(buffer);
        }
    }

    fn targets_of_size(&mut self, gl: Gl, size: [u32; 2]) -> Targets {
        if let Some(old) = self.targets {
            if old.size == size {
                return old;
            }
            old.delete(gl);
        }
        let targets = Targets::new(gl, size);
        self.targets = Some(targets);
        targets
    }
}

/// A frame that is being drawn.
struct Frame<'a> {
    gl: Gl<'a>,
    renderer: &'a Renderer,
    targets: Targets,
    uniforms: Uniforms,
    /// What it has made for itself, to be deleted when it is over.
    spent_textures: Vec<TextureId>,
    spent_buffers: Vec<BufferId>,
}

impl Frame<'_> {
    /// The first pass. `cells` are the colour and the daylight of each cell of the space.
    fn draw_solids(&mut self, space: &Space, cells: [TextureId; 2]) {
        let pipelines = &self.renderer.pipelines;
        self.gl.begin_pass(Some(self.targets.solids_pass), PassAction::default());
        self.bind_square(pipelines.sky, None, cells);
        self.draw_squares(1);
        self.draw_mesh(pipelines.voxels, &space.voxels, cells);
        self.draw_mesh(pipelines.lines, &outline(space), cells);
        if !space.spheres.is_empty() {
            let instances = new_buffer(self.gl, BufferType::VertexBuffer, &space.spheres);
            self.bind_square(pipelines.spheres, Some(instances), cells);
            self.draw_squares(space.spheres.len());
            self.spent_buffers.push(instances);
        }
        self.gl.end_render_pass();
    }

    /// The second pass, if there is any liquid. Returns the texture that has all but the veil.
    fn draw_liquid(&mut self, space: &Space) -> TextureId {
        if space.surface.indices.is_empty() {
            return self.targets.solids_color;
        }
        let solids = [self.targets.solids_color, self.targets.solids_depth];
        self.gl.begin_pass(Some(self.targets.liquid_pass), PassAction::default());
        self.bind_square(self.renderer.pipelines.copy, None, solids);
        self.draw_squares(1);
        self.draw_mesh(self.renderer.pipelines.surface, &space.surface, solids);
        self.gl.end_render_pass();
        self.targets.liquid_color
    }

    /// The third pass.
    fn draw_veil(&mut self, space: &Space) {
        let pipelines = &self.renderer.pipelines;
        let depth = self.targets.solids_depth;
        self.gl.begin_pass(Some(self.targets.veil_pass), PassAction::clear_color(0.0, 0.0, 0.0, 0.0));
        for volume in &space.volumes {
            let [width, height] = volume.size();
            let slices = self.gl.new_texture_from_rgba8(width as u16, height as u16, volume.pixels.as_flattened());
            self.uniforms.set_volume(volume);
            self.bind_square(pipelines.smoke, None, [depth, slices]);
            self.draw_squares(1);
            self.spent_textures.push(slices);
        }
        // The strongest light is the first, so if that is dark they all are.
        let has_light = space.lights[0].color != Vec3::ZERO;
        if has_light {
            self.bind_square(pipelines.halos, None, [depth; 2]);
            self.draw_squares(1);
        }
        self.gl.end_render_pass();
    }

    /// The last pass, which lays the veil over the `scene` and stretches both to fill the viewport.
    fn combine(&mut self, scene: TextureId, viewport: Viewport) {
        self.gl.begin_default_pass(PassAction::Nothing);
        self.bind_square(self.renderer.pipelines.combine, None, [scene, self.targets.veil_color]);
        self.gl.apply_viewport(viewport.left, viewport.bottom, viewport.width, viewport.height);
        self.draw_squares(1);
        self.gl.end_render_pass();
    }

    fn draw_mesh(&mut self, pipeline: Pipeline, mesh: &Mesh, textures: [TextureId; 2]) {
        if mesh.indices.is_empty() {
            return;
        }
        let vertices = new_buffer(self.gl, BufferType::VertexBuffer, &mesh.vertices);
        let indices = new_buffer(self.gl, BufferType::IndexBuffer, &mesh.indices);
        let bindings = Bindings { vertex_buffers: vec![vertices], index_buffer: indices, images: textures.into() };
        self.bind(pipeline, &bindings);
        self.gl.draw(0, mesh.indices.len() as i32, 1);
        self.spent_buffers.extend([vertices, indices]);
    }

    /// Gets ready to draw the square. The shaders know the two `textures` as `first` and `second`.
    fn bind_square(&mut self, pipeline: Pipeline, instances: Option<BufferId>, textures: [TextureId; 2]) {
        let mut vertex_buffers = vec![self.renderer.square_corners];
        if let Some(instances) = instances {
            vertex_buffers.push(instances);
        }
        let bindings = Bindings { vertex_buffers, index_buffer: self.renderer.square_indices, images: textures.into() };
        self.bind(pipeline, &bindings);
    }

    fn draw_squares(&mut self, count: usize) {
        self.gl.draw(0, SQUARE_INDICES.len() as i32, count as i32);
    }

    fn bind(&mut self, pipeline: Pipeline, bindings: &Bindings) {
        self.gl.apply_pipeline(&pipeline);
        self.gl.apply_bindings(bindings);
        self.gl.apply_uniforms(UniformsSource::table(&self.uniforms));
    }
}

fn new_buffer<T>(gl: Gl, kind: BufferType, items: &[T]) -> BufferId {
    gl.new_buffer(kind, BufferUsage::Immutable, BufferSource::slice(items))
}

/// The twelve edges of the zone, as a mesh of lines.
///
/// A corner's number has a bit for each axis, which is set if the corner is at the high end of that. So an edge joins
/// two corners whose numbers differ in one bit.
fn outline(space: &Space) -> Mesh {
    const AXIS_BITS: [u32; 3] = [1, 2, 4];
    let [low, high] = space.corners();
    let size = high - low + 2.0 * OUTLINE_OUTSET;
    let mut mesh = Mesh::default();
    for corner in 0..8 {
        let shares = Vec3::from(AXIS_BITS.map(|bit| f32::from(corner & bit != 0)));
        let position = low - OUTLINE_OUTSET + size * shares;
        mesh.vertices.push(Vertex { position, normal: Vec3::ZERO, color: OUTLINE_COLOR });
        for bit in AXIS_BITS {
            if corner & bit == 0 {
                mesh.indices.extend([corner, corner | bit]);
            }
        }
    }
    mesh
}
