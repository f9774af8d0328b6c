//! Whatever interrupts a battle, it is kept whole.

use super::*;
use crate::app::session::Session;
use crate::battle::Command;
use crate::battle::Snapshot;
use crate::files::save;
use crate::missions;
use crate::ui::EditorRequest;

fn present_in(player: &Player, file: &str) -> Tick {
    let snapshot = Snapshot::read(&player.home.path().join("saves").join(file)).unwrap();
    snapshot.current.present.goal
}

#[test]
fn a_save_made_while_the_past_is_replayed_is_of_the_present() {
    let mut player = Player::flying();
    player.screens.ask(Request::Command(Command::Undo));
    player.screens.ask(Request::QuickSave);
    player.screens.close();
    assert_eq!(present_in(&player, "quicksave.overdub"), Tick(600));
}

#[test]
fn the_slider_asked_for_while_the_past_is_replayed_opens_after() {
    let mut player = Player::flying();
    assert!(
        player
            .send([Input::Press(Undo), Input::Press(LatchTime)])
            .wait(1)
            .screens
            .session
            .has_slider()
    );
}

#[test]
fn a_map_dropped_on_a_battle_does_not_cost_it_and_a_trial_of_the_map_is_not_kept() {
    let mut player = Player::flying();
    player.screens.drop_file("tests/released/mission-2.toml".as_ref());
    player.screens.ask(Request::Editor(EditorRequest::Play));
    player.screens.ask(Request::Restart);
    assert_eq!(player.send([Input::Press(Forward)]).wait(10).battle().spans().len(), 1);
    player.screens.ask(Request::Quit);
    player.screens.close();
    assert_eq!(present_in(&player, "autosave-1.overdub"), Tick(600));
    assert!(!player.home.path().join("saves/autosave-2.overdub").exists());
}

#[test]
fn each_rescue_has_its_own_file_and_names_it() {
    let mut player = Player::flying();
    for file in ["rescue-1.overdub", "rescue-2.overdub"] {
        assert!(player.screens.rescue().unwrap().ends_with(file));
        assert_eq!(present_in(&player, file), Tick(420));
    }
    assert_eq!(title_in(&player.home).rescue(), None);
}

#[test]
fn an_order_in_a_demonstration_is_no_warp_in_time() {
    let (scenario, takes) =
        missions::load_with_show("marshal".as_ref(), &Default::default()).unwrap();
    let mut session = Session::demonstration(scenario, &takes);
    (0..30).for_each(|_| session.update(DT, false));
    assert!(session.battle.history().tracks.notes().next().is_some());
    assert_eq!(session.notices, []);
}

#[test]
fn a_demonstration_leads_back_to_the_takes_that_were_left_for_it() {
    let home = tempfile::tempdir().unwrap();
    let mut player = Player { screens: title_in(&home), home };
    player.screens.ask(Request::Start("convoy"));
    player.screens.ask(Request::ShowMe);
    assert_eq!(player.screens.interrupted(), None, "nothing was done in that one");

    player.screens.ask(Request::Restart);
    let spans = player.send([Input::Press(Forward)]).wait(60).battle().spans();
    player.screens.ask(Request::ShowMe);
    let left = player.wait(10).screens.interrupted().map(std::path::PathBuf::from);
    player.screens.ask(Request::Load(left.unwrap()));
    assert_eq!((spans.len(), player.battle().spans()), (1, spans));
    assert_eq!(player.screens.interrupted(), None);
}

#[test]
fn a_loaded_battle_waits_for_a_control_or_for_the_hands_to_be_taken_off() {
    for (action, takes) in [(Forward, 2), (HandsOff, 1)] {
        let mut player = Player::flying();
        player.tap(QuickSave).tap(QuickLoad).wait(100);
        assert_eq!(player.battle().present(), Tick(600));
        player.tap(action).wait(10);
        assert_eq!((player.battle().present(), player.battle().spans().len()), (Tick(610), takes));
        assert_eq!(player.tap(HandsOff).wait(10).battle().present(), Tick(620));
    }
}

#[test]
fn the_hunts_clues_and_the_way_back_are_saved() {
    let home = tempfile::tempdir().unwrap();
    let mut player = Player { screens: title_in(&home), home };
    let (scenario, takes) = missions::load_with_show("hunt".as_ref(), &Default::default()).unwrap();
    player.screens.session = Session::demonstration(scenario, &takes);
    let clues = player.wait(400).battle().notebook().clues.clone();
    assert!(!clues.is_empty());
    assert_eq!(player.tap(QuickSave).tap(QuickLoad).battle().notebook().clues, clues);

    let mut player = Player::flying();
    player.screens.ask(Request::Command(Command::Travel(Tick(10), Seat::God)));
    player.tap(QuickSave).tap(QuickLoad).tap(Return);
    assert_eq!(player.battle().present(), Tick(600));
}

#[test]
fn file_dates_decide_neither_which_autosave_is_replaced_nor_which_is_continued() {
    let mut player = Player::flying();
    let saves = player.home.path().join("saves");
    std::fs::create_dir(&saves).unwrap();
    std::fs::copy("tests/released/save-4.overdub", saves.join("autosave-1.overdub")).unwrap();
    for battle in 1..=11 {
        player.screens.ask(Request::Restart);
        player.send([Input::Press(Forward)]).wait(battle);
        player.screens.close();
        // The older a save is, the further in the future it is dated.
        for file in std::fs::read_dir(&saves).unwrap().map(|entry| entry.unwrap().path()) {
            let file = std::fs::File::options().write(true).open(file).unwrap();
            let date = file.metadata().unwrap().modified().unwrap();
            file.set_modified(date + std::time::Duration::from_secs(86_400)).unwrap();
        }
    }
    let listed = save::list(&saves, &saves.join("none")).into_iter();
    let presents: Vec<_> = listed.map(|entry| entry.summary.unwrap().present.0).collect();
    assert_eq!(presents[..8], [11, 10, 9, 8, 7, 6, 5, 4]);
    assert_eq!(presents.len(), 9, "the one from an earlier release is kept too");
}

#[test]
fn the_ending_is_made_of_the_players_own_wins_and_a_missing_one_gives_way_to_another() {
    let mut player = Player::with(|arena| arena.scenario = medals::tests::range());
    player.screens.ask(Request::WatchEnding);
    assert!(!player.screens.has_menu(), "nothing has been won");
    player.send([Input::Press(Fire)]).wait(100).send([Input::Release(Fire)]);
    player.tap(NextVehicle).send([Input::Press(Fire)]).wait(100);
    let takes = player.battle().spans();

    let mut screens = title_in(&player.home);
    screens.ask(Request::WatchEnding);
    let (mut memories, mut last_s) = (0, f32::MAX);
    while let Some(encore) = &screens.menu.encore {
        assert_eq!(encore.projector.moment().battle.spans()[0].0, takes[0].0);
        memories += usize::from(encore.projector.seconds() < last_s);
        last_s = encore.projector.seconds();
        screens.update(0.25);
    }
    assert_eq!(memories, campaign::ending().len());
}
