//! What the window, the mouse and the gamepads report, passed on as plain values.

use glam::DVec2;
use winit::dpi::PhysicalSize;
use winit::event::{DeviceEvent, ElementState, MouseScrollDelta, VirtualKeyCode, WindowEvent};
use winit::window::WindowId;

use super::Game;
use crate::app::devices::keyboard::{self, Keyboard};
use crate::app::input::Input;
use crate::ui::Request;

const PX_PER_NOTCH: f32 = 40.0;
/// The mouse takes over from a gamepad when it moves this far at once.
const NUDGE_PX: f64 = 4.0;

impl Game {
    pub fn window_event(&mut self, window: WindowId, event: &WindowEvent) {
        // A window that was closed after a panic may still send events.
        if window != self.display.window.id() {
            return;
        }
        self.wake();
        if self.route(event) {
            self.gui.input.hear(event);
        }
    }

    /// Returns whether the interface should see the event too.
    fn route(&mut self, event: &WindowEvent) -> bool {
        let Self { keyboard, router, screens, .. } = self;
        match *event {
            WindowEvent::KeyboardInput { input, is_synthetic, .. } => {
                if input.state == ElementState::Pressed {
                    // A held Space must not press a button of the menu that has just opened.
                    let repeats = keyboard.is_down(&input)
                        && !matches!(
                            input.virtual_keycode,
                            Some(VirtualKeyCode::Space | VirtualKeyCode::Return)
                        );
                    // A key that is down when the focus returns counts only once pressed again.
                    return match keyboard.press(&input).filter(|_| !is_synthetic) {
                        Some(stroke) => {
                            self.layout.learn(stroke, &mut screens.devices.letters);
                            router.press(stroke, screens)
                        }
                        None => repeats && screens.has_menu() && !screens.menu.is_listening(),
                    };
                }
                // winit makes up releases before a loss of focus. One must not let go of the slider,
                // which would travel in time.
                if let Some(key) = keyboard.release(&input).filter(|_| !is_synthetic) {
                    router.release(key, screens);
                }
            }
            WindowEvent::MouseInput { button, state, .. } => match keyboard::mouse_key(button) {
                Some(key) if state == ElementState::Pressed => {
                    return router.press(keyboard.stroke(key), screens);
                }
                Some(key) => router.release(key, screens),
                None => {}
            },
            WindowEvent::MouseWheel { delta, .. } => screens.input(Input::Wheel(match delta {
                MouseScrollDelta::LineDelta(_, notches) => notches,
                MouseScrollDelta::PixelDelta(px) => px.y as f32 / PX_PER_NOTCH,
            })),
            WindowEvent::CursorMoved { position, .. } => {
                let to = DVec2::new(position.x, position.y);
                if let Some(px) = self.pointer.cursor_motion(&self.display.window, to) {
                    screens.input(Input::Motion(px));
                }
            }
            _ => self.window_state_event(event),
        }
        true
    }

    fn window_state_event(&mut self, event: &WindowEvent) {
        match event {
            WindowEvent::ModifiersChanged(modifiers) => self.keyboard.modifiers = *modifiers,
            WindowEvent::Resized(size) => self.resize(*size),
            WindowEvent::ScaleFactorChanged { new_inner_size, .. } => self.resize(**new_inner_size),
            WindowEvent::Focused(has_focus) => self.set_focus(*has_focus),
            WindowEvent::CloseRequested => self.screens.ask(Request::Quit),
            WindowEvent::DroppedFile(path) => self.screens.drop_file(path),
            _ => {}
        }
    }

    pub fn device_event(&mut self, event: &DeviceEvent) {
        let DeviceEvent::MouseMotion { delta } = *event else { return };
        if DVec2::from(delta).length() >= NUDGE_PX {
            self.screens.devices.on_pad = false;
        }
        if let Some(px) = self.pointer.raw_motion(delta.into()) {
            self.screens.input(Input::Motion(px));
        }
    }

    fn set_focus(&mut self, has_focus: bool) {
        if self.pacing.set_focus(has_focus) {
            self.keyboard = Keyboard::default();
            self.router.lose_focus(&mut self.screens);
        }
        // Discard what the pads have queued meanwhile, which was meant for another program.
        if has_focus {
            self.gamepads.poll();
        }
    }

    fn resize(&mut self, size: PhysicalSize<u32>) {
        self.display.resize(size);
        self.auto_quality.reconsider(self.display.refresh_s());
    }

    pub(super) fn read_gamepads(&mut self, seconds: f32) {
        // Unlike keys, pads are heard by every window, in front or not.
        let is_heard = !self.pacing.is_behind();
        for event in self.gamepads.poll().into_iter().filter(|_| is_heard) {
            self.router.pad_event(event, &mut self.screens);
        }
        self.router.pass_time(seconds, &mut self.screens);
        if let Some(key) = self.router.menu_key() {
            self.gui.input.tap(key);
        }
    }
}
