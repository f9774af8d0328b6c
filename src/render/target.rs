//! Where a view is drawn: the window or a texture.

use glam::UVec2;
use three_d::{ClearState, Context, RenderTarget, Texture2D, Viewport};

use super::framebuffer::{Framebuffer, infallible};
use super::multisample::{Blitter, MultisampleBuffer};
use super::pass::Pass;
use super::shadows::ShadowMap;
use super::wormholes::PortalTarget;
use crate::files::picture::Picture;

/// A destination for one view, with the buffers that the view's effects need. These are made on
/// first use and again when the view's size changes, so keep one target for each view.
pub struct Target {
    context: Context,
    pub(super) surface: Surface,
    pub(super) reflection: Option<Surface>,
    pub(super) shadow_map: Option<ShadowMap>,
    pub(super) portal_views: Vec<PortalTarget>,
}

impl Target {
    /// Several targets can share the window, each with a viewport of its own.
    pub fn window(context: &Context) -> Self {
        Self::with_surface(context, Surface::default())
    }

    pub fn texture(context: &Context, size: UVec2) -> Self {
        Self::with_surface(context, Surface::offscreen(context, size))
    }

    fn with_surface(context: &Context, surface: Surface) -> Self {
        Self {
            context: context.clone(),
            surface,
            reflection: None,
            shadow_map: None,
            portal_views: Vec::new(),
        }
    }

    /// The size of its texture, or `None` for the window.
    pub fn size(&self) -> Option<UVec2> {
        self.surface.size()
    }

    pub fn clear(&self, area: Viewport) {
        let black = ClearState::color(0.0, 0.0, 0.0, 1.0);
        self.surface.destination(&self.context, area).clear_partially(area.into(), black);
    }

    /// Reads back a rectangle of what has been drawn.
    pub fn read(&self, area: Viewport) -> Picture {
        let source = self.surface.destination(&self.context, area);
        let pixels = source.read_color_partially::<[u8; 4]>(area.into());
        Picture {
            width: area.width as usize,
            pixels: pixels.iter().map(|&[red, green, blue, _]| [red, green, blue]).collect(),
        }
    }
}

/// The pixels that one pass writes.
#[derive(Default)]
pub struct Surface {
    /// `None` stands for the window.
    framebuffer: Option<Framebuffer>,
    multisample: Option<MultisampleBuffer>,
}

impl Surface {
    fn offscreen(context: &Context, size: UVec2) -> Self {
        Self { framebuffer: Some(Framebuffer::new(context, size)), multisample: None }
    }

    /// The offscreen surface in `cache`, which is replaced if it has another size.
    pub fn cached<'a>(cache: &'a mut Option<Self>, context: &Context, size: UVec2) -> &'a mut Self {
        cache.take_if(|surface| surface.size() != Some(size));
        cache.get_or_insert_with(|| Self::offscreen(context, size))
    }

    fn size(&self) -> Option<UVec2> {
        self.framebuffer.as_ref().map(Framebuffer::size)
    }

    /// `None` for the window.
    pub fn texture(&self) -> Option<&Texture2D> {
        self.framebuffer.as_ref().map(|framebuffer| &framebuffer.colour)
    }

    /// Clears the pass's scissor rectangle, and sends there whatever `draw` draws.
    pub fn write(
        &mut self,
        context: &Context,
        blitter: &Blitter,
        pass: &Pass,
        draw: impl FnOnce(&Pass),
    ) {
        let [red, green, blue] = pass.clear_colour().to_array();
        let clear = ClearState::color_and_depth(red, green, blue, 1.0, 1.0);
        let scissor = pass.scissor.into();
        self.multisample.take_if(|buffer| !buffer.suits(pass));
        if pass.samples == 1 {
            let destination = self.destination(context, pass.scissor);
            destination.clear_partially(scissor, clear);
            destination.write_partially(scissor, infallible(|| draw(pass))).ok();
            return;
        }
        let buffer = self.multisample.take();
        let buffer = buffer.unwrap_or_else(|| MultisampleBuffer::new(context, pass));
        let resolved = buffer.draw_and_resolve(pass, clear, draw);
        let blit = infallible(|| blitter.blit(resolved, pass.viewport));
        self.destination(context, pass.scissor).write_partially(scissor, blit).ok();
        self.multisample = Some(buffer);
    }

    /// three-d wants a size for the window, and any that covers `area` will do.
    fn destination(&self, context: &Context, area: Viewport) -> RenderTarget<'_> {
        match &self.framebuffer {
            Some(framebuffer) => framebuffer.as_render_target(),
            None => {
                let right = area.width.saturating_add_signed(area.x);
                let top = area.height.saturating_add_signed(area.y);
                RenderTarget::screen(context, right, top)
            }
        }
    }
}
