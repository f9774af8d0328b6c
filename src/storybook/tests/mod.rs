//! Whole books, with a stand-in for the renderer that needs no graphics card.

mod framing;
mod log;
mod story;
mod warps;

use glam::Vec2;

use super::*;
use crate::battle::Command;
use crate::battle::tests::sandbox;
use crate::sim::testing::{Arena, moving, shooting_at};
use crate::sim::{Aim, Controls, Objective, Replay, Team, UnitId};
use crate::view::Models;

pub const KESTREL: UnitId = UnitId(0);
pub const OSPREY: UnitId = UnitId(1);
const WEST_BOAT: UnitId = UnitId(2);
const EAST_BOAT: UnitId = UnitId(3);

/// Draws a square for a subject, and no scenery.
fn draw_square(
    _: &Terrain,
    scene: &Scene,
    DrawRequest { size, crop, has_shadows, .. }: DrawRequest,
) -> Picture {
    let mut pixels = vec![[40, 90, 160]; crop.width * crop.height];
    let half = Vec2::new(size[0] as f32, size[1] as f32) / 2.0;
    let solids = scene.solids.iter().flatten().map(|part| part.transform.translation.into());
    let parts = solids.chain(scene.facets.iter().map(|facet| facet.corners[0]));
    for at in parts.filter(|_| !has_shadows).take(1).filter_map(|at| scene.camera.project(at)) {
        let at =
            half + Vec2::new(at.x, -at.y) * half.y - Vec2::new(crop.left as f32, crop.top as f32);
        let span = |middle: f32, length: usize| {
            (middle - 20.0) as usize..((middle + 20.0) as usize).min(length)
        };
        for y in span(at.y, crop.height) {
            span(at.x, crop.width).for_each(|x| pixels[y * crop.width + x] = [250, 120, 20]);
        }
    }
    Picture { width: crop.width, pixels }
}

/// Makes every page, and returns the progress that the book reported after each slice.
pub fn finish(book: &mut Book) -> Vec<f32> {
    let mut scene = Scene::new(Models::load());
    let mut shares = Vec::new();
    while book.work(&mut scene, &mut draw_square) {
        shares.extend(book.progress());
    }
    shares
}

pub fn book_of(battle: &Battle) -> Book {
    let mut book = Book::begin(battle);
    finish(&mut book);
    book
}

fn two_boats() -> Scenario {
    let mut arena = Arena::at_sea();
    for (label, x) in [("Kestrel", -600.0), ("Osprey", 600.0)] {
        let id = arena.add_armed(Team::Blue, "helicopter", [x, 60.0, 300.0], "gun");
        arena.edit(id).label = label.into();
    }
    for x in [-600.0, 600.0] {
        let id = arena.add(Team::Red, "boat", [x, 0.0, -600.0]);
        arena.edit(id).label = "Raider".into();
        arena.edit(id).health = 20;
    }
    let text = "Sink them".into();
    let units = vec![WEST_BOAT, EAST_BOAT];
    arena.scenario.objectives.push(Objective { text, units, ..Objective::default() });
    arena.scenario
}

/// Waits, closes with its prey and shoots it, and flies on.
fn hunt(battle: &mut Battle, prey: UnitId, wait_ticks: u32, ticks: u32) {
    battle.fly(ticks, |battle| {
        let world = battle.shown();
        let me = battle.seat().vehicle()?;
        let is_near = world[me].position.distance(world[prey].position) < 300.0;
        Some(match world[prey].is_alive() {
            _ if world.tick.0 < wait_ticks => moving(0.0, 0.0, 0.0),
            true if is_near => shooting_at(world, me, prey),
            _ => Controls { aim: Aim::default(), ..moving(0.0, 0.0, 0.6) },
        })
    });
}

/// A battle won in two takes, far apart: Kestrel sinks one boat and, some time later, Osprey the other.
pub fn layered(scenario: Option<Scenario>) -> Battle {
    let mut battle = Battle::new(scenario.unwrap_or_else(two_boats));
    hunt(&mut battle, WEST_BOAT, 0, 1800);
    battle.travel(0, OSPREY);
    hunt(&mut battle, EAST_BOAT, 600, 2400);
    assert!(battle.shown().outcome.is_some());
    battle
}

#[test]
fn making_a_book_changes_nothing_and_its_progress_never_goes_back() {
    let battle = layered(None);
    let state = |battle: &Battle| {
        (
            battle.shown().hash(),
            battle.takes(),
            battle.journal().events.to_vec(),
            battle.play_log().clone(),
        )
    };
    let before = state(&battle);
    let mut book = Book::begin(&battle);
    let shares = finish(&mut book);
    assert!(state(&battle) == before);
    assert!(
        shares.is_sorted() && shares[0] < 0.2 && (0.95..=1.0).contains(&shares[shares.len() - 1])
    );
}

#[test]
fn a_kill_is_a_multiple_exposure_whose_figures_lead_to_their_own_moments() {
    let book = book_of(&layered(None));
    let page = book.pages.iter().find(|page| page.heading == "First blood").unwrap();
    let own: Vec<_> = page.figures.iter().filter(|figure| figure.name == "Kestrel").collect();
    assert!(own.len() > 1 && own.is_sorted_by(|a, b| a.tick < b.tick));
    for figure in own {
        let found = page.figure_at(figure.bounds[0].midpoint(figure.bounds[1])).unwrap();
        assert_eq!(
            (found.replay.tick + 120, found.replay.seat),
            (figure.tick, Seat::Vehicle(KESTREL))
        );
    }
    let tags: Vec<_> = page
        .figures
        .iter()
        .filter_map(|figure| Some((figure.tag.as_ref()?, figure.replay.seat)))
        .collect();
    let seat = |text| tags.iter().find(|(tag, _)| tag.text == text).map(|&(_, seat)| seat);
    assert_eq!(
        (seat("Kestrel · take 1"), seat("Raider")),
        (Some(Seat::Vehicle(KESTREL)), Some(Seat::God))
    );
    for outside in [Vec2::ZERO, Vec2::ONE, Vec2::new(-0.2, 0.5), Vec2::NAN] {
        assert!(page.figure_at(outside).is_none());
    }
}

#[test]
fn a_book_opened_during_a_replay_tells_the_whole_battle_and_one_that_is_outdated_is_made_again() {
    let mut battle = layered(None);
    let captions =
        |book: &Book| book.pages.iter().map(|page| page.caption.clone()).collect::<Vec<_>>();
    let whole = book_of(&battle);
    battle.obey(Command::Watch(Tick(100), Seat::God));
    assert_eq!(captions(&book_of(&battle)), captions(&whole));
    let kept = whole.reopen(&battle);
    assert_eq!(kept.progress(), None);
    battle.obey(Command::Return);
    battle.obey(Command::Undo);
    assert!(kept.reopen(&battle).pages.is_empty());
}

#[test]
fn a_battle_that_has_not_begun_an_anchored_one_and_a_crowded_one_all_get_figures() {
    let mut anchored = layered(None).snapshot();
    let history = &mut anchored.current.history;
    let present = &anchored.current.present.world;
    // An old save of an hour keeps one world every 20 seconds.
    let mut anchors =
        crate::timeline::Keystates::new(Default::default()).anchored_until(present.tick);
    [0, 1200].iter().for_each(|&tick| anchors.keep(&history.keystates.restore(Tick(tick))));
    anchors.keep(present);
    history.keystates = anchors;
    let mut crowded = Battle::new(sandbox(1, 2000, Replay::Intent));
    crowded.watch(30);
    for (battle, fewest) in
        [(Battle::new(two_boats()), 1), (Battle::resume(anchored), 3), (crowded, 1)]
    {
        let book = book_of(&battle);
        assert!(
            book.pages.len() >= fewest && book.pages.iter().all(|page| !page.figures.is_empty())
        );
    }
}

#[test]
fn the_html_needs_no_other_file_and_escapes_every_text_of_a_players() {
    const NASTY: &str = "<script>\"&</title>";
    let mut scenario = two_boats();
    scenario.title = NASTY.into();
    scenario.briefing = NASTY.into();
    scenario.objectives[0].text = NASTY.into();
    scenario.units[0].label = NASTY.into();
    let book = book_of(&layered(Some(scenario)));
    let html = book.to_html();
    assert!(
        !html.contains("<script")
            && !html.contains("\"&<")
            && html.matches("</title>").count() == 1
    );
    assert!(html.contains("<h1>&lt;script&gt;&quot;&amp;&lt;/title&gt;</h1>"));
    assert!(html.contains("<svg") && html.contains("layered a vehicle"));
    assert!(!html.contains("href") && !html.contains("url("));
    let sources: Vec<_> =
        html.split("src=\"").skip(1).map(|rest| rest.split('"').next().unwrap()).collect();
    assert_eq!(sources.len(), book.pages.len());
    for source in sources {
        use base64::Engine;
        let encoded = source.strip_prefix("data:image/jpeg;base64,").unwrap();
        let picture =
            image::load_from_memory(&base64::prelude::BASE64_STANDARD.decode(encoded).unwrap())
                .unwrap();
        assert_eq!([picture.width() as usize, picture.height() as usize], PICTURE_SIZE);
    }
}
