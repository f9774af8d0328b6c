use glam::Vec3Swizzles;

use super::*;
use crate::battle::{Battle, Command};
use crate::sim::Team;
use crate::sim::testing::{Arena, shooting_at};
use crate::view::{FreeCamera, Lens, Models, compose};

/// A battle in which a unit is shot at once, and that has run on for twelve seconds since.
fn killed(kind: &str, ground_m: f32) -> (Battle, Tick) {
    let mut arena = Arena::on(|_| ground_m);
    for kind in &mut arena.scenario.tuning.kinds {
        kind.shell = false;
        kind.plate = None;
    }
    let gunner = arena.add_armed(Team::Blue, "helicopter", [0.0, 70.0, 150.0], "gun");
    let victim = arena.add(Team::Red, kind, [0.0, 60.0, 0.0]);
    arena.edit(victim).health = 1;
    let mut battle = Battle::new(arena.scenario);
    battle.fly(760, |battle| Some(shooting_at(battle.shown(), gunner, victim)));
    let (died, _) = battle.shown()[victim].hurt.unwrap();
    (battle, died)
}

fn facets(scene: &mut Scene, battle: &mut Battle, tick: Tick, eye_m: f32) -> Vec<Facet> {
    battle.obey(Command::Preview(tick));
    let mut camera = FreeCamera::default().camera(Lens::default());
    camera.position = Vec3::new(0.0, eye_m, 250.0);
    compose(scene, &Moment::new(battle, None, 0.0), camera, None);
    scene.facets.clone()
}

fn span(facets: &[Facet]) -> (Vec3, Vec3) {
    let corners = || facets.iter().flat_map(|facet| facet.corners);
    (corners().fold(Vec3::MAX, Vec3::min), corners().fold(Vec3::MIN, Vec3::max))
}

#[test]
fn a_wreck_looks_the_same_at_a_tick_whichever_way_time_got_there() {
    let (mut battle, died) = killed("helicopter", 10.0);
    let ticks: Vec<Tick> = (0..12).map(|n| died + n * 47).collect();
    let [mut forwards, mut backwards] = [(); 2].map(|()| Scene::new(Models::load()));
    let played: Vec<_> =
        ticks.iter().map(|&tick| facets(&mut forwards, &mut battle, tick, 40.0)).collect();
    assert!(played[0].is_empty() && played[1..].iter().all(|facets| facets.len() > 300));
    for (&tick, played) in ticks.iter().zip(&played).rev() {
        assert!(facets(&mut backwards, &mut battle, tick, 40.0) == *played, "{tick:#}");
    }
}

#[test]
fn every_kind_begins_whole_then_scatters_and_comes_to_rest_on_the_ground_or_sinks() {
    let mut scene = Scene::new(Models::load());
    let kinds = Arena::at_sea().scenario.tuning.kinds;
    // No shot harms a gate, or the frame of a boss.
    for kind in kinds.iter().filter(|kind| kind.name != "gate" && !kind.frame) {
        let ground_m = if kind.motion.floats() { -45.0 } else { 10.0 };
        let (mut battle, died) = killed(&kind.name, ground_m);
        scene.forget_terrain();
        let whole = span(&facets(&mut scene, &mut battle, died + 1, 40.0));
        let late = span(&facets(&mut scene, &mut battle, died + 720, ground_m + 20.0));
        let width_m = |(low, high): (Vec3, Vec3)| (high - low).xz().length();
        assert!(width_m(whole) < kind.radius_m * 9.0, "{}", kind.name);
        assert!(width_m(late) > width_m(whole) && width_m(late) < 200.0, "{}: {late:?}", kind.name);
        let highest_m = if kind.motion.floats() { -5.0 } else { ground_m + kind.radius_m * 1.5 };
        assert!(late.1.y < highest_m && late.0.y > ground_m - 12.0, "{}: {late:?}", kind.name);
    }
}

#[test]
fn a_kind_with_no_model_leaves_no_wreck() {
    let (mut battle, died) = killed("helicopter", 10.0);
    let mut models = crate::files::assets::models();
    models.retain(|name, _| !name.starts_with("helicopter"));
    assert_eq!(facets(&mut Scene::new(Models::new(models)), &mut battle, died + 30, 40.0), []);
}
