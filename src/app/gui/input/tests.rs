//! Each system's events, in the order in which winit sends them there.

use egui::{InputState, KeyboardShortcut};
use winit::event::{DeviceId, VirtualKeyCode as Code};

use super::*;

#[expect(deprecated, reason = "winit has no other way to make a key's event")]
fn key(code: Code, state: ElementState) -> WindowEvent<'static> {
    let (scancode, modifiers) = (code as u32, ModifiersState::empty());
    let input = KeyboardInput { scancode, state, virtual_keycode: Some(code), modifiers };
    // SAFETY: it is never handed back to winit.
    let device_id = unsafe { DeviceId::dummy() };
    WindowEvent::KeyboardInput { device_id, input, is_synthetic: false }
}

fn down(code: Code) -> WindowEvent<'static> {
    key(code, ElementState::Pressed)
}

fn holding(modifiers: ModifiersState) -> WindowEvent<'static> {
    WindowEvent::ModifiersChanged(modifiers)
}

struct Desk {
    input: GuiInput,
    context: egui::Context,
}

impl Desk {
    fn new(is_macos: bool) -> Self {
        Self { input: GuiInput::new(is_macos), context: egui::Context::default() }
    }

    /// What egui makes of one frame's events.
    fn frame(&mut self, events: &[WindowEvent]) -> InputState {
        events.iter().for_each(|event| self.input.hear(event));
        _ = self.context.run_ui(self.input.take(1.0, || Some("pasted\r\n".into())), |_| {});
        self.context.input(InputState::clone)
    }
}

fn saves(mut input: InputState) -> bool {
    input.consume_shortcut(&KeyboardShortcut::new(Modifiers::COMMAND, Key::S))
}

#[test]
fn a_shortcut_is_never_a_held_key_even_when_ctrl_is_let_go_first() {
    let mut desk = Desk::new(false);
    let frame = desk.frame(&[
        holding(ModifiersState::CTRL),
        down(Code::S),
        holding(ModifiersState::empty()),
    ]);
    assert!(!frame.key_down(Key::S) && saves(frame));
    assert!(!desk.frame(&[down(Code::S)]).key_down(Key::S), "that was the key repeating");
    let frame = desk.frame(&[key(Code::S, ElementState::Released), down(Code::S)]);
    assert!(frame.key_down(Key::S) && !saves(frame));
}

#[test]
fn on_macos_shortcuts_are_made_with_cmd_and_type_nothing() {
    let with = |modifiers| [holding(modifiers), down(Code::S), WindowEvent::ReceivedCharacter('s')];
    let frame = Desk::new(true).frame(&with(ModifiersState::LOGO));
    assert!(!frame.events.contains(&Event::Text("s".into())) && saves(frame));
    assert!(!saves(Desk::new(true).frame(&with(ModifiersState::CTRL))));
    assert!(!saves(Desk::new(false).frame(&with(ModifiersState::LOGO))));
}

#[test]
fn on_windows_altgr_types_its_characters() {
    // Windows presses a false left Ctrl for AltGr, which winit leaves out of the modifiers.
    let alt_gr = [down(Code::LControl), down(Code::RAlt), holding(ModifiersState::empty())];
    let ctrl_alt = [holding(ModifiersState::CTRL | ModifiersState::ALT)];
    for modifiers in [&alt_gr[..], &ctrl_alt] {
        let mut desk = Desk::new(false);
        desk.frame(modifiers);
        let events = desk.frame(&[down(Code::V), WindowEvent::ReceivedCharacter('@')]).events;
        assert!(events.contains(&Event::Text("@".into())));
        assert!(!events.iter().any(|event| matches!(event, Event::Paste(_))));
    }
}

#[test]
fn copy_cut_and_paste_reach_the_interface_on_every_system() {
    for (is_macos, modifier) in [(true, ModifiersState::LOGO), (false, ModifiersState::CTRL)] {
        let keys = [holding(modifier), down(Code::C), down(Code::X), down(Code::V)];
        let mut events = Desk::new(is_macos).frame(&keys).events;
        events.retain(|event| !matches!(event, Event::Key { .. }));
        assert_eq!(events, [Event::Copy, Event::Cut, Event::Paste("pasted".into())]);
    }
}
