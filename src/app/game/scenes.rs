//! What is seen and heard behind the interface: the battle, a film, a drill or the editor's map.

use glam::Quat;
use three_d::Viewport;

use super::{Game, editor_view};
use crate::app::film;
use crate::app::screens::{EditorSession, Screens};
use crate::audio::{Listener, Volumes};
use crate::render::View;
use crate::view::{self, Camera, Moment};

/// A battle behind a menu is only scenery, so it is quieter.
const SCENERY_VOLUME: f32 = 0.3;

impl Game {
    /// Also updates the sound. Returns the number of draw calls, as those that it calls do.
    pub(super) fn draw_scene(&mut self, viewport: Viewport) -> u32 {
        self.scene.aspect = viewport.aspect();
        let shows_drill = self.screens.drill().is_some();
        if self.shows_drill != shows_drill {
            self.shows_drill = shows_drill;
            self.forget_terrain();
        }
        if self.screens.is_editing() {
            self.draw_editor(viewport)
        } else if shows_drill {
            self.draw_drill(viewport)
        } else {
            self.draw_film(viewport).unwrap_or_else(|| self.draw_battle(viewport))
        }
    }

    /// Draws the encore, or the film behind the title. Returns `None` if neither is showing.
    fn draw_film(&mut self, viewport: Viewport) -> Option<u32> {
        let mut volumes = self.volumes();
        let Screens { menu, session, .. } = &self.screens;
        let (projector, cameras, is_playing) = match &menu.encore {
            Some(encore) => (
                &encore.projector,
                encore.projector.cameras(viewport.aspect()),
                encore.is_playing(),
            ),
            None => {
                let projector = session.backdrop_film()?;
                volumes.effects *= SCENERY_VOLUME;
                (projector, vec![beside_the_menu(projector.cameras(viewport.aspect())[0])], true)
            }
        };
        let listener = film::listener(projector, cameras[0], is_playing);
        let events = if is_playing { projector.events() } else { &[] };
        self.audio.update(&projector.moment(), &listener, events, volumes);
        let Self { renderer, scene, target, .. } = self;
        Some(film::draw(projector, &cameras, renderer, scene, target, viewport))
    }

    fn draw_battle(&mut self, viewport: Viewport) -> u32 {
        let Screens { session, settings, .. } = &self.screens;
        let moment = session.moment();
        let listener = session.listener(settings.into(), self.screens.is_paused());
        let volumes = self.volumes();
        self.audio.update(&moment, &listener, session.events(), volumes);
        session.compose(&mut self.scene, settings.into());
        let view = View::new(&moment.scenario.terrain, &self.scene, viewport);
        let calls = self.renderer.draw(&view, &mut self.target);
        let inset = session.inset(settings.into()).filter(|_| !self.screens.has_menu());
        calls
            + inset.map_or(0, |it| self.inset_view.draw(&mut self.renderer, &moment, it, viewport))
    }

    fn draw_drill(&mut self, viewport: Viewport) -> u32 {
        let Some((drill, camera)) = self.screens.drill() else { return 0 };
        let moment = Moment::of_drill(drill);
        let listener =
            Listener { camera, seat: None, running: true, scrub_speed: None, film_s: None };
        let mut volumes = self.volumes();
        volumes.effects *= SCENERY_VOLUME;
        self.audio.update(&moment, &listener, &drill.events, volumes);

        self.scene.past = 0.0;
        view::compose(&mut self.scene, &moment, camera, None);
        let view = View::new(&moment.scenario.terrain, &self.scene, viewport);
        self.renderer.draw(&view, &mut self.target)
    }

    fn draw_editor(&mut self, viewport: Viewport) -> u32 {
        let volumes = self.volumes();
        let Screens { editor_session, session, settings, .. } = &mut self.screens;
        let Some(EditorSession { editor, screen, seconds, .. }) = editor_session else { return 0 };
        let camera = screen.orbit.camera(editor.terrain(), (&*settings).into());

        // The paused battle is listened to, so that the sea and the music go on.
        let listener = Listener { camera, ..session.listener(camera.lens, true) };
        self.audio.update(&session.moment(), &listener, &[], volumes);

        editor_view::compose(&mut self.renderer, &mut self.scene, editor, camera, *seconds);
        let view = View::new(editor.terrain(), &self.scene, viewport);
        self.renderer.draw(&view, &mut self.target)
    }

    /// Behind another window the sound fades out, so that the device can be let go without a click.
    fn volumes(&self) -> Volumes {
        if self.pacing.is_behind() {
            Volumes::SILENT
        } else {
            Volumes::from(&self.screens.settings)
        }
    }
}

/// Turns a camera so that its subject stands to the right of the title's menu.
fn beside_the_menu(camera: Camera) -> Camera {
    let turn = Quat::from_rotation_y((camera.half_height() * 0.75).atan());
    Camera { rotation: turn * camera.rotation, ..camera }
}
