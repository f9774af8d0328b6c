//! What is in a scene, what spheres show, and what is hidden.

use super::*;
use crate::battle::Battle;
use crate::sim::testing::Arena;
use crate::sim::{Tick, Wormhole};

const EYE: Vec3 = Vec3::new(0.0, 80.0, 0.0);
const ELSEWHERE: Vec3 = Vec3::new(500.0, 20.0, 300.0);

/// A portal so far north of the camera.
fn portal(north_m: f32, shift: i32) -> Wormhole {
    let (at, open) = (EYE - Vec3::Z * north_m, Tick::START..Tick::LAST);
    Wormhole { name: "portal".into(), at, to: at + ELSEWHERE, shift, open, only_shows: true }
}

fn among(wormholes: Vec<Wormhole>) -> Battle {
    let mut arena = Arena::at_sea();
    arena.add(Team::Blue, "boat", [0.0, 0.0, 500.0]);
    arena.scenario.time.wormholes = wormholes;
    Battle::new(arena.scenario)
}

fn picture(battle: &mut Battle, scene: &mut Scene) {
    let camera = Camera { position: EYE, ..Camera::default() };
    battle.look_at(times_in_view(&Moment::new(battle, None, 1.0), &camera));
    while battle.prepare_portal_views() {}
    let moment = Moment::new(battle, None, 1.0);
    compose(scene, &moment, camera, None);
    look_through(scene, &moment, None);
}

#[test]
fn the_editors_camera_backs_off_to_see_a_unit_at_the_near_edge() {
    let mut arena = Arena::at_sea();
    let edge = Vec3::Z * arena.scenario.terrain.half_size().y.min(1500.0);
    arena.add(Team::Blue, "boat", edge.to_array());
    let stage = &arena.scenario;
    let mut orbit = Orbit::over(&stage.terrain);
    let sees = |it: &Orbit| it.camera(&stage.terrain, Lens::default()).sees(edge, 0.0, 1.0);
    orbit.zoom(2.0);
    assert!(!sees(&orbit));
    orbit.frame_units(stage, Lens::default());
    assert!(sees(&orbit));
}

#[test]
fn a_helicopter_at_the_lens_is_seen_through() {
    let solids = [10.0, 40.0].map(|north_m| {
        let mut arena = Arena::at_sea();
        arena.add(Team::Blue, "helicopter", (EYE - Vec3::Z * north_m).to_array());
        let mut scene = Scene::new(Models::load());
        picture(&mut Battle::new(arena.scenario), &mut scene);
        scene.models.of("helicopter", Team::Blue).any(|mesh| !scene.solids[mesh].is_empty())
    });
    assert_eq!(solids, [false, true]);
}

#[test]
fn the_two_nearest_entrances_in_view_show_their_own_times_from_the_far_side() {
    let places = [(600.0, 60), (200.0, -120), (-100.0, 30), (400.0, 180)];
    let mut battle = among(places.map(|(north_m, shift)| portal(north_m, shift)).into());
    let mut scene = Scene::new(Models::load());
    battle.watch(300);
    picture(&mut battle, &mut scene);
    let far_sides =
        scene.wormholes.iter().map(|sphere| Some(&scene.portal_scenes[sphere.view?.scene]));
    let seen: Vec<_> =
        far_sides.map(|far| far.map(|far| (far.seconds.round(), far.camera.position))).collect();
    assert_eq!(seen, [None, Some((8.0, EYE + ELSEWHERE)), Some((3.0, EYE + ELSEWHERE))]);
}

#[test]
fn a_entrance_is_an_outline_until_it_opens_and_is_gone_once_it_shuts() {
    let mut battle = among(vec![Wormhole { open: Tick(60)..Tick(180), ..portal(200.0, 0) }]);
    let mut scene = Scene::new(Models::load());
    for expected in [vec![(Rim::Dashes, false)], vec![(Rim::Bezel, true)], vec![]] {
        picture(&mut battle, &mut scene);
        let wormholes: Vec<_> =
            scene.wormholes.iter().map(|it| (it.rim, it.view.is_some())).collect();
        assert_eq!(wormholes, expected);
        battle.watch(120);
    }
}

#[test]
fn the_editor_shows_a_entrance_open_whenever_it_opens() {
    let battle = among(vec![Wormhole { open: Tick(600)..Tick(660), ..portal(200.0, 0) }]);
    let mut scene = Scene::new(Models::load());
    let camera = Camera { position: EYE, ..Camera::default() };
    for seconds in [0.0, 100.0] {
        compose_draft(&mut scene, battle.scenario(), camera, seconds);
        let wormholes: Vec<_> = scene.wormholes.iter().map(|it| (it.rim, it.radius_m)).collect();
        assert_eq!(wormholes, [(Rim::Bezel, battle.scenario().tuning.warps.wormhole_radius_m)]);
    }
}

#[test]
fn an_open_entrance_hides_only_what_lies_behind_it() {
    let mut battle = among(vec![Wormhole { open: Tick(60)..Tick(180), ..portal(200.0, 0) }]);
    for is_open in [false, true, false] {
        let hides = |[east_m, north_m]: [f32; 2]| {
            let point = EYE + Vec3::new(east_m, 0.0, -north_m);
            is_behind_a_wormhole(&Moment::new(&battle, None, 1.0), EYE, point)
        };
        assert_eq!(hides([40.0, 400.0]), is_open);
        assert_eq!(
            [[80.0, 400.0], [0.0, 100.0], [0.0, 210.0], [0.0, -400.0]].map(hides),
            [false; 4]
        );
        battle.watch(120);
    }
}

#[test]
fn the_ray_through_where_a_point_is_seen_leads_to_it() {
    let camera = FreeCamera::over(ELSEWHERE, 1.0).camera(Lens::default());
    let ray = camera.ray(camera.project(ELSEWHERE).unwrap());
    assert!(ray.abs_diff_eq((ELSEWHERE - camera.position).normalize(), 1e-5));
}
