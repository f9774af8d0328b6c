//! A ball round the camera, and the sun. Drawn last, they are shaded only where nothing hides them.

use std::f32::consts::{FRAC_PI_2, TAU};

use three_d::{Context, DepthTest, RenderStates, VertexBuffer, WriteMask};

use super::shader::{Frame, OVER, Pass, Shader};
use super::sprites::SQUARE;

const MERIDIANS: i32 = 32;
/// From the horizon to each pole.
const PARALLELS: i32 = 14;

pub struct Sky {
    dome: (Shader, VertexBuffer<[f32; 3]>),
    sun: (Shader, VertexBuffer<[f32; 3]>),
}

impl Sky {
    pub fn new(context: &Context) -> anyhow::Result<Self> {
        // The parallels crowd at the horizon, where the colour changes fastest.
        let at = |(meridian, parallel): (i32, i32)| {
            let share = parallel as f32 / PARALLELS as f32;
            let (up, out) = (share * share.abs() * FRAC_PI_2).sin_cos();
            let (east, north) = ((meridian % MERIDIANS) as f32 / MERIDIANS as f32 * TAU).sin_cos();
            [east * out, up, north * out]
        };
        let quads = (0..MERIDIANS).flat_map(|m| (-PARALLELS..PARALLELS).map(move |p| (m, p)));
        let dome = quads.flat_map(|(m, p)| {
            [(m, p), (m + 1, p), (m + 1, p + 1), (m, p), (m + 1, p + 1), (m, p + 1)]
        });
        let source = include_str!("shaders/sky.glsl");
        Ok(Self {
            dome: (
                Shader::new(context, "DOME", source, &[Pass::Plain, Pass::Submerged])?,
                VertexBuffer::new_with_data(context, &dome.map(at).collect::<Vec<_>>()),
            ),
            sun: (
                Shader::new(context, "SUN", source, &[Pass::Plain])?,
                VertexBuffer::new_with_data(context, &SQUARE.map(|[x, y]| [x, y, 0.0])),
            ),
        })
    }

    pub fn draw(&self, frame: &Frame) {
        let behind_all = RenderStates {
            write_mask: WriteMask::COLOR,
            depth_test: DepthTest::LessOrEqual,
            ..Default::default()
        };
        let draw = |(shader, corners): &(Shader, VertexBuffer<[f32; 3]>), states| {
            let drawing = shader.begin(frame);
            drawing.per_vertex("position", corners);
            drawing.draw(states, corners.vertex_count(), 1);
        };
        draw(&self.dome, behind_all);
        // The sea has a glint of its own.
        if matches!(frame.pass, Pass::Plain | Pass::Shadowed) {
            draw(&self.sun, RenderStates { blend: OVER, ..behind_all });
        }
    }
}
