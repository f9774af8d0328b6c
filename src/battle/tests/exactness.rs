//! Whatever a player does, the battle that they see is a straight replay of its records.

use glam::Vec3;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::rift::TACHYON;
use super::time::{flailing, fresh_run};
use super::warps::chase;
use super::*;
use crate::doctrine::{Correction, Scope};
use crate::missions;
use crate::sim::testing::moving;
use crate::sim::{Aim, EventKind, Order, OrderStyle, Stepper, Task, Team, ThingKind, Token, Unit};

const MOVES: usize = 30;

fn replayed_present(battle: &Battle) -> World {
    let mut world = World::at_start(battle.scenario());
    let mut stepper = Stepper::default();
    while world.tick < battle.present() {
        battle.history().tracks.play(&mut stepper, battle.scenario(), &mut world);
    }
    world
}

/// A built-in mission in which every vehicle of the squad has both time weapons, and fuel for them.
fn with_time_weapons(mut scenario: Scenario) -> Scenario {
    let weapons = ["gun", "time-bomb", "tachyon", "bomb"];
    let weapons = weapons.map(|name| scenario.tuning.weapon_named(name).unwrap());
    for id in scenario.ids() {
        if scenario.is_in_squad(id) {
            scenario.units[id.slot()].weapons = weapons[..].into();
            scenario.units[id.slot()].health = 2000;
        }
    }
    scenario.time.fuel = 20_000;
    scenario
}

const TIME_WEAPONS: &str = "tests/missions/time-weapons.toml";

fn scenario_for(seed: u64) -> Scenario {
    let replay = if seed % 7 == 6 { Replay::Exact } else { Replay::Intent };
    let built_in = |name: &str| {
        let options = Options { seed: Some(seed), replay, ..Options::default() };
        with_time_weapons(missions::load(name.as_ref(), &options).unwrap())
    };
    match seed % 6 {
        0 => built_in(TIME_WEAPONS),
        1 => built_in(["quartet", "harbour", "round"][seed as usize / 6 % 3]),
        2 => with_time_weapons(sandbox(seed, 6, replay)),
        _ => {
            let battle = chase(|arena| {
                arena.load(UnitId(0), ThingKind::Crate);
                arena.edit(UnitId(1)).position.x = -90.0;
                arena.edit(UnitId(0)).health = 400;
                arena.add_armed(Team::Red, "helicopter", [200.0, 60.0, -300.0], "gun");
                arena.add_armed(Team::Red, "turret", [-200.0, 0.0, -300.0], "flak");
                let scenario = &mut arena.scenario;
                scenario.time.wormholes[0].to.z = -250.0;
                scenario.time.tokens = vec![Token { at: Vec3::new(0.0, 60.0, -300.0), fuel: 600 }];
                scenario.time.wrap_ticks = seed.is_multiple_of(5).then_some(1500);
                scenario.redeploy_ticks = seed.is_multiple_of(4).then_some(120);
                scenario.replay = replay;
            });
            battle.scenario().clone()
        }
    }
}

/// The seat's vehicle, and the enemy nearest to it.
fn nearest_enemy(battle: &Battle) -> Option<(&Unit, &Unit)> {
    let (scenario, world) = (battle.scenario(), battle.present_world());
    let me = &world[battle.seat().vehicle()?];
    let enemies = world.living().filter(|it| scenario.team(it.id) != scenario.team(me.id));
    Some((me, enemies.min_by_key(|enemy| enemy.position.distance(me.position) as u32)?))
}

/// Flies at the nearest enemy with the trigger down, so that a shot into the past changes that past.
fn hunting(rng: &mut Pcg32) -> impl FnMut(&Battle) -> Option<Controls> + use<> {
    let weapon = [1, TACHYON, TACHYON, 3][rng.random_range(0..4)];
    let axes = Vec3::new(rng.random_range(-1.0..1.0), rng.random_range(-0.2..0.4), 1.0);
    move |battle| {
        let world = battle.present_world();
        let (me, prey) = nearest_enemy(battle)?;
        let aim = Aim::along(prey.position - me.position);
        let flares = me.is_hunted(world.tick);
        let detonate = world.tick.0.is_multiple_of(100);
        let controls =
            Controls { aim, weapon, fire: true, flares, detonate, ..Controls::default() };
        Some(controls.moving(axes))
    }
}

fn any_order(rng: &mut Pcg32, battle: &Battle, tick: Tick) -> Order {
    let other = UnitId(rng.random_range(0..battle.scenario().units.len() as u16));
    let spot = battle.shown()[other].position;
    let tasks = [Task::Move(spot), Task::Attack(other), Task::Escort(other), Task::Hold];
    let style =
        OrderStyle { together: rng.random(), queued: rng.random(), ..OrderStyle::default() };
    let vehicles = [(); 2].map(|()| *battle.roster().choose(rng).unwrap()).into();
    Order::new(tick, vehicles, *tasks.choose(rng).unwrap(), style)
}

fn any_command(rng: &mut Pcg32, battle: &Battle) -> Command {
    let past = battle.present() - rng.random_range(0..400);
    let seat = Seat::Vehicle(*battle.roster().choose(rng).unwrap());
    let name = ["a", "b"][rng.random_range(0..2)].to_owned();
    match rng.random_range(0..12) {
        0 => Command::Switch(seat),
        1 => Command::Preview(past),
        2 | 3 => Command::Travel(past, seat),
        4 => Command::Return,
        5 => Command::Undo,
        6 => Command::Redo,
        7 => Command::KeepBranch(name),
        8 => Command::SwitchBranch(name),
        _ => Command::Order(any_order(rng, battle, past)),
    }
}

fn make_a_move(rng: &mut Pcg32, battle: &mut Battle) {
    let ticks = rng.random_range(1..300);
    let wormhole = battle.scenario().time.wormholes.iter().find(|it| it.leads_back());
    match (rng.random_range(0..20), wormhole.map(|wormhole| wormhole.at)) {
        (0..=3, Some(entrance)) => _ = battle.fly(ticks * 2, |battle| battle.making_for(entrance)),
        (0..=5, _) => _ = battle.fly(ticks, hunting(rng)),
        // An autopilot's course depends on its target, so a shot into that past moves the shooter.
        (6 | 7, _) => {
            let Some((me, prey)) = nearest_enemy(battle).map(|(me, prey)| (me.id, prey.id)) else {
                return;
            };
            let attack =
                Order::new(battle.present(), vec![me], Task::Attack(prey), OrderStyle::default());
            battle.apply(Command::Order(attack)).ok();
            battle.watch(300);
            battle.fly(ticks, hunting(rng));
        }
        (8, _) => _ = battle.fly(ticks, flailing(rng)),
        (9, _) => _ = battle.watch(ticks),
        (10, _) => {
            battle.settle();
            *battle = battle.reopened().unwrap();
        }
        (11, _) => {
            let correction = *[Correction::Further, Correction::FallBack].choose(rng).unwrap();
            let pupil = *battle.roster().choose(rng).unwrap();
            battle.correct(correction, pupil, *Scope::ALL.choose(rng).unwrap());
        }
        // Recording over a departure makes a paradox.
        (12, _) => {
            let Some(&warp) = battle.warps().last() else { return };
            battle.apply(Command::Travel(warp.departs - 100, Seat::Vehicle(warp.unit))).ok();
            battle.fly(ticks + 100, |_| Some(moving(1.0, 0.0, -1.0)));
        }
        _ => {
            // Some are refused, and the window often sends the next before resimulation is done.
            battle.apply(any_command(rng, battle)).ok();
            for _ in 0..rng.random_range(0..30) {
                battle.work();
                battle.prepare_picture();
            }
        }
    }
}

/// What the seeds between them must have done, or the test has lost its teeth.
#[derive(Debug, Default)]
struct Coverage {
    shots_into_the_past: usize,
    /// Takes that went on after their own shot had moved them.
    self_disturbed_takes: usize,
    nested_warps: usize,
    paradoxes: usize,
}

impl Coverage {
    fn count(&mut self, battle: &Battle) {
        let is_an_echo = |id| battle.scenario().original(id) != id;
        let warps = || battle.warps();
        self.shots_into_the_past += warps().filter(|warp| warp.traveller.is_none()).count();
        self.nested_warps +=
            warps().filter(|warp| warp.traveller.is_some() && is_an_echo(warp.unit)).count();
        self.paradoxes += battle.paradoxes().len();
    }
}

fn is_self_disturbed(battle: &Battle) -> bool {
    let Some(take) = battle.history().tracks.takes().last() else { return false };
    let adjusted = EventKind::PilotChanged { unit: take.unit, pilot: Pilot::Adjusted };
    battle.is_recording()
        && battle.journal().during(take.span()).iter().any(|it| it.what == adjusted)
}

#[test]
fn any_mix_of_takes_warps_orders_lessons_undo_branches_and_loads_equals_a_straight_replay() {
    let mut coverage = Coverage::default();
    for seed in 0..42 {
        let mut rng = Pcg32::seed_from_u64(seed);
        let budget = Budget { count: 12, ..Budget::default() };
        let mut battle = Battle::with_budget(scenario_for(seed), budget);
        for number in 0..MOVES {
            let warps = battle.warps().count();
            make_a_move(&mut rng, &mut battle);
            // It is compared at once, as the next travel would replay a difference away.
            if battle.warps().count() > warps {
                battle.obey(Command::ClosePreview);
                let is_exact = battle.shown().hash() == replayed_present(&battle).hash();
                assert!(is_exact, "seed {seed}, move {number}");
                coverage.self_disturbed_takes += usize::from(is_self_disturbed(&battle));
            }
        }
        battle.obey(Command::ClosePreview);
        coverage.count(&battle);

        let (hashes, end) = (fresh_run(&battle), battle.present().0);
        for tick in (0..end).step_by(41).chain([end]) {
            battle.obey(Command::Preview(Tick(tick)));
            assert_eq!(battle.shown().hash(), hashes[tick as usize], "seed {seed}, tick {tick}");
        }
        let mut journal = Vec::new();
        let mut world = World::at_start(battle.scenario());
        let mut stepper = Stepper::default();
        while world.tick < Tick(end) {
            battle.history().tracks.play(&mut stepper, battle.scenario(), &mut world);
            journal
                .extend(stepper.events().iter().filter(|event| event.what.is_lasting()).copied());
        }
        assert_eq!(battle.journal().events, journal, "seed {seed}");
    }
    println!("{coverage:?}");
    let Coverage { shots_into_the_past, self_disturbed_takes, nested_warps, paradoxes } = coverage;
    assert!(shots_into_the_past.min(self_disturbed_takes).min(nested_warps).min(paradoxes) >= 10);
}

/// A pilot who presses and releases each weapon in turn, and flies on as a ghost.
fn trying_everything(rng: &mut Pcg32) -> impl FnMut(&Battle) -> Option<Controls> + use<> {
    let mut flail = flailing(rng);
    let rhythm = rng.random_range(20..200);
    move |battle| {
        let beat = battle.present().0 / rhythm;
        let controls = flail(battle)?;
        let weapon = (beat / 2 % 5) as u8;
        Some(Controls { fire: beat.is_multiple_of(2), weapon, ghost: true, ..controls })
    }
}

#[test]
fn any_mix_of_the_moves_for_two_equals_a_straight_replay() {
    let mut seen = std::collections::BTreeSet::new();
    for seed in 0..30 {
        let name =
            ["first-flight", "decoy", "downbeat", "still-life", "two-fronts"][seed as usize % 5];
        let (mut scenario, show) =
            missions::load_with_show(name.as_ref(), &Options::default()).unwrap();
        for id in scenario.squad().collect::<Vec<_>>() {
            let extra =
                ["hook", "cable", "shield"].map(|name| scenario.tuning.weapon_named(name).unwrap());
            scenario.units[id.slot()].weapons.extend(extra);
        }
        let mut battle = Battle::with_budget(scenario, Budget { count: 12, ..Budget::default() });
        crate::bot::Demonstration::new(&show).run(&mut battle);
        let mut rng = Pcg32::seed_from_u64(seed);
        for number in 0..12 {
            let seat = Seat::Vehicle(*battle.roster().choose(&mut rng).unwrap());
            battle.obey(Command::Travel(Tick(rng.random_range(0..=battle.horizon().0)), seat));
            let mut events = battle.fly(rng.random_range(1..300), trying_everything(&mut rng));
            events.extend(battle.watch(200));
            battle.apply(any_command(&mut rng, &battle)).ok();
            battle.obey(Command::ClosePreview);
            if number % 4 == 0 {
                battle = battle.reopened().unwrap();
            }
            assert_eq!(battle.shown(), &replayed_present(&battle), "seed {seed}, move {number}");
            seen.extend(events.iter().filter_map(|event| match event.what {
                EventKind::GhostFired { .. } => Some("ghost"),
                EventKind::Rescued { .. } => Some("rescue"),
                EventKind::Blocked { .. } => Some("shield"),
                EventKind::Hooked { .. } => Some("hook"),
                EventKind::Cut { .. } => Some("cable"),
                _ => None,
            }));
        }
    }
    assert_eq!(seen.len(), 5, "{seen:?}");
}

#[test]
fn a_take_that_goes_on_after_its_tachyon_has_changed_its_own_past_replays_to_the_bit() {
    let options = Options { seed: Some(38), ..Options::default() };
    let mut scenario = missions::load(TIME_WEAPONS.as_ref(), &options).unwrap();
    // The seed and the aim are for a battle in which no work is left out.
    scenario.tuning.pacing = crate::sim::Pacing::NONE;
    let mut battle = Battle::new(scenario);
    let [me, generator] =
        ["blue-1", "generator"].map(|name| battle.scenario().unit_named(name).unwrap());
    let attack = Order::new(Tick::START, vec![me], Task::Attack(generator), OrderStyle::default());
    battle.obey(Command::Order(attack));
    battle.watch(305);
    let aim = Aim::along(Vec3::new(171.0, -64.0, -322.0));
    let controls = Controls { aim, fire: true, weapon: TACHYON, ..moving(-0.28, 0.27, 1.0) };
    battle.fly(90, |_| Some(controls));
    battle.settle();
    assert!(is_self_disturbed(&battle));
    assert_eq!(battle.shown(), &replayed_present(&battle));
}
