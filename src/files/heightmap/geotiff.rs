//! Heights in a TIFF, placed by its GeoTIFF tags if it has them.

use std::io::Cursor;

use anyhow::{Context, bail, ensure};
use glam::DVec2;
use tiff::ColorType;
use tiff::decoder::{Decoder, DecodingResult};
use tiff::tags::Tag;

use super::{Survey, Units, cell_at, check_size};
use crate::terrain::MAX_SIDE;

const DAMAGED: &str = "the TIFF is cut short, damaged, or packed other than by LZW or deflate";
/// Files that name no value for no data still use one far below any ground.
const LOWEST_M: f32 = -12_000.0;
const VOID_NEAR_LOWEST_M: f32 = -9999.0;
const UNPLACED_CELL_M: f64 = 30.0;
const METRES_PER_FOOT: f64 = 0.3048;
const EARTH_RADIUS_M: f64 = 6_378_137.0;

const UNSIGNED: u32 = 1;

// These are the GeoTIFF standard's numbers for keys and their values.
const MODEL_TYPE: u16 = 1024;
const GEOGRAPHIC: u16 = 2;
const PROJECTION: u16 = 3072;
const WEB_MERCATOR: u16 = 3857;
const GROUND_UNIT: u16 = 3076;
const HEIGHT_UNIT: u16 = 4099;
const FEET: [u16; 2] = [9002, 9003];

type Tiff<'a> = Decoder<Cursor<&'a [u8]>>;

/// Where the samples lie, in the file's own units.
struct Grid {
    /// The step to the next column and to the next row, eastwards and southwards.
    step: DVec2,
    first_row_y: f64,
}

/// The keys whose values are single numbers.
struct GeoKeys(Vec<u16>);

pub fn survey(bytes: &[u8]) -> anyhow::Result<Survey> {
    let mut tiff = Decoder::new(Cursor::new(bytes)).context(DAMAGED)?;
    let (width, depth) = tiff.dimensions().context(DAMAGED)?;
    let (width, depth) = (width as usize, depth as usize);
    check_size(width, depth)?;
    let ColorType::Gray(bits @ (8 | 16 | 32 | 64)) = tiff.colortype().context(DAMAGED)? else {
        bail!("it is a picture in colour, not one band of heights; download the elevation model")
    };
    let keys = GeoKeys(tiff.get_tag_u16_vec(Tag::GeoKeyDirectoryTag).unwrap_or_default());
    let grid = Grid::read(&mut tiff)?;
    let no_data = tiff.get_tag_ascii_string(Tag::GdalNodata).ok();
    let no_data: Option<f32> = no_data.and_then(|text| text.trim().parse().ok());
    let is_shades =
        bits <= 16 && tiff.get_tag_u32(Tag::SampleFormat).unwrap_or(UNSIGNED) == UNSIGNED;
    let mut values =
        read_samples(&mut tiff, width, depth, usize::from(bits / 8)).context(DAMAGED)?;

    let mut warnings = Vec::new();
    if grid.is_none() && is_shades {
        let units = Units::Shades { white: 2f32.powi(bits.into()) - 1.0, scale: None };
        return Ok(Survey { width, depth, values, units, encoding: None, warnings });
    }
    for value in &mut values {
        let is_void = Some(*value) == no_data || *value == VOID_NEAR_LOWEST_M || *value < LOWEST_M;
        *value = if is_void { f32::NAN } else { *value * keys.metres_in(HEIGHT_UNIT) as f32 };
    }
    let cell_m = match grid {
        Some(grid) => {
            grid.turn_north_up(&mut values, width);
            grid.cell_m(&keys, depth)
        }
        None => {
            warnings
                .push(format!("it gives no scale, so its cells are taken as {UNPLACED_CELL_M} m"));
            DVec2::splat(UNPLACED_CELL_M)
        }
    };
    let units = Units::Metres { cell_m, clipped: true };
    Ok(Survey { width, depth, values, units, encoding: None, warnings })
}

/// Reads each tile or strip whole. The library's own way, row by row, fails on some valid LZW tiles.
fn read_samples(
    tiff: &mut Tiff,
    width: usize,
    depth: usize,
    sample_bytes: usize,
) -> anyhow::Result<Vec<f32>> {
    let (across, down) = tiff.chunk_dimensions();
    let (across, down) = (across as usize, down as usize);
    ensure!((1..=MAX_SIDE).contains(&across) && down > 0, "its tiles' size is out of range");
    let corners = (0..depth)
        .step_by(down)
        .flat_map(|top| (0..width).step_by(across).map(move |left| (left, top)));
    let mut values = vec![f32::NAN; width * depth];
    for (index, (left, top)) in (0..).zip(corners) {
        let mut chunk = DecodingResult::U8(Vec::new());
        tiff.read_chunk_to_buffer(&mut chunk, index, across * sample_bytes)?;
        for (row, samples) in
            values.chunks_mut(width).skip(top).zip(as_floats(chunk).chunks(across))
        {
            row[left..].iter_mut().zip(samples).for_each(|(value, sample)| *value = *sample);
        }
    }
    Ok(values)
}

fn as_floats(samples: DecodingResult) -> Vec<f32> {
    fn each<T>(samples: Vec<T>, convert: fn(T) -> f32) -> Vec<f32> {
        samples.into_iter().map(convert).collect()
    }
    match samples {
        DecodingResult::U8(samples) => each(samples, f32::from),
        DecodingResult::I8(samples) => each(samples, f32::from),
        DecodingResult::U16(samples) => each(samples, f32::from),
        DecodingResult::I16(samples) => each(samples, f32::from),
        DecodingResult::U32(samples) => each(samples, |sample| sample as f32),
        DecodingResult::I32(samples) => each(samples, |sample| sample as f32),
        DecodingResult::U64(samples) => each(samples, |sample| sample as f32),
        DecodingResult::I64(samples) => each(samples, |sample| sample as f32),
        DecodingResult::F16(samples) => each(samples, f32::from),
        DecodingResult::F32(samples) => samples,
        DecodingResult::F64(samples) => each(samples, |sample| sample as f32),
    }
}

impl GeoKeys {
    fn get(&self, key: u16) -> Option<u16> {
        let mut entries = self.0.as_chunks().0.iter().skip(1);
        entries.find_map(|&[id, held_in, _, value]| (id == key && held_in == 0).then_some(value))
    }

    fn metres_in(&self, unit: u16) -> f64 {
        if self.get(unit).is_some_and(|unit| FEET.contains(&unit)) { METRES_PER_FOOT } else { 1.0 }
    }
}

impl Grid {
    fn read(tiff: &mut Tiff) -> anyhow::Result<Option<Self>> {
        let mut numbers = |tag| tiff.get_tag_f64_vec(tag).unwrap_or_default();
        let tie = numbers(Tag::ModelTiepointTag);
        let grid = match (
            &numbers(Tag::ModelPixelScaleTag)[..],
            &numbers(Tag::ModelTransformationTag)[..],
        ) {
            (&[east, south, ..], _) => {
                let first_row_y = tie.get(4).map_or(0.0, |y| y + tie[1] * south);
                Self { step: DVec2::new(east, south), first_row_y }
            }
            (_, &[east, skew_x, _, _, skew_y, north, _, first_row_y, ..]) => {
                ensure!(skew_x == 0.0 && skew_y == 0.0, "its grid is rotated; export it north up");
                Self { step: DVec2::new(east, -north), first_row_y }
            }
            _ => return Ok(None),
        };
        let is_a_length = |step: f64| (1e-9..1e9).contains(&step.abs());
        ensure!(
            is_a_length(grid.step.x) && is_a_length(grid.step.y) && grid.first_row_y.abs() < 1e8,
            "its cells' size or place is out of range"
        );
        Ok(Some(grid))
    }

    fn turn_north_up(&self, values: &mut [f32], width: usize) {
        let (is_from_the_east, is_from_the_south) = (self.step.x < 0.0, self.step.y < 0.0);
        // Reversing all the samples turns both ways at once.
        if is_from_the_south {
            values.reverse();
        }
        if is_from_the_south != is_from_the_east {
            values.chunks_mut(width).for_each(<[f32]>::reverse);
        }
    }

    fn cell_m(&self, keys: &GeoKeys, depth: usize) -> DVec2 {
        let middle_y = self.first_row_y - self.step.y * depth as f64 * 0.5;
        let step = self.step.abs();
        let looks_like_degrees = step.max_element() < 0.1 && middle_y.abs() <= 90.0;
        if keys.get(MODEL_TYPE).map_or(looks_like_degrees, |model| model == GEOGRAPHIC) {
            cell_at(step, middle_y)
        } else if keys.get(PROJECTION) == Some(WEB_MERCATOR) {
            // That projection's metres grow with the distance from the equator.
            step / libm::cosh(middle_y / EARTH_RADIUS_M)
        } else {
            step * keys.metres_in(GROUND_UNIT)
        }
    }
}
