use std::path::{Path, PathBuf};

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::save;
use super::*;
use crate::battle::Lane;
use crate::battle::Snapshot;
use crate::battle::tests::sandbox;
use crate::battle::{Battle, Command, Piloting};
use crate::missions;
use crate::sim::testing::{Arena, moving, shooting_at};
use crate::sim::{Biome, Daylight, RULES, Replay, Scenario, Team, Tick, UnitId};
use crate::terrain::{HeightMap, Scale, Terrain};

const MISSION: &str = include_str!("../../tests/missions/raid.toml");

fn load_text(bytes: impl AsRef<[u8]>) -> Result<Scenario, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.toml");
    std::fs::write(&path, bytes).unwrap();
    missions::load(&path, &missions::Options::default()).map_err(|error| format!("{error:#}"))
}

#[test]
fn the_built_in_models_sounds_and_terrains_are_what_their_recipes_make() {
    let made = bake::build(Path::new(env!("CARGO_MANIFEST_DIR")), |_, _| ()).unwrap();
    assert!(made.len() > 30);
    for (path, bytes) in made {
        let built = Path::new(env!("OUT_DIR")).join("sounds").join(path.file_name().unwrap());
        let committed =
            std::fs::read(if extension(&path) == "wav" { &built } else { &path }).unwrap();
        // A PNG's bytes depend on the version of its compressor, so its samples are compared.
        let same = match path.extension().is_some_and(|extension| extension == "png") {
            true => heightmap::decode(&committed).unwrap() == heightmap::decode(&bytes).unwrap(),
            false => committed == bytes,
        };
        assert!(same, "{} is stale: run `overdub bake`", path.display());
    }
}

#[test]
fn every_kind_has_a_model_and_every_weapon_a_sound() {
    let tuning = assets::tuning();
    let models = assets::models();
    let sounds = assets::sounds();
    tuning.kinds.iter().for_each(|kind| assert!(!models[kind.name.as_str()].is_empty()));
    tuning
        .weapons
        .iter()
        .for_each(|weapon| assert!(!sounds[weapon.name.as_str()].samples.is_empty()));
    let pivot_m = |name| models["helicopter"].iter().find(|it| it.name == name).unwrap().pivot.y;
    assert_eq!(["body", "rotor", "tail_rotor", "gun"].map(pivot_m), [0.0, 2.4, 1.6, -1.4]);
}

#[test]
fn a_mission_reads_the_same_however_it_was_typed_or_saved() {
    let as_data = |scenario| rmp_serde::to_vec(&scenario).unwrap();
    let clean = as_data(load_text(MISSION).unwrap());
    let utf_16: Vec<u8> =
        format!("\u{feff}{MISSION}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let cased =
        MISSION.replace("team = \"red\"", "Team = \"RED\"").replace("heading_deg", "Heading-Deg");
    let cased =
        cased.replace("\"boat\"", "\"Boat\"").replace("raids = \"depot\"", "raids = \"Depot\"");
    let spaced = format!("\u{feff}\n\n{}\n\n", MISSION.replace('\n', "\r\n"));
    for variant in [utf_16, cased.into(), spaced.into()] {
        assert!(as_data(load_text(variant).unwrap()) == clean);
    }
}

#[test]
fn a_bad_mission_is_refused_with_its_file_and_its_cause() {
    for (good, bad, cause) in [
        ("deadline_s = 75", "deadline = 75", "line 5"),
        ("deadline_s = 75", "deadline_s = nan", "deadline_s"),
        ("kind = \"radar\"", "kind = \"barge\"", "\"barge\" is not one of the kinds"),
        ("weapons = [\"gun\"]", "weapons = [\"torpedo\"]", "only boats and submarines"),
        ("kind = \"boat\"", "kind = \"tank\"", "not on dry, level ground"),
        ("kind = \"boat\"", "kind = \"submarine\", depth_m = 500", "depth_m is from 0 to"),
        ("at = [170, 860]", "at = [-330, 930]", "not on open water"),
        ("at = [-10, 470]", "at = [-10, 47000]", "off the map"),
        ("at = [-10, 470]", "at = [nan, 0]", "off the map"),
        ("height_m = 66", "height_m = inf", "height"),
        ("name = \"blue-2\"", "name = \"blue-1\"", "two units are named"),
        ("units = [\"depot\"]", "units = [\"port\"]", "no unit is named \"port\""),
        ("terrain = \"archipelago\"", "terrain = \"gone.png\"", "gone.png"),
        (
            "terrain = \"archipelago\"",
            "terrain = \"archipelgo\"",
            "built-in ones are archipelago, ",
        ),
        ("title =", "My mission\ntitle =", "line 1"),
    ] {
        assert!(MISSION.contains(good), "{good}");
        let error = load_text(MISSION.replacen(good, bad, 1)).unwrap_err();
        assert!(error.contains("mine.toml") && error.contains(cause), "{error}");
    }
    assert!(load_text(vec![b'#'; 3 << 20]).unwrap_err().contains("over the limit"));
}

#[test]
fn the_sandbox_musters_on_any_terrain_and_grows_with_its_numbers() {
    let folder = tempfile::tempdir().unwrap();
    let terrain = folder.path().join("plateau.png");
    std::fs::write(&terrain, heightmap::encode(Terrain::shaped(|_| 200.0).map()).unwrap()).unwrap();
    let options = missions::Options { terrain: Some(terrain), ..Default::default() };
    let dry = missions::load(mission::SANDBOX.as_ref(), &options).unwrap();
    assert!(
        dry.ids().all(|id| !dry.kind(id).motion.floats() && dry.placement(id).position.y > 200.0)
    );

    let [small, large] = [24, 216].map(|units| sandbox(1, units, Replay::Intent));
    assert_eq!(large.terrain.half_size(), small.terrain.half_size() * 3.0);
}

/// Two takes that stand, one undone, and a branch.
#[test]
fn the_sandbox_musters_on_a_map_whose_copies_meet_at_a_cliff() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("ledge.png");
    // Level land or deep sea, which a wall at the western edge of the next copy cuts short.
    for (level, wall) in [(33_000, u16::MAX), (0, u16::MAX), (33_000, 0)] {
        let samples = (0..25).map(|n| if n % 5 == 0 { wall } else { level }).collect();
        let scale = Scale { cell_m: 200.0, low_m: -900.0, high_m: 900.0, water_m: 0.0 };
        heightmap::write(&path, &HeightMap { width: 5, depth: 5, samples, scale }).unwrap();
        let options = missions::Options {
            units: Some(96),
            terrain: Some(path.clone()),
            ..Default::default()
        };
        assert!(missions::load(mission::SANDBOX.as_ref(), &options).unwrap().squad().count() >= 48);
    }
}

fn played() -> Battle {
    let mut arena = Arena::at_sea();
    let [first, second] =
        [0.0, 50.0].map(|x| arena.add_armed(Team::Blue, "helicopter", [x, 70.0, 0.0], "gun"));
    let enemy = arena.add_armed(Team::Red, "boat", [0.0, 0.0, -400.0], "rockets");
    let mut battle = Battle::new(arena.scenario);
    battle.fly(900, |battle| Some(shooting_at(battle.shown(), first, enemy)));
    battle.obey(Command::KeepBranch("Alone".into()));
    battle.travel(100, second);
    battle.fly(500, |_| Some(moving(1.0, 0.0, 1.0)));
    battle.watch(50);
    battle.fly(55, |_| Some(moving(0.0, 1.0, 0.0)));
    battle.obey(Command::Undo);
    battle
}

fn reopened(battle: &Battle, rules: u32) -> Battle {
    Battle::resume(Snapshot::decode(&battle.snapshot().encode(rules, None, None).unwrap()).unwrap())
}

fn hash_at(battle: &mut Battle, tick: u32) -> u64 {
    battle.obey(Command::Preview(Tick(tick)));
    battle.shown().hash()
}

#[test]
fn a_save_brings_back_the_past_the_future_the_undone_and_the_branches() {
    let mut original = played();
    let mut loaded = reopened(&original, RULES);
    assert_eq!((loaded.seat(), loaded.play_log()), (original.seat(), original.play_log()));
    assert_eq!(loaded.journal().events, original.journal().events);
    for command in [Command::HandsOff, Command::Redo, Command::SwitchBranch("Alone".into())] {
        for battle in [&mut original, &mut loaded] {
            battle.obey(command.clone());
            battle.watch(150);
        }
        for tick in (0..=original.present().0).rev().step_by(77) {
            assert_eq!(hash_at(&mut loaded, tick), hash_at(&mut original, tick));
        }
    }
}

#[test]
fn under_changed_rules_the_present_the_takes_and_the_past_are_there_and_play_goes_on() {
    let mut original = played();
    // As a later game sees it: the same stored worlds, and helicopters that now fly differently.
    let mut snapshot = original.snapshot();
    let scenario = std::sync::Arc::make_mut(&mut snapshot.current.history.scenario);
    let crate::sim::Motion::Flies(flight) = &mut scenario.tuning.kinds[0].motion else { panic!() };
    flight.thrust_mps2 = 15.0;
    scenario.replay = Replay::Exact;
    let mut loaded =
        Battle::resume(Snapshot::decode(&snapshot.encode(RULES + 1, None, None).unwrap()).unwrap());

    assert_eq!(loaded.shown(), original.shown());
    assert_eq!(loaded.takes(), original.takes());
    assert_eq!(
        hash_at(&mut loaded, 311),
        hash_at(&mut original, 300),
        "a preview snaps to an anchor"
    );

    loaded.watch(100);
    let ahead = loaded.shown().hash();
    loaded.travel(720, UnitId(0));
    loaded.watch(85);
    assert_eq!(
        (loaded.shown().hash(), loaded.branches().others().len()),
        (ahead, 1),
        "from the latest anchor on, it is exact"
    );

    let mut loaded = reopened(&loaded, RULES);
    loaded.travel(100, UnitId(0));
    assert_eq!(loaded.present(), Tick(90));
    loaded.watch(200);
    assert_eq!(loaded.piloting(UnitId(1)), Piloting::Adjusted(2));
    loaded.obey(Command::SwitchBranch("Original".into()));
    assert_eq!(hash_at(&mut loaded, 300), hash_at(&mut original, 300));
}

fn refusal(file: &[u8]) -> String {
    format!("{:#}", Snapshot::decode(file).err().expect("it was accepted"))
}

#[test]
fn a_cut_damaged_foreign_newer_or_oversized_save_is_refused_by_name() {
    let good = played().snapshot().encode(RULES, None, None).unwrap();
    for length in (9..good.len()).step_by(211) {
        assert!(refusal(&good[..length]).contains("cut short"));
    }
    for index in (20..good.len()).step_by(97) {
        let mut damaged = good.clone();
        damaged[index] ^= 0x10;
        // A flipped bit can point a repeat at bytes that happen to be the same.
        let is_harmless = save::frame::unpack(&damaged).ok() == save::frame::unpack(&good).ok();
        assert!(is_harmless || refusal(&damaged).contains("damaged"));
    }
    assert!(
        refusal(b"").contains("not an Overdub save")
            && refusal(MISSION.as_bytes()).contains("not an Overdub save")
    );
    assert!(refusal(&[&good[..8], &[99, 0, 0, 0], &good[12..]].concat()).contains("newer"));

    // A frame that declares 8 GiB, and one that declares nothing.
    let huge = [&good[..16], &[0xC0, 0x58], &(8u64 << 30).to_le_bytes(), &[0; 16]].concat();
    assert!(refusal(&huge).contains("over the limit"));
    let endless = [&good[..12], &zstd::encode_all(&[0u8; 1 << 20][..], 1).unwrap()].concat();
    assert!(refusal(&endless).contains("does not say how large"));
}

#[test]
fn no_value_in_a_save_can_make_the_game_panic() {
    let mut battle = played();
    battle.travel(130, UnitId(1));
    let good = save::frame::unpack(&battle.snapshot().encode(RULES, None, None).unwrap()).unwrap();
    // Most of the bytes are terrain and controls, where any value is fine. The rest follow a name.
    let after_a_name = |&n: &usize| {
        good[n - 2].is_ascii_lowercase()
            && good[n - 1].is_ascii_lowercase()
            && !good[n].is_ascii_lowercase()
    };
    let values: Vec<usize> = (2..good.len() - 4).filter(after_a_name).collect();
    let mut rng = Pcg32::seed_from_u64(9);
    let (mut accepted, mut refused) = (0, 0);
    for _ in 0..1200 {
        let mut bytes = good.clone();
        let limit = [400, values.len()][rng.random_range(0..2)];
        let index = values[rng.random_range(0..limit)] + rng.random_range(0..3);
        bytes[index] = [0, 1, 5, 0x7f, 0xff, 0xc0, rng.random()][rng.random_range(0..7)];
        let Ok(snapshot) = Snapshot::decode(&save::frame::pack(&bytes).unwrap()) else {
            refused += 1;
            continue;
        };
        let mut battle = Battle::resume(snapshot);
        battle.fly(20, |_| Some(moving(0.0, 0.0, 1.0)));
        for command in
            [Command::Preview(Tick(45)), Command::Undo, Command::SwitchBranch("Alone".into())]
        {
            battle.apply(command).ok();
            battle.settle();
            battle.watch(20);
            assert!(
                Lane::all(&battle).len() > 1
                    && battle.shown().units.iter().all(|unit| unit.position.is_finite())
            );
        }
        accepted += 1;
    }
    assert!(accepted > 100 && refused > 100, "{accepted} accepted, {refused} refused");
}

#[test]
fn a_list_of_saves_shows_the_readable_and_names_the_trouble_with_the_rest() {
    let folder = tempfile::tempdir().unwrap();
    let thumbnail = picture::Picture { width: 2, pixels: vec![[1, 2, 3]; 4] };
    played()
        .snapshot()
        .write_as_newest(
            &folder.path().join("good.overdub"),
            folder.path(),
            Some(thumbnail.clone()),
        )
        .unwrap();
    std::fs::write(folder.path().join("bad.overdub"), "text").unwrap();
    let mut entries = save::list(folder.path(), Path::new("nowhere"));
    entries.sort_by_key(|entry| -> PathBuf { entry.path.clone() });
    assert!(
        entries[0]
            .summary
            .as_ref()
            .is_err_and(|error| error.to_string().contains("not an Overdub save"))
    );
    let summary = entries[1].summary.as_ref().unwrap();
    assert_eq!(
        (summary.present, summary.takes, summary.thumbnail.as_ref()),
        (Tick(705), 2, Some(&thumbnail))
    );
}

#[test]
fn the_manuals_example_mission_loads() {
    let manual = include_str!("../../docs/missions.md");
    let example =
        manual.split("```toml\n").nth(1).and_then(|rest| rest.split("```").next()).unwrap();
    assert_eq!(load_text(example).unwrap().title, "Picket");
}

#[test]
fn a_mission_chooses_its_biome_and_its_sky_and_is_otherwise_tropical() {
    assert_eq!(load_text(MISSION).unwrap().biome, Biome::Tropical);
    let text = MISSION.replace("daylight = \"dawn\"", "daylight = \"storm\"\nbiome = \"Volcanic\"");
    let scenario = load_text(&text).unwrap();
    assert_eq!((scenario.biome, scenario.daylight), (Biome::Volcanic, Daylight::Storm));
}
