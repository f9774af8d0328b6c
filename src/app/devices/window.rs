//! Opens a window with OpenGL 3.3, or says in one line why it cannot.

use std::error::Error;
use std::num::NonZero;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, LazyLock};

use anyhow::{Context, ensure};
use glutin::config::{Config, ConfigTemplateBuilder};
use glutin::context::{ContextAttributesBuilder, PossiblyCurrentContext};
use glutin::display::GetGlDisplay;
use glutin::prelude::*;
use glutin::surface::{Surface, SurfaceAttributesBuilder, SwapInterval, WindowSurface};
use glutin_winit::{ApiPrefence, DisplayBuilder};
use raw_window_handle::HasRawWindowHandle;
use three_d::context::HasContext;
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event_loop::{EventLoop, EventLoopBuilder};
use winit::window::{Icon, Window, WindowBuilder};

use crate::files::assets;

const SIZE: LogicalSize<f64> = LogicalSize::new(1280.0, 720.0);
const NO_GL: &str = "OpenGL 3.3 is not available; a graphics driver that has it is needed";

/// winit and glow panic where there is no display or driver, and offer no other way to ask.
fn unless_it_panics<T>(attempt: impl FnOnce() -> T) -> Option<T> {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let result = panic::catch_unwind(AssertUnwindSafe(attempt));
    panic::set_hook(usual);
    result.ok()
}

/// Whether the window uses, or will use, X11. X11 is preferred where there is Wayland too, since
/// winit's decorations crash GNOME's Wayland at 200%.
pub fn is_x11() -> bool {
    static HAS_DISPLAY: LazyLock<bool> =
        LazyLock::new(|| std::env::var_os("DISPLAY").is_some_and(|name| !name.is_empty()));
    cfg!(target_os = "linux") && *HAS_DISPLAY
}

pub fn event_loop() -> anyhow::Result<EventLoop<()>> {
    let mut builder = EventLoopBuilder::new();
    #[cfg(target_os = "linux")]
    if is_x11() {
        winit::platform::x11::EventLoopBuilderExtX11::with_x11(&mut builder);
    }
    unless_it_panics(|| builder.build())
        .context("there is no display to open a window on; `overdub headless` plays without one")
}

fn icon() -> Icon {
    let (side, rgba) = assets::icon();
    Icon::from_rgba(rgba, side, side).expect("the built-in icon")
}

/// The usual size, or as much of it as there is room for.
fn fitted(room: LogicalSize<f64>) -> LogicalSize<f64> {
    LogicalSize::new(SIZE.width.min(room.width), SIZE.height.min(room.height))
}

/// On Windows the window is hidden until it has been placed.
fn builder(event_loop: &EventLoop<()>) -> WindowBuilder {
    let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
    let size =
        monitor.map_or(SIZE, |monitor| fitted(monitor.size().to_logical(monitor.scale_factor())));
    let builder = WindowBuilder::new();
    // The desktop entry is found by this name.
    #[cfg(target_os = "linux")]
    let builder =
        winit::platform::x11::WindowBuilderExtX11::with_name(builder, "overdub", "overdub");
    builder
        .with_title("Overdub")
        .with_window_icon(Some(icon()))
        .with_inner_size(size)
        .with_min_inner_size(PhysicalSize::new(640, 400))
        .with_visible(!cfg!(windows))
}

/// A window and the OpenGL context that draws in it. The fields are dropped in this order.
pub struct GlWindow {
    pub context: three_d::Context,
    surface: Surface<WindowSurface>,
    gl: PossiblyCurrentContext,
    pub window: Window,
}

impl GlWindow {
    pub fn open(event_loop: &EventLoop<()>, vsync: bool) -> anyhow::Result<Self> {
        let opened =
            unless_it_panics(|| Self::try_open(event_loop).ok()).flatten().context(NO_GL)?;
        let version = opened.context.version();
        ensure!(!version.is_embedded && (version.major, version.minor) >= (3, 3), NO_GL);
        let interval =
            if vsync { SwapInterval::Wait(NonZero::<u32>::MIN) } else { SwapInterval::DontWait };
        // Some drivers refuse a swap interval, which is harmless as the frame loop limits its rate.
        opened.surface.set_swap_interval(&opened.gl, interval).ok();
        #[cfg(windows)]
        {
            super::work_area::fit(&opened.window);
            opened.window.set_visible(true);
        }
        Ok(opened)
    }

    /// The pixel format is chosen first and the window is made to match, as NVIDIA's X11 driver requires.
    fn try_open(event_loop: &EventLoop<()>) -> Result<Self, Box<dyn Error>> {
        let preference =
            if cfg!(windows) { ApiPrefence::FallbackEgl } else { ApiPrefence::PreferEgl };
        let template = ConfigTemplateBuilder::new().with_depth_size(24).with_stencil_size(0);
        let opaque_first = |configs: Box<dyn Iterator<Item = Config> + '_>| {
            let shows_the_desktop =
                |config: &Config| is_x11() && config.supports_transparency() == Some(true);
            configs.min_by_key(shows_the_desktop).expect("a pixel format")
        };
        let (window, config) = DisplayBuilder::new()
            .with_preference(preference)
            .with_window_builder(Some(builder(event_loop)))
            .build(event_loop, template, opaque_first)?;
        let (window, display) = (window.ok_or("no window")?, config.display());
        let handle = window.raw_window_handle();
        let [width, height] = non_zero(window.inner_size());
        let size = SurfaceAttributesBuilder::<WindowSurface>::new().build(handle, width, height);
        // SAFETY: the window outlives the surface and the context, as it is the last field.
        let (surface, gl) = unsafe {
            let attributes = ContextAttributesBuilder::new().build(Some(handle));
            (
                display.create_window_surface(&config, &size)?,
                display.create_context(&config, &attributes)?,
            )
        };
        let gl = gl.make_current(&surface)?;
        // SAFETY: the context is current, and the addresses are its own.
        let functions = unsafe {
            three_d::context::Context::from_loader_function_cstr(|name| {
                display.get_proc_address(name)
            })
        };
        let context = three_d::Context::from_gl_context(Arc::new(functions))?;
        Ok(Self { context, surface, gl, window })
    }

    pub fn resize(&self, size: PhysicalSize<u32>) {
        let [width, height] = non_zero(size);
        self.surface.resize(&self.gl, width, height);
    }

    pub fn swap_buffers(&self) -> anyhow::Result<()> {
        Ok(self.surface.swap_buffers(&self.gl)?)
    }

    /// The time between two pictures on the window's monitor, if the system says.
    pub fn refresh_s(&self) -> Option<f32> {
        let millihertz = self.window.current_monitor()?.refresh_rate_millihertz()?;
        (millihertz > 0).then(|| 1000.0 / millihertz as f32)
    }
}

fn non_zero(size: PhysicalSize<u32>) -> [NonZero<u32>; 2] {
    [size.width, size.height].map(|side| NonZero::new(side).unwrap_or(NonZero::<u32>::MIN))
}
