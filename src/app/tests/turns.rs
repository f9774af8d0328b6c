//! Two players, from the keys to the card between turns.

use super::*;
use crate::battle::Phase;
use crate::battle::tests::turns::duel;
use crate::sim::{Difficulty, RivalRules};
use crate::ui::{Keys, TurnRequest};

#[test]
fn time_waits_for_the_take_and_whoever_is_sent_the_turn_watches_it_first() {
    let mut blue = Player::launched(duel(1, 5));
    assert!(blue.send([]).screens.has_menu());
    blue.screens.ask(Request::Turn(TurnRequest::Take));
    blue.send([]).tap(Confirm).wait(60);
    assert_eq!(blue.screens.session.battle.present(), Tick::START);
    blue.send([Input::Press(Forward)]).wait(320).send([]).wait(1);
    assert!(blue.screens.session.is_review());
    assert!(blue.tap(Confirm).screens.has_menu());
    blue.screens.ask(Request::Turn(TurnRequest::Send));

    let mut red = Player::with(|_| {});
    red.screens.ask(Request::Load(blue.screens.menu.turn_card.sent.clone().unwrap()));
    red.send([]).tap(Fire).wait(30);
    assert!(red.screens.session.is_review() && !red.screens.has_menu());
    assert_eq!(red.screens.session.battle.spans(), [(FIRST, 0, 300)]);
    red.wait(900);
    assert!(red.screens.has_menu());
    red.screens.ask(Request::Turn(TurnRequest::Take));
    red.send([]).tap(AimDown).tap(Confirm).send([Input::Press(Forward)]).wait(10);
    let battle = &red.screens.session.battle;
    assert_eq!(battle.turns().unwrap().phase(), Phase::Running);
    assert_eq!(battle.seat().vehicle(), battle.scenario().unit_named("red-2"));
}

#[test]
fn the_rival_shows_its_tries_drags_the_slider_back_and_says_what_its_take_did() {
    let mut scenario = duel(2, 5).scenario().clone();
    scenario.add_rival(RivalRules::in_turns(Difficulty::Normal)).unwrap();
    let mut player = Player::launched(Battle::new(scenario));
    player.send([]).screens.ask(Request::Turn(TurnRequest::Take));
    player.send([]).tap(Confirm).send([Input::Press(Forward)]).wait(320).send([]).wait(1);
    player.tap(Confirm);

    let (settings, devices) = Default::default();
    let (mut tries, mut has_dragged) = (0, false);
    while !player.screens.session.is_review() {
        // Nothing that the player presses meanwhile may change the battle.
        player.tap(Fire).tap(Undo);
        player.wait(1);
        let hud = player.screens.session.hud(Keys { settings: &settings, devices: &devices });
        tries = tries.max(hud.thoughts.map_or(0, |it| it.tries));
        has_dragged |= hud.slider.is_some();
    }
    assert!(tries > 3 && has_dragged);
    assert_eq!(
        (player.battle().turns().unwrap().played(), player.battle().spans()[0]),
        (2, (FIRST, 0, 300))
    );
    assert!(player.screens.session.rivals_line().is_some());
    assert!(player.tap(Confirm).screens.has_menu());
}
