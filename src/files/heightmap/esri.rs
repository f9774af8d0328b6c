//! ESRI ASCII grids: lines of `key value`, then the heights in rows from the north.

use std::collections::BTreeMap;

use anyhow::{Context, bail, ensure};
use glam::DVec2;

use super::{Survey, Units, cell_at, check_size};
use crate::files::text::{self, excerpt};

const KEYS: [&str; 10] = [
    "ncols",
    "nrows",
    "xllcorner",
    "yllcorner",
    "xllcenter",
    "yllcenter",
    "cellsize",
    "dx",
    "dy",
    "nodata_value",
];
const MAX_HEADER_BYTES: usize = 8192;
/// The format's default for `NODATA_value`.
const NO_DATA: f64 = -9999.0;
/// A grid states no units. A cell smaller than this, at a plausible longitude and latitude, is
/// taken to be in degrees.
const MOST_DEGREES: f64 = 0.1;

struct Header {
    values: BTreeMap<&'static str, f64>,
    /// How many lines come before the heights.
    lines: usize,
    warnings: Vec<String>,
}

pub fn grid(bytes: &[u8]) -> anyhow::Result<Survey> {
    let mut header = Header::read(&text::decode(&bytes[..bytes.len().min(MAX_HEADER_BYTES)]))?;
    let (width, depth) = (header.count("ncols")?, header.count("nrows")?);
    check_size(width, depth)?;
    let units = Units::Metres { cell_m: header.cell_m(depth)?, clipped: true };
    let no_data = header.values.get("nodata_value").copied().unwrap_or(NO_DATA) as f32;

    let text = text::decode(bytes);
    let rows = || text::lines(&text).skip(header.lines).filter(|(_, row)| !is_blank(row));
    let count = |commas| rows().map(|(_, row)| words(row, commas).count()).sum::<usize>();
    // A comma may separate numbers or be a decimal point. Only one reading fills the grid.
    let decimal = text.contains(',') && count(Commas::Decimal) == width * depth;
    let commas = if decimal { Commas::Decimal } else { Commas::Separate };
    if decimal {
        refuse_thousands(rows())?;
    }

    let mut values = Vec::with_capacity(width * depth);
    let mut ragged = None;
    let mut found = 0;
    for (line, row) in rows() {
        let before = found;
        for word in words(row, commas) {
            let value = number(word).map(|value| value as f32);
            let value = value.filter(|value| !value.is_infinite() || *value == no_data);
            let value =
                value.with_context(|| format!("line {line}: {} is not a height", excerpt(word)))?;
            found += 1;
            if found <= width * depth {
                values.push(if value == no_data { f32::NAN } else { value });
            }
        }
        ragged = ragged.or((found - before != width).then_some((line, found - before)));
    }
    // The format lets a row run over several lines, so only the total has to match.
    let hint = ragged.map_or(String::new(), |(line, count)| format!(" (line {line} has {count})"));
    ensure!(
        found == width * depth,
        "the header promises {depth} rows of {width} heights, and there are {found} heights{hint}"
    );
    ensure!(
        width == depth || rows().any(|(_, row)| words(row, commas).count() != depth),
        "it has {width} rows of {depth} heights, so ncols and nrows are the wrong way round"
    );
    Ok(Survey { width, depth, values, units, encoding: None, warnings: header.warnings })
}

impl Header {
    fn read(text: &str) -> anyhow::Result<Self> {
        let mut header = Self { values: BTreeMap::new(), lines: 0, warnings: Vec::new() };
        for (line, row) in text::lines(text).filter(|(_, row)| !is_blank(row)) {
            let is_gap = |c: char| is_separator(c) || ",:=".contains(c);
            let row = row.trim_matches(is_gap);
            let (word, value) = row.split_once(is_gap).unwrap_or((row, ""));
            let value = value.trim_matches(is_gap);
            match KEYS.into_iter().find(|key| *key == text::tidy(word)) {
                Some(key) => {
                    let value = number(value).with_context(|| {
                        format!("line {line}: {key} is {}, which is not a number", excerpt(value))
                    })?;
                    let earlier = header.values.insert(key, value);
                    ensure!(earlier.is_none(), "line {line}: {key} is given twice");
                }
                None if header.values.is_empty() => {
                    header.warnings = vec![format!("all down to line {line} is taken as a title")];
                }
                None if number(word).is_some() => break,
                None => bail!(
                    "line {line}: {} is not a height, or one of the keys {}",
                    excerpt(word),
                    KEYS.join(", ")
                ),
            }
            header.lines = line;
        }
        Ok(header)
    }

    fn get(&self, keys: &[&str]) -> Option<f64> {
        keys.iter().find_map(|key| self.values.get(key).copied())
    }

    fn count(&self, key: &str) -> anyhow::Result<usize> {
        let count = self
            .get(&[key])
            .with_context(|| format!("it has no {key} line, as an ESRI ASCII grid does"))?;
        ensure!(count >= 0.0 && count.fract() == 0.0, "{key} is {count}, and not a whole number");
        Ok(count as usize)
    }

    fn cell_m(&mut self, rows: usize) -> anyhow::Result<DVec2> {
        let side = |key| self.get(&[key, "cellsize"]).context("it has no cellsize line");
        let cell = DVec2::new(side("dx")?, side("dy")?);
        let sane = cell.cmpge(DVec2::splat(1e-9)).all() && cell.cmple(DVec2::splat(1e9)).all();
        ensure!(sane, "its cellsize is not a length above zero");
        let west = self.get(&["xllcorner", "xllcenter"]).unwrap_or(0.0);
        let south = self.get(&["yllcorner", "yllcenter"]).unwrap_or(0.0);
        if !(cell.max_element() < MOST_DEGREES && west.abs() <= 361.0 && south.abs() <= 91.0) {
            return Ok(cell);
        }
        self.warnings.push(format!("its cellsize of {} is taken as degrees", cell.y));
        Ok(cell_at(cell, south + cell.y * rows as f64 * 0.5))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Commas {
    Separate,
    Decimal,
}

/// Spreadsheets add quotes, and old programs end a file with a control character.
fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ';' | '"' | '\x1a')
}

fn is_blank(row: &str) -> bool {
    words(row, Commas::Separate).next().is_none_or(|word| word.starts_with('#'))
}

fn words(row: &str, commas: Commas) -> impl Iterator<Item = &str> {
    let parts = row.split(move |c| is_separator(c) || c == ',' && commas == Commas::Separate);
    parts.map(|word| word.trim_matches(',')).filter(|word| !word.is_empty())
}

fn number(word: &str) -> Option<f64> {
    word.parse().or_else(|_| word.replace(',', ".").parse()).ok()
}

/// Refuses numbers such as `1,234`, unless another number shows that the commas are decimal.
fn refuse_thousands<'a>(rows: impl Iterator<Item = (usize, &'a str)>) -> anyhow::Result<()> {
    let mut first = None;
    for (line, row) in rows {
        for word in words(row, Commas::Decimal) {
            match word.trim_start_matches('-').split_once(',') {
                Some((whole, part)) if whole.len() > 3 || part.len() != 3 => return Ok(()),
                Some(_) => first = first.or(Some((line, word))),
                None => {}
            }
        }
    }
    let Some((line, word)) = first else { return Ok(()) };
    bail!("line {line}: the comma in {word:?} may mark thousands or decimals; write 1234 or 1.234")
}
