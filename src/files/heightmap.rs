//! A terrain is a 16-bit greyscale PNG whose `overdub` text chunk gives its scale in TOML.

use std::io::Cursor;
use std::path::Path;

use anyhow::{Context, bail, ensure};
use png::{BitDepth, ColorType};

use crate::terrain::{BadTerrain, HeightMap, MAX_SIDE};

const KEYWORD: &str = "overdub";
const MAX_MIB: u64 = 32;

pub fn read(path: &Path) -> anyhow::Result<HeightMap> {
    decode(&super::read(path, MAX_MIB)?)
}

pub fn decode(bytes: &[u8]) -> anyhow::Result<HeightMap> {
    let mut reader =
        png::Decoder::new(Cursor::new(bytes)).read_info().context("not a readable PNG")?;
    let (width, depth) = (reader.info().width as usize, reader.info().height as usize);
    ensure!(width.max(depth) <= MAX_SIDE, BadTerrain::Size(width, depth));
    if reader.output_color_type() != (ColorType::Grayscale, BitDepth::Sixteen) {
        bail!("a terrain is a 16-bit greyscale PNG, and this one is not");
    }
    let mut pixels = vec![0; width * depth * 2];
    reader.next_frame(&mut pixels).context("the PNG is damaged")?;
    // Some programs move text chunks behind the picture.
    reader.finish().context("the PNG is damaged")?;

    let chunks = &reader.info().uncompressed_latin1_text;
    let chunk = chunks.iter().find(|chunk| chunk.keyword.eq_ignore_ascii_case(KEYWORD));
    let chunk = chunk.with_context(|| {
        format!("there is no {KEYWORD:?} text chunk to give cell_m, low_m, high_m and water_m")
    })?;
    let scale = super::text::parse_toml(chunk.text.as_bytes()).context("its text chunk")?;
    let samples = pixels.chunks_exact(2).map(|pair| u16::from_be_bytes([pair[0], pair[1]]));
    Ok(HeightMap { width, depth, samples: samples.collect(), scale })
}

pub fn encode(map: &HeightMap) -> anyhow::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, map.width as u32, map.depth as u32);
    encoder.set_color(ColorType::Grayscale);
    encoder.set_depth(BitDepth::Sixteen);
    encoder.add_text_chunk(KEYWORD.into(), toml::to_string(&map.scale)?)?;
    let mut writer = encoder.write_header()?;
    writer
        .write_image_data(&map.samples.iter().flat_map(|s| s.to_be_bytes()).collect::<Vec<_>>())?;
    writer.finish()?;
    Ok(bytes)
}
