//! Ticks, and the ids of units, things, kinds, weapons and teams.

use std::{fmt, ops};

use serde::{Deserialize, Serialize};

pub const TICKS_PER_SECOND: u32 = 60;
/// The length of a tick in seconds.
pub const DT: f32 = 1.0 / TICKS_PER_SECOND as f32;

/// The nearest whole number of ticks.
pub fn ticks(seconds: f32) -> u32 {
    (seconds * TICKS_PER_SECOND as f32 + 0.5) as u32
}

/// A moment. State N is the state before the input of tick N.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Tick(pub u32);

impl Tick {
    pub const START: Self = Self(0);
    /// No battle runs longer than a day.
    pub const LAST: Self = Self(24 * 3600 * TICKS_PER_SECOND);

    /// Ticks since `earlier`, or 0 if it is not earlier.
    pub fn since(self, earlier: Self) -> u32 {
        self.0.saturating_sub(earlier.0)
    }

    pub fn seconds(self) -> f32 {
        self.0 as f32 * DT
    }
}

impl ops::Add<u32> for Tick {
    type Output = Self;

    fn add(self, ticks: u32) -> Self {
        Self(self.0.saturating_add(ticks))
    }
}

/// Subtraction saturates at [`Tick::START`].
impl ops::Sub<u32> for Tick {
    type Output = Self;

    fn sub(self, ticks: u32) -> Self {
        Self(self.0.saturating_sub(ticks))
    }
}

/// Minutes and seconds, and tenths with `{:#}`.
impl fmt::Display for Tick {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let seconds = self.0 / TICKS_PER_SECOND;
        write!(f, "{}:{:02}", seconds / 60, seconds % 60)?;
        if f.alternate() {
            write!(f, ".{}", self.0 % TICKS_PER_SECOND * 10 / TICKS_PER_SECOND)?;
        }
        Ok(())
    }
}

/// A unit's slot in the scenario.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct UnitId(pub u16);

impl UnitId {
    pub fn slot(self) -> usize {
        self.0.into()
    }
}

/// A thing's slot in the scenario.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct ThingId(pub u8);

impl ThingId {
    pub fn slot(self) -> usize {
        self.0.into()
    }
}

/// A row of the tuning's kinds of unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct KindId(pub u8);

/// A row of the tuning's weapons.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct WeaponId(pub u8);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Team {
    #[default]
    Blue,
    Red,
}

impl Team {
    pub fn enemy(self) -> Self {
        match self {
            Self::Blue => Self::Red,
            Self::Red => Self::Blue,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Blue => "blue",
            Self::Red => "red",
        }
    }
}
