//! Joins the screens to the devices: events in, and each frame a picture and sound out.

use glam::DVec2;
use three_d::{FrameInputGenerator, GUI, RenderTarget, Viewport, WindowedContext};
use winit::event::{DeviceEvent, MouseScrollDelta, WindowEvent};
use winit::event_loop::EventLoop;
use winit::window::{Fullscreen, Window};

use super::input::{self, Input, Keyboard};
use super::pointer::Pointer;
use super::screens::{Chore, Screens};
use super::{Launch, window};
use crate::audio::{Audio, Sound};
use crate::files::folders::Folders;
use crate::files::picture::Picture;
use crate::render::{self, Renderer};
use crate::ui;
use crate::view::{self, Camera, Models, Scene};

/// The interface is laid out for a screen of at least this many points, and scaled to fill others.
const LAYOUT: glam::Vec2 = glam::Vec2::new(1200.0, 720.0);
const THUMBNAIL_WIDTH: u32 = 256;
/// macOS can report a size far beyond any screen while a window opens.
const LARGEST_SIDE: u32 = 16_384;
const PX_PER_NOTCH: f32 = 40.0;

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
    scene: Scene,
    screens: Screens,
    focused: bool,
    over: bool,
}

impl Game {
    pub fn open(event_loop: &EventLoop<()>, launch: Launch) -> anyhow::Result<Self> {
        let (window, context) = window::open(event_loop)?;
        let (models, gui) = (Models::load(), GUI::new(&context));
        ui::install_theme(gui.context());
        let quality = launch.quality.unwrap_or_else(|| render::quality_suited_to(&context));
        Ok(Self {
            renderer: Renderer::new(&context, &models, quality)?,
            audio: Audio::open(),
            keyboard: Keyboard::default(),
            pointer: Pointer::default(),
            scene: Scene::new(models),
            screens: Screens::new(launch, Folders::find()?)?,
            frames: FrameInputGenerator::from_winit_window(&window),
            gui,
            context,
            window,
            focused: false,
            over: false,
        })
    }

    pub fn is_over(&self) -> bool {
        self.over
    }

    pub fn window_event(&mut self, event: &WindowEvent) {
        // A key that opens a menu must not also press something in it.
        if self.screens.has_menu() || !matches!(event, WindowEvent::KeyboardInput { .. }) {
            self.frames.handle_winit_window_event(event);
        }
        let input = match *event {
            WindowEvent::KeyboardInput { input, is_synthetic: false, .. } => {
                self.keyboard.read(&input)
            }
            WindowEvent::MouseInput { button, state, .. } => {
                input::button(button, state, self.screens.settings.swap_buttons)
            }
            WindowEvent::MouseWheel { delta: MouseScrollDelta::LineDelta(_, notches), .. } => {
                Some(Input::Wheel(notches))
            }
            WindowEvent::MouseWheel { delta: MouseScrollDelta::PixelDelta(px), .. } => {
                Some(Input::Wheel(px.y as f32 / PX_PER_NOTCH))
            }
            WindowEvent::CursorMoved { position, .. } => self
                .pointer
                .cursor_motion(&self.window, DVec2::new(position.x, position.y))
                .map(Input::Motion),
            _ => return self.window_news(event),
        };
        input.into_iter().for_each(|input| self.screens.input(input));
    }

    fn window_news(&mut self, event: &WindowEvent) {
        match event {
            WindowEvent::ModifiersChanged(modifiers) => self.keyboard.modifiers = *modifiers,
            WindowEvent::Resized(size) => self.context.resize(*size),
            WindowEvent::ScaleFactorChanged { new_inner_size, .. } => {
                self.context.resize(**new_inner_size)
            }
            WindowEvent::Focused(true) => self.focused = true,
            // A new window is told that it has no focus before it gets it.
            WindowEvent::Focused(false) if self.focused => {
                self.focused = false;
                self.keyboard = Keyboard::default();
                self.screens.lose_focus();
            }
            WindowEvent::CloseRequested => self.screens.chores.push(Chore::Quit),
            _ => {}
        }
    }

    pub fn device_event(&mut self, event: &DeviceEvent) {
        if let DeviceEvent::MouseMotion { delta } = *event
            && let Some(px) = self.pointer.raw_motion(delta.into())
        {
            self.screens.input(Input::Motion(px));
        }
    }

    pub fn frame(&mut self) {
        let mut frame = self.frames.generate(&self.context);
        self.screens.update(frame.elapsed_time as f32 / 1000.0);
        self.pointer.hold(&self.window, !self.screens.has_menu());
        let chores = std::mem::take(&mut self.screens.chores);
        self.do_chores(&chores);

        let viewport = frame.viewport;
        if ![viewport.width, viewport.height].iter().all(|side| (1..=LARGEST_SIDE).contains(side)) {
            return;
        }
        self.draw_battle(viewport);
        if self.over || self.screens.wants_thumbnail() {
            let thumbnail = self.thumbnail(viewport);
            self.screens.picture_saves(Some(thumbnail));
        }
        // Asked for from a menu, a screenshot is of the battle alone.
        let mut screenshot =
            chores.contains(&Chore::Screenshot).then(|| self.renderer.capture(viewport, 1));

        let scale =
            (glam::UVec2::new(viewport.width, viewport.height).as_vec2() / LAYOUT).min_element();
        let mut request = None;
        self.gui.update(
            &mut frame.events,
            frame.accumulated_time,
            viewport,
            scale.max(0.25),
            |ui| {
                request = self.screens.show(ui).or(request.take());
            },
        );
        RenderTarget::screen(&self.context, viewport.width, viewport.height)
            .write(|| self.gui.render())
            .ok();
        if let Some(picture) = &mut screenshot {
            if !self.screens.is_paused() {
                *picture = self.renderer.capture(viewport, 1);
            }
            self.screens.keep_screenshot(picture);
        }
        // A frame that cannot be shown is dropped; the next may be.
        self.context.swap_buffers().ok();
        request.into_iter().for_each(|request| self.screens.ask(request));
    }

    fn do_chores(&mut self, chores: &[Chore]) {
        for chore in chores {
            match *chore {
                Chore::NewTerrain => self.renderer.forget_terrain(),
                Chore::FullScreen => {
                    let full =
                        self.window.fullscreen().is_none().then_some(Fullscreen::Borderless(None));
                    self.window.set_fullscreen(full);
                }
                Chore::Sound(clip) => self.audio.play(Sound::plain(clip, 0.5)),
                Chore::Quit => self.over = true,
                Chore::Screenshot => {}
            }
        }
    }

    fn draw_battle(&mut self, viewport: Viewport) {
        let Screens { session, settings, .. } = &self.screens;
        let (moment, mut listener) =
            (session.moment(), session.listener(settings.into(), self.screens.is_paused()));
        let mut volume = settings.volume;
        if self.screens.is_on_title() {
            listener.camera =
                Camera::touring(&moment.scenario.terrain, moment.seconds(), settings.into());
            view::compose(&mut self.scene, &moment, listener.camera, None);
            volume *= 0.7;
        } else {
            session.compose(&mut self.scene, settings.into());
        }
        self.audio.update(&moment, &listener, &session.events, volume);
        self.renderer.draw(viewport, &moment.scenario.terrain, &self.scene, session.past());
    }

    fn thumbnail(&self, viewport: Viewport) -> Picture {
        self.renderer.capture(
            viewport,
            viewport.width.max(viewport.height).div_ceil(THUMBNAIL_WIDTH) as usize,
        )
    }

    pub fn close(&mut self) {
        self.screens.close();
    }
}
