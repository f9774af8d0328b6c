//! What is seen and heard behind the interface: the battle, a drill or the editor's map.

use std::time::{Duration, Instant};

use three_d::Viewport;

use super::Game;
use crate::app::screens::{EditorSession, Screens};
use crate::app::stage;
use crate::audio::{Listener, Volumes};
use crate::view::{self, Camera, Moment};

/// A battle behind a menu is only scenery.
const SCENERY_VOLUME: f32 = 0.3;
/// How much of each frame goes to a storybook that is being made.
const BOOK_SLICE: Duration = Duration::from_millis(30);

impl Game {
    pub(super) fn make_book(&mut self) {
        let Self { screens, scene, renderer, .. } = self;
        let Some(book) = screens.unfinished_book() else { return renderer.stop_printing() };
        let mut printer = |terrain: &_, scene: &_, print| renderer.print(terrain, scene, print);
        let start = Instant::now();
        while book.work(scene, &mut printer) && start.elapsed() < BOOK_SLICE {}
    }

    /// Returns the number of draw calls, as do the two below.
    pub(super) fn draw_scene(&mut self, viewport: Viewport) -> u32 {
        self.scene.aspect = viewport.aspect();
        if self.shows_drill != self.screens.drill().is_some() {
            self.shows_drill ^= true;
            self.forget_terrain();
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
        let mut volumes = self.volumes();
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
        self.renderer.draw(viewport, &moment.scenario.terrain, &self.scene)
    }

    /// Behind another window the sound fades out, so that the device can be let go without a click.
    fn volumes(&self) -> Volumes {
        if self.pacing.is_behind() {
            Volumes::SILENT
        } else {
            Volumes::from(&self.screens.settings)
        }
    }

    fn draw_drill(&mut self, viewport: Viewport) -> u32 {
        let Some((drill, camera)) = self.screens.drill() else { return 0 };
        let (moment, mut volumes) = (Moment::of_drill(drill), self.volumes());
        self.scene.past = 0.0;
        view::compose(&mut self.scene, &moment, camera, None);
        volumes.effects *= SCENERY_VOLUME;
        let listener = Listener { camera, seat: None, running: true, scrub_speed: None };
        self.audio.update(&moment, &listener, &drill.events, volumes);
        self.renderer.draw(viewport, &moment.scenario.terrain, &self.scene)
    }

    fn draw_editor(&mut self, viewport: Viewport) -> u32 {
        let volumes = self.volumes();
        let Screens { editor_session, session, settings, .. } = &mut self.screens;
        let Some(EditorSession { editor, screen, seconds, .. }) = editor_session else { return 0 };
        let camera = screen.orbit.camera(editor.terrain(), (&*settings).into());

        // The sea and the music go on.
        let listener = Listener { camera, ..session.listener(camera.lens, true) };
        self.audio.update(&session.moment(), &listener, &[], volumes);
        stage::draw(&mut self.renderer, &mut self.scene, viewport, editor, camera, *seconds)
    }
}
