use glam::{Vec2, Vec3Swizzles};

use super::*;
use crate::files::heightmap;
use crate::sim::{Happening, Outcome, Stepper, TICKS_PER_SECOND, World};
use crate::terrain::{HeightMap, Landscape, Realm};

fn generated(landscape: Landscape) -> Theatre {
    Theatre::new(landscape.to_string(), landscape.generate().try_into().unwrap()).unwrap()
}

/// The built-in maps, then some with the usual sliders.
fn usual(seeds: u32) -> impl Iterator<Item = Theatre> {
    let stored = |file: MapFile| Theatre::new(file.name.clone(), file.read().unwrap()).unwrap();
    let seeded = (1..=seeds).map(|seed| generated(Landscape { seed, ..Default::default() }));
    MapFile::built_in().into_iter().map(stored).chain(seeded)
}

fn stage(theatre: &Theatre, forces: &Forces) -> Scenario {
    let staged = theatre.stage(&theatre.deploy(forces), Replay::Intent);
    staged.unwrap_or_else(|error| panic!("{}: {error:#}", theatre.name))
}

/// Leaves the battle to the autopilots until `is_over` or the time is up. Returns which.
fn watch(scenario: &Scenario, seconds: u32, mut is_over: impl FnMut(&Happening) -> bool) -> bool {
    let (mut world, mut stepper) = (World::at_start(scenario), Stepper::default());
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
    for theatre in usual(0).chain((0..60).map(Landscape::arbitrary).map(generated)) {
        let (scenario, name) = (stage(&theatre, &most), &theatre.name);
        let terrain = &scenario.terrain;
        let ids = || scenario.ids().filter(|&id| scenario.placement(id).hangar.is_none());
        for (id, other) in ids().flat_map(|id| ids().map(move |other| (id, other))) {
            let (at, there) = (scenario.placement(id).position, scenario.placement(other).position);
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
    for theatre in usual(30) {
        // The sound is all cliffs.
        let unfit: &[&str] = if theatre.name == "sound" { &["turrets", "tanks"] } else { &[] };
        assert_eq!(theatre.deploy(&Forces::default()).left_out, unfit, "{}", theatre.name);
    }
}

#[test]
fn each_kind_finds_its_enemy_by_itself() {
    for theatre in usual(4).chain((0..18).map(Landscape::arbitrary).map(generated)) {
        for (n, kind) in VEHICLES.into_iter().enumerate() {
            let mut forces = Forces { vehicles: [0; 4], bases: false, ..Forces::default() };
            forces.vehicles[n] = 2;
            if theatre.deploy(&forces).left_out.is_empty() {
                let is_hit = |what: &Happening| matches!(what, Happening::Hit { .. });
                assert!(watch(&stage(&theatre, &forces), 150, is_hit), "{}: {kind}", theatre.name);
            }
        }
    }
}

#[test]
fn left_to_the_autopilots_a_battle_ends_and_easy_is_won_and_hard_is_lost() {
    let mut wins = [0; 3];
    for (n, theatre) in usual(6).enumerate() {
        for difficulty in [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard] {
            let forces = Forces { difficulty, bases: n % 4 != 3, ..Forces::default() };
            let has_ended = watch(&stage(&theatre, &forces), 1200, |what| {
                let Happening::Ended { outcome } = what else { return false };
                wins[difficulty as usize] += u32::from(*outcome == Outcome::Won);
                true
            });
            assert!(
                has_ended || difficulty == Difficulty::Normal,
                "{} {difficulty:?}",
                theatre.name
            );
        }
    }
    let maps = usual(6).count() as u32;
    assert!(wins[0] == maps && wins[1] < maps && wins[1] > wins[2], "{wins:?} of {maps}");
}

#[test]
fn what_a_map_has_no_room_for_is_named_and_left_out_of_both_sides() {
    for (height_m, missing, vehicles) in
        [(-40.0, &["bases", "tanks"], 6), (20.0, &["boats", "submarines"], 5)]
    {
        let theatre = Theatre::new("flat".into(), Terrain::shaped(|_| height_m)).unwrap();
        let deployment = theatre.deploy(&Forces::default());
        assert_eq!(deployment.left_out, missing);
        assert_eq!([Team::Blue, Team::Red].map(|team| deployment.vehicles(team)), [vehicles; 2]);
        theatre.stage(&deployment, Replay::Intent).unwrap();
    }
}

#[test]
fn a_battle_with_nobody_in_it_or_no_space_is_refused() {
    let islet = Terrain::shaped(|at: Vec2| (90.0 - at.length()).clamp(-40.0, 5.0));
    let theatre = Theatre::new("islet".into(), islet).unwrap();
    let tanks = theatre.deploy(&Forces { vehicles: [0, 0, 0, 3], ..Forces::default() });
    assert!(theatre.stage(&tanks, Replay::Intent).unwrap_err().to_string().contains("room"));

    let puddle =
        HeightMap { width: 2, depth: 2, samples: vec![0; 4], ..theatre.terrain.map().clone() };
    let refusal = Theatre::new("puddle".into(), puddle.try_into().unwrap()).err().unwrap();
    assert_eq!(refusal.to_string(), "puddle is 10 m across, and a skirmish needs 900 m");
}

#[test]
fn a_players_terrains_are_listed_and_a_broken_one_is_named() {
    let (folder, map) = (tempfile::tempdir().unwrap(), Landscape::default().generate());
    std::fs::write(folder.path().join("atoll.png"), heightmap::encode(&map).unwrap()).unwrap();
    std::fs::write(folder.path().join("broken.png"), "not a picture").unwrap();
    let [atoll, broken] = &MapFile::in_folder(folder.path())[..] else { panic!() };
    assert_eq!((&*atoll.name, atoll.read().unwrap().map()), ("atoll", &map));
    assert!(format!("{:#}", broken.read().unwrap_err()).contains("broken.png"));
}
