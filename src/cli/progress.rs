//! Shows how a long command is getting on. It draws on standard error, and only if that is a terminal.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Work that is quicker than this shows no bar, or a bot's every command would flicker.
const PATIENCE: Duration = Duration::from_millis(400);

fn styled(bar: ProgressBar, what: &'static str, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the templates are in this file");
    bar.with_style(style).with_message(what).with_finish(ProgressFinish::AndClear)
}

/// Shows a spinner during work whose length is not known.
pub fn spin<T>(what: &'static str, work: impl FnOnce() -> T) -> T {
    let spinner = styled(ProgressBar::new_spinner(), what, "{spinner} {msg}, {elapsed}");
    spinner.enable_steady_tick(Duration::from_millis(100));
    work()
}

/// Returns a callback that takes (done, total) and draws a bar. Dropping it clears the bar.
pub fn bar(what: &'static str) -> impl FnMut(usize, usize) {
    let (start, mut bar) = (Instant::now(), None);
    move |done, of| {
        if start.elapsed() > PATIENCE {
            let template = "{msg} {wide_bar} {pos}/{len}, {eta} left";
            bar.get_or_insert_with(|| styled(ProgressBar::new(of as u64), what, template))
                .set_position(done as u64);
        }
    }
}
