//! Which screen is up, and what happens as the player goes from one to another. It needs no window.
//!
//! Keys (`keys`) and menus (`requests`) ask for things, and [`Screens`] passes each on to the part
//! that owns that state: the session, the saves, the teaching, the editor or a page of the menu.

mod battles;
mod doctrine_page;
mod editing;
mod editor_session;
mod epilogue;
mod hints;
mod keys;
mod online;
mod own_missions;
mod requests;
mod saver;
mod saves;
mod settings_file;
mod teaching;
mod toasts;

use super::session::{Notice, Session};
use super::{Launch, Opening, Start, rescue};
use crate::files::folders::{self, Folders};
use crate::files::picture::Picture;
use crate::files::progress::Progress;
use crate::files::settings::Settings;
use crate::storybook::Book;
use crate::ui::{self, Devices, Hud, Keys, Menu, MenuContext, Page, Replies, Request, TurnCard};
use battles::Origin;
pub use editor_session::EditorSession;
use hints::Hints;
use saves::Saves;
use settings_file::SettingsFile;
use teaching::Teaching;
use toasts::Toasts;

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
    origin: Origin,
    own: Option<own_missions::OwnBattle>,
    epilogue: Option<epilogue::Epilogue>,
    /// The editor, while it is up or its battle is being tried.
    pub editor_session: Option<EditorSession>,
    /// The open pages, topmost last.
    pages: Vec<Page>,
    pub menu: Menu,
    pub toasts: Toasts,
    hints: Hints,
    seeker: online::Seeker,
    pub saves: Saves,
    teaching: Teaching,
    pub settings: Settings,
    settings_file: SettingsFile,
    pub devices: Devices,
    folders: Folders,
    pub window_requests: Vec<WindowRequest>,
}

impl Screens {
    pub fn new(launch: Launch, folders: Folders) -> anyhow::Result<Self> {
        let mut toasts = Toasts::default();
        let settings = Settings::read(&folders.settings())
            .map_err(|error| toasts.check(Err(error)))
            .unwrap_or_default();
        let mut teaching = Teaching::new(folders.doctrine());
        if !matches!(launch.start, Start::Battle(Opening::Begin(..))) {
            toasts.check(teaching.read());
        }
        let mut editor = None;
        let (pages, session) = match launch.start {
            Start::Title => (vec![Page::Title], Session::backdrop()?),
            Start::Editor(opened) => {
                editor = Some(opened);
                (vec![], Session::backdrop()?)
            }
            Start::Battle(Opening::Begin(scenario, lent)) => {
                teaching.lent = lent;
                (vec![], Session::new(teaching.new_battle(*scenario, &mut toasts)))
            }
            Start::Battle(Opening::Live(live)) => {
                let (battle, live) = *live;
                let pages = live.is_host().then_some(Page::Friends).into_iter().collect();
                (pages, Session::hosted_or_joined(battle, live))
            }
            Start::Battle(Opening::Resume(battle, None)) => (vec![], Session::new(*battle)),
            Start::Battle(Opening::Resume(battle, Some(show))) => {
                (vec![], Session::new(*battle).played_by(*show))
            }
        };
        teaching.note_known(&session.battle);

        let quick_save = launch.quick_save.unwrap_or_else(|| folders.quick_save());
        let saves = Saves::new(folders.saves(), quick_save);
        let mut menu = Menu::new(launch.quality);
        menu.saves.set_entries(saves.list());
        let progress = Progress::read(&folders.progress());
        toasts.check(progress.map(|progress| menu.campaign.progress = progress));
        menu.enter_battle();

        let mut screens = Self {
            session,
            origin: Origin::Own,
            own: None,
            epilogue: None,
            editor_session: None,
            pages,
            menu,
            toasts,
            hints: Hints::default(),
            seeker: Default::default(),
            saves,
            teaching,
            settings_file: SettingsFile::new(folders.settings(), &settings),
            settings,
            devices: Devices::default(),
            folders,
            window_requests: Vec::new(),
        };
        if let Some(editor) = editor {
            screens.open_editor(editor)?;
        }
        match launch.mission_file {
            Some(path) => {
                let adopted = screens.adopt(&path);
                screens.toasts.check(adopted);
            }
            None if screens.pages.is_empty() => screens.adopt_saved(),
            None => {}
        }
        Ok(screens)
    }

    pub fn is_on_title(&self) -> bool {
        matches!(self.pages.first(), Some(Page::Title | Page::Editor))
    }

    /// The topmost page. With none, the battle is up.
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
        self.is_editing() || self.page().is_some_and(|page| self.menu.takes_text(page))
    }

    /// Whether some work is under way that needs frames to finish.
    pub fn is_busy(&mut self) -> bool {
        self.session.battle.backlog() > 0
            || self.session.live().is_some()
            || self.page() == Some(Page::Join)
            || self.unfinished_book().is_some()
            || self.menu.encore.as_ref().is_some_and(|encore| encore.export.is_running())
            || self.saves.is_busy()
            || self.editor_session.as_ref().is_some_and(EditorSession::has_work_to_keep)
    }

    /// The book is made only while it is open, so that it never takes time from the battle.
    pub fn unfinished_book(&mut self) -> Option<&mut Book> {
        let is_open = self.page() == Some(Page::Storybook);
        self.menu.storybook.book.as_mut().filter(|book| is_open && book.progress().is_some())
    }

    /// Whether a thumbnail of this frame would be used, now or on leaving from a menu.
    pub fn wants_thumbnail(&self) -> bool {
        self.saves.has_waiting() || !(self.saves.has_thumbnail() || self.is_on_title())
    }

    /// The autosave of the battle that was left to watch a demonstration.
    #[cfg(test)]
    pub fn interrupted(&self) -> Option<&std::path::Path> {
        self.origin.interrupted()
    }

    pub fn folders(&self) -> &Folders {
        &self.folders
    }

    pub fn keys(&self) -> Keys<'_> {
        Keys { settings: &self.settings, devices: &self.devices }
    }

    pub fn update(&mut self, seconds: f32) {
        self.session.update(seconds, self.is_paused() || self.is_editing());
        if let Some(editor_session) = &mut self.editor_session {
            self.toasts.check(editor_session.pass_time(seconds));
        }
        self.teaching.update(&mut self.session, &mut self.toasts);
        self.update_doctrine_page(seconds);
        self.update_online();
        self.update_encore(seconds);
        // A victory counts at once, in case the player leaves before its page comes up.
        if self.menu.campaign.judged != self.session.battle.won_at() {
            self.judge_victory();
        }
        for notice in std::mem::take(&mut self.session.notices) {
            self.handle_notice(notice);
        }
        if !self.has_menu() && self.saves.is_autosave_due(seconds) {
            self.autosave();
            // The last thumbnail is used, as reading a new one back from the card would cost a frame.
            self.saves.start_waiting(None);
        }
        self.report_saves();
        self.toasts.update(seconds);
        self.hints.pass_time(seconds);
    }

    fn handle_notice(&mut self, notice: Notice) {
        match notice {
            Notice::Said(text) => self.toasts.say(text),
            Notice::Advised(text) => self.toasts.say(self.keys().fill(text)),
            Notice::Travelled => self.window_requests.push(WindowRequest::Sound("travel")),
            Notice::MenuMoved => self.window_requests.push(WindowRequest::Sound("tick")),
            Notice::Radioed => self.window_requests.push(WindowRequest::Sound("radio")),
            Notice::Beat => self.window_requests.push(WindowRequest::Sound("beat")),
            Notice::Reviewing => self.pages.clear(),
            Notice::HandOver => {
                self.session.release_all();
                // A host who is passing on the code is left to finish that.
                self.pages.retain(|&page| page == Page::Friends);
                self.pages.insert(0, Page::Turn);
                self.menu.turn_card = TurnCard::new(self.session.rivals_line());
                self.saves.forget_thumbnail();
                self.autosave();
            }
            Notice::Ended => self.end_battle(),
            Notice::Disconnected if self.page() == Some(Page::Friends) => {}
            Notice::Disconnected => self.ask(Request::Open(Page::Friends)),
            Notice::DuelDecided => {
                self.session.release_all();
                self.pages = vec![Page::Result];
                let opened = self.open_encore(true);
                self.toasts.check(opened);
            }
        }
    }

    pub fn hud(&self) -> Hud<'_> {
        let hint = self.hints.showing(&self.session.battle.scenario().hints);
        let replies = Replies { hint, toast: self.toasts.current() };
        Hud { replies, ..self.session.hud(self.keys()) }
    }

    pub fn show(&mut self, ui: &mut egui::Ui) -> Option<Request> {
        let Some(page) = self.page() else {
            self.session
                .set_screen(glam::Vec2::new(ui.clip_rect().width(), ui.clip_rect().height()));
            if self.session.rescue_shot((&self.settings).into()).is_none() {
                self.hud().draw(ui);
            }
            return None;
        };
        if let Some(file) = self.toasts.show(ui) {
            self.ask(Request::ShowFolderOf(file));
        }
        if let Some(live) = self.session.live().filter(|_| page != Page::Chat) {
            ui::draw_chat_over_a_page(ui, live);
        }
        if let Some(EditorSession { editor, screen, frame_s, .. }) = &mut self.editor_session
            && page == Page::Editor
        {
            return screen.show(ui, editor, (&self.settings).into(), *frame_s).map(Request::Editor);
        }
        let context = MenuContext {
            battle: self.is_paused().then_some(&self.session.battle),
            live: self.session.live(),
            has_editor: self.editor_session.is_some(),
            has_quick_save: self.saves.has_quick_save(),
            is_demonstration: self.session.is_demonstration(),
            is_review: self.session.is_review(),
            is_watching_the_other: self.session.is_watching_the_other(),
            interrupted: self.origin.interrupted(),
            hints: self.hints.revealed(&self.session.battle.scenario().hints),
            times: self.times(),
            warnings: self.toasts.warnings(),
        };
        self.menu.show(ui, page, context, &mut self.settings, &self.devices)
    }

    fn judge_victory(&mut self) {
        let campaign = &mut self.menu.campaign;
        if campaign.judge(&self.session.battle) {
            self.toasts.check(campaign.progress.keep(&self.folders.progress()));
        }
        if let Some(entry) = campaign.verdict.as_ref().map(|verdict| verdict.mission) {
            let kept = self.keep_win(entry);
            self.toasts.check(kept);
        }
        let judged = self.judge_own_victory();
        self.toasts.check(judged);
    }

    fn finish_lesson(&mut self) {
        self.teaching.finish_lesson(&mut self.session, &mut self.toasts);
    }

    fn is_own_battle(&self) -> bool {
        matches!(self.origin, Origin::Own) && !self.session.is_demonstration()
    }

    fn autosave(&mut self) {
        if self.is_own_battle() {
            self.saves.autosave(&self.session.battle);
        }
    }

    fn report_saves(&mut self) {
        let reports = self.saves.poll();
        if !reports.is_empty() && self.has_menu() {
            self.menu.saves.set_entries(self.saves.list());
        }
        for report in reports {
            self.toasts.report(report);
        }
    }

    pub fn keep_screenshot(&mut self, picture: &Picture) {
        let path = folders::unused_name(&self.folders.screenshots(), "overdub", "png");
        let written = folders::make_room_for(&path).and_then(|()| picture.write_png(&path));
        match written {
            Ok(()) => self.toasts.tell_of("Screenshot kept as", path),
            failed => self.toasts.check(failed),
        }
    }

    /// Saves the battle and the settings, and waits until they are on the disk.
    pub fn close(&mut self) {
        if let Some(editor_session) = &mut self.editor_session {
            self.toasts.check(editor_session.close());
        }
        self.teaching.settle(&mut self.session, &mut self.toasts);
        self.session.leave_friends();
        self.autosave();
        self.saves.finish();
        self.report_saves();
        self.toasts.check(self.settings_file.store(&self.settings));
    }

    /// After a panic, keeps the player's work and says where. Returns `None` if there was no work.
    pub fn rescue(&mut self) -> Option<String> {
        // A save that is under way was begun before the panic, so it can be trusted.
        rescue::guard(|| self.saves.finish_started()).ok();
        let draft = self.editor_session.as_mut().map(EditorSession::rescue);
        self.is_own_battle().then(|| rescue::keep(&self.session.battle, &self.folders)).or(draft)
    }
}
