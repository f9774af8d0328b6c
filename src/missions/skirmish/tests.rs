use glam::{Vec2, Vec3Swizzles};

use super::*;
use crate::files::heightmap;
use crate::sim::{EventKind, Outcome, Stepper, TICKS_PER_SECOND, World};
use crate::terrain::{HeightMap, Landscape, Realm};

fn generated(landscape: Landscape) -> SkirmishMap {
    SkirmishMap::new(landscape.to_string(), landscape.generate().try_into().unwrap()).unwrap()
}

/// The built-in maps, then some with the usual sliders.
fn usual(seeds: u32) -> impl Iterator<Item = SkirmishMap> {
    let stored = |file: MapFile| {
        SkirmishMap::new(file.name.clone(), file.read().unwrap().try_into().unwrap()).unwrap()
    };
    let seeded = (1..=seeds).map(|seed| generated(Landscape { seed, ..Default::default() }));
    MapFile::built_in().into_iter().map(stored).chain(seeded)
}

fn stage(map: &SkirmishMap, forces: &Forces) -> Scenario {
    let staged = map.stage(&map.deploy(forces), Replay::Intent);
    staged.unwrap_or_else(|error| panic!("{}: {error:#}", map.name))
}

/// Leaves the battle to the autopilots until `is_over` or the time is up. Returns whether it was over.
fn watch(scenario: &Scenario, seconds: u32, mut is_over: impl FnMut(&EventKind) -> bool) -> bool {
    let mut world = World::at_start(scenario);
    let mut stepper = Stepper::default();
    (0..seconds * TICKS_PER_SECOND).any(|_| {
        stepper.step(scenario, &mut world, &[], &[]);
        stepper.events().iter().any(|event| is_over(&event.what))
    })
}

#[test]
fn on_any_map_everyone_starts_on_their_own_ground_apart_and_within_reach_of_the_enemy() {
    let most = Forces {
        vehicles: [MOST_OF_A_KIND; 4],
        turrets: MOST_TURRETS,
        difficulty: Difficulty::Hard,
        ..Forces::default()
    };
    for map in usual(0).chain((0..60).map(Landscape::arbitrary).map(generated)) {
        let scenario = stage(&map, &most);
        let name = &map.name;
        let terrain = &scenario.terrain;
        let ids = || scenario.ids().filter(|&id| scenario.placement(id).hangar.is_none());
        for (id, other) in ids().flat_map(|id| ids().map(move |other| (id, other))) {
            let at = scenario.placement(id).position;
            let there = scenario.placement(other).position;
            let (kind, other_kind) = (scenario.kind(id), scenario.kind(other));
            assert!(
                id == other || at.distance(there) > kind.radius_m + other_kind.radius_m,
                "{name}"
            );
            assert!(
                kind.is_vehicle() || terrain.room(Realm::Land, at.xz()) > kind.radius_m,
                "{name}"
            );
            if let Some((_, realm)) = kind.motion.hull().filter(|_| kind.name == other_kind.name) {
                assert!(terrain.connects(realm, at.xz(), there.xz()), "{name}: {}", kind.name);
            }
        }
    }
}

#[test]
fn the_usual_maps_have_room_for_the_usual_forces() {
    for map in usual(30) {
        // The sound is all cliffs, and the others are all stacks.
        let unfit: &[&str] = match map.name.as_str() {
            "sound" => &["turrets", "tanks"],
            "skerries" | "grotto" | "shoals" => &["bases", "tanks"],
            _ => &[],
        };
        assert_eq!(map.deploy(&Forces::default()).left_out, unfit, "{}", map.name);
    }
}

#[test]
fn each_kind_finds_its_enemy_by_itself() {
    for map in usual(4).chain((0..18).map(Landscape::arbitrary).map(generated)) {
        for (n, kind) in VEHICLES.into_iter().enumerate() {
            let mut forces = Forces { vehicles: [0; 4], bases: false, ..Forces::default() };
            forces.vehicles[n] = 2;
            if map.deploy(&forces).left_out.is_empty() {
                let is_hit = |what: &EventKind| matches!(what, EventKind::Hit { .. });
                assert!(watch(&stage(&map, &forces), 150, is_hit), "{}: {kind}", map.name);
            }
        }
    }
}

#[test]
fn left_to_the_autopilots_a_battle_ends_and_only_easy_is_often_won() {
    let mut wins = [0; 3];
    for (n, map) in usual(6).enumerate() {
        for difficulty in [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard] {
            let forces = Forces { difficulty, bases: n % 4 != 3, ..Forces::default() };
            let has_ended = watch(&stage(&map, &forces), 1200, |what| {
                let EventKind::Ended { outcome } = what else { return false };
                wins[difficulty as usize] += u32::from(*outcome == Outcome::Won);
                true
            });
            assert!(has_ended || difficulty == Difficulty::Normal, "{} {difficulty:?}", map.name);
        }
    }
    let maps = usual(6).count() as u32;
    assert!(wins[0] * 5 >= maps * 4 && wins[1] * 5 <= maps && wins[2] == 0, "{wins:?} of {maps}");
}

#[test]
fn what_a_map_has_no_room_for_is_named_and_left_out_of_both_sides() {
    for (height_m, missing, vehicles) in
        [(-40.0, &["bases", "tanks"], [6, 8]), (20.0, &["boats", "submarines"], [5, 7])]
    {
        let map = SkirmishMap::new("flat".into(), Terrain::shaped(|_| height_m)).unwrap();
        let deployment = map.deploy(&Forces::default());
        assert_eq!(deployment.left_out, missing);
        assert_eq!([Team::Blue, Team::Red].map(|team| deployment.vehicles(team)), vehicles);
        map.stage(&deployment, Replay::Intent).unwrap();
    }
}

#[test]
fn a_battle_with_nobody_in_it_or_no_space_is_refused() {
    let islet = Terrain::shaped(|at: Vec2| (90.0 - at.length()).clamp(-40.0, 5.0));
    let map = SkirmishMap::new("islet".into(), islet).unwrap();
    let tanks = map.deploy(&Forces { vehicles: [0, 0, 0, 3], ..Forces::default() });
    assert!(map.stage(&tanks, Replay::Intent).unwrap_err().to_string().contains("room"));

    let puddle = HeightMap { width: 2, depth: 2, samples: vec![0; 4], ..map.terrain.map().clone() };
    let refusal = SkirmishMap::new("puddle".into(), puddle.try_into().unwrap()).err().unwrap();
    assert_eq!(refusal.to_string(), "puddle is 10 m across, and a skirmish needs 900 m");
}

#[test]
fn a_players_terrains_are_listed_and_a_broken_one_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let map = Landscape::default().generate();
    std::fs::write(folder.path().join("atoll.png"), heightmap::encode(&map).unwrap()).unwrap();
    std::fs::write(folder.path().join("broken.png"), "not a picture").unwrap();
    let [atoll, broken] = &MapFile::in_folder(folder.path())[..] else { panic!() };
    assert_eq!((&*atoll.name, &atoll.read().unwrap()), ("atoll", &map));
    assert!(format!("{:#}", broken.read().unwrap_err()).contains("broken.png"));
}
