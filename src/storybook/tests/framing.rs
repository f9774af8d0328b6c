//! Where the camera stands.

use glam::{Vec3, Vec3Swizzles};

use super::*;
use crate::sim::World;
use crate::storybook::framing::{Framing, frame};
use crate::storybook::trails::Trail;

/// Frames every unit, each with a trail that leads east to where it is.
fn framing_of(arena: &Arena) -> Framing {
    let trail = |unit: crate::sim::Unit| {
        let pose = |n: u32| {
            let position = unit.position - Vec3::X * (10 - n) as f32 * 6.0;
            (Tick(n * 6), crate::sim::Unit { position, ..unit.clone() })
        };
        Trail { unit: unit.id, poses: (0..=10).map(pose).collect(), death: None }
    };
    let trails: Vec<_> = World::at_start(&arena.scenario).units.into_iter().map(trail).collect();
    frame(&arena.scenario, &trails, None, Vec3::ZERO, Tick(60), 2.0)
}

fn assert_legible(arena: &Arena, framing: &Framing) {
    let (terrain, eye) = (&arena.scenario.terrain, framing.camera.position);
    assert!(eye.y > terrain.height(eye.xz()) + 2.0);
    let last: Vec<_> = framing.figures.iter().filter(|figure| figure.age == 0).collect();
    assert_eq!(last.len(), arena.scenario.units.len());
    for figure in last {
        let (at, radius) = figure.sphere.seen_by(&framing.camera);
        assert!(
            at.x.abs() + radius < 2.0 && at.y.abs() + radius < 1.0 && radius > 0.08,
            "{at} {radius}"
        );
        assert!(terrain.in_sight(eye, figure.sphere.centre));
    }
}

#[test]
fn actors_far_apart_are_both_large_enough_to_read() {
    let mut arena = Arena::at_sea();
    arena.add(Team::Blue, "helicopter", [0.0, 90.0, 300.0]);
    arena.add(Team::Red, "boat", [0.0, 0.0, -300.0]);
    assert_legible(&arena, &framing_of(&arena));
}

#[test]
fn no_hill_hides_an_actor_in_a_pit_or_across_a_ridge() {
    let mut pit = Arena::on(|at| 5.0 + ((at.length() - 80.0) * 1.5).clamp(0.0, 250.0));
    pit.add(Team::Blue, "tank", [20.0, 0.0, 0.0]);
    assert_legible(&pit, &framing_of(&pit));

    let mut ridge = Arena::on(|at| 5.0 + (110.0 - at.y.abs() * 1.5).max(0.0));
    for (team, z) in [(Team::Blue, 110.0), (Team::Red, -110.0)] {
        ridge.add(team, "tank", [0.0, 0.0, z]);
    }
    assert_legible(&ridge, &framing_of(&ridge));
}

#[test]
fn the_camera_dives_for_a_submarine_unless_something_is_on_the_surface() {
    let mut arena = Arena::on(|_| -60.0);
    arena.add(Team::Blue, "submarine", [0.0, -25.0, 0.0]);
    let alone = framing_of(&arena);
    assert!(alone.camera.is_submerged());
    assert_legible(&arena, &alone);
    arena.add(Team::Red, "boat", [0.0, 0.0, -200.0]);
    assert!(!framing_of(&arena).camera.is_submerged());
}
