//! The game's own frame in a real window, driven by a script and a fixed clock in place of a
//! player: for the benchmarks and the README's film.

use glam::{Vec2, Vec3};
use three_d::context::HasContext;
use three_d::{Context, GUI, RenderTarget, Viewport, WindowedContext};
use winit::event_loop::EventLoop;
use winit::window::Window;

use super::devices::window;
use super::input::{Action, Input};
use super::session::Session;
use super::stage;
use crate::battle::{Battle, Command};
use crate::editor::Editor;
use crate::files::settings::{Quality, Settings};
use crate::render::Renderer;
use crate::ui::{self, Devices, Keys};
use crate::view::{Models, Orbit, Scene};

// The fields that live on the card come first, so that they are dropped before its context.
pub struct Studio {
    renderer: Renderer,
    gui: GUI,
    context: WindowedContext,
    window: Window,
    _event_loop: EventLoop<()>,
    scene: Scene,
    session: Session,
    settings: Settings,
}

impl Studio {
    pub fn open(battle: Battle) -> anyhow::Result<Self> {
        let event_loop = window::event_loop()?;
        let (window, context) = window::open(&event_loop, false)?;
        let (models, gui) = (Models::load(), GUI::new(&context));
        ui::install_theme(gui.context());
        Ok(Self {
            renderer: Renderer::new(&context, &models)?,
            scene: Scene::new(models),
            session: Session::new(battle),
            settings: Settings::default(),
            _event_loop: event_loop,
            gui,
            context,
            window,
        })
    }

    pub fn begin(&mut self, battle: Battle, quality: Quality) {
        (self.session, self.scene.quality) = (Session::new(battle), quality);
        self.scene.forget_terrain();
        self.renderer.forget_terrain();
    }

    pub fn battle(&self) -> &Battle {
        &self.session.battle
    }

    pub fn order(&mut self, command: Command) {
        self.session.order(command);
    }

    pub fn tap(&mut self, action: Action) {
        for input in [Input::Press(action), Input::Release(action)] {
            self.session.input(input, &self.settings);
        }
    }

    /// Pixels right and down.
    pub fn move_mouse(&mut self, px: Vec2) {
        self.session.input(Input::Motion(px), &self.settings);
    }

    pub fn context(&self) -> &Context {
        &self.context
    }

    pub fn viewport(&self) -> Viewport {
        Viewport::new_at_origo(self.window.inner_size().width, self.window.inner_size().height)
    }

    /// Where the last frame was seen from, and in which direction.
    pub fn eye(&self) -> (Vec3, Vec3) {
        (self.scene.camera.position, self.scene.camera.ahead())
    }

    /// Plays, composes and draws a frame with its HUD. Returns the scene's draw calls.
    pub fn draw(&mut self, seconds: f32) -> u32 {
        let (viewport, Self { session, scene, settings, gui, .. }) = (self.viewport(), &mut *self);
        session.update(seconds, false);
        scene.aspect = viewport.aspect();
        session.compose(scene, (&*settings).into());
        let keys = Keys { settings, devices: &Devices::default() };
        gui.update(&mut [], 0.0, viewport, 1.0, |ui| session.hud(keys).draw(ui));
        let terrain = &self.session.battle.scenario().terrain;
        let calls = self.renderer.draw(viewport, terrain, &self.scene);
        RenderTarget::screen(&self.context, viewport.width, viewport.height)
            .write(|| self.gui.render())
            .ok();
        calls
    }

    /// Draws the editor's terrain from just over its middle, with no interface, to a small corner
    /// of the window, so that pixels cost little.
    pub fn draw_editor(&mut self, editor: &mut Editor) {
        let mut orbit = Orbit::over(editor.terrain());
        orbit.zoom(f32::MAX);
        orbit.zoom(0.03);
        let camera = orbit.camera(editor.terrain(), (&self.settings).into());
        stage::draw(
            &mut self.renderer,
            &mut self.scene,
            Viewport::new_at_origo(64, 36),
            editor,
            camera,
            0.0,
        );
    }

    /// What has been drawn, smaller by a whole factor: its width, and rows of sRGB.
    pub fn capture(&self, shrink: usize) -> (usize, Vec<[u8; 3]>) {
        let picture = self.renderer.capture(self.viewport(), shrink);
        (picture.width, picture.pixels)
    }

    /// Puts it on the screen, and waits until that is done.
    pub fn show(&self) -> anyhow::Result<()> {
        self.context.swap_buffers()?;
        // SAFETY: the context is current, and this only waits for it.
        unsafe { self.context.finish() };
        Ok(())
    }
}
