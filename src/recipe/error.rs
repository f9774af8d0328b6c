//! What is wrong with a recipe.

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct BadRecipe(pub(super) String);
