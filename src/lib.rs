//! Overdub: drag time back and fight beside the recording of yourself.
//!
//! This crate is a program. Bots play it through `overdub headless` (see `docs/headless.md`), and
//! `docs/architecture.md` is the map of the code.

// These macros panic on a closed pipe or a full disk.
#![cfg_attr(not(test), deny(clippy::print_stdout, clippy::print_stderr))]

mod app;
mod audio;
mod battle;
mod bot;
mod cli;
mod doctrine;
mod editor;
mod files;
mod film;
#[cfg(test)]
mod fuzz;
mod ground;
mod live;
mod missions;
mod recipe;
mod render;
mod rival;
mod sim;
mod storybook;
mod terrain;
mod timeline;
mod ui;
mod view;

pub use cli::run;

/// What this crate's own benchmarks reach into. It is no part of the public interface, and changes
/// without notice.
#[doc(hidden)]
pub mod internals {
    pub use crate::app::{ExportJob, ScriptedGame};
    pub use crate::battle::Snapshot;
    pub use crate::battle::{Battle, Command, Decision, Phase, Seat};
    pub use crate::bot::{AfterDeath, Demonstration, Hand, Manner, Pilot, Reflexes};
    pub use crate::doctrine::{Doctrine, Example};
    pub use crate::editor::{Brush, Editor, Effect, open_sea};
    pub use crate::files::bindings::Action;
    pub use crate::files::campaign;
    pub use crate::files::mission::{SANDBOX, Step, Verb, arenas};
    pub use crate::files::settings::Quality;
    pub use crate::ground::{Shape, ShapeKind};
    pub use crate::live::{Code, Delivery, Joining, Live, Profile, Reach, Relay, network};
    pub use crate::missions::{Options, enter_in_campaign, load, load_with_show};
    pub use crate::rival::{Answer, Skill, play_against};
    pub use crate::sim::{
        Aim, Context, Controls, Difficulty, EventKind, Parameter, Stepper, TargetKind, Team, Tick,
        TurnRules, UnitId, World,
    };
    pub use crate::timeline::{Budget, History};
}
