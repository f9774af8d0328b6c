//! Puts a moment into plain words.

use glam::{Vec3, Vec3Swizzles};

use super::beats::{Beat, Cast, Theme};
use crate::battle::Battle;
use crate::files::text::capitalised;
use crate::sim::{
    EventKind, Goal, Motion, Outcome, Progress, Scenario, TICKS_PER_SECOND, Team, ThingKind, Tick,
    UnitId, Whereabouts,
};

/// A deed this close to a named place was done there.
const NEAR_M: f32 = 400.0;

pub struct Writer<'a> {
    pub(super) battle: &'a Battle,
    pub(super) scenario: &'a Scenario,
    /// Neighbouring pages choose different words.
    page: usize,
}

impl<'a> Writer<'a> {
    pub fn new(battle: &'a Battle, page: usize) -> Self {
        Self { battle, scenario: battle.scenario(), page }
    }

    fn one_of<'w>(&self, words: &[&'w str]) -> &'w str {
        words[self.page % words.len()]
    }

    pub fn heading(&self, beat: &Beat) -> &'static str {
        match beat.theme {
            Theme::Opening => "Setting out",
            Theme::FirstBlood => "First blood",
            Theme::Kill => self.one_of(&["One fewer", "On target", "The fight goes on"]),
            Theme::Loss => self.one_of(&["A loss", "The price", "A hard blow"]),
            Theme::PickUp => self.one_of(&["Safely aboard", "In hand", "Fetched"]),
            Theme::Delivery => self.one_of(&["Delivered", "Safe at last"]),
            Theme::Gate => "The way is open",
            Theme::Arrival if self.scenario.team(beat.cast.lead) == Team::Blue => "Help arrives",
            Theme::Arrival => "Company",
            Theme::Objective(_, Progress::Failed) => "A task failed",
            Theme::Objective(..) => {
                self.one_of(&["A job done", "A step closer", "Struck off the list"])
            }
            Theme::Together => self.one_of(&["In two places at once", "Meanwhile"]),
            Theme::Unison => "On the beat",
            Theme::Warp => self.one_of(&["Through the wormhole", "Early, for once"]),
            Theme::Blast => self.one_of(&["A blast in the past", "Effect, then cause"]),
            Theme::Paradox => "A paradox",
            Theme::Loop => "Round again",
            Theme::Ending(Outcome::Won) => "Victory",
            Theme::Ending(Outcome::Lost) => "Defeat, for now",
            Theme::Lull => self.one_of(&["Under way", "A quiet stretch", "Pressing on"]),
            Theme::SoFar => "The story so far",
        }
    }

    pub fn caption(&self, beat: &Beat) -> String {
        let Cast { tick, lead, .. } = beat.cast;
        let verb = self.verb(&beat.cast);
        // Being idle is not worth a sentence on a page that has other news.
        let real_deed = beat.cast.verb.map(|_| verb.clone()).unwrap_or_default();
        let sentences = match beat.theme {
            Theme::Opening => {
                vec![
                    format!("{} set out", self.actor(lead, tick)),
                    self.tasks().unwrap_or_default(),
                ]
            }
            Theme::FirstBlood => {
                let waited = Tick(tick.since(self.scenario.opening));
                vec![format!("{} into the battle, {verb}", duration(waited)), self.settled(tick)]
            }
            Theme::Kill | Theme::Loss => vec![verb, self.tally(&beat.cast)],
            Theme::Objective(number, progress) => {
                vec![real_deed, self.verdict(number, progress)]
            }
            Theme::Together => {
                let other = beat.meanwhile.map(|cast| self.verb(&cast)).unwrap_or_default();
                vec![format!("while {verb}, {other}"), "You were both of them".into()]
            }
            Theme::Ending(outcome) => {
                vec![real_deed, self.settled(tick), self.ending(outcome, tick)]
            }
            Theme::Unison => {
                let last = beat.meanwhile.unwrap_or(beat.cast);
                let gap_s = Tick(last.tick.since(tick)).seconds();
                vec![
                    verb,
                    format!("{gap_s:.1} seconds later, {}", self.verb(&last)),
                    "The shield was gone for good".into(),
                ]
            }
            Theme::Warp | Theme::Paradox => vec![verb, self.upshot(beat)],
            Theme::Blast => vec![verb, self.settled(tick)],
            Theme::Loop => self.looped(&beat.cast),
            Theme::Arrival => vec![format!("{} joined the battle", self.actor(lead, tick))],
            Theme::PickUp | Theme::Delivery | Theme::Gate | Theme::Lull => vec![verb],
            Theme::SoFar => vec![verb, "The rest has yet to be played".into()],
        };
        let sentences = sentences.iter().filter(|words| !words.is_empty());
        sentences.map(|words| capitalised(words) + ".").collect::<Vec<_>>().join(" ")
    }

    /// What is written beside a unit's figures.
    pub fn tag(&self, unit: UnitId, tick: Tick) -> String {
        let label = &self.scenario.placement(unit).label;
        self.battle
            .take_at(unit, tick)
            .map_or(label.clone(), |(take, _)| format!("{label} · take {take}"))
    }

    /// Its label if that tells it from the rest, and otherwise what it is.
    pub(super) fn name(&self, unit: UnitId) -> String {
        let (label, kind) = (&self.scenario.placement(unit).label, self.scenario.kind(unit));
        let namesakes = self.scenario.units.iter().filter(|other| other.label == *label).count();
        let what = kind.name.replace('-', " ");
        match (namesakes, self.scenario.team(unit)) {
            (1, Team::Blue) if kind.is_vehicle() => label.clone(),
            (1, _) if label.ends_with(|last: char| last.is_ascii_digit()) => label.clone(),
            (1, _) => format!("the {label}"),
            (_, Team::Blue) => format!("a friendly {what}"),
            (_, Team::Red) => format!("an enemy {what}"),
        }
    }

    /// Its name, and who was at its controls.
    pub(super) fn actor(&self, unit: UnitId, tick: Tick) -> String {
        match self.battle.take_at(unit, tick) {
            Some((take, _)) => format!("{} (take {take})", self.name(unit)),
            None if self.scenario.is_in_squad(unit) => format!("{} (autopilot)", self.name(unit)),
            None => self.name(unit),
        }
    }

    /// A clause, with no capital or full stop of its own.
    fn verb(&self, &Cast { tick, lead, verb }: &Cast) -> String {
        if let Some(words) = verb.and_then(|event| self.deed_in_time(&event)) {
            return words;
        }
        let actor = self.actor(lead, tick);
        match verb.map(|event| event.what) {
            Some(EventKind::Destroyed { target, at, .. }) if target == lead => {
                let verb = match self.scenario.kind(target).motion {
                    Motion::Flies(_) => "crashed",
                    Motion::Sails(_) | Motion::Dives(_) => "was lost at sea",
                    Motion::Drives(_) | Motion::Fixed => "was wrecked",
                };
                format!("{actor} {verb}{}", self.whereabouts(at))
            }
            Some(EventKind::Destroyed { target, at, .. }) => {
                let verb = self.one_of(match self.scenario.kind(target).motion {
                    Motion::Flies(_) => &["shot down", "brought down"],
                    Motion::Sails(_) | Motion::Dives(_) => &["sank", "finished off", "sank"],
                    Motion::Drives(_) => &["knocked out", "wrecked"],
                    Motion::Fixed => &["destroyed", "flattened", "blew up"],
                });
                format!("{actor} {verb} {}{}", self.actor(target, tick), self.whereabouts(at))
            }
            Some(EventKind::Passed { thing, from, to, at }) => {
                let (thing, there) = (self.scenario.thing(thing), self.whereabouts(at));
                let label = &thing.label;
                match (from, to, thing.opens) {
                    (_, Whereabouts::Used, Some(gate)) => {
                        format!("{actor} opened {} with {label}", self.name(gate))
                    }
                    (_, Whereabouts::Delivered, _) => {
                        format!("{actor} brought {label} to safety{there}")
                    }
                    (Some(from), ..) => {
                        format!("{actor} took {label} over from {}", self.actor(from, tick))
                    }
                    _ if thing.sort == ThingKind::Crew => {
                        format!("{actor} took {label} aboard{there}")
                    }
                    _ if at.y < -3.0 => format!("{actor} raised {label} from the deep{there}"),
                    _ => format!("{actor} picked up {label}{there}"),
                }
            }
            _ => {
                let verb = self.one_of(match self.scenario.kind(lead).motion {
                    Motion::Flies(_) => &["was in the air", "kept flying"],
                    Motion::Sails(_) => &["was out on the water", "kept to the sea"],
                    Motion::Dives(_) => &["was on the prowl", "kept to the sea"],
                    Motion::Drives(_) => &["was in the field", "kept to the land"],
                    Motion::Fixed => &["stood its ground"],
                });
                format!("{actor} {verb}")
            }
        }
    }

    pub(super) fn whereabouts(&self, at: Vec3) -> String {
        let places = self.scenario.places.iter().map(|place| (place.at.distance(at.xz()), place));
        let nearest = places.filter(|&(m, _)| m < NEAR_M).min_by(|a, b| a.0.total_cmp(&b.0));
        nearest.map_or(String::new(), |(_, place)| format!(" near {}", place.name))
    }

    /// How many of the victim's side had fallen by then.
    fn tally(&self, cast: &Cast) -> String {
        let Some(team) = cast.victim().map(|id| self.scenario.team(id)) else {
            return String::new();
        };
        let deaths = self.battle.journal(self.scenario.opening..cast.tick + 1).iter();
        let victims = deaths.filter_map(|event| Cast::of_death(event)?.victim());
        let fallen = victims.filter(|&id| self.scenario.team(id) == team);
        match (team, fallen.count()) {
            (Team::Blue, 1) => "It was the team's first loss".into(),
            (Team::Blue, count) => format!("The team had now lost {count}"),
            (Team::Red, 1) => "It was the first of the enemy to fall".into(),
            (Team::Red, count) if self.page.is_multiple_of(2) => format!("That made {count}"),
            (Team::Red, count) => format!("The enemy had now lost {count}"),
        }
    }

    fn tasks(&self) -> Option<String> {
        let (first, rest) = self.scenario.objectives.split_first()?;
        let first = quoted(&first.text);
        Some(match rest.len() {
            0 => format!("The task was {first}"),
            more => format!("There were {} tasks, and the first was {first}", more + 1),
        })
    }

    /// For a page that has taken the place of an objective's own.
    fn settled(&self, tick: Tick) -> String {
        let verdict = self.battle.journal_at(tick).iter().find_map(|event| match event.what {
            EventKind::Objective { number, progress } => {
                Some(self.verdict(number.into(), progress))
            }
            _ => None,
        });
        verdict.unwrap_or_default()
    }

    fn verdict(&self, number: usize, progress: Progress) -> String {
        let order = self.scenario.objectives.get(number).map_or("", |objective| &objective.text);
        match progress {
            Progress::Failed => format!("That was the end of the order {}", quoted(order)),
            _ if self.page.is_multiple_of(2) => {
                format!("The order {} was carried out", quoted(order))
            }
            _ => format!("That completed the order {}", quoted(order)),
        }
    }

    fn ending(&self, outcome: Outcome, tick: Tick) -> String {
        let length = duration(Tick(tick.since(self.scenario.opening)));
        match (outcome, self.scenario.deadline == Some(tick + 1)) {
            (Outcome::Won, true) => {
                format!("The team had held out for {length}, and the day was won")
            }
            (Outcome::Won, false) => format!("After {length}, the battle was won"),
            (Outcome::Lost, true) => {
                let progress = &self.battle.history().present.objectives;
                let mut undone = (self.scenario.objectives.iter().zip(progress)).filter(
                    |&(order, &progress)| progress == Progress::Open && order.goal != Goal::Protect,
                );
                let left = undone
                    .next()
                    .map(|(order, _)| format!(", with {} still to do", quoted(&order.text)));
                format!("After {length}, time ran out{}", left.unwrap_or_default())
            }
            (Outcome::Lost, false) => format!("After {length}, the battle was lost"),
        }
    }
}

fn quoted(text: &str) -> String {
    format!("“{}”", text.trim().trim_end_matches('.'))
}

pub fn duration(length: Tick) -> String {
    // The tick that was being played is over by the time that it shows.
    match (length.0 + 1) / TICKS_PER_SECOND {
        0 | 1 => "a second".into(),
        seconds @ ..120 => format!("{seconds} seconds"),
        seconds => format!("{} minutes", (seconds + 30) / 60),
    }
}
