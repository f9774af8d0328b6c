//! The panel at the top left: the objectives, and how far each has come.

use egui::{Align2, Rect, pos2, vec2};

use super::{Hud, MARGIN, turns};
use crate::sim::{Goal, Objective, Progress, UnitId};
use crate::ui::canvas::Canvas;
use crate::ui::theme::{BLUE, DIM, GOLD, GREEN, INK, RED};
use crate::view::Moment;

const MOST_ROWS: usize = 6;

/// Draws the panel and returns its bounds.
pub fn draw(canvas: &Canvas, hud: &Hud) -> Rect {
    let (scenario, world) = (hud.moment.scenario, hud.moment.world);
    let corner = canvas.screen.left_top() + vec2(MARGIN, MARGIN - 4.0);
    canvas.on_plate(vec2(12.0, 8.0), || {
        let mut bounds =
            canvas.label(corner, Align2::LEFT_TOP, scenario.title.to_uppercase(), 12.0, DIM);
        bounds = turns::tally(canvas, hud, bounds);
        for (objective, progress) in world.objectives_shown(scenario).take(MOST_ROWS) {
            let at = pos2(corner.x + 5.0, bounds.bottom() + 12.0);
            let (mark, ink) = match progress {
                Progress::Open if objective.goal.protects_units() => (BLUE, INK),
                Progress::Open => (GOLD, INK),
                Progress::Done => (GREEN, GREEN),
                Progress::Failed => (RED, RED),
            };
            canvas.diamond(at, 5.0, mark);
            let text =
                canvas.label(at + vec2(13.0, 0.0), Align2::LEFT_CENTER, &objective.text, 15.0, ink);
            let tally = canvas.figures(
                text.right_center() + vec2(10.0, 0.0),
                Align2::LEFT_CENTER,
                tally(&hud.moment, objective),
                13.0,
                mark,
            );
            bounds = bounds.union(text).union(tally);
        }
        bounds
    })
}

fn tally(&Moment { scenario, world, .. }: &Moment, objective: &Objective) -> String {
    let Objective { goal, units, things, spare, .. } = objective;
    let destroyed = units.iter().filter(|&&id| world[id].is_destroyed()).count();
    match goal {
        Goal::Destroy => format!("{destroyed}/{}", units.len()),
        Goal::Reach => String::new(),
        Goal::Deliver => {
            let delivered = things.iter().filter(|&&id| world.is_delivered(scenario, id)).count();
            format!("{delivered}/{}", things.len())
        }
        Goal::Protect | Goal::Escort if *spare > 0 => {
            let needed = units.len().saturating_sub((*spare).into()).max(1);
            format!("{} left, {needed} needed", units.len() - destroyed)
        }
        Goal::Protect | Goal::Escort => {
            let percent = |&id: &UnitId| {
                u32::from(world[id].health) * 100 / u32::from(scenario.placement(id).health)
            };
            format!("{}%", units.iter().map(percent).min().unwrap_or(0))
        }
    }
}
