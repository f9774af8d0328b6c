//! Battles that must give the same hashes on every platform. `.ci/cross` runs this on the others.

use std::collections::BTreeSet;

use xxhash_rust::xxh3::Xxh3;

use super::sandbox;
use crate::battle::{Battle, Command, Seat};
use crate::bot::Demonstration;
use crate::files::{assets, campaign};
use crate::missions;
use crate::missions::Options;
use crate::missions::skirmish::{Forces, SkirmishMap};
use crate::sim::{Aim, Controls, Difficulty, EventKind, Replay, Tick, UnitId, Warp, WarpKind};
use crate::terrain::{Landscape, Terrain};

#[derive(Default)]
struct Record {
    /// A line for each battle: its name, and a hash of a world from each second.
    lines: String,
    kinds: BTreeSet<String>,
    weapons: BTreeSet<String>,
}

impl Record {
    /// Notes a weapon that is used without being fired.
    fn note_in_hand(&mut self, battle: &Battle, id: UnitId) {
        let weapon = battle.scenario().weapon_of(id, battle.shown()[id].controls.weapon);
        self.weapons.extend(weapon.map(|weapon| weapon.name.clone()));
    }

    fn play(
        &mut self,
        name: &str,
        mut battle: Battle,
        mut next: impl FnMut(&Battle) -> Option<Command>,
    ) {
        let mut hash = Xxh3::new();
        while let Some(command) = next(&battle) {
            for event in battle.apply(command).unwrap().to_vec() {
                let weapon = match event.what {
                    EventKind::Fired { weapon, .. } | EventKind::Hit { weapon, .. } => weapon,
                    EventKind::Blocked { by, weapon, .. } => {
                        self.note_in_hand(&battle, by);
                        weapon
                    }
                    EventKind::Hooked { by, .. }
                    | EventKind::Strung { by, .. }
                    | EventKind::Warned { by, .. } => {
                        self.note_in_hand(&battle, by);
                        continue;
                    }
                    EventKind::Departed { warp: Warp { means: WarpKind::Weapon(weapon), .. } } => {
                        weapon
                    }
                    _ => continue,
                };
                self.weapons.insert(battle.scenario().weapon(weapon).name.clone());
            }
            battle.settle();
            if battle.present().0.is_multiple_of(60) {
                hash.update(&battle.shown().to_bytes());
            }
        }
        hash.update(&battle.shown().to_bytes());
        let scenario = battle.scenario();
        self.kinds.extend(scenario.ids().map(|id| scenario.kind(id).name.clone()));
        self.lines += &format!("{:016x} {name}\n", hash.digest());
    }
}

/// Each vehicle of the squad in turn is taken from the start, and fires each of its weapons.
fn layers(battle: &Battle, ticks_each: u32) -> impl FnMut(&Battle) -> Option<Command> + use<> {
    let scenario = battle.scenario();
    let mut commands = Vec::new();
    for id in scenario.squad().filter(|&id| scenario.is_there_at_first(id)).take(5) {
        commands.push(Command::Travel(Tick::START, Seat::Vehicle(id)));
        let weapons = scenario.weapons_of(id).count() as u32;
        commands.extend((0..ticks_each).map(|tick| {
            let aim = Aim::along(glam::Vec3::new(tick as f32 * 0.0002, -0.1, -1.0));
            let weapon = (tick * weapons / ticks_each) as u8;
            let (fire, detonate) = (tick % 90 < 60, tick % 200 == 199);
            let controls = Controls { aim, weapon, fire, detonate, ..Controls::default() };
            Command::Step(Some(controls.moving(glam::Vec3::new(0.1, 0.0, 0.6))))
        }));
    }
    commands.extend((0..1800).map(|_| Command::Step(None)));
    let mut commands = commands.into_iter();
    move |_| commands.next()
}

/// If it fails on every platform, a rule or a mission has changed: see `docs/architecture.md`.
#[test]
fn they_use_everything_and_give_the_same_hashes_on_every_platform() {
    let mut record = Record::default();
    for entry in campaign::missions() {
        let scenario =
            missions::load_at(entry.name.as_ref(), Difficulty::Normal, &Options::default())
                .unwrap();
        let mut show = Demonstration::new(&entry.outline().show);
        record.play(&entry.name, Battle::new(scenario), |battle| show.next(battle));
    }

    let generated = |landscape: Landscape| {
        let terrain: Terrain = landscape.generate().try_into().unwrap();
        let shapes = crate::ground::caves_and_arches(&terrain, &landscape);
        let map = SkirmishMap::new(String::new(), terrain).unwrap().with_shapes(shapes);
        let forces = Forces { difficulty: Difficulty::Hard, ..Forces::default() };
        map.stage(&map.deploy(&forces), Replay::Intent).unwrap()
    };
    let rugged = Landscape {
        seed: 77,
        land: 9,
        islands: 2,
        relief: 9,
        roughness: 10,
        erosion: 10,
        caves: 6,
    };
    let mut on_a_recipe = sandbox(3, 8, Replay::Intent);
    on_a_recipe.terrain = assets::drill_ground();
    on_a_recipe.survey.take();
    for (name, scenario) in [
        ("sandbox", sandbox(1, 24, Replay::Intent)),
        ("sandbox, replayed exactly", sandbox(2, 24, Replay::Exact)),
        ("sandbox on a repeated map", sandbox(3, 60, Replay::Intent)),
        ("sandbox on a map made from a recipe", on_a_recipe),
        ("skirmish on generated islands", generated(Landscape::default())),
        ("skirmish on rugged ones", generated(rugged)),
    ] {
        let battle = Battle::new(scenario);
        let commands = layers(&battle, 1200);
        record.play(name, battle, commands);
    }

    let tuning = assets::tuning();
    assert_eq!(record.kinds, tuning.kinds.into_iter().map(|kind| kind.name).collect());
    assert_eq!(record.weapons, tuning.weapons.into_iter().map(|weapon| weapon.name).collect());
    let stored = include_str!("../../../tests/hashes.txt");
    assert!(record.lines == stored, "tests/hashes.txt differs from these:\n{}", record.lines);
}
