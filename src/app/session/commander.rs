//! The god view's pointer. The slider's button selects if it is only clicked, and the buttons that
//! fight in a vehicle give orders here.

use glam::{Vec2, Vec3};

use super::controller::Controller;
use crate::app::input::{Action, Input};
use crate::battle::Battle;
use crate::sim::Task;
use crate::ui::{Field, OrderCursor, listed_at};
use crate::view::Camera;

/// In half heights of the screen.
const PER_PX: f32 = 1.0 / 360.0;
const STICK_PER_S: f32 = 1.6;
/// Pushed against an edge, the pointer turns the camera.
const RADIANS_PER_HALF_HEIGHT: f32 = 0.8;
/// A press that lasts longer or moves further is meant for the slider.
const CLICK_S: f32 = 0.3;
const CLICK_PX: f32 = 8.0;
const DOUBLE_PRESS_S: f32 = 0.5;

pub struct Commander {
    pub cursor: OrderCursor,
    /// The interface's size in points.
    pub screen: Vec2,
    /// The group whose key was last pressed, and how long ago.
    recalled: Option<(u8, f32)>,
    press: Option<Press>,
}

/// The slider's button while it may yet be a click.
#[derive(Default)]
struct Press {
    seconds: f32,
    moved_px: Vec2,
}

/// What the pointer leaves for the session to do.
pub enum Gesture {
    Done,
    Order(Task),
    TurnCamera(Vec2),
    /// By so many notches, towards what is under the pointer.
    Zoom(Vec3, f32),
    GoTo(Vec3),
    /// With how far the hand has dragged already.
    OpenSlider(Vec2),
}

impl Default for Commander {
    fn default() -> Self {
        Self {
            cursor: OrderCursor::default(),
            screen: Vec2::new(1280.0, 720.0),
            recalled: None,
            press: None,
        }
    }
}

impl Commander {
    pub fn aspect(&self) -> f32 {
        self.screen.x / self.screen.y
    }

    /// Forgets a press or a box that is under way.
    pub fn let_go(&mut self) {
        self.press = None;
        self.cursor.anchor = None;
    }

    /// `None` if the input is not the pointer's.
    pub fn input(
        &mut self,
        input: Input,
        controller: &Controller,
        battle: &mut Battle,
        camera: Camera,
    ) -> Option<Gesture> {
        let field = Field { scenario: battle.scenario(), world: battle.shown(), camera };
        let listed = listed_at(battle, &self.cursor, self.screen);
        let cursor = &mut self.cursor;
        match input {
            Input::Motion(px) if !controller.holds(Action::LookAround) => {
                let Some(press) = &mut self.press else {
                    return Some(self.slide(Vec2::new(px.x, -px.y) * PER_PX));
                };
                press.moved_px += px;
                return Some(self.time_the_press(0.0));
            }
            Input::Wheel(notches) => {
                return Some(Gesture::Zoom(camera.ray(cursor.pointer), notches));
            }
            Input::Press(Action::HoldTime) if controller.holds(Action::Add) => match listed {
                Some(id) => cursor.selected = &cursor.selected ^ &[id].into(),
                None => cursor.anchor = Some(cursor.pointer),
            },
            Input::Press(Action::HoldTime) => self.press = Some(Press::default()),
            Input::Release(Action::HoldTime) => match (self.press.take(), listed) {
                (Some(_), Some(id)) => cursor.selected = [id].into(),
                (Some(_), None) => cursor.click(field),
                (None, _) => cursor.close_box(field),
            },
            Input::Press(Action::Fire) => {
                return Some(cursor.task(field).map_or(Gesture::Done, Gesture::Order));
            }
            Input::Press(Action::HandsOff) => return Some(Gesture::Order(Task::Hold)),
            Input::Press(Action::Flares) => cursor.style.formation = cursor.style.formation.next(),
            Input::Press(Action::Detonate) => cursor.style.together = !cursor.style.together,
            Input::Press(Action::Weapon(slot)) => {
                match battle.notebook_mut().groups.get_mut(usize::from(slot)) {
                    Some(group) if controller.holds(Action::Assign) => {
                        group.clone_from(&cursor.selected);
                    }
                    Some(group) => {
                        cursor.selected.clone_from(group);
                        return Some(self.recall(slot, battle));
                    }
                    None => {}
                }
            }
            _ => return None,
        }
        Some(Gesture::Done)
    }

    /// A group's key, pressed twice, takes the camera to the group.
    fn recall(&mut self, slot: u8, battle: &Battle) -> Gesture {
        let last = self.recalled.replace((slot, 0.0));
        let is_second = last.is_some_and(|(other, ago_s)| other == slot && ago_s < DOUBLE_PRESS_S);
        let group = self.cursor.ready(battle.shown());
        if !is_second || group.is_empty() {
            return Gesture::Done;
        }
        let places = group.iter().map(|&id| battle.shown()[id].position);
        Gesture::GoTo(places.sum::<Vec3>() / group.len() as f32)
    }

    pub fn follow_stick(&mut self, stick: Vec2, seconds: f32) -> Gesture {
        self.slide(stick * stick.length() * STICK_PER_S * seconds)
    }

    fn slide(&mut self, by: Vec2) -> Gesture {
        let beyond_the_edge = self.cursor.slide(by, self.aspect());
        match self.cursor.anchor {
            Some(_) => Gesture::Done,
            None => Gesture::TurnCamera(beyond_the_edge * RADIANS_PER_HALF_HEIGHT),
        }
    }

    pub fn time_the_press(&mut self, seconds: f32) -> Gesture {
        self.recalled.iter_mut().for_each(|(_, ago_s)| *ago_s += seconds);
        let Some(press) = &mut self.press else { return Gesture::Done };
        press.seconds += seconds;
        let moved_px = press.moved_px;
        if press.seconds <= CLICK_S && moved_px.length() <= CLICK_PX {
            return Gesture::Done;
        }
        self.press = None;
        Gesture::OpenSlider(moved_px)
    }
}
