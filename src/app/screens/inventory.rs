//! Opens and closes the inventory, and runs the cargo actions that it asks for.

use super::Screens;
use crate::sim::CargoAction;
use crate::ui::{Page, Request};

impl Screens {
    pub(super) fn toggle_inventory(&mut self) {
        match self.pages[..] {
            [.., Page::Inventory] => self.ask(Request::Back),
            _ if self.session.is_demonstration() => {}
            [] | [Page::Pause] if self.session.battle.scenario().things.is_empty() => {
                self.say("There is nothing to carry in this battle".into())
            }
            [] | [Page::Pause] => self.ask(Request::Open(Page::Inventory)),
            _ => {}
        }
    }

    pub(super) fn open_inventory(&mut self) {
        self.menu.inventory = Default::default();
        self.session.note_inventory();
    }

    pub(super) fn handle(&mut self, cargo_action: CargoAction) {
        // A slider left open at the present would be a tick out of date.
        self.session.cancel_slider();
        self.session.handle(cargo_action);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::input::{Action, Input};
    use crate::app::tests::{FIRST, Player};
    use crate::sim::{CargoVerb, ThingId, ThingKind, Tick, Whereabouts};

    #[test]
    fn the_inventory_pauses_and_stays_open_while_an_cargo_action_takes_one_recorded_tick() {
        let mut player = Player::with(|it| _ = it.load(FIRST, ThingKind::Key));
        let thing = ThingId(0);
        player.screens.input(Input::Press(Action::Inventory));
        player.screens.ask(Request::Handle(CargoAction { thing, verb: CargoVerb::Drop }));
        player.screens.update(0.1);
        assert_eq!(player.screens.pages, [Page::Inventory]);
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
}
