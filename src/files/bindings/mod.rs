//! Which keys and buttons do what, as plain data.
//!
//! A control does one thing at most, and Esc and Start always open the menu, so that no choice of
//! bindings can lock a player out.

mod action;
mod key;
mod pad;

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::marker::PhantomData;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

pub use action::{Action, GROUPS, OnPad};
pub use key::{Chord, Key};
pub use pad::{Button, PadChord};

/// A key or a button of one device, with any modifiers.
pub trait Control: Copy + PartialEq + Display + FromStr<Err = String> {
    /// How many controls of this device an action may have.
    const SLOTS: usize;
    const MENU: Self;

    /// `None` for an action that cannot be bound on this device.
    fn defaults(action: Action) -> Option<&'static [&'static str]>;
}

#[derive(Clone, Debug, PartialEq)]
pub struct Bindings<C>(BTreeMap<Action, Vec<C>>);

impl<C: Control> Default for Bindings<C> {
    fn default() -> Self {
        let controls = |names: &[&str]| {
            names.iter().map(|name| name.parse().expect("a default binding")).collect()
        };
        let actions = Action::entries().map(|entry| entry.action);
        Self(actions.filter_map(|action| Some((action, controls(C::defaults(action)?)))).collect())
    }
}

impl<C: Control> Bindings<C> {
    pub fn of(&self, action: Action) -> &[C] {
        self.0.get(&action).map_or(&[], Vec::as_slice)
    }

    pub fn action(&self, control: C) -> Option<Action> {
        self.0.iter().find(|(_, controls)| controls.contains(&control)).map(|(&action, _)| action)
    }

    pub fn can_change(&self, action: Action, slot: usize) -> bool {
        self.0.contains_key(&action) && slot < C::SLOTS && (action, slot) != (Action::Menu, 0)
    }

    /// Returns the other action that the control was taken from, if any.
    pub fn bind(&mut self, action: Action, slot: usize, control: C) -> Option<Action> {
        let owner = self.action(control);
        if control == C::MENU || owner == Some(action) || !self.can_change(action, slot) {
            return None;
        }
        self.0.values_mut().for_each(|controls| controls.retain(|&other| other != control));
        self.clear(action, slot);
        let controls = self.0.entry(action).or_default();
        controls.insert(slot.min(controls.len()), control);
        owner
    }

    pub fn clear(&mut self, action: Action, slot: usize) {
        if self.can_change(action, slot) && slot < self.of(action).len() {
            self.0.entry(action).or_default().remove(slot);
        }
    }

    /// An action that a file leaves out keeps those of its defaults that the file does not use.
    fn from_file(chosen: BTreeMap<Action, Written<C>>) -> Result<Self, String> {
        let mut bindings = Self::default();
        for &action in chosen.keys() {
            if C::defaults(action).is_none() {
                return Err(format!("`{}` is fixed on a gamepad", action.name()));
            }
            bindings.0.insert(action, Vec::from_iter((action == Action::Menu).then_some(C::MENU)));
        }
        for (&action, Written(controls)) in &chosen {
            for &control in controls {
                let owner = bindings.action(control);
                let clash = |other: &Action| chosen.contains_key(other) || control == C::MENU;
                if let Some(other) = owner.filter(|&other| other != action).filter(clash) {
                    let (first, second) = (other.name(), action.name());
                    return Err(format!("\"{control}\" is bound to both `{first}` and `{second}`"));
                }
                let slot = bindings.of(action).len();
                if owner != Some(action) && slot == C::SLOTS {
                    return Err(format!("`{}` can have only {slot}", action.name()));
                }
                bindings.bind(action, slot, control);
            }
        }
        Ok(bindings)
    }
}

/// A name in lower case without spaces, hyphens or underscores, since people vary those.
fn squeezed(name: &str) -> String {
    name.to_lowercase().replace([' ', '-', '_'], "")
}

/// An action's controls in a file: a name, or a list of names.
struct Written<C>(Vec<C>);

impl<C: Control> Serialize for Written<C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.as_slice() {
            [only] => serializer.collect_str(only),
            several => serializer.collect_seq(several.iter().map(C::to_string)),
        }
    }
}

impl<'de, C: Control> Deserialize<'de> for Written<C> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Names(PhantomData))
    }
}

struct Names<C>(PhantomData<C>);

impl<'de, C: Control> de::Visitor<'de> for Names<C> {
    type Value = Written<C>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a name in quotes, or a list of them")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<Written<C>, E> {
        let control = (!name.is_empty()).then(|| name.parse()).transpose().map_err(E::custom)?;
        Ok(Written(Vec::from_iter(control)))
    }

    /// Accepts a digit key that is written without quotes.
    fn visit_i64<E: de::Error>(self, digit: i64) -> Result<Written<C>, E> {
        self.visit_str(&digit.to_string())
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut list: A) -> Result<Written<C>, A::Error> {
        let mut controls = Vec::new();
        while let Some(Written::<C>(more)) = list.next_element()? {
            controls.extend(more);
        }
        Ok(Written(controls))
    }
}

impl<C: Control> Serialize for Bindings<C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(action, list)| (action, Written(list.clone()))))
    }
}

impl<'de, C: Control> Deserialize<'de> for Bindings<C> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_file(BTreeMap::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}
