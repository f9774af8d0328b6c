//! Controls are stored a field at a time: one name for each column, not for each tick.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::sim::{Aim, Controls};

#[derive(Serialize, Deserialize)]
struct Columns {
    forward: Vec<i8>,
    right: Vec<i8>,
    up: Vec<i8>,
    yaw: Vec<i16>,
    pitch: Vec<i16>,
    fire: Vec<bool>,
    weapon: Vec<u8>,
    /// Format 1 has neither `flares` nor `detonate`.
    #[serde(default)]
    flares: Vec<bool>,
    #[serde(default)]
    detonate: Vec<bool>,
    /// Formats before 5 have no `ghost`.
    #[serde(default)]
    ghost: Vec<bool>,
}

pub fn serialize<S: Serializer>(rows: &[Controls], to: S) -> Result<S::Ok, S::Error> {
    Columns {
        forward: rows.iter().map(|row| row.forward).collect(),
        right: rows.iter().map(|row| row.right).collect(),
        up: rows.iter().map(|row| row.up).collect(),
        yaw: rows.iter().map(|row| row.aim.yaw).collect(),
        pitch: rows.iter().map(|row| row.aim.pitch).collect(),
        fire: rows.iter().map(|row| row.fire).collect(),
        weapon: rows.iter().map(|row| row.weapon).collect(),
        flares: rows.iter().map(|row| row.flares).collect(),
        detonate: rows.iter().map(|row| row.detonate).collect(),
        ghost: rows.iter().map(|row| row.ghost).collect(),
    }
    .serialize(to)
}

pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Controls>, D::Error> {
    let columns = Columns::deserialize(from)?;
    let row = |n: usize| {
        Some(Controls {
            forward: *columns.forward.get(n)?,
            right: *columns.right.get(n)?,
            up: *columns.up.get(n)?,
            aim: Aim { yaw: *columns.yaw.get(n)?, pitch: *columns.pitch.get(n)? },
            fire: *columns.fire.get(n)?,
            weapon: *columns.weapon.get(n)?,
            flares: columns.flares.get(n) == Some(&true),
            detonate: columns.detonate.get(n) == Some(&true),
            ghost: columns.ghost.get(n) == Some(&true),
        })
    };
    let mut rows = Vec::with_capacity(columns.forward.len());
    for n in 0..columns.forward.len() {
        rows.push(row(n).ok_or_else(|| D::Error::custom("a take's columns differ in length"))?);
    }
    Ok(rows)
}
