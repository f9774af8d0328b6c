//! Everything that a key or a button can be bound to.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Action {
    Forward,
    Back,
    Left,
    Right,
    Up,
    Down,
    AimLeft,
    AimRight,
    AimUp,
    AimDown,
    Fire,
    Flares,
    Detonate,
    Use,
    Inventory,
    Teach,
    /// A position in the vehicle's own list, from 0.
    Weapon(u8),
    NextWeapon,
    PreviousWeapon,
    HoldTime,
    LatchTime,
    Confirm,
    ZoomIn,
    ZoomOut,
    Return,
    NextVehicle,
    HandsOff,
    Slower,
    Faster,
    Undo,
    Redo,
    GodView,
    Add,
    Assign,
    Paths,
    Camera,
    LookAround,
    ShowAll,
    Menu,
    Help,
    Hint,
    Join,
    Mark,
    Chat,
    QuickSave,
    QuickLoad,
    FullScreen,
    Screenshot,
}

/// How a gamepad does an action.
#[derive(Clone, Copy)]
pub enum OnPad {
    /// The player can choose the button. These are the defaults.
    Bound(&'static [&'static str]),
    /// The action always uses a stick, or a button that has this meaning only in the slider.
    Fixed(&'static str),
}

pub struct Entry {
    pub action: Action,
    /// The action's key in the settings file.
    pub name: &'static str,
    /// The action's name on screen.
    pub label: &'static str,
    pub keys: &'static [&'static str],
    pub pad: OnPad,
}

const fn entry(
    action: Action,
    name: &'static str,
    label: &'static str,
    keys: &'static [&'static str],
    pad: OnPad,
) -> Entry {
    Entry { action, name, label, keys, pad }
}

/// macOS keeps F11 for itself. There Ctrl stands for Cmd too, so its own Ctrl+Cmd+F works.
const FULL_SCREEN: &[&str] = if cfg!(target_os = "macos") { &["Ctrl+F", "F11"] } else { &["F11"] };

/// Every action under its heading, with its default bindings.
#[rustfmt::skip]
pub const GROUPS: [(&str, &[Entry]); 6] = {
    use Action::*;
    use OnPad::*;
    [
        ("Moving", &[
            entry(Forward,        "forward",         "Forward",              &["W"],                    Fixed("Left stick")),
            entry(Back,           "back",            "Back",                 &["S"],                    Fixed("Left stick")),
            entry(Left,           "left",            "Slide or steer left",  &["A"],                    Fixed("Left stick")),
            entry(Right,          "right",           "Slide or steer right", &["D"],                    Fixed("Left stick")),
            entry(Up,             "up",              "Climb, surface",       &["E"],                    Bound(&["RB"])),
            entry(Down,           "down",            "Descend, dive",        &["Q"],                    Bound(&["LB"])),
            entry(AimLeft,        "aim_left",        "Aim left",             &["Left"],                 Fixed("Right stick")),
            entry(AimRight,       "aim_right",       "Aim right",            &["Right"],                Fixed("Right stick")),
            entry(AimUp,          "aim_up",          "Aim up",               &["Up"],                   Fixed("Right stick")),
            entry(AimDown,        "aim_down",        "Aim down",             &["Down"],                 Fixed("Right stick")),
        ]),
        ("Fighting", &[
            entry(Fire,           "fire",            "Fire",                 &["Space", "Right mouse"], Bound(&["RT"])),
            entry(Flares,         "flares",          "Flares",               &["R"],                    Bound(&["A"])),
            entry(Detonate,       "detonate",        "Detonate bombs",       &["X"],                    Bound(&["B"])),
            entry(Use,            "use",             "Use, pick up, drop",   &["F"],                    Bound(&["View+RT"])),
            entry(Inventory,      "inventory",       "Inventory",            &["I"],                    Bound(&["View+LT"])),
            entry(Teach,          "teach",           "Teach wingmen",        &["B"],                    Bound(&["View+D-pad up"])),
            entry(Weapon(0),      "weapon_1",        "Weapon 1",             &["1"],                    Bound(&[])),
            entry(Weapon(1),      "weapon_2",        "Weapon 2",             &["2"],                    Bound(&[])),
            entry(Weapon(2),      "weapon_3",        "Weapon 3",             &["3"],                    Bound(&[])),
            entry(Weapon(3),      "weapon_4",        "Weapon 4",             &["4"],                    Bound(&[])),
            entry(Weapon(4),      "weapon_5",        "Weapon 5",             &["5"],                    Bound(&[])),
            entry(Weapon(5),      "weapon_6",        "Weapon 6",             &["6"],                    Bound(&[])),
            entry(NextWeapon,     "next_weapon",     "Next weapon",          &[],                       Bound(&["D-pad right"])),
            entry(PreviousWeapon, "previous_weapon", "Previous weapon",      &[],                       Bound(&["D-pad left"])),
        ]),
        ("Time", &[
            entry(HoldTime,       "hold_time",       "Hold the slider",      &["Left mouse"],           Bound(&["LT"])),
            entry(LatchTime,      "latch_time",      "Keep the slider open", &["T"],                    Bound(&["Y"])),
            entry(Confirm,        "travel",          "Travel",               &["Enter", "Numpad enter"], Fixed("A")),
            entry(ZoomIn,         "zoom_in",         "Zoom the slider in",   &["=", "Numpad plus"],     Fixed("RB")),
            entry(ZoomOut,        "zoom_out",        "Zoom the slider out",  &["-", "Numpad minus"],    Fixed("LB")),
            entry(Return,         "return",          "Return from a travel", &["Backspace"],            Bound(&["View+X"])),
            entry(NextVehicle,    "next_vehicle",    "Next vehicle",         &["Tab"],                  Bound(&["X"])),
            entry(HandsOff,       "hands_off",       "Hands off",            &["H"],                    Bound(&["D-pad down"])),
            entry(Slower,         "slower",          "Slower",               &["["],                    Bound(&["View+LB"])),
            entry(Faster,         "faster",          "Faster",               &["]"],                    Bound(&["View+RB"])),
            entry(Undo,           "undo",            "Undo a take",          &["Ctrl+Z"],               Bound(&["View+B"])),
            entry(Redo,           "redo",            "Redo a take",          &["Ctrl+Shift+Z"],         Bound(&["View+A"])),
        ]),
        ("Looking", &[
            entry(GodView,        "god_view",        "God view",             &["G"],                    Bound(&["D-pad up"])),
            entry(Add,            "add",             "Box, or queue orders", &["Left shift", "Right shift"], Bound(&["View+RS"])),
            entry(Assign,         "assign",          "Make a group",         &["Left ctrl", "Right ctrl"], Bound(&[])),
            entry(Paths,          "paths",           "Motion paths",         &["M"],                    Bound(&["View+Y"])),
            entry(Camera,         "camera",          "Cockpit or chase",     &["C"],                    Bound(&["RS"])),
            entry(LookAround,     "look_around",     "Look around",          &["V"],                    Bound(&["LS"])),
            entry(ShowAll,        "show_all",        "Show everything",      &["Z"],                    Bound(&["View+D-pad down"])),
        ]),
        ("Friends", &[
            entry(Join,           "join",            "Go to a friend",       &["J"],                    Bound(&["View+LS"])),
            entry(Mark,           "mark",            "Mark a place",         &["K"],                    Bound(&["View+D-pad left"])),
            entry(Chat,           "chat",            "Chat",                 &["Y"],                    Bound(&[])),
        ]),
        ("The game", &[
            entry(Menu,           "menu",            "Menu",                 &["Esc"],                  Bound(&["Start"])),
            entry(Help,           "help",            "How to play",          &["F1"],                   Bound(&["View+Start"])),
            entry(Hint,           "hint",            "Hint",                 &["N"],                    Bound(&["View+D-pad right"])),
            entry(QuickSave,      "quick_save",      "Quick save",           &["F5"],                   Bound(&[])),
            entry(QuickLoad,      "quick_load",      "Quick load",           &["F9"],                   Bound(&[])),
            entry(FullScreen,     "full_screen",     "Full screen",          FULL_SCREEN,               Bound(&[])),
            entry(Screenshot,     "screenshot",      "Screenshot",           &["F12"],                  Bound(&[])),
        ]),
    ]
};

impl Action {
    pub fn entries() -> impl Iterator<Item = &'static Entry> {
        GROUPS.into_iter().flat_map(|(_, entries)| entries)
    }

    /// Returns `None` for a weapon beyond the number keys.
    pub fn entry(self) -> Option<&'static Entry> {
        Self::entries().find(|entry| entry.action == self)
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::entries().find(|entry| entry.name == name).map(|entry| entry.action)
    }

    pub fn name(self) -> &'static str {
        self.entry().map_or("weapon", |entry| entry.name)
    }

    pub fn label(self) -> &'static str {
        self.entry().map_or("Weapon", |entry| entry.label)
    }
}

impl Serialize for Action {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl<'de> Deserialize<'de> for Action {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        Self::named(&name).ok_or_else(|| {
            let names: Vec<_> = Self::entries().map(|entry| entry.name).collect();
            de::Error::custom(format!("there is no such action; there are {}", names.join(", ")))
        })
    }
}
