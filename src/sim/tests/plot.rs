//! Gates, shields, triggers and escorts.

use super::run::{PILOT, Run};
use super::*;

/// A boat with the key to a gate that lies across its way, 200 m north.
fn harbour() -> (Arena, UnitId, ThingId) {
    let mut arena = Arena::at_sea();
    arena.add(Blue, "boat", [0.0; 3]);
    let gate = arena.add(Red, "gate", [-100.0, 0.0, -200.0]);
    arena.edit(gate).route = vec![Vec2::new(100.0, -200.0)];
    let key = arena.load(PILOT, ThingKind::Key);
    arena.scenario.things[key.slot()].opens = Some(gate);
    (arena, gate, key)
}

fn trigger(when: Condition) -> Trigger {
    Trigger { when, delay_ticks: 0, say: String::new(), deploy: vec![], send: vec![], to: None }
}

/// The ticks at which triggers have gone off.
fn went_off(run: &Run) -> Vec<u32> {
    let events = run.events.iter().filter(|it| matches!(it.what, EventKind::Triggered { .. }));
    events.map(|event| event.tick.0).collect()
}

#[test]
fn a_gate_stops_a_boat_until_its_key_is_used_beside_it() {
    let (arena, _, key) = harbour();
    let mut run = Run::of(arena);
    assert_eq!(run.handle(key, CargoVerb::Use), Err(CargoRefusal::TooFar));
    run.controls = moving(0.0, 0.0, 1.0);
    run.wait(20.0);
    assert!((-195.0..-185.0).contains(&run.world[PILOT].position.z));
    run.handle(key, CargoVerb::Use).unwrap();
    run.wait(5.0);
    assert!(run.world[PILOT].position.z < -230.0);
}

fn fortress() -> (Arena, [UnitId; 2], UnitId) {
    let mut arena = Arena::on(|_| 5.0);
    arena.add_armed(Blue, "helicopter", [0.0, 60.0, 0.0], "gun");
    let generators = [-400.0, 400.0].map(|x| arena.add(Red, "generator", [x, 0.0, 0.0]));
    let depot = arena.add(Red, "depot", [0.0, 0.0, -200.0]);
    arena.edit(depot).shielded = true;
    (arena, generators, depot)
}

#[test]
fn generators_stay_down_only_if_they_fall_within_two_seconds() {
    for (apart_s, stand) in [(1.9, false), (2.1, true)] {
        let (arena, generators, depot) = fortress();
        let mut run = Run::of(arena);
        run.destroy(generators[0]);
        run.wait(apart_s);
        run.destroy(generators[1]);
        run.wait(10.0);
        assert_eq!(generators.map(|id| run.world[id].is_alive()), [stand; 2], "{apart_s} s");
        assert_eq!(run.world.has_shield(&run.scenario, depot), stand);
    }
}

#[test]
fn a_shield_deflects_every_shot_while_a_generator_stands() {
    let (arena, generators, depot) = fortress();
    let mut run = Run::of(arena);
    run.controls = shooting_at(&run.world, PILOT, depot);
    run.destroy(generators[0]);
    run.wait(1.5);
    assert!(run.events.iter().any(|event| matches!(event.what, EventKind::Deflected { .. })));
    assert_eq!((hits_on(&run.events, depot), run.world[depot].hurt), (0, None));
    run.destroy(generators[1]);
    run.wait(1.0);
    assert!(run.world[depot].health < run.scenario.placement(depot).health);
}

#[test]
fn a_trigger_goes_off_once_and_only_when_its_condition_holds() {
    const GATE: UnitId = UnitId(1);
    const FOES: [UnitId; 2] = [UnitId(2), UnitId(3)];
    const KEY: ThingId = ThingId(0);
    const PRIZE: ThingId = ThingId(1);
    fn sail(run: &mut Run) {
        run.controls = moving(0.0, 0.0, 1.0);
        run.wait(10.0);
    }
    let reached =
        Condition::Reached { units: vec![PILOT], place: Vec2::new(0.0, -150.0), within_m: 50.0 };
    // Each case has a condition, an act that falls short of it, and an act that meets it.
    type Act = fn(&mut Run);
    let cases: [(Condition, Act, Act); 5] = [
        (Condition::Destroyed(FOES.into()), |run| run.destroy(FOES[0]), |run| run.destroy(FOES[1])),
        (Condition::Hit(FOES.into()), |run| run.hurt(PILOT, 1), |run| run.hurt(FOES[1], 1)),
        (reached, |run| run.world[FOES[0]].position.z = -150.0, sail),
        (
            Condition::Taken(vec![PRIZE]),
            |run| run.world.things[PRIZE.slot()].whereabouts = Whereabouts::Held(FOES[0]),
            |run| run.world.things[PRIZE.slot()].whereabouts = Whereabouts::Held(PILOT),
        ),
        (Condition::Opened(vec![GATE]), sail, |run| run.handle(KEY, CargoVerb::Use).unwrap()),
    ];
    for (when, almost, meet) in cases {
        let (mut arena, ..) = harbour();
        for x in [-40.0, 40.0] {
            arena.add(Red, "boat", [x, 0.0, 600.0]);
        }
        arena.lay(ThingKind::Crate, [20.0, 0.0]);
        arena.scenario.triggers.push(trigger(when.clone()));
        let mut run = Run::of(arena);
        almost(&mut run);
        run.wait(1.0);
        assert_eq!(went_off(&run).len(), 0, "{when:?}");
        meet(&mut run);
        run.wait(1.0);
        assert_eq!(went_off(&run).len(), 1, "{when:?}");
    }
}

#[test]
fn a_trigger_waits_out_its_delay_and_then_deploys_and_sends() {
    let (mut arena, ..) = harbour();
    let [reserve, guard] = [300.0, 500.0].map(|x| arena.add(Red, "helicopter", [x, 80.0, 600.0]));
    arena.edit(reserve).waits = true;
    let (post, to) = (Vec2::new(500.0, 600.0), Vec2::new(-400.0, 700.0));
    let deploy = vec![reserve];
    let send = vec![guard];
    let start = || trigger(Condition::Start);
    arena.scenario.triggers = vec![
        Trigger { delay_ticks: 120, deploy, send: send.clone(), to: Some(to), ..start() },
        Trigger { delay_ticks: 2400, send, ..start() },
    ];
    let mut run = Run::of(arena);
    run.wait(2.0);
    assert!(run.world[reserve].is_waiting());
    run.wait(37.0);
    assert!(run.world[reserve].is_alive());
    assert!(run.world[guard].position.xz().distance(to) < 100.0);
    run.wait(40.0);
    assert!(run.world[guard].position.xz().distance(post) < 100.0, "with no `to` it goes back");
    assert_eq!(went_off(&run), [120, 2400]);
}

#[test]
fn an_escort_is_won_when_the_survivors_arrive_and_lost_with_more_than_its_spare() {
    for (sunk, expected) in [(0, Outcome::Won), (1, Outcome::Won), (2, Outcome::Lost)] {
        let mut arena = Arena::at_sea();
        arena.add(Blue, "boat", [500.0, 0.0, 0.0]);
        let ships = [-70.0, 0.0, 70.0].map(|x| {
            let id = arena.add(Blue, "freighter", [x, 0.0, 0.0]);
            arena.edit(id).convoy = true;
            arena.edit(id).route = vec![Vec2::new(x, -500.0)];
            id
        });
        let (units, place) = (ships.into(), Some(Vec2::new(0.0, -500.0)));
        arena.scenario.objectives =
            vec![Objective { goal: Goal::Escort, units, place, spare: 1, ..Objective::default() }];
        let mut run = Run::of(arena);
        for &id in &ships[..sunk] {
            run.destroy(id);
        }
        run.wait(5.0);
        assert_eq!(run.world.outcome.is_some(), expected == Outcome::Lost);
        run.wait(55.0);
        assert_eq!(run.world.outcome.map(|(outcome, _)| outcome), Some(expected), "{sunk} sunk");
    }
}
