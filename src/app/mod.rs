//! The window, the devices, the bindings, the frame loop, and which screen is up.
//!
//! Only `devices` and `game` touch a device. The router and the screens take plain values,
//! so the whole of playing can be tested without one.

mod devices;
mod game;
mod hands;
mod input;
mod router;
mod screens;
mod session;
mod stage;
mod studio;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use winit::event::Event;
use winit::event_loop::ControlFlow;
use winit::platform::run_return::EventLoopExtRunReturn;

pub use studio::Studio;

use crate::battle::{Battle, Demonstration};
use crate::doctrine::Doctrine;
use crate::editor::Editor;
use crate::files::settings::Quality;
use crate::sim::Scenario;

/// Vsync may be ignored, so frames are never drawn closer together than this.
const SHORTEST_FRAME: Duration = Duration::from_micros(4000);

#[derive(Default)]
pub struct Launch {
    /// A battle to go on with as it is. With neither this nor a scenario, the title screen opens.
    pub battle: Option<Battle>,
    /// One to begin, with the kept doctrine or else with this one.
    pub scenario: Option<Scenario>,
    pub doctrine: Option<Doctrine>,
    /// What plays it, in place of the player.
    pub show: Option<Demonstration>,
    /// Opens the editor instead.
    pub editor: Option<Editor>,
    /// For this run only, in place of the setting.
    pub quality: Option<Quality>,
    pub quick_save: Option<PathBuf>,
}

pub fn run(launch: Launch) -> anyhow::Result<()> {
    let mut event_loop = devices::window::event_loop()?;
    let mut game = game::Game::open(&event_loop, launch)?;
    let mut next_frame = Instant::now();
    event_loop.run_return(|event, _, control_flow| {
        match event {
            Event::WindowEvent { event, .. } => game.window_event(&event),
            Event::DeviceEvent { event, .. } => game.device_event(&event),
            Event::MainEventsCleared if Instant::now() >= next_frame && !game.is_over() => {
                next_frame = Instant::now() + SHORTEST_FRAME;
                game.frame();
            }
            // Quitting from the macOS menu ends the process without returning from the loop.
            Event::LoopDestroyed => game.close(),
            _ => {}
        }
        *control_flow =
            if game.is_over() { ControlFlow::Exit } else { ControlFlow::WaitUntil(next_frame) };
    });
    Ok(())
}
