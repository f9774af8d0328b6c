//! Heights as shades in a PNG or a PGM.

use std::io::Cursor;
use std::path::Path;

use anyhow::{Context, ensure};
use image::codecs::pnm::PnmDecoder;
use image::{DynamicImage, ImageDecoder};
use png::{BitDepth, ColorType, Transformations};

use super::{Encoding, Survey, Units, check_size, tiles};
use crate::files::text;
use crate::terrain::HeightMap;

const KEYWORD: &str = "overdub";
const DAMAGED: &str = "the picture is cut short or damaged";
/// The shares of red, green and blue in brightness, by Rec. 709.
const LUMA: [f32; 3] = [0.2126, 0.7152, 0.0722];

pub fn png(bytes: &[u8], path: &Path, encoding: Option<Encoding>) -> anyhow::Result<Survey> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::EXPAND);
    let header = decoder.read_header_info().context("not a readable PNG")?;
    let (width, depth) = (header.width as usize, header.height as usize);
    check_size(width, depth)?;
    let mut reader = decoder.read_info().context(DAMAGED)?;
    // The decoder would panic on a palette of the wrong length.
    let palette = reader.info().palette.as_deref().unwrap_or_default();
    ensure!(palette.len() % 3 == 0 && palette.len() <= 3 * 256, "its palette is damaged");
    let (colours, bits) = reader.output_color_type();
    let (size, white) = if bits == BitDepth::Sixteen { (2, 65535.0) } else { (1, 255.0) };
    let mut pixels = vec![0; width * depth * colours.samples() * size];
    reader.next_frame(&mut pixels).context(DAMAGED)?;
    // Some programs move text chunks behind the picture.
    reader.finish().context(DAMAGED)?;

    let chunks = &reader.info().uncompressed_latin1_text;
    let chunk = chunks.iter().find(|chunk| chunk.keyword.eq_ignore_ascii_case(KEYWORD));
    let scale = chunk.map(|chunk| text::parse_toml(chunk.text.as_bytes()));
    let scale = scale.transpose().context("its text chunk")?;

    let mut coloured = false;
    let shade = |pixel: &[u8]| {
        let channel = |n: usize| {
            pixel[n * size..][..size].iter().fold(0.0, |sum, &byte| sum * 256.0 + f32::from(byte))
        };
        if colours.samples() < 3 {
            return channel(0);
        }
        coloured |= channel(0) != channel(1) || channel(1) != channel(2);
        (0..3).map(|n| channel(n) * LUMA[n]).sum::<f32>().round()
    };
    let values = pixels.chunks_exact(colours.samples() * size).map(shade).collect();
    let warnings = Vec::from_iter(coloured.then(in_colour));
    let may_be_a_tile = coloured && size == 1 && scale.is_none();
    let shades = Survey {
        width,
        depth,
        values,
        units: Units::Shades { white, scale },
        encoding: may_be_a_tile.then_some(Encoding::Brightness),
        warnings,
    };
    Ok(if may_be_a_tile { tiles::reread(shades, &pixels, path, encoding) } else { shades })
}

pub fn pgm(bytes: &[u8]) -> anyhow::Result<Survey> {
    let decoder = PnmDecoder::new(bytes).context("not a readable PGM")?;
    let width = decoder.header().width() as usize;
    let depth = decoder.header().height() as usize;
    check_size(width, depth)?;
    let white = decoder.header().maximal_sample() as f32;
    let warnings = Vec::from_iter(decoder.color_type().has_color().then(in_colour));
    let picture = DynamicImage::from_decoder(decoder).context(DAMAGED)?.into_luma16();
    // The decoder stretches the file's own range over the whole of a sample's.
    let values =
        picture.iter().map(|&shade| (f32::from(shade) / 65535.0 * white).round()).collect();
    Ok(Survey {
        width,
        depth,
        values,
        units: Units::Shades { white, scale: None },
        encoding: None,
        warnings,
    })
}

fn in_colour() -> String {
    "it is in colour, and its brightness is taken as height".into()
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
