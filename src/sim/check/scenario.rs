//! A scenario names only what it has, and can be played.

use std::collections::BTreeSet;

use glam::{Vec2, Vec3Swizzles};

use super::tuning::{check_cargo, check_tuning};
use super::*;
use crate::sim::weapons::MAX_WEAPONS;
use crate::sim::{
    Condition, Cue, Delivery, Goal, Named, Objective, Prompt, Scenario, TICKS_PER_SECOND, ThingId,
    ThingKind, ThingPlacement, Tick, Trigger, UnitId,
};

/// The opening is limited because the history before it is simulated whenever the battle starts.
const LATEST_OPENING: Tick = Tick(1200 * TICKS_PER_SECOND);
/// Limits (units + things + watched names) × ticks before the opening to a few seconds' work.
const MOST_HISTORY: usize = 5_000_000;

/// Limits the names that objectives and triggers list, since each is checked in every tick.
const MOST_MENTIONS: usize = 20_000;

impl Scenario {
    pub fn check(&self) -> Checked {
        check_tuning(&self.tuning)?;
        require!(self.units.len() <= MAX_UNITS, "there are more than {MAX_UNITS} units");
        self.check_profiles(&self.doctrine)?;
        self.check_time()?;
        let mut names = BTreeSet::new();
        for id in self.ids() {
            let name = &self.placement(id).name;
            require!(names.insert(name), "two units are named {name:?}");
            about(format_args!("unit {name:?}"), self.check_placement(id))?;
        }
        self.check_players()?;
        self.check_turn_rules()?;
        self.check_sizes()?;
        self.check_plot(names)?;
        self.check_texts()
    }

    /// Bounds the work of a tick, and of the history.
    fn check_sizes(&self) -> Checked {
        let rows = [
            self.objectives.len(),
            self.prompts.len(),
            self.hints.len(),
            self.places.len(),
            self.things.len(),
            self.triggers.len(),
        ];
        require!(
            rows.iter().all(|&rows| rows <= MAX_ROWS),
            "there are more than {MAX_ROWS} objectives, places, things, triggers, prompts or hints"
        );
        let watched: usize = self.triggers.iter().map(|trigger| trigger.when.watched()).sum();
        let listed =
            self.objectives.iter().map(|objective| objective.units.len() + objective.things.len());
        require!(
            watched + listed.sum::<usize>() <= MOST_MENTIONS,
            "its objectives and triggers list more than {MOST_MENTIONS} names"
        );
        let busyness = self.units.len() + self.things.len() + watched;
        require!(
            self.opening <= LATEST_OPENING && self.opening.0 as usize * busyness <= MOST_HISTORY,
            "its history is too long: at most {LATEST_OPENING}, and less with many units"
        );
        Ok(())
    }

    /// `names` holds the units' names, which no thing may reuse.
    fn check_plot<'a>(&'a self, mut names: BTreeSet<&'a String>) -> Checked {
        require!(
            self.deadline.is_none_or(|tick| tick > self.opening),
            "its deadline is before it opens"
        );
        let mut places = self
            .places
            .iter()
            .map(|place| place.at)
            .chain(self.objectives.iter().filter_map(|objective| objective.place));
        require!(places.all(|at| self.is_on_map(at)), "a place is off the map");
        for objective in &self.objectives {
            about(format_args!("{:?}", objective.text), self.check_objective(objective))?;
        }
        // Saves from before there were things have no tuning for them.
        if !self.things.is_empty() {
            check_cargo(&self.tuning.cargo)?;
        }
        for thing in &self.things {
            require!(names.insert(&thing.name), "two units or things are named {:?}", thing.name);

            about(format_args!("thing {:?}", thing.name), self.check_thing(thing))?;
        }
        for (number, trigger) in (1..).zip(&self.triggers) {
            about(format_args!("trigger {number}"), self.check_trigger(trigger))?;
        }
        for (number, prompt) in (1..).zip(&self.prompts) {
            about(format_args!("prompt {number}"), self.check_prompt(prompt))?;
        }
        require!(
            self.objectives.is_empty()
                || self.deadline.is_some()
                || self.objectives.iter().any(|objective| objective.goal != Goal::Protect),
            "it cannot be won: give it something to destroy or reach, or a deadline to hold out until"
        );
        Ok(())
    }

    fn check_texts(&self) -> Checked {
        let mut texts = ([&self.title, &self.briefing].into_iter())
            .chain(self.units.iter().flat_map(|unit| [&unit.name, &unit.label]))
            .chain(self.objectives.iter().map(|objective| &objective.text))
            .chain(self.places.iter().map(|place| &place.name))
            .chain(self.things.iter().flat_map(|thing| [&thing.name, &thing.label]))
            .chain(self.triggers.iter().map(|trigger| &trigger.say))
            .chain(self.campaign_slot.iter().map(|campaign_slot| &campaign_slot.mission))
            .chain(self.prompts.iter().map(|prompt| &prompt.text))
            .chain(&self.hints)
            .chain(self.tuning.kinds.iter().map(|kind| &kind.name))
            .chain(self.tuning.weapons.iter().map(|weapon| &weapon.name));
        require!(
            texts.all(|text| text.len() <= MAX_TEXT_BYTES),
            "a text is over {MAX_TEXT_BYTES} bytes"
        );
        Ok(())
    }

    pub fn has(&self, id: UnitId) -> bool {
        id.slot() < self.units.len()
    }

    fn check_placement(&self, id: UnitId) -> Checked {
        let unit = self.placement(id);
        let on_map = |at| self.is_on_map(at);
        require!(usize::from(unit.kind.0) < self.tuning.kinds.len(), "its kind is unknown");
        require!(unit.weapons.len() <= MAX_WEAPONS, "it has more than {MAX_WEAPONS} weapons");
        let known = unit.weapons.iter().all(|id| usize::from(id.0) < self.tuning.weapons.len());
        require!(known, "a weapon is unknown");
        let has_torpedoes = self.weapons_of(id).any(|weapon| weapon.delivery == Delivery::Torpedo);
        require!(
            !has_torpedoes || self.kind(id).motion.floats(),
            "only boats and submarines carry torpedoes"
        );
        require!(on_map(unit.position.xz()), "it is off the map");
        require!(unit.position.y.abs() <= 25_000.0, "its height is out of range");
        require!(is_heading(unit.heading), "its heading is out of range");
        require!(unit.health > 0, "it has no health");
        require!((1..=MAX_ROWS).contains(&unit.route.len()), "a route has 1 to {MAX_ROWS} points");
        require!(unit.route.iter().copied().all(on_map), "its route leaves the map");
        let enemy = |prey: UnitId| self.has(prey) && self.team(prey) != unit.team;
        require!(unit.raids.is_none_or(enemy), "what it raids is not an enemy");
        let is_a_boss = |id| {
            let kind = self.units.get(UnitId::slot(id)).map(|boss| usize::from(boss.kind.0));
            kind.and_then(|kind| self.tuning.kinds.get(kind)).is_some_and(|it| it.boss.is_some())
        };
        require!(unit.part_of.is_none_or(is_a_boss), "what it is a part of is not a boss");
        require!(
            unit.part_of.is_none() || !(self.kind(id).is_vehicle() || is_a_boss(id)),
            "a vehicle or a boss cannot be a part"
        );
        require!(unit.covered_by.len() <= MAX_ROWS, "more than {MAX_ROWS} units cover it");
        require!(
            unit.covered_by.iter().all(|&cover| self.has(cover) && cover != id),
            "it can be covered only by other units"
        );
        require!(unit.hangar.is_none_or(|id| self.has(id)), "its hangar is unknown");
        require!(
            unit.leash_m.is_none_or(|m| (0.0..=HUGE).contains(&m)),
            "its leash_m is out of range"
        );
        Ok(())
    }

    pub fn is_on_map(&self, at: Vec2) -> bool {
        at.abs().cmple(self.terrain.half_size()).all()
    }

    pub(super) fn is_a_spot(&self, at: Vec3) -> bool {
        is_sane(at) && self.is_on_map(at.xz())
    }

    pub fn has_thing(&self, id: ThingId) -> bool {
        id.slot() < self.things.len()
    }

    fn check_objective(&self, objective: &Objective) -> Checked {
        let Objective { goal, units, things, place, .. } = objective;
        let delivers = *goal == Goal::Deliver;
        require!(
            units.iter().all(|&id| self.has(id)) && (delivers || !units.is_empty()),
            "it names no unit"
        );
        require!(
            things.iter().all(|&id| self.has_thing(id)) && delivers != things.is_empty(),
            "things go with the goal \"deliver\", and only with that"
        );
        require!(
            place.is_some() == goal.has_place(),
            "a place goes with the goals \"reach\", \"escort\" and \"deliver\", and only with those"
        );
        require!(
            *goal != Goal::Destroy || !units.iter().any(|&id| self.is_gate(id)),
            "a gate cannot be destroyed"
        );
        Ok(())
    }

    fn check_thing(&self, thing: &ThingPlacement) -> Checked {
        require!(self.is_on_map(thing.at), "it is off the map");
        require!(thing.held_by.is_none_or(|id| self.has(id)), "its holder is unknown");
        require!(
            thing.opens.is_none_or(|id| self.has(id) && self.is_gate(id)),
            "what it opens is not a gate"
        );
        require!(thing.opens.is_none() || thing.sort == ThingKind::Key, "only a key opens a gate");
        Ok(())
    }

    fn check_trigger(&self, trigger: &Trigger) -> Checked {
        let Trigger { when, deploy, send, to, .. } = trigger;
        require!(
            when.units().iter().chain(deploy).chain(send).all(|&id| self.has(id)),
            "a unit is unknown"
        );
        require!(to.is_none_or(|at| self.is_on_map(at)), "it sends them off the map");
        match when {
            Condition::Start => {}
            Condition::Taken(things) => {
                require!(
                    !things.is_empty() && things.iter().all(|&id| self.has_thing(id)),
                    "it watches no thing"
                );
            }
            _ => {
                require!(!when.units().is_empty(), "it watches no unit");
            }
        }
        if let Condition::Reached { place, within_m, .. } = *when {
            require!(
                self.is_on_map(place) && LENGTH.contains(&within_m),
                "within_m is out of range"
            );
        }
        Ok(())
    }

    fn check_prompt(&self, prompt: &Prompt) -> Checked {
        for cue in prompt.cues() {
            let (number, what, count) = match cue {
                Cue::Done(number) => (number, "objective", self.objectives.len()),
                Cue::Trigger(number) => (number, "trigger", self.triggers.len()),
                _ => continue,
            };
            require!((1..=count).contains(&number.into()), "there is no {what} {number}");
        }
        if let Some(name) = &prompt.seat {
            require!(matches!(self.named(name), Some(Named::Unit(_))), "no unit is named {name:?}");
        }
        if let Some(name) = &prompt.point_at {
            require!(self.named(name).is_some(), "nothing is named {name:?}");
        }
        Ok(())
    }
}
