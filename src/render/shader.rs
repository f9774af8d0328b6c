//! A shader is one file: what both stages share, then `#ifdef VERTEX`, `#else`, `#endif`.

use std::ops::Deref;

use glam::Vec3;
use three_d::{Blend, BlendEquationType, BlendMultiplierType, Context, Program, Viewport};

use crate::view::{Camera, SUN};

const HAZE: Vec3 = Vec3::new(0.78, 0.88, 0.95);
/// The past keeps this share of its colour, and the rest turns to a grey of this tint.
const PAST_COLOUR: f32 = 0.25;
const PAST_TINT: Vec3 = Vec3::new(0.72, 0.9, 1.1);

/// For premultiplied colours.
pub const OVER: Blend = Blend::Enabled {
    source_rgb_multiplier: BlendMultiplierType::One,
    source_alpha_multiplier: BlendMultiplierType::Zero,
    destination_rgb_multiplier: BlendMultiplierType::OneMinusSrcAlpha,
    destination_alpha_multiplier: BlendMultiplierType::One,
    rgb_equation: BlendEquationType::Add,
    alpha_equation: BlendEquationType::Add,
};

/// What every shader is told.
pub struct Frame {
    pub viewport: Viewport,
    pub camera: Camera,
    pub seconds: f32,
    pub past: f32,
}

impl Frame {
    /// What every colour is multiplied by last.
    fn grade(&self) -> glam::Mat3 {
        let grey = glam::Mat3::from_cols(PAST_TINT * 0.3, PAST_TINT * 0.55, PAST_TINT * 0.15);
        let drained = self.past * (1.0 - PAST_COLOUR);
        glam::Mat3::IDENTITY * (1.0 - drained) + grey * drained * 0.92
    }

    pub fn haze(&self) -> Vec3 {
        self.grade() * HAZE
    }
}

pub fn vector(v: Vec3) -> three_d::Vec3 {
    v.to_array().into()
}

pub struct Shader(Program);

impl Shader {
    pub fn new(context: &Context, source: &str) -> anyhow::Result<Self> {
        let source = [include_str!("shaders/common.glsl"), source].concat();
        Ok(Self(Program::from_source(context, &format!("#define VERTEX\n{source}"), &source)?))
    }

    pub fn begin(&self, frame: &Frame) -> &Program {
        let clip = frame.camera.clip_from_offset(frame.viewport.aspect());
        self.use_uniform_if_required(
            "clipFromOffset",
            three_d::Mat4::from(clip.to_cols_array_2d()),
        );
        self.use_uniform_if_required(
            "grade",
            three_d::Mat3::from(frame.grade().to_cols_array_2d()),
        );
        self.use_uniform_if_required("eye", vector(frame.camera.position));
        self.use_uniform_if_required("sun", vector(SUN));
        self.use_uniform_if_required("haze", vector(HAZE));
        self.use_uniform_if_required("seconds", frame.seconds);
        self
    }
}

impl Deref for Shader {
    type Target = Program;

    fn deref(&self) -> &Program {
        &self.0
    }
}
