//! Height maps with no header. The size comes from the file's length or, if not square, its name.

use anyhow::{Context, bail, ensure};
use glam::DVec2;

use super::{Encoding, Survey, Units, cell_at, check_size};

/// The mean step between the bytes of a height map is far under this.
const NOISY_STEP: u64 = 16;
const SRTM_VOID: i16 = i16::MIN;
/// Far from the equator, a tile of one arc second has half as many columns.
const SRTM_NARROW: (usize, usize) = (1801, 3601);

/// Reads RAW and R16. `sizes` lists how many bytes a sample may have, if no `encoding` is given.
pub fn shades(
    bytes: &[u8],
    name: &str,
    sizes: &[usize],
    encoding: Option<Encoding>,
) -> anyhow::Result<Survey> {
    let encoding = encoding.or_else(|| holds_floats(bytes, name).then_some(Encoding::Floats));
    let sizes = match encoding {
        None => sizes,
        Some(Encoding::Bytes) => &[1],
        Some(Encoding::Floats) => &[4],
        Some(_) => &[2],
    };
    let (width, depth, size) = layout(bytes.len(), named_size(name), sizes)?;
    let encoding =
        encoding.unwrap_or_else(|| if size == 1 { Encoding::Bytes } else { byte_order(bytes) });
    let (values, white) = match encoding {
        Encoding::Bytes => (bytes.iter().copied().map(f32::from).collect(), 255.0),
        Encoding::Floats => {
            ensure!(floats(bytes).all(f32::is_finite), "it does not hold floats");
            let (low, high) =
                floats(bytes).fold((0.0f32, 1.0f32), |(low, high), it| (low.min(it), high.max(it)));
            ensure!((high - low).is_finite(), "it does not hold floats");
            (floats(bytes).map(|value| value - low).collect(), high - low)
        }
        Encoding::BigEndian => (words(bytes, u16::from_be_bytes).map(f32::from).collect(), 65535.0),
        _ => (words(bytes, u16::from_le_bytes).map(f32::from).collect(), 65535.0),
    };
    Ok(Survey {
        width,
        depth,
        values,
        units: Units::Shades { white, scale: None },
        encoding: Some(encoding),
        warnings: vec![format!(
            "it has no header, and is read as {width}×{depth}, {}",
            encoding.name()
        )],
    })
}

fn words(bytes: &[u8], order: fn([u8; 2]) -> u16) -> impl Iterator<Item = u16> {
    bytes.as_chunks().0.iter().map(move |&word| order(word))
}

fn floats(bytes: &[u8]) -> impl Iterator<Item = f32> {
    bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes)
}

/// A square of floats is also a square of bytes, which would be noise. Bytes that are taken as
/// floats are nearly all absurd, or else as smooth as a height map of bytes is.
fn holds_floats(bytes: &[u8], name: &str) -> bool {
    let is_a_height = |value: f32| value == 0.0 || (1e-9..1e5).contains(&value.abs());
    let steps: u64 = bytes.windows(2).map(|pair| u64::from(pair[0].abs_diff(pair[1]))).sum();
    layout(bytes.len(), named_size(name), &[4]).is_ok()
        && floats(bytes).all(is_a_height)
        && steps > bytes.len() as u64 * NOISY_STEP
}

/// Nothing says which byte comes first, but the wrong order turns slopes into noise.
fn byte_order(bytes: &[u8]) -> Encoding {
    let roughness = |order| -> u64 {
        let steps = words(bytes, order).zip(words(bytes, order).skip(1));
        steps.map(|(a, b)| u64::from(a.abs_diff(b))).sum()
    };
    // Swapping the bytes of 8-bit data that was widened only makes it 256 times lower.
    let widened = words(bytes, u16::from_le_bytes).all(|word| word.is_multiple_of(256));
    if !widened && roughness(u16::from_be_bytes) * 4 < roughness(u16::from_le_bytes) {
        Encoding::BigEndian
    } else {
        Encoding::LittleEndian
    }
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
        encoding: None,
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
