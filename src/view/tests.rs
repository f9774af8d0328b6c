//! What is in a scene, what spheres show, and what is hidden.

use super::*;
use crate::battle::{Battle, Command};
use crate::files::settings::Quality;
use crate::sim::testing::{Arena, shooting_at};
use crate::sim::{EventKind, Tick, Wormhole};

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
fn a_ring_fades_before_it_fills_the_view() {
    let mut scene = Scene::new(Models::load());
    picture(&mut among(Vec::new()), &mut scene);
    let alphas = [15.0, 100.0].map(|away_m| {
        scene.sprites.clear();
        scene.halo(EYE + scene.camera.ahead() * away_m, 10.0, 0.1, Vec3::ONE, 1.0);
        scene.sprites.iter().map(|sprite| sprite.colour.w).sum::<f32>()
    });
    assert_eq!(alphas, [0.0, 1.0]);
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

/// A helicopter to the west of the camera's view fires rockets across it, and destroys a turret.
fn rocket_attack() -> (Battle, Tick) {
    let mut arena = Arena::on(|_| 10.0);
    let gunner = arena.add_armed(Team::Blue, "helicopter", [-120.0, 60.0, -250.0], "rockets");
    let turret = arena.add(Team::Red, "turret", [60.0, 0.0, -250.0]);
    arena.edit(turret).health = 1;
    let mut battle = Battle::new(arena.scenario);
    battle.prepare_picture();
    battle.fly(400, |battle| Some(shooting_at(battle.shown(), gunner, turret)));
    let (died, _) = battle.shown()[turret].hurt.unwrap();
    (battle, died)
}

fn soft_quads(battle: &mut Battle, scene: &mut Scene, tick: Tick) -> Vec<SoftQuad> {
    battle.obey(Command::Preview(tick));
    while battle.work() || battle.prepare_picture() {}
    picture(battle, scene);
    scene.soft_quads.clone()
}

#[test]
fn smoke_is_sorted_and_is_the_same_at_a_tick_whichever_way_time_got_there() {
    let (mut battle, died) = rocket_attack();
    let ticks = [died - 10, died + 2, died + 20, died + 90, died + 250];
    let [mut forwards, mut backwards] = [(); 2].map(|()| Scene::new(Models::load()));
    let played = ticks.map(|tick| soft_quads(&mut battle, &mut forwards, tick));
    for (&tick, played) in ticks.iter().zip(&played).rev() {
        assert!(played.len() > 5 && played.is_sorted_by(|a, b| a.distance_m >= b.distance_m));
        assert!(soft_quads(&mut battle, &mut backwards, tick) == *played, "{tick:#}");
    }
}

#[test]
fn a_rockets_trail_is_one_unbroken_ribbon() {
    let (mut battle, _) = rocket_attack();
    let first_shot = Moment::new(&battle, None, 1.0)
        .events(10.0)
        .find_map(|(event, _)| matches!(event.what, EventKind::Fired { .. }).then_some(event.tick));
    let mut pieces =
        soft_quads(&mut battle, &mut Scene::new(Models::load()), first_shot.unwrap() + 18);
    pieces.retain(|quad| quad.pattern == Pattern::Trail);
    pieces.sort_by(|a, b| a.corners[0].at.x.total_cmp(&b.corners[0].at.x));
    assert!(pieces.len() >= 4);
    for pair in pieces.windows(2) {
        assert_eq!(
            [pair[0].corners[1], pair[0].corners[2]],
            [pair[1].corners[0], pair[1].corners[3]]
        );
    }
}

#[test]
fn an_explosion_has_fewer_puffs_at_low_quality() {
    let (mut battle, died) = rocket_attack();
    let [low, high] = [Quality::Low, Quality::High].map(|quality| {
        let mut scene = Scene::new(Models::load());
        scene.quality = quality;
        let quads = soft_quads(&mut battle, &mut scene, died + 20);
        quads.iter().filter(|quad| quad.pattern == Pattern::Billow).count()
    });
    assert!(low >= 9 && low * 3 <= high * 2, "{low} and {high}");
}

#[test]
fn a_helicopter_has_a_green_lamp_on_its_right_and_a_red_one_on_its_left() {
    let models = Models::load();
    let body = models.named("helicopter").start;
    let wingtips = models.lamps[body].iter().filter(|lamp| lamp.at.x.abs() > 2.0);
    let lamps: Vec<_> =
        wingtips.map(|lamp| (lamp.at.x > 0.0, lamp.colour.max_position())).collect();
    assert_eq!(lamps, [(true, 1), (false, 0)]);
}

#[test]
fn the_cockpit_does_not_see_into_a_hillside_that_it_is_pressed_against() {
    let scenario = crate::missions::load("grotto".as_ref(), &Default::default()).unwrap();
    let mut battle = Battle::new(scenario);
    let id = battle.seat().vehicle().unwrap();
    let onwards = battle.shown()[id].controls.moving(Vec3::Z);
    let mut nearest_m = f32::MAX;
    for _ in 0..1200 {
        battle.apply(Command::Step(Some(onwards))).unwrap();
        let moment = Moment::new(&battle, None, 1.0);
        let lens = Lens { shake: false, ..Lens::default() };
        let camera = Camera::on(&moment, id, Mount::Cockpit, onwards.aim.into(), lens);
        let half = glam::Vec2::new(16.0 / 9.0, 1.0) * camera.half_height();
        for [right, up] in [[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]] {
            let corner = camera.rotation * Vec3::new(half.x * right, half.y * up, -1.0);
            let room_m = moment.ground().distance(camera.position + corner);
            assert!(room_m > 0.0, "the near plane is {room_m} m clear at {}", battle.present());
        }
        nearest_m = nearest_m.min(moment.ground().distance(moment.world[id].position));
    }
    assert!(nearest_m < 1.5, "the helicopter came no nearer than {nearest_m} m");
}
