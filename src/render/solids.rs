//! Copies of the models' parts, one call for each part, and the wrecks' loose triangles in one more.

use glam::{Mat4, Vec3};
use three_d::{Context, InstanceBuffer, RenderStates, VertexBuffer, WriteMask};

use super::shader::{Drawing, Frame, OVER, Pass, Shader};
use crate::files::{Mesh, Paint};
use crate::view::{Facet, Instance, Models, Scene};

pub struct Solids {
    meshes: Vec<Triangles>,
    solids: Layer,
    cockpit: Layer,
    outlines: Layer,
    loose_shader: Shader,
    loose: Triangles,
}

struct Triangles {
    positions: VertexBuffer<[f32; 3]>,
    normals: VertexBuffer<[f32; 3]>,
    paints: VertexBuffer<[f32; 4]>,
}

impl Triangles {
    fn new(context: &Context) -> Self {
        Self {
            positions: VertexBuffer::new(context),
            normals: VertexBuffer::new(context),
            paints: VertexBuffer::new(context),
        }
    }

    fn fill(&mut self, faces: impl Iterator<Item = ([Vec3; 3], [f32; 4])>) {
        let (mut positions, mut normals, mut paints) = (Vec::new(), Vec::new(), Vec::new());
        for ([a, b, c], paint) in faces {
            positions.extend([a, b, c].map(|corner| corner.to_array()));
            normals.extend([(b - a).cross(c - a).normalize_or(Vec3::Y).to_array(); 3]);
            paints.extend([paint; 3]);
        }
        self.positions.fill(&positions);
        self.normals.fill(&normals);
        self.paints.fill(&paints);
    }

    fn of(context: &Context, mesh: &Mesh) -> Self {
        let mut triangles = Self::new(context);
        triangles.fill(mesh.faces.iter().map(|&(corners, paint)| match paint {
            Paint::Colour(colour) => (corners, colour.extend(0.0).to_array()),
            Paint::Lamp(colour) => (corners, colour.extend(-1.0).to_array()),
            Paint::Team => (corners, [1.0; 4]),
        }));
        triangles
    }

    fn draw(&self, drawing: &Drawing, states: RenderStates, copies: usize) {
        drawing.per_vertex("position", &self.positions);
        drawing.per_vertex("normal", &self.normals);
        drawing.per_vertex("paint", &self.paints);
        drawing.draw(states, self.positions.vertex_count(), copies);
    }
}

/// One mesh's copies in this frame.
struct Copies {
    count: usize,
    /// Three rows of the transform, then the tint with the glow.
    columns: [InstanceBuffer<[f32; 4]>; 4],
    exposures: InstanceBuffer<f32>,
}

struct Layer {
    shader: Shader,
    copies: Vec<Copies>,
}

impl Layer {
    fn upload(&mut self, eye: Vec3, lists: &[Vec<Instance>]) {
        for (copies, list) in self.copies.iter_mut().zip(lists) {
            copies.count = list.len();
            if list.is_empty() {
                continue;
            }
            let mut columns = [(); 4].map(|()| Vec::with_capacity(list.len()));
            for &Instance { mut transform, tint, glow, .. } in list {
                transform.translation -= glam::Vec3A::from(eye);
                let rows = Mat4::from(transform).transpose();
                let cells = [rows.x_axis, rows.y_axis, rows.z_axis, tint.extend(glow)];
                columns
                    .iter_mut()
                    .zip(cells)
                    .for_each(|(column, cell)| column.push(cell.to_array()));
            }
            copies
                .columns
                .iter_mut()
                .zip(&columns)
                .for_each(|(buffer, column)| buffer.fill(column));
            copies.exposures.fill(&list.iter().map(|copy| copy.exposure).collect::<Vec<_>>());
        }
    }

    fn draw(&self, frame: &Frame, meshes: &[Triangles], states: RenderStates) {
        let drawing = self.shader.begin(frame);
        for (mesh, copies) in meshes.iter().zip(&self.copies).filter(|(_, copies)| copies.count > 0)
        {
            let names = ["row0", "row1", "row2", "tintAndGlow"];
            names
                .iter()
                .zip(&copies.columns)
                .for_each(|(name, buffer)| drawing.per_copy(name, buffer));
            drawing.per_copy("exposure", &copies.exposures);
            mesh.draw(&drawing, states, copies.count);
        }
    }
}

impl Solids {
    pub fn new(context: &Context, models: &Models) -> anyhow::Result<Self> {
        use Pass::*;
        const ALL: &[Pass] = &[Plain, Shadowed, Submerged, Mirrored, Depth];
        let shader = |define, passes| {
            Shader::new(context, define, include_str!("shaders/solid.glsl"), passes)
        };
        let copies = |_| Copies {
            count: 0,
            columns: [(); 4].map(|()| InstanceBuffer::new(context)),
            exposures: InstanceBuffer::new(context),
        };
        let layer = |shader| Layer { shader, copies: models.meshes.iter().map(copies).collect() };
        Ok(Self {
            meshes: models.meshes.iter().map(|mesh| Triangles::of(context, mesh)).collect(),
            solids: layer(shader("SOLID", ALL)?),
            cockpit: layer(shader("COCKPIT", &[Plain])?),
            outlines: layer(shader("OUTLINE", &[Plain])?),
            loose_shader: shader("LOOSE", ALL)?,
            loose: Triangles::new(context),
        })
    }

    /// Once a frame, for all of its passes.
    pub fn upload(&mut self, scene: &Scene) {
        let eye = scene.camera.position;
        self.solids.upload(eye, &scene.solids);
        self.cockpit.upload(eye, &scene.cockpit);
        self.outlines.upload(eye, &scene.outlines);
        self.loose.fill(scene.facets.iter().map(|&Facet { corners, colour, glow }| {
            (corners.map(|corner| corner - eye), colour.extend(-glow).to_array())
        }));
    }

    pub fn draw(&self, frame: &Frame) {
        self.solids.draw(frame, &self.meshes, frame.opaque());
        if !frame.scene.facets.is_empty() {
            // They all face the eye, which is not the side that the sun or the sea sees.
            self.loose.draw(&self.loose_shader.begin(frame), RenderStates::default(), 1);
        }
    }

    pub fn draw_cockpit(&self, frame: &Frame) {
        self.cockpit.draw(frame, &self.meshes, frame.opaque());
    }

    pub fn draw_outlines(&self, frame: &Frame) {
        let states = RenderStates { write_mask: WriteMask::COLOR, blend: OVER, ..frame.opaque() };
        self.outlines.draw(frame, &self.meshes, states);
    }
}
