//! Opens the Doctrine screen, and does what it asks.

use std::path::{Path, PathBuf};

use super::Screens;
use crate::battle::Drill;
use crate::doctrine::Doctrine;
use crate::files::{doctrine, folders};
use crate::ui::{DoctrinePage, DoctrineRequest, Page};
use crate::view::Camera;

impl Screens {
    pub(super) fn open_doctrine_page(&mut self) {
        let mut page = if self.is_on_title() {
            self.toasts.check(self.teaching.read());
            DoctrinePage::new(self.teaching.kept().clone(), None)
        } else {
            self.finish_lesson();
            let battle = &self.session.battle;
            DoctrinePage::new(battle.teacher().doctrine(), Some(battle.scenario()))
        };
        page.shelf.folder = self.folders.doctrines();
        self.toasts.check(list_files(&mut page));
        self.menu.doctrine_page = Some(page);
    }

    /// The Doctrine screen, if it is the topmost page.
    pub(super) fn doctrine_page(&mut self) -> Option<&mut DoctrinePage> {
        self.menu.doctrine_page.as_mut().filter(|_| self.pages.last() == Some(&Page::Doctrine))
    }

    /// What is drawn in place of the battle while the Doctrine screen is up.
    pub fn drill(&self) -> Option<(&Drill, Camera)> {
        let page =
            self.menu.doctrine_page.as_ref().filter(|_| self.pages.contains(&Page::Doctrine))?;
        Some((page.drill(), page.camera((&self.settings).into())))
    }

    pub(super) fn update_doctrine_page(&mut self, seconds: f32) {
        // The drill also runs under another page, through which it is still seen and heard.
        if let Some(page) = &mut self.menu.doctrine_page
            && self.pages.contains(&Page::Doctrine)
        {
            self.toasts.check(page.pass_time(seconds).map_err(Into::into));
        }
    }

    pub(super) fn fulfil_doctrine(&mut self, request: DoctrineRequest) -> anyhow::Result<()> {
        let Some(page) = &mut self.menu.doctrine_page else { return Ok(()) };
        let folder = self.folders.doctrines();
        match request {
            DoctrineRequest::Adopt { before, after }
                if self.pages.first() == Some(&Page::Title) =>
            {
                self.teaching.amend(&before, &after)
            }
            DoctrineRequest::Adopt { after, .. } => {
                self.finish_lesson();
                self.teaching.teach(&self.session.battle, after, None);
                Ok(())
            }
            DoctrineRequest::Export => {
                let path = doctrine::export(&folder, "doctrine", page.doctrine())?;
                self.toasts.tell_of("Exported as", path.clone());
                list_files(page)
            }
            DoctrineRequest::TakeOn(path) => {
                let mut taken = doctrine::read(&path)?;
                let own = page.doctrine();
                let passing = own.examples.iter().filter(|it| !it.audience.scope.is_kept());
                taken.examples.extend(passing.cloned());
                taken.check()?;
                let mut news = format!("Took on {}.", file_name(&path));
                if let Some(aside) = put_aside(&folder, &own.kept())? {
                    news += &format!(" What you had is kept as {}.", file_name(&aside));
                }
                self.toasts.say(news);
                let listed = list_files(page);
                if let Some(adoption) = page.change(taken) {
                    self.fulfil_doctrine(adoption)?;
                }
                listed
            }
        }
    }
}

fn list_files(page: &mut DoctrinePage) -> anyhow::Result<()> {
    page.shelf.files = doctrine::in_folder(&page.shelf.folder);
    folders::make_folder(&page.shelf.folder)
}

fn file_name(path: &Path) -> std::path::Display<'_> {
    Path::new(path.file_name().unwrap_or_default()).display()
}

/// Returns the file in the folder that holds this doctrine, and writes one if there is none. An
/// empty doctrine needs no file.
fn put_aside(folder: &Path, own: &Doctrine) -> anyhow::Result<Option<PathBuf>> {
    if own.examples.is_empty() {
        return Ok(None);
    }
    let mut files = folders::files_in(folder, "toml").unwrap_or_default().into_iter();
    let copy = files.find(|path| doctrine::read(path).is_ok_and(|it| it == *own));
    copy.map_or_else(|| doctrine::export(folder, "earlier", own), Ok).map(Some)
}
