//! Copies of the models' parts.

use glam::Mat4;
use three_d::{Context, Cull, InstanceBuffer, RenderStates, VertexBuffer, WriteMask};

use super::shader::{Frame, OVER, Shader};
use crate::files::{Mesh, Paint};
use crate::view::{Instance, Models};

pub struct Solids {
    shader: Shader,
    meshes: Vec<Buffers>,
}

struct Buffers {
    positions: VertexBuffer<[f32; 3]>,
    normals: VertexBuffer<[f32; 3]>,
    paints: VertexBuffer<[f32; 4]>,
    rows: [InstanceBuffer<[f32; 4]>; 3],
    tints: InstanceBuffer<[f32; 3]>,
    states: InstanceBuffer<[f32; 2]>,
}

impl Buffers {
    fn new(context: &Context, mesh: &Mesh) -> Self {
        let (mut positions, mut normals, mut paints) = (Vec::new(), Vec::new(), Vec::new());
        for &([a, b, c], paint) in &mesh.faces {
            positions.extend([a, b, c].map(|corner| corner.to_array()));
            normals.extend([(b - a).cross(c - a).normalize_or(glam::Vec3::Y).to_array(); 3]);
            paints.extend(match paint {
                Paint::Colour(colour) | Paint::Lamp(colour) => [colour.extend(0.0).to_array(); 3],
                Paint::Team => [[1.0; 4]; 3],
            });
        }
        Self {
            positions: VertexBuffer::new_with_data(context, &positions),
            normals: VertexBuffer::new_with_data(context, &normals),
            paints: VertexBuffer::new_with_data(context, &paints),
            rows: [(); 3].map(|()| InstanceBuffer::new(context)),
            tints: InstanceBuffer::new(context),
            states: InstanceBuffer::new(context),
        }
    }
}

impl Solids {
    pub fn new(context: &Context, models: &Models) -> anyhow::Result<Self> {
        let meshes = models.meshes.iter().map(|mesh| Buffers::new(context, mesh)).collect();
        Ok(Self { shader: Shader::new(context, include_str!("shaders/solid.glsl"))?, meshes })
    }

    pub fn draw(&mut self, frame: &Frame, copies: &[Vec<Instance>]) {
        self.shader.begin(frame).use_uniform("ghost", 0.0f32);
        self.draw_with(frame, copies, RenderStates { cull: Cull::Back, ..Default::default() });
    }

    pub fn draw_ghosts(&mut self, frame: &Frame, copies: &[Vec<Instance>]) {
        self.shader.begin(frame).use_uniform("ghost", 1.0f32);
        let states = RenderStates {
            cull: Cull::Back,
            write_mask: WriteMask::COLOR,
            blend: OVER,
            ..Default::default()
        };
        self.draw_with(frame, copies, states);
    }

    fn draw_with(&mut self, frame: &Frame, copies: &[Vec<Instance>], states: RenderStates) {
        let (shader, to_offset) = (&self.shader, Mat4::from_translation(-frame.camera.position));
        for (mesh, copies) in
            self.meshes.iter_mut().zip(copies).filter(|(_, copies)| !copies.is_empty())
        {
            let transforms: Vec<Mat4> =
                copies.iter().map(|copy| to_offset * copy.transform).collect();
            for (row, (buffer, name)) in
                mesh.rows.iter_mut().zip(["row0", "row1", "row2"]).enumerate()
            {
                buffer.fill(
                    &transforms.iter().map(|matrix| matrix.row(row).to_array()).collect::<Vec<_>>(),
                );
                shader.use_instance_attribute(name, buffer);
            }
            mesh.tints.fill(&copies.iter().map(|copy| copy.tint.to_array()).collect::<Vec<_>>());
            mesh.states.fill(&copies.iter().map(|copy| [copy.glow, copy.burn]).collect::<Vec<_>>());
            shader.use_instance_attribute("tint", &mesh.tints);
            shader.use_instance_attribute("glowAndBurn", &mesh.states);
            shader.use_vertex_attribute("position", &mesh.positions);
            shader.use_vertex_attribute("normal", &mesh.normals);
            shader.use_vertex_attribute("paint", &mesh.paints);
            shader.draw_arrays_instanced(
                states,
                frame.viewport,
                mesh.positions.vertex_count(),
                copies.len() as u32,
            );
        }
    }
}
