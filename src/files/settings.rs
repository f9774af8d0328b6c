//! What a player has chosen, kept between runs as TOML.

use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::ensure;
use serde::{Deserialize, Serialize};

use super::{about, folders, text};
use crate::sim::Replay;

pub const SENSITIVITY: RangeInclusive<f32> = 0.2..=4.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub sensitivity: f32,
    pub invert_aim: bool,
    /// The left button fires and the right one holds time.
    pub swap_buttons: bool,
    pub volume: f32,
    /// For battles begun from the title screen.
    pub replay: Replay,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            sensitivity: 1.0,
            invert_aim: false,
            swap_buttons: false,
            volume: 0.8,
            replay: Replay::Intent,
        }
    }
}

impl Settings {
    /// The defaults if there is no file. A broken one is moved aside, and the error says where.
    pub fn read(path: &Path) -> anyhow::Result<Self> {
        if !path.exists() {
            return Ok(Self::default());
        }
        let read = about(path.display(), || {
            let settings: Self = text::read_toml(path)?;
            let (least, most) = SENSITIVITY.into_inner();
            ensure!(
                SENSITIVITY.contains(&settings.sensitivity),
                "sensitivity is from {least} to {most}"
            );
            ensure!((0.0..=1.0).contains(&settings.volume), "volume is from 0 to 1");
            Ok(settings)
        });
        read.or_else(|error| {
            let aside =
                folders::unused_name(path.parent().unwrap_or(path), "settings-broken", "toml");
            about(path.display(), || Ok(std::fs::rename(path, &aside)?))?;
            anyhow::bail!(
                "{error:#}; it is kept as {}, and the defaults are in use",
                aside.display()
            )
        })
    }

    pub fn write(&self, path: &Path) -> anyhow::Result<()> {
        folders::make_room_for(path)?;
        about(path.display(), || super::write(path, toml::to_string(self)?.as_bytes()))
    }
}
