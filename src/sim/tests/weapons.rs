use super::*;

fn ridge(at: Vec2) -> f32 {
    10.0 + (50.0 - at.y.abs() * 2.0).max(0.0)
}

#[test]
fn a_shell_arcs_over_a_ridge_that_stops_a_gun_and_lands_where_it_was_foretold() {
    for (weapon, hits) in [("gun", 0), ("shell", 1)] {
        let mut arena = Arena::on(ridge);
        let tank = arena.add_armed(Blue, "tank", [0.0, 0.0, 420.0], weapon);
        let target = arena.add(Red, "turret", [0.0, 0.0, -420.0]);
        let scenario = &arena.scenario;
        let world = World::at_start(&arena.scenario);
        let weapon = scenario.weapon_of(tank, 0).unwrap();
        let from = world[tank].position;
        let aim = Aim::along(aim_point(from, &world[target], weapon) - from);
        let (_, events) = arena.play(400, &[tank], |world, _| Controls {
            aim,
            fire: world.tick.0 == 0,
            ..Controls::default()
        });
        assert_eq!(hits_on(&events, target), hits);
        let (foretold, _) =
            landing(scenario.unbroken_ground(), from, aim.direction() * weapon.speed_mps, weapon);
        assert_eq!(foretold.distance(world[target].position) < 20.0, hits == 1);
    }
}

#[test]
fn a_blast_weakens_with_distance_and_stops_at_a_wall() {
    let mut arena = Arena::on(|at| if at.x == 10.0 { 60.0 } else { 10.0 });
    let bomber = arena.add_armed(Blue, "helicopter", [-5.0, 40.0, 0.0], "bomb");
    let ids = [[-5.0, 12.0], [-5.0, -35.0], [25.0, 0.0]]
        .map(|[x, z]| arena.add(Red, "silo", [x, 0.0, z]));
    for id in ids {
        arena.edit(id).health = 1000;
    }
    let (world, _) = arena.play(200, &[bomber], |world, _| Controls {
        aim: Aim::along(Vec3::NEG_Y),
        fire: world.tick.0 == 0,
        detonate: world.tick.0 == 180,
        ..Controls::default()
    });
    let [near, far, shielded] = ids.map(|id| 1000 - world[id].health);
    assert!(near > 200 && (50..150).contains(&far) && shielded == 0, "{near} {far} {shielded}");
}

#[test]
fn a_bomb_waits_for_the_detonator_of_any_vehicle_of_its_own_team() {
    for (team, goes_off) in [(Blue, true), (Red, false)] {
        let mut arena = Arena::on(|_| 10.0);
        let bomber = arena.add_armed(Blue, "helicopter", [0.0, 60.0, 40.0], "bomb");
        let presser = arena.add(team, "tank", [900.0, 0.0, 900.0]);
        let silo = arena.add(Red, "silo", [0.0; 3]);
        let (world, events) = arena.play(3000, &[bomber, presser], |world, id| Controls {
            fire: world.tick.0 == 0,
            detonate: id == presser && world.tick.0 == 2900,
            ..Controls::default()
        });
        assert_eq!(events.iter().any(|e| e.destroys(silo) && e.tick.0 == 2900), goes_off);
        assert_eq!(world.projectiles.is_empty(), goes_off);
    }
}

#[test]
fn a_laser_hits_at_once_and_overheats_unless_it_is_rested() {
    let mut arena = Arena::on(|_| 10.0);
    let tank = arena.add_armed(Blue, "tank", [0.0; 3], "laser");
    let target = arena.add(Red, "depot", [0.0, 0.0, -440.0]);
    let longest_pause = |firing: u32| {
        let (_, events) = arena.play(900, &[tank], |world, _| Controls {
            fire: world.tick.0 % 120 < firing,
            ..shooting_at(world, tank, target)
        });
        let hits = events.iter().filter(|event| matches!(event.what, EventKind::Hit { .. }));
        let ticks: Vec<u32> = hits.map(|event| event.tick.0).collect();
        assert_eq!(ticks[0], 0);
        ticks.windows(2).map(|pair| pair[1] - pair[0]).max().unwrap()
    };
    assert!(longest_pause(120) >= 180 && longest_pause(55) < 70);
}

#[test]
fn flares_fool_a_missile_or_a_torpedo_that_would_have_hit() {
    for (kind, weapon, height_m) in [("helicopter", "seeker", 80.0), ("boat", "torpedo", 0.0)] {
        for flares in [false, true] {
            let mut arena = Arena::at_sea();
            let hunter = arena.add_armed(Red, kind, [0.0, height_m, 0.0], weapon);
            let prey = arena.add(Blue, kind, [0.0, height_m, -450.0]);
            let (_, events) = arena.play(700, &[hunter, prey], |world, id| match id == hunter {
                true => Controls { fire: world.tick.0 == 70, ..shooting_at(world, hunter, prey) },
                false => Controls { flares: flares && world.tick.0 == 150, ..Controls::default() },
            });
            assert_eq!(hits_on(&events, prey) == 0, flares, "{weapon}");
        }
    }
}
