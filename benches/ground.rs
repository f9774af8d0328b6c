//! What caves and craters cost. It needs a display; `docs/performance.md` has the method.

use std::time::{Duration, Instant};

use glam::{Vec2, Vec3};
use overdub::internals::*;

const RUNS: usize = 31;
const CRATERS: usize = 100;
const FRAMES: u32 = 100;
const FRAME_S: f32 = 1.0 / 30.0;

/// Replays the stored win of `grotto` in its mountain, and over an empty sea.
fn ticks() -> anyhow::Result<()> {
    let (scenario, takes) = load_with_show("grotto".as_ref(), &Options::default())?;
    let (mut open, mut sea) = (scenario.clone(), scenario.terrain.map().clone());
    sea.samples.fill(0);
    (open.terrain, open.volume, open.survey) =
        (sea.try_into()?, Default::default(), Default::default());
    let mut battle = Battle::new(scenario);
    Demonstration::new(&takes).run(&mut battle);

    let end = battle.won_at().expect("the stored win wins");
    let mut best = [Duration::MAX; 2];
    for _ in 0..RUNS {
        for (scenario, best) in [battle.scenario(), &open].into_iter().zip(&mut best) {
            let (mut world, mut stepper) = (World::at_start(scenario), Stepper::default());
            let start = Instant::now();
            while world.tick < end {
                battle.history().tracks.play(&mut stepper, scenario, &mut world);
            }
            *best = start.elapsed().div_f32(end.0 as f32).min(*best);
        }
    }
    let [inside, outside] = best;
    println!(
        "a tick of grotto {inside:.1?}, on open ground {outside:.1?}: {:.2}×",
        inside.div_duration_f64(outside)
    );

    let scenario = battle.scenario();
    let (sparse, regions) = scenario.volume.memory_bytes();
    let scale = scenario.terrain.map().scale;
    let size_m = (scenario.terrain.half_size() * 2.0).extend(scale.high_m - scale.low_m);
    // A voxel is 2 m wide, and needs three bytes.
    let map = (size_m / 2.0).element_product() * 3.0;
    println!(
        "the volume takes {:.1} MB: 1/{:.0} of a dense grid over the map, and 1/{:.1} of one round its shapes",
        sparse as f32 / 1e6,
        map / sparse as f32,
        regions as f32 / sparse as f32
    );
    Ok(())
}

/// A tank that has shelled the ground before it, a wall and a cliff of chalk.
fn shelled() -> anyhow::Result<Battle> {
    let mut scenario = load("benches/range.toml".as_ref(), &Options::default())?;
    let mut plain = scenario.terrain.map().clone();
    plain.samples.fill(plain.scale.sample(10.0));
    (scenario.terrain, scenario.survey) = (plain.try_into()?, Default::default());
    scenario.units[0].position.y = 12.6;
    let at = scenario.units[0].position;
    let line = |kind, [from, to]: [f32; 2], radius_m| {
        let points = [from, to].map(|x| Vec3::new(at.x + x, 8.0, at.z - 230.0));
        Shape { height_m: Some(70.0), ..Shape::new(kind, points.to_vec(), radius_m) }
    };
    scenario.volume = vec![
        line(ShapeKind::Wall, [-170.0, -10.0], 5.0),
        line(ShapeKind::Chalk, [40.0, 150.0], 35.0),
    ]
    .try_into()?;

    let mut battle = Battle::new(scenario);
    battle.prepare_picture();
    let craters = |world: &World| world.craters.pits().len() + world.craters.breaches().len();
    while craters(battle.shown()) < CRATERS {
        let shot = (battle.present().0 / 102) as f32;
        let aim =
            Vec3::new((shot * 0.618).fract() - 0.5, (shot * 0.414).fract() * 0.2 - 0.02, -1.0);
        battle.apply(Command::Step(Some(Controls {
            aim: Aim::along(aim),
            fire: true,
            ..Controls::default()
        })))?;
    }
    Ok(battle)
}

fn scrubbing() -> anyhow::Result<()> {
    let home = tempfile::tempdir()?;
    let mut game = ScriptedGame::open(home.path())?;
    game.begin(shelled()?, Quality::Low);
    let craters = &game.battle().shown().craters;
    println!("{} pits and {} breaches", craters.pits().len(), craters.breaches().len());
    let frames = |game: &mut ScriptedGame, count: u32, drag_px: f32| {
        let start = Instant::now();
        for _ in 0..count {
            game.move_mouse(Vec2::NEG_X * drag_px / count as f32);
            game.draw(FRAME_S);
            game.show()?;
        }
        anyhow::Ok(start.elapsed() / count)
    };
    frames(&mut game, 5, 0.0)?;
    let playing = frames(&mut game, FRAMES, 0.0)?;
    game.tap(Action::LatchTime);
    let scrubbing = frames(&mut game, FRAMES, 900.0)?;
    println!(
        "a played frame {playing:.1?}, scrubbing back to {} craters {scrubbing:.1?}: {:.2}×",
        game.battle().shown().craters.pits().len() + game.battle().shown().craters.breaches().len(),
        scrubbing.div_duration_f64(playing)
    );
    Ok(())
}

fn main() -> anyhow::Result<()> {
    ticks()?;
    scrubbing()
}
