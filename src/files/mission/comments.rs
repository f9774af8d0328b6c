//! Carries the comments of a mission's file into its new text, each by what it stood beside.

use std::collections::BTreeMap;

use toml::de::{DeTable, DeValue};
use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use crate::files::text::tidy;

/// The keys that lead to a value. An entry of a list is known by its name, or else by its number.
type KeyPath = Vec<String>;

/// Where a text's keys, entries and lines begin.
struct Outline {
    marks: BTreeMap<usize, KeyPath>,
    /// A line break inside a string does not count.
    line_starts: Vec<usize>,
}

/// A comment whose subject has gone goes to whatever held that, or else to the end.
pub fn carry(old: &str, new: &str) -> String {
    let (from, to) = (Outline::of(old), Outline::of(new));
    let places: BTreeMap<_, _> = to.marks.iter().rev().map(|(&at, path)| (&path[..], at)).collect();
    let mut additions = BTreeMap::<usize, String>::new();
    for token in Source::new(old).lex().filter(|token| token.kind() == TokenKind::Comment) {
        let (start, end) = (token.span().start(), token.span().end());
        let comment = old[start..end].trim_end();
        let line_start = from.line_of(start).start;
        let beside = from.marks.range(line_start..start).next();
        let subject = beside.or(from.marks.range(start..).next()).map_or(&[][..], |(_, path)| path);
        let kept = (1..=subject.len()).rev().find_map(|n| Some((n, *places.get(&subject[..n])?)));
        let (at, addition) = match kept.map(|(n, at)| (n, to.line_of(at))) {
            _ if from.marks.range(..start).next().is_none() => (0, format!("{comment}\n")),
            Some((n, line)) if beside.is_some() && n == subject.len() => {
                (line.end - 1, format!(" {comment}"))
            }
            Some((_, line)) => {
                let indent = &new[line.clone()];
                let indent = &indent[..indent.len() - indent.trim_start_matches(' ').len()];
                (line.start, format!("{indent}{comment}\n"))
            }
            None => (new.len(), format!("{comment}\n")),
        };
        additions.entry(at).or_default().push_str(&addition);
    }
    let mut text = String::new();
    let mut copied = 0;
    for (at, addition) in additions {
        text += &new[copied..at];
        text += &addition;
        copied = at;
    }
    text + &new[copied..]
}

impl Outline {
    fn of(text: &str) -> Self {
        let breaks = Source::new(text).lex().filter(|token| token.kind() == TokenKind::Newline);
        let line_starts = [0].into_iter().chain(breaks.map(|token| token.span().end())).collect();
        let mut outline = Self { marks: BTreeMap::new(), line_starts };
        outline.mark_table(DeTable::parse_recoverable(text).0.get_ref(), &[]);
        outline
    }

    fn mark_table(&mut self, table: &DeTable, path: &[String]) {
        for (key, value) in table {
            let path = [path, &[tidy(key.get_ref())]].concat();
            self.mark_value(key.span().start, value.get_ref(), path);
        }
    }

    fn mark_value(&mut self, at: usize, value: &DeValue, path: KeyPath) {
        match value {
            DeValue::Table(table) => self.mark_table(table, &path),
            DeValue::Array(entries) => {
                for (number, entry) in entries.iter().enumerate() {
                    let name = entry.get_ref().get("name").and_then(|name| name.get_ref().as_str());
                    let name = name.map_or(number.to_string(), str::to_lowercase);
                    self.mark_value(
                        entry.span().start,
                        entry.get_ref(),
                        [&path[..], &[name]].concat(),
                    );
                }
            }
            _ => {}
        }
        self.marks.insert(at, path);
    }

    /// The line that holds a place, with its line break. Text that we write ends in one.
    fn line_of(&self, at: usize) -> std::ops::Range<usize> {
        let next = self.line_starts.partition_point(|&start| start <= at);
        self.line_starts[next - 1]..self.line_starts.get(next).copied().unwrap_or(at + 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::mission::Mission;
    use crate::files::{assets, text};

    #[test]
    fn each_comment_stays_with_what_it_is_about() {
        let old = "# Mine.\r\nTitle = 'No. #1' # Short.\r\n\r\n# Gone.\r\n[[units]]\r\nname = 'a'\r\n\
                   # The ace.\r\n[[units]]\r\nname = 'b'\r\n# The end.";
        let new =
            "seed = 1\ntitle = \"x\"\nunits = [\n    { name = \"c\" },\n    { name = \"b\" },\n]\n";
        let wanted = "# Mine.\nseed = 1\ntitle = \"x\" # Short.\n# Gone.\nunits = [\n    { name = \"c\" },\n    \
                      # The ace.\n    { name = \"b\" },\n]\n# The end.\n";
        assert_eq!(carry(old, new), wanted);
    }

    #[test]
    fn every_built_in_mission_keeps_its_comments_and_its_meaning() {
        let mut comments = 0;
        for (name, bytes) in assets::missions() {
            let old = text::decode(bytes);
            let mission: Mission = text::parse_toml(bytes).unwrap();
            let mission = Mission { skirmish: None, hunt: None, ..mission };
            let new = mission.to_text(&old).unwrap();
            assert!(text::parse_toml::<Mission>(new.as_bytes()).unwrap() == mission, "{name}");
            for comment in old.lines().map(str::trim).filter(|line| line.starts_with('#')) {
                assert!(new.contains(comment), "{name} lost {comment}");
                comments += 1;
            }
        }
        assert!(comments > 10);
    }
}
