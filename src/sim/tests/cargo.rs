//! Picking things up, passing them on, and how they move.

use super::run::{PILOT, Run};
use super::*;

fn at_sea(kind: &str, height_m: f32) -> Arena {
    let mut arena = Arena::on(|_| -50.0);
    arena.add(Blue, kind, [0.0, height_m, 0.0]);
    arena
}

#[test]
fn a_thing_is_picked_up_only_from_within_reach() {
    use CargoRefusal::*;
    for (kind, height_m, sort, off_m, expected) in [
        ("boat", 0.0, ThingKind::Crate, 39.0, Ok(())),
        ("boat", 0.0, ThingKind::Crate, 41.0, Err(TooFar)),
        ("helicopter", 54.0, ThingKind::Crew, 39.0, Ok(())),
        ("helicopter", 58.0, ThingKind::Crew, 0.0, Err(TooHigh)),
        ("helicopter", 10.0, ThingKind::Relic, 0.0, Err(Sunk)),
        ("boat", 0.0, ThingKind::Relic, 0.0, Err(Sunk)),
        ("submarine", -10.0, ThingKind::Relic, 0.0, Err(TooHigh)),
        ("submarine", -35.0, ThingKind::Relic, 20.0, Ok(())),
    ] {
        let mut arena = at_sea(kind, height_m);
        let thing = arena.lay(sort, [off_m, 0.0]);
        let mut run = Run::of(arena);
        assert_eq!(run.handle(thing, CargoVerb::PickUp), expected, "{kind} at {height_m} m");
        assert_eq!(run.world[thing].whereabouts.holder(), expected.ok().map(|()| PILOT));
    }
}

#[test]
fn a_full_hold_takes_nothing_until_something_is_dropped() {
    let mut arena = at_sea("helicopter", 30.0);
    let friend = arena.add(Blue, "boat", [50.0, 0.0, 0.0]);
    let [first, _, gift] = [PILOT, PILOT, friend].map(|id| arena.load(id, ThingKind::Crate));
    let adrift = arena.lay(ThingKind::Crate, [10.0, 0.0]);
    let mut run = Run::of(arena);
    assert_eq!(run.handle(adrift, CargoVerb::PickUp), Err(CargoRefusal::Full));
    assert_eq!(run.handle(gift, CargoVerb::Give(PILOT)), Err(CargoRefusal::Full));
    run.handle(first, CargoVerb::Drop).unwrap();
    assert_eq!(run.handle(adrift, CargoVerb::PickUp), Ok(()));
}

#[test]
fn a_thing_is_given_only_to_a_living_friend_close_by() {
    let mut arena = at_sea("boat", 0.0);
    let [near, far, dead, enemy] = [(Blue, 85.0), (Blue, -95.0), (Blue, 30.0), (Red, -30.0)]
        .map(|(team, x)| arena.add(team, "boat", [x, 0.0, 0.0]));
    let [thing, theirs] = [PILOT, enemy].map(|id| arena.load(id, ThingKind::Crate));
    let mut run = Run::of(arena);
    run.destroy(dead);
    assert_eq!(run.handle(thing, CargoVerb::Give(far)), Err(CargoRefusal::TooFar));
    for nobody in [dead, enemy, PILOT] {
        assert_eq!(run.handle(thing, CargoVerb::Give(nobody)), Err(CargoRefusal::NoReceiver));
    }
    assert_eq!(run.handle(theirs, CargoVerb::Give(PILOT)), Err(CargoRefusal::NotHeld));
    run.handle(thing, CargoVerb::Give(near)).unwrap();
    assert_eq!(run.world[thing].whereabouts, Whereabouts::Held(near));
}

#[test]
fn a_hidden_thing_is_found_by_coming_near() {
    let mut arena = at_sea("helicopter", 30.0);
    let thing = arena.lay(ThingKind::Crate, [0.0, -200.0]);
    arena.scenario.things[0].hidden = true;
    let mut run = Run::of(arena);
    run.wait(1.0);
    assert_eq!(run.handle(thing, CargoVerb::PickUp), Err(CargoRefusal::NotLoose));
    run.controls = moving(0.0, 0.0, 1.0);
    run.wait(4.0);
    let found = EventKind::Found { thing, by: PILOT };
    assert_eq!(run.events.iter().filter(|event| event.what == found).count(), 1);
}

#[test]
fn a_kit_repairs_its_holder_once_and_is_not_wasted_on_the_unhurt() {
    let mut arena = at_sea("boat", 0.0);
    let [kit, cargo] = [ThingKind::Kit, ThingKind::Crate].map(|sort| arena.load(PILOT, sort));
    let mut run = Run::of(arena);
    assert_eq!(run.handle(kit, CargoVerb::Use), Err(CargoRefusal::Unhurt));
    run.hurt(PILOT, 100);
    assert_eq!(run.handle(cargo, CargoVerb::Use), Err(CargoRefusal::Useless));
    run.handle(kit, CargoVerb::Use).unwrap();
    assert_eq!(run.world[PILOT].health, run.scenario.placement(PILOT).health);
    run.hurt(PILOT, 100);
    assert_eq!(run.handle(kit, CargoVerb::Use), Err(CargoRefusal::NotHeld));
}

#[test]
fn a_load_trails_swings_through_when_the_helicopter_stops_and_settles() {
    let mut arena = at_sea("helicopter", 80.0);
    let load = arena.load(PILOT, ThingKind::Crate);
    let rope_m = arena.scenario.tuning.cargo.rope_m;
    let mut run = Run::of(arena);
    let mut fly = |forward: f32, seconds: u32| -> Vec<Vec3> {
        run.controls = moving(0.0, 0.0, forward);
        let hang = |_| {
            run.wait(0.1);
            run.world[load].position - run.world[PILOT].position
        };
        (0..seconds * 10).map(hang).collect()
    };
    fly(0.0, 3);
    let (going, stopping) = (fly(1.0, 5), fly(0.0, 40));
    assert!(going.iter().any(|hang| hang.z > 5.0), "it trails");
    assert!(stopping.iter().any(|hang| hang.z < -5.0), "it swings ahead");
    assert!(going.iter().chain(&stopping).all(|hang| hang.length() < rope_m + 0.1));
    assert!(stopping[399].distance(Vec3::NEG_Y * rope_m) < 0.2, "{}", stopping[399]);
}

#[test]
fn a_wreck_spills_its_cargo_of_which_only_a_relic_sinks() {
    for (kind, height_m) in [("boat", 0.0), ("helicopter", 90.0), ("submarine", -30.0)] {
        let mut arena = at_sea("boat", 0.0);
        let victim = arena.add(Red, kind, [300.0, height_m, 0.0]);
        let things = [ThingKind::Crate, ThingKind::Relic].map(|sort| arena.load(victim, sort));
        let mut run = Run::of(arena);
        run.destroy(victim);
        run.wait(20.0);
        let [cargo, relic] = things.map(|thing| run.world[thing]);
        for state in [cargo, relic] {
            assert_eq!((state.whereabouts, state.velocity), (Whereabouts::Loose, Vec3::ZERO));
        }
        assert!((0.0..2.0).contains(&cargo.position.y), "{kind}: {}", cargo.position);
        assert!((-50.0..-47.0).contains(&relic.position.y), "{kind}: {}", relic.position);
    }
}

#[test]
fn a_delivery_is_done_when_every_thing_has_been_carried_or_dropped_there() {
    let mut arena = at_sea("helicopter", 30.0);
    let [first, second] = [0.0, 10.0].map(|x| arena.lay(ThingKind::Crew, [x, 0.0]));
    let place = Some(Vec2::new(0.0, -200.0));
    let things = vec![first, second];
    arena.scenario.objectives =
        vec![Objective { goal: Goal::Deliver, place, things, ..Objective::default() }];
    let mut run = Run::of(arena);
    run.handle(first, CargoVerb::PickUp).unwrap();
    run.controls = moving(0.0, 0.0, 1.0);
    run.wait(8.0);
    assert_eq!((run.world[first].whereabouts, run.world.outcome), (Whereabouts::Delivered, None));
    assert_eq!(run.handle(first, CargoVerb::PickUp), Err(CargoRefusal::NotLoose));

    run.world.things[second.slot()].position = Vec3::new(0.0, 50.0, -200.0);
    run.world.things[second.slot()].velocity = Vec3::NEG_Y;
    run.wait(1.0);
    assert_eq!(run.world.outcome, None, "it is still falling");
    run.wait(4.0);
    assert!(matches!(run.world.outcome, Some((Outcome::Won, _))));
}
