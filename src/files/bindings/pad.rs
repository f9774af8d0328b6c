//! A gamepad's buttons, named as on an Xbox pad.

use std::fmt;
use std::str::FromStr;

use super::{Action, Control, OnPad, squeezed};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Button {
    A,
    B,
    X,
    Y,
    LeftBumper,
    RightBumper,
    LeftTrigger,
    RightTrigger,
    LeftStick,
    RightStick,
    Up,
    Down,
    Left,
    Right,
    Start,
    /// Gives every other button a second meaning, as Shift does.
    View,
}

/// Each button, with its names on an Xbox pad and on a PlayStation pad.
const NAMES: [(Button, &str, &str); 16] = [
    (Button::A, "A", "Cross"),
    (Button::B, "B", "Circle"),
    (Button::X, "X", "Square"),
    (Button::Y, "Y", "Triangle"),
    (Button::LeftBumper, "LB", "L1"),
    (Button::RightBumper, "RB", "R1"),
    (Button::LeftTrigger, "LT", "L2"),
    (Button::RightTrigger, "RT", "R2"),
    (Button::LeftStick, "LS", "L3"),
    (Button::RightStick, "RS", "R3"),
    (Button::Up, "D-pad up", "D-pad up"),
    (Button::Down, "D-pad down", "D-pad down"),
    (Button::Left, "D-pad left", "D-pad left"),
    (Button::Right, "D-pad right", "D-pad right"),
    (Button::Start, "Start", "Options"),
    (Button::View, "View", "Share"),
];

impl Button {
    pub fn xbox_name(self) -> &'static str {
        NAMES[self as usize].1
    }

    pub fn playstation_name(self) -> &'static str {
        NAMES[self as usize].2
    }

    fn named(word: &str) -> Option<Self> {
        let is = |name| squeezed(name) == squeezed(word);
        NAMES.into_iter().find(|&(_, xbox, sony)| is(xbox) || is(sony)).map(|(button, ..)| button)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PadChord {
    /// Whether [`Button::View`] is held too.
    pub shifted: bool,
    pub button: Button,
}

impl Control for PadChord {
    const SLOTS: usize = 1;
    const MENU: Self = Self { shifted: false, button: Button::Start };

    fn defaults(action: Action) -> Option<&'static [&'static str]> {
        match action.entry()?.pad {
            OnPad::Bound(buttons) => Some(buttons),
            OnPad::Fixed(_) => None,
        }
    }
}

impl fmt::Display for PadChord {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", if self.shifted { "View+" } else { "" }, self.button.xbox_name())
    }
}

impl FromStr for PadChord {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let buttons: Option<Vec<_>> = text.split('+').map(Button::named).collect();
        match *buttons.unwrap_or_default() {
            [button] if button != Button::View => Ok(Self { shifted: false, button }),
            [Button::View, button] if button != Button::View => Ok(Self { shifted: true, button }),
            _ => {
                let names = NAMES[..Button::View as usize].iter().map(|&(_, name, _)| name);
                let names = names.collect::<Vec<_>>().join(", ");
                Err(format!("{text:?} is not one of {names}, alone or after \"View+\""))
            }
        }
    }
}
