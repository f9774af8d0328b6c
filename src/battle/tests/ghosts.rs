//! Ghosts, rescues, and the forecast that marks a coming death.

use super::*;
use crate::sim::testing::{Arena, moving, shooting_at};
use crate::sim::{EventKind, Unit};

const VICTIM: UnitId = UnitId(0);
const SAVIOUR: UnitId = UnitId(1);
const SNIPER: UnitId = UnitId(2);
const SILO: UnitId = UnitId(3);
const TAKE_TICKS: u32 = 660;

/// A sniper kills the victim in its fourth second, and the saviour waits beside the line of fire.
fn ambush(team: Team, prepare: impl FnOnce(&mut Arena)) -> Battle {
    let mut arena = Arena::at_sea();
    arena.add_armed(team, "helicopter", [0.0, 30.0, 300.0], "gun");
    arena.add_armed(team, "helicopter", [10.0, 30.0, 240.0], "shield");
    arena.add_armed(team.enemy(), "sniper", [0.0, 0.0, 0.0], "lance");
    arena.add(team.enemy(), "silo", [150.0, 0.0, 300.0]);
    arena.edit(SNIPER).raids = Some(VICTIM);
    arena.edit(SNIPER).heading = 3.1;
    arena.edit(SILO).health = 60;
    arena.edit(VICTIM).leash_m = Some(0.0);
    arena.edit(SAVIOUR).leash_m = Some(0.0);
    arena.scenario.player_teams = vec![team];
    prepare(&mut arena);
    Battle::new(arena.scenario)
}

/// The victim drifts, and opens fire on the silo only after its death.
fn fly_the_victim(battle: &mut Battle, ghost: bool) -> Vec<Event> {
    battle.fly(TAKE_TICKS, |battle| {
        let world = battle.shown();
        let aim = crate::sim::Aim::along(world[SILO].position - world.body(VICTIM).position);
        Some(Controls { aim, fire: world.tick.0 > 300, ghost, ..moving(0.0, 0.02, 0.02) })
    })
}

fn shield_it(battle: &mut Battle, ticks: u32) -> Vec<Event> {
    battle.fly(ticks, |battle| Some(shooting_at(battle.shown(), SAVIOUR, SNIPER)))
}

fn tick_of(events: &[Event], is_it: impl Fn(EventKind) -> bool) -> Option<Tick> {
    events.iter().find(|event| is_it(event.what)).map(|event| event.tick)
}

fn death(events: &[Event]) -> Tick {
    events.iter().find(|event| event.destroys(VICTIM)).unwrap().tick
}

fn rescue(events: &[Event]) -> Option<Tick> {
    tick_of(events, |what| matches!(what, EventKind::Rescued { unit: VICTIM, .. }))
}

#[test]
fn a_ghost_flies_on_and_changes_nothing_else_in_the_world() {
    let [mut with, mut without] = [(); 2].map(|()| ambush(Team::Blue, |_| {}));
    let died = death(&fly_the_victim(&mut with, true));
    assert_eq!(death(&fly_the_victim(&mut without, false)), died);
    assert_eq!(with.spans(), [(VICTIM, 0, TAKE_TICKS)]);
    assert_eq!(without.spans(), [(VICTIM, 0, died.0 + 1)]);

    let world = with.shown();
    assert!(world.body(VICTIM).position.distance(world[VICTIM].position) > 3.0);
    assert!(world.ghost_harm(SILO) >= 60 && world[SILO].health == 60);
    assert_eq!(world.units[1..], without.shown().units[1..]);
    assert_eq!(world.projectiles, without.shown().projectiles);
    assert_eq!(world[VICTIM].position, without.shown()[VICTIM].position);
}

#[test]
fn a_rescue_makes_real_what_the_ghost_did_for_either_team() {
    for team in [Team::Blue, Team::Red] {
        let mut battle = ambush(team, |_| {});
        let died = death(&fly_the_victim(&mut battle, true));
        let ghost_was = battle.shown().body(VICTIM).position;
        battle.travel(0, SAVIOUR);
        let events = shield_it(&mut battle, TAKE_TICKS);
        assert_eq!(rescue(&events), Some(died));
        assert!(
            tick_of(&events, |it| matches!(it, EventKind::Blocked { by: SAVIOUR, .. })).is_some()
        );
        let world = battle.shown();
        assert!(world[SILO].is_destroyed() && world[SNIPER].is_destroyed());
        assert_eq!((world[VICTIM].position, &world[VICTIM].ghost), (ghost_was, &None));

        let hash = world.hash();
        battle.travel(0, SAVIOUR);
        assert_eq!(rescue(&battle.watch(TAKE_TICKS)), Some(died), "it comes in replay too");
        assert_eq!(battle.shown().hash(), hash);
        battle.obey(Command::Undo);
        assert!(battle.shown()[VICTIM].ghost.is_some() && battle.shown()[SILO].is_alive());
    }
}

#[test]
fn a_rescued_vehicle_regains_half_its_health_is_safe_for_two_seconds_and_can_be_a_ghost_again() {
    // The flak wears the victim down, and the saviour's shield stops only one of the two turrets.
    let mut battle = ambush(Team::Blue, |arena| {
        let flak = arena.scenario.tuning.weapon_named("flak").unwrap();
        arena.scenario.tuning.autopilot.wobble_deg = 0.0;
        arena.scenario.tuning.autopilot.pause_s = 0.02;
        arena.edit(SNIPER).weapons = smallvec::smallvec![flak];
        let other = arena.add_armed(Team::Red, "turret", [-100.0, 0.0, 400.0], "flak");
        arena.edit(other).raids = Some(VICTIM);
    });
    let died = death(&fly_the_victim(&mut battle, true));
    battle.travel(0, SAVIOUR);
    shield_it(&mut battle, died.0);
    let before = battle.shown()[VICTIM].health;
    assert_eq!(rescue(&shield_it(&mut battle, 1)), Some(died));
    let after = battle.shown()[VICTIM].health;
    assert!((before + 46..=before + 50).contains(&after) || after == 100, "{before} {after}");
    battle.watch(120);
    assert_eq!(battle.shown()[VICTIM].health, after);
    battle.watch(TAKE_TICKS - died.0 - 122);
    assert!(battle.shown()[VICTIM].ghost.is_some());
}

#[test]
fn a_ghost_and_its_take_end_as_the_vehicle_redeploys() {
    let mut battle = ambush(Team::Blue, |arena| arena.scenario.redeploy_ticks = Some(120));
    while battle.shown()[VICTIM].is_alive() {
        battle.fly(1, |_| Some(Controls { ghost: true, ..Controls::default() }));
    }
    battle.fly(120, |_| Some(Controls { ghost: true, ..Controls::default() }));
    assert!(matches!(&battle.shown()[VICTIM], Unit { ghost: None, health: 100, .. }));
    assert!(!battle.is_recording());
}

#[test]
fn a_ghost_is_saved_and_loaded_in_mid_flight() {
    let mut battle = ambush(Team::Blue, |_| {});
    fly_the_victim(&mut battle, true);
    battle.travel(400, VICTIM);
    let mut reopened = battle.reopened().unwrap();
    assert!(reopened.shown()[VICTIM].ghost.as_ref().is_some_and(|it| !it.shots.is_empty()));
    battle.watch(100);
    reopened.watch(100);
    assert_eq!(reopened.shown(), battle.shown());
}

#[test]
fn the_forecast_marks_a_coming_death_until_the_shield_is_up() {
    let mut battle = ambush(Team::Blue, |_| {});
    let died = death(&fly_the_victim(&mut battle, true));
    battle.travel(0, SAVIOUR);
    let fate = |battle: &mut Battle| {
        while battle.prepare_forecast() {}
        let first = battle.foreseen().next().unwrap();
        assert_eq!((first.tick, first.unit), (died, VICTIM));
        first.what
    };
    battle.fly(30, |_| Some(Controls::default()));
    let hash = battle.shown().hash();
    assert!(matches!(fate(&mut battle), Fate::Dies { by: SNIPER, .. }));
    assert_eq!(battle.shown().hash(), hash);
    shield_it(&mut battle, 30);
    assert!(matches!(fate(&mut battle), Fate::IsRescued { .. }));
}
