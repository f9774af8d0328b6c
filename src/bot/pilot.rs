//! A scripted pilot's steps, each turned into where to go and whom to shoot.

use std::collections::VecDeque;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Hand, Situation};
use crate::battle::{Battle, Command};
use crate::files::mission::{Step, Verb};
use crate::ground::Ground;
use crate::sim::{
    CargoAction, CargoVerb, Controls, EventKind, HOVER_M, Named, Plan, Scenario, ThingId, Tick,
    Unit, UnitId, Whereabouts, World, approach,
};

const ARRIVED_M: f32 = 45.0;
const USUAL_RANGE_M: f32 = 280.0;
const USUAL_COVER_M: f32 = 35.0;
/// A pilot slows down near its spot, so to keep pace with a teammate it aims this far ahead of it.
const COVER_LEAD_S: f32 = 2.0;
const USUAL_HEIGHT_M: f32 = 55.0;
const USUAL_DEPTH_M: f32 = 16.0;
/// A helicopter in a fight slides this far round its target, one way and then the other.
const WEAVE_RADIANS: f32 = 0.3;
const STAND_WEAVE_RADIANS: f32 = 0.7;
const WEAVE_TICKS: u32 = 150;
/// A pilot who circles heads for a spot this far round, which keeps its speed up.
const CIRCLING_RADIANS: f32 = 1.4;

pub struct Pilot {
    vehicle: UnitId,
    steps: VecDeque<Step>,
    /// The pilot keeps its own steering plan, because it may not change the one in the world.
    plan: Plan,
    /// The present when the pilot last looked, by which it notices that time went back.
    last_seen: Tick,
    hand: Hand,
    after_death: AfterDeath,
}

/// What a pilot does if its vehicle is destroyed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AfterDeath {
    Stops,
    FliesOn,
    /// It means to fly on as a ghost, and so takes no notice of walls.
    FliesThroughWalls,
}

/// What a step asks for at one tick.
#[derive(Default)]
struct StepGoal {
    spot: Option<Vec3>,
    target: Option<UnitId>,
    cargo_action: Option<CargoAction>,
}

impl Pilot {
    pub fn new(vehicle: UnitId, steps: Vec<Step>, hand: Hand, after_death: AfterDeath) -> Self {
        Self {
            vehicle,
            steps: steps.into(),
            plan: Plan::default(),
            last_seen: Tick::START,
            hand,
            after_death,
        }
    }

    /// Goes with the player through a wormhole. Returns false if a loop has come round instead.
    pub fn follow(&mut self, battle: &Battle) -> bool {
        let scenario = battle.scenario();
        let seat = battle.seat().vehicle().unwrap_or(self.vehicle);
        let has_gone_back = battle.present() < self.last_seen;
        self.last_seen = battle.present();
        let is_an_echo = seat != self.vehicle
            && scenario.placement(seat).echo_of == Some(scenario.original(self.vehicle));
        let has_jumped = battle
            .events()
            .iter()
            .any(|it| matches!(it.what, EventKind::Jumped { unit, .. } if unit == seat));
        if is_an_echo || has_jumped {
            self.vehicle = seat;
            self.steps.pop_front_if(|step| step.verb == Verb::Enter);
        }
        is_an_echo || !has_gone_back
    }

    /// Returns `None` when its steps are done, or its vehicle is destroyed and has no ghost.
    pub fn fly(
        &mut self,
        scenario: &Scenario,
        world: &World,
        caption: &mut String,
    ) -> Option<Command> {
        let me = Some(world.body(self.vehicle)).filter(|me| me.is_alive())?;
        let (situation, goal) = loop {
            let (step, next_step) = (self.steps.front()?, self.steps.get(1));
            let situation = Situation { scenario, world, me, step, next_step };
            match situation.goal() {
                Some(goal) => break (situation, goal),
                None => self.steps.pop_front(),
            };
        };
        let step = situation.step;
        if !step.say.is_empty() {
            step.say.clone_into(caption);
        }
        let mut unit = Unit { plan: self.plan, ..me.clone() };
        let is_for_a_ghost = self.after_death == AfterDeath::FliesThroughWalls;
        let ground = Ground { is_for_a_ghost, ..scenario.ground(world) };
        let axes = goal.spot.map(|spot| approach(scenario, ground, &mut unit, spot, world.tick));
        self.plan = unit.plan;
        let axes = axes.unwrap_or_default();
        let controls = match step.verb {
            Verb::Fire => situation.fire_once(&self.hand, goal.target),
            Verb::Shield => situation.hold_shield(&self.hand, goal.target),
            _ => situation.aim(&mut self.hand, goal.target, goal.spot),
        };
        let controls =
            Controls { ghost: self.after_death != AfterDeath::Stops, ..controls.moving(axes) };
        self.steps
            .pop_front_if(|step| step.verb == Verb::Fire && controls.fire || controls.detonate);
        let possible = goal.cargo_action.filter(|it| it.check(scenario, world, me.id).is_ok());
        Some(match possible {
            Some(cargo_action) => Command::Handle(controls, cargo_action),
            None => Command::Step(Some(controls)),
        })
    }
}

impl Situation<'_> {
    /// Returns `None` when the step is done.
    fn goal(&self) -> Option<StepGoal> {
        let Self { scenario, world, me, step, .. } = *self;
        if step.until_s.is_some_and(|s| self.is_past(s)) {
            return None;
        }
        let away_m = |at: Vec3| at.distance(me.position) as u32;
        let units = || self.named().filter_map(|named| Some(&world[named.unit()?]));
        let target =
            units().filter(|unit| unit.is_alive()).min_by_key(|unit| away_m(unit.position));
        let mut carried = self.things().filter(|&id| world[id].whereabouts.holder() == Some(me.id));
        let to = step.to.as_ref().and_then(|name| scenario.named(name));
        let spot = to.map(|named| named.position(scenario, world).xz()).or(step.at);
        let going = |at: Option<Vec2>| StepGoal {
            spot: at.map(|at| self.at_its_height(at)),
            target: target.map(|unit| unit.id),
            cargo_action: None,
        };
        match step.verb {
            Verb::Attack if units().all(Unit::is_destroyed) => None,
            Verb::Attack => Some(target.map_or_else(|| going(spot), |target| self.attack(target))),
            Verb::Go => (spot?.distance(me.position.xz()) > ARRIVED_M).then(|| going(spot)),
            Verb::Wait => Some(going(spot.map(|centre| self.circling(centre)))),
            Verb::Detonate => target.map(|_| going(spot)),
            Verb::Fire => Some(going(None)),
            Verb::Shield => {
                let enemy = target.or_else(|| units().find(|unit| unit.is_waiting()))?;
                Some(self.cover(world.body(to?.unit()?), enemy))
            }
            Verb::Enter => Some(StepGoal {
                spot: Some(to?.position(scenario, world) - Vec3::Y * HOVER_M),
                ..going(None)
            }),
            Verb::Fetch => {
                let is_wanted = |&id: &ThingId| match world[id].whereabouts {
                    Whereabouts::Held(by) => by != me.id,
                    other => other == Whereabouts::Loose,
                };
                let thing =
                    self.things().filter(is_wanted).min_by_key(|&id| away_m(world[id].position))?;
                world.has_room(scenario, me.id).then(|| match world[thing].whereabouts.holder() {
                    Some(by) if scenario.team(by) != scenario.team(me.id) => {
                        self.attack(&world[by])
                    }
                    Some(_) => self.cargo_action(thing, CargoVerb::Give(me.id)),
                    None => self.cargo_action(thing, CargoVerb::PickUp),
                })
            }
            Verb::Give => Some(self.cargo_action(carried.next()?, CargoVerb::Give(to?.unit()?))),
            Verb::Drop => Some(self.cargo_action(carried.next()?, CargoVerb::Drop)),
            Verb::Use => {
                // A key is used at its gate, and a kit only by a vehicle that is damaged.
                let goal = self.cargo_action(carried.next()?, CargoVerb::Use);
                let is_damaged = me.health < scenario.placement(me.id).health;
                (goal.spot.is_some() || is_damaged).then_some(goal)
            }
        }
    }

    /// The next spot on the circle that the step asks for, or else its centre.
    fn circling(&self, centre: Vec2) -> Vec2 {
        let Some(radius_m) = self.step.circle_m else { return centre };
        let outwards = (self.me.position.xz() - centre).normalize_or(Vec2::X);
        centre + Vec2::from_angle(CIRCLING_RADIANS).rotate(outwards) * radius_m
    }

    fn named(&self) -> impl Iterator<Item = Named> {
        self.step.of.iter().filter_map(|name| self.scenario.named(name))
    }

    fn things(&self) -> impl Iterator<Item = ThingId> {
        self.named().filter_map(|named| if let Named::Thing(id) = named { Some(id) } else { None })
    }

    pub(super) fn surface_m(&self, at: Vec2) -> f32 {
        let ground = self.scenario.ground(self.world);
        if self.step.inside { ground.bottom(at).max(0.0) } else { ground.open_air(at).y }
    }

    /// A spot on the map, at the height or depth that the step asks for.
    fn at_its_height(&self, at: Vec2) -> Vec3 {
        let depth_m = self.step.depth_m.unwrap_or(USUAL_DEPTH_M);
        let height_m = if self.scenario.kind(self.me.id).motion.flies() {
            let above_m = self.step.height_m.unwrap_or(USUAL_HEIGHT_M);
            self.surface_m(at) + above_m - HOVER_M
        } else if depth_m > 0.0 {
            -depth_m
        } else if self.step.inside {
            2.0
        } else {
            // A submarine aims well above the surface, so that it does not stop short of it.
            20.0
        };
        at.extend(height_m).xzy()
    }

    fn cargo_action(&self, thing: ThingId, verb: CargoVerb) -> StepGoal {
        let cargo_action = CargoAction { thing, verb };
        let spot = cargo_action.spot(self.scenario, self.world, self.me.id).map(|spot| {
            let is_far = spot.xz().distance(self.me.position.xz()) > USUAL_RANGE_M * 0.7;
            if is_far { self.at_its_height(spot.xz()) } else { spot }
        });
        StepGoal { spot, target: None, cargo_action: Some(cargo_action) }
    }

    /// Keeps on the line from an enemy to a teammate, a little ahead of the teammate.
    fn cover(&self, teammate: &Unit, enemy: &Unit) -> StepGoal {
        let ahead = teammate.position + teammate.velocity * COVER_LEAD_S;
        let gap_m = self.step.range_m.unwrap_or(USUAL_COVER_M);
        let spot = ahead + (enemy.position - ahead).clamp_length_max(gap_m) - Vec3::Y * HOVER_M;
        StepGoal { spot: Some(spot), target: Some(enemy.id), cargo_action: None }
    }

    /// Closes to its range, or until it can see. There a hull stops, and a helicopter weaves.
    /// A step with a spot of its own weaves about that.
    fn attack(&self, target: &Unit) -> StepGoal {
        let Self { scenario, world, me, step, .. } = *self;
        let at = target.position.xz();
        let side = if (world.tick.0 / WEAVE_TICKS).is_multiple_of(2) { 1.0 } else { -1.0 };
        if let Some(stand) = step.from {
            let spot = self.at_its_height(
                at + Vec2::from_angle(STAND_WEAVE_RADIANS * side).rotate(stand - at),
            );
            return StepGoal { spot: Some(spot), target: Some(target.id), cargo_action: None };
        }
        let (outwards, apart_m) = (me.position.xz() - at).normalize_and_length();
        let range_m = step.range_m.unwrap_or(USUAL_RANGE_M);
        let sees = scenario.ground(world).in_sight(me.position, target.position);
        let spot = if !sees || apart_m > range_m + 120.0 {
            at
        } else if scenario.kind(me.id).motion.flies() {
            at + Vec2::from_angle(WEAVE_RADIANS * side).rotate(outwards) * range_m
        } else {
            at + outwards * range_m.min(apart_m - 1.0)
        };
        StepGoal {
            spot: Some(self.at_its_height(spot)),
            target: Some(target.id),
            cargo_action: None,
        }
    }
}
