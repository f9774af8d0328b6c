//! `overdub film`, which needs a display.

use crate::game::{Game, confined, eventually};

const SAVE: &str = "tests/released/save-5.overdub";

/// Films the save into the player's folder, on a disk of this many bytes if one is given.
fn film(name: &str, disk_bytes: Option<&str>) -> (Game, bool) {
    let mut game = Game::launch(|home| {
        let folder = home.to_str().unwrap();
        let mut command = match disk_bytes {
            Some(bytes) => confined(&["--size", bytes, "--tmpfs", folder]),
            None => confined(&["--bind", folder, folder]),
        };
        command.args(["film", SAVE, "--size", "96x64", "--quality", "low", "--out"]);
        command.arg(home.join(name));
        command
    });
    let status = eventually("the exit", || game.process.0.try_wait().unwrap());
    (game, status.success())
}

#[test]
#[ignore = "needs a desktop"]
fn a_save_is_filmed_as_a_moving_gif_of_the_size_asked_for() {
    let (game, is_done) = film("a.gif", None);
    assert!(is_done && game.errors().is_empty(), "{}", game.errors());
    let file = std::fs::File::open(game.home.path().join("a.gif")).unwrap();
    let decoder = gif::Decoder::new(file).unwrap();
    assert_eq!((decoder.width(), decoder.height()), (96, 64));
    let frames: Vec<_> = decoder.into_iter().map(|frame| frame.unwrap().buffer).collect();
    assert!((100..=200).contains(&frames.len()) && frames[0] != frames[50]);
}

#[test]
#[ignore = "needs a desktop"]
fn a_film_too_large_for_the_disk_ends_in_one_line_that_says_so() {
    let (game, is_done) = film("a.mp4", Some("4096"));
    let errors = game.errors();
    assert!(!is_done && errors.lines().count() == 1, "{errors}");
    assert!(errors.contains("a.mp4") && errors.contains("No space left"), "{errors}");
}
