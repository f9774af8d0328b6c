//! Standard error, which may itself be on a full disk.

use std::fmt::Display;
use std::io::Write;

/// Prints a message. Unlike `eprintln!`, this does not panic when it cannot write.
pub fn complain(about: impl Display) {
    writeln!(std::io::stderr(), "overdub: {about:#}").ok();
}
