//! Chords, held shields and cables, and the enemies that ask for them.

use crate::sim::testing::{Arena, moving, shooting_at};
use crate::sim::{Controls, Event, EventKind, Team, UnitId, World};

fn count(events: &[Event], is_it: impl Fn(EventKind) -> bool) -> usize {
    events.iter().filter(|event| is_it(event.what)).count()
}

fn close_quarters() -> Arena {
    let mut arena = Arena::at_sea();
    let attention = toml::from_str("holds_s = 2.5\nflares_m = 240.0").unwrap();
    arena.scenario.tuning.attention = Some(attention);
    arena
}

/// Two helicopters at the same distance each fire once at a clam, the second `gap_ticks` later.
fn strike(weapon: &str, gap_ticks: u32, second_is_flown: bool) -> (World, usize) {
    let mut arena = Arena::at_sea();
    let clam = arena.add(Team::Red, "clam", [0.0; 3]);
    let pair =
        [-60.0, 60.0].map(|x| arena.add_armed(Team::Blue, "helicopter", [x, 40.0, 120.0], weapon));
    arena.edit(pair[1]).leash_m = Some(0.0);
    let flown = if second_is_flown { &pair[..] } else { &pair[..1] };
    let (world, events) = arena.play(400, flown, |world, id| {
        let due = if id == pair[0] { 60 } else { 60 + gap_ticks };
        let fire = !second_is_flown || world.tick.0 == due;
        Controls { fire, ..shooting_at(world, id, clam) }
    });
    (world, count(&events, |it| matches!(it, EventKind::Chord { .. })))
}

#[test]
fn only_heavy_blows_of_two_takes_within_half_a_second_open_a_shell() {
    for gap_ticks in [0, 15, 30] {
        let (world, chords) = strike("hammer", gap_ticks, true);
        assert!(chords == 1 && world.units[0].is_cracked && world.units[0].health < 260);
    }
    for (weapon, gap_ticks, is_flown) in
        [("hammer", 31, true), ("gun", 0, true), ("laser", 0, true), ("rockets", 0, false)]
    {
        let (world, chords) = strike(weapon, gap_ticks, is_flown);
        assert_eq!((chords, world.units[0].health), (0, 260), "{weapon} {gap_ticks}");
    }
}

#[test]
fn a_shield_covers_whoever_is_behind_it_but_only_the_way_that_it_faces() {
    for faces_the_gun in [true, false] {
        let mut arena = Arena::at_sea();
        let gun = arena.add_armed(Team::Red, "helicopter", [0.0, 40.0, 0.0], "gun");
        let holder = arena.add_armed(Team::Blue, "helicopter", [12.0, 40.0, 100.0], "shield");
        let ward = arena.add(Team::Blue, "helicopter", [0.0, 40.0, 150.0]);
        let (world, events) = arena.play(90, &[gun, holder, ward], |world, id| match id {
            _ if id == gun => shooting_at(world, gun, ward),
            _ if id == holder => shooting_at(world, holder, if faces_the_gun { gun } else { ward }),
            _ => Controls::default(),
        });
        let blocked = count(&events, |it| matches!(it, EventKind::Blocked { .. }));
        assert_eq!((blocked > 5, world[ward].health == 100), (faces_the_gun, faces_the_gun));
        assert_eq!(
            count(&events, |it| matches!(it, EventKind::Fired { by, .. } if by == holder)),
            0
        );
    }
}

#[test]
fn a_cable_cuts_aircraft_and_masts_but_no_other_building_and_snaps_when_stretched() {
    let mut arena = Arena::at_sea();
    let pair =
        [-50.0, 50.0].map(|x| arena.add_armed(Team::Blue, "helicopter", [x, 20.0, 300.0], "cable"));
    let gunship = arena.add(Team::Red, "helicopter", [0.0, 20.0, 200.0]);
    let mast = arena.add(Team::Red, "sniper", [10.0, 0.0, 100.0]);
    let silo = arena.add(Team::Red, "silo", [-10.0, 0.0, 50.0]);
    let (world, events) = arena.play(900, &[pair[0], pair[1], gunship], |world, id| {
        let parts = world.tick.0 > 600 && id == pair[1];
        let fire = id == pair[0] && world.tick.0 < 10;
        Controls { fire, ..moving(f32::from(parts), 0.0, f32::from(id != gunship) * 0.8) }
    });
    assert_eq!([gunship, mast, silo].map(|id| world[id].is_alive()), [false, false, true]);
    assert_eq!(count(&events, |it| matches!(it, EventKind::Cut { .. })), 2);
    assert_eq!(count(&events, |it| matches!(it, EventKind::Snapped { .. })), 1);
    assert_eq!(world[pair[0]].link, None);
}

#[test]
fn a_cable_cuts_a_missile() {
    let mut arena = Arena::at_sea();
    let pair =
        [-50.0, 50.0].map(|x| arena.add_armed(Team::Blue, "helicopter", [x, 40.0, 100.0], "cable"));
    let ward = arena.add(Team::Blue, "helicopter", [0.0, 40.0, 200.0]);
    let enemy = arena.add_armed(Team::Red, "helicopter", [0.0, 40.0, -100.0], "rockets");
    let (world, events) = arena.play(200, &[pair[0], pair[1], ward, enemy], |world, id| match id {
        _ if id == enemy => shooting_at(world, enemy, ward),
        _ => Controls { fire: id == pair[0], ..Controls::default() },
    });
    assert!(count(&events, |it| matches!(it, EventKind::Cut { target: None, .. })) > 3);
    assert_eq!(world[ward].health, 100);
}

#[test]
fn a_warden_stops_one_attacker_and_falls_to_two_on_opposite_sides() {
    for attackers in [1, 2] {
        let mut arena = close_quarters();
        let warden = arena.add_armed(Team::Red, "warden", [0.0; 3], "gun");
        let flown: Vec<UnitId> = [-120.0, 120.0][..attackers]
            .iter()
            .map(|&z| arena.add_armed(Team::Blue, "helicopter", [0.0, 30.0, z], "gun"))
            .collect();
        for &id in &flown {
            arena.edit(id).health = 5000;
        }
        let (world, _) = arena.play(900, &flown, |world, id| shooting_at(world, id, warden));
        assert_eq!(world[warden].health, if attackers == 1 { 240 } else { 0 });
    }
}

#[test]
fn an_enemy_keeps_its_target_until_another_hits_it_or_draws_it_with_flares() {
    for (fire, flares) in [(false, false), (true, false), (false, true)] {
        let mut arena = close_quarters();
        let turret = arena.add_armed(Team::Red, "turret", [0.0; 3], "flak");
        arena.edit(turret).health = 5000;
        let first = arena.add(Team::Blue, "helicopter", [0.0, 40.0, 400.0]);
        let second = arena.add_armed(Team::Blue, "helicopter", [0.0, 40.0, -800.0], "gun");
        arena.edit(first).health = 5000;
        let (world, _) = arena.play(1000, &[first, second], |world, id| {
            let is_near = id == second && world[second].position.z > -200.0;
            let forward = f32::from(id == second && !is_near);
            Controls {
                fire: fire && is_near,
                flares: flares && is_near,
                ..shooting_at(world, id, turret)
            }
            .moving(glam::Vec3::Z * forward)
        });
        assert_eq!(world[turret].plan.target, Some(if fire || flares { second } else { first }));
    }
}

#[test]
fn each_new_enemy_gives_a_warning_well_before_it_strikes() {
    for (kind, weapon) in
        [("warden", "salvo"), ("clam", "salvo"), ("sniper", "lance"), ("drone", "sting")]
    {
        let mut arena = close_quarters();
        arena.add_armed(Team::Red, kind, [0.0, 40.0, 0.0], weapon);
        let prey = arena.add(Team::Blue, "helicopter", [0.0, 40.0, -150.0]);
        let (_, events) = arena.play(600, &[prey], |_, _| Controls::default());
        let first =
            |is_it: fn(EventKind) -> bool| events.iter().find(|it| is_it(it.what)).unwrap().tick;
        let warned = first(|it| matches!(it, EventKind::Warned { .. }));
        let struck = first(|it| matches!(it, EventKind::Hit { .. }));
        assert!(struck.since(warned) >= 60, "{kind}");
    }
}
