//! The words for warps, paradoxes and loops.

use super::{CaptionWriter, duration};
use crate::sim::{Event, EventKind, Tick, Warp, WarpKind};
use crate::storybook::candidates::EMERGING_TICKS;
use crate::storybook::highlights::{Focus, Highlight};

/// A caption names at most this many victims of one blast.
const MOST_NAMED: usize = 3;

impl CaptionWriter<'_> {
    /// The wormhole or the weapon, with its article.
    fn means(&self, warp: &Warp) -> String {
        let name = warp.means.name(self.scenario).replace('-', " ");
        match warp.means {
            WarpKind::Weapon(_) => format!("a {name}"),
            _ if name.ends_with(|last: char| last.is_ascii_digit()) => name,
            _ if name.to_lowercase().starts_with("the ") => name,
            _ => format!("the {name}"),
        }
    }

    /// A clause for an arrival, a paradox, or a death by a shot from the future.
    pub(super) fn warp_clause(&self, event: &Event) -> Option<String> {
        let warp = match event.what {
            EventKind::Arrived { warp } | EventKind::Paradox { warp, .. } => warp,
            _ => self.battle.journal().blast_behind(event)?,
        };
        let means = self.means(&warp);
        let gap = duration(Tick(warp.departs.since(warp.arrives)));
        let sender = self.actor(warp.unit, warp.departs);
        let name = self.name(warp.unit);
        Some(match (event.what, warp.traveller) {
            (EventKind::Paradox { faded: Some(faded), .. }, _) => {
                format!("{name} never reached {means}, and so {} faded away", self.name(faded))
            }
            (EventKind::Paradox { .. }, Some(_)) => format!("{name} never reached {means}"),
            (EventKind::Paradox { .. }, None) => {
                format!("{means} had gone off {gap} ahead of its time, and {name} never fired it")
            }
            (_, Some(traveller)) => {
                let traveller = self.actor(traveller, warp.arrives + EMERGING_TICKS);
                format!("{traveller} came out of {means}, {gap} before {sender} was to go in")
            }
            (_, None) => format!(
                "{means} went off{}, {gap} before {sender} was to fire it, and destroyed {}",
                self.near_place(warp.to),
                self.victims(warp)
            ),
        })
    }

    fn victims(&self, warp: Warp) -> String {
        let mut names: Vec<_> =
            self.battle.journal().victims(warp).map(|(id, _)| self.name(id)).collect();
        if names.len() > MOST_NAMED {
            let others = names.drain(MOST_NAMED - 1..).count();
            names.push(format!("{others} more"));
        }
        match &names[..] {
            [] => "nothing".into(),
            [only] => only.clone(),
            [rest @ .., last] => format!("{} and {last}", rest.join(", ")),
        }
    }

    /// A sentence on what a warp or a paradox led to.
    pub(super) fn warp_result(&self, highlight: &Highlight) -> String {
        match highlight.focus.event.map(|event| event.what) {
            Some(EventKind::Paradox { warp, .. }) => {
                let price = duration(Tick(warp.paradox_price(self.scenario) as u32));
                format!("What had been done stayed done, and the paradox cost {price} of time fuel")
            }
            _ if highlight.meanwhile.is_some() => "Until then, there were two of them".into(),
            _ => String::new(),
        }
    }

    pub(super) fn loop_sentences(&self, &Focus { tick, lead, .. }: &Focus) -> Vec<String> {
        let length = duration(Tick(self.scenario.time.wrap_ticks.unwrap_or(0)));
        let times = match self.battle.play_log().wrapped {
            1 => "once".into(),
            2 => "twice".into(),
            count => format!("{count} times"),
        };
        vec![
            format!("The battle was a loop of {length}, and it came round {times}"),
            format!(
                "{} set out from its start, with every earlier lap still playing",
                self.actor(lead, tick)
            ),
        ]
    }
}
