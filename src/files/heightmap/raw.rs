//! Height maps with no header. The size comes from the file's length or, if not square, its name.

use anyhow::{Context, bail};
use glam::DVec2;

use super::{Survey, Units, cell_at, check_size};

const SRTM_VOID: i16 = i16::MIN;
/// Far from the equator, a tile of one arc second has half as many columns.
const SRTM_NARROW: (usize, usize) = (1801, 3601);

/// Reads RAW and R16. `sizes` lists how many bytes a sample may have.
pub fn shades(bytes: &[u8], name: &str, sizes: &[usize]) -> anyhow::Result<Survey> {
    let (width, depth, size) = layout(bytes.len(), named_size(name), sizes)?;
    let mut warnings =
        vec![format!("it has no header, and is read as {width}×{depth}, {}-bit", size * 8)];
    let (values, white) = if size == 1 {
        (bytes.iter().copied().map(f32::from).collect(), 255.0)
    } else {
        let words = |order: fn([u8; 2]) -> u16| bytes.as_chunks().0.iter().map(move |&w| order(w));
        // Nothing says which byte comes first, but the wrong order turns slopes into noise.
        let roughness = |order| -> u64 {
            words(order).zip(words(order).skip(1)).map(|(a, b)| u64::from(a.abs_diff(b))).sum()
        };
        // Swapping the bytes of 8-bit data that was widened only makes it 256 times lower.
        let widened = words(u16::from_le_bytes).all(|word| word.is_multiple_of(256));
        let big_endian =
            !widened && roughness(u16::from_be_bytes) * 4 < roughness(u16::from_le_bytes);
        warnings[0] += if big_endian { ", big-endian" } else { ", little-endian" };
        let order = if big_endian { u16::from_be_bytes } else { u16::from_le_bytes };
        (words(order).map(f32::from).collect(), 65535.0)
    };
    Ok(Survey { width, depth, values, units: Units::Shades { white, scale: None }, warnings })
}

/// Reads an SRTM tile, which is one degree square, holds big-endian metres, and is named for its
/// south-west corner, as `N40W106` is.
pub fn srtm(bytes: &[u8], name: &str) -> anyhow::Result<Survey> {
    let narrow = (bytes.len() == SRTM_NARROW.0 * SRTM_NARROW.1 * 2).then_some(SRTM_NARROW);
    let (width, depth, _) = layout(bytes.len(), narrow.or(named_size(name)), &[2])?;
    let metres = |&word| match i16::from_be_bytes(word) {
        SRTM_VOID => f32::NAN,
        metres => f32::from(metres),
    };
    let latitude = named_latitude(name);
    let unplaced = "its name does not begin as N40W106 does, so it is taken to lie on the equator";
    let degrees = 1.0 / DVec2::new((width - 1) as f64, (depth - 1) as f64);
    Ok(Survey {
        width,
        depth,
        values: bytes.as_chunks().0.iter().map(metres).collect(),
        units: Units::Metres { cell_m: cell_at(degrees, latitude.unwrap_or(0.0)), clipped: false },
        warnings: Vec::from_iter(latitude.is_none().then(|| unplaced.into())),
    })
}

/// The width, the depth and the bytes in a sample.
fn layout(
    length: usize,
    named: Option<(usize, usize)>,
    sizes: &[usize],
) -> anyhow::Result<(usize, usize, usize)> {
    let fitting = sizes.iter().find_map(|&size| {
        let side = (length / size).isqrt();
        let (width, depth) = named.unwrap_or((side, side));
        (width.checked_mul(depth)?.checked_mul(size)? == length).then_some((width, depth, size))
    });
    if let (None, Some((width, depth))) = (fitting, named) {
        bail!("its name says {width}×{depth}, and its {length} bytes do not make that");
    }
    let (width, depth, size) = fitting.with_context(|| {
        format!(
            "its {length} bytes do not make a square; unless it is cut short, put its size in its name, as in hills-513x257"
        )
    })?;
    check_size(width, depth)?;
    Ok((width, depth, size))
}

/// The last `WIDTHxHEIGHT` in a name.
fn named_size(name: &str) -> Option<(usize, usize)> {
    name.rmatch_indices(['x', '×']).find_map(|(at, cross)| {
        let is_other = |c: char| !c.is_ascii_digit();
        let width = name[..at].rsplit(is_other).next()?.parse().ok()?;
        let depth = name[at + cross.len()..].split(is_other).next()?.parse().ok()?;
        Some((width, depth))
    })
}

/// The latitude of a tile's middle, from its name.
fn named_latitude(name: &str) -> Option<f64> {
    let degrees = f64::from(name.get(1..3)?.parse::<u8>().ok()?);
    match name.get(..1)? {
        "n" => Some(degrees + 0.5),
        "s" => Some(0.5 - degrees),
        _ => None,
    }
}
