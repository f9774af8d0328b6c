use super::*;

const SIZE: UVec2 = UVec2::new(64, 48);
const ORANGE: [u8; 3] = [240, 120, 20];

fn filled(path: &Path) -> VideoWriter {
    let writer = VideoWriter::begin(path, SIZE).unwrap();
    for _ in 0..10 {
        let picture = Picture { width: 64, pixels: vec![ORANGE; 64 * 48] };
        assert!(writer.add(Frame { picture, sound: vec![0.1; 3200] }));
    }
    writer
}

#[test]
fn a_gif_loops_with_every_frame_and_an_mp4_has_both_tracks() {
    let folder = tempfile::tempdir().unwrap();
    let [gif, mp4] = ["a.GIF", "a.mp4"].map(|name| {
        filled(&folder.path().join(name)).finish().unwrap();
        std::fs::read(folder.path().join(name)).unwrap()
    });
    let decoder = ::gif::DecodeOptions::new().read_info(&gif[..]).unwrap();
    assert_eq!(decoder.repeat(), ::gif::Repeat::Infinite);
    let frames: Vec<_> = decoder.into_iter().map(Result::unwrap).collect();
    assert_eq!((frames.len(), frames[9].delay), (10, 5));
    assert_eq!(frames[9].palette.as_ref().unwrap()[..3], ORANGE);

    let place = |name: &[u8]| mp4.windows(4).position(|it| it == name).unwrap();
    assert!(place(b"avc1").max(place(b"Opus")) < place(b"mdat"), "it can be streamed");
}

#[test]
fn a_cancelled_film_leaves_nothing_and_one_that_cannot_be_written_says_its_name() {
    let folder = tempfile::tempdir().unwrap();
    drop(filled(&folder.path().join("a.mp4")));
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);

    let writer = filled(&folder.path().join("b.mp4"));
    folder.close().unwrap();
    assert!(format!("{:#}", writer.finish().unwrap_err()).contains("b.mp4"));
}

#[test]
fn a_bad_name_or_size_is_refused_before_any_frame() {
    for (name, size, cause) in [
        ("a.avi", SIZE, ".mp4 or .gif"),
        ("a.mp4", UVec2::new(65, 48), "even"),
        ("a.gif", UVec2::new(4000, 48), "3840x2160"),
        ("no such/a.gif", SIZE, "no such folder"),
    ] {
        let error = format!("{:#}", VideoWriter::begin(name.as_ref(), size).err().unwrap());
        assert!(error.contains(name) && error.contains(cause), "{error}");
    }
}
