//! Terrains: small made-up maps in every format, and the built-in recipes, then a battle on each.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use png::{BitDepth, ColorType};
use rand::Rng;
use rmpv::Value;
use serde_json::json;

use super::mutate::{Dictionary, TomlCorpus, corrupt_bytes};
use super::{Case, files, play};
use crate::battle::Battle;
use crate::cli::check;
use crate::editor::Editor;
use crate::files::{heightmap, mission, text};
use crate::missions;
use crate::missions::skirmish::{Forces, SkirmishMap};
use crate::sim::Replay;
use crate::terrain::Archipelago;

static RECIPES: LazyLock<TomlCorpus> =
    LazyLock::new(|| TomlCorpus::read(&files("terrains", "", "toml")));

/// A made-up map, with heights from -1 to 1.
struct Ground {
    width: usize,
    depth: usize,
    heights: Vec<f64>,
}

pub fn case(case: &mut Case) {
    let ground = Ground::random(case);
    let (name, mut bytes) = match case.rng.random_range(0..10) {
        0 => ("recipe.toml".into(), RECIPES.mutant(case)),
        1..4 => ground.png(case),
        4 => ground.pgm(case),
        5..7 => ground.headerless(case),
        _ => ground.esri(case),
    };
    corrupt_bytes(&mut bytes, case);
    fix_png_checksums(&mut bytes);
    let path = case.write(&name, bytes);
    if case.read(&path, check(&path)).is_some_and(|report| report.kind == "terrain") {
        fight_on(&baked(path), case);
    }
}

/// A recipe is played as the picture that it makes.
fn baked(path: PathBuf) -> PathBuf {
    if !path.ends_with("recipe.toml") {
        return path;
    }
    let recipe: Archipelago = text::read_toml(&path).unwrap();
    heightmap::write(&path.with_extension("png"), &recipe.generate().unwrap()).unwrap();
    path.with_extension("png")
}

fn fight_on(path: &Path, case: &mut Case) {
    if case.one_in(4) {
        Editor::open(path).unwrap();
    }
    let terrain = heightmap::terrain(path).unwrap();
    let map = case.one_in(3).then(|| SkirmishMap::new("map".into(), terrain).ok()).flatten();
    let scenario = match map {
        Some(map) => map.stage(&map.deploy(&Forces::default()), Replay::Intent),
        None => {
            let units = Some(*case.one_of(&[2, 12, 26]));
            let terrain = Some(path.into());
            let options = missions::Options { units, terrain, ..Default::default() };
            missions::load(mission::SANDBOX.as_ref(), &options)
        }
    };
    play::play_briefly(Battle::new(scenario.expect("there is room on any terrain")), case);
}

/// Returns the fields mutated, two times in three.
fn maybe_mutated(fields: serde_json::Value, case: &mut Case) -> Value {
    let mut document: Value = serde_json::from_value(fields).unwrap();
    if !case.one_in(3) {
        Dictionary::of([&document]).mutate(&mut document, case);
    }
    document
}

/// Writes out an array's items, each followed by `gap`.
fn words(list: &Value, gap: &str) -> String {
    let word = |it: &Value| it.as_str().map_or_else(|| it.to_string(), String::from) + gap;
    list.as_array().into_iter().flatten().map(word).collect()
}

impl Ground {
    fn random(case: &mut Case) -> Self {
        let width = *case.one_of(&[2, 3, 9, 33, 33, 64, 64]);
        let depth = *case.one_of(&[2, 5, 40, 300, width, width, width]);
        let shape = case.rng.random_range(0..7);
        let height = |n: usize| {
            let x = (n % width) as f64 / width as f64;
            let y = (n / width) as f64 / depth as f64;
            match shape {
                0 => 0.0,
                1 => x * 2.0 - 1.0,
                2 => case.rng.random_range(-1.0..1.0),
                3 => f64::from(case.one_in(40)),
                4 => (x * 9.0).sin().signum(),
                5 => ((x * 9.0).sin() * (y * 7.0).cos() * 0.2).min(0.02),
                _ => 1.0 - (x - 0.5).hypot(y - 0.5) * 2.8,
            }
        };
        let heights = (0..width * depth).map(height).collect();
        case.log(format_args!("shape {shape}, {width}×{depth}"));
        Self { width, depth, heights }
    }

    fn shades(&self) -> impl Iterator<Item = u16> {
        self.heights.iter().map(|height| ((height + 1.0) * 32_767.5) as u16)
    }

    fn png(&self, case: &mut Case) -> (String, Vec<u8>) {
        use BitDepth::*;
        use ColorType::*;
        let (colours, bits) = *case.one_of(&[
            (Grayscale, Sixteen),
            (Grayscale, Sixteen),
            (Grayscale, One),
            (GrayscaleAlpha, Eight),
            (Indexed, Four),
            (Rgb, Eight),
            (Rgba, Sixteen),
        ]);
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width as u32, self.depth as u32);
        encoder.set_color(colours);
        encoder.set_depth(bits);
        if colours == Indexed {
            encoder.set_palette(Vec::from_iter(0..*case.one_of(&[3, 47, 48])));
        }
        if case.one_in(6) {
            encoder.set_trns(vec![0; *case.one_of(&[1, 2, 6])]);
        }
        if case.one_in(12) {
            encoder.set_animated(1, 0).unwrap();
        }
        if !case.one_in(4) {
            let scale = json!({"cell_m": 30.0, "low_m": -60.0, "high_m": 90.0, "water_m": 0.0});
            let text = toml::to_string(&maybe_mutated(scale, case)).unwrap_or_default();
            encoder
                .add_text_chunk("overdub".into(), text.replace(|c: char| !c.is_ascii(), "?"))
                .unwrap();
        }
        let length = (self.width * colours.samples() * bits as usize).div_ceil(8) * self.depth;
        let pixels: Vec<_> = self.shades().flat_map(u16::to_be_bytes).collect();
        let pixels: Vec<_> = pixels.into_iter().cycle().take(length).collect();
        encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
        ("map.png".into(), bytes)
    }

    fn pgm(&self, case: &mut Case) -> (String, Vec<u8>) {
        let magic = *case.one_of(&["P1", "P2", "P2", "P3", "P4", "P5", "P5", "P6"]);
        let white = *case.one_of(&[1, 255, 1023, 65_535]);
        let header = maybe_mutated(json!([self.width, self.depth, white]), case);
        let shades = self.shades().map(|shade| (u32::from(shade) * white / 65_535) as u16);
        let body: Vec<u8> = match magic {
            "P1" | "P2" | "P3" => shades.flat_map(|it| format!("{it} ").into_bytes()).collect(),
            _ if white < 256 => shades.map(|shade| shade as u8).collect(),
            _ => shades.flat_map(u16::to_be_bytes).collect(),
        };
        let body = body.repeat(if matches!(magic, "P3" | "P6") { 3 } else { 1 });
        ("map.pgm".into(), [format!("{magic}\n{}", words(&header, "\n")).into(), body].concat())
    }

    /// RAW, R16 and HGT have no header, so their size or place is read from the file's name.
    fn headerless(&self, case: &mut Case) -> (String, Vec<u8>) {
        let place = *case.one_of(&["N40W106", "S90E000", "n99", "né", "s", "×"]);
        let size = words(&maybe_mutated(json!([self.width, self.depth]), case), "x");
        let size: String = size.chars().filter(char::is_ascii_alphanumeric).take(60).collect();
        let name = format!("{place}-{size}.{}", case.one_of(&["raw", "r16", "hgt", "hgt"]));
        let shift = case.rng.random_range(0..12);
        let bias = *case.one_of(&[0, 0x8000, 0xfff0]);
        let orders = [u16::to_be_bytes, u16::to_le_bytes];
        let order = *case.one_of(&orders);
        (name, self.shades().flat_map(|shade| order((shade >> shift).wrapping_add(bias))).collect())
    }

    fn esri(&self, case: &mut Case) -> (String, Vec<u8>) {
        let relief_m = *case.one_of(&[1e-3, 60.0, 900.0, 9e6]);
        let metres = |height: &f64| if *height < -0.9 { -9999.0 } else { height * relief_m };
        let rows = self.heights.chunks(self.width).map(|row| row.iter().map(metres).collect());
        let cell = *case.one_of(&[1e-9, 0.001, 1.0, 30.0, 1e9]);
        let grid = json!({
            "header": {
                "ncols": self.width, "nrows": self.depth, "xllcorner": 10.0, "yllcorner": 60.0,
                "cellsize": cell, "dx": cell, "NODATA_value": -9999.0,
            },
            "rows": rows.collect::<Vec<Vec<_>>>(),
        });
        let grid = maybe_mutated(grid, case);
        let gap = *case.one_of(&[" ", ",", ";"]);
        let header = grid["header"].as_map().into_iter().flatten();
        let header = header.map(|(key, it)| words(&vec![key.clone(), it.clone()].into(), " "));
        let rows = grid["rows"].as_array().into_iter().flatten().map(|row| words(row, gap));
        let text = header.chain(rows).collect::<Vec<_>>().join("\n");
        ("map.asc".into(), if case.one_in(6) { text.replace('.', ",") } else { text }.into())
    }
}

/// Gives each chunk of a PNG its right checksum, so that damage gets past it.
fn fix_png_checksums(file: &mut [u8]) -> Option<()> {
    let mut rest = file.starts_with(b"\x89PNG").then_some(file)?.get_mut(8..)?;
    loop {
        let length = u32::from_be_bytes(*rest.split_off_mut(..4)?.first_chunk()?);
        let sum = crc32fast::hash(rest.split_off_mut(..4 + length as usize)?);
        rest.split_off_mut(..4)?.copy_from_slice(&sum.to_be_bytes());
    }
}
