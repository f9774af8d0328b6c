//! The doctrine that is kept between battles, and the screen on which it is taught and shared.

use std::path::{Path, PathBuf};

use super::Screens;
use crate::app::session::Session;
use crate::battle::{Battle, Drill};
use crate::doctrine::{Doctrine, Solver};
use crate::files::{assets, doctrine, folders};
use crate::sim::Scenario;
use crate::ui::{DoctrinePage, DoctrineRequest, Page};
use crate::view::Camera;

pub struct Kept {
    /// As the file last was, with whatever could not be written to it since.
    doctrine: Doctrine,
    /// From the command line. It stands in for the kept one in that battle and its restarts.
    pub lent: Option<Doctrine>,
    /// It works ahead, so that a battle does not wait for it to begin.
    solver: Solver,
    /// The battle's edition, and what was lasting in it, as last seen.
    seen: (u32, Doctrine),
}

impl Kept {
    pub fn new() -> Self {
        let (doctrine, lent, seen) = Default::default();
        Self { doctrine, lent, solver: Solver::new(assets::tuning()), seen }
    }

    /// Returns any trouble beside the battle, which begins all the same.
    pub fn doctrine_page(
        &mut self,
        scenario: Scenario,
        file: &Path,
    ) -> (Battle, anyhow::Result<()>) {
        let read = self.read(file);
        let solved = self.solver.finish().map_err(anyhow::Error::from);
        (Battle::with_doctrine(scenario, self.solver.fit()), read.and(solved))
    }

    pub fn read(&mut self, file: &Path) -> anyhow::Result<()> {
        let read = doctrine::read_kept(file).map(|doctrine| self.doctrine = doctrine);
        self.solve();
        read
    }

    fn solve(&mut self) {
        self.solver.ask(self.lent.as_ref().unwrap_or(&self.doctrine));
    }

    /// What this battle knows already is no news.
    pub fn meet(&mut self, battle: &Battle) {
        self.seen = (battle.teacher().edition(), battle.teacher().doctrine().kept());
    }

    pub fn leave_for(&mut self, battle: &Battle) {
        self.lent = None;
        self.solve();
        self.meet(battle);
    }

    fn amend(&mut self, file: &Path, before: &Doctrine, after: &Doctrine) -> anyhow::Result<()> {
        if before == after {
            return Ok(());
        }
        for own in self.lent.iter_mut().chain([&mut self.doctrine]) {
            doctrine::follow(own, before, after);
        }
        let written = doctrine::amend(file, before, after).map(|kept| self.doctrine = kept);
        self.solve();
        written
    }
}

impl Screens {
    /// Begins a battle of the player's own, whose squad knows what it has been taught.
    pub(super) fn begin(&mut self, scenario: Scenario) {
        self.kept.lent = None;
        self.begin_again(scenario);
    }

    pub(super) fn begin_again(&mut self, scenario: Scenario) {
        self.settle_teaching();
        let (battle, trouble) = self.kept.doctrine_page(scenario, &self.folders.doctrine());
        let lent = self.kept.lent.take();
        self.enter(Session::new(battle), vec![]);
        self.kept.lent = lent;
        self.complain(trouble);
    }

    /// For when the battle is left, which may be before its last lesson has been solved.
    pub(super) fn settle_teaching(&mut self) {
        self.finish_teaching();
        self.keep_teaching();
    }

    /// Passes on to the file what has been taught or undone in the battle since the last call.
    fn keep_teaching(&mut self) {
        let battle = &self.session.battle;
        if self.session.is_demonstration() || battle.teacher().edition() == self.kept.seen.0 {
            return;
        }
        let (_, before) = std::mem::take(&mut self.kept.seen);
        self.kept.meet(battle);
        let after = self.kept.seen.1.clone();
        let kept = self.kept.amend(&self.folders.doctrine(), &before, &after);
        self.complain(kept);
    }

    pub(super) fn open_doctrine_page(&mut self) {
        let mut doctrine_page = if self.is_on_title() {
            let read = self.kept.read(&self.folders.doctrine());
            self.complain(read);
            DoctrinePage::new(self.kept.doctrine.clone(), None)
        } else {
            self.finish_teaching();
            DoctrinePage::new(
                self.session.battle.teacher().doctrine(),
                Some(self.session.battle.scenario()),
            )
        };
        doctrine_page.shelf.folder = self.folders.doctrines();
        self.menu.doctrine_page = Some(doctrine_page);
        let listed = self.list_doctrines();
        self.complain(listed);
    }

    fn list_doctrines(&mut self) -> anyhow::Result<()> {
        let Some(DoctrinePage { shelf, .. }) = &mut self.menu.doctrine_page else { return Ok(()) };
        shelf.files = doctrine::in_folder(&shelf.folder);
        folders::make_folder(&shelf.folder)
    }

    pub(super) fn doctrine_page(&mut self) -> Option<&mut DoctrinePage> {
        self.menu.doctrine_page.as_mut().filter(|_| self.pages.last() == Some(&Page::Doctrine))
    }

    /// What is drawn in place of the battle while the Doctrine screen is up.
    pub fn drill(&self) -> Option<(&Drill, Camera)> {
        let doctrine_page =
            self.menu.doctrine_page.as_ref().filter(|_| self.pages.contains(&Page::Doctrine))?;
        Some((doctrine_page.drill(), doctrine_page.camera((&self.settings).into())))
    }

    pub(super) fn run_doctrine_page(&mut self, seconds: f32) {
        // Also under another page, through which it is still seen and heard.
        let doctrine_page =
            self.menu.doctrine_page.as_mut().filter(|_| self.pages.contains(&Page::Doctrine));
        let run = doctrine_page.map_or(Ok(()), |doctrine_page| doctrine_page.pass_time(seconds));
        let solved = run.and(self.kept.solver.poll());
        self.report(solved.map(|()| None).map_err(Into::into));
        self.keep_teaching();
    }

    pub(super) fn use_doctrine_page(&mut self, request: DoctrineRequest) -> anyhow::Result<()> {
        let folder = self.folders.doctrines();
        let Some(doctrine_page) = &mut self.menu.doctrine_page else { return Ok(()) };
        match request {
            DoctrineRequest::Adopt { before, after }
                if self.pages.first() == Some(&Page::Title) =>
            {
                return self.kept.amend(&self.folders.doctrine(), &before, &after);
            }
            DoctrineRequest::Adopt { after, .. } => {
                self.teach(after);
                return Ok(());
            }
            DoctrineRequest::Export => {
                let path = doctrine::export(&folder, "doctrine", doctrine_page.doctrine())?;
                self.say(format!("Exported as {}", path.display()));
            }
            DoctrineRequest::TakeOn(path) => {
                let mut taken = doctrine::read(&path)?;
                let own = doctrine_page.doctrine();
                let passing = own.examples.iter().filter(|it| !it.audience.scope.is_kept());
                taken.examples.extend(passing.cloned());
                taken.check()?;
                let mut news = format!("Took on {}.", file_name(&path));
                if let Some(aside) = put_aside(&folder, &own.kept())? {
                    news += &format!(" What you had is kept as {}.", file_name(&aside));
                }
                let adoption = doctrine_page.change(taken);
                self.say(news);
                adoption.into_iter().try_for_each(|request| self.use_doctrine_page(request))?;
            }
        }
        self.list_doctrines()
    }
}

fn file_name(path: &Path) -> std::path::Display<'_> {
    Path::new(path.file_name().unwrap_or_default()).display()
}

/// Where it is in the folder, to which it is written unless it is there already or empty.
fn put_aside(folder: &Path, own: &Doctrine) -> anyhow::Result<Option<PathBuf>> {
    if own.examples.is_empty() {
        return Ok(None);
    }
    let mut files = folders::files_in(folder, "toml").unwrap_or_default().into_iter();
    let copy = files.find(|path| doctrine::read(path).is_ok_and(|it| it == *own));
    copy.map_or_else(|| doctrine::export(folder, "earlier", own), Ok).map(Some)
}
