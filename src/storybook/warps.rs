//! The moments of a story in which something travels in time, and the words for them.

use super::beats::{Beat, Cast, Theme};
use super::captions::{Writer, duration};
use super::tale::Tale;
use crate::sim::{Event, EventKind, PARADOX_PRICE, TICKS_PER_SECOND, Tick, Warp, WarpKind};

/// By then a traveller is clear of the sphere.
const EMERGING_TICKS: u32 = TICKS_PER_SECOND;
/// Of what one blast destroyed, so many are named.
const MOST_NAMED: usize = 3;

impl Tale<'_> {
    pub(super) fn warp_beat(&self, event: Event) -> Option<Beat> {
        let (tick, verb) = (event.tick, Some(event));
        // Whoever it is about may be gone, and then somebody else is looked at.
        let with = |lead| match self.is_alive(lead, tick - 1) {
            true => Some(Cast { tick, lead, verb }),
            false => Some(Cast { verb, ..self.idle(tick)? }),
        };
        match event.what {
            EventKind::Arrived { warp: warp @ Warp { traveller: Some(lead), .. } } => {
                let cast = Cast { tick: (tick + EMERGING_TICKS).min(self.span.end), lead, verb };
                let entry = self.events.iter().find(|it| it.what == EventKind::Departed { warp });
                let meanwhile =
                    entry.map(|&it| Cast { tick: it.tick, lead: warp.unit, verb: Some(it) });
                Some(Beat { theme: Theme::Warp, cast, meanwhile })
            }
            EventKind::Arrived { warp } => {
                let cast =
                    self.battle.toll(warp).find_map(Cast::of_death).or_else(|| with(warp.unit))?;
                Some(Beat::alone(Theme::Blast, cast))
            }
            EventKind::Paradox { warp, faded } => {
                Some(Beat::alone(Theme::Paradox, with(faded.unwrap_or(warp.unit))?))
            }
            _ => None,
        }
    }
}

impl Writer<'_> {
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
    pub(super) fn deed_in_time(&self, event: &Event) -> Option<String> {
        let warp = match event.what {
            EventKind::Arrived { warp } | EventKind::Paradox { warp, .. } => warp,
            _ => self.battle.blast_behind(event)?,
        };
        let (means, gap) = (self.means(&warp), duration(Tick(warp.departs.since(warp.arrives))));
        let (sender, name) = (self.actor(warp.unit, warp.departs), self.name(warp.unit));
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
                self.whereabouts(warp.to),
                self.victims(warp)
            ),
        })
    }

    fn victims(&self, warp: Warp) -> String {
        let mut names: Vec<_> = self.battle.victims(warp).map(|(id, _)| self.name(id)).collect();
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

    /// What a warp or a paradox came to.
    pub(super) fn upshot(&self, beat: &Beat) -> String {
        match beat.cast.verb.map(|event| event.what) {
            Some(EventKind::Paradox { warp, .. }) => {
                let price = duration(Tick((warp.fare() * PARADOX_PRICE) as u32));
                format!("What had been done stayed done, and the paradox cost {price} of time fuel")
            }
            _ if beat.meanwhile.is_some() => "Until then, there were two of them".into(),
            _ => String::new(),
        }
    }

    pub(super) fn looped(&self, &Cast { tick, lead, .. }: &Cast) -> Vec<String> {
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
