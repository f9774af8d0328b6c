//! The god view's pointer. The slider's button selects if it is only clicked, and the buttons that
//! fight in a vehicle give orders here.

use glam::Vec2;

use super::{Notice, Session};
use crate::app::input::{Action, Input};
use crate::battle::{Command, Piloting, Seat};
use crate::sim::{Task, UnitId};
use crate::ui::Field;
use crate::view::Lens;

/// In half heights of the screen.
const PER_PX: f32 = 1.0 / 360.0;
const STICK_PER_S: f32 = 1.6;
/// Pushed against an edge, the pointer turns the camera.
const RADIANS_PER_HALF_HEIGHT: f32 = 0.8;
/// A press that lasts longer or moves further is meant for the slider.
const CLICK_S: f32 = 0.3;
const CLICK_PX: f32 = 8.0;
const NOBODY: &str = "Select someone first: click a vehicle, or hold {add} and drag a box.";

/// The slider's button while it may yet be a click.
#[derive(Default)]
pub(super) struct Press {
    seconds: f32,
    moved_px: Vec2,
}

impl Session {
    pub(super) fn is_commanding(&self) -> bool {
        self.battle.seat() == Seat::God
            && self.slider.is_none()
            && self.show.is_none()
            && self.replay.is_none()
            && self.phase().is_none()
    }

    /// Returns whether the input was the pointer's.
    pub(super) fn command(&mut self, input: Input, lens: Lens) -> bool {
        let field = Field {
            scenario: self.battle.scenario(),
            world: self.battle.shown(),
            camera: self.camera(lens),
        };
        let adds = self.held.contains(&Action::Add);
        match input {
            Input::Motion(px) if !self.held.contains(&Action::LookAround) => {
                match &mut self.press {
                    Some(press) => {
                        press.moved_px += px;
                        self.time_the_press(0.0);
                    }
                    None => self.slide_pointer(Vec2::new(px.x, -px.y) * PER_PX),
                }
            }
            Input::Press(Action::HoldTime) if adds => {
                self.order_cursor.anchor = Some(self.order_cursor.pointer)
            }
            Input::Press(Action::HoldTime) => self.press = Some(Press::default()),
            Input::Release(Action::HoldTime) => match self.press.take() {
                Some(_) => self.order_cursor.click(field),
                None => self.order_cursor.close_box(field),
            },
            Input::Press(Action::Fire) => {
                self.order_cursor.task(field).into_iter().for_each(|task| self.give(task))
            }
            Input::Press(Action::HandsOff) => self.give(Task::Hold),
            Input::Press(Action::Flares) => {
                self.order_cursor.style.formation = self.order_cursor.style.formation.next()
            }
            Input::Press(Action::Detonate) => self.order_cursor.style.together ^= true,
            Input::Press(Action::Weapon(slot)) => {
                let Some(group) = self.battle.notebook_mut().groups.get_mut(usize::from(slot))
                else {
                    return true;
                };
                match self.held.contains(&Action::Assign) {
                    true => group.clone_from(&self.order_cursor.selected),
                    false => self.order_cursor.selected.clone_from(group),
                }
            }
            _ => return false,
        }
        true
    }

    /// The squad's autopilots: first those selected from above, and then the nearest to the sights.
    pub fn pupils(&self, lens: Lens) -> Vec<UnitId> {
        let (world, camera, seat) = (self.battle.shown(), self.camera(lens), self.battle.seat());
        let is_pupil =
            |&id: &UnitId| world[id].is_alive() && self.battle.piloting(id) == Piloting::Auto;
        let mut pupils: Vec<_> = self.battle.roster().into_iter().filter(is_pupil).collect();
        pupils.sort_by_cached_key(|&id| {
            let off = camera.project(world[id].position).map_or(f32::MAX, Vec2::length);
            let is_selected = seat == Seat::God && self.order_cursor.selected.contains(&id);
            let apart_m = camera.position.distance(world[id].position);
            (!is_selected, seat == Seat::Vehicle(id), (off.min(1.0) * 20.0) as u32, apart_m as u32)
        });
        pupils
    }

    fn give(&mut self, task: Task) {
        // The present is not there yet.
        if self.battle.backlog() > 0 {
            return;
        }
        let present = self.battle.present_world();
        let Some(order) = self.order_cursor.order(present, task, self.held.contains(&Action::Add))
        else {
            return self.notices.push(Notice::Advised(NOBODY));
        };
        self.notices.push(Notice::MenuMoved);
        self.order(Command::Order(order));
    }

    fn slide_pointer(&mut self, by: Vec2) {
        let stopped = self.order_cursor.slide(by, self.aspect);
        if self.order_cursor.anchor.is_none() {
            self.turn(stopped * RADIANS_PER_HALF_HEIGHT);
        }
    }

    /// What the pointer does with each passing moment.
    pub(super) fn wield(&mut self, seconds: f32) {
        let stick = self.sticks.right;
        self.slide_pointer(stick * stick.length() * STICK_PER_S * seconds);
        self.time_the_press(seconds);
    }

    fn time_the_press(&mut self, seconds: f32) {
        let is_a_drag = |press: &mut Press| {
            press.seconds += seconds;
            press.seconds > CLICK_S || press.moved_px.length() > CLICK_PX
        };
        if let Some(Press { moved_px, .. }) = self.press.take_if(is_a_drag) {
            self.open_slider(false);
            self.slider.iter_mut().for_each(|slider| slider.drag(moved_px));
        }
    }
}
