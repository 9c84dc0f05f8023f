//! Draws a [`Space`]: solids and liquid into one picture, smoke into a smaller one, and both onto the screen.

use glam::{Mat4, Vec2, Vec3};
use macroquad::miniquad::{
    Bindings, BlendFactor, BlendState, BlendValue, BufferId, BufferLayout, BufferSource, BufferType, BufferUsage,
    Comparison, Equation, PassAction, Pipeline, PipelineParams, PrimitiveType, RenderPass, RenderingBackend,
    ShaderError, ShaderMeta, ShaderSource, TextureFormat, TextureId, TextureParams, UniformBlockLayout, UniformDesc,
    UniformType, UniformsSource, VertexAttribute, VertexFormat, VertexStep,
};

use super::camera::Eye;
use crate::picture::space::{LIGHTS, Mesh, Space, Vertex};

type Gl<'a> = &'a mut dyn RenderingBackend;

const BACKDROP: (f32, f32, f32, f32) = (0.04, 0.047, 0.075, 1.0);
const WIRE: [u8; 4] = [150, 170, 205, 255];

/// In the order of `common.glsl`, with no padding.
#[derive(Clone, Copy, Default)]
#[repr(C)]
struct Uniforms {
    projection: [f32; 16],
    unprojection: [f32; 16],
    eye: Vec3,
    right: Vec3,
    up: Vec3,
    area: [f32; 4],
    light_positions: [Vec3; LIGHTS],
    light_colors: [Vec3; LIGHTS],
    corners: [Vec3; 2],
    counts: [f32; 3],
    tiles: [f32; 2],
}

fn uniform_layout() -> UniformBlockLayout {
    use UniformType::{Float2, Float3, Float4, Mat4};
    #[rustfmt::skip]
    let uniforms = [
        ("projection", Mat4, 1), ("unprojection", Mat4, 1), ("eye", Float3, 1), ("right", Float3, 1), ("up", Float3, 1),
        ("area", Float4, 1), ("light_positions", Float3, LIGHTS), ("light_colors", Float3, LIGHTS),
        ("low", Float3, 1), ("high", Float3, 1), ("counts", Float3, 1), ("tiles", Float2, 1),
    ];
    UniformBlockLayout {
        uniforms: uniforms.map(|(name, kind, count)| UniformDesc::new(name, kind).array(count)).into(),
    }
}

macro_rules! source {
    ($name:literal) => {
        concat!(
            include_str!("../../../assets/shaders/deep/common.glsl"),
            include_str!(concat!("../../../assets/shaders/deep/", $name))
        )
    };
}

pub struct Renderer {
    voxels: Pipeline,
    lines: Pipeline,
    surface: Pipeline,
    spheres: Pipeline,
    smoke: Pipeline,
    halos: Pipeline,
    combine: Pipeline,
    /// The corners and the indices of a square.
    square: [BufferId; 2],
    targets: Option<Targets>,
}

struct Targets {
    size: [u32; 2],
    solids: RenderPass,
    veil: RenderPass,
    /// The solids' colour and depth, and the veil.
    textures: [TextureId; 3],
}

impl Targets {
    fn new(gl: Gl, size @ [width, height]: [u32; 2]) -> Self {
        let mut texture = |format: TextureFormat, shrink: u32| {
            gl.new_render_texture(TextureParams {
                width: width.div_ceil(shrink),
                height: height.div_ceil(shrink),
                format,
                ..Default::default()
            })
        };
        let textures @ [color, depth, veil] =
            [texture(TextureFormat::RGBA8, 1), texture(TextureFormat::Depth32, 1), texture(TextureFormat::RGBA8, 2)];
        Self { size, solids: gl.new_render_pass(color, Some(depth)), veil: gl.new_render_pass(veil, None), textures }
    }
}

fn buffer<T>(gl: Gl, kind: BufferType, items: &[T]) -> BufferId {
    gl.new_buffer(kind, BufferUsage::Immutable, BufferSource::slice(items))
}

impl Renderer {
    pub fn new(gl: Gl) -> Result<Self, ShaderError> {
        use VertexFormat::{Byte4, Float2, Float3, Float4};
        let square = [
            buffer(gl, BufferType::VertexBuffer, &[[-1.0f32, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]]),
            buffer(gl, BufferType::IndexBuffer, &[0u32, 1, 2, 0, 2, 3]),
        ];
        let mut pipeline = |[vertex, fragment]: [&str; 2],
                            attributes: &[(&'static str, VertexFormat, usize)],
                            params: PipelineParams| {
            let meta = ShaderMeta { images: vec!["first".into(), "second".into()], uniforms: uniform_layout() };
            let shader = gl.new_shader(ShaderSource::Glsl { vertex, fragment }, meta)?;
            let layouts = [VertexStep::PerVertex, VertexStep::PerInstance]
                .map(|step_func| BufferLayout { step_func, ..Default::default() });
            let used = attributes.iter().map(|&(.., buffer)| buffer + 1).max().unwrap_or(1);
            let attributes: Vec<_> = attributes
                .iter()
                .map(|&(name, format, buffer)| VertexAttribute::with_buffer(name, format, buffer))
                .collect();
            Ok::<_, ShaderError>(gl.new_pipeline(&layouts[..used], &attributes, shader, params))
        };
        let (mesh, corner) =
            ([("position", Float3, 0), ("normal", Float3, 0), ("color", Byte4, 0)], ("corner", Float2, 0));
        let over = |source: BlendFactor| {
            Some(BlendState::new(Equation::Add, source, BlendFactor::OneMinusValue(BlendValue::SourceAlpha)))
        };
        let solid = PipelineParams { depth_test: Comparison::LessOrEqual, depth_write: true, ..Default::default() };
        let veil = PipelineParams { color_blend: over(BlendFactor::One), ..Default::default() };
        let translucent = PipelineParams { color_blend: over(BlendFactor::Value(BlendValue::SourceAlpha)), ..solid };
        Ok(Self {
            voxels: pipeline([source!("mesh.vert"), source!("voxel.frag")], &mesh, solid)?,
            lines: pipeline(
                [source!("mesh.vert"), source!("line.frag")],
                &mesh,
                PipelineParams { primitive_type: PrimitiveType::Lines, ..solid },
            )?,
            surface: pipeline([source!("mesh.vert"), source!("surface.frag")], &mesh, translucent)?,
            spheres: pipeline(
                [source!("sphere.vert"), source!("sphere.frag")],
                &[corner, ("ball", Float4, 1), ("color", Byte4, 1)],
                solid,
            )?,
            smoke: pipeline([source!("screen.vert"), source!("smoke.frag")], &[corner], veil)?,
            halos: pipeline([source!("screen.vert"), source!("halo.frag")], &[corner], veil)?,
            combine: pipeline([source!("screen.vert"), source!("combine.frag")], &[corner], PipelineParams::default())?,
            targets: None,
            square,
        })
    }

    /// `viewport` is the left, bottom, width and height in the screen's pixels, and `scale` the share of that to draw at.
    pub fn draw(&mut self, gl: Gl, space: &Space, eye: &Eye, viewport: [i32; 4], scale: f32) {
        let size = [viewport[2], viewport[3]].map(|pixels| (pixels as f32 * scale).max(2.0) as u32);
        if let Some(old) = self.targets.take_if(|targets| targets.size != size) {
            [old.solids, old.veil].into_iter().for_each(|pass| gl.delete_render_pass(pass));
        }
        let &mut Targets { solids, veil, textures: [color, depth, veil_color], .. } =
            self.targets.get_or_insert_with(|| Targets::new(gl, size));
        let area = space.area;
        let mut uniforms = Uniforms {
            projection: eye.projection.to_cols_array(),
            unprojection: Mat4::inverse(&eye.projection).to_cols_array(),
            eye: eye.position,
            right: eye.right,
            up: eye.up,
            area: [area.left, area.top, area.width(), area.height()].map(|number| number as f32),
            light_positions: space.lights.map(|light| light.position),
            light_colors: space.lights.map(|light| light.color),
            ..Default::default()
        };

        let colors = gl.new_texture_from_rgba8(area.width() as u16, area.height() as u16, space.colors.as_flattened());
        gl.begin_pass(Some(solids), PassAction::Clear { color: Some(BACKDROP), depth: Some(1.0), stencil: None });
        draw_mesh(gl, self.voxels, &space.voxels, colors, &uniforms);
        draw_mesh(gl, self.lines, &wireframe(space), colors, &uniforms);
        if !space.spheres.is_empty() {
            let instances = buffer(gl, BufferType::VertexBuffer, &space.spheres);
            self.bind_square(gl, self.spheres, Some(instances), [colors; 2], &uniforms);
            gl.draw(0, 6, space.spheres.len() as i32);
            gl.delete_buffer(instances);
        }
        draw_mesh(gl, self.surface, &space.surface, colors, &uniforms);
        gl.end_render_pass();

        gl.begin_pass(Some(veil), PassAction::clear_color(0.0, 0.0, 0.0, 0.0));
        for volume in &space.volumes {
            let [width, height] = volume.size();
            let slices = gl.new_texture_from_rgba8(width as u16, height as u16, volume.pixels.as_flattened());
            (uniforms.corners, uniforms.counts, uniforms.tiles) =
                (volume.corners, volume.counts.map(|it| it as f32), volume.tiles.map(|it| it as f32));
            self.bind_square(gl, self.smoke, None, [depth, slices], &uniforms);
            gl.draw(0, 6, 1);
            gl.delete_texture(slices);
        }
        if space.lights[0].color != Vec3::ZERO {
            self.bind_square(gl, self.halos, None, [depth; 2], &uniforms);
            gl.draw(0, 6, 1);
        }
        gl.end_render_pass();

        gl.begin_default_pass(PassAction::Nothing);
        self.bind_square(gl, self.combine, None, [color, veil_color], &uniforms);
        gl.apply_viewport(viewport[0], viewport[1], viewport[2], viewport[3]);
        gl.draw(0, 6, 1);
        gl.end_render_pass();
        gl.delete_texture(colors);
    }

    fn bind_square(
        &self,
        gl: Gl,
        pipeline: Pipeline,
        instances: Option<BufferId>,
        images: [TextureId; 2],
        uniforms: &Uniforms,
    ) {
        let vertex_buffers = [self.square[0]].into_iter().chain(instances).collect();
        bind(gl, pipeline, Bindings { vertex_buffers, index_buffer: self.square[1], images: images.into() }, uniforms);
    }
}

fn bind(gl: Gl, pipeline: Pipeline, bindings: Bindings, uniforms: &Uniforms) {
    gl.apply_pipeline(&pipeline);
    gl.apply_bindings(&bindings);
    gl.apply_uniforms(UniformsSource::table(uniforms));
}

fn draw_mesh(gl: Gl, pipeline: Pipeline, mesh: &Mesh, texture: TextureId, uniforms: &Uniforms) {
    if mesh.indices.is_empty() {
        return;
    }
    let (vertices, indices) =
        (buffer(gl, BufferType::VertexBuffer, &mesh.vertices), buffer(gl, BufferType::IndexBuffer, &mesh.indices));
    bind(
        gl,
        pipeline,
        Bindings { vertex_buffers: vec![vertices], index_buffer: indices, images: vec![texture; 2] },
        uniforms,
    );
    gl.draw(0, mesh.indices.len() as i32, 1);
    [vertices, indices].into_iter().for_each(|buffer| gl.delete_buffer(buffer));
}

/// The twelve edges of the zone, a hair clear of its walls.
fn wireframe(space: &Space) -> Mesh {
    const OUT: Vec3 = Vec3::new(0.1, 0.1, -0.15);
    let [low, high] = space.corners();
    let corner = |bits: u32| {
        let share = Vec2::new((bits & 1) as f32, (bits >> 1 & 1) as f32).extend((bits >> 2) as f32);
        Vertex { position: low - OUT + (high - low + 2.0 * OUT) * share, normal: Vec3::ZERO, color: WIRE }
    };
    let edges = (0..8).flat_map(|from| {
        [1, 2, 4].into_iter().filter(move |bit| from & bit == 0).flat_map(move |bit| [from, from | bit])
    });
    Mesh { vertices: (0..8).map(corner).collect(), indices: edges.collect() }
}
