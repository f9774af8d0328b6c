//! Reads gamepads through gilrs. Of several, the one last used deliberately controls the game.

use gilrs::ev::filter::{Filter, axis_dpad_to_button};
use gilrs::{Axis, EventType, GamepadId, Gilrs, GilrsBuilder};
use glam::Vec2;

use crate::app::input::Sticks;
use crate::app::router::PadEvent;
use crate::files::bindings::Button;

const SONY: u16 = 0x054c;
/// A trigger is pressed, and let go, at these shares of its travel.
const TRIGGER: (f32, f32) = (0.35, 0.25);
/// A stick that is pushed this far is not merely drifting.
const DELIBERATE: f32 = 0.5;

pub struct Gamepads {
    gilrs: Option<Gilrs>,
    in_use: Option<GamepadId>,
}

impl Gamepads {
    /// If gamepads cannot be read, prints one warning and goes on without them.
    pub fn open() -> Self {
        // The default filters include a dead zone, which is the player's to choose.
        let gilrs = GilrsBuilder::new()
            .with_default_filters(false)
            .set_update_state(false)
            .with_force_feedback(false)
            .set_axis_to_btn(TRIGGER.0, TRIGGER.1)
            .build();
        if let Err(error) = &gilrs {
            crate::files::complain(format!(
                "gamepads cannot be read ({error}); playing without them"
            ));
        }
        Self { gilrs: gilrs.ok(), in_use: None }
    }

    /// Returns the events since the last call.
    pub fn poll(&mut self) -> Vec<PadEvent> {
        let mut events = Vec::new();
        let Some(gilrs) = &mut self.gilrs else { return events };
        while let Some(event) = gilrs.next_event().filter_ev(&axis_dpad_to_button, gilrs) {
            gilrs.update(&event);
            let pad = gilrs.gamepad(event.id);
            let used = match event.event {
                EventType::ButtonPressed(..) => true,
                EventType::AxisChanged(axis, value, _) => {
                    axis.is_stick() && value.abs() > DELIBERATE
                }
                _ => false,
            };
            if used && self.in_use.replace(event.id) != Some(event.id) {
                events.push(PadEvent::PickedUp { playstation: pad.vendor_id() == Some(SONY) });
            }
            let stick = |x, y| Vec2::new(pad.value(x), pad.value(y));
            events.extend(match event.event {
                EventType::Connected => Some(PadEvent::Plugged(pad.name().into())),
                _ if self.in_use != Some(event.id) => None,
                EventType::Disconnected => self.in_use.take().map(|_| PadEvent::Unplugged),
                EventType::ButtonPressed(theirs, _) => button(theirs).map(PadEvent::Press),
                EventType::ButtonReleased(theirs, _) => button(theirs).map(PadEvent::Release),
                EventType::AxisChanged(..) => Some(PadEvent::Sticks(Sticks {
                    left: stick(Axis::LeftStickX, Axis::LeftStickY),
                    right: stick(Axis::RightStickX, Axis::RightStickY),
                })),
                _ => None,
            });
        }
        events
    }
}

fn button(theirs: gilrs::Button) -> Option<Button> {
    use gilrs::Button::*;
    Some(match theirs {
        South => Button::A,
        East => Button::B,
        West => Button::X,
        North => Button::Y,
        LeftTrigger => Button::LeftBumper,
        RightTrigger => Button::RightBumper,
        LeftTrigger2 => Button::LeftTrigger,
        RightTrigger2 => Button::RightTrigger,
        LeftThumb => Button::LeftStick,
        RightThumb => Button::RightStick,
        DPadUp => Button::Up,
        DPadDown => Button::Down,
        DPadLeft => Button::Left,
        DPadRight => Button::Right,
        Start => Button::Start,
        Select => Button::View,
        C | Z | Mode | Unknown => return None,
    })
}
