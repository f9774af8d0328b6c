//! The squad's doctrine in a battle. Each lesson on the timeline is an edition's weights, and the
//! examples of every edition are kept beside it, so that undo and branches bring back both.

use std::sync::Arc;

use super::{Battle, Refusal};
use crate::doctrine::{Audience, Correction, Doctrine, Example, Fit, Glimpse, Scope, imitate};
use crate::files::save::MAX_EDITIONS;
use crate::sim::{Lesson, Note, Scenario, Schooling, Take, Tick, UnitId};
use crate::timeline::{Edit, Record};

/// A take is looked at this often, and at no more moments than this.
const GLIMPSE_TICKS: u32 = 30;
const MOST_GLIMPSES: u32 = 240;

impl Battle {
    /// A battle whose squad knows a doctrine from the start.
    pub fn schooled(mut scenario: Scenario, fit: &Fit) -> Self {
        scenario.doctrine = fit.profiles(&scenario);
        Self { editions: vec![Arc::new(fit.doctrine().clone())], ..Self::new(scenario) }
    }

    fn edition(&self) -> u32 {
        let lessons = self.history().tracks.notes().filter_map(Note::lesson);
        lessons.map(|lesson| lesson.schooling.edition).max().unwrap_or(0)
    }

    /// The newest examples on this timeline, less those for orders that are over.
    pub fn doctrine(&self) -> Doctrine {
        let mut doctrine = Doctrine::clone(&self.editions[self.edition() as usize]);
        let is_running = |pupil: &str| {
            let for_orders = self.schooling().profiles.iter().filter(|profile| profile.for_order);
            for_orders
                .filter_map(|it| it.vehicle)
                .any(|id| self.scenario().placement(id).label == pupil)
        };
        doctrine.examples.retain(|Example { audience, .. }| {
            audience.scope != Scope::Order || is_running(&audience.pupil)
        });
        doctrine
    }

    /// What the next tick will be played with.
    fn schooling(&self) -> &Schooling {
        let world = &self.history().present;
        let due = self.history().tracks.notes_at(world.tick).into_iter().filter_map(Note::lesson);
        let schoolings = due.map(|lesson| &lesson.schooling).chain([&world.schooling]);
        schoolings.max_by_key(|schooling| schooling.edition).unwrap_or(&world.schooling)
    }

    /// When the newest lesson is given, if the player has travelled to before it.
    pub fn lesson_ahead(&self) -> Option<Tick> {
        let newest = self.history().tracks.notes().filter_map(Note::lesson).next_back()?;
        (newest.tick > self.present()).then_some(newest.tick)
    }

    /// A take that is being recorded goes on.
    pub(super) fn teach(&mut self, fit: &Fit) -> Result<(), Refusal> {
        if self.editions.len() >= MAX_EDITIONS {
            return Err(Refusal::TooManyLessons(MAX_EDITIONS));
        }
        self.settle_present();
        self.shelve_undone();
        let (edition, profiles) = (self.editions.len() as u32, fit.profiles(self.scenario()));
        let lesson = Lesson { tick: self.present(), schooling: Schooling { edition, profiles } };
        self.timeline.change(Edit::Add(Record::Note(Arc::new(Note::Lesson(lesson)))));
        self.editions.push(Arc::new(fit.doctrine().clone()));
        self.ledger.lessons += 1;
        Ok(())
    }

    pub fn audience(&self, scope: Scope, pupil: UnitId) -> Audience {
        Audience::new(scope, &self.scenario().placement(pupil).label)
    }

    /// The example that a correction would add.
    pub fn correction(&self, correction: Correction, pupil: UnitId, scope: Scope) -> Example {
        let mut world = self.history().present.clone();
        world.schooling = self.schooling().clone();
        correction.example(self.scenario(), &world, pupil, self.audience(scope, pupil))
    }

    /// The newest take, from what has been played of it where no later one covers it.
    pub fn imitation(&self, audience: &Audience) -> Vec<Example> {
        let (history, scenario) = (self.history(), self.scenario());
        let Some(take) = history.tracks.takes().last() else { return Vec::new() };
        let end = take.span().end.min(history.present.tick);
        let stride =
            GLIMPSE_TICKS * end.since(take.start).div_ceil(GLIMPSE_TICKS * MOST_GLIMPSES).max(1);
        let ticks = (take.start.0..=end.0).step_by(stride as usize);
        let mut stored: Vec<_> = ticks.map(|tick| history.keystates.floor(Tick(tick))).collect();
        stored.dedup();
        let glimpse = |tick: Tick| {
            let world = history.keystates.restore(tick);
            let leads =
                |other: &&Take| scenario.is_in_squad(other.unit) && world[other.unit].is_alive();
            let oldest = history.tracks.winning_at(tick).into_iter().find(leads);
            let leader = oldest.map(|other| other.unit).filter(|&id| id != take.unit);
            world[take.unit].is_alive().then(|| Glimpse::of(scenario, &world, take.unit, leader))
        };
        let glimpses: Vec<_> =
            stored.into_iter().filter(|&tick| tick > take.start).filter_map(glimpse).collect();
        imitate(&glimpses, audience)
    }
}
