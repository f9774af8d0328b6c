//! The tuning that a save carries, and the defaults for what an old one lacks.

use super::*;
use crate::files::assets;

#[test]
fn the_built_in_tuning_leaves_no_number_to_the_defaults_for_old_saves() {
    let written: toml::Table = toml::from_str(include_str!("../../../assets/tuning.toml")).unwrap();
    for (table, read) in toml::Table::try_from(assets::tuning()).unwrap() {
        // The rows of kinds and weapons have optional fields, and are lists rather than tables.
        for number in read.as_table().into_iter().flat_map(|it| it.keys()) {
            let value = written.get(&table).and_then(|it| it.get(number));
            assert!(value.is_some(), "assets/tuning.toml lacks {table}.{number}");
        }
    }
}

#[test]
fn every_number_outside_the_kinds_and_weapons_has_a_limit() {
    let mut arena = Arena::at_sea();
    let pilot = arena.add(Blue, "helicopter", [0.0, 50.0, 0.0]);
    arena.scenario.tuning = assets::close_quarters_tuning();
    // The cargo's numbers are checked only in a battle that has things.
    arena.load(pilot, ThingKind::Crate);
    assert_eq!(arena.scenario.check(), Ok(()));

    let sound = toml::Table::try_from(&arena.scenario.tuning).unwrap();
    for (table, numbers) in &sound {
        for (number, value) in numbers.as_table().into_iter().flatten() {
            let huge = match value {
                toml::Value::Float(_) => toml::Value::Float(1e9),
                toml::Value::Integer(_) => toml::Value::Integer(1_000_000_000),
                toml::Value::Boolean(_) => continue,
                _ => toml::toml! { turns = 0 take_s = 15 }.into(),
            };
            let mut spoilt = sound.clone();
            spoilt[table][number] = huge;
            arena.scenario.tuning = spoilt.try_into().unwrap();
            assert!(arena.scenario.check().is_err(), "{table}.{number} has no limit");
        }
    }
}

#[test]
fn a_token_is_taken_from_as_far_as_the_battles_own_tuning_says() {
    for (token_reach_m, fuel) in [(40.0, 0), (60.0, 600)] {
        let mut arena = Arena::at_sea();
        let pilot = arena.add(Blue, "helicopter", [0.0, 50.0, 0.0]);
        arena.scenario.time.tokens.push(Token { at: Vec3::new(50.0, 50.0, 0.0), fuel: 600 });
        arena.scenario.tuning.warps.token_reach_m = token_reach_m;
        let (world, _) = arena.play(2, &[pilot], |_, _| Controls::default());
        assert_eq!(world.fuel(Blue), fuel);
    }
}
