//! Two players, from the keys to the card between turns.

use super::*;
use crate::battle::Phase;
use crate::battle::tests::turns::duel;
use crate::ui::TurnRequest;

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
