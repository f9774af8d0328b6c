use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::*;
use crate::sim::testing::Arena;
use crate::sim::{Conduct, TargetKind, Tuning, Weight};

use Parameter::{Range, Retreat};

fn tuning() -> Tuning {
    Arena::at_sea().scenario.tuning
}

fn example(scope: Scope, context: Context, parameter: Parameter, value: f32) -> Example {
    let audience = Audience::new(scope, "Osprey");
    let wanted = [(parameter, value)].into();
    Example { audience, source: Source::Drill, context, wanted }
}

fn flak(damage: f32) -> Context {
    Context { damage, target: Some(TargetKind::Flak), ..Context::default() }
}

fn solved(examples: &[Example]) -> Fit {
    Doctrine { examples: examples.into() }.solve(&tuning()).unwrap()
}

fn value(fit: &Fit, pupil: &str, context: Context, parameter: Parameter) -> f32 {
    let value =
        fit.conduct(&Audience::new(Scope::Order, pupil), &context).value(parameter, &tuning());
    (value * 100.0).round() / 100.0
}

fn any_context(rng: &mut Pcg32) -> Context {
    Context {
        damage: rng.random_range(0.0..1.0),
        enemies: rng.random_range(0..=MOST_ENEMIES),
        target: TargetKind::ALL.get(rng.random_range(0..=TargetKind::ALL.len())).copied(),
        carrying: rng.random(),
        under_fire: rng.random(),
    }
}

/// Random weights in which every number depends on every feature, and every switch on two.
fn hidden_doctrine(rng: &mut Pcg32, tuning: &Tuning) -> Vec<Weight> {
    let features = Feature::all().collect::<Vec<_>>();
    let mut weights = Vec::new();
    for parameter in Parameter::ALL {
        let mut add = |feature, amount| weights.push(Weight { parameter, feature, amount });
        let (least, most) = parameter.limits().into_inner();
        if parameter.is_switch() {
            let sign = if parameter.stock(tuning) > 0.5 { -1.0 } else { 1.0 };
            for _ in 0..2 {
                add(
                    features[rng.random_range(1..features.len())],
                    sign * rng.random_range(0.6..1.0),
                );
            }
        } else {
            add(Feature::Always, (least + most) * 0.5 - parameter.stock(tuning));
            for &it in &features {
                add(it, rng.random_range(-0.08..0.08) * (most - least));
            }
        }
    }
    weights
}

#[test]
fn twenty_examples_of_a_hidden_doctrine_teach_it_for_situations_that_were_not_shown() {
    const UNSEEN: usize = 500;
    let tuning = tuning();
    for seed in 0..20 {
        let mut rng = Pcg32::seed_from_u64(seed);
        let hidden = hidden_doctrine(&mut rng, &tuning);
        let behaviour = |conduct: Conduct, parameter: Parameter| match parameter.is_switch() {
            true => f32::from(conduct.is_on(parameter, &tuning)),
            false => conduct.value(parameter, &tuning),
        };
        let mistakes = |fit: &Fit, context: &Context| {
            let truth = Conduct::of(&hidden, context);
            let learnt = fit.conduct(&Audience::default(), context);
            Parameter::ALL
                .into_iter()
                .filter(|&it| (behaviour(truth, it) - behaviour(learnt, it)).abs() > 0.01)
                .count()
        };
        // As a player does, the teacher watches a few situations and puts right the worst.
        let (mut shown, mut fit) = (Vec::new(), Fit::default());
        for _ in 0..20 {
            let watched = std::iter::repeat_with(|| any_context(&mut rng)).take(8);
            let context = watched.max_by_key(|context| mistakes(&fit, context)).unwrap();
            let wanted =
                Parameter::ALL.map(|it| (it, behaviour(Conduct::of(&hidden, &context), it)));
            shown.push(Example { context, wanted: wanted.into(), ..Example::default() });
            fit = solved(&shown);
        }
        assert_eq!(fit.clashes(), []);

        let (mut worst, mut wrong_switches) = (0.0f32, 0);
        for context in std::iter::repeat_with(|| any_context(&mut rng)).take(UNSEEN) {
            for parameter in Parameter::ALL {
                let truth = behaviour(Conduct::of(&hidden, &context), parameter);
                let learnt = behaviour(fit.conduct(&Audience::default(), &context), parameter);
                match parameter.is_switch() {
                    true => wrong_switches += usize::from(truth != learnt),
                    false => worst = worst.max((learnt - truth).abs() / truth),
                }
            }
        }
        let wrong = wrong_switches as f32 / (4 * UNSEEN) as f32;
        println!("seed {seed}: numbers within {worst}, switches wrong {wrong}");
        assert!(worst < 0.1 && wrong < 0.1, "seed {seed}: {worst}, {wrong}");
    }
}

#[test]
fn one_example_holds_always_and_a_second_is_put_down_to_what_differs() {
    let first = example(Scope::Team, flak(0.0), Range, 300.0);
    assert_eq!(value(&solved(std::slice::from_ref(&first)), "", Context::default(), Range), 300.0);
    let fit = solved(&[first, example(Scope::Team, flak(0.5), Range, 400.0)]);
    assert_eq!(value(&fit, "", flak(1.0), Range), 500.0);
    let weights: Vec<_> = fit.weights_for(&Audience::default()).map(|it| it.feature).collect();
    assert_eq!(weights, [Feature::Always, Feature::Damage]);
}

#[test]
fn of_two_examples_that_clash_the_newer_wins_and_both_are_named() {
    let ship = Context { target: Some(TargetKind::Ship), ..Context::default() };
    for (parameter, old, new) in [(Range, 200.0, 500.0), (Retreat, 1.0, 0.0)] {
        let told = [(ship, old), (flak(0.0), old), (flak(0.0), new)];
        let fit =
            solved(&told.map(|(context, value)| example(Scope::Team, context, parameter, value)));
        assert_eq!(fit.clashes(), [Clash { example: 1, with: 2, parameter }]);
        let is_nearer = |context, to: f32, than: f32| {
            let value = value(&fit, "", context, parameter);
            (value - to).abs() < (value - than).abs()
        };
        assert!(is_nearer(flak(0.0), new, old) && is_nearer(ship, old, new));
    }
}

#[test]
fn each_scope_stacks_on_the_wider_ones_and_reaches_only_its_own() {
    let mut examples = vec![example(Scope::Team, flak(0.0), Range, 300.0)];
    examples.push(example(Scope::Team, flak(0.5), Range, 400.0));
    for (scope, wanted, others) in [
        (Scope::Wingman, 350.0, 300.0),
        (Scope::Battle, 370.0, 370.0),
        (Scope::Order, 100.0, 370.0),
    ] {
        examples.push(example(scope, flak(0.0), Range, wanted));
        let fit = solved(&examples);
        assert_eq!(value(&fit, "Osprey", flak(0.0), Range), wanted);
        assert_eq!(value(&fit, "Osprey", flak(0.5), Range), wanted + 100.0);
        assert_eq!(value(&fit, "Kestrel", flak(0.0), Range), others);
    }
    assert_eq!(Doctrine { examples }.kept().examples.len(), 3);
}

#[test]
fn a_new_word_replaces_an_old_one_for_the_same_situation_even_in_a_narrower_scope() {
    let mut doctrine = Doctrine::default();
    doctrine.learn(example(Scope::Battle, flak(0.8), Range, 600.0));
    doctrine.learn(example(Scope::Battle, flak(0.0), Range, 300.0));
    doctrine.learn(example(Scope::Order, flak(0.0), Range, 100.0));
    doctrine.learn(example(Scope::Battle, flak(0.1), Range, 400.0));
    assert_eq!(doctrine.examples.len(), 2);
    assert_eq!(value(&solved(&doctrine.examples), "Osprey", flak(0.1), Range), 400.0);
}

#[test]
fn the_newest_word_is_obeyed_whatever_the_scopes_and_by_nobody_else() {
    for (first, second) in Scope::ALL.into_iter().flat_map(|a| Scope::ALL.map(|b| (a, b))) {
        let mut doctrine = Doctrine::default();
        let word = |scope, context, on| Example {
            source: Source::Correction,
            ..example(scope, context, Parameter::Fire, on)
        };
        doctrine.learn(word(first, flak(0.0), 0.0));
        doctrine.learn(word(second, Context::default(), 1.0));
        let fires =
            |pupil| value(&solved(&doctrine.examples), pupil, flak(0.0), Parameter::Fire) > 0.5;
        assert!(fires("Osprey"), "{first:?} {second:?}");
        assert_eq!(
            fires("Kestrel"),
            first.is_personal() || !second.is_personal(),
            "{first:?} {second:?}"
        );
    }
}

#[test]
fn calling_back_a_damaged_wingman_does_not_make_a_coward_of_a_sound_one() {
    let mut doctrine = Doctrine::default();
    doctrine.learn(Example {
        source: Source::Correction,
        ..example(Scope::Team, flak(0.6), Retreat, 1.0)
    });
    let fit = solved(&doctrine.examples);
    assert!(value(&fit, "", flak(0.6), Retreat) > 0.5 && value(&fit, "", flak(0.1), Retreat) < 0.5);
}

#[test]
fn any_examples_can_be_solved_and_those_not_named_as_clashing_are_met() {
    let (mut rng, tuning) = (Pcg32::seed_from_u64(1), tuning());
    for count in [1, 3, 12, 40, 200] {
        let any = |_| {
            let parameter = Parameter::ALL[rng.random_range(0..Parameter::ALL.len())];
            let scope = [Scope::Team, Scope::Wingman, Scope::Order][rng.random_range(0..3)];
            let context = any_context(&mut rng);
            example(scope, context, parameter, parameter.tidy(rng.random_range(parameter.limits())))
        };
        let fit = solved(&(0..count * 4).map(any).collect::<Vec<_>>());
        for (n, Example { audience, context, wanted, .. }) in
            fit.doctrine().examples.iter().enumerate()
        {
            let (&parameter, &wanted) = wanted.first_key_value().unwrap();
            let got = fit.conduct(audience, context).sum(parameter, &tuning);
            let is_met = match parameter.is_switch() {
                true => (got > 0.5) == (wanted > 0.5),
                false => (got - wanted).abs() < parameter.limits().end() * 0.006,
            };
            assert!(is_met || fit.clashes().iter().any(|clash| clash.example == n), "{count} {n}");
        }
    }
}

#[test]
fn an_example_reads_as_plain_words() {
    let said =
        |context, parameter, value| example(Scope::Team, context, parameter, value).sentence();
    assert_eq!(said(flak(0.5), Range, 300.0), "keeps 300 m from flak when damaged");
    let laden = Context { carrying: true, under_fire: true, ..Context::default() };
    assert_eq!(said(laden, Retreat, 1.0), "falls back when carrying and under fire");
}

#[test]
fn an_impossible_example_is_refused_by_its_number() {
    let examples = vec![example(Scope::Team, flak(0.0), Range, f32::NAN)];
    let refusal = Doctrine { examples }.solve(&tuning()).unwrap_err();
    assert_eq!(refusal.0, "example 1: range is NaN, and must be from 60 to 900");
}
