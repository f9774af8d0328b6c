//! The hook, recorded in either order and replayed in a changed past.

use glam::{Vec3, Vec3Swizzles};

use super::*;
use crate::sim::testing::{Arena, moving};
use crate::sim::{Aim, EventKind, aim_point};

const CARRIER: UnitId = UnitId(0);
const TANK: UnitId = UnitId(1);
const SILO: UnitId = UnitId(2);
const LETS_GO_AT: u32 = 600;

/// The silo is out of the tank's range until it has been carried north.
fn field(height: fn(glam::Vec2) -> f32) -> Battle {
    let mut arena = Arena::on(height);
    arena.add_armed(Team::Blue, "helicopter", [0.0, 55.0, 600.0], "hook");
    arena.add_armed(Team::Blue, "tank", [0.0, 0.0, 600.0], "laser");
    arena.add(Team::Red, "silo", [120.0, 0.0, 0.0]);
    arena.edit(SILO).health = 40;
    arena.edit(CARRIER).leash_m = Some(0.0);
    arena.edit(TANK).leash_m = Some(0.0);
    Battle::new(arena.scenario)
}

fn carry(battle: &mut Battle, ticks: u32) -> Vec<Event> {
    battle.travel(0, CARRIER);
    battle.fly(ticks, |battle| {
        let now = battle.present().0;
        Some(Controls {
            fire: now == 60 || now == LETS_GO_AT,
            ..moving(0.0, 0.0, f32::from(now > 60))
        })
    })
}

fn count(events: &[Event], is_it: impl Fn(EventKind) -> bool) -> usize {
    events.iter().filter(|event| is_it(event.what)).count()
}

#[test]
fn a_tank_recorded_first_shoots_the_nearest_enemy_as_it_swings_and_stays_where_it_lands() {
    let mut battle = field(|_| 10.0);
    battle.travel(0, TANK);
    let south = Aim::along(Vec3::new(0.0, 0.3, 1.0));
    battle.fly(1200, |_| Some(Controls { aim: south, fire: true, ..Controls::default() }));
    let events = carry(&mut battle, 900);
    assert_eq!(count(&events, |it| it == EventKind::Hooked { by: CARRIER, load: TANK }), 1);
    assert!(events.iter().any(|event| event.destroys(SILO) && event.tick.0 < LETS_GO_AT));
    let landed = battle.shown()[TANK].position;
    assert!(landed.z < 200.0 && !battle.shown()[TANK].is_slung(), "{landed}");
    battle.watch(250);
    assert!(battle.shown()[TANK].position.distance(landed) < 1.0);
}

#[test]
fn a_tank_recorded_second_aims_for_itself_and_replays_to_the_bit() {
    let mut battle = field(|_| 10.0);
    let events = carry(&mut battle, LETS_GO_AT);
    assert_eq!(
        count(&events, |it| matches!(it, EventKind::Fired { .. })),
        0,
        "an autopilot holds on"
    );
    let route_end = battle.shown()[CARRIER].position;
    battle.travel(0, TANK);
    battle.fly(LETS_GO_AT, |battle| {
        let (scenario, world) = (battle.scenario(), battle.shown());
        let from = world[TANK].position;
        let mark = aim_point(from, &world[SILO], scenario.weapon_of(TANK, 0)?);
        Some(Controls {
            aim: Aim::along(mark - from),
            fire: from.distance(mark) < 400.0,
            ..Controls::default()
        })
    });
    assert!(battle.shown()[SILO].is_destroyed());
    assert_eq!(battle.shown()[CARRIER].position, route_end, "the load never pulls");
    let hash = battle.shown().hash();
    assert_eq!(battle.reopened().unwrap().shown().hash(), hash);
    battle.travel(0, TANK);
    battle.watch(LETS_GO_AT);
    assert_eq!(battle.shown().hash(), hash);
}

#[test]
fn a_replayed_hook_goes_after_a_tank_that_has_driven_off() {
    let mut battle = field(|_| 10.0);
    battle.fly(900, |battle| {
        let now = battle.present().0;
        Some(Controls { fire: now == 400, ..Controls::default() })
    });
    battle.travel(0, TANK);
    let events =
        battle.fly(900, |battle| Some(moving(0.0, 0.0, f32::from(battle.present().0 < 360))));
    let hooked = events.iter().find(|event| matches!(event.what, EventKind::Hooked { .. }));
    assert!(hooked.is_some_and(|event| event.tick.0 > 400), "{hooked:?}");
}

#[test]
fn a_tank_let_go_at_speed_flies_on_and_lands_as_a_blow_or_sinks() {
    let mut battle = field(|_| 10.0);
    carry(&mut battle, LETS_GO_AT + 1);
    let released = battle.shown()[TANK].position;
    let events = battle.watch(200);
    assert!(released.xz().distance(battle.shown()[TANK].position.xz()) > 40.0);
    assert_eq!(
        count(&events, |it| matches!(
            it,
            EventKind::Burst { by: TANK, on: crate::sim::Surface::Ground, .. }
        )),
        1
    );
    assert!(battle.shown()[TANK].is_alive());

    let mut battle = field(|at| if at.y > 450.0 { 10.0 } else { -30.0 });
    assert!(carry(&mut battle, 900).iter().any(|event| event.destroys(TANK)));
}
