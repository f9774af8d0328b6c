//! What the squad has been taught: the doctrine that is kept between battles, and the lesson that
//! is being solved on another thread and reaches the history when it is ready.

use std::path::PathBuf;
use std::thread::JoinHandle;

use super::toasts::Toasts;
use crate::app::session::Session;
use crate::battle::{Battle, Command};
use crate::doctrine::{Doctrine, Fit, Solver};
use crate::files::{assets, doctrine};
use crate::sim::{Invalid, Scenario};

struct PendingLesson {
    fit: JoinHandle<Result<Fit, Invalid>>,
    /// What to tell the player once the lesson is taught.
    report: Option<String>,
}

/// What a battle knew when it was last compared with the file.
#[derive(Default)]
struct Seen {
    edition: u32,
    lasting: Doctrine,
}

pub struct Teaching {
    file: PathBuf,
    /// The file as it last was, plus any change that could not be written to it.
    kept: Doctrine,
    /// A doctrine from the command line stands in for the kept one in that battle and its restarts.
    pub lent: Option<Doctrine>,
    /// The solver works ahead, so that a battle does not have to wait for it.
    solver: Solver,
    seen: Seen,
    pending: Option<PendingLesson>,
}

impl Teaching {
    pub fn new(file: PathBuf) -> Self {
        Self {
            file,
            kept: Doctrine::default(),
            lent: None,
            solver: Solver::new(assets::tuning()),
            seen: Seen::default(),
            pending: None,
        }
    }

    pub fn kept(&self) -> &Doctrine {
        &self.kept
    }

    pub fn read(&mut self) -> anyhow::Result<()> {
        let read = doctrine::read_kept(&self.file).map(|doctrine| self.kept = doctrine);
        self.solve_ahead();
        read
    }

    fn solve_ahead(&mut self) {
        self.solver.ask(self.lent.as_ref().unwrap_or(&self.kept));
    }

    /// Makes a battle whose squad knows the doctrine. Trouble with the file does not prevent it.
    pub fn new_battle(&mut self, scenario: Scenario, toasts: &mut Toasts) -> Battle {
        let read = self.read();
        let solved = self.solver.finish().map_err(anyhow::Error::from);
        toasts.check(read.and(solved));
        Battle::with_doctrine(scenario, self.solver.fit())
    }

    /// Notes what a battle knows already, so that only later changes are passed on to the file.
    pub fn note_known(&mut self, battle: &Battle) {
        let teacher = battle.teacher();
        self.seen = Seen { edition: teacher.edition(), lasting: teacher.doctrine().kept() };
    }

    pub fn enter_battle(&mut self, battle: &Battle) {
        self.lent = None;
        self.solve_ahead();
        self.note_known(battle);
    }

    /// Makes the same change to the file as turns `before` into `after`.
    pub fn amend(&mut self, before: &Doctrine, after: &Doctrine) -> anyhow::Result<()> {
        if before == after {
            return Ok(());
        }
        for own in self.lent.iter_mut().chain([&mut self.kept]) {
            doctrine::follow(own, before, after);
        }
        let written = doctrine::amend(&self.file, before, after).map(|kept| self.kept = kept);
        self.solve_ahead();
        written
    }

    /// Starts to solve a doctrine that will replace all that the squad knows in this battle.
    pub fn teach(&mut self, battle: &Battle, doctrine: Doctrine, report: Option<String>) {
        let tuning = battle.scenario().tuning.clone();
        let fit = std::thread::spawn(move || doctrine.solve(&tuning));
        self.pending = Some(PendingLesson { fit, report });
    }

    /// Waits for the pending lesson, and gives it to the battle.
    pub fn finish_lesson(&mut self, session: &mut Session, toasts: &mut Toasts) {
        let Some(PendingLesson { fit, report }) = self.pending.take() else { return };
        let fit = fit.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        let taught = fit.map(|fit| {
            let warning = match fit.clashes().is_empty() {
                true => "",
                false => "\nSome examples clash. The Doctrine screen shows which.",
            };
            session.command(Command::Teach(Box::new(fit)));
            report.map(|report| report + warning)
        });
        toasts.report(taught.map_err(Into::into));
    }

    pub fn update(&mut self, session: &mut Session, toasts: &mut Toasts) {
        let is_free = !session.has_slider() && session.battle.backlog() == 0;
        if is_free && self.pending.as_ref().is_some_and(|pending| pending.fit.is_finished()) {
            self.finish_lesson(session, toasts);
        }
        toasts.check(self.solver.poll().map_err(Into::into));
        toasts.check(self.store_changes(session));
    }

    /// Call this before a battle is left, as its last lesson may not have been solved yet.
    pub fn settle(&mut self, session: &mut Session, toasts: &mut Toasts) {
        self.finish_lesson(session, toasts);
        toasts.check(self.store_changes(session));
    }

    /// Passes on to the file what has been taught or undone in the battle since the last call.
    fn store_changes(&mut self, session: &Session) -> anyhow::Result<()> {
        if session.is_demonstration() || session.battle.teacher().edition() == self.seen.edition {
            return Ok(());
        }
        let before = std::mem::take(&mut self.seen.lasting);
        self.note_known(&session.battle);
        // A friend's lessons must not change the doctrine that this player keeps.
        if session.live().is_some() {
            return Ok(());
        }
        let after = self.seen.lasting.clone();
        self.amend(&before, &after)
    }
}
