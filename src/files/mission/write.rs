//! A mission as text that a person would go on editing.

use std::path::Path;

use serde::Serialize;

use super::{Mission, comments};
use crate::files::{about, write};

impl Mission {
    pub fn write(&self, path: &Path, old_text: &str) -> anyhow::Result<()> {
        about(path.display(), || write(path, self.to_text(old_text)?.as_bytes()))
    }

    /// The mission in the built-in ones' style, with a line for each unit, place and thing. It has
    /// the comments of `old_text`.
    pub fn to_text(&self, old_text: &str) -> anyhow::Result<String> {
        fn list(key: &str, items: &[impl Serialize]) -> anyhow::Result<String> {
            let mut text = format!("\n{key} = [\n");
            for item in items {
                text += "    ";
                item.serialize(toml::ser::ValueSerializer::new(&mut text))?;
                text += ",\n";
            }
            Ok(if items.is_empty() { String::new() } else { text + "]\n" })
        }
        let tabled = Self {
            shapes: vec![],
            units: vec![],
            places: vec![],
            points: vec![],
            things: vec![],
            wormholes: vec![],
            tokens: vec![],
            rival: None,
            ..self.clone()
        };
        let rest = toml::to_string(&tabled)?;
        let bare =
            Self { objectives: vec![], triggers: vec![], prompts: vec![], show: vec![], ..tabled };
        let (head, tables) = rest.split_at(toml::to_string(&bare)?.len());
        let mut rival = String::new();
        if let Some(rules) = &self.rival {
            rival += "rival = ";
            rules.serialize(toml::ser::ValueSerializer::new(&mut rival))?;
            rival += "\n";
        }
        let text = [
            head,
            &rival,
            &list("shapes", &self.shapes)?,
            &list("units", &self.units)?,
            &list("places", &self.places)?,
            &list("points", &self.points)?,
            &list("things", &self.things)?,
            &list("wormholes", &self.wormholes)?,
            &list("tokens", &self.tokens)?,
            tables,
        ];
        Ok(comments::carry(old_text, &text.concat()))
    }
}
