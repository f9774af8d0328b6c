use super::*;
use crate::files::model::MAX_TRIANGLES;

const SQUARE: &str =
    "mtllib paint.mtl\nv 0 0 0\nv 1.5 0 0\nv 1.5 1 0\nv 0 1 0\nusemtl red\nf 1 2 3 4\n";
const PAINT: &str = "newmtl Red\nKa 1\nKd 1 0 0\n";

fn open(obj: impl AsRef<[u8]>) -> Result<Import, String> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("model.obj"), obj).unwrap();
    std::fs::write(folder.path().join("Paint.MTL"), PAINT).unwrap();
    read(&folder.path().join("model.obj")).map_err(|error| format!("{error:#}"))
}

#[test]
fn a_model_reads_the_same_however_it_was_exported() {
    let clean = open(SQUARE).unwrap();
    assert_eq!((clean.triangles, clean.meshes[0].faces[0].1), (2, Paint::Colour(Vec3::X)));
    let utf_16 = format!("\u{feff}{SQUARE}").encode_utf16().flat_map(u16::to_be_bytes).collect();
    let texts = [
        format!("\u{feff}My model\n\n{}", SQUARE.to_uppercase().replace('\n', "\r\n")),
        SQUARE.replace('\n', " # note\r"),
        SQUARE.replace(' ', "\t").replace("1.5", "1,5"),
        SQUARE.replace("1 2 3 4", "-4 -3 \\\n-2 -1"),
        SQUARE.replace("1 2 3 4", "1/9/9 2//9 3/9 4\nl 1 2 3\np 1"),
        SQUARE.replace("paint.mtl", "gone.mtl C:\\My Models\\paint.mtl"),
    ];
    let latin_1 = [b"# caf\xe9\n", SQUARE.as_bytes()].concat();
    for variant in texts.map(String::into_bytes).into_iter().chain([utf_16, latin_1]) {
        assert_eq!(open(variant).unwrap().meshes[0].faces, clean.meshes[0].faces);
    }
}

#[test]
fn a_librarys_name_may_have_spaces_whether_or_not_they_are_escaped() {
    for name in
        ["my paint.mtl", "absent.mtl my\\ paint.mtl", "\"my paint.mtl\"", "a\\ b/my\\ paint.mtl"]
    {
        let library = |name: &str| (name == "my paint.mtl").then(|| PAINT.into()).context("absent");
        let model = decode(SQUARE.replace("paint.mtl", name).as_bytes(), library).unwrap();
        assert_eq!(model.meshes[0].faces[0].1, Paint::Colour(Vec3::X), "{name}");
    }
}

#[test]
fn a_concave_face_covers_its_own_area_and_faces_its_own_way() {
    let corners = "v 0 0 0\nv 0 3 0\nv 0 3 3\nv 0 2 3\nv 0 2 1\nv 0 1 1\nv 0 1 3\nv 0 0 3\n";
    for (face, way) in [("f 1 2 3 4 5 6 7 8", 1.0), ("f 8 7 6 5 4 3 2 1", -1.0)] {
        let model = open(format!("{corners}{face}")).unwrap();
        let areas = model.meshes[0].faces.iter().map(|([a, b, c], _)| (b - a).cross(c - a).x * way);
        assert!(areas.clone().all(|twice| twice >= 0.0));
        assert_eq!(areas.sum::<f32>(), 14.0);
    }
}

#[test]
fn a_missing_library_is_only_a_warning_and_vertices_may_bring_colours() {
    let model = open(SQUARE.replace("paint.mtl", "gone.mtl")).unwrap();
    assert!(model.warnings[0].contains("gone.mtl") && model.meshes[0].faces[0].1 == Paint::Team);
    let model = open("v 0 0 0 0 0 255\nv 1 0 0 0 0 255\nv 0 1 0 0 0 255\nusemtl\nf 1 2 3").unwrap();
    assert_eq!(model.meshes[0].faces[0].1, Paint::Colour(Vec3::Z));
}

#[test]
fn only_an_object_with_a_pivot_is_a_part_of_its_own() {
    let model = open(format!("{SQUARE}o rotor@0,2,0\ng tip\nf 1 2 3\no Cube\nf 1 3 4")).unwrap();
    let parts: Vec<_> = model.meshes.iter().map(|m| (&*m.name, m.pivot.y, m.faces.len())).collect();
    assert_eq!(parts, [("body", 0.0, 3), ("rotor", 2.0, 1)]);
}

#[test]
fn a_bad_model_is_refused_with_its_cause() {
    for (good, bad, cause) in [
        ("v 1.5 1 0", "v 1.5 one 0", "line 4"),
        ("v 1.5 1 0", "v 1.5 1", "line 4"),
        ("v 1.5 1 0", "v nan 1 0", "out of range"),
        ("1 2 3 4", "1 2 5", "names a vertex"),
        ("1 2 3 4", "0 1 2", "names a vertex"),
        ("1 2 3 4", "1 2 x", "line 7"),
        ("1 2 3 4", "1 1 1", "one place"),
        ("f 1 2 3 4", "", "no faces"),
        ("f 1 2 3 4", &"f 1 2 3\n".repeat(MAX_TRIANGLES + 1), "20000 triangles"),
        ("f 1 2 3 4", &"f 1 2 3\n".repeat(5000), "long triangles"),
    ] {
        let error = open(SQUARE.replace(good, bad)).err().expect("it was accepted");
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn blenders_linear_colours_are_not_left_too_dark() {
    let grey = |header: &str| {
        let library = |_: &str| Ok(format!("{header}\nnewmtl red\nKd 0.216 0.216 0.216").into());
        let paint = decode(SQUARE.as_bytes(), library).unwrap().meshes[0].faces[0].1;
        let Paint::Colour(colour) = paint else { panic!("it has no colour") };
        (colour.x * 255.0).round()
    };
    assert_eq!([grey("# Blender 4.1 MTL File: 'None'"), grey("# Other")], [128.0, 55.0]);
}

#[test]
fn each_face_takes_its_colour_from_the_texture() {
    let folder = tempfile::tempdir().unwrap();
    let skin = crate::files::picture::Picture { width: 1, pixels: vec![[255, 0, 0], [0, 0, 255]] };
    skin.write_png(&folder.path().join("Skin.png")).unwrap();
    let library = "newmtl red\nKd 1 1 1\nmap_Kd -s 1 1 1 C:\\maps\\skin.png";
    std::fs::write(folder.path().join("paint.mtl"), library).unwrap();
    let faces = "vt 0.5 0.9\nvt 0.5 0.1\nf 1/1 2/1 3/1\nf 1/-1 3/-1 4/-1\nf 1 2 4";
    std::fs::write(folder.path().join("model.obj"), SQUARE.replace("f 1 2 3 4", faces)).unwrap();
    let model = read(&folder.path().join("model.obj")).unwrap();
    let paints: Vec<_> = model.meshes[0].faces.iter().map(|face| face.1).collect();
    assert_eq!(paints, [Vec3::X, Vec3::Z, Vec3::ONE].map(Paint::Colour));
    assert_eq!(model.warnings, [""; 0]);
}
