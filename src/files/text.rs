//! Text and TOML as people type and save them.

use std::borrow::Cow;
use std::path::Path;

use anyhow::{anyhow, ensure};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer};

pub const MAX_MIB: u64 = 2;
/// Keys whose values are words of the format, rather than a player's own text.
const WORD_KEYS: [&str; 21] = [
    "team",
    "goal",
    "after",
    "until",
    "motion",
    "wave",
    "colour",
    "replay",
    "quality",
    "daylight",
    "biome",
    "prey",
    "given",
    "when",
    "sort",
    "do",
    "difficulty",
    "medals",
    "formation",
    "against",
    "source",
];

/// Decodes UTF-8, or UTF-16 with a BOM.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// The lines of a text, numbered from 1, whichever system's line ends they have.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().flat_map(|line| line.split('\r')))
}

/// The start of a text, quoted for a message.
pub fn excerpt(text: &str) -> String {
    format!("{:?}", text.trim().chars().take(60).collect::<String>())
}

/// Capitalises the first letter, to show a name or a sentence.
pub fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

#[derive(Debug, thiserror::Error)]
#[error("it has format {found}, from a later Overdub; this one reads format {known}")]
pub struct FromLaterGame {
    found: u32,
    known: u32,
}

/// Looks at the file's `version` first, since a later format may have keys that `T` refuses.
pub fn read_versioned<T: DeserializeOwned>(path: &Path, known: u32) -> anyhow::Result<T> {
    #[derive(Deserialize)]
    struct Header {
        version: u32,
    }
    let bytes = super::read(path, MAX_MIB)?;
    let Header { version: found } = parse_toml(&bytes)?;
    ensure!(found <= known, FromLaterGame { found, known });
    parse_toml(&bytes)
}

pub fn read_toml<T: DeserializeOwned>(path: &Path) -> anyhow::Result<T> {
    parse_toml(&super::read(path, MAX_MIB)?)
}

/// The letter case of keys and words does not matter, nor whether `-`, `_` or a space joins them.
pub fn parse_toml<T: DeserializeOwned>(bytes: &[u8]) -> anyhow::Result<T> {
    let text = decode(bytes);
    let located = |error: toml::de::Error| {
        // A key that the whole file lacks is on no line.
        if error.span().is_some_and(|span| span.start == 0)
            && error.message().starts_with("missing field")
        {
            return anyhow!("{}", error.message().trim());
        }
        let before = text.as_bytes().get(..error.span().map_or(0, |span| span.start));
        let line = before.unwrap_or_default().iter().filter(|&&byte| byte == b'\n').count();
        let source = excerpt(text.lines().nth(line).unwrap_or(""));
        anyhow!("line {} ({source}): {}", line + 1, error.message().trim())
    };
    let mut table = DeTable::parse(&text).map_err(located)?;
    tidy_table(table.get_mut())?;
    T::deserialize(Deserializer::from(table)).map_err(located)
}

pub fn tidy(word: &str) -> String {
    word.trim().to_lowercase().replace(['-', ' '], "_")
}

fn tidy_table(table: &mut DeTable) -> anyhow::Result<()> {
    for (key, mut value) in std::mem::take(table) {
        let name = tidy(key.get_ref());
        tidy_value(value.get_mut(), WORD_KEYS.contains(&name.as_str()))?;
        if table.insert(Spanned::new(key.span(), name.clone().into()), value).is_some() {
            return Err(anyhow!("{name:?} is given twice, spelt in two ways"));
        }
    }
    Ok(())
}

fn tidy_value(value: &mut DeValue, is_word: bool) -> anyhow::Result<()> {
    match value {
        DeValue::String(word) if is_word => *word = tidy(word).into(),
        DeValue::Table(table) => tidy_table(table)?,
        DeValue::Array(items) => {
            items.iter_mut().try_for_each(|item| tidy_value(item.get_mut(), is_word))?;
        }
        _ => {}
    }
    Ok(())
}
