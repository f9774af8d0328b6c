//! Overdub: drag time back and fight beside the recording of yourself.
//!
//! This crate is a program. Bots play it through `overdub headless` (see `docs/headless.md`), and
//! `docs/architecture.md` is the map of the code.

mod app;
mod audio;
mod battle;
mod cli;
mod files;
mod recipe;
mod render;
mod sim;
mod terrain;
mod timeline;
mod ui;
mod view;

pub use cli::run;
