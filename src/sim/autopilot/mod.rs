//! Pilots for units that have no take at this tick. They use the same controls as a player.
//!
//! A few times a second each one plans: whom to shoot (`targets`), where to go (`tactics`, or
//! `duties` under orders), and how to get there in one piece (`airspace`, `channel`, `indoors`). More often
//! it turns the plan into a stick and a sighting, and its aim follows that in every tick.

pub(super) mod airspace;
pub(super) mod channel;
mod duties;
mod gunner;
pub(super) mod indoors;
mod manoeuvres;
pub(super) mod swarm;
mod tactics;
mod targets;
mod training;

use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

pub use gunner::suits;

use self::indoors::{Guidance, Passage};
use super::grid::Grid;
use super::pacing::Pacing;
use super::{
    Aim, Controls, Event, EventKind, Motion, Parameter, Pilot, Scenario, Take, Tick, Unit, UnitId,
    World, flight, forward, gates, prefetch,
};
use crate::ground::Ground;
use crate::terrain::Realm;

/// A helicopter accepts this little ground clearance to get into a wormhole.
const LOWEST_M: f32 = 8.0;
/// How far above a spot a helicopter stops.
pub const HOVER_M: f32 = 18.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[repr(C)]
pub struct Plan {
    /// It is first because every tick reads it.
    sighting: Option<gunner::Sighting>,
    pub tactic: Tactic,
    /// The unit being shot at. For a piloted unit, this is the target of its last shot.
    pub target: Option<UnitId>,
    /// The tick at which `target` was last confirmed.
    pub(super) sighted: Tick,
    pub(super) waypoint: u8,
    pub(super) velocity: Vec3,
    /// The next turn of a hull's route, while the straight way is shut.
    pub(super) corner: Option<Vec2>,
    /// The next stretch of a route through a cave, or round a wall.
    pub(super) passage: Option<Passage>,
    /// The spot that the unit guards in place of its route, as when a trigger has sent it there.
    pub(super) post: Option<Vec2>,
    /// The unit only hears its target, and so holds its fire.
    pub blind: bool,
    /// The unit's doctrine forbids it to fire.
    pub holds_fire: bool,
    spares_seekers: bool,
    /// The current error in the gunner's aim.
    wobble: Aim,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tactic {
    #[default]
    Patrol,
    Chase,
    Attack,
    Evade,
    Follow(UnitId),
    Retreat,
    /// The unit is heading for the wormhole that its later self came out of.
    Depart,
}

impl Plan {
    pub(super) fn note_shot_at(&mut self, target: UnitId, now: Tick) {
        self.target = Some(target);
        self.sighted = now;
    }
}

impl Unit {
    /// Where the unit's patrol is heading.
    pub(super) fn route_point(&self, scenario: &Scenario) -> Vec2 {
        self.plan.post.unwrap_or(scenario.placement(self.id).route[usize::from(self.plan.waypoint)])
    }
}

pub fn drive(
    scenario: &Scenario,
    world: &mut World,
    takes: &[&Take],
    grid: &Grid,
    events: &mut Vec<Event>,
) {
    let now = world.tick;
    let Pacing { plan_ticks, steering_ticks, .. } = scenario.tuning.pacing;
    // Units take turns, by their ids.
    let beats = (0..steering_ticks).cycle().skip((now.0 % steering_ticks) as usize);
    for (id, beat) in scenario.ids().zip(beats) {
        let unit = &mut world[id];
        if unit.pilot != Pilot::Auto || !unit.is_alive() {
            unit.plan.sighting = None;
            continue;
        }
        // A load needs a take of its own to fight while it swings.
        if unit.is_slung() {
            unit.controls = unit.controls.released();
            continue;
        }
        if beat == 0 || unit.plan.sighting.is_none() {
            let is_due = (now.0 + u32::from(id.0)).is_multiple_of(plan_ticks);
            if is_due && let Some(next) = world.units.get(id.slot() + plan_ticks as usize) {
                prefetch::for_a_plan(scenario, world, next);
            }
            steer(scenario, world, id, is_due, takes, grid, events);
        }
        let unit = &mut world[id];
        if let Some(sighting) = unit.plan.sighting {
            gunner::follow(scenario, &mut unit.controls, sighting);
            unit.controls.flares = gunner::wants_flares(scenario, unit, now);
        }
    }
}

/// Moves the stick and takes a new sighting, after making a new plan if one is due.
#[inline(never)]
fn steer(
    scenario: &Scenario,
    world: &mut World,
    id: UnitId,
    is_due: bool,
    takes: &[&Take],
    grid: &Grid,
    events: &mut Vec<Event>,
) {
    if !scenario.kind(id).is_vehicle() && scenario.placement(id).weapons.is_empty() {
        return;
    }
    if scenario.is_drone(id) {
        return drive_drone(scenario, world, id, is_due, grid, events);
    }
    if is_due {
        world[id].plan = plan(scenario, world, &world[id], takes, grid);
        world[id].controls.weapon = gunner::choose_weapon(scenario, world, &world[id]);
    }
    let sighting = gunner::sight(scenario, world, &world[id]);
    let unit = &mut world[id];
    let axes = axes_for(scenario, unit, unit.plan.velocity);
    unit.plan.sighting = Some(sighting);
    unit.controls = Controls { detonate: false, ghost: false, ..unit.controls.moving(axes) };
}

fn drive_drone(
    scenario: &Scenario,
    world: &mut World,
    id: UnitId,
    is_due: bool,
    grid: &Grid,
    events: &mut Vec<Event>,
) {
    if is_due {
        let plan = swarm::plan(scenario, world, &world[id], grid);
        let before = std::mem::replace(&mut world[id].plan, plan);
        if let (Tactic::Attack, Some(target)) = (plan.tactic, plan.target)
            && before.tactic != Tactic::Attack
        {
            events.push(EventKind::Warned { by: id, target }.at(world.tick));
        }
    }
    let unit = &mut world[id];
    unit.controls = swarm::controls(unit).moving(axes_for(scenario, unit, unit.plan.velocity));
}

/// The stick that asks for a velocity.
pub(super) fn axes_for(scenario: &Scenario, unit: &Unit, velocity: Vec3) -> Vec3 {
    match &scenario.kind(unit.id).motion {
        Motion::Fixed => Vec3::ZERO,
        Motion::Flies(flight) => {
            let axes = flight::axes_for(flight, velocity, forward(unit.heading));
            // Scaled rather than clipped, to stay on the course that was checked for hills.
            let excess = axes.xz().abs().max_element().max(1.0);
            Vec3::new(axes.x / excess, axes.y, axes.z / excess)
        }
        Motion::Sails(hull) | Motion::Drives(hull) => channel::helm(unit, hull, velocity.xz()),
        Motion::Dives(diving) => {
            channel::helm(unit, &diving.hull, velocity.xz()).with_y(velocity.y / diving.dive_mps)
        }
    }
}

/// The stick that takes a vehicle safely to a spot at full speed, and stops it there or, if it
/// flies, just above. It keeps its route's next corner in its plan.
pub fn approach(
    scenario: &Scenario,
    ground: Ground,
    unit: &mut Unit,
    spot: Vec3,
    now: Tick,
) -> Vec3 {
    let kind = scenario.kind(unit.id);
    let hovering = spot + Vec3::Y * f32::from(kind.motion.flies()) * HOVER_M;
    let mut passage = unit.plan.passage;
    let guidance = indoors::guide(
        scenario,
        ground,
        unit,
        &mut passage,
        (hovering, kind.motion.top_speed()),
        now,
    );
    unit.plan.passage = passage;
    let spot = match guidance {
        Guidance::Velocity(velocity) => return axes_for(scenario, unit, velocity),
        Guidance::Via(point) => point,
        Guidance::None => spot,
    };
    let gap = spot - unit.position;
    let speed = (gap.xz().length() * 0.5).min(kind.motion.top_speed());
    let velocity = match (&kind.motion, kind.motion.hull()) {
        (Motion::Flies(flight), _) => {
            let wanted = (gap.xz().normalize_or_zero() * speed).extend(gap.y + HOVER_M).xzy();
            airspace::flyable(ground, unit, flight, wanted, HOVER_M)
        }
        (_, None) => Vec3::ZERO,
        (_, Some((_, realm))) => {
            let level = channel::make_for(
                scenario,
                unit,
                realm,
                spot.xz(),
                speed,
                kind.radius_m * 2.0,
                now,
            );
            level.extend(channel::clear_of_the_bed(scenario, unit, gap.y * 0.5)).xzy()
        }
    };
    axes_for(scenario, unit, velocity)
}

fn plan(scenario: &Scenario, world: &World, unit: &Unit, takes: &[&Take], grid: &Grid) -> Plan {
    let tuning = &scenario.tuning.autopilot;
    let (situation, plan, goal) = tactics::decide(scenario, world, unit, takes, grid);
    let (mut plan, goal) = situation.with_training(plan, goal);
    let mut goal = situation.head_for_departure(&mut plan).or(goal);
    plan.wobble = gunner::wobble(scenario, unit.id, world.tick);
    let (motion, at) = (&scenario.kind(unit.id).motion, unit.position.xz());
    let aside = || elbow_room(scenario, world, unit, grid);
    let ground = scenario.ground(world);
    match situation.guidance(&mut plan, goal) {
        Guidance::Velocity(velocity) => return Plan { velocity, ..plan },
        Guidance::Via(point) => {
            let level = situation.towards(point.xz(), situation.top_speed());
            plan.velocity = level.extend((point.y - unit.position.y) * 0.4).xzy();
            goal = Some(point.xz());
        }
        Guidance::None => {}
    }
    plan.velocity = match (motion, motion.hull()) {
        (Motion::Flies(flight), _) => {
            let wanted = plan.velocity + aside().extend(0.0).xzy();
            let lowest_m = match plan.tactic {
                Tactic::Depart => LOWEST_M,
                _ => situation.taught(Parameter::Height).unwrap_or(f32::MAX),
            };
            airspace::flyable(ground, unit, flight, wanted, tuning.ground_clearance_m.min(lowest_m))
        }
        (_, None) => Vec3::ZERO,
        (_, Some((_, realm))) => {
            plan.corner =
                goal.and_then(|goal| channel::corner(scenario, unit, realm, goal, world.tick));
            let towards =
                |corner: Vec2| (corner - at).normalize_or_zero() * plan.velocity.xz().length();
            let wanted = plan.corner.map_or(plan.velocity.xz(), towards) + aside();
            let within_m = plan.corner.or(goal).map_or(f32::MAX, |end| end.distance(at));
            let clearance_m = match realm {
                Realm::Sea => tuning.shore_clearance_m,
                Realm::Land => scenario.kind(unit.id).radius_m * 1.5,
            };
            let level = channel::navigable(scenario, unit, realm, wanted, clearance_m, within_m);
            let level =
                if gates::is_ahead(scenario, world, unit, level) { Vec2::ZERO } else { level };
            level.extend(channel::clear_of_the_bed(scenario, unit, plan.velocity.y)).xzy()
        }
    };
    plan
}

/// A velocity away from any units that this one is about to touch.
fn elbow_room(scenario: &Scenario, world: &World, unit: &Unit, grid: &Grid) -> Vec2 {
    const FORESIGHT_S: f32 = 1.6;
    const REACH_M: f32 = 120.0;
    let mut push = Vec2::ZERO;
    grid.near(unit.position, REACH_M, |id| {
        let apart = unit.position - world[id].position;
        let closing = unit.velocity - world[id].velocity;
        let soon_s =
            (-apart.dot(closing) / (closing.length_squared() + 1.0)).clamp(0.0, FORESIGHT_S);
        let nearest = apart + closing * soon_s;
        let room_m = (scenario.kind(id).radius_m + scenario.kind(unit.id).radius_m) * 1.8;
        if id != unit.id && nearest.length_squared() < room_m * room_m {
            let away = nearest.xz().normalize_or(closing.xz().perp().normalize_or(Vec2::X));
            push += away * (room_m - nearest.length()) * 2.0;
        }
    });
    push
}
