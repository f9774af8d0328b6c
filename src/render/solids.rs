//! The models, in one instanced call for each mesh, and the wrecks' loose triangles in one more.

use glam::{Mat4, Vec3, Vec3A};
use three_d::{Context, InstanceBuffer, RenderStates, VertexBuffer, WriteMask};

use super::pass::{Pass, PassKind};
use super::shader::{BoundShader, OVER, Shader};
use crate::files::{Mesh, Paint};
use crate::view::{Facet, Instance, Models, Scene};

pub struct Solids {
    meshes: Vec<GpuMesh>,
    solids: Batch,
    cockpit: Batch,
    outlines: Batch,
    loose_shader: Shader,
    loose: GpuMesh,
    lids: GpuMesh,
}

impl Solids {
    pub fn new(context: &Context, models: &Models) -> anyhow::Result<Self> {
        use PassKind::*;
        const ALL: &[PassKind] = &[Plain, Shadowed, Submerged, Mirrored, Depth];
        let source = include_str!("shaders/solid.glsl");
        let shader = |define, kinds| Shader::new(context, define, source, kinds);
        let batch = |shader| Batch::new(context, shader, models.meshes.len());
        Ok(Self {
            meshes: models.meshes.iter().map(|mesh| GpuMesh::of(context, mesh)).collect(),
            solids: batch(shader("SOLID", ALL)?),
            cockpit: batch(shader("COCKPIT", &[Plain])?),
            outlines: batch(shader("OUTLINE", &[Plain])?),
            loose_shader: shader("LOOSE", ALL)?,
            loose: GpuMesh::empty(context),
            lids: GpuMesh::empty(context),
        })
    }

    /// Uploads a scene's instances, which then serve all of its passes.
    pub fn upload(&mut self, scene: &Scene) {
        let eye = scene.camera.position;
        self.solids.upload(eye, &scene.solids);
        self.cockpit.upload(eye, &scene.cockpit);
        self.outlines.upload(eye, &scene.outlines);
        self.loose.fill(scene.facets.iter().map(|&Facet { corners, colour, glow }| {
            (corners.map(|corner| corner - eye), colour.extend(-glow).to_array())
        }));
        let lids = scene.underground.lids.iter();
        self.lids.fill(lids.map(|corners| (corners.map(|corner| corner - eye), [0.0; 4])));
    }

    /// Fills the depth buffer over each pit, so that the land leaves it open.
    pub fn draw_lids(&self, pass: &Pass) {
        if !pass.scene.underground.lids.is_empty() {
            let states = RenderStates { write_mask: WriteMask::DEPTH, ..Default::default() };
            self.lids.draw(&self.loose_shader.bind(pass), states, 1);
        }
    }

    pub fn draw(&self, pass: &Pass) {
        self.solids.draw(pass, &self.meshes, pass.opaque());
        if !pass.scene.facets.is_empty() {
            // Loose triangles are wound to face the eye, so culling would lose them in other passes.
            self.loose.draw(&self.loose_shader.bind(pass), RenderStates::default(), 1);
        }
    }

    pub fn draw_cockpit(&self, pass: &Pass) {
        self.cockpit.draw(pass, &self.meshes, pass.opaque());
    }

    pub fn draw_outlines(&self, pass: &Pass) {
        let states = RenderStates { write_mask: WriteMask::COLOR, blend: OVER, ..pass.opaque() };
        self.outlines.draw(pass, &self.meshes, states);
    }
}

/// Flat-shaded triangles. `solid.glsl` says what a paint's alpha means.
struct GpuMesh {
    positions: VertexBuffer<[f32; 3]>,
    normals: VertexBuffer<[f32; 3]>,
    paints: VertexBuffer<[f32; 4]>,
}

impl GpuMesh {
    fn empty(context: &Context) -> Self {
        Self {
            positions: VertexBuffer::new(context),
            normals: VertexBuffer::new(context),
            paints: VertexBuffer::new(context),
        }
    }

    fn of(context: &Context, mesh: &Mesh) -> Self {
        let mut uploaded = Self::empty(context);
        uploaded.fill(mesh.faces.iter().map(|&(corners, paint)| match paint {
            Paint::Colour(colour) => (corners, colour.extend(0.0).to_array()),
            Paint::Lamp(colour) => (corners, colour.extend(-1.0).to_array()),
            Paint::Team => (corners, [1.0; 4]),
        }));
        uploaded
    }

    fn fill(&mut self, faces: impl Iterator<Item = ([Vec3; 3], [f32; 4])>) {
        let mut positions = Vec::new();
        let mut normals = Vec::new();
        let mut paints = Vec::new();
        for ([a, b, c], paint) in faces {
            positions.extend([a, b, c].map(|corner| corner.to_array()));
            normals.extend([(b - a).cross(c - a).normalize_or(Vec3::Y).to_array(); 3]);
            paints.extend([paint; 3]);
        }
        self.positions.fill(&positions);
        self.normals.fill(&normals);
        self.paints.fill(&paints);
    }

    fn draw(&self, shader: &BoundShader, states: RenderStates, instances: usize) {
        shader.per_vertex("position", &self.positions);
        shader.per_vertex("normal", &self.normals);
        shader.per_vertex("paint", &self.paints);
        shader.draw(states, self.positions.vertex_count(), instances);
    }
}

/// The instances that one shader draws.
struct Batch {
    shader: Shader,
    /// One for each mesh.
    instances: Vec<InstanceBuffers>,
}

impl Batch {
    fn new(context: &Context, shader: Shader, meshes: usize) -> Self {
        Self { shader, instances: (0..meshes).map(|_| InstanceBuffers::new(context)).collect() }
    }

    fn upload(&mut self, eye: Vec3, lists: &[Vec<Instance>]) {
        for (buffers, list) in self.instances.iter_mut().zip(lists) {
            buffers.fill(eye, list);
        }
    }

    fn draw(&self, pass: &Pass, meshes: &[GpuMesh], states: RenderStates) {
        let shader = self.shader.bind(pass);
        for (mesh, buffers) in meshes.iter().zip(&self.instances) {
            if buffers.count > 0 {
                buffers.bind(&shader);
                mesh.draw(&shader, states, buffers.count);
            }
        }
    }
}

/// The instances of one mesh.
struct InstanceBuffers {
    count: usize,
    /// The rows of the transform from the mesh to an offset from the eye.
    rows: [InstanceBuffer<[f32; 4]>; 3],
    tints_and_glows: InstanceBuffer<[f32; 4]>,
    exposures: InstanceBuffer<[f32; 3]>,
}

impl InstanceBuffers {
    fn new(context: &Context) -> Self {
        Self {
            count: 0,
            rows: std::array::from_fn(|_| InstanceBuffer::new(context)),
            tints_and_glows: InstanceBuffer::new(context),
            exposures: InstanceBuffer::new(context),
        }
    }

    fn fill(&mut self, eye: Vec3, instances: &[Instance]) {
        self.count = instances.len();
        if instances.is_empty() {
            return;
        }
        let mut rows: [_; 3] = std::array::from_fn(|_| Vec::with_capacity(self.count));
        let mut tints_and_glows = Vec::with_capacity(self.count);
        let mut exposures = Vec::with_capacity(self.count);
        for &Instance { mut transform, tint, glow, exposure, skylit, lamplit } in instances {
            transform.translation -= Vec3A::from(eye);
            let matrix = Mat4::from(transform);
            for (n, row) in rows.iter_mut().enumerate() {
                row.push(matrix.row(n).to_array());
            }
            tints_and_glows.push(tint.extend(glow).to_array());
            exposures.push([exposure, skylit, lamplit]);
        }
        for (buffer, row) in self.rows.iter_mut().zip(&rows) {
            buffer.fill(row);
        }
        self.tints_and_glows.fill(&tints_and_glows);
        self.exposures.fill(&exposures);
    }

    fn bind(&self, shader: &BoundShader) {
        shader.per_instance("row0", &self.rows[0]);
        shader.per_instance("row1", &self.rows[1]);
        shader.per_instance("row2", &self.rows[2]);
        shader.per_instance("tintAndGlow", &self.tints_and_glows);
        shader.per_instance("exposure", &self.exposures);
    }
}
