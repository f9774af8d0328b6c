//! Where a view is drawn: the window or a texture.

use glam::UVec2;
use three_d::{ClearState, Context, RenderTarget, Texture2D, Viewport};

use super::framebuffer::{Framebuffer, infallible};
use super::high_range::HighRangeBuffer;
use super::pass::Pass;
use super::shadows::ShadowMap;
use super::wormholes::PortalTarget;
use crate::files::picture::Picture;

/// A destination for one view, with the buffers that the view's effects need. These are made on
/// first use and again when the view's size changes, so keep one target for each view.
pub struct Target {
    context: Context,
    pub(super) surface: Surface,
    pub(super) high_range: Option<HighRangeBuffer>,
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
            high_range: None,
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
}

impl Surface {
    fn offscreen(context: &Context, size: UVec2) -> Self {
        Self { framebuffer: Some(Framebuffer::new(context, size)) }
    }

    /// The offscreen surface in `cache`, which is replaced if it has another size.
    pub fn cached<'a>(cache: &'a mut Option<Self>, context: &Context, size: UVec2) -> &'a Self {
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
    pub fn write(&self, context: &Context, pass: &Pass, draw: impl FnOnce()) {
        self.destination(context, pass.scissor).clear_partially(pass.scissor.into(), pass.clear());
        self.overwrite(context, pass, draw);
    }

    /// Like [`Self::write`] for a `draw` that covers every pixel, which makes clearing needless.
    pub fn overwrite(&self, context: &Context, pass: &Pass, draw: impl FnOnce()) {
        let destination = self.destination(context, pass.scissor);
        destination.write_partially(pass.scissor.into(), infallible(draw)).ok();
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
