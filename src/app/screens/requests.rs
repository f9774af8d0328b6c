//! What each request of a menu does.

use std::path::Path;

use super::{Screens, WindowRequest};
use crate::doctrine::Example;
use crate::editor::{Editor, Work, open_sea};
use crate::files::{about, bundle, export, folders, mission, save};
use crate::storybook::ReplayStart;
use crate::ui::{
    BookRequest, DoctrinePage, DoctrineRequest, EditorRequest, Encore, ExportState, Page, Request,
    Teach,
};

impl Screens {
    pub fn ask(&mut self, request: Request) {
        let done = self.fulfil(request);
        self.toasts.check(done);
    }

    fn fulfil(&mut self, request: Request) -> anyhow::Result<()> {
        match request {
            Request::Open(page) => {
                self.prepare(page);
                self.session.release_all();
                if self.pages.is_empty() {
                    self.saves.forget_thumbnail();
                }
                self.pages.push(page);
            }
            Request::Back if self.menu.saves.picker.close() => {}
            Request::Back if self.doctrine_page().is_some_and(DoctrinePage::back_out) => {}
            Request::Back if self.menu.encore.as_mut().is_some_and(|it| it.export.cancel()) => {}
            Request::Back => {
                self.pages.pop_if(|page| !matches!(page, Page::Title | Page::Editor | Page::Turn));
                self.settings_file.store(&self.settings)?;
            }
            Request::Start(name) => self.start(name.as_ref())?,
            Request::Mission(request) => self.fulfil_mission(request)?,
            Request::Fight => {
                let scenario = self.menu.skirmish.stage(self.settings.replay)?;
                self.begin(scenario);
            }
            Request::Brief(entry) => self.brief(entry)?,
            Request::Embark => self.embark()?,
            Request::ShowMe => self.demonstrate()?,
            Request::Hint => match &self.session.battle.scenario().hints[..] {
                [] => self.toasts.say("This battle has no hints".into()),
                hints => self.hints.reveal(hints),
            },
            Request::Choose(difficulty) => {
                let progress = &mut self.menu.campaign.progress;
                progress.difficulty = difficulty;
                progress.keep(&self.folders.progress())?;
            }
            Request::Load(path) if bundle::is_bundle(&path) => self.play_own(&path)?,
            Request::Load(path) => self.load(&path)?,
            Request::Browse => self.menu.saves.browse(self.folders.downloads()),
            Request::Turn(request) => self.fulfil_turn(request)?,
            Request::Live(request) => self.fulfil_live(request)?,
            Request::QuickLoad | Request::Restart if self.session.live().is_some() => {
                anyhow::bail!("that would leave your friends; choose Play on alone first")
            }
            Request::QuickLoad => self.quick_load()?,
            Request::Restart => self.restart()?,
            Request::QuickSave => {
                let report = self.keys().fill("Saved. {quick load} comes back here.");
                self.saves.quick_save(&self.session.battle, report);
            }
            Request::SaveAsNew => self.saves.save_as_new(&self.session.battle),
            Request::Command(command) => self.session.command(command),
            Request::Handle(cargo_action) => {
                // A slider left open at the present would be a tick out of date.
                self.session.cancel_slider();
                self.session.handle(cargo_action);
            }
            Request::Learn(examples) => self.learn(examples),
            Request::OpenSlider => {
                self.pages.clear();
                self.session.open_slider(true);
            }
            Request::WatchEncore => self.open_encore(false)?,
            Request::WatchEnding => self.begin_epilogue()?,
            Request::ExportFilm => self.export_film()?,
            Request::ShowFolderOf(file) => {
                let folder = file.with_file_name("");
                folders::make_folder(&folder)?;
                about(folder.display(), || Ok(opener::open(&folder)?))?;
            }
            Request::Doctrine(request) => self.fulfil_doctrine(request)?,
            Request::Book(request) => self.fulfil_storybook(request)?,
            Request::FullScreen => {
                self.settings.full_screen ^= true;
                self.settings_file.store(&self.settings)?;
            }
            Request::Screenshot => self.window_requests.push(WindowRequest::Screenshot),
            Request::LeaveBattle => self.leave_battle()?,
            Request::OpenEditor => self.open_editor(Editor::on(open_sea())?.into())?,
            Request::Editor(request) => self.fulfil_editor(request)?,
            Request::Quit if self.editor_session.is_some() => {
                self.confirm_in_editor(EditorRequest::Quit)?
            }
            Request::Quit => self.window_requests.push(WindowRequest::Quit),
        }
        Ok(())
    }

    /// Gives a page that is about to open what it needs from the disk or the battle.
    fn prepare(&mut self, page: Page) {
        match page {
            // Another branch may have been won at the same tick.
            Page::Ending => self.judge_victory(),
            Page::Saves => self.menu.saves.set_entries(self.saves.list()),
            Page::Missions => self.menu.missions.list(self.folders.missions()),
            Page::Duel | Page::TwoPlayers => {
                self.menu.setup(page).list_own(mission::in_folder(&self.folders.missions()))
            }
            Page::Host => {
                self.menu.online.list_battles(mission::in_folder(&self.folders.missions()))
            }
            Page::Join => self.open_join_page(),
            Page::Skirmish => self.menu.skirmish.list_maps(self.folders.terrains()),
            Page::Storybook => self.menu.storybook.open(&self.session.battle),
            Page::Inventory => {
                self.menu.inventory = Default::default();
                self.session.note_inventory();
            }
            Page::Doctrine => self.open_doctrine_page(),
            Page::Teach => {
                self.session.cancel_slider();
                self.finish_lesson();
                let pupils = self.session.pupils((&self.settings).into());
                self.menu.teach = Teach::new(&self.session.battle, pupils, self.menu.teach.scope);
            }
            _ => {}
        }
    }

    /// Adds examples, says what they mean, and goes back to the battle.
    fn learn(&mut self, examples: Vec<Example>) {
        self.finish_lesson();
        let report = Example::report(&examples);
        let battle = &self.session.battle;
        self.teaching.teach(battle, battle.teacher().doctrine().with(examples), report);
        self.pages.clear();
    }

    fn export_film(&mut self) -> anyhow::Result<()> {
        let Some(Encore { export, .. }) = &mut self.menu.encore else { return Ok(()) };
        let folder = self.folders.films();
        folders::make_folder(&folder)?;
        let path = folders::unused_name(&folder, "encore", export.extension);
        export.state = ExportState::Running { path, share: 0.0 };
        Ok(())
    }

    fn fulfil_storybook(&mut self, request: BookRequest) -> anyhow::Result<()> {
        let Some(book) = &self.menu.storybook.book else { return Ok(()) };
        let folder = self.folders.storybooks();
        match request {
            BookRequest::Watch(ReplayStart { tick, seat, place, yaw }) => {
                self.pages.clear();
                self.session.replay(tick, seat, place, yaw);
            }
            BookRequest::ExportBook => {
                let path = export::keep(&folder, "storybook", "html", &book.to_html())?;
                self.toasts.tell_of("Storybook kept as", path);
            }
            BookRequest::ExportPicture(page) => {
                folders::make_folder(&folder)?;
                let path = folders::unused_name(&folder, "page", "png");
                book.pages[page].picture.write_png(&path)?;
                self.toasts.tell_of("Picture kept as", path.clone());
                self.menu.storybook.exported = Some(path);
            }
            BookRequest::ExportLog => {
                let path = export::keep(&folder, "play-log", "json", &book.report.to_json())?;
                self.toasts.tell_of("Play log kept as", path);
            }
        }
        Ok(())
    }

    /// Opens a file that was dropped on the window.
    pub fn drop_file(&mut self, path: &Path) {
        let opened = self.open_dropped(path);
        self.toasts.check(opened);
    }

    fn open_dropped(&mut self, path: &Path) -> anyhow::Result<()> {
        if path.extension().is_some_and(|extension| extension == save::EXTENSION) {
            self.load(path)
        } else if self.page() == Some(Page::Doctrine) {
            self.fulfil_doctrine(DoctrineRequest::TakeOn(path.into()))
        } else if let Some(session) = &mut self.editor_session {
            match session.screen.dialogs.take_dropped(path) {
                true => Ok(()),
                false => self.confirm_in_editor(EditorRequest::Open(path.into())),
            }
        } else if bundle::is_bundle(path) {
            self.play_own(path)
        } else {
            self.open_editor(Work::open(path)?)?;
            self.leave_battle()
        }
    }
}
