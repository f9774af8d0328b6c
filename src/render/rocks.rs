//! The meshes of caves, bedrock and chalk.

use std::collections::HashMap;
use std::rc::{Rc, Weak};

use three_d::{Context, DepthTest, ElementBuffer, RenderStates, VertexBuffer};

use super::pass::{Pass, PassKind};
use super::shader::Shader;
use crate::view::{RockMesh, SONAR_VIEW_M, Scene};

pub struct Rocks {
    shader: Shader,
    /// Keyed by the address of a scene's mesh, which `source` keeps from being used again.
    uploaded: HashMap<*const RockMesh, GpuRock>,
}

struct GpuRock {
    source: Weak<RockMesh>,
    positions: VertexBuffer<[f32; 3]>,
    normals: VertexBuffer<[f32; 3]>,
    paints: VertexBuffer<[f32; 4]>,
    lights: VertexBuffer<[f32; 4]>,
    linings: Option<ElementBuffer<u16>>,
    outsides: Option<ElementBuffer<u16>>,
}

impl GpuRock {
    fn new(context: &Context, mesh: &Rc<RockMesh>) -> Self {
        let triangles = |indices: &[u16]| {
            (!indices.is_empty()).then(|| ElementBuffer::new_with_data(context, indices))
        };
        Self {
            source: Rc::downgrade(mesh),
            positions: VertexBuffer::new_with_data(context, &mesh.positions),
            normals: VertexBuffer::new_with_data(context, &mesh.normals),
            paints: VertexBuffer::new_with_data(context, &mesh.paints),
            lights: VertexBuffer::new_with_data(context, &mesh.lights),
            linings: triangles(&mesh.linings),
            outsides: triangles(&mesh.outsides),
        }
    }
}

impl Rocks {
    pub fn new(context: &Context) -> anyhow::Result<Self> {
        use PassKind::*;
        let source = include_str!("shaders/rock.glsl");
        let shader = Shader::new(context, "ROCK", source, &[Plain, Shadowed, Submerged, Mirrored])?;
        Ok(Self { shader, uploaded: HashMap::new() })
    }

    pub fn upload(&mut self, context: &Context, scene: &Scene) {
        self.uploaded.retain(|_, rock| rock.source.strong_count() > 0);
        for mesh in &scene.underground.rocks {
            self.uploaded.entry(Rc::as_ptr(mesh)).or_insert_with(|| GpuRock::new(context, mesh));
        }
    }

    pub fn draw(&self, pass: &Pass) {
        self.draw_parts(pass, pass.opaque(), |rock| &rock.outsides);
        self.draw_parts(pass, pass.opaque(), |rock| &rock.linings);
    }

    /// Draws the caves over the land that hides them. A roof faces away from the eye, and is culled.
    pub fn cut_away(&self, pass: &Pass) {
        let over_all = RenderStates { depth_test: DepthTest::Always, ..pass.opaque() };
        self.draw_parts(pass, over_all, |rock| &rock.linings);
        self.draw_parts(pass, pass.opaque(), |rock| &rock.linings);
    }

    fn draw_parts(
        &self,
        pass: &Pass,
        states: RenderStates,
        part: fn(&GpuRock) -> &Option<ElementBuffer<u16>>,
    ) {
        let underground = &pass.scene.underground;
        if underground.rocks.is_empty() {
            return;
        }
        let shader = self.shader.bind(pass);
        shader.set("leastSky", underground.least_sky());
        shader.set("ping", pass.scene.ping_m.unwrap_or(0.0));
        shader.set("sonarReach", SONAR_VIEW_M);
        for rock in underground.rocks.iter().map(|mesh| &self.uploaded[&Rc::as_ptr(mesh)]) {
            if let Some(triangles) = part(rock) {
                shader.per_vertex("position", &rock.positions);
                shader.per_vertex("normal", &rock.normals);
                shader.per_vertex("paint", &rock.paints);
                shader.per_vertex("light", &rock.lights);
                shader.draw_indexed(states, triangles);
            }
        }
    }
}
