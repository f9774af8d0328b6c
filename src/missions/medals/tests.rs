use super::*;
use crate::battle::Move;
use crate::battle::tests::rift::moored_rift;
use crate::battle::{Command, Seat};
use crate::sim::Team;
use crate::sim::testing::{Arena, shooting_at};
use crate::sim::{CampaignSlot, Controls, DT, Goal, Objective};

/// Two helicopters, `a` and `b`, each face a target, `x` and `y`, which is the objective of the
/// campaign's first mission. `z` is a bystander.
pub fn range() -> Scenario {
    let mut arena = Arena::at_sea();
    for x in [0.0, 800.0] {
        arena.add_armed(Team::Blue, "helicopter", [x, 80.0, 500.0], "gun");
    }
    let reds = [0.0, 800.0, -800.0].map(|x| arena.add(Team::Red, "helicopter", [x, 80.0, 400.0]));
    let mut scenario = arena.scenario;
    for (unit, name) in scenario.units.iter_mut().zip(["a", "b", "x", "y", "z"]) {
        unit.name = name.into();
        unit.label = name.to_uppercase();
        unit.health = 10;
    }
    scenario.tuning.autopilot.sight_m = 1.0;
    scenario.tuning.autopilot.evade_s = DT;
    let text = "Destroy both".into();
    let units = reds[..2].into();
    scenario.objectives.push(Objective {
        text,
        goal: Goal::Destroy,
        units,
        ..Objective::default()
    });
    let (mission, revision) =
        (campaign::missions()[0].name.clone(), campaign::missions()[0].revision);
    Scenario {
        campaign_slot: Some(CampaignSlot { mission, difficulty: Difficulty::Normal, revision }),
        ..scenario
    }
}

fn shoot(battle: &mut Battle, unit: u16) {
    battle.obey(Command::Switch(Seat::Vehicle(UnitId(unit))));
    battle.fly(180, |_| Some(Controls { fire: true, ..Controls::default() }));
}

/// The second target falls three seconds after the first.
pub fn won(scenario: Scenario) -> Battle {
    let mut battle = Battle::new(scenario);
    (0..2).for_each(|unit| shoot(&mut battle, unit));
    battle
}

fn names(list: &str) -> Vec<String> {
    list.split(' ').map(Into::into).collect()
}

fn miss(battle: &Battle, rule: Rule) -> String {
    Victory::of(battle).unwrap().meets(&rule).err().unwrap_or_default()
}

#[test]
fn a_take_that_goes_on_after_a_load_counts_once() {
    let mut battle = Battle::new(range());
    battle.fly(2, |_| Some(Controls::default()));
    let mut battle = Battle::resume(battle.snapshot());
    (0..2).for_each(|unit| shoot(&mut battle, unit));
    assert_eq!((battle.spans().len(), miss(&battle, Rule::Takes(2))), (3, String::new()));
}

#[test]
fn each_kind_of_feat_is_met_or_says_why_not() {
    let battle = won(range());
    let by = |units, by: &str| Rule::SingleHanded { units: names(units), by: by.into() };
    for (rule, why) in [
        (Rule::Takes(2), ""),
        (Rule::Takes(1), "2 takes, needs 1"),
        (Rule::Destroy(names("x y")), ""),
        (Rule::Destroy(names("x z")), "Z survived"),
        (Rule::DestroyOnly(names("x y")), ""),
        (Rule::DestroyOnly(names("z")), "X and 1 more destroyed"),
        (Rule::Survive(names("a z")), ""),
        (Rule::Survive(names("y")), "Y lost"),
        (Rule::Unpiloted(names("z")), ""),
        (Rule::Unpiloted(names("a z")), "A piloted"),
        (Rule::Without(Move::Chord), ""),
        (Rule::With(Move::Chord), "Chord not used"),
        (Rule::Together { units: names("x y"), within_s: 3.5 }, ""),
        (by("x", "a"), ""),
        (by("x y", "a"), "Y fell to another"),
        (Rule::Survive(names("nobody")), "Not in this version of the mission"),
    ] {
        let name = format!("{rule:?}");
        assert_eq!(miss(&battle, rule), why, "{name}");
    }
    let hasty = Rule::Together { units: names("x y"), within_s: 2.0 };
    assert!(miss(&battle, hasty).ends_with("s apart, needs 2"));
}

#[test]
fn a_traveller_counts_as_the_vehicle_that_it_was() {
    let won = |is_hurt: bool| {
        let mut battle = moored_rift(|arena| {
            arena.edit(UnitId(0)).name = "a".into();
            arena.edit(UnitId(2)).name = "x".into();
            arena.edit(UnitId(2)).position = [0.0, 0.0, 150.0].into();
            arena.edit(UnitId(2)).route = vec![[0.0, 150.0].into()];
            arena.edit(UnitId(0)).health = 900;
            if is_hurt {
                arena.scenario.tuning.autopilot.sight_m = 200.0;
                arena.add_armed(Team::Red, "turret", [60.0, 0.0, -300.0], "flak");
            }
            let units = vec![UnitId(2)];
            arena.scenario.objectives.push(Objective { units, ..Objective::default() });
        });
        battle.enter();
        let me = battle.seat().vehicle().unwrap();
        battle.fly(400, |_| Some(Controls::default()));
        battle.fly(600, |it| Some(shooting_at(it.shown(), me, UnitId(2))));
        battle
    };
    let clean = won(false);
    let hurt = won(true);
    assert_eq!(miss(&clean, Rule::SingleHanded { units: names("x"), by: "a".into() }), "");
    assert_eq!(miss(&clean, Rule::Unharmed(names("a"))), "");
    assert_eq!(miss(&hurt, Rule::Unharmed(names("a"))), "Hammerheaded damaged");
}

#[test]
fn what_happens_after_the_victory_costs_no_medal() {
    let mut scenario = range();
    scenario.objectives[0].units.pop();
    let late = won(scenario);
    assert!(!late.shown()[UnitId(3)].is_alive());
    for rule in [Rule::Takes(1), Rule::Unharmed(names("y")), Rule::DestroyOnly(names("x"))] {
        assert_eq!(miss(&late, rule), "");
    }

    let mut scenario = range();
    scenario.objectives[0].units.remove(0);
    scenario.units[2].health = 9000;
    assert_eq!(miss(&won(scenario), Rule::Unharmed(names("x"))), "X damaged");
}

#[test]
fn a_slow_win_misses_only_the_time_medal_and_one_outside_the_campaign_has_no_verdict() {
    let par = campaign::missions()[0].par();
    let mut siege = range();
    siege.objectives[0].goal = Goal::Protect;
    siege.deadline = Some(par + 60);
    let mut slow = Battle::new(siege);
    slow.watch(par.0);
    assert!(Verdict::of(&slow).is_none());
    slow.watch(60);
    let [(_, time), (_, losses), _] = Verdict::of(&slow).unwrap().medals;
    assert!(time.unwrap_err().ends_with(&format!("needs {par}")) && losses.is_ok());
    assert!(Verdict::of(&won(range())).unwrap().win().medals.contains(&Medal::Time));
    assert!(Verdict::of(&won(Scenario { campaign_slot: None, ..range() })).is_none());
}
