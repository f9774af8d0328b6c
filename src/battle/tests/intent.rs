//! A take keeps doing what it meant when the past changes around it, and no more than that.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::*;
use crate::sim::testing::{Arena, moving, shooting_at};
use crate::sim::{Aim, EventKind, Team, aim_point, lead_point};

const SHOOTER: UnitId = UnitId(0);
const MEDDLER: UnitId = UnitId(1);
const TAKE_TICKS: u32 = 1500;

/// Closes on the nearest enemy and fires the gun `off_m` to the side of a perfect lead.
fn gunner(off_m: f32, sideways: f32) -> impl FnMut(&Battle) -> Option<Controls> {
    move |battle| {
        let (scenario, world) = (battle.scenario(), battle.shown());
        let me = &world[battle.seat().vehicle()?];
        let enemies = world.living().filter(|unit| scenario.team(unit.id) != scenario.team(me.id));
        let Some(target) = enemies.min_by_key(|unit| unit.position.distance(me.position) as u32)
        else {
            return Some(me.controls.released());
        };
        let line = lead_point(me.position, target, 600.0) - me.position;
        // A human hand is never quite steady.
        let tremor = Vec3::Y * ((world.tick.0 % 50) as f32 / 25.0 - 1.0) * 3.0;
        let aim = Aim::along(line + line.cross(Vec3::Y).normalize() * off_m + tremor);
        let climb = (scenario.terrain.peak_near((me.position + me.velocity * 2.0).xz()) + 80.0
            - me.position.y)
            * 0.05;
        let axes = Vec3::new(sideways, climb, (line.length() - 200.0) * 0.02);
        Some(Controls { aim, fire: line.length() < 350.0, ..Controls::default() }.moving(axes))
    }
}

/// Whom each of the shooter's shots hit, by the tick it was fired.
fn hits(events: &[Event]) -> BTreeMap<Tick, UnitId> {
    let hit = |event: &Event| match event.what {
        EventKind::Hit { by: SHOOTER, target, fired, .. } => Some((fired, target)),
        _ => None,
    };
    events.iter().filter_map(hit).collect()
}

/// The events of one life of the shooter, and of the same ticks after the meddler has flown too.
fn before_and_after(seed: u64, units: usize, replay: Replay, off_m: f32) -> [Vec<Event>; 2] {
    let mut battle = Battle::new(sandbox(seed, units, replay));
    let mut pilot = gunner(off_m, 0.0);
    let mut first_life = true;
    let before = battle.fly(TAKE_TICKS, |battle| {
        first_life &= battle.shown()[SHOOTER].is_alive();
        pilot(battle).filter(|_| first_life)
    });
    let end = battle.history().tracks.takes()[0].span().end;
    battle.travel(0, MEDDLER);
    let after = battle.fly(TAKE_TICKS, gunner(0.0, 0.7));
    let of_the_take = |event: &Event| match event.what {
        EventKind::Fired { .. } => event.tick < end,
        EventKind::Hit { fired, .. } => fired < end,
        _ => true,
    };
    [before, after].map(|events| events.into_iter().filter(of_the_take).collect())
}

#[derive(Debug, Default)]
struct Tally {
    battles: usize,
    /// Old hits whose shooter and target are both still alive, and how many of them land.
    possible: usize,
    landed: usize,
    /// Old hits while the shooter still lives, and all that it hits now.
    old: usize,
    new: usize,
}

fn tally(units: usize, battles: usize) -> Tally {
    let mut tally = Tally::default();
    for seed in 0.. {
        let [before, after] = before_and_after(seed, units, Replay::Exact, 0.0);
        let (old, exact) = (hits(&before), hits(&after));
        if old.iter().filter(|(fired, _)| exact.contains_key(fired)).count() * 2 >= old.len() {
            continue;
        }
        let [_, after] = before_and_after(seed, units, Replay::Intent, 0.0);
        let death = |events: &[Event], unit| {
            events.iter().filter(|e| e.destroys(unit)).map(|e| e.tick).collect::<Vec<_>>()
        };
        let lives_until = death(&after, SHOOTER).first().copied().unwrap_or(Tick::LAST);
        let new = hits(&after);
        for (&fired, &target) in old.iter().filter(|(fired, _)| **fired <= lives_until) {
            // The same life of the target, which must last until the shot could arrive.
            let lives_lost =
                |events, by: Tick| death(events, target).iter().filter(|&&tick| tick < by).count();
            let landed = new.get(&fired) == Some(&target);
            let alive = lives_lost(&after, fired + 50) == lives_lost(&before, fired)
                && !death(&after, target).iter().any(|&tick| (tick..=tick + 360).contains(&fired));
            tally.possible += usize::from(alive || landed);
            tally.landed += usize::from(landed);
            tally.old += 1;
        }
        tally.new += new.keys().filter(|&&fired| fired <= lives_until).count();
        tally.battles += 1;
        if tally.battles == battles {
            break;
        }
    }
    tally
}

#[test]
fn hits_still_land_in_a_changed_past() {
    let tally = tally(24, 30);
    println!("{tally:?}");
    assert!(tally.possible > 300);
    assert!(tally.landed * 100 >= tally.possible * 95);
    assert!(tally.new * 100 >= tally.old * 90);
}

#[test]
fn a_take_of_misses_stays_a_take_of_misses() {
    let (mut shots, mut recorded, mut landed) = (0, 0, 0);
    for seed in 0..60 {
        let [before, after] = before_and_after(seed, 24, Replay::Intent, 20.0);
        recorded += hits(&before).len();
        shots +=
            after.iter().filter(|e| matches!(e.what, EventKind::Fired { by: SHOOTER, .. })).count();
        landed += hits(&after).len();
    }
    println!(
        "of {shots} shots meant to miss, {recorded} hit somebody else as recorded, and {landed} replayed"
    );
    assert!(shots > 300 && landed <= recorded + shots / 50);
}

/// A shooter at the origin and two unarmed enemies 300 m north, the second 60 m to the east.
fn range(weapon: &str, replay: Replay) -> (Battle, [UnitId; 2]) {
    let mut arena = Arena::at_sea();
    arena.scenario.replay = replay;
    let kind = if weapon == "torpedo" { "submarine" } else { "helicopter" };
    arena.add_armed(Team::Blue, kind, [0.0, 80.0, 0.0], weapon);
    arena.add_armed(Team::Blue, "helicopter", [0.0, 80.0, -700.0], "gun");
    let enemies = [0.0, 60.0].map(|x| arena.add(Team::Red, "boat", [x, 0.0, -300.0]));
    // Nobody moves or shoots unless flown.
    arena.scenario.tuning.autopilot.sight_m = 1.0;
    arena.scenario.tuning.autopilot.hearing_m = 0.0;
    arena.scenario.tuning.kinds.iter_mut().for_each(|kind| kind.flares = None);
    arena.scenario.tuning.autopilot.evade_s = 0.0;
    (Battle::new(arena.scenario), enemies)
}

/// Waits until tick 300, then fires at the target for two seconds.
fn record_a_burst(battle: &mut Battle, target: UnitId) -> usize {
    let events = battle.fly(780, |battle| {
        let fire = (300..420).contains(&battle.present().0);
        let world = battle.shown();
        let weapon = battle.scenario().weapon_of(SHOOTER, 0)?;
        let from = world[SHOOTER].position;
        let aim = Aim::along(aim_point(from, &world[target], weapon) - from);
        Some(Controls { aim, fire, ..Controls::default() })
    });
    hits(&events).len()
}

#[test]
fn every_weapon_follows_a_target_that_has_moved_unless_replay_is_exact() {
    for weapon in ["gun", "rockets", "seeker", "torpedo", "shell", "laser"] {
        for replay in [Replay::Intent, Replay::Exact] {
            let (mut battle, [target, _]) = range(weapon, replay);

            let recorded = record_a_burst(&mut battle, target);
            battle.travel(0, target);
            let events = battle
                .fly(780, |battle| Some(moving(-f32::from(battle.present().0 < 150), 0.0, 1.0)));
            let on_target = hits(&events).values().filter(|&&id| id == target).count();
            assert!(recorded > 0);
            assert_eq!(on_target == recorded, replay == Replay::Intent, "{weapon}");
        }
    }
}

#[test]
fn shots_at_a_target_that_died_earlier_go_to_its_neighbour_or_are_held() {
    for victims in [1, 2] {
        let (mut battle, enemies) = range("gun", Replay::Intent);
        battle.watch(1200);
        let events = battle.fly(300, |battle| {
            Some(shooting_at(battle.shown(), SHOOTER, enemies[0]))
                .filter(|_| battle.present().0 < 1320)
        });
        battle.travel(0, MEDDLER);
        let after = battle.fly(1500, |battle| {
            let victim = enemies[..victims].iter().find(|&&id| battle.shown()[id].is_alive());
            Some(victim.map_or(Controls::default(), |&id| shooting_at(battle.shown(), MEDDLER, id)))
        });
        let lost = after
            .iter()
            .filter(|event| event.what == EventKind::PurposeLost { unit: SHOOTER })
            .count();
        let hits_on =
            |events, id| hits(events).range(..Tick(1320)).filter(|(_, hit)| **hit == id).count();
        let recorded = hits_on(&events, enemies[0]);
        let on_neighbour = hits_on(&after, enemies[1]);
        assert_eq!(recorded, 20);
        assert_eq!((on_neighbour, lost), if victims == 1 { (recorded, 0) } else { (0, 1) });
    }
}

#[test]
fn shots_at_the_scenery_stay_as_fired() {
    let (mut battle, [target, _]) = range("gun", Replay::Intent);
    let aim = Aim::along(Vec3::new(1.0, -0.5, 0.0));
    let splashes = |events: Vec<Event>| {
        events.into_iter().filter(|e| matches!(e.what, EventKind::Burst { .. })).collect::<Vec<_>>()
    };
    let before =
        splashes(battle.fly(200, |_| Some(Controls { aim, fire: true, ..Controls::default() })));
    battle.travel(0, target);
    assert!(before.len() > 20);
    assert_eq!(splashes(battle.fly(200, |_| Some(moving(1.0, 0.0, 1.0)))), before);
}

/// Replays to `end`. Returns the distance from the first take's route, and whether anything crashed.
fn rejoins(battle: &mut Battle, end: u32) -> (f32, bool) {
    let events = battle.watch(end - battle.present().0);
    let take = battle.history().tracks.takes()[0].take();
    let position = battle.shown()[take.unit].position;
    let off_m = (0..=end)
        .map(|tick| take.route_at(Tick(tick)).position.distance(position))
        .fold(f32::MAX, f32::min);
    let crashed = |what| matches!(what, EventKind::Crashed { unit, .. } if unit == take.unit);
    (off_m, events.iter().any(|event| crashed(event.what)))
}

#[test]
fn a_pushed_vehicle_gets_back_on_its_route_and_still_hits() {
    let (mut battle, [target, _]) = range("gun", Replay::Intent);
    let before = battle.fly(1500, |battle| {
        Some(Controls {
            fire: battle.present().0 > 1050,
            ..shooting_at(battle.shown(), SHOOTER, target)
        })
    });
    battle.travel(0, MEDDLER);
    let south = Aim::along(Vec3::Z);
    let after = battle.fly(1500, |battle| {
        let rammed = battle.shown()[MEDDLER].hurt.is_some();
        let forward = f32::from(battle.present().0 > 120 && !rammed);
        Some(Controls { aim: south, ..moving(0.0, f32::from(rammed), forward) })
    });
    assert!(
        after.iter().any(|event| matches!(event.what, EventKind::Crashed { unit: SHOOTER, .. }))
    );
    assert!(
        hits(&before).len() > 40
            && hits(&before).iter().all(|(fired, id)| hits(&after).get(fired) == Some(id))
    );
    assert!(rejoins(&mut battle, 1500).0 < 1.0);
}

#[test]
fn after_a_rerecorded_middle_the_tail_returns_to_its_route_round_what_is_in_the_way() {
    let island = |at: Vec2| (90.0 - at.distance(Vec2::new(130.0, 250.0)) * 1.1).max(-30.0);
    for (kind, swerve, pace) in [
        ("helicopter", 1.0, 0.6),
        ("helicopter", -1.0, 1.0),
        ("boat", 0.3, 1.0),
        ("boat", -0.4, 0.7),
        ("submarine", 0.4, 0.9),
        ("tank", 0.3, 0.9),
    ] {
        let mut arena = Arena::on(|at| island(at).max(if kind == "tank" { 5.0 } else { -30.0 }));
        arena.add(Team::Blue, kind, [0.0, 25.0, 950.0 - f32::from(kind != "helicopter") * 250.0]);
        let mut battle = Battle::new(arena.scenario);
        let dive = -f32::from(kind == "submarine");
        battle.fly(3000, |battle| {
            Some(moving(
                0.0,
                dive * f32::from(battle.present().0 > 400 && battle.present().0 < 520),
                pace,
            ))
        });
        battle.travel(300, SHOOTER);
        battle.fly(420, |battle| {
            // A hull turns away and back, to end up on a parallel course.
            let back = kind != "helicopter" && battle.present().0 >= 510;
            Some(moving(if back { -swerve } else { swerve } * 2.0, 0.0, pace))
        });
        assert!(rejoins(&mut battle, 720).0 > 50.0, "the {kind} has not strayed far");
        let (off_m, crashed) = rejoins(&mut battle, if kind == "helicopter" { 1900 } else { 2800 });
        assert!(off_m < 15.0 && !crashed, "the {kind} is {off_m} m off; crashed: {crashed}");
    }
}

#[test]
fn each_recorded_shot_is_fired_once_wherever_a_rerecorded_middle_ends() {
    for (weapon, handed_back) in
        ["gun", "rockets", "seeker"].into_iter().flat_map(|w| (330..337).map(move |tick| (w, tick)))
    {
        let (mut battle, [target, _]) = range(weapon, Replay::Intent);
        let recorded = record_a_burst(&mut battle, target);
        battle.travel(0, target);
        battle.fly(600, |battle| Some(moving(-f32::from(battle.present().0 < 150), 0.0, 1.0)));
        // The middle fires as it ends, which leaves the weapon reloading out of step with the tail.
        battle.travel(handed_back - 1, SHOOTER);
        battle.fly(1, |battle| Some(shooting_at(battle.shown(), SHOOTER, target)));
        battle.travel(0, MEDDLER);
        let events = battle.watch(600);
        let fired = events
            .iter()
            .filter(|e| matches!(e.what, EventKind::Fired { by: SHOOTER, .. }))
            .count();
        assert!(
            fired <= recorded + 1 && hits(&events).len() + 2 >= recorded,
            "{weapon} at {handed_back}"
        );
    }
}

#[test]
fn a_helicopter_too_late_to_catch_up_still_keeps_to_a_winding_route() {
    let mut arena = Arena::at_sea();
    arena.add(Team::Blue, "helicopter", [0.0, 60.0, 950.0]);
    let mut battle = Battle::new(arena.scenario);
    battle.fly(2400, |battle| {
        let aim = Aim::from_radians(libm::sinf(battle.present().seconds() * 0.35) * 1.1, 0.0);
        Some(Controls { aim, ..moving(0.0, 0.0, 1.0) })
    });
    battle.travel(300, SHOOTER);
    battle.fly(240, |_| Some(moving(-1.0, 0.0, -1.0)));
    for tick in (1260..=2400).step_by(60) {
        let (off_m, crashed) = rejoins(&mut battle, tick);
        assert!(off_m < 15.0 && !crashed, "{off_m} m off at tick {tick}");
    }
}
