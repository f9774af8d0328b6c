//! What a session gives the renderer, the HUD and the ears.

use super::{SPEEDS, Session};
use crate::app::hands::Grip;
use crate::audio::Listener;
use crate::battle::Seat;
use crate::ui::{Hud, Keys};
use crate::view::{self, Camera, Lens, Look, Moment, Mount, Scene};

impl Session {
    pub fn moment(&self) -> Moment<'_> {
        Moment::new(&self.battle, self.before.as_ref(), self.owed_ticks)
    }

    /// The player's own aim at once, never smoothed; otherwise the vehicle's, between ticks.
    fn grip(&self) -> Grip {
        let Some(unit) = self.shown_seat().vehicle().map(|id| &self.battle.shown()[id]) else {
            return Grip { look: Look::default(), weapon: 0 };
        };
        let own = self.hands.grip().filter(|_| self.slider.is_none());
        own.unwrap_or(Grip { look: self.moment().pose(unit).aim, weapon: unit.controls.weapon })
    }

    pub fn camera(&self, lens: Lens) -> Camera {
        match self.shown_seat() {
            Seat::God => self.free_camera.camera(lens),
            Seat::Vehicle(id) => Camera::on(
                &self.moment(),
                id,
                self.mount,
                self.grip().look.turned(self.glance),
                lens,
            ),
        }
    }

    pub fn compose(&self, scene: &mut Scene, lens: Lens) {
        let seat = self.shown_seat().vehicle();
        scene.past = self.past;
        view::compose(
            scene,
            &self.moment(),
            self.camera(lens),
            seat.filter(|_| self.mount == Mount::Cockpit),
        );
        view::draw_outlines(scene, &self.moment(), seat);
        view::look_through(scene, &self.moment(), seat);
    }

    pub fn hud<'a>(&'a self, keys: Keys<'a>) -> Hud<'a> {
        let Grip { look, weapon } = self.grip();
        let backlog = self.battle.backlog();
        Hud {
            moment: self.moment(),
            camera: self.camera(keys.settings.into()),
            seat: self.shown_seat().vehicle(),
            aim: look.direction(),
            weapon,
            slider: self.slider.as_ref(),
            past: self.past,
            paths: self.paths,
            speed: SPEEDS[self.speed],
            prompt: self.prompt(),
            pointed_at: self.pointed_at(),
            order_cursor: self.is_commanding().then_some(&self.order_cursor),
            is_show: self.show.is_some(),
            is_replay: self.replay.is_some(),
            is_review: self.is_review(),
            is_waiting: self.waits_after_loading(),
            newcomer: self.is_newcomer(),
            keys,
            resimulated: (backlog > 0 && self.slider.is_none())
                .then(|| 1.0 - backlog as f32 / self.longest_backlog.max(backlog) as f32),
        }
    }

    pub fn listener(&self, lens: Lens, paused: bool) -> Listener {
        Listener {
            camera: self.camera(lens),
            seat: self.battle.seat().vehicle(),
            running: !paused && self.battle.backlog() == 0,
            scrub_speed: self.slider.as_ref().filter(|_| !paused).map(|_| self.scrub_speed),
        }
    }
}
