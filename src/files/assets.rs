//! The assets built into the executable, so that it runs from any folder. Tests read them all, so a
//! failure here is a broken build and not bad input.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use include_dir::{Dir, File, include_dir};

use super::{Clip, Mesh, heightmap, obj, sound, text};
use crate::recipe::Palette;
use crate::sim::Tuning;
use crate::terrain::{Archipelago, HeightMap, Terrain};

static MISSIONS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/missions");
static MODELS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/models");
static SOUNDS: Dir = include_dir!("$OUT_DIR/sounds");
static TERRAINS: Dir = include_dir!("$CARGO_MANIFEST_DIR/terrains");

fn named(folder: &'static Dir, extension: &str) -> BTreeMap<&'static str, &'static [u8]> {
    let entry = |file: &'static File| Some((file.path().file_stem()?.to_str()?, file.contents()));
    let files =
        folder.files().filter(|file| file.path().extension().is_some_and(|e| e == extension));
    files.filter_map(entry).collect()
}

/// The side of the window's square icon, and its RGBA bytes.
pub fn icon() -> (u32, Vec<u8>) {
    let file = std::io::Cursor::new(include_bytes!("../../assets/desktop/overdub.png"));
    let mut reader = png::Decoder::new(file).read_info().expect("the built-in icon");
    let mut rgba = vec![0; reader.output_buffer_size().unwrap_or(0)];
    (reader.next_frame(&mut rgba).expect("the built-in icon").width, rgba)
}

pub fn tuning() -> Tuning {
    static TUNING: LazyLock<Tuning> = LazyLock::new(|| {
        text::parse_toml(include_bytes!("../../assets/tuning.toml")).expect("the built-in tuning")
    });
    TUNING.clone()
}

/// The tuning, with `close-quarters.toml` laid over it.
pub fn close_quarters_tuning() -> Tuning {
    static TUNING: LazyLock<Tuning> = LazyLock::new(|| {
        let parse = |bytes| text::parse_toml::<toml::Value>(bytes).expect("a built-in tuning");
        let mut tuning = parse(include_bytes!("../../assets/tuning.toml"));
        overlay(&mut tuning, parse(include_bytes!("../../assets/close-quarters.toml")));
        tuning.try_into().expect("the built-in tuning for close quarters")
    });
    TUNING.clone()
}

/// A table of changes applies to a table key by key, and to a list of rows by their names.
fn overlay(base: &mut toml::Value, changes: toml::Value) {
    use toml::Value::{Array, Table};
    match (base, changes) {
        (Table(base), Table(changes)) => {
            for (key, change) in changes {
                overlay(base.entry(key).or_insert(false.into()), change);
            }
        }
        (Array(rows), Table(changes)) => {
            for (name, change) in changes {
                let row = rows.iter_mut().find(|row| row["name"].as_str() == Some(&name));
                overlay(row.expect("a row of the built-in tuning"), change);
            }
        }
        (base, change) => *base = change,
    }
}

pub fn missions() -> BTreeMap<&'static str, &'static [u8]> {
    named(&MISSIONS, "toml")
}

pub fn terrain(name: &str) -> Option<HeightMap> {
    let bytes = *named(&TERRAINS, "png").get(name.to_lowercase().as_str())?;
    Some(heightmap::decode(bytes).expect("a built-in terrain"))
}

/// The terrain on which a doctrine is rehearsed. It is not listed, as no battle is fought on it.
pub fn drill_ground() -> Terrain {
    let recipe = text::parse_toml::<Archipelago>(include_bytes!("../../assets/drill-ground.toml"));
    let map = recipe.expect("the drill ground's recipe").generate();
    map.and_then(Terrain::try_from).expect("the drill ground")
}

pub fn campaign_map() -> HeightMap {
    let recipe = text::parse_toml::<Archipelago>(include_bytes!("../../assets/campaign-map.toml"));
    recipe.expect("the campaign map's recipe").generate().expect("the campaign's map")
}

pub fn terrain_names() -> impl Iterator<Item = &'static str> {
    named(&TERRAINS, "png").into_keys()
}

pub(super) fn palette() -> Palette {
    text::parse_toml(named(&MODELS, "toml")["palette"]).expect("the built-in palette")
}

/// The palette as MTL.
pub(super) fn materials() -> &'static [u8] {
    named(&MODELS, "mtl")["palette"]
}

pub fn models() -> BTreeMap<&'static str, Vec<Mesh>> {
    let decode = |(name, bytes)| {
        (name, obj::decode(bytes, |_| Ok(materials().into())).expect("a built-in model").meshes)
    };
    named(&MODELS, "obj").into_iter().map(decode).collect()
}

pub(super) fn sound_names() -> impl Iterator<Item = &'static str> {
    named(&SOUNDS, "wav").into_keys()
}

pub fn sounds() -> BTreeMap<&'static str, Clip> {
    let decode = |(name, bytes)| (name, sound::decode(bytes).expect("a built-in sound").clip);
    named(&SOUNDS, "wav").into_iter().map(decode).collect()
}
