//! The one line that says what a take did, found by comparing the battle before it and after.

use super::outlook::Outlook;
use crate::battle::Battle;
use crate::sim::{Event, EventKind, Outcome, Progress, Team, Tick, UnitId, WarpKind};

struct Change<'a> {
    before: &'a Outlook,
    after: &'a Outlook,
    vehicle: UnitId,
}

pub fn line(before: &Outlook, battle: &Battle, vehicle: UnitId) -> String {
    let after = Outlook::until(battle, before.horizon, before.take_ticks);
    let change = Change { before, after: &after, vehicle };
    let deeds = [change.means(), change.rescue().or_else(|| change.kill()), change.result()];
    let deeds: Vec<_> = deeds.into_iter().flatten().collect();
    let name = before.scenario.callsign(vehicle);
    match deeds.split_last() {
        None => match change.own_death() {
            Some(tick) => format!("{name} gained nothing, and was destroyed at {tick}."),
            None => format!("{name} moved, and gained nothing by it."),
        },
        Some((only, [])) => format!("{name} {only}."),
        Some((last, others)) => format!("{name} {}, and {last}.", others.join(", ")),
    }
}

impl Change<'_> {
    fn team(&self) -> Team {
        self.before.scenario.team(self.vehicle)
    }

    fn name(&self, id: UnitId) -> &str {
        self.before.scenario.callsign(id)
    }

    /// The events that the take has brought about, or moved.
    fn news(&self) -> impl Iterator<Item = &Event> {
        self.after.events.iter().filter(|event| !self.before.events.contains(event))
    }

    /// The first thing that the vehicle did, other than fly and shoot.
    fn means(&self) -> Option<String> {
        let scenario = &self.before.scenario;
        let is_it = |id| scenario.original(id) == scenario.original(self.vehicle);
        self.news().find_map(|event| match event.what {
            EventKind::Departed { warp } if is_it(warp.unit) => Some(match warp.means {
                WarpKind::Wormhole(n) => {
                    format!("went back through {}", scenario.time.wormholes[usize::from(n)].name)
                }
                WarpKind::Weapon(id) => {
                    format!("sent a {} into the past", scenario.weapon(id).name.replace('-', " "))
                }
            }),
            EventKind::Hooked { by, load } if is_it(by) => {
                Some(format!("lifted {}", self.name(load)))
            }
            EventKind::Cut { by, .. } if is_it(by) => Some("strung a cable".into()),
            EventKind::Chord { by, .. } if is_it(by) => Some("rang a chord".into()),
            EventKind::Blocked { by, .. } if is_it(by) => Some("held up a shield".into()),
            EventKind::Breached { by, .. } if is_it(by) => Some("blasted a breach".into()),
            EventKind::Hit { by, weapon, .. }
                if is_it(by) && scenario.weapon(weapon).is_dropped() =>
            {
                Some("set off a bomb".into())
            }
            _ => None,
        })
    }

    fn own_death(&self) -> Option<Tick> {
        self.after.events.iter().find(|event| event.destroys(self.vehicle)).map(|event| event.tick)
    }

    fn rescue(&self) -> Option<String> {
        self.news().find_map(|event| match event.what {
            EventKind::Rescued { unit, .. } if self.before.scenario.team(unit) == self.team() => {
                Some(format!("rescued {} at {}", self.name(unit), event.tick))
            }
            _ => None,
        })
    }

    /// An enemy that now dies sooner than it did: one that had work to do, or else the first.
    fn kill(&self) -> Option<String> {
        let scenario = &self.before.scenario;
        let kills = self.news().filter_map(|event| {
            let EventKind::Destroyed { by, target, .. } = event.what else { return None };
            let had_lived = self.before.place(target, event.tick + 60).is_some();
            (scenario.team(target) != self.team() && had_lived)
                .then(|| (by, target, event.tick, self.undone_work(target, event.tick)))
        });
        let (by, target, tick, work) = kills.min_by_key(|(.., work)| work.is_none())?;
        let is_own = scenario.original(by) == scenario.original(self.vehicle);
        let verb = if is_own { "destroyed" } else { "helped to destroy" };
        Some(format!("{verb} {} {}", self.name(target), work.unwrap_or(format!("at {tick}"))))
    }

    /// What a unit went on to do after this tick, as things were.
    fn undone_work(&self, id: UnitId, tick: Tick) -> Option<String> {
        let scenario = &self.before.scenario;
        self.before.events_in(tick..Tick::LAST).find_map(|event| match event.what {
            EventKind::Destroyed { by, target, .. } if by == id && target != id => {
                Some(format!("before it could destroy {}", self.name(target)))
            }
            EventKind::Claimed { point, by } if by == scenario.team(id) => {
                let point = &scenario.points[usize::from(point)];
                let at = self.before.place(id, event.tick)?;
                let away_m = point.at.distance(glam::Vec2::new(at.x, at.z));
                (away_m < scenario.tuning.objectives.point_m * 1.4)
                    .then(|| format!("before it could take {}", point.name))
            }
            _ => None,
        })
    }

    fn result(&self) -> Option<String> {
        let (before, after) = (&self.before.end, &self.after.end);
        match (before.won_at(), after.outcome) {
            (Some(was), Some((Outcome::Won, now))) if now > was => {
                Some(format!("put off your win until {}", now + 1))
            }
            (Some(_), Some((Outcome::Won, _))) => Some("could not stop your win".into()),
            (Some(_), _) => Some("undid your win".into()),
            (None, Some((Outcome::Won, _))) => Some("won the battle".into()),
            (None, _) => self.points().or_else(|| self.objective()),
        }
    }

    fn points(&self) -> Option<String> {
        let holders = self.before.end.points.iter().zip(&self.after.end.points);
        let (mut taken, mut denied) = (Vec::new(), Vec::new());
        for (point, (&was, &now)) in self.before.scenario.points.iter().zip(holders) {
            if now == Some(self.team()) && was != now {
                taken.push(point.name.as_str());
            } else if was == Some(self.team().enemy()) && was != now {
                denied.push(point.name.as_str());
            }
        }
        match (&taken[..], &denied[..]) {
            ([], []) => None,
            ([], names) => Some(format!("kept you out of {}", names.join(" and "))),
            (names @ ([_] | [_, _]), _) => Some(format!("took {}", names.join(" and "))),
            (names, _) => Some(format!("took {} points", names.len())),
        }
    }

    fn objective(&self) -> Option<String> {
        let progress = self.before.end.objectives.iter().zip(&self.after.end.objectives);
        self.before.scenario.objectives.iter().zip(progress).find_map(|(objective, change)| {
            match change {
                (Progress::Open | Progress::Failed, Progress::Done)
                | (Progress::Failed, Progress::Open) => {
                    Some(format!("saw to “{}”", objective.text))
                }
                _ => None,
            }
        })
    }
}
