//! Wormholes, blasts in the past, paradoxes and loops.

use super::story::story;
use super::*;
use crate::battle::tests::rift::{TIME_BOMB, moored_rift};
use crate::sim::ThingKind;
use crate::storybook::chart::Shape;
use crate::storybook::highlights::Theme;

const TRAVELLER: UnitId = UnitId(4);

fn load_a_crate(arena: &mut Arena) {
    arena.load(KESTREL, ThingKind::Crate);
}

fn bomb(battle: &mut Battle) {
    battle.obey(Command::Switch(Seat::Vehicle(OSPREY)));
    battle.fly(600, |_| Some(Controls::default()));
    battle.obey(Command::Step(Some(Controls {
        fire: true,
        weapon: TIME_BOMB,
        ..Controls::default()
    })));
}

fn page(battle: &Battle, theme: Theme) -> String {
    let story = story(battle);
    let page = story.iter().find(|(own, _)| *own == theme);
    page.unwrap_or_else(|| panic!("{story:?}")).1.clone()
}

fn chart_says(battle: &Battle, words: &str) -> bool {
    let chart = PlayReport::of(battle).chart();
    chart.iter().any(|shape| matches!(shape, Shape::Text { text, .. } if text == words))
}

#[test]
fn a_warp_shows_both_selves_and_is_no_pick_up_and_no_use_of_the_slider() {
    let mut battle = moored_rift(load_a_crate);
    battle.enter();
    let came_out = battle.present();
    battle.fly(600, |_| Some(moving(1.0, 0.0, 0.0)));
    assert_eq!(
        page(&battle, Theme::Warp),
        "Your second self, in Hammerheaded II, came out of the rift, 5 seconds before your first \
         self, in Hammerheaded, was \
         to go in. Until then, there were two of them."
    );
    assert!(story(&battle).iter().all(|(theme, _)| *theme != Theme::PickUp));

    let book = book_of(&battle);
    let figures = &book.pages.iter().find(|it| it.caption.contains("rift")).unwrap().figures;
    let replays = |id| {
        figures.iter().map(|it| it.replay).filter(move |replay| replay.seat == Seat::Vehicle(id))
    };
    assert!(replays(KESTREL).count() > 0 && replays(TRAVELLER).count() > 0);
    assert!(replays(TRAVELLER).all(|replay| replay.tick >= came_out));
    let counts = &book.report.counts;
    assert_eq!((counts.travels, counts.wormholes, counts.layered, counts.watched), (1, 1, 0, 0));
    assert!(book.report.caption().contains("you went by wormhole"));
    assert!(
        ["Hammerheaded", "Hammerhead II", "by wormhole"].iter().all(|it| chart_says(&battle, it))
    );
}

#[test]
fn a_blast_in_the_past_is_one_page_with_all_that_it_destroyed() {
    let mut battle = moored_rift(|_| {});
    bomb(&mut battle);
    assert_eq!(
        page(&battle, Theme::Blast),
        "A time bomb went off, 5 seconds before your first self, in Osprey, was to fire it, and \
         destroyed the \
         Barge and the Tug."
    );
    assert_eq!(story(&battle).iter().filter(|(_, words)| words.contains("Tug")).count(), 1);
}

#[test]
fn a_paradox_says_what_never_happened_and_what_it_cost() {
    let mut battle = moored_rift(|arena| arena.edit(KESTREL).health = 10);
    battle.enter();
    battle.fly(200, |battle| Some(shooting_at(battle.shown(), TRAVELLER, KESTREL)));
    battle.watch(200);
    assert_eq!(
        page(&battle, Theme::Paradox),
        "Hammerheaded never reached the rift, and so Hammerheaded II faded away. What had been done \
         stayed done, and the paradox cost 10 seconds of time fuel."
    );
    let book = book_of(&battle);
    let figures = &book.pages.iter().find(|it| it.heading == "A paradox").unwrap().figures;
    assert!(figures.iter().any(|figure| figure.name == "Hammerheaded II"));

    let mut battle = moored_rift(|_| {});
    bomb(&mut battle);
    battle.travel(500, OSPREY);
    battle.fly(300, |_| Some(Controls::default()));
    assert!(page(&battle, Theme::Paradox).contains("and Osprey never fired it"));
}

#[test]
fn a_loop_that_came_round_opens_the_book_and_is_counted_apart() {
    let mut battle = moored_rift(|arena| arena.scenario.time.wrap_ticks = Some(300));
    battle.fly(800, |_| Some(moving(1.0, 0.0, 0.0)));
    assert!(page(&battle, Theme::Loop).contains("a loop of 5 seconds, and it came round twice"));
    let report = PlayReport::of(&battle);
    assert_eq!((report.counts.wrapped, report.counts.layered, report.counts.takes), (2, 0, 3));
    assert!(report.to_json().contains(r#""purpose": "wrapped""#));
    assert!(chart_says(&battle, "round the loop"));
}

#[test]
fn a_book_can_be_made_at_any_point_of_nested_warps_their_paradox_and_their_undoing() {
    let mut battle = moored_rift(load_a_crate);
    let steps: [fn(&mut Battle); 6] = [
        |it| {
            it.enter();
        },
        |it| {
            it.enter();
        },
        bomb,
        |it| it.travel(10, KESTREL),
        |it| {
            it.fly(1500, |_| Some(moving(1.0, 0.0, 0.0)));
        },
        |it| (0..3).for_each(|_| it.obey(Command::Undo)),
    ];
    for step in steps {
        step(&mut battle);
        let book = book_of(&battle);
        assert!(!book.pages.is_empty() && !book.report.chart().is_empty());
    }
}
