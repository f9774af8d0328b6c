//! The squad's doctrine in a battle. Each lesson on the timeline is an edition's weights, and the
//! examples of every edition are kept beside it, so that undo and branches bring back both.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::{Battle, Mode, Player, Shared};
use crate::doctrine::{Audience, Correction, Doctrine, Example, Fit, Scope, TakeSample, imitate};
use crate::sim::{Lesson, Note, Stepper, Tick, Training, UnitId};
use crate::timeline::History;

pub const MAX_EDITIONS: usize = 4096;
/// Imitation samples a take this often, over its last two minutes. In a large battle that span is
/// shorter, so that the resimulation stays within `MOST_WORK` units times ticks.
const GLIMPSE_TICKS: u32 = 30;
const STUDIED_TICKS: RangeInclusive<u32> = 300..=7200;
const MOST_WORK: u32 = 300_000;

/// What a player has taught, and can teach, at their present.
#[derive(Clone, Copy)]
pub struct Teacher<'a> {
    shared: &'a Shared,
    player: &'a Player,
}

impl Battle {
    pub fn teacher(&self) -> Teacher<'_> {
        Teacher::new(&self.shared, self.local_player())
    }

    /// The examples behind each lesson, by its edition.
    pub fn editions(&self) -> &[Arc<Doctrine>] {
        &self.shared.editions
    }

    /// Keeps the examples of a lesson that another player gave.
    pub fn keep_edition(&mut self, edition: usize, examples: Arc<Doctrine>) {
        let editions = &mut self.shared.editions;
        editions.resize_with(editions.len().max(edition + 1), Arc::default);
        editions[edition] = examples;
    }
}

impl<'a> Teacher<'a> {
    pub(super) fn new(shared: &'a Shared, player: &'a Player) -> Self {
        Self { shared, player }
    }

    fn lessons(self) -> impl DoubleEndedIterator<Item = &'a Lesson> {
        self.shared.history.tracks.notes().filter_map(Note::lesson)
    }

    /// The newest edition in this history, which changes whenever a lesson is given or undone.
    pub fn edition(self) -> u32 {
        self.lessons().map(|lesson| lesson.training.edition).max().unwrap_or(0)
    }

    /// The newest examples in this history, less those for orders that are over.
    pub fn doctrine(self) -> Doctrine {
        let mut doctrine = Doctrine::clone(&self.shared.editions[self.edition() as usize]);
        let training = self.training();
        let is_ahead = self.lesson_ahead().is_some();
        let is_running = |pupil: &str| {
            is_ahead
                || training.under_orders().any(|id| self.shared.scenario().callsign(id) == pupil)
        };
        doctrine.examples.retain(|Example { audience, .. }| {
            audience.scope != Scope::Order || is_running(&audience.pupil)
        });
        doctrine
    }

    /// The training that the next tick will be played with, including this tick's notes.
    fn training(self) -> Training {
        let world = self.player.world();
        let mut training = world.training.clone();
        for note in self.shared.history.tracks.notes_at(world.tick) {
            training.apply(note);
        }
        training
    }

    /// When the newest lesson is given, if the player has travelled to before it.
    pub fn lesson_ahead(self) -> Option<Tick> {
        let newest = self.lessons().next_back()?;
        (newest.tick > self.player.present()).then_some(newest.tick)
    }

    /// The lesson that would teach `fit` as the next edition.
    pub(super) fn lesson(self, fit: &Fit) -> Lesson {
        let training = Training {
            edition: self.shared.editions.len() as u32,
            profiles: fit.profiles(self.shared.scenario()),
        };
        let before = self.training();
        let is_new = |id: &UnitId| before.under_orders().all(|other| other != *id);
        let fresh = training.under_orders().filter(is_new).collect();
        Lesson { tick: self.player.present(), training, fresh }
    }

    pub fn audience(self, scope: Scope, pupil: UnitId) -> Audience {
        Audience::new(scope, self.shared.scenario().callsign(pupil))
    }

    /// The example that a correction would add.
    pub fn correction(self, correction: Correction, pupil: UnitId, scope: Scope) -> Example {
        let (scenario, world) = (self.shared.scenario(), self.player.world());
        correction.example(scenario, world, &self.training(), pupil, self.audience(scope, pupil))
    }

    /// Resimulates the newest take to its end, even beyond the present, and draws examples from it.
    pub fn imitation(self, audience: &Audience) -> Vec<Example> {
        let history @ History { scenario, tracks, .. } = &self.shared.history;
        let is_live = matches!(self.shared.mode, Mode::Live(_));
        let newest = tracks.takes().iter().rfind(|it| !is_live || it.id.author == self.player.id);
        let Some(take) = newest else { return Vec::new() };
        let studied = (MOST_WORK / scenario.units.len() as u32)
            .clamp(*STUDIED_TICKS.start(), *STUDIED_TICKS.end());
        let from = take.start.max(take.span().end - studied);
        let mut world = history.best_start(None, from);
        let end = take.span().end.min(world.tick + 2 * studied);
        let mut stepper = Stepper::default();
        let mut samples = Vec::new();
        while world.tick < end {
            tracks.play(&mut stepper, scenario, &mut world);
            if world.tick > take.start
                && world.tick.0.is_multiple_of(GLIMPSE_TICKS)
                && world[take.unit].is_alive()
            {
                let mut piloted = tracks.winning_at(world.tick - 1).into_iter().map(|it| it.unit);
                let leader = piloted.find(|&id| scenario.is_in_squad(id) && world[id].is_alive());
                let leader = leader.filter(|&id| id != take.unit);
                samples.push(TakeSample::of(scenario, &world, take.unit, leader));
            }
        }
        imitate(&samples, audience)
    }
}
