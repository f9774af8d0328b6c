//! Puts a highlight into plain words, as seen from the battle's side.

mod warps;

use glam::{Vec3, Vec3Swizzles};

use super::highlights::{Focus, Highlight, Theme};
use crate::battle::Battle;
use crate::files::campaign;
use crate::files::text::capitalised;
use crate::sim::{
    EventKind, Goal, Motion, Outcome, Progress, Scenario, TICKS_PER_SECOND, ThingKind, Tick,
    UnitId, Whereabouts,
};

/// An event this close to a named place is said to have happened near it.
const NEAR_M: f32 = 400.0;
const ORDINALS: [&str; 9] =
    ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"];

pub struct CaptionWriter<'a> {
    battle: &'a Battle,
    scenario: &'a Scenario,
    /// The page's number picks among synonyms, so that neighbouring pages differ.
    page: usize,
}

impl<'a> CaptionWriter<'a> {
    pub fn new(battle: &'a Battle, page: usize) -> Self {
        Self { battle, scenario: battle.scenario(), page }
    }

    fn is_ours(&self, unit: UnitId) -> bool {
        self.scenario.team(unit) == self.battle.side()
    }

    fn one_of<'w>(&self, words: &[&'w str]) -> &'w str {
        words[self.page % words.len()]
    }

    pub fn heading(&self, highlight: &Highlight) -> &'static str {
        match highlight.theme {
            Theme::Opening => "Setting out",
            Theme::FirstBlood => "First blood",
            Theme::Kill => self.one_of(&["One fewer", "On target", "The fight goes on"]),
            Theme::Loss => self.one_of(&["A loss", "The price", "A hard blow"]),
            Theme::PickUp => self.one_of(&["Safely aboard", "In hand", "Fetched"]),
            Theme::Delivery => self.one_of(&["Delivered", "Safe at last"]),
            Theme::Gate => "The way is open",
            Theme::Reinforcement if self.is_ours(highlight.focus.lead) => "Help arrives",
            Theme::Reinforcement => "Company",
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

    pub fn caption(&self, highlight: &Highlight) -> String {
        let Focus { tick, lead, event } = highlight.focus;
        let clause = self.clause(&highlight.focus);
        // Being idle is not worth a sentence on a page that has other news.
        let action = if event.is_some() { clause.clone() } else { String::new() };
        let sentences = match highlight.theme {
            Theme::Opening => vec![format!("{} set out{}", self.actor(lead, tick), self.purpose())],
            Theme::FirstBlood => {
                let waited = Tick(tick.since(self.scenario.opening));
                vec![
                    format!("{} into the battle, {clause}", duration(waited)),
                    self.objective_settled_at(tick),
                ]
            }
            Theme::Kill | Theme::Loss => vec![clause, self.tally(&highlight.focus)],
            Theme::Objective(number, progress) => {
                vec![action, self.verdict(number, progress)]
            }
            Theme::Together => {
                let other =
                    highlight.meanwhile.map(|focus| self.clause(&focus)).unwrap_or_default();
                vec![format!("while {clause}, {other}"), "You were both of them".into()]
            }
            Theme::Ending(outcome) => {
                vec![action, self.objective_settled_at(tick), self.ending(outcome, tick)]
            }
            Theme::Unison => {
                let last = highlight.meanwhile.unwrap_or(highlight.focus);
                let gap_s = Tick(last.tick.since(tick)).seconds();
                vec![
                    clause,
                    format!("{gap_s:.1} seconds later, {}", self.clause(&last)),
                    "The shield was gone for good".into(),
                ]
            }
            Theme::Warp | Theme::Paradox => vec![clause, self.warp_result(highlight)],
            Theme::Blast => vec![clause, self.objective_settled_at(tick)],
            Theme::Loop => self.loop_sentences(&highlight.focus),
            Theme::Reinforcement => vec![format!("{} joined the battle", self.actor(lead, tick))],
            Theme::PickUp | Theme::Delivery | Theme::Gate | Theme::Lull => vec![clause],
            Theme::SoFar => vec![clause, "The rest has yet to be played".into()],
        };
        let sentences = sentences.iter().filter(|words| !words.is_empty());
        // An actor ends with a comma, which the words round it may not need.
        let tidied =
            sentences.map(|words| words.replace(",,", ",").trim_end_matches(',').to_owned());
        let told = tidied.map(|words| capitalised(&words) + ".");
        let story = self.story().filter(|_| highlight.theme == Theme::Opening);
        story.into_iter().chain(told).chain(self.spoken_at(tick)).collect::<Vec<_>>().join(" ")
    }

    /// What led up to a battle of the campaign.
    fn story(&self) -> Option<String> {
        Some(campaign::entry(&self.scenario.campaign_slot.as_ref()?.mission)?.story.clone())
    }

    /// What somebody said on the radio just after a moment.
    fn spoken_at(&self, tick: Tick) -> Option<String> {
        let soon =
            self.battle.journal().during(tick + 1 - TICKS_PER_SECOND..tick + 2 * TICKS_PER_SECOND);
        soon.iter().filter(|event| event.tick > self.scenario.opening + TICKS_PER_SECOND).find_map(
            |event| {
                let EventKind::Triggered { number } = event.what else { return None };
                let line = &self.scenario.triggers[usize::from(number)].say;
                let (_, words) = line.split_once(": ")?;
                Some(format!("{} came on the radio: “{words}”", campaign::voice_of(line)?.name))
            },
        )
    }

    /// What is written beside a unit's figures.
    pub fn tag(&self, unit: UnitId, tick: Tick) -> String {
        let label = &self.scenario.placement(unit).label;
        self.battle
            .take_at(unit, tick)
            .map_or(label.clone(), |(take, _)| format!("{label} · take {take}"))
    }

    /// A unit's label if no other has the same, and otherwise its side and kind.
    fn name(&self, unit: UnitId) -> String {
        let label = &self.scenario.placement(unit).label;
        let kind = self.scenario.kind(unit);
        let namesakes = self.scenario.units.iter().filter(|other| other.label == *label).count();
        let what = kind.name.replace('-', " ");
        match (namesakes, self.is_ours(unit)) {
            (1, true) if kind.is_vehicle() => label.clone(),
            (1, _) if label.ends_with(|last: char| last.is_ascii_digit()) => label.clone(),
            (1, _) => format!("the {label}"),
            (_, true) => format!("a friendly {what}"),
            (_, false) => format!("an enemy {what}"),
        }
    }

    /// A unit's name, and who was at its controls.
    fn actor(&self, unit: UnitId, tick: Tick) -> String {
        match self.battle.take_at(unit, tick) {
            _ if !self.is_ours(unit) || !self.scenario.is_in_squad(unit) => self.name(unit),
            Some((take, _)) => {
                let nth = ORDINALS.get(take.saturating_sub(1)).unwrap_or(&"later");
                format!("your {nth} self, in {},", self.name(unit))
            }
            None => format!("{}, with nobody aboard,", self.name(unit)),
        }
    }

    /// What the lead did, with no capital or full stop.
    fn clause(&self, &Focus { tick, lead, event }: &Focus) -> String {
        if let Some(clause) = event.and_then(|event| self.warp_clause(&event)) {
            return clause;
        }
        let predicate = match event.map(|event| event.what) {
            Some(EventKind::Destroyed { target, at, .. }) if target == lead => {
                format!("{}{}", self.crash_verb(lead), self.near_place(at))
            }
            Some(EventKind::Destroyed { target, at, .. }) => {
                let victim = self.actor(target, tick);
                format!("{} {victim}{}", self.kill_verb(target), self.near_place(at))
            }
            Some(EventKind::Passed { thing, from, to, at }) => {
                let thing = self.scenario.thing(thing);
                let label = &thing.label;
                let there = self.near_place(at);
                match (from, to, thing.opens) {
                    (_, Whereabouts::Used, Some(gate)) => {
                        format!("opened {} with {label}", self.name(gate))
                    }
                    (_, Whereabouts::Delivered, _) => format!("brought {label} to safety{there}"),
                    (Some(from), ..) => {
                        format!("took {label} over from {}", self.actor(from, tick))
                    }
                    _ if thing.sort == ThingKind::Crew => format!("took {label} aboard{there}"),
                    _ if at.y < -3.0 => format!("raised {label} from the deep{there}"),
                    _ => format!("picked up {label}{there}"),
                }
            }
            _ => self.idle_verb(lead).into(),
        };
        format!("{} {predicate}", self.actor(lead, tick))
    }

    fn crash_verb(&self, unit: UnitId) -> &'static str {
        match self.scenario.kind(unit).motion {
            Motion::Flies(_) => "crashed",
            Motion::Sails(_) | Motion::Dives(_) => "was lost at sea",
            Motion::Drives(_) | Motion::Fixed => "was wrecked",
        }
    }

    fn kill_verb(&self, victim: UnitId) -> &'static str {
        self.one_of(match self.scenario.kind(victim).motion {
            Motion::Flies(_) => &["shot down", "brought down"],
            Motion::Sails(_) | Motion::Dives(_) => &["sank", "finished off", "sank"],
            Motion::Drives(_) => &["knocked out", "wrecked"],
            Motion::Fixed => &["destroyed", "flattened", "blew up"],
        })
    }

    fn idle_verb(&self, unit: UnitId) -> &'static str {
        self.one_of(match self.scenario.kind(unit).motion {
            Motion::Flies(_) => &["was in the air", "kept flying"],
            Motion::Sails(_) => &["was out on the water", "kept to the sea"],
            Motion::Dives(_) => &["was on the prowl", "kept to the sea"],
            Motion::Drives(_) => &["was in the field", "kept to the land"],
            Motion::Fixed => &["stood its ground"],
        })
    }

    /// Such as " near the harbour", or nothing if no named place is near.
    fn near_place(&self, at: Vec3) -> String {
        let places = self.scenario.places.iter().map(|place| (place.at.distance(at.xz()), place));
        let nearest = places.filter(|&(m, _)| m < NEAR_M).min_by(|a, b| a.0.total_cmp(&b.0));
        nearest.map_or(String::new(), |(_, place)| format!(" near {}", place.name))
    }

    /// Says how many of the victim's side had fallen by then.
    fn tally(&self, focus: &Focus) -> String {
        let Some(victim) = focus.victim() else { return String::new() };
        let events = self.battle.journal().during(self.scenario.opening..focus.tick + 1).iter();
        let victims = events.filter_map(|event| Focus::of_death(event)?.victim());
        let fallen = victims.filter(|&id| self.scenario.team(id) == self.scenario.team(victim));
        match (self.is_ours(victim), fallen.count()) {
            (true, 1) => "It was the team's first loss".into(),
            (true, _) => {
                self.one_of(&["The team was growing thin", "There was time to undo it"]).into()
            }
            (false, 1) => "It was the first of the enemy to fall".into(),
            (false, _) => {
                self.one_of(&["Their line was giving way", "The rest came on", ""]).into()
            }
        }
    }

    /// Such as " to sink the picket", or nothing in a battle without objectives.
    fn purpose(&self) -> String {
        let first = self.scenario.objectives.first();
        first.map_or(String::new(), |objective| format!(" to {}", as_a_verb(&objective.text)))
    }

    /// The objective settled at this tick, if any, which gets no page of its own beside this one.
    fn objective_settled_at(&self, tick: Tick) -> String {
        let verdict = self.battle.journal().at(tick).iter().find_map(|event| match event.what {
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
            Progress::Failed => format!("Nobody could {} now", as_a_verb(order)),
            _ if self.page.is_multiple_of(2) => {
                format!("You had come to {}, and it was done", as_a_verb(order))
            }
            _ => format!("There was no more need to {}", as_a_verb(order)),
        }
    }

    fn first_task_left(&self) -> Option<&str> {
        let progress = &self.battle.present_world().objectives;
        let mut objectives = self.scenario.objectives.iter().zip(progress);
        let (objective, _) = objectives.find(|&(objective, &progress)| {
            progress == Progress::Open && objective.goal != Goal::Protect
        })?;
        Some(&objective.text)
    }

    fn ending(&self, outcome: Outcome, tick: Tick) -> String {
        let length = duration(Tick(tick.since(self.scenario.opening)));
        let is_at_deadline = self.scenario.deadline == Some(tick + 1);
        match (outcome, is_at_deadline) {
            (Outcome::Won, true) => {
                format!("The team had held out for {length}, and the day was won")
            }
            (Outcome::Won, false) => format!("After {length}, the battle was won"),
            (Outcome::Lost, true) => match self.first_task_left() {
                Some(task) => {
                    format!("After {length}, time ran out, and you had yet to {}", as_a_verb(task))
                }
                None => format!("After {length}, time ran out"),
            },
            (Outcome::Lost, false) => format!("After {length}, the battle was lost"),
        }
    }
}

/// An objective's command, as it reads in the middle of a sentence.
fn as_a_verb(objective: &str) -> String {
    let mut letters = objective.trim().trim_end_matches('.').chars();
    letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
}

fn duration(length: Tick) -> String {
    // An event shows at the end of its tick, so that tick counts too.
    match (length.0 + 1) / TICKS_PER_SECOND {
        0 | 1 => "a second".into(),
        seconds @ ..120 => format!("{seconds} seconds"),
        seconds => format!("{} minutes", (seconds + 30) / 60),
    }
}
