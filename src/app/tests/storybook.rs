use super::Player;
use crate::app::input::{Action, Input};
use crate::battle::Seat;
use crate::sim::DT;
use crate::storybook::tests::finish;
use crate::ui::Request;
use crate::ui::{BookRequest, Page};

/// Has flown for ten seconds, and opened the book from the pause menu.
fn reading() -> Player {
    let mut player = Player::with(|arena| arena.scenario.title = "../../escape".into());
    player.screens.input(Input::Press(Action::Forward));
    (0..600).for_each(|_| player.screens.update(DT));
    [Page::Pause, Page::Storybook]
        .into_iter()
        .for_each(|page| player.screens.ask(Request::Open(page)));
    finish(player.screens.unfinished_book().unwrap());
    player
}

#[test]
fn a_figure_opens_the_replay_hands_off_and_the_return_key_comes_back() {
    let mut player = reading();
    let hash = player.battle().shown().hash();
    let takes = player.battle().spans();
    let replay = player.screens.menu.storybook.book.as_ref().unwrap().pages[1].figures[0].replay;
    player.screens.ask(Request::Book(BookRequest::Watch(replay)));
    assert_eq!((player.battle().present(), player.battle().seat()), (replay.tick, replay.seat));
    assert!(!player.screens.has_menu() && replay.seat != Seat::God);
    (0..60).for_each(|_| player.screens.update(DT));
    player.screens.ask(Request::Book(BookRequest::Watch(replay)));
    player.screens.input(Input::Press(Action::Return));
    player.screens.session.battle.settle();
    assert_eq!((player.battle().shown().hash(), player.battle().spans()), (hash, takes));
    assert_eq!((player.battle().play_log().travels, player.battle().play_log().replays), (0, 2));
}

#[test]
fn exports_go_in_the_players_folder_whatever_the_title_and_replace_nothing() {
    let mut player = reading();
    for request in [BookRequest::ExportBook, BookRequest::ExportBook, BookRequest::ExportLog] {
        player.screens.ask(Request::Book(request));
    }
    let files = std::fs::read_dir(player.home.path().join("storybooks")).unwrap();
    let mut names: Vec<_> = files.map(|file| file.unwrap().file_name()).collect();
    names.sort();
    assert_eq!(names, ["play-log-1.json", "storybook-1.html", "storybook-2.html"]);
}
