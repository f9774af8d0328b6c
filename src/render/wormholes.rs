//! The spheres of wormholes. A far side is drawn first, into a picture no larger than its sphere looks.

use glam::{UVec2, Vec2, Vec3};
use three_d::{ClearState, Context, RenderStates, VertexBuffer, Viewport, WriteMask};

use super::plate::Plate;
use super::shader::{Frame, OVER, Pass, Shader};
use super::sprites::SQUARE;
use super::target::infallible;
use crate::files::settings::Quality;
use crate::view::{Rim, WormholeSphere};

/// The rim's glow reaches this many radii and this many radians more, but stops growing when it is
/// this wide. As in `wormhole.glsl`.
const HALO: (f32, f32) = (1.3, 0.016);
const HALO_MOST: f32 = 0.14;
/// A sphere that looks wider than this, in radians, is drawn on the whole screen.
const WIDEST: f32 = 0.9;
const STYLES: usize = (Rim::Dashes as usize + 1) * 2;

pub struct WormholeSpheres {
    /// For each rim in turn, one for the ball and one for the glow round it.
    shaders: Vec<Shader>,
    corners: VertexBuffer<[f32; 2]>,
    /// For each of the scene's far sides. None is made until one is seen.
    far_sides: Vec<FarSide>,
}

/// As large as the window, so that it is not made anew as a sphere grows. Only a corner is used.
struct FarSide {
    plate: Plate,
    used: UVec2,
}

impl WormholeSpheres {
    pub fn new(context: &Context) -> anyhow::Result<Self> {
        let source = include_str!("shaders/wormhole.glsl");
        let compile =
            |style| Shader::new(context, &format!("STYLE {style}"), source, &[Pass::Plain]);
        Ok(Self {
            shaders: (0..STYLES).map(compile).collect::<anyhow::Result<_>>()?,
            corners: VertexBuffer::new_with_data(context, &SQUARE),
            far_sides: Vec::new(),
        })
    }

    pub fn forget(&mut self) {
        self.far_sides.clear();
    }

    /// Has `draw` draw each far side that shows in a frame.
    pub fn expose(&mut self, context: &Context, frame: &Frame, mut draw: impl FnMut(&Frame)) {
        let (near, window) = (frame.scene, frame.size());
        self.far_sides.retain(|side| side.plate.size() == window);
        // Finer than the screen stands in for multisampling. A large one is where pixels cost.
        let (fineness, most) = if near.quality == Quality::Low { (1.0, 0.7) } else { (2.0, 1.0) };
        for view in near.wormholes.iter().filter_map(|sphere| sphere.view) {
            while self.far_sides.len() <= view.scene {
                self.far_sides
                    .push(FarSide { plate: Plate::new(context, window), used: UVec2::ONE });
            }
            let FarSide { plate, used } = &mut self.far_sides[view.scene];
            let scene = &near.beyond[view.scene];
            let share = view.camera.half_height() / near.camera.half_height() * fineness;
            let size = Vec2::new(scene.aspect, 1.0) * window.y as f32 * share.min(most);
            *used = size.ceil().as_uvec2().clamp(UVec2::ONE, window);
            let viewport = Viewport::new_at_origo(used.x, used.y);
            let clip = scene.camera.clip_beyond(view.near_m, scene.aspect);
            let far = Frame { clip, ..Frame::new(scene, viewport, frame.calls) };
            plate
                .target()
                .clear_partially(
                    viewport.into(),
                    ClearState::color_and_depth(0.0, 0.0, 0.0, 1.0, 1.0),
                )
                .write_partially(viewport.into(), infallible(|| draw(&far)))
                .ok();
        }
    }

    pub fn draw(&self, frame: &Frame) {
        let camera = frame.scene.camera;
        let to_a_corner = (camera.half_height() * frame.viewport.aspect().hypot(1.0)).atan();
        for sphere in &frame.scene.wormholes {
            // The ball hides the smoke and the lights behind it, and its glow does not.
            let is_solid = sphere.rim != Rim::Dashes && sphere.opacity == 1.0;
            let mask = if is_solid { WriteMask::COLOR_AND_DEPTH } else { WriteMask::COLOR };
            let (ball, glow) = (sphere.rim as usize * 2, sphere.rim as usize * 2 + 1);
            let apparent = sphere.apparent_from(camera.position);
            self.draw_part(frame, sphere, (ball, apparent), mask);
            if camera.ahead().angle_between(sphere.centre - camera.position) + to_a_corner
                > apparent
            {
                let halo = (apparent * HALO.0).min(apparent + HALO_MOST) + HALO.1;
                self.draw_part(frame, sphere, (glow, halo), WriteMask::COLOR);
            }
        }
    }

    /// `extent` is in radians from the centre.
    fn draw_part(
        &self,
        frame: &Frame,
        sphere: &WormholeSphere,
        (style, extent): (usize, f32),
        write_mask: WriteMask,
    ) {
        let (camera, drawing) = (frame.scene.camera, self.shaders[style].begin(frame));
        let (centre, apparent) =
            (sphere.centre - camera.position, sphere.apparent_from(camera.position));
        let axis = centre.normalize_or(Vec3::Y);
        let across = axis.cross(Vec3::Y).normalize_or(Vec3::X);
        let up = across.cross(axis);
        let [middle, wide, high] = if extent < WIDEST {
            [axis, across * extent.tan(), up * extent.tan()]
        } else {
            let half = camera.half_height();
            [Vec3::NEG_Z, Vec3::X * half * frame.viewport.aspect(), Vec3::Y * half]
                .map(|it| camera.rotation * it)
        };
        for (name, vector) in [
            ("middle", middle),
            ("wide", wide),
            ("high", high),
            ("centre", centre),
            ("across", across),
            ("up", up),
        ] {
            drawing.set(name, three_d::Vec3::from(vector.to_array()));
        }
        let view = sphere.view.and_then(|view| Some((view, self.far_sides.get(view.scene)?)));
        for (name, number) in [
            ("radius", sphere.radius_m),
            ("apparent", apparent),
            ("tense", sphere.tense),
            ("opacity", sphere.opacity),
            ("clarity", view.map_or(0.0, |(view, _)| view.clarity)),
            ("tint", view.map_or(0.0, |(view, _)| view.tint)),
        ] {
            drawing.set(name, number);
        }
        if let Some((view, FarSide { plate, used })) = view {
            let clip = view.camera.clip_from_offset(frame.scene.beyond[view.scene].aspect);
            drawing.texture("plate", &plate.colour);
            drawing.set("plateFromRay", three_d::Mat4::from(clip.to_cols_array_2d()));
            drawing.set("plateUsed", three_d::Vec2::from(used.as_vec2().to_array()));
        }
        drawing.per_vertex("corner", &self.corners);
        drawing.draw(
            RenderStates { write_mask, blend: OVER, ..Default::default() },
            SQUARE.len() as u32,
            1,
        );
    }
}
