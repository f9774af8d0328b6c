//! A leg being thought up, and what every idea needs to know.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Idea;
use crate::files::mission::{Step, Verb};
use crate::ground::Dice;
use crate::rival::outlook::Outlook;
use crate::rival::proposal::{Leg, Waypoint};
use crate::sim::{DT, Delivery, Event, Scenario, Team, Tick, UnitId, Weapon, ticks};
use crate::timeline::History;

/// A vehicle averages this share of its top speed.
const PACE: f32 = 0.8;

pub struct Sketch<'a> {
    pub history: &'a History,
    pub outlook: &'a Outlook,
    pub scenario: &'a Scenario,
    pub dice: &'a mut Dice,
    pub vehicle: UnitId,
    /// Where and when the vehicle should be, after the steps so far.
    pub now: Waypoint,
    /// When the take must end.
    pub until: Tick,
}

impl<'a> Sketch<'a> {
    /// `None` if the idea does not fit the vehicle or the moment.
    pub fn leg(mut self, idea: Idea) -> Option<Leg> {
        let steps = match idea {
            Idea::Claim => self.claim(),
            Idea::Objective => self.objective(),
            Idea::Guard => self.guard(),
            Idea::Hunt => self.hunt(),
            Idea::Bomb => self.bomb(),
            Idea::Breach => self.breach(),
            Idea::Rescue => self.rescue(),
            Idea::Shield => self.shield(),
            Idea::Chord => self.chord(),
            Idea::Cable => self.cable(),
            Idea::Hook => self.hook(),
            Idea::Wormhole => self.wormhole(),
            Idea::TimeBomb => self.time_bomb(),
            Idea::Tachyon => self.tachyon(),
        };
        Some(Leg { idea, steps: steps?, ends: self.now })
    }

    pub fn ticks_left(&self) -> u32 {
        self.until.since(self.now.tick)
    }

    pub(super) fn team(&self) -> Team {
        self.scenario.team(self.vehicle)
    }

    pub(super) fn flies(&self) -> bool {
        self.scenario.kind(self.vehicle).motion.flies()
    }

    pub(super) fn name(&self, id: UnitId) -> String {
        self.scenario.placement(id).name.clone()
    }

    /// A tick as a step counts it.
    pub(super) fn seconds(&self, tick: Tick) -> f32 {
        tick.since(self.scenario.opening) as f32 * DT
    }

    pub(super) fn weapon(&mut self, fits: impl Fn(&Weapon) -> bool) -> Option<&'a Weapon> {
        self.dice.pick(self.scenario.weapons_of(self.vehicle).filter(|it| fits(it)))
    }

    pub(super) fn tool(&mut self, delivery: Delivery) -> Option<&'a Weapon> {
        self.weapon(|weapon| weapon.delivery == delivery)
    }

    /// What happens in the rest of the take, as things stand.
    pub(super) fn coming(&self) -> impl Iterator<Item = &'a Event> + use<'a> {
        self.outlook.events_in(self.now.tick..self.until)
    }

    pub(super) fn is_flown(&self, id: UnitId, tick: Tick) -> bool {
        self.history.tracks.layers(id, tick).next().is_some()
    }

    /// A team's other living units, with their places.
    pub(super) fn units_of(&self, team: Team) -> Vec<(UnitId, Vec3)> {
        let ids =
            self.scenario.ids().filter(|&id| self.scenario.team(id) == team && id != self.vehicle);
        ids.filter_map(|id| Some((id, self.outlook.place(id, self.now.tick)?))).collect()
    }

    /// The nearer of two that are drawn, so that what is near is tried more often.
    pub(super) fn near_one<T: Copy>(&mut self, all: &[(T, Vec3)]) -> Option<(T, Vec3)> {
        let drawn = [(); 2].map(|()| self.dice.pick(all.iter().copied()));
        drawn.into_iter().flatten().min_by_key(|(_, at)| at.xz().distance(self.now.at) as u32)
    }

    /// An enemy, and mostly one that a take is flying, since that has work to do.
    pub(super) fn enemy(&mut self) -> Option<(UnitId, Vec3)> {
        let mut enemies = self.units_of(self.team().enemy());
        let is_busy = |&(id, _): &(UnitId, Vec3)| {
            self.is_flown(id, self.now.tick) || self.is_flown(id, self.until)
        };
        let busy: Vec<_> = enemies.iter().copied().filter(is_busy).collect();
        if !busy.is_empty() && self.dice.chance(0.4) {
            enemies = busy;
        }
        self.near_one(&enemies)
    }

    pub(super) fn travel_s(&self, to: Vec2) -> f32 {
        self.now.at.distance(to) / (self.scenario.kind(self.vehicle).motion.top_speed() * PACE)
    }

    /// A step with a height and a weapon that are drawn, which ends at a place after some time at most.
    pub(super) fn step(&mut self, verb: Verb, ends_at: Vec2, lasts_s: f32) -> Step {
        self.now = Waypoint { at: ends_at, tick: self.now.tick + ticks(lasts_s) };
        let is_direct =
            |it: &Weapon| matches!(it.delivery, Delivery::Straight | Delivery::Arc { .. });
        Step {
            verb,
            until_s: Some(self.seconds(self.now.tick)),
            height_m: Some(self.dice.between(22.0, 70.0)),
            weapon: self.weapon(is_direct).map(|weapon| weapon.name.clone()),
            ..Step::default()
        }
    }

    /// The step has time to spare for a way round, which the steps after it do not count on.
    pub(super) fn go(&mut self, at: Vec2) -> Step {
        let travel_s = self.travel_s(at);
        let step = self.step(Verb::Go, at, travel_s);
        Step { at: Some(at), until_s: step.until_s.map(|s| s + 1.0 + travel_s * 0.5), ..step }
    }

    pub(super) fn go_to_unit(&mut self, id: UnitId, at: Vec3) -> Step {
        Step { to: Some(self.name(id)), at: None, ..self.go(at.xz()) }
    }

    /// Fires once, and gives up if that takes long.
    pub(super) fn fire(&mut self, weapon: &Weapon) -> Step {
        let step = self.step(Verb::Fire, self.now.at, 0.5);
        let until_s = step.until_s.map(|s| s + 5.0);
        Step { weapon: Some(weapon.name.clone()), until_s, ..step }
    }

    pub(super) fn fire_at_tick(&mut self, weapon: &Weapon, tick: Tick) -> Step {
        self.now.tick = tick;
        Step { strike_s: Some(self.seconds(tick)), ..self.fire(weapon) }
    }
}
