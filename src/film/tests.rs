use super::director::WIDE;
use super::shot::Shot;
use super::timing::{BEAT_S, Timing};
use super::*;
use crate::battle::tests::sandbox;
use crate::battle::{Battle, Command, Seat, Snapshot};
use crate::bot::Demonstration;
use crate::files::campaign;
use crate::missions::{self, Options};
use crate::sim::{Controls, EventKind, Outcome, Replay, Tick, UnitId, clouds};

fn stored_win(name: &str) -> Battle {
    let (scenario, takes) = missions::load_with_show(name.as_ref(), &Options::default()).unwrap();
    let mut battle = Battle::new(scenario);
    Demonstration::new(&takes).run(&mut battle);
    battle
}

/// Plays the whole film, and checks its length and that no camera is inside anything.
fn screen(battle: &Battle, name: &str) -> Projector {
    let mut projector = Projector::new(battle).unwrap();
    let length_s = projector.film.seconds();
    assert!((15.0..=45.0).contains(&length_s), "{name} lasts {length_s} s");
    for frame in 0..=(length_s * 8.0) as u32 {
        projector.play_to(frame as f32 / 8.0);
        let moment = projector.moment();
        for eye in projector.cameras(WIDE).iter().map(|camera| camera.position) {
            let place = format!("{name} at {} s", projector.seconds());
            assert!(eye.y > moment.ground().floor(eye) + 1.5, "{place}");
            assert!(moment.ground().distance_to_obstacle(eye) > 1.0, "{place}");
            assert!(eye.y.abs() > 1.0, "{place} is in the sea's surface");
            for unit in moment.world.living() {
                let radius_m = moment.scenario.kind(unit.id).radius_m;
                assert!(eye.distance(unit.position) > radius_m, "{place}");
            }
        }
    }
    projector
}

/// For each shot, whether its subject is in frame at its moment, unhidden and large enough.
fn subjects_seen(projector: &mut Projector, aspect: f32, least_height: f32) -> Vec<bool> {
    let keys: Vec<_> = (projector.film.spans())
        .map(|(span, shot)| {
            span.start + shot.timing.seconds() * shot.timing.progress_at_key().clamp(0.01, 0.99)
        })
        .collect();
    let is_seen = |seconds| {
        projector.seek(seconds);
        let (moment, panes) = (projector.moment(), &projector.shot().panes);
        let (scenario, id) = (moment.scenario, panes[0].tracks[0].unit);
        let camera = projector.cameras(aspect)[0];
        let (eye, at) = (camera.position, moment.world.body(id).position);
        let half_width = Shot::pane_aspect(panes.len(), aspect);
        let top = at.with_y(at.y + scenario.kind(id).radius_m * 0.3);
        camera.project(at).is_some_and(|it| it.x.abs() < half_width && it.y.abs() < 1.0)
            && camera.apparent(at, scenario.kind(id).radius_m) >= least_height
            && moment.ground().in_sight(eye, top)
            && !clouds::between(scenario.seed, moment.world.tick, eye, at)
    };
    keys.into_iter().map(is_seen).collect()
}

#[test]
fn the_encores_of_the_stored_wins_show_their_subjects_from_cameras_with_room() {
    let (mut wide, mut upright) = (Vec::new(), Vec::new());
    for entry in campaign::missions() {
        let mut projector = screen(&stored_win(&entry.name), &entry.name);
        let seen = subjects_seen(&mut projector, WIDE, 0.1);
        println!("{}: {} s, {seen:?}", entry.name, projector.film.seconds());
        wide.extend(seen);
        // A tenth of an upright picture's width is asked for.
        upright.extend(subjects_seen(&mut projector, 1.0 / WIDE, 0.1 / WIDE));
    }
    for seen in [wide, upright] {
        let count = seen.iter().filter(|&&is_seen| is_seen).count();
        println!("{count} of {} subjects are seen", seen.len());
        assert!(count * 100 >= seen.len() * 95);
    }
}

#[test]
fn first_flight_dies_alone_rewinds_is_rescued_and_ends_with_both() {
    let battle = stored_win("first-flight");
    let hash = battle.shown().hash();
    let mut projector = Projector::new(&battle).unwrap();
    let mut story = Vec::new();
    for frame in 0..(projector.film.seconds() * 30.0) as u32 {
        projector.play_to(frame as f32 / 30.0);
        let pace = projector.shot().timing.pace;
        story.extend(projector.rewind_speed().map(|_| ("rewind", pace)));
        story.extend(projector.events().iter().filter_map(|event| match event.what {
            EventKind::Destroyed { target: UnitId(0), .. } => Some(("death", pace)),
            EventKind::Rescued { .. } => Some(("rescue", pace)),
            EventKind::Ended { outcome: Outcome::Won } => Some(("win", pace)),
            _ => None,
        }));
    }
    story.dedup();
    let slow = |what| (what, Pace::SlowMotion);
    assert_eq!(story, [slow("death"), ("rewind", Pace::Rewind), slow("rescue"), slow("win")]);
    let last = projector.film.shots.last().unwrap();
    assert_eq!(last.panes.iter().map(|pane| pane.tracks.len()).sum::<usize>(), 2);
    assert!(projector.film.spans().all(|(span, _)| (span.end / BEAT_S).fract() == 0.0));
    assert_eq!(battle.shown().hash(), hash);

    let gif = projector.film.best_loop(0.0..projector.film.seconds());
    projector.seek(gif.end - 0.01);
    assert!(gif.end - gif.start <= 10.0 && projector.rewind_speed().is_some());
}

#[test]
fn takes_that_fight_far_apart_share_a_split_screen() {
    let projector = screen(&crate::storybook::tests::layered(None), "two boats");
    assert_eq!(projector.film.shots.last().unwrap().panes.len(), 2);
}

#[test]
fn a_second_of_the_film_is_the_same_however_it_is_reached() {
    let battle = stored_win("downbeat");
    let [mut played, mut sought] = [(); 2].map(|()| Projector::new(&battle).unwrap());
    for step in 0..=40 {
        played.play_to(step as f32 * 0.5);
    }
    sought.seek(99.0);
    sought.seek(20.0);
    let view = |it: &Projector| (it.moment().world.hash(), it.cameras(WIDE)[0].position);
    assert_eq!(view(&played), view(&sought));
}

#[test]
fn a_battle_with_no_take_or_one_a_defeat_a_duel_and_old_saves_all_have_films() {
    let mut battle = Battle::new(sandbox(1, 6, Replay::Intent));
    screen(&battle, "no take");
    battle.fly(30, |_| Some(Controls::default()));
    screen(&battle, "half a second");
    battle.fly(1800, |_| Some(Controls { forward: 90, fire: true, ..Controls::default() }));
    assert!(screen(&battle, "one take").film.shots.iter().all(|it| it.timing.pace != Pace::Rewind));

    let scenario = missions::load("two-fronts".as_ref(), &Options::default()).unwrap();
    let mut lost = Battle::new(scenario);
    lost.fly(3600, |_| Some(Controls::default()));
    assert!(matches!(lost.shown().outcome, Some((Outcome::Lost, _))));
    screen(&lost, "a defeat");

    for name in ["save-1", "save-3", "save-4", "save-4-duel"] {
        let save = Snapshot::read(format!("tests/released/{name}.overdub").as_ref()).unwrap();
        screen(&Battle::resume(save), name);
    }
}

#[test]
fn an_hour_of_battle_is_cut_to_the_same_length() {
    let mut battle = Battle::new(sandbox(2, 4, Replay::Intent));
    battle.fly(900, |_| Some(Controls { forward: 90, ..Controls::default() }));
    battle.obey(Command::Travel(Tick::START, Seat::Vehicle(UnitId(1))));
    battle.fly(900, |_| Some(Controls { forward: 90, ..Controls::default() }));
    battle.fly(216_000, |_| None);
    screen(&battle, "an hour");
}

#[test]
fn slow_motion_covers_the_same_stretch_and_is_slowest_at_its_key() {
    let timing = Timing { key: Tick(600), from_s: -1.5, to_s: 1.0, pace: Pace::SlowMotion };
    let key = timing.progress_at_key();
    let offsets = [0.0, key, 1.0].map(|progress| (timing.offset_at(progress) * 100.0).round());
    assert_eq!(offsets, [-150.0, 0.0, 100.0]);
    let speed = |at: f32| timing.offset_at(at + 0.01) - timing.offset_at(at);
    assert!((speed(key) / speed(0.0) - 0.3).abs() < 0.01);
}
