mod downloads;

use png::{BitDepth, ColorType};

use super::*;

const GRID: &str =
    "ncols 3\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 150\n-20 1.5 2\n30 40 55.25\n";

fn open(name: &str, bytes: impl AsRef<[u8]>) -> Result<Import, String> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), bytes).unwrap();
    import(&folder.path().join(name)).map_err(|error| format!("{error:#}"))
}

fn terrain(name: &str, bytes: impl AsRef<[u8]>) -> Terrain {
    open(name, bytes).unwrap().map.try_into().unwrap()
}

fn refusal(name: &str, bytes: impl AsRef<[u8]>) -> String {
    open(name, bytes).err().expect("it was accepted")
}

fn picture(size: [u32; 2], colours: ColorType, bits: BitDepth, pixels: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, size[0], size[1]);
    encoder.set_color(colours);
    encoder.set_depth(bits);
    // Too few pixels leave a file that is all header.
    encoder.write_header().unwrap().write_image_data(pixels).ok();
    bytes
}

fn grid(header: &str, side: usize, height: impl Fn(usize, usize) -> i32) -> String {
    let row = |j| (0..side).map(|i| format!("{} ", height(i, j))).collect::<String>() + "\n";
    format!("ncols {side}\nnrows {side}\n{header}\n{}", (0..side).map(row).collect::<String>())
}

#[test]
fn saving_and_opening_a_terrain_changes_no_height() {
    let scale = Scale { cell_m: 7.3, low_m: -61.7, high_m: 412.9, water_m: 3.3 };
    let map = HeightMap { width: 512, depth: 128, samples: (0..=u16::MAX).collect(), scale };
    let folder = tempfile::tempdir().unwrap();
    write(&folder.path().join("mine.png"), &map).unwrap();
    assert!(read(&folder.path().join("mine.png")).unwrap() == map);
}

#[test]
fn the_same_shades_are_the_same_map_in_every_picture_format() {
    let shades = [0u8, 10, 20, 100, 200, 255];
    let each = |copies| -> Vec<u8> { shades.iter().flat_map(|&s| vec![s; copies]).collect() };
    for (name, bytes) in [
        ("grey.png", picture([3, 2], ColorType::Grayscale, BitDepth::Eight, &shades)),
        ("deep.PNG", picture([3, 2], ColorType::Grayscale, BitDepth::Sixteen, &each(2))),
        ("rgb.png", picture([3, 2], ColorType::Rgb, BitDepth::Eight, &each(3))),
        ("rgba.png", picture([3, 2], ColorType::Rgba, BitDepth::Sixteen, &each(8))),
        ("binary.pgm", [b"P5\n# GIMP\n3 2\n255\n", &shades[..]].concat()),
        ("text.pgm", b"P2 3 2 255 0 10 20 100 200 255\n".to_vec()),
        ("hills-3x2.raw", shades.to_vec()),
        ("hills_3X2.R16", each(2)),
    ] {
        let map = open(name, bytes).unwrap().map;
        let wanted = shades.map(|shade| u16::from(shade) * 257);
        assert_eq!((map.width, map.depth, &map.samples[..]), (3, 2, &wanted[..]), "{name}");
        let terrain = Terrain::try_from(map).unwrap();
        assert!(terrain.heights().get(0, 0) < 0.0 && terrain.heights().get(2, 1) > 10.0);
    }
    assert_eq!(open("ten-bit.pgm", "P2 2 2 1023 3 4 5 1000\n").unwrap().range, (3.0, 1000.0));
}

#[test]
fn a_palette_of_broken_colours_is_refused() {
    for length in [2, 4, 770] {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, 2, 2);
        encoder.set_color(ColorType::Indexed);
        encoder.set_palette(vec![0; length]);
        encoder.write_header().unwrap().write_image_data(&[0; 4]).unwrap();
        assert!(refusal("map.png", bytes).contains("damaged"));
    }
}

#[test]
fn a_raw_file_reads_in_either_byte_order() {
    let slope: Vec<u16> = (0..400).map(|n| 9000 + n * 37).collect();
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<u8> = slope.iter().copied().flat_map(order).collect();
        assert_eq!(open("slope.raw", bytes).unwrap().map.samples, slope);
    }
}

#[test]
fn a_grid_reads_the_same_however_it_was_typed_or_saved() {
    let clean = open("clean.asc", GRID).unwrap();
    assert_eq!((clean.map.width, clean.map.depth, clean.range), (3, 2, (-20.0, 55.25)));
    let utf_16 = format!("\u{feff}{GRID}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        format!("\u{feff}My survey, 2019\n\n{}\n\n", GRID.to_uppercase().replace('\n', "\r\n\r\n")),
        GRID.replace('\n', "\r"),
        GRID.replace(' ', ","),
        GRID.replace(' ', ", "),
        GRID.replace('.', ","),
        GRID.replace(' ', ";").replace('.', ",") + ";;\n",
        GRID.replace("llcorner", "llcenter").replace("cellsize 150", "dx 150\ndy 150"),
        GRID.replace("30 40", "30\n40"),
    ];
    for variant in texts.map(String::into_bytes).into_iter().chain([utf_16]) {
        assert_eq!(open("variant.asc", variant).unwrap().map, clean.map);
    }
}

#[test]
fn a_bad_grid_is_refused_with_its_cause() {
    for (good, bad, cause) in [
        (" 55.25", "", "there are 5 heights (line 7 has 2)"),
        ("55.25", "55 6", "there are 7 heights"),
        ("40", "forty", "line 7: \"forty\""),
        ("40", "inf", "line 7"),
        ("40", "-3e38", "NODATA_value"),
        ("1.5", "1,500", "thousands"),
        ("cellsize", "celsize", "line 5: \"celsize\""),
        ("cellsize 150", "cellsize 0", "cellsize"),
        ("ncols 3\nnrows 2", "ncols 2\nnrows 3", "wrong way round"),
        ("ncols 3\n", "", "no ncols"),
    ] {
        let error = refusal("bad.asc", GRID.replace(good, bad));
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn no_data_is_sea_round_the_edge_and_ground_within() {
    let height = |i, j| if i < 5 || (i, j) == (12, 12) { -1 } else { 1600 + i as i32 };
    let text = grid("cellsize 50\nNODATA_value -1", 20, height);
    assert_eq!(open("site.asc", &text).unwrap().range, (1605.0, 1619.0));
    let terrain = terrain("site.asc", text);
    let heights = terrain.heights();
    assert!(heights.get(2, 2) < -20.0 && heights.get(5, 5) > 0.0);
    assert!((heights.get(12, 12) - heights.get(12, 11)).abs() < 1.1);
}

#[test]
fn a_cell_in_degrees_is_measured_at_its_latitude() {
    let header = "xllcorner -105.5\nyllcorner 60\ncellsize 0.001";
    let terrain = terrain("alps.asc", grid(header, 20, |i, _| 2000 + i as i32 * 10));
    let heights = terrain.heights();
    // 111 m by 56 m, as a square of the same area.
    assert!((heights.cell_m() - 78.7).abs() < 0.1);
    assert!((heights.get(19, 0) - heights.get(0, 0) - 190.0).abs() < 0.1);
    assert!(heights.get(0, 0) < 0.0 && heights.get(10, 0) > 0.0, "the lowest ground is flooded");
}

#[test]
fn an_srtm_tile_has_its_voids_filled_and_a_floor_under_its_sea() {
    let height = |n: usize| match n % 1201 {
        ..600 => 0,
        900 => i16::MIN,
        _ => 300,
    };
    let tile: Vec<u8> = (0..1201 * 1201).map(height).flat_map(i16::to_be_bytes).collect();
    let terrain = terrain("S34E018.hgt", tile);
    let heights = terrain.heights();
    assert!((heights.cell_m() - 84.7).abs() < 0.1);
    assert!(heights.get(10, 10) < -20.0 && (heights.get(900, 0) - 300.0).abs() < 0.1);
}

#[test]
fn a_size_past_the_limit_or_not_borne_out_is_refused() {
    let header = |side| picture([side, side], ColorType::Rgba, BitDepth::Sixteen, &[]);
    for (name, bytes, cause) in [
        ("huge.png", header(60_000), "2 to 4097"),
        ("hollow.png", header(4097), "cut short"),
        ("huge.pgm", b"P5 4098 2 255 ".to_vec(), "2 to 4097"),
        ("hollow.pgm", b"P5 4097 4097 255 ..".to_vec(), "cut short"),
        ("huge.asc", GRID.replace("ncols 3", "ncols 3000000000").into(), "2 to 4097"),
        ("long-4098x2.r16", vec![0; 4098 * 4], "2 to 4097"),
        ("short-9x9.r16", vec![0; 50], "its name says 9×9"),
        ("oblong.r16", vec![0; 12], "put its size in its name"),
        ("empty.hgt", vec![], "0×0"),
        ("photo.jpg", vec![0; 50], ".png, .pgm"),
    ] {
        let error = refusal(name, bytes);
        assert!(error.contains(cause), "{name}: {error}");
    }
    assert_eq!(open("widest-4097x2.raw", [7; 4097 * 2]).unwrap().map.width, 4097);
}
