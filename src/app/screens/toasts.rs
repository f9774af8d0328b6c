//! The one line of news or trouble that floats over a menu, or goes on the HUD's message line.

use std::path::PathBuf;

use crate::files::complain;
use crate::ui;

const NEWS_S: f32 = 3.0;
/// There is time to pause a battle and reach the button.
const FILE_NEWS_S: f32 = 10.0;
const MOST_WARNINGS: usize = 500;
const LETTERS_PER_S: f32 = 8.0;

struct Toast {
    text: String,
    is_error: bool,
    /// The file that it is about, whose folder is offered.
    file: Option<PathBuf>,
    left_s: f32,
}

/// Shows the latest message. Errors also go to standard error and to the page of warnings.
#[derive(Default)]
pub struct Toasts {
    current: Option<Toast>,
    warnings: Vec<String>,
}

impl Toasts {
    pub fn say(&mut self, text: String) {
        self.current = Some(Toast { text, is_error: false, file: None, left_s: NEWS_S });
    }

    /// Says that a file has been written.
    pub fn tell_of(&mut self, words: &str, file: PathBuf) {
        let text = format!("{words} {}", file.display());
        self.current = Some(Toast { text, is_error: false, file: Some(file), left_s: FILE_NEWS_S });
    }

    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Shows an error for as long as it takes to read.
    pub fn alert(&mut self, text: String) {
        complain(&text);
        if self.warnings.len() < MOST_WARNINGS && !self.warnings.contains(&text) {
            self.warnings.push(text.clone());
        }
        let left_s = (text.len() as f32 / LETTERS_PER_S).clamp(8.0, 30.0);
        self.current = Some(Toast { text, is_error: true, file: None, left_s });
    }

    /// Shows the last warning and counts the others, as the screen has room for one.
    pub fn warn(&mut self, warnings: &[String]) {
        for warning in warnings {
            self.alert(warning.clone());
        }
        if let (Some(toast), more @ 1..) = (&mut self.current, warnings.len().saturating_sub(1)) {
            toast.text += &format!(" ({more} more under More, Warnings)");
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
        self.current = None;
    }

    pub fn update(&mut self, seconds: f32) {
        if let Some(toast) = &mut self.current {
            toast.left_s -= seconds;
        }
        self.current.take_if(|toast| toast.left_s < 0.0);
    }

    /// The text that is up, and whether it is an error.
    pub fn current(&self) -> Option<(&str, bool)> {
        self.current.as_ref().map(|toast| (toast.text.as_str(), toast.is_error))
    }

    /// Returns a file whose folder the player has asked to see.
    pub fn show(&self, ui: &egui::Ui) -> Option<PathBuf> {
        let Toast { text, is_error, file, left_s } = self.current.as_ref()?;
        let opacity = (left_s * 3.0).min(1.0);
        let is_asked = ui::toast(ui.ctx(), text, *is_error, file.is_some(), opacity);
        file.clone().filter(|_| is_asked)
    }
}
