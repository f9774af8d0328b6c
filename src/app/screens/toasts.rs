//! The one line of news or trouble that floats over whatever is up.

use super::Screens;

pub struct Toast {
    pub text: String,
    pub is_error: bool,
    pub left_s: f32,
}

impl Screens {
    pub fn say(&mut self, text: String) {
        self.toast = Some(Toast { text, is_error: false, left_s: 3.0 });
    }

    /// The screen has room for only the last.
    pub fn warn(&mut self, warnings: &[String]) {
        warnings.iter().for_each(|warning| self.report(Err(anyhow::anyhow!("{warning}"))));
        if let (Some(toast), more @ 1..) = (&mut self.toast, warnings.len().saturating_sub(1)) {
            toast.text += &format!(" ({more} more on standard error)");
        }
    }

    pub(super) fn report(&mut self, result: anyhow::Result<Option<String>>) {
        match result {
            Ok(None) => {}
            Ok(Some(text)) => self.say(text),
            Err(error) => {
                eprintln!("overdub: {error:#}");
                self.toast =
                    Some(Toast { text: format!("{error:#}"), is_error: true, left_s: 8.0 });
            }
        }
    }
}
