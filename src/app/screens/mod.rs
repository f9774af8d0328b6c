//! Which screen is up, and what each menu request and function key does. It needs no window.

mod book;
mod campaign;
mod inventory;
mod saver;
mod saving;
mod school;
mod teaching;
mod toasts;
mod turns;
mod workshop;

use std::path::PathBuf;

use super::Launch;
use super::input::{Action, Input};
use super::session::{Notice, Session};
use crate::files::folders::{self, Folders};
use crate::files::mission;
use crate::files::picture::Picture;
use crate::files::save;
use crate::files::settings::{Quality, Settings};
use crate::sim::Tick;
use crate::ui::{self, Devices, Keys, Menu, Page, Request, School, Wish};
use campaign::Sortie;
use saver::{Job, Saver};
use school::Kept;
use toasts::Toast;
pub use workshop::Workshop;

const AUTOSAVE_S: f32 = 30.0;

/// What only the owner of the window can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chore {
    NewTerrain,
    Screenshot,
    Sound(&'static str),
    Quit,
}

pub struct Screens {
    /// The player's battle or, under the title, one that plays itself.
    pub session: Session,
    /// The editor, while it is up or its battle is being tried.
    pub workshop: Option<Workshop>,
    pub settings: Settings,
    pub devices: Devices,
    pub chores: Vec<Chore>,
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
    demonstrated: Option<Sortie>,
}

impl Screens {
    /// `suited` is the quality that suits the graphics card.
    pub fn new(launch: Launch, folders: Folders, suited: Quality) -> anyhow::Result<Self> {
        let settings = Settings::read(&folders.settings());
        let mut kept = Kept::new(launch.doctrine);
        let (battle, schooled) = match launch.scenario {
            Some(scenario) => {
                let (battle, trouble) = kept.school(scenario, &folders.doctrine());
                (Some(battle), trouble)
            }
            None => (launch.battle, kept.read(&folders.doctrine())),
        };
        let (pages, session) = match battle {
            Some(battle) => {
                (vec![], launch.show.into_iter().fold(Session::new(battle), Session::played_by))
            }
            None => (vec![Page::Title], Session::backdrop()?),
        };
        kept.meet(&session.battle);
        let mut screens = Self {
            kept,
            session,
            workshop: None,
            settings: settings.as_ref().cloned().unwrap_or_default(),
            stored_settings: folders
                .settings()
                .exists()
                .then(|| settings.as_ref().cloned().unwrap_or_default()),
            devices: Devices::default(),
            chores: Vec::new(),
            unpictured: Vec::new(),
            thumbnail: None,
            pages,
            menu: Menu::new(suited, launch.quality),
            quick_save: launch.quick_save.unwrap_or_else(|| folders.quick_save()),
            folders,
            autosave: None,
            saver: Saver::default(),
            pending: None,
            unsaved_s: 0.0,
            toast: None,
            judged: None,
            demonstrated: None,
        };
        screens.report(settings.map(|_| None));
        screens.report(schooled.map(|()| None));
        screens.read_progress();
        screens.list_saves();
        if let Some(editor) = launch.editor {
            screens.open_editor(Some(editor))?;
        }
        Ok(screens)
    }

    pub fn is_on_title(&self) -> bool {
        matches!(self.pages.first(), Some(Page::Title | Page::Editor))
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
            || self.menu.school.as_ref().is_some_and(|school| school.shelf.is_browsing())
    }

    pub fn keys(&self) -> Keys<'_> {
        Keys { settings: &self.settings, devices: &self.devices }
    }

    pub fn input(&mut self, input: Input) {
        let ended = self.pages == [Page::Ending] && !self.session.is_demonstration();
        match input {
            Input::Press(Action::FullScreen) => self.ask(Request::FullScreen),
            Input::Press(Action::Screenshot) => self.ask(Request::Screenshot),
            _ if self.is_editing() => {}
            Input::Press(Action::Menu) if self.has_menu() => self.ask(Request::Back),
            Input::Press(Action::Menu) if self.session.has_slider() => self.session.cancel_slider(),
            Input::Press(Action::Menu) => self.ask(Request::Open(Page::Pause)),
            Input::Press(Action::Help) if self.pages.last() == Some(&Page::Help) => {
                self.ask(Request::Back)
            }
            Input::Press(Action::Help) => self.ask(Request::Open(Page::Help)),
            Input::Press(Action::Teach) if self.session.battle.turns().is_some() => {}
            Input::Press(Action::Inventory) if self.session.is_review() => {}
            Input::Press(Action::Inventory) => self.toggle_inventory(),
            Input::Press(Action::Teach) => self.toggle_teaching(),
            Input::Press(Action::QuickLoad) => self.ask(Request::QuickLoad),
            Input::Press(Action::QuickSave) if !self.is_on_title() => self.ask(Request::QuickSave),
            Input::Press(Action::LatchTime) if ended => self.ask(Request::OpenSlider),
            Input::Press(Action::Undo | Action::Redo) if self.pages == [Page::Pause] => {
                self.session.input(input, &self.settings)
            }
            _ if self.has_menu() => {}
            _ => self.session.input(input, &self.settings),
        }
    }

    /// The player has turned to another window, or lost the gamepad.
    pub fn interrupt(&mut self) {
        self.menu.rebinder().stop_listening();
        if !self.has_menu() {
            self.ask(Request::Open(Page::Pause));
        }
    }

    pub fn update(&mut self, seconds: f32) {
        self.session.update(seconds, self.is_paused() || self.is_editing());
        let kept = self.workshop.as_mut().map_or(Ok(()), |workshop| workshop.pass_time(seconds));
        self.report(kept.map(|()| None));
        self.poll_teaching();
        self.watch_for_victory();
        self.run_school(seconds);
        for notice in std::mem::take(&mut self.session.notices) {
            match notice {
                Notice::Said(text) => self.say(text),
                Notice::Advised(text) => self.say(self.keys().fill(text)),
                Notice::Travelled => self.chores.push(Chore::Sound("travel")),
                Notice::MenuMoved => self.chores.push(Chore::Sound("tick")),
                Notice::Reviewing => self.pages.clear(),
                Notice::HandOver => self.hand_over(),
                Notice::Ended => self.ask(Request::Open(Page::Ending)),
            }
        }
        self.unsaved_s += if self.has_menu() { 0.0 } else { seconds };
        if self.unsaved_s > AUTOSAVE_S && self.session.battle.timeline().backlog() == 0 {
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
            self.session.aspect = ui.clip_rect().aspect_ratio();
            self.session.hud(self.keys()).draw(ui);
            return None;
        };
        if let Some(Workshop { editor, screen, frame_s, .. }) =
            self.workshop.as_mut().filter(|_| page == Page::Editor)
        {
            return screen.show(ui, editor, (&self.settings).into(), *frame_s).map(Request::Editor);
        }
        self.menu.is_testing = self.workshop.is_some();
        self.menu.is_demonstration = self.session.is_demonstration();
        self.menu.is_review = self.session.is_review();
        let battle = self.is_paused().then_some(&self.session.battle);
        self.menu.show(ui, page, battle, &mut self.settings, &self.devices)
    }

    pub fn ask(&mut self, request: Request) {
        let done = self.fulfil(request);
        self.report(done.map(|()| None));
    }

    fn fulfil(&mut self, request: Request) -> anyhow::Result<()> {
        match request {
            Request::Open(page) => {
                self.prepare(page);
                self.session.release_all();
                self.thumbnail.take_if(|_| self.pages.is_empty());
                self.pages.push(page);
            }
            Request::Back if self.menu.picker.close() => {}
            Request::Back if self.school().is_some_and(School::back_out) => {}
            Request::Back => {
                self.pages.pop_if(|page| !matches!(page, Page::Title | Page::Editor | Page::Turn));
                self.store_settings()?;
            }
            Request::Start(name) => self.start(name.as_ref())?,
            Request::StartFile(path) => self.start(&path)?,
            Request::Fight => {
                let scenario = self.menu.skirmish.stage(self.settings.replay)?;
                self.begin(scenario);
            }
            Request::Brief(entry) => self.brief(entry)?,
            Request::Embark => self.embark()?,
            Request::ShowMe => self.demonstrate()?,
            Request::Choose(difficulty) => self.choose(difficulty)?,
            Request::Restart => self.restart()?,
            Request::Load(path) => self.load(&path)?,
            Request::Browse => self.menu.picker.open(self.folders.downloads()),
            Request::Turn(wish) => self.use_turns(wish)?,
            Request::QuickLoad => self.load(&self.quick_save.clone())?,
            Request::QuickSave => {
                let report = self.keys().fill("Saved. {quick load} comes back here.");
                self.save(self.quick_save.clone(), Some(report));
            }
            Request::SaveAsNew => {
                self.finish_saving();
                self.save(
                    folders::unused_name(&self.folders.saves(), "battle", save::EXTENSION),
                    Some("Saved".into()),
                );
            }
            Request::Command(command) => self.session.order(command),
            Request::Handle(errand) => self.handle(errand),
            Request::Learn(examples) => self.learn(examples),
            Request::OpenSlider => {
                self.pages.clear();
                self.session.open_slider(true);
            }
            Request::WatchFromStart => {
                self.pages.clear();
                self.session.watch_from_start();
            }
            Request::Doctrine(wish) => self.use_school(wish)?,
            Request::Book(wish) => self.use_book(wish)?,
            Request::FullScreen => {
                self.settings.full_screen ^= true;
                self.store_settings()?;
            }
            Request::Screenshot => self.chores.push(Chore::Screenshot),
            Request::LeaveBattle => self.leave_battle()?,
            Request::OpenEditor => self.open_editor(None)?,
            Request::Editor(wish) => self.grant(wish)?,
            Request::Quit if self.workshop.is_some() => self.guard(Wish::Quit)?,
            Request::Quit => self.chores.push(Chore::Quit),
        }
        Ok(())
    }

    fn prepare(&mut self, page: Page) {
        match page {
            // Another branch may have been won at the same tick.
            Page::Ending => self.judge(),
            Page::Saves => self.list_saves(),
            Page::Missions => self.menu.own_missions = mission::in_folder(&self.folders.missions()),
            Page::Skirmish => self.menu.skirmish.list_maps(self.folders.terrains()),
            Page::Storybook => self.open_book(),
            Page::Inventory => self.open_inventory(),
            Page::Doctrine => self.open_school(),
            Page::Teach => self.open_teaching(),
            _ => {}
        }
    }

    /// Leaves the battle, which the autosave keeps, for another.
    fn enter(&mut self, session: Session, pages: Vec<Page>) {
        self.settle_teaching();
        self.kept.leave_for(&session.battle);
        self.autosave();
        let stored = self.store_settings();
        self.report(stored.map(|()| None));
        // Their picture must be of the battle that they hold.
        self.picture_saves(None);
        (self.session, self.pages) = (session, pages);
        (self.thumbnail, self.autosave, self.menu.school) = (None, None, None);
        self.menu.picker.close();
        self.forget_victory();
        self.chores.push(Chore::NewTerrain);
    }

    fn store_settings(&mut self) -> anyhow::Result<()> {
        if self.stored_settings.as_ref() != Some(&self.settings) {
            self.stored_settings = Some(self.settings.clone());
            self.settings.write(&self.folders.settings())?;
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
        let kept = self.workshop.as_mut().map_or(Ok(()), Workshop::close);
        self.report(kept.map(|()| None));
        self.settle_teaching();
        self.autosave();
        self.finish_saving();
        let stored = self.store_settings();
        self.report(stored.map(|()| None));
    }
}
