//! The editor among the screens: its files, playing from it, and keeping its work safe.

use std::path::{Path, PathBuf};
use std::thread::JoinHandle;

use super::{Screens, WindowRequest};
use crate::app::session::Session;
use crate::editor::{Editor, open_sea};
use crate::files::folders::{self, Folders};
use crate::files::save;
use crate::ui::{DoctrineRequest, EditorRequest, EditorScreen, Page};
use crate::view::Orbit;

/// Unsaved work is put aside this often, for after a crash.
const RECOVERY_S: f32 = 4.0;

pub struct EditorSession {
    pub editor: Editor,
    pub screen: EditorScreen,
    /// For the waves and the rotors.
    pub seconds: f32,
    pub(super) frame_s: f32,
    recovery: PathBuf,
    /// The revision last put aside, and when.
    kept: Option<(u64, f32)>,
    keeper: Option<JoinHandle<anyhow::Result<()>>>,
}

impl EditorSession {
    fn new(editor: Editor, folders: &Folders) -> Self {
        let mut screen = EditorScreen::new(&editor, folders);
        screen.orbit.take_in(editor.draft(), Default::default());
        // Work from before a crash stays until the player has answered for it.
        if folders.recovery().exists() && !editor.is_unsaved() {
            screen.dialogs.offer_recovery();
        }
        Self {
            editor,
            screen,
            seconds: 0.0,
            frame_s: 0.0,
            recovery: folders.recovery(),
            kept: None,
            keeper: None,
        }
    }

    fn finish_keeping(&mut self) -> anyhow::Result<()> {
        self.keeper.take().map_or(Ok(()), |thread| {
            thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    }

    pub(super) fn has_work_to_keep(&self) -> bool {
        self.editor.is_unsaved()
            && self.kept.is_none_or(|(revision, _)| revision != self.editor.revision())
    }

    /// Puts unsaved work aside, on another thread.
    pub(super) fn keep(&mut self) -> anyhow::Result<()> {
        self.finish_keeping()?;
        if self.has_work_to_keep() {
            let files = self.editor.files();
            let path = self.recovery.clone();
            self.kept = Some((self.editor.revision(), self.seconds));
            self.keeper = Some(std::thread::spawn(move || files.write_mission(&path)));
        }
        Ok(())
    }

    pub(super) fn close(&mut self) -> anyhow::Result<()> {
        self.keep().and_then(|()| self.finish_keeping())
    }

    pub(super) fn pass_time(&mut self, seconds: f32) -> anyhow::Result<()> {
        self.seconds = self.seconds + seconds;
        self.frame_s = seconds;
        let is_due = self.kept.is_none_or(|(_, when)| self.seconds - when > RECOVERY_S);
        if is_due
            && !self.editor.is_brushing()
            && self.keeper.as_ref().is_none_or(JoinHandle::is_finished)
        {
            self.keep()
        } else {
            Ok(())
        }
    }

    /// What cannot be read is moved aside, or the next edit would overwrite it.
    fn recover(&self) -> anyhow::Result<Editor> {
        Editor::recover(&self.recovery).or_else(|error| {
            let folder = self.recovery.parent().unwrap_or(&self.recovery);
            let aside =
                folders::unused_name(folder.parent().unwrap_or(folder), "recovery", "broken");
            std::fs::rename(folder, &aside)?;
            anyhow::bail!("{error:#}; it is kept in {}", aside.display())
        })
    }

    fn forget_recovery(&mut self) {
        // What could not be put aside no longer needs to be.
        self.finish_keeping().ok();
        self.kept = None;
        self.recovery.parent().map(std::fs::remove_dir_all);
    }
}

impl Screens {
    pub fn is_editing(&self) -> bool {
        self.pages == [Page::Editor]
    }

    pub(super) fn open_editor(&mut self, editor: Editor) {
        // With a home that cannot be written, its work can still be saved elsewhere.
        let made = [self.folders.missions(), self.folders.terrains()]
            .iter()
            .try_for_each(|folder| folders::make_folder(folder));
        self.complain(made);
        let editor_session = EditorSession::new(editor, &self.folders);

        self.editor_session = Some(editor_session);
        self.pages = vec![Page::Editor];
    }

    /// To the editor if the battle came from it, and otherwise to the title.
    pub(super) fn leave_battle(&mut self) -> anyhow::Result<()> {
        self.enter(
            Session::backdrop()?,
            vec![if self.editor_session.is_some() { Page::Editor } else { Page::Title }],
        );
        Ok(())
    }

    /// Closing the window, or anything else that would lose the editor's work, asks first.
    pub(super) fn guard(&mut self, request: EditorRequest) -> anyhow::Result<()> {
        let Some(EditorSession { editor, screen, .. }) = &mut self.editor_session else {
            return Ok(());
        };
        match screen.dialogs.guard(editor, request) {
            Some(request) => self.grant(request),
            None if self.is_editing() => Ok(()),
            None => self.leave_battle(),
        }
    }

    pub fn drop_file(&mut self, path: &Path) {
        let opened = match self.editor_session.is_some() {
            _ if path.extension().is_some_and(|own| own == save::EXTENSION) => self.load(path),
            _ if self.pages.last() == Some(&Page::Doctrine) => {
                self.use_doctrine_page(DoctrineRequest::TakeOn(path.into()))
            }
            true => self.guard(EditorRequest::Open(path.into())),
            false => Editor::open(path)
                .map(|editor| self.open_editor(editor))
                .and_then(|()| self.leave_battle()),
        };
        self.complain(opened);
    }

    pub(super) fn grant(&mut self, request: EditorRequest) -> anyhow::Result<()> {
        let Some(editor_session) = &mut self.editor_session else { return Ok(()) };
        let replacement = match request {
            EditorRequest::New => Some(Editor::on(open_sea())?),
            EditorRequest::Open(ref path) => Some(Editor::open(path)?),
            EditorRequest::Recover => Some(editor_session.recover()?),
            _ => None,
        };
        if matches!(
            request,
            EditorRequest::New
                | EditorRequest::Open(_)
                | EditorRequest::Leave
                | EditorRequest::Quit
        ) && editor_session.editor.is_unsaved()
        {
            editor_session.forget_recovery();
        }
        if let Some(editor) = replacement {
            *editor_session = EditorSession::new(editor, &self.folders);
            return if self.is_editing() { Ok(()) } else { self.leave_battle() };
        }
        match request {
            EditorRequest::New | EditorRequest::Open(_) | EditorRequest::Recover => {}
            EditorRequest::DiscardRecovery => editor_session.forget_recovery(),
            EditorRequest::Save(path) => {
                editor_session.editor.save(&path)?;
                if !editor_session.editor.is_unsaved() {
                    editor_session.forget_recovery();
                }
                self.say(format!("Saved as {}", path.display()));
            }
            EditorRequest::UseMap(map) => {
                editor_session.editor.replace_map(map)?;
                editor_session.screen.orbit = Orbit::over(editor_session.editor.terrain());
            }
            EditorRequest::Rescale(scale) => editor_session.editor.rescale(scale)?,
            EditorRequest::AddHeadroom => editor_session.editor.add_headroom()?,
            EditorRequest::Play => {
                anyhow::ensure!(
                    !editor_session.editor.mission.units.is_empty(),
                    "Put a blue vehicle on the map first, under Battle."
                );
                let scenario = editor_session.editor.scenario(self.settings.replay)?;
                editor_session.keep()?;
                self.begin(scenario);
                self.is_trial = true;
            }
            EditorRequest::Leave => {
                self.editor_session = None;
                self.leave_battle()?;
            }
            EditorRequest::Quit => {
                self.editor_session = None;
                self.window_requests.push(WindowRequest::Quit);
            }
        }
        Ok(())
    }
}
