//! The objectives and how far each has come: a panel at the top left, or messages in a fight.

use egui::{Align2, Rect, pos2, vec2};

use super::messages::{Message, Urgency};
use super::{Hud, MARGIN, turns};
use crate::sim::{EventKind, Goal, Objective, Outcome, Progress, UnitId};
use crate::ui::canvas::Canvas;
use crate::ui::theme::{BLUE, DIM, GOLD, GREEN, INK, RED};
use crate::view::Moment;

const MOST_ROWS: usize = 6;
const ANNOUNCED_S: f32 = 4.0;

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

/// The objective that has just changed or, as the battle opens, the first.
pub fn change(hud: &Hud) -> Option<Message> {
    let moment @ Moment { scenario, world, .. } = &hud.moment;
    let mut open = world.objectives_shown(scenario).filter(|(_, it)| *it == Progress::Open);
    let next = open.next().map(|(objective, _)| &objective.text);
    let changed = moment.journal(ANNOUNCED_S).rev().find_map(|(event, _)| match event.what {
        EventKind::Objective { number, progress } => Some((usize::from(number), progress)),
        _ => None,
    });
    let Some((number, progress)) = changed else {
        let is_opening = moment.age_of(scenario.opening) < ANNOUNCED_S * 1.5;
        return next.filter(|_| is_opening).map(|text| Message::new(Urgency::News, text, GOLD));
    };
    let text = &scenario.objectives[number].text;
    let (text, colour) = match (progress, next) {
        (Progress::Done, Some(next)) => (format!("Done: {text} · Next: {next}"), GREEN),
        (Progress::Done, None) => (format!("Done: {text}"), GREEN),
        _ => (format!("Failed: {text}"), RED),
    };
    Some(Message::new(Urgency::Radio, text, colour))
}

/// One word on how the battle has just ended, while the explosion is left to be seen.
pub fn outcome(hud: &Hud) -> Option<Message> {
    let (outcome, tick) = hud.moment.world.outcome?;
    let is_news = hud.moment.age_of(tick) < ANNOUNCED_S && hud.moment.battle.turns().is_none();
    is_news.then(|| match outcome {
        Outcome::Won => Message::new(Urgency::Radio, "Victory", GREEN),
        Outcome::Lost => Message::new(Urgency::Radio, "Defeat, for now", RED),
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
            format!("health {}%", units.iter().map(percent).min().unwrap_or(0))
        }
    }
}
