//! A shader is one file: what both stages share, then `#ifdef VERTEX`, `#else`, `#endif`. It is
//! compiled once for each kind of pass that needs a variant of its own.

use glam::{Mat4, Vec2, Vec3, Vec4};
use three_d::{
    Blend, BlendEquationType, BlendMultiplierType, BufferDataType, Context, ElementBuffer,
    InstanceBuffer, Program, RenderStates, Texture2D, UniformDataType, VertexBuffer,
};

use super::pass::{Pass, PassKind};
use super::shadows;

/// The length of `flashes` in `common.glsl`.
const MOST_FLASHES: usize = 4;

/// Alpha blending for premultiplied colours.
pub const OVER: Blend = Blend::Enabled {
    source_rgb_multiplier: BlendMultiplierType::One,
    source_alpha_multiplier: BlendMultiplierType::Zero,
    destination_rgb_multiplier: BlendMultiplierType::OneMinusSrcAlpha,
    destination_alpha_multiplier: BlendMultiplierType::One,
    rgb_equation: BlendEquationType::Add,
    alpha_equation: BlendEquationType::Add,
};

pub struct Shader {
    variants: Vec<(PassKind, Program)>,
}

impl Shader {
    /// The variant for the first of `kinds` also serves the kinds that are not listed.
    pub fn new(
        context: &Context,
        define: &str,
        source: &str,
        kinds: &[PassKind],
    ) -> anyhow::Result<Self> {
        let common = include_str!("shaders/common.glsl");
        let mut variants = Vec::new();
        for &kind in kinds {
            let kind_define = match kind {
                PassKind::Plain => "PLAIN",
                PassKind::Shadowed => "SHADOWS",
                PassKind::Submerged => "SUBMERGED",
                PassKind::Mirrored => "MIRRORED",
                PassKind::Depth => "DEPTH",
            };
            let fragment = format!("#define {define}\n#define {kind_define}\n{common}{source}");
            let vertex = format!("#define VERTEX\n{fragment}");
            variants.push((kind, Program::from_source(context, &vertex, &fragment)?));
        }
        Ok(Self { variants })
    }

    /// Chooses the pass's variant, and sets the uniforms that all shaders share.
    pub fn bind<'a>(&'a self, pass: &'a Pass) -> BoundShader<'a> {
        let own = self.variants.iter().find(|(kind, _)| *kind == pass.kind);
        let (_, program) = own.unwrap_or(&self.variants[0]);
        let shader = BoundShader { program, pass };
        shader.set_matrix("clipFromOffset", pass.clip_from_offset);
        shader.set("grade", three_d::Mat3::from(pass.grade().to_cols_array_2d()));
        shader.set_vec3("eye", pass.scene.camera.position);
        shader.set("seconds", pass.scene.seconds);
        shader.set("targetScale", pass.range.recip());
        shader.set_atmosphere();
        shader.set_flashes();
        shader.set_shadows();
        shader
    }
}

/// A shader in use. An input that this variant has compiled away is silently left unset.
pub struct BoundShader<'a> {
    program: &'a Program,
    pass: &'a Pass<'a>,
}

impl BoundShader<'_> {
    pub fn set(&self, name: &str, value: impl UniformDataType) {
        self.program.use_uniform_if_required(name, value);
    }

    pub fn set_vec2(&self, name: &str, value: Vec2) {
        self.set(name, three_d::Vec2::from(value.to_array()));
    }

    pub fn set_vec3(&self, name: &str, value: Vec3) {
        self.set(name, three_d::Vec3::from(value.to_array()));
    }

    pub fn set_matrix(&self, name: &str, value: Mat4) {
        self.set(name, three_d::Mat4::from(value.to_cols_array_2d()));
    }

    pub fn set_texture(&self, name: &str, texture: &Texture2D) {
        if self.program.requires_uniform(name) {
            self.program.use_texture(name, texture);
        }
    }

    pub fn per_vertex<T: BufferDataType>(&self, name: &str, buffer: &VertexBuffer<T>) {
        if self.program.requires_attribute(name) {
            self.program.use_vertex_attribute(name, buffer);
        }
    }

    pub fn per_instance<T: BufferDataType>(&self, name: &str, buffer: &InstanceBuffer<T>) {
        if self.program.requires_attribute(name) {
            self.program.use_instance_attribute(name, buffer);
        }
    }

    pub fn draw(&self, states: RenderStates, vertices: u32, instances: usize) {
        self.pass.draw_calls.update(|calls| calls + 1);
        self.program.draw_arrays_instanced(states, self.pass.viewport, vertices, instances as u32);
    }

    pub fn draw_indexed(&self, states: RenderStates, indices: &ElementBuffer<u16>) {
        self.pass.draw_calls.update(|calls| calls + 1);
        self.program.draw_elements(states, self.pass.viewport, indices);
    }

    fn set_atmosphere(&self) {
        let air = &self.pass.scene.atmosphere;
        self.set_vec3("sun", air.sun);
        self.set_vec3("sunlight", air.sunlight);
        self.set_vec3("skylight", air.skylight);
        self.set_vec3("sunBeam", (air.skylight + air.sunlight).powf(2.0) - air.skylight.powf(2.0));
        self.set_vec3("haze", air.haze);
        self.set_vec3("glare", air.glare);
        self.set_vec3("sky", air.sky);
        self.set_vec3("zenith", air.zenith);
        self.set_vec3("seaTint", air.sea_tint);
        self.set_vec3("white", air.white);
        self.set_vec3("cloud", air.cloud);
        self.set("overcast", air.overcast);
        self.set("stars", air.stars);
        self.set("hazeStart", air.clear_m);
        self.set("reach", air.reach_m);
        self.set("mist", air.mist);
    }

    fn set_flashes(&self) {
        if !self.program.requires_uniform("flashes") {
            return;
        }
        let scene = self.pass.scene;
        let mut places = [Vec4::ONE.to_array(); MOST_FLASHES];
        let mut strengths = [0.0; MOST_FLASHES];
        for (n, flash) in scene.flashes.iter().take(MOST_FLASHES).enumerate() {
            places[n] = (flash.at - scene.camera.position).extend(flash.reach_m).to_array();
            strengths[n] = flash.strength;
        }
        self.program.use_uniform_array("flashes", &places.map(three_d::Vec4::from));
        self.set("flashStrengths", three_d::Vec4::from(strengths));
        self.set("flashCount", scene.flashes.len().min(MOST_FLASHES) as i32);
    }

    fn set_shadows(&self) {
        if let Some((map, shadow_from_offset)) = self.pass.shadows
            && self.program.requires_uniform("shadowMap")
        {
            self.program.use_depth_texture("shadowMap", map);
            self.set_matrix("shadowFromOffset", shadow_from_offset);
            self.set("shadowTexel", shadows::texel_m(map));
        }
    }
}
