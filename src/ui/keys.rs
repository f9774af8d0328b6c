//! Names the key or button for an action, as it is printed on the device in the player's hands.

use std::collections::BTreeMap;

use crate::files::bindings::{Action, Button, Chord, Key, OnPad, PadChord};
use crate::files::settings::Settings;

/// What is known of the player's devices.
#[derive(Clone, Debug, Default)]
pub struct Devices {
    /// Whether a gamepad was used later than the keyboard and mouse.
    pub on_pad: bool,
    pub pad_is_playstation: bool,
    /// The letter that the player's keyboard layout has on each physical key.
    pub letters: BTreeMap<Key, char>,
}

#[derive(Clone, Copy)]
pub struct Keys<'a> {
    pub settings: &'a Settings,
    pub devices: &'a Devices,
}

impl Keys<'_> {
    pub fn on_pad(self) -> bool {
        self.devices.on_pad
    }

    /// The name of the first control bound to an action on the device last used, if any.
    pub fn bound(self, action: Action) -> Option<String> {
        if self.on_pad() { self.pad(action) } else { self.keyboard(action).next() }
    }

    /// Like [`Self::bound`], but always gives a word, for use in a sentence.
    pub fn name(self, action: Action) -> String {
        let instead = match action {
            Action::Weapon(_) if self.on_pad() => self.pad(Action::NextWeapon),
            _ => self.keyboard(action).next(),
        };
        self.bound(action).or(instead).unwrap_or_else(|| "(unbound)".into())
    }

    /// Several actions, such as "W A S D". A stick that does them all is named once.
    pub fn names(self, actions: &[Action]) -> String {
        let mut names: Vec<_> = actions.iter().map(|&action| self.name(action)).collect();
        names.dedup();
        let is_pair_of_letters = names.len() == 2 && names[0].starts_with(char::is_alphabetic);
        let are_short = names.iter().all(|name| name.chars().count() == 1);
        names.join(if are_short && !is_pair_of_letters { " " } else { ", " })
    }

    pub fn movement(self) -> String {
        self.names(&[Action::Forward, Action::Left, Action::Back, Action::Right])
    }

    /// The name of the control that presses a menu's button.
    pub fn accept(self) -> &'static str {
        if self.on_pad() { self.button(Button::A) } else { "Enter" }
    }

    /// The name of the control that leaves a menu or the slider.
    pub fn cancel(self) -> &'static str {
        if self.on_pad() { self.button(Button::B) } else { "Esc" }
    }

    pub fn keyboard(self, action: Action) -> impl Iterator<Item = String> {
        self.settings.keys.of(action).iter().map(move |&chord| self.chord(chord))
    }

    pub fn pad(self, action: Action) -> Option<String> {
        match action.entry()?.pad {
            OnPad::Bound(_) => self.settings.gamepad.of(action).first().map(|&c| self.pad_chord(c)),
            OnPad::Fixed(name) => Some(name.parse().map_or(name.into(), |c| self.pad_chord(c))),
        }
    }

    pub fn chord(self, chord: Chord) -> String {
        let key = if self.settings.swap_buttons { chord.key.swapped() } else { chord.key };
        let letter = self.devices.letters.get(&key).filter(|_| !chord.ctrl);
        let key = match letter.copied().map_or(key, Key::Place) {
            // Punctuation keys are spelled out, because the bare marks would be lost in a sentence.
            Key::Place(',') => Key::Named("Comma"),
            Key::Place('.') => Key::Named("Full stop"),
            Key::Place(';') => Key::Named("Semicolon"),
            Key::Place(':') => Key::Named("Colon"),
            printed => printed,
        };
        let name = Chord { key, ..chord }.to_string();
        if cfg!(target_os = "macos") { name.replace("Ctrl+", "Cmd+") } else { name }
    }

    pub fn pad_chord(self, PadChord { shifted, button }: PadChord) -> String {
        let view = shifted.then(|| format!("{}+", self.button(Button::View)));
        view.unwrap_or_default() + self.button(button)
    }

    pub fn button(self, button: Button) -> &'static str {
        if self.devices.pad_is_playstation { button.playstation_name() } else { button.xbox_name() }
    }

    /// Replaces each `{placeholder}` that names a control. Any other is left as it is.
    pub fn fill(self, text: &str) -> String {
        let mut pieces = text.split('{');
        let start = pieces.next().unwrap_or_default().to_owned();
        pieces.fold(start, |filled, piece| {
            let named = |(name, rest): (&str, &str)| Some(self.placeholder(name)? + rest);
            filled + &piece.split_once('}').and_then(named).unwrap_or_else(|| format!("{{{piece}"))
        })
    }

    fn placeholder(self, name: &str) -> Option<String> {
        Some(match name.trim().to_lowercase().replace([' ', '-'], "_").as_str() {
            "move" => self.movement(),
            "steer" if self.on_pad() => self.name(Action::Left),
            "steer" => format!("{} and {}", self.name(Action::Left), self.name(Action::Right)),
            "aim" if self.on_pad() => "right stick".into(),
            "aim" => "mouse".into(),
            "aim_keys" => {
                let keys = [Action::AimLeft, Action::AimRight, Action::AimUp, Action::AimDown];
                self.names(&keys).replace("Left, Right, Up, Down", "arrows")
            }
            "drag" if self.on_pad() => "push the right stick".into(),
            "drag" => "drag".into(),
            "speed_keys" => {
                format!("{} and {}", self.name(Action::Slower), self.name(Action::Faster))
            }
            // Orders are given by pointing, so a mouse binding of Fire is preferred.
            "order" => {
                let mut names = self.keyboard(Action::Fire).filter(|_| !self.on_pad());
                names.find(|name| name.ends_with(" mouse")).unwrap_or(self.name(Action::Fire))
            }
            "cancel" => self.cancel().into(),
            // This placeholder follows "the" in a sentence, so it needs a noun.
            "time_button" => match self.name(Action::HoldTime) {
                name if name.ends_with(" mouse") => name.to_lowercase() + " button",
                name => name + if self.on_pad() { " button" } else { " key" },
            },
            name => self.name(Action::named(name)?),
        })
    }
}
