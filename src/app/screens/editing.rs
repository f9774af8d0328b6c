//! Going into the editor, between it and its battle, and out of it.

use super::battles::Origin;
use super::editor_session::EditorOutcome;
use super::{EditorSession, Screens, WindowRequest};
use crate::editor::{Editor, Work, open_sea};
use crate::files::folders;
use crate::ui::{EditorRequest, Page};

impl Screens {
    pub fn is_editing(&self) -> bool {
        self.pages == [Page::Editor]
    }

    pub(super) fn open_editor(&mut self, work: Work) -> anyhow::Result<()> {
        // The editor opens even if the home cannot be written, as work can be saved elsewhere.
        let wanted = [self.folders.missions(), self.folders.terrains()];
        self.toasts.check(wanted.iter().try_for_each(|folder| folders::make_folder(folder)));
        self.editor_session = Some(match work {
            Work::Ready(editor) => EditorSession::new(*editor, &self.folders),
            Work::Import(path, import) => {
                let mut session = EditorSession::new(Editor::on(open_sea())?, &self.folders);
                session.screen.dialogs.import(path, *import);
                session
            }
        });
        self.own = None;
        self.pages = vec![Page::Editor];
        Ok(())
    }

    /// Fulfils a request that would lose unsaved work only after the player has confirmed it.
    pub(super) fn confirm_in_editor(&mut self, request: EditorRequest) -> anyhow::Result<()> {
        let Some(EditorSession { editor, screen, .. }) = &mut self.editor_session else {
            return Ok(());
        };
        match screen.dialogs.guard(editor, request) {
            Some(request) => self.fulfil_editor(request),
            None => self.return_to_editor(),
        }
    }

    pub(super) fn fulfil_editor(&mut self, request: EditorRequest) -> anyhow::Result<()> {
        let Some(editor_session) = &mut self.editor_session else { return Ok(()) };
        match editor_session.fulfil(request, &self.folders, self.settings.replay)? {
            EditorOutcome::Done => {}
            EditorOutcome::Saved(path) => self.toasts.tell_of("Saved as", path),
            EditorOutcome::Share(own) => self.share(&own)?,
            EditorOutcome::Replaced => self.return_to_editor()?,
            EditorOutcome::Play(scenario) => {
                self.begin(*scenario);
                self.origin = Origin::Trial;
            }
            EditorOutcome::Leave => {
                self.editor_session = None;
                self.leave_battle()?;
            }
            EditorOutcome::Quit => {
                self.editor_session = None;
                self.window_requests.push(WindowRequest::Quit);
            }
        }
        Ok(())
    }

    fn return_to_editor(&mut self) -> anyhow::Result<()> {
        if self.is_editing() { Ok(()) } else { self.leave_battle() }
    }
}
