//! What each request of a menu does.

use super::{Screens, WindowRequest};
use crate::editor::{Editor, open_sea};
use crate::files::{folders, mission, save};
use crate::ui::{DoctrinePage, EditorRequest, Page, Request};

impl Screens {
    pub fn ask(&mut self, request: Request) {
        let done = self.fulfil(request);
        self.complain(done);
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
            Request::Back if self.doctrine_page().is_some_and(DoctrinePage::back_out) => {}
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
            Request::Browse => self.menu.browse_saves(self.folders.downloads()),
            Request::Turn(request) => self.use_turns(request)?,
            Request::QuickLoad => self.load(&self.quick_save.clone())?,
            Request::QuickSave => {
                let report = self.keys().fill("Saved. {quick load} comes back here.");
                self.save(self.quick_save.clone(), Some(report));
                self.menu.has_quick_save = true;
            }
            Request::SaveAsNew => {
                self.finish_saving();
                self.save(
                    folders::unused_name(&self.folders.saves(), "battle", save::EXTENSION),
                    Some("Saved".into()),
                );
            }
            Request::Command(command) => self.session.command(command),
            Request::Handle(cargo_action) => self.handle(cargo_action),
            Request::Learn(examples) => self.learn(examples),
            Request::OpenSlider => {
                self.pages.clear();
                self.session.open_slider(true);
            }
            Request::WatchFromStart => {
                self.pages.clear();
                self.toast = None;
                self.session.watch_from_start();
            }
            Request::Doctrine(request) => self.use_doctrine_page(request)?,
            Request::Book(request) => self.use_book(request)?,
            Request::FullScreen => {
                self.settings.full_screen ^= true;
                self.store_settings()?;
            }
            Request::Screenshot => self.window_requests.push(WindowRequest::Screenshot),
            Request::LeaveBattle => self.leave_battle()?,
            Request::OpenEditor => self.open_editor(Editor::on(open_sea())?),
            Request::Editor(request) => self.grant(request)?,
            Request::Quit if self.editor_session.is_some() => self.guard(EditorRequest::Quit)?,
            Request::Quit => self.window_requests.push(WindowRequest::Quit),
        }
        Ok(())
    }

    fn prepare(&mut self, page: Page) {
        match page {
            // Another branch may have been won at the same tick.
            Page::Ending => self.judge(),
            Page::Pause => self.menu.has_quick_save |= self.quick_save.exists(),
            Page::Saves => self.list_saves(),
            Page::Missions => self.menu.own_missions = mission::in_folder(&self.folders.missions()),
            Page::Skirmish => self.menu.skirmish.list_maps(self.folders.terrains()),
            Page::Storybook => self.open_book(),
            Page::Inventory => self.open_inventory(),
            Page::Doctrine => self.open_doctrine_page(),
            Page::Teach => self.open_teaching(),
            _ => {}
        }
    }
}
