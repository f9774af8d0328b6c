//! Parts ride on their boss, cover each other, and take the frame with them when the last one goes.

use glam::{Vec2, Vec3Swizzles};

use crate::sim::testing::Arena;
use crate::sim::{Stepper, Team, UnitId, World, damage, ticks};

/// Returns the arena with its boss, a piece of frame 40 m north of that, and a gun 60 m east.
fn with_boss(kind: &str) -> (Arena, [UnitId; 3]) {
    let mut arena = Arena::at_sea();
    arena.add(Team::Blue, "helicopter", [0.0, 60.0, 900.0]);
    let boss = arena.add(Team::Red, kind, [0.0; 3]);
    let frame = arena.add(Team::Red, "press-arm", [0.0, 0.0, -40.0]);
    let gun = arena.add(Team::Red, "turret", [60.0, 0.0, 0.0]);
    for part in [frame, gun] {
        arena.edit(part).part_of = Some(boss);
    }
    (arena, [boss, frame, gun])
}

fn destroy(world: &mut World, id: UnitId) {
    let now = world.tick;
    damage::deal(&mut world[id], u16::MAX, UnitId(0), now, &mut Vec::new());
}

#[test]
fn a_part_keeps_its_place_as_its_boss_travels_and_turns() {
    let (mut arena, [boss, _, gun]) = with_boss("citadel");
    arena.edit(boss).route = vec![Vec2::new(0.0, -60.0)];
    // In half a minute the boss has stopped at its route's end, and has made a quarter turn.
    let (world, _) = arena.hands_off(ticks(30.0));
    assert!(world[boss].position.xz().abs_diff_eq(Vec2::new(0.0, -60.0), 0.01));
    assert!(world[gun].position.xz().abs_diff_eq(Vec2::ZERO, 0.1), "{}", world[gun].position);
    assert!((world[gun].heading.to_degrees() - 90.0).abs() < 0.1);
}

#[test]
fn nothing_harms_a_frame_and_it_breaks_up_once_its_last_part_is_gone() {
    let (arena, [boss, frame, gun]) = with_boss("press");
    let (mut world, _) = arena.hands_off(60);
    assert!(
        [boss, frame]
            .iter()
            .all(|&id| world[id].is_alive() && world.is_immune(&arena.scenario, id))
    );
    destroy(&mut world, gun);
    let mut stepper = Stepper::default();
    (0..60).for_each(|_| stepper.step(&arena.scenario, &mut world, &[], &[]));
    assert!(
        world[frame].hurt < world[boss].hurt
            && world[frame].is_destroyed()
            && world[boss].is_destroyed()
    );
}

#[test]
fn a_covered_unit_is_safe_until_all_that_cover_it_are_destroyed() {
    let (mut arena, [.., gun]) = with_boss("bulwark");
    let covers = [200.0, 300.0].map(|x| arena.add(Team::Red, "turret", [x, 0.0, 0.0]));
    arena.edit(gun).covered_by = covers.into();
    let (mut world, _) = arena.hands_off(1);
    let still_safe = covers.map(|cover| {
        destroy(&mut world, cover);
        world.is_immune(&arena.scenario, gun)
    });
    assert_eq!(still_safe, [true, false]);
}
