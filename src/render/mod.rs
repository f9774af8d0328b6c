//! Draws a [`Scene`] with three-d.
//!
//! Meshes go to the card once, and each is drawn in one call however many copies there are. Light
//! is worked out per face, and for the land only once, so that a software renderer keeps up.

mod land;
mod shader;
mod solids;
mod sprites;
mod target;
mod water;

use three_d::context::HasContext;
use three_d::{Context, Cull, DepthTest, RenderStates, VertexBuffer, Viewport, WriteMask};

use crate::files::picture::Picture;
use crate::files::settings::Quality;
use crate::terrain::Terrain;
use crate::view::{Models, Scene};
use shader::{Frame, Shader};

/// Low where the processor does the drawing, medium on a built-in card, and otherwise high.
pub fn quality_suited_to(context: &Context) -> Quality {
    // SAFETY: the context is current, and this only reads a string from it.
    let renderer =
        unsafe { context.get_parameter_string(three_d::context::RENDERER) }.to_lowercase();
    let is_any = |names: &[&str]| names.iter().any(|name| renderer.contains(name));
    if is_any(&["llvmpipe", "softpipe", "swiftshader", "software", "basic render"]) {
        Quality::Low
    } else if is_any(&["intel"]) {
        Quality::Medium
    } else {
        Quality::High
    }
}

fn samples(quality: Quality) -> u32 {
    match quality {
        Quality::Low => 1,
        Quality::Medium => 2,
        Quality::High => 4,
    }
}

pub struct Renderer {
    context: Context,
    target: target::Target,
    sky: Shader,
    sky_box: VertexBuffer<[f32; 3]>,
    land: land::Land,
    water: water::Water,
    solids: solids::Solids,
    sprites: sprites::Sprites,
}

impl Renderer {
    pub fn new(context: &Context, models: &Models, quality: Quality) -> anyhow::Result<Self> {
        Ok(Self {
            context: context.clone(),
            target: target::Target::new(context, samples(quality))?,
            sky: Shader::new(context, include_str!("shaders/sky.glsl"))?,
            sky_box: VertexBuffer::new_with_data(context, &sky_box()),
            land: land::Land::new(context, models)?,
            water: water::Water::new(context)?,
            solids: solids::Solids::new(context, models)?,
            sprites: sprites::Sprites::new(context)?,
        })
    }

    /// Takes effect in the next frame. It costs nothing when the quality is the same.
    pub fn set_quality(&mut self, quality: Quality) {
        self.target.set_samples(samples(quality));
    }

    /// Must be called before drawing a battle on another terrain.
    pub fn forget_terrain(&mut self) {
        self.land.forget();
        self.water.forget();
    }

    /// `past` goes from 0 to 1 as the picture cools and drains.
    pub fn draw(&mut self, viewport: Viewport, terrain: &Terrain, scene: &Scene, past: f32) {
        let frame = Frame { viewport, camera: scene.camera, seconds: scene.seconds, past };
        let Self { context, target, sky, sky_box, land, water, solids, sprites } = self;
        target.draw(context, viewport, frame.haze(), || {
            solids.draw(&frame, &scene.solids);
            land.draw(context, &frame, terrain);
            // After the land, so that it is not shaded where it would be hidden.
            let behind_all = RenderStates {
                write_mask: WriteMask::COLOR,
                depth_test: DepthTest::LessOrEqual,
                cull: Cull::None,
                ..Default::default()
            };
            sky.begin(&frame).use_vertex_attribute("position", sky_box);
            sky.draw_arrays(behind_all, viewport, sky_box.vertex_count());
            water.draw(context, &frame, terrain);
            sprites.draw(&frame, &scene.sprites);
            solids.draw_ghosts(&frame, &scene.ghosts);
        });
    }

    /// What has been drawn so far this frame, made smaller by a whole factor.
    pub fn capture(&self, viewport: Viewport, shrink: usize) -> Picture {
        let screen = three_d::RenderTarget::screen(&self.context, viewport.width, viewport.height);
        let (pixels, stride) = (screen.read_color::<[u8; 4]>(), viewport.width as usize);
        let (width, height) = (stride / shrink, viewport.height as usize / shrink);
        let average = |x: usize, y: usize| {
            let block = || {
                (0..shrink * shrink)
                    .map(|n| &pixels[(y * shrink + n / shrink) * stride + x * shrink + n % shrink])
            };
            [0, 1, 2].map(|channel| {
                (block().map(|pixel| usize::from(pixel[channel])).sum::<usize>()
                    / (shrink * shrink)) as u8
            })
        };
        Picture {
            width,
            pixels: (0..width * height).map(|n| average(n % width, n / width)).collect(),
        }
    }
}

/// The lid and walls of a box round the camera. The walls stop at the horizon; under it lie the sea
/// and, beyond that, the haze to which the picture was cleared.
fn sky_box() -> Vec<[f32; 3]> {
    let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
    let at = |corner: usize, y: f32| [corners[corner % 4][0], y, corners[corner % 4][1]];
    let walls = (0..4).map(|n| [at(n, -0.02), at(n + 1, -0.02), at(n + 1, 1.0), at(n, 1.0)]);
    let quads = walls.chain([[0, 1, 2, 3].map(|n| at(n, 1.0))]);
    quads.flat_map(|[a, b, c, d]| [a, b, c, a, c, d]).collect()
}
