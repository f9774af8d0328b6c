//! Joins the screens to the devices: events in, and each frame a picture and sound out.

mod events;
mod scenes;
mod studio;

use three_d::{FrameInput, FrameInputGenerator, GUI, RenderTarget, Viewport, WindowedContext};
use winit::event_loop::EventLoop;
use winit::window::{Fullscreen, Window};

pub use studio::Studio;

use super::devices::gamepads::Gamepads;
use super::devices::keyboard::Keyboard;
use super::devices::pointer::Pointer;
use super::devices::{layout, window};
use super::router::Router;
use super::screens::{Chore, Screens};
use super::{Launch, probe};
use crate::audio::{Audio, Sound};
use crate::files::folders::Folders;
use crate::files::own;
use crate::files::picture::Picture;
use crate::render::{self, Renderer};
use crate::ui::{self, Request};
use crate::view::{Models, Scene};

/// The interface is laid out for a screen of at least this many points, and scaled to fill others.
const LAYOUT: glam::Vec2 = glam::Vec2::new(1200.0, 720.0);
const THUMBNAIL_WIDTH: u32 = 256;
/// macOS can report a size far beyond any screen while a window opens.
const LARGEST_SIDE: u32 = 16_384;

// The fields that live on the card come first, so that they are dropped before its context.
pub struct Game {
    renderer: Renderer,
    gui: GUI,
    context: WindowedContext,
    window: Window,
    frames: FrameInputGenerator,
    audio: Audio,
    keyboard: Keyboard,
    pointer: Pointer,
    gamepads: Gamepads,
    router: Router,
    scene: Scene,
    pub screens: Screens,
    /// `None` until the window first has the focus.
    focused: Option<bool>,
    full_screen: bool,
    /// Whether the terrain on the card is the drill ground.
    shows_drill: bool,
    over: bool,
}

fn seconds_of(frame: &FrameInput) -> f32 {
    frame.elapsed_time as f32 / 1000.0
}

impl Game {
    pub fn open(event_loop: &EventLoop<()>, launch: Launch) -> anyhow::Result<Self> {
        let mut game = Self::silent(window::open(event_loop, true)?, launch, Folders::find()?)?;
        game.audio.connect();
        Ok(game)
    }

    fn silent(
        (window, context): (Window, WindowedContext),
        launch: Launch,
        folders: Folders,
    ) -> anyhow::Result<Self> {
        let (gui, mut warnings) = (GUI::new(&context), Vec::new());
        let models = Models::new(own::models(&folders.models(), &mut warnings));
        let sounds = own::sounds(&folders.sounds(), &mut warnings);
        ui::install_theme(gui.context());
        let mut screens = Screens::new(launch, folders, render::quality_suited_to(&context))?;
        screens.warn(&warnings);
        screens.devices.letters = layout::letters(&window);
        Ok(Self {
            renderer: Renderer::new(&context, &models)?,
            audio: Audio::new(sounds),
            keyboard: Keyboard::default(),
            pointer: Pointer::default(),
            gamepads: Gamepads::open(),
            router: Router::default(),
            scene: Scene::new(models),
            screens,
            frames: FrameInputGenerator::from_winit_window(&window),
            gui,
            context,
            window,
            focused: None,
            full_screen: false,
            shows_drill: false,
            over: false,
        })
    }

    pub fn is_behind(&self) -> bool {
        self.focused == Some(false)
    }

    pub fn is_over(&self) -> bool {
        self.over
    }

    fn follow_settings(&mut self) {
        let Screens { settings, menu, .. } = &self.screens;
        self.scene.quality = menu.quality(settings);
        if std::mem::replace(&mut self.full_screen, settings.full_screen) != settings.full_screen {
            self.window.set_fullscreen(self.full_screen.then_some(Fullscreen::Borderless(None)));
        }
    }

    pub fn frame(&mut self) {
        let mut frame = self.frames.generate(&self.context);
        self.read_gamepads(seconds_of(&frame), &mut frame.events);
        self.pointer.hold(&self.window, !self.screens.has_menu());
        probe::frame(self.screens.page());
        if self.play_and_draw(frame).is_some() {
            // A frame that cannot be shown is dropped; the next may be.
            self.context.swap_buffers().ok();
        }
    }

    /// Returns the scene's draw calls, unless the window has no size to draw in.
    fn play_and_draw(&mut self, mut frame: FrameInput) -> Option<u32> {
        self.screens.update(seconds_of(&frame));
        self.follow_settings();
        let chores = std::mem::take(&mut self.screens.chores);
        self.do_chores(&chores);
        let viewport = frame.viewport;
        if ![viewport.width, viewport.height].iter().all(|side| (1..=LARGEST_SIDE).contains(side)) {
            return None;
        }
        self.make_book();
        let calls = self.draw_scene(viewport);
        self.picture_saves(viewport);

        // Asked for from a menu, a screenshot is of the battle alone.
        let wanted = chores.contains(&Chore::Screenshot);
        let bare = (wanted && self.screens.is_paused()).then(|| self.renderer.capture(viewport, 1));
        let request = self.draw_interface(&mut frame);
        if wanted {
            self.screens
                .keep_screenshot(&bare.unwrap_or_else(|| self.renderer.capture(viewport, 1)));
        }
        request.into_iter().for_each(|request| self.screens.ask(request));
        Some(calls)
    }

    fn draw_interface(&mut self, frame: &mut FrameInput) -> Option<Request> {
        let Viewport { width, height, .. } = frame.viewport;
        let scale = (glam::UVec2::new(width, height).as_vec2() / LAYOUT).min_element();
        let scale = (scale * self.screens.settings.interface_scale).max(0.25);
        let (mut request, focus) = (None, self.menu_focus());
        self.gui.update(&mut frame.events, frame.accumulated_time, frame.viewport, scale, |ui| {
            request = self.screens.show(ui).or(request.take());
        });
        if request.as_ref().is_some_and(|request| !matches!(request, Request::Editor(_)))
            || (focus.is_some() && self.menu_focus().is_some_and(|id| Some(id) != focus))
        {
            self.audio.play(Sound::plain("tick", 0.25));
        }
        RenderTarget::screen(&self.context, width, height).write(|| self.gui.render()).ok();
        request
    }

    fn picture_saves(&mut self, viewport: Viewport) {
        if self.shows_drill {
            // A save's picture is of its battle, as it was last seen.
            self.screens.picture_saves(None);
        } else if self.over || self.screens.wants_thumbnail() {
            let thumbnail = self.thumbnail(viewport);
            self.screens.picture_saves(Some(thumbnail));
        }
    }

    fn forget_terrain(&mut self) {
        self.scene.forget_terrain();
        self.renderer.forget_terrain();
    }

    fn menu_focus(&self) -> Option<egui::Id> {
        self.gui.context().memory(|memory| memory.focused())
    }

    fn do_chores(&mut self, chores: &[Chore]) {
        for chore in chores {
            match *chore {
                Chore::NewTerrain => self.forget_terrain(),
                Chore::Sound(clip) => self.audio.play(Sound::plain(clip, 0.5)),
                Chore::Quit => self.over = true,
                Chore::Screenshot => probe::screenshot(),
            }
        }
    }

    fn thumbnail(&self, viewport: Viewport) -> Picture {
        self.renderer.capture(
            viewport,
            viewport.width.max(viewport.height).div_ceil(THUMBNAIL_WIDTH) as usize,
        )
    }
}
