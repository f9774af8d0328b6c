//! The spheres of wormholes. Each is ray-traced on a quad, and may show a portal view: a picture of
//! its far side that was drawn beforehand.

use glam::{UVec2, Vec2, Vec3};
use three_d::{Context, RenderStates, VertexBuffer, WriteMask};

use super::pass::{Pass, PassKind};
use super::shader::{BoundShader, OVER, Shader};
use super::{QUAD, Target, View};
use crate::files::settings::Quality;
use crate::view::{PortalView, Rim, WormholeSphere};

/// The quad for the glow must cover what `wormhole.glsl` draws: this many times the sphere's
/// angular radius, but no more than `GLOW_MOST_RADIANS` beyond it, and then a margin.
const GLOW_RADII: f32 = 1.3;
const GLOW_MOST_RADIANS: f32 = 0.14;
const GLOW_MARGIN_RADIANS: f32 = 0.016;
/// A part with a greater angular radius than this is drawn on a quad that fills the viewport.
const WIDEST_RADIANS: f32 = 0.9;
const RIMS: usize = Rim::Dashes as usize + 1;

/// The texture of one portal view. It is as large as the main view, so that it need not be made
/// again as its sphere grows, and only its bottom left corner is used.
pub struct PortalTarget {
    pub target: Target,
    pub used: UVec2,
}

impl PortalTarget {
    pub fn new(context: &Context, size: UVec2) -> Self {
        Self { target: Target::texture(context, size), used: UVec2::ONE }
    }
}

/// How many pixels a portal view needs, which depends on how large its sphere looks in `view`.
pub fn portal_view_size(view: &View, portal: &PortalView) -> UVec2 {
    // Supersampling stands in for multisampling, and is given up as the sphere fills the picture.
    let is_low = view.scene.quality == Quality::Low;
    let supersampling = if is_low { 1.0 } else { 2.0 };
    let greatest_share = if is_low { 0.7 } else { 1.0 };
    let share = portal.camera.half_height() / view.scene.camera.half_height() * supersampling;
    let aspect = view.scene.portal_scenes[portal.scene].aspect;
    let size = Vec2::new(aspect, 1.0) * view.size().y as f32 * share.min(greatest_share);
    size.ceil().as_uvec2().clamp(UVec2::ONE, view.size())
}

#[derive(Clone, Copy)]
enum Part {
    Ball,
    Glow,
}

pub struct WormholeSpheres {
    /// One for each part of each rim, in the order of `STYLE` in `wormhole.glsl`.
    shaders: Vec<Shader>,
    corners: VertexBuffer<[f32; 2]>,
}

impl WormholeSpheres {
    pub fn new(context: &Context) -> anyhow::Result<Self> {
        let source = include_str!("shaders/wormhole.glsl");
        let compile =
            |style| Shader::new(context, &format!("STYLE {style}"), source, &[PassKind::Plain]);
        Ok(Self {
            shaders: (0..RIMS * 2).map(compile).collect::<anyhow::Result<_>>()?,
            corners: VertexBuffer::new_with_data(context, &QUAD),
        })
    }

    pub fn draw(&self, pass: &Pass) {
        let camera = pass.scene.camera;
        let corner_angle = (camera.half_height() * pass.scene.aspect.hypot(1.0)).atan();
        for sphere in &pass.scene.wormholes {
            self.draw_part(pass, sphere, Part::Ball);
            let centre_angle = camera.ahead().angle_between(sphere.centre - camera.position);
            let fills_picture =
                centre_angle + corner_angle <= sphere.apparent_from(camera.position);
            if !fills_picture {
                self.draw_part(pass, sphere, Part::Glow);
            }
        }
    }

    fn draw_part(&self, pass: &Pass, sphere: &WormholeSphere, part: Part) {
        let shader = self.shaders[sphere.rim as usize * 2 + part as usize].bind(pass);
        let apparent = sphere.apparent_from(pass.scene.camera.position);
        let extent = match part {
            Part::Ball => apparent,
            Part::Glow => {
                (apparent * GLOW_RADII).min(apparent + GLOW_MOST_RADIANS) + GLOW_MARGIN_RADIANS
            }
        };
        set_quad(&shader, pass, sphere, extent);
        set_portal_view(&shader, pass, sphere);
        shader.set("radius", sphere.radius_m);
        shader.set("apparent", apparent);
        shader.set("tense", sphere.tense);
        shader.set("opacity", sphere.opacity);
        shader.per_vertex("corner", &self.corners);

        // An opaque ball writes depth, so that it hides the smoke and the lights behind it.
        let is_opaque =
            matches!(part, Part::Ball) && sphere.rim != Rim::Dashes && sphere.opacity == 1.0;
        let write_mask = if is_opaque { WriteMask::COLOR_AND_DEPTH } else { WriteMask::COLOR };
        let states = RenderStates { write_mask, blend: OVER, ..Default::default() };
        shader.draw(states, QUAD.len() as u32, 1);
    }
}

/// Places the quad so that it covers `extent` radians round the sphere's centre.
fn set_quad(shader: &BoundShader, pass: &Pass, sphere: &WormholeSphere, extent: f32) {
    let camera = pass.scene.camera;
    let centre = sphere.centre - camera.position;
    let axis = centre.normalize_or(Vec3::Y);
    let across = axis.cross(Vec3::Y).normalize_or(Vec3::X);
    let up = across.cross(axis);
    shader.set_vec3("centre", centre);
    shader.set_vec3("across", across);
    shader.set_vec3("up", up);

    let [middle, wide, high] = if extent < WIDEST_RADIANS {
        [axis, across * extent.tan(), up * extent.tan()]
    } else {
        let half = camera.half_height();
        [Vec3::NEG_Z, Vec3::X * half * pass.scene.aspect, Vec3::Y * half]
            .map(|direction| camera.rotation * direction)
    };
    shader.set_vec3("middle", middle);
    shader.set_vec3("wide", wide);
    shader.set_vec3("high", high);
}

fn set_portal_view(shader: &BoundShader, pass: &Pass, sphere: &WormholeSphere) {
    shader.set("clarity", sphere.view.map_or(0.0, |portal| portal.clarity));
    shader.set("tint", sphere.view.map_or(0.0, |portal| portal.tint));
    let Some(portal) = sphere.view else { return };
    let PortalTarget { target, used } = &pass.portal_views[portal.scene];
    let texture = target.surface.texture().expect("a portal view is drawn into a texture");
    let aspect = pass.scene.portal_scenes[portal.scene].aspect;
    shader.set_texture("portalView", texture);
    shader.set_matrix("portalFromRay", portal.camera.clip_from_offset(aspect));
    shader.set_vec2("portalSize", used.as_vec2());
}
