//! Imports point only one way, and devices stay at the edge. See `docs/architecture.md`.

use std::path::{Path, PathBuf};

/// A folder may import from later layers only.
const LAYERS: [&[&str]; 17] = [
    &["fuzz"],
    &["cli"],
    &["app"],
    &["ui", "render", "audio"],
    &["film"],
    &["storybook"],
    &["view"],
    &["live"],
    &["rival"],
    &["editor", "bot"],
    &["missions"],
    &["files"],
    &["battle"],
    &["timeline", "recipe", "doctrine"],
    &["sim"],
    &["ground"],
    &["terrain"],
];
const DEVICE_CRATES: [&str; 6] = ["three_d", "egui", "winit", "rodio", "alsa", "gilrs"];

fn layer(folder: &str) -> usize {
    let layer = LAYERS.iter().position(|layer| layer.contains(&folder));
    layer.unwrap_or_else(|| {
        panic!("{folder:?} is in no layer; import one folder in each `use crate::`")
    })
}

fn offences(folder: &str, source: &str) -> Vec<String> {
    let code: Vec<_> = source.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    let code = code.join("\n");
    let word = |rest: &str| {
        rest.chars().take_while(|c| c.is_alphanumeric() || *c == '_').collect::<String>()
    };
    let imports = code.split("crate::").skip(1).map(word);
    let upstream = imports.filter(|other| other != folder && layer(other) <= layer(folder));
    let devices = DEVICE_CRATES
        .iter()
        .filter(|name| layer(folder) >= layer("storybook") && code.contains(&format!("{name}::")));
    let climbs =
        code.contains("super::super").then(|| "super::super, which hides its target".into());
    upstream.chain(devices.map(|name| name.to_string())).chain(climbs).collect()
}

fn sources(path: &Path) -> Vec<PathBuf> {
    match std::fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.into()],
    }
}

#[test]
fn imports_point_only_rightwards() {
    let mut checked = 0;
    for path in sources(Path::new("src")) {
        let names: Vec<_> = path.iter().map(|name| name.to_str().unwrap()).collect();
        // Tests may stage what they need from any layer.
        let is_test = names.iter().any(|name| name.starts_with("test"));
        if names.len() > 2 && !is_test {
            let source = std::fs::read_to_string(&path).unwrap();
            assert_eq!(offences(names[1], &source), [""; 0], "{}", path.display());
            checked += 1;
        }
    }
    assert!(checked > 50);
}

#[test]
fn the_rule_catches_each_kind_of_offence() {
    assert_eq!(
        offences("sim", "use crate::timeline::Timeline;\nuse crate::terrain::Terrain;"),
        ["timeline"]
    );
    assert_eq!(offences("ui", "let sound = crate::audio::Sound;"), ["audio"]);
    assert_eq!(offences("view", "use egui::Pos2;"), ["egui"]);
}
