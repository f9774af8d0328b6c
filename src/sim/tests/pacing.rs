//! Leaving out tests against the ground lets nothing through it, and moves nothing.

use glam::{Vec2, Vec3};

use crate::sim::testing::{Arena, moving};
use crate::sim::{Aim, Controls, EventKind, Team};

fn hills(at: Vec2) -> f32 {
    libm::sinf(at.x * 0.011) * 45.0 + libm::sinf(at.y * 0.017) * 35.0
}

/// Where a pilot who ignores the ground goes, and where its shots end.
fn run(kind: &str, weapon: &str, at: [f32; 3], is_paced: bool) -> (Vec3, Vec<Vec3>) {
    let mut arena = Arena::on(hills);
    let id = arena.add_armed(Team::Blue, kind, at, weapon);
    arena.edit(id).health = u16::MAX;
    if !is_paced {
        arena.scenario.tuning.pacing.vehicle_clear_ticks = 0;
        arena.scenario.tuning.pacing.shot_clear_ticks = 0;
    }
    let (world, events) = arena.play(1500, &[id], |world, _| {
        let aim = Aim::from_radians(world.tick.seconds() * 0.2, -0.08);
        Controls { aim, fire: true, ..moving(0.1, -0.2, 1.0) }
    });
    let bursts = events.iter().filter_map(|event| match event.what {
        EventKind::Burst { at, .. } => Some(at),
        _ => None,
    });
    (world[id].position, bursts.collect())
}

#[test]
fn vehicles_and_shots_meet_the_ground_where_they_would_if_tested_at_every_tick() {
    let (sea, land) = ([-140.0, 0.0, -90.0], [140.0, 0.0, 90.0]);
    for (kind, weapon, at) in [
        ("helicopter", "gun", [0.0, 90.0, 0.0]),
        ("boat", "rockets", sea),
        ("submarine", "torpedo", sea),
        ("tank", "shell", land),
    ] {
        let [(paced_at, paced), (at, bursts)] = [true, false].map(|it| run(kind, weapon, at, it));
        assert_eq!((paced_at, paced.len()), (at, bursts.len()), "{kind}");
        assert!(bursts.len() > 3, "{kind}");
        assert!(paced.iter().zip(bursts).all(|(a, b)| a.distance(b) < 0.1), "{kind}");
    }
}
