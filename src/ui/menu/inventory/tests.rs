use egui::{Key, Pos2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use crate::battle::{Battle, Command, Seat};
use crate::sim::testing::Arena;
use crate::sim::{CargoAction, CargoVerb, Controls, Team, ThingId, ThingKind, UnitId};
use crate::ui::menu::tests::{Shown, click, fits, open, press, with_pad};
use crate::ui::{Page, Request};

const OWN: UnitId = UnitId(0);
const NEAR: UnitId = UnitId(1);
const ABOARD: ThingId = ThingId(0);
const ADRIFT: ThingId = ThingId(1);

/// Three boats, of which `blue-2` is far off.
fn flotilla(prepare: impl FnOnce(&mut Arena)) -> Battle {
    let mut arena = Arena::at_sea();
    for x in [0.0, 60.0, 500.0] {
        arena.add(Team::Blue, "boat", [x, 0.0, 0.0]);
    }
    arena.load(OWN, ThingKind::Crate);
    arena.lay(ThingKind::Key, [0.0, 30.0]);
    prepare(&mut arena);
    Battle::new(arena.scenario)
}

fn page(battle: Battle) -> Harness<'static, Shown> {
    open(Page::Inventory, Some(battle))
}

fn middle(harness: &Harness<Shown>, label: &str) -> Pos2 {
    harness.get_by_label_contains(label).rect().center()
}

/// Takes up a tile and holds it over a row.
fn carry(harness: &mut Harness<Shown>, tile: &str, row: &str) -> Pos2 {
    let (from, to) = (middle(harness, tile), middle(harness, row));
    harness.hover_at(from);
    harness.drag_at(from);
    harness.run_steps(2);
    harness.hover_at(to);
    harness.run_steps(3);
    to
}

fn drag(tile: &str, row: &str) -> Vec<Request> {
    let mut harness = page(flotilla(|_| {}));
    let to = carry(&mut harness, tile, row);
    harness.drop_at(to);
    harness.run_steps(3);
    harness.state().requests.clone()
}

fn asks(thing: ThingId, verb: CargoVerb) -> [Request; 1] {
    [Request::Handle(CargoAction { thing, verb })]
}

#[test]
fn dragging_gives_drops_and_picks_up_but_only_within_reach() {
    assert_eq!(drag("crate-0", "blue-1:"), asks(ABOARD, CargoVerb::Give(NEAR)));
    assert_eq!(drag("crate-0", "Lying nearby:"), asks(ABOARD, CargoVerb::Drop));
    assert_eq!(drag("key-1", "blue-0:"), asks(ADRIFT, CargoVerb::PickUp));
    for (tile, row) in [("crate-0", "blue-2:"), ("crate-0", "blue-0:"), ("key-1", "blue-1:")] {
        assert_eq!(drag(tile, row), [], "{tile} to {row}");
    }
}

#[test]
fn each_row_says_how_far_it_is_and_during_a_drag_whether_it_will_do() {
    let mut harness = page(flotilla(|_| {}));
    harness.get_by_label("blue-1: 60 m · close by");
    harness.get_by_label("blue-2: 500 m · too far");
    carry(&mut harness, "crate-0", "blue-2:");
    harness.get_by_label("blue-1: Hand it over");
    harness.get_by_label("blue-2: That is too far off");
}

#[test]
fn a_pad_picks_up_and_gives_with_arrows_and_enter() {
    let mut harness = with_pad(page(flotilla(|_| {})));
    press(&mut harness, &[Key::Enter, Key::ArrowDown, Key::Enter]);
    assert_eq!(harness.state().requests, asks(ABOARD, CargoVerb::Give(NEAR)));
    press(&mut harness, &[Key::ArrowDown, Key::Enter, Key::Enter]);
    assert_eq!(harness.state().requests[1..], asks(ADRIFT, CargoVerb::PickUp));
}

#[test]
fn the_god_view_only_shows_and_says_why() {
    let mut battle = flotilla(|_| {});
    battle.obey(Command::Switch(Seat::God));
    let mut harness = page(battle);
    harness.get_by_label_contains("you can only look");
    click(&mut harness, "Drop");
    let to = carry(&mut harness, "crate-0", "blue-1:");
    harness.drop_at(to);
    harness.run_steps(3);
    assert_eq!(harness.state().requests, []);
}

#[test]
fn an_allys_cargo_is_listed_but_nothing_unfound_or_far_off() {
    let harness = page(flotilla(|arena| {
        let ally = arena.add(Team::Blue, "freighter", [-70.0, 0.0, 0.0]);
        arena.edit(ally).convoy = true;
        arena.load(ally, ThingKind::Crew);
        arena.lay(ThingKind::Kit, [0.0, 400.0]);
        let secret = arena.lay(ThingKind::Relic, [0.0, 170.0]);
        arena.scenario.things[secret.slot()].hidden = true;
    }));
    let listed = ["crew-2", "kit-3", "relic-4"].map(|it| harness.query_by_label(it).is_some());
    assert_eq!(listed, [true, false, false]);
}

#[test]
fn the_chosen_thing_shows_who_held_it_when() {
    let mut battle = flotilla(|_| {});
    battle.watch(120);
    let cargo_action = CargoAction { thing: ADRIFT, verb: CargoVerb::PickUp };
    battle.obey(Command::Handle(Controls::default(), cargo_action));
    let mut harness = page(battle);
    harness.get_by_label("0:00 Nobody");
    harness.get_by_label("0:02 blue-0");
    click(&mut harness, "crate-0");
    harness.get_by_label("0:00 blue-0");
}

#[test]
fn a_laden_squad_of_eight_fits_the_smallest_screen() {
    let crowd = || {
        flotilla(|arena| {
            arena.scenario.briefing = "A briefing that runs to a second line. ".repeat(5);
            for n in 0..5 {
                let id = arena.add(Team::Blue, "boat", [n as f32 * 25.0 - 50.0, 0.0, -40.0]);
                arena.edit(id).label = "The longest name that anyone would give".into();
                arena.load(id, ThingKind::ALL[n]);
                (0..3).for_each(|_| _ = arena.lay(ThingKind::ALL[n], [20.0, 20.0]));
            }
        })
    };
    fits(&page(crowd()), "the inventory");
    let mut pause = open(Page::Pause, Some(crowd()));
    fits(&pause, "the pause menu");
    click(&mut pause, "Inventory");
    assert_eq!(pause.state().requests, [Request::Open(Page::Inventory)]);
}
