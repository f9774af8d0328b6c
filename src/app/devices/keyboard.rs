//! From winit's keys and mouse buttons to the game's own.

use std::collections::HashMap;

use winit::event::{KeyboardInput, ModifiersState, MouseButton, VirtualKeyCode as Code};

use crate::app::router::Stroke;
use crate::files::bindings::Key;

/// The scancodes of [`Key::places`] on Windows and Linux.
#[rustfmt::skip]
const PC: [u32; 48] = [
    2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13,
    16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27,
    30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41,
    43, 44, 45, 46, 47, 48, 49, 50, 51, 52, 53, 86,
];
#[rustfmt::skip]
const MAC: [u32; 48] = [
    18, 19, 20, 21, 23, 22, 26, 28, 25, 29, 27, 24,
    12, 13, 14, 15, 17, 16, 32, 34, 31, 35, 33, 30,
    0, 1, 2, 3, 5, 4, 38, 40, 37, 41, 39, 50,
    42, 6, 7, 8, 9, 11, 45, 46, 43, 47, 44, 10,
];

/// These keys are the same on every layout. Alt is left to the desktop.
#[rustfmt::skip]
const NAMED: [(Code, &str); 50] = {
    use Code::*;
    [
        (Escape, "Esc"), (Space, "Space"), (Return, "Enter"), (Tab, "Tab"), (Back, "Backspace"),
        (Capital, "Caps lock"), (Scroll, "Scroll lock"), (Pause, "Pause"),
        (Left, "Left"), (Right, "Right"), (Up, "Up"), (Down, "Down"),
        (Insert, "Insert"), (Delete, "Delete"), (Home, "Home"), (End, "End"),
        (PageUp, "Page up"), (PageDown, "Page down"),
        (LShift, "Left shift"), (RShift, "Right shift"),
        (LControl, "Left ctrl"), (RControl, "Right ctrl"),
        (F1, "F1"), (F2, "F2"), (F3, "F3"), (F4, "F4"), (F5, "F5"), (F6, "F6"),
        (F7, "F7"), (F8, "F8"), (F9, "F9"), (F10, "F10"), (F11, "F11"), (F12, "F12"),
        (Numpad0, "Numpad 0"), (Numpad1, "Numpad 1"), (Numpad2, "Numpad 2"), (Numpad3, "Numpad 3"),
        (Numpad4, "Numpad 4"), (Numpad5, "Numpad 5"), (Numpad6, "Numpad 6"), (Numpad7, "Numpad 7"),
        (Numpad8, "Numpad 8"), (Numpad9, "Numpad 9"), (NumpadEnter, "Numpad enter"),
        (NumpadAdd, "Numpad plus"), (NumpadSubtract, "Numpad minus"), (NumpadDecimal, "Numpad point"),
        (NumpadMultiply, "Numpad times"), (NumpadDivide, "Numpad divide"),
    ]
};

/// Each key that types a character, with its scancode on this platform.
pub fn places() -> impl Iterator<Item = (Key, u32)> {
    Key::places().zip(if cfg!(target_os = "macos") { MAC } else { PC })
}

fn identify(input: &KeyboardInput) -> Option<Key> {
    let place = places().find(|&(_, scancode)| scancode == input.scancode).map(|(key, _)| key);
    let named = NAMED.into_iter().find(|&(code, _)| Some(code) == input.virtual_keycode);
    place.or(named.map(|(_, name)| Key::Named(name)))
}

fn letter(code: Code) -> Option<char> {
    let after_a = (code as u32).checked_sub(Code::A as u32)?;
    ('A'..='Z').nth(after_a as usize)
}

pub fn mouse_key(button: MouseButton) -> Option<Key> {
    Some(match button {
        MouseButton::Left => Key::LEFT_MOUSE,
        MouseButton::Right => Key::RIGHT_MOUSE,
        MouseButton::Middle => Key::Named("Middle mouse"),
        // Windows, macOS, X11 and Wayland each number the thumb buttons differently.
        MouseButton::Other(1 | 3 | 8 | 275) => Key::Named("Mouse 4"),
        MouseButton::Other(2 | 4 | 9 | 276) => Key::Named("Mouse 5"),
        MouseButton::Other(_) => return None,
    })
}

#[derive(Default)]
pub struct Keyboard {
    pub modifiers: ModifiersState,
    /// The keys held, by scancode, since a modifier can change a key's name while it is down.
    down: HashMap<u32, Key>,
}

impl Keyboard {
    pub fn is_down(&self, input: &KeyboardInput) -> bool {
        self.down.contains_key(&input.scancode)
    }

    /// Returns `None` for a key repeat, and for the desktop's own shortcuts, such as Alt-Tab.
    pub fn press(&mut self, input: &KeyboardInput) -> Option<Stroke> {
        let key = identify(input)?;
        let fresh = self.down.insert(input.scancode, key).is_none();
        let letter = input.virtual_keycode.and_then(letter);
        (fresh && !self.modifiers.alt()).then_some(Stroke { letter, ..self.stroke(key) })
    }

    pub fn release(&mut self, input: &KeyboardInput) -> Option<Key> {
        self.down.remove(&input.scancode)
    }

    pub fn stroke(&self, key: Key) -> Stroke {
        let ctrl = self.modifiers.ctrl() || self.modifiers.logo();
        Stroke { key, letter: None, ctrl, shift: self.modifiers.shift() }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::files::bindings::Chord;

    #[test]
    fn every_key_that_can_be_pressed_can_be_written_to_the_settings_and_read_back() {
        let named = NAMED.map(|(_, name)| Key::Named(name));
        let mouse = [MouseButton::Middle, MouseButton::Other(8), MouseButton::Other(9)];
        for key in Key::places().chain(named).chain(mouse.map(|b| mouse_key(b).unwrap())) {
            let chord = Chord { ctrl: true, ..Chord::plain(key) };
            assert_eq!(chord.to_string().parse(), Ok(chord));
        }
        for scancodes in [PC, MAC] {
            assert_eq!(BTreeSet::from(scancodes).len(), Key::places().count());
        }
    }
}
