//! Which mouths are in a scene, and what they show.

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
    while battle.prepare_vistas() {}
    let moment = Moment::new(battle, None, 1.0);
    compose(scene, &moment, camera, None);
    look_through(scene, &moment, None);
}

#[test]
fn the_two_nearest_mouths_in_view_show_their_own_times_from_the_far_side() {
    let places = [(600.0, 60), (200.0, -120), (-100.0, 30), (400.0, 180)];
    let mut battle = among(places.map(|(north_m, shift)| portal(north_m, shift)).into());
    let mut scene = Scene::new(Models::load());
    battle.watch(300);
    picture(&mut battle, &mut scene);
    let far_sides = scene.mouths.iter().map(|mouth| Some(&scene.beyond[mouth.view?.scene]));
    let seen: Vec<_> =
        far_sides.map(|far| far.map(|far| (far.seconds.round(), far.camera.position))).collect();
    assert_eq!(seen, [None, Some((8.0, EYE + ELSEWHERE)), Some((3.0, EYE + ELSEWHERE))]);
}

#[test]
fn a_mouth_is_an_outline_until_it_opens_and_is_gone_once_it_shuts() {
    let mut battle = among(vec![Wormhole { open: Tick(60)..Tick(180), ..portal(200.0, 0) }]);
    let mut scene = Scene::new(Models::load());
    for expected in [vec![(Rim::Dashes, false)], vec![(Rim::Bezel, true)], vec![]] {
        picture(&mut battle, &mut scene);
        let mouths: Vec<_> = scene.mouths.iter().map(|it| (it.rim, it.view.is_some())).collect();
        assert_eq!(mouths, expected);
        battle.watch(120);
    }
}
