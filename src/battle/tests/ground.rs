//! Caves, walls, craters and scenery in a battle.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use crate::battle::{Battle, Command, Seat};
use crate::ground::tests::{ridge, shape, tunnel, wall};
use crate::ground::{Shape, ShapeKind};
use crate::sim::testing::{Arena, moving, shooting_at};
use crate::sim::*;

fn among(height: impl Fn(Vec2) -> f32, shapes: &[Shape]) -> Arena {
    let mut arena = Arena::on(height);
    arena.scenario.volume = shapes.to_vec().try_into().unwrap();
    arena
}

fn firing_at(world: &World, id: UnitId, spot: Vec3) -> Controls {
    Controls { aim: Aim::along(spot - world[id].position), fire: true, ..Controls::default() }
}

/// Sends one unit to a spot, and returns where it is after a minute, and whether it is unhurt.
fn ordered(arena: Arena, id: UnitId, spot: Vec3) -> (Vec3, bool) {
    let mut battle = Battle::new(arena.scenario);
    let order = Order::new(battle.present(), vec![id], Task::Move(spot), OrderStyle::default());
    battle.obey(Command::Order(order));
    battle.fly(3600, |_| None);
    (battle.shown()[id].position, battle.shown()[id].hurt.is_none())
}

#[test]
fn each_vehicle_that_is_ordered_into_a_cave_finds_its_mouth_and_touches_nothing() {
    for (kind, y) in [("helicopter", 60.0), ("boat", 0.0), ("submarine", -15.0)] {
        let mut arena = among(ridge, &[tunnel()]);
        let id = arena.add(Team::Blue, kind, [250.0, y, 260.0]);
        let (at, is_unhurt) = ordered(arena, id, Vec3::new(0.0, 0.0, -20.0));
        assert!(at.distance(Vec3::new(0.0, 0.0, -20.0)) < 22.0 && is_unhurt, "{kind} is at {at}");
    }
    let plain = |at: Vec2| ridge(at).max(10.0);
    let dry = shape(ShapeKind::Cave, &[[0.0, 25.0, 115.0], [0.0, 25.0, -115.0]], 16.0);
    let mut arena = among(plain, &[dry]);
    let tank = arena.add(Team::Blue, "tank", [150.0, 0.0, 220.0]);
    let (at, _) = ordered(arena, tank, Vec3::new(0.0, 10.0, 0.0));
    assert!(at.xz().length() < 22.0 && at.y < 20.0, "the tank is at {at}");
}

#[test]
fn an_order_has_no_route_past_a_wall_until_that_is_breached() {
    let dead_end = shape(ShapeKind::Cave, &[[0.0, 4.0, 125.0], [0.0, 4.0, -45.0]], 22.0);
    let mut arena = among(ridge, &[dead_end, wall()]);
    let scout = arena.add(Team::Blue, "helicopter", [100.0, 40.0, 260.0]);
    let gunner = arena.add_armed(Team::Blue, "helicopter", [0.0, 12.0, 160.0], "hammer");
    let mut battle = Battle::new(arena.scenario);
    let task = Task::Move(Vec3::new(0.0, 0.0, -40.0));
    battle.obey(Command::Order(Order::new(Tick::START, vec![scout], task, OrderStyle::default())));
    battle.obey(Command::Switch(Seat::Vehicle(gunner)));
    battle.fly(300, |_| Some(Controls::default()));
    let has_route = |battle: &Battle| {
        let world = battle.shown();
        world.duties_of(scout)[0].route(battle.scenario(), world, world[scout].position).is_some()
    };
    assert!(!has_route(&battle) && battle.shown()[scout].position.z > 240.0);
    battle.fly(1, |battle| Some(firing_at(battle.shown(), gunner, Vec3::Y * 12.0)));
    battle.fly(120, |_| Some(moving(1.0, 0.0, 0.0)));
    assert!(has_route(&battle));
    battle.fly(1800, |_| Some(Controls::default()));
    assert!(battle.shown()[scout].position.z < -20.0 && battle.shown()[scout].hurt.is_none());
}

#[test]
fn a_wall_kills_a_ghost_flies_through_it_and_a_later_takes_breach_is_the_rescue() {
    let mut arena = among(ridge, &[tunnel(), wall()]);
    let runner = arena.add(Team::Blue, "helicopter", [0.0, 12.0, 330.0]);
    let gunner = arena.add_armed(Team::Blue, "helicopter", [0.0, 12.0, -200.0], "hammer");
    arena.edit(gunner).leash_m = Some(0.0);
    let mut battle = Battle::new(arena.scenario);
    battle.fly(600, |_| Some(Controls { ghost: true, ..moving(0.0, 0.0, 1.0) }));
    let ghost = battle.shown().body(runner).position;
    assert!(battle.shown()[runner].is_destroyed() && ghost.z < -40.0, "{ghost}");

    battle.travel(0, gunner);
    battle.fly(1, |battle| Some(firing_at(battle.shown(), gunner, Vec3::Y * 12.0)));
    battle.fly(599, |_| Some(moving(1.0, 0.0, 0.0)));
    let is_a_rescue = |event: &Event| matches!(event.what, EventKind::Rescued { .. });
    assert!(battle.journal().events.iter().any(is_a_rescue));
    assert!(battle.shown()[runner].position.distance(ghost) < 1.0);
    battle.obey(Command::Preview(Tick(30)));
    battle.settle();
    assert!(battle.shown().craters.breaches().is_empty(), "the wall is whole in the past");
}

#[test]
fn bedrock_stops_a_ghost_and_a_shell() {
    let plug = shape(ShapeKind::Rock, &[[0.0, 4.0, 0.0]], 34.0);
    let mut arena = among(
        ridge,
        &[
            tunnel(),
            Shape {
                points: vec![Vec3::new(-28.0, -25.0, 70.0), Vec3::new(28.0, -25.0, 70.0)],
                ..wall()
            },
            plug,
        ],
    );
    let runner = arena.add(Team::Blue, "helicopter", [0.0, 12.0, 330.0]);
    let gunner = arena.add_armed(Team::Blue, "helicopter", [0.0, 12.0, -200.0], "hammer");
    let (world, _) = arena.play(600, &[runner, gunner], |world, id| match id == runner {
        true => Controls { ghost: true, ..moving(0.0, 0.0, 1.0) },
        false => firing_at(world, id, Vec3::Y * 12.0),
    });
    assert!(world[runner].is_destroyed() && (5.0..60.0).contains(&world.body(runner).position.z));
    assert!(world.craters.breaches().is_empty());
}

#[test]
fn a_take_goes_round_a_wall_that_is_whole_again() {
    let mut arena = among(|_| -30.0, &[wall()]);
    let gunner = arena.add_armed(Team::Blue, "helicopter", [0.0, 14.0, -150.0], "hammer");
    let runner = arena.add(Team::Blue, "helicopter", [0.0, 14.0, 330.0]);
    let mut battle = Battle::new(arena.scenario);
    battle.fly(1, |battle| Some(firing_at(battle.shown(), gunner, Vec3::Y * 14.0)));
    battle.fly(120, |_| Some(moving(1.0, 0.0, 0.0)));
    battle.travel(0, runner);
    battle.fly(900, |battle| Some(moving(0.0, 0.0, f32::from(battle.present().0 < 480))));
    let end = battle.shown()[runner].position;
    assert!(end.z < -60.0 && battle.shown()[runner].hurt.is_none(), "{end}");

    battle.travel(0, gunner);
    battle.fly(900, |_| Some(moving(1.0, 0.0, 0.0)));
    let runner = &battle.shown()[runner];
    assert!(runner.is_alive() && runner.position.distance(end) < 25.0, "{}", runner.position);
}

#[test]
fn what_is_cut_loose_crushes_the_enemy_under_it() {
    let feet = [[-60.0, -30.0, 0.0], [60.0, -30.0, 0.0]];
    let arch = Shape { rise_m: Some(90.0), ..shape(ShapeKind::Chalk, &feet, 7.0) };
    let mut arena = among(|_| -30.0, &[arch]);
    let gunner = arena.add_armed(Team::Blue, "helicopter", [0.0, 12.0, 150.0], "hammer");
    let [under, aside] = [0.0, -60.0].map(|z| arena.add(Team::Red, "turret", [0.0, 0.0, z]));
    let (world, _) = arena.play(900, &[gunner], |world, id| {
        let side = if (world.tick.0 / 180).is_multiple_of(2) { -53.0 } else { 53.0 };
        firing_at(world, id, Vec3::new(side, 12.0, 0.0))
    });
    assert!(world[under].is_destroyed() && world[under].hurt.unwrap().1 == gunner);
    assert!(world[aside].hurt.is_none());
}

#[test]
fn a_shell_digs_a_pit_that_lowers_the_floor_and_lets_a_line_through() {
    let mut arena = Arena::on(|_| 10.0);
    let tank = arena.add_armed(Team::Blue, "tank", [0.0, 0.0, 0.0], "shell");
    let (world, _) =
        arena.play(60, &[tank], |world, id| firing_at(world, id, Vec3::new(0.0, 10.0, -12.0)));
    let (ground, pit) = (arena.scenario.ground(&world), world.craters.pits()[0].centre());
    let met_m = 20.0 - ground.cast(pit.with_y(20.0), pit.with_y(0.0)).unwrap() * 20.0;
    assert!((ground.floor(pit) - 7.0).abs() < 0.05 && (met_m - 7.0).abs() < 0.3, "{met_m}");
}

/// The props of a plain, other than those that a test's units would clear away.
fn props_of_a_plain() -> Vec<crate::ground::Prop> {
    let scenario = Arena::on(|at| if at.y > 300.0 { -20.0 } else { 10.0 }).scenario;
    let squares = (-3..3).flat_map(|x| (-2..2).map(move |z| IVec2::new(x, z)));
    let ground = scenario.unbroken_ground();
    squares.flat_map(|square| scenario.survey().scenery.props(ground, square).to_vec()).collect()
}

#[test]
fn a_house_stops_a_tank_and_its_sight_but_is_not_built_on_a_route() {
    let house = props_of_a_plain().into_iter().find(|prop| prop.model == "house").unwrap().foot;
    for is_on_the_route in [false, true] {
        let mut arena = Arena::on(|at| if at.y > 300.0 { -20.0 } else { 10.0 });
        let tank = arena.add(Team::Blue, "tank", [house.x, 0.0, house.z + 24.0]);
        arena.edit(tank).route.extend(is_on_the_route.then_some(house.xz()));
        let mut nearest_m = f32::MAX;
        let (world, _) = arena.play(240, &[tank], |world, id| {
            nearest_m = nearest_m.min(world[id].position.xz().distance(house.xz()));
            moving(0.0, 0.0, 1.0)
        });
        let [near, far] = [6.0, -6.0].map(|z| house + Vec3::new(0.0, 3.0, z));
        assert_eq!(
            (nearest_m < 6.0, arena.scenario.ground(&world).in_sight(near, far)),
            (is_on_the_route, is_on_the_route)
        );
    }
}

#[test]
fn trees_hide_a_tank_until_a_blast_fells_them() {
    let trees: Vec<_> =
        props_of_a_plain().into_iter().filter(|it| it.is_tree()).map(|it| it.foot).collect();
    let is_a_grove =
        |at: &&Vec3| trees.iter().filter(|it| it.distance(**at) < 11.0).count() >= 2 && at.z < 0.0;
    let grove = *trees.iter().find(is_a_grove).unwrap();
    let mut arena = Arena::on(|at| if at.y > 300.0 { -20.0 } else { 10.0 });
    let tank = arena.add(Team::Red, "tank", grove.to_array());
    let hunter = arena.add_armed(
        Team::Blue,
        "helicopter",
        (grove + Vec3::new(0.0, 90.0, 90.0)).to_array(),
        "rockets",
    );
    let is_seen = [1, 120].map(|ticks| {
        let (world, _) = arena.play(ticks, &[hunter, tank], |world, id| match id == hunter {
            true => shooting_at(world, id, tank),
            false => Controls::default(),
        });
        senses::has_clear_line(&arena.scenario, &world, &world[hunter], &world[tank])
    });
    assert_eq!(is_seen, [false, true]);
}

#[test]
fn an_autopilot_that_is_badly_hurt_goes_to_a_pad_and_one_waits_before_a_shut_gate() {
    let mut arena = Arena::at_sea();
    let helicopter = arena.add(Team::Red, "helicopter", [400.0, 60.0, 0.0]);
    arena.add(Team::Red, "pad", [400.0, 0.0, -400.0]);
    let boat = arena.add(Team::Red, "boat", [0.0, 0.0, 300.0]);
    arena.edit(boat).route = vec![Vec2::new(0.0, -300.0)];
    let gate = arena.add(Team::Red, "gate", [-300.0, 0.0, 0.0]);
    arena.edit(gate).route = vec![Vec2::new(300.0, 0.0)];
    let (scenario, mut stepper) = (&arena.scenario, Stepper::default());
    let mut world = World::at_start(scenario);
    world[helicopter].health = 10;
    for _ in 0..3600 {
        stepper.step(scenario, &mut world, &[], &[]);
    }
    assert!(world[helicopter].health > scenario.placement(helicopter).health / 2);
    assert!((12.0..80.0).contains(&world[boat].position.z), "{}", world[boat].position);
}
