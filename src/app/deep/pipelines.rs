//! Compiles the shaders of the 3D view. A *pipeline* is a pair of shaders, with the layout of their vertices and the
//! way that their output is blended.

use macroquad::miniquad::{
    BlendFactor, BlendState, BlendValue, BufferLayout, Comparison, Equation, Pipeline, PipelineParams, PrimitiveType,
    RenderingBackend, ShaderError, ShaderMeta, ShaderSource, UniformBlockLayout, VertexAttribute, VertexFormat,
    VertexStep,
};

/// The text of a shader, with `common.glsl` before it.
macro_rules! source {
    ($name:literal) => {
        concat!(
            include_str!("../../../assets/shaders/deep/common.glsl"),
            include_str!(concat!("../../../assets/shaders/deep/", $name))
        )
    };
}

/// The index of the buffer that has an item for each vertex.
const VERTEX_BUFFER: usize = 0;
/// The index of the buffer that has an item for each instance, where there is one.
const INSTANCE_BUFFER: usize = 1;

/// A vertex shader, and what it reads.
struct VertexStage {
    source: &'static str,
    attributes: &'static [VertexAttribute],
    is_instanced: bool,
}

/// Draws a mesh. Its attributes are the fields of a `space::Vertex`.
const MESH: VertexStage = VertexStage {
    source: source!("mesh.vert"),
    attributes: &[
        VertexAttribute::with_buffer("position", VertexFormat::Float3, VERTEX_BUFFER),
        VertexAttribute::with_buffer("normal", VertexFormat::Float3, VERTEX_BUFFER),
        VertexAttribute::with_buffer("color", VertexFormat::Byte4, VERTEX_BUFFER),
    ],
    is_instanced: false,
};

/// Draws a square that faces the eye for each `space::Sphere`, whose centre and radius make up `ball`.
const BILLBOARDS: VertexStage = VertexStage {
    source: source!("sphere.vert"),
    attributes: &[
        VertexAttribute::with_buffer("corner", VertexFormat::Float2, VERTEX_BUFFER),
        VertexAttribute::with_buffer("ball", VertexFormat::Float4, INSTANCE_BUFFER),
        VertexAttribute::with_buffer("color", VertexFormat::Byte4, INSTANCE_BUFFER),
    ],
    is_instanced: true,
};

/// Draws one square over the whole target.
const FULL_SCREEN: VertexStage = VertexStage {
    source: source!("screen.vert"),
    attributes: &[VertexAttribute::with_buffer("corner", VertexFormat::Float2, VERTEX_BUFFER)],
    is_instanced: false,
};

/// A pipeline for each thing that the view draws.
pub struct Pipelines {
    pub sky: Pipeline,
    /// Copies a texture to the whole target.
    pub copy: Pipeline,
    pub voxels: Pipeline,
    /// The outline of the zone.
    pub lines: Pipeline,
    /// The surface of a liquid, which can be seen through.
    pub surface: Pipeline,
    pub spheres: Pipeline,
    pub smoke: Pipeline,
    /// The glow in the air around lights.
    pub halos: Pipeline,
    /// Lays the smoke and the halos over the rest.
    pub combine: Pipeline,
}

impl Pipelines {
    /// Compiles every pipeline. All of them have the same `uniforms`.
    pub fn new(gl: &mut dyn RenderingBackend, uniforms: UniformBlockLayout) -> Result<Self, ShaderError> {
        let opaque = PipelineParams { depth_test: Comparison::LessOrEqual, depth_write: true, ..Default::default() };
        let lines = PipelineParams { primitive_type: PrimitiveType::Lines, ..opaque };
        // A new colour is laid over as much of the old one as its alpha lets through.
        let over =
            BlendState::new(Equation::Add, BlendFactor::One, BlendFactor::OneMinusValue(BlendValue::SourceAlpha));
        let premultiplied = PipelineParams { color_blend: Some(over), ..Default::default() };

        let mut compiler = Compiler { gl, uniforms };
        Ok(Self {
            sky: compiler.compile(&FULL_SCREEN, source!("sky.frag"), PipelineParams::default())?,
            copy: compiler.compile(&FULL_SCREEN, source!("copy.frag"), PipelineParams::default())?,
            voxels: compiler.compile(&MESH, source!("voxel.frag"), opaque)?,
            lines: compiler.compile(&MESH, source!("line.frag"), lines)?,
            surface: compiler.compile(&MESH, source!("surface.frag"), opaque)?,
            spheres: compiler.compile(&BILLBOARDS, source!("sphere.frag"), opaque)?,
            smoke: compiler.compile(&FULL_SCREEN, source!("smoke.frag"), premultiplied)?,
            halos: compiler.compile(&FULL_SCREEN, source!("halo.frag"), premultiplied)?,
            combine: compiler.compile(&FULL_SCREEN, source!("combine.frag"), PipelineParams::default())?,
        })
    }
}

/// What compiling any of the pipelines needs.
struct Compiler<'a> {
    gl: &'a mut dyn RenderingBackend,
    uniforms: UniformBlockLayout,
}

impl Compiler<'_> {
    fn compile(
        &mut self,
        stage: &VertexStage,
        fragment: &str,
        params: PipelineParams,
    ) -> Result<Pipeline, ShaderError> {
        // Every shader is offered two textures under these names, and says in its own text what it takes them for.
        let meta = ShaderMeta { images: vec!["first".into(), "second".into()], uniforms: self.uniforms.clone() };
        let shader = self.gl.new_shader(ShaderSource::Glsl { vertex: stage.source, fragment }, meta)?;
        let mut buffers = vec![BufferLayout { step_func: VertexStep::PerVertex, ..Default::default() }];
        if stage.is_instanced {
            buffers.push(BufferLayout { step_func: VertexStep::PerInstance, ..Default::default() });
        }
        Ok(self.gl.new_pipeline(&buffers, stage.attributes, shader, params))
    }
}
