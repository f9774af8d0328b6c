//! The squad's doctrine in a battle. Each lesson on the timeline is an edition's weights, and the
//! examples of every edition are kept beside it, so that undo and branches bring back both.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::{Battle, Refusal};
use crate::doctrine::{Audience, Correction, Doctrine, Example, Fit, Glimpse, Scope, imitate};
use crate::files::save::MAX_EDITIONS;
use crate::sim::{Lesson, Note, Scenario, Stepper, Tick, Training, UnitId};
use crate::timeline::{Edit, History, Record};

/// A take is looked at this often, for its last two minutes. In a large battle it is for less, so that
/// playing it again, in units times ticks, stays quick.
const GLIMPSE_TICKS: u32 = 30;
const STUDIED_TICKS: RangeInclusive<u32> = 300..=7200;
const MOST_WORK: u32 = 300_000;

impl Battle {
    /// A battle whose squad knows a doctrine from the start.
    pub fn with_doctrine(mut scenario: Scenario, fit: &Fit) -> Self {
        // Or whoever set the duel up would bring an advantage to it.
        if scenario.is_duel() {
            return Self::new(scenario);
        }
        scenario.doctrine = fit.profiles(&scenario);
        Self { editions: vec![Arc::new(fit.doctrine().clone())], ..Self::new(scenario) }
    }

    /// It changes whenever a lesson is given or undone.
    pub fn edition(&self) -> u32 {
        let lessons = self.history().tracks.notes().filter_map(Note::lesson);
        lessons.map(|lesson| lesson.training.edition).max().unwrap_or(0)
    }

    /// The newest examples on this timeline, less those for orders that are over.
    pub fn doctrine(&self) -> Doctrine {
        let mut doctrine = Doctrine::clone(&self.editions[self.edition() as usize]);
        let training = self.training();
        let is_ahead = self.lesson_ahead().is_some();
        let is_running = |pupil: &str| {
            is_ahead || training.under_orders().any(|id| self.scenario().callsign(id) == pupil)
        };
        doctrine.examples.retain(|Example { audience, .. }| {
            audience.scope != Scope::Order || is_running(&audience.pupil)
        });
        doctrine
    }

    /// What the next tick will be played with.
    fn training(&self) -> Training {
        let History { tracks, present, .. } = self.history();
        let mut training = present.training.clone();
        tracks.notes_at(present.tick).into_iter().for_each(|note| training.heed(note));
        training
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
        let (before, training) = (self.training(), Training { edition, profiles });
        let fresh = training
            .under_orders()
            .filter(|&id| before.under_orders().all(|it| it != id))
            .collect();
        let lesson = Lesson { tick: self.present(), training, fresh };
        self.timeline.change(Edit::Add(Record::Note(Arc::new(Note::Lesson(lesson)))));
        self.editions.push(Arc::new(fit.doctrine().clone()));
        self.play_log.note_lesson(self.present());
        Ok(())
    }

    pub fn audience(&self, scope: Scope, pupil: UnitId) -> Audience {
        Audience::new(scope, self.scenario().callsign(pupil))
    }

    /// The example that a correction would add.
    pub fn correction(&self, correction: Correction, pupil: UnitId, scope: Scope) -> Example {
        let (world, training) = (&self.history().present, self.training());
        correction.example(self.scenario(), world, &training, pupil, self.audience(scope, pupil))
    }

    /// What the newest take shows, played again to its end, which may lie beyond the present.
    pub fn imitation(&self, audience: &Audience) -> Vec<Example> {
        let (History { tracks, keystates, .. }, scenario) = (self.history(), self.scenario());
        let Some(take) = tracks.takes().last() else { return Vec::new() };
        let studied = (MOST_WORK / scenario.units.len() as u32)
            .clamp(*STUDIED_TICKS.start(), *STUDIED_TICKS.end());
        let mut world =
            keystates.restore(keystates.floor(take.start.max(take.span().end - studied)));
        let end = take.span().end.min(world.tick + 2 * studied);
        let (mut stepper, mut glimpses) = (Stepper::default(), Vec::new());
        while world.tick < end {
            tracks.play(&mut stepper, scenario, &mut world);
            if world.tick > take.start
                && world.tick.0.is_multiple_of(GLIMPSE_TICKS)
                && world[take.unit].is_alive()
            {
                let mut piloted = tracks.winning_at(world.tick - 1).into_iter().map(|it| it.unit);
                let leader = piloted.find(|&id| scenario.is_in_squad(id) && world[id].is_alive());
                let leader = leader.filter(|&id| id != take.unit);
                glimpses.push(Glimpse::of(scenario, &world, take.unit, leader));
            }
        }
        imitate(&glimpses, audience)
    }
}
