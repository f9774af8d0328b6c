//! What one dab of the brush costs on a small map and a large one, with the rebuilding of what it
//! touches. It needs a display; `docs/performance.md` has the method.

use std::time::{Duration, Instant};

use glam::Vec2;
use overdub::internals::*;

const DABS: u32 = 200;
const BRUSH: Brush = Brush { effect: Effect::Raise, radius_cells: 14.0, strength: 0.4 };

/// The mean frame with a dab, less the mean frame without.
fn time_a_dab(game: &mut ScriptedGame, side: usize) -> anyhow::Result<Duration> {
    let mut map = open_sea();
    let shallows = map.samples[map.samples.len() / 2 + map.width / 2];
    (map.width, map.depth, map.samples) = (side, side, vec![shallows; side * side]);
    let mut editor = Editor::on(map)?;
    game.draw_editor(&mut editor);
    let mut totals = [Duration::ZERO; 2];
    for dab in 0..DABS {
        for (dabbing, total) in [false, true].into_iter().zip(&mut totals) {
            let start = Instant::now();
            if dabbing {
                editor.brush(BRUSH, Vec2::from_angle(dab as f32 * 0.1) * 100.0, 1.0 / 60.0);
            }
            game.draw_editor(&mut editor);
            *total += start.elapsed();
            game.show()?;
        }
    }
    Ok(totals[1].saturating_sub(totals[0]) / DABS)
}

fn main() -> anyhow::Result<()> {
    let home = tempfile::tempdir()?;
    let mut game = ScriptedGame::open(home.path())?;
    // So that pixels cost little.
    game.viewport = three_d::Viewport::new_at_origo(64, 36);
    let [small, large] = [time_a_dab(&mut game, 200)?, time_a_dab(&mut game, 2048)?];
    println!(
        "a dab on 200×200 {small:.2?}, on 2,048×2,048 {large:.2?}: {:.2}×",
        large.div_duration_f64(small)
    );
    Ok(())
}
