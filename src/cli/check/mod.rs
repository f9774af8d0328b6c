//! `overdub check`: a file's report, for people or as one JSON object.

mod report;

use std::io::Write;
use std::path::Path;

use serde_json::{Map, Value};

use report::Report;
pub use report::check;

pub fn report(path: &Path, json: bool, mut out: impl Write) -> anyhow::Result<()> {
    let Report { kind, facts, warnings } = super::progress::spin("reading", || check(path))?;
    if json {
        let fields =
            facts.into_iter().chain([("kind", kind.into()), ("warnings", warnings.into())]);
        let object: Map<_, _> = fields.map(|(name, value)| (name.into(), value)).collect();
        return Ok(writeln!(out, "{}", Value::Object(object))?);
    }
    writeln!(out, "{}: {kind}", path.display())?;
    facts.iter().try_for_each(|(name, value)| writeln!(out, "  {name:<11} {value}"))?;
    Ok(warnings.iter().try_for_each(|warning| writeln!(out, "  warning: {warning}"))?)
}
