//! The editor among the screens: its files, playing from it, and keeping its work safe.

use std::path::{Path, PathBuf};
use std::thread::JoinHandle;

use super::{Chore, Screens};
use crate::app::session::Session;
use crate::editor::{Editor, open_sea};
use crate::files::folders::{self, Folders};
use crate::files::save;
use crate::ui::{DoctrineWish, EditorScreen, Page, Wish};
use crate::view::Orbit;

/// Unsaved work is put aside this often, for after a crash.
const RECOVERY_S: f32 = 4.0;

pub struct Workshop {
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

impl Workshop {
    fn new(editor: Editor, folders: &Folders) -> Self {
        let mut screen = EditorScreen::new(&editor, folders);
        screen.orbit.take_in(editor.stage(), Default::default());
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
            let (draft, path) = (self.editor.draft(), self.recovery.clone());
            self.kept = Some((self.editor.revision(), self.seconds));
            self.keeper = Some(std::thread::spawn(move || draft.write_mission(&path)));
        }
        Ok(())
    }

    pub(super) fn close(&mut self) -> anyhow::Result<()> {
        self.keep().and_then(|()| self.finish_keeping())
    }

    pub(super) fn pass_time(&mut self, seconds: f32) -> anyhow::Result<()> {
        (self.seconds, self.frame_s) = (self.seconds + seconds, seconds);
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
        let workshop = Workshop::new(editor, &self.folders);

        (self.workshop, self.pages) = (Some(workshop), vec![Page::Editor]);
    }

    /// To the editor if the battle came from it, and otherwise to the title.
    pub(super) fn leave_battle(&mut self) -> anyhow::Result<()> {
        self.enter(
            Session::backdrop()?,
            vec![if self.workshop.is_some() { Page::Editor } else { Page::Title }],
        );
        Ok(())
    }

    /// Closing the window, or anything else that would lose the editor's work, asks first.
    pub(super) fn guard(&mut self, wish: Wish) -> anyhow::Result<()> {
        let Some(Workshop { editor, screen, .. }) = &mut self.workshop else { return Ok(()) };
        match screen.dialogs.guard(editor, wish) {
            Some(wish) => self.grant(wish),
            None if self.is_editing() => Ok(()),
            None => self.leave_battle(),
        }
    }

    pub fn drop_file(&mut self, path: &Path) {
        let opened = match self.workshop.is_some() {
            _ if path.extension().is_some_and(|own| own == save::EXTENSION) => self.load(path),
            _ if self.pages.last() == Some(&Page::Doctrine) => {
                self.use_school(DoctrineWish::TakeOn(path.into()))
            }
            true => self.guard(Wish::Open(path.into())),
            false => Editor::open(path)
                .map(|editor| self.open_editor(editor))
                .and_then(|()| self.leave_battle()),
        };
        self.complain(opened);
    }

    pub(super) fn grant(&mut self, wish: Wish) -> anyhow::Result<()> {
        let Some(workshop) = &mut self.workshop else { return Ok(()) };
        let replacement = match wish {
            Wish::New => Some(Editor::on(open_sea())?),
            Wish::Open(ref path) => Some(Editor::open(path)?),
            Wish::Recover => Some(workshop.recover()?),
            _ => None,
        };
        if matches!(wish, Wish::New | Wish::Open(_) | Wish::Leave | Wish::Quit)
            && workshop.editor.is_unsaved()
        {
            workshop.forget_recovery();
        }
        if let Some(editor) = replacement {
            *workshop = Workshop::new(editor, &self.folders);
            return if self.is_editing() { Ok(()) } else { self.leave_battle() };
        }
        match wish {
            Wish::New | Wish::Open(_) | Wish::Recover => {}
            Wish::DiscardRecovery => workshop.forget_recovery(),
            Wish::Save(path) => {
                workshop.editor.save(&path)?;
                if !workshop.editor.is_unsaved() {
                    workshop.forget_recovery();
                }
                self.say(format!("Saved as {}", path.display()));
            }
            Wish::UseMap(map) => {
                workshop.editor.replace_map(map)?;
                workshop.screen.orbit = Orbit::over(workshop.editor.terrain());
            }
            Wish::Rescale(scale) => workshop.editor.rescale(scale)?,
            Wish::AddHeadroom => workshop.editor.add_headroom()?,
            Wish::Play => {
                anyhow::ensure!(
                    !workshop.editor.mission.units.is_empty(),
                    "Put a blue vehicle on the map first, under Battle."
                );
                let scenario = workshop.editor.scenario(self.settings.replay)?;
                workshop.keep()?;
                self.begin(scenario);
                self.is_trial = true;
            }
            Wish::Leave => {
                self.workshop = None;
                self.leave_battle()?;
            }
            Wish::Quit => {
                self.workshop = None;
                self.chores.push(Chore::Quit);
            }
        }
        Ok(())
    }
}
