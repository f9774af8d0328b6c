//! Terrains. Ours is a 16-bit greyscale PNG whose `overdub` text chunk gives its scale in TOML.
//!
//! Each format's reader yields a [`Survey`] of just what the file says, and `guess` supplies the
//! rest of what a battle needs. Sizes are checked before anything is allocated for them.

mod esri;
mod excerpt;
mod geotiff;
mod guess;
mod pictures;
mod raw;
#[cfg(test)]
mod tests;
mod tiles;
mod voids;
mod zipped;

use std::path::Path;

use anyhow::{bail, ensure};
use glam::{DVec2, UVec2, Vec2};

pub use excerpt::Excerpt;
pub use pictures::encode;

use crate::terrain::{BadTerrain, HeightMap, MAX_SIDE, Scale, Terrain};

/// The extensions that are read, in lower case. A file's own may be in any case.
pub const EXTENSIONS: &[&str] = &["png", "pgm", "raw", "r16", "asc", "hgt", "tif", "tiff", "zip"];
/// Room for the largest map as text.
const MAX_MIB: u64 = 256;
const METRES_PER_DEGREE: f64 = 111_320.0;

/// A map, with what was learnt and assumed in reading it.
pub struct Import {
    pub map: HeightMap,
    /// The lowest and highest values, in the file's own units.
    pub range: (f32, f32),
    /// How many samples the file has each way.
    pub size: UVec2,
    /// A cell's true size, as a share of the square that stands for it in `map`.
    pub stretch: Vec2,
    /// How the samples were read, where the file does not say.
    pub encoding: Option<Encoding>,
    pub warnings: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Brightness,
    TerrainRgb,
    Terrarium,
    Bytes,
    LittleEndian,
    BigEndian,
    Floats,
}

impl Encoding {
    /// The ways in which a file that was read like this might have been meant.
    pub fn alternatives(self) -> &'static [Self] {
        match self {
            Self::Brightness | Self::TerrainRgb | Self::Terrarium => {
                &[Self::Brightness, Self::TerrainRgb, Self::Terrarium]
            }
            _ => &[Self::Bytes, Self::LittleEndian, Self::BigEndian, Self::Floats],
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Brightness => "brightness",
            Self::TerrainRgb => "Terrain-RGB",
            Self::Terrarium => "Terrarium",
            Self::Bytes => "8-bit",
            Self::LittleEndian => "16-bit, little-endian",
            Self::BigEndian => "16-bit, big-endian",
            Self::Floats => "32-bit floats",
        }
    }
}

impl Import {
    /// A map that needed no guess.
    pub fn exact(map: HeightMap, range: (f32, f32)) -> Self {
        let size = UVec2::new(map.width as u32, map.depth as u32);
        Self { map, range, size, stretch: Vec2::ONE, encoding: None, warnings: Vec::new() }
    }

    /// The map with its true proportions.
    pub fn in_proportion(self) -> HeightMap {
        excerpt::stretched(self.map, self.stretch)
    }
}

struct Survey {
    width: usize,
    depth: usize,
    /// The samples in rows from the north, in the file's own units. NaN means no data.
    values: Vec<f32>,
    units: Units,
    encoding: Option<Encoding>,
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
    let import = import(path)?;
    // Missions have been laid out on the other formats' own grids, whose cells were taken as square.
    let is_tiff = matches!(super::extension(path).as_str(), "tif" | "tiff");
    Ok(if is_tiff { import.in_proportion() } else { import.map })
}

pub fn terrain(path: &Path) -> anyhow::Result<Terrain> {
    super::about(path.display(), || Ok(read(path)?.try_into()?))
}

pub fn import(path: &Path) -> anyhow::Result<Import> {
    import_as(path, None)
}

/// With no `encoding`, the likeliest one is used.
pub fn import_as(path: &Path, encoding: Option<Encoding>) -> anyhow::Result<Import> {
    let bytes = super::read(path, MAX_MIB)?;
    let survey = if super::extension(path) == "zip" {
        let (name, bytes) = zipped::terrain(&bytes)?;
        super::about(name.display(), || survey(&bytes, &name, encoding))?
    } else {
        survey(&bytes, path, encoding)?
    };
    drop(bytes);
    survey.into_import()
}

fn survey(bytes: &[u8], path: &Path, encoding: Option<Encoding>) -> anyhow::Result<Survey> {
    let name = super::stem(path);
    match super::extension(path).as_str() {
        "pgm" => pictures::pgm(bytes),
        "raw" => raw::shades(bytes, &name, &[2, 1], encoding),
        "r16" => raw::shades(bytes, &name, &[2], encoding),
        "hgt" => raw::srtm(bytes, &name),
        "asc" => esri::grid(bytes),
        "tif" | "tiff" => geotiff::survey(bytes),
        "png" => pictures::png(bytes, path, encoding),
        // A PNG opens whatever its extension.
        _ if bytes.starts_with(b"\x89PNG") => pictures::png(bytes, path, encoding),
        _ => bail!("a terrain's name ends in one of .{}", EXTENSIONS.join(", .")),
    }
}

pub(super) fn decode(png: &[u8]) -> anyhow::Result<HeightMap> {
    Ok(pictures::png(png, Path::new(""), None)?.into_import()?.map)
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
