//! What the player's keys, mouse and sticks do in a battle.

use glam::Vec2;

use super::{Notice, SPEEDS, Session};
use crate::app::input::{Action, Input, arrows, movement};
use crate::battle::{Command, Seat};
use crate::files::settings::Settings;
use crate::view::Mount;

const RADIANS_PER_PX: f32 = 0.0022;
const STICK_RADIANS_PER_S: Vec2 = Vec2::new(2.4, 1.5);
/// Wheel events closer together than this are one gesture, which changes the weapon once.
const WHEEL_GESTURE_S: f32 = 0.18;
const OWN_PACE: &str =
    "Time runs at its own pace while you record. Press {hands off} to let go first.";

impl Session {
    pub fn input(&mut self, input: Input, settings: &Settings) {
        let upwards = Vec2::new(1.0, if settings.invert_aim { -1.0 } else { 1.0 });
        match input {
            Input::Press(action) => drop(self.held.insert(action)),
            Input::Release(action) => {
                self.held.remove(&action);
                self.hands.release(action);
            }
            Input::Sticks(sticks) => {
                (self.sticks, self.stick_gain) = (sticks, upwards * settings.stick_sensitivity);
            }
            Input::Motion(_) | Input::Wheel(_) => {}
        }
        let is_looking = matches!(input, Input::Motion(_)) && self.battle.seat() == Seat::God;
        match input {
            Input::Press(Action::Paths) => self.paths = !self.paths,
            Input::Press(Action::Camera) => {
                self.mount =
                    if self.mount == Mount::Cockpit { Mount::Chase } else { Mount::Cockpit };
            }
            Input::Press(Action::Slower | Action::Faster) if self.show.is_some() => {
                self.change_speed(input == Input::Press(Action::Faster))
            }
            _ if self.show.is_some() => {}
            _ if self.is_review() && !is_looking => self.review_input(input),
            _ if self.slider.is_some() => self.slider_input(input),
            _ if self.replay.is_some() && !matches!(input, Input::Motion(_)) => {
                self.replay_input(input)
            }
            _ if !self.is_review()
                && self.is_commanding()
                && self.command(input, settings.into()) => {}
            Input::Press(action) => self.press(action),
            Input::Release(_) | Input::Sticks(_) => {}
            Input::Motion(px) => {
                self.turn(Vec2::new(px.x, -px.y) * upwards * RADIANS_PER_PX * settings.sensitivity);
            }
            Input::Wheel(notches) => {
                if std::mem::take(&mut self.wheel_idle_s) > WHEEL_GESTURE_S && notches != 0.0 {
                    self.cycle_weapon(notches < 0.0);
                }
            }
        }
    }

    /// For a pause or a loss of focus, after which no release would be heard.
    pub fn release_all(&mut self) {
        self.held.clear();
        self.hands.release_all();
        (self.press, self.order_cursor.anchor) = (None, None);
        self.slider.iter_mut().for_each(|slider| slider.latched = true);
    }

    pub(super) fn press(&mut self, action: Action) {
        use Action::*;
        match (action, self.vehicle()) {
            (HoldTime | LatchTime, _) => self.open_slider(action == LatchTime),
            (Return, _) => self.order(Command::Return),
            (Undo, _) => self.order(Command::Undo),
            (Redo, _) => self.order(Command::Redo),
            (HandsOff, _) => self.order(Command::HandsOff),
            (NextVehicle, _) => {
                let next = self
                    .battle
                    .next_vehicle()
                    .filter(|&id| self.battle.seat() != Seat::Vehicle(id));
                next.into_iter().for_each(|id| self.order(Command::Switch(Seat::Vehicle(id))));
            }
            (GodView, _) => {
                let back = self.last_vehicle.filter(|_| self.battle.seat() == Seat::God);
                self.lift_free_camera();
                self.order(Command::Switch(back.map_or(Seat::God, Seat::Vehicle)));
            }
            (Slower | Faster, _) if self.hands.grip().is_some() => {
                self.notices.push(Notice::Advised(OWN_PACE));
            }
            (Slower | Faster, _) => self.change_speed(action == Faster),
            (NextWeapon | PreviousWeapon, _) => self.cycle_weapon(action == NextWeapon),
            (Weapon(slot), Some((id, current)))
                if self.battle.scenario().weapon_of(id, slot).is_some() =>
            {
                self.hands.take_hold(current).weapon = slot;
            }
            (
                Forward | Back | Left | Right | Up | Down | AimLeft | AimRight | AimUp | AimDown
                | Fire | Flares | Detonate | Use,
                Some((_, current)),
            ) => self.hands.press(action, current),
            _ => {}
        }
    }

    fn change_speed(&mut self, faster: bool) {
        self.speed =
            self.speed.saturating_add_signed(if faster { 1 } else { -1 }).min(SPEEDS.len() - 1);
    }

    pub(super) fn turn(&mut self, by: Vec2) {
        match self.vehicle() {
            _ if self.battle.seat() == Seat::God => {
                self.free_camera.look = self.free_camera.look.turned(by)
            }
            Some((_, current))
                if !self.held.contains(&Action::LookAround) && self.replay.is_none() =>
            {
                self.hands.turn(by, current)
            }
            _ => self.glance = (self.glance + by).clamp(Vec2::new(-3.2, -1.4), Vec2::new(3.2, 1.4)),
        }
    }

    fn cycle_weapon(&mut self, onwards: bool) {
        let Some((id, current)) = self.vehicle() else { return };
        let count = self.battle.scenario().weapons_of(id).count().max(1) as u8;
        let grip = self.hands.take_hold(current);
        grip.weapon = (grip.weapon % count + if onwards { 1 } else { count - 1 }) % count;
    }

    /// What held keys and sticks do with each passing moment.
    pub(super) fn follow_held_keys(&mut self, seconds: f32) {
        self.wheel_idle_s += seconds;
        if self.show.is_some() {
            return self.drag_for_show(seconds);
        }
        if self.shown_seat() == Seat::God {
            self.free_camera.fly(
                &self.battle.scenario().terrain,
                movement(&self.held, self.sticks.left),
                seconds,
            );
        }
        if self.is_review() {
            return;
        }
        if self.slider.is_some() {
            return self.scrub(seconds);
        }
        if self.replay.is_some() {
            return self.turn((arrows(&self.held) + self.sticks.right) * seconds);
        }
        if self.battle.seat() == Seat::God {
            self.turn(arrows(&self.held) * seconds);
            if !self.held.contains(&Action::LookAround) {
                return self.wield(seconds);
            }
        }
        let current = self.vehicle().map(|(_, current)| current);
        let aim =
            current.map_or(self.sticks, |current| self.hands.heed(self.sticks, current)).right;
        if aim != Vec2::ZERO {
            // Squared, so that a small push is fine enough to hold a lead mark.
            self.turn(aim * aim.length() * self.stick_gain * STICK_RADIANS_PER_S * seconds);
        }
        self.hands.pass_time(seconds);
        if !self.held.contains(&Action::LookAround) && self.vehicle().is_some() {
            self.glance *= (-seconds * 14.0).exp();
        }
    }
}
