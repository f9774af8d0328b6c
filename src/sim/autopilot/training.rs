//! How a taught autopilot differs from a stock one.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::tactics::Situation;
use super::{HOVER_M, Plan, Tactic};
use crate::sim::grid::Grid;
use crate::sim::{Conduct, Context, Parameter, Service, Task, Unit, UnitId};

impl Situation<'_> {
    fn is_pupil(&self) -> bool {
        self.world.training.weights_for(self.scenario, self.unit.id).next().is_some()
    }

    /// The same situation, with the conduct that the unit has been taught for such a target.
    pub fn facing(&self, target: Option<UnitId>, grid: &Grid) -> Self {
        if !self.is_pupil() {
            return *self;
        }
        let Self { scenario, world, unit, .. } = *self;
        let context = Context::on(grid, scenario, world, unit, target);
        let conduct = Conduct::of(world.training.weights_for(scenario, unit.id), &context);
        Self { conduct, ..*self }
    }

    pub fn taught(&self, parameter: Parameter) -> Option<f32> {
        self.conduct.taught(parameter, &self.scenario.tuning)
    }

    pub fn does(&self, switch: Parameter) -> bool {
        self.conduct.is_on(switch, &self.scenario.tuning)
    }

    /// How much further behind its leader than usual the unit has been taught to follow.
    pub fn lag_m(&self) -> f32 {
        let stock_m = Parameter::Following.stock(&self.scenario.tuning);
        self.taught(Parameter::Following).map_or(0.0, |taught_m| taught_m - stock_m)
    }

    /// The target to leave the formation for. Only a unit that has been taught a range does so, and
    /// only while the target is near the leader.
    pub fn breaks_formation(&self, leader: &Unit, target: Option<UnitId>) -> Option<&Unit> {
        let range_m = self.taught(Parameter::Range)?;
        let quarry = &self.world[target?];
        let safe_ranges = self.scenario.tuning.tactics.safe_ranges;
        let reach_m = range_m.max(self.scenario.weapon_of(self.unit.id, 0)?.range_m) * safe_ranges;
        (quarry.position.distance(leader.position) < reach_m && self.can_get_to(quarry))
            .then_some(quarry)
    }

    /// Applies the taught speed and height to a stock plan, or replaces the plan with a retreat.
    pub fn with_training(&self, mut plan: Plan, goal: Option<Vec2>) -> (Plan, Option<Vec2>) {
        plan.holds_fire = !self.does(Parameter::Fire);
        plan.spares_seekers = !self.does(Parameter::Seekers);
        let retreats = self.does(Parameter::Retreat) || self.needs_repair();
        let pad = retreats.then(|| self.pad()).flatten();
        let retreat = retreats.then(|| pad.map(Vec3::xz).or_else(|| self.refuge(&plan))).flatten();
        if let Some(refuge) = retreat {
            let level = self.towards(refuge, self.top_speed());
            (plan.tactic, plan.velocity) = (Tactic::Retreat, self.with_height(level, 0.0));
        }
        if let (Some(speed), Tactic::Patrol | Tactic::Chase | Tactic::Attack) =
            (self.taught(Parameter::Speed), plan.tactic)
        {
            let pace = speed / Parameter::Speed.stock(&self.scenario.tuning);
            plan.velocity *= Vec3::new(pace, 1.0, pace);
        }
        if let Some(height_m) = self.taught(Parameter::Height).filter(|_| self.motion().flies()) {
            let ground_m = self.scenario.ground(self.world).surface(self.unit.position);
            plan.velocity.y = (ground_m + height_m - self.unit.position.y) * 0.6;
        }
        let landing_m = self.scenario.tuning.tactics.landing_m;
        // Near the pad, the unit descends to come within the pad's repair range.
        if let Some(pad) = pad.filter(|pad| pad.xz().distance(self.unit.position.xz()) < landing_m)
        {
            plan.velocity.y = (pad.y + HOVER_M - self.unit.position.y) * 0.6;
        }
        (plan, retreat.or(goal))
    }

    /// Whether the unit is badly damaged, has no other duty, and has a pad nearby. It stays until it is
    /// nearly whole.
    fn needs_repair(&self) -> bool {
        let Self { scenario, world, unit, .. } = *self;
        let (Some(tuning), placement) = (&scenario.tuning.ground, scenario.placement(unit.id))
        else {
            return false;
        };
        let least = if unit.plan.tactic == Tactic::Retreat { 0.9 } else { tuning.repairs_below };
        f32::from(unit.health) < f32::from(placement.health) * least
            && scenario.kind(unit.id).is_vehicle()
            && !placement.convoy
            && world.duties_of(unit.id).is_empty()
            && self.pad().is_some_and(|pad| pad.distance(unit.position) < tuning.pad_m)
    }

    /// The position of the nearest reachable repair pad, if the unit is damaged.
    fn pad(&self) -> Option<Vec3> {
        let Self { scenario, world, unit, .. } = *self;
        let pads = scenario.providing(|service| matches!(service, Service::Repair { .. }));
        let is_open = |pad: &&Unit| {
            pad.is_alive()
                && scenario.team(pad.id) == scenario.team(unit.id)
                && self.can_get_to(pad)
        };
        let pads = pads.map(|id| &world[id]).filter(is_open).map(|pad| pad.position);
        (unit.health < scenario.placement(unit.id).health)
            .then(|| pads.min_by_key(|pad| pad.distance(unit.position) as u32))?
    }

    /// A spot out of the enemy's reach. `None` if there is no enemy to flee, or if the unit is
    /// already safe and has a move order to resume.
    fn refuge(&self, plan: &Plan) -> Option<Vec2> {
        let Self { scenario, world, unit, .. } = *self;
        let at = unit.position.xz();
        let attacker = unit.hurt.map(|(_, by)| by).filter(|&by| by != unit.id);
        let enemies = plan.target.into_iter().chain(attacker).filter(|&id| world[id].is_alive());
        let safe_ranges = scenario.tuning.tactics.safe_ranges;
        let spots = enemies.map(|id| {
            let reaches =
                scenario.weapons_of(id).filter(|it| !it.is_dropped()).map(|it| it.range_m);
            let safe_m = reaches.fold(scenario.tuning.autopilot.standoff_m, f32::max) * safe_ranges;
            let (away, apart_m) = (at - world[id].position.xz()).normalize_and_length();
            at + away * (safe_m - apart_m).max(0.0)
        });
        let half = scenario.terrain.half_size();
        let is_sent =
            world.duties_of(unit.id).first().is_some_and(|duty| matches!(duty.task, Task::Move(_)));
        let spot = spots.max_by_key(|spot| spot.distance(at) as u32);
        spot.filter(|&spot| spot != at || !is_sent).map(|spot| spot.clamp(-half, half))
    }
}
