//! Runs egui in the window: its input, its painter, the clipboard and the fonts that it lacks.

mod fonts;
mod input;

use std::ops::Deref;

use egui::{OutputCommand, Rect, Ui, ViewportId};
use three_d::context::HasContext;
use three_d::{Context, RenderTarget, Viewport};

use fonts::SystemFonts;
pub use input::GuiInput;

pub struct Gui {
    pub context: egui::Context,
    pub input: GuiInput,
    painter: egui_glow::Painter,
    /// Copy and paste do nothing if the system has no clipboard.
    clipboard: Option<arboard::Clipboard>,
    fonts: SystemFonts,
}

impl Gui {
    pub fn new(gl: &Context) -> anyhow::Result<Self> {
        let context = egui::Context::default();
        // The interface's scale is a setting, which Ctrl and + must not fight.
        context.options_mut(|options| options.zoom_with_keyboard = false);
        crate::ui::install_theme(&context);
        Ok(Self {
            context,
            input: GuiInput::new(cfg!(target_os = "macos")),
            painter: egui_glow::Painter::new(gl.deref().clone(), "", None, true)?,
            clipboard: arboard::Clipboard::new().ok(),
            fonts: SystemFonts::new(fontdb::Database::load_system_fonts),
        })
    }

    pub fn focused(&self) -> Option<egui::Id> {
        self.context.memory(|memory| memory.focused())
    }

    /// Runs one frame of the interface, and paints it over what is on the screen.
    pub fn draw(
        &mut self,
        gl: &Context,
        viewport: Viewport,
        scale: f32,
        show: impl FnMut(&mut Ui),
    ) {
        let size = [viewport.width, viewport.height];
        let mut input = self.input.take(scale, || self.clipboard.as_mut()?.get_text().ok());
        let points = egui::vec2(size[0] as f32, size[1] as f32) / scale;
        input.screen_rect = Some(Rect::from_min_size(egui::Pos2::ZERO, points));
        input.max_texture_side = Some(self.painter.max_texture_side());
        input.viewports.entry(ViewportId::ROOT).or_default().native_pixels_per_point = Some(scale);

        let output = self.context.run_ui(input, show);
        for command in output.platform_output.commands {
            if let (OutputCommand::CopyText(text), Some(clipboard)) = (command, &mut self.clipboard)
            {
                clipboard.set_text(text).ok();
            }
        }
        self.fonts.supply(&self.context, &output.shapes);
        let meshes = self.context.tessellate(output.shapes, scale);
        let paint = || {
            self.painter.paint_and_update_textures(size, scale, &meshes, &output.textures_delta);
            // SAFETY: the context is current. The scene's shaders write sRGB themselves.
            unsafe { gl.disable(three_d::context::FRAMEBUFFER_SRGB) };
            Ok::<_, three_d::CoreError>(())
        };
        RenderTarget::screen(gl, size[0], size[1]).write(paint).ok();
    }
}

impl Drop for Gui {
    fn drop(&mut self) {
        self.painter.destroy();
    }
}
