//! What a player has chosen, kept between runs as TOML.

#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::ensure;
use serde::{Deserialize, Serialize};

use super::bindings::{Bindings, Chord, PadChord};
use super::{about, folders, text};
use crate::sim::Replay;

pub const FIELD_OF_VIEW_DEG: RangeInclusive<f32> = 45.0..=100.0;
pub const INTERFACE_SCALE: RangeInclusive<f32> = 0.6..=1.25;
pub const SENSITIVITY: RangeInclusive<f32> = 0.2..=4.0;
pub const DEAD_ZONE: RangeInclusive<f32> = 0.02..=0.5;
pub const VOLUME: RangeInclusive<f32> = 0.0..=1.0;

/// How much is asked of the graphics card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Quality {
    Low,
    Medium,
    High,
}

impl Quality {
    /// One step up. The highest quality stays as it is, as does the lowest in [`Self::lower`].
    pub fn higher(self) -> Self {
        if self == Self::Low { Self::Medium } else { Self::High }
    }

    pub fn lower(self) -> Self {
        if self == Self::High { Self::Medium } else { Self::Low }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum QualityChoice {
    /// The best that this machine draws smoothly.
    #[serde(alias = "auto")]
    Automatic,
    Low,
    Medium,
    High,
}

impl QualityChoice {
    pub fn or(self, found: Quality) -> Quality {
        match self {
            Self::Automatic => found,
            Self::Low => Quality::Low,
            Self::Medium => Quality::Medium,
            Self::High => Quality::High,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub quality: QualityChoice,
    #[serde(alias = "fullscreen")]
    pub full_screen: bool,
    /// The vertical field of view.
    pub field_of_view_deg: f32,
    pub interface_scale: f32,
    /// The cockpit camera does not bank with the vehicle.
    pub level_horizon: bool,
    pub shake: bool,
    /// The master volume, which scales those of the effects and the music.
    pub volume: f32,
    pub effects_volume: f32,
    pub music_volume: f32,
    /// The mouse's sensitivity.
    pub sensitivity: f32,
    pub stick_sensitivity: f32,
    /// The share of a stick's travel that does nothing.
    pub dead_zone: f32,
    pub invert_aim: bool,
    /// The left and right mouse buttons change places.
    pub swap_buttons: bool,
    /// How takes replay in battles begun from the title screen.
    pub replay: Replay,
    /// What the others call the player in a live battle.
    pub name: String,
    pub keys: Bindings<Chord>,
    pub gamepad: Bindings<PadChord>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            quality: QualityChoice::Automatic,
            full_screen: false,
            field_of_view_deg: 62.0,
            interface_scale: 1.0,
            level_horizon: false,
            shake: true,
            volume: 0.8,
            effects_volume: 1.0,
            music_volume: 0.7,
            sensitivity: 1.0,
            stick_sensitivity: 1.0,
            dead_zone: 0.16,
            invert_aim: false,
            swap_buttons: false,
            replay: Replay::Intent,
            name: String::new(),
            keys: Bindings::default(),
            gamepad: Bindings::default(),
        }
    }
}

impl Settings {
    /// Returns the defaults if there is no file. A broken file is moved aside and replaced by the
    /// defaults, and the error says where it is.
    pub fn read(path: &Path) -> anyhow::Result<Self> {
        if !path.exists() {
            return Ok(Self::default());
        }
        about(path.display(), || Self::parse(path)).or_else(|error| {
            let aside =
                folders::unused_name(path.parent().unwrap_or(path), "settings-broken", "toml");
            let replace = || {
                std::fs::rename(path, &aside)?;
                Self::default().write(path)
            };
            let fate = match replace() {
                Ok(()) => format!("it is kept as {}", aside.display()),
                Err(cause) => format!("it could not be replaced ({cause:#})"),
            };
            anyhow::bail!("{error:#}; {fate}, and the defaults are in use")
        })
    }

    /// Reads and checks the file, but unlike [`Self::read`] leaves a broken one where it is.
    pub fn parse(path: &Path) -> anyhow::Result<Self> {
        text::read_toml::<Self>(path)?.checked()
    }

    fn checked(self) -> anyhow::Result<Self> {
        for (name, value, range) in [
            ("field_of_view_deg", self.field_of_view_deg, FIELD_OF_VIEW_DEG),
            ("interface_scale", self.interface_scale, INTERFACE_SCALE),
            ("volume", self.volume, VOLUME),
            ("effects_volume", self.effects_volume, VOLUME),
            ("music_volume", self.music_volume, VOLUME),
            ("sensitivity", self.sensitivity, SENSITIVITY),
            ("stick_sensitivity", self.stick_sensitivity, SENSITIVITY),
            ("dead_zone", self.dead_zone, DEAD_ZONE),
        ] {
            let (least, most) = (range.start(), range.end());
            ensure!(range.contains(&value), "{name} is from {least} to {most}, not {value}");
        }
        Ok(self)
    }

    pub fn write(&self, path: &Path) -> anyhow::Result<()> {
        folders::make_room_for(path)?;
        about(path.display(), || super::write(path, toml::to_string(self)?.as_bytes()))
    }
}
