use std::sync::Arc;

use super::*;
use crate::files::assets;
use crate::files::own::Skin;
use crate::missions::OwnMission;

const RELEASED: &str = "tests/released/mission-1.odmission";

fn refusal(bytes: &[u8]) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("gift.odmission");
    std::fs::write(&path, bytes).unwrap();
    let error = format!("{:#}", OwnMission::open(&path).err().expect("it was accepted"));
    assert!(error.contains("gift.odmission"), "{error}");
    error
}

#[test]
fn the_first_format_opens_with_its_terrain_model_sound_and_win() {
    let own = OwnMission::open(RELEASED.as_ref()).unwrap();
    let Extras { skin, win } = own.extras;
    assert_eq!((own.mission.title.as_str(), own.terrain.map().width), ("A gift", 200));
    assert_eq!((skin.models["radar"][0].faces.len(), skin.sounds["gun"].samples.len()), (1, 80));
    let win = win.unwrap();
    assert!(win.par.0 > 0 && win.snapshot().unwrap().current.history.tracks.takes().len() == 2);
}

#[test]
fn a_damaged_later_or_oversized_file_is_refused_with_its_cause() {
    let good = std::fs::read(RELEASED).unwrap();
    let header = |version: u8| [&b"OVERDUBM"[..], &[version, 0, 0, 0]].concat();
    let huge_frame = [0x28, 0xb5, 0x2f, 0xfd, 0xe0, 0, 0, 0, 0, 1, 0, 0, 0];
    for (bytes, cause) in [
        (b"title = 'x'".to_vec(), "not a shared mission"),
        (good[..good.len() - 9].to_vec(), "cut short"),
        ([&header(2), &good[12..]].concat(), "format 2"),
        ([&header(1), &huge_frame[..]].concat(), "over the limit of 256 MiB"),
    ] {
        assert!(refusal(&bytes).contains(cause), "{cause}");
    }
}

#[test]
fn a_model_is_checked_and_a_terrains_name_is_never_followed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("made.odmission");
    let map = assets::drill_ground().map().clone();
    let source = "title = 'x'\nterrain = '../secret.png'";
    Bundle::new(source.into(), &map, Extras::default()).unwrap().write(&path).unwrap();
    assert_eq!(*OwnMission::open(&path).unwrap().terrain.map(), map);

    let mut model = assets::models()["tank"].clone();
    model[0].faces[0].0[0].x = f32::NAN;
    let skin = Arc::new(Skin { models: [("tank".into(), model)].into(), ..Skin::default() });
    Bundle::new(source.into(), &map, Extras { skin, win: None }).unwrap().write(&path).unwrap();
    assert!(refusal(&std::fs::read(&path).unwrap()).contains("model \"tank\""));
}

#[test]
fn a_title_makes_no_path_and_a_file_is_kept_only_once() {
    assert_eq!(folders::slug("../../Señor's C:\\raid"), "señor-s-c-raid");
    assert_eq!(folders::slug(".."), "untitled");
    let folder = tempfile::tempdir().unwrap();
    let copies = [(); 2].map(|()| keep_in(folder.path(), RELEASED.as_ref(), "..").unwrap());
    assert_eq!(copies[0], copies[1]);
    assert_eq!(std::fs::read(&copies[0]).unwrap(), std::fs::read(RELEASED).unwrap());
}
