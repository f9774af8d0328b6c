//! Wormholes, time weapons, paradoxes, time fuel and the wrap.

use glam::Vec3;

use super::rift::{ENTRANCE, FUEL, TACHYON, TIME_BOMB, moored_rift, rift};
use super::*;
use crate::sim::testing::{Arena, moving, shooting_at};
use crate::sim::{Aim, EventKind, Gone, Team, ThingId, ThingKind, Token, Whereabouts, Wormhole};

const ME: UnitId = UnitId(0);
const WINGMAN: UnitId = UnitId(1);
const ENEMY: UnitId = UnitId(2);
const SECOND: UnitId = UnitId(3);

/// An unarmed enemy runs east.
pub fn chase(edit: impl FnOnce(&mut Arena)) -> Battle {
    rift(|arena| {
        let enemy = arena.add(Team::Red, "boat", [300.0, 0.0, 600.0]);
        let enemy = arena.edit(enemy);
        enemy.route = vec![[950.0, 600.0].into()];
        enemy.convoy = true;
        enemy.heading = std::f32::consts::FRAC_PI_2;
        enemy.health = 100;
        edit(arena);
    })
}

impl Battle {
    fn shoot(&mut self, weapon: u8, at: Vec3) {
        let aim = Aim::along(at - self.shown()[ME].position);
        self.obey(Command::Step(Some(Controls { aim, fire: true, weapon, ..Controls::default() })));
    }

    fn living(&self, team: Team) -> usize {
        self.shown().living().filter(|unit| self.scenario().team(unit.id) == team).count()
    }

    pub fn paradoxes(&self) -> Vec<Tick> {
        let journal = self.journal().events.iter();
        journal
            .filter(|event| matches!(event.what, EventKind::Paradox { .. }))
            .map(|event| event.tick)
            .collect()
    }
}

#[test]
fn a_traveller_comes_out_earlier_with_its_damage_and_cargo_beside_its_earlier_self() {
    let mut battle = chase(|arena| {
        arena.load(ME, ThingKind::Key);
        arena.add_armed(Team::Red, "turret", [150.0, 0.0, -150.0], "flak");
    });
    let entered = battle.enter();
    let traveller = battle.seat().vehicle().unwrap();
    assert_eq!((battle.present(), battle.scenario().original(traveller)), (entered - 299, ME));
    assert_eq!(battle.roster(), [ME, WINGMAN, traveller]);
    let health = battle.shown()[traveller].health;
    assert!(health < 100 && health <= battle.shown()[ME].health, "{health}");
    assert_eq!([ME, traveller].map(|id| battle.shown().cargo(id).count()), [1, 1]);

    battle.watch(320);
    assert_eq!(battle.shown()[ME].gone, Some(Gone::Became(traveller)));
    assert_eq!(battle.shown()[ThingId(0)].whereabouts, Whereabouts::Absent);
    assert_eq!((battle.warps().count(), battle.paradoxes().len()), (1, 0));
    assert_eq!(battle.fuel(Team::Blue), FUEL - 300);
}

#[test]
fn three_times_through_makes_four_at_once_and_a_replay_makes_no_more() {
    let mut battle = chase(|arena| arena.scenario.time.wormholes[0].shift = -1200);
    battle.watch(1500);
    for _ in 0..3 {
        battle.enter();
        battle.fly(600, |_| Some(Controls::default()));
    }

    let mut most = 0;
    battle.obey(Command::Travel(Tick::START, Seat::God));
    for _ in 0..3600 {
        battle.watch(1);
        most = most.max(battle.living(Team::Blue));
    }
    assert_eq!((most, battle.living(Team::Blue)), (4 + 1, 1 + 1), "with the wingman");
    assert_eq!(
        (battle.warps().count(), battle.paradoxes().len(), Lane::all(&battle).len()),
        (3, 0, 6)
    );
}

#[test]
fn shooting_your_earlier_self_down_fades_you_at_the_departure_and_costs_fuel() {
    let mut battle = chase(|arena| arena.edit(ME).health = 10);
    let entered = battle.enter();
    battle.fly(200, |battle| Some(shooting_at(battle.shown(), SECOND, ME)));
    assert!(battle.shown()[ME].is_destroyed() && battle.shown()[SECOND].is_alive());
    battle.watch(200);
    assert_eq!(
        (battle.paradoxes(), battle.shown()[SECOND].gone),
        (vec![entered], Some(Gone::Faded))
    );
    assert!(battle.shown()[ME].is_destroyed(), "what the traveller did stands");
    assert_eq!(battle.fuel(Team::Blue), FUEL - 600);
}

#[test]
fn an_earlier_self_whose_take_is_cut_short_still_keeps_its_appointment() {
    let mut battle = chase(|arena| arena.scenario.time.wormholes[0].shift = -600);
    battle.enter();
    battle.obey(Command::Switch(Seat::Vehicle(ME)));
    battle.fly(90, |_| Some(moving(1.0, 0.0, 1.0)));
    battle.watch(900);
    assert_eq!((battle.paradoxes().len(), battle.seat()), (0, Seat::Vehicle(SECOND)));
}

#[test]
fn an_earlier_self_that_was_on_autopilot_does_just_as_it_did() {
    let mut battle = chase(|arena| {
        arena.edit(ME).leash_m = None;
        arena.scenario.time.wormholes[0].shift = -1200;
    });
    battle.watch(600);
    battle.enter();
    battle.fly(1300, |_| Some(moving(1.0, 0.0, 0.0)));
    let strays = |event: &Event| {
        matches!(event.what, EventKind::PilotChanged { pilot: Pilot::Adjusted, .. })
    };
    assert!(!battle.journal().events.iter().any(strays) && battle.paradoxes().is_empty());
}

#[test]
fn undo_removes_an_arrival_with_the_take_that_caused_it() {
    let (mut battle, mut untouched) = (chase(|_| {}), chase(|_| {}));
    battle.enter();
    battle.watch(600);
    let hash = battle.shown().hash();
    battle.obey(Command::Undo);
    untouched.watch(battle.present().0);
    assert_eq!(
        (battle.shown().hash(), battle.seat()),
        (untouched.shown().hash(), Seat::Vehicle(ME))
    );
    battle.obey(Command::Redo);
    assert_eq!(battle.shown().hash(), hash);
}

#[test]
fn a_wormhole_to_another_place_is_free_and_one_that_is_shut_or_only_shows_lets_nothing_through() {
    let flown = |edit: fn(&mut Wormhole)| {
        let mut battle = chase(|arena| edit(&mut arena.scenario.time.wormholes[0]));
        battle.fly(700, |_| Some(moving(0.0, 0.0, 1.0)));
        (
            battle.shown()[ME].position.z < ENTRANCE.z,
            battle.warps().count(),
            battle.fuel(Team::Blue),
        )
    };
    assert_eq!(flown(|it| it.shift = 0), (false, 0, FUEL));
    assert_eq!(flown(|it| it.open.end = Tick(60)), (true, 0, FUEL));
    assert_eq!(flown(|it| it.only_shows = true), (true, 0, FUEL));
}

fn over_the_enemys_course(arena: &mut Arena) {
    arena.edit(ME).position = Vec3::new(400.0, 120.0, 600.0);
}

#[test]
fn a_time_bomb_destroys_what_was_under_it_five_seconds_ago_and_the_take_goes_on() {
    let mut battle = chase(over_the_enemys_course);
    battle.fly(720, |_| Some(Controls::default()));
    assert!(battle.shown()[ENEMY].position.x > 490.0, "it is well clear by now");
    battle.shoot(TIME_BOMB, Vec3::ZERO);
    let died = battle.journal().events.iter().find(|event| event.destroys(ENEMY)).unwrap();
    assert_eq!((died.tick, battle.present()), (Tick(420), Tick(721)));
    battle.fly(200, |_| Some(moving(0.0, 0.0, 1.0)));
    assert_eq!((battle.spans(), battle.paradoxes()), (vec![(ME, 0, 921)], vec![]));
    assert_eq!(battle.fuel(Team::Blue), FUEL - 300);
}

#[test]
fn a_bomb_that_is_no_longer_dropped_still_went_off_and_is_a_paradox() {
    let mut battle = chase(over_the_enemys_course);
    battle.watch(720);
    battle.shoot(TIME_BOMB, Vec3::ZERO);
    battle.travel(600, ME);
    battle.fly(300, |_| Some(Controls::default()));
    assert!(battle.shown()[ENEMY].is_destroyed());
    assert_eq!((battle.paradoxes(), battle.fuel(Team::Blue)), (vec![Tick(840)], FUEL - 600));
}

#[test]
fn a_tachyon_hits_where_its_target_was_and_not_where_it_is() {
    let destroyed = |ago: u32| {
        let mut battle = chase(|arena| arena.edit(ME).position = Vec3::new(450.0, 60.0, 164.0));
        battle.watch(600 - ago);
        let then = battle.shown()[ENEMY].position;
        battle.watch(ago);
        battle.shoot(TACHYON, then);
        battle.journal().events.iter().find(|event| event.destroys(ENEMY)).map(|event| event.tick.0)
    };
    assert!(destroyed(120).is_some_and(|tick| tick.abs_diff(480) < 8), "{:?}", destroyed(120));
    assert_eq!(destroyed(0), None);
}

#[test]
fn a_replayed_time_shot_waits_for_its_weapon_like_any_other() {
    let mut battle = chase(|_| {});
    battle.watch(600);
    battle.fly(150, |_| Some(Controls { fire: true, weapon: TIME_BOMB, ..Controls::default() }));
    battle.travel(470, ME);
    battle.shoot(TIME_BOMB, Vec3::ZERO);
    battle.watch(400);
    assert_eq!((battle.warps().count(), battle.paradoxes()), (2, vec![]));
}

#[test]
fn a_traveller_that_was_destroyed_does_not_redeploy_after_its_paradox() {
    let mut battle = chase(|arena| {
        arena.edit(ME).health = 10;
        arena.scenario.redeploy_ticks = Some(900);
        arena.scenario.time.wormholes[0].shift = -600;
        arena.scenario.time.wormholes[0].to.y = 30.0;
    });
    battle.enter();
    battle.fly(200, |_| Some(moving(0.0, -1.0, 0.0)));
    assert!(battle.shown()[SECOND].is_destroyed());
    battle.obey(Command::Switch(Seat::Vehicle(ME)));
    battle.fly(1500, |_| Some(Controls::default()));
    assert_eq!((battle.paradoxes().len(), battle.shown()[SECOND].is_alive()), (1, false));
}

#[test]
fn neither_a_wormhole_and_undo_nor_promised_fuel_pays_for_the_slider() {
    let mut battle =
        chase(|arena| (arena.scenario.time.slider_cost, arena.scenario.time.fuel) = (1.0, 400));
    battle.enter();
    assert!(battle.apply(Command::Travel(battle.present() - 150, Seat::God)).is_err());
    battle.obey(Command::Undo);
    assert_eq!(battle.fuel(Team::Blue), 100);
}

#[test]
fn nothing_arrives_before_the_battle_opens() {
    let mut battle = chase(|_| {});
    battle.shoot(TIME_BOMB, Vec3::ZERO);
    battle.shoot(TACHYON, ENTRANCE);
    battle.watch(300);
    assert_eq!(battle.warps().map(|warp| warp.arrives).collect::<Vec<_>>(), [Tick::START; 2]);
    assert_eq!(battle.paradoxes(), []);
}

#[test]
fn of_two_bombs_that_go_off_at_once_each_has_its_own_victims() {
    let mut battle = moored_rift(|arena| {
        arena.edit(ME).position.x = -800.0;
        arena.edit(WINGMAN).position.x = 800.0;
    });
    battle.shoot(TIME_BOMB, Vec3::ZERO);
    battle.fly(280, |_| Some(moving(0.0, 0.0, 1.0)));
    battle.shoot(TIME_BOMB, Vec3::ZERO);
    let tolls = battle.warps().map(|&warp| (warp.arrives, battle.journal().victims(warp).count()));
    assert_eq!(tolls.collect::<Vec<_>>(), [(Tick::START, 2), (Tick::START, 0)]);
}

#[test]
fn travel_cannot_farm_fuel_nor_spend_it_twice() {
    let mut battle = chase(|arena| {
        arena.scenario.time.fuel = 0;
        arena.scenario.time.tokens = vec![Token { at: Vec3::new(0.0, 60.0, 0.0), fuel: 300 }];
    });
    for _ in 0..3 {
        battle.travel(0, ME);
        battle.watch(900);
        assert_eq!(battle.fuel(Team::Blue), 300);
    }
    battle.shoot(TIME_BOMB, Vec3::ZERO);
    battle.travel(0, ME);
    assert_eq!(battle.fuel(Team::Blue), 0, "the token will be taken again in time");
    battle.watch(400);
    battle.shoot(TIME_BOMB, Vec3::ZERO);
    assert!(battle.events().iter().any(|event| matches!(event.what, EventKind::Fizzled { .. })));
    assert_eq!(battle.warps().count(), 1);
}

#[test]
fn a_mission_may_charge_for_the_slider_and_the_world_never_sees_it() {
    let mut battle =
        chase(|arena| (arena.scenario.time.slider_cost, arena.scenario.time.fuel) = (0.5, 400));
    battle.watch(600);
    let hash = battle.shown().hash();
    battle.travel(0, ME);
    battle.watch(600);
    assert_eq!((battle.fuel(Team::Blue), battle.shown().hash()), (100, hash));
    for back in [Command::Travel(Tick(0), Seat::God), Command::Watch(Tick(0), Seat::God)] {
        assert_eq!(battle.apply(back).err(), Some(WarpRefusal::NoFuel(300).into()));
    }
}

#[test]
fn at_the_end_of_a_loop_you_are_at_its_start_in_the_next_vehicle() {
    let mut battle = chase(|arena| arena.scenario.time.wrap_ticks = Some(120));
    battle.fly(250, |_| Some(moving(1.0, 0.0, 0.0)));
    assert_eq!(battle.spans(), [(ME, 0, 120), (WINGMAN, 0, 120), (ME, 0, 10)]);
}
