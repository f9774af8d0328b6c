//! Smoke, fire, spray and ribbons, all in one call. The scene has sorted them from far to near.

use glam::{Vec2, Vec3, Vec4};
use three_d::{Context, RenderStates, Texture2D, VertexBuffer, WriteMask};

use super::pass::{Pass, PassKind};
use super::patterns;
use super::shader::{OVER, Shader};
use crate::view::{Pattern, SoftCorner, SoftQuad};

/// The inputs of `soft.glsl`, in the order in which `vertices` gives them.
const INPUTS: [&str; 5] = ["place", "state", "paint", "along", "across"];
/// The corners of a quad's two triangles. Both end at one corner, which gives them their light.
const CORNERS: [usize; 6] = [0, 1, 2, 3, 0, 2];

pub struct SoftQuads {
    shader: Shader,
    patterns: Texture2D,
    inputs: [VertexBuffer<[f32; 4]>; INPUTS.len()],
}

impl SoftQuads {
    pub fn new(context: &Context) -> anyhow::Result<Self> {
        let source = include_str!("shaders/soft.glsl");
        let kinds = [PassKind::Plain, PassKind::Submerged];
        Ok(Self {
            shader: Shader::new(context, "SOFT", source, &kinds)?,
            patterns: patterns::texture(context),
            inputs: std::array::from_fn(|_| VertexBuffer::new(context)),
        })
    }

    pub fn draw(&mut self, pass: &Pass) {
        let (quads, eye) = (&pass.scene.soft_quads, pass.scene.camera.position);
        if quads.is_empty() {
            return;
        }
        let vertices = quads.iter().flat_map(|quad| vertices(quad, eye)).collect::<Vec<_>>();
        let shader = self.shader.bind(pass);
        for (n, (name, buffer)) in INPUTS.iter().zip(&mut self.inputs).enumerate() {
            buffer.fill(&vertices.iter().map(|vertex| vertex[n].to_array()).collect::<Vec<_>>());
            shader.per_vertex(name, buffer);
        }
        shader.set_texture("patterns", &self.patterns);
        let states =
            RenderStates { write_mask: WriteMask::COLOR, blend: OVER, ..Default::default() };
        shader.draw(states, vertices.len() as u32, 1);
    }
}

fn vertices(quad: &SoftQuad, eye: Vec3) -> [[Vec4; INPUTS.len()]; CORNERS.len()] {
    let [first, second, _, last] = quad.corners.map(|corner| corner.at);
    let [along, across] = [second, last].map(|corner| (corner - first).normalize_or_zero());
    // Whole repeats are taken off, so that the pattern keeps its precision late in a battle.
    let origin = Vec2::new(-quad.corners[0].on_pattern.x.floor(), quad.pattern as usize as f32);
    let vertex = |SoftCorner { at, on_pattern, opacity, erosion, heat, clearance }| {
        let on_texture = (origin + on_pattern) / Vec2::new(1.0, Pattern::ALL.len() as f32);
        [
            (at - eye).extend(clearance),
            on_texture.extend(erosion).extend(heat),
            quad.colour.extend(opacity),
            along.extend(quad.glow),
            across.extend(0.0),
        ]
    };
    CORNERS.map(|corner| vertex(quad.corners[corner]))
}
