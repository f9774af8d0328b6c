//! The slider, from opening to travelling.

use super::scrubber::Destination;
use super::{Notice, Session};
use crate::app::input::{Action, Input};
use crate::battle::{Command, Seat, TurnRefusal};
use crate::sim::{Cue, TICKS_PER_SECOND, Tick};

const BEFORE_DEATH_TICKS: u32 = 3 * TICKS_PER_SECOND;

impl Session {
    /// Whether the player has it open.
    pub fn has_slider(&self) -> bool {
        self.scrubber.slider().is_some()
            && !self.is_demonstration()
            && !self.is_watching_the_other()
    }

    pub fn open_slider(&mut self, latched: bool) {
        if self.battle.backlog() > 0 {
            self.scrubber.open_later(latched);
            return;
        }
        if self.is_take_running() {
            self.report(&TurnRefusal::Running.into());
            return;
        }
        self.commander.let_go();
        if self.battle.seat() != Seat::God {
            self.camera_rig.lift_free_camera(&self.battle);
        }
        self.scrubber.open(&self.battle, latched);
        self.clock.forget_last_tick();
        self.camera_rig.look_ahead();
    }

    /// Opens the slider a little before the player's death.
    pub(super) fn offer_second_try(&mut self, died: Tick) {
        self.open_slider(true);
        let earlier = (died - BEFORE_DEATH_TICKS).max(self.battle.scenario().opening);
        self.scrubber.offer_second_try(earlier);
    }

    /// It stays shut if the button that asked for it has been let go meanwhile.
    pub(super) fn open_awaited_slider(&mut self) {
        if let Some(latched) = self.scrubber.take_awaited()
            && (latched || self.controller.holds(Action::HoldTime))
        {
            self.open_slider(latched);
        }
    }

    /// This changes nothing: a take that was being recorded goes on.
    pub fn cancel_slider(&mut self) {
        if self.scrubber.close() {
            self.battle.apply(Command::ClosePreview).ok();
        }
    }

    pub(super) fn slider_input(&mut self, input: Input) {
        if let Input::Wheel(_) = input {
            // What is left of this gesture after a travel must not change the weapon.
            self.controller.turn_wheel();
        }
        let seat = self.shown_seat();
        if self.scrubber.input(input) {
            self.travel();
        } else if self.shown_seat() != seat {
            self.notices.push(Notice::MenuMoved);
        }
    }

    fn travel(&mut self) {
        match self.scrubber.destination(&self.battle) {
            Destination::Here => self.cancel_slider(),
            Destination::Unreachable => self.latch_slider(),
            Destination::Elsewhere(tick, seat) => {
                let is_another_vehicle = seat != self.battle.seat() && seat != Seat::God;
                if tick < self.battle.present() && is_another_vehicle {
                    self.coaching.coach.note(Cue::Travelled);
                }
                // The preview stays open, so that its world can become the present.
                self.scrubber.close();
                self.clock.reset_speed();
                self.command(Command::Travel(tick, seat));
            }
        }
    }

    pub(super) fn latch_slider(&mut self) {
        if let Some(slider) = self.scrubber.slider_mut() {
            slider.latched = true;
        }
    }
}
