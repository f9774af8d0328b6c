//! What must hold of a scenario, a world, a take or an event before the rules may use it.
//! Anything read from a file comes through here, so the tick itself never has to doubt.

use std::ops::RangeInclusive;

use glam::Vec3;
use serde::{Deserialize, Deserializer, de};

use super::DT;

pub const MAX_UNITS: usize = 2000;
/// No unit is larger, which bounds every search for neighbours.
pub const MAX_RADIUS_M: f32 = 18.0;
/// The most objectives, things, triggers or the like that a scenario may list.
pub const MAX_ROWS: usize = 255;
const MAX_TEXT_BYTES: usize = 2000;
pub const MAX_PROJECTILES: usize = 200_000;
/// No coordinate, speed or acceleration is larger.
const HUGE: f32 = 250_000.0;

/// No unit or thing moves faster, and no shot gains more by falling.
const FASTEST_MPS: f32 = 5000.0;
pub const LENGTH: RangeInclusive<f32> = 0.1..=5000.0;
pub const SPEED: RangeInclusive<f32> = 0.1..=120.0;
const RATE: RangeInclusive<f32> = 0.01..=20.0;
pub const DURATION: RangeInclusive<f32> = DT..=3600.0;
pub const ANGLE: RangeInclusive<f32> = 0.0..=180.0;
pub const TURN: RangeInclusive<f32> = 0.0..=720.0;
const SHARE: RangeInclusive<f32> = 0.0..=1.0;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Invalid(pub String);

pub type Checked = Result<(), Invalid>;

macro_rules! require {
    ($holds:expr, $($message:tt)+) => {
        let holds: bool = $holds;
        if !holds {
            return Err($crate::sim::Invalid(format!($($message)+)));
        }
    };
}

/// Requires each named field to lie in its range.
macro_rules! ranges {
    ($of:expr; $($field:ident in $range:expr),+ $(,)?) => {$(
        let (value, range) = ($of.$field, $range);
        $crate::sim::check::require!(
            range.contains(&value),
            "{} is {value}, and must be from {} to {}", stringify!($field), range.start(), range.end()
        );
    )+};
}

pub(super) use {ranges, require};

// These modules use the macros above, so they must be declared after them.
mod scenario;
mod state;
mod tuning;
mod turn_rules;
mod warps;

/// Refuses a list as it grows past `MOST`. Where every field has a default, one byte of a file
/// would otherwise become a whole item in memory.
pub fn at_most<'de, D: Deserializer<'de>, T: Deserialize<'de>, const MOST: usize>(
    from: D,
) -> Result<Vec<T>, D::Error> {
    struct Items<T>(usize, Vec<T>);

    impl<'de, T: Deserialize<'de>> de::Visitor<'de> for Items<T> {
        type Value = Vec<T>;

        fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
            write!(f, "a list of at most {}", self.0)
        }

        fn visit_seq<A: de::SeqAccess<'de>>(mut self, mut list: A) -> Result<Vec<T>, A::Error> {
            self.1.reserve(list.size_hint().unwrap_or(0).min(self.0));
            while let Some(item) = list.next_element()? {
                if self.1.len() == self.0 {
                    return Err(de::Error::invalid_length(self.0 + 1, &self));
                }
                self.1.push(item);
            }
            Ok(self.1)
        }
    }
    from.deserialize_seq(Items(MOST, Vec::new()))
}

fn about(what: impl std::fmt::Display, checked: Checked) -> Checked {
    checked.map_err(|why| Invalid(format!("{what}: {why}")))
}

fn is_sane(vector: Vec3) -> bool {
    vector.abs().cmple(Vec3::splat(HUGE)).all()
}

fn is_heading(radians: f32) -> bool {
    radians.abs() <= std::f32::consts::TAU
}
