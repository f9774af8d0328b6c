use super::*;
use crate::terrain::Realm;

#[test]
fn a_submarine_dives_keeps_its_depth_stops_at_the_bed_and_surfaces() {
    let mut arena = Arena::at_sea();
    let id = arena.add(Blue, "submarine", [0.0; 3]);
    let pilot = |world: &World, _| match world.tick.0 {
        ..120 | 600..1200 => moving(0.0, -1.0, 1.0),
        120..600 => moving(0.0, 0.0, 1.0),
        _ => moving(0.0, 1.0, 1.0),
    };
    let height_at = |tick| arena.play(tick, &[id], pilot).0[id].position.y;
    assert!(height_at(300) < -10.0 && (height_at(300) - height_at(600)).abs() < 0.01);
    assert!((-28.0..-25.0).contains(&height_at(1200)));
    assert!((height_at(1800) - arena.scenario.kind(id).stand_m).abs() < 0.1);
}

#[test]
fn a_deep_submarine_is_safe_from_all_but_torpedoes_and_bombs_and_its_gun_is_silent() {
    for (weapon, harms) in [
        ("gun", false),
        ("rockets", false),
        ("seeker", false),
        ("laser", false),
        ("shell", false),
        ("torpedo", true),
        ("bomb", true),
    ] {
        let mut arena = Arena::at_sea();
        let boat = arena.add_armed(Blue, "boat", [0.0, 0.0, 40.0], weapon);
        let submarine = arena.add_armed(Red, "submarine", [0.0, -12.0, 0.0], "gun");
        let (_, events) = arena.play(400, &[boat, submarine], |world, id| {
            let other = if id == boat { submarine } else { boat };
            Controls { detonate: world.tick.0 == 200, ..shooting_at(world, id, other) }
        });
        assert_eq!(hits_on(&events, submarine) > 0, harms, "{weapon}");
        assert_eq!(shots_by(&events, submarine), 0);
    }
}

#[test]
fn a_tank_follows_slopes_aims_apart_from_its_hull_and_is_stopped_by_cliffs_and_water() {
    let ground = |at: Vec2| 30.0 - at.y * 0.2 + (-at.y - 200.0).max(0.0) * 1.5;
    let mut arena = Arena::on(|at| ground(at).clamp(-30.0, 400.0));
    let id = arena.add(Blue, "tank", [0.0; 3]);
    let aim = Aim::along(Vec3::X);
    let stand_m = arena.scenario.kind(id).stand_m;
    for (throttle, stops) in [(1.0, -200.0..-175.0), (-1.0, 125.0..150.0)] {
        let (world, _) = arena.play(1500, &[id], |world, _| {
            let at = world[id].position;
            assert!((at.y - stand_m - ground(at.xz())).abs() < 0.05);
            Controls { aim, ..moving(0.0, 0.0, throttle) }
        });
        assert!(stops.contains(&world[id].position.z), "{}", world[id].position);
        assert_eq!(world[id].heading, 0.0);
    }
}

#[test]
fn hulls_find_their_way_out_of_a_bay_or_a_canyon() {
    let is_wall =
        |at: Vec2| (at.length() - 300.0).abs() < 40.0 && !(at.y > 0.0 && at.x.abs() < 100.0);
    for (kind, floor_m) in [("boat", -40.0), ("submarine", -40.0), ("tank", 10.0)] {
        let mut arena = Arena::on(|at| if is_wall(at) { 90.0 } else { floor_m });
        let id = arena.add(Red, kind, [0.0, 0.0, -100.0]);
        let goal = Vec2::new(0.0, -600.0);
        arena.edit(id).route = vec![goal];
        let (world, events) = arena.hands_off(12_000);
        assert!(world[id].position.xz().distance(goal) < 40.0, "{kind}: {}", world[id].position);
        assert_eq!(crashes(&events), 0, "{kind}");
    }
}

#[test]
fn a_tank_sent_across_water_patrols_its_own_shore() {
    let mut arena = Arena::on(|at| ((400.0 - at.length()) * 0.1).clamp(-30.0, 10.0));
    let id = arena.add(Red, "tank", [0.0; 3]);
    arena.edit(id).route = vec![Vec2::new(0.0, -900.0), Vec2::new(0.0, 900.0)];
    let mut furthest = (0.0f32, 0.0f32);
    let watcher = arena.add(Blue, "helicopter", [900.0, 80.0, 900.0]);
    arena.play(6000, &[watcher], |world, _| {
        assert!(arena.scenario.terrain.room(Realm::Land, world[id].position.xz()) > 3.0);
        furthest = (furthest.0.min(world[id].position.z), furthest.1.max(world[id].position.z));
        Controls::default()
    });
    assert!(furthest.0 < -280.0 && furthest.1 > 280.0, "{furthest:?}");
}

#[test]
fn a_submarine_that_escorts_a_boat_still_dives_and_its_mines_spare_aircraft() {
    let mut arena = Arena::at_sea();
    let boat = arena.add_armed(Blue, "boat", [0.0; 3], "bomb");
    let escort = arena.add(Blue, "submarine", [100.0, 0.0, 0.0]);
    let flier = arena.add(Red, "helicopter", [0.0, 12.0, -20.0]);
    let mut deepest_m = 0.0f32;
    let (_, events) = arena.play(4800, &[boat, flier], |world, _| {
        deepest_m = deepest_m.min(world[escort].position.y);
        Controls { fire: world.tick.0 == 0, detonate: world.tick.0 == 100, ..Controls::default() }
    });
    assert!(deepest_m < -15.0 && hits_on(&events, flier) == 0);
    assert!(
        events.iter().any(|event| matches!(event.what, EventKind::Burst { at, .. } if at.y < -1.0))
    );
}
