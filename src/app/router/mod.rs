//! Turns keys and buttons into actions for the screen that is up, with no need of a device.

mod pad;
#[cfg(test)]
mod tests;

use super::input::{Action, Input};
use super::screens::Screens;
use crate::files::bindings::{Button, Chord, Key};
pub use pad::PadEvent;

/// These keys operate menus, so their bindings are ignored while a menu is open.
const MENU_KEYS: [&str; 11] = [
    "Enter",
    "Space",
    "Tab",
    "Left",
    "Right",
    "Up",
    "Down",
    "Delete",
    "Page up",
    "Page down",
    "Left mouse",
];

/// A key or a mouse button going down.
#[derive(Clone, Copy, Debug)]
pub struct Stroke {
    pub key: Key,
    /// The letter that the player's layout has on this key.
    pub letter: Option<char>,
    pub ctrl: bool,
    pub shift: bool,
}

impl Stroke {
    fn chord(self) -> Chord {
        let key = self.letter.filter(|_| self.ctrl).map_or(self.key, Key::Place);
        Chord { ctrl: self.ctrl, shift: self.shift, key }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Source {
    Key(Key),
    Pad(Button),
}

#[derive(Default)]
pub struct Router {
    /// Each control that is down, with the action that it meant when it was pressed.
    down: Vec<(Source, Action)>,
    /// A Shift or Ctrl that will be the new binding itself, unless another key joins it.
    lone_modifier: Option<Key>,
    pad: pad::Pad,
}

impl Router {
    /// Returns whether the menu should be given the key as well. A key that opens a menu, or that
    /// becomes a binding, must not also press a widget.
    pub fn press(&mut self, stroke: Stroke, screens: &mut Screens) -> bool {
        screens.devices.on_pad = false;
        let key = if screens.settings.swap_buttons { stroke.key.swapped() } else { stroke.key };
        let chord = Stroke { key, ..stroke }.chord();
        if screens.menu.is_listening() {
            self.lone_modifier = key.is_shift_or_ctrl().then_some(key);
            if self.lone_modifier.is_none() {
                screens.menu.rebinder().hear_key(chord, &mut screens.settings);
            }
            return false;
        }
        let in_menu = screens.has_menu();
        let taken = match stroke.key {
            Key::Named(name) => in_menu && MENU_KEYS.contains(&name),
            Key::Place(_) => screens.is_typing(),
        };
        // Shift or Ctrl may be held for its own action, so an unbound chord acts as its plain key.
        let keys = &screens.settings.keys;
        if let Some(action) = keys.action(chord).or(keys.action(Chord::plain(key)))
            && (!taken || (stroke.ctrl && action == Action::FullScreen))
        {
            self.hold(Source::Key(stroke.key), action, screens);
        }
        in_menu
    }

    pub fn release(&mut self, key: Key, screens: &mut Screens) {
        if self.lone_modifier.take_if(|modifier| *modifier == key).is_some() {
            screens.menu.rebinder().hear_key(Chord::plain(key), &mut screens.settings);
        }
        self.let_go(Source::Key(key), screens);
    }

    /// Forgets every held control, because an unfocused window receives no releases.
    pub fn lose_focus(&mut self, screens: &mut Screens) {
        *self = Self::default();
        screens.interrupt();
    }

    fn hold(&mut self, source: Source, action: Action, screens: &mut Screens) {
        self.down.retain(|&(other, _)| other != source);
        self.down.push((source, action));
        screens.input(Input::Press(action));
    }

    /// An action with two controls lasts until both are let go.
    fn let_go(&mut self, source: Source, screens: &mut Screens) {
        let Some(index) = self.down.iter().position(|&(held, _)| held == source) else { return };
        let (_, action) = self.down.swap_remove(index);
        if self.down.iter().all(|&(_, other)| other != action) {
            screens.input(Input::Release(action));
        }
    }
}
