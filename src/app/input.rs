//! From keys and buttons to what they mean. Letters and digits go by their physical place.

use std::collections::{BTreeSet, HashMap};

use glam::Vec2;
use winit::event::{
    ElementState, KeyboardInput, ModifiersState, MouseButton, VirtualKeyCode as Key,
};

pub use crate::files::bindings::Action;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Input {
    Press(Action),
    Release(Action),
    /// Pixels right and down.
    Motion(Vec2),
    /// Notches away from the player.
    Wheel(f32),
}

/// The actions that are held down.
pub type Held = BTreeSet<Action>;

/// 1, -1 or 0, by which of two actions is held.
pub fn axis(held: &Held, more: Action, less: Action) -> f32 {
    f32::from(held.contains(&more)) - f32::from(held.contains(&less))
}

/// (right, up, forward).
pub fn movement(held: &Held) -> glam::Vec3 {
    use Action::*;
    glam::Vec3::new(axis(held, Right, Left), axis(held, Up, Down), axis(held, Forward, Back))
}

/// (right, up).
pub fn arrows(held: &Held) -> Vec2 {
    Vec2::new(
        axis(held, Action::AimRight, Action::AimLeft),
        axis(held, Action::AimUp, Action::AimDown),
    )
}

/// Scancodes on Windows and Linux, and on macOS, with the key's name on a US keyboard.
const BY_PLACE: [(u32, u32, Action); 24] = [
    (17, 13, Action::Forward),   // W
    (31, 1, Action::Back),       // S
    (30, 0, Action::Left),       // A
    (32, 2, Action::Right),      // D
    (18, 14, Action::Up),        // E
    (16, 12, Action::Down),      // Q
    (2, 18, Action::Weapon(0)),  // 1
    (3, 19, Action::Weapon(1)),  // 2
    (4, 20, Action::Weapon(2)),  // 3
    (5, 21, Action::Weapon(3)),  // 4
    (6, 23, Action::Weapon(4)),  // 5
    (7, 22, Action::Weapon(5)),  // 6
    (19, 15, Action::Flares),    // R
    (45, 7, Action::Detonate),   // X
    (20, 17, Action::LatchTime), // T
    (35, 4, Action::HandsOff),   // H
    (34, 5, Action::GodView),    // G
    (50, 46, Action::Paths),     // M
    (46, 8, Action::Camera),     // C
    (47, 9, Action::LookAround), // V
    (26, 33, Action::Slower),    // [
    (27, 30, Action::Faster),    // ]
    (13, 24, Action::ZoomIn),    // =
    (12, 27, Action::ZoomOut),   // -
];

/// These keys are the same on every layout.
fn by_name(key: Key) -> Option<Action> {
    Some(match key {
        Key::Left => Action::AimLeft,
        Key::Right => Action::AimRight,
        Key::Up => Action::AimUp,
        Key::Down => Action::AimDown,
        Key::Space => Action::Fire,
        Key::Return | Key::NumpadEnter => Action::Confirm,
        Key::NumpadAdd => Action::ZoomIn,
        Key::NumpadSubtract => Action::ZoomOut,
        Key::Back => Action::Return,
        Key::Tab => Action::NextVehicle,
        Key::Escape => Action::Menu,
        Key::F1 => Action::Help,
        Key::F5 => Action::QuickSave,
        Key::F9 => Action::QuickLoad,
        Key::F11 => Action::FullScreen,
        Key::F12 => Action::Screenshot,
        _ => return None,
    })
}

#[derive(Default)]
pub struct Keyboard {
    pub modifiers: ModifiersState,
    /// What each key that is down meant when it was pressed.
    down: HashMap<u32, Action>,
}

impl Keyboard {
    /// A key that repeats is pressed only once.
    pub fn read(&mut self, key: &KeyboardInput) -> Option<Input> {
        if key.state == ElementState::Released {
            return self.down.remove(&key.scancode).map(Input::Release);
        }
        let action = self.meaning(key)?;
        self.down.insert(key.scancode, action).is_none().then_some(Input::Press(action))
    }

    fn meaning(&self, key: &KeyboardInput) -> Option<Action> {
        // Undo goes by its letter, as it does in every other program.
        if (self.modifiers.ctrl() || self.modifiers.logo()) && key.virtual_keycode == Some(Key::Z) {
            return Some(if self.modifiers.shift() { Action::Redo } else { Action::Undo });
        }
        let here = |&&(pc, mac, _): &&(u32, u32, Action)| {
            key.scancode == if cfg!(target_os = "macos") { mac } else { pc }
        };
        let action = BY_PLACE.iter().find(here).map(|&(.., action)| action);
        // Alt-Tab belongs to the desktop.
        action.or_else(|| by_name(key.virtual_keycode?)).filter(|_| !self.modifiers.alt())
    }
}

pub fn button(button: MouseButton, state: ElementState, swapped: bool) -> Option<Input> {
    let action = match (button, swapped) {
        (MouseButton::Left, false) | (MouseButton::Right, true) => Action::HoldTime,
        (MouseButton::Right, false) | (MouseButton::Left, true) => Action::Fire,
        _ => return None,
    };
    Some(if state == ElementState::Pressed { Input::Press(action) } else { Input::Release(action) })
}
