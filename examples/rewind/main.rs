//! Films the README's animation: a kill, and the drag that undoes it. It needs a display.
//!
//!     cargo run --release --example rewind

use glam::{Vec2, Vec3};
use overdub::internals::*;

const FILM: &str = "docs/pictures/rewind.gif";
const FRAME_CENTISECONDS: u16 = 7;
const FRAME_S: f32 = FRAME_CENTISECONDS as f32 / 100.0;
const PLAYED_FRAMES: u32 = 44;
const REWOUND_FRAMES: u32 = 42;
/// Back to just before the first shot.
const DRAG_PX: f32 = 96.0;
const FIRST_SHOT: u32 = 185;

/// The battle with its one take recorded, wound back to a little before the first shot.
fn stage() -> anyhow::Result<Battle> {
    let mut battle = Battle::new(load("examples/rewind/stage.toml".as_ref(), &Default::default())?);
    let [me, raider] = [0, 1].map(UnitId);
    let (mut spot, mut drift) = (Vec3::ZERO, Vec3::ZERO);
    for tick in 0..900 {
        let (from, target) = (battle.shown()[me].position, &battle.shown()[raider]);
        // The eye leads the target, and then follows the wreck down.
        (spot, drift) = match target.is_alive() {
            true => (target.position + target.velocity * 0.08, target.velocity * 0.85),
            false => (spot + drift / 60.0, drift * 0.99 + Vec3::NEG_Y * (spot.y - 6.0) * 0.004),
        };
        let fire = tick >= FIRST_SHOT && target.is_alive();
        battle.apply(Command::Step(Some(Controls {
            aim: Aim::along(spot - from),
            fire,
            ..Controls::default()
        })))?;
    }
    battle.apply(Command::Travel(Tick(FIRST_SHOT - 30), Seat::Vehicle(me)))?;
    battle.settle();
    Ok(battle)
}

fn main() -> anyhow::Result<()> {
    let home = tempfile::tempdir()?;
    let mut game = ScriptedGame::open(home.path())?;
    game.begin(stage()?, Quality::High);
    let mut frames = Vec::new();
    for frame in 0..PLAYED_FRAMES + REWOUND_FRAMES {
        if frame == PLAYED_FRAMES {
            game.tap(Action::LatchTime);
        }
        if frame > PLAYED_FRAMES {
            // It slows towards the end, as the wrecks come together.
            let left = (PLAYED_FRAMES + REWOUND_FRAMES - frame) as f32 / REWOUND_FRAMES as f32;
            game.move_mouse(Vec2::NEG_X * DRAG_PX * (0.4 + 1.2 * left) / REWOUND_FRAMES as f32);
        }
        game.draw(FRAME_S);
        let (width, pixels) = game.capture(2);
        let mut frame = gif::Frame::from_rgb_speed(
            width as u16,
            (pixels.len() / width) as u16,
            pixels.as_flattened(),
            4,
        );
        frame.delay = FRAME_CENTISECONDS;
        frames.push(frame);
        game.show()?;
    }
    let mut film = gif::Encoder::new(Vec::new(), frames[0].width, frames[0].height, &[])?;
    film.set_repeat(gif::Repeat::Infinite)?;
    frames.iter().try_for_each(|frame| film.write_frame(frame))?;
    std::fs::write(FILM, film.into_inner()?)?;
    println!("wrote {FILM}");
    Ok(())
}
