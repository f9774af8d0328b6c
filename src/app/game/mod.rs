//! Joins the screens to the devices: events in, and each frame a picture and sound out.

mod editor_view;
mod events;
mod exporting;
mod inset;
mod pacing;
mod scenes;
mod scripted;
mod skin;
mod storybook;

use std::sync::Arc;
use std::time::Instant;

use three_d::Viewport;
use winit::event_loop::EventLoop;
use winit::window::Fullscreen;

use inset::InsetView;
use pacing::Pacing;
pub use scripted::ScriptedGame;
use storybook::StorybookView;

use super::auto_quality::AutoQuality;
use super::devices::gamepads::Gamepads;
use super::devices::keyboard::Keyboard;
use super::devices::layout::Layout;
use super::devices::pointer::Pointer;
use super::devices::window::GlWindow;
use super::film::Export;
use super::gui::Gui;
use super::router::Router;
use super::screens::{Screens, WindowRequest};
use super::{Launch, probe};
use crate::audio::{Audio, Sound};
use crate::files::folders::Folders;
use crate::files::own;
use crate::render::{Renderer, Target};
use crate::ui::{Page, Request};
use crate::view::{Models, Scene};

/// The interface is laid out for a screen of at least this many points, and scaled to fill others.
const LAYOUT: glam::Vec2 = glam::Vec2::new(1200.0, 720.0);
const THUMBNAIL_WIDTH: u32 = 256;
/// macOS can report a size far beyond any screen while a window opens.
const LARGEST_SIDE: u32 = 16_384;

// The fields that own OpenGL objects come first, so that they are dropped before the context.
pub struct Game {
    renderer: Renderer,
    target: Target,
    inset_view: InsetView,
    storybook_view: Option<StorybookView>,
    export: Option<Export>,
    gui: Gui,
    display: GlWindow,
    pacing: Pacing,
    auto_quality: AutoQuality,
    audio: Audio,
    keyboard: Keyboard,
    layout: Layout,
    pointer: Pointer,
    gamepads: Gamepads,
    router: Router,
    scene: Scene,
    /// The mission's own models and sounds that are in use.
    skin: Option<Arc<own::Skin>>,
    pub screens: Screens,
    full_screen: bool,
    /// Whether the terrain that the renderer has cached is the drill ground.
    shows_drill: bool,
    is_over: bool,
}

impl Game {
    pub fn open(event_loop: &EventLoop<()>, launch: Launch) -> anyhow::Result<Self> {
        let mut game = Self::silent(GlWindow::open(event_loop, true)?, launch, Folders::find()?)?;
        game.audio.connect();
        Ok(game)
    }

    /// Opens no sound device.
    fn silent(display: GlWindow, launch: Launch, folders: Folders) -> anyhow::Result<Self> {
        let mut warnings = Vec::new();
        let models = Models::new(own::models(&folders.models(), &mut warnings));
        let sounds = own::sounds(&folders.sounds(), &mut warnings);
        let mut screens = Screens::new(launch, folders)?;
        screens.toasts.warn(&warnings);
        let renderer = Renderer::new(&display.context, &models)?;
        let scene = Scene::new(models);
        Ok(Self {
            renderer,
            inset_view: InsetView::new(&scene, &display.context),
            target: Target::window(&display.context),
            storybook_view: None,
            export: None,
            gui: Gui::new(&display.context)?,
            pacing: Pacing::new(Instant::now()),
            auto_quality: AutoQuality::new(display.refresh_s()),
            display,
            audio: Audio::new(sounds),
            keyboard: Keyboard::default(),
            layout: Layout::default(),
            pointer: Pointer::default(),
            gamepads: Gamepads::open(),
            router: Router::default(),
            scene,
            skin: None,
            screens,
            full_screen: false,
            shows_drill: false,
            is_over: false,
        })
    }

    pub fn is_over(&self) -> bool {
        self.is_over
    }

    pub fn wake(&mut self) {
        self.pacing.wake(Instant::now());
    }

    /// Returns `None` while the game is idle.
    pub fn next_frame(&self) -> Option<Instant> {
        self.pacing.next_frame()
    }

    pub fn frame_if_due(&mut self) {
        let now = Instant::now();
        if self.is_over || self.next_frame().is_none_or(|due| now < due) {
            return;
        }
        let seconds = self.pacing.begin_frame(now);
        self.frame(seconds);
        if self.screens.is_busy() {
            self.wake();
        } else if self.next_frame().is_none() {
            self.audio.release_device();
        } else if !self.pacing.is_behind() && self.scene.quality == self.auto_quality.quality() {
            self.auto_quality.count_frame(seconds);
        }
    }

    fn follow_settings(&mut self) {
        let Screens { settings, menu, .. } = &mut self.screens;
        menu.set_automatic_quality(self.auto_quality.quality());
        self.scene.quality = menu.quality(settings);
        if self.full_screen != settings.full_screen {
            self.full_screen = settings.full_screen;
            let mode = self.full_screen.then_some(Fullscreen::Borderless(None));
            self.display.window.set_fullscreen(mode);
        }
    }

    fn frame(&mut self, seconds: f32) {
        self.read_gamepads(seconds);
        let window = &self.display.window;
        self.layout.refresh(window, &mut self.screens.devices.letters);
        self.pointer.hold(window, !self.screens.has_menu());
        probe::frame(self.screens.page());
        let size = window.inner_size();
        if self.play_and_draw(seconds, Viewport::new_at_origo(size.width, size.height)).is_some() {
            // A frame that cannot be shown is dropped, because the next may succeed.
            self.display.swap_buffers().ok();
        }
    }

    /// Returns the scene's draw calls, unless the window has no size to draw in.
    fn play_and_draw(&mut self, seconds: f32, viewport: Viewport) -> Option<u32> {
        self.screens.update(seconds);
        self.follow_skin();
        self.follow_settings();
        let window_requests = std::mem::take(&mut self.screens.window_requests);
        self.serve_window_requests(&window_requests);
        if ![viewport.width, viewport.height].iter().all(|side| (1..=LARGEST_SIDE).contains(side)) {
            self.screens.saves.start_waiting(None);
            return None;
        }
        self.work_on_storybook();
        self.work_on_export();
        let calls = self.draw_scene(viewport);
        self.supply_save_thumbnails(viewport);

        // A screenshot leaves out the pause menu, which is only open because it has the button.
        let wants_screenshot = window_requests.contains(&WindowRequest::Screenshot);
        let is_paused = self.screens.page() == Some(Page::Pause);
        let without_menu = (wants_screenshot && is_paused).then(|| self.target.read(viewport));
        let request = self.draw_interface(viewport);
        if wants_screenshot {
            let screenshot = without_menu.unwrap_or_else(|| self.target.read(viewport));
            self.screens.keep_screenshot(&screenshot);
        }
        if let Some(request) = request {
            self.screens.ask(request);
        }
        Some(calls)
    }

    fn work_on_storybook(&mut self) {
        let Some(book) = self.screens.unfinished_book() else {
            self.storybook_view = None;
            return;
        };
        let view = self.storybook_view.get_or_insert_with(|| StorybookView::new(&self.scene));
        view.work(book, &self.display.context, &mut self.renderer);
    }

    fn draw_interface(&mut self, viewport: Viewport) -> Option<Request> {
        let Viewport { width, height, .. } = viewport;
        let scale = (glam::UVec2::new(width, height).as_vec2() / LAYOUT).min_element();
        let scale = (scale * self.screens.settings.interface_scale).max(0.25);
        let focus_before = self.gui.focused();
        let mut request = None;
        self.gui.draw(&self.display.context, viewport, scale, |ui| {
            request = self.screens.show(ui).or(request.take());
        });
        let is_pressed = request.as_ref().is_some_and(|it| !matches!(it, Request::Editor(_)));
        let has_moved = focus_before.zip(self.gui.focused()).is_some_and(|(old, new)| old != new);
        if is_pressed || has_moved {
            self.audio.play(Sound::plain("tick", 0.25));
        }
        request
    }

    fn supply_save_thumbnails(&mut self, viewport: Viewport) {
        if self.shows_drill || self.screens.menu.encore.is_some() {
            // A drill or a film is not the battle being saved, so the last thumbnail is used.
            self.screens.saves.start_waiting(None);
        } else if self.is_over || self.screens.wants_thumbnail() {
            let factor = viewport.width.max(viewport.height).div_ceil(THUMBNAIL_WIDTH);
            let thumbnail = self.target.read(viewport).shrunk(factor as usize);
            self.screens.saves.start_waiting(Some(thumbnail));
        }
    }

    fn forget_terrain(&mut self) {
        self.scene.forget_terrain();
        self.inset_view.forget_terrain();
        self.renderer.forget_terrain();
        self.storybook_view = None;
    }

    fn serve_window_requests(&mut self, window_requests: &[WindowRequest]) {
        for window_request in window_requests {
            match *window_request {
                WindowRequest::NewTerrain => self.forget_terrain(),
                WindowRequest::Sound(clip) => self.audio.play(Sound::plain(clip, 0.5)),
                WindowRequest::Quit => self.is_over = true,
                WindowRequest::Screenshot => probe::screenshot(),
            }
        }
    }
}
