//! Playing with keys and a pad as the devices report them.

use egui::Key as MenuKey;
use glam::Vec2;

use super::*;
use crate::app::devices::layout::Layout;
use crate::app::input::Sticks;
use crate::app::tests::{FIRST, Player, SECOND};
use crate::battle::{Piloting, Seat};
use crate::files::bindings::Button::*;
use crate::sim::{Controls, DT, Tick};

struct Desk {
    player: Player,
    router: Router,
}

fn key(name: &str) -> Stroke {
    let Chord { ctrl, shift, key } = name.parse().unwrap();
    Stroke { key, letter: None, ctrl, shift }
}

impl Desk {
    fn new() -> Self {
        let mut desk = Self { player: Player::with(|_| {}), router: Router::default() };
        desk.wait(30);
        desk
    }

    fn wait(&mut self, ticks: u32) -> &mut Self {
        for _ in 0..ticks {
            self.router.pass_time(DT, &mut self.player.screens);
            self.player.screens.update(DT);
            self.player.screens.session.battle.settle();
        }
        self
    }

    fn down(&mut self, stroke: Stroke) -> &mut Self {
        self.router.press(stroke, &mut self.player.screens);
        self
    }

    fn up(&mut self, name: &str) -> &mut Self {
        self.router.release(key(name).key, &mut self.player.screens);
        self
    }

    fn pad(&mut self, event: PadEvent) -> &mut Self {
        self.router.pad_event(event, &mut self.player.screens);
        self
    }

    fn tap(&mut self, button: Button) -> &mut Self {
        self.pad(PadEvent::Press(button)).wait(1).pad(PadEvent::Release(button)).wait(1)
    }

    fn sticks(&mut self, left: [f32; 2], right: [f32; 2]) -> &mut Self {
        self.pad(PadEvent::Sticks(Sticks { left: Vec2::from(left), right: Vec2::from(right) }))
    }

    fn controls(&self) -> Controls {
        self.player.battle().shown()[FIRST].controls
    }

    fn takes(&self) -> usize {
        self.player.battle().history().tracks.takes().len()
    }

    fn menu_keys(&mut self) -> Vec<MenuKey> {
        std::iter::from_fn(|| self.router.menu_key()).collect()
    }

    fn hint(&self, text: &str) -> String {
        self.player.screens.keys().fill(text)
    }
}

const REST: [f32; 2] = [0.0; 2];

#[test]
fn a_rebound_key_does_the_action_and_the_old_one_does_nothing() {
    let mut desk = Desk::new();
    desk.player.screens.settings.keys.bind(Action::Forward, 0, "I".parse().unwrap());
    assert_eq!(desk.down(key("W")).wait(5).takes(), 0);
    assert_eq!(desk.down(key("Shift+I")).wait(5).controls().forward, 127);
    assert_eq!(desk.hint("{move} {nonsense} {"), "I A S D {nonsense} {");
}

#[test]
fn an_action_with_two_controls_lasts_until_both_are_let_go() {
    let mut desk = Desk::new();
    assert!(desk.down(key("Space")).down(key("Right mouse")).up("Space").wait(5).controls().fire);
    assert!(!desk.up("Right mouse").wait(1).controls().fire);
}

#[test]
fn swapped_mouse_buttons_swap_their_actions_and_their_names() {
    let mut desk = Desk::new();
    desk.player.screens.settings.swap_buttons = true;
    assert!(desk.down(key("Left mouse")).wait(1).controls().fire);
    assert_eq!(desk.hint("the {time button}"), "the right mouse button");
}

#[test]
fn on_azerty_moving_goes_by_place_and_undo_by_letter() {
    let mut desk = Desk::new();
    let z = Stroke { letter: Some('Z'), ..key("W") };
    assert_eq!(desk.down(z).wait(5).controls().forward, 127);
    Layout::default().learn(z, &mut desk.player.screens.devices.letters);
    assert_eq!(desk.hint("{forward}"), "Z");
    let w = Stroke { letter: Some('W'), ..key("Ctrl+Z") };
    assert_eq!(desk.up("W").down(w).wait(1).takes(), 1);
    assert_eq!(desk.down(Stroke { ctrl: true, ..z }).wait(1).takes(), 0);
    assert!(desk.hint("{undo}").ends_with("+Z"));
}

#[test]
fn a_drifting_stick_does_nothing_and_half_a_push_is_half_the_control() {
    let mut desk = Desk::new();
    assert_eq!(desk.sticks([0.1, 0.1], [-0.1, 0.1]).wait(600).takes(), 0);
    let half = desk.sticks([0.0, 0.555], REST).wait(2).controls();
    assert!((62..=65).contains(&half.forward) && half.right == 0, "{half:?}");
    assert_eq!(desk.sticks([-0.97, 0.0], REST).wait(1).controls().right, -127);
}

#[test]
fn the_right_stick_aims_by_the_players_sensitivity_and_inversion() {
    let pitch_after_a_push = |stick_sensitivity, invert_aim| {
        let mut desk = Desk::new();
        let settings = &mut desk.player.screens.settings;
        settings.stick_sensitivity = stick_sensitivity;
        settings.invert_aim = invert_aim;
        let before = desk.sticks([0.0, 1.0], REST).wait(1).controls().aim.pitch_radians();
        desk.sticks(REST, [0.0, 1.0]).wait(12).controls().aim.pitch_radians() - before
    };
    assert!((pitch_after_a_push(1.0, false) - 0.3).abs() < 0.01);
    assert!((pitch_after_a_push(2.0, true) + 0.6).abs() < 0.01);
}

#[test]
fn a_pad_fights() {
    let mut desk = Desk::new();
    for button in [RightTrigger, A, B, RightBumper] {
        desk.pad(PadEvent::Press(button));
    }
    let controls = desk.wait(3).controls();
    assert!(controls.fire && controls.flares && controls.detonate && controls.up == 127);
    assert_eq!(desk.hint("{fire} {move} {undo}"), "RT Left stick View+B");
    desk.pad(PadEvent::PickedUp { playstation: true });
    assert_eq!((desk.wait(1).controls().fire, desk.hint("{fire}")), (false, "R2".into()));
}

#[test]
fn a_pad_scrubs_chooses_a_vehicle_travels_and_undoes() {
    let mut desk = Desk::new();
    desk.sticks([0.0, 1.0], REST).wait(570).pad(PadEvent::Press(LeftTrigger));
    desk.sticks([0.0, 1.0], [-1.0, 0.0]).wait(10).sticks([0.0, 1.0], REST).wait(1);
    assert_eq!(desk.player.battle().shown().tick, Tick(420));
    // Zoomed in once, the same push goes half as far.
    desk.tap(RightBumper).sticks([0.0, 1.0], [-1.0, 0.0]).wait(10);
    desk.sticks([0.0, 1.0], [0.3, -0.9]).wait(10).pad(PadEvent::Release(LeftTrigger));
    let battle = desk.player.battle();
    assert_eq!((battle.present(), battle.seat()), (Tick(330), Seat::Vehicle(SECOND)));

    assert_eq!(desk.wait(60).takes(), 1, "sticks that are still pushed do not punch in");
    desk.sticks(REST, REST).wait(1).sticks([1.0, 0.0], REST).wait(1);
    assert_eq!(desk.player.battle().piloting(SECOND), Piloting::Live);
    assert_eq!(desk.pad(PadEvent::Press(View)).tap(B).takes(), 1);
    assert_eq!(desk.pad(PadEvent::Release(View)).tap(Up).player.battle().seat(), Seat::God);
}

#[test]
fn in_the_latched_slider_b_cancels_and_a_travels() {
    let mut desk = Desk::new();
    assert!(!desk.tap(Y).tap(Down).tap(B).player.screens.session.has_slider());
    assert_eq!((desk.player.battle().seat(), desk.takes()), (Seat::Vehicle(FIRST), 0));
    assert_eq!(desk.tap(Y).tap(Down).tap(A).player.battle().seat(), Seat::Vehicle(SECOND));
}

#[test]
fn in_a_menu_a_held_way_repeats_but_not_one_that_was_held_on_the_way_in() {
    let mut desk = Desk::new();
    assert_eq!(desk.sticks([0.0, 1.0], REST).tap(Start).wait(60).menu_keys(), []);
    assert_eq!(
        desk.sticks(REST, REST).wait(1).tap(Down).tap(A).menu_keys(),
        [MenuKey::ArrowDown, MenuKey::Enter]
    );
    assert_eq!(desk.sticks([0.9, 0.0], REST).wait(20).menu_keys(), [MenuKey::ArrowRight]);
    assert!(desk.wait(40).menu_keys().len() >= 4);
    assert!(!desk.tap(B).player.screens.has_menu());
}

#[test]
fn unplugging_the_pad_pauses_without_travelling_and_lets_go_of_everything() {
    let mut desk = Desk::new();
    desk.pad(PadEvent::Press(RightTrigger)).wait(270).pad(PadEvent::Press(LeftTrigger));
    desk.sticks([1.0, 0.0], [-1.0, 0.0]).wait(10).pad(PadEvent::Unplugged).wait(10);
    assert!(desk.player.screens.is_paused() && desk.player.battle().present() == Tick(300));
    let controls = desk.down(key("Esc")).up("Esc").down(key("Esc")).wait(5).controls();
    let released = crate::sim::Controls { ghost: true, ..controls.released() };
    assert_eq!((desk.player.battle().present(), controls), (Tick(305), released));
}
