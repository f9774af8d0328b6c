//! Messages from the mission: the count to a generator's fall, the radio, and news of things.

use super::Hud;
use super::messages::{Message, Urgency};
use crate::sim::{DT, EventKind, Tick, Whereabouts};
use crate::ui::canvas::capitalised;
use crate::ui::theme::{self, BLUE, GOLD, GREEN, INK};
use crate::view::Moment;

const NEWS_S: f32 = 3.5;
/// A countdown outranks the coaching only for its last seconds.
const PRESSING_S: f32 = 8.0;

/// The newest comes first.
pub fn heard(hud: &Hud) -> Vec<Message> {
    let moment @ Moment { scenario, .. } = &hud.moment;
    let line = hud.radio.map(|line| {
        Message::new(Urgency::Radio, hud.keys.fill(line), theme::voice(line).unwrap_or(BLUE))
    });
    let news = moment.journal(NEWS_S).rev().filter(|(event, _)| event.tick >= scenario.opening);
    let news = news.filter_map(|(event, _)| match event.what {
        // A hidden thing that sank with its ship was not seen, so it makes no news.
        EventKind::Passed { thing, to: Whereabouts::Loose, .. } if !moment.world[thing].found => {
            None
        }
        other => Some(Message::new(Urgency::News, capitalised(&other.news(scenario)?), GREEN)),
    });
    line.into_iter().chain(news).collect()
}

pub fn countdown(hud: &Hud) -> Option<Message> {
    let Moment { battle, scenario, world, .. } = hud.moment;
    let left_s = |tick: Tick| tick.since(world.tick) as f32 * DT;
    let label = |id| &scenario.placement(id).label;
    let urgency = |tick| if left_s(tick) < PRESSING_S { Urgency::Advice } else { Urgency::News };
    let fallen = scenario
        .generators(battle.side().enemy())
        .find_map(|id| Some((id, world.rebuilt_at(scenario, id)?)));
    if let Some((id, tick)) = fallen {
        let text = format!("{} is down, and rebuilt in {:.1} s", label(id), left_s(tick));
        return Some(Message::new(urgency(tick), text, GOLD));
    }
    let (tick, by, target) = battle.next_generator_kill()?;
    let text = format!("{} destroys {} in {:.1} s", label(by), label(target), left_s(tick));
    Some(Message::new(urgency(tick), text, if left_s(tick) < 3.0 { GOLD } else { INK }))
}
