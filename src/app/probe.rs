//! Hooks that the window tests switch on with `OVERDUB_PROBE`. A release build ignores them.

use std::io::Write;
use std::sync::LazyLock;

use crate::ui::Page;

static ASKED: LazyLock<String> =
    LazyLock::new(|| std::env::var("OVERDUB_PROBE").unwrap_or_default());

fn is_asked(what: &str) -> bool {
    cfg!(debug_assertions) && *ASKED == what
}

/// `pages`: each frame names its screen on standard output.
pub fn frame(page: Option<Page>) {
    if is_asked("pages") {
        let name = page.map_or("Battle".into(), |page| format!("{page:?}"));
        writeln!(std::io::stdout(), "{name}").ok();
    }
}

/// `panic`: a screenshot panics.
pub fn screenshot() {
    assert!(!is_asked("panic"), "a test asked for this");
}
