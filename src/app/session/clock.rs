//! Spends each frame's time: on resimulation that is owed, on playing, and on the picture.

use std::time::{Duration, Instant};

use super::show::Show;
use super::{Aftermath, NORMAL_SPEED, Notice, SPEEDS, Session};
use crate::app::hands::Hands;
use crate::battle::{Command, Refusal};
use crate::sim::{
    CargoAction, Controls, Cue, DT, Event, EventKind, TICKS_PER_SECOND, Tick, UnitId,
};
use crate::view::{self, Lens};

/// A longer frame slows the battle down, rather than let it jump.
const LONGEST_FRAME_S: f32 = 0.12;
const RESIMULATION: Duration = Duration::from_millis(10);
const PLAYING: Duration = Duration::from_millis(40);
const REWRITING: Duration = Duration::from_millis(30);
const TRACING: Duration = Duration::from_millis(3);
/// Of a frame, for the other times that wormholes show. A slow frame has more ticks to follow.
const PORTAL_VIEWS_SHARE: f32 = 0.18;
const EMPTY_HANDED: &str = "There is nothing here to pick up, and nothing aboard.";
const AFTER_DEATH_S: f32 = 1.4;
const AFTER_END_S: f32 = 2.2;
const BEFORE_DEATH_TICKS: u32 = 3 * TICKS_PER_SECOND;

/// Repeats some work until there is none left or the time is up.
fn spend(time: Duration, mut work: impl FnMut() -> bool) {
    let start = Instant::now();
    while work() && start.elapsed() < time {}
}

impl Session {
    /// While `paused`, only what is owed gets done.
    pub fn update(&mut self, seconds: f32, paused: bool) {
        let seconds = seconds.min(LONGEST_FRAME_S);
        self.events = std::mem::take(&mut self.unheard);
        if !paused {
            self.follow_held_keys(seconds);
        }
        self.preview(seconds);
        self.look_on(seconds);
        spend(RESIMULATION, || self.battle.work());
        self.open_awaited_slider();
        let backlog = self.battle.backlog();
        self.longest_backlog = if backlog == 0 { 0 } else { self.longest_backlog.max(backlog) };

        if !paused && self.slider.is_none() && backlog == 0 {
            let flying = self.vehicle().map(|(id, _)| id);
            self.play(seconds);
            // What has just gone back in time should show its result in this very frame.
            spend(REWRITING, || self.battle.work());
            if self.battle.backlog() == 0 && self.phase().is_none() {
                self.notice_a_fall(flying);
                self.follow_up(seconds);
                self.follow_replay(seconds);
            }
        }
        self.follow_turns();
        if self.battle.backlog() == 0 {
            spend(TRACING, || self.battle.prepare_picture());
            self.look_through_wormholes(seconds);
        }
        let drained = f32::from(self.slider.is_some() || backlog > 0);
        self.past += (drained - self.past) * (1.0 - (-seconds * 12.0).exp());
    }

    fn look_through_wormholes(&mut self, seconds: f32) {
        if !self.battle.scenario().time.wormholes.is_empty() {
            let times = view::times_in_view(&self.moment(), &self.camera(Lens::default()));
            self.battle.look_at(times);
            let time = Duration::from_secs_f32(seconds.max(DT) * PORTAL_VIEWS_SHARE);
            spend(time, || self.battle.prepare_portal_views());
        }
    }

    fn play(&mut self, seconds: f32) {
        if self.hands.grip().is_some() || self.aftermath.is_some() {
            self.speed = NORMAL_SPEED;
        }
        if self.is_waiting_for_player() {
            return self.before = None;
        }
        self.is_untouched = false;
        self.owed_ticks += seconds * SPEEDS[self.speed] / DT;
        spend(PLAYING, || {
            self.owed_ticks >= 1.0
                && (self.replay.is_none() || self.battle.way_back().is_some())
                && !self.is_waiting_for_player()
                && self.step()
                && self.battle.backlog() == 0
        });
        self.owed_ticks = self.owed_ticks.fract();
    }

    fn step(&mut self) -> bool {
        self.owed_ticks -= 1.0;
        if self.owed_ticks < 1.0 {
            self.before = Some(self.battle.shown().clone());
        }
        let command = if self.show.is_some() { self.direct() } else { Some(self.own_command()) };
        command.is_some_and(|command| self.play_tick(command))
    }

    fn own_command(&mut self) -> Command {
        let (uses, controls) = (self.hands.uses(), self.hands.controls());
        let (scenario, world) = (self.battle.scenario(), self.battle.shown());
        let Some(((pilot, _), controls)) = self.vehicle().zip(controls).filter(|_| uses) else {
            return Command::Step(controls);
        };
        match CargoAction::obvious(scenario, world, pilot)
            .map(|it| (it, it.check(scenario, world, pilot)))
        {
            Some((cargo_action, Ok(()))) => return Command::Handle(controls, cargo_action),
            Some((_, Err(why))) => self.refused(&why.into()),
            None => self.notices.push(Notice::Advised(EMPTY_HANDED)),
        }
        Command::Step(Some(controls))
    }

    /// From the inventory. It takes a tick, as anything that is recorded must.
    pub fn handle(&mut self, cargo_action: CargoAction) {
        let Some((_, current)) = self.vehicle() else { return self.refused(&Refusal::NoPilot) };
        self.hands.take_hold(current);
        self.before = None;
        let heard = self.events.len();
        self.play_tick(Command::Handle(Controls { fire: false, ..current }, cargo_action));
        self.unheard.extend(self.events.drain(heard..));
    }

    pub fn note_inventory(&mut self) {
        self.coach.note(Cue::OpenedInventory);
    }

    fn play_tick(&mut self, command: Command) -> bool {
        let controls = match command {
            Command::Step(controls) => controls,
            Command::Handle(controls, _) => Some(controls),
            _ => None,
        };
        let (tick, seat) = (self.battle.present(), self.battle.seat());
        let events = match self.battle.apply(command).map(<[Event]>::to_vec) {
            Ok(events) => events,
            Err(refusal) => {
                self.hands = Hands::off();
                self.refused(&refusal);
                return false;
            }
        };
        // The replay that follows shows how the take ended.
        if self.has_unseen_turn() {
            return false;
        }
        self.coach.watch(&self.battle, controls, &events);
        if self.battle.present() <= tick || self.battle.seat() != seat {
            self.carried_off(tick, &events);
        }
        self.events.extend(events);
        true
    }

    /// From the world and not from its events, since a rewrite of the past can do it too.
    fn notice_a_fall(&mut self, was_alive: Option<UnitId>) {
        let unit = was_alive
            .filter(|&id| self.battle.seat().vehicle() == Some(id))
            .map(|id| &self.battle.shown()[id]);
        if let Some(unit) = unit.filter(|unit| !unit.is_alive()) {
            // One who has faded is left to read why.
            let fall = unit.hurt.map(|(tick, _)| (Aftermath::Destroyed(tick), AFTER_DEATH_S));
            (self.hands, self.aftermath) = (Hands::off(), self.aftermath.or(fall));
        }
    }

    /// By a wormhole or the end of a loop, from the tick just played.
    fn carried_off(&mut self, from: Tick, events: &[Event]) {
        let seat = self.battle.seat().vehicle();
        let is_through = |event: &Event| matches!(event.what, EventKind::Departed { warp } if warp.traveller == seat);
        let (is_through, went_back) =
            (events.iter().any(is_through), self.battle.present() <= from);
        (self.before, self.last_vehicle) = (None, seat.or(self.last_vehicle));
        // Whoever has flown through flies on. Any other hands would record over a take unawares.
        if !(is_through && went_back) {
            self.hands = Hands::off();
        }
        if went_back {
            self.notices.push(Notice::Travelled);
        }
        if let Some(id) = seat.filter(|_| !is_through) {
            (self.aftermath, self.speed) = (None, NORMAL_SPEED);
            self.coach.note(Cue::Wrapped);
            let label = &self.battle.scenario().placement(id).label;
            self.notices.push(Notice::Said(format!("Time wraps round. You are in {label} now.")));
        }
    }

    fn follow_up(&mut self, seconds: f32) {
        // From the world and not from its events, since a battle can also end in a resimulation.
        let outcome = self.battle.shown().outcome;
        if std::mem::replace(&mut self.outcome, outcome) != outcome && outcome.is_some() {
            self.aftermath = Some((Aftermath::Ended, AFTER_END_S));
        }
        let due = self.aftermath.take_if(|(_, wait_s)| {
            *wait_s -= seconds;
            *wait_s <= 0.0
        });
        match due {
            Some(_) if matches!(self.show, Some(Show::Loop)) => {}
            Some((Aftermath::Destroyed(_), _))
                if self.show.is_some()
                    || self.replay.is_some()
                    || self.is_led_back()
                    || self.battle.scenario().wraps_at().is_some() => {}
            Some((Aftermath::Ended, _)) => self.notices.extend(outcome.map(|_| Notice::Ended)),
            Some((Aftermath::Destroyed(tick), _)) => {
                self.open_slider(true);
                self.rescued = true;
                let earlier = (tick - BEFORE_DEATH_TICKS).max(self.battle.scenario().opening);
                self.slider.iter_mut().for_each(|slider| slider.move_to(earlier));
            }
            None => {}
        }
    }
}
