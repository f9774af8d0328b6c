//! A shader is one file: what both stages share, then `#ifdef VERTEX`, `#else`, `#endif`. It is
//! compiled once for each pass that draws it.

use std::cell::Cell;

use glam::{Mat3, Mat4, UVec2, Vec3, Vec4};
use three_d::{
    Blend, BlendEquationType, BlendMultiplierType, BufferDataType, Context, Cull, DepthTexture2D,
    InstanceBuffer, Program, RenderStates, UniformDataType, VertexBuffer, Viewport,
};

use crate::view::Scene;

/// The past keeps this share of its colour, and the rest turns to a grey of this tint.
const PAST_COLOUR: f32 = 0.25;
const PAST_TINT: Vec3 = Vec3::new(0.72, 0.9, 1.1);
/// As in `common.glsl`.
const MOST_FLASHES: usize = 4;

/// For premultiplied colours.
pub const OVER: Blend = Blend::Enabled {
    source_rgb_multiplier: BlendMultiplierType::One,
    source_alpha_multiplier: BlendMultiplierType::Zero,
    destination_rgb_multiplier: BlendMultiplierType::OneMinusSrcAlpha,
    destination_alpha_multiplier: BlendMultiplierType::One,
    rgb_equation: BlendEquationType::Add,
    alpha_equation: BlendEquationType::Add,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pass {
    Plain,
    Shadowed,
    Submerged,
    /// Upside down, for the sea to reflect.
    Mirrored,
    /// From the sun, for the shadow map.
    Depth,
}

impl Pass {
    fn define(self) -> &'static str {
        match self {
            Self::Plain => "PLAIN",
            Self::Shadowed => "SHADOWS",
            Self::Submerged => "SUBMERGED",
            Self::Mirrored => "MIRRORED",
            Self::Depth => "DEPTH",
        }
    }
}

/// What every shader is told in one pass.
#[derive(Clone, Copy)]
pub struct Frame<'a> {
    pub pass: Pass,
    pub scene: &'a Scene,
    pub viewport: Viewport,
    /// From a point's offset from the eye.
    pub clip: Mat4,
    pub shadows: Option<(&'a DepthTexture2D, Mat4)>,
    pub calls: &'a Cell<u32>,
}

impl<'a> Frame<'a> {
    /// As the scene's own camera sees it, with no shadows.
    pub fn new(scene: &'a Scene, viewport: Viewport, calls: &'a Cell<u32>) -> Self {
        let pass = if scene.camera.is_submerged() { Pass::Submerged } else { Pass::Plain };
        let clip = scene.camera.clip_from_offset(viewport.aspect());
        Self { pass, scene, viewport, clip, shadows: None, calls }
    }

    pub fn size(&self) -> UVec2 {
        UVec2::new(self.viewport.width, self.viewport.height)
    }

    /// What every colour is multiplied by last. A reflection gets it with the water.
    pub fn grade(&self) -> Mat3 {
        let grey = Mat3::from_cols(PAST_TINT * 0.3, PAST_TINT * 0.55, PAST_TINT * 0.15);
        let drained =
            if self.pass == Pass::Mirrored { 0.0 } else { self.scene.past * (1.0 - PAST_COLOUR) };
        Mat3::IDENTITY * (1.0 - drained) + grey * drained * 0.92
    }

    pub fn opaque(&self) -> RenderStates {
        let cull = if self.pass == Pass::Mirrored { Cull::Front } else { Cull::Back };
        RenderStates { cull, ..Default::default() }
    }
}

pub struct Shader(Vec<(Pass, Program)>);

impl Shader {
    /// The first of `passes` also serves those that are not named.
    pub fn new(
        context: &Context,
        define: &str,
        source: &str,
        passes: &[Pass],
    ) -> anyhow::Result<Self> {
        let compile = |&pass: &Pass| {
            let common = include_str!("shaders/common.glsl");
            let source = format!("#define {define}\n#define {}\n{common}{source}", pass.define());
            Ok((
                pass,
                Program::from_source(context, &format!("#define VERTEX\n{source}"), &source)?,
            ))
        };
        passes.iter().map(compile).collect::<anyhow::Result<_>>().map(Self)
    }

    pub fn begin<'a>(&'a self, frame: &'a Frame) -> Drawing<'a> {
        let (_, program) =
            self.0.iter().find(|(pass, _)| *pass == frame.pass).unwrap_or(&self.0[0]);
        let (drawing, scene) = (Drawing { program, frame }, frame.scene);
        let (air, eye) = (&scene.atmosphere, scene.camera.position);
        drawing.set("clipFromOffset", three_d::Mat4::from(frame.clip.to_cols_array_2d()));
        drawing.set("grade", three_d::Mat3::from(frame.grade().to_cols_array_2d()));
        for (name, vector) in [
            ("eye", eye),
            ("sun", air.sun),
            ("sunlight", air.sunlight),
            ("skylight", air.skylight),
            ("haze", air.haze),
            ("glare", air.glare),
            ("sky", air.sky),
            ("zenith", air.zenith),
            ("seaTint", air.sea_tint),
        ] {
            drawing.set(name, three_d::Vec3::from(vector.to_array()));
        }
        for (name, number) in [
            ("seconds", scene.seconds),
            ("hazeStart", air.clear_m),
            ("reach", air.reach_m),
            ("mist", air.mist),
        ] {
            drawing.set(name, number);
        }
        if program.requires_uniform("flashes") {
            let (mut places, mut strengths) =
                ([Vec4::ONE.to_array(); MOST_FLASHES], [0.0; MOST_FLASHES]);
            for (n, flash) in scene.flashes.iter().take(MOST_FLASHES).enumerate() {
                places[n] = (flash.at - eye).extend(flash.reach_m).to_array();
                strengths[n] = flash.strength;
            }
            program.use_uniform_array("flashes", &places.map(three_d::Vec4::from));
            drawing.set("flashStrengths", three_d::Vec4::from(strengths));
            drawing.set("flashCount", scene.flashes.len().min(MOST_FLASHES) as i32);
        }
        if let Some((map, from_offset)) =
            frame.shadows.filter(|_| program.requires_uniform("shadowMap"))
        {
            program.use_depth_texture("shadowMap", map);
            drawing.set("shadowFromOffset", three_d::Mat4::from(from_offset.to_cols_array_2d()));
        }
        drawing
    }
}

/// A program in use. Whatever this pass's variant has no need of is left unset.
pub struct Drawing<'a> {
    program: &'a Program,
    frame: &'a Frame<'a>,
}

impl Drawing<'_> {
    pub fn set(&self, name: &str, value: impl UniformDataType) {
        self.program.use_uniform_if_required(name, value);
    }

    pub fn texture(&self, name: &str, texture: &three_d::Texture2D) {
        if self.program.requires_uniform(name) {
            self.program.use_texture(name, texture);
        }
    }

    pub fn per_vertex<T: BufferDataType>(&self, name: &str, buffer: &VertexBuffer<T>) {
        if self.program.requires_attribute(name) {
            self.program.use_vertex_attribute(name, buffer);
        }
    }

    pub fn per_copy<T: BufferDataType>(&self, name: &str, buffer: &InstanceBuffer<T>) {
        if self.program.requires_attribute(name) {
            self.program.use_instance_attribute(name, buffer);
        }
    }

    pub fn draw(&self, states: RenderStates, vertices: u32, copies: usize) {
        self.frame.calls.set(self.frame.calls.get() + 1);
        self.program.draw_arrays_instanced(states, self.frame.viewport, vertices, copies as u32);
    }
}
