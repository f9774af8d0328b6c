//! Lessons as records on the timeline, and what wingmen make of them.

use glam::{Vec3, Vec3Swizzles};

use super::*;
use crate::doctrine::Doctrine;
use crate::doctrine::{Audience, Correction, Example, Fit, Scope};
use crate::sim::testing::Arena;
use crate::sim::{
    Aim, Context, EventKind, HOVER_M, Order, OrderStyle, Parameter, Tactic, Task, Team, approach,
};

const PLAYER: UnitId = UnitId(0);
const WINGMAN: UnitId = UnitId(1);
const FLAK: UnitId = UnitId(2);

/// The wingman starts too far from the player to follow, and in sight of a flak that lasts.
fn range(seed: u64) -> Scenario {
    let mut arena = Arena::at_sea();
    for x in [-350.0, 350.0] {
        let id = arena.add_armed(Team::Blue, "helicopter", [x, 60.0, 550.0], "gun");
        arena.edit(id).health = 1000;
    }
    let flak = arena.add_armed(Team::Red, "turret", [0.0; 3], "flak");
    arena.edit(flak).health = 60_000;
    Scenario { seed, ..arena.scenario }
}

fn fit(battle: &Battle, examples: Vec<Example>) -> Fit {
    battle.teacher().doctrine().with(examples).solve(&battle.scenario().tuning).unwrap()
}

impl Battle {
    fn learn(&mut self, examples: Vec<Example>) {
        self.obey(Command::Teach(Box::new(fit(self, examples))));
    }

    pub fn correct(&mut self, correction: Correction, pupil: UnitId, scope: Scope) {
        self.learn(vec![self.teacher().correction(correction, pupil, scope)]);
    }

    fn apart_m(&self, a: UnitId, b: UnitId) -> f32 {
        self.shown()[a].position.xz().distance(self.shown()[b].position.xz())
    }
}

fn always(parameter: Parameter, value: f32) -> Vec<Example> {
    vec![Example {
        wanted: [(parameter, value)].into(),
        context: Context::default(),
        ..Example::default()
    }]
}

/// What the team learns from a take that fights the flak from one spot.
fn taught_from(range_m: f32, height_m: f32) -> Fit {
    let mut battle = Battle::new(range(1));
    let spot = (battle.shown()[PLAYER].position.with_y(0.0).normalize() * range_m)
        .with_y(height_m - HOVER_M);
    battle.fly(1800, |battle| {
        let mut me = battle.shown()[PLAYER].clone();
        let line = battle.shown()[FLAK].position - battle.shown()[PLAYER].position;
        let controls =
            Controls { aim: Aim::along(line), fire: line.length() < 500.0, ..Controls::default() };
        Some(controls.moving(approach(
            battle.scenario(),
            battle.scenario().unbroken_ground(),
            &mut me,
            spot,
            battle.present(),
        )))
    });
    battle.travel(0, WINGMAN);
    fit(&battle, battle.teacher().imitation(&Audience::default()))
}

#[test]
fn a_wingman_taught_from_a_cautious_take_keeps_off_and_one_from_a_reckless_take_closes_in() {
    let cautious = taught_from(440.0, 150.0);
    let reckless = taught_from(110.0, 30.0);
    let said = cautious.doctrine().examples[0].sentence();
    assert!(said.starts_with("keeps 440 m from flak, flies 150 m up"), "{said}");
    for seed in 1..=5 {
        let [cautious, reckless] = [&cautious, &reckless].map(|fit| {
            let mut battle = Battle::with_doctrine(range(seed), fit);
            let (mut events, mut mean) = (battle.watch(900), Vec3::ZERO);
            for _ in 0..45 {
                events.extend(battle.watch(60));
                mean += Vec3::new(
                    battle.apart_m(WINGMAN, FLAK),
                    battle.shown()[WINGMAN].position.y,
                    0.0,
                ) / 45.0;
            }
            let is_a_hit = |it: &&Event| matches!(it.what, EventKind::Hit { by: WINGMAN, .. });
            (mean.x, mean.y, events.iter().filter(is_a_hit).count())
        });
        println!("seed {seed}: range, height, hits dealt: {cautious:?} {reckless:?}");
        assert!((cautious.0 - 440.0).abs() < 44.0 && (cautious.1 - 150.0).abs() < 15.0);
        assert!(reckless.0 < 160.0 && reckless.1 < 45.0);
        assert!(reckless.2 > cautious.2 * 2);
    }
}

#[test]
fn each_correction_changes_what_the_wingman_does() {
    let after = |correction: Option<Correction>| {
        let mut battle = Battle::new(range(1));
        battle.watch(900);
        correction.into_iter().for_each(|it| battle.correct(it, WINGMAN, Scope::Order));
        battle.watch(900);
        let shots = battle
            .watch(300)
            .iter()
            .filter(|it| matches!(it.what, EventKind::Fired { by: WINGMAN, .. }))
            .count();
        (battle.apart_m(WINGMAN, FLAK), battle.shown()[WINGMAN].position.y, shots)
    };
    let (range_m, _, shots) = after(None);
    assert!(after(Some(Correction::Closer)).0 < range_m - 30.0);
    assert!(after(Some(Correction::Further)).0 > range_m + 40.0);
    assert!(after(Some(Correction::Higher)).1 > 66.0);
    assert!(after(Some(Correction::Lower)).1 < 54.0);
    assert!(shots > 0 && after(Some(Correction::HoldFire)).2 == 0);
    assert!(after(Some(Correction::FallBack)).0 > 520.0);
}

#[test]
fn a_taught_wingman_follows_at_its_distance_and_leaves_the_formation_for_its_range() {
    let mut scenario = range(1);
    scenario.units[WINGMAN.slot()].position = Vec3::new(-300.0, 60.0, 600.0);
    scenario.units[FLAK.slot()].position.z = -900.0;
    let mut battle = Battle::new(scenario.clone());
    battle.learn(always(Parameter::Following, 150.0));
    battle.fly(1200, |_| Some(Controls::default()));
    assert!((battle.apart_m(WINGMAN, PLAYER) - 150.0).abs() < 8.0);

    scenario.units[FLAK.slot()].position = Vec3::new(-350.0, 4.0, 150.0);
    let mut battle = Battle::new(scenario);
    battle.fly(300, |_| Some(Controls::default()));
    assert_eq!(battle.shown()[WINGMAN].plan.tactic, Tactic::Follow(PLAYER));
    battle.learn(always(Parameter::Range, 120.0));
    battle.fly(900, |_| Some(Controls::default()));
    assert!(battle.apart_m(WINGMAN, FLAK) < 180.0);
    assert_eq!(battle.spans().len(), 1, "a lesson does not end a take");
}

#[test]
fn a_wingman_that_falls_back_comes_down_to_the_pad_and_returns_repaired() {
    let mut arena = Arena { scenario: range(1) };
    arena.add(Team::Blue, "pad", [700.0, 0.0, 700.0]);
    arena.edit(WINGMAN).health = 60;
    let mut battle = Battle::new(arena.scenario);
    battle.learn(always(Parameter::Height, 200.0));
    while battle.shown()[WINGMAN].health > 40 && battle.present() < Tick(20_000) {
        battle.watch(1);
    }
    battle.correct(Correction::FallBack, WINGMAN, Scope::Order);
    let events = battle.watch(2400);
    assert!(events.iter().any(|it| matches!(it.what, EventKind::Repaired { unit: WINGMAN, .. })));
    assert_ne!(battle.shown()[WINGMAN].plan.tactic, Tactic::Retreat);
}

#[test]
fn a_wingman_that_saves_its_seekers_fires_none() {
    let fired = |uses: f32| {
        let mut scenario = range(1);
        let seeker = scenario.tuning.weapon_named("seeker").unwrap();
        scenario.units[WINGMAN.slot()].weapons.push(seeker);
        let mut battle = Battle::new(scenario);
        battle.learn(always(Parameter::Seekers, uses));
        battle
            .watch(2400)
            .iter()
            .any(|it| matches!(it.what, EventKind::Fired { weapon, .. } if weapon == seeker))
    };
    assert_eq!([fired(1.0), fired(0.0)], [true, false]);
}

#[test]
fn a_lesson_for_one_order_ends_with_the_next_and_the_enemy_learns_nothing() {
    let mut battle = Battle::new(range(1));
    battle.correct(Correction::HoldFire, WINGMAN, Scope::Order);
    battle.correct(Correction::Higher, WINGMAN, Scope::Battle);
    battle.watch(30);
    assert_eq!(
        battle.shown().units.iter().map(|it| it.plan.holds_fire).collect::<Vec<_>>(),
        [false, true, false]
    );
    assert_eq!(battle.shown().training.weights_for(battle.scenario(), FLAK).count(), 0);
    battle.obey(Command::Order(Order::new(
        battle.present(),
        vec![WINGMAN],
        Task::Hold,
        OrderStyle::default(),
    )));
    battle.correct(Correction::Higher, WINGMAN, Scope::Battle);
    battle.watch(30);
    assert!(!battle.shown()[WINGMAN].plan.holds_fire);
    assert_eq!(battle.teacher().doctrine().examples.len(), 1);
}

#[test]
fn a_lesson_is_undone_with_its_examples_and_a_save_carries_both() {
    let mut untaught = Battle::new(range(1));
    let mut battle = Battle::new(range(1));
    untaught.watch(600);
    battle.watch(300);
    battle.correct(Correction::Further, WINGMAN, Scope::Team);
    battle.watch(300);
    let hash = battle.shown().hash();
    let doctrine = battle.teacher().doctrine();
    assert_eq!(
        Lane::all(&battle).last().unwrap().marks,
        [Mark { tick: Tick(300), kind: MarkKind::Lesson }]
    );
    battle.obey(Command::Undo);
    assert_eq!(
        (battle.shown().hash(), battle.teacher().doctrine()),
        (untaught.shown().hash(), Doctrine::default())
    );

    let mut battle = battle.reopened().unwrap();
    battle.obey(Command::Redo);
    assert_eq!((battle.shown().hash(), battle.teacher().doctrine()), (hash, doctrine));
}

#[test]
fn a_newer_lesson_given_earlier_is_not_undone_by_an_older_one_that_comes_later() {
    let mut battle = Battle::new(range(1));
    battle.watch(300);
    battle.learn(always(Parameter::Fire, 0.0));
    battle.travel(0, PLAYER);
    assert_eq!(battle.teacher().lesson_ahead(), Some(Tick(300)));
    battle.learn(always(Parameter::Fire, 1.0));
    battle.watch(400);
    assert!(!battle.shown()[WINGMAN].plan.holds_fire && battle.teacher().lesson_ahead().is_none());
}
