//! A sphere round the camera, the stars, and the sun or moon. They are drawn after the land, so
//! that only the pixels that show are shaded.

use std::f32::consts::{FRAC_PI_2, TAU};

use three_d::{Blend, Context, DepthTest, RenderStates, VertexBuffer, WriteMask};

use super::QUAD;
use super::pass::{Pass, PassKind};
use super::shader::{OVER, Shader};
use crate::files::settings::Quality;

const MERIDIANS: i32 = 32;
/// The count from the horizon to each pole.
const PARALLELS: i32 = 14;
const STARS: usize = 1400;
/// Only high quality draws high cloud that covers less of the sky than this.
const HEAVY_OVERCAST: f32 = 0.5;

pub struct Sky {
    clear: Shader,
    cloudy: Shader,
    stars: Shader,
    sun: Shader,
    dome: VertexBuffer<[f32; 3]>,
    quad: VertexBuffer<[f32; 3]>,
}

impl Sky {
    pub fn new(context: &Context) -> anyhow::Result<Self> {
        use PassKind::{Plain, Submerged};
        let source = include_str!("shaders/sky.glsl");
        Ok(Self {
            clear: Shader::new(context, "DOME", source, &[Plain, Submerged])?,
            cloudy: Shader::new(context, "CLOUDY", source, &[Plain])?,
            stars: Shader::new(context, "STARS", source, &[Plain])?,
            sun: Shader::new(context, "SUN", source, &[Plain])?,
            dome: VertexBuffer::new_with_data(context, &dome_triangles()),
            quad: VertexBuffer::new_with_data(context, &QUAD.map(|[x, y]| [x, y, 0.0])),
        })
    }

    pub fn draw(&self, pass: &Pass) {
        let draw = |shader: &Shader, positions: &VertexBuffer<[f32; 3]>, blend, instances| {
            let behind_all = RenderStates {
                write_mask: WriteMask::COLOR,
                depth_test: DepthTest::LessOrEqual,
                blend,
                ..Default::default()
            };
            let shader = shader.bind(pass);
            shader.per_vertex("position", positions);
            shader.draw(behind_all, positions.vertex_count(), instances);
        };
        // A reflection needs only the dome, because the water's shader adds the sun's path itself.
        let is_open = matches!(pass.kind, PassKind::Plain | PassKind::Shadowed);
        let air = &pass.scene.atmosphere;
        let is_cloudy = pass.scene.quality == Quality::High || air.overcast > HEAVY_OVERCAST;
        let dome = if is_open && is_cloudy { &self.cloudy } else { &self.clear };
        draw(dome, &self.dome, Blend::Disabled, 1);
        if is_open && air.stars > 0.0 {
            draw(&self.stars, &self.quad, OVER, STARS);
        }
        if is_open {
            draw(&self.sun, &self.quad, OVER, 1);
        }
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
