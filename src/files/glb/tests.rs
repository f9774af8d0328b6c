use serde_json::{Value, json};

use super::*;
use crate::files::picture::Picture;

/// A triangle whose tip is at +z, textured from the right half of `my skin.png`.
fn triangle() -> (Value, Vec<u8>) {
    let numbers: [f32; 15] = [1., 0., 0., -1., 0., 0., 0., 0., 3., 0.6, 0.1, 0.9, 0.1, 0.7, 0.9];
    let json = json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "children": [1], "translation": [0, 5, 0] }, { "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0, "TEXCOORD_0": 1 }, "material": 0 }] }],
        "materials": [{ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } }],
        "textures": [{ "source": 0 }],
        "images": [{ "uri": "Textures/my%20skin.png" }],
        "accessors": [
            { "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [-1, 0, 0], "max": [1, 0, 3] },
            { "bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 3, "type": "VEC2" },
        ],
        "bufferViews": [{ "buffer": 0, "byteLength": 60 }],
        "buffers": [{ "byteLength": 60, "uri": "shape.bin" }],
    });
    (json, numbers.map(f32::to_le_bytes).concat())
}

fn open(file: &[u8]) -> Result<Import, String> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("Textures")).unwrap();
    let skin = Picture { width: 2, pixels: vec![[0, 0, 255], [204, 0, 0]] };
    skin.write_png(&folder.path().join("Textures/my skin.png")).unwrap();
    std::fs::write(folder.path().join("shape.bin"), triangle().1).unwrap();
    std::fs::write(folder.path().join("model.glb"), file).unwrap();
    read(&folder.path().join("model.glb")).map_err(|error| format!("{error:#}"))
}

fn changed(pointer: &str, value: Value) -> Vec<u8> {
    let mut json = triangle().0;
    *json.pointer_mut(pointer).unwrap() = value;
    json.to_string().into()
}

fn colour(import: &Import) -> [f32; 3] {
    let Paint::Colour(colour) = import.meshes[0].faces[0].1 else { panic!("it has no colour") };
    (colour * 255.0).round().into()
}

#[test]
fn a_model_is_the_same_with_its_data_beside_it_inside_it_or_after_it() {
    let (json, data) = triangle();
    let inline = format!("data:;base64,{}", base64::prelude::BASE64_STANDARD.encode(&data));
    let binary = gltf::Glb {
        header: gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 },
        json: changed("/buffers/0", json!({ "byteLength": 60 })).into(),
        bin: Some(data.into()),
    };
    let with_bom = format!("\u{feff}{json}").into_bytes();
    for file in [with_bom, changed("/buffers/0/uri", inline.into()), binary.to_vec().unwrap()] {
        let import = open(&file).unwrap();
        assert_eq!((import.triangles, colour(&import)), (1, [204.0, 0.0, 0.0]));
        let tip = import.meshes[0].faces[0].0[2];
        assert!(tip.distance(Vec3::new(0.0, 5.0, -3.0)) < 1e-4, "its front is ahead: {tip}");
    }
}

#[test]
fn a_plain_colour_is_linear_and_a_missing_texture_is_only_a_warning() {
    let grey = json!({ "baseColorFactor": [0.216, 0.216, 0.216, 1] });
    let import = open(&changed("/materials/0/pbrMetallicRoughness", grey)).unwrap();
    assert_eq!(colour(&import), [128.0; 3]);
    let import = open(&changed("/images/0/uri", "gone.png".into())).unwrap();
    assert!(import.warnings[0].contains("gone.png"), "{:?}", import.warnings);
}

#[test]
fn a_bad_model_is_refused_with_its_cause() {
    for (file, cause) in [
        (b"glTF\x02\0\0\0\x01\0\0\0".to_vec(), "not a readable glTF"),
        (changed("/meshes/0/primitives/0/attributes/POSITION", 9.into()), "not a readable glTF"),
        (changed("/nodes/0/children", json!([0])), "objects"),
        (changed("/accessors/0/count", 0.into()), "damaged"),
        (changed("/accessors/0/count", 30.into()), "cut short"),
        (changed("/accessors/1/componentType", 5125.into()), "packed"),
        (
            changed("/buffers/0/uri", "../elsewhere/gone.bin".into()),
            "no such file beside the model",
        ),
    ] {
        let error = open(&file).err().expect("it was accepted");
        assert!(error.contains(cause), "{error}");
    }
}
