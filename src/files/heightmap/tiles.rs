//! Map tiles, whose colours spell heights in metres. Nothing in a tile says that it is one.

use std::f64::consts::PI;
use std::path::Path;

use glam::DVec2;

use super::{Encoding, METRES_PER_DEGREE, Survey, Units};

/// No ground on Earth lies outside these heights.
const EARTH_M: std::ops::RangeInclusive<f32> = -11_500.0..=9000.0;
/// The cell of a tile whose name does not place it, as at zoom 12.
const USUAL_CELL_M: f64 = 30.0;
const ZOOMS: std::ops::RangeInclusive<u32> = 5..=22;

/// Takes a picture in colour as a tile, if `encoding` or its colours say so. `shades` is its
/// brightness, and `pixels` are RGB or RGBA.
pub fn reread(shades: Survey, pixels: &[u8], path: &Path, encoding: Option<Encoding>) -> Survey {
    let pixels = || pixels.chunks_exact(pixels.len() / shades.values.len());
    let heights = |encoding| pixels().map(move |pixel| height_m(encoding, pixel));
    let is_likely = |&encoding: &Encoding| {
        let known = || heights(encoding).filter(|m| !m.is_nan());
        let reds = || pixels().map(|pixel| pixel[0]);
        // Red is a tile's highest digit. Where it varies, the lower ones go round like noise.
        let is_one_band = reds().max() <= reds().min().map(|least| least.saturating_add(1));
        known().all(|m| EARTH_M.contains(&m))
            && reds().any(|red| red > 0)
            && (is_one_band || roughness(known()) * 2.0 < roughness(shades.values.iter().copied()))
    };
    let likeliest = || [Encoding::TerrainRgb, Encoding::Terrarium].into_iter().find(is_likely);
    let Some(encoding @ (Encoding::TerrainRgb | Encoding::Terrarium)) = encoding.or_else(likeliest)
    else {
        return shades;
    };
    let cell_m = named_width_m(path).map(|width_m| width_m / shades.width as f64);
    let mut warnings = vec![format!("its colours are read as heights in {}", encoding.name())];
    warnings.extend(cell_m.is_none().then(|| {
        format!("its name does not end in zoom-x-y, so its cells are taken as {USUAL_CELL_M} m")
    }));
    Survey {
        values: heights(encoding).collect(),
        units: Units::Metres {
            cell_m: DVec2::splat(cell_m.unwrap_or(USUAL_CELL_M)),
            clipped: true,
        },
        encoding: Some(encoding),
        warnings,
        ..shades
    }
}

fn height_m(encoding: Encoding, pixel: &[u8]) -> f32 {
    let number = i32::from_be_bytes([0, pixel[0], pixel[1], pixel[2]]);
    match (encoding, pixel.get(3)) {
        (_, Some(0)) => f32::NAN,
        (Encoding::TerrainRgb, _) => (number - 100_000) as f32 / 10.0,
        _ => (number - (32_768 << 8)) as f32 / 256.0,
    }
}

/// The sum of the steps between samples, as a multiple of their range.
fn roughness(values: impl Iterator<Item = f32>) -> f64 {
    let (mut low, mut high, mut steps, mut last) = (f32::MAX, f32::MIN, 0.0, None);
    for value in values {
        steps += f64::from((value - last.replace(value).unwrap_or(value)).abs());
        (low, high) = (low.min(value), high.max(value));
    }
    steps / f64::from(high - low).max(1.0)
}

/// A tile's width on the ground, if its path ends in its zoom, column and row.
fn named_width_m(path: &Path) -> Option<f64> {
    let path = path.with_extension("").to_string_lossy().replace("@2x", "");
    let mut numbers = path.rsplit(['-', '_', '/', '\\']).map(|word| word.parse::<u32>().ok());
    let (row, column, zoom) = (numbers.next()??, numbers.next()??, numbers.next()??);
    let across = ZOOMS.contains(&zoom).then(|| 1 << zoom).filter(|&n| row < n && column < n)?;
    let northing = PI * (1.0 - 2.0 * (f64::from(row) + 0.5) / f64::from(across));
    Some(360.0 * METRES_PER_DEGREE / f64::from(across) / libm::cosh(northing))
}
