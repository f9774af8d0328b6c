//! Which moments are chosen, and what is said of them.

use super::*;
use crate::missions;
use crate::sim::{
    CargoAction, CargoVerb, Event, EventKind, Goal, Outcome, ThingId, ThingKind, TurnRules,
};
use crate::storybook::candidates::CandidateFinder;
use crate::storybook::captions::CaptionWriter;
use crate::storybook::highlights::{Theme, choose};
use crate::timeline::History;

pub fn story(battle: &Battle) -> Vec<(Theme, String)> {
    let highlights = choose(battle).into_iter().enumerate();
    highlights
        .map(|(page, highlight)| {
            (highlight.theme, CaptionWriter::new(battle, page).caption(&highlight))
        })
        .collect()
}

#[test]
fn a_layered_win_is_told_in_order_with_the_take_that_did_each_thing() {
    let story = story(&layered(None));
    let themes: Vec<_> = story.iter().map(|&(theme, _)| theme).collect();
    assert_eq!(
        themes,
        [Theme::Opening, Theme::Together, Theme::FirstBlood, Theme::Ending(Outcome::Won)]
    );
    for (page, words) in [
        (0, "set out to sink them."),
        (1, "your first self, in Kestrel"),
        (1, "your second self, in Osprey"),
        (2, "your first self, in Kestrel, sank an enemy boat."),
        (3, "Your second self, in Osprey, sank an enemy boat."),
    ] {
        assert!(story[page].1.contains(words), "{story:?}");
    }
}

#[test]
fn a_battle_in_which_nothing_happens_has_three_different_pages() {
    let mut battle = Battle::new(two_boats());
    battle.fly(1800, |_| Some(moving(0.0, 0.0, 0.0)));
    let mut captions: Vec<_> = story(&battle).into_iter().map(|(_, caption)| caption).collect();
    captions.dedup();
    assert_eq!(captions.len(), 3, "{captions:?}");
}

#[test]
fn an_hour_of_fighting_is_told_in_six_pages_from_all_through_it() {
    let mut battle = Battle::new(sandbox(1, 4, Replay::Intent));
    battle.watch(216_000);
    let ticks: Vec<_> = choose(&battle).iter().map(|highlight| highlight.focus.tick.0).collect();
    assert_eq!(ticks.len(), 6);
    assert!(
        ticks.is_sorted()
            && ticks.iter().filter(|tick| (20_000..200_000).contains(*tick)).count() >= 2,
        "{ticks:?}"
    );
}

#[test]
fn the_story_starts_at_the_opening() {
    let mut battle =
        Battle::new(Scenario { opening: Tick(3600), ..sandbox(1, 24, Replay::Intent) });
    battle.watch(5400 - battle.present().0);
    let highlights = choose(&battle);
    assert!(battle.journal().events.iter().any(|event| event.tick < Tick(3600)));
    assert!(
        highlights.len() >= 3
            && highlights.iter().all(|highlight| highlight.focus.tick >= Tick(3600))
    );
    let is_a_death = |event: &&Event| {
        event.tick.0 >= 3600
            && matches!(event.what, EventKind::Destroyed { by, target, .. } if by != target)
    };
    let first_blood =
        highlights.iter().find(|highlight| highlight.theme == Theme::FirstBlood).unwrap();
    assert_eq!(first_blood.focus.event.as_ref(), battle.journal().events.iter().find(is_a_death));
}

#[test]
fn when_time_runs_out_the_last_page_shows_what_was_left_to_do() {
    let mut battle = Battle::new(Scenario { deadline: Some(Tick(900)), ..two_boats() });
    battle.fly(960, |_| Some(moving(0.0, 0.0, 0.0)));
    assert_eq!(choose(&battle).last().unwrap().focus.lead, WEST_BOAT);
    assert_eq!(
        story(&battle).pop().unwrap().1,
        "After 15 seconds, time ran out, and you had yet to sink them."
    );
}

#[test]
fn a_key_that_is_fetched_and_used_and_a_crew_that_is_brought_home_each_get_a_page_and_a_figure() {
    let mut arena = Arena::at_sea();
    let pilot = arena.add(Team::Blue, "helicopter", [0.0, 14.0, 0.0]);
    let gate = arena.add(Team::Red, "gate", [-30.0, 0.0, -400.0]);
    arena.edit(pilot).label = "Kestrel".into();
    arena.edit(gate).label = "Sea gate".into();
    arena.edit(gate).route = vec![Vec2::new(60.0, -400.0)];
    for (label, sort, z, opens) in
        [("the key", ThingKind::Key, -150.0, Some(gate)), ("Ada", ThingKind::Crew, -600.0, None)]
    {
        let id = arena.lay(sort, [0.0, z]);
        let thing = &mut arena.scenario.things[id.slot()];
        thing.label = label.into();
        thing.opens = opens;
    }
    arena.scenario.objectives.push(Objective {
        text: "Rescue her".into(),
        goal: Goal::Deliver,
        things: vec![ThingId(1)],
        place: Some(Vec2::new(0.0, -880.0)),
        ..Objective::default()
    });
    let mut battle = Battle::new(arena.scenario);
    let controls = moving(0.0, 0.0, 0.4);
    for (thing, verb) in [(0, CargoVerb::PickUp), (0, CargoVerb::Use), (1, CargoVerb::PickUp)] {
        let cargo_action = CargoAction { thing: ThingId(thing), verb };
        while battle.apply(Command::Handle(controls, cargo_action)).is_err() {
            assert!(battle.present() < Tick(9000));
            battle.obey(Command::Step(Some(controls)));
        }
    }
    battle.fly(1800, |_| Some(controls));
    let book = book_of(&battle);
    for (words, label) in [
        ("Your first self, in Kestrel, picked up the key.", "the key"),
        ("Your first self, in Kestrel, opened the Sea gate with the key.", "the key"),
        ("Your first self, in Kestrel, took Ada aboard.", "Ada"),
        ("Your first self, in Kestrel, brought Ada to safety.", "Ada"),
    ] {
        let page = book.pages.iter().find(|page| page.caption.starts_with(words));
        let figures = &page.unwrap_or_else(|| panic!("{words} {:?}", story(&battle))).figures;
        assert!(
            [label, "Kestrel"].iter().all(|name| figures.iter().any(|figure| figure.name == *name))
        );
    }
}

#[test]
fn generators_that_fall_together_share_one_page_and_have_no_other() {
    let (scenario, takes) =
        missions::load_with_show("tests/missions/generators.toml".as_ref(), &Default::default())
            .unwrap();
    let mut battle = Battle::new(scenario);
    crate::bot::Demonstration::new(&takes).run(&mut battle);
    let mut pages = story(&battle);
    pages.retain(|(_, caption)| caption.contains("t generator"));
    let [(Theme::Unison, caption)] = &pages[..] else { panic!("{pages:?}") };
    assert!(caption.contains("West") && caption.contains("East"), "{caption}");
}

#[test]
fn a_duel_is_told_from_the_side_of_whoever_opens_the_book() {
    let mut lagoon = missions::load("lagoon".as_ref(), &Default::default()).unwrap();
    let [blue, red] = ["blue-1", "red-1"].map(|name| lagoon.unit_named(name).unwrap());
    lagoon.units[blue.slot()].label = "Quarry".into();
    lagoon.units[red.slot()].label = "Hunter".into();
    let what = EventKind::Destroyed {
        by: red,
        target: blue,
        at: Vec3::ZERO,
        velocity: Vec3::ZERO,
        heading: 0.0,
        aim: Aim::default(),
    };

    let told_by = |swapped: bool| {
        let mut scenario = lagoon.clone();
        scenario.share(TurnRules { turns: 1, take_s: 5, swapped, scores_every_turn: false });
        let mut battle = Battle::new(scenario);
        battle.watch(1);
        let mut snapshot = battle.snapshot();
        let History { scenario, tracks, keystates, .. } = snapshot.current.history;
        let journal = vec![Event { tick: Tick::START, what }];
        snapshot.current.history =
            History::from_parts(scenario, tracks, keystates, journal, Tick(1));
        let battle = Battle::resume(snapshot);
        let candidates = CandidateFinder::new(&battle).find_all();
        let death = candidates.iter().find(|it| matches!(it.theme, Theme::Kill | Theme::Loss));
        let death = death.unwrap();
        (battle.side(), death.theme, CaptionWriter::new(&battle, 0).caption(death))
    };
    let (side, theme, caption) = told_by(false);
    assert_eq!((side, theme), (Team::Blue, Theme::Loss));
    assert!(caption.starts_with("The Hunter shot down Quarry"), "{caption}");
    assert!(caption.ends_with("It was the team's first loss."), "{caption}");

    let (side, theme, caption) = told_by(true);
    assert_eq!((side, theme), (Team::Red, Theme::Kill));
    assert!(caption.starts_with("Hunter, with nobody aboard, shot down the Quarry"), "{caption}");
    assert!(caption.ends_with("It was the first of the enemy to fall."), "{caption}");
}
