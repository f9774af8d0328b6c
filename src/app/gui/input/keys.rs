//! From winit's key codes to egui's keys.

use egui::Key;
use winit::event::VirtualKeyCode as Code;

pub fn egui_key(code: Code) -> Option<Key> {
    match code {
        Code::Back => Some(Key::Backspace),
        Code::NumpadEnter => Some(Key::Enter),
        // The two libraries name the rest alike, but for winit's "Key" before a digit.
        other => Key::from_name(format!("{other:?}").trim_start_matches("Key")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_key_that_the_interface_uses_is_translated() {
        for (code, key) in [
            (Code::Return, Key::Enter),
            (Code::Escape, Key::Escape),
            (Code::Space, Key::Space),
            (Code::Tab, Key::Tab),
            (Code::Left, Key::ArrowLeft),
            (Code::Down, Key::ArrowDown),
            (Code::PageUp, Key::PageUp),
            (Code::Home, Key::Home),
            (Code::Delete, Key::Delete),
            (Code::Key7, Key::Num7),
            (Code::S, Key::S),
        ] {
            assert_eq!(egui_key(code), Some(key));
        }
    }
}
