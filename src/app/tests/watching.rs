//! Watching a battle again changes nothing, and goes on to its end.

use super::*;
use crate::app::session::Session;
use crate::files::mission;
use crate::missions;
use crate::ui::Page;

/// The first take is shot down, and the second wins later.
fn won_after_a_death() -> Player {
    let mut player = Player::with(|arena| {
        arena.add_armed(Team::Red, "turret", [0.0, 0.0, 400.0], "flak");
        arena.edit(FIRST).health = 5;
        let units = vec![arena.add(Team::Red, "helicopter", [800.0, 80.0, 300.0])];
        arena.scenario.units[3].health = 5;
        arena.scenario.tuning.autopilot.sight_m = 190.0;
        arena.scenario.objectives.push(Objective { units, ..Objective::default() });
    });
    player.tap(Up).wait(900);
    assert!(player.battle().shown()[FIRST].is_destroyed(), "the first take was shot down");
    player.tap(NextVehicle).wait(400).send([Input::Press(Fire)]).wait(420);
    assert_eq!(player.screens.page(), Some(Page::Encore));
    player
}

/// As a click on a storybook's first figure does.
fn watch_from_the_start(player: &mut Player) {
    while player.screens.has_menu() {
        player.screens.ask(Request::Back);
    }
    player.screens.session.replay(Tick::START, Seat::Vehicle(FIRST), glam::Vec3::ZERO, 0.0);
}

#[test]
fn a_win_plays_its_encore_once_and_nothing_pressed_meanwhile_changes_the_battle() {
    let mut player = won_after_a_death();
    let before = (player.battle().spans(), player.battle().shown().hash());
    player.tap(Undo).tap(LatchTime).tap(Fire).wait(45 * 60);
    assert_eq!(player.screens.page(), Some(Page::Ending));
    assert!(player.screens.menu.encore.is_none());
    player.screens.ask(Request::WatchEncore);
    assert_eq!(player.wait(50 * 60).screens.page(), Some(Page::Encore));
    player.screens.ask(Request::ExportFilm);
    assert_eq!(player.tap(Menu).screens.page(), Some(Page::Encore), "it only cancels the export");
    assert_eq!(player.tap(Menu).screens.page(), Some(Page::Ending));
    assert_eq!((player.battle().spans(), player.battle().shown().hash()), before);
}

#[test]
fn a_won_battle_is_watched_past_a_death_to_the_win_whatever_the_hands_do() {
    let mut player = won_after_a_death();
    let takes = player.battle().spans();
    let won_at = player.battle().won_at();
    watch_from_the_start(&mut player);
    player.wait(30).send([mouse(400.0, 90.0), Input::Press(Forward), Input::Wheel(1.0)]);
    player.tap(Fire).tap(GodView).tap(Fire).tap(GodView).wait(won_at.unwrap().0 - 100);
    assert_eq!((player.screens.page(), player.battle().seat()), (None, Seat::Vehicle(SECOND)));
    player.wait(500);
    assert_eq!(player.screens.page(), Some(Page::Ending));
    assert_eq!((player.battle().spans(), player.battle().won_at()), (takes, won_at));
}

#[test]
fn a_replay_gives_the_controls_back_when_asked_or_where_the_player_left_off() {
    let mut player = Player::flying();
    watch_from_the_start(&mut player);
    player.tap(Faster).wait(1000);
    assert_eq!(player.battle().present(), Tick(600));

    watch_from_the_start(&mut player);
    player.wait(100).tap(Confirm).wait(50).tap(Fire).wait(10);
    assert_eq!(player.battle().spans(), [(FIRST, 0, 600), (FIRST, 100, 110)]);
}

#[test]
fn a_demonstration_that_is_watched_again_has_no_caption() {
    let (scenario, takes) =
        missions::load_with_show(mission::FIRST.as_ref(), &Default::default()).unwrap();
    let mut player = Player::with(|_| {});
    player.screens.session = Session::demonstration(scenario, &takes);
    let has_caption =
        |player: &Player| player.screens.session.hud(player.screens.keys()).prompt.is_some();
    assert!(has_caption(player.wait(100)));
    watch_from_the_start(&mut player);
    assert!(!has_caption(player.wait(10)));
}
