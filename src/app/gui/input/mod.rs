//! Translates winit's window events into egui's, with no need of a window.
//!
//! A key's modifiers are those at the time of its press. So a shortcut is passed on as a tap: were
//! its key left down, letting go of Ctrl first would turn Ctrl+S into a held S.

mod keys;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::time::Instant;

use egui::{Event, Key, Modifiers, MouseWheelUnit, PointerButton, Pos2, RawInput, TouchPhase};
use winit::dpi::PhysicalPosition;
use winit::event::{
    ElementState, KeyboardInput, ModifiersState, MouseButton, MouseScrollDelta, Touch, WindowEvent,
};

use keys::egui_key;

const POINTS_PER_NOTCH: f32 = 24.0;

pub struct GuiInput {
    /// Shortcuts use Cmd on macOS, and Ctrl elsewhere.
    is_macos: bool,
    start: Instant,
    modifiers: Modifiers,
    /// The scancodes of the keys that are down as part of a shortcut.
    in_shortcut: BTreeSet<u32>,
    pointer_px: Pos2,
    /// The finger that stands in for the mouse.
    finger: Option<u64>,
    /// Until [`Self::take`] completes these events, positions are in pixels and a paste is empty.
    events: Vec<Event>,
}

impl GuiInput {
    pub fn new(is_macos: bool) -> Self {
        Self {
            is_macos,
            start: Instant::now(),
            modifiers: Modifiers::NONE,
            in_shortcut: BTreeSet::new(),
            pointer_px: Pos2::ZERO,
            finger: None,
            events: Vec::new(),
        }
    }

    /// Returns the input since the last call. `scale` is in pixels to a point.
    pub fn take(&mut self, scale: f32, mut clipboard: impl FnMut() -> Option<String>) -> RawInput {
        let mut events = std::mem::take(&mut self.events);
        for event in &mut events {
            match event {
                Event::PointerMoved(pos) | Event::PointerButton { pos, .. } => *pos = *pos / scale,
                Event::MouseWheel { unit: MouseWheelUnit::Point, delta, .. } => *delta /= scale,
                Event::MouseWheel { unit, delta, .. } => {
                    *unit = MouseWheelUnit::Point;
                    *delta *= POINTS_PER_NOTCH;
                }
                Event::Paste(text) => *text = clipboard().unwrap_or_default().trim().into(),
                _ => {}
            }
        }
        let time = Some(self.start.elapsed().as_secs_f64());
        RawInput { events, modifiers: self.modifiers, time, ..RawInput::default() }
    }

    /// Presses and releases a key on behalf of a gamepad.
    pub fn tap(&mut self, key: Key) {
        // The button under the idle mouse pointer would otherwise look selected too.
        self.events.push(Event::PointerGone);
        self.push_key(key, true, Modifiers::NONE);
        self.push_key(key, false, Modifiers::NONE);
    }

    pub fn hear(&mut self, event: &WindowEvent) {
        match *event {
            WindowEvent::ModifiersChanged(state) => self.modifiers = self.translate(state),
            WindowEvent::KeyboardInput { input, .. } => self.key(input),
            // winit does not report AltGr as Ctrl, so what is typed with it comes through.
            WindowEvent::ReceivedCharacter(letter) if self.is_text(letter) => {
                self.events.push(Event::Text(letter.into()));
            }
            WindowEvent::CursorMoved { position, .. } => self.move_pointer(position),
            WindowEvent::CursorLeft { .. } => self.events.push(Event::PointerGone),
            WindowEvent::MouseInput { button, state, .. } => {
                self.click(button, state == ElementState::Pressed);
            }
            WindowEvent::MouseWheel { delta, .. } => self.scroll(delta),
            WindowEvent::TouchpadMagnify { delta, .. } => {
                self.events.push(Event::Zoom((delta as f32).exp()));
            }
            WindowEvent::Touch(touch) => self.touch(touch),
            WindowEvent::Focused(has_focus) => {
                self.in_shortcut.clear();
                self.events.push(Event::WindowFocused(has_focus));
            }
            _ => {}
        }
    }

    fn translate(&self, state: ModifiersState) -> Modifiers {
        let mac_cmd = self.is_macos && state.logo();
        let command = if self.is_macos { mac_cmd } else { state.ctrl() };
        Modifiers { alt: state.alt(), ctrl: state.ctrl(), shift: state.shift(), mac_cmd, command }
    }

    fn is_text(&self, letter: char) -> bool {
        // macOS sends its arrows and function keys as characters of the private use area.
        let is_printable = !letter.is_control() && !('\u{e000}'..='\u{f8ff}').contains(&letter);
        // Windows also lets Ctrl and Alt together stand for AltGr.
        let is_shortcut = self.modifiers.mac_cmd || (self.modifiers.ctrl && !self.modifiers.alt);
        is_printable && !is_shortcut
    }

    fn key(&mut self, input: KeyboardInput) {
        let Some(key) = input.virtual_keycode.and_then(egui_key) else { return };
        let modifiers = self.modifiers;
        if input.state == ElementState::Released {
            self.in_shortcut.remove(&input.scancode);
            self.push_key(key, false, modifiers);
        } else if modifiers.command && !modifiers.alt {
            self.in_shortcut.insert(input.scancode);
            self.events.extend(match key {
                Key::C => Some(Event::Copy),
                Key::X => Some(Event::Cut),
                Key::V => Some(Event::Paste(String::new())),
                _ => None,
            });
            self.push_key(key, true, modifiers);
            self.push_key(key, false, modifiers);
        } else if !self.in_shortcut.contains(&input.scancode) {
            self.push_key(key, true, modifiers);
        }
    }

    fn push_key(&mut self, key: Key, pressed: bool, modifiers: Modifiers) {
        self.events.push(Event::Key { key, physical_key: None, pressed, repeat: false, modifiers });
    }

    fn move_pointer(&mut self, to: PhysicalPosition<f64>) {
        self.pointer_px = Pos2::new(to.x as f32, to.y as f32);
        self.events.push(Event::PointerMoved(self.pointer_px));
    }

    fn click(&mut self, button: MouseButton, pressed: bool) {
        let button = match button {
            MouseButton::Left => PointerButton::Primary,
            MouseButton::Right => PointerButton::Secondary,
            MouseButton::Middle => PointerButton::Middle,
            MouseButton::Other(_) => return,
        };
        let (pos, modifiers) = (self.pointer_px, self.modifiers);
        self.events.push(Event::PointerButton { pos, button, pressed, modifiers });
    }

    fn scroll(&mut self, delta: MouseScrollDelta) {
        let (unit, delta) = match delta {
            MouseScrollDelta::LineDelta(x, y) => (MouseWheelUnit::Line, egui::vec2(x, y)),
            MouseScrollDelta::PixelDelta(px) => {
                (MouseWheelUnit::Point, egui::vec2(px.x as f32, px.y as f32))
            }
        };
        let (modifiers, phase) = (self.modifiers, TouchPhase::Move);
        self.events.push(Event::MouseWheel { unit, delta, modifiers, phase });
    }

    fn touch(&mut self, touch: Touch) {
        use winit::event::TouchPhase::*;
        if *self.finger.get_or_insert(touch.id) != touch.id {
            return;
        }
        self.move_pointer(touch.location);
        match touch.phase {
            Started => self.click(MouseButton::Left, true),
            Moved => {}
            Ended | Cancelled => {
                self.click(MouseButton::Left, false);
                self.finger = None;
            }
        }
    }
}
