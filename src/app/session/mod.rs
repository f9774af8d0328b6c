//! One battle being played: turns input into commands, runs the clock, and says what to show.

mod clock;
mod coaching;
mod commanding;
mod picture;
mod replay;
mod show;
mod time;
mod turns;

use glam::Vec2;
use show::Show;

use super::hands::Hands;
use super::input::{Action, Held, Input, Sticks, arrows, movement};
use crate::battle::{Battle, Coach, Command, Refusal, Seat};
use crate::files::settings::Settings;
use crate::sim::{Controls, Event, Note, Outcome, Tick, UnitId, World};
use crate::timeline::Record;
use crate::ui::{Baton, Slider, capitalised};
use crate::view::{FreeCamera, Mount};

const RADIANS_PER_PX: f32 = 0.0022;
const STICK_RADIANS_PER_S: Vec2 = Vec2::new(2.4, 1.5);
const SPEEDS: [f32; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
const SMALL_SQUAD: usize = 6;
const NORMAL_SPEED: usize = 2;
/// Wheel events closer together than this are one gesture, which changes the weapon once.
const WHEEL_GESTURE_S: f32 = 0.18;

const OWN_PACE: &str =
    "Time runs at its own pace while you record. Press {hands off} to let go first.";
const WATCHING: &str =
    "{next vehicle}: another vehicle · {god view}: god view · touch a control to take over";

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
    baton: Baton,
    press: Option<commanding::Press>,
    coach: Coach,
    /// How long an earlier self has been looked at.
    watched_s: f32,
    /// The hunted thing's changes of hands that have been seen, in order.
    clues: Vec<Event>,
    /// What plays in place of the player.
    show: Option<Show>,
    review: Option<turns::Review>,
    /// How many turns had been played when the last was shown.
    turns_seen: Option<usize>,
    hands: Hands,
    /// Every key that is down, whether or not the vehicle heeds it.
    held: Held,
    sticks: Sticks,
    /// From the right stick to a turn, by the player's settings.
    stick_gain: Vec2,
    slider: Option<Slider>,
    /// The slider was opened by being destroyed.
    rescued: bool,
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
        battle.prepare_picture();
        let coach = Coach::resuming(&battle);
        let mut session = Self {
            last_vehicle: battle.seat().vehicle().or_else(|| battle.scenario().squad().next()),
            battle,
            notices: Vec::new(),
            events: Vec::new(),
            unheard: Vec::new(),
            aspect: 16.0 / 9.0,
            baton: Baton::default(),
            press: None,
            coach,
            watched_s: 0.0,
            clues: Vec::new(),
            show: None,
            review: None,
            turns_seen: None,
            hands: Hands::off(),
            held: Held::new(),
            sticks: Sticks::default(),
            stick_gain: Vec2::ONE,
            slider: None,
            rescued: false,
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

    pub fn input(&mut self, input: Input, settings: &Settings) {
        let upwards = Vec2::new(1.0, if settings.invert_aim { -1.0 } else { 1.0 });
        match input {
            Input::Press(action) => drop(self.held.insert(action)),
            Input::Release(action) => {
                self.held.remove(&action);
                self.hands.release(action);
            }
            Input::Sticks(sticks) => {
                (self.sticks, self.stick_gain) = (sticks, upwards * settings.stick_sensitivity);
            }
            Input::Motion(_) | Input::Wheel(_) => {}
        }
        match input {
            Input::Press(Action::Paths) => self.paths = !self.paths,
            Input::Press(Action::Camera) => {
                self.mount =
                    if self.mount == Mount::Cockpit { Mount::Chase } else { Mount::Cockpit };
            }
            Input::Press(Action::Slower | Action::Faster) if self.show.is_some() => {
                self.change_speed(input == Input::Press(Action::Faster))
            }
            _ if self.show.is_some() => {}
            _ if self.is_review() => self.review_input(input),
            _ if self.slider.is_some() => self.slider_input(input),
            _ if self.is_commanding() && self.command(input, settings.into()) => {}
            Input::Press(action) => self.press(action),
            Input::Release(_) | Input::Sticks(_) => {}
            Input::Motion(px) => {
                self.turn(Vec2::new(px.x, -px.y) * upwards * RADIANS_PER_PX * settings.sensitivity);
            }
            Input::Wheel(notches) => {
                if std::mem::take(&mut self.wheel_idle_s) > WHEEL_GESTURE_S && notches != 0.0 {
                    self.cycle_weapon(notches < 0.0);
                }
            }
        }
    }

    /// For a pause or a loss of focus, after which no release would be heard.
    pub fn release_all(&mut self) {
        self.held.clear();
        self.hands.release_all();
        (self.press, self.baton.anchor) = (None, None);
        self.slider.iter_mut().for_each(|slider| slider.latched = true);
    }

    /// The living vehicle that the player sits in, and what it is doing.
    fn vehicle(&self) -> Option<(UnitId, Controls)> {
        let unit = &self.battle.shown()[self.battle.seat().vehicle()?];
        (unit.is_alive() && self.battle.timeline().backlog() == 0)
            .then_some((unit.id, unit.controls))
    }

    fn press(&mut self, action: Action) {
        use Action::*;
        match (action, self.vehicle()) {
            (HoldTime | LatchTime, _) => self.open_slider(action == LatchTime),
            (Return, _) => self.order(Command::Return),
            (Undo, _) => self.order(Command::Undo),
            (Redo, _) => self.order(Command::Redo),
            (HandsOff, _) => self.order(Command::HandsOff),
            (NextVehicle, _) => {
                let next = self
                    .battle
                    .next_vehicle()
                    .filter(|&id| self.battle.seat() != Seat::Vehicle(id));
                next.into_iter().for_each(|id| self.order(Command::Switch(Seat::Vehicle(id))));
            }
            (GodView, _) => {
                let back = self.last_vehicle.filter(|_| self.battle.seat() == Seat::God);
                self.lift_free_camera();
                self.order(Command::Switch(back.map_or(Seat::God, Seat::Vehicle)));
            }
            (Slower | Faster, _) if self.hands.grip().is_some() => {
                self.notices.push(Notice::Advised(OWN_PACE));
            }
            (Slower | Faster, _) => self.change_speed(action == Faster),
            (NextWeapon | PreviousWeapon, _) => self.cycle_weapon(action == NextWeapon),
            (Weapon(slot), Some((id, current)))
                if self.battle.scenario().weapon_of(id, slot).is_some() =>
            {
                self.hands.take_hold(current).weapon = slot;
            }
            (
                Forward | Back | Left | Right | Up | Down | AimLeft | AimRight | AimUp | AimDown
                | Fire | Flares | Detonate | Use,
                Some((_, current)),
            ) => self.hands.press(action, current),
            _ => {}
        }
    }

    fn change_speed(&mut self, faster: bool) {
        self.speed =
            self.speed.saturating_add_signed(if faster { 1 } else { -1 }).min(SPEEDS.len() - 1);
    }

    fn turn(&mut self, by: Vec2) {
        match self.vehicle() {
            _ if self.battle.seat() == Seat::God => {
                self.free_camera.look = self.free_camera.look.turned(by)
            }
            Some((_, current)) if !self.held.contains(&Action::LookAround) => {
                self.hands.turn(by, current)
            }
            _ => self.glance = (self.glance + by).clamp(Vec2::new(-3.2, -1.4), Vec2::new(3.2, 1.4)),
        }
    }

    fn cycle_weapon(&mut self, onwards: bool) {
        let Some((id, current)) = self.vehicle() else { return };
        let count = self.battle.scenario().weapons_of(id).count().max(1) as u8;
        let grip = self.hands.take_hold(current);
        grip.weapon = (grip.weapon % count + if onwards { 1 } else { count - 1 }) % count;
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
            Command::Undo => {
                self.battle.history().tracks.newest().map(|it| name(&it, takes) + " undone")
            }
            Command::Redo => self.battle.undone().map(|it| name(it, takes + 1) + " redone"),
            Command::SwitchBranch(name) => Some(format!("Now playing “{name}”")),
            _ => None,
        };
        let travels = matches!(command, Command::Travel(..) | Command::Watch(..) | Command::Return);
        let keeps_hold = matches!(
            command,
            Command::KeepBranch(_) | Command::DeleteBranch(_) | Command::Teach(_)
        );
        match self.battle.apply(command).map(drop) {
            Err(refusal) => self.refused(&refusal),
            Ok(()) if keeps_hold => {}
            Ok(()) => {
                (self.hands, self.before) = (Hands::off(), None);
                (self.press, self.baton.anchor) = (None, None);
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

    /// Back to the start, with every take in place.
    pub fn watch_from_start(&mut self) {
        let first =
            self.battle.history().tracks.takes().first().map(|take| Seat::Vehicle(take.unit));

        self.order(Command::Watch(
            self.battle.scenario().opening,
            first.unwrap_or(self.battle.seat()),
        ));
        self.mount = Mount::Chase;
        self.coach.dismiss();
        self.notices.push(Notice::Advised(WATCHING));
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

    /// What held keys and sticks do with each passing moment.
    fn follow_held_keys(&mut self, seconds: f32) {
        self.wheel_idle_s += seconds;
        if self.show.is_some() {
            return self.drag_for_show(seconds);
        }
        if self.shown_seat() == Seat::God {
            self.free_camera.fly(
                &self.battle.scenario().terrain,
                movement(&self.held, self.sticks.left),
                seconds,
            );
        }
        if self.is_review() {
            return;
        }
        if self.slider.is_some() {
            return self.scrub(seconds);
        }
        if self.battle.seat() == Seat::God {
            self.turn(arrows(&self.held) * seconds);
            if !self.held.contains(&Action::LookAround) {
                return self.wield(seconds);
            }
        }
        let current = self.vehicle().map(|(_, current)| current);
        let aim =
            current.map_or(self.sticks, |current| self.hands.heed(self.sticks, current)).right;
        if aim != Vec2::ZERO {
            // Squared, so that a small push is fine enough to hold a lead mark.
            self.turn(aim * aim.length() * self.stick_gain * STICK_RADIANS_PER_S * seconds);
        }
        self.hands.pass_time(seconds);
        if !self.held.contains(&Action::LookAround) && self.vehicle().is_some() {
            self.glance *= (-seconds * 14.0).exp();
        }
    }

    fn shown_seat(&self) -> Seat {
        self.slider.as_ref().map_or(self.battle.seat(), Slider::seat)
    }
}
