//! Keys and mouse buttons. A key that types a character is identified by its physical place, and is
//! named for what a US keyboard has there.

use std::fmt;
use std::str::FromStr;

use super::{Action, Control, squeezed};

/// `<` is the key that other keyboards have beside the left Shift.
const PLACES: &str = "1234567890-=QWERTYUIOP[]ASDFGHJKL;'`\\ZXCVBNM,./<";
#[rustfmt::skip]
const NAMED: [&str; 55] = [
    "Esc", "Space", "Enter", "Tab", "Backspace", "Caps lock", "Left", "Right", "Up", "Down",
    "Insert", "Delete", "Home", "End", "Page up", "Page down", "Pause",
    "Left shift", "Right shift", "Left ctrl", "Right ctrl",
    "F1", "F2", "F3", "F4", "F5", "F6", "F7", "F8", "F9", "F10", "F11", "F12",
    "Numpad 0", "Numpad 1", "Numpad 2", "Numpad 3", "Numpad 4", "Numpad 5", "Numpad 6", "Numpad 7",
    "Numpad 8", "Numpad 9", "Numpad plus", "Numpad minus", "Numpad times", "Numpad divide",
    "Numpad point", "Numpad enter", "Scroll lock",
    "Left mouse", "Right mouse", "Middle mouse", "Mouse 4", "Mouse 5",
];
const ALSO_CALLED: [(&str, &str); 9] = [
    ("escape", "Esc"),
    ("return", "Enter"),
    ("spacebar", "Space"),
    ("del", "Delete"),
    ("shift", "Left shift"),
    ("ctrl", "Left ctrl"),
    ("leftclick", "Left mouse"),
    ("rightclick", "Right mouse"),
    ("middleclick", "Middle mouse"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Key {
    Place(char),
    Named(&'static str),
}

impl Key {
    pub const ESCAPE: Self = Self::Named("Esc");
    pub const LEFT_MOUSE: Self = Self::Named("Left mouse");
    pub const RIGHT_MOUSE: Self = Self::Named("Right mouse");

    /// The keys that type a character, row by row from the digits down.
    pub fn places() -> impl Iterator<Item = Self> {
        PLACES.chars().map(Self::Place)
    }

    pub fn is_shift_or_ctrl(self) -> bool {
        matches!(self, Self::Named(name) if name.ends_with(" shift") || name.ends_with(" ctrl"))
    }

    /// The other of the two main mouse buttons; any other key stays itself.
    pub fn swapped(self) -> Self {
        match self {
            Self::LEFT_MOUSE => Self::RIGHT_MOUSE,
            Self::RIGHT_MOUSE => Self::LEFT_MOUSE,
            other => other,
        }
    }

    fn named(word: &str) -> Option<Self> {
        let place = Self::places().find(|place| place.to_string().eq_ignore_ascii_case(word));
        let word = squeezed(word);
        let word = word.strip_suffix("arrow").or(word.strip_suffix("button")).unwrap_or(&word);
        let alias = ALSO_CALLED.into_iter().find(|(alias, _)| *alias == word).map(|(_, name)| name);
        place.or(NAMED.into_iter().find(|name| squeezed(name) == word).or(alias).map(Self::Named))
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Place(letter) => letter.fmt(f),
            Self::Named(name) => name.fmt(f),
        }
    }
}

/// A key, with Ctrl (or Cmd) and Shift if they must be held. With Ctrl a letter goes by what is
/// printed on it, as it does in every other program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chord {
    pub ctrl: bool,
    pub shift: bool,
    pub key: Key,
}

impl Chord {
    pub const fn plain(key: Key) -> Self {
        Self { ctrl: false, shift: false, key }
    }
}

impl Control for Chord {
    const SLOTS: usize = 2;
    const MENU: Self = Self::plain(Key::ESCAPE);

    fn defaults(action: Action) -> Option<&'static [&'static str]> {
        action.entry().map(|entry| entry.keys)
    }
}

impl fmt::Display for Chord {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let ctrl = if self.ctrl { "Ctrl+" } else { "" };
        let shift = if self.shift { "Shift+" } else { "" };
        write!(f, "{ctrl}{shift}{}", self.key)
    }
}

impl FromStr for Chord {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let unknown = || {
            format!(
                "there is no key {text:?}; a key is a character of a US keyboard without Shift, \
                 or a name such as \"Space\", \"F5\", \"Left shift\", \"Right mouse\" or \"Ctrl+Z\""
            )
        };
        let mut words = text.rsplit('+').map(str::trim);
        let mut chord = Self::plain(words.next().and_then(Key::named).ok_or_else(unknown)?);
        for word in words {
            match squeezed(word).as_str() {
                "ctrl" | "control" | "cmd" => chord.ctrl = true,
                "shift" => chord.shift = true,
                _ => return Err(unknown()),
            }
        }
        Ok(chord)
    }
}
