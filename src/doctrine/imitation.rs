//! "Fly like this": examples drawn from how a player flew.
//!
//! A take is noisy, and an example is met exactly. So its moments are sorted into a few broad
//! situations, and each gives one example of what was usual there. Being under fire or among many
//! enemies follows from how one flies, and would be mistaken for the reason, so neither is kept.

use std::collections::BTreeMap;

use glam::Vec3Swizzles;

use super::{Audience, Example, Source};
use crate::sim::{
    Context, Parameter, Scenario, TargetKind, Unit, UnitId, World, senses, suits, ticks,
};

/// Fewer moments than this show no habit.
const HABIT: usize = 4;

/// A situation's key: whether there is no target, the target's kind, whether the vehicle is
/// damaged, and whether it carries something.
type Situation = (bool, Option<TargetKind>, bool, bool);

/// One moment of a take.
pub struct TakeSample {
    context: Context,
    is_damaged: bool,
    /// The value that this moment shows for each parameter, where it shows one.
    shown: Vec<(Parameter, f32)>,
}

impl TakeSample {
    /// `leader` is the teammate whose take is oldest, if that is not the pilot's own.
    pub fn of(scenario: &Scenario, world: &World, pilot: UnitId, leader: Option<UnitId>) -> Self {
        let (unit, motion) = (&world[pilot], &scenario.kind(pilot).motion);
        let teaching = &scenario.tuning.teaching;
        let apart_m = |other: &Unit| other.position.xz().distance(unit.position.xz());
        let shot_at = |unit: &Unit| {
            unit.shooting_at(ticks(teaching.fighting_s), world.tick)
                .filter(|&id| world[id].is_alive())
        };
        let enemies =
            world.living().filter(|other| scenario.team(other.id) != scenario.team(pilot));
        let known = enemies.filter(|other| senses::contact(scenario, world, unit, other).is_some());
        let fought = shot_at(unit);
        let nearest = known.min_by_key(|other| apart_m(other) as u32);
        let enemy = fought.map(|id| &world[id]).or(nearest);
        let leader = leader
            .map(|id| &world[id])
            .filter(|leader| apart_m(leader) < scenario.tuning.autopilot.follow_m);
        let velocity = unit.velocity.xz() / motion.top_speed();

        let mut shown = Vec::new();
        let mut show =
            |parameter, value: Option<f32>| shown.extend(value.map(|it| (parameter, it)));
        let above_m = unit.position.y - scenario.unbroken_ground().surface(unit.position);
        show(Parameter::Height, motion.flies().then_some(above_m));
        show(Parameter::Speed, Some(velocity.length()).filter(|&speed| speed > teaching.moving));
        show(Parameter::Following, leader.filter(|_| enemy.is_none()).map(apart_m));
        show(Parameter::Range, fought.map(|id| apart_m(&world[id])));
        if let Some(enemy) = enemy {
            let away = velocity.dot((unit.position - enemy.position).xz().normalize_or_zero());
            show(Parameter::Retreat, Some(f32::from(fought.is_none() && away > teaching.fleeing)));
            let reaches = scenario
                .weapons_of(pilot)
                .any(|it| suits(scenario, it, enemy) && apart_m(enemy) < it.range_m * 0.6);
            show(
                Parameter::Fire,
                (reaches || fought.is_some()).then_some(f32::from(fought.is_some())),
            );
        }
        if fought.is_some() {
            let has_seekers = scenario.weapons_of(pilot).any(|weapon| weapon.needs_lock());
            let in_hand = scenario.weapon_of(pilot, unit.controls.weapon).filter(|_| has_seekers);
            show(Parameter::Seekers, in_hand.map(|weapon| f32::from(weapon.needs_lock())));
            show(
                Parameter::Share,
                leader.and_then(shot_at).map(|id| f32::from(Some(id) == fought)),
            );
        }
        let context = Context::of(scenario, world, unit, enemy.map(|enemy| enemy.id));
        Self { context, is_damaged: context.damage >= teaching.damaged, shown }
    }
}

/// The habitual value of a parameter, picked as a percentile of the sorted `values`.
fn habit(parameter: Parameter, values: &[f32]) -> f32 {
    let share = match parameter {
        // A pilot who used a weapon even once counts as using it.
        Parameter::Seekers | Parameter::Fire => 1.0,
        // A pilot opens fire on the way in, and dawdles between runs.
        Parameter::Range => 0.3,
        Parameter::Speed => 0.9,
        _ => 0.5,
    };
    parameter.tidy(values[((values.len() - 1) as f32 * share).round() as usize])
}

/// Turns glimpses into examples, those with a target first. There are none if the take was too
/// short to show a habit.
pub fn imitate(samples: &[TakeSample], audience: &Audience) -> Vec<Example> {
    let mut situations = BTreeMap::<Situation, Vec<&TakeSample>>::new();
    for sample in samples {
        let Context { target, carrying, .. } = sample.context;
        situations
            .entry((target.is_none(), target, sample.is_damaged, carrying))
            .or_default()
            .push(sample);
    }
    // A pilot who fired at any point is not holding fire just by passing one enemy by.
    let has_fired = samples.iter().any(|sample| sample.shown.contains(&(Parameter::Fire, 1.0)));
    let example = |((_, target, is_damaged, carrying), moments): (Situation, Vec<&TakeSample>)| {
        let usual = |parameter: Parameter| {
            let shown = moments.iter().flat_map(|sample| &sample.shown);
            let mut values: Vec<_> = shown.filter(|it| it.0 == parameter).map(|it| it.1).collect();
            values.sort_by(f32::total_cmp);
            let value = (values.len() >= HABIT).then(|| habit(parameter, &values))?;
            // Likewise, turning away while undamaged does not count as a retreat.
            let is_chance = match parameter {
                Parameter::Fire => has_fired && value == 0.0,
                Parameter::Retreat => !is_damaged && value == 1.0,
                _ => false,
            };
            (!is_chance).then_some((parameter, value))
        };
        let damage =
            moments.iter().map(|sample| sample.context.damage).sum::<f32>() / moments.len() as f32;
        let damage = if is_damaged { (damage * 10.0).round() / 10.0 } else { 0.0 };
        Example {
            audience: audience.clone(),
            source: Source::Take,
            context: Context { damage, target, carrying, ..Context::default() },
            wanted: Parameter::ALL.into_iter().filter_map(usual).collect(),
        }
    };
    situations.into_iter().map(example).filter(|example| !example.wanted.is_empty()).collect()
}
