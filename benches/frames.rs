//! A frame at each quality, beside a bare baseline. It needs a display; `docs/performance.md` has
//! the method. `cargo bench --bench frames -- low` runs one quality only.

use std::time::{Duration, Instant};

use glam::{Vec2, Vec3};
use overdub::internals::*;
use three_d::{
    AmbientLight, Camera, ClearState, CpuMaterial, CpuMesh, DirectionalLight, Gm, Indices, Mat4,
    Mesh, PhysicalMaterial, Positions, RenderTarget, Srgba, degrees, vec3,
};

const FRAME_S: f32 = 1.0 / 30.0;
/// In each seat: four seconds forwards, and then the drag that takes them back.
const FRAMES: u32 = 120;
const SCRUB_PX: f32 = 130.0;
/// And the drag from the present to the start, made in one second.
const SWEEP_PX: f32 = 900.0;
const SWEEP_FRAMES: u32 = 30;
/// The fight is well under way.
const START_TICKS: u32 = 3600;

fn sandbox(units: usize) -> anyhow::Result<Battle> {
    let options = Options { units: Some(units), ..Default::default() };
    let mut battle = Battle::new(load(SANDBOX.as_ref(), &options)?);
    battle.prepare_picture();
    while battle.present().0 < START_TICKS {
        battle.apply(Command::Step(None))?;
    }
    Ok(battle)
}

/// The whole terrain and a water quad, in three-d's own material.
struct Baseline {
    meshes: [Gm<Mesh, PhysicalMaterial>; 2],
    lights: (AmbientLight, DirectionalLight),
}

impl Baseline {
    fn new(game: &ScriptedGame) -> anyhow::Result<Self> {
        let context = game.context();
        let terrain = &game.battle().scenario().terrain;
        let (heights, half_m) = (terrain.heights(), terrain.half_size().x);
        let (width, depth) = (heights.width(), heights.depth());
        let point = |n: usize| {
            let at = heights.position(n % width, n / width);
            vec3(at.x, heights.get(n % width, n / width), at.y)
        };
        let corners = (0..width * (depth - 1)).filter(|n| n % width < width - 1);
        let indices = corners.flat_map(|n| [n, n + width + 1, n + 1, n, n + width, n + width + 1]);
        let mut ground = CpuMesh {
            positions: Positions::F32((0..width * depth).map(point).collect()),
            indices: Indices::U32(indices.map(|n| n as u32).collect()),
            ..Default::default()
        };
        ground.compute_normals();
        let mut water = CpuMesh::square();
        water.transform(Mat4::from_angle_x(degrees(-90.0)) * Mat4::from_scale(half_m))?;
        let painted = |mesh: CpuMesh, albedo| {
            Gm::new(
                Mesh::new(context, &mesh),
                PhysicalMaterial::new(context, &CpuMaterial { albedo, ..Default::default() }),
            )
        };
        Ok(Self {
            meshes: [
                painted(ground, Srgba::new(90, 150, 60, 255)),
                painted(water, Srgba::new(20, 90, 160, 200)),
            ],
            lights: (
                AmbientLight::new(context, 0.4, Srgba::WHITE),
                DirectionalLight::new(context, 2.0, Srgba::WHITE, vec3(0.5, -0.7, -0.5)),
            ),
        })
    }

    /// From where the game's last frame was seen.
    fn draw(&self, game: &ScriptedGame) {
        let ((eye, ahead), viewport) = (game.eye(), game.viewport);
        let [eye, target, up] = [eye, eye + ahead, Vec3::Y].map(|v| v.to_array().into());
        let camera = Camera::new_perspective(viewport, eye, target, up, degrees(62.0), 1.0, 9000.0);
        RenderTarget::screen(game.context(), viewport.width, viewport.height)
            .clear(ClearState::color_and_depth(0.6, 0.8, 1.0, 1.0, 1.0))
            .render(&camera, &self.meshes, &[&self.lights.0, &self.lights.1]);
    }
}

fn timed(
    game: &mut ScriptedGame,
    draw: impl FnOnce(&mut ScriptedGame),
) -> anyhow::Result<Duration> {
    let start = Instant::now();
    draw(game);
    game.show()?;
    Ok(start.elapsed())
}

/// The mean frame of a drag on the slider.
fn scrub(game: &mut ScriptedGame, px: f32, frames: u32) -> anyhow::Result<Duration> {
    game.tap(Action::LatchTime);
    let mut total = Duration::ZERO;
    for _ in 0..frames {
        game.move_mouse(Vec2::NEG_X * px / frames as f32);
        total += timed(game, |game| _ = game.draw(FRAME_S))?;
    }
    Ok(total / frames)
}

/// Sits in the healthiest vehicle of a kind.
fn board(game: &mut ScriptedGame, kind: &str) {
    let scenario = game.battle().scenario();
    let world = game.battle().shown();
    let of_kind = scenario.squad().filter(|&id| scenario.kind(id).name == kind);
    let id = of_kind.max_by_key(|&id| world[id].health).expect("the sandbox has every kind");
    game.order(Command::Switch(Seat::Vehicle(id)));
}

/// The mean baseline, playing, scrubbing and sweeping frames in one seat.
fn measure(
    game: &mut ScriptedGame,
    baseline: &Baseline,
    kind: &str,
) -> anyhow::Result<[Duration; 4]> {
    board(game, kind);
    // Shaders are compiled, and land is painted, when first seen.
    for _ in 0..10 {
        timed(game, |game| _ = game.draw(FRAME_S))?;
        timed(game, |game| baseline.draw(game))?;
    }
    let (mut playing, mut bare) = (Duration::ZERO, Duration::ZERO);
    for _ in 0..FRAMES {
        // Being destroyed would open the slider.
        game.order(Command::HandsOff);
        playing += timed(game, |game| _ = game.draw(FRAME_S))?;
        bare += timed(game, |game| baseline.draw(game))?;
    }
    let scrubbing = scrub(game, SCRUB_PX, FRAMES)?;
    game.order(Command::HandsOff);
    Ok([bare / FRAMES, playing / FRAMES, scrubbing, scrub(game, SWEEP_PX, SWEEP_FRAMES)?])
}

fn report(name: &str, [bare, playing, scrubbing, sweeping]: [Duration; 4]) {
    println!(
        "{name:<12}{bare:>10.1?}{playing:>10.1?}{:>9.2}×{:>10.2}×{:>9.2}×",
        playing.div_duration_f64(bare),
        scrubbing.div_duration_f64(playing),
        sweeping.div_duration_f64(playing)
    );
}

fn main() -> anyhow::Result<()> {
    let home = tempfile::tempdir()?;
    let mut game = ScriptedGame::open(home.path())?;
    game.begin(sandbox(24)?, Quality::Low);
    let baseline = Baseline::new(&game)?;
    let mut qualities =
        vec![("low", Quality::Low), ("medium", Quality::Medium), ("high", Quality::High)];
    if let Some(&chosen) =
        qualities.iter().find(|(name, _)| std::env::args().any(|word| word == *name))
    {
        qualities = vec![chosen];
    }
    for (name, quality) in qualities {
        println!(
            "\n{name:<12}{:>10}{:>10}{:>10}{:>11}{:>10}",
            "baseline", "playing", "ratio", "scrubbing", "sweeping"
        );
        game.begin(sandbox(24)?, quality);
        let mut mean = [Duration::ZERO; 4];
        for kind in ["helicopter", "boat", "submarine", "tank"] {
            let times = measure(&mut game, &baseline, kind)?;
            mean.iter_mut().zip(times).for_each(|(mean, time)| *mean += time / 4);
            report(kind, times);
        }
        report("all", mean);
    }

    println!("\nthe most draw calls in a frame at low, in a helicopter");
    for units in [24, 200, 2000] {
        game.begin(crowded(units)?, Quality::Low);
        let most = (0..FRAMES).map(|_| game.draw(FRAME_S)).max();
        println!("{units:>5} vehicles{:>6}", most.unwrap_or(0));
    }
    Ok(())
}

/// A larger sandbox repeats its map. This one stacks more helicopters over the same map, so that
/// only the number of vehicles differs.
fn crowded(units: usize) -> anyhow::Result<Battle> {
    let mut scenario = load(SANDBOX.as_ref(), &Options::default())?;
    let fliers: Vec<_> = scenario.ids().filter(|&id| scenario.kind(id).motion.flies()).collect();
    for (n, id) in fliers.iter().cycle().take(units - scenario.units.len()).enumerate() {
        let mut copy = scenario.placement(*id).clone();
        let layer = (n / fliers.len()) as f32;
        copy.position += Vec3::new(0.0, 20.0 + layer % 12.0 * 20.0, (layer / 12.0).floor() * -20.0);
        scenario.units.push(copy);
    }
    scenario.survey.take();
    let mut battle = Battle::new(scenario);
    (0..600).try_for_each(|_| battle.apply(Command::Step(None)).map(drop))?;
    Ok(battle)
}
