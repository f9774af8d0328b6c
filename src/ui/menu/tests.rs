use egui::{Key, Rect};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use super::*;
use crate::battle::tests::sandbox;
use crate::files::bindings::Action;
use crate::files::settings::QualityChoice;
use crate::sim::Replay;

pub struct Shown {
    pub menu: Menu,
    battle: Option<Battle>,
    has_quick_save: bool,
    hints: RevealedHints,
    settings: Settings,
    devices: Devices,
    pub requests: Vec<Request>,
}

fn battle() -> Option<Battle> {
    Some(Battle::new(sandbox(1, 4, Replay::Intent)))
}

pub fn open(page: Page, battle: Option<Battle>) -> Harness<'static, Shown> {
    open_with(page, battle, |_| {})
}

pub fn open_with(
    page: Page,
    battle: Option<Battle>,
    prepare: impl FnOnce(&mut Menu),
) -> Harness<'static, Shown> {
    let mut menu = Menu::new(Some(Quality::High));
    menu.set_automatic_quality(Quality::Medium);
    menu.online.list_battles(Vec::new());
    prepare(&mut menu);
    let (hints, settings, devices, requests) = Default::default();
    let show = move |ui: &mut Ui, shown: &mut Shown| {
        let Shown { menu, battle, has_quick_save, hints, settings, devices, requests } = shown;
        let context = MenuContext {
            battle: battle.as_ref(),
            has_quick_save: *has_quick_save,
            hints: *hints,
            ..Default::default()
        };
        requests.extend(menu.show(ui, page, context, settings, devices));
    };
    let shown = Shown { menu, battle, has_quick_save: false, hints, settings, devices, requests };
    let mut harness = Harness::builder().with_size(SMALLEST).build_ui_state(show, shown);
    theme::install(&harness.ctx);
    harness.run_steps(3);
    harness
}

pub fn with_pad(mut harness: Harness<'static, Shown>) -> Harness<'static, Shown> {
    harness.state_mut().devices.on_pad = true;
    harness.run_steps(3);
    harness
}

pub fn click(harness: &mut Harness<Shown>, label: &str) {
    harness.get_by_label_contains(label).click();
    harness.run_steps(3);
}

pub fn press(harness: &mut Harness<Shown>, keys: &[Key]) {
    for &key in keys {
        harness.key_press(key);
        harness.run_steps(3);
    }
}

pub fn fits(harness: &Harness<Shown>, what: &str) {
    let areas = harness.ctx.memory(|memory| {
        let ids = memory.areas().visible_layer_ids().into_iter();
        let ids = ids.filter(|layer| layer.order == egui::Order::Middle);
        ids.filter_map(|layer| memory.area_rect(layer.id)).collect::<Vec<_>>()
    });
    let screen = Rect::from_min_size(egui::Pos2::ZERO, SMALLEST).shrink(4.0);
    assert!(areas.len() == 1 && screen.contains_rect(areas[0]), "{what}: {areas:?}");
}

#[test]
fn every_page_fits_the_smallest_screen() {
    for page in [
        Page::Title,
        Page::More,
        Page::Campaign,
        Page::Pause,
        Page::Help,
        Page::Saves,
        Page::Warnings,
        Page::Branches,
        Page::Skirmish,
        Page::Online,
        Page::Host,
        Page::Join,
        Page::Friends,
    ] {
        fits(&open(page, battle()), &format!("{page:?}"));
        fits(&with_pad(open(page, battle())), &format!("{page:?} on a pad"));
    }
    let mut options = open(Page::Options, None);
    for tab in ["Sound", "Play", "Bindings", "Picture"] {
        click(&mut options, tab);
        fits(&options, tab);
    }
}

#[test]
fn the_pause_menu_has_every_function_keys_action_beside_its_real_key() {
    let mut harness = open(Page::Pause, battle());
    harness.state_mut().settings.keys.bind(Action::QuickSave, 0, "F6".parse().unwrap());
    harness.get_by_label("Quick load F9").click();
    harness.run();
    assert_eq!(harness.state().requests, [], "there is nothing to load yet");
    harness.state_mut().has_quick_save = true;
    harness.run();
    for label in ["F1", "F6", "F9", "F11", "F12"] {
        harness.get_by(|node| node.label().is_some_and(|text| text.ends_with(label))).click();
        harness.run();
    }
    use Request::*;
    let expected = [Open(Page::Help), QuickSave, QuickLoad, FullScreen, Screenshot];
    assert_eq!(harness.state().requests, expected);
}

#[test]
fn a_pad_reaches_and_changes_every_setting() {
    let mut harness = with_pad(open(Page::Options, None));
    for rows in [6, 3, 6] {
        (0..rows).for_each(|_| press(&mut harness, &[Key::ArrowRight, Key::ArrowDown]));
        press(&mut harness, &[Key::ArrowUp, Key::PageDown]);
    }
    let expected = Settings {
        quality: QualityChoice::Low,
        full_screen: true,
        field_of_view_deg: 63.0,
        interface_scale: 1.05,
        level_horizon: true,
        shake: false,
        volume: 0.85,
        music_volume: 0.75,
        sensitivity: 1.05,
        stick_sensitivity: 1.05,
        dead_zone: 0.18,
        invert_aim: true,
        swap_buttons: true,
        replay: Replay::Exact,
        ..Settings::default()
    };
    assert_eq!(harness.state().settings, expected);
}

#[test]
fn the_command_lines_quality_holds_until_another_is_chosen_and_is_never_stored() {
    let mut harness = with_pad(open(Page::Options, None));
    let drawn = |harness: &Harness<Shown>| harness.state().menu.quality(&harness.state().settings);
    assert_eq!((drawn(&harness), &harness.state().settings), (Quality::High, &Settings::default()));
    press(&mut harness, &[Key::ArrowRight]);
    assert_eq!(drawn(&harness), Quality::Low);
    press(&mut harness, &[Key::ArrowLeft]);
    assert_eq!(drawn(&harness), Quality::Medium);
}

#[test]
fn a_key_that_is_in_use_is_taken_in_plain_sight_and_reset_gives_it_back() {
    let mut harness = open(Page::Options, None);
    click(&mut harness, "Bindings");
    click(&mut harness, "Back: Key");
    let Shown { menu, settings, .. } = harness.state_mut();
    menu.rebinder().hear_key("W".parse().unwrap(), settings);
    harness.run();
    harness.get_by_label("W was taken from “Forward”.");
    assert_eq!(harness.state().settings.keys.of(Action::Forward), []);

    click(&mut harness, "Reset all");
    assert_ne!(harness.state().settings, Settings::default());
    click(&mut harness, "sure?");
    assert_eq!(harness.state().settings, Settings::default());
}

#[test]
fn a_pad_walks_down_the_whole_table_of_bindings() {
    let mut harness = with_pad(open(Page::Options, None));
    press(&mut harness, &[Key::PageUp]);
    Action::entries().for_each(|_| press(&mut harness, &[Key::Delete, Key::ArrowDown]));
    let keys = &harness.state().settings.keys;
    assert_eq!((keys.of(Action::Forward), keys.of(Action::Screenshot)), (&[][..], &[][..]));
    assert_eq!(keys.of(Action::Menu).len(), 1, "Esc cannot be taken away");
}

#[test]
fn deleting_a_branch_takes_two_clicks() {
    let mut battle = battle().unwrap();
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

#[test]
fn every_page_can_be_shown_in_a_window_of_any_shape() {
    use Page::*;
    let pages = [
        Title, More, Campaign, Briefing, Pause, Options, Help, Saves, Branches, Skirmish, Missions,
        Storybook, Inventory, Teach, Doctrine, TwoPlayers, Duel,
    ];
    for page in pages {
        let mut harness = open_with(page, battle(), |menu| match page {
            Briefing => {
                let entry = &crate::files::campaign::missions()[0];
                let scenario = sandbox(1, 4, Replay::Intent);
                menu.campaign.briefing = Some(super::Briefing::new(entry, scenario));
            }
            Storybook => menu.storybook.open(&battle().unwrap()),
            Doctrine => menu.doctrine_page = Some(DoctrinePage::new(Default::default(), None)),
            _ => {}
        });
        for size in [vec2(4.0, 4.0), vec2(40.0, 2000.0), vec2(4000.0, 40.0), vec2(600.0, 300.0)] {
            harness.set_size(size);
            harness.run_steps(2);
        }
    }
}

/// A battle with six long hints, which has run out of time.
fn lost() -> Option<Battle> {
    let mut scenario = crate::missions::medals::tests::range();
    scenario.deadline = Some(crate::sim::Tick(5));
    let hint = |n| format!("Clue {n}: press {{fire}}. {}", "It goes on and on. ".repeat(7));
    scenario.hints = (1..=6).map(hint).collect();
    let mut battle = Battle::new(scenario);
    battle.watch(10);
    Some(battle)
}

#[test]
fn the_pause_and_defeat_pages_offer_hints_and_list_only_those_revealed() {
    for page in [Page::Pause, Page::Ending] {
        let mut harness = open(page, lost());
        assert!(harness.query_by_label_contains("Clue").is_none());
        click(&mut harness, "Hint (6");
        assert_eq!(harness.state().requests, [Request::Hint]);
        harness.state_mut().hints = RevealedHints { count: 5, latest: 5 };
        harness.run_steps(3);
        harness.get_by_label_contains("Clue 5: press Space");
        assert!(harness.query_by_label_contains("Clue 6").is_none());
        fits(&harness, &format!("{page:?} with hints"));
    }
}

#[test]
fn the_ending_leaves_the_middle_of_the_picture_in_view() {
    let harness = open(Page::Ending, lost());
    let panel = harness.ctx.memory(|memory| memory.area_rect(Id::new(Page::Ending))).unwrap();
    assert!(panel.right() < SMALLEST.x * 0.5 - 30.0, "{panel:?}");
}

#[test]
fn your_missions_fits_and_shows_the_par_of_a_friends_file() {
    let mut harness =
        open_with(Page::Missions, None, |menu| menu.missions.list("tests/released".into()));
    fits(&harness, "missions");
    harness.get_by_label_contains("A gift").click_accesskit();
    harness.run_steps(3);
    harness.get_by_label_contains("Par 0:");
    fits(&harness, "a friend's mission");
    click(&mut harness, "Share");
    let file = Path::new("tests/released").join("mission-1.odmission");
    assert_eq!(harness.state().requests, [Request::Mission(MissionRequest::Share(file))]);
}
