//! Sends the player's keys, mouse and sticks to whatever has them in this mode.

use glam::Vec2;

use super::commander::Gesture;
use super::controller::mouse_turn;
use super::{Mode, Notice, Session};
use crate::app::input::{Action, Input};
use crate::battle::{Command, Seat};
use crate::files::settings::Settings;
use crate::sim::Task;

const OWN_PACE: &str =
    "Time runs at its own pace while you record. Press {hands off} to let go first.";
const NOBODY: &str = "Select someone first: click a vehicle, or hold {add} and drag a box.";

impl Session {
    pub fn input(&mut self, input: Input, settings: &Settings) {
        use Action::*;
        self.controller.note(input, settings);
        if let Input::Release(action) = input {
            self.hands.release(action);
        }
        let is_in_god_view = self.battle.seat() == Seat::God;
        match (input, &self.mode) {
            (Input::Press(Paths), _) => self.shows_paths = !self.shows_paths,
            (Input::Press(Camera), _) => self.camera_rig.toggle_mount(),
            (Input::Press(Mark), _) => self.mark_for_friends(),
            (Input::Press(Join), mode) if mode.is_solo_play() => self.go_to_next_friend(),
            (Input::Press(action @ (Slower | Faster)), mode) if mode.is_demonstration() => {
                self.clock.change_speed(action == Faster);
            }
            (_, mode) if mode.is_demonstration() => {}

            // Only the view and the speed are the watchers' to change.
            (Input::Press(Confirm), Mode::TurnReview(_)) => self.end_review(),
            (
                Input::Press(action @ (Slower | Faster | NextVehicle | GodView)),
                Mode::TurnReview(_),
            ) => {
                self.press(action);
            }
            (Input::Motion(px), Mode::TurnReview(_)) if is_in_god_view => {
                self.turn(mouse_turn(px, settings));
            }
            (_, Mode::TurnReview(_) | Mode::Rival(_)) => {}

            _ if self.battle.is_remote_turn() => {}

            _ if self.scrubber.slider().is_some() => self.slider_input(input),

            (Input::Press(Confirm), Mode::Watching(_)) => self.stop_replay(self.battle.seat()),
            (Input::Press(action), Mode::Watching(_)) => {
                if matches!(
                    action,
                    Slower | Faster | NextVehicle | GodView | HoldTime | LatchTime | Return
                ) {
                    self.press(action);
                }
            }
            (Input::Wheel(_), Mode::Watching(_)) => {}

            _ => self.play_input(input, settings),
        }
    }

    fn play_input(&mut self, input: Input, settings: &Settings) {
        if self.is_commanding() {
            let camera = self.camera(settings.into());
            let gesture = self.commander.input(input, &self.controller, &mut self.battle, camera);
            if let Some(gesture) = gesture {
                return self.follow_gesture(gesture);
            }
        }
        match input {
            Input::Press(action) => self.press(action),
            Input::Motion(px) => self.turn(mouse_turn(px, settings)),
            Input::Wheel(notches) => {
                if self.controller.turn_wheel() && notches != 0.0 {
                    self.cycle_weapon(notches < 0.0);
                }
            }
            Input::Release(_) | Input::Sticks(_) => {}
        }
    }

    /// For a pause or a loss of focus, after which no release would be heard.
    pub fn release_all(&mut self) {
        self.controller.release_all();
        self.hands.release_all();
        self.commander.let_go();
        self.latch_slider();
    }

    fn press(&mut self, action: Action) {
        use Action::*;
        match (action, self.vehicle()) {
            (LatchTime, _) => match self.ghost_since() {
                Some(died) => self.offer_second_try(died),
                None => self.open_slider(true),
            },
            (HoldTime, _) => self.open_slider(false),
            (Return, _) => self.command(Command::Return),
            (Undo, _) => self.command(Command::Undo),
            (Redo, _) => self.command(Command::Redo),
            (HandsOff, _) => self.command(Command::HandsOff),
            (NextVehicle, _) => {
                let next = self.battle.next_vehicle().map(Seat::Vehicle);
                if let Some(seat) = next.filter(|&seat| seat != self.battle.seat()) {
                    self.command(Command::Switch(seat));
                }
            }
            (GodView, _) => {
                let back = self.camera_rig.last_vehicle.filter(|_| self.battle.seat() == Seat::God);
                self.camera_rig.lift_free_camera(&self.battle);
                self.command(Command::Switch(back.into()));
            }
            (Slower | Faster, _) if self.hands.grip().is_some() => {
                self.notices.push(Notice::Advised(OWN_PACE));
            }
            (Slower | Faster, _) => self.clock.change_speed(action == Faster),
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

    /// Turns the god view's camera, the aim, or only the head.
    fn turn(&mut self, by: Vec2) {
        let aims = !self.controller.holds(Action::LookAround) && !self.is_replay();
        if self.battle.seat() == Seat::God {
            self.camera_rig.free.look = self.camera_rig.free.look.turned(by);
        } else if let Some((_, current)) = self.vehicle().filter(|_| aims) {
            self.hands.turn(by, current);
        } else {
            self.camera_rig.glance(by);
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
        self.controller.pass_time(seconds);
        if self.is_demonstration() {
            return self.drag_for_script(seconds);
        }
        if self.shown_seat() == Seat::God {
            let ground = self.battle.scenario().ground(self.battle.shown());
            self.camera_rig.free.fly(ground, self.controller.movement(), seconds);
        }
        let arrows = self.controller.arrows();
        let sticks = self.controller.sticks;
        let looks_around = self.controller.holds(Action::LookAround);
        match self.mode {
            Mode::TurnReview(_) | Mode::Rival(_) => {}
            _ if self.battle.is_remote_turn() => {}
            _ if self.scrubber.slider().is_some() => self.scrubber.scrub(&self.controller, seconds),
            Mode::Watching(_) => self.turn((arrows + sticks.right) * seconds),
            _ if self.battle.seat() == Seat::God && looks_around => {
                self.turn(arrows * seconds + self.controller.stick_turn(sticks.right, seconds));
            }
            _ if self.battle.seat() == Seat::God => {
                self.turn(arrows * seconds);
                let slide = self.commander.follow_stick(sticks.right, seconds);
                self.follow_gesture(slide);
                let press = self.commander.time_the_press(seconds);
                self.follow_gesture(press);
            }
            _ => self.steer(seconds),
        }
    }

    fn steer(&mut self, seconds: f32) {
        let (vehicle, sticks) = (self.vehicle(), self.controller.sticks);
        let aim =
            vehicle.map_or(sticks, |(_, current)| self.hands.filter_sticks(sticks, current)).right;
        if aim != Vec2::ZERO {
            self.turn(self.controller.stick_turn(aim, seconds));
        }
        self.hands.pass_time(seconds);
        if !self.controller.holds(Action::LookAround) && vehicle.is_some() {
            self.camera_rig.ease_glance_back(seconds);
        }
    }

    /// Whether the player has the god view's pointer.
    pub(super) fn is_commanding(&self) -> bool {
        self.mode.is_solo_play()
            && self.battle.seat() == Seat::God
            && self.scrubber.slider().is_none()
    }

    fn follow_gesture(&mut self, gesture: Gesture) {
        match gesture {
            Gesture::Done => {}
            Gesture::Order(task) => self.give_order(task),
            Gesture::TurnCamera(by) => self.turn(by),
            Gesture::Zoom(towards, notches) => {
                let ground = self.battle.scenario().ground(self.battle.shown());
                self.camera_rig.free.zoom(ground, towards, notches);
            }
            Gesture::GoTo(place) => self.camera_rig.free.go_to(place),
            Gesture::OpenSlider(moved_px) => {
                self.open_slider(false);
                if let Some(slider) = self.scrubber.slider_mut() {
                    slider.drag(moved_px);
                }
            }
        }
    }

    fn give_order(&mut self, task: Task) {
        // During a resimulation there is no present yet to give it in.
        if self.battle.backlog() > 0 {
            return;
        }
        let is_queued = self.controller.holds(Action::Add);
        match self.commander.cursor.order(self.battle.present_world(), task, is_queued) {
            Some(order) => {
                self.notices.push(Notice::MenuMoved);
                self.command(Command::Order(order));
            }
            None => self.notices.push(Notice::Advised(NOBODY)),
        }
    }
}
