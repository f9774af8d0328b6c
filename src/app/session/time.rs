//! The slider from opening to travelling.

use glam::Vec2;

use super::{Notice, Session};
use crate::app::input::{Action, Input, arrows};
use crate::battle::Lane;
use crate::battle::{Command, Phase, Seat, TurnRefusal};
use crate::sim::{Cue, DT};
use crate::ui::Slider;

const ARROWS_PX_PER_S: f32 = 300.0;
const STICK_PX_PER_S: f32 = 600.0;

impl Session {
    /// Whether the player has it open.
    pub fn has_slider(&self) -> bool {
        self.slider.is_some() && self.show.is_none()
    }

    pub fn open_slider(&mut self, latched: bool) {
        // The lanes cannot be read from a past that is still being replayed.
        if self.battle.backlog() > 0 {
            return self.awaited_slider = Some(latched);
        }
        if self.phase() == Some(Phase::Running) {
            return self.refused(&TurnRefusal::Running.into());
        }
        (self.press, self.order_cursor.anchor) = (None, None);
        if self.battle.seat() != Seat::God {
            self.lift_free_camera();
        }
        // Two players have the whole battle on the slider, and its thumb starts where they are.
        let now = self.battle.present();
        if let Some(end) = self.battle.turns().map(|turns| turns.end) {
            self.battle.apply(Command::Preview(end)).ok();
            self.battle.settle();
        }
        self.slider = Some(Slider::open(
            self.battle.horizon(),
            Lane::all(&self.battle),
            self.battle.seat(),
            latched,
        ));
        self.slider
            .iter_mut()
            .filter(|slider| slider.tick() != now)
            .for_each(|slider| slider.move_to(now));
        (self.before, self.glance, self.scrub_speed, self.rescued) = (None, Vec2::ZERO, 0.0, false);
    }

    /// Unless the button that asked for it has been let go meanwhile.
    pub(super) fn open_awaited_slider(&mut self) {
        let is_held = self.held.contains(&Action::HoldTime);
        if let Some(latched) = self.awaited_slider.take().filter(|&latched| latched || is_held) {
            self.open_slider(latched);
        }
    }

    /// Changes nothing: a take that was being recorded goes on.
    pub fn cancel_slider(&mut self) {
        self.awaited_slider = None;
        if self.slider.take().is_some() {
            self.battle.apply(Command::ClosePreview).ok();
        }
    }

    pub(super) fn slider_input(&mut self, input: Input) {
        let Some(slider) = &mut self.slider else { return };
        let seat = slider.seat();
        match input {
            Input::Motion(px) => slider.drag(px),
            Input::Wheel(notches) => {
                // What is left of this gesture after a travel must not change the weapon.
                self.wheel_idle_s = 0.0;
                self.wheel_notches += notches;
                slider.zoom(self.wheel_notches as i32);
                self.wheel_notches = self.wheel_notches.fract();
            }
            Input::Press(Action::ZoomIn) => slider.zoom(1),
            Input::Press(Action::ZoomOut) => slider.zoom(-1),
            Input::Press(Action::Slower) => slider.skip(false),
            Input::Press(Action::Faster) => slider.skip(true),
            Input::Press(Action::AimUp) => slider.step_row(-1),
            Input::Press(Action::AimDown | Action::NextVehicle) => slider.step_row(1),
            Input::Press(Action::GodView) => slider.step_row(isize::MAX),
            Input::Press(Action::LatchTime) if !slider.latched => slider.latched = true,
            Input::Press(Action::LatchTime | Action::Confirm) => return self.travel(),
            Input::Press(Action::HoldTime) if slider.latched => {
                // From here it is as if the button had opened it, so that both a click and a drag work.
                slider.latched = false;
            }
            Input::Release(Action::HoldTime) if !slider.latched => {
                return self.travel();
            }
            _ => {}
        }
        if slider.seat() != seat {
            self.notices.push(Notice::MenuMoved);
        }
    }

    /// With the aim's keys or stick. A stick that leans more up or down is choosing a vehicle.
    pub(super) fn scrub(&mut self, seconds: f32) {
        let Vec2 { x, y } = self.sticks.right;
        let pushed = if x.abs() > y.abs() { x * x.abs() } else { 0.0 };
        let right = arrows(&self.held).x * ARROWS_PX_PER_S + pushed * STICK_PX_PER_S;
        if let Some(slider) = self.slider.as_mut().filter(|_| right != 0.0) {
            slider.drag(Vec2::X * right * seconds);
        }
    }

    fn travel(&mut self) {
        let Some(slider) = &mut self.slider else { return };
        let (seat, opening) = (slider.seat(), self.battle.scenario().opening);
        // Whoever chooses a vehicle in the history means to start with it as early as they can.
        let is_early = slider.tick() < opening && seat != Seat::God;
        let tick = if is_early { opening } else { slider.tick() };
        if tick == self.battle.present() && seat == self.battle.seat() {
            return self.cancel_slider();
        }
        let is_too_dear = self.battle.slider_fare(tick) > self.battle.fuel_for_the_slider().max(0);
        if !(is_early || slider.is_alive()) || tick < opening || is_too_dear {
            // It stays open, and says why.
            slider.latched = true;
            return;
        }
        if tick < self.battle.present() && self.is_another_vehicle(seat) {
            self.coach.note(Cue::Travelled);
        }
        // Taken rather than cancelled, so that the previewed world can become the present.
        self.slider = None;
        self.speed = super::NORMAL_SPEED;
        self.order(Command::Travel(tick, seat));
    }

    fn is_another_vehicle(&self, seat: Seat) -> bool {
        seat != self.battle.seat() && seat != Seat::God
    }

    /// Asks for the tick under the thumb.
    pub(super) fn preview(&mut self, seconds: f32) {
        let Some(tick) = self.slider.as_ref().map(Slider::tick) else { return };
        let moved_s = (f64::from(tick.0) - f64::from(self.battle.playhead().thumb().0)) as f32 * DT;
        self.scrub_speed +=
            (moved_s / seconds.max(0.001) - self.scrub_speed) * (seconds * 12.0).min(1.0);
        if tick != self.battle.playhead().thumb() {
            self.battle.apply(Command::Preview(tick)).ok();
        }
    }
}
