//! Teaching in battle. Examples are solved on another thread, and reach the timeline when they are.

use std::thread::JoinHandle;

use super::Screens;
use crate::battle::Command;
use crate::doctrine::{Doctrine, Example, Fit};
use crate::sim::Invalid;
use crate::ui::{Page, Request, Teach};

/// A doctrine being solved, and what to say once it is taught.
pub struct Pending {
    fit: JoinHandle<Result<Fit, Invalid>>,
    report: Option<String>,
}

impl Screens {
    pub(super) fn toggle_teaching(&mut self) {
        match self.pages[..] {
            [.., Page::Teach] => self.ask(Request::Back),
            [] | [Page::Pause] if !self.session.is_demonstration() => {
                self.ask(Request::Open(Page::Teach))
            }
            _ => {}
        }
    }

    pub(super) fn open_teaching(&mut self) {
        self.session.cancel_slider();
        self.finish_teaching();
        let pupils = self.session.pupils((&self.settings).into());
        self.menu.teach = Teach::new(&self.session.battle, pupils, self.menu.teach.scope);
    }

    /// Adds examples, says what they mean, and goes back to the battle.
    pub(super) fn learn(&mut self, examples: Vec<Example>) {
        self.finish_teaching();

        let report = Example::report(&examples);
        self.teach(self.session.battle.teacher().doctrine().with(examples));
        self.pending.iter_mut().for_each(|pending| pending.report.clone_from(&report));
        self.pages.clear();
    }

    /// In place of all that the squad knows in this battle.
    pub(super) fn teach(&mut self, doctrine: Doctrine) {
        self.finish_teaching();
        let tuning = self.session.battle.scenario().tuning.clone();
        let fit = std::thread::spawn(move || doctrine.solve(&tuning));
        self.pending = Some(Pending { fit, report: None });
    }

    pub(super) fn poll_teaching(&mut self) {
        let is_free = !self.session.has_slider() && self.session.battle.backlog() == 0;
        if is_free && self.pending.as_ref().is_some_and(|pending| pending.fit.is_finished()) {
            self.finish_teaching();
        }
    }

    pub(super) fn finish_teaching(&mut self) {
        let Some(Pending { fit, report }) = self.pending.take() else { return };
        let fit = fit.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        let taught = fit.map(|fit| {
            let warning = match fit.clashes().is_empty() {
                true => "",
                false => "\nSome examples clash. The Doctrine screen shows which.",
            };
            self.session.command(Command::Teach(Box::new(fit)));
            report.map(|report| report + warning)
        });
        self.report(taught.map_err(Into::into));
    }
}
