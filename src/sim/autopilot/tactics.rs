//! Whom an autopilot shoots at and where it wants to go, ignoring what is in the way.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Plan, Tactic, gunner};
use crate::sim::chance::{self, Purpose};
use crate::sim::grid::{Best, Grid};
use crate::sim::senses::{self, Contact};
use crate::sim::{Conduct, Motion, Parameter, Scenario, Take, Unit, UnitId, World, forward, ticks};

const ARRIVED_M: f32 = 70.0;
/// How long after a leader's last shot its escort keeps firing at the same enemy.
const SHARED_TARGET_TICKS: u32 = 180;
/// How many plans go by between searches for a better target.
const PLANS_PER_SEARCH: u32 = 4;
/// What is only heard counts as this much further off.
const HEARD_PENALTY_M: f32 = 400.0;
/// How many places a formation has.
const PLACES: u16 = 12;

/// How it sees things, the plan and, if that leads a long way, where to.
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
        _ if placement.convoy => (Tactic::Patrol, situation.make_for(post), Some(post)),
        (Some(threat), ..) => (Tactic::Evade, situation.evade(threat), None),
        (None, Some(leader), _) => {
            (Tactic::Follow(leader.id), situation.follow(leader), Some(leader.position.xz()))
        }
        (None, None, Some(quarry)) => {
            let (tactic, velocity) = situation.engage(quarry, blind);
            (tactic, velocity, (tactic == Tactic::Chase).then(|| quarry.position.xz()))
        }
        (None, None, None) => (Tactic::Patrol, situation.make_for(post), Some(post)),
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
    fn chance(&self, seconds: f32, purpose: Purpose) -> f32 {
        chance::held(self.scenario.seed, self.unit.id, self.world.tick, ticks(seconds), purpose)
    }

    pub fn motion(&self) -> &'a Motion {
        &self.scenario.kind(self.unit.id).motion
    }

    pub fn top_speed(&self) -> f32 {
        self.motion().top_speed()
    }

    /// A hull does not set out after what is beyond its own water or ground.
    pub fn can_get_to(&self, other: &Unit) -> bool {
        let (from, to) = (self.unit.position.xz(), other.position.xz());
        self.motion()
            .hull()
            .is_none_or(|(_, realm)| self.scenario.terrain.connects(realm, from, to))
    }

    /// Which point of its route it is bound for, and as near to that as it can get.
    fn waypoint(&self) -> (u8, Vec2) {
        let (placement, current) = (self.scenario.placement(self.unit.id), self.unit.plan.waypoint);
        let at = self.unit.position.xz();
        let point = self.unit.plan.post.unwrap_or(placement.route[usize::from(current)]);
        let post = (self.motion().hull())
            .map_or(point, |(_, realm)| self.scenario.terrain.nearest_reachable(realm, at, point));
        let next = if post.distance(at) > ARRIVED_M || self.unit.plan.post.is_some() {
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
// Its own later self must not lure it from the way to the wormhole.
&& !world.is_earlier_self(scenario, unit.id, leader.id)
                && leader.position.distance(unit.position)
                    < scenario.tuning.autopilot.follow_m + self.lag_m()
        })
    }

    /// How it knows of an enemy that it has a weapon for.
    pub fn contact(&self, id: UnitId) -> Option<Contact> {
        let Self { scenario, world, unit, .. } = *self;
        let mut weapons = scenario.weapons_of(unit.id);
        (world[id].is_alive()
            && !world.is_immune(scenario, id)
            && weapons.any(|weapon| gunner::suits(scenario, weapon, &world[id])))
        .then(|| senses::contact(scenario, world.tick, unit, &world[id]))?
    }

    /// What its leader is shooting at, or what it was sent to destroy.
    fn ordered_target(&self, leader: Option<&Unit>) -> Option<UnitId> {
        let shared = leader
            .filter(|_| self.does(Parameter::Share))
            .filter(|leader| self.world.tick.since(leader.plan.sighted) < SHARED_TARGET_TICKS)
            .and_then(|leader| leader.plan.target);
        self.within_reach(shared.or(self.scenario.placement(self.unit.id).raids)?)
    }

    pub fn within_reach(&self, ordered: UnitId) -> Option<UnitId> {
        let range_m = self.scenario.weapon_of(self.unit.id, 0)?.range_m;
        let in_range = self.world[ordered].position.distance(self.unit.position) < range_m;
        (in_range && self.contact(ordered) == Some(Contact::Seen)).then_some(ordered)
    }

    /// The nearest enemy that it knows of, favouring the present one and those that can shoot back,
    /// and whether it only hears it.
    pub fn chosen_target(&self, grid: &Grid) -> Option<(UnitId, bool)> {
        let Self { scenario, world, unit, .. } = *self;
        let plans =
            (world.tick.0 + u32::from(unit.id.0)) / super::PLAN_TICKS + u32::from(unit.id.0);
        if !plans.is_multiple_of(PLANS_PER_SEARCH) {
            return unit
                .plan
                .target
                .filter(|&id| world[id].is_alive())
                .map(|id| (id, unit.plan.blind));
        }
        let (mut best, mut blind) = (Best::default(), false);
        grid.near(unit.position, senses::reach_m(scenario, unit), |id| {
            if scenario.team(id) == scenario.team(unit.id) {
                return;
            }
            let favour = match () {
                () if unit.plan.target == Some(id) => 0.6,
                () if scenario.placement(id).weapons.is_empty() => 2.0,
                () => 1.0,
            };
            // Each has grudges of its own, or a whole side would fall on whoever is in front.
            let grudge = 1.0 + chance::towards(scenario.seed, unit.id, id, Purpose::Grudge) * 0.3;
            let score = unit.position.distance(world[id].position) * favour * grudge;
            if best.would_take(score, id)
                && let Some(contact) = self.contact(id)
            {
                let is_heard = contact == Contact::Heard;
                let score = if is_heard { score + HEARD_PENALTY_M } else { score };
                if best.would_take(score, id) {
                    blind = is_heard;
                    best.offer(score, id);
                }
            }
        });
        best.id().map(|id| (id, blind))
    }

    /// Where danger comes from. One with a job to do breaks off only for a seeker.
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

    /// A climb or dive towards a height of its own choosing, which changes now and then.
    pub fn with_height(&self, level: Vec2, spread_m: f32) -> Vec3 {
        let height_m = match self.motion() {
            // Unless it is lying in wait it comes up now and then, and aircraft get their chance.
            Motion::Dives(_)
                if self.chance(20.0, Purpose::Depth) > 0.35
                    && self.scenario.placement(self.unit.id).leash_m.is_none() =>
            {
                20.0
            }
            Motion::Dives(diving) => -diving.patrol_depth_m,
            _ => {
                self.scenario.placement(self.unit.id).position.y
                    + self.chance(5.0, Purpose::Altitude) * spread_m
            }
        };
        Vec3::new(level.x, (height_m - self.unit.position.y) * 0.4, level.y)
    }

    /// One of the two ways across a line. A hull keeps to the one that its bow is on, since it turns
    /// too slowly to change its mind.
    fn across(&self, line: Vec2) -> Vec2 {
        let side = match self.motion().hull() {
            Some(_) => line.perp().dot(forward(self.unit.heading)),
            None => self.chance(7.0, Purpose::Circling),
        };
        line.perp() * side.signum()
    }

    fn make_for(&self, point: Vec2) -> Vec3 {
        let speed = self.top_speed() * self.scenario.tuning.autopilot.cruise;
        self.with_height(((point - self.unit.position.xz()) * 0.4).clamp_length_max(speed), 0.0)
    }

    /// Closes to the standoff distance, or until it can see, then circles there.
    pub fn engage(&self, quarry: &Unit, blind: bool) -> (Tactic, Vec3) {
        let range_m =
            self.taught(Parameter::Range).unwrap_or(self.scenario.tuning.autopilot.standoff_m);
        let (towards, distance_m) =
            (quarry.position - self.unit.position).xz().normalize_and_length();
        let closing = ((distance_m - range_m) / self.scenario.tuning.autopilot.standoff_m * 2.0)
            .clamp(-0.6, 1.0);
        let closing = if blind { 1.0 } else { closing };
        let around = self.across(towards) * (1.0 - closing.abs()) * 0.5;
        let tactic = if closing < 1.0 { Tactic::Attack } else { Tactic::Chase };
        (tactic, self.with_height((towards * closing + around) * self.top_speed() * 0.85, 20.0))
    }

    /// Across the line of fire, as fast as it can.
    pub fn evade(&self, threat: Vec3) -> Vec3 {
        let across = self.across((threat - self.unit.position).xz().normalize_or(Vec2::X));
        self.with_height(across * self.top_speed(), 35.0)
    }

    /// A wedge. A unit's place comes from its own id, so it does not move when others come or go.
    fn follow(&self, leader: &Unit) -> Vec3 {
        let Self { scenario, unit, .. } = *self;
        let place = unit.id.0 % PLACES;
        let (side, row) =
            (if place.is_multiple_of(2) { -1.0 } else { 1.0 }, f32::from(place / 2 + 1));
        let spacing_m = scenario.tuning.autopilot.spacing_m;
        self.keep_station(leader, Vec3::new(side * spacing_m, 2.0, -0.45 * spacing_m) * row)
    }

    /// `offset` is right of, above and ahead of the leader.
    pub fn keep_station(&self, leader: &Unit, offset: Vec3) -> Vec3 {
        let Self { scenario, unit, .. } = *self;
        // It lies along the leader's course, and does not whip round as it looks about.
        let ahead =
            (leader.velocity.xz() + forward(leader.heading) * 6.0).normalize_or(Vec2::NEG_Y);
        let level = ahead.perp() * offset.x + ahead * offset.z;
        let level = level + level.normalize_or_zero() * self.lag_m();
        let gap = leader.position + level.extend(offset.y).xzy() - unit.position;
        let wanted = leader.velocity + gap * 0.5;
        let level = wanted.xz().clamp_length_max(self.top_speed() * 1.1);
        let dives = |id| scenario.kind(id).motion.dives();
        if dives(unit.id) && !dives(leader.id) {
            self.with_height(level, 0.0)
        } else {
            level.extend(wanted.y).xzy()
        }
    }
}
