//! What encoding adds to the drawing of a film. It needs a display; `docs/performance.md` has the method.

use glam::UVec2;
use overdub::internals::*;

fn main() -> anyhow::Result<()> {
    let home = tempfile::tempdir()?;
    let mut game = ScriptedGame::open(home.path())?;
    game.begin(
        Battle::resume(Snapshot::read("tests/released/save-5.overdub".as_ref())?),
        Quality::High,
    );
    let job = |name: &str, [width, height]: [u32; 2], span| ExportJob {
        path: home.path().join(name),
        size: UVec2::new(width, height),
        quality: Quality::High,
        span,
    };
    // Shaders are compiled, and land is built, when first seen.
    game.time_export(&job("warm.gif", [64, 36], 5.0..9.0))?;
    for (name, size) in [("a.mp4", [1280, 720]), ("b.mp4", [1920, 1080]), ("c.gif", [480, 270])] {
        let [drawing, exporting] = game.time_export(&job(name, size, 5.0..9.0))?;
        let added = exporting.div_duration_f64(drawing) - 1.0;
        println!(
            "{name} {size:?}: drawn in {drawing:.1?}, exported in {exporting:.1?}, {:+.0}%",
            added * 100.0
        );
    }
    Ok(())
}
