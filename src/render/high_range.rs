//! The buffers of a picture that is brighter than a screen can show, before it is tone-mapped.
//!
//! Multisampling happens here too. The window itself is never multisampled, because that must be
//! chosen before the graphics card is known.

use glam::UVec2;
use three_d::{Context, DepthTexture2D, RenderTarget, RenderTargetMultisample, Texture2D, f16};

use super::framebuffer::{colour_texture, depth_texture, infallible};
use super::pass::Pass;

type Texel = [f16; 4];

/// The picture's size over that of each level of the bloom.
const BLOOM_DIVISORS: [u32; 4] = [4, 8, 16, 32];

pub struct HighRangeBuffer {
    pub picture: Texture2D,
    /// From the largest to the smallest.
    pub bloom: [Texture2D; BLOOM_DIVISORS.len()],
    sampling: Sampling,
}

enum Sampling {
    Single(DepthTexture2D),
    Multiple(RenderTargetMultisample<Texel, f32>),
}

impl HighRangeBuffer {
    /// The buffer in `cache`, which is replaced if it has another size or number of samples.
    pub fn cached<'a>(
        cache: &'a mut Option<Self>,
        context: &Context,
        size: UVec2,
        samples: u32,
    ) -> &'a Self {
        cache.take_if(|buffer| buffer.size() != size || buffer.samples() != samples);
        cache.get_or_insert_with(|| Self {
            picture: colour_texture::<Texel>(context, size),
            bloom: BLOOM_DIVISORS
                .map(|divisor| colour_texture::<Texel>(context, (size / divisor).max(UVec2::ONE))),
            sampling: match samples {
                1 => Sampling::Single(depth_texture(context, size)),
                _ => Sampling::Multiple(RenderTargetMultisample::new(
                    context, size.x, size.y, samples,
                )),
            },
        })
    }

    pub fn size(&self) -> UVec2 {
        UVec2::new(self.picture.width(), self.picture.height())
    }

    pub fn samples(&self) -> u32 {
        match &self.sampling {
            Sampling::Single(_) => 1,
            Sampling::Multiple(buffer) => buffer.number_of_samples(),
        }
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
                buffer.clear(pass.clear()).write(infallible(draw)).ok();
                buffer.resolve_color_to(&picture);
            }
        }
    }
}
