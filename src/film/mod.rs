//! The encore: a short film of a battle.
//!
//! `reels` makes copies of the battle with fewer takes, `script` chooses the moments, `director`
//! turns each into a shot and has `cameraman` find its angles, and a [`Projector`] plays them.
//! Nothing here draws, and nothing can change the battle that was filmed.

mod angle;
mod cameraman;
mod director;
mod projector;
mod reels;
mod script;
mod shot;
#[cfg(test)]
mod tests;
mod timing;
mod track;

pub use projector::Projector;
pub use timing::Pace;
