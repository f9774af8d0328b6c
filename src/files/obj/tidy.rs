//! OBJ and MTL as programs really write them, cut down to what the game uses and the loader takes.

use std::collections::BTreeSet;

use anyhow::ensure;
use glam::Vec2;

use crate::files::model::MAX_TRIANGLES;
use crate::files::text::{self, excerpt};

const MAX_LIBRARIES: usize = 16;
const MAX_MATERIALS: usize = 1000;
/// Keywords that the game ignores: normals, smoothing, lines and points.
const UNUSED: [&str; 7] = ["vn", "vp", "s", "l", "p", "mg", "usemap"];
/// The material name given to an empty `usemtl`.
const NO_MATERIAL: &str = "(none)";

#[derive(Default)]
pub struct Tidied {
    /// The tidied OBJ, with a line for each of the file's so that errors have the right line
    /// number.
    pub text: String,
    pub triangles: usize,
    /// The MTL libraries' file names, without their folders.
    pub libraries: BTreeSet<String>,
    pub materials: BTreeSet<String>,
    pub warnings: Vec<String>,
    /// Where each face's corners lie on its texture. The loader would refuse a face for a bad one.
    pub mappings: Vec<Option<Vec<Vec2>>>,
    texture_spots: Vec<Vec2>,
    /// Whether an `o` is open. Groups within an object belong to that object's part.
    in_object: bool,
}

impl Tidied {
    pub fn new(source: &str) -> anyhow::Result<Self> {
        let mut tidied = Self::default();
        let mut statement = String::new();
        let mut skipped = None;
        for (number, line) in text::lines(source) {
            let line = uncommented(line);
            statement += &line.trim_end_matches('\\').to_lowercase();
            statement.push(' ');
            if !line.ends_with('\\') {
                match tidied.tidy(&std::mem::take(&mut statement))? {
                    Some(line) => tidied.text += &line,
                    None => skipped = skipped.or(Some((number, line))),
                }
            }
            tidied.text.push('\n');
        }
        ensure!(statement.is_empty(), "it is cut short: its last line ends in a backslash");
        tidied.warnings.extend(skipped.map(|(number, line)| {
            format!("line {number} ({}) is skipped, as are any others like it", excerpt(line))
        }));
        Ok(tidied)
    }

    fn texture_spot(&self, corner: &str) -> Option<Vec2> {
        let number: isize = corner.split('/').nth(1)?.parse().ok()?;
        let index = match number {
            1.. => number.unsigned_abs() - 1,
            _ => self.texture_spots.len().checked_sub(number.unsigned_abs())?,
        };
        self.texture_spots.get(index).copied()
    }

    /// Rewrites one statement, or returns `None` if it is not understood.
    fn tidy(&mut self, statement: &str) -> anyhow::Result<Option<String>> {
        let (keyword, rest) = keyword(statement);
        Ok(Some(match keyword {
            "v" => vertex(rest),
            "vt" => {
                let mut numbers = numbers(rest).map(|number| number.parse().unwrap_or(0.0));
                let [right, up] = [(); 2].map(|()| numbers.next().unwrap_or(0.0));
                self.texture_spots.push(Vec2::new(right, 1.0 - up));
                String::new()
            }
            "f" => {
                let corners = rest.split_whitespace().count();
                if corners < 3 {
                    return Ok(None);
                }
                self.triangles += corners - 2;
                ensure!(
                    self.triangles <= MAX_TRIANGLES,
                    "it has over the limit of {MAX_TRIANGLES} triangles"
                );
                let mapping = rest.split_whitespace().map(|corner| self.texture_spot(corner));
                self.mappings.push(mapping.collect());
                let vertices = rest.split_whitespace().filter_map(|word| word.split('/').next());
                // A corner with no vertex must fail, not vanish.
                let vertices = vertices.map(|index| if index.is_empty() { "0" } else { index });
                format!(
                    "f {}",
                    vertices.map(|i| i.trim_end_matches(',')).collect::<Vec<_>>().join(" ")
                )
            }
            "g" if self.in_object && !rest.contains('@') => String::new(),
            "o" | "g" => {
                self.in_object = keyword == "o";
                format!("o {rest}")
            }
            "usemtl" => {
                let name = if rest.is_empty() { NO_MATERIAL } else { rest };
                self.materials.insert(name.into());
                ensure!(
                    self.materials.len() <= MAX_MATERIALS,
                    "it has over the limit of {MAX_MATERIALS} materials"
                );
                format!("usemtl {name}")
            }
            "mtllib" => {
                // A name may hold spaces, and a line may hold several names.
                // Some exporters escape those spaces, where a backslash would otherwise end a folder.
                for path in rest.replace("\\ ", " ").split_inclusive(".mtl").take(MAX_LIBRARIES) {
                    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
                    let name = name.trim_matches([' ', '\t', '"']);
                    if !name.is_empty() && self.libraries.len() < MAX_LIBRARIES {
                        self.libraries.insert(name.into());
                    }
                }
                String::new()
            }
            _ if keyword.is_empty() || UNUSED.contains(&keyword) => String::new(),
            _ => return Ok(None),
        }))
    }
}

/// The loader wants a colour on every vertex or on none, so NaN stands for none.
fn vertex(rest: &str) -> String {
    let numbers: Vec<_> = numbers(rest).take(6).collect();
    match numbers.len() {
        // A fourth number is a weight, which only curves use.
        3 | 4 => format!("v {} nan nan nan", numbers[..3].join(" ")),
        6 if numbers[3..].iter().all(|n| n.parse::<f32>().is_ok()) => {
            format!("v {}", numbers.join(" "))
        }
        // The loader refuses a bare `v`, and so reports the bad line.
        _ => "v".into(),
    }
}

/// Cuts an MTL file, given in lower case, down to its names, and its diffuse colours and textures.
pub fn library(source: &str) -> String {
    let statement = |(_, line)| match keyword(uncommented(line)) {
        ("newmtl", "") => Some(format!("newmtl {NO_MATERIAL}\n")),
        ("newmtl", name) => Some(format!("newmtl {name}\n")),
        // Options come before the file's name.
        ("map_kd", rest) if rest.starts_with('-') => {
            Some(format!("map_Kd {}\n", rest.split_whitespace().last()?))
        }
        ("map_kd", rest) if !rest.is_empty() => {
            Some(format!("map_Kd {}\n", rest.trim_matches('"')))
        }
        ("kd", rest) => match &numbers(rest).collect::<Vec<_>>()[..] {
            [grey] => Some(format!("Kd {grey} {grey} {grey}\n")),
            [r, g, b, ..] => Some(format!("Kd {r} {g} {b}\n")),
            _ => None,
        },
        _ => None,
    };
    text::lines(source).filter_map(statement).collect()
}

/// Strips a line's comment, but spares a `#` inside a name such as `Material #25`.
fn uncommented(line: &str) -> &str {
    let names =
        ["usemtl", "newmtl", "mtllib"].iter().any(|k| keyword(line).0.eq_ignore_ascii_case(k));
    let end = if names { line.find(" # ") } else { line.find('#') };
    line[..end.unwrap_or(line.len())].trim()
}

fn keyword(line: &str) -> (&str, &str) {
    let (keyword, rest) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
    (keyword, rest.trim())
}

/// Exporters write decimal commas where their system does.
fn numbers(words: &str) -> impl Iterator<Item = String> {
    words.split_whitespace().map(|word| word.trim_end_matches(',').replace(',', "."))
}
