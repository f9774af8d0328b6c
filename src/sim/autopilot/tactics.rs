//! Which tactic an autopilot follows: to evade, to keep with a leader, to fight or to patrol.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::indoors::{self, Guidance};
use super::{HOVER_M, Plan, Tactic};
use crate::sim::chance::{self, Purpose};
use crate::sim::grid::Grid;
use crate::sim::{Conduct, Motion, Scenario, Take, Unit, World, forward, ticks};

/// Chooses a tactic. Returns the unit's situation, its plan, and the destination if the plan needs
/// a route.
pub fn decide<'a>(
    scenario: &'a Scenario,
    world: &'a World,
    unit: &'a Unit,
    takes: &[&Take],
    grid: &Grid,
) -> (Situation<'a>, Plan, Option<Vec2>) {
    let last_target = unit.plan.target.filter(|&id| world[id].is_alive());
    let situation =
        Situation { scenario, world, unit, conduct: Conduct::default() }.facing(last_target, grid);
    if let Some(duty) = world.duties_of(unit.id).first() {
        let (plan, goal) = situation.obey(duty, grid);
        return (situation, plan, goal);
    }
    let (waypoint, post) = situation.waypoint();
    let placement = scenario.placement(unit.id);
    let is_leashed = |other: &Unit, leash_m| other.position.xz().distance(post) >= leash_m;
    let leader = situation.leader(takes).filter(|leader| {
        !placement.convoy && !placement.leash_m.is_some_and(|leash_m| is_leashed(leader, leash_m))
    });
    let ordered = situation.ordered_target(leader).map(|id| (id, false));
    let (target, blind) = ordered.or_else(|| situation.chosen_target(grid)).unzip();
    let blind = blind.unwrap_or(false);

    let raid = placement.raids.filter(|&prey| world[prey].is_alive());
    let quarry = target.map(|id| &world[id]).filter(|quarry| match raid {
        Some(prey) => quarry.id == prey,
        None => {
            !is_leashed(quarry, placement.leash_m.unwrap_or(scenario.tuning.autopilot.leash_m))
                && situation.can_get_to(quarry)
        }
    });
    let leader = leader.filter(|leader| situation.can_get_to(leader));
    let threat = situation.threat(leader.is_some() || raid.is_some());
    let (leader, quarry) =
        match leader.and_then(|leader| situation.breaks_formation(leader, target)) {
            Some(quarry) => (None, Some(quarry)),
            None => (leader, quarry),
        };
    let (tactic, velocity, goal) = match (threat, leader, quarry) {
        _ if placement.convoy => (Tactic::Patrol, situation.patrol(post), Some(post)),
        (Some(threat), ..) => (Tactic::Evade, situation.evade(threat), None),
        (None, Some(leader), _) => {
            (Tactic::Follow(leader.id), situation.follow(leader), Some(leader.position.xz()))
        }
        (None, None, Some(quarry)) => {
            let (tactic, velocity) = situation.engage(quarry, blind);
            (tactic, velocity, (tactic == Tactic::Chase).then(|| quarry.position.xz()))
        }
        (None, None, None) => (Tactic::Patrol, situation.patrol(post), Some(post)),
    };
    let plan = Plan { tactic, target, blind, sighted: world.tick, waypoint, velocity, ..unit.plan };
    (situation, plan, goal)
}

#[derive(Clone, Copy)]
pub struct Situation<'a> {
    pub scenario: &'a Scenario,
    pub world: &'a World,
    pub unit: &'a Unit,
    pub conduct: Conduct,
}

impl<'a> Situation<'a> {
    pub fn chance(&self, seconds: f32, purpose: Purpose) -> f32 {
        chance::held(self.scenario.seed, self.unit.id, self.world.tick, ticks(seconds), purpose)
    }

    pub fn motion(&self) -> &'a Motion {
        &self.scenario.kind(self.unit.id).motion
    }

    pub fn top_speed(&self) -> f32 {
        self.motion().top_speed()
    }

    /// Whether the unit can drive, sail or fly to `other`. A hull cannot leave its own stretch of
    /// water or ground.
    pub fn can_get_to(&self, other: &Unit) -> bool {
        let (ground, from, to) =
            (self.scenario.ground(self.world), self.unit.position, other.position);
        self.motion().hull().is_none_or(|(_, realm)| {
            ground.terrain.connects(realm, from.xz(), to.xz())
                || ground.is_roofed(from)
                || ground.is_roofed(to)
        })
    }

    /// How the plan must change for the caves and walls on its way.
    pub fn guidance(&self, plan: &mut Plan, goal: Option<Vec2>) -> Guidance {
        let Self { scenario, world, unit, .. } = *self;
        let ground = scenario.ground(world);
        if ground.volume.is_empty() || !scenario.kind(unit.id).is_vehicle() {
            return Guidance::None;
        }
        let unseen = plan.target.filter(|&id| plan.blind && self.can_get_to(&world[id]));
        let spot = match (plan.tactic, world.duties_of(unit.id).first(), goal) {
            (Tactic::Follow(id), ..) => Some(world[id].position),
            (Tactic::Chase | Tactic::Patrol, Some(duty), _) => Some(duty.goal(world)),
            (Tactic::Chase, None, _) => plan.target.map(|id| world[id].position),
            (Tactic::Attack, ..) => unseen.map(|id| world[id].position),
            (.., goal) => goal.map(|at| self.at_its_level(at)),
        };
        let Some(spot) = spot else {
            plan.passage = None;
            return match ground.is_roofed(unit.position) {
                true => Guidance::Velocity(indoors::between_walls(
                    scenario,
                    ground,
                    unit,
                    plan.velocity,
                )),
                false => Guidance::None,
            };
        };
        let is_ordered = !world.duties_of(unit.id).is_empty();
        let speed_mps = if is_ordered { self.top_speed() } else { plan.velocity.length() };
        indoors::guide(scenario, ground, unit, &mut plan.passage, (spot, speed_mps), world.tick)
    }

    /// A place on the map, in a cave if there is one there at the height of the unit's start.
    fn at_its_level(&self, at: Vec2) -> Vec3 {
        let ground = self.scenario.ground(self.world);
        let level = at.extend(self.scenario.placement(self.unit.id).position.y).xzy();
        if ground.distance(level) > 0.0 { level } else { ground.open_air(at) + Vec3::Y * HOVER_M }
    }

    /// The index of the route point to head for next, and the reachable spot nearest to the current
    /// one.
    fn waypoint(&self) -> (u8, Vec2) {
        let placement = self.scenario.placement(self.unit.id);
        let current = self.unit.plan.waypoint;
        let at = self.unit.position.xz();
        let point = self.unit.route_point(self.scenario);
        let ground = self.scenario.ground(self.world);
        let is_indoors = || {
            !ground.volume.is_empty()
                && (ground.is_roofed(self.unit.position)
                    || ground.is_roofed(self.at_its_level(point)))
        };
        let post = (self.motion().hull().filter(|_| !is_indoors()))
            .map_or(point, |(_, realm)| self.scenario.terrain.nearest_reachable(realm, at, point));
        let arrived_m = self.scenario.tuning.tactics.route_point_m;
        let next = if post.distance(at) > arrived_m || self.unit.plan.post.is_some() {
            current
        } else if usize::from(current) + 1 < placement.route.len() {
            current + 1
        } else if placement.raids.is_some() || placement.convoy {
            current
        } else {
            0
        };
        (next, post)
    }

    /// The living teammate in range whose take is oldest, so that a new layer steals no escort.
    fn leader(&self, takes: &[&Take]) -> Option<&'a Unit> {
        let Self { scenario, world, unit, .. } = *self;
        takes.iter().map(|take| &world[take.unit]).find(|leader| {
            leader.is_alive()
                && scenario.team(leader.id) == scenario.team(unit.id)
                && scenario.kind(leader.id).is_vehicle()
                // A unit's later self must not lure it away from the wormhole.
                && !world.is_earlier_self(scenario, unit.id, leader.id)
                && leader.position.distance(unit.position)
                    < scenario.tuning.autopilot.follow_m + self.lag_m()
        })
    }

    /// The position that danger comes from. A `busy` unit breaks off only for a seeker.
    pub fn threat(&self, busy: bool) -> Option<Vec3> {
        let Self { scenario, world, unit, .. } = *self;
        if unit.is_hunted(world.tick) {
            let attacker = unit.plan.target.map(|id| world[id].position);
            return attacker.or(Some(unit.position + forward(unit.heading).extend(0.0).xzy()));
        }
        let (tick, by) = unit.hurt.filter(|&(_, by)| !busy && by != unit.id)?;
        let fresh = world.tick.since(tick) < ticks(scenario.tuning.autopilot.evade_s);
        (fresh && self.chance(3.0, Purpose::Nerve) > 0.0).then(|| world[by].position)
    }
}
