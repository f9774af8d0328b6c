//! Orders as records on the timeline, and what vehicles make of them.

use glam::{Vec3, Vec3Swizzles};

use super::*;
use crate::sim::testing::{Arena, moving};
use crate::sim::{Formation, Order, OrderStyle, Task, Team};

const FLIER: UnitId = UnitId(0);
const BOAT: UnitId = UnitId(1);
const WINGMAN: UnitId = UnitId(2);
const SILO: UnitId = UnitId(3);
const NORTH: Vec3 = Vec3::new(0.0, 0.0, -300.0);
const EAST: Vec3 = Vec3::new(500.0, 0.0, 500.0);

fn fleet() -> Battle {
    let mut arena = Arena::at_sea();
    for (kind, x) in [("helicopter", -500.0), ("boat", 0.0), ("helicopter", 500.0)] {
        let id = arena.add_armed(Team::Blue, kind, [x, 60.0, 800.0], "gun");
        arena.edit(id).leash_m = Some(0.0);
    }
    arena.add(Team::Red, "silo", [-800.0, 0.0, -800.0]);
    Battle::new(arena.scenario)
}

impl Battle {
    fn bid(&mut self, vehicles: &[UnitId], task: Task, style: OrderStyle) {
        self.obey(Command::Order(Order::new(self.present(), vehicles.into(), task, style)));
    }

    fn off_m(&self, id: UnitId, spot: Vec3) -> f32 {
        self.shown()[id].position.xz().distance(spot.xz())
    }

    /// How long each of the two takes to come within 80 m of a spot.
    fn arrivals(&mut self, spot: Vec3) -> [f32; 2] {
        let mut arrived = [None; 2];
        while arrived.contains(&None) {
            assert!(self.present() < Tick(9000));
            self.watch(1);
            for (id, when) in [FLIER, BOAT].into_iter().zip(&mut arrived) {
                *when = when.or((self.off_m(id, spot) < 80.0).then_some(self.present().seconds()));
            }
        }
        arrived.map(Option::unwrap)
    }
}

#[test]
fn vehicles_told_to_arrive_together_do_and_otherwise_the_quick_come_first() {
    let gap_s = |together| {
        let mut battle = fleet();
        battle.bid(
            &[FLIER, BOAT],
            Task::Move(NORTH),
            OrderStyle { together, ..OrderStyle::default() },
        );
        let [flier, boat] = battle.arrivals(NORTH);
        (boat - flier).abs()
    };
    assert!(gap_s(true) < 4.0 && gap_s(false) > 12.0, "{} {}", gap_s(true), gap_s(false));
}

#[test]
fn queued_waypoints_are_passed_in_turn_and_a_plain_order_replaces_them() {
    let mut battle = fleet();
    let queued = OrderStyle { queued: true, ..OrderStyle::default() };
    battle.bid(&[FLIER], Task::Move(NORTH), OrderStyle::default());
    battle.bid(&[FLIER], Task::Move(EAST), queued);
    let mut nearest_m = f32::MAX;
    battle.fly(3600, |battle| {
        nearest_m = nearest_m.min(battle.off_m(FLIER, NORTH));
        None
    });
    assert!(nearest_m < 60.0 && battle.off_m(FLIER, EAST) < 10.0);
    battle.bid(&[FLIER], Task::Move(NORTH), queued);
    battle.bid(&[FLIER], Task::Hold, OrderStyle::default());
    battle.watch(600);
    assert!(battle.off_m(FLIER, EAST) < 10.0);
}

#[test]
fn a_line_stands_abreast_and_a_column_one_behind_another() {
    let apart = |formation| {
        let mut battle = fleet();
        battle.bid(
            &[FLIER, WINGMAN],
            Task::Move(NORTH),
            OrderStyle { formation, ..OrderStyle::default() },
        );
        battle.watch(2700);
        (battle.shown()[WINGMAN].position - battle.shown()[FLIER].position).xz().abs().round()
    };
    assert_eq!(
        [apart(Formation::Line), apart(Formation::Column)].map(<[f32; 2]>::from),
        [[42.0, 0.0], [0.0, 42.0]]
    );
}

#[test]
fn an_attack_goes_beyond_the_leash_and_an_escort_goes_along() {
    let mut battle = fleet();
    battle.bid(&[FLIER], Task::Attack(SILO), OrderStyle::default());
    battle.bid(&[WINGMAN], Task::Escort(FLIER), OrderStyle::default());
    battle.watch(7200);
    let world = battle.shown();
    assert!(!world[SILO].is_alive() && world.duties_of(FLIER)[0].task == Task::Hold);
    assert!(battle.off_m(WINGMAN, world[FLIER].position) < 90.0);
}

#[test]
fn a_take_outranks_an_order_for_as_long_as_it_lasts() {
    let mut battle = fleet();
    battle.bid(&[FLIER], Task::Move(NORTH), OrderStyle::default());
    let start = battle.shown()[FLIER].position;
    battle.fly(600, |_| Some(moving(0.0, 0.0, 0.0)));
    assert_eq!(battle.shown()[FLIER].position, start);
    battle.watch(2400);
    assert!(battle.off_m(FLIER, NORTH) < 10.0);
}

#[test]
fn an_order_given_in_the_past_equals_one_given_then_and_undo_takes_it_back() {
    let order = Order::new(Tick(100), vec![BOAT], Task::Move(NORTH), OrderStyle::default());
    let (mut then, mut later) = (fleet(), fleet());
    then.watch(100);
    then.obey(Command::Order(order.clone()));
    then.watch(500);
    later.watch(600);
    let untouched = later.shown().hash();
    later.obey(Command::Order(order));
    assert!(later.shown().hash() == then.shown().hash() && untouched != then.shown().hash());
    assert_eq!(Lane::all(&later)[1].marks, [Mark { tick: Tick(100), kind: MarkKind::Order }]);
    later.obey(Command::Undo);
    assert_eq!(later.shown().hash(), untouched);
}

#[test]
fn takes_and_orders_are_undone_and_redone_as_one_list_also_after_a_save() {
    let mut battle = fleet();
    battle.bid(&[BOAT], Task::Move(NORTH), OrderStyle::default());
    battle.fly(60, |_| Some(moving(0.0, 0.0, 1.0)));
    battle.bid(&[WINGMAN], Task::Move(EAST), OrderStyle::default());
    battle.bid(&[BOAT], Task::Hold, OrderStyle::default());
    battle.fly(60, |_| Some(moving(1.0, 0.0, 0.0)));
    let whole = battle.shown().hash();
    (0..3).for_each(|_| battle.obey(Command::Undo));

    let mut battle = battle.reopened().unwrap();
    (0..3).for_each(|_| battle.obey(Command::Redo));
    assert_eq!(battle.shown().hash(), whole);
    let were_takes = [(); 5].map(|()| {
        battle.obey(Command::Undo);
        matches!(battle.undone(), Some(Record::Take(_)))
    });
    assert_eq!(were_takes, [true, false, false, true, false]);
}

#[test]
fn an_order_that_makes_no_sense_is_refused_and_changes_nothing() {
    let mut battle = fleet();
    for (tick, vehicles, task) in [
        (0, vec![], Task::Hold),
        (0, vec![SILO], Task::Hold),
        (0, vec![BOAT], Task::Attack(FLIER)),
        (0, vec![BOAT], Task::Escort(BOAT)),
        (0, vec![BOAT], Task::Move(Vec3::NAN)),
        (0, vec![BOAT], Task::Move(Vec3::X * 9000.0)),
        (1, vec![BOAT], Task::Hold),
    ] {
        let order = Order::new(Tick(tick), vehicles, task, OrderStyle::default());
        assert!(battle.apply(Command::Order(order)).is_err(), "{task:?}");
    }
    assert!(battle.undoable().is_none());
}

#[test]
fn a_submarine_told_to_hold_stays_at_its_depth() {
    for depth_m in [0.0, -9.0] {
        let mut arena = Arena::at_sea();
        let id = arena.add(Team::Blue, "submarine", [0.0, depth_m, 0.0]);
        let mut battle = Battle::new(arena.scenario);
        let start = battle.shown()[id].position;
        battle.bid(&[id], Task::Hold, OrderStyle::default());
        battle.watch(900);
        assert!(battle.shown()[id].position.y == start.y && battle.off_m(id, start) < 10.0);
    }
}

#[test]
fn going_back_to_give_an_order_is_logged_as_a_layer() {
    let mut battle = fleet();
    battle.watch(100);
    battle.obey(Command::Travel(Tick::START, Seat::God));
    battle.bid(&[BOAT], Task::Hold, OrderStyle::default());
    assert_eq!((battle.play_log().layered, battle.play_log().watched), (1, 0));
}
