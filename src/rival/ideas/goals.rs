//! Ideas that go straight for what decides the battle: its points, or its objectives.

use glam::{Vec2, Vec3Swizzles};

use super::sketch::Sketch;
use crate::files::mission::{Step, Verb};
use crate::sim::{DT, EventKind, Goal, Objective, Progress, Team};

impl Sketch<'_> {
    /// A point that the vehicle is not in, and mostly one that its side does not end with.
    pub(super) fn point(&mut self) -> Option<Vec2> {
        let radius_m = self.scenario.tuning.objectives.point_m;
        let any = self.dice.chance(0.25);
        let points = self.scenario.points.iter().zip(&self.outlook.end.points);
        let wanted = points.filter(|&(point, &holder)| {
            (any || holder != Some(self.team())) && point.at.distance(self.now.at) > radius_m
        });
        let wanted: Vec<_> = wanted.map(|(point, _)| ((), point.at.extend(0.0).xzy())).collect();
        Some(self.near_one(&wanted)?.1.xz())
    }

    /// Goes into a point. If an enemy is there, it circles and fights for a while.
    pub(super) fn claim(&mut self) -> Option<Vec<Step>> {
        let point = self.point()?;
        let mut steps = vec![self.go(point)];
        let radius_m = self.scenario.tuning.objectives.point_m;
        let enemies = self.units_of(self.team().enemy());
        if let Some(&(id, _)) = enemies.iter().find(|(_, at)| at.xz().distance(point) < radius_m) {
            steps[0].of = vec![self.name(id)];
            let range_m = Some(self.dice.between(30.0, 90.0));
            let lasts_s = self.dice.between(2.0, 7.0);
            let fight = self.step(Verb::Attack, point, lasts_s);
            steps.push(Step { of: vec![self.name(id)], range_m, ..fight });
            steps.push(self.go(point));
        }
        Some(steps)
    }

    pub(super) fn guard(&mut self) -> Option<Vec<Step>> {
        let circle_m = self.flies().then(|| self.dice.between(20.0, 70.0));
        let at = self.now.at;
        let step = self.step(Verb::Wait, at, self.ticks_left() as f32 * DT + 1.0);
        Some(vec![Step { at: Some(at), circle_m, ..step }])
    }

    /// Blue works at an objective that is not done. Red attacks what blue must keep, or defends what
    /// blue must destroy.
    pub(super) fn objective(&mut self) -> Option<Vec<Step>> {
        let is_blue = self.team() == Team::Blue;
        let all = self.scenario.objectives.iter().zip(&self.outlook.end.objectives);
        let (objective, _) =
            self.dice.pick(all.filter(|(_, it)| !is_blue || **it != Progress::Done))?;
        match (objective.goal, is_blue) {
            (Goal::Reach, true) => Some(vec![self.go(objective.place?)]),
            (Goal::Deliver, true) => self.deliver(objective),
            (Goal::Protect | Goal::Escort, true) | (Goal::Destroy, false) => self.defend(objective),
            (Goal::Deliver, false) => Some(vec![self.go(objective.place?)]),
            _ => {
                let mut units = self.units_of(self.team().enemy());
                units.retain(|(id, _)| objective.units.contains(id));
                let (id, at) = self.near_one(&units)?;
                Some(self.attack(id, at))
            }
        }
    }

    fn deliver(&mut self, objective: &Objective) -> Option<Vec<Step>> {
        let thing = self.dice.pick(objective.things.iter().copied())?;
        let (placement, lies_at) =
            (self.scenario.thing(thing), self.outlook.end[thing].position.xz());
        let fetch = self.step(Verb::Fetch, lies_at, self.travel_s(lies_at) + 8.0);
        Some(vec![Step { of: vec![placement.name.clone()], ..fetch }, self.go(objective.place?)])
    }

    /// Attacks one who goes on to destroy a unit of the objective.
    fn defend(&mut self, objective: &Objective) -> Option<Vec<Step>> {
        let later = self.outlook.events_in(self.now.tick..self.outlook.horizon);
        let killers = later.filter_map(|event| match event.what {
            EventKind::Destroyed { by, target, .. } if objective.units.contains(&target) => {
                Some(by)
            }
            _ => None,
        });
        let killer = self.dice.pick(killers).filter(|&id| self.scenario.team(id) != self.team())?;
        Some(self.attack(killer, self.outlook.place(killer, self.now.tick)?))
    }
}
