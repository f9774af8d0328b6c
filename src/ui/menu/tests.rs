use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use super::*;
use crate::battle::tests::sandbox;
use crate::sim::Replay;

struct Shown {
    menu: Menu,
    battle: Option<Battle>,
    settings: Settings,
    requests: Vec<Request>,
}

fn open(page: Page, battle: Option<Battle>) -> Harness<'static, Shown> {
    let shown =
        Shown { menu: Menu::new(), battle, settings: Settings::default(), requests: Vec::new() };
    let show = move |ui: &mut Ui, Shown { menu, battle, settings, requests }: &mut Shown| {
        requests.extend(menu.show(ui, page, battle.as_ref(), settings));
    };
    Harness::builder().with_size(vec2(1200.0, 720.0)).build_ui_state(show, shown)
}

fn click(harness: &mut Harness<Shown>, label: &str) {
    harness.get_by_label_contains(label).click();
    harness.run();
}

#[test]
fn the_title_starts_either_mission() {
    let mut harness = open(Page::Title, None);
    click(&mut harness, "Play Two Fronts");
    click(&mut harness, "Sandbox");
    assert_eq!(
        harness.state().requests,
        [Request::Start(mission::FIRST), Request::Start(mission::SANDBOX)]
    );
}

#[test]
fn the_pause_menu_has_the_settings_and_every_function_keys_action() {
    let mut harness = open(Page::Pause, Some(Battle::new(sandbox(1, 4, Replay::Intent))));
    for label in ["F1", "F5", "F9", "F11", "F12"] {
        harness.get_by(|node| node.label().is_some_and(|text| text.ends_with(label))).click();
        harness.run();
    }
    click(&mut harness, "Invert aim");
    click(&mut harness, "replay exactly");
    let Shown { requests, settings, .. } = harness.state();
    use Request::*;
    assert_eq!(*requests, [Open(Page::Help), QuickSave, QuickLoad, FullScreen, Screenshot]);
    assert!(settings.invert_aim && settings.replay == Replay::Exact);
}

#[test]
fn deleting_a_branch_takes_two_clicks() {
    let mut battle = Battle::new(sandbox(1, 4, Replay::Intent));
    battle.obey(Command::KeepBranch("Pincer".into()));
    let mut harness = open(Page::Branches, Some(battle));
    click(&mut harness, "Delete");
    assert_eq!(harness.state().requests, []);
    click(&mut harness, "Sure?");
    assert_eq!(
        harness.state().requests,
        [Request::Command(Command::DeleteBranch("Pincer".into()))]
    );
}
