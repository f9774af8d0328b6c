//! Elevation files as services hand them out.

use std::io::{Cursor, Write};

use tiff::encoder::{Compression, Predictor, TiffEncoder, colortype};
use tiff::tags::Tag;

use super::*;

/// A round hill, 1,000 m high, whose foot is at 4 m.
fn cone(side: usize) -> impl Iterator<Item = f32> {
    let half = (side / 2) as f32;
    (0..side * side).map(move |n| {
        let from_top = Vec2::new((n % side) as f32, (n / side) as f32).distance(Vec2::splat(half));
        (1000.0 * (1.0 - from_top / half)).round().max(4.0)
    })
}

fn geotiff(
    heights: &[i16],
    width: u32,
    step: [f64; 2],
    north: f64,
    keys: &[(u16, u16)],
) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    let encoder = TiffEncoder::new(&mut file).unwrap();
    let mut encoder =
        encoder.with_compression(Compression::Lzw).with_predictor(Predictor::Horizontal);
    let mut image =
        encoder.new_image::<colortype::GrayI16>(width, heights.len() as u32 / width).unwrap();
    let entries = keys.iter().flat_map(|&(key, value)| [key, 0, 1, value]);
    let directory: Vec<u16> = [1, 1, 0, keys.len() as u16].into_iter().chain(entries).collect();
    let tags = image.encoder();
    tags.write_tag(Tag::ModelPixelScaleTag, &[step[0], step[1], 0.0][..]).unwrap();
    tags.write_tag(Tag::ModelTiepointTag, &[0.0, 0.0, 0.0, 10.0, north, 0.0][..]).unwrap();
    tags.write_tag(Tag::GeoKeyDirectoryTag, &directory[..]).unwrap();
    tags.write_tag(Tag::GdalNodata, "-999").unwrap();
    image.write_data(heights).unwrap();
    file.into_inner()
}

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn a_geotiff_has_its_true_size_in_degrees_metres_feet_or_web_mercator() {
    let mut heights: Vec<_> = cone(100).map(|m| m as i16).collect();
    heights[5000] = -999;
    let second = 1.0 / 3600.0;
    for (step, north, keys, size_m, top_m) in [
        ([second; 2], 60.0, &[(1024, 2)][..], [1531.0, 3061.0], 1000.0),
        ([25.0; 2], 6e6, &[(1024, 1)], [2475.0; 2], 1000.0),
        ([100.0; 2], 6e6, &[(1024, 1), (3076, 9002), (4099, 9002)], [3018.0; 2], 305.0),
        ([50.0; 2], 8_402_238.0, &[(1024, 1), (3072, 3857)], [2475.0; 2], 1000.0),
    ] {
        let import = open("hill.TIF", geotiff(&heights, 100, step, north, keys)).unwrap();
        assert_eq!((import.size, import.range.1.round()), (UVec2::splat(100), top_m));
        assert!(import.range.0 > 0.0, "no data is not a height");
        let found_m = import.in_proportion().half_size() * 2.0;
        assert!(found_m.abs_diff_eq(size_m.into(), 15.0), "{keys:?}: {found_m}");
    }
}

#[test]
fn a_geotiff_in_tiles_has_every_height_in_its_place() {
    // The file is a cone with a small void, in LZW tiles that overhang its edges.
    let map = import("tests/inputs/tiled-lzw.tif".as_ref()).unwrap().map;
    for (i, j) in [(200, 150), (0, 0), (255, 255), (256, 256), (409, 299)] {
        let wanted_m = 600.0 - Vec2::new(i as f32 - 200.0, j as f32 - 150.0).length() * 3.0;
        let found_m = map.scale.metres(map.samples[j * map.width + i]) + map.scale.water_m;
        assert!((found_m - wanted_m).abs() <= 1.0, "{i}, {j}: {found_m}");
    }
}

#[test]
fn a_geotiff_that_runs_from_the_south_is_turned_north_up() {
    let map = |heights: &[i16], south| {
        open("a.tif", geotiff(heights, 2, [25.0, south], 0.0, &[(1024, 1)])).unwrap().map
    };
    assert_eq!(map(&[10, 20, 30, 40], 25.0), map(&[30, 40, 10, 20], -25.0));
}

#[test]
fn a_zipped_tile_reads_like_the_tile_and_a_doubtful_archive_is_refused() {
    let tile: Vec<u8> = cone(61).flat_map(|m| (m as i16).to_be_bytes()).collect();
    let archive =
        zipped(&[("__MACOSX/._N22W160.hgt", b"?"), ("view.png", b"?"), ("a/N22W160.hgt", &tile)]);
    assert_eq!(
        open("download.zip", &archive).unwrap().map,
        open("N22W160.hgt", &tile).unwrap().map
    );
    for (bytes, cause) in [
        (zipped(&[("a.hgt", &tile), ("b.hgt", &tile)]), "several terrains"),
        (zipped(&[("readme.txt", b"")]), "no terrain"),
        (archive[..archive.len() / 2].to_vec(), "cut short"),
    ] {
        assert!(refusal("download.zip", bytes).contains(cause), "{cause}");
    }
}

#[test]
fn a_map_tile_is_told_from_a_picture_and_its_name_gives_its_size() {
    let coloured = |colour: &dyn Fn(f32) -> [u8; 3]| {
        let pixels: Vec<_> = cone(64).flat_map(colour).collect();
        picture([64, 64], ColorType::Rgb, BitDepth::Eight, &pixels)
    };
    let digits = |number: f32| *(number as u32).to_be_bytes().last_chunk().unwrap();
    let terrain_rgb = coloured(&|m| digits((m + 10_000.0) * 10.0));
    let terrarium = coloured(&|m| digits((m + 32_768.0) * 256.0));
    for (file, encoding) in
        [(&terrain_rgb, Encoding::TerrainRgb), (&terrarium, Encoding::Terrarium)]
    {
        let import = open("kauai-14-900-8191.png", file).unwrap();
        assert_eq!((import.encoding, import.range), (Some(encoding), (4.0, 1000.0)));
        assert_eq!(import.map.scale.cell_m.round(), 38.0);
    }
    let tinted = coloured(&|m| [100 + (m / 20.0) as u8, 80 + (m / 8.0) as u8, 60]);
    assert_eq!(open("tinted.png", tinted).unwrap().encoding, Some(Encoding::Brightness));
}

#[test]
fn floats_with_no_header_are_not_taken_for_bytes_unless_that_is_asked() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("hill.raw");
    std::fs::write(&path, cone(64).flat_map(|m| (m / 1000.0).to_le_bytes()).collect::<Vec<_>>())
        .unwrap();
    assert_eq!(import(&path).unwrap().size, UVec2::splat(64));
    assert_eq!(import_as(&path, Some(Encoding::Bytes)).unwrap().size, UVec2::splat(128));
}

#[test]
fn a_place_that_is_shrunk_keeps_its_proportions_and_a_sea_to_dive_in() {
    let scale = Scale { cell_m: 100.0, low_m: -100.0, high_m: 1100.0, water_m: 0.0 };
    let samples = cone(200).map(|m| scale.sample(m)).collect();
    let source = HeightMap { width: 200, depth: 200, samples, scale };
    let (low, high) = (Vec2::new(-9950.0, -4950.0), Vec2::new(9950.0, 4950.0));
    let map = Excerpt { low, high, across_m: 1990.0, water_m: 200.0 }.cut_from(&source);
    let terrain = Terrain::try_from(map).unwrap();
    assert!(terrain.half_size().abs_diff_eq(high * 0.1, 6.0), "{}", terrain.half_size());
    assert!((terrain.height(Vec2::splat(5.0)) - 81.0).abs() < 1.5);
    assert!(terrain.height(low * 0.1) < -40.0);
}
