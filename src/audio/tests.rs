//! Battles heard through the real soundscape and mixer, with no device.

use std::sync::Arc;

use std::f32::consts::TAU;
use std::num::NonZero;

use glam::Vec3;

use super::mixer::CEILING;
use super::soundscape::{events, loops, music};
use super::*;
use crate::battle::tests::sandbox;
use crate::battle::tests::turns::duel;
use crate::battle::{Battle, Command};
use crate::files::{Clip, assets};
use crate::sim::testing::{Arena, moving, shooting_at};
use crate::sim::{Controls, EventKind, Replay, Team, Tick, UnitId, Wormhole};
use crate::view::Camera;

const RATE: usize = 48_000;
const FULL: Volumes = Volumes { effects: 1.0, music: 1.0 };

fn listening_at(position: Vec3) -> Listener {
    let camera = Camera { position, ..Camera::default() };
    Listener { camera, seat: None, running: true, scrub_speed: None, film_s: None }
}

fn sitting_in(battle: &Battle, id: UnitId) -> Listener {
    Listener { seat: Some(id), ..listening_at(battle.shown()[id].position) }
}

fn still(battle: &Battle) -> Moment<'_> {
    Moment::new(battle, None, 1.0)
}

fn heard<'a>(battle: &'a Battle, listener: &Listener, clip: &str) -> Option<Sound<'a>> {
    let sounds = loops::all(&still(battle), listener).into_iter().map(|(_, sound)| sound);
    sounds.into_iter().find(|sound| sound.clip == clip)
}

fn most(values: impl Iterator<Item = f32>) -> f32 {
    values.fold(0.0, |most, value| most.max(value.abs()))
}

/// The sharpest corner in one channel of these frames.
fn sharpest(frames: &[[f32; 2]]) -> f32 {
    most(
        frames
            .windows(3)
            .flat_map(|f| [0, 1].map(|side| f[0][side] - 2.0 * f[1][side] + f[2][side])),
    )
}

/// A battle of 200 at full volume and 30 frames a second, with each bank. The listener jumps from
/// wound to wound, dives, scrubs back and forth, travels, and pauses.
fn record<const N: usize>(banks: [Bank; N]) -> [Vec<[f32; 2]>; N] {
    let mut battle = Battle::new(sandbox(7, 200, Replay::Intent));
    battle.watch(1200);
    let mut studios = banks.map(|bank| {
        let (orders, inbox) = mpsc::channel();
        (
            Mixer::new(inbox, NonZero::new(RATE as u32).unwrap(), bank.stems()),
            bank,
            orders,
            Vec::new(),
        )
    });
    let mut seat = UnitId(0);
    for frame in 0..480 {
        let (mut played, thumb) = (Vec::new(), battle.shown().tick);
        let scrub_speed = match frame {
            300..330 => Some(-12.0),
            330..345 => Some(0.0),
            345..360 => Some(4.0),
            _ => None,
        };
        let running = !(420..440).contains(&frame);
        match scrub_speed {
            Some(speed) => {
                battle.obey(Command::Preview(Tick(thumb.0.saturating_add_signed(speed as i32 * 2))))
            }
            None if frame == 360 => battle.obey(Command::Travel(thumb, crate::battle::Seat::God)),
            None if running => played = battle.watch(2),
            None => {}
        }
        if frame % 45 == 0 {
            seat = battle.shown().living().max_by_key(|unit| unit.hurt).unwrap().id;
        }
        let mut listener = Listener { running, scrub_speed, ..sitting_in(&battle, seat) };
        if (200..240).contains(&frame) {
            listener.camera.position.y = -10.0;
        }
        for (mixer, bank, orders, frames) in &mut studios {
            bank.orders(&still(&battle), &listener, &played, FULL)
                .into_iter()
                .for_each(|order| orders.send(order).unwrap());
            frames.extend((0..RATE / 30).map(|_| [(); 2].map(|()| mixer.next().unwrap())));
        }
    }
    studios.map(|(.., frames)| frames)
}

fn is_looped(name: &str) -> bool {
    let recipe = format!("sounds/{}.toml", name.split('.').next().unwrap());
    std::fs::read_to_string(recipe).unwrap().contains("looped = true")
}

/// As long as the real clip, but only a low, smooth hum, in which a click has nowhere to hide.
fn humming((name, Clip { rate, samples }): (&'static str, Clip)) -> (&'static str, Clip) {
    let (length, looped) = (samples.len() as f32, is_looped(name));
    let cycles = f64::from((length / rate as f32 * (30.0 + name.len() as f32)).round());
    let hum = (0..samples.len()).map(|n| {
        let edge_s = (n as f32).min(length - n as f32) / rate as f32;
        let fade = if looped { 1.0 } else { (edge_s * 25.0).min(1.0).powi(2) };
        ((n as f64 / f64::from(length) * cycles).fract() as f32 * TAU).sin() * 0.9 * fade
    });
    (name, Clip { rate, samples: hum.collect() })
}

#[test]
fn a_battle_of_two_hundred_and_a_scrub_neither_clip_nor_click() {
    let hums: Vec<_> = assets::sounds().into_iter().map(humming).collect();
    let [real, hummed] = record([Bank::new(assets::sounds()), Bank::new(hums)]);
    for frames in [&real, &hummed] {
        let peak = most(frames.as_flattened().iter().copied());
        assert!(
            (CEILING * 0.98..CEILING * 1.001).contains(&peak),
            "it is loud enough to need the limiter: {peak}"
        );
        assert!(frames.as_flattened().iter().all(|sample| sample.is_finite()));
    }
    let at_ceiling = |frame: &[f32; 2]| most(frame.iter().copied()) > CEILING * 0.9999;
    assert!(!real.windows(5).any(|run| run.iter().all(at_ceiling)), "no peak is cut flat");
    assert!(
        real.chunks(RATE / 10).all(|part| most(part.as_flattened().iter().copied()) > 0.01),
        "no gaps"
    );
    // A step 50 dB below full scale would be this sharp. The start of a glide is about 0.001.
    assert!(sharpest(&hummed) < 0.003, "{}", sharpest(&hummed));
}

#[test]
fn every_clip_begins_and_ends_in_silence_or_else_joins_up() {
    for (name, Clip { samples, .. }) in assets::sounds() {
        let (first, last) = (samples[0], samples[samples.len() - 1]);
        if is_looped(name) {
            let near = samples[..200].windows(2).chain(samples[samples.len() - 200..].windows(2));
            assert!(
                (first - last).abs() <= most(near.map(|pair| pair[1] - pair[0])) * 1.1,
                "{name}"
            );
        } else {
            assert!(first.abs().max(last.abs()) < 0.001, "{name}");
        }
    }
}

#[test]
fn a_sound_with_variants_never_plays_the_same_one_twice_running() {
    let mut bank = Bank::new(assets::sounds());
    let mut next = || match bank.play(Sound::plain("gun", 1.0), None) {
        Some(Order::Play(one_off)) => Arc::as_ptr(&one_off.clip),
        _ => panic!("there is a gun"),
    };
    let played: Vec<_> = (0..200).map(|_| next()).collect();
    assert!(played.windows(2).all(|pair| pair[0] != pair[1]));
    assert!(std::collections::BTreeSet::from_iter(played).len() >= 4);
}

#[test]
fn every_engine_rises_with_its_load_and_has_its_clips() {
    let clips = assets::sounds();
    for (kind, height_m, clip) in [
        ("helicopter", 80.0, "rotor"),
        ("boat", 0.0, "engine"),
        ("submarine", 0.0, "motor"),
        ("tank", 0.0, "diesel"),
    ] {
        let mut arena = Arena::at_sea();
        let id = arena.add(Team::Blue, kind, [0.0, height_m, 0.0]);
        let mut battle = Battle::new(arena.scenario);
        let [idle, loaded] = [0.0, 1.0].map(|forward| {
            battle.fly(120, |_| Some(moving(0.0, 0.0, forward)));
            heard(&battle, &sitting_in(&battle, id), clip).unwrap().tone.pitch
        });
        assert!(loaded > idle * 1.08, "{kind}: {idle} to {loaded}");
        let all = loops::all(&still(&battle), &sitting_in(&battle, id));
        assert!(
            all.iter().all(|(_, sound)| clips.contains_key(sound.clip) && is_looped(sound.clip))
        );
    }
}

#[test]
fn what_passes_falls_in_pitch_and_what_is_far_is_faint_dull_and_to_one_side() {
    let mut arena = Arena::at_sea();
    let id = arena.add(Team::Blue, "helicopter", [0.0, 80.0, 500.0]);
    let mut battle = Battle::new(arena.scenario);
    battle.fly(400, |_| Some(moving(0.0, 0.0, 1.0)));
    let unit = &battle.shown()[id];
    let from =
        |offset| heard(&battle, &listening_at(unit.position + offset), "rotor").unwrap().tone;
    let speed = unit.velocity.length();
    let [coming, going] = [1.0, -1.0].map(|way| from(unit.velocity * way));
    assert!(
        speed > 40.0
            && (coming.pitch / going.pitch - (340.0 + speed) / (340.0 - speed)).abs() < 0.01
    );

    let [near, far] = [20.0, 400.0].map(|metres| from(Vec3::NEG_X * metres));
    assert!(far.gains.y < near.gains.y / 4.0 && far.cutoff_hz < near.cutoff_hz / 3.0);
    assert!(far.gains.y > far.gains.x * 2.0);
}

#[test]
fn under_water_the_deep_replaces_sea_and_wind_and_everything_is_muffled() {
    let mut arena = Arena::at_sea();
    let id = arena.add(Team::Blue, "submarine", [0.0, 0.0, 0.0]);
    arena.add(Team::Blue, "helicopter", [40.0, 30.0, 0.0]);
    let battle = Battle::new(arena.scenario);
    let [above, below] =
        [2.0, -8.0].map(|y| Listener { seat: Some(id), ..listening_at(Vec3::Y * y) });
    for (clip, is_above) in [("sea", true), ("wind", true), ("deep", false), ("sonar", false)] {
        let places = [&above, &below].map(|listener| heard(&battle, listener, clip).is_some());
        assert_eq!(places, [is_above, !is_above], "{clip}");
    }
    let [clear, muffled] =
        [&above, &below].map(|listener| heard(&battle, listener, "rotor").unwrap().tone);
    assert!(
        clear.cutoff_hz > 8000.0
            && muffled.cutoff_hz < 500.0
            && muffled.gains.y < clear.gains.y * 0.6
    );
}

#[test]
fn a_beam_is_one_loop_for_as_long_as_it_burns() {
    let mut arena = Arena::at_sea();
    let id = arena.add_armed(Team::Blue, "helicopter", [0.0, 80.0, 0.0], "laser");
    let mut battle = Battle::new(arena.scenario);
    let played = battle.fly(30, |_| Some(Controls { fire: true, ..Controls::default() }));
    let listener = sitting_in(&battle, id);
    assert!(heard(&battle, &listener, "laser").is_some() && is_looped("laser"));
    assert!(played.len() >= 10 && events::all(&still(&battle), &listener, &played).is_empty());
    battle.fly(1, |_| Some(Controls::default()));
    assert!(heard(&battle, &listener, "laser").is_none());
}

#[test]
fn a_time_weapon_is_heard_as_it_departs_or_else_fizzles() {
    for (weapon, fuel, clip) in
        [("time-bomb", 600, "time-bomb"), ("tachyon", 600, "tachyon"), ("tachyon", 0, "fizzle")]
    {
        let mut arena = Arena::at_sea();
        let id = arena.add_armed(Team::Blue, "helicopter", [0.0, 80.0, 0.0], weapon);
        arena.scenario.time.fuel = fuel;
        let mut battle = Battle::new(arena.scenario);
        battle.watch(400);
        let played = battle.fly(1, |_| Some(Controls { fire: true, ..Controls::default() }));
        battle.settle();
        let sounds = events::all(&still(&battle), &sitting_in(&battle, id), &played);
        assert!(sounds.iter().map(|(_, sound)| sound.clip).eq([clip]), "{sounds:?}");
        assert!(assets::sounds().contains_key(clip));
    }
}

#[test]
fn a_point_that_is_taken_is_good_news_to_one_side_and_bad_to_the_other() {
    let battle = duel(1, 5);
    let clips = [Team::Blue, Team::Red].map(|by| {
        let taken = [Event { tick: Tick::START, what: EventKind::Claimed { point: 0, by } }];
        events::all(&still(&battle), &listening_at(Vec3::ZERO), &taken)[0].1.clip
    });
    assert_eq!(clips, ["success", "failure"]);
}

#[test]
fn a_wormhole_hums_nearby_while_it_is_open() {
    let (mut arena, at) = (Arena::at_sea(), Vec3::Y * 80.0);
    arena.add(Team::Blue, "boat", [500.0, 0.0, 0.0]);
    let (name, open) = ("rift".into(), Tick(10)..Tick(20));
    arena.scenario.time.wormholes.push(Wormhole {
        name,
        at,
        to: at,
        shift: -60,
        open,
        only_shows: true,
    });
    let mut battle = Battle::new(arena.scenario);
    for is_open in [false, true, false] {
        let hums = [100.0, 600.0]
            .map(|m| heard(&battle, &listening_at(at + Vec3::X * m), "wormhole").is_some());
        assert_eq!(hums, [is_open, false]);
        battle.watch(10);
    }
    assert!(is_looped("wormhole"));
}

#[test]
fn a_torpedo_has_a_warning_of_its_own() {
    for (weapon, warning) in [("torpedo", "torpedo-warning"), ("seeker", "warning")] {
        let mut arena = Arena::at_sea();
        let hunter = arena.add_armed(Team::Blue, "boat", [0.0, 0.0, 0.0], weapon);
        let prey = arena.add(Team::Red, "boat", [0.0, 0.0, -500.0]);
        let mut battle = Battle::new(arena.scenario);
        for fire in [false, true] {
            battle.fly(70, |battle| {
                Some(Controls { fire, ..shooting_at(battle.shown(), hunter, prey) })
            });
            assert_eq!(
                heard(&battle, &sitting_in(&battle, prey), warning).is_some(),
                fire,
                "{weapon}"
            );
        }
    }
}

#[test]
fn the_music_rises_with_the_fight_that_is_shown_and_runs_backwards_under_the_slider() {
    let mut battle = Battle::new(sandbox(3, 24, Replay::Intent));
    let middle = listening_at(Vec3::Y * 100.0);
    let calm = music::of(&still(&battle), &middle);
    battle.watch(1200);
    let fight = music::of(&still(&battle), &middle);
    assert!(
        calm.stems[0] > 0.0
            && calm.stems[2..] == [0.0; 5]
            && fight.stems[..4].iter().all(|&level| level > 0.1)
    );
    assert_eq!(music::of(&still(&battle), &listening_at(Vec3::X * 5000.0)).stems[1..], [0.0; 6]);

    battle.obey(Command::Preview(Tick::START));
    let [back, held] = [-8.0, 0.0].map(|speed| {
        music::of(
            &still(&battle),
            &Listener { scrub_speed: Some(speed), ..listening_at(Vec3::Y * 100.0) },
        )
    });
    assert!(back.speed < -1.0 && (0.0..1.0).contains(&held.speed) && fight.speed == 1.0);
    assert_eq!(back.stems, calm.stems);
}

#[test]
fn each_take_that_plays_beside_the_listener_adds_an_instrument() {
    let mut battle = Battle::new(sandbox(3, 24, Replay::Intent));
    let squad: Vec<_> = battle.scenario().squad().take(4).collect();
    for (earlier, id) in squad.into_iter().enumerate() {
        battle.travel(0, id);
        battle.fly(30, |_| Some(Default::default()));
        let listener = Listener { seat: Some(id), ..listening_at(Vec3::ZERO) };
        let stems = music::of(&still(&battle), &listener).stems;
        assert_eq!(stems[4..].iter().filter(|&&level| level > 0.0).count(), earlier);
    }
}
