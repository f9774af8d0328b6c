//! Opens a window with OpenGL 3.3, or says in one line why it cannot.

use std::panic::{self, AssertUnwindSafe};
use std::sync::LazyLock;

use anyhow::{Context, ensure};
use three_d::context::HasContext;
use three_d::{SurfaceSettings, WindowedContext};
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event_loop::{EventLoop, EventLoopBuilder};
use winit::window::{Icon, Window, WindowBuilder};

use crate::files::assets;

const SIZE: LogicalSize<f64> = LogicalSize::new(1280.0, 720.0);

/// winit and glow panic where there is no display or driver, and offer no other way to ask.
fn unless_it_panics<T>(attempt: impl FnOnce() -> T) -> Option<T> {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let result = panic::catch_unwind(AssertUnwindSafe(attempt));
    panic::set_hook(usual);
    result.ok()
}

/// Whether the window is, or will be, an X11 one. It is preferred where there is Wayland too,
/// since winit's decorations crash GNOME's Wayland at 200%.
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

/// The usual size, or as much of it as the screen has.
fn fitted(screen: LogicalSize<f64>) -> LogicalSize<f64> {
    LogicalSize::new(SIZE.width.min(screen.width), SIZE.height.min(screen.height))
}

pub fn open(event_loop: &EventLoop<()>, vsync: bool) -> anyhow::Result<(Window, WindowedContext)> {
    const NO_GL: &str = "OpenGL 3.3 is not available; a graphics driver that has it is needed";
    let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
    let size =
        monitor.map_or(SIZE, |monitor| fitted(monitor.size().to_logical(monitor.scale_factor())));
    let builder = WindowBuilder::new();
    // The desktop entry is found by this name.
    #[cfg(target_os = "linux")]
    let builder =
        winit::platform::x11::WindowBuilderExtX11::with_name(builder, "overdub", "overdub");
    let window = builder
        .with_title("Overdub")
        .with_window_icon(Some(icon()))
        .with_inner_size(size)
        .with_min_inner_size(PhysicalSize::new(640, 400))
        .build(event_loop)
        .context("the window could not be opened")?;
    let attempt = |vsync| {
        let settings = SurfaceSettings { vsync, multisamples: 0, ..Default::default() };
        unless_it_panics(|| WindowedContext::from_winit_window(&window, settings).ok()).flatten()
    };
    let context = attempt(vsync).or_else(|| attempt(false)).context(NO_GL)?;
    let version = context.version();
    ensure!(!version.is_embedded && (version.major, version.minor) >= (3, 3), NO_GL);
    Ok((window, context))
}
