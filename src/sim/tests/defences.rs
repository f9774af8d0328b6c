use super::*;
use crate::sim::senses::{Contact, contact};

#[test]
fn hills_and_clouds_hide_and_a_loud_engine_is_heard_through_them() {
    let mut arena = Arena::on(|at| if at.y == 0.0 { 120.0 } else { -30.0 });
    let ids = [Red, Blue].map(|team| arena.add(team, "helicopter", [0.0; 3]));
    let cloud = clouds::over(1, 0.0, Vec2::splat(-900.0), Vec2::splat(900.0)).next().unwrap();
    let between = |middle: Vec3, throttle| {
        let mut world = World::at_start(&arena.scenario);
        world[ids[0]].position = middle + Vec3::Z * 130.0;
        world[ids[1]].position = middle - Vec3::Z * 130.0;
        world[ids[1]].controls = moving(0.0, 0.0, throttle);
        contact(&arena.scenario, &world, &world[ids[0]], &world[ids[1]])
    };
    for cover in [Vec3::Y * 50.0, cloud.centre] {
        assert_eq!(between(cover, 0.0), None);
        assert_eq!(between(cover, 1.0), Some(Contact::Heard));
        assert_eq!(between(cover + Vec3::Y * 90.0, 0.0), Some(Contact::Seen));
    }
}

#[test]
fn only_sonar_finds_a_deep_submarine_and_not_one_that_creeps() {
    for (kind, throttle, found) in
        [("boat", 1.0, true), ("boat", 0.0, false), ("helicopter", 1.0, false)]
    {
        let mut arena = Arena::at_sea();
        let hunter = arena.add(Red, kind, [0.0, 30.0, 0.0]);
        let submarine = arena.add(Blue, "submarine", [0.0, -20.0, 300.0]);
        let mut world = World::at_start(&arena.scenario);
        world[submarine].controls = moving(0.0, 0.0, throttle);
        assert_eq!(
            contact(&arena.scenario, &world, &world[hunter], &world[submarine]).is_some(),
            found
        );
    }
}

#[test]
fn each_turret_shoots_its_own_prey() {
    for (kind, weapon, prey) in [("missile-turret", "sam", 0), ("coastal-gun", "cannon", 1)] {
        let mut arena = Arena::at_sea();
        let ids = [("helicopter", 300.0), ("boat", -300.0)]
            .map(|(kind, x)| arena.add(Blue, kind, [x, 80.0, 0.0]));
        arena.add_armed(Red, kind, [0.0; 3], weapon);
        let (_, events) = arena.play(2400, &ids, |_, _| Controls::default());
        assert!(hits_on(&events, ids[prey]) > 0 && hits_on(&events, ids[1 - prey]) == 0, "{kind}");
    }
}

#[test]
fn a_radar_lets_a_turret_shoot_beyond_its_own_sight() {
    for team in [Red, Blue] {
        let mut arena = Arena::at_sea();
        let target = arena.add(Blue, "helicopter", [0.0, 80.0, -900.0]);
        let turret = arena.add_armed(Red, "missile-turret", [0.0; 3], "sam");
        arena.add(team, "radar", [0.0, 0.0, 500.0]);
        let (_, events) = arena.play(600, &[target], |_, _| Controls::default());
        assert_eq!(shots_by(&events, turret) > 0, team == Red);
    }
}

#[test]
fn a_pad_repairs_only_its_own_team_and_never_past_full() {
    for team in [Blue, Red] {
        let mut arena = Arena::at_sea();
        let gunner = arena.add_armed(Red, "helicopter", [0.0, 40.0, 200.0], "gun");
        let patient = arena.add(Blue, "helicopter", [0.0, 40.0, 0.0]);
        arena.add(team, "pad", [0.0; 3]);
        let (world, _) = arena.play(600, &[gunner, patient], |world, _| Controls {
            fire: world.tick.0 < 60,
            ..shooting_at(world, gunner, patient)
        });
        assert_eq!(world[patient].health, if team == Blue { 100 } else { 50 });
    }
}

#[test]
fn a_hangar_launches_one_at_a_time_while_it_stands() {
    for razed in [false, true] {
        let mut arena = Arena::at_sea();
        let gunner = arena.add_armed(Blue, "helicopter", [0.0, 40.0, 300.0], "rockets");
        let hangar = arena.add(Red, "hangar", [0.0; 3]);
        for x in [-200.0, 200.0] {
            let reserve = arena.add(Red, "helicopter", [x, 50.0, 0.0]);
            arena.edit(reserve).hangar = Some(hangar);
        }
        let (_, events) = arena.play(5500, &[gunner], |world, _| Controls {
            fire: razed && world.tick.0 > 1800,
            ..shooting_at(world, gunner, hangar)
        });
        let launches = events.iter().filter(|e| matches!(e.what, EventKind::Redeployed { .. }));
        let ticks: Vec<u32> = launches.map(|event| event.tick.0).collect();
        assert_eq!(ticks, if razed { &[1800][..] } else { &[1800, 3600] });
    }
}
