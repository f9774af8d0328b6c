//! An undo at the start of an hour's battle, in the window and without one.
//! `docs/performance.md` has the method.

mod hour;

use std::path::Path;
use std::time::{Duration, Instant};

use hour::{HOUR, record_a_tick, sandbox};
use overdub::internals::*;

const RUNS: usize = 5;
const FRAME: Duration = Duration::from_micros(16_667);

struct WindowRun {
    total: Duration,
    frames: u32,
    longest_frame: Duration,
    /// From the press of the key until the file is on the disk.
    saving: Duration,
}

fn main() -> anyhow::Result<()> {
    let home = tempfile::tempdir()?;
    let hour = home.path().join("hour.overdub");
    record_an_hour()?.snapshot().write(&hour)?;
    let open = || Snapshot::read(&hour).map(Battle::resume);
    let mut game = ScriptedGame::open(home.path())?;
    game.viewport.width = 320;
    game.viewport.height = 180;

    println!("headless   window   ratio   frames   longest frame   quick save");
    for _ in 0..RUNS {
        let mut battle = open()?;
        let start = Instant::now();
        battle.apply(Command::Undo)?;
        battle.settle();
        let headless = start.elapsed();

        game.begin(open()?, Quality::Low);
        let run = undo_in_the_window(&mut game, &home.path().join("saves/quicksave.overdub"))?;
        let tick = battle.present();
        assert_eq!(game.battle().history().world_at(tick).hash(), battle.shown().hash());
        println!(
            "{headless:>8.2?}{:>9.2?}{:>7.2}×{:>9}{:>16.0?}{:>13.0?}",
            run.total,
            run.total.div_duration_f64(headless),
            run.frames,
            run.longest_frame,
            run.saving
        );
    }
    Ok(())
}

/// The newest record is a short take at tick 0, so that an undo outdates the whole hour.
fn record_an_hour() -> anyhow::Result<Battle> {
    let mut battle = sandbox(24)?;
    let first_seat = battle.seat();
    (0..HOUR).try_for_each(|_| record_a_tick(&mut battle))?;
    battle.apply(Command::Travel(Tick::START, first_seat))?;
    for _ in 0..60 {
        battle.apply(Command::Step(Some(Controls::default())))?;
    }
    battle.apply(Command::Return)?;
    battle.settle();
    Ok(battle)
}

fn undo_in_the_window(game: &mut ScriptedGame, quick_save: &Path) -> anyhow::Result<WindowRun> {
    // The first frames build the terrain's meshes, which is not what is being measured.
    for _ in 0..30 {
        draw_a_frame(game)?;
    }
    std::fs::remove_file(quick_save).ok();
    let start = Instant::now();
    game.order(Command::Undo);
    game.tap(Action::QuickSave);
    let mut frames = 0;
    let mut longest_frame = Duration::ZERO;
    let mut saving = None;
    while game.battle().backlog() > 0 {
        longest_frame = longest_frame.max(draw_a_frame(game)?);
        frames += 1;
        saving = saving.or_else(|| quick_save.exists().then(|| start.elapsed()));
    }
    let saving = saving.ok_or_else(|| anyhow::anyhow!("the save waited for the resimulation"))?;
    Ok(WindowRun { total: start.elapsed(), frames, longest_frame, saving })
}

/// Returns how long the frame took. The rest of a sixtieth of a second is slept, as on a screen.
fn draw_a_frame(game: &mut ScriptedGame) -> anyhow::Result<Duration> {
    let start = Instant::now();
    game.draw(FRAME.as_secs_f32());
    game.show()?;
    let took = start.elapsed();
    std::thread::sleep(FRAME.saturating_sub(took));
    Ok(took)
}
