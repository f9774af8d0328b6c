//! Follows a picture's actors through the seconds that lead up to its moment.

use glam::{Vec3, Vec3Swizzles};

use super::beats::Cast;
use crate::battle::{Battle, Command};
use crate::sim::{
    Event, EventKind, Scenario, TICKS_PER_SECOND, Thing, ThingId, Tick, Unit, UnitId, Whereabouts,
    World,
};

const LEAD_UP_TICKS: u32 = 6 * TICKS_PER_SECOND;
const SAMPLE_TICKS: u32 = 6;
/// By then a fireball is at its fullest.
const AFTERMATH_TICKS: u32 = 20;
/// By then a gate is seen to be opening.
const OPENING_TICKS: u32 = 90;
/// A key is shown this far over its gate.
const KEY_HEIGHT_M: f32 = 12.0;
/// Enough of the trace for smoke and wakes.
const TRACED_TICKS: u32 = 5 * TICKS_PER_SECOND + 30;
/// Teammates this near are in the picture too, when nothing else is happening.
const COMPANY_M: f32 = 130.0;
const MOST_COMPANY: usize = 2;
/// From further off than this, a shooter and its victim cannot both be made out.
const APART_M: f32 = 750.0;

/// Where one actor went.
pub struct Trail {
    pub unit: UnitId,
    /// Oldest first.
    pub poses: Vec<(Tick, Unit)>,
    pub death: Option<Event>,
}

/// A thing that a picture is about, and where it is shown.
#[derive(Clone, Copy)]
pub struct Prop {
    pub thing: ThingId,
    pub at: Vec3,
    /// The gate that it opens here.
    pub gate: Option<UnitId>,
    /// Who handles it, and when.
    pub cast: Cast,
}

pub struct Scout {
    cast: Cast,
    /// The instant of the picture.
    shutter: Tick,
    stage: Stage,
    /// Still to be looked at, last first.
    ticks: Vec<Tick>,
    trails: Vec<Trail>,
    world: World,
}

enum Stage {
    Casting,
    Following,
    Tracing { left: u32 },
}

/// What a scout found.
pub struct Sighting {
    pub cast: Cast,
    pub trails: Vec<Trail>,
    pub prop: Option<Prop>,
    /// At the instant of the picture, without the actors.
    pub stage: World,
}

impl Scout {
    pub fn new(battle: &mut Battle, cast: Cast) -> Self {
        let shutter = cast.tick
            + match cast.verb.map(|verb| verb.what) {
                Some(EventKind::Passed { to: Whereabouts::Used, .. }) => OPENING_TICKS,
                // By the next tick, these have vanished.
                Some(EventKind::Departed { .. } | EventKind::Paradox { .. }) => 0,
                Some(_) => AFTERMATH_TICKS,
                None => 0,
            };
        let (first, last) = (shutter - LEAD_UP_TICKS, shutter.min(battle.present()));
        let first = first.max(battle.scenario().opening).min(last);
        let ticks = (first.0..=last.0).rev().step_by(SAMPLE_TICKS as usize).map(Tick).collect();
        look_at(battle, cast.tick);
        Self {
            cast,
            shutter,
            stage: Stage::Casting,
            ticks,
            trails: Vec::new(),
            world: World::default(),
        }
    }

    /// Resimulates a tick at most. The battle is left previewing the picture's instant.
    pub fn work(&mut self, battle: &mut Battle) -> Option<Sighting> {
        if battle.work() {
            return None;
        }
        match &mut self.stage {
            Stage::Casting => {
                let actors = self.actors(battle).into_iter();
                self.trails =
                    actors.map(|unit| Trail { unit, poses: Vec::new(), death: None }).collect();
                self.stage = Stage::Following;
                if let Some(tick) = self.ticks.pop() {
                    look_at(battle, tick);
                }
            }
            Stage::Following => {
                self.trails.iter_mut().for_each(|trail| trail.follow(battle.shown()));
                match self.ticks.pop() {
                    Some(tick) => look_at(battle, tick),
                    None => {
                        self.world = battle.shown().clone();
                        self.stage = Stage::Tracing { left: TRACED_TICKS };
                    }
                }
            }
            Stage::Tracing { left } if *left > 0 && battle.prepare_picture() => *left -= 1,
            Stage::Tracing { .. } => return Some(self.report(battle)),
        }
        None
    }

    fn actors(&self, battle: &Battle) -> Vec<UnitId> {
        let (scenario, world, lead) = (battle.scenario(), battle.shown(), self.cast.lead);
        if let Some(EventKind::Destroyed { target, at, .. }) = self.cast.verb.map(|verb| verb.what)
        {
            let is_seen = target != lead && world[lead].position.distance(at) < APART_M;
            return is_seen.then_some(lead).into_iter().chain([target]).collect();
        }
        if let Some(EventKind::Passed { from, .. }) = self.cast.verb.map(|verb| verb.what) {
            return [lead].into_iter().chain(from.filter(|&giver| giver != lead)).collect();
        }
        let apart_m = |unit: &Unit| unit.position.distance(world[lead].position);
        let mut company: Vec<&Unit> = (world.living())
            .filter(|unit| unit.id != lead && apart_m(unit) < COMPANY_M)
            .filter(|unit| scenario.kind(unit.id).is_vehicle())
            .collect();
        company.sort_by(|a, b| apart_m(a).total_cmp(&apart_m(b)));
        [lead].into_iter().chain(company.iter().take(MOST_COMPANY).map(|unit| unit.id)).collect()
    }

    fn report(&mut self, battle: &Battle) -> Sighting {
        let (mut trails, mut stage) =
            (std::mem::take(&mut self.trails), std::mem::take(&mut self.world));
        // An anchored past has no world at the instant itself, nor has a battle that stops short of it.
        stage.tick = self.shutter;
        let deaths = battle.journal(self.cast.tick..self.shutter);
        for trail in &mut trails {
            trail.death = deaths.iter().find(|event| event.destroys(trail.unit)).copied();
            let unit = &mut stage[trail.unit];
            if trail.death.is_none() && !unit.is_alive() {
                // It died earlier, and what it fired lived on.
                trail.poses.clear();
                continue;
            }
            // A building's ruin is drawn from when it was last hurt.
            unit.hurt = trail.death.as_ref().and_then(Cast::of_death).map(|it| (it.tick, it.lead));
            unit.health = 0;
        }
        trails.retain(|trail| trail.death.is_some() || !trail.poses.is_empty());
        let prop = Prop::take_from(&mut stage, battle.scenario(), self.cast);
        Sighting { cast: self.cast, trails, prop, stage }
    }
}

fn look_at(battle: &mut Battle, tick: Tick) {
    battle.apply(Command::Preview(tick.min(battle.present()))).ok();
}

impl Prop {
    /// A figure takes the place of the thing itself.
    fn take_from(stage: &mut World, scenario: &Scenario, cast: Cast) -> Option<Self> {
        let EventKind::Passed { thing, to, at, .. } = cast.verb?.what else { return None };
        if let Some(gate) = scenario.thing(thing).opens.filter(|_| to == Whereabouts::Used) {
            let [tower, end] = scenario.span(gate);
            let middle = tower.midpoint(end);
            let at = middle.extend(scenario.terrain.surface(middle) + KEY_HEIGHT_M).xzy();
            return Some(Self { thing, at, gate: Some(gate), cast });
        }
        let state = &mut stage.things[thing.slot()];
        *state = Thing { position: at.with_y(f32::from(i16::MIN)), ..Thing::default() };
        Some(Self { thing, at, gate: None, cast })
    }
}

impl Trail {
    fn follow(&mut self, world: &World) {
        let unit = &world[self.unit];
        // Between anchors, previews show the same world again.
        if unit.is_alive() && self.poses.last().is_none_or(|&(tick, _)| tick < world.tick) {
            self.poses.push((world.tick, unit.clone()));
        }
    }
}
