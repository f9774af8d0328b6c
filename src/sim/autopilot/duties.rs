//! What an autopilot under orders wants to do.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::tactics::Situation;
use super::{Plan, Tactic};
use crate::sim::grid::Grid;
use crate::sim::senses::Contact;
use crate::sim::{DT, Duty, Motion, Task, WarpKind};

impl Situation<'_> {
    /// Steers a unit that is due to depart through a wormhole, paced to get there on time. This
    /// overrides every other tactic. Returns the entrance's position.
    pub fn head_for_departure(&self, plan: &mut Plan) -> Option<Vec2> {
        // Until the departing take begins, the unit must behave as it did originally.
        let warp = self
            .world
            .pending_departure(self.unit.id)
            .filter(|warp| self.world.tick > warp.sets_out)?;
        let WarpKind::Wormhole(n) = warp.means else { return None };
        let entrance = self.scenario.time.wormholes[usize::from(n)].at;
        let (towards, apart_m) = (entrance - self.unit.position).normalize_and_length();
        let left_s = warp.departs.since(self.world.tick) as f32 * DT;
        let radius_m = self.scenario.tuning.warps.wormhole_radius_m;
        let speed = match left_s < 1.5 {
            true => self.top_speed(),
            false => (apart_m - radius_m * 1.2) / (left_s - 1.0),
        };
        (plan.tactic, plan.velocity) = (Tactic::Depart, towards * speed.min(self.top_speed()));
        Some(entrance.xz())
    }

    /// Plans for a unit under orders. The unit still fires at enemies that it meets, and breaks off
    /// only to evade a seeker.
    pub fn obey(&self, duty: &Duty, grid: &Grid) -> (Plan, Option<Vec2>) {
        let Self { scenario, world, unit, .. } = *self;
        let prey = if let Task::Attack(id) = duty.task { Some(id) } else { None };
        let seen = prey.filter(|&id| self.contact(id) == Some(Contact::Seen));
        let ordered = prey.and_then(|id| self.within_reach(id)).map(|id| (id, false));
        let (target, blind) = ordered.or_else(|| self.chosen_target(grid)).unzip();
        let goal = duty.reachable(scenario, world);
        let paced = |velocity: Vec3| (velocity.xz() * duty.pace).extend(velocity.y).xzy();
        let task = match duty.task {
            Task::Escort(id) => self
                .breaks_formation(&world[id], target)
                .map_or(duty.task, |it| Task::Attack(it.id)),
            task => task,
        };
        let (tactic, velocity, goal) = match (self.threat(true), task) {
            (Some(threat), _) => (Tactic::Evade, self.evade(threat), None),
            (None, Task::Attack(id)) => match self
                .engage(&world[id], prey.map_or(blind == Some(true), |_| seen.is_none()))
            {
                (Tactic::Chase, velocity) => (Tactic::Chase, paced(velocity), Some(goal)),
                (tactic, velocity) => (tactic, velocity, None),
            },
            (None, Task::Escort(id)) => {
                let astern = duty.offset - Vec2::Y * scenario.tuning.autopilot.spacing_m * 2.0;
                (
                    Tactic::Follow(id),
                    self.keep_station(&world[id], astern.extend(0.0).xzy()),
                    Some(goal),
                )
            }
            (None, Task::Move(_) | Task::Hold) => {
                let level = self.towards(goal, self.top_speed());
                let height_m = match self.motion() {
                    _ if duty.task == Task::Hold => duty.spot.y,
                    Motion::Dives(diving) if duty.spot.y.abs() < 1.0 => -diving.patrol_depth_m,
                    Motion::Flies(_) => {
                        let surface_m = scenario.ground(world).open_air(goal).y;
                        duty.spot.y.max(surface_m + scenario.tuning.tactics.overhead_m)
                    }
                    _ => duty.spot.y,
                };
                let velocity = level.extend((height_m - unit.position.y) * 0.4).xzy();
                (Tactic::Patrol, paced(velocity), Some(goal))
            }
        };
        let blind = blind.unwrap_or(false);
        (Plan { tactic, target, blind, sighted: world.tick, velocity, ..unit.plan }, goal)
    }
}
