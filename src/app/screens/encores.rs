//! Opens the encore, plays it, and names the files that it makes.

use super::Screens;
use crate::files::folders;
use crate::ui::{Encore, ExportState, Page, Request};

impl Screens {
    /// A win's page waits under its encore. A replay that reaches the same win has had one.
    pub(super) fn end_battle(&mut self) {
        self.ask(Request::Open(Page::Ending));
        if self.session.has_just_been_won() {
            let opened = self.open_encore(true);
            self.toasts.check(opened);
        }
    }

    pub(super) fn open_encore(&mut self, is_premiere: bool) -> anyhow::Result<()> {
        self.menu.encore = Some(Encore::new(&self.session.battle, is_premiere)?);
        self.toasts.clear();
        self.pages.push(Page::Encore);
        Ok(())
    }

    pub(super) fn update_encore(&mut self, seconds: f32) {
        let is_up = self.page() == Some(Page::Encore);
        if self.menu.encore.as_mut().is_some_and(|encore| is_up && !encore.pass_time(seconds)) {
            self.pages.pop();
        }
        if !self.pages.contains(&Page::Encore) {
            self.menu.encore = None;
        }
    }

    pub(super) fn export_film(&mut self) -> anyhow::Result<()> {
        let Some(Encore { export, .. }) = &mut self.menu.encore else { return Ok(()) };
        let folder = self.folders.films();
        folders::make_folder(&folder)?;
        let path = folders::unused_name(&folder, "encore", export.extension);
        export.state = ExportState::Running { path, share: 0.0 };
        Ok(())
    }
}
