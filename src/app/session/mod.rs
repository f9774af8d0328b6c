//! One battle being played: turns input into commands, runs the clock, and says what to show.
//!
//! [`Mode`] says who has the controls, and `modes`, `reviews` and `rival_move` change it. `input`
//! routes what the player does, `frame` spends each frame's time, `sliding` takes the slider from
//! opening to travelling, and `picture` feeds the renderer, the HUD and the ears.

mod aftermath;
mod camera_rig;
mod coaching;
mod commander;
mod controller;
mod drag;
mod frame;
mod frame_clock;
mod friends;
mod input;
mod mode;
mod modes;
mod pace;
mod picture;
mod radio;
mod reviews;
mod rival_move;
mod script;
mod scrubber;
mod sliding;

use aftermath::Aftermath;
use camera_rig::CameraRig;
use coaching::Coaching;
use commander::Commander;
use controller::Controller;
use frame_clock::FrameClock;
pub use friends::Friends;
use mode::Mode;
use pace::Metronome;
use scrubber::Scrubber;

use super::hands::Hands;
use crate::battle::{Battle, Command, Refusal, Seat};
use crate::sim::{Controls, Note, Tick, UnitId};
use crate::timeline::Record;
use crate::ui::{Slider, capitalised};

/// What the screens around a session should know.
#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    /// A line has come on the radio.
    Radioed,
    Said(String),
    /// With placeholders for the names of keys.
    Advised(&'static str),
    Travelled,
    MenuMoved,
    /// A beat of the count-in to a chord.
    Beat,
    Ended,
    /// Between two players: a turn is being replayed, and then it is the next one's.
    Reviewing,
    HandOver,
    /// In a live battle: the host is gone for good, or the last of a duel has set.
    Disconnected,
    DuelDecided,
}

pub struct Session {
    pub battle: Battle,
    pub notices: Vec<Notice>,
    /// `None` unless the battle is a live one.
    pub friends: Option<Friends>,
    mode: Mode,
    controller: Controller,
    hands: Hands,
    commander: Commander,
    camera_rig: CameraRig,
    scrubber: Scrubber,
    clock: FrameClock,
    metronome: Metronome,
    coaching: Coaching,
    aftermath: Aftermath,
    radio: radio::Radio,
    /// Whether the takes' routes are drawn.
    shows_paths: bool,
    rivals_line: Option<String>,
}

impl Session {
    pub fn new(mut battle: Battle) -> Self {
        // From its first call the playhead keeps what the picture needs.
        battle.prepare_picture();
        Self {
            notices: Vec::new(),
            friends: None,
            mode: Mode::at_first(&battle),
            controller: Controller::default(),
            hands: Hands::off(),
            commander: Commander::default(),
            camera_rig: CameraRig::new(&battle),
            scrubber: Scrubber::default(),
            clock: FrameClock::default(),
            metronome: Metronome::default(),
            coaching: Coaching::resuming(&battle),
            aftermath: Aftermath::default(),
            radio: Default::default(),
            shows_paths: false,
            rivals_line: None,
            battle,
        }
    }

    /// The living vehicle or the ghost that the player sits in, and what it is doing.
    fn vehicle(&self) -> Option<(UnitId, Controls)> {
        let unit = self.battle.shown().body(self.battle.seat().vehicle()?);
        (unit.is_alive() && self.battle.backlog() == 0).then_some((unit.id, unit.controls))
    }

    /// When the player's vehicle was destroyed, if they are recording its ghost.
    fn ghost_since(&self) -> Option<Tick> {
        let unit = &self.battle.present_world()[self.battle.seat().vehicle()?];
        let (died, _) = unit.hurt?;
        (unit.ghost.is_some() && self.battle.is_recording()).then_some(died)
    }

    /// Under the slider, that is the seat being chosen.
    fn shown_seat(&self) -> Seat {
        self.scrubber.slider().map_or(self.battle.seat(), Slider::seat)
    }

    /// Gives a command, and tells the player if it is refused.
    pub fn command(&mut self, command: Command) {
        if let Err(refusal) = self.try_command(command) {
            self.report(&refusal);
        }
    }

    /// Gives a command that plays no tick. Most take the player's hands off the controls.
    fn try_command(&mut self, command: Command) -> Result<(), Refusal> {
        self.cancel_slider();
        let confirmation =
            confirmation(&self.battle, &command).filter(|_| !self.is_demonstration());
        let travels = matches!(command, Command::Travel(..) | Command::Watch(..) | Command::Return);
        let only_switches = matches!(command, Command::Switch(_));
        let keeps_hold = matches!(
            command,
            Command::KeepBranch(_) | Command::DeleteBranch(_) | Command::Teach(_)
        );
        self.battle.apply(command)?;
        if keeps_hold {
            return Ok(());
        }
        self.hands = Hands::off();
        self.clock.forget_last_tick();
        self.clock.slow_motion = Default::default();
        self.mode.after_command(only_switches);
        self.camera_rig.follow(&self.battle);
        self.commander.let_go();
        self.aftermath.forget_death();
        self.notices.extend(confirmation.map(Notice::Said));
        self.notices.extend(travels.then_some(Notice::Travelled));
        Ok(())
    }

    fn report(&mut self, refusal: &Refusal) {
        self.notices.push(Notice::Said(capitalised(&refusal.to_string())));
    }
}

/// What to say once a command has been carried out, if its effect may be out of sight.
fn confirmation(battle: &Battle, command: &Command) -> Option<String> {
    let name = |record: &Record, take_number: usize| match record {
        Record::Take(_) => format!("Take {take_number}"),
        Record::Note(note) => match &**note {
            Note::Order(order) => format!("The order at {}", order.tick),
            Note::Lesson(lesson) => format!("The lesson at {}", lesson.tick),
            Note::Arrival(_) => format!("The arrival at {}", note.tick()),
        },
    };
    let takes = battle.history().tracks.takes().len();
    match command {
        Command::Undo => Some(name(&battle.undoable()?, takes) + " undone"),
        Command::Redo => Some(name(battle.undone()?, takes + 1) + " redone"),
        Command::SwitchBranch(name) => Some(format!("Now playing “{name}”")),
        _ => None,
    }
}
