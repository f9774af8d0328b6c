//! A sphere round the camera, and the sun. They are drawn after the land, so that only the pixels
//! that show are shaded.

use std::f32::consts::{FRAC_PI_2, TAU};

use three_d::{Context, DepthTest, RenderStates, VertexBuffer, WriteMask};

use super::QUAD;
use super::pass::{Pass, PassKind};
use super::shader::{OVER, Shader};

const MERIDIANS: i32 = 32;
/// The count from the horizon to each pole.
const PARALLELS: i32 = 14;

pub struct Sky {
    dome: SkyMesh,
    sun: SkyMesh,
}

struct SkyMesh {
    shader: Shader,
    positions: VertexBuffer<[f32; 3]>,
}

impl Sky {
    pub fn new(context: &Context) -> anyhow::Result<Self> {
        use PassKind::{Plain, Submerged};
        let source = include_str!("shaders/sky.glsl");
        let dome = SkyMesh {
            shader: Shader::new(context, "DOME", source, &[Plain, Submerged])?,
            positions: VertexBuffer::new_with_data(context, &dome_triangles()),
        };
        let sun = SkyMesh {
            shader: Shader::new(context, "SUN", source, &[Plain])?,
            positions: VertexBuffer::new_with_data(context, &QUAD.map(|[x, y]| [x, y, 0.0])),
        };
        Ok(Self { dome, sun })
    }

    pub fn draw(&self, pass: &Pass) {
        let behind_all = RenderStates {
            write_mask: WriteMask::COLOR,
            depth_test: DepthTest::LessOrEqual,
            ..Default::default()
        };
        self.dome.draw(pass, behind_all);
        // A reflection needs no sun, because the water's shader adds a glint of its own.
        if matches!(pass.kind, PassKind::Plain | PassKind::Shadowed) {
            self.sun.draw(pass, RenderStates { blend: OVER, ..behind_all });
        }
    }
}

impl SkyMesh {
    fn draw(&self, pass: &Pass, states: RenderStates) {
        let shader = self.shader.bind(pass);
        shader.per_vertex("position", &self.positions);
        shader.draw(states, self.positions.vertex_count(), 1);
    }
}

fn dome_triangles() -> Vec<[f32; 3]> {
    let mut positions = Vec::new();
    for meridian in 0..MERIDIANS {
        for parallel in -PARALLELS..PARALLELS {
            for (across, up) in [(0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1)] {
                positions.push(dome_point(meridian + across, parallel + up));
            }
        }
    }
    positions
}

fn dome_point(meridian: i32, parallel: i32) -> [f32; 3] {
    // The parallels crowd at the horizon, where the colour changes fastest.
    let share = parallel as f32 / PARALLELS as f32;
    let (up, out) = (share * share.abs() * FRAC_PI_2).sin_cos();
    let (east, north) = ((meridian % MERIDIANS) as f32 / MERIDIANS as f32 * TAU).sin_cos();
    [east * out, up, north * out]
}
