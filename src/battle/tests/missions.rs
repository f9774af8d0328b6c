//! The proof that a mission needs layered takes, and can be won with them.

use glam::{Vec3, Vec3Swizzles};

use super::*;
use crate::sim::{
    Aim, Happening, Outcome, Team, Unit, aim_point, bearing, lead_point, turn_between,
};

fn two_fronts(seed: u64) -> Battle {
    let options = Options { seed: Some(seed), ..Options::default() };
    Battle::new(mission::load("two-fronts".as_ref(), &options).unwrap())
}

/// Flies at the nearest unit of the first unfinished objective in `order`, weaving and shooting.
/// `skill` is the share of the time for which it holds the trigger.
fn raider(order: &[usize], skill: f32) -> impl FnMut(&Battle) -> Option<Controls> {
    move |battle| {
        let (scenario, world) = (battle.scenario(), battle.shown());
        let me = &world[battle.seat().vehicle()?];
        let distance = |id: &UnitId| world[*id].position.distance(me.position) as u32;
        let nearest = |n: &usize| {
            scenario.objectives[*n]
                .units
                .iter()
                .copied()
                .filter(|&id| world[id].is_alive())
                .min_by_key(distance)
        };
        let target = &world[order.iter().find_map(nearest)?];

        let rockets = scenario.weapon_of(me.id, 1)?;
        let weapon = u8::from(me.racks[1].rounds(rockets, world.tick)? >= 1.0);
        let line = lead_point(me.position, target, scenario.weapon_of(me.id, weapon)?.speed_mps)
            - me.position;
        let range_m = line.xz().length();
        let floor_m = scenario.terrain.peak_near((me.position + me.velocity * 2.5).xz());
        let weave = if world.tick.0 / 150 % 2 == 0 { 1.0 } else { -1.0 };
        let axes = Vec3::new(
            weave * f32::from(range_m < 450.0),
            (floor_m + 60.0 - me.position.y) * 0.05,
            (range_m - 280.0) * 0.02,
        );
        let fire = range_m < 420.0 && (world.tick.0 % 120) as f32 / 120.0 < skill;
        Some(Controls { aim: Aim::along(line), fire, weapon, ..Controls::default() }.moving(axes))
    }
}

fn play_out(
    battle: &mut Battle,
    mut pilot: impl FnMut(&Battle) -> Option<Controls>,
) -> (Outcome, f32) {
    loop {
        if let Some((outcome, tick)) = battle.shown().outcome {
            return (outcome, tick.seconds());
        }
        battle.fly(1, &mut pilot);
    }
}

#[test]
fn two_fronts_is_lost_hands_off() {
    for seed in 1..=5 {
        let (outcome, seconds) = play_out(&mut two_fronts(seed), |_| None);
        assert_eq!(outcome, Outcome::Lost);
        assert!((60.0..=90.0).contains(&seconds), "seed {seed} ended at {seconds} s");
    }
}

#[test]
fn two_fronts_has_first_contact_within_ten_seconds() {
    let mut battle = two_fronts(1);
    let events = battle.fly(600, raider(&[0], 0.0));
    let red = |by| battle.scenario().team(by) == Team::Red;
    assert!(
        events.iter().any(|event| matches!(event.what, Happening::Fired { by, .. } if red(by)))
    );
}

#[test]
fn two_fronts_is_lost_by_the_same_pilot_flying_to_both_fronts_in_one_take() {
    for (seed, order) in (1..=3).flat_map(|seed| [(seed, [0, 1]), (seed, [1, 0])]) {
        assert_eq!(play_out(&mut two_fronts(seed), raider(&order, 0.5)).0, Outcome::Lost);
    }
}

#[test]
fn two_fronts_is_won_in_two_takes_by_a_pilot_who_fires_half_the_time() {
    for seed in 1..=5 {
        let mut battle = two_fronts(seed);
        assert_eq!(play_out(&mut battle, raider(&[0], 0.5)).0, Outcome::Lost);
        battle.travel(0, UnitId(1));
        assert_eq!(play_out(&mut battle, raider(&[1], 0.5)).0, Outcome::Won, "seed {seed}");
    }
}

fn beachhead(seed: u64) -> Battle {
    let options = Options { seed: Some(seed), ..Options::default() };
    Battle::new(mission::load("beachhead".as_ref(), &options).unwrap())
}

/// Steers a hull by the chart for the nearest unit of the first unfinished objective in `order`,
/// with its first weapon. It turns its second on aircraft, and flares whatever hunts it.
fn skipper(order: &[usize]) -> impl FnMut(&Battle) -> Option<Controls> {
    move |battle| {
        let (scenario, world) = (battle.scenario(), battle.shown());
        let me = &world[battle.seat().vehicle()?];
        let distance = |unit: &&Unit| unit.position.distance(me.position) as u32;
        let living = |n: &usize| {
            scenario.objectives[*n]
                .units
                .iter()
                .map(|&id| &world[id])
                .filter(|unit| unit.is_alive())
        };
        let goal = order.iter().find_map(|n| living(n).min_by_key(distance))?;
        let attackers =
            world.living().filter(|unit| unit.plan.target == Some(me.id) && distance(unit) < 400);
        let target = attackers.filter(|_| me.position.y > 0.0).min_by_key(distance).unwrap_or(goal);
        let weapon = u8::from(scenario.kind(target.id).motion.flies());

        let (at, (_, realm)) = (me.position.xz(), scenario.kind(me.id).motion.hull()?);
        let corner = scenario.terrain.next_corner(realm, at, goal.position.xz());
        let course = corner.unwrap_or(goal.position.xz()) - at;
        let axes = Vec3::new(
            turn_between(me.heading, bearing(course)) * 2.0,
            0.0,
            f32::from(distance(&goal) > 260),
        );
        let line = aim_point(me.position, target, scenario.weapon_of(me.id, weapon)?) - me.position;
        let (fire, flares) = (distance(&target) < 600, me.is_hunted(world.tick));
        Some(
            Controls { aim: Aim::along(line), fire, flares, weapon, ..Controls::default() }
                .moving(axes),
        )
    }
}

#[test]
fn beachhead_is_lost_hands_off_and_won_by_a_tank_and_then_a_submarine() {
    for seed in 1..=4 {
        assert_eq!(play_out(&mut beachhead(seed), |_| None).0, Outcome::Lost);
        let mut battle = beachhead(seed);
        assert_eq!(play_out(&mut battle, skipper(&[0, 2])).0, Outcome::Lost, "seed {seed}");
        battle.travel(0, UnitId(1));
        assert_eq!(play_out(&mut battle, skipper(&[1])).0, Outcome::Won, "seed {seed}");
    }
}
