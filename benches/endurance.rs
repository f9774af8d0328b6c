//! Two hours of play with 500 travels, on a fixed clock, and what the game holds as they pass. It needs
//! a display; `docs/performance.md` has the method. `cargo bench --bench endurance -- 6` plays six minutes.

use std::num::NonZero;

use glam::Vec2;
use overdub::internals::*;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use three_d::context::{self as gl, HasContext};

const FRAME_S: f32 = 0.12;
/// Between two travels: 14.4 s, which makes 500 in two hours.
const ROUND_FRAMES: u32 = 120;
const ROWS: u32 = 10;

struct Player {
    game: ScriptedGame,
    dice: Pcg32,
    frames: u32,
    /// In each frame since the last row.
    voices: Vec<usize>,
}

impl Player {
    fn frame(&mut self) -> anyhow::Result<()> {
        self.game.draw(FRAME_S);
        self.voices.push(self.game.listen(FRAME_S));
        self.frames += 1;
        self.game.show()
    }

    fn play(&mut self) -> anyhow::Result<()> {
        use Action::*;
        let held = [Forward, Fire, Up, Left, Right].map(|it| (it, self.dice.random_bool(0.6)));
        let views = [Camera, Paths, NextWeapon, Flares, Detonate, QuickSave];
        self.game.tap(*views.choose(&mut self.dice).expect("there are some"));
        for frame in 0..ROUND_FRAMES {
            // Being destroyed opens the slider.
            if self.game.has_slider() {
                self.game.tap(Menu);
                self.game.tap(NextVehicle);
            }
            if frame % 20 == 3 {
                held.into_iter().for_each(|(action, is_down)| self.game.hold(action, is_down));
            }
            self.game.move_mouse(Vec2::new(self.dice.random_range(-30.0..40.0), 0.0));
            self.frame()?;
        }
        held.into_iter().for_each(|(action, _)| self.game.hold(action, false));
        Ok(())
    }

    /// A few seconds back with the slider, into another vehicle. Returns whether time went back.
    fn travel(&mut self) -> anyhow::Result<bool> {
        let from = self.game.battle().present();
        while !self.game.has_slider() {
            self.frame()?;
            self.game.tap(Action::LatchTime);
        }
        for _ in 0..4 {
            self.game.move_mouse(Vec2::NEG_X * self.dice.random_range(15.0..45.0));
            self.frame()?;
        }
        let rows = self.dice.random_range(0..12);
        (0..12).for_each(|_| self.game.tap(Action::AimUp));
        (0..rows).for_each(|_| self.game.tap(Action::AimDown));
        // It stays open on one that is dead. The last row is the god view.
        while self.game.has_slider() {
            self.game.tap(Action::Confirm);
            if self.game.has_slider() {
                self.game.tap(Action::AimDown);
            }
        }
        Ok(self.game.battle().present() < from)
    }
}

/// Buffers, textures, frame and render buffers, shaders and programs, found by asking after every name.
fn gl_objects(context: &three_d::Context) -> usize {
    // SAFETY: the context is current, and any name may be asked after.
    unsafe {
        // A driver that never reuses names has given none above the next.
        let fresh = context.create_framebuffer().expect("a name");
        let buffer = context.create_buffer().expect("a name");
        context.delete_framebuffer(fresh);
        context.delete_buffer(buffer);
        let names = (1..fresh.0.max(buffer.0).get() + 100_000).filter_map(NonZero::new);
        let uses = |name| {
            [
                context.is_buffer(gl::NativeBuffer(name)),
                context.is_texture(gl::NativeTexture(name)),
                context.is_framebuffer(gl::NativeFramebuffer(name)),
                context.is_renderbuffer(gl::NativeRenderbuffer(name)),
                context.is_shader(gl::NativeShader(name)),
                context.is_program(gl::NativeProgram(name)),
            ]
        };
        names.flat_map(uses).filter(|&is_used| is_used).count()
    }
}

fn main() -> anyhow::Result<()> {
    let minutes = std::env::args().find_map(|word| word.parse().ok()).unwrap_or(120.0_f32);
    let rounds = (minutes * 60.0 / FRAME_S / (ROUND_FRAMES * ROWS) as f32).round().max(1.0) as u32;
    let home = tempfile::tempdir()?;
    let mut game = ScriptedGame::open(home.path())?;
    // So that pixels cost little.
    game.viewport = three_d::Viewport::new_at_origo(320, 180);
    let sandbox = load(SANDBOX.as_ref(), &Default::default())?;
    game.begin(Battle::new(sandbox), Quality::Low);
    let mut player = Player { game, dice: Pcg32::seed_from_u64(1), frames: 0, voices: Vec::new() };

    println!("minutes  travels  present  resident  history  GL objects  voices: mean  most");
    let mut travels = 0;
    for _ in 0..ROWS {
        for _ in 0..rounds {
            player.play()?;
            travels += u32::from(player.travel()?);
        }
        let battle = player.game.battle();
        let voices = std::mem::take(&mut player.voices);
        let resident = memory_stats::memory_stats().map_or(0, |it| it.physical_mem);
        println!(
            "{:>7.0}{travels:>9}{:>9}{:>7.1} MB{:>6.1} MB{:>12}{:>14.1}{:>6}",
            player.frames as f32 * FRAME_S / 60.0,
            battle.present().to_string(),
            resident as f32 / 1e6,
            battle.history().bytes() as f32 / 1e6,
            gl_objects(player.game.context()),
            voices.iter().sum::<usize>() as f32 / voices.len() as f32,
            voices.iter().max().unwrap_or(&0),
        );
    }
    Ok(())
}
