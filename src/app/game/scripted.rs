//! The game in a real window, driven by a script and a fixed clock in place of a player: for the
//! benchmarks.

use std::num::NonZero;
use std::path::Path;
use std::time::{Duration, Instant};

use glam::{Vec2, Vec3};
use three_d::context::HasContext;
use three_d::{Context, Viewport};
use winit::event_loop::EventLoop;

use super::{Game, editor_view};
use crate::app::Launch;
use crate::app::devices::window::{self, GlWindow};
use crate::app::film::{Export, ExportJob, Stage};
use crate::app::input::{Action, Input};
use crate::app::session::Session;
use crate::audio::Mixer;
use crate::battle::{Battle, Command};
use crate::editor::Editor;
use crate::files::folders::Folders;
use crate::files::settings::Quality;
use crate::files::video::Format;
use crate::film::Projector;
use crate::live::Live;
use crate::render::View;
use crate::ui::Menu;
use crate::view::Orbit;

const SAMPLE_RATE: NonZero<u32> = NonZero::new(44_100).unwrap();

pub struct ScriptedGame {
    game: Game,
    _event_loop: EventLoop<()>,
    mixer: Mixer,
    /// The part of the window that is drawn in: at first, all of it.
    pub viewport: Viewport,
}

impl ScriptedGame {
    /// Its settings and saves are kept in `home`.
    pub fn open(home: &Path) -> anyhow::Result<Self> {
        let event_loop = window::event_loop()?;
        let window = GlWindow::open(&event_loop, false)?;
        let size = window.window.inner_size();
        let mut game = Game::silent(window, Launch::default(), Folders::under(home))?;
        let viewport = Viewport::new_at_origo(size.width, size.height);
        Ok(Self { mixer: game.audio.mixer(SAMPLE_RATE), game, _event_loop: event_loop, viewport })
    }

    pub fn begin(&mut self, battle: Battle, quality: Quality) {
        self.game.screens.enter(Session::new(battle), Vec::new());
        self.game.screens.menu = Menu::new(Some(quality));
    }

    pub fn begin_live(&mut self, battle: Battle, live: Live, quality: Quality) {
        self.game.screens.enter(Session::hosted_or_joined(battle, live), Vec::new());
        self.game.screens.menu = Menu::new(Some(quality));
    }

    pub fn battle(&self) -> &Battle {
        &self.game.screens.session.battle
    }

    pub fn has_slider(&self) -> bool {
        self.game.screens.session.has_slider()
    }

    pub fn order(&mut self, command: Command) {
        self.game.screens.session.command(command);
    }

    pub fn hold(&mut self, action: Action, is_down: bool) {
        let input = if is_down { Input::Press(action) } else { Input::Release(action) };
        self.game.screens.input(input);
    }

    pub fn tap(&mut self, action: Action) {
        self.hold(action, true);
        self.hold(action, false);
    }

    /// Moves it this many pixels right and down.
    pub fn move_mouse(&mut self, px: Vec2) {
        self.game.screens.input(Input::Motion(px));
    }

    pub fn context(&self) -> &Context {
        &self.game.display.context
    }

    /// Where the last frame was seen from, and in which direction.
    pub fn eye(&self) -> (Vec3, Vec3) {
        (self.game.scene.camera.position, self.game.scene.camera.ahead())
    }

    /// Plays and draws a frame of this length. Returns the scene's draw calls.
    pub fn draw(&mut self, seconds: f32) -> u32 {
        self.game.play_and_draw(seconds, self.viewport).unwrap_or(0)
    }

    /// Mixes this much sound, as a device would. Returns how many voices are then playing.
    pub fn listen(&mut self, seconds: f32) -> usize {
        self.mixer.nth((seconds * SAMPLE_RATE.get() as f32) as usize * 2 - 1);
        self.mixer.voices()
    }

    /// Draws the editor's terrain from just over its middle, with no interface.
    pub fn draw_editor(&mut self, editor: &mut Editor) {
        let Game { renderer, target, scene, screens, .. } = &mut self.game;
        let mut orbit = Orbit::over(editor.terrain());
        // Zooming all the way in first makes the distance the same on a map of any size.
        orbit.zoom(f32::MAX);
        orbit.zoom(0.03);
        let camera = orbit.camera(editor.terrain(), (&screens.settings).into());
        scene.aspect = self.viewport.aspect();
        editor_view::compose(renderer, scene, editor, camera, 0.0);
        renderer.draw(&View::new(editor.terrain(), scene, self.viewport), target);
    }

    /// Times some seconds of the battle's encore: only drawn, and then also mixed, encoded and written.
    pub fn time_export(&mut self, job: &ExportJob) -> anyhow::Result<[Duration; 2]> {
        let mut projector = Projector::new(self.battle())?;
        let Game { display, renderer, scene, audio, .. } = &mut self.game;
        let frames_per_second = Format::of(&job.path)?.frames_per_second() as f32;
        let start = Instant::now();
        let mut stage = Stage::new(job, &display.context, scene);
        for frame in 0..((job.span.end - job.span.start) * frames_per_second) as u32 {
            projector.play_to(job.span.start + frame as f32 / frames_per_second);
            stage.picture(&projector, renderer);
        }
        let drawing = start.elapsed();
        let mut export = Export::begin(job, &mut projector, &display.context, scene, audio)?;
        while export.work(&mut projector, renderer) {}
        export.finish()?;
        Ok([drawing, start.elapsed() - drawing])
    }

    /// Puts the frame on the screen, and waits until that is done.
    pub fn show(&self) -> anyhow::Result<()> {
        self.game.display.swap_buffers()?;
        // SAFETY: the context is current, and this only waits for it.
        unsafe { self.game.display.context.finish() };
        Ok(())
    }
}
