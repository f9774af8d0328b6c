//! Joins the screens to the devices: events in, and each frame a picture and sound out.

use std::time::{Duration, Instant};

use glam::DVec2;
use three_d::{Event, FrameInputGenerator, GUI, RenderTarget, Viewport, WindowedContext};
use winit::event::{DeviceEvent, ElementState, MouseScrollDelta, VirtualKeyCode, WindowEvent};
use winit::event_loop::EventLoop;
use winit::window::{Fullscreen, Window};

use super::devices::gamepads::Gamepads;
use super::devices::keyboard::{self, Keyboard};
use super::devices::pointer::Pointer;
use super::devices::{layout, window};
use super::input::Input;
use super::router::Router;
use super::screens::{Chore, Screens, Workshop};
use super::{Launch, stage};
use crate::audio::{Audio, Listener, Sound, Volumes};
use crate::files::folders::Folders;
use crate::files::own;
use crate::files::picture::Picture;
use crate::render::{self, Renderer};
use crate::ui::{self, Request};
use crate::view::{self, Camera, Models, Moment, Scene};

/// The interface is laid out for a screen of at least this many points, and scaled to fill others.
const LAYOUT: glam::Vec2 = glam::Vec2::new(1200.0, 720.0);
const THUMBNAIL_WIDTH: u32 = 256;
/// macOS can report a size far beyond any screen while a window opens.
const LARGEST_SIDE: u32 = 16_384;
/// A battle behind a menu is only scenery.
const SCENERY_VOLUME: f32 = 0.3;
const PX_PER_NOTCH: f32 = 40.0;
/// The mouse takes over from a gamepad when it moves this far at once.
const NUDGE_PX: f64 = 4.0;
/// How much of each frame goes to a storybook that is being made.
const BOOK_SLICE: Duration = Duration::from_millis(30);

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
    screens: Screens,
    /// `None` until the window first has the focus.
    focused: Option<bool>,
    full_screen: bool,
    /// Whether the terrain on the card is the drill ground.
    shows_drill: bool,
    over: bool,
}

impl Game {
    pub fn open(event_loop: &EventLoop<()>, launch: Launch) -> anyhow::Result<Self> {
        let (window, context) = window::open(event_loop, true)?;
        let (folders, gui, mut warnings) = (Folders::find()?, GUI::new(&context), Vec::new());
        let models = Models::new(own::models(&folders.models(), &mut warnings));
        let sounds = own::sounds(&folders.sounds(), &mut warnings);
        ui::install_theme(gui.context());
        let mut screens = Screens::new(launch, folders, render::quality_suited_to(&context))?;
        screens.warn(&warnings);
        screens.devices.letters = layout::letters(&window);
        Ok(Self {
            renderer: Renderer::new(&context, &models)?,
            audio: Audio::open(sounds),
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

    pub fn is_over(&self) -> bool {
        self.over
    }

    pub fn window_event(&mut self, event: &WindowEvent) {
        if self.route(event) {
            self.frames.handle_winit_window_event(event);
        }
    }

    /// Returns whether the interface should see the event too.
    fn route(&mut self, event: &WindowEvent) -> bool {
        let Self { keyboard, router, screens, .. } = self;
        match *event {
            WindowEvent::KeyboardInput { input, is_synthetic, .. } => {
                if input.state == ElementState::Pressed {
                    // A held Space must not press a button of the menu that has just opened.
                    let repeats = keyboard.is_down(&input)
                        && !matches!(
                            input.virtual_keycode,
                            Some(VirtualKeyCode::Space | VirtualKeyCode::Return)
                        );
                    // A key that is down when the focus returns counts only once pressed again.
                    return match keyboard.press(&input).filter(|_| !is_synthetic) {
                        Some(stroke) => router.press(stroke, screens),
                        None => repeats && screens.has_menu() && !screens.menu.is_listening(),
                    };
                }
                // A made-up release precedes a loss of focus, and must not travel as a real one would.
                let key = keyboard.release(&input).filter(|_| !is_synthetic);
                key.into_iter().for_each(|key| router.release(key, screens));
            }
            WindowEvent::MouseInput { button, state, .. } => match keyboard::mouse_key(button) {
                Some(key) if state == ElementState::Pressed => {
                    return router.press(keyboard.stroke(key), screens);
                }
                Some(key) => router.release(key, screens),
                None => {}
            },
            WindowEvent::MouseWheel { delta, .. } => screens.input(Input::Wheel(match delta {
                MouseScrollDelta::LineDelta(_, notches) => notches,
                MouseScrollDelta::PixelDelta(px) => px.y as f32 / PX_PER_NOTCH,
            })),
            WindowEvent::CursorMoved { position, .. } => {
                let to = DVec2::new(position.x, position.y);
                let motion = self.pointer.cursor_motion(&self.window, to);
                motion.into_iter().for_each(|px| screens.input(Input::Motion(px)));
            }
            _ => self.window_news(event),
        }
        true
    }

    fn window_news(&mut self, event: &WindowEvent) {
        match event {
            WindowEvent::ModifiersChanged(modifiers) => self.keyboard.modifiers = *modifiers,
            WindowEvent::Resized(size) => self.context.resize(*size),
            WindowEvent::ScaleFactorChanged { new_inner_size, .. } => {
                self.context.resize(**new_inner_size)
            }
            WindowEvent::Focused(true) => {
                self.focused = Some(true);
                // The layout may have been changed meanwhile.
                self.screens.devices.letters.extend(layout::letters(&self.window));
            }
            // A new window is told that it has no focus before it gets it.
            WindowEvent::Focused(false) if self.focused.is_some() => {
                self.focused = Some(false);
                self.keyboard = Keyboard::default();
                self.router.lose_focus(&mut self.screens);
            }
            WindowEvent::CloseRequested => self.screens.ask(Request::Quit),
            WindowEvent::DroppedFile(path) => self.screens.drop_file(path),
            _ => {}
        }
    }

    pub fn device_event(&mut self, event: &DeviceEvent) {
        let DeviceEvent::MouseMotion { delta } = *event else { return };
        self.screens.devices.on_pad &= DVec2::from(delta).length() < NUDGE_PX;
        if let Some(px) = self.pointer.raw_motion(delta.into()) {
            self.screens.input(Input::Motion(px));
        }
    }

    /// Adds the key that the pad presses in a menu to the interface's events.
    fn read_gamepads(&mut self, seconds: f32, events: &mut Vec<Event>) {
        // Unlike keys, pads are heard by every window, in front or not.
        for event in self.gamepads.poll().into_iter().filter(|_| self.focused != Some(false)) {
            self.router.pad_event(event, &mut self.screens);
        }
        self.router.pass_time(seconds, &mut self.screens);
        if let Some(kind) = self.router.menu_key() {
            let (modifiers, handled) = (Default::default(), false);
            events.extend([
                // Or the button under the forgotten pointer would look chosen too.
                Event::MouseLeave,
                Event::KeyPress { kind, modifiers, handled },
                Event::KeyRelease { kind, modifiers, handled },
            ]);
        }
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
        let seconds = frame.elapsed_time as f32 / 1000.0;
        self.read_gamepads(seconds, &mut frame.events);
        self.screens.update(seconds);
        self.follow_settings();
        self.pointer.hold(&self.window, !self.screens.has_menu());
        let chores = std::mem::take(&mut self.screens.chores);
        self.do_chores(&chores);

        let viewport = frame.viewport;
        if ![viewport.width, viewport.height].iter().all(|side| (1..=LARGEST_SIDE).contains(side)) {
            return;
        }
        self.make_book();
        self.draw_battle(viewport);
        if self.shows_drill {
            // A save's picture is of its battle, as it was last seen.
            self.screens.picture_saves(None);
        } else if self.over || self.screens.wants_thumbnail() {
            let thumbnail = self.thumbnail(viewport);
            self.screens.picture_saves(Some(thumbnail));
        }
        // Asked for from a menu, a screenshot is of the battle alone.
        let mut screenshot =
            chores.contains(&Chore::Screenshot).then(|| self.renderer.capture(viewport, 1));

        let scale =
            (glam::UVec2::new(viewport.width, viewport.height).as_vec2() / LAYOUT).min_element();
        let (mut request, focus) = (None, self.menu_focus());
        self.gui.update(
            &mut frame.events,
            frame.accumulated_time,
            viewport,
            (scale * self.screens.settings.interface_scale).max(0.25),
            |ui| {
                request = self.screens.show(ui).or(request.take());
            },
        );
        if request.as_ref().is_some_and(|request| !matches!(request, Request::Editor(_)))
            || (focus.is_some() && self.menu_focus().is_some_and(|id| Some(id) != focus))
        {
            self.audio.play(Sound::plain("tick", 0.25));
        }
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

    fn menu_focus(&self) -> Option<egui::Id> {
        self.gui.context().memory(|memory| memory.focused())
    }

    fn do_chores(&mut self, chores: &[Chore]) {
        for chore in chores {
            match *chore {
                Chore::NewTerrain => {
                    self.scene.forget_terrain();
                    self.renderer.forget_terrain();
                }
                Chore::Sound(clip) => self.audio.play(Sound::plain(clip, 0.5)),
                Chore::Quit => self.over = true,
                Chore::Screenshot => {}
            }
        }
    }

    fn make_book(&mut self) {
        let Self { screens, scene, renderer, .. } = self;
        let Some(book) = screens.unfinished_book() else { return renderer.stop_printing() };
        let mut printer = |terrain: &_, scene: &_, print| renderer.print(terrain, scene, print);
        let start = Instant::now();
        while book.work(scene, &mut printer) && start.elapsed() < BOOK_SLICE {}
    }

    fn draw_battle(&mut self, viewport: Viewport) {
        self.scene.aspect = viewport.aspect();
        if self.shows_drill != self.screens.drill().is_some() {
            self.shows_drill ^= true;
            self.do_chores(&[Chore::NewTerrain]);
        }
        if self.screens.is_editing() {
            return self.draw_editor(viewport);
        }
        if self.shows_drill {
            return self.draw_drill(viewport);
        }
        let Screens { session, settings, .. } = &self.screens;
        let (moment, mut listener) =
            (session.moment(), session.listener(settings.into(), self.screens.is_paused()));
        let mut volumes = Volumes::from(settings);
        if self.screens.is_on_title() {
            listener.camera = listener
                .seat
                .map_or(listener.camera, |id| Camera::filming(&moment, id, settings.into()));
            self.scene.past = 0.0;
            view::compose(&mut self.scene, &moment, listener.camera, None);
            volumes.effects *= SCENERY_VOLUME;
        } else {
            session.compose(&mut self.scene, settings.into());
        }
        self.audio.update(&moment, &listener, &session.events, volumes);
        self.renderer.draw(viewport, &moment.scenario.terrain, &self.scene);
    }

    fn draw_drill(&mut self, viewport: Viewport) {
        let Some((drill, camera)) = self.screens.drill() else { return };
        let (moment, mut volumes) =
            (Moment::of_drill(drill), Volumes::from(&self.screens.settings));
        self.scene.past = 0.0;
        view::compose(&mut self.scene, &moment, camera, None);
        volumes.effects *= SCENERY_VOLUME;
        let listener = Listener { camera, seat: None, running: true, scrub_speed: None };
        self.audio.update(&moment, &listener, &drill.events, volumes);
        self.renderer.draw(viewport, &moment.scenario.terrain, &self.scene);
    }

    fn draw_editor(&mut self, viewport: Viewport) {
        let Screens { workshop, session, settings, .. } = &mut self.screens;
        let Some(Workshop { editor, screen, seconds, .. }) = workshop else { return };
        let camera = screen.orbit.camera(editor.terrain(), (&*settings).into());
        stage::draw(&mut self.renderer, &mut self.scene, viewport, editor, camera, *seconds);
        // The sea and the music go on.
        let listener = Listener { camera, ..session.listener(camera.lens, true) };
        self.audio.update(&session.moment(), &listener, &[], (&*settings).into());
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
