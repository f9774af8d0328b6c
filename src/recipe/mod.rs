//! Meshes and sounds from text recipes. A recipe gives the same bits on every platform, so a test
//! can hold the committed files to their recipes.
#![deny(clippy::disallowed_methods)]

mod error;
mod model;
mod shape;
mod sound;

pub use error::BadRecipe;
pub use model::{Model, ModelRecipe, Palette};
pub use sound::SoundRecipe;
