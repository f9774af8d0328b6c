//! The one line of news or trouble that floats over a menu, or goes on the HUD's message line.

use crate::files::complain;
use crate::ui;

const NEWS_S: f32 = 3.0;
const LETTERS_PER_S: f32 = 8.0;

struct Toast {
    text: String,
    is_error: bool,
    left_s: f32,
}

/// Shows the latest message. Errors also go to standard error, where none is lost.
#[derive(Default)]
pub struct Toasts(Option<Toast>);

impl Toasts {
    pub fn say(&mut self, text: String) {
        self.0 = Some(Toast { text, is_error: false, left_s: NEWS_S });
    }

    /// Shows an error for as long as it takes to read.
    pub fn alert(&mut self, text: String) {
        complain(&text);
        let left_s = (text.len() as f32 / LETTERS_PER_S).clamp(8.0, 30.0);
        self.0 = Some(Toast { text, is_error: true, left_s });
    }

    /// Shows the last warning and counts the others, as the screen has room for one.
    pub fn warn(&mut self, warnings: &[String]) {
        for warning in warnings {
            self.alert(warning.clone());
        }
        if let (Some(toast), more @ 1..) = (&mut self.0, warnings.len().saturating_sub(1)) {
            toast.text += &format!(" ({more} more on standard error)");
        }
    }

    /// Shows the error, if there is one.
    pub fn check(&mut self, result: anyhow::Result<()>) {
        self.report(result.map(|()| None));
    }

    /// Shows the error or the news, if there is either.
    pub fn report(&mut self, result: anyhow::Result<Option<String>>) {
        match result {
            Ok(None) => {}
            Ok(Some(text)) => self.say(text),
            Err(error) => self.alert(format!("{error:#}")),
        }
    }

    pub fn clear(&mut self) {
        self.0 = None;
    }

    pub fn update(&mut self, seconds: f32) {
        if let Some(toast) = &mut self.0 {
            toast.left_s -= seconds;
        }
        self.0.take_if(|toast| toast.left_s < 0.0);
    }

    /// The text that is up, and whether it is an error.
    pub fn current(&self) -> Option<(&str, bool)> {
        self.0.as_ref().map(|toast| (toast.text.as_str(), toast.is_error))
    }

    pub fn show(&self, ui: &egui::Ui) {
        if let Some(toast) = &self.0 {
            let opacity = (toast.left_s * 3.0).min(1.0);
            ui::toast(ui.ctx(), &toast.text, toast.is_error, opacity);
        }
    }
}
