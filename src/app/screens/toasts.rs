//! The one line of news or trouble that floats over whatever is up.

use super::Screens;
use crate::files::complain;

const LETTERS_PER_S: f32 = 8.0;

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
        warnings.iter().for_each(|warning| self.alert(warning.clone()));
        if let (Some(toast), more @ 1..) = (&mut self.toast, warnings.len().saturating_sub(1)) {
            toast.text += &format!(" ({more} more on standard error)");
        }
    }

    pub(super) fn complain(&mut self, result: anyhow::Result<()>) {
        self.report(result.map(|()| None));
    }

    pub(super) fn report(&mut self, result: anyhow::Result<Option<String>>) {
        match result {
            Ok(None) => {}
            Ok(Some(text)) => self.say(text),
            Err(error) => self.alert(format!("{error:#}")),
        }
    }

    /// It stays for as long as it takes to read.
    pub fn alert(&mut self, text: String) {
        complain(&text);
        let left_s = (text.len() as f32 / LETTERS_PER_S).clamp(8.0, 30.0);
        self.toast = Some(Toast { text, is_error: true, left_s });
    }
}
