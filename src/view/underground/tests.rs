use glam::Vec3;

use crate::battle::{Battle, Command};
use crate::bot::Demonstration;
use crate::missions;
use crate::sim::Tick;
use crate::view::{Camera, Models, Moment, Scene, compose};

#[test]
fn the_grotto_is_dark_inside_and_its_wall_loses_blocks_and_gets_them_back() {
    let (scenario, takes) =
        missions::load_with_show("grotto".as_ref(), &Default::default()).unwrap();
    let mut battle = Battle::new(scenario);
    Demonstration::new(&takes).run(&mut battle);
    let breached = Tick(battle.shown().craters.breaches()[0].tick);
    let mut scene = Scene::new(Models::load());
    let camera = Camera { position: Vec3::new(0.0, 12.0, 300.0), ..Camera::default() };
    let blocks = [breached - 1, breached + 30, breached + 400, breached - 1].map(|tick| {
        battle.obey(Command::Preview(tick));
        battle.settle();
        compose(&mut scene, &Moment::new(&battle, None, 1.0), camera, None);
        let blocks = &scene.solids[scene.models.named("stone").start];
        blocks.iter().map(|block| block.transform).collect::<Vec<_>>()
    });
    let [whole, flying, gone, mended] = &blocks;
    assert!(whole == mended && whole != flying && whole.len() == flying.len());
    assert!(gone.len() + 25 < whole.len());

    let light = scene.underground.light.as_ref().unwrap();
    let sky =
        [300.0, 160.0].map(|z| light.at(&battle.scenario().terrain, Vec3::new(0.0, 12.0, z)).sky);
    assert!(sky[0] > 0.95 && sky[1] < 0.05, "{sky:?}");
    assert!(scene.underground.rocks.iter().any(|rock| !rock.linings.is_empty()));
}
