//! Drives the real executable with a keyboard and a mouse, then reads back its quick saves, its
//! pixels and its sound. Run with `.ci/desktop cargo test --test window -- --ignored --skip wine`.
#![cfg(target_os = "linux")]

#[path = "../common/mod.rs"]
mod common;
mod desktop;
mod film;
mod game;
mod mishaps;
mod monkey;
mod play;
mod senses;
mod wine;
