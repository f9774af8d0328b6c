//! One battle being played: turns input into commands, runs the clock, and says what to show.

mod clock;
mod coaching;
mod commanding;
mod controls;
mod picture;
mod replay;
mod show;
mod time;
mod turns;

use glam::Vec2;
use show::Show;

use super::hands::Hands;
use super::input::{Held, Sticks};
use crate::battle::{Battle, Coach, Command, Refusal, Seat};
use crate::sim::{Controls, Event, Note, Outcome, Tick, UnitId, World};
use crate::timeline::Record;
use crate::ui::{OrderCursor, Slider, capitalised};
use crate::view::{FreeCamera, Mount};

const SPEEDS: [f32; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
const SMALL_SQUAD: usize = 6;
const NORMAL_SPEED: usize = 2;

/// What the screens around a session should know.
#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    Said(String),
    /// With placeholders for the names of keys.
    Advised(&'static str),
    Travelled,
    MenuMoved,
    Ended,
    /// Between two players: a turn is being replayed, and then it is the next one's.
    Reviewing,
    HandOver,
}

/// Something that happens a moment after its cause, so that the explosion can be seen.
#[derive(Clone, Copy)]
enum Aftermath {
    Destroyed(Tick),
    Ended,
}

pub struct Session {
    pub battle: Battle,
    pub notices: Vec<Notice>,
    /// Of the ticks played in the last frame.
    pub events: Vec<Event>,
    /// Of those played between frames.
    unheard: Vec<Event>,
    /// The picture's width over its height.
    pub aspect: f32,
    order_cursor: OrderCursor,
    press: Option<commanding::Press>,
    coach: Coach,
    /// How long an earlier self has been looked at.
    watched_s: f32,
    /// What plays in place of the player.
    show: Option<Show>,
    replay: Option<replay::Replay>,
    review: Option<turns::Review>,
    /// How many turns had been played when the last was shown.
    turns_seen: Option<usize>,
    hands: Hands,
    /// Nothing has been done since it was loaded.
    is_untouched: bool,
    /// Every key that is down, whether or not the vehicle heeds it.
    held: Held,
    sticks: Sticks,
    /// From the right stick to a turn, by the player's settings.
    stick_gain: Vec2,
    slider: Option<Slider>,
    /// The slider was opened by being destroyed.
    rescued: bool,
    /// It was asked for while the past was being replayed, latched or not.
    awaited_slider: Option<bool>,
    /// Where G goes back to.
    last_vehicle: Option<UnitId>,
    mount: Mount,
    free_camera: FreeCamera,
    /// How far the head is turned from the aim.
    glance: Vec2,
    paths: bool,
    speed: usize,
    /// The share of the next tick that has passed, and the world one tick ago.
    owed_ticks: f32,
    before: Option<World>,
    aftermath: Option<(Aftermath, f32)>,
    /// The outcome as last seen.
    outcome: Option<(Outcome, Tick)>,
    /// The most resimulation that has been owed since there was none.
    longest_backlog: u32,
    past: f32,
    scrub_speed: f32,
    wheel_idle_s: f32,
    wheel_notches: f32,
}

impl Session {
    pub fn new(mut battle: Battle) -> Self {
        // From its first call the timeline keeps what the picture needs.
        battle.prepare_picture();
        let coach = Coach::resuming(&battle);
        let mut session = Self {
            last_vehicle: battle.seat().vehicle().or_else(|| battle.scenario().squad().next()),
            battle,
            notices: Vec::new(),
            events: Vec::new(),
            unheard: Vec::new(),
            aspect: 16.0 / 9.0,
            order_cursor: OrderCursor::default(),
            press: None,
            coach,
            watched_s: 0.0,
            show: None,
            replay: None,
            review: None,
            turns_seen: None,
            hands: Hands::off(),
            is_untouched: false,
            held: Held::new(),
            sticks: Sticks::default(),
            stick_gain: Vec2::ONE,
            slider: None,
            rescued: false,
            awaited_slider: None,
            mount: Mount::default(),
            free_camera: FreeCamera::default(),
            glance: Vec2::ZERO,
            paths: false,
            speed: NORMAL_SPEED,
            owed_ticks: 0.0,
            before: None,
            aftermath: None,
            outcome: None,
            longest_backlog: 0,
            past: 0.0,
            scrub_speed: 0.0,
            wheel_idle_s: 0.0,
            wheel_notches: 0.0,
        };
        session.lift_free_camera();
        if session.battle.seat() == Seat::God && session.battle.scenario().opening > Tick::START {
            session.free_camera = FreeCamera::surveying();
        }
        session
    }

    /// It waits, or an autopilot would spoil the aim that was saved.
    pub fn loaded(battle: Battle) -> Self {
        Self { is_untouched: true, ..Self::new(battle) }
    }

    fn waits_after_loading(&self) -> bool {
        self.is_untouched
            && self.hands.grip().is_none()
            && self.vehicle().is_some()
            && self.battle.shown().outcome.is_none()
    }

    /// The living vehicle that the player sits in, and what it is doing.
    fn vehicle(&self) -> Option<(UnitId, Controls)> {
        let unit = &self.battle.shown()[self.battle.seat().vehicle()?];
        (unit.is_alive() && self.battle.backlog() == 0).then_some((unit.id, unit.controls))
    }

    /// Gives a command that takes the player's hands off the controls, and reports on it.
    pub fn order(&mut self, command: Command) {
        self.cancel_slider();
        let takes = self.battle.history().tracks.takes().len();
        let name = |record: &Record, take: usize| match record {
            Record::Take(_) => format!("Take {take}"),
            Record::Note(note) => match &**note {
                Note::Order(order) => format!("The order at {}", order.tick),
                other => format!("The lesson at {}", other.tick()),
            },
        };
        let report = match &command {
            Command::Undo => self.battle.undoable().map(|it| name(&it, takes) + " undone"),
            Command::Redo => self.battle.undone().map(|it| name(it, takes + 1) + " redone"),
            Command::SwitchBranch(name) => Some(format!("Now playing “{name}”")),
            _ => None,
        };
        let travels = matches!(command, Command::Travel(..) | Command::Watch(..) | Command::Return);
        let keeps_watching = matches!(command, Command::Switch(_));
        let keeps_hold = matches!(
            command,
            Command::KeepBranch(_) | Command::DeleteBranch(_) | Command::Teach(_)
        );
        match self.battle.apply(command).map(drop) {
            Err(refusal) => self.refused(&refusal),
            Ok(()) if keeps_hold => {}
            Ok(()) => {
                (self.hands, self.before, self.is_untouched) = (Hands::off(), None, false);
                self.replay.take_if(|_| !keeps_watching);
                self.glance = Vec2::ZERO;
                (self.press, self.order_cursor.anchor) = (None, None);
                self.aftermath.take_if(|(what, _)| !matches!(what, Aftermath::Ended));
                self.last_vehicle = self.battle.seat().vehicle().or(self.last_vehicle);
                self.notices.extend(
                    report
                        .map(Notice::Said)
                        .into_iter()
                        .chain(travels.then_some(Notice::Travelled)),
                );
            }
        }
    }

    fn refused(&mut self, refusal: &Refusal) {
        self.notices.push(Notice::Said(capitalised(&refusal.to_string())));
    }

    /// Puts the god view's camera over the vehicle last sat in.
    fn lift_free_camera(&mut self) {
        if let Some(unit) = self.last_vehicle.map(|id| &self.battle.shown()[id]) {
            let is_large = self
                .battle
                .scenario()
                .squad()
                .filter(|&id| self.battle.scenario().team(id) == self.battle.side())
                .count()
                > SMALL_SQUAD;
            let lift = if is_large { FreeCamera::commanding } else { FreeCamera::over };
            self.free_camera = lift(unit.position, unit.controls.aim.yaw_radians());
        }
    }

    fn shown_seat(&self) -> Seat {
        self.slider.as_ref().map_or(self.battle.seat(), Slider::seat)
    }
}
