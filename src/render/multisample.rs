//! Multisampling. The window itself is never multisampled, because that must be chosen before the
//! graphics card is known. A pass is drawn into a buffer here, and then resolved into a texture.

use glam::UVec2;
use three_d::context::{self as gl, HasContext};
use three_d::{Context, RenderTarget};

pub struct MultisampleBuffer {
    context: Context,
    /// It owns `framebuffer`, and deletes it when dropped.
    pub target: RenderTarget<'static>,
    framebuffer: gl::Framebuffer,
    renderbuffers: [gl::Renderbuffer; 2],
}

impl MultisampleBuffer {
    /// `format` is OpenGL's name for the format of the colours.
    pub fn new(context: &Context, size: UVec2, format: u32, samples: u32) -> Self {
        let [width, height] = size.as_ivec2().to_array();
        let parts =
            [(gl::COLOR_ATTACHMENT0, format), (gl::DEPTH_ATTACHMENT, gl::DEPTH_COMPONENT32F)];
        // SAFETY: the context is current, and OpenGL 3.3 multisamples both formats.
        unsafe {
            let framebuffer = context.create_framebuffer().expect("a name for a framebuffer");
            context.bind_framebuffer(gl::DRAW_FRAMEBUFFER, Some(framebuffer));
            let renderbuffers = parts.map(|(attachment, format)| {
                let buffer = context.create_renderbuffer().expect("a name for a renderbuffer");
                let kind = gl::RENDERBUFFER;
                context.bind_renderbuffer(kind, Some(buffer));
                context.renderbuffer_storage_multisample(
                    kind,
                    samples as i32,
                    format,
                    width,
                    height,
                );
                context.framebuffer_renderbuffer(
                    gl::DRAW_FRAMEBUFFER,
                    attachment,
                    kind,
                    Some(buffer),
                );
                buffer
            });
            let target = RenderTarget::from_framebuffer(context, size.x, size.y, framebuffer);
            Self { context: context.clone(), target, framebuffer, renderbuffers }
        }
    }

    /// Averages the samples into the render target that is bound, which has the same size and format.
    pub fn resolve(&self) {
        let width = self.target.width() as i32;
        let height = self.target.height() as i32;
        let (mask, filter) = (gl::COLOR_BUFFER_BIT, gl::NEAREST);
        // SAFETY: the context is current, and the framebuffer lives as long as `self`.
        unsafe {
            self.context.bind_framebuffer(gl::READ_FRAMEBUFFER, Some(self.framebuffer));
            self.context.blit_framebuffer(0, 0, width, height, 0, 0, width, height, mask, filter);
        }
    }
}

impl Drop for MultisampleBuffer {
    fn drop(&mut self) {
        for buffer in self.renderbuffers {
            // SAFETY: the context is current, and nothing else has the buffer's name.
            unsafe { self.context.delete_renderbuffer(buffer) };
        }
    }
}
