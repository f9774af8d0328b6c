//! The window, the devices, the bindings, the frame loop, and which screen is up.
//!
//! Only `devices`, `game` and `film` touch a device. The router and the screens take plain values,
//! so the whole of playing can be tested without one.

mod auto_quality;
mod devices;
mod film;
mod game;
mod gui;
mod hands;
mod input;
mod probe;
pub mod rescue;
mod router;
mod screens;
mod session;

#[cfg(test)]
mod tests;

use std::path::PathBuf;

use anyhow::Context;
use game::Game;
use winit::event::Event;
use winit::event_loop::{ControlFlow, EventLoop};
use winit::platform::run_return::EventLoopExtRunReturn;

pub use film::{ExportJob, export_film};
pub use game::ScriptedGame;

use crate::battle::Battle;
use crate::bot::Demonstration;
use crate::doctrine::Doctrine;
use crate::editor::Work;
use crate::files::settings::Quality;
use crate::live::Live;
use crate::sim::Scenario;

#[derive(Default)]
pub struct Launch {
    pub start: Start,
    /// For this run only, in place of the setting.
    pub quality: Option<Quality>,
    pub quick_save: Option<PathBuf>,
    /// The file that the battle's mission came from, unless it is built in.
    pub mission_file: Option<PathBuf>,
}

/// What the window opens on.
#[derive(Default)]
pub enum Start {
    #[default]
    Title,
    Battle(Opening),
    Editor(Work),
}

pub enum Opening {
    /// In a window, with the kept doctrine unless another is given.
    Begin(Box<Scenario>, Option<Doctrine>),
    /// A battle to go on with, and what plays it in place of the player.
    Resume(Box<Battle>, Option<Box<Demonstration>>),
    /// A battle that has been hosted or joined.
    Live(Box<(Battle, Live)>),
}

impl From<Opening> for Launch {
    fn from(opening: Opening) -> Self {
        Self { start: Start::Battle(opening), ..Self::default() }
    }
}

pub fn run(launch: Launch) -> anyhow::Result<()> {
    let mut event_loop = devices::window::event_loop()?;
    let mut game = Game::open(&event_loop, launch)?;
    while let Err(bug) = play(&mut event_loop, &mut game) {
        // With no work to keep it may have been the title itself, which would only panic again.
        let Some(kept) = game.screens.rescue() else { anyhow::bail!(bug) };
        // Nothing that the panic touched is used again, not even the window.
        drop(game);
        let news = format!("{bug} {kept}");
        game = Game::open(&event_loop, Launch::default()).context(news.clone())?;
        game.screens.toasts.alert(news);
    }
    Ok(())
}

/// Until the player quits, or something panics.
fn play(event_loop: &mut EventLoop<()>, game: &mut Game) -> Result<(), String> {
    let mut outcome = Ok(());
    event_loop.run_return(|event, _, control_flow| {
        let handle = || match event {
            Event::WindowEvent { event, window_id } => game.window_event(window_id, &event),
            Event::DeviceEvent { event, .. } => game.device_event(&event),
            Event::RedrawRequested(_) => game.wake(),
            Event::MainEventsCleared => game.frame_if_due(),
            // Quitting from the macOS menu ends the process without returning from the loop.
            Event::LoopDestroyed => game.screens.close(),
            _ => {}
        };
        if outcome.is_ok() {
            outcome = rescue::guard(handle);
        }
        let is_done = game.is_over() || outcome.is_err();
        *control_flow = match game.next_frame() {
            _ if is_done => ControlFlow::Exit,
            Some(due) => ControlFlow::WaitUntil(due),
            None => ControlFlow::Wait,
        };
    });
    outcome
}
