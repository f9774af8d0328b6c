use tempfile::TempDir;

use super::*;

const SLAB: &[u8] = b"v 900 0 0\nv 1300 0 0\nv 900 100 0\nf 1 2 3\n";
const BEEP: &[u8] =
    b"seconds = 0.5\nrate = 8000\npeak = 0.5\nvariants = 2\nlayers = [{ wave = 'sine', hz = 440, gain = 1 }]";

fn folder(files: &[(&str, &[u8])]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, bytes)| std::fs::write(folder.path().join(name), bytes).unwrap());
    folder
}

#[test]
fn a_players_model_or_recipe_takes_the_place_and_size_of_the_built_in_one() {
    let recipe = b"[[parts]]\nname = 'body'\nshapes = [{ colour = 'mine', box = [1, 1, 1] }]";
    let files =
        [("Tank_Red.OBJ", SLAB), ("rock.toml", recipe), ("palette.toml", b"mine = [255, 0, 0]")];
    let mut warnings = Vec::new();
    let own = models(folder(&files).path(), &mut warnings);
    let built_in = assets::models();
    assert_eq!(warnings, [""; 0]);
    for (name, triangles) in [("tank-red", 1), ("rock", 12)] {
        let (centre, size) = model::extent(&own[name]);
        let wanted = model::extent(&built_in[name]);
        assert_eq!((own[name].len(), own[name][0].faces.len()), (1, triangles));
        assert!(centre.distance(wanted.0) < 0.001 && (size - wanted.1).abs() < 0.001);
    }
    let [a, b, c] = own["tank-red"][0].faces[0].0;
    assert!((a.distance(b) / a.distance(c) - 4.0).abs() < 0.001, "it keeps its proportions");
    assert_eq!(own["rock"][0].faces[0].1, model::Paint::Colour(glam::Vec3::X));
}

#[test]
fn a_players_sound_or_recipe_replaces_every_built_in_variant() {
    let recipe = "seconds = 0.05\nrate = 8000\npeak = 0.5\nlayers = [{ wave = 'noise', gain = 1 }]";
    let (_, click) = toml::from_str::<SoundRecipe>(recipe).unwrap().to_wavs().unwrap().remove(0);
    let folder = folder(&[("gun.wav", &click), ("gun.7.wav", &click), ("blast.toml", BEEP)]);
    let clips = sounds(folder.path(), &mut Vec::new());
    let lengths = |sound| -> Vec<_> {
        let variants = clips.iter().filter(|(name, _)| without_variant(name) == sound);
        variants.map(|(_, clip)| clip.samples.len()).collect()
    };
    assert_eq!((lengths("gun"), lengths("blast")), (vec![400; 2], vec![4000; 2]));
    assert_eq!(lengths("flak").len(), 4);
}

#[test]
fn a_file_that_cannot_be_used_is_named_with_its_cause_and_the_built_in_one_stays() {
    let mut warnings = Vec::new();
    let files = [
        ("boat.obj", &b"v 1 2"[..]),
        ("tank.fbx", b""),
        ("zeppelin.obj", SLAB),
        ("notes.txt", b""),
    ];
    let models = models(folder(&files).path(), &mut warnings);
    let clips = sounds(folder(&[("gun.wav", b"RIFF")]).path(), &mut warnings);
    assert_eq!(models["boat"][0].faces, assets::models()["boat"][0].faces);
    assert_eq!(clips.len(), assets::sounds().len());
    let causes =
        ["tank.fbx: only .obj", "zeppelin.obj: nothing", "boat.obj: line 1", "gun.wav: not a"];
    assert_eq!(warnings.len(), causes.len());
    warnings.iter().zip(causes).for_each(|(text, cause)| assert!(text.contains(cause), "{text}"));
}
