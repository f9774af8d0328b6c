//! What a take did with things, through travel, saves and a past that has changed.

use glam::Vec3Swizzles;

use super::*;
use crate::sim::testing::{Arena, moving};
use crate::sim::{CargoVerb, EventKind, Team, ThingId, ThingKind, Whereabouts};

const COURIER: UnitId = UnitId(0);
const MEDDLER: UnitId = UnitId(1);
const PRIZE: ThingId = ThingId(0);
/// When the courier, which has been waiting beside it, picks the prize up.
const FETCHED: u32 = 900;
/// Long enough after that for any take's patience to have run out.
const END: u32 = 2400;

fn arena(replay: Replay) -> Arena {
    let mut arena = Arena::at_sea();
    arena.scenario.replay = replay;
    for x in [-20.0, 20.0] {
        let id = arena.add(Team::Blue, "helicopter", [x, 30.0, 0.0]);
        arena.edit(id).leash_m = Some(0.0);
    }
    arena.lay(ThingKind::Crate, [0.0, 0.0]);
    arena
}

fn handle(battle: &mut Battle, thing: ThingId, verb: CargoVerb) {
    battle.obey(Command::Handle(Controls::default(), CargoAction { thing, verb }));
}

fn hover_until(battle: &mut Battle, tick: u32) -> Vec<Event> {
    battle.fly(tick - battle.present().0, |_| Some(Controls::default()))
}

/// The courier's take is recorded, and the player is back at the start in the other helicopter.
fn fetched(arena: Arena) -> Battle {
    let mut battle = Battle::new(arena.scenario);
    hover_until(&mut battle, FETCHED);
    handle(&mut battle, PRIZE, CargoVerb::PickUp);
    hover_until(&mut battle, END);
    battle.travel(0, MEDDLER);
    battle
}

/// The meddler leaves the prize some 120 m from the courier, and gets out of the way.
fn move_prize(battle: &mut Battle) {
    handle(battle, PRIZE, CargoVerb::PickUp);
    battle.fly(140, |_| Some(moving(0.0, 0.0, 1.0)));
    hover_until(battle, 600);
    handle(battle, PRIZE, CargoVerb::Drop);
    battle.fly(200, |_| Some(moving(1.0, 1.0, 0.0)));
    let world = battle.shown();
    let apart_m = world[PRIZE].position.xz().distance(world[COURIER].position.xz());
    assert!((105.0..140.0).contains(&apart_m), "{apart_m}");
}

/// Plays to the end. Returns how far the courier strayed, and when it lost its purpose.
fn see_out(battle: &mut Battle) -> (f32, Vec<u32>) {
    let post = battle.scenario().placement(COURIER).position;
    let mut furthest_m = 0.0_f32;
    let events = battle.fly(END - battle.present().0, |battle| {
        furthest_m = furthest_m.max(battle.shown()[COURIER].position.distance(post));
        Some(Controls::default())
    });
    let lost = events.iter().filter(|event| event.what == EventKind::PurposeLost { unit: COURIER });
    (furthest_m, lost.map(|event| event.tick.0).collect())
}

fn holder(battle: &Battle, thing: ThingId) -> Option<UnitId> {
    battle.shown()[thing].whereabouts.holder()
}

/// One take with every deed in it, and the hash of each tick's world.
fn busy(replay: Replay) -> (Battle, Vec<u64>) {
    let mut arena = arena(replay);
    let gate = arena.add(Team::Red, "gate", [-60.0, 0.0, 40.0]);
    let key = arena.load(COURIER, ThingKind::Key);
    arena.scenario.things[key.slot()].opens = Some(gate);
    let mut battle = Battle::new(arena.scenario);
    let mut hashes = Vec::new();
    for tick in 0..600 {
        hashes.push(battle.shown().hash());
        match tick {
            0 => handle(&mut battle, PRIZE, CargoVerb::PickUp),
            60 => handle(&mut battle, PRIZE, CargoVerb::Give(MEDDLER)),
            61 => handle(&mut battle, key, CargoVerb::Use),
            120 => handle(&mut battle, PRIZE, CargoVerb::Give(COURIER)),
            400 => handle(&mut battle, PRIZE, CargoVerb::Drop),
            _ => battle.obey(Command::Step(Some(moving(0.3, 0.0, f32::from(tick > 120))))),
        }
    }
    assert_eq!(battle.journal().provenance(battle.shown(), PRIZE).len(), 5);
    (battle, hashes)
}

fn assert_replays(battle: &mut Battle, hashes: &[u64]) {
    battle.travel(0, MEDDLER);
    for (tick, &hash) in hashes.iter().enumerate() {
        assert_eq!(battle.shown().hash(), hash, "tick {tick}");
        battle.watch(1);
    }
}

#[test]
fn cargo_actions_replay_bit_for_bit_in_an_unchanged_past() {
    for replay in [Replay::Intent, Replay::Exact] {
        let (mut battle, hashes) = busy(replay);
        assert_replays(&mut battle, &hashes);
    }
}

#[test]
fn cargo_actions_survive_a_save() {
    let (battle, hashes) = busy(Replay::Intent);
    let mut loaded = battle.reopened().unwrap();
    assert_eq!(
        loaded.journal().provenance(loaded.shown(), PRIZE),
        battle.journal().provenance(battle.shown(), PRIZE)
    );
    assert_replays(&mut loaded, &hashes);
}

#[test]
fn undo_takes_cargo_actions_back_and_redo_runs_them_again() {
    let (mut battle, _) = busy(Replay::Intent);
    let hash = battle.shown().hash();
    let past = battle.journal().provenance(battle.shown(), PRIZE);
    battle.obey(Command::Undo);
    assert_eq!(battle.journal().provenance(battle.shown(), PRIZE), past[..1]);
    assert_eq!(holder(&battle, ThingId(1)), Some(COURIER));
    battle.obey(Command::Redo);
    assert_eq!(
        (battle.shown().hash(), battle.journal().provenance(battle.shown(), PRIZE)),
        (hash, past)
    );
}

#[test]
fn travel_and_preview_cut_short_who_held_a_thing_when() {
    let (mut battle, _) = busy(Replay::Intent);
    let holders = |battle: &Battle| -> Vec<_> {
        battle
            .journal()
            .provenance(battle.shown(), PRIZE)
            .iter()
            .map(|it| (it.since.0, it.whereabouts.holder()))
            .collect()
    };
    let all =
        [(0, None), (0, Some(COURIER)), (60, Some(MEDDLER)), (120, Some(COURIER)), (400, None)];
    assert_eq!(holders(&battle), all);
    battle.obey(Command::Preview(Tick(121)));
    assert_eq!(holders(&battle), all[..4]);
    battle.travel(120, COURIER);
    assert_eq!(holders(&battle), all[..3]);
    hover_until(&mut battle, 600);
    assert_eq!(holders(&battle), all[..3], "the new take covers the old one's errands");
}

#[test]
fn a_thing_that_is_not_found_tells_nothing_of_its_past() {
    let mut arena = arena(Replay::Intent);
    let [far, near] = [600.0, 100.0].map(|z| arena.lay(ThingKind::Relic, [0.0, z]));
    arena.scenario.things.iter_mut().for_each(|thing| thing.hidden = true);
    let mut battle = Battle::new(arena.scenario);
    battle.watch(2);
    assert_eq!(
        [far, near].map(|thing| battle.journal().provenance(battle.shown(), thing).len()),
        [0, 1]
    );
}

#[test]
fn a_take_leaves_its_route_for_a_thing_that_was_moved_and_comes_back() {
    let mut battle = fetched(arena(Replay::Intent));
    move_prize(&mut battle);
    let (furthest_m, lost) = see_out(&mut battle);
    assert_eq!((holder(&battle, PRIZE), lost), (Some(COURIER), vec![]));
    let post = battle.scenario().placement(COURIER).position;
    assert!(furthest_m > 60.0 && battle.shown()[COURIER].position.distance(post) < 10.0);
}

#[test]
fn an_exact_replay_makes_no_detour() {
    let mut battle = fetched(arena(Replay::Exact));
    move_prize(&mut battle);
    assert_eq!(see_out(&mut battle), (0.0, vec![FETCHED]));
    assert_eq!(battle.shown()[PRIZE].whereabouts, Whereabouts::Loose);
}

#[test]
fn a_take_whose_thing_is_gone_waits_and_then_loses_its_purpose() {
    let mut battle = fetched(arena(Replay::Intent));
    handle(&mut battle, PRIZE, CargoVerb::PickUp);
    let patience = crate::sim::ticks(battle.scenario().tuning.cargo.patience_s);
    assert_eq!(see_out(&mut battle), (0.0, vec![FETCHED + patience]));
    assert_eq!(holder(&battle, PRIZE), Some(MEDDLER));
}

#[test]
fn a_take_whose_thing_is_gone_makes_do_with_its_like() {
    let mut arena = arena(Replay::Intent);
    let [unlike, like] =
        [ThingKind::Kit, ThingKind::Crate].map(|sort| arena.lay(sort, [-10.0, 10.0]));
    let mut battle = fetched(arena);
    handle(&mut battle, PRIZE, CargoVerb::PickUp);
    see_out(&mut battle);
    assert_eq!([unlike, like].map(|thing| holder(&battle, thing)), [None, Some(COURIER)]);
}

#[test]
fn a_take_makes_no_detour_for_a_thing_that_it_has_no_room_for() {
    let mut arena = arena(Replay::Intent);
    let [_, gift] = [COURIER, MEDDLER].map(|id| arena.load(id, ThingKind::Kit));
    let mut battle = fetched(arena);
    handle(&mut battle, gift, CargoVerb::Give(COURIER));
    move_prize(&mut battle);
    let (furthest_m, lost) = see_out(&mut battle);
    assert_eq!((furthest_m, lost.len()), (0.0, 1));
}

#[test]
fn what_is_before_the_opening_can_be_previewed_and_not_travelled_to() {
    let mut arena = arena(Replay::Intent);
    arena.scenario.opening = Tick(300);
    let mut battle = Battle::new(arena.scenario);
    battle.watch(60);
    let refusal = battle.apply(Command::Travel(Tick(299), Seat::Vehicle(COURIER))).unwrap_err();
    assert_eq!((refusal, battle.present()), (Refusal::BeforeOpening(Tick(300)), Tick(360)));
    battle.obey(Command::Preview(Tick(299)));
    assert!(battle.shown()[COURIER].is_waiting());
    battle.travel(300, COURIER);
    handle(&mut battle, PRIZE, CargoVerb::PickUp);
    assert_eq!(holder(&battle, PRIZE), Some(COURIER));
}

#[test]
fn a_replay_asked_for_from_before_the_opening_costs_only_what_it_goes_back() {
    let mut arena = arena(Replay::Intent);
    arena.scenario.opening = Tick(300);
    arena.scenario.time.slider_cost = 1.0;
    arena.scenario.time.fuel = 100;
    let mut battle = Battle::new(arena.scenario);
    battle.watch(60);
    battle.obey(Command::Watch(Tick::START, Seat::God));
    assert_eq!((battle.present(), battle.fuel(Team::Blue)), (Tick(300), 40));
}

#[test]
fn a_take_that_made_do_drops_what_it_has_and_leaves_a_teammates_load_alone() {
    let mut arena = arena(Replay::Intent);
    let other = arena.lay(ThingKind::Crate, [5.0, 0.0]);
    let mut battle = Battle::new(arena.scenario);
    hover_until(&mut battle, 100);
    handle(&mut battle, PRIZE, CargoVerb::PickUp);
    hover_until(&mut battle, 700);
    handle(&mut battle, PRIZE, CargoVerb::Drop);
    hover_until(&mut battle, END);
    battle.travel(0, MEDDLER);
    handle(&mut battle, PRIZE, CargoVerb::PickUp);
    hover_until(&mut battle, 600);
    assert_eq!(holder(&battle, other), Some(COURIER));
    hover_until(&mut battle, END);
    assert_eq!((holder(&battle, PRIZE), holder(&battle, other)), (Some(MEDDLER), None));
}

#[test]
fn an_cargo_action_that_cannot_be_done_holds_up_no_other() {
    let mut arena = arena(Replay::Intent);
    let key = arena.lay(ThingKind::Key, [5.0, 0.0]);
    let mut battle = Battle::new(arena.scenario);
    hover_until(&mut battle, 100);
    handle(&mut battle, PRIZE, CargoVerb::PickUp);
    handle(&mut battle, key, CargoVerb::PickUp);
    battle.travel(0, MEDDLER);
    handle(&mut battle, PRIZE, CargoVerb::PickUp);
    hover_until(&mut battle, 102);
    assert_eq!(holder(&battle, key), Some(COURIER));
}
