//! The buffers of a picture that is brighter than a screen can show, before it is tone-mapped.
//!
//! A texel has ten bits a channel, which span four times white in the steps of an ordinary picture.
//! Half floats would cost a software renderer twice the frame. three-d has no such format, so it is
//! asked for with raw OpenGL.

use glam::UVec2;
use three_d::context::{self as gl, HasContext};
use three_d::{Context, DepthTexture2D, Interpolation, RenderTarget, Texture2D, Wrapping};

use super::framebuffer::{colour_texture, depth_texture, infallible};
use super::multisample::MultisampleBuffer;
use super::pass::Pass;

/// The brightest sRGB value that the picture holds, where white is 1.
pub const HIGH_RANGE: f32 = 4.0;
const FORMAT: u32 = gl::RGB10_A2;
/// The picture's size over that of each level of the bloom.
const BLOOM_DIVISORS: [u32; 4] = [4, 8, 16, 32];

pub struct HighRangeBuffer {
    pub picture: Texture2D,
    /// From the largest to the smallest.
    pub bloom: [Texture2D; BLOOM_DIVISORS.len()],
    pub samples: u32,
    sampling: Sampling,
}

enum Sampling {
    Single(DepthTexture2D),
    Multiple(MultisampleBuffer),
}

impl HighRangeBuffer {
    /// The buffer in `cache`, which is replaced if it has another size or number of samples.
    pub fn cached<'a>(
        cache: &'a mut Option<Self>,
        context: &Context,
        size: UVec2,
        samples: u32,
    ) -> &'a Self {
        cache.take_if(|buffer| buffer.size() != size || buffer.samples != samples);
        cache.get_or_insert_with(|| Self {
            picture: picture_texture(context, size),
            bloom: BLOOM_DIVISORS.map(|by| colour_texture(context, (size / by).max(UVec2::ONE))),
            samples,
            sampling: match samples {
                1 => Sampling::Single(depth_texture(context, size)),
                _ => Sampling::Multiple(MultisampleBuffer::new(context, size, FORMAT, samples)),
            },
        })
    }

    fn size(&self) -> UVec2 {
        UVec2::new(self.picture.width(), self.picture.height())
    }

    /// Clears the whole picture, and sends there whatever `draw` draws.
    pub fn write(&self, pass: &Pass, draw: impl FnOnce()) {
        let picture = self.picture.as_color_target(None);
        match &self.sampling {
            Sampling::Single(depth) => {
                let target = RenderTarget::new(picture, depth.as_depth_target());
                target.clear(pass.clear()).write(infallible(draw)).ok();
            }
            Sampling::Multiple(buffer) => {
                buffer.target.clear(pass.clear()).write(infallible(draw)).ok();
                picture.write(infallible(|| buffer.resolve())).ok();
            }
        }
    }
}

fn picture_texture(context: &Context, size: UVec2) -> Texture2D {
    let filter = Interpolation::Linear;
    let wrap = Wrapping::ClampToEdge;
    let [width, height] = size.as_ivec2().to_array();
    // SAFETY: the context is current, and the texture is only drawn into and sampled, so its
    // stated type of texel is never used.
    unsafe {
        let allocate = |_: &_| context.tex_storage_2d(gl::TEXTURE_2D, 1, FORMAT, width, height);
        Texture2D::new_unchecked::<[u8; 4]>(
            context, size.x, size.y, filter, filter, None, wrap, wrap, allocate,
        )
    }
}
