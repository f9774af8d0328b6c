use super::*;
use crate::files::bindings::{Action, Control};

const RELEASED: &str = include_str!("../../../tests/released/settings-2.toml");

fn parse(text: &str) -> Result<Settings, String> {
    let settings = text::parse_toml::<Settings>(text.as_bytes()).and_then(Settings::checked);
    settings.map_err(|error| format!("{error:#}"))
}

fn names<C: Control>(bindings: &Bindings<C>, action: Action) -> Vec<String> {
    bindings.of(action).iter().map(C::to_string).collect()
}

#[test]
fn the_first_releases_settings_mean_what_they_did() {
    let expected = Settings {
        sensitivity: 1.5,
        invert_aim: true,
        swap_buttons: true,
        volume: 0.25,
        replay: Replay::Exact,
        ..Settings::default()
    };
    assert_eq!(parse(include_str!("../../../tests/released/settings-1.toml")), Ok(expected));
}

#[test]
fn the_second_releases_settings_mean_what_they_did() {
    let settings = parse(RELEASED).unwrap();
    let expected = Settings {
        name: String::new(),
        quality: QualityChoice::Medium,
        full_screen: true,
        field_of_view_deg: 75.0,
        interface_scale: 1.15,
        level_horizon: true,
        shake: false,
        volume: 0.5,
        effects_volume: 0.9,
        music_volume: 0.3,
        sensitivity: 1.5,
        stick_sensitivity: 0.75,
        dead_zone: 0.2,
        invert_aim: true,
        swap_buttons: true,
        replay: Replay::Exact,
        keys: settings.keys.clone(),
        gamepad: settings.gamepad.clone(),
    };
    assert_eq!(settings, expected);
    assert_eq!(names(&settings.keys, Action::Forward), ["I", "Numpad 8"]);
    assert_eq!(names(&settings.keys, Action::Back), ["S"], "what is left out keeps its default");
    assert_eq!(names(&settings.keys, Action::Camera), [""; 0], "unless that is used elsewhere");
    assert_eq!(names(&settings.gamepad, Action::QuickSave), ["View+D-pad up"]);
}

#[test]
fn the_third_releases_settings_have_a_name_and_the_keys_of_live_play() {
    let settings = parse(include_str!("../../../tests/released/settings-3.toml")).unwrap();
    assert_eq!(settings.name, "Wren");
    assert_eq!(names(&settings.keys, Action::Mark), ["Middle mouse"]);
}

#[test]
fn an_older_file_keeps_the_controls_that_newer_actions_have_by_default() {
    let older = "[keys]\nfire = 'Z'\nflares = 'N'\n[gamepad]\nquick_save = 'View+D-pad down'";
    let settings = parse(older).unwrap();
    let keys = [Action::Fire, Action::Flares, Action::ShowAll, Action::Hint]
        .map(|action| names(&settings.keys, action).concat());
    assert_eq!(keys, ["Z", "N", "", ""]);
    assert_eq!(names(&settings.gamepad, Action::QuickSave), ["View+D-pad down"]);
}

#[test]
fn what_is_written_is_read_back() {
    for settings in [Settings::default(), parse(RELEASED).unwrap()] {
        assert_eq!(parse(&toml::to_string(&settings).unwrap()), Ok(settings));
    }
}

#[test]
fn names_are_read_as_people_type_them() {
    let typed = "Quality = 'HIGH'\n[Keys]\nForward = 'up arrow'\n'Weapon 1' = 7\nundo = 'cmd + u'\n\
        fire = ['left-shift', 'RightClick']\nhelp = ''\n[gamepad]\nfire = 'r1'";
    let exact = "quality = 'high'\n[keys]\nforward = 'Up'\nweapon_1 = '7'\nundo = 'Ctrl+U'\n\
        fire = ['Left shift', 'Right mouse']\nhelp = []\n[gamepad]\nfire = 'RB'";
    assert_eq!(parse(typed).unwrap(), parse(exact).unwrap());
}

#[test]
fn each_mistake_is_named() {
    for (text, words) in [
        ("field_of_view_deg = 300", "field_of_view_deg is from 45 to 100, not 300"),
        ("dead_zone = nan", "dead_zone is from"),
        ("quality = 'ultra'", "`automatic`"),
        ("[keys]\nfire = 'Spcae'", "line 2 (\"fire = 'Spcae'\"): there is no key \"Spcae\""),
        ("[keys]\nfier = 'F'", "line 2 (\"fier = 'F'\"): there is no such action"),
        ("[keys]\nfire = 'F'\nflares = 'f'", "\"F\" is bound to both `fire` and `flares`"),
        ("[keys]\nfire = 'Esc'", "\"Esc\" is bound to both `menu` and `fire`"),
        ("[keys]\nfire = ['I', 'O', 'P']", "`fire` can have only 2"),
        ("[gamepad]\nforward = 'A'", "`forward` is fixed on a gamepad"),
        ("[gamepad]\nfire = 'View'", "\"View\" is not one of A, B"),
    ] {
        let error = parse(text).unwrap_err();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn a_broken_file_is_reported_kept_aside_and_replaced_by_the_defaults() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("settings.toml");
    std::fs::write(&path, "volume = 11").unwrap();
    let error = format!("{:#}", Settings::read(&path).unwrap_err());
    assert!(error.contains("settings.toml: volume is from 0 to 1"), "{error}");
    let aside = folder.path().join("settings-broken-1.toml");
    assert_eq!(std::fs::read(aside).unwrap(), b"volume = 11");
    assert_eq!(text::read_toml::<Settings>(&path).unwrap(), Settings::default());
}

#[test]
fn no_two_actions_share_a_default() {
    fn check<C: Control>(bindings: &Bindings<C>) {
        for action in Action::entries().map(|entry| entry.action) {
            for &control in bindings.of(action) {
                assert_eq!(bindings.action(control), Some(action), "{control}");
            }
        }
    }
    check(&Settings::default().keys);
    check(&Settings::default().gamepad);
}

#[test]
fn the_manual_names_every_action_and_its_example_loads() {
    let manual = include_str!("../../../docs/controls.md");
    for entry in Action::entries().filter(|entry| !matches!(entry.action, Action::Weapon(1..5))) {
        assert!(manual.contains(&format!("`{}`", entry.name)), "{}", entry.name);
    }
    let example = manual.split("```toml\n").nth(1).and_then(|rest| rest.split("```").next());
    assert_ne!(parse(example.unwrap()).unwrap(), Settings::default());
}
