use super::{FIRST, Player};
use crate::app::input::{Action, Input};
use crate::sim::CargoAction;
use crate::sim::{CargoVerb, ThingId, ThingKind, Tick, Whereabouts};
use crate::ui::{Page, Request};

#[test]
fn the_inventory_pauses_and_stays_open_while_a_cargo_action_takes_one_recorded_tick() {
    let mut player = Player::with(|it| _ = it.load(FIRST, ThingKind::Key));
    let thing = ThingId(0);
    player.screens.input(Input::Press(Action::Inventory));
    player.screens.ask(Request::Handle(CargoAction { thing, verb: CargoVerb::Drop }));
    player.screens.update(0.1);
    assert_eq!(player.screens.page(), Some(Page::Inventory));
    assert_eq!(player.battle().shown()[thing].whereabouts, Whereabouts::Loose);
    assert_eq!(
        (player.battle().present(), player.battle().spans()),
        (Tick(1), vec![(FIRST, 0, 1)])
    );
    player.screens.input(Input::Press(Action::Inventory));
    assert!(!player.screens.has_menu());
}

#[test]
fn a_battle_without_things_has_no_inventory() {
    let mut player = Player::with(|_| {});
    player.screens.input(Input::Press(Action::Inventory));
    assert!(!player.screens.has_menu());
}
