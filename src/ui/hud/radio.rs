//! Under the coaching: the count to a generator's fall, the mission's messages, and news of things.

use egui::{Align2, Color32, vec2};

use super::{Hud, rewrite};
use crate::sim::{DT, EventKind, Tick, Whereabouts};
use crate::ui::canvas::{Canvas, capitalised};
use crate::ui::theme::{BLUE, GOLD, GREEN, INK};
use crate::view::Moment;

const SAID_S: f32 = 5.0;
const NEWS_S: f32 = 3.5;
const MOST_LINES: usize = 3;

pub fn draw(canvas: &Canvas, hud: &Hud) {
    let moment @ Moment { scenario, .. } = &hud.moment;
    let heard = moment.journal(SAID_S).rev().filter(|(event, _)| event.tick >= scenario.opening);
    // Only the newest radio message is shown, because it supersedes the earlier ones.
    let mut has_spoken = false;
    let heard = heard.filter_map(|(event, age_s)| match event.what {
        EventKind::Triggered { number } => {
            let said = &scenario.triggers[usize::from(number)].say;
            (!said.is_empty() && !std::mem::replace(&mut has_spoken, true))
                .then(|| (hud.keys.fill(said), BLUE))
        }
        // A hidden thing that sank with its ship was not seen, so it makes no news.
        EventKind::Passed { thing, to: Whereabouts::Loose, .. } if !moment.world[thing].found => {
            None
        }
        other if age_s < NEWS_S => Some((capitalised(&other.news(scenario)?), GREEN)),
        _ => None,
    });
    let mut at = canvas.screen.center_top() + vec2(0.0, 170.0);
    let counted = countdown(hud).map(|line| (line, 22.0));
    let news = rewrite::warp_news(hud).into_iter().chain(rewrite::news(hud)).chain(heard);
    let lines = counted.into_iter().chain(news.map(|line| (line, 16.0)));
    for ((text, colour), size) in lines.take(MOST_LINES) {
        let plate = canvas.plated(vec2(12.0, 3.0), at, Align2::CENTER_TOP, text, size, colour);
        at.y = plate.bottom() + 7.0;
    }
}

fn countdown(hud: &Hud) -> Option<(String, Color32)> {
    let Moment { battle, scenario, world, .. } = hud.moment;
    let left_s = |tick: Tick| tick.since(world.tick) as f32 * DT;
    let label = |id| &scenario.placement(id).label;
    let fallen = scenario
        .generators(battle.side().enemy())
        .find_map(|id| Some((id, world.rebuilt_at(scenario, id)?)));
    if let Some((id, tick)) = fallen {
        return Some((
            format!("{} is down, and rebuilt in {:.1} s", label(id), left_s(tick)),
            GOLD,
        ));
    }
    let (tick, by, target) = battle.next_generator_kill()?;
    let colour = if left_s(tick) < 3.0 { GOLD } else { INK };
    Some((format!("{} destroys {} in {:.1} s", label(by), label(target), left_s(tick)), colour))
}
