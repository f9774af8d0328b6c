//! The god view's pointer, from clicks to orders.

use super::*;
use crate::sim::{Order, Task};
use crate::view::Lens;

impl Player {
    /// In the god view over the first helicopter, which has a friend and an enemy in sight.
    fn commanding() -> Self {
        let mut player = Self::with(|arena| {
            arena.scenario.units[1].position.x = 70.0;
            arena.scenario.units[1].route[0].x = 70.0;
            arena.add(Team::Red, "silo", [-120.0, 0.0, 300.0]);
        });
        player.tap(GodView);
        player
    }

    fn point_at(&mut self, id: UnitId) -> &mut Self {
        let session = &self.screens.session;
        let wanted = session.camera(Lens::default()).project(session.battle.shown()[id].position);
        let by = wanted.unwrap() - session.hud(self.screens.keys()).order_cursor.unwrap().pointer;
        self.send([mouse(by.x * 360.0, by.y * -360.0)])
    }

    fn newest_order(&self) -> &Order {
        self.battle().history().tracks.orders().last().unwrap()
    }
}

#[test]
fn a_click_selects_and_the_trigger_orders_by_what_it_points_at() {
    let (mut player, silo) = (Player::commanding(), UnitId(2));
    player.tap(Fire);
    assert!(player.battle().undoable().is_none());
    player.point_at(FIRST).tap(HoldTime);
    for (target, task) in
        [(silo, Task::Attack(silo)), (SECOND, Task::Escort(SECOND)), (FIRST, Task::Hold)]
    {
        let order = player.point_at(target).tap(Fire).newest_order();
        assert_eq!((&order.vehicles[..], order.task), (&[FIRST][..], task));
    }
    let order = player.send([mouse(0.0, -90.0), Input::Press(Add)]).tap(Fire).newest_order();
    assert!(matches!(order.task, Task::Move(spot) if spot.y.abs() < 0.1) && order.style.queued);
}

#[test]
fn a_box_selects_several_and_a_group_brings_them_back() {
    let mut player = Player::commanding();
    player.point_at(FIRST).send([mouse(-40.0, -40.0), Input::Press(Add), Input::Press(HoldTime)]);
    player.send([mouse(300.0, 90.0), Input::Release(HoldTime), Input::Release(Add)]);
    player.send([Input::Press(Assign)]).tap(Weapon(1)).send([Input::Release(Assign)]);
    player.tap(HoldTime).tap(HandsOff);
    assert!(player.battle().undoable().is_none());
    assert_eq!(player.tap(Weapon(1)).tap(HandsOff).newest_order().vehicles, [FIRST, SECOND]);
}

#[test]
fn a_plain_drag_is_still_the_slider() {
    let mut player = Player::commanding();
    player.wait(600).send([Input::Press(HoldTime), mouse(-2000.0, 0.0), Input::Release(HoldTime)]);
    assert_eq!((player.battle().present(), player.battle().seat()), (Tick::START, Seat::God));
}

#[test]
fn control_groups_are_saved() {
    let mut player = Player::commanding();
    player.point_at(SECOND).tap(HoldTime).send([Input::Press(Assign)]).tap(Weapon(2));
    player.tap(QuickSave).tap(QuickLoad);
    assert_eq!(player.tap(Weapon(2)).tap(HandsOff).newest_order().vehicles, [SECOND]);
}

#[test]
fn a_name_in_the_list_selects_the_wheel_zooms_and_a_groups_key_twice_goes_there() {
    let mut player = Player::commanding();
    let camera = |player: &Player| player.screens.session.camera(Lens::default());
    let height_m = camera(&player).position.y;
    player.send([Input::Wheel(1.0)]);
    assert!(camera(&player).position.y < height_m * 0.9);

    // The pointer goes from the middle of the screen to the list's second row.
    player.send([mouse(520.0, -300.0)]).tap(HoldTime);
    player.send([Input::Press(Assign)]).tap(Weapon(1)).send([Input::Release(Assign)]);
    let off_centre = |player: &Player| {
        camera(player).project(player.battle().shown()[SECOND].position).unwrap().length()
    };
    assert!(off_centre(player.tap(Weapon(1))) > 0.1);
    assert!(off_centre(player.tap(Weapon(1))) < 0.01);
}
