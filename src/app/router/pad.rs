//! A gamepad. In a battle its buttons do what they are bound to; in the slider and the menus some
//! have a fixed meaning instead.

use std::collections::{BTreeSet, VecDeque};

use egui::Key as MenuKey;
use glam::Vec2;

use super::{Router, Source};
use crate::app::input::{Action, Input, Sticks};
use crate::app::screens::Screens;
use crate::files::bindings::{Button, PadChord};

/// In menus and the slider, a stick that is pushed this far counts as the D-pad.
const STEP_AT: f32 = 0.55;
const FIRST_REPEAT_S: f32 = 0.4;
const REPEAT_S: f32 = 0.11;
/// Few sticks reach the very edge in every direction.
const FULL_TRAVEL: f32 = 0.95;
const D_PAD: [Button; 4] = [Button::Up, Button::Down, Button::Left, Button::Right];

#[derive(Clone, Debug, PartialEq)]
pub enum PadEvent {
    Plugged(String),
    /// The player has changed pads, and later events come from the new one.
    PickedUp {
        playstation: bool,
    },
    Unplugged,
    Press(Button),
    Release(Button),
    /// The raw stick positions, before the dead zone is applied.
    Sticks(Sticks),
}

#[derive(Default)]
pub struct Pad {
    down: BTreeSet<Button>,
    sticks: Sticks,
    /// The direction that is held, and the seconds until it repeats.
    stepping: Option<(Button, f32)>,
    /// Steps wait for the sticks to be let go, so that flying into a menu does not move through it.
    armed: bool,
    menu_keys: VecDeque<MenuKey>,
}

/// Applies a round dead zone. Output rises from zero at its edge, so that no direction snaps and no
/// speed is skipped.
fn beyond_dead_zone(stick: Vec2, dead_zone: f32) -> Vec2 {
    let push = (stick.length() - dead_zone) / (FULL_TRAVEL - dead_zone);
    stick.normalize_or_zero() * push.clamp(0.0, 1.0)
}

fn way_of(stick: Vec2) -> Option<Button> {
    (stick.length() > STEP_AT).then_some(match (stick.x.abs() > stick.y.abs(), stick) {
        (true, Vec2 { x: ..0.0, .. }) => Button::Left,
        (true, _) => Button::Right,
        (false, Vec2 { y: ..0.0, .. }) => Button::Down,
        (false, _) => Button::Up,
    })
}

fn in_menu(button: Button) -> Option<MenuKey> {
    Some(match button {
        Button::A => MenuKey::Enter,
        Button::X => MenuKey::Delete,
        Button::LeftBumper => MenuKey::PageUp,
        Button::RightBumper => MenuKey::PageDown,
        Button::Up => MenuKey::ArrowUp,
        Button::Down => MenuKey::ArrowDown,
        Button::Left => MenuKey::ArrowLeft,
        Button::Right => MenuKey::ArrowRight,
        _ => return None,
    })
}

fn in_slider(button: Button) -> Option<Action> {
    Some(match button {
        Button::A => Action::Confirm,
        Button::LeftBumper => Action::ZoomOut,
        Button::RightBumper => Action::ZoomIn,
        Button::Up => Action::AimUp,
        Button::Down => Action::AimDown,
        Button::Left => Action::AimLeft,
        Button::Right => Action::AimRight,
        _ => return None,
    })
}

impl Router {
    pub fn pad_event(&mut self, event: PadEvent, screens: &mut Screens) {
        match event {
            PadEvent::Plugged(name) => screens.toasts.say(format!("{name} connected")),
            PadEvent::PickedUp { playstation } => {
                self.put_pad_down(screens);
                screens.devices.pad_is_playstation = playstation;
            }
            PadEvent::Unplugged => {
                // Interrupt first, or releasing the trigger that holds the slider would travel.
                if std::mem::take(&mut screens.devices.on_pad) {
                    screens.interrupt();
                }
                self.put_pad_down(screens);
                screens.toasts.say("The gamepad was disconnected".into());
            }
            PadEvent::Press(button) => self.press_button(button, screens),
            PadEvent::Release(button) => {
                self.pad.down.remove(&button);
                self.let_go(Source::Pad(button), screens);
            }
            PadEvent::Sticks(sticks) => {
                screens.devices.on_pad |= way_of(sticks.left).or(way_of(sticks.right)).is_some();
                self.pad.sticks = sticks;
            }
        }
    }

    fn put_pad_down(&mut self, screens: &mut Screens) {
        for button in std::mem::take(&mut self.pad).down {
            self.let_go(Source::Pad(button), screens);
        }
    }

    fn press_button(&mut self, button: Button, screens: &mut Screens) {
        screens.devices.on_pad = true;
        self.pad.down.insert(button);
        if button == Button::View {
            return;
        }
        // View stays down while its chord holds `Add`, and must not shift other buttons then.
        let adds = self.down.iter().any(|&(_, action)| action == Action::Add);
        let chord = PadChord { shifted: self.pad.down.contains(&Button::View) && !adds, button };
        if screens.menu.is_listening() {
            self.pad.armed = false;
            screens.menu.rebinder().hear_button(chord, &mut screens.settings);
            return;
        }
        let (menu, slider) = (screens.has_menu(), screens.session.has_slider());
        if D_PAD.contains(&button) {
            self.pad.stepping = Some((button, FIRST_REPEAT_S));
        }
        let bound = screens.settings.gamepad.action(chord);
        let action = match in_menu(button) {
            _ if chord.shifted => bound,
            Some(key) if menu => {
                self.pad.menu_keys.push_back(key);
                return;
            }
            _ if button == Button::B && (menu || slider) => Some(Action::Menu),
            _ if button == Button::A && screens.session.is_replay() => Some(Action::Confirm),
            _ => in_slider(button).filter(|_| slider).or(bound),
        };
        if let Some(action) = action {
            self.hold(Source::Pad(button), action, screens);
        }
    }

    /// Call this once a frame. It passes on the sticks, and repeats a direction that is held.
    pub fn pass_time(&mut self, seconds: f32, screens: &mut Screens) {
        let (menu, slider) = (screens.has_menu(), screens.session.has_slider());
        let Sticks { left, right } = self.pad.sticks;
        let [left_push, right_push] =
            [left, right].map(|stick| beyond_dead_zone(stick, screens.settings.dead_zone));
        let sticks = Input::Sticks(Sticks { left: left_push, right: right_push });
        screens.session.input(sticks, &screens.settings);

        let pressed = D_PAD.into_iter().find(|way| self.pad.down.contains(way));
        let way = pressed.or(way_of(if menu { left } else { right }));
        let steps = (menu || slider) && !screens.menu.is_listening();
        self.pad.armed = steps && (self.pad.armed || way.is_none());
        match self.pad.step(way, seconds) {
            Some(way) if menu => self.pad.menu_keys.extend(in_menu(way)),
            Some(way @ (Button::Up | Button::Down)) => {
                if let Some(step) = in_slider(way) {
                    screens.input(Input::Press(step));
                    screens.input(Input::Release(step));
                }
            }
            _ => {}
        }
    }

    /// The next key that the pad presses in the menu. The menu handles only one key a frame.
    pub fn menu_key(&mut self) -> Option<MenuKey> {
        self.pad.menu_keys.pop_front()
    }
}

impl Pad {
    fn step(&mut self, way: Option<Button>, seconds: f32) -> Option<Button> {
        let held = self.stepping.take();
        let way = way.filter(|_| self.armed)?;
        let (steps, wait_s) = match held {
            // A slow frame must not turn one press into two.
            Some((same, wait_s)) if same == way && wait_s > 0.0 => {
                (false, wait_s - seconds.min(REPEAT_S))
            }
            Some((same, _)) if same == way => (true, REPEAT_S),
            _ => (true, FIRST_REPEAT_S),
        };
        self.stepping = Some((way, wait_s));
        steps.then_some(way)
    }
}
