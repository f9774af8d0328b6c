//! The editor while it is open: its files, and keeping its unsaved work safe from a crash.

use std::path::PathBuf;
use std::thread::JoinHandle;

use crate::app::rescue;
use crate::editor::{Editor, Work, open_sea};
use crate::files::folders::{self, Folders};
use crate::missions::OwnMission;
use crate::sim::{Difficulty, Replay, RivalRules, Scenario};
use crate::ui::{EditorRequest, EditorScreen};
use crate::view::Orbit;

/// Unsaved work is put aside this often, for after a crash.
const RECOVERY_S: f32 = 4.0;

/// What is left for the screens to do after the editor has fulfilled a request.
pub enum EditorOutcome {
    Done,
    Saved(PathBuf),
    /// Another mission has taken the place of the one that was being edited.
    Replaced,
    Play(Box<Scenario>),
    Share(Box<OwnMission>),
    Leave,
    Quit,
}

pub struct EditorSession {
    pub editor: Editor,
    pub screen: EditorScreen,
    /// The editor's own clock, which moves the waves and the rotors.
    pub seconds: f32,
    pub(super) frame_s: f32,
    recovery: PathBuf,
    /// The revision last put aside, and when.
    kept: Option<(u64, f32)>,
    keeper: Option<JoinHandle<anyhow::Result<()>>>,
}

impl EditorSession {
    pub(super) fn new(editor: Editor, folders: &Folders) -> Self {
        let mut screen = EditorScreen::new(&editor, folders);
        screen.orbit.frame_units(editor.draft(), Default::default());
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
    fn keep(&mut self) -> anyhow::Result<()> {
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

    /// After a panic, puts the work aside and says how that went.
    pub(super) fn rescue(&mut self) -> String {
        let kept = rescue::guard(|| self.close());
        let place = self.recovery.display();
        match kept {
            Ok(Ok(())) => format!("The editor will offer any unsaved work again, from {place}"),
            _ => format!("The editor's latest work could not be kept in {place}"),
        }
    }

    pub(super) fn pass_time(&mut self, seconds: f32) -> anyhow::Result<()> {
        self.seconds += seconds;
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
        // The work is being thrown away, so a failure to put it aside does not matter.
        self.finish_keeping().ok();
        self.kept = None;
        self.recovery.parent().map(std::fs::remove_dir_all);
    }

    fn discard_unsaved(&mut self) {
        if self.editor.is_unsaved() {
            self.forget_recovery();
        }
    }

    pub(super) fn fulfil(
        &mut self,
        request: EditorRequest,
        folders: &Folders,
        replay: Replay,
    ) -> anyhow::Result<EditorOutcome> {
        match request {
            EditorRequest::New => return Ok(self.replace(Editor::on(open_sea())?, folders)),
            EditorRequest::Open(path) => match Work::open(&path)? {
                Work::Ready(editor) => return Ok(self.replace(*editor, folders)),
                Work::Import(path, import) => {
                    self.screen.dialogs.import(path, *import);
                    return Ok(EditorOutcome::Replaced);
                }
            },
            EditorRequest::Import(map, biome) => {
                return Ok(self.replace(Editor::on_import(map, biome)?, folders));
            }
            EditorRequest::UseSkin(skin) => self.editor.set_skin(skin),
            EditorRequest::Share => {
                self.editor.end_gesture();
                return Ok(EditorOutcome::Share(self.editor.as_own_mission().into()));
            }
            EditorRequest::Recover => {
                *self = Self::new(self.recover()?, folders);
                return Ok(EditorOutcome::Replaced);
            }
            EditorRequest::DiscardRecovery => self.forget_recovery(),
            EditorRequest::Save(path) => {
                self.editor.save(&path)?;
                if !self.editor.is_unsaved() {
                    self.forget_recovery();
                }
                return Ok(EditorOutcome::Saved(path));
            }
            EditorRequest::UseMap(map, shapes) => {
                self.editor.replace_map_and_shapes(map, shapes)?;
                self.screen.orbit = Orbit::over(self.editor.terrain());
            }
            EditorRequest::Rescale(scale) => self.editor.rescale(scale)?,
            EditorRequest::AddHeadroom => self.editor.add_headroom()?,
            EditorRequest::Play => {
                anyhow::ensure!(
                    !self.editor.mission.units.is_empty(),
                    "Put a blue vehicle on the map first, under Battle."
                );
                let mut scenario = self.editor.scenario(replay)?;
                if scenario.is_duel() {
                    scenario.add_rival(RivalRules::in_turns(Difficulty::Normal))?;
                }
                self.keep()?;
                return Ok(EditorOutcome::Play(scenario.into()));
            }
            EditorRequest::Leave => {
                self.discard_unsaved();
                return Ok(EditorOutcome::Leave);
            }
            EditorRequest::Quit => {
                self.discard_unsaved();
                return Ok(EditorOutcome::Quit);
            }
        }
        Ok(EditorOutcome::Done)
    }

    fn replace(&mut self, editor: Editor, folders: &Folders) -> EditorOutcome {
        self.discard_unsaved();
        *self = Self::new(editor, folders);
        EditorOutcome::Replaced
    }
}
