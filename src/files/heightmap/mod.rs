//! Terrains. Ours is a 16-bit greyscale PNG whose `overdub` text chunk gives its scale in TOML.
//!
//! Each format's reader yields a [`Survey`] of just what the file says, and `guess` supplies the
//! rest of what a battle needs. Sizes are checked before anything is allocated for them.

mod esri;
mod guess;
mod pictures;
mod raw;
#[cfg(test)]
mod tests;
mod voids;

use std::path::Path;

use anyhow::{bail, ensure};
use glam::DVec2;

pub use pictures::encode;

use crate::terrain::{BadTerrain, HeightMap, MAX_SIDE, Scale, Terrain};

/// The extensions that are read, in lower case. A file's own may be in any case.
pub const EXTENSIONS: &[&str] = &["png", "pgm", "raw", "r16", "asc", "hgt"];
/// Room for the largest map as text.
const MAX_MIB: u64 = 256;
const METRES_PER_DEGREE: f64 = 111_320.0;

/// A map, with what was learnt and assumed in reading it.
pub struct Import {
    pub map: HeightMap,
    /// The lowest and highest values, in the file's own units.
    pub range: (f32, f32),
    pub warnings: Vec<String>,
}

struct Survey {
    width: usize,
    depth: usize,
    /// The samples in rows from the north, in the file's own units. NaN means no data.
    values: Vec<f32>,
    units: Units,
    warnings: Vec<String>,
}

enum Units {
    /// Shades from 0 to `white`. Only the game's own PNG has a `scale`.
    Shades { white: f32, scale: Option<Scale> },
    /// Heights in metres. `cell_m` is a cell's size east and south, and `clipped` says whether
    /// voids at the edge mean that the land ends.
    Metres { cell_m: DVec2, clipped: bool },
}

/// The caller names the file in an error, as it knows what the file was wanted for.
pub fn read(path: &Path) -> anyhow::Result<HeightMap> {
    Ok(import(path)?.map)
}

pub fn terrain(path: &Path) -> anyhow::Result<Terrain> {
    super::about(path.display(), || Ok(read(path)?.try_into()?))
}

pub fn import(path: &Path) -> anyhow::Result<Import> {
    let (bytes, name) = (super::read(path, MAX_MIB)?, super::stem(path));
    let survey = match super::extension(path).as_str() {
        "pgm" => pictures::pgm(&bytes)?,
        "raw" => raw::shades(&bytes, &name, &[2, 1])?,
        "r16" => raw::shades(&bytes, &name, &[2])?,
        "hgt" => raw::srtm(&bytes, &name)?,
        "asc" => esri::grid(&bytes)?,
        "png" => pictures::png(&bytes)?,
        // A PNG opens whatever its extension.
        _ if bytes.starts_with(b"\x89PNG") => pictures::png(&bytes)?,
        _ => bail!("a terrain's name ends in one of .{}", EXTENSIONS.join(", .")),
    };
    drop(bytes);
    survey.into_import()
}

pub(super) fn decode(png: &[u8]) -> anyhow::Result<HeightMap> {
    Ok(pictures::png(png)?.into_import()?.map)
}

pub fn write(path: &Path, map: &HeightMap) -> anyhow::Result<()> {
    super::about(path.display(), || super::write(path, &encode(map)?))
}

fn check_size(width: usize, depth: usize) -> anyhow::Result<()> {
    let fits = [width, depth].iter().all(|side| (2..=MAX_SIDE).contains(side));
    ensure!(fits, BadTerrain::Size(width, depth));
    Ok(())
}

/// The size on the ground of a cell that is given in degrees.
fn cell_at(degrees: DVec2, latitude_deg: f64) -> DVec2 {
    degrees * METRES_PER_DEGREE * DVec2::new(libm::cos(latitude_deg.to_radians()).max(0.01), 1.0)
}
