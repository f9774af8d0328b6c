//! What tells the levels apart: the hand, and the number of tries. See `assets/rival.toml`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::bot::Reflexes;
use crate::files::text;
use crate::sim::Difficulty;

static LEVELS: LazyLock<BTreeMap<Difficulty, Skill>> = LazyLock::new(|| {
    text::parse_toml(include_bytes!("../../assets/rival.toml")).expect("the levels are built in")
});

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Skill {
    pub reflexes: Reflexes,
    pub(super) search: Effort,
    pub(super) replies: Option<Replies>,
}

/// A count of tries: some at random, and then rounds that vary the best.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Effort {
    pub first: usize,
    pub rounds: usize,
    pub each: usize,
    /// How many ideas one take may string together.
    pub depth: usize,
}

/// How many of the best takes are tested against the other player's replies, and how hard.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Replies {
    pub of: usize,
    pub search: Effort,
}

impl Skill {
    pub fn of(level: Difficulty) -> &'static Self {
        &LEVELS[&level]
    }
}

impl Effort {
    pub fn tries(self) -> usize {
        self.first + self.rounds * self.each
    }

    pub fn divided_by(self, parts: usize) -> Self {
        Self { first: self.first.div_ceil(parts), each: self.each.div_ceil(parts), ..self }
    }
}
