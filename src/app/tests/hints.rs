//! Hints, and the rest of what the HUD shows only when it is asked for.

use super::*;

impl Player {
    fn hint(&self) -> Option<usize> {
        self.screens.hud().replies.hint
    }
}

#[test]
fn hints_come_one_at_a_time_when_asked_for_and_outlast_a_travel_and_a_restart() {
    let mut player =
        Player::with(|arena| arena.scenario.hints = ["One", "Two", "Three"].map(Into::into).into());
    assert_eq!(player.wait(300).hint(), None);
    assert_eq!(player.tap(Hint).wait(200).hint(), Some(1));
    assert_eq!(player.wait(200).hint(), None);
    player.send([Input::Press(HoldTime), mouse(-200.0, 0.0), Input::Release(HoldTime)]);
    assert_eq!(player.tap(Hint).hint(), Some(2));
    player.screens.ask(Request::Restart);
    assert_eq!(player.hint(), None);
    assert_eq!(player.tap(Hint).hint(), Some(3));
    assert_eq!(player.tap(Hint).hint(), Some(1));
}

#[test]
fn a_battle_without_hints_says_so() {
    let mut player = Player::with(|_| {});
    assert_eq!(player.tap(Hint).hint(), None);
    assert_eq!(player.screens.hud().replies.toast, Some(("This battle has no hints", false)));
}

#[test]
fn everything_is_shown_only_while_its_key_is_held() {
    let mut player = Player::with(|_| {});
    assert!(player.send([Input::Press(ShowAll)]).screens.hud().shows_everything);
    assert!(!player.send([Input::Release(ShowAll)]).screens.hud().shows_everything);
}
