//! Which screen is up, and what happens as the player goes from one to another. It needs no window.

mod book;
mod campaign;
mod doctrine_page;
mod editor_session;
mod inventory;
mod keys;
mod requests;
mod saver;
mod saving;
mod teaching;
mod toasts;
mod turns;

use std::path::PathBuf;

use super::session::{Notice, Session};
use super::{Launch, Opening, Start};
use crate::files::folders::{self, Folders};
use crate::files::picture::Picture;
use crate::files::settings::Settings;
use crate::sim::Tick;
use crate::ui::{self, Devices, Keys, Menu, Page, Request};
use campaign::CampaignRun;
use doctrine_page::Kept;
pub use editor_session::EditorSession;
use saver::{Job, Saver};
use toasts::Toast;

const AUTOSAVE_S: f32 = 30.0;

/// What only the owner of the window can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WindowRequest {
    NewTerrain,
    Screenshot,
    Sound(&'static str),
    Quit,
}

pub struct Screens {
    /// The player's battle or, under the title, one that plays itself.
    pub session: Session,
    /// The editor, while it is up or its battle is being tried.
    pub editor_session: Option<EditorSession>,
    pub settings: Settings,
    pub devices: Devices,
    pub window_requests: Vec<WindowRequest>,
    /// Saves that wait for the next frame's picture.
    unpictured: Vec<Job>,
    /// The battle's latest picture, for a save made on leaving it.
    thumbnail: Option<Picture>,
    /// The open pages, topmost last.
    pages: Vec<Page>,
    pub menu: Menu,
    /// `None` until there is a file, so that there is one to edit after the first run.
    stored_settings: Option<Settings>,
    folders: Folders,
    kept: Kept,
    quick_save: PathBuf,
    /// This battle's own autosave, once it has one.
    autosave: Option<PathBuf>,
    saver: Saver,
    pending: Option<teaching::Pending>,
    unsaved_s: f32,
    toast: Option<Toast>,
    /// When this battle was won, as last seen.
    judged: Option<Tick>,
    /// What this battle shows the player how to win.
    demonstrated: Option<CampaignRun>,
    /// Whether this battle is only the editor's map being tried.
    is_trial: bool,
}

impl Screens {
    pub fn new(launch: Launch, folders: Folders) -> anyhow::Result<Self> {
        let mut troubles = Vec::new();
        let settings = Settings::read(&folders.settings())
            .map_err(|error| troubles.push(error))
            .unwrap_or_default();
        let (mut kept, mut editor) = (Kept::new(), None);
        let mut with_doctrine = kept.read(&folders.doctrine());
        let (pages, session) = match launch.start {
            Start::Title => (vec![Page::Title], Session::backdrop()?),
            Start::Editor(opened) => {
                editor = Some(*opened);
                (vec![], Session::backdrop()?)
            }
            Start::Battle(Opening::Begin(scenario, lent)) => {
                kept.lent = lent;
                let (battle, trouble) = kept.doctrine_page(*scenario, &folders.doctrine());
                with_doctrine = with_doctrine.and(trouble);
                (vec![], Session::new(battle))
            }
            Start::Battle(Opening::Resume(battle, None)) => (vec![], Session::new(*battle)),
            Start::Battle(Opening::Resume(battle, Some(show))) => {
                (vec![], Session::new(*battle).played_by(*show))
            }
        };
        troubles.extend(with_doctrine.err());
        kept.meet(&session.battle);
        let mut screens = Self {
            kept,
            session,
            editor_session: None,
            stored_settings: folders.settings().exists().then(|| settings.clone()),
            settings,
            devices: Devices::default(),
            window_requests: Vec::new(),
            unpictured: Vec::new(),
            thumbnail: None,
            pages,
            menu: Menu::new(launch.quality),
            quick_save: launch.quick_save.unwrap_or_else(|| folders.quick_save()),
            folders,
            autosave: None,
            saver: Saver::default(),
            pending: None,
            unsaved_s: 0.0,
            toast: None,
            judged: None,
            demonstrated: None,
            is_trial: false,
        };
        troubles.into_iter().for_each(|trouble| screens.complain(Err(trouble)));
        screens.read_progress();
        screens.list_saves();
        editor.into_iter().for_each(|editor| screens.open_editor(editor));
        Ok(screens)
    }

    pub fn is_on_title(&self) -> bool {
        matches!(self.pages.first(), Some(Page::Title | Page::Editor))
    }

    /// The topmost; with none, the battle is up.
    pub fn page(&self) -> Option<Page> {
        self.pages.last().copied()
    }

    pub fn has_menu(&self) -> bool {
        !self.pages.is_empty()
    }

    pub fn is_paused(&self) -> bool {
        self.has_menu() && !self.is_on_title()
    }

    pub fn is_typing(&self) -> bool {
        self.is_editing()
            || self.menu.picker.is_open()
            || matches!(self.pages.last(), Some(Page::Branches | Page::Skirmish))
            || self
                .menu
                .doctrine_page
                .as_ref()
                .is_some_and(|doctrine_page| doctrine_page.shelf.is_browsing())
    }

    /// Whether some work is under way that needs frames to finish.
    pub fn is_busy(&mut self) -> bool {
        self.session.battle.backlog() > 0
            || self.unfinished_book().is_some()
            || !self.unpictured.is_empty()
            || self.saver.is_writing()
            || self.editor_session.as_ref().is_some_and(EditorSession::has_work_to_keep)
    }

    pub fn keys(&self) -> Keys<'_> {
        Keys { settings: &self.settings, devices: &self.devices }
    }

    pub fn update(&mut self, seconds: f32) {
        self.session.update(seconds, self.is_paused() || self.is_editing());
        let kept = self
            .editor_session
            .as_mut()
            .map_or(Ok(()), |editor_session| editor_session.pass_time(seconds));
        self.complain(kept);
        self.poll_teaching();
        self.watch_for_victory();
        self.run_doctrine_page(seconds);
        for notice in std::mem::take(&mut self.session.notices) {
            match notice {
                Notice::Said(text) => self.say(text),
                Notice::Advised(text) => self.say(self.keys().fill(text)),
                Notice::Travelled => self.window_requests.push(WindowRequest::Sound("travel")),
                Notice::MenuMoved => self.window_requests.push(WindowRequest::Sound("tick")),
                Notice::Reviewing => self.pages.clear(),
                Notice::HandOver => self.hand_over(),
                Notice::Ended => self.ask(Request::Open(Page::Ending)),
            }
        }
        self.unsaved_s += if self.has_menu() { 0.0 } else { seconds };
        if self.unsaved_s > AUTOSAVE_S && self.session.battle.backlog() == 0 {
            self.autosave();
            // With the last picture, as reading a new one back from the card would cost a frame.
            self.picture_saves(None);
        }
        for report in self.saver.poll() {
            self.report(report);
            if self.has_menu() {
                self.list_saves();
            }
        }
        self.toast.take_if(|toast| {
            toast.left_s -= seconds;
            toast.left_s < 0.0
        });
    }

    pub fn show(&mut self, ui: &mut egui::Ui) -> Option<Request> {
        if let Some(toast) = &self.toast {
            ui::toast(
                ui.ctx(),
                &toast.text,
                toast.is_error,
                (toast.left_s * 3.0).min(1.0),
                self.has_menu(),
            );
        }
        let Some(&page) = self.pages.last() else {
            self.session.set_aspect(ui.clip_rect().aspect_ratio());
            self.session.hud(self.keys()).draw(ui);
            return None;
        };
        if let Some(EditorSession { editor, screen, frame_s, .. }) =
            self.editor_session.as_mut().filter(|_| page == Page::Editor)
        {
            return screen.show(ui, editor, (&self.settings).into(), *frame_s).map(Request::Editor);
        }
        self.menu.is_testing = self.editor_session.is_some();
        self.menu.is_demonstration = self.session.is_demonstration();
        self.menu.is_review = self.session.is_review();
        let battle = self.is_paused().then_some(&self.session.battle);
        self.menu.show(ui, page, battle, &mut self.settings, &self.devices)
    }

    /// Leaves the battle for another. Returns the autosave that keeps it, if it was worth one.
    pub(super) fn enter(&mut self, session: Session, pages: Vec<Page>) -> Option<PathBuf> {
        self.settle_teaching();
        self.kept.leave_for(&session.battle);
        self.autosave();
        let stored = self.store_settings();
        self.complain(stored);
        // Their picture must be of the battle that they hold.
        self.picture_saves(None);
        self.session = session;
        self.pages = pages;
        self.is_trial = false;
        self.thumbnail = None;
        self.menu.doctrine_page = None;
        self.menu.picker.close();
        self.forget_victory();
        self.window_requests.push(WindowRequest::NewTerrain);
        self.autosave.take()
    }

    fn store_settings(&mut self) -> anyhow::Result<()> {
        if self.stored_settings.as_ref() != Some(&self.settings) {
            self.settings.write(&self.folders.settings())?;
            self.stored_settings = Some(self.settings.clone());
        }
        Ok(())
    }

    pub fn keep_screenshot(&mut self, picture: &Picture) {
        let path = folders::unused_name(&self.folders.screenshots(), "overdub", "png");
        let written = folders::make_room_for(&path).and_then(|()| picture.write_png(&path));
        self.report(written.map(|()| Some(format!("Screenshot kept as {}", path.display()))));
    }

    /// Saves the battle and the settings, and waits until they are on the disk.
    pub fn close(&mut self) {
        let kept = self.editor_session.as_mut().map_or(Ok(()), EditorSession::close);
        self.complain(kept);
        self.settle_teaching();
        self.autosave();
        self.finish_saving();
        let stored = self.store_settings();
        self.complain(stored);
    }
}
