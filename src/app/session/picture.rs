//! What a session gives the renderer, the HUD and the ears.

use glam::Vec2;

use super::{Mode, Session};
use crate::app::hands::Grip;
use crate::app::input::Action;
use crate::audio::Listener;
use crate::battle::{Piloting, Seat};
use crate::sim::{Event, Named, UnitId};
use crate::ui::{Hud, Keys, Showing};
use crate::view::{self, Camera, Inset, Lens, Look, Moment, Mount, Scene};

/// A ghost sees the world with this share of its colour drained.
const GHOST_DRAIN: f32 = 0.7;

impl Session {
    pub fn moment(&self) -> Moment<'_> {
        let (last_tick, blend) = self.clock.blend();
        Moment::new(&self.battle, last_tick, blend)
    }

    /// The events of the ticks played in the last frame.
    pub fn events(&self) -> &[Event] {
        self.clock.events()
    }

    /// The interface's size in points.
    pub fn set_screen(&mut self, size: Vec2) {
        self.commander.screen = size;
    }

    /// The player's own aim at once, never smoothed; otherwise the vehicle's, between ticks.
    fn grip(&self) -> Grip {
        let Some(unit) = self.shown_seat().vehicle().map(|id| self.battle.shown().body(id)) else {
            return Grip { look: Look::default(), weapon: 0 };
        };
        let own = self.hands.grip().filter(|_| self.scrubber.slider().is_none());
        own.unwrap_or(Grip { look: self.moment().pose(unit).aim, weapon: unit.controls.weapon })
    }

    pub fn camera(&self, lens: Lens) -> Camera {
        match self.rescue_shot(lens) {
            Some((id, progress)) => Camera::round_a_rescue(&self.moment(), id, progress, lens),
            None => {
                self.camera_rig.camera(&self.moment(), self.shown_seat(), self.grip().look, lens)
            }
        }
    }

    /// The camera cuts to a rescue, unless the player has asked for a steady one.
    pub fn rescue_shot(&self, lens: Lens) -> Option<(UnitId, f32)> {
        let may_cut =
            lens.shake && self.scrubber.slider().is_none() && self.battle.seat() != Seat::God;
        self.clock.slow_motion.rescue_shot().filter(|_| may_cut)
    }

    pub fn compose(&self, scene: &mut Scene, lens: Lens) {
        let (moment, seat) = (self.moment(), self.shown_seat().vehicle());
        let cockpit = seat.filter(|_| {
            self.camera_rig.mount == Mount::Cockpit && self.rescue_shot(lens).is_none()
        });
        let is_a_ghost = seat.is_some_and(|id| moment.world[id].ghost.is_some());
        scene.past = self.scrubber.drain().max(f32::from(is_a_ghost) * GHOST_DRAIN);
        let camera = self.camera(lens);
        scene.underground.cuts_roofs =
            seat.is_none() && !moment.ground().is_roofed(camera.position);
        view::compose(scene, &moment, camera, cockpit);
        if self.rescue_shot(lens).is_none() {
            view::draw_outlines(scene, &moment, seat);
        }
        view::draw_foresight(scene, &moment, seat);
        if let Some(id) = seat {
            view::draw_link_in_reach(scene, &moment, id);
        }
        view::look_through(scene, &moment, seat);
    }

    pub fn inset(&self, lens: Lens) -> Option<Inset> {
        let has_room = self.scrubber.slider().is_none() && self.rescue_shot(lens).is_none();
        let seat = self.battle.seat().vehicle().filter(|_| has_room)?;
        Inset::of(&self.moment(), seat, &self.camera(lens), self.commander.aspect())
    }

    pub fn hud<'a>(&'a self, keys: Keys<'a>) -> Hud<'a> {
        let Grip { look, weapon } = self.grip();
        let slider = self.scrubber.slider();
        let showing = match self.mode.showing() {
            Showing::Waiting if !self.is_time_held() => Showing::Play,
            showing => showing,
        };
        Hud {
            moment: self.moment(),
            camera: self.camera(keys.settings.into()),
            seat: self.shown_seat().vehicle(),
            inset: self.inset(keys.settings.into()),
            aim: look.direction(),
            weapon,
            slider,
            past: self.scrubber.drain(),
            paths: self.shows_paths,
            speed: self.clock.speed(),
            prompt: self.prompt(),
            radio: self.radio.line(self.battle.scenario()),
            pointed_at: self.pointed_at(),
            order_cursor: self.is_commanding().then_some(&self.commander.cursor),
            showing,
            live: self.live(),
            thoughts: if let Mode::Rival(rival) = &self.mode {
                Some(&rival.thoughts)
            } else {
                None
            },
            shows_everything: self.controller.holds(Action::ShowAll),
            replies: Default::default(),
            newcomer: self.mode.is_solo_play() && self.coaching.is_newcomer(&self.battle),
            keys,
            resimulated: self.clock.progress(self.battle.backlog()).filter(|_| slider.is_none()),
        }
    }

    fn prompt(&self) -> Option<&str> {
        match &self.mode {
            Mode::Demonstration(script) => script.caption(),
            Mode::TurnReview(_) => self.rivals_line(),
            Mode::Rival(_) => None,
            mode if mode.is_demonstration() => None,
            _ => self.coaching.line(&self.battle, self.scrubber.is_open_after_death()),
        }
    }

    fn pointed_at(&self) -> Option<Named> {
        let prompt = self.coaching.coach.prompt(&self.battle).filter(|_| !self.is_demonstration());
        self.battle.scenario().named(prompt?.point_at.as_ref()?)
    }

    pub fn listener(&self, lens: Lens, paused: bool) -> Listener {
        Listener {
            camera: self.camera(lens),
            seat: self.battle.seat().vehicle(),
            running: !paused && self.battle.backlog() == 0,
            scrub_speed: self.scrubber.speed().filter(|_| !paused),
            film_s: None,
        }
    }

    /// The squad's autopilots: first those selected from above, and then the nearest to the sights.
    pub fn pupils(&self, lens: Lens) -> Vec<UnitId> {
        let world = self.battle.shown();
        let camera = self.camera(lens);
        let seat = self.battle.seat();
        let is_pupil =
            |&id: &UnitId| world[id].is_alive() && self.battle.piloting(id) == Piloting::Auto;
        let mut pupils: Vec<_> = self.battle.roster().into_iter().filter(is_pupil).collect();
        pupils.sort_by_cached_key(|&id| {
            let off = camera.project(world[id].position).map_or(f32::MAX, Vec2::length);
            let is_selected = seat == Seat::God && self.commander.cursor.selected.contains(&id);
            let apart_m = camera.position.distance(world[id].position);
            (!is_selected, seat == Seat::Vehicle(id), (off.min(1.0) * 20.0) as u32, apart_m as u32)
        });
        pupils
    }
}
